//! The givens, typed `let`s and `find`s of a puzzle, with the types that say what they are.

use super::code::{Expr, ExprKind, Given, GlobalKind, Index, Indexed, Mention, Unit};
use super::evaluate::{Evaluator, Phase};
use super::fault::{Fault, Outcome};
use super::{Footprint, Program};
use crate::diagnostic::Result;
use crate::model::{Model, Role, Unknown};
use crate::value::{self, Aspect, Frame, Thing, ThingKind, Type, UnknownKind, Value};

impl Program {
    /// A model of the unknowns alone, to draw a puzzle that may be unfinished. One that cannot be
    /// declared yet is blank.
    pub fn declare(
        &self,
        givens: &[value::Given],
        should_stop: &dyn Fn(Footprint) -> bool,
    ) -> Result<Model> {
        let mut evaluator = Evaluator::new(self, Phase::Modelling, should_stop);
        let mut declare = || {
            evaluator.set_givens(givens)?;
            let mut unknowns = Vec::new();
            for &global in &self.unknowns {
                let declared = &self.globals[global];
                let GlobalKind::Unknown(role, unit) = &declared.kind else { continue };
                let value =
                    evaluator.global(global).or_else(|fault| fault.or_if_unfit(Value::Blank))?;
                unknowns.push(Unknown {
                    name: declared.name.clone(),
                    role: *role,
                    kind: evaluator.kind_of(global),
                    is_indexed: !unit.code.indices.is_empty() && !value.is_blank(),
                    place: self.place(declared.site),
                    value,
                });
            }
            Ok(Model { unknowns, ..std::mem::take(&mut evaluator.builder).finish() })
        };
        declare().map_err(|fault: Fault| fault.into_diagnostic(self, givens))
    }

    pub(super) fn is_board(&self, expr: &Expr) -> bool {
        let is_it = |global| self.board.as_ref().is_some_and(|board| board.global == global);
        matches!(expr.kind, ExprKind::Global(global) if is_it(global))
    }

    /// Whether it has an entry for every cell of the board, and so can say which are holes.
    pub(super) fn fills_board(&self, given: &Given) -> bool {
        matches!(&given.declared.code.indices[..], [Index::Over { keys, .. }] if self.is_board(keys))
    }

    fn is_of_board(&self, global: usize, declared: &Unit<Indexed>) -> bool {
        let Some(board) = &self.board else { return false };
        let is_over_it = || {
            let direct = declared.mentions.iter().filter_map(|mention| match *mention {
                Mention::Global(other) => Some(other),
                _ => None,
            });
            let own_lets = direct.clone().filter_map(|other| match &self.globals[other].kind {
                GlobalKind::Let(unit)
                    if self.globals[other].site.file == self.globals[global].site.file =>
                {
                    Some(unit)
                }
                _ => None,
            });
            let mut mentions = own_lets.chain([declared]).flat_map(|unit| &unit.mentions);
            mentions.any(|mention| *mention == Mention::Global(board.global))
        };
        self.files[self.globals[global].site.file as usize].has_board || is_over_it()
    }
}

impl<'a> Evaluator<'a> {
    pub fn frame_of_sheet(&mut self) -> Outcome<Option<Frame>> {
        let program = self.program;
        let Some(stated) = &program.board else { return Ok(None) };
        let mut header = Vec::new();
        for &given in stated.sizes.iter().filter(|_| stated.has_header) {
            header.extend(self.global(program.givens[given].global)?.as_int());
        }
        Ok(Some(Frame { board: self.board()?, holes: self.holes.clone(), header }))
    }

    /// Each thing with its position among the globals, and as yet with no value.
    pub fn things(&mut self) -> Outcome<Vec<(usize, Thing)>> {
        let (program, mut things) = (self.program, Vec::new());
        let mut add =
            |evaluator: &mut Self, global: usize, declared: &'a Unit<Indexed>, kind, ty: Type| {
                let side = evaluator.run(declared, Self::side)?;
                let is_of_board = program.is_of_board(global, declared)
                    || matches!(kind, ThingKind::Find(_))
                        && program.board.is_some()
                        && !ty.aspects.is_empty()
                        && !ty.has(&Aspect::Compass);
                let (name, is_indexed) =
                    (program.globals[global].name.clone(), !declared.code.indices.is_empty());
                let (ty, value) = (ty.into(), Value::Blank);
                things
                    .push((global, Thing { name, kind, ty, value, is_indexed, is_of_board, side }));
                Ok::<_, Fault>(())
            };
        for (position, given) in program.givens.iter().enumerate() {
            let kind = match program.board.as_ref().is_some_and(|it| it.sizes.contains(&position)) {
                true => ThingKind::Size,
                false => ThingKind::Given { is_setting: given.is_setting },
            };
            let ty = self.given_type(position)?;
            add(self, given.global, &given.declared, kind, ty)?;
        }
        for (global, ty) in &program.typed_lets {
            if let GlobalKind::Let(declared) = &program.globals[*global].kind {
                let ty = self.let_type(ty).or_else(|fault| self.excuse(fault, Type::default()))?;
                add(self, *global, declared, ThingKind::Derived, ty)?;
            }
        }
        for &global in &program.unknowns {
            if let GlobalKind::Unknown(Role::Answer, declared) = &program.globals[global].kind {
                let plain = (Type::default(), UnknownKind::Plain);
                let typed = self.run(declared, Self::unknown_type);
                let (ty, kind) = typed.or_else(|fault| self.excuse(fault, plain))?;
                add(self, global, declared, ThingKind::Find(kind), ty)?;
            }
        }
        Ok(things)
    }

    /// An unfinished puzzle may lack what a type is worked out from.
    fn excuse<T>(&self, fault: Fault, stand_in: T) -> Outcome<T> {
        if self.is_sketching { fault.or_if_unfit(stand_in) } else { Err(fault) }
    }

    /// The type of a `let`, which is there to say how it is shown.
    pub fn let_type(&mut self, ty: &'a Unit<Expr>) -> Outcome<Type> {
        match self.run(ty, Self::eval)? {
            Value::Type(ty) if !ty.aspects.is_empty() => Ok(Type::clone(&ty)),
            _ => Err(Fault::mistake(
                "the type of a `let` says how it is shown, and this one does not",
            )
            .label("has no look")
            .help("give it one with `as`, or leave the type out")
            .at(ty.code.site)),
        }
    }
}
