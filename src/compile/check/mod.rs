//! The gradual check: runs the code on types in place of values, to find what must fail on some input.
//!
//! It warns where every value that an operand can have is unfit, or where one is that a given's type admits and no test
//! has ruled out. What it cannot follow is `any`, which is never wrong. A `def` is checked alone, and again for the
//! arguments of each call. Only `puz lint` and editors run it.

mod calls;
mod declared;
mod expressions;
mod facts;
mod index;
mod lines;
mod signature;
mod taint;
#[cfg(test)]
mod testing;
mod ty;
mod warnings;
mod words;

use std::rc::Rc;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::code::{Expr, Site, Supply, TechniqueForm, Unit};
use super::{Origin, Program};
use crate::diagnostic::{Diagnostic, Place, Source, Span};
use crate::stack::with_stack;
use facts::{Facts, Typed};
use signature::Signature;
use taint::Taint;
use ty::Ty;
use warnings::Warnings;

pub struct Checked {
    pub warnings: Vec<Diagnostic>,
    /// Of each expression and declared name in the user's own files.
    types: Vec<(Place, String)>,
}

struct Checker<'a> {
    program: &'a Program,
    main_file: usize,
    globals: Vec<Option<Typed>>,
    /// The globals whose types are being worked out.
    waiting: Vec<usize>,
    signatures: FxHashMap<usize, Rc<Signature>>,
    warnings: Warnings,
    /// With whether it was seen only in a `def` that was checked alone.
    types: FxHashMap<Site, (Ty, bool)>,
    steps: usize,
    depth: usize,
    context: Context,
}

/// Where in the code the check is.
#[derive(Default)]
struct Context {
    frame: Vec<Typed>,
    facts: Facts,
    /// Each `def` that is being followed, and its call.
    calls: Vec<(usize, Site)>,
    /// Whether it is in a `def` that is checked alone, where nothing is known of the callers.
    is_alone: bool,
}

impl Program {
    /// It may be run on a program that has errors, for the types.
    pub fn check(&self) -> Checked {
        let mut checker = Checker::new(self);
        checker.statements();
        let types = checker.types.iter().map(|(site, (ty, _))| (self.place(*site), ty.to_string()));
        Checked { types: types.collect(), warnings: checker.warnings.finish() }
    }
}

impl Checked {
    /// The innermost expression or declared name that touches a byte, and its type.
    pub fn type_at(&self, source: &Arc<Source>, offset: u32) -> Option<(Span, String)> {
        let own = self.types.iter().filter(|(place, _)| Arc::ptr_eq(&place.source, source));
        let around = own.filter(|(place, _)| (place.span.start..=place.span.end).contains(&offset));
        let innermost = around
            .min_by_key(|(Place { span, .. }, _)| (span.end == offset, span.end - span.start));
        innermost.map(|(place, ty)| (place.span, ty.clone()))
    }
}

impl<'a> Checker<'a> {
    fn new(program: &'a Program) -> Self {
        Checker {
            program,
            main_file: program
                .files
                .iter()
                .rposition(|it| it.origin != Origin::Library)
                .unwrap_or(0),
            globals: vec![None; program.globals.len()],
            waiting: Vec::new(),
            signatures: FxHashMap::default(),
            warnings: Warnings::default(),
            types: FxHashMap::default(),
            steps: 0,
            depth: 0,
            context: Context::default(),
        }
    }

    fn statements(&mut self) {
        let program = self.program;
        (0..program.defs.len()).for_each(|def| self.def_alone(def));
        (0..program.globals.len()).for_each(|global| drop(self.global(global)));
        let supplies = program.givens.iter().filter_map(|given| match &given.supply {
            Some(Supply::Expression(unit)) => Some(unit),
            _ => None,
        });
        let usual = program.taste.usual.iter().map(|usual| &usual.1);
        let wishes = usual.chain(program.taste.words.iter().flat_map(|word| &word.2));
        for unit in supplies.chain(program.typed_lets.iter().map(|typed| &typed.1)).chain(wishes) {
            self.unit(unit, Self::expr);
        }
        for unit in program.assertions.iter().chain(&program.draws) {
            self.unit(unit, |checker, block| checker.block(block, false));
        }
        for unit in &program.rules {
            self.unit(unit, Self::rule);
            self.check_header(&unit.code.header);
        }
        // These see only what the generator makes, and not every input.
        let made = Facts { doubt: Taint::ALL, ..Facts::default() };
        for unit in &program.taste.rules {
            self.unit(unit, |checker, rule| checker.assuming(&made, |it| it.rule(rule)));
        }
        for unit in &program.techniques {
            self.unit(unit, |checker, technique| match &technique.form {
                TechniqueForm::Lemma(rule) => drop(checker.rule(rule)),
                TechniqueForm::Pattern { groups, .. } => {
                    groups.iter().flatten().for_each(|group| drop(checker.expr(group)))
                }
            });
        }
        if let Some((unit, _)) = &program.objective {
            self.unit(unit, Self::number);
        }
        if let Some(unit) = &program.output {
            self.unit(unit, |checker, (solved, unsolved)| {
                for block in std::iter::once(solved).chain(unsolved) {
                    checker.block(block, false);
                }
            });
        }
    }

    /// Checks the code of a top-level statement, about which no guard has said anything.
    fn unit<C, T>(&mut self, unit: &'a Unit<C>, check: impl FnOnce(&mut Self, &'a C) -> T) -> T {
        let context = Context { frame: vec![Typed::default(); unit.locals], ..Context::default() };
        let outer = std::mem::replace(&mut self.context, context);
        let result = self.deeper(|checker| check(checker, &unit.code));
        self.context = outer;
        self.warnings.end_statement();
        result
    }

    fn deeper<T>(&mut self, check: impl FnOnce(&mut Self) -> T) -> T {
        (self.depth, self.steps) = (self.depth + 1, self.steps + 1);
        let result = with_stack(|| check(self));
        self.depth -= 1;
        result
    }

    /// Checks what some facts guard. It gives nothing if that cannot be reached, though mistakes in it are still
    /// mistakes, unless it is only these arguments that a `def` turns away.
    fn assuming<T>(&mut self, facts: &Facts, check: impl FnOnce(&mut Self) -> T) -> Option<T> {
        if facts.is_impossible && !self.context.calls.is_empty() {
            return None;
        }
        let own = &mut self.context.facts;
        let (length, doubt) = (own.narrowed.len(), own.doubt);
        own.narrowed.extend_from_slice(&facts.narrowed);
        own.doubt |= if facts.is_impossible { Taint::ALL } else { facts.doubt };
        let result = self.deeper(check);
        self.context.facts.narrowed.truncate(length);
        self.context.facts.doubt = doubt;
        (!facts.is_impossible).then_some(result)
    }

    fn expr(&mut self, expr: &'a Expr) -> Typed {
        let mut typed = self.deeper(|checker| checker.infer(expr));
        self.narrow(&mut typed);
        self.note(expr.site, &typed.ty);
        typed
    }

    fn narrow(&self, typed: &mut Typed) {
        let facts = &self.context.facts;
        match (facts.about(typed.id), typed.key) {
            (Some(narrowed), _) => typed.ty = narrowed.ty.clone(),
            (None, Some(key)) => {
                let doubt = facts.tested(|each| each.key == Some(key));
                typed.ty = std::mem::take(&mut typed.ty).doubting(doubt);
            }
            (None, None) => {}
        }
    }

    /// Keeps a type for [`Checked::type_at`].
    fn note(&mut self, site: Site, ty: &Ty) {
        let is_alone = self.context.is_alone;
        if self.is_own(site) {
            let (known, was_alone) = self.types.entry(site).or_insert((Ty::default(), is_alone));
            if std::mem::replace(was_alone, is_alone) != is_alone {
                *known = Ty::default();
            }
            *known = std::mem::take(known).or(ty.clone());
        }
    }

    /// Whether it is in a file that the user can mend.
    fn is_own(&self, site: Site) -> bool {
        site.file as usize == self.main_file || self.program.origin(site) == Origin::User
    }
}
