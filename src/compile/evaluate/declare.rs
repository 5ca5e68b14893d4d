//! Names with indices: the keys of a `given`, `let` or `find`, and the unknowns of a type.

use std::sync::Arc;

use super::convert::{is_finite, keep_first_of_each};
use super::{Evaluator, check_entries};
use crate::board::{Board, Rectangle, Size};
use crate::compile::Layout;
use crate::compile::code::{Expr, Function, Index, Indexed, Local};
use crate::compile::fault::{Fault, Outcome};
use crate::model::Role;
use crate::value::limits::{MAX_SIDE, MAX_UNKNOWNS};
use crate::value::{
    Alternative, Choice, Collection, Condition, Domain, Keys, Number, Type, UnknownKind, Value,
};

/// How to make one unknown of a type.
enum Maker {
    Bool,
    Integer(Domain),
    /// The options, and their positions.
    Choice(Arc<Collection>, Domain),
    Recipe(usize),
}

impl<'a> Evaluator<'a> {
    pub fn layout(&mut self, indices: &'a [Index]) -> Outcome<Layout> {
        let mut extent = |index: &'a Index| match index {
            Index::Free(_) => Ok(Layout::List(None)),
            Index::Over { keys, .. } => self.extent(keys).map_err(|fault| fault.at(keys.site)),
        };
        let [first, second] = match indices {
            [] => return Ok(Layout::Single),
            [only] => return extent(only),
            _ => [extent(&indices[0])?, extent(&indices[1])?],
        };
        let at_first = |fault: Fault| match &indices[0] {
            Index::Free(site) | Index::Over { keys: Expr { site, .. }, .. } => fault.at(*site),
        };
        self.pairs(first, second).map_err(at_first)
    }

    /// The value of a `let`.
    pub(super) fn define(&mut self, indexed: &'a Indexed) -> Outcome<Value> {
        self.tabulate(indexed, |evaluator, _| evaluator.eval(&indexed.body))
    }

    /// New unknowns. What their type demands is added to `conditions`.
    pub(super) fn declare(
        &mut self,
        declared: &'a Indexed,
        role: Role,
    ) -> Outcome<(Value, UnknownKind)> {
        let varies =
            declared.indices.iter().any(|index| matches!(index, Index::Over { key: Some(_), .. }));
        let mut last: Option<Maker> = None;
        let value = self.tabulate(declared, |evaluator, count| {
            if last.is_none() {
                evaluator.count_unknowns(count)?;
            }
            let maker = match last.take().filter(|_| !varies) {
                Some(maker) => maker,
                None => evaluator.maker(&declared.body)?,
            };
            evaluator.make(last.insert(maker), role)
        })?;
        if let Value::Collection(list) = &value
            && let (Keys::Positions, Some(Value::Number(first))) =
                (list.keys(), list.items().first())
            && self.builder.known(first.term).is_none()
        {
            self.memo.unknown_lists.push((first.term.node(), list.clone()));
        }
        Ok((
            value,
            if let Some(Maker::Recipe(recipe)) = last {
                self.recipes[recipe].kind
            } else {
                UnknownKind::Plain
            },
        ))
    }

    /// The type of an unknown's first entry, with the looks and spellings of all its entries, and
    /// what kind of unknown that makes it.
    pub fn unknown_type(&mut self, declared: &'a Indexed) -> Outcome<(Type, UnknownKind)> {
        if !declared.indices.iter().any(|index| matches!(index, Index::Over { key: Some(_), .. })) {
            return self.entry_type(declared);
        }
        let Some((keys, count @ 1..)) = keys_of(self.layout(&declared.indices)?) else {
            return Ok((Type::default(), UnknownKind::Plain));
        };
        self.name_key(declared, keys.get(0));
        let (mut ty, kind) = self.entry_type(declared)?;
        for position in (1..count).take_while(|_| kind == UnknownKind::Plain) {
            self.name_key(declared, keys.get(position));
            if let Value::Type(own) = self.eval(&declared.body)? {
                ty.take_aspects(&own);
            }
        }
        Ok((ty, kind))
    }

    fn name_key(&mut self, declared: &'a Indexed, key: Value) {
        for (index, part) in declared.indices.iter().zip(key_parts(key, declared.indices.len())) {
            if let Index::Over { key: Some(local), .. } = index {
                self.set_local(local, part);
            }
        }
    }

    fn entry_type(&mut self, declared: &'a Indexed) -> Outcome<(Type, UnknownKind)> {
        let value = self.eval(&declared.body)?;
        Ok(match Function::from_value(&value) {
            Some(Function::Recipe(recipe)) => (Type::default(), self.recipes[recipe].kind),
            _ => (self.ty(&value)?, UnknownKind::Plain),
        })
    }

    /// Counts unknowns that are about to be made against the limit.
    pub fn count_unknowns(&mut self, count: usize) -> Outcome<()> {
        self.unknown_count = self.unknown_count.saturating_add(count);
        if self.unknown_count > MAX_UNKNOWNS {
            return Err(Fault::limit(format!(
                "the puzzle passes the limit of {MAX_UNKNOWNS} unknowns"
            )));
        }
        self.spend(count)
    }

    /// A new unknown that is one of some different known values, which are not all integers.
    pub fn unknown_choice(
        &mut self,
        options: &Arc<Collection>,
        allowed: &Domain,
        role: Role,
    ) -> Value {
        match self.builder.unknown_int(role, allowed) {
            Some(selector) => Value::Choice(Arc::new(Choice {
                selector,
                defined: Condition::TRUE,
                options: options.clone(),
            })),
            None => self.impossible(),
        }
    }

    /// Makes one entry for each key, telling `entry` how many there are.
    fn tabulate(
        &mut self,
        indexed: &'a Indexed,
        mut entry: impl FnMut(&mut Self, usize) -> Outcome<Value>,
    ) -> Outcome<Value> {
        let at = |fault: Fault| fault.at(indexed.body.site);
        let Some((keys, count)) = keys_of(self.layout(&indexed.indices)?) else {
            return entry(self, 1).map_err(at);
        };
        let locals: Vec<Option<&Local>> = indexed
            .indices
            .iter()
            .map(|index| if let Index::Over { key, .. } = index { key.as_ref() } else { None })
            .collect();
        let is_named = locals.iter().any(Option::is_some);
        self.spend(count).map_err(at)?;
        let mut items = Vec::with_capacity(count);
        for position in 0..count {
            let parts = if is_named {
                key_parts(keys.get(position), locals.len())
            } else {
                [Value::Blank, Value::Blank]
            };
            let named =
                || locals.iter().zip(&parts).filter_map(|(local, part)| Some(((*local)?, part)));
            named().for_each(|(local, part)| self.set_local(local, part.clone()));
            let item = entry(self, count);
            items.push(item.map_err(|fault| {
                named().rev().fold(at(fault), |fault, (local, part)| fault.with(local, part, None))
            })?);
        }
        self.keep(Collection::table(keys, items)).map_err(at)
    }

    /// The layout of one index.
    fn extent(&mut self, keys: &'a Expr) -> Outcome<Layout> {
        if let Some(layout) = self.board_layout(keys)? {
            return Ok(layout);
        }
        let value = self.eval(keys)?;
        let source = match value {
            Value::Int(count @ ..0) => {
                return Err(Fault::undefined(format!("a size cannot be {count}")));
            }
            Value::Int(count) => {
                return check_entries(count as usize).map(|()| Layout::List(Some(count as usize)));
            }
            Value::Number(_) | Value::Choice(_) | Value::Piece(_) => {
                return Err(Fault::must_be_known("an index"));
            }
            _ => self.collection(&value)?,
        };
        let mut keys: Vec<Value> = match source.keys() {
            keys if source.may_lack_members() || !keys.are_known() => {
                return Err(Fault::must_be_known("an index"));
            }
            Keys::Rectangle(rectangle) if *rectangle == rectangle.top_left.board.whole() => {
                return Ok(rectangle_layout(*rectangle));
            }
            Keys::Positions if !source.is_known() => {
                return Err(Fault::must_be_known("an index")
                    .help("for a list of the same length, write [len(…)]"));
            }
            Keys::Positions => {
                source.items().iter().filter(|key| !key.is_blank()).cloned().collect()
            }
            _ => (0..source.len()).map(|position| source.key(position)).collect(),
        };
        if !keys.is_sorted_by(|a, b| super::known_order(a, b).is_some_and(|order| order.is_lt())) {
            keep_first_of_each(&mut keys);
        }
        let count = keys.len();
        Ok(match Keys::compact(keys) {
            Keys::Positions => Layout::List(Some(count)),
            Keys::Rectangle(rectangle) => rectangle_layout(rectangle),
            keys => Layout::Keyed(keys, count),
        })
    }

    /// Two counts make a grid. Other keys make every pair of one from each.
    fn pairs(&mut self, first: Layout, second: Layout) -> Outcome<Layout> {
        if let (&Layout::List(height), &Layout::List(width)) = (&first, &second) {
            if height.max(width) > Some(MAX_SIDE) {
                return Err(Fault::limit(format!(
                    "a grid passes the limit of {MAX_SIDE} rows or columns"
                )));
            }
            check_entries(height.unwrap_or(1) * width.unwrap_or(1))?;
            return Ok(Layout::Grid(height, width));
        }
        let (Some((firsts, height)), Some((seconds, width))) = (keys_of(first), keys_of(second))
        else {
            return Err(Fault::mistake("`_` can stand only beside a count"));
        };
        check_entries(height.saturating_mul(width))?;
        self.spend(height * width * 16)?;
        let pair = |position: usize| {
            Value::list([firsts.get(position / width), seconds.get(position % width)])
        };
        Ok(Layout::Keyed(Keys::listed((0..height * width).map(pair).collect()), height * width))
    }

    fn maker(&mut self, ty: &'a Expr) -> Outcome<Maker> {
        let value = self.eval(ty)?;
        if let Some(Function::Recipe(recipe)) = Function::from_value(&value) {
            return Ok(Maker::Recipe(recipe));
        }
        let ty = self.ty(&value)?;
        self.spend(ty.alternatives.len())?;
        if !is_finite(&ty) {
            return Err(Fault::mistake(format!("an unknown cannot range over all of {ty}"))
                .label("this has no end of values")
                .help("give it bounds, as in 0..1000; for a cell, use cells(board)"));
        }
        if ty.holds_only_integers() {
            return Ok(Maker::Integer(ty.integers()));
        }
        if ty.alternatives == [Alternative::Bool] {
            return Ok(Maker::Bool);
        }
        let options = self.values_of(&ty)?;
        let positions = Domain::range(0, options.len() as i64 - 1);
        Ok(Maker::Choice(Arc::new(Collection::list(options)), positions))
    }

    fn make(&mut self, maker: &Maker, role: Role) -> Outcome<Value> {
        Ok(match maker {
            Maker::Bool => Value::Condition(self.builder.unknown_bool(role)),
            Maker::Integer(domain) => match self.builder.unknown_int(role, domain) {
                Some(term) => Value::Number(Number { term, defined: Condition::TRUE }),
                None => self.impossible(),
            },
            Maker::Choice(options, positions) => self.unknown_choice(options, positions, role),
            Maker::Recipe(recipe) => self.follow(*recipe, role)?,
        })
    }

    /// An unknown of an empty type: there is no solution.
    fn impossible(&mut self) -> Value {
        self.conditions.push(Condition::FALSE);
        self.undefined()
    }
}

/// The layout of all the cells of a board.
pub(super) fn rectangle_layout(whole: Rectangle) -> Layout {
    let Size { height, width } = whole.size;
    match whole.top_left.board == Board::square(whole.size) {
        true => Layout::Grid(Some(height.into()), Some(width.into())),
        false => Layout::Keyed(Keys::Rectangle(whole), whole.size.area()),
    }
}

/// The keys of a layout and their number, if it has any and they are known.
fn keys_of(layout: Layout) -> Option<(Keys, usize)> {
    match layout {
        Layout::List(Some(count)) => Some((Keys::Positions, count)),
        Layout::Grid(Some(height), Some(width)) => {
            Some((Keys::Rectangle(Size::new(height, width).whole()), height * width))
        }
        Layout::Keyed(keys, count) => Some((keys, count)),
        _ => None,
    }
}

/// What each of one or two indices is, for a key.
fn key_parts(key: Value, indices: usize) -> [Value; 2] {
    match &key {
        Value::Cell(cell) if indices == 2 => {
            [Value::Int(cell.row.into()), Value::Int(cell.col.into())]
        }
        Value::Collection(pair) if indices == 2 => {
            [pair.items()[0].clone(), pair.items()[1].clone()]
        }
        _ => [key, Value::Blank],
    }
}
