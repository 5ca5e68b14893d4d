//! The warnings: their wording, their places, and which of them stand.

use rustc_hash::FxHashSet;

use super::Checker;
use super::facts::{Id, Typed};
use super::signature::Misfit;
use super::taint::Taint;
use super::ty::{Kind, Ty};
use crate::compile::code::Site;
use crate::diagnostic::{self, Diagnostic, MAX_ERRORS, in_text_order};

#[derive(Default)]
pub struct Warnings {
    /// Each with the givens that it rests on, if it does.
    found: Vec<(Diagnostic, Taint)>,
    sites: FxHashSet<Site>,
    /// The values that this statement has been found to take for granted.
    forgotten: FxHashSet<Id>,
    /// What an `assert` has looked at, and so may keep out of every input.
    pub asserted: Taint,
}

/// What is wrong, before it is given its places.
pub struct Complaint {
    pub message: String,
    pub label: String,
    pub help: Option<String>,
}

impl Warnings {
    pub fn end_statement(&mut self) {
        self.forgotten.clear();
    }

    pub fn finish(self) -> Vec<Diagnostic> {
        let stands =
            |origin: Taint| origin == Taint::NONE || origin.except(self.asserted) != Taint::NONE;
        let found = self.found.into_iter().filter(|each| stands(each.1));
        in_text_order(found.map(|each| each.0).take(MAX_ERRORS).collect())
    }
}

impl Complaint {
    /// `wanted` is such as "a number".
    pub fn expected(wanted: &str, misfit: &Misfit) -> Complaint {
        let (is, found) = (misfit.verb("is", "may be"), misfit.kind.described());
        let message = format!("expected {wanted}, but this {is} {found}");
        let help = match (wanted, &misfit.kind) {
            ("a number", Kind::Bool(_)) => {
                Some("a condition is never a number: write count([…]), or `if … then 1 else 0`")
            }
            ("a number", Kind::Collection(_)) => {
                Some("`sum` adds a collection up, and `flatten` joins lists")
            }
            ("a condition", Kind::Collection(_)) => {
                Some("write all(…) or any(…) around a collection of conditions")
            }
            ("a condition", _) => Some("compare it with something, as in `x == 3`"),
            ("a collection", Kind::Int(_)) => {
                Some("to count up to a number n, write `0..<n` or `1..n`")
            }
            _ => None,
        };
        Complaint { message, label: format!("this {is} {found}"), help: help.map(String::from) }
    }
}

impl Misfit {
    pub fn verb(&self, always: &'static str, sometimes: &'static str) -> &'static str {
        if self.origin == Taint::NONE { always } else { sometimes }
    }
}

impl Checker<'_> {
    /// Warns unless a value is fit, and gives what of it is. One that never is becomes `any`, to be a mistake only once.
    pub(super) fn require(
        &mut self,
        value: &Typed,
        site: Site,
        fits: impl Fn(&Kind) -> bool,
        complain: impl FnOnce(&Misfit) -> Complaint,
    ) -> Ty {
        let doubt = self.context.facts.doubt_about(value);
        if let Some(misfit) = value.ty.misfit(doubt, |kind| Misfit::unless(fits(kind), kind)) {
            self.warn_of(&misfit, value, site, complain(&misfit));
        }
        let fit = value.ty.clone().without(|kind| !matches!(kind, Kind::Any) && !fits(kind));
        if fit.is_never() && !value.ty.is_never() { Ty::any().tainted(fit.taint) } else { fit }
    }

    pub(super) fn expect(
        &mut self,
        value: &Typed,
        site: Site,
        wanted: &str,
        fits: impl Fn(&Kind) -> bool,
    ) -> Ty {
        self.require(value, site, fits, |misfit| Complaint::expected(wanted, misfit))
    }

    pub(super) fn warn_of(&mut self, misfit: &Misfit, value: &Typed, site: Site, what: Complaint) {
        let Some(given) = misfit.origin.first_given() else { return self.warn(site, what) };
        if self.warnings.sites.contains(&site) && self.is_own(site)
            || !self.warnings.forgotten.insert(value.id)
        {
            return;
        }
        let test = match &misfit.kind {
            Kind::Blank => "`if … is not blank`".to_owned(),
            kind if kind.is_constant() && kind.text().is_some() => format!("`if … != {kind}`"),
            _ => "`is`".to_owned(),
        };
        let help = match misfit.wanted_members {
            Some(_) => format!("leave such members out, as in [x for x in … if …], with {test}"),
            None => format!("test for that first, with {test}"),
        };
        let declared = &self.program.globals[self.program.givens[given].global];
        if let Some(warning) = self.placed(site, Complaint { help: Some(help), ..what }) {
            let admits = format!("`{}` admits it", declared.name);
            let warning = warning.label(self.program.place(declared.site), admits);
            self.warnings.found.push((warning, misfit.origin));
        }
    }

    pub(super) fn warn(&mut self, site: Site, what: Complaint) {
        let warning = self.placed(site, what);
        self.warnings.found.extend(warning.map(|warning| (warning, Taint::NONE)));
    }

    /// A mistake inside the library belongs to the call that led there. Each place has one warning.
    fn placed(&mut self, site: Site, what: Complaint) -> Option<Diagnostic> {
        let call = self.context.calls.iter().rfind(|call| self.is_own(call.1)).copied();
        let mut labels = Vec::from_iter(self.is_own(site).then_some((site, what.label)));
        if let Some((def, call)) = call {
            labels.push((call, format!("in this call of `{}`", self.program.defs[def].name)));
        }
        if !self.warnings.sites.insert(labels.first()?.0) {
            return None;
        }
        let mut warning = Diagnostic::new(diagnostic::Kind::Warning, what.message);
        warning.help = what.help;
        let label =
            |warning: Diagnostic, (site, text)| warning.label(self.program.place(site), text);
        Some(labels.into_iter().fold(warning, label))
    }
}
