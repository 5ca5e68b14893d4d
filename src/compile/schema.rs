//! The givens as the reader sees them.

use std::sync::Arc;

use super::Program;
use super::code::{self, Expr, ExprKind, GlobalKind, Index, Operator};
use super::evaluate::{Evaluator, Phase};
use super::fault::Outcome;
use crate::diagnostic::{Diagnostic, Kind, Place, Result};
use crate::input::link::Link;
use crate::input::schema::{Declaration, Extent, Layout, Schema, Supply};
use crate::model::{Condition, Given, Type, Value};

impl Schema for Program {
    fn declarations(&self) -> &[Declaration] {
        &self.declarations
    }

    fn ty(&self, given: usize, known: &[Option<Value>]) -> Result<Type> {
        self.reading(known, |evaluator| {
            evaluator.run(&self.givens[given].declared, |evaluator, declared| {
                let ty = evaluator.eval(&declared.body)?;
                evaluator.ty(&ty).map_err(|fault| fault.at(declared.body.site))
            })
        })
    }

    fn layout(&self, given: usize, known: &[Option<Value>]) -> Result<Layout> {
        self.reading(known, |evaluator| {
            evaluator.run(&self.givens[given].declared, |evaluator, declared| {
                evaluator.layout(&declared.indices)
            })
        })
    }

    fn supplied(&self, given: usize, known: &[Option<Value>]) -> Result<Value> {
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

    fn accepts(&self, givens: &[Given]) -> bool {
        let mut evaluator = Evaluator::new(self, Phase::Modelling, &|_| false);
        evaluator.set_givens(givens);
        self.assertions.iter().all(|assertion| {
            evaluator.run(assertion, |evaluator, it| evaluator.block(it, Condition::TRUE)).is_ok()
        })
    }

    fn example(&self) -> Option<&Place> {
        self.example.as_ref()
    }

    fn is_own(&self, place: &Place) -> bool {
        let own = self.files.iter().rfind(|file| file.origin != super::Origin::Library);
        own.is_some_and(|file| Arc::ptr_eq(&file.source, &place.source))
    }

    fn link(&self) -> Option<&Link> {
        self.link.as_ref()
    }
}

impl Program {
    pub(super) fn describe_givens(&self) -> Result<Vec<Declaration>> {
        self.givens
            .iter()
            .enumerate()
            .map(|(position, given)| self.describe_given(position, given))
            .collect()
    }

    fn describe_given(&self, position: usize, given: &code::Given) -> Result<Declaration> {
        let global = &self.globals[given.global];
        let place = self.place(global.site);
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
        let needs = self.givens_behind(&mentions);
        if needs.contains(&position) {
            let message = format!("`{}` is defined in terms of itself", global.name);
            return Err(Diagnostic::new(Kind::Rules, message)
                .label(place, "its size, type or value needs it"));
        }
        let extent = |index: &Index| match index {
            Index::Free(_) => Extent::Free,
            Index::Over { keys, .. } => self.extent(keys),
        };
        Ok(Declaration {
            name: global.name.clone(),
            place,
            extents: given.declared.code.indices.iter().map(extent).collect(),
            is_setting: given.is_setting,
            supply: given.supply.as_ref().map(|supply| match supply {
                code::Supply::Text(site) => Supply::Text(self.place(*site)),
                code::Supply::Expression(unit) => Supply::Expression(self.place(unit.code.site)),
            }),
            needs,
        })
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

    fn reading<'a, T>(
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
