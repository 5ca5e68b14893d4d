//! Printed text with unknowns in place of its tokens.

use std::sync::Arc;

use crate::board::{Cell, Direction};
use crate::model::{Builder, Model, Role};
use crate::value::{Choice, Collection, Condition, Domain, Piece, Regions, Type, Value};

/// An unknown number is numbered as a label only if it has no more values than this.
const MOST_LABELLED_VALUES: u64 = 1 << 16;

/// It is written as the text would be. What is written under a guard is there only where that holds.
#[derive(Default)]
pub struct Template {
    /// The last may be empty.
    lines: Vec<Vec<Word>>,
    pub groups: Vec<Group>,
    cursor: Cursor,
    /// Whether some unknown other than the objective shows in it.
    pub is_telling: bool,
    /// Set where even the division of the text into words depends on unknowns.
    is_lost: bool,
}

#[derive(Default, Clone, Copy, PartialEq)]
enum Cursor {
    #[default]
    AfterSpace,
    InWord,
    /// After words that may be absent, to which nothing can be joined.
    AfterOptional,
}

/// What stands between two spaces.
pub struct Word {
    pub cell: Option<Cell>,
    /// Each with its guard.
    pub atoms: Vec<(Condition, Atom)>,
    /// Whether the atoms are things in one cell, joined by `+` and left out where blank. If not, they run together.
    pub is_shared: bool,
}

pub enum Atom {
    Text(String),
    /// A known token that an answer may leave out.
    Echo(String),
    /// An unknown that is one token, with the type that spells it.
    Value(Value, Arc<Type>),
    /// The cell of a piece at this position in reading order.
    PieceCell(Piece, usize),
    /// Whether a line leaves a vertex by each of its sides.
    Exits(Vec<(Direction, Condition)>),
    /// A token that has a meaning only beside others: a group, and a position in it.
    Member(usize, usize),
}

pub enum Group {
    /// Labels, by vertex.
    Regions(Arc<Regions>),
    /// Labels, which are equal where these values are.
    Classes(Arc<Collection>),
    /// A shading of the cells, with this token, that some borders enclose.
    Inside { borders: Arc<Collection>, cells: Vec<Cell>, token: String },
}

impl Template {
    /// Whether each line is printed for every solution.
    pub fn has_fixed_height(&self) -> bool {
        let is_sure = |word: &Word| word.atoms.iter().any(|atom| atom.0 == Condition::TRUE);
        self.lines().iter().all(|line| line.iter().any(is_sure))
    }

    pub fn text(&mut self, text: &str, guard: Condition) {
        for piece in text.split_inclusive(char::is_whitespace) {
            let word = piece.trim_end();
            if !word.is_empty() {
                self.push(Atom::Text(word.into()), guard, None);
            }
            match piece.chars().next_back() {
                Some('\n') => self.end_line(),
                _ if word.len() < piece.len() => self.cursor = Cursor::AfterSpace,
                _ => {}
            }
        }
    }

    /// A value as `print` shows it, in the spelling of a type.
    pub fn value(
        &mut self,
        builder: &mut Builder,
        value: &Value,
        ty: &Arc<Type>,
        guard: Condition,
    ) {
        match value {
            Value::Collection(items) => {
                self.table(builder, items, guard, &mut |template, builder, position, guard| {
                    template.value(builder, &items.items()[position], ty, guard)
                })
            }
            Value::Regions(regions) => {
                let blanks = vec![Value::Blank; regions.subgraph.vertices.len()];
                let shape = Collection::table(regions.keys.clone(), blanks);
                self.labels(builder, &shape, Group::Regions(Arc::clone(regions)), guard)
            }
            Value::Piece(view) if view.1.is_none() => self.piece(builder, &view.0, guard),
            Value::Piece(_) => self.is_lost = true,
            Value::Choice(choice) if !is_one_word(value, ty) => {
                self.choice(builder, choice, ty, guard)
            }
            _ if value.is_known() => self.text(&ty.spell(value), guard),
            _ => self.push(Atom::Value(value.clone(), Arc::clone(ty)), guard, None),
        }
    }

    /// What `numbered` makes of a value.
    pub fn numbered(&mut self, builder: &mut Builder, value: &Value, guard: Condition) {
        match value {
            Value::Collection(items) if !items.may_lack_members() => {
                self.is_lost |= !items.items().iter().all(|item| can_be_labelled(builder, item));
                self.labels(builder, items, Group::Classes(Arc::clone(items)), guard)
            }
            Value::Regions(_) => self.value(builder, value, &Arc::default(), guard),
            _ => self.is_lost = true,
        }
    }

    /// Comes before each item of a list, and [`Template::end_item`] after it.
    pub fn begin_item(
        &mut self,
        separator: &str,
        is_first: bool,
        is_optional: bool,
        guard: Condition,
    ) {
        self.text(if is_first { "" } else { separator }, guard);
        if is_optional && !separator.is_empty() {
            self.is_lost |= self.cursor != Cursor::AfterSpace || !separator.trim().is_empty();
        }
    }

    pub fn end_item(&mut self, separator: &str, is_optional: bool) {
        if is_optional && !separator.is_empty() {
            self.cursor = Cursor::AfterOptional;
        }
    }

    /// Whether reading it can be relied on. Labels are taken only for regions that are a `find`.
    pub fn is_faithful(&self, model: &Model) -> bool {
        let is_readable = |group: &Group| match group {
            Group::Regions(regions) => position_among_finds(model, regions).is_some(),
            _ => true,
        };
        let is_plain = |word: &Word| {
            let has_member = word.atoms.iter().any(|atom| matches!(atom.1, Atom::Member(..)));
            !has_member || word.is_shared || matches!(word.atoms[..], [(Condition::TRUE, _)])
        };
        !self.is_lost
            && self.groups.iter().all(is_readable)
            && self.lines.iter().flatten().all(is_plain)
    }

    pub fn lines(&self) -> &[Vec<Word>] {
        &self.lines[..self.lines.len() - usize::from(self.lines.last().is_some_and(Vec::is_empty))]
    }

    pub fn add_group(&mut self, group: Group) -> usize {
        self.groups.push(group);
        self.groups.len() - 1
    }

    /// The things in one cell.
    pub fn cell(&mut self, cell: Cell, atoms: Vec<Atom>) {
        self.is_telling |= atoms.iter().any(|atom| !matches!(atom, Atom::Echo(_)));
        let atoms = atoms.into_iter().map(|atom| (Condition::TRUE, atom)).collect();
        self.line().push(Word { cell: Some(cell), atoms, is_shared: true });
    }

    pub fn end_line(&mut self) {
        if !self.line().is_empty() {
            self.lines.push(Vec::new());
        }
        self.cursor = Cursor::AfterSpace;
    }

    fn line(&mut self) -> &mut Vec<Word> {
        if self.lines.is_empty() {
            self.lines.push(Vec::new());
        }
        self.lines.last_mut().expect("there is a line")
    }

    fn push(&mut self, atom: Atom, guard: Condition, cell: Option<Cell>) {
        self.is_telling |= guard != Condition::TRUE || !matches!(atom, Atom::Text(_));
        let cursor = std::mem::replace(&mut self.cursor, Cursor::InWord);
        self.is_lost |= cursor == Cursor::AfterOptional;
        let line = self.line();
        let Some(word) = line.last_mut().filter(|_| cursor == Cursor::InWord) else {
            return line.push(Word { cell, atoms: vec![(guard, atom)], is_shared: false });
        };
        match (word.atoms.last_mut(), atom) {
            (Some((own, Atom::Text(text))), Atom::Text(more)) if *own == guard => *text += &more,
            (_, atom) => word.atoms.push((guard, atom)),
        }
    }

    /// Lays a collection out as a grid or a list. `item` writes the one at a position.
    fn table(
        &mut self,
        builder: &mut Builder,
        items: &Collection,
        guard: Condition,
        item: &mut dyn FnMut(&mut Template, &mut Builder, usize, Condition),
    ) {
        let Some(layout) = items.layout().filter(|_| !items.may_lack_members()) else {
            for (position, value) in items.items().iter().enumerate() {
                let (present, separator) =
                    (items.presence(position), if value.is_tall() { "\n" } else { " " });
                let is_optional = present != Condition::TRUE;
                self.begin_item(separator, position == 0, is_optional, guard);
                let guard = builder.and(guard, present);
                item(self, builder, position, guard);
                self.end_item(separator, is_optional);
            }
            return;
        };
        let board = layout.top_left.board;
        let cells: Vec<Cell> = match board.is_rectangle() || items.is_view() {
            true => layout.cells().collect(),
            false => board.cells().collect(),
        };
        for (index, &cell) in cells.iter().enumerate() {
            if let Some(before) = index.checked_sub(1).map(|index| cells[index]) {
                let is_level = (before.layer, before.row) == (cell.layer, cell.row);
                self.text(if is_level { " " } else { "\n" }, guard);
            }
            match items.position_of_cell(cell) {
                Some(position) => item(self, builder, position, guard),
                None => self.text("-", guard),
            }
            self.line().last_mut().into_iter().for_each(|word| word.cell = Some(cell));
        }
    }

    fn labels(
        &mut self,
        builder: &mut Builder,
        shape: &Collection,
        group: Group,
        guard: Condition,
    ) {
        let group = self.add_group(group);
        self.table(builder, shape, guard, &mut |template, _, position, guard| {
            template.push(Atom::Member(group, position), guard, None)
        });
    }

    fn piece(&mut self, builder: &mut Builder, piece: &Piece, guard: Condition) {
        let sizes = || piece.forms.iter().map(|form| form.offsets().len());
        for position in 0..sizes().max().unwrap_or(0) {
            let forms = (0..).zip(sizes()).filter(|form| form.1 > position).map(|form| form.0);
            let present = builder.within(piece.form, &Domain::from_values(forms));
            self.begin_item(" ", position == 0, present != Condition::TRUE, guard);
            self.push(Atom::PieceCell(piece.clone(), position), builder.and(guard, present), None);
            self.end_item(" ", present != Condition::TRUE);
        }
    }

    /// A choice with options of several words, or of none.
    fn choice(&mut self, builder: &mut Builder, choice: &Choice, ty: &Arc<Type>, guard: Condition) {
        let options = choice.options.items();
        let list = |option: &Value| {
            option.as_collection().filter(|it| it.is_known() && !option.is_tall()).cloned()
        };
        if let Some(lists) = options.iter().map(list).collect::<Option<Vec<_>>>()
            && lists.iter().all(|list| list.len() == lists[0].len())
        {
            let column = |position: usize| {
                let items = lists.iter().map(|list| list.items()[position].clone()).collect();
                let options = Arc::new(Collection::list(items));
                Value::Choice(Arc::new(Choice { options, ..*choice }))
            };
            let columns = Value::list((0..lists[0].len()).map(column));
            return self.value(builder, &columns, ty, guard);
        }
        for (position, option) in (0..).zip(options) {
            let is_picked = builder.equals(choice.selector, position);
            let guard = builder.all([guard, choice.defined, is_picked]);
            self.begin_item(" ", position == 0, true, guard);
            self.value(builder, option, ty, guard);
            self.end_item(" ", true);
        }
    }
}

impl Word {
    pub fn is_optional(&self) -> bool {
        !self.is_shared && self.atoms.iter().all(|atom| atom.0 != Condition::TRUE)
    }

    pub fn is_known(&self) -> bool {
        matches!(self.atoms[..], [(Condition::TRUE, Atom::Text(_))])
    }
}

pub fn position_among_finds(model: &Model, regions: &Arc<Regions>) -> Option<usize> {
    model.unknowns.iter().position(|unknown| {
        unknown.role == Role::Answer
            && matches!(&unknown.value, Value::Regions(own) if Arc::ptr_eq(own, regions))
    })
}

fn is_one_word(value: &Value, ty: &Type) -> bool {
    match value {
        Value::Choice(choice) => choice.options.items().iter().all(|it| is_one_word(it, ty)),
        Value::Condition(_) | Value::Number(_) | Value::Int(_) | Value::Cell(_) => true,
        _ => {
            value.is_known() && !matches!(value, Value::Collection(_)) && {
                let token = ty.spell(value);
                !token.is_empty() && !token.contains(char::is_whitespace)
            }
        }
    }
}

pub fn can_be_labelled(builder: &Builder, value: &Value) -> bool {
    match value {
        Value::Choice(choice) => {
            choice.options.items().iter().all(|it| can_be_labelled(builder, it))
        }
        Value::Number(number) => builder.domain(number.term).size() <= MOST_LABELLED_VALUES,
        _ => value.is_known() || value.as_condition().is_some(),
    }
}
