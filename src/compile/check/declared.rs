//! The types of declared names: givens, unknowns and `let`s, with their indices.

use super::Checker;
use super::expressions::made;
use super::facts::{Id, Typed};
use super::taint::Taint;
use super::ty::{Form, Kind, Set, Ty};
use super::warnings::Complaint;
use crate::compile::code::{GlobalKind, Index, Indexed, Site};
use crate::compile::resolve::is_division;

/// The most names whose values wait on one another.
const MOST_DEPTH: usize = 10_000;

impl<'a> Checker<'a> {
    pub(super) fn global(&mut self, global: usize) -> Typed {
        if let Some(known) = &self.globals[global] {
            return known.clone();
        }
        let (program, id) = (self.program, Id::of(("global", global)));
        let anything = Typed::new(Ty::any().tainted(Taint::ALL), id);
        if self.depth > MOST_DEPTH {
            return anything;
        }
        // It stands for a name that is defined in terms of itself.
        self.globals[global] = Some(anything);
        self.waiting.push(global);
        let site = program.globals[global].site;
        let value = match &program.globals[global].kind {
            GlobalKind::Given(given) => Typed::new(self.given(*given), id),
            GlobalKind::Let(unit) => self.unit(unit, |checker, it| checker.defined(it, site)),
            GlobalKind::Unknown(_, unit) => {
                self.unit(unit, |checker, it| checker.unknowns(it, site))
            }
            GlobalKind::Constant(value) => Typed::new(Ty::of_value(value), id),
            GlobalKind::Board(_) => {
                Typed::new(Ty::collection(Ty::of(Kind::Cell), Ty::of(Kind::Cell), Form::Table), id)
            }
        };
        // The board and its sizes are declared with no name to point at.
        if self.program.place(site).text()
            == program.globals[global].name.rsplit('.').next().unwrap_or_default()
        {
            let was_alone = std::mem::take(&mut self.context.is_alone);
            self.note(site, &value.ty);
            self.context.is_alone = was_alone;
        }
        self.waiting.pop();
        self.globals[global].insert(value).clone()
    }

    /// A use of a top-level name.
    pub(super) fn named(&mut self, global: usize, site: Site) -> Typed {
        if self.context.calls.is_empty() && self.waiting.contains(&global) {
            let message =
                format!("`{}` is defined in terms of itself", self.program.globals[global].name);
            self.warn(site, Complaint { message, label: "used here".into(), help: None });
        }
        self.global(global)
    }

    fn given(&mut self, position: usize) -> Ty {
        let program = self.program;
        let given = &program.givens[position];
        let is_input = given.is_setting || given.supply.is_none();
        let hole = program.board.as_ref().and_then(|board| board.hole.as_deref());
        let admit = |ty: &mut Ty| {
            for variant in &mut ty.variants {
                // A hole is no cell of the board, and so in no given.
                if is_input && (hole.is_none() || variant.kind.text() != Some(hole)) {
                    variant.origin = Taint::of_given(position, &variant.kind);
                }
            }
        };
        self.unit(&given.declared, |checker, declared| {
            let form = if is_division(&declared.body) { Form::Labels } else { Form::Table };
            checker.table(declared, form, |checker| {
                let mut values = checker.values(declared).values;
                values.change(&admit);
                values
            })
        })
    }

    /// The value of a `let`.
    pub(super) fn defined(&mut self, indexed: &'a Indexed, name: Site) -> Typed {
        if indexed.indices.is_empty() {
            return self.expr(&indexed.body);
        }
        let ty = self.table(indexed, Form::Table, |checker| {
            let item = checker.expr(&indexed.body);
            made(item.ty)
        });
        Typed::new(ty, self.own_id(name))
    }

    pub(super) fn unknowns(&mut self, declared: &'a Indexed, name: Site) -> Typed {
        let ty = self.table(declared, Form::Table, |checker| {
            let Set { mut values, is_exact } = checker.values(declared);
            let is_endless = |kind: &Kind| {
                matches!(kind, Kind::Int(Some((_, i64::MAX))) | Kind::Text(None) | Kind::Cell)
            };
            if is_exact && values.kinds().any(is_endless) {
                let message = format!("an unknown cannot range over all of {values}");
                let help =
                    Some("give it bounds, as in 0..1000; for a cell, use cells(board)".into());
                let label = "this has no end of values".into();
                checker.warn(declared.body.site, Complaint { message, label, help });
            }
            values.change(&|ty| ty.taint |= Taint::UNKNOWN);
            values
        });
        Typed::new(ty, self.own_id(name))
    }

    /// For a name that is like nothing else, but for itself in the same call.
    fn own_id(&self, name: Site) -> Id {
        Id::of((name, &self.context.calls))
    }

    /// The values of a declaration's type.
    fn values(&mut self, declared: &'a Indexed) -> Set {
        let (ty, site) = (self.expr(&declared.body), declared.body.site);
        let ty = self.expect(&ty, site, "a type", |kind| !matches!(kind, Kind::Function(_)));
        ty.as_set()
    }

    fn table(
        &mut self,
        indexed: &'a Indexed,
        form: Form,
        item: impl FnOnce(&mut Self) -> Ty,
    ) -> Ty {
        let keys = Vec::from_iter(indexed.indices.iter().map(|index| self.keys(index)));
        for (index, (ty, _)) in indexed.indices.iter().zip(&keys) {
            if let Index::Over { key: Some(local), .. } = index {
                self.set_local(local, Typed::new(ty.clone(), self.own_id(local.site)));
            }
        }
        let taint = keys.iter().fold(Taint::NONE, |all, key| all | key.0.taint);
        let (key, form) = match &keys[..] {
            [] => return item(self),
            [(key, true)] => (key.clone(), Form::View),
            [(key, false)] => (key.clone(), form),
            [(_, true), (_, true)] => (Ty::of(Kind::Cell), form),
            // Two ranges from 0 make a grid too.
            [(a, _), (b, _)] if a.may_be(Kind::is_int) && b.may_be(Kind::is_int) => {
                (Ty::any(), form)
            }
            _ => (Ty::written(keys.into_iter().map(|key| key.0)), form),
        };
        Ty::collection(key.tainted(taint), item(self), form).tainted(taint)
    }

    /// The keys that one index stands for, and whether they are surely positions.
    fn keys(&mut self, index: &'a Index) -> (Ty, bool) {
        let Index::Over { keys, .. } = index else { return (Ty::int(), true) };
        let value = self.expr(keys);
        let fits = |kind: &Kind| kind.is_int() || kind.members().is_some();
        let ty = self.expect(&value, keys.site, "a size or a collection", fits);
        if ty.must_be(Kind::is_int) || keys.calls("outside") {
            return (Ty::int().tainted(ty.taint), true);
        }
        let keys = |kind: &Kind| match kind.members() {
            None => Ty::int(),
            Some(members) if !members.key.may_be(Kind::is_int) => members.key,
            Some(list) if list.key.must_be(Kind::is_int) && list.form != Form::Table => {
                let taint = list.item.blanks_skipped();
                made(list.item).without(Kind::is_blank).tainted(taint)
            }
            Some(members) => Ty::any().tainted(members.item.inspected().except(Taint::UNKNOWN)),
        };
        (Ty::union(ty.kinds().map(keys)).tainted(ty.taint), false)
    }
}
