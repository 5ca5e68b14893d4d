//! Calls. A builtin has its signature, and a `def` is followed into its body.

use std::rc::Rc;

use super::Checker;
use super::expressions::{made_of, written};
use super::facts::{Id, Typed};
use super::signature::{Bindings, Signature, Wanted};
use super::taint::Taint;
use super::ty::{Kind, Ty};
use super::warnings::Complaint;
use crate::compile::builtins::{self, Builtin};
use crate::compile::code::{DefBody, DefResult, Expr, ExprKind, Function, Site};
use crate::compile::resolve::{Matched, match_arguments};

/// No call is followed deeper than this, or after so many steps, since their number can grow exponentially.
const MOST_CALLS: usize = 24;
const MOST_STEPS: usize = 200_000;

#[derive(Clone)]
struct Argument {
    value: Typed,
    site: Site,
    /// The items of a list that is written out in the call.
    items: Vec<Argument>,
}

impl<'a> Checker<'a> {
    pub(super) fn call(
        &mut self,
        function: Function,
        exprs: &'a [Option<Expr>],
        site: Site,
    ) -> Typed {
        let arguments = exprs.iter().map(|expr| expr.as_ref().map(|expr| self.argument(expr)));
        let arguments = arguments.collect();
        self.apply(function, arguments, site)
    }

    pub(super) fn call_local(
        &mut self,
        slot: usize,
        fallback: Option<Function>,
        exprs: &'a [(Option<String>, Expr)],
        site: Site,
    ) -> Typed {
        let arguments = Vec::from_iter(exprs.iter().map(|(_, expr)| self.argument(expr)));
        let local = self.context.frame[slot].clone();
        let is_function = |kind: &Kind| matches!(kind, Kind::Function(_));
        let function = match local.ty.only() {
            Some(&Kind::Function(function)) => Some(function),
            _ if local.ty.is_never() || local.ty.may_be(is_function) => None,
            _ if fallback.is_some() => fallback,
            _ => {
                self.expect(&local, site, "a function", is_function);
                None
            }
        };
        let names = Vec::from_iter(exprs.iter().map(|(name, _)| name.as_deref()));
        match function.map(|it| (it, match_arguments(self.program, it, &names))) {
            Some((function, Ok(matched))) => {
                let pass = |passed| match passed {
                    Matched::Nothing => None,
                    Matched::One(at) => Some(Argument::clone(&arguments[at])),
                    Matched::Several(all) => Some(gathered(
                        all.into_iter().map(|at| arguments[at].clone()).collect(),
                        site,
                    )),
                };
                return self.apply(function, matched.into_iter().map(pass).collect(), site);
            }
            Some((_, Err(mismatch))) => {
                let (message, help) = (mismatch.message, Some(mismatch.help));
                self.warn(site, Complaint { message, label: "here".into(), help });
            }
            None => {}
        }
        unfollowed(local.id, arguments.into_iter().map(Some).collect())
    }

    /// Finds what is wrong with a `def` whatever it is passed.
    pub(super) fn def_alone(&mut self, def: usize) {
        let def = &self.program.defs[def];
        let Some(body) = def.body.as_ref().filter(|_| self.is_own(def.site)) else { return };
        self.unit(body, |checker, body| {
            checker.context.is_alone = true;
            checker.context.facts.doubt = Taint::ALL;
            for (slot, parameter) in def.parameters.iter().enumerate() {
                body.defaults[slot].iter().for_each(|default| drop(checker.expr(default)));
                checker.context.frame[slot] = Typed::new(Ty::any(), Id::of(parameter.site));
                checker.note(parameter.site, &Ty::any());
            }
            checker.result(body)
        });
    }

    fn argument(&mut self, expr: &'a Expr) -> Argument {
        let ExprKind::List(items) = &expr.kind else {
            return Argument { value: self.expr(expr), site: expr.site, items: Vec::new() };
        };
        let items = items.iter().map(|item| self.deeper(|checker| checker.argument(item)));
        gathered(items.collect(), expr.site)
    }

    fn apply(&mut self, function: Function, arguments: Vec<Option<Argument>>, site: Site) -> Typed {
        match function {
            Function::Def(def) => self.call_def(def, arguments, site),
            Function::Builtin(word) | Function::Recipe(word) => self.call_builtin(word, &arguments),
        }
    }

    fn call_builtin(&mut self, word: usize, arguments: &[Option<Argument>]) -> Typed {
        let builtin = builtins::get(word);
        let signature =
            self.signatures.entry(word).or_insert_with(|| Signature::of(builtin).into());
        let (signature, mut bindings) = (Rc::clone(signature), Bindings::default());
        let passed = signature.parameters.iter().zip(arguments);
        for (wanted, argument) in passed.filter_map(|(wanted, it)| Some((wanted, it.as_ref()?))) {
            if !self.check_argument(builtin, wanted, &argument.value, argument.site) {
                // Each item of a written list must be fit, and not only some.
                for item in &argument.items {
                    let list = Typed { ty: Ty::list(item.value.ty.clone()), ..item.value.clone() };
                    self.check_argument(builtin, wanted, &list, item.site);
                }
            }
            wanted.bind(&argument.value.ty, &mut bindings);
        }
        let ids = Vec::from_iter(arguments.iter().map(|it| it.as_ref().map(|it| it.value.id)));
        Typed::new(signature.result.instance(&bindings), Id::of((word, ids)))
    }

    /// Says whether it warned.
    fn check_argument(
        &mut self,
        word: &Builtin,
        wanted: &Wanted,
        value: &Typed,
        site: Site,
    ) -> bool {
        let doubt = self.context.facts.doubt_about(value);
        let Some(misfit) = wanted.misfit(&value.ty, doubt) else { return false };
        let mut complaint = Complaint::expected(&wanted.described(false), &misfit);
        if let Some(members) = &misfit.wanted_members {
            let label =
                format!("this {} {}", misfit.verb("holds", "may hold"), misfit.kind.described());
            let message = format!("`{}` needs {members}, but {label}", word.name());
            let help = "a condition is never a number: `count` counts those that hold";
            complaint =
                Complaint { message, label, help: misfit.kind.is_bool().then(|| help.into()) };
        }
        complaint.help.get_or_insert_with(|| format!("it is called as {}", word.typed_signature()));
        self.warn_of(&misfit, value, site, complaint);
        true
    }

    fn call_def(&mut self, position: usize, arguments: Vec<Option<Argument>>, site: Site) -> Typed {
        let (def, calls) = (&self.program.defs[position], &self.context.calls);
        let is_too_far = calls.len() >= MOST_CALLS
            || self.steps > MOST_STEPS
            || calls.iter().any(|call| call.0 == position);
        let Some(body) = def.body.as_ref().filter(|_| !is_too_far) else {
            return unfollowed(Id::of(def.site), arguments);
        };
        let outer = std::mem::replace(&mut self.context.frame, vec![Typed::default(); body.locals]);
        self.context.calls.push((position, site));
        for (slot, (argument, default)) in
            arguments.into_iter().zip(&body.code.defaults).enumerate()
        {
            let value = argument.map(|it| it.value).or_else(|| Some(self.expr(default.as_ref()?)));
            let value = value.unwrap_or_default();
            self.note(def.parameters[slot].site, &value.ty);
            self.context.frame[slot] = value;
        }
        let result = self.result(&body.code);
        self.context.calls.pop();
        self.context.frame = outer;
        result
    }

    fn result(&mut self, body: &'a DefBody) -> Typed {
        match &body.result {
            DefResult::Value(value) => self.expr(value),
            DefResult::Lines(block) => {
                let parameters = &self.context.frame[..body.defaults.len()];
                let id = made_of(self.context.calls.last().map(|call| call.0), parameters);
                Typed::new(Ty::bool().tainted(self.block(block, false)), id)
            }
        }
    }
}

/// The result of a call that may have looked at anything.
fn unfollowed(function: Id, arguments: Vec<Option<Argument>>) -> Typed {
    let values = Vec::from_iter(arguments.into_iter().flatten().map(|it| it.value));
    Typed::new(Ty::any().tainted(Taint::ALL), made_of(function, &values))
}

fn gathered(items: Vec<Argument>, site: Site) -> Argument {
    let values = Vec::from_iter(items.iter().map(|item| item.value.clone()));
    Argument { value: written(&values), site, items }
}
