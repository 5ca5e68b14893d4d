//! The program's board, and the givens that lie on it.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::{Evaluator, Slot, check_entries};
use crate::board::{Board, Cell, Direction, Lattice, Size};
use crate::compile::Layout;
use crate::compile::code::{Expr, ExprKind, Index, Indexed, Local, Mention};
use crate::compile::fault::{Cause, Fault, Outcome};
use crate::compile::resolve::is_division;
use crate::value::limits::MAX_SIDE;
use crate::value::{Aspect, Collection, Keys, Purpose, Record, Type, Value};

impl<'a> Evaluator<'a> {
    /// The board of the `board` statement, holes and all. Without one, cells are just squares.
    pub fn board(&mut self) -> Outcome<Board> {
        let program = self.program;
        let Some(stated) = &program.board else { return Ok(Board::default()) };
        let globals = || stated.sizes.iter().map(|&given| program.givens[given].global);
        let mut sizes = [1; 3];
        for (size, global) in sizes.iter_mut().rev().zip(globals().rev()) {
            *size = self.global(global)?.as_int().map_or(0, |count| count as usize);
        }
        let [layers, height, width] = sizes;
        if height.max(width) > MAX_SIDE {
            let message = format!("a grid passes the limit of {MAX_SIDE} rows or columns");
            return Err(Fault::limit(message).at(stated.site));
        }
        check_entries(layers.saturating_mul(height * width)).map_err(|it| it.at(stated.site))?;
        Board::new(stated.lattice, stated.outline, Size::new(height, width), layers).map_err(
            |why| {
                let cause = Cause::Assertion(globals().map(Mention::Global).collect());
                Fault::new(cause, why).label("this board").at(stated.site)
            },
        )
    }

    /// The board of a cell that is named by its numbers. Only its shape and wrapping need one.
    pub fn loose_board(&mut self) -> Outcome<Board> {
        match self.program.board.as_ref().map(|board| board.lattice) {
            None | Some(Lattice::Square) => Ok(Board::default()),
            Some(_) => self.board(),
        }
    }

    /// The cells of the board that are no holes, in reading order.
    pub fn board_cells(&mut self) -> Outcome<Vec<Cell>> {
        let board = self.board()?;
        self.spend(board.layers() * board.size.area())?;
        Ok(board.cells().filter(|cell| self.holes.binary_search(cell).is_err()).collect())
    }

    /// What `board` stands for: the table of its cells, each its own key.
    pub(super) fn board_value(&mut self) -> Outcome<Value> {
        let cells: Vec<Value> = self.board_cells()?.into_iter().map(Value::Cell).collect();
        let board = self.board()?;
        let is_whole = board.is_rectangle() && self.holes.is_empty() && !cells.is_empty();
        let keys =
            if is_whole { Keys::Rectangle(board.whole()) } else { Keys::compact(cells.clone()) };
        self.keep(Collection::table(keys, cells))
    }

    /// The layout of an index that speaks of the board, where that needs no list of its cells.
    pub(super) fn board_layout(&mut self, keys: &'a Expr) -> Outcome<Option<Layout>> {
        if self.side_of(keys)?.is_some() {
            let lines = self.eval(keys)?;
            return Ok(Some(Layout::List(Some(self.collection(&lines)?.len()))));
        }
        if !self.program.is_board(keys) || !self.holes.is_empty() {
            return Ok(None);
        }
        let board = self.board()?;
        Ok(board.is_rectangle().then(|| super::declare::rectangle_layout(board.whole())))
    }

    /// The side that an index names, if it is `outside(side)`.
    pub fn side_of(&mut self, keys: &'a Expr) -> Outcome<Option<Direction>> {
        match &keys.kind {
            ExprKind::Call { function, arguments }
                if function.is_builtin("outside")
                    && let [Some(side)] = &arguments[..] =>
            {
                Ok(self.eval(side)?.as_text().and_then(Direction::named))
            }
            _ => Ok(None),
        }
    }

    /// The side of the board on which the entries of a name lie.
    pub fn side(&mut self, declared: &'a Indexed) -> Outcome<Option<Direction>> {
        match &declared.indices[..] {
            [Index::Over { keys, .. }] => self.side_of(keys),
            _ => Ok(None),
        }
    }

    pub fn given_type(&mut self, given: usize) -> Outcome<Type> {
        self.run(&self.program.givens[given].declared, |evaluator, declared| {
            let ty = evaluator.eval(&declared.body)?;
            evaluator.ty(&ty).map_err(|fault| fault.at(declared.body.site))
        })
    }

    /// The list of its regions, if this is the whole of a given that is `regions(…)`.
    pub fn regions_of(&mut self, labels: &Collection) -> Outcome<Option<Arc<Collection>>> {
        let is_regions = |&given: &u32| {
            !labels.is_view()
                && is_division(&self.program.givens[given as usize].declared.code.body)
        };
        let Some(given) = labels.given.filter(is_regions) else { return Ok(None) };
        if !self.memo.regions.contains_key(&given) {
            self.spend(labels.len())?;
            let (mut places, mut regions) = (FxHashMap::default(), Vec::<Vec<Value>>::new());
            for (cell, label) in labels.entries().filter(|entry| !entry.1.is_blank()) {
                let place = *places.entry(label).or_insert(regions.len());
                regions.resize_with(regions.len().max(place + 1), Vec::new);
                regions[place].push(cell);
            }
            let region = |cells| Collection::of_keys(cells).serving(Purpose::Region).into();
            let regions = Collection::list(regions.into_iter().map(region).collect());
            self.memo.regions.insert(given, Arc::new(regions));
        }
        Ok(self.memo.regions.get(&given).cloned())
    }

    /// Input is read as plain rows and columns. This finds the holes, takes them out of the givens,
    /// and makes their cells remember the board.
    pub(super) fn lay_givens_on_board(&mut self) -> Outcome<()> {
        let program = self.program;
        let Some(stated) = &program.board else { return Ok(()) };
        let board = self.board()?;
        let mut values = Vec::with_capacity(program.givens.len());
        for given in &program.givens {
            values.push(self.global(given.global)?);
        }
        let grids = || {
            let grids = program.givens.iter().zip(&values).filter(|it| program.fills_board(it.0));
            grids.filter_map(|(given, value)| Some((given, value.as_collection()?)))
        };
        if let Some(token) = stated.hole.as_deref() {
            let is_hole = |item: &Value| item.as_text() == Some(token);
            let holes = grids().flat_map(|(_, grid)| grid.entries().filter(|it| is_hole(it.1)));
            self.holes =
                holes.filter_map(|(key, _)| Some(Cell { board, ..key.as_cell()? })).collect();
            self.holes.sort_unstable();
            self.holes.dedup();
            for (given, grid) in grids() {
                let is_lost = |item: &Value| !item.is_blank() && !is_hole(item);
                if let Some(cell) =
                    self.holes.iter().find(|&&hole| grid.at(hole).is_some_and(is_lost))
                {
                    let declared = &program.globals[given.global];
                    let message =
                        format!("{cell} is a hole, but `{}` has something there", declared.name);
                    return Err(Fault::new(
                        Cause::Assertion(vec![Mention::Global(given.global)]),
                        message,
                    )
                    .help(format!("write `{token}` there too"))
                    .at(declared.site));
                }
            }
        }
        for (position, (given, value)) in program.givens.iter().zip(&values).enumerate() {
            self.check_marks_are_on_board(position, value, board)?;
            let is_plain = board.lattice == Lattice::Square && self.holes.is_empty();
            let has_one_index = matches!(&given.declared.code.indices[..], [Index::Over { .. }]);
            if is_plain && (!has_one_index || program.fills_board(given)) {
                continue;
            }
            let mut laid =
                if board.is_flat_square() { value.clone() } else { on_board(value, board) };
            if has_one_index
                && let Value::Collection(read) = &laid
                && let Layout::Keyed(keys, count) =
                    self.run(&given.declared, |it, declared| it.layout(&declared.indices))?
            {
                let item = |at| read.get(&keys.get(at)).cloned().unwrap_or(Value::Blank);
                let items = (0..count).map(item).collect();
                laid = Collection::table(keys, items).into();
            }
            let marked = laid.as_collection().map(|entries| entries.as_given(position).into());
            self.set_global(given.global, marked.unwrap_or(laid));
        }
        // Whatever was worked out on the way saw the givens as they were read.
        for (slot, global) in self.globals.iter_mut().zip(&program.globals) {
            if !global.is_given() {
                *slot = Slot::Empty;
            }
        }
        Ok(())
    }

    fn check_marks_are_on_board(
        &mut self,
        given: usize,
        value: &Value,
        board: Board,
    ) -> Outcome<()> {
        let Some(marks) = value.as_collection() else { return Ok(()) };
        let spans = marks.items().iter().enumerate().filter(|it| !it.1.is_blank()).map_while(
            |(at, mark)| {
                if let Value::Record(mark) = mark { Some((at, mark.span()?)) } else { None }
            },
        );
        let mut cells = spans.flat_map(|(at, span)| {
            span.items().iter().filter_map(move |it| Some((at, it.as_cell()?)))
        });
        let stray = cells.find(|(_, cell)| !board.contains(*cell) || self.holes.contains(cell));
        let Some((at, cell)) = stray else { return Ok(()) };
        if self.given_type(given)?.has(&Aspect::Outside) {
            return Ok(());
        }
        let global = self.program.givens[given].global;
        let declared = &self.program.globals[global];
        let message = format!("one of `{}` has {cell}, which is off the board", declared.name);
        let (unnamed, entry) = (
            Local { slot: 0, name: "_".into(), site: declared.site },
            (given as u32, marks.key(at)),
        );
        let fault = Fault::new(Cause::Assertion(vec![Mention::Global(global)]), message);
        Err(fault.with(&unnamed, &Value::Blank, Some(entry)).at(declared.site))
    }
}

/// The same value, with its cells on this board.
fn on_board(value: &Value, board: Board) -> Value {
    let each = |items: &[Value]| items.iter().map(|item| on_board(item, board)).collect();
    match value {
        Value::Cell(cell) => Value::Cell(Cell { board, ..*cell }),
        Value::Collection(entries) => entries.with_items(each(entries.items())).into(),
        Value::Record(record) => Value::Record(Arc::new(Record {
            fields: each(&record.fields),
            ..Record::clone(record)
        })),
        _ => value.clone(),
    }
}
