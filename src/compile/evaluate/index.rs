//! Indexing: by a key, by an unknown, or by a collection of keys, which gives a view.

use std::sync::Arc;

use super::Evaluator;
use crate::compile::code::{Expr, ExprKind};
use crate::compile::fault::{Fault, Outcome, describe};
use crate::model::{Cell, Collection, Condition, Domain, EdgeKind, Keys, Number, Value};

impl<'a> Evaluator<'a> {
    pub fn index(&mut self, target: &Value, key: &Value) -> Outcome<Value> {
        match target {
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
        check_indexable(collection)?;
        match key {
            Value::Number(index) if has_positions(collection) => self.element(collection, *index),
            Value::Number(_) | Value::Condition(_) | Value::Choice(_) => {
                self.spread(key, &mut |evaluator, key| evaluator.index_collection(collection, key))
            }
            Value::Piece(piece) if piece.1.is_none() && collection.board().is_some() => {
                Ok(Value::Piece(Arc::new((piece.0.clone(), Some(collection.clone())))))
            }
            Value::Type(ty)
                if let Some((first, last)) =
                    ty.as_range().filter(|_| has_positions(collection)) =>
            {
                self.run_of(collection, first, last)
            }
            Value::Collection(_)
                if has_list_keys(collection) && !is_list_of_keys(collection, key) =>
            {
                self.by_list_key(collection, key, &mut Vec::new())
            }
            Value::Type(_) | Value::Collection(_) | Value::Piece(_) => {
                let keys = self.collection(key)?;
                self.view(collection, &keys)
            }
            _ if let Some(item) = collection.get(key) => Ok(item.clone()),
            // A border on the frame has only one cell on the board.
            Value::Edge(edge)
                if !collection.is_empty() && collection.key(0).as_cell().is_some() =>
            {
                let view = collection.select_cells(edge.cells());
                let needed = if edge.kind == EdgeKind::Border { 1 } else { 2 };
                if view.len() >= needed { self.keep(view) } else { Err(missing(collection, key)) }
            }
            _ => Err(missing(collection, key)),
        }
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
            return collection.get(&key).cloned().ok_or_else(|| missing(collection, &key));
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
        check_indexable(list)?;
        let last = if last == i64::MAX { list.len() as i64 - 1 } else { last };
        if last < first {
            return self.keep(list.run(0..0));
        }
        let position = |index: i64| {
            list.position(&Value::Int(index)).ok_or_else(|| missing(list, &Value::Int(index)))
        };
        self.keep(list.run(position(first)?..position(last)? + 1))
    }

    fn view(&mut self, collection: &Arc<Collection>, keys: &Collection) -> Outcome<Value> {
        let keys = self.entries(keys)?;
        let presence = keys.iter().map(|key| key.present).collect();
        if let Some(positions) =
            keys.iter().map(|key| collection.position(&key.value)).collect::<Option<Vec<_>>>()
        {
            return self.keep(collection.select(&positions).with_presence(presence));
        }
        // Some key is unknown, missing, or a collection itself. One that is missing is an error
        // only if it is surely among the keys.
        let mut items = Vec::with_capacity(keys.len());
        for key in &keys {
            items.push(match self.index_collection(collection, &key.value) {
                Err(fault) if key.present != Condition::TRUE && fault.is_undefined() => {
                    self.undefined()
                }
                item => item?,
            });
        }
        self.keep(Collection::list(items).with_presence(presence))
    }
}

fn has_positions(collection: &Collection) -> bool {
    collection.is_view() || *collection.keys() == Keys::Positions
}

fn has_list_keys(collection: &Collection) -> bool {
    matches!(collection.keys(), Keys::Listed(list) if matches!(list.keys().first(), Some(Value::Collection(_))))
}

/// For a collection whose keys are lists: whether this is several keys and not one.
fn is_list_of_keys(collection: &Collection, key: &Value) -> bool {
    let depth = |value: &Value| value.as_collection().map_or(0, |list| list.depth());
    collection.position(key).is_none()
        && key.as_collection().is_some_and(|keys| {
            keys.items().iter().all(|each| depth(each) >= depth(&collection.key(0)))
        })
}

fn check_indexable(collection: &Collection) -> Outcome<()> {
    match collection.may_lack_members() {
        true => Err(Fault::mistake("a collection whose members may be absent cannot be indexed")
            .help("a filter on unknowns, or a piece, gives such members; loop over them, or use `sum`, `count` or `in`")),
        false => Ok(()),
    }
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
