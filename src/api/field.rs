//! The givens and `find`s of a puzzle, with their types, as data. An editor makes its tools from these.
//!
//! ```
//! use puz::field::{Index, Values};
//!
//! let fields = puz::Rules::genre("sudoku")?.read("1.3....2.1..4...")?.fields()?;
//! let clues = fields.iter().find(|field| field.name == "clues").expect("it is a given");
//! assert_eq!((&clues.index, clues.keys.len()), (&Index::Cells, 16));
//! assert_eq!(clues.alternatives[0].values, Values::Integers { min: Some(1), max: Some(4) });
//! # Ok::<(), puz::Error>(())
//! ```

use std::fmt::Debug;

use serde::Serialize;

use super::puzzle::blanks;
use super::{Entry, Error, Puzzle, Value};
use crate::board::{Direction, EdgeKind};
use crate::compile::Extent;
use crate::formats::plain_type;
use crate::model::Model;
use crate::render::paint;
use crate::setter::Entries;
use crate::value::{self, Aspect, Keys, Pattern, PatternPart, Thing, ThingKind, Type, UnknownKind};

/// A given or a `find`.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Field {
    /// Its name.
    pub name: String,
    /// The `##` lines above a given.
    pub description: String,
    /// Who fills it in.
    pub role: Role,
    /// Where its entries lie.
    pub index: Index,
    /// For an index beside the board, the side: `n`, `se` and so on.
    pub side: Option<&'static str>,
    /// The key of each entry, holes included.
    pub keys: Vec<Value>,
    /// A given's entries. A `find`'s are blank, and are [those that a person writes down](crate::Candidates).
    pub entries: Vec<Entry>,
    /// Whether it has a size that is not stated, as in `[_]` or `[_, _]`, and so is as large as its value.
    pub is_elastic: bool,
    /// Whether its marks may lie in the cells around the board.
    pub reaches_outside: bool,
    /// What its entries make up.
    pub form: Form,
    /// What an entry may be. A path, a piece and regions that are to be found have none.
    pub alternatives: Vec<Alternative>,
}

/// Who fills a [`Field`] in.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Role {
    /// The setter, and the number of other entries follows from it.
    Size,
    /// The setter.
    Given,
    /// The setter, or else it has its default.
    Setting,
    /// The rules.
    Supplied,
    /// The solver.
    Find,
}

/// Where the entries of a [`Field`] lie.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Index {
    /// It is one value.
    Single,
    /// In cells.
    Cells,
    /// At corners.
    Corners,
    /// On the sides of cells.
    Borders,
    /// On lines from one centre to another.
    Links,
    /// Beside the board, at each line that starts on its [`side`](Field::side).
    Margin,
    /// In a list whose length is fixed.
    List,
    /// In a list of any length.
    Free,
    /// At other keys, such as the members of an enum.
    Keys,
}

/// What the entries of a [`Field`] make up.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Form {
    /// Each stands alone.
    Values,
    /// They are labels, and equal ones make a region.
    Regions,
    /// Each spans some cells, as a cage does.
    Marks,
    /// Each is a list of cells, in the order visited.
    Path,
    /// Each is the list of cells that a piece covers.
    Piece,
}

/// Some values that are drawn and spelt alike. Of two that hold a value, the first counts.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Alternative {
    /// Which they are.
    #[serde(flatten)]
    pub values: Values,
    /// How they are drawn. With none, a value is written as text, and `true` is a shading or a line.
    pub looks: Vec<Look>,
    /// For one value, its tokens in plain text. The first is printed.
    pub spellings: Vec<String>,
}

/// The values of an [`Alternative`].
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
#[non_exhaustive]
pub enum Values {
    /// One value, which may be blank.
    Value {
        /// That value.
        value: Value,
    },
    /// A clue whose value is not told.
    Hidden {
        /// The text `?`.
        value: Value,
    },
    /// The token that takes a cell out of the board.
    Hole {
        /// That text.
        value: Value,
    },
    /// A range, with both its ends.
    Integers {
        /// The least, if there is one.
        min: Option<i64>,
        /// The greatest, if there is one.
        max: Option<i64>,
    },
    /// Any token.
    Text,
    /// Any cell.
    Cell,
    /// A compound token, which is the text of its parts, joined.
    Pattern {
        /// In order.
        parts: Vec<Part>,
    },
    /// A mark: an object of its `cells`, and of each part that has a name.
    Mark {
        /// Its data.
        parts: Vec<Part>,
    },
    /// A list of any length, such as the runs of a nonogram.
    Line {
        /// What each item may be.
        items: Vec<Alternative>,
    },
}

/// Part of a compound token or of a mark.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[serde(untagged)]
pub enum Part {
    /// Text that is always there.
    Literal(String),
    /// A value of its own.
    Field {
        /// Its name.
        name: String,
        /// What it may be.
        alternatives: Vec<Alternative>,
    },
}

/// A look, in the words of the rules. A colour is `#rrggbb`, and a direction is `n`, `se` and so on.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Look {
    /// `fill`, `symbol`, `label`, `pen`, `border`, `ruled` or `nothing`.
    pub kind: &'static str,
    /// The name of a symbol, a pen, a border or a ruling, or the text that a label shows instead.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    /// Its colour.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub colour: Option<String>,
    /// Where a symbol or a pen points.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub towards: Option<&'static str>,
    /// The side of its cell that a symbol is on, or the corner that a label is in.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub on: Option<&'static str>,
}

impl Puzzle {
    /// Its givens and then its `find`s, in order. They belong to a puzzle, and not to its rules, because
    /// a type such as `1..width` follows from other givens. No rule is applied.
    pub fn fields(&self) -> Result<Vec<Field>, Error> {
        let (model, instance) = (self.declared()?, &self.instance);
        let is_wanted = |thing: &Thing| thing.kind != ThingKind::Derived;
        let sheet = instance.print(|printer| printer.sheet(&blanks(&model), true, is_wanted))?;
        let (givens, finds) = sheet.things.split_at(instance.givens.len());
        let described = instance.rules.givens().into_iter().map(|given| given.description);
        let givens = givens.iter().zip(described).enumerate();
        let givens = givens
            .map(|(at, (thing, description))| Field { description, ..self.given_field(at, thing) });
        let entries = Entries::of(&model);
        let finds = finds.iter().map(|thing| {
            let own = entries.iter().filter(|it| model.unknowns[it.unknown].name == thing.name);
            let entries = own.map(|it| Entry::of_answer(&model, it, value::Value::Blank)).collect();
            Field { entries, ..find_field(&model, thing) }
        });
        Ok(givens.chain(finds).collect())
    }

    fn given_field(&self, position: usize, thing: &Thing) -> Field {
        let program = &self.instance.rules.program;
        let (all, read) = (program.declarations(), &self.instance.givens[position].value);
        let mut counts = all.iter().flat_map(|given| &given.extents).filter_map(|it| it.size());
        let is_size = !thing.is_indexed && counts.any(|size| size == position);
        let role = match &all[position] {
            _ if is_size || thing.kind == ThingKind::Size => Role::Size,
            given if given.is_setting => Role::Setting,
            given if given.supply.is_some() => Role::Supplied,
            _ => Role::Given,
        };
        let mut field = Field::new(thing, role, &thing.ty, read);
        field.is_elastic = all[position].extents.contains(&Extent::Free);
        field.entries = match read.as_collection().filter(|_| thing.is_indexed) {
            Some(table) => Vec::from_iter(
                table.entries().map(|(key, item)| Entry::new(&thing.name, vec![key], item.clone())),
            ),
            None => vec![Entry::new(&thing.name, Vec::new(), read.clone())],
        };
        if all[position].extents == [Extent::Free] {
            field.index = Index::Free;
        }
        field.alternatives.extend(program.hole(position).map(|token| Alternative {
            values: Values::Hole { value: Value::of(&token) },
            looks: Vec::new(),
            spellings: vec![token.to_string()],
        }));
        field
    }
}

fn find_field(model: &Model, thing: &Thing) -> Field {
    let (mut thing, mut ty) = (thing.clone(), Type::clone(&thing.ty));
    match model.finds().find(|find| find.name == thing.name).map(|find| &find.value) {
        Some(value::Value::Regions(regions)) => {
            let labels = vec![value::Value::Blank; regions.subgraph.vertices.len()];
            thing.value = value::Collection::table(regions.keys.clone(), labels).into();
            thing.is_indexed = true;
        }
        Some(value::Value::Collection(entries)) if !ty.alternatives.is_empty() => {
            // A type that follows the key is known only for the first.
            let all = plain_type(model, entries.items(), true).alternatives;
            let is_held = |alternative: &value::Alternative| match *alternative {
                value::Alternative::Integers(min, max) => {
                    [min, max].into_iter().all(|end| ty.contains(&value::Value::Int(end)))
                }
                value::Alternative::Exactly(ref only) => ty.contains(only),
                ref other => ty.alternatives.contains(other) || *other == value::Alternative::Bool,
            };
            if !all.iter().all(is_held) {
                ty.alternatives = all;
            }
        }
        _ => {}
    }
    Field::new(&thing, Role::Find, &ty, &thing.value)
}

impl Field {
    /// `keyed` has its keys.
    fn new(thing: &Thing, role: Role, ty: &Type, keyed: &value::Value) -> Field {
        let entries = keyed.as_collection().filter(|_| thing.is_indexed);
        let keys = entries.into_iter().flat_map(|it| it.entries()).map(|it| Value::of(&it.0));
        let form = match thing.kind {
            ThingKind::Find(UnknownKind::Path) => Form::Path,
            ThingKind::Find(UnknownKind::Placement) => Form::Piece,
            ThingKind::Find(UnknownKind::Tiling | UnknownKind::Partition) => Form::Regions,
            _ if ty.has(&Aspect::Regions) => Form::Regions,
            _ if ty.has(&Aspect::Span) => Form::Marks,
            _ => Form::Values,
        };
        Field {
            name: thing.name.clone(),
            description: String::new(),
            role,
            index: index(thing),
            side: thing.side.map(Direction::name),
            keys: keys.collect(),
            entries: Vec::new(),
            is_elastic: false,
            reaches_outside: ty.has(&Aspect::Outside),
            form,
            alternatives: alternatives(ty),
        }
    }
}

fn index(thing: &Thing) -> Index {
    let Some(entries) = thing.value.as_collection().filter(|_| thing.is_indexed) else {
        return Index::Single;
    };
    match entries.entries().next().map(|(key, _)| key) {
        _ if thing.side.is_some() => Index::Margin,
        _ if *entries.keys() == Keys::Positions => Index::List,
        Some(value::Value::Cell(cell)) if cell.board.is_corners() => Index::Corners,
        Some(value::Value::Cell(_)) => Index::Cells,
        Some(value::Value::Edge(edge)) if edge.kind() == EdgeKind::Border => Index::Borders,
        Some(value::Value::Edge(_)) => Index::Links,
        _ => Index::Keys,
    }
}

fn alternatives(ty: &Type) -> Vec<Alternative> {
    use value::Alternative as Own;
    let mut all = Vec::new();
    for own in &ty.alternatives {
        // A value of a range that has a look or a token of its own comes before that range.
        let looked = ty.aspects.iter().flat_map(|it| &it.to).filter_map(|each| match each {
            Own::Exactly(value) => Some(value),
            _ => None,
        });
        let spelt = ty.spellings().chain(ty.alphabets().flat_map(|it| it.iter())).map(|it| &it.0);
        let mut singles: Vec<value::Value> = match own {
            Own::Exactly(value) => vec![value.clone()],
            Own::Bool => [true, false].map(value::Value::Bool).into(),
            _ => looked.chain(spelt).filter(|it| own.contains(it)).cloned().collect(),
        };
        let mut seen = rustc_hash::FxHashSet::default();
        singles.retain(|value| seen.insert(value.clone()));
        all.extend(singles.iter().map(|value| single(ty, value)));
        let values = match own {
            Own::Exactly(_) | Own::Bool => continue,
            Own::Integers(min, max) if max.abs_diff(*min) < singles.len() as u64 => continue,
            &Own::Integers(min, max) => Values::Integers {
                min: Some(min).filter(|&min| min > i64::MIN),
                max: Some(max).filter(|&max| max < i64::MAX),
            },
            Own::Text => Values::Text,
            Own::Cell => Values::Cell,
            Own::Line(inner) => Values::Line { items: alternatives(inner) },
            Own::Pattern(pattern) if ty.has(&Aspect::Span) => {
                let is_data =
                    |it: &Part| matches!(it, Part::Field { name, .. } if name != Pattern::CELLS);
                Values::Mark { parts: parts(pattern).filter(is_data).collect() }
            }
            Own::Pattern(pattern) => Values::Pattern { parts: parts(pattern).collect() },
        };
        let applied = ty.aspects.iter().filter(|applied| applied.to.contains(own));
        let looks = applied.filter_map(|applied| match &applied.aspect {
            Aspect::Look(look) => Some(Look::of(look)),
            _ => None,
        });
        all.push(Alternative { values, looks: looks.collect(), spellings: Vec::new() });
    }
    all
}

fn single(ty: &Type, own: &value::Value) -> Alternative {
    let others = ty.spellings().chain(ty.alphabets().flat_map(|it| it.iter()));
    let mut spellings = vec![ty.spell(own)];
    for (_, token) in others.filter(|it| it.0 == *own) {
        spellings.extend((!spellings.contains(token)).then(|| token.clone()));
    }
    let value = Value::of(own);
    let values = if ty.is_hidden(own) { Values::Hidden { value } } else { Values::Value { value } };
    Alternative { values, looks: ty.looks(own).map(Look::of).collect(), spellings }
}

fn parts(pattern: &Pattern) -> impl Iterator<Item = Part> {
    pattern.parts.iter().map(|part| match part {
        PatternPart::Literal(text) => Part::Literal(text.clone()),
        PatternPart::Field { name, ty } => {
            Part::Field { name: name.clone(), alternatives: alternatives(ty) }
        }
    })
}

impl Look {
    fn of(look: &value::Look) -> Look {
        use value::Look as Own;
        // Each variant is named as the rules name it.
        let word = |variant: &dyn Debug| Some(format!("{variant:?}").to_lowercase());
        let (kind, name, colour, towards, on) = match *look {
            Own::Fill(colour) => ("fill", None, Some(colour), None, None),
            Own::Symbol { symbol, colour, towards, on } => {
                ("symbol", word(&symbol), colour, towards, on)
            }
            Own::Label { ref text, corner } => ("label", text.clone(), None, None, corner),
            Own::Pen { pen, colour, towards } => ("pen", word(&pen), colour, towards, None),
            Own::Border(border) => ("border", word(&border), None, None, None),
            Own::Ruling(ruling) => ("ruled", word(&ruling), None, None, None),
            Own::Anchor(anchor) => ("anchor", word(&anchor), None, None, None),
            Own::Nothing => ("nothing", None, None, None, None),
        };
        let [towards, on] = [towards, on].map(|way| way.map(Direction::name));
        Look { kind, name, colour: colour.map(paint), towards, on }
    }
}
