//! The types of expressions. Each demands of its operands what the evaluator does.

use super::Checker;
use super::facts::{Facts, Id, Typed};
use super::signature::Misfit;
use super::taint::Taint;
use super::ty::{Form, Kind, MOST_VARIANTS, Ty};
use super::warnings::Complaint;
use crate::compile::code::{Comparison, Expr, ExprKind, Operator, Range, Site};
use crate::value::HIDDEN;

impl<'a> Checker<'a> {
    pub(super) fn infer(&mut self, expr: &'a Expr) -> Typed {
        let alone = |ty: Ty| Typed::new(ty, Id::of(expr.site));
        match &expr.kind {
            ExprKind::Broken => alone(Ty::any().tainted(Taint::ALL)),
            ExprKind::Constant(value) => Typed::new(Ty::of_value(value), Id::of(value)),
            ExprKind::Local(slot) => self.context.frame[*slot].clone(),
            ExprKind::Global(global) => self.named(*global, expr.site),
            ExprKind::Cell(cell) => Typed::new(Ty::of(Kind::Cell), Id::of(cell)),
            ExprKind::Objective | ExprKind::Case => alone(Ty::int()),
            ExprKind::Text(parts) => {
                let parts = Vec::from_iter(parts.iter().map(|part| self.expr(part)));
                let taint = parts.iter().fold(Taint::NONE, |all, it| all | it.ty.inspected());
                Typed::new(Ty::of(Kind::Text(None)).tainted(taint), made_of("text", &parts))
            }
            ExprKind::Pattern(parts) => {
                let mut fields = Vec::new();
                for (name, part) in parts {
                    let values = self.expr(part).ty.as_set().values;
                    fields.extend(name.clone().map(|name| (name, values)));
                }
                alone(Ty::set(Ty::record((expr.site.file, expr.site.span), fields), true))
            }
            ExprKind::List(items) => written(&Vec::from_iter(items.iter().map(|it| self.expr(it)))),
            ExprKind::Comprehension { item, clauses } => {
                let (item, pass) = self.looped(clauses, |checker| {
                    let item = checker.expr(item);
                    let doubt = checker.context.facts.doubt_about(&item);
                    Typed { ty: made(item.ty.doubting(doubt)), ..item }
                });
                let item = item.unwrap_or_default();
                let key = Ty::int().tainted(pass.taint);
                let ty = Ty::collection(key, item.ty, Form::View).tainted(pass.taint);
                Typed::new(ty, Id::of((pass.id, item.id)))
            }
            ExprKind::If(parts) => self.if_else(parts),
            ExprKind::Not(operand) => self.negation(operand),
            ExprKind::Negate(operand) => {
                let operand = self.number(operand);
                let known = operand.ty.number().and_then(i64::checked_neg).map(|it| (it, it));
                let ty = Ty::of(Kind::Int(known)).tainted(operand.ty.taint);
                Typed::new(ty, Id::of(("-", operand.id)))
            }
            ExprKind::Binary(operator, operands) => self.binary(*operator, operands),
            ExprKind::Compare { first, rest } => self.comparisons(first, rest, false),
            ExprKind::Range(range) => self.range(range),
            ExprKind::Call { function, arguments } => self.call(*function, arguments, expr.site),
            ExprKind::CallLocal { slot, fallback, arguments } => {
                self.call_local(*slot, *fallback, arguments, expr.site)
            }
            ExprKind::Index { target, indices } => self.index(target, indices),
            ExprKind::Field { target, field } => self.field(target, field, expr.site),
        }
    }

    pub(super) fn number(&mut self, expr: &'a Expr) -> Typed {
        let value = self.expr(expr);
        Typed { ty: self.expect(&value, expr.site, "a number", Kind::is_int), ..value }
    }

    pub(super) fn condition(&mut self, expr: &'a Expr) -> Typed {
        let value = self.expr(expr);
        Typed { ty: self.expect(&value, expr.site, "a condition", Kind::is_bool), ..value }
    }

    fn if_else(&mut self, [test, then, otherwise]: &'a [Expr; 3]) -> Typed {
        let test = self.condition(test);
        let (mut ty, mut ids) = (Ty::default(), vec![test.id]);
        for (facts, branch) in test.outcomes().iter().zip([then, otherwise]) {
            let Some(value) = self.assuming(facts, |checker| checker.expr(branch)) else {
                continue;
            };
            // Code that uses the result may repeat the test, unless that is about the result itself.
            let is_followed = facts.about(value.id).is_some();
            ty = ty.or(value.ty.doubting(if is_followed { facts.doubt } else { Taint::ALL }));
            ids.push(value.id);
        }
        Typed::new(ty.tainted(test.ty.taint), Id::of(ids))
    }

    fn negation(&mut self, operand: &'a Expr) -> Typed {
        let value = self.expr(operand);
        let id = Id::of(("not", value.id));
        if let Some(Kind::Collection(all)) = value.ty.only() {
            let items = Typed::new(all.item.clone(), value.id);
            let fits = |kind: &Kind| kind.is_bool() || kind.is_blank();
            let mut item = self.expect(&items, operand.site, "a condition", fits);
            for variant in item.variants.iter_mut().filter(|variant| variant.kind.is_bool()) {
                variant.kind = Kind::Bool(None);
            }
            let form = if all.form == Form::Table { Form::Table } else { Form::View };
            let ty = Ty::collection(all.key.clone(), item, form).tainted(value.ty.taint);
            return Typed::new(ty, id);
        }
        let fits = |kind: &Kind| kind.is_bool() || matches!(kind, Kind::Collection(_));
        let ty = self.expect(&value, operand.site, "a condition", fits);
        if ty.may_be(|kind| !kind.is_bool()) {
            return Typed::new(Ty::any().tainted(ty.inspected()), id);
        }
        let [holds, fails] = value.outcomes();
        Typed::test([fails, holds], ty.taint, id)
    }

    fn binary(&mut self, operator: Operator, [left, right]: &'a [Expr; 2]) -> Typed {
        let sites = [left.site, right.site];
        let values = match operator {
            Operator::And | Operator::Or | Operator::Implies => {
                return self.connective(operator, left, right);
            }
            Operator::Iff => [self.condition(left), self.condition(right)],
            _ => [self.expr(left), self.expr(right)],
        };
        let (id, [a, b]) = (made_of(operator as u8, &values), &values);
        let is_look = |value: &Typed| value.ty.may_be(|kind| matches!(kind, Kind::Look));
        let ty = match operator {
            Operator::Iff => Ty::bool().tainted(a.ty.inspected() | b.ty.inspected()),
            Operator::In | Operator::NotIn | Operator::Is | Operator::IsNot => {
                return self.membership(operator, &values, right.site, id);
            }
            Operator::Union => {
                let [a, b] = [a, b].map(|value| value.ty.as_set());
                let fits = a.values.variants.len() + b.values.variants.len() <= MOST_VARIANTS;
                Ty::set(a.values.or(b.values), a.is_exact && b.is_exact && fits)
            }
            Operator::As => {
                let set = a.ty.as_set();
                Ty::set(set.values, set.is_exact)
            }
            Operator::Add if is_look(a) && is_look(b) => {
                let is_sure = |value: &Typed| matches!(value.ty.only(), Some(Kind::Look));
                let kind = if is_sure(a) || is_sure(b) { Kind::Look } else { Kind::Any };
                Ty::of(kind).tainted(a.ty.taint | b.ty.taint)
            }
            _ => {
                for (value, site) in values.iter().zip(sites) {
                    self.expect(value, site, "a number", Kind::is_int);
                }
                Ty::int().tainted(a.ty.taint | b.ty.taint)
            }
        };
        Typed::new(ty, id)
    }

    /// All three are a conjunction with some signs changed.
    fn connective(&mut self, operator: Operator, left: &'a Expr, right: &'a Expr) -> Typed {
        let signed = |[holds, fails]: [Facts; 2], is_negated: bool| match is_negated {
            true => [fails, holds],
            false => [holds, fails],
        };
        let first = self.condition(left);
        let [goes_on, stops] = signed(first.outcomes(), operator == Operator::Or);
        let second =
            self.assuming(&goes_on, |checker| checker.condition(right)).unwrap_or_default();
        let [holds, fails] = signed(second.outcomes(), operator != Operator::And);
        let outcomes = [goes_on.clone().and(&holds), stops.or(goes_on.and(&fails))];
        let taint = first.ty.inspected() | second.ty.inspected();
        let id = Id::of((operator as u8, first.id, second.id));
        Typed::test(signed(outcomes, operator != Operator::And), taint, id)
    }

    fn membership(&mut self, operator: Operator, [a, b]: &[Typed; 2], site: Site, id: Id) -> Typed {
        let mut set = b.ty.as_set();
        if matches!(operator, Operator::In | Operator::NotIn) {
            let wanted = "a collection or a range";
            self.expect(b, site, wanted, |kind| kind.members().is_some());
            // Where it is not a type, a mark or an edge stands for its cells.
            if b.ty.may_be(|kind| !matches!(kind, Kind::Type(_) | Kind::Collection(_))) {
                set.values = Ty::any();
                set.is_exact = false;
            }
        }
        set.values.taint |= b.ty.inspected();
        let [holds, fails] = a.among(&set);
        let is_negated = matches!(operator, Operator::NotIn | Operator::IsNot);
        let taint = a.ty.inspected() | b.ty.inspected();
        Typed::test(if is_negated { [fails, holds] } else { [holds, fails] }, taint, id)
    }

    /// `is_demanded` says that it is a whole line of a rule.
    pub(super) fn comparisons(
        &mut self,
        first: &'a Expr,
        rest: &'a [(Comparison, Expr)],
        is_demanded: bool,
    ) -> Typed {
        let (mut left, mut site) = (self.expr(first), first.site);
        let (mut taint, mut id, mut outcomes) = (Taint::NONE, left.id, None);
        for (comparison, operand) in rest {
            let right = self.expr(operand);
            let pairs = [(&left, site, &right), (&right, operand.site, &left)];
            if matches!(comparison, Comparison::Equal | Comparison::NotEqual) {
                self.check_comparable(
                    &left,
                    &right,
                    Site { span: site.span.to(operand.site.span), ..site },
                );
                for (value, site, other) in pairs {
                    if is_demanded && *comparison == Comparison::Equal {
                        self.check_can_equal(value, site, other);
                    }
                    taint |= value.ty.inspected();
                }
            } else {
                for (value, site, other) in pairs {
                    taint |= self.check_ordered(value, site, other).taint;
                }
            }
            outcomes = outcomes_of(*comparison, &left, &right).filter(|_| rest.len() == 1);
            id = Id::of((id, *comparison as u8, right.id));
            (left, site) = (right, operand.site);
        }
        outcomes.map_or(Typed::new(Ty::bool().tainted(taint), id), |it| Typed::test(it, taint, id))
    }

    fn check_ordered(&mut self, value: &Typed, site: Site, other: &Typed) -> Ty {
        let fits = |kind: &Kind| match kind {
            Kind::Cell => other.ty.is_never() || other.ty.may_be(Kind::is_cell),
            Kind::Member(..) => {
                other.ty.is_never() || other.ty.may_be(|it| matches!(it, Kind::Member(..)))
            }
            _ => kind.is_int(),
        };
        self.expect(value, site, "a number", fits)
    }

    /// Values of different kinds are simply unequal, but these pairs are always a slip.
    fn check_comparable(&mut self, left: &Typed, right: &Typed, site: Site) {
        let is_unknown = (left.ty.taints() | right.ty.taints()).is_unknown();
        for (a, b) in [(left, right), (right, left)] {
            let (Some(kind), Some(other)) = (a.ty.only(), b.ty.kinds().next()) else { continue };
            let is_single = |kind: &Kind| kind.is_int() || kind.is_bool();
            let help = match kind {
                Kind::Bool(_) if b.ty.must_be(Kind::is_int) => {
                    "a condition is never a number: use it as it is, or write count(…)"
                }
                Kind::Type(_) if b.ty.must_be(|it| it.is_int() || it.text().is_some()) => {
                    "to test membership, use `in` or `is`"
                }
                Kind::Collection(_) if is_unknown && b.ty.must_be(is_single) => {
                    "index the collection, or loop over it with `for`"
                }
                Kind::Function(_) => "a function is called with round brackets",
                _ => continue,
            };
            let message = format!("cannot compare {} with {}", kind.described(), other.described());
            self.warn(site, Complaint { message, label: "here".into(), help: Some(help.into()) });
        }
    }

    /// A rule that demands that a number equal a hidden or missing clue leaves no solution, and gives no error.
    fn check_can_equal(&mut self, value: &Typed, site: Site, other: &Typed) {
        let doubt = self.context.facts.doubt_about(value);
        let is_no_clue = |kind: &Kind| kind.is_blank() || kind.text() == Some(Some(HIDDEN));
        let misfit = value.ty.misfit(doubt, |kind| Misfit::unless(!is_no_clue(kind), kind));
        if let Some(misfit) = misfit.filter(|misfit| misfit.origin != Taint::NONE)
            && other.ty.must_be(Kind::is_int)
            && !doubt.is_unknown()
        {
            let found = misfit.kind.described();
            let message =
                format!("this rule can never hold where a number is compared with {found}");
            let label = format!("this may be {found}");
            self.warn_of(&misfit, value, site, Complaint { message, label, help: None });
        }
    }

    fn range(&mut self, Range { start, end, is_inclusive }: &'a Range) -> Typed {
        let ends = Vec::from_iter([start].into_iter().chain(end).map(|end| self.number(end)));
        let last = ends
            .get(1)
            .map_or(Some(i64::MAX), |end| end.ty.number()?.checked_sub((!is_inclusive).into()));
        let bounds = ends[0].ty.number().zip(last);
        let taint = ends.iter().fold(Taint::NONE, |all, end| all | end.ty.taint);
        let values = Ty::of(Kind::Int(bounds)).tainted(taint);
        Typed::new(Ty::set(values, bounds.is_some()).tainted(taint), made_of(is_inclusive, &ends))
    }
}

/// What follows from comparing something with a single value, or two single numbers.
fn outcomes_of(comparison: Comparison, a: &Typed, b: &Typed) -> Option<[Facts; 2]> {
    let order = || Some(a.ty.number()?.cmp(&b.ty.number()?));
    let holds = match comparison {
        Comparison::Equal | Comparison::NotEqual => {
            let (value, constant) = if b.ty.constant().is_some() { (a, b) } else { (b, a) };
            constant.ty.constant()?;
            let [holds, fails] = value.among(&constant.ty.as_set());
            return Some(if comparison == Comparison::Equal {
                [holds, fails]
            } else {
                [fails, holds]
            });
        }
        Comparison::Less => order()?.is_lt(),
        Comparison::AtMost => order()?.is_le(),
        Comparison::Greater => order()?.is_gt(),
        Comparison::AtLeast => order()?.is_ge(),
    };
    Some([!holds, holds].map(|is_impossible| Facts { is_impossible, ..Facts::default() }))
}

pub(super) fn made_of(operation: impl std::hash::Hash, parts: &[Typed]) -> Id {
    Id::of((operation, Vec::from_iter(parts.iter().map(|part| part.id))))
}

pub(super) fn written(items: &[Typed]) -> Typed {
    Typed::new(Ty::written(items.iter().map(|it| made(it.ty.clone()))), made_of("list", items))
}

/// As an item of a new collection. Loops skip hidden clues only in a given and its views.
pub(super) fn made(mut item: Ty) -> Ty {
    for variant in item.variants.iter_mut().filter(|it| matches!(it.kind, Kind::Hidden)) {
        variant.kind = Kind::Text(Some(HIDDEN.to_owned().into()));
    }
    item
}
