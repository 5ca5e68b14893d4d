//! Blocks, their lines, and loops.

use super::Checker;
use super::facts::{Facts, Id, Narrowed, Typed};
use super::taint::Taint;
use super::ty::{Form, Kind, Ty};
use super::warnings::Complaint;
use crate::compile::code::{
    Block, Clause, Comparison, Expr, ExprKind, Line, LineKind, Local, Rule,
};

/// What settles which passes some clauses make.
#[derive(Default)]
pub struct Pass {
    pub taint: Taint,
    pub id: Id,
}

impl<'a> Checker<'a> {
    /// Gives the taint of whether its conditions hold. `is_demanded` says that they must.
    pub(super) fn block(&mut self, block: &'a Block, is_demanded: bool) -> Taint {
        block.iter().fold(Taint::NONE, |taint, line| taint | self.line(line, is_demanded))
    }

    pub(super) fn rule(&mut self, rule: &'a Rule) -> Taint {
        let (taint, pass) = self.looped(&rule.header, |checker| {
            rule.label.iter().for_each(|label| drop(checker.expr(label)));
            checker.block(&rule.body, true)
        });
        taint.unwrap_or_default() | pass.taint
    }

    /// Which values are known is not followed in general, but a test of an unknown itself never is.
    pub(super) fn check_header(&mut self, header: &[Clause]) {
        let is_unknown = |expr: &Expr| {
            let name = if let ExprKind::Index { target, .. } = &expr.kind { target } else { expr };
            matches!(name.kind, ExprKind::Global(global) if self.program.unknowns.contains(&global))
        };
        let unknown_test = |clause: &Clause| match clause {
            Clause::If(test) => match &test.kind {
                ExprKind::Not(operand) => is_unknown(operand),
                ExprKind::Compare { first, rest } if let [(Comparison::Equal, _)] = rest[..] => {
                    is_unknown(first)
                }
                _ => is_unknown(test),
            }
            .then_some(test.site),
            Clause::For { .. } => None,
        };
        if let Some(site) = header.iter().find_map(unknown_test) {
            let message = "a rule's header must be known before solving".into();
            let help = "move it inside the braces, where `for` and `if` may depend on unknowns";
            let label = "this depends on unknowns".into();
            self.warn(site, Complaint { message, label, help: Some(help.into()) });
        }
    }

    fn line(&mut self, line: &'a Line, is_demanded: bool) -> Taint {
        match &line.kind {
            LineKind::Condition(Expr { kind: ExprKind::Compare { first, rest }, site }) => {
                let holds = self.comparisons(first, rest, is_demanded).ty;
                self.note(*site, &holds);
                return holds.taint;
            }
            LineKind::Condition(condition) => return self.condition(condition).ty.inspected(),
            LineKind::For { clauses, body } => {
                let (taint, pass) = self.looped(clauses, |it| it.block(body, is_demanded));
                return taint.unwrap_or_default() | pass.taint;
            }
            LineKind::If { condition, then, otherwise } => {
                let test = self.condition(condition);
                let mut taint = test.ty.inspected();
                for (facts, block) in test.outcomes().iter().zip([then, otherwise]) {
                    let own = self.assuming(facts, |checker| checker.block(block, is_demanded));
                    taint |= own.unwrap_or_default();
                }
                return taint;
            }
            LineKind::Let(local, value) => {
                let value = self.defined(value, local.site);
                self.set_local(local, value);
            }
            LineKind::Aux(helpers) => {
                for (local, declared) in helpers {
                    let helper = self.unknowns(declared, local.site);
                    self.set_local(local, helper);
                }
            }
            LineKind::Assert { condition, message, .. } => self.assertion(condition, message),
            LineKind::Print(values) => values.iter().for_each(|value| drop(self.expr(value))),
            LineKind::Rule(rule) => return self.rule(rule),
        }
        Taint::NONE
    }

    fn assertion(&mut self, condition: &'a Expr, message: &'a Option<Expr>) {
        let holds = self.condition(condition);
        message.iter().for_each(|message| drop(self.expr(message)));
        if self.context.is_alone {
            return;
        }
        // `assert false for n in clues if n == "?"` says all that it has to say in its guards.
        let (facts, is_false) = (&self.context.facts, holds.outcomes()[0].is_impossible);
        let guards = if is_false { facts.doubt | facts.tested(|_| true) } else { Taint::NONE };
        self.warnings.asserted |= holds.ty.inspected() | guards;
    }

    /// Checks the code within some clauses. It gives nothing if that cannot be reached.
    pub(super) fn looped<T>(
        &mut self,
        clauses: &'a [Clause],
        within: impl FnOnce(&mut Self) -> T,
    ) -> (Option<T>, Pass) {
        let (mut facts, mut pass) = (Facts::default(), Pass::default());
        for clause in clauses {
            let mut reached = None;
            self.assuming(&facts, |checker| reached = Some(checker.clause(clause)));
            let Some((more, own)) = reached else { break };
            facts = facts.and(&more);
            pass = Pass { taint: pass.taint | own.taint, id: Id::of((pass.id, own.id)) };
        }
        (self.assuming(&facts, within), pass)
    }

    fn clause(&mut self, clause: &'a Clause) -> (Facts, Pass) {
        match clause {
            Clause::If(test) => {
                let test = self.condition(test);
                let [holds, _] = test.outcomes();
                (holds, Pass { taint: test.ty.inspected(), id: test.id })
            }
            Clause::For { key, value, source, needs_value } => {
                self.each(key.as_ref(), value, source, *needs_value)
            }
        }
    }

    fn each(
        &mut self,
        key_name: Option<&Local>,
        name: &Local,
        source: &'a Expr,
        needs_value: bool,
    ) -> (Facts, Pass) {
        let all = self.expr(source);
        let ty = self.expect(&all, source.site, "a collection", |kind| kind.members().is_some());
        let (mut key, mut item) = (Ty::default(), Ty::default());
        for members in ty.kinds().filter_map(Kind::members) {
            item = item.or(match key_name {
                None if members.form == Form::Labels => {
                    Ty::collection(Ty::of(Kind::Cell), Ty::of(Kind::Cell), Form::View)
                }
                None => members.item.clone(),
                Some(_) => members.picked(),
            });
            key = key.or(members.key);
        }
        let is_skipped =
            |kind: &Kind| kind.is_blank() || needs_value && matches!(kind, Kind::Hidden);
        let skipped = item.variants.iter().filter(|variant| is_skipped(&variant.kind));
        let taint = skipped.fold(ty.taint | item.blanks_skipped(), |all, it| all | it.origin);
        let item = item.without(is_skipped).doubting(taint & Taint::UNKNOWN).tainted(ty.taint);

        let id = Id::of((name.slot, self.context.calls.len(), all.id));
        let mut facts = Facts { is_impossible: item.is_never(), ..Facts::default() };
        // A pass that depends on unknowns makes demands only where it happens.
        facts.doubt = taint & Taint::UNKNOWN;
        let value = Typed { key: Some(id), ..Typed::new(item, all.id.entry(id)) };
        if let Some(local) = key_name {
            self.set_local(local, Typed::new(key.tainted(taint), id));
            facts.narrowed.push(Narrowed {
                id: value.id,
                key: None,
                ty: value.ty.clone(),
                tested: Taint::NONE,
            });
        }
        self.set_local(name, value);
        (facts, Pass { taint, id })
    }

    pub(super) fn set_local(&mut self, local: &Local, value: Typed) {
        self.note(local.site, &value.ty);
        self.context.frame[local.slot] = value;
    }
}
