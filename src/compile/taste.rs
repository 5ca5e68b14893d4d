//! What the `generate` statements say that a good puzzle is like.

use std::mem::discriminant;
use std::ops::RangeInclusive;
use std::sync::Arc;

use super::Program;
use super::code::{Expr, Rule, Unit};
use super::evaluate::{Evaluator, Phase};
use super::fault::{Fault, Outcome};
use crate::diagnostic::{Place, Result};
use crate::value::{Alternative, Given, Type, Value};

/// The lines of all the statements, inherited ones first.
#[derive(Debug, Default)]
pub struct Taste {
    /// The value that a given has if none is supplied.
    pub(super) usual: Vec<(usize, Unit<Expr>)>,
    /// What is said of a given, with the argument that follows its name.
    pub(super) words: Vec<(usize, Word, Option<Unit<Expr>>)>,
    pub(super) rules: Vec<Unit<Rule>>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Word {
    Share,
    Values,
    Areas,
    Rectangles,
    Keep,
    Headed,
}

/// What is said of one given.
#[derive(Debug, Clone, Default)]
pub struct Preferences {
    /// Of a hundred entries, how many hold something.
    pub share: Option<RangeInclusive<usize>>,
    pub values: Option<Type>,
    /// How many cells a region or a mark has.
    pub areas: Option<RangeInclusive<usize>>,
    pub has_rectangles: bool,
    /// Whether its clues stay even if they could go.
    pub is_kept: bool,
    /// Whether its first row and column are a frame for clues, which a symmetry leaves out.
    pub is_headed: bool,
}

impl Program {
    /// The value that a `generate` statement gives a given, and where. A file's own example says
    /// more of its size than an inherited statement does.
    pub fn usual(&self, given: usize, known: &[Option<Value>]) -> Result<Option<(Value, Place)>> {
        let Some(unit) = self.usual_code(given).filter(|_| !self.is_derived(given)) else {
            return Ok(None);
        };
        let is_size = self.board.as_ref().is_some_and(|board| board.sizes.contains(&given));
        let mut later = self.files.iter().skip(unit.code.site.file as usize + 1);
        let example = self.example.as_ref().filter(|_| is_size);
        if example.is_some_and(|it| later.any(|file| Arc::ptr_eq(&file.source, &it.source))) {
            return Ok(None);
        }
        let value = self.reading(known, |evaluator| evaluator.run(unit, Evaluator::eval))?;
        Ok(Some((value, self.place(unit.code.site))))
    }

    /// Whether its usual value is worked out from the answer.
    pub fn is_derived(&self, given: usize) -> bool {
        let behind = self.usual_code(given).map(|unit| self.globals_behind(&unit.mentions));
        behind.is_some_and(|behind| self.unknowns.iter().any(|unknown| behind.contains(unknown)))
    }

    /// The value of such a given, not yet checked against its type, and where it is stated.
    /// `unknowns` has a known value for each of the model's.
    pub fn derive(
        &self,
        given: usize,
        givens: &[Given],
        unknowns: &[Value],
    ) -> Result<(Value, Place)> {
        let unit = self.usual_code(given).expect("a derived given has code");
        let mut evaluator = Evaluator::new(self, Phase::Printing, &|_| false);
        let mut derive = || {
            evaluator.set_givens(givens)?;
            for (&global, value) in self.unknowns.iter().zip(unknowns) {
                evaluator.set_global(global, value.clone());
            }
            evaluator.run(unit, Evaluator::eval)
        };
        let value = derive().map_err(|fault| fault.into_diagnostic(self, givens))?;
        Ok((value, self.place(unit.code.site)))
    }

    fn usual_code(&self, given: usize) -> Option<&Unit<Expr>> {
        self.taste.usual.iter().rfind(|usual| usual.0 == given).map(|usual| &usual.1)
    }

    /// By given.
    pub fn preferences(&self, givens: &[Given]) -> Result<Vec<Preferences>> {
        let mut all = vec![Preferences::default(); givens.len()];
        let mut evaluator = Evaluator::new(self, Phase::Reading, &|_| false);
        let mut gather = || {
            evaluator.set_givens(givens)?;
            for (given, word, argument) in &self.taste.words {
                let own = &mut all[*given];
                let Some(argument) = argument else {
                    own.is_kept |= *word == Word::Keep;
                    own.is_headed |= *word == Word::Headed;
                    own.has_rectangles |= *word == Word::Rectangles;
                    continue;
                };
                let at = |fault: Fault| fault.at(argument.code.site);
                let value = evaluator.run(argument, Evaluator::eval)?;
                let ty = evaluator.ty(&value).map_err(at)?;
                match word {
                    Word::Share => own.share = Some(range(&ty, 0, 100).map_err(at)?),
                    Word::Areas => own.areas = Some(range(&ty, 1, i64::MAX).map_err(at)?),
                    _ if is_within(&ty, &evaluator.given_type(*given)?) => own.values = Some(ty),
                    _ => {
                        let (name, own) = (&givens[*given].name, evaluator.given_type(*given)?);
                        let message = format!("`{name}` cannot hold all of {ty}");
                        return Err(at(Fault::mistake(message).help(format!("its type is {own}"))));
                    }
                }
            }
            Ok(())
        };
        gather().map_err(|fault: Fault| fault.into_diagnostic(self, givens))?;
        Ok(all)
    }
}

fn is_within(part: &Type, whole: &Type) -> bool {
    part.alternatives.iter().all(|alternative| match alternative {
        &Alternative::Integers(min, max) => {
            [min, max].iter().all(|&it| whole.contains(&Value::Int(it)))
        }
        Alternative::Exactly(value) => whole.contains(value),
        Alternative::Pattern(own) => whole
            .alternatives
            .iter()
            .any(|it| matches!(it, Alternative::Pattern(it) if it.is_spelt_like(own))),
        other => whole.alternatives.iter().any(|it| discriminant(it) == discriminant(other)),
    })
}

fn range(ty: &Type, least: i64, most: i64) -> Outcome<RangeInclusive<usize>> {
    const FAR: i64 = 1 << 24;
    match *ty.integers().ranges() {
        [(min, max)] if ty.holds_only_integers() && least <= min && min <= most.min(FAR) => {
            Ok(min as usize..=max.min(most).min(FAR) as usize)
        }
        _ => Err(Fault::mistake(format!("expected a number or a range, but this is {ty}")).help(
            match most {
                100 => "a share is in per cent, as in 15..25",
                _ => "an area is 1 or more, as in 2..6",
            },
        )),
    }
}
