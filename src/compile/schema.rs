//! The givens as the reader sees them.

use std::sync::Arc;

use super::code::{self, Expr, ExprKind, GlobalKind, Index, Operator};
use super::evaluate::{Evaluator, Phase};
use super::fault::Outcome;
use super::{Declaration, Extent, FormatStatement, Layout, Program, Supply};
use crate::board::Board;
use crate::diagnostic::{Diagnostic, Kind, Place, Result};
use crate::value::{Alternative, Condition, Given, Keys, Type, Value};

impl Program {
    pub fn declarations(&self) -> &[Declaration] {
        &self.declarations
    }

    pub fn ty(&self, given: usize, known: &[Option<Value>]) -> Result<Type> {
        let mut ty = self.reading(known, |evaluator| evaluator.given_type(given))?;
        if let Some(hole) = self.hole(given) {
            ty.alternatives.insert(0, Alternative::Exactly(hole));
        }
        Ok(ty)
    }

    /// The token by which this given takes a cell out of the board, if it can.
    pub fn hole(&self, given: usize) -> Option<Value> {
        let token = self.board.as_ref()?.hole.as_ref()?;
        self.fills_board(&self.givens[given]).then(|| Value::text(token))
    }

    /// The board, if there is one and its sizes are known.
    pub fn board_for(&self, known: &[Option<Value>]) -> Option<Board> {
        self.board.as_ref().and_then(|_| self.reading(known, Evaluator::board).ok())
    }

    pub fn layout(&self, given: usize, known: &[Option<Value>]) -> Result<Layout> {
        self.reading(known, |evaluator| {
            evaluator.run(&self.givens[given].declared, |evaluator, declared| {
                Ok(match evaluator.layout(&declared.indices)? {
                    Layout::Keyed(Keys::Rectangle(whole), _)
                        if whole.top_left.board.is_rectangle() =>
                    {
                        Layout::Grid(Some(whole.size.height.into()), Some(whole.size.width.into()))
                    }
                    layout => layout,
                })
            })
        })
    }

    pub fn supplied(&self, given: usize, known: &[Option<Value>]) -> Result<Value> {
        match &self.givens[given].supply {
            Some(code::Supply::Expression(unit)) => self.reading(known, |evaluator| {
                let value = evaluator.run(unit, Evaluator::eval)?;
                match value {
                    Value::Type(_) => Ok(Value::Collection(
                        evaluator.collection(&value).map_err(|fault| fault.at(unit.code.site))?,
                    )),
                    _ => Ok(value),
                }
            }),
            _ => Err(Diagnostic::new(Kind::Internal, "no expression supplies this given")),
        }
    }

    pub fn accepts(&self, givens: &[Given]) -> bool {
        let mut evaluator = Evaluator::new(self, Phase::Modelling, &|_| false);
        evaluator.set_givens(givens).is_ok()
            && self.assertions.iter().all(|assertion| {
                evaluator
                    .run(assertion, |evaluator, it| evaluator.block(it, Condition::TRUE))
                    .is_ok()
            })
    }

    pub fn example(&self) -> Option<&Place> {
        self.example.as_ref()
    }

    pub fn is_own(&self, place: &Place) -> bool {
        let own = self.files.iter().rfind(|file| file.origin != super::Origin::Library);
        own.is_some_and(|file| Arc::ptr_eq(&file.source, &place.source))
    }

    pub fn formats(&self) -> &[FormatStatement] {
        &self.formats
    }

    pub fn format(&self, site: &str) -> Option<&FormatStatement> {
        self.formats.iter().find(|statement| statement.site.text == site)
    }

    pub(super) fn describe_givens(&self) -> Result<Vec<Declaration>> {
        let deciding = self.deciding_givens();
        let describe = |(position, given): (usize, &code::Given)| {
            let is_decoration = given.is_setting && !deciding.contains(&position);
            Ok(Declaration { is_decoration, ..self.describe_given(position, given)? })
        };
        self.givens.iter().enumerate().map(describe).collect()
    }

    fn describe_given(&self, position: usize, given: &code::Given) -> Result<Declaration> {
        let global = &self.globals[given.global];
        let sized = self.board.as_ref().filter(|board| board.sizes.contains(&position));
        let place = self.place(sized.map_or(global.site, |board| board.site));
        let mentions = [&given.declared.mentions, given.supply_mentions()].concat();
        let behind = self.globals_behind(&mentions);
        if let Some(&unknown) = self.unknowns.iter().find(|unknown| behind.contains(unknown)) {
            let unknown = &self.globals[unknown];
            let message =
                format!("the given `{}` depends on the unknown `{}`", global.name, unknown.name);
            return Err(Diagnostic::new(Kind::Rules, message)
                .label(place, "this must be known before solving")
                .label(self.place(unknown.site), "and this is not"));
        }
        // `outside(…)` needs the board, and does not name it.
        let is_outside = |index: &Index| match index {
            Index::Over { keys, .. } => keys.calls("outside"),
            Index::Free(_) => false,
        };
        let board =
            self.board.iter().filter(|_| given.declared.code.indices.iter().any(is_outside));
        let board = Vec::from_iter(board.map(|board| code::Mention::Global(board.global)));
        let needs = self.givens_behind(&[mentions, board].concat());
        if needs.contains(&position) {
            let message = format!("`{}` is defined in terms of itself", global.name);
            return Err(Diagnostic::new(Kind::Rules, message)
                .label(place, "its size, type or value needs it"));
        }
        let extent = |index: &Index| match index {
            Index::Free(_) => vec![Extent::Free],
            Index::Over { keys, .. } => {
                self.board_extents(given, keys).unwrap_or(vec![self.extent(keys)])
            }
        };
        Ok(Declaration {
            name: global.name.clone(),
            place,
            extents: given.declared.code.indices.iter().flat_map(extent).collect(),
            is_on_board: self.board.as_ref().is_some_and(|it| behind.contains(&it.global)),
            board_sizes: match &self.board {
                Some(board) if !board.lattice.is_square() && self.fills_board(given) => {
                    board.sizes.clone()
                }
                _ => Vec::new(),
            },
            is_width: self.unknowns.iter().any(|&unknown| self.width_of(unknown) == Some(position)),
            is_setting: given.is_setting,
            is_decoration: false,
            supply: given.supply.as_ref().map(|supply| match supply {
                code::Supply::Text(site) => Supply::Text(self.place(*site)),
                code::Supply::Expression(unit) => Supply::Expression(self.place(unit.code.site)),
            }),
            needs,
        })
    }

    /// The given that is the second of an unknown's two indices.
    fn width_of(&self, unknown: usize) -> Option<usize> {
        let GlobalKind::Unknown(_, unit) = &self.globals[unknown].kind else { return None };
        let [_, Index::Over { keys, .. }] = &unit.code.indices[..] else { return None };
        self.extent(keys).size()
    }

    /// An index that speaks of a board of squares, in terms of its height and width.
    fn board_extents(&self, given: &code::Given, keys: &Expr) -> Option<Vec<Extent>> {
        let board = self.board.as_ref().filter(|board| board.lattice.is_square())?;
        let size = |axis: usize, plus| Extent::Given { given: board.sizes[axis], plus };
        match &keys.kind {
            _ if self.is_board(keys) => Some(vec![size(0, 0), size(1, 0)]),
            ExprKind::Call { function, arguments }
                if function.is_builtin("corners")
                    && arguments[0].as_ref().is_some_and(|it| self.is_board(it)) =>
            {
                Some([0, 1].map(|axis| size(axis, (!board.lattice.wraps()[axis]).into())).into())
            }
            _ => {
                let mut evaluator = Evaluator::new(self, Phase::Reading, &|_| false);
                let side = evaluator.run(&given.declared, |it, _| it.side_of(keys)).ok()??;
                Some(vec![size(usize::from(side.offset().1 == 0), 0)])
            }
        }
    }

    fn extent(&self, keys: &Expr) -> Extent {
        let (name, plus) = match &keys.kind {
            ExprKind::Binary(operator, operands) => match (operator, &operands[1].kind) {
                (Operator::Add, ExprKind::Constant(Value::Int(more))) => (&operands[0], *more),
                (Operator::Subtract, ExprKind::Constant(Value::Int(less @ 0..))) => {
                    (&operands[0], -less)
                }
                _ => return Extent::Computed,
            },
            _ => (keys, 0),
        };
        match name.kind {
            ExprKind::Global(global)
                if let GlobalKind::Given(given) = self.globals[global].kind =>
            {
                Extent::Given { given, plus }
            }
            _ => Extent::Computed,
        }
    }

    pub(super) fn reading<'a, T>(
        &'a self,
        known: &[Option<Value>],
        ask: impl FnOnce(&mut Evaluator<'a>) -> Outcome<T>,
    ) -> Result<T> {
        let mut evaluator = Evaluator::new(self, Phase::Reading, &|_| false);
        for (given, value) in self.givens.iter().zip(known) {
            if let Some(value) = value {
                evaluator.set_global(given.global, value.clone());
            }
        }
        ask(&mut evaluator).map_err(|fault| fault.into_diagnostic(self, &[]))
    }
}
