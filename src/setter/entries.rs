//! An answer as the things that a person writes down, one at a time: a digit, a step of a path,
//! where a piece lies, whether two neighbours share a region.

use std::sync::Arc;

use crate::board::{Cell, Edge, EdgeKind, Shape};
use crate::model::{Assignment, Model, Node, Role};
use crate::value::{Collection, Condition, NodeId, Piece, Regions, Term, UnknownKind, Value};

/// The values of an entry's [nodes](Entry::nodes).
pub type Code = [i64; 3];

/// An entry, by its position, with its value.
pub type Known = (usize, Code);

/// The entries of a model's `find`s, in order.
#[derive(Debug)]
pub struct Entries(Vec<Entry>);

#[derive(Debug)]
pub struct Entry {
    /// A position in [`Model::unknowns`].
    pub unknown: usize,
    /// A position among the unknown's keys, if it has an index.
    pub position: Option<usize>,
    pub part: Part,
    form: Form,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Part {
    Whole,
    Step(usize),
    /// Whether two vertices of some regions lie in the same one.
    Joint(u32, u32),
    /// Whether a vertex lies in any region.
    Cover(u32),
}

#[derive(Debug)]
enum Form {
    Flag(Condition),
    Number(Term),
    Choice(Term, Arc<Collection>),
    Piece(Piece),
    Constant(Value),
}

/// What an answer says, in terms of the entries.
#[derive(Default)]
pub struct Statement {
    pub known: Vec<Known>,
    /// What it says that the types of the unknowns do not allow.
    pub misfits: Vec<Misfit>,
}

pub struct Misfit {
    pub unknown: usize,
    pub entry: Option<(usize, Value)>,
    pub message: String,
}

/// Fills the places of the nodes that an entry does not need. Its value is 1.
const NO_NODE: NodeId = NodeId(0);

impl Entries {
    pub fn of(model: &Model) -> Entries {
        let mut entries = Vec::new();
        for (unknown, position, value) in holders(model) {
            let mut add = |part, form| entries.push(Entry { unknown, position, part, form });
            match value {
                Value::Regions(regions) => {
                    let vertices = (0..).zip(&regions.subgraph.vertices);
                    for (vertex, &is_in) in vertices.filter(|each| *each.1 != Condition::TRUE) {
                        add(Part::Cover(vertex), Form::Flag(is_in));
                    }
                    for &(a, b, is_joined) in &regions.subgraph.edges {
                        add(Part::Joint(a.min(b), a.max(b)), Form::Flag(is_joined));
                    }
                }
                Value::Collection(steps) if model.unknowns[unknown].kind == UnknownKind::Path => {
                    for (step, cell) in steps.items().iter().enumerate() {
                        add(Part::Step(step), Form::of(cell));
                    }
                }
                _ => add(Part::Whole, Form::of(value)),
            }
        }
        Entries(entries)
    }

    /// Reads an answer, which has a known value for each unknown, regions as labels. If it
    /// `is_partial`, a blank says nothing.
    pub fn stated(&self, model: &Model, answer: &[Value], is_partial: bool) -> Statement {
        let mut statement = Statement::default();
        for (unknown, position, own) in holders(model) {
            let said = item(&answer[unknown], position);
            let complaint = match (own, said.and_then(Value::as_collection)) {
                _ if said.is_none() => Some("has no value".to_owned()),
                (Value::Collection(own), Some(said))
                    if model.unknowns[unknown].kind == UnknownKind::Path
                        && (said.len() > own.len() || (said.len() < own.len() && !is_partial)) =>
                {
                    Some(format!("has {} cells, and must have {}", said.len(), own.len()))
                }
                (Value::Regions(own), Some(labels)) if !is_partial => labels_fault(own, labels),
                _ => None,
            };
            statement.misfits.extend(complaint.map(|complaint| {
                let message = format!("{} {complaint}", holder_name(model, unknown, position));
                Misfit { unknown, entry: None, message }
            }));
        }
        for (index, entry) in self.iter().enumerate() {
            let said = item(&answer[entry.unknown], entry.position);
            let Some(value) = said.and_then(|said| entry.part.of(said, is_partial)) else {
                continue;
            };
            match entry.code_of(model, &value) {
                Some(code) => statement.known.push((index, code)),
                None => statement.misfits.push(Misfit {
                    unknown: entry.unknown,
                    message: format!(
                        "{} has a value that its type does not allow",
                        entry.name(model)
                    ),
                    entry: Some((index, value)),
                }),
            }
        }
        statement
    }

    /// Every entry with its value in a solution.
    pub fn read(&self, solution: &Assignment) -> Vec<Known> {
        self.iter().map(|entry| entry.code(solution)).enumerate().collect()
    }
}

impl std::ops::Deref for Entries {
    type Target = [Entry];

    fn deref(&self) -> &[Entry] {
        &self.0
    }
}

impl Entry {
    pub fn nodes(&self) -> [NodeId; 3] {
        match &self.form {
            Form::Flag(condition) => [condition.node(), NO_NODE, NO_NODE],
            Form::Number(term) | Form::Choice(term, _) => [term.node(), NO_NODE, NO_NODE],
            Form::Piece(piece) => [piece.form, piece.top, piece.left].map(Term::node),
            Form::Constant(_) => [NO_NODE; 3],
        }
    }

    /// Those of its nodes that are not constant.
    pub fn variables<'m>(&self, model: &'m Model) -> impl Iterator<Item = NodeId> + use<'m> {
        let is_variable = |(min, max): (i64, i64)| min < max;
        self.nodes().into_iter().filter(move |node| is_variable(model.bounds[node.index()]))
    }

    /// Whether one node tells its value, as it does for all but a piece.
    pub fn is_simple(&self) -> bool {
        !matches!(self.form, Form::Piece(_))
    }

    pub fn code(&self, solution: &Assignment) -> Code {
        self.nodes().map(|node| solution.of(node))
    }

    /// The code of true or false, if it is a Boolean.
    pub fn flag(&self, truth: bool) -> Option<Code> {
        let Form::Flag(condition) = self.form else { return None };
        Some([(truth != condition.is_negated()).into(), 1, 1])
    }

    pub fn value(&self, code: Code) -> Value {
        match &self.form {
            Form::Flag(_) => Value::Bool(self.flag(true) == Some(code)),
            Form::Number(_) => Value::Int(code[0]),
            Form::Choice(_, options) => options.items()[code[0] as usize].clone(),
            Form::Piece(piece) => {
                let corner = piece.board.cell(code[1] as usize, code[2] as usize);
                Value::list(piece.forms[code[0] as usize].at(corner).map(Value::Cell))
            }
            Form::Constant(value) => value.clone(),
        }
    }

    /// As the rules would write it: `digit[r1c2]`, `route[0]`, and for regions `room[r1c1-r1c2]`.
    pub fn name(&self, model: &Model) -> String {
        let holder = holder_name(model, self.unknown, self.position);
        match self.part_name(model) {
            Some(part) => format!("{holder}[{part}]"),
            None => holder,
        }
    }

    /// The keys in its name.
    pub fn keys(&self, model: &Model) -> Vec<Value> {
        let table = model.unknowns[self.unknown].value.as_collection().zip(self.position);
        let key = |vertex| self.vertex_key(model, vertex);
        let part = match self.part {
            Part::Whole => None,
            Part::Step(step) => Some(Value::Int(step as i64)),
            Part::Joint(a, b) => Some(match self.cells(model) {
                Some([first, second]) => Value::Edge(Edge::new(first, second, EdgeKind::Border)),
                None => Value::list([key(a), key(b)]),
            }),
            Part::Cover(vertex) => Some(key(vertex)),
        };
        table.map(|(table, position)| table.key(position)).into_iter().chain(part).collect()
    }

    /// The key of a step, or of an entry of some regions.
    pub fn part_name(&self, model: &Model) -> Option<String> {
        let key = |vertex| self.vertex_key(model, vertex);
        match self.part {
            Part::Whole => None,
            Part::Step(step) => Some(step.to_string()),
            Part::Joint(a, b) => Some(format!("{}-{}", key(a), key(b))),
            Part::Cover(vertex) => Some(key(vertex).to_string()),
        }
    }

    /// The cell that it is about, twice, or the two cells of its edge.
    pub fn cells(&self, model: &Model) -> Option<[Cell; 2]> {
        let cell = |vertex| self.vertex_key(model, vertex).as_cell();
        match self.part {
            Part::Step(_) => None,
            Part::Joint(a, b) => Some([cell(a)?, cell(b)?]),
            Part::Cover(vertex) => Some([cell(vertex)?; 2]),
            Part::Whole => {
                cells_of(&model.unknowns[self.unknown].value.as_collection()?.key(self.position?))
            }
        }
    }

    fn vertex_key(&self, model: &Model, vertex: u32) -> Value {
        match item(&model.unknowns[self.unknown].value, self.position) {
            Some(Value::Regions(regions)) => regions.keys.get(vertex as usize),
            _ => unreachable!("only regions have vertices"),
        }
    }

    /// `None` if the entry cannot have the value.
    pub fn code_of(&self, model: &Model, value: &Value) -> Option<Code> {
        // The cells of a piece may be written in any order.
        let is_piece = model.unknowns[self.unknown].kind == UnknownKind::Placement;
        let is_it = |own: &Value| match own.as_collection().zip(value.as_collection()) {
            Some((own, said)) if is_piece => {
                own.len() == said.len() && own.items().iter().all(|it| said.items().contains(it))
            }
            _ => own == value,
        };
        let code = match (&self.form, value) {
            (Form::Flag(_), Value::Bool(truth)) => self.flag(*truth)?,
            (Form::Number(_), Value::Int(number)) => [*number, 1, 1],
            (Form::Choice(_, options), _) => [options.items().iter().position(is_it)? as i64, 1, 1],
            (Form::Piece(piece), Value::Collection(cells)) => {
                let cells: Vec<Cell> =
                    cells.items().iter().map(Value::as_cell).collect::<Option<_>>()?;
                let shape = Shape::of(cells.iter().copied());
                let is_it = |form: &Shape| *form == shape && shape.offsets().len() == cells.len();
                let least = |line: fn(&Cell) -> i16| cells.iter().map(line).min().map(i64::from);
                let form = piece.forms.iter().position(is_it)? as i64;
                [form, least(|cell| cell.row)?, least(|cell| cell.col)?]
            }
            (Form::Constant(own), _) if is_it(own) => [1; 3],
            _ => return None,
        };
        let allows = |(node, value): (NodeId, i64)| match model.node(node) {
            Node::UnknownInt(_, domain) => domain.contains(value),
            _ => (model.bounds[node.index()].0..=model.bounds[node.index()].1).contains(&value),
        };
        self.nodes().into_iter().zip(code).all(allows).then_some(code)
    }
}

impl Part {
    /// What the value of a whole unknown says of this part, if anything.
    fn of(self, whole: &Value, is_partial: bool) -> Option<Value> {
        let is_open = |value: &Value| {
            is_partial && (value.is_blank() || value.as_collection().is_some_and(|c| c.is_empty()))
        };
        let at = |position: usize| item(whole, Some(position)).filter(|&value| !is_open(value));
        match self {
            Part::Whole => (!is_open(whole)).then(|| whole.clone()),
            Part::Step(step) => at(step).cloned(),
            Part::Cover(vertex) => Some(Value::Bool(!at(vertex as usize)?.is_blank())),
            Part::Joint(a, b) => {
                let (a, b) = (at(a as usize)?, at(b as usize)?);
                Some(Value::Bool(a == b && !a.is_blank()))
            }
        }
    }
}

impl Form {
    fn of(value: &Value) -> Form {
        match value {
            Value::Condition(condition) => Form::Flag(*condition),
            Value::Number(number) => Form::Number(number.term),
            Value::Choice(choice) => Form::Choice(choice.selector, Arc::clone(&choice.options)),
            Value::Piece(view) => Form::Piece(view.0.clone()),
            _ => Form::Constant(value.clone()),
        }
    }
}

/// The known value of an unknown, with regions as labels.
pub fn labelled(value: Value) -> Value {
    match &value {
        Value::Regions(regions) => regions.labels().into(),
        Value::Collection(list) if matches!(list.items(), [Value::Regions(_), ..]) => {
            list.with_items(list.items().iter().cloned().map(labelled).collect()).into()
        }
        _ => value,
    }
}

/// A solution as an answer that any model of the same rules can read: regions are labels, and
/// helpers are blank.
pub fn answer_of(model: &Model, solution: &Assignment) -> Vec<Value> {
    let unknowns = model.unknowns.iter();
    let values = unknowns.map(|unknown| match unknown.role {
        Role::Answer => labelled(unknown.value.resolve(solution)),
        Role::Helper => Value::Blank,
    });
    values.collect()
}

/// A cell twice, or the two cells of an edge.
pub fn cells_of(key: &Value) -> Option<[Cell; 2]> {
    key.as_cell().map(|cell| [cell; 2]).or_else(|| Some(key.as_edge()?.cells()))
}

/// Each `find` without an index, and each value of one with an index.
fn holders(model: &Model) -> impl Iterator<Item = (usize, Option<usize>, &Value)> {
    let finds = model.unknowns.iter().enumerate().filter(|each| each.1.role == Role::Answer);
    finds.flat_map(|(unknown, find)| {
        let table = find.value.as_collection().filter(|_| find.is_indexed);
        let values = table.map_or(std::slice::from_ref(&find.value), |table| table.items());
        let holder = move |(position, value)| (unknown, table.map(|_| position), value);
        values.iter().enumerate().map(holder)
    })
}

fn holder_name(model: &Model, unknown: usize, position: Option<usize>) -> String {
    let find = &model.unknowns[unknown];
    match find.value.as_collection().zip(position) {
        Some((table, position)) => format!("{}[{}]", find.name, table.key(position)),
        None => find.name.clone(),
    }
}

fn item(value: &Value, position: Option<usize>) -> Option<&Value> {
    position.map_or(Some(value), |position| value.as_collection()?.items().get(position))
}

/// What is wrong with some labels that the entries cannot show: one is missing, or one is shared by
/// cells that are not joined.
fn labels_fault(regions: &Regions, labels: &Collection) -> Option<String> {
    let (mut graph, labels) = ((*regions.subgraph).clone(), labels.items());
    if labels.len() != graph.vertices.len() {
        return Some(format!(
            "has {} labels, and must have {}",
            labels.len(),
            graph.vertices.len()
        ));
    }
    let key = |vertex: usize| regions.keys.get(vertex);
    for (vertex, is_in) in graph.vertices.iter_mut().enumerate() {
        if *is_in == Condition::TRUE && labels[vertex].is_blank() {
            return Some(format!("leaves {} out of every region", key(vertex)));
        }
        *is_in = Condition::constant(!labels[vertex].is_blank());
    }
    for (a, b, is_joined) in &mut graph.edges {
        *is_joined = Condition::constant(labels[*a as usize] == labels[*b as usize]);
    }
    let components = graph.components(|condition| condition == Condition::TRUE);
    let mut firsts = rustc_hash::FxHashMap::default();
    (0..labels.len()).find_map(|vertex| {
        let first = *firsts.entry(labels[vertex].as_int()?).or_insert(vertex);
        (components[first] != components[vertex]).then(|| {
            format!("gives {} and {} one label, but cannot join them", key(first), key(vertex))
        })
    })
}
