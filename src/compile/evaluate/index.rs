//! Indexing: by a key, by an unknown, or by a collection of keys, which gives a view.

use std::sync::Arc;

use super::{Entry, Evaluator};
use crate::board::{Cell, Edge, EdgeKind};
use crate::compile::code::{Expr, ExprKind};
use crate::compile::fault::{Fault, Outcome, describe};
use crate::value::{Collection, Condition, Domain, Keys, Number, Value};

impl<'a> Evaluator<'a> {
    pub fn index(&mut self, target: &Value, key: &Value) -> Outcome<Value> {
        if let Value::Record(mark) = key
            && let Some(cells) = mark.span()
        {
            return self.index(target, &Value::Collection(Arc::clone(cells)));
        }
        match target {
            Value::Record(mark) if let Some(cells) = mark.span() => {
                self.index_collection(cells, key)
            }
            Value::Collection(collection) => self.index_collection(collection, key),
            Value::Choice(_) => {
                self.spread(target, &mut |evaluator, option| evaluator.index(option, key))
            }
            Value::Type(_) | Value::Edge(_) | Value::Piece(_) => {
                let collection = self.collection(target)?;
                self.index_collection(&collection, key)
            }
            _ => Err(Fault::expected("a list or a grid to index", target)),
        }
    }

    pub(super) fn eval_index(&mut self, target: &'a Expr, indices: &'a [Expr]) -> Outcome<Value> {
        let target = self.eval(target)?;
        match indices {
            [Expr { kind: ExprKind::Range(range), .. }] => match (&target, self.range_ends(range)?)
            {
                (Value::Collection(list), [Value::Int(first), Value::Int(last)])
                    if has_positions(list) =>
                {
                    self.run_of(list, first, last)
                }
                (Value::Collection(list), [first, Value::Int(i64::MAX)]) if has_positions(list) => {
                    self.spread(&first, &mut |evaluator, first| {
                        let rest = evaluator.range([first.clone(), Value::Int(i64::MAX)])?;
                        evaluator.index(&target, &rest)
                    })
                }
                (_, ends) => {
                    let range = self.range(ends)?;
                    self.index(&target, &range)
                }
            },
            [key] => {
                let key = self.eval(key)?;
                self.index(&target, &key)
            }
            [first, second] => {
                let (first, second) = (self.eval(first)?, self.eval(second)?);
                self.spread(&target, &mut |evaluator, target| {
                    evaluator.spread(&first, &mut |evaluator, first| {
                        evaluator.spread(&second, &mut |evaluator, second| {
                            evaluator.index_pair(target, first, second)
                        })
                    })
                })
            }
            _ => Err(Fault::mistake("brackets hold one index, or a row and a column")
                .help("for a view of several keys, put them in a list: g[[a, b, c]]")),
        }
    }

    fn index_collection(&mut self, collection: &Arc<Collection>, key: &Value) -> Outcome<Value> {
        match key {
            Value::Int(_) | Value::Number(_)
                if collection.may_lack_members() && has_positions(collection) =>
            {
                if key.as_int().is_some() && collection.position(key).is_none() {
                    self.never_defined = Some(missing(collection, key));
                }
                let index = self.number(key)?;
                self.nth(collection, index)
            }
            Value::Number(index) if has_positions(collection) => self.element(collection, *index),
            Value::Number(_) | Value::Condition(_) | Value::Choice(_) => {
                self.spread(key, &mut |evaluator, key| evaluator.index_collection(collection, key))
            }
            Value::Piece(piece)
                if piece.1.is_none()
                    && collection.board().is_some()
                    && !collection.may_lack_members() =>
            {
                Ok(Value::Piece(Arc::new((piece.0.clone(), Some(collection.clone())))))
            }
            Value::Type(ty)
                if let Some((first, last)) =
                    ty.as_range().filter(|_| has_positions(collection)) =>
            {
                self.run_of(collection, first, last)
            }
            Value::Collection(parts) if is_one_key(collection, key) => {
                if parts.may_lack_members() {
                    return Err(Fault::must_be_known("how many parts a key has"));
                }
                self.by_list_key(collection, key, &mut Vec::new())
            }
            Value::Type(_) | Value::Collection(_) | Value::Piece(_) => {
                let keys = self.collection(key)?;
                self.view(collection, &keys)
            }
            Value::Edge(edge) if !is_one_key(collection, key) => self.across(collection, *edge),
            _ => self.look_up(collection, key),
        }
    }

    /// The item that has a known key. It is undefined where that item is absent.
    fn look_up(&mut self, collection: &Collection, key: &Value) -> Outcome<Value> {
        if is_fixed(collection) || key.as_int().is_some() && has_positions(collection) {
            return collection.get(key).cloned().ok_or_else(|| missing(collection, key));
        }
        self.spend(collection.len())?;
        let (mut candidates, mut is_found) = (Vec::new(), Condition::FALSE);
        for (position, (own, item)) in collection.entries().enumerate() {
            let is_equal = self.equal(&own, key)?;
            let is_first = self.builder.all([is_equal, collection.presence(position), !is_found]);
            is_found = self.builder.or(is_found, is_first);
            candidates.push((is_first, item.clone()));
        }
        match is_found {
            Condition::FALSE => Err(missing(collection, key)),
            _ => self.one_of(candidates),
        }
    }

    /// The view of an edge's cells. A border on the frame has only one on the board.
    fn across(&mut self, grid: &Arc<Collection>, edge: Edge) -> Outcome<Value> {
        if !grid.keys().are_known() {
            return Err(Fault::must_be_known("the cells of a view that an edge indexes"));
        }
        let view = self.without_repeats(Arc::clone(grid))?.select_cells(edge.cells());
        let there = (0..view.len()).map(|position| view.presence(position));
        let (defined, view) = match (edge.kind(), view.len()) {
            (EdgeKind::Border, 1..) => (self.builder.any(there), view),
            (EdgeKind::Link, 2) => (self.builder.all(there), view.with_presence(Vec::new())),
            _ => return Err(missing(grid, &Value::Edge(edge))),
        };
        let view = self.keep(view)?;
        self.only_if(defined, view)
    }

    fn index_pair(&mut self, target: &Value, first: &Value, second: &Value) -> Outcome<Value> {
        let collection = self.collection(target)?;
        let key = match (first, second) {
            _ if has_list_keys(&collection) => Value::list([first.clone(), second.clone()]),
            (Value::Int(row), Value::Int(col)) if collection.board().is_some() => {
                // In a rectangular view, as in a list, integers count from its own start.
                let corner = if let Keys::Rectangle(rectangle) = collection.keys() {
                    rectangle.top_left
                } else {
                    Cell::new(0, 0)
                };
                let offset = |line: &i64| (*line).clamp(i16::MIN.into(), i16::MAX.into()) as i16;
                Value::Cell(corner.shifted((offset(row), offset(col))))
            }
            _ => {
                return Err(Fault::mistake("two indices are a row and a column of a grid")
                    .help("for a view of several keys, put them in a list: g[[a, b]]; for a list of lists, write a[i][j]"));
            }
        };
        self.index_collection(&collection, &key)
    }

    /// Looks up a key that is a list, whose parts may be unknown. `known` holds those settled so far.
    fn by_list_key(
        &mut self,
        collection: &Collection,
        key: &Value,
        known: &mut Vec<Value>,
    ) -> Outcome<Value> {
        let Some(part) = key.as_collection().and_then(|parts| parts.items().get(known.len()))
        else {
            let key = Value::list(known.iter().cloned());
            if !key.is_known() {
                return Err(Fault::must_be_known("a list within a key"));
            }
            return self.look_up(collection, &key);
        };
        self.deeper(|evaluator| {
            evaluator.spread(part, &mut |evaluator, part| {
                known.push(part.clone());
                let item = evaluator.by_list_key(collection, key, known);
                known.pop();
                item
            })
        })
    }

    fn element(&mut self, list: &Collection, index: Number) -> Outcome<Value> {
        let last = list.len() as i64 - 1;
        let is_inside = self.builder.within(index.term, &Domain::range(0, last));
        if is_inside == Condition::FALSE {
            self.never_defined = Some(Fault::undefined("the index is always out of range"));
            return Ok(self.undefined());
        }
        self.spend(list.len())?;
        let (selector, defined) =
            (self.builder.clamp(index.term, 0, last), self.builder.and(index.defined, is_inside));
        self.choose(selector, defined, list.items().iter().cloned().map(Some).collect())
    }

    fn run_of(&mut self, list: &Arc<Collection>, first: i64, last: i64) -> Outcome<Value> {
        if list.may_lack_members() {
            return self.closed_run_of(list, first, last);
        }
        let last = if last == i64::MAX { list.len() as i64 - 1 } else { last };
        if last < first {
            return self.keep(list.run(0..0));
        }
        let position = |index: i64| {
            list.position(&Value::Int(index)).ok_or_else(|| missing(list, &Value::Int(index)))
        };
        self.keep(list.run(position(first)?..position(last)? + 1))
    }

    /// As `run_of`, where positions depend on which members are there.
    fn closed_run_of(&mut self, list: &Collection, first: i64, last: i64) -> Outcome<Value> {
        let mut presence = Vec::with_capacity(list.len());
        for (at, position) in self.closed_positions(list)?.into_iter().enumerate() {
            let is_within = self.builder.within(position, &Domain::range(first, last));
            presence.push(self.builder.and(list.presence(at), is_within));
        }
        let length = self.length(list);
        let defined = match last {
            _ if last < first => Condition::TRUE,
            _ if first < 0 => return Err(missing(list, &Value::Int(first))),
            i64::MAX => Condition::TRUE,
            _ => !self.builder.at_most(length, last),
        };
        let positions: Vec<_> =
            (0..list.len()).filter(|&at| presence[at] != Condition::FALSE).collect();
        presence.retain(|&present| present != Condition::FALSE);
        let view = self.keep(list.select(&positions).with_presence(presence))?;
        self.only_if(defined, view)
    }

    fn view(&mut self, collection: &Arc<Collection>, keys: &Collection) -> Outcome<Value> {
        let keys = self.entries(keys)?;
        let presence = keys.iter().map(|key| key.present).collect();
        let position = |key: &Entry| {
            let position = collection.position(&key.value).filter(|_| key.value.is_known())?;
            let is_there = !collection.may_lack_members()
                || key.value.as_int().is_none()
                    && [Condition::TRUE, key.present].contains(&collection.presence(position));
            is_there.then_some(position)
        };
        if let Some(positions) = keys.iter().map(position).collect::<Option<Vec<_>>>() {
            return self.keep(collection.select(&positions).with_presence(presence));
        }
        // Some key is unknown, missing, or a collection itself.
        let items = self.each_item(collection, &keys)?;
        let is_keyed = !collection.is_empty() && collection.key(0).as_int().is_none();
        let view = match keys.iter().all(|key| is_one_key(collection, &key.value)) {
            false => Collection::list(items),
            true if !is_keyed => Collection::list(items).into_view(),
            true if keys
                .iter()
                .any(|key| matches!(sample(&key.value), Value::Int(_) | Value::Number(_))) =>
            {
                let own = collection.with_items(self.keys_of(collection)?);
                let keys = self.each_item(&Arc::new(own), &keys)?;
                Collection::table(Keys::listed(keys), items).into_view()
            }
            true => {
                let keys = keys.into_iter().map(|key| key.value).collect();
                Collection::table(Keys::listed(keys), items).into_view()
            }
        };
        self.keep(view.with_presence(presence))
    }

    /// A key that is missing is an error only if it is surely among the keys.
    fn each_item(&mut self, collection: &Arc<Collection>, keys: &[Entry]) -> Outcome<Vec<Value>> {
        let item = |key: &Entry| match self.index_collection(collection, &key.value) {
            Err(fault) if key.present != Condition::TRUE && fault.is_undefined() => {
                Ok(self.undefined())
            }
            item => item,
        };
        keys.iter().map(item).collect()
    }
}

fn has_positions(collection: &Collection) -> bool {
    collection.is_view() || *collection.keys() == Keys::Positions
}

fn has_list_keys(collection: &Collection) -> bool {
    matches!(collection.keys(), Keys::Listed(list) if list.keys().first().is_some_and(|key| depth(key) > 0))
}

/// Whether an index picks one item, and not a view of several.
fn is_one_key(collection: &Collection, key: &Value) -> bool {
    match key {
        Value::Choice(choice) => {
            choice.options.items().iter().all(|key| is_one_key(collection, key))
        }
        Value::Collection(parts) => {
            let is_part = |part: &Value| depth(part) < depth(&collection.key(0));
            has_list_keys(collection)
                && (collection.position(key).is_some() || parts.items().iter().any(is_part))
        }
        Value::Edge(_) => collection.is_empty() || sample(&collection.key(0)).as_cell().is_none(),
        _ => !matches!(key, Value::Type(_) | Value::Piece(_)),
    }
}

fn depth(value: &Value) -> usize {
    sample(value).as_collection().map_or(0, |list| list.depth())
}

/// A value, or one that it may turn out to be.
fn sample(value: &Value) -> &Value {
    match value {
        Value::Choice(choice) => {
            choice.options.items().iter().find(|option| !option.is_blank()).map_or(value, sample)
        }
        _ => value,
    }
}

/// Whether it has the same keys in every solution.
fn is_fixed(collection: &Collection) -> bool {
    !collection.may_lack_members() && collection.keys().are_known()
}

fn missing(collection: &Collection, key: &Value) -> Fault {
    match (key, collection.layout()) {
        (Value::Int(index), _) if has_positions(collection) => {
            Fault::undefined(format!("index {index} is out of range")).help(match collection.len() {
                0 => "the list is empty".into(),
                length => format!("lists count from 0, so this one runs from 0 to {}", length - 1),
            })
        }
        (Value::Cell(cell), Some(layout)) if layout.position(*cell).is_none() => {
            Fault::undefined(format!("{cell} is off the board")).help(format!(
                "the grid has {} rows and {} columns; `neighbors`, `windows` and `ray` stop at its edge",
                layout.size.height, layout.size.width
            ))
        }
        (Value::Int(_), Some(_)) => {
            Fault::undefined(format!("a grid is indexed by a cell, but this is {}", describe(key)))
                .help("write g[row, col] for one cell, or rows(g)[row] for a row")
        }
        _ => {
            let keys = Value::list((0..collection.len().min(9)).map(|position| collection.key(position)));
            Fault::undefined(format!("{} is not among the keys", key.quoted())).help(format!("the keys are {}", keys.quoted()))
        }
    }
}
