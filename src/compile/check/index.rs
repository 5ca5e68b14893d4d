//! The types of entries, views and fields.

use super::Checker;
use super::expressions::made_of;
use super::facts::{Id, Typed};
use super::signature::Misfit;
use super::taint::Taint;
use super::ty::{Collection, Form, Kind, Ty};
use super::warnings::Complaint;
use crate::compile::code::{Expr, Site};
use crate::diagnostic::{Span, nearest};

const CELL_FIELDS: [&str; 3] = ["row", "col", "layer"];

impl<'a> Checker<'a> {
    pub(super) fn index(&mut self, target: &'a Expr, indices: &'a [Expr]) -> Typed {
        let value = self.expr(target);
        let wanted = "a list or a grid to index";
        let ty = self.expect(&value, target.site, wanted, |kind| kind.members().is_some());
        let all = Vec::from_iter(ty.kinds().filter_map(Kind::members));
        let keys = Vec::from_iter(indices.iter().map(|index| self.expr(index)));
        let (item, key) = match (&keys[..], indices) {
            ([key], [index]) => {
                let fits = |kind: &Kind| all.is_empty() || all.iter().any(|it| takes(it, kind));
                let fit = self.require(key, index.site, fits, |misfit| no_key(&all[0], misfit));
                let each = all.iter().flat_map(|it| fit.kinds().map(move |key| entry(it, key)));
                (Ty::union(each), key.id)
            }
            _ => {
                let is_list = |it: &Collection| it.key.must_be(Kind::is_int) && !it.item.is_never();
                if keys.len() > 2 || !all.is_empty() && all.iter().all(is_list) {
                    let message = "two indices are a row and a column of a grid".into();
                    let help = "for a view of several keys, put them in a list: g[[a, b]]; \
                                for a list of lists, write a[i][j]";
                    let (label, help) = ("this is indexed".into(), Some(help.into()));
                    self.warn(target.site, Complaint { message, label, help });
                }
                (Ty::union(all.iter().map(Collection::picked)), made_of("pair", &keys))
            }
        };
        let taint = keys.iter().fold(Taint::NONE, |all, key| all | key.ty.inspected());
        let item = item.chosen_by(taint | (ty.taint & Taint::UNKNOWN)).tainted(ty.taint);
        Typed { key: Some(key), ..Typed::new(item, value.id.entry(key)) }
    }

    pub(super) fn field(&mut self, target: &'a Expr, name: &str, site: Site) -> Typed {
        let value = self.expr(target);
        let field = |kind: &Kind| match kind {
            Kind::Any => Some(Ty::any()),
            Kind::Cell => CELL_FIELDS.contains(&name).then(Ty::int),
            Kind::Record(record) => record.field(name).cloned(),
            _ => None,
        };
        // The name is what a correction replaces.
        let start = site.span.end.saturating_sub(name.len() as u32);
        let is_bare = self.program.place(site).text().ends_with(name);
        let site = if is_bare { Site { span: Span { start, ..site.span }, ..site } } else { site };
        let has_fields = |kind: &Kind| matches!(kind, Kind::Cell | Kind::Record(_));
        let site = if value.ty.must_be(has_fields) { site } else { target.site };
        let ty = self.require(&value, site, |kind| field(kind).is_some(), |it| no_field(name, it));
        let field = Ty::union(ty.kinds().filter_map(field)).tainted(ty.taint);
        Typed {
            key: value.key.map(|key| Id::of((key, name))),
            ..Typed::new(field, Id::of((value.id, name)))
        }
    }
}

/// Whether a collection may have such a key, or a view for it.
fn takes(collection: &Collection, key: &Kind) -> bool {
    let is_alike = |own: &Kind| {
        own.text().and(key.text()).is_some()
            || std::mem::discriminant(own) == std::mem::discriminant(key)
    };
    match key {
        _ if collection.item.is_never() || collection.key.is_never() => true,
        Kind::Int(_) if !matches!(collection.form, Form::Table | Form::Labels) => true,
        _ => key.members().is_some() || collection.key.may_be(is_alike),
    }
}

/// The item or the view that a key gives.
fn entry(collection: &Collection, key: &Kind) -> Ty {
    let Some(keys) = key.members() else { return collection.picked() };
    let own = &collection.key;
    let is_single = |kind: &Kind| kind.members().is_none();
    let view = || Ty::collection(own.clone(), collection.picked(), Form::View);
    let has_edges = own.must_be(|kind| matches!(kind, Kind::Edge));
    let is_key = |kind: &Kind| is_single(kind) || has_edges && matches!(kind, Kind::Edge);
    match key {
        Kind::Edge if has_edges => collection.picked(),
        Kind::Any => Ty::any().tainted(collection.item.inspected()),
        _ if !own.kinds().all(is_key) => Ty::any().tainted(collection.item.inspected()),
        _ if keys.item.kinds().all(is_key) => view(),
        _ => Ty::collection(Ty::any(), Ty::any().tainted(collection.item.inspected()), Form::View),
    }
}

fn no_key(collection: &Collection, misfit: &Misfit) -> Complaint {
    let (is, found) = (misfit.verb("is", "may be"), misfit.kind.described());
    let (message, help) = match &collection.key {
        key if key.must_be(Kind::is_cell) => (
            format!("a grid is indexed by a cell, but this {is} {found}"),
            misfit
                .kind
                .is_int()
                .then_some("write g[row, col] for one cell, or rows(g)[row] for a row"),
        ),
        key => (format!("the keys are of the type {key}, but this {is} {found}"), None),
    };
    Complaint { message, label: format!("this {is} {found}"), help: help.map(String::from) }
}

fn no_field(name: &str, misfit: &Misfit) -> Complaint {
    let fields = match &misfit.kind {
        Kind::Cell => CELL_FIELDS[..2].to_vec(),
        Kind::Record(record) => record.names().collect(),
        _ => return Complaint::expected(&format!("a value with a field `{name}`"), misfit),
    };
    let help = match nearest(name, fields.iter().copied()) {
        Some(near) => format!("did you mean `{near}`?"),
        None => format!("its fields are `{}`", fields.join("` and `")),
    };
    let what = if misfit.kind.is_cell() { "a cell" } else { "this token" };
    let message = format!("{what} {} no field `{name}`", misfit.verb("has", "may have"));
    Complaint { message, label: "here".into(), help: Some(help) }
}
