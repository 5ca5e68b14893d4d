//! Calls of `def`s and builtins.

use super::memo::is_worth_remembering;
use super::{Evaluator, Phase};
use crate::compile::builtins::{self, Call, Run};
use crate::compile::code::{
    Block, Def, DefBody, DefResult, Expr, ExprKind, Function, LineKind, Site,
};
use crate::compile::fault::{Cause, Fault, Outcome};
use crate::compile::resolve::{Matched, match_arguments};
use crate::model::Role;
use crate::value::{Collection, Condition, Shared, UnknownKind, Value};

/// Calls within calls deeper than this make one rule instance, which keeps the stack shallow.
const MOST_UNFOLDED: usize = 16;

#[derive(Debug, Clone)]
pub struct Argument {
    pub value: Value,
    pub site: Site,
}

/// A call whose result is not known.
pub struct TracedCall {
    pub function: Function,
    pub arguments: Vec<Value>,
    pub result: Value,
}

/// A call such as `path(…)`. Each unknown that is declared with it runs it anew.
#[derive(Clone)]
pub(super) struct Recipe {
    pub kind: UnknownKind,
    builtin: usize,
    arguments: Vec<Option<Argument>>,
    site: Site,
}

impl<'a> Evaluator<'a> {
    /// Calls a function that was passed by name.
    pub fn apply(&mut self, function: &Value, values: &[Value], site: Site) -> Outcome<Value> {
        let function = callable(function).ok_or_else(|| Fault::expected("a function", function))?;
        let arguments = values.iter().map(|value| Argument { value: value.clone(), site });
        self.deeper(|evaluator| {
            evaluator.call_unmatched(function, &vec![None; values.len()], arguments.collect(), site)
        })
    }

    pub(super) fn call(
        &mut self,
        function: Function,
        exprs: &'a [Option<Expr>],
        site: Site,
    ) -> Outcome<Value> {
        if self.phase == Phase::Reading && function.is_builtin("regions") {
            // Its type is the same on every board, and a reader asks for it on large ones.
            let mut arguments = self.arguments(&exprs[1..])?;
            arguments.insert(0, None);
            return self.call_matched(function, arguments, site);
        }
        let arguments = self.arguments(exprs)?;
        let Some(earlier) = self.trace.as_ref().map(Vec::len) else {
            return self.call_matched(function, arguments, site);
        };
        let values = arguments.iter().flatten().map(|it| it.value.clone()).collect();
        let result = self.call_matched(function, arguments, site)?;
        if let Some(trace) = self.trace.as_mut().filter(|_| !result.is_known()) {
            trace.insert(
                earlier,
                TracedCall { function, arguments: values, result: result.clone() },
            );
        }
        Ok(result)
    }

    #[inline]
    fn arguments(&mut self, exprs: &'a [Option<Expr>]) -> Outcome<Vec<Option<Argument>>> {
        let mut arguments = Vec::with_capacity(exprs.len());
        for expr in exprs {
            arguments.push(expr.as_ref().map(|expr| self.argument(expr)).transpose()?);
        }
        Ok(arguments)
    }

    pub(super) fn call_local(
        &mut self,
        slot: usize,
        fallback: Option<Function>,
        arguments: &'a [(Option<String>, Expr)],
        site: Site,
    ) -> Outcome<Value> {
        let local = &self.stack[self.frame + slot];
        let function = callable(local).or(fallback).ok_or_else(|| {
            Fault::expected("a function", local)
                .because(Cause::Mistake)
                .help("to index a collection, use square brackets")
        })?;
        let names: Vec<_> = arguments.iter().map(|(name, _)| name.as_deref()).collect();
        let arguments =
            arguments.iter().map(|(_, expr)| self.argument(expr)).collect::<Outcome<_>>()?;
        self.call_unmatched(function, &names, arguments, site)
    }

    /// If this calls a `def` that has rules among its lines, runs them through `run` and says so.
    /// Unlike a call, that does not join them into one condition.
    pub fn unfold(
        &mut self,
        call: &'a Expr,
        run: impl FnOnce(&mut Self, &'a Block) -> Outcome<()>,
    ) -> Outcome<bool> {
        let program = self.program;
        let ExprKind::Call { function: Function::Def(def), arguments } = &call.kind else {
            return Ok(false);
        };
        let Def { name, body: Some(body), .. } = &program.defs[*def] else { return Ok(false) };
        let DefResult::Lines(lines) = &body.code.result else { return Ok(false) };
        let has_rules = lines.iter().any(|line| matches!(line.kind, LineKind::Rule(_)));
        if !has_rules || self.call_depth >= MOST_UNFOLDED {
            return Ok(false);
        }
        let arguments = self.arguments(arguments)?;
        self.call_depth += 1;
        let outcome = self.run(body, |evaluator, body| {
            evaluator.set_parameters(body, arguments)?;
            run(evaluator, lines)
        });
        self.call_depth -= 1;
        outcome.map(|()| true).map_err(|fault| fault.in_call(program, name, call.site))
    }

    /// Makes the unknowns of a recipe.
    pub(super) fn follow(&mut self, recipe: usize, role: Role) -> Outcome<Value> {
        let Recipe { builtin, arguments, site, .. } = self.recipes[recipe].clone();
        Call::run(self, builtins::get(builtin), &arguments, site, role)
            .map_err(|fault| fault.at(site))
    }

    fn argument(&mut self, expr: &'a Expr) -> Outcome<Argument> {
        Ok(Argument { value: self.eval(expr)?, site: expr.site })
    }

    fn call_unmatched(
        &mut self,
        function: Function,
        names: &[Option<&str>],
        arguments: Vec<Argument>,
        site: Site,
    ) -> Outcome<Value> {
        let matched = match_arguments(self.program, function, names)
            .map_err(|mismatch| Fault::mistake(mismatch.message).help(mismatch.help))?;
        let mut pass = |passed: Matched| match passed {
            Matched::Nothing => Ok(None),
            Matched::One(position) => Ok(Some(arguments[position].clone())),
            Matched::Several(positions) => {
                let items = positions.into_iter().map(|position| arguments[position].value.clone());
                Ok(Some(Argument { value: self.keep(Collection::list(items.collect()))?, site }))
            }
        };
        let arguments = matched.into_iter().map(&mut pass).collect::<Outcome<_>>()?;
        self.call_matched(function, arguments, site)
    }

    fn call_matched(
        &mut self,
        function: Function,
        mut arguments: Vec<Option<Argument>>,
        site: Site,
    ) -> Outcome<Value> {
        let builtin = match function {
            Function::Def(def) => return self.call_def(def, arguments, site),
            Function::Builtin(builtin) => builtin,
            Function::Recipe(_) => unreachable!("a recipe is never called"),
        };
        match (builtins::get(builtin).run, &arguments[..]) {
            (Run::Unknown(kind, _), _) => {
                self.spend(16)?;
                self.recipes.push(Recipe { kind, builtin, arguments, site });
                Ok(Function::Recipe(self.recipes.len() - 1).to_value())
            }
            (
                Run::Remembered(_),
                [Some(Argument { value: Value::Collection(only), .. }), rest @ ..],
            ) if rest.iter().all(Option::is_none) && is_worth_remembering(only) => {
                let key = (builtin, Shared(only.clone()));
                if let Some(result) = self.memo.results.get(&key) {
                    return Ok(result.clone());
                }
                let result = self.call_builtin(builtin, &mut arguments, site)?;
                self.memo.results.insert(key, result.clone());
                Ok(result)
            }
            _ => self.call_builtin(builtin, &mut arguments, site),
        }
    }

    /// Where the builtin needs an argument known and it is not, runs it for each option.
    fn call_builtin(
        &mut self,
        number: usize,
        arguments: &mut [Option<Argument>],
        site: Site,
    ) -> Outcome<Value> {
        let fault = match Call::run(self, builtins::get(number), arguments, site, Role::Helper) {
            Ok(value) => return Ok(value),
            Err(fault) => fault,
        };
        let Cause::Unknown(position) = *fault.cause() else { return Err(fault) };
        let Some(unknown) = arguments[position].clone() else { return Err(fault) };
        let result = self.spread(&unknown.value, &mut |evaluator, option| {
            arguments[position] = Some(Argument { value: option.clone(), ..unknown });
            evaluator.call_builtin(number, arguments, site)
        });
        arguments[position] = Some(unknown);
        result
    }

    fn call_def(
        &mut self,
        def: usize,
        arguments: Vec<Option<Argument>>,
        site: Site,
    ) -> Outcome<Value> {
        let program = self.program;
        let def = &program.defs[def];
        let Some(body) = &def.body else { unreachable!("every def is resolved") };
        if self.call_depth >= self.max_call_depth {
            return Err(Fault::limit(format!(
                "calls of `{}` pass the recursion limit of {}",
                def.name, self.max_call_depth
            ))
            .help("a function that calls itself needs a known condition that ends it"));
        }
        self.call_depth += 1;
        let unknowns_before = self.unknown_count;
        let outcome = self.run(body, |evaluator, body| evaluator.def_body(body, arguments));
        self.call_depth -= 1;
        match outcome.map_err(|fault| fault.in_call(program, &def.name, site))? {
            Value::Condition(holds)
                if matches!(body.code.result, DefResult::Lines(_))
                    && self.unknown_count > unknowns_before =>
            {
                let helped = self.builder.helped(holds);
                self.one_way.push((helped, &def.name, site));
                Ok(helped.into())
            }
            value => Ok(value),
        }
    }

    fn set_parameters(
        &mut self,
        body: &'a DefBody,
        arguments: Vec<Option<Argument>>,
    ) -> Outcome<()> {
        for (slot, (argument, default)) in arguments.into_iter().zip(&body.defaults).enumerate() {
            self.stack[self.frame + slot] = match (argument, default) {
                (Some(argument), _) => argument.value,
                (None, Some(default)) => self.eval(default)?,
                (None, None) => unreachable!("the arguments were matched"),
            };
        }
        Ok(())
    }

    fn def_body(&mut self, body: &'a DefBody, arguments: Vec<Option<Argument>>) -> Outcome<Value> {
        self.set_parameters(body, arguments)?;
        match &body.result {
            DefResult::Value(value) => self.eval(value),
            DefResult::Lines(block) => {
                let earlier = self.conditions.len();
                let outcome = self.block(block, Condition::TRUE);
                let holds = self.builder.all(self.conditions.drain(earlier..));
                outcome.map(|()| holds.into())
            }
        }
    }
}

fn callable(value: &Value) -> Option<Function> {
    Function::from_value(value).filter(|function| !matches!(function, Function::Recipe(_)))
}
