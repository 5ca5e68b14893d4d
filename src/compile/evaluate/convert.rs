//! A value as what an operation needs: a condition, a number, a type, a collection, its members.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::{Evaluator, check_entries};
use crate::compile::fault::{Fault, Outcome};
use crate::value::{
    Alternative, Choice, Collection, Condition, Number, Pattern, PatternPart, Piece, Record,
    Regions, Type, Value,
};

/// Patterns and lines may lie within each other this deep.
const MOST_NESTED_TYPES: usize = 16;

/// An item of a collection that is not blank, and when it is a member.
#[derive(Debug, Clone)]
pub struct Entry {
    pub position: usize,
    pub value: Value,
    pub present: Condition,
}

impl Evaluator<'_> {
    pub fn condition(&mut self, value: &Value) -> Outcome<Condition> {
        match value {
            _ if let Some(condition) = value.as_condition() => Ok(condition),
            Value::Choice(choice) if is_never_defined(value) || can_be_condition(value) => {
                let options = choice.options.items().iter();
                let options = options
                    .map(|option| self.condition(option).unwrap_or(Condition::FALSE))
                    .collect();
                let holds = self.select(choice.selector, options);
                Ok(self.builder.and(choice.defined, holds))
            }
            _ => Err(Fault::expected("a condition", value).help(match value {
                Value::Collection(_) => "write all(…) or any(…) around a collection of conditions",
                _ => "compare it with something, as in `x == 3`",
            })),
        }
    }

    pub fn number(&mut self, value: &Value) -> Outcome<Number> {
        match value {
            Value::Number(number) => Ok(*number),
            Value::Int(value) => {
                Ok(Number { term: self.builder.constant(*value), defined: Condition::TRUE })
            }
            Value::Choice(choice) => {
                let number = self.number_of(choice);
                if number.defined == Condition::FALSE && choice.defined != Condition::FALSE {
                    self.never_defined =
                        Some(Fault::undefined("it is used as a number, and never is one"));
                }
                Ok(number)
            }
            Value::Bool(_) | Value::Condition(_) => Err(Fault::expected("a number", value)
                .help("a condition is never a number: write count([…]), or `if … then 1 else 0`")),
            Value::Collection(_) => Err(Fault::expected("a number", value)
                .help("`sum` adds a collection up, and `flatten` joins lists")),
            _ => Err(Fault::expected("a number", value)),
        }
    }

    /// Any known value is a type: a collection of its items, and another value of itself.
    pub fn ty(&mut self, value: &Value) -> Outcome<Type> {
        match value {
            Value::Type(ty) => Ok(Type::clone(ty)),
            Value::Function(_) => Err(Fault::expected("a type", value)),
            _ if !value.is_known() => Err(Fault::must_be_known("a type")),
            Value::Collection(items) => {
                Ok(Type::union(items.items().iter().cloned().map(Alternative::Exactly)))
            }
            _ => Ok(Type::new(Alternative::Exactly(value.clone()))),
        }
    }

    /// The type of a pattern's field, or of a line's values.
    pub fn inner_type(&mut self, value: &Value) -> Outcome<Type> {
        let ty = self.ty(value)?;
        if self.nesting(&ty)? >= MOST_NESTED_TYPES {
            return Err(Fault::limit(format!(
                "patterns lie within each other past the limit of {MOST_NESTED_TYPES} deep"
            )));
        }
        Ok(ty)
    }

    pub fn collection(&mut self, value: &Value) -> Outcome<Arc<Collection>> {
        let made = match value {
            Value::Collection(collection) => return Ok(Arc::clone(collection)),
            Value::Record(mark) if let Some(cells) = mark.span() => return Ok(Arc::clone(cells)),
            Value::Type(ty) => Collection::list(self.values_of(ty)?),
            Value::Edge(edge) => Collection::list(edge.cells().map(Value::Cell).to_vec()),
            Value::Piece(piece) => self.under_piece(&piece.0, piece.1.as_deref())?,
            Value::Regions(regions) if regions.is_known => cells_by_region(regions),
            Value::Regions(_) => {
                return Err(Fault::must_be_known("a list of all the regions")
                    .help("`region` gives the one at a cell, and `region_count` counts them"));
            }
            Value::Choice(choice) if may_be_collection(value) => self.merged(choice)?,
            Value::Int(_) => {
                return Err(Fault::expected("a collection", value)
                    .help("to count up to a number n, write `0..<n` or `1..n`"));
            }
            _ => return Err(Fault::expected("a collection", value)),
        };
        self.spend(made.len())?;
        Ok(Arc::new(made))
    }

    /// The members of a collection, which are its items but for blanks.
    pub fn entries(&mut self, collection: &Collection) -> Outcome<Vec<Entry>> {
        self.spend(collection.len())?;
        let mut entries = Vec::with_capacity(collection.len());
        for (position, value) in collection.items().iter().enumerate() {
            let present = self.presence(collection, position)?;
            if present != Condition::FALSE {
                entries.push(Entry { position, value: value.clone(), present });
            }
        }
        Ok(entries)
    }

    /// When an item is there and is not blank.
    #[inline]
    pub(super) fn presence(
        &mut self,
        collection: &Collection,
        position: usize,
    ) -> Outcome<Condition> {
        Ok(match &collection.items()[position] {
            Value::Blank => Condition::FALSE,
            choice @ Value::Choice(_) => {
                let is_blank = self.equal(choice, &Value::Blank)?;
                self.builder.and(collection.presence(position), !is_blank)
            }
            _ => collection.presence(position),
        })
    }

    /// The values of a finite type, each once, in the order written.
    pub(super) fn values_of(&mut self, ty: &Type) -> Outcome<Vec<Value>> {
        if !is_finite(ty) {
            return Err(Fault::mistake(format!("the type {ty} has no end of values"))
                .help("give it bounds, as in 0..100"));
        }
        let mut values = Vec::new();
        for alternative in &ty.alternatives {
            match alternative {
                Alternative::Integers(min, max) if min <= max => {
                    self.foresee(values.len().saturating_add(max.abs_diff(*min) as usize))?;
                    values.extend((*min..=*max).map(Value::Int));
                }
                Alternative::Bool => values.extend([false, true].map(Value::Bool)),
                Alternative::Exactly(value) => values.push(value.clone()),
                Alternative::Pattern(pattern) => values.extend(self.records_of(pattern)?),
                _ => {}
            }
        }
        if ty.alternatives.len() > 1 {
            keep_first_of_each(&mut values);
        }
        Ok(values)
    }

    fn records_of(&mut self, pattern: &Arc<Pattern>) -> Outcome<Vec<Value>> {
        let mut records: Vec<Vec<Value>> = vec![Vec::new()];
        for (_, ty) in pattern.fields() {
            let values = self.values_of(ty)?;
            self.spend(records.len().saturating_mul(values.len()).saturating_mul(16))?;
            let extend =
                |fields: &Vec<Value>, value: &Value| [fields, std::slice::from_ref(value)].concat();
            records = records
                .iter()
                .flat_map(|fields| values.iter().map(move |value| extend(fields, value)))
                .collect();
        }
        Ok(records
            .into_iter()
            .map(|fields| Value::Record(Arc::new(Record { pattern: pattern.clone(), fields })))
            .collect())
    }

    fn nesting(&mut self, ty: &Type) -> Outcome<usize> {
        self.spend(ty.alternatives.len())?;
        let mut deepest = 0;
        for alternative in &ty.alternatives {
            let parts = if let Alternative::Pattern(pattern) = alternative {
                &pattern.parts[..]
            } else {
                &[]
            };
            let fields = parts.iter().filter_map(|part| {
                if let PatternPart::Field { ty, .. } = part { Some(ty) } else { None }
            });
            for inner in fields.chain(if let Alternative::Line(inner) = alternative {
                Some(inner)
            } else {
                None
            }) {
                deepest = deepest.max(1 + self.nesting(inner)?);
            }
        }
        Ok(deepest)
    }

    /// Every cell of the board, or of a grid, each a member when the piece covers it.
    fn under_piece(&mut self, piece: &Piece, grid: Option<&Collection>) -> Outcome<Collection> {
        let board = piece.board.whole();
        let whole = match grid {
            Some(grid) => grid.select_cells(board.cells()),
            None => Collection::list(board.cells().map(Value::Cell).collect()),
        };
        let ways: usize = piece.forms.iter().map(|form| form.offsets().len()).sum();
        let mut presence = Vec::with_capacity(whole.len());
        for cell in whole.cells().unwrap_or_else(|| board.cells().collect()) {
            self.spend(ways * 8).map_err(|fault| {
                fault.help(
                    "on a large board, use a piece through `sum`, `count`, `in` and `disjoint`",
                )
            })?;
            presence.push(piece.covers(&mut self.builder, cell));
        }
        Ok(whole.with_presence(presence))
    }

    /// The items of every option, each a member when its option is picked. Where the choice is
    /// undefined, its one member is undefined too.
    fn merged(&mut self, choice: &Choice) -> Outcome<Collection> {
        let (mut keys, mut items, mut presence) = (Vec::new(), Vec::new(), Vec::new());
        for (position, option) in
            (0..).zip(choice.options.items()).filter(|_| choice.defined != Condition::FALSE)
        {
            let (option, is_picked) =
                (self.collection(option)?, self.builder.equals(choice.selector, position));
            check_entries(items.len() + option.len())?;
            keys.extend(self.keys_of(&option)?);
            for (position, item) in option.items().iter().enumerate() {
                items.push(item.clone());
                presence.push(self.builder.all([
                    choice.defined,
                    is_picked,
                    option.presence(position),
                ]));
            }
        }
        if choice.defined != Condition::TRUE {
            keys.push(self.undefined());
            items.push(self.undefined());
            presence.push(!choice.defined);
        }
        Ok(Collection::table(crate::value::Keys::listed(keys), items)
            .into_view()
            .with_presence(presence))
    }
}

pub(super) fn is_finite(ty: &Type) -> bool {
    ty.alternatives.iter().all(|alternative| match alternative {
        Alternative::Integers(min, max) => *min != i64::MIN && *max != i64::MAX,
        Alternative::Bool | Alternative::Exactly(_) => true,
        Alternative::Pattern(pattern) => pattern.fields().all(|(_, ty)| is_finite(ty)),
        Alternative::Text | Alternative::Cell | Alternative::Line(_) => false,
    })
}

/// Drops the values that came before.
pub fn keep_first_of_each(values: &mut Vec<Value>) {
    let mut seen = FxHashSet::with_capacity_and_hasher(values.len(), Default::default());
    values.retain(|value| seen.insert(value.clone()));
}

/// Whether it is, or may turn out to be, something that has members.
pub fn may_be_collection(value: &Value) -> bool {
    match value {
        Value::Choice(choice) => {
            choice.defined == Condition::FALSE
                || choice.options.items().iter().any(may_be_collection)
        }
        Value::Collection(_) | Value::Type(_) | Value::Edge(_) => true,
        Value::Piece(_) | Value::Regions(_) => true,
        Value::Record(mark) => mark.span().is_some(),
        _ => false,
    }
}

fn is_never_defined(value: &Value) -> bool {
    let Value::Choice(choice) = value else { return false };
    choice.defined == Condition::FALSE || choice.options.items().iter().all(is_never_defined)
}

fn can_be_condition(value: &Value) -> bool {
    match value {
        Value::Choice(choice) => choice.options.items().iter().any(can_be_condition),
        _ => value.as_condition().is_some(),
    }
}

/// The keys of each known region.
fn cells_by_region(regions: &Regions) -> Collection {
    let mut groups: Vec<Vec<Value>> = Vec::new();
    for (key, label) in regions.labels().entries() {
        if let Some(label) = label.as_int() {
            groups.resize(groups.len().max(label as usize), Vec::new());
            groups[label as usize - 1].push(key);
        }
    }
    Collection::list(groups.into_iter().map(Value::list).collect())
}
