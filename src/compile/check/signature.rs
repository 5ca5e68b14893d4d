//! The types of a builtin, as its row of the table writes them: `(grid of T, cell) -> view of T`.
//!
//! `T` is whatever the items are, and `K` the keys of the first collection. A builtin does not look at a `T`, but
//! `members of T` skips the blanks. Any collection may hold blanks, and a list of cells serves as a grid. A `name`
//! is text, or a member of an enum.

use std::iter::Peekable;
use std::rc::Rc;

use super::taint::Taint;
use super::ty::{Collection, Form, Kind, Ty};
use crate::compile::builtins::Builtin;
use crate::diagnostic::Span;
use crate::value::Pattern;

pub struct Signature {
    pub parameters: Vec<Wanted>,
    pub result: Wanted,
}

/// A union.
pub struct Wanted(Vec<Term>);

struct Term {
    word: &'static str,
    /// What follows `of`, and what follows `by`.
    of: Option<Wanted>,
    by: Option<Wanted>,
}

/// A variant that an operation cannot take.
pub struct Misfit {
    pub kind: Kind,
    /// The givens through which it comes; or none, if nothing else that the value may be is any fitter.
    pub origin: Taint,
    /// If it is a member of the value: what the members should be.
    pub wanted_members: Option<String>,
}

/// What the arguments of one call say of its result.
#[derive(Default)]
pub struct Bindings {
    item: Ty,
    key: Option<Ty>,
    taint: Taint,
}

type Tokens = Peekable<std::vec::IntoIter<&'static str>>;

impl Signature {
    pub fn of(builtin: &Builtin) -> Signature {
        let (parameters, result) = builtin.types();
        Signature {
            parameters: parameters.map(Wanted::read).collect(),
            result: Wanted::read(result),
        }
    }
}

impl Ty {
    /// Why this is unfit: every variant is, or one that is sure and not in doubt.
    pub fn misfit(&self, doubt: Taint, judge: impl Fn(&Kind) -> Option<Misfit>) -> Option<Misfit> {
        let judge = |kind: &Kind| if let Kind::Any = kind { None } else { judge(kind) };
        let mut verdicts: Vec<_> = self.kinds().map(judge).collect();
        let is_hopeless =
            |it: &Option<Misfit>| it.as_ref().is_some_and(|it| it.origin == Taint::NONE);
        if verdicts.iter().all(is_hopeless) {
            return verdicts.drain(..).next()?;
        }
        verdicts.into_iter().zip(&self.variants).find_map(|(misfit, variant)| {
            let misfit = misfit?;
            let origin = if misfit.origin == Taint::NONE { variant.origin } else { misfit.origin };
            let origin = origin.except(doubt);
            (origin != Taint::NONE).then_some(Misfit { origin, ..misfit })
        })
    }
}

impl Misfit {
    pub fn unless(fits: bool, kind: &Kind) -> Option<Misfit> {
        (!fits).then(|| Misfit { kind: kind.clone(), origin: Taint::NONE, wanted_members: None })
    }
}

impl Wanted {
    pub fn read(text: &'static str) -> Wanted {
        let words = text.split(' ').flat_map(|word| word.split_inclusive('('));
        let tokens = words.flat_map(|word| {
            let name = word.trim_end_matches(')');
            std::iter::once(name).chain(std::iter::repeat_n(")", word.len() - name.len()))
        });
        Wanted::union(&mut Vec::from_iter(tokens).into_iter().peekable())
    }

    fn union(tokens: &mut Tokens) -> Wanted {
        let mut terms = Wanted::operand(tokens).0;
        while tokens.next_if_eq(&"|").is_some() {
            terms.extend(Wanted::operand(tokens).0);
        }
        Wanted(terms)
    }

    fn operand(tokens: &mut Tokens) -> Wanted {
        let word = tokens.next().unwrap_or_default();
        if word == "(" {
            let union = Wanted::union(tokens);
            tokens.next();
            return union;
        }
        let mut after = |link| tokens.next_if_eq(&link).map(|_| Wanted::operand(tokens));
        let of = after("of");
        Wanted(vec![Term { word, of, by: if word == "table" { after("by") } else { None } }])
    }

    pub fn misfit(&self, ty: &Ty, doubt: Taint) -> Option<Misfit> {
        ty.misfit(doubt, |kind| {
            let misfits = self.0.iter().map(|term| term.misfit(kind, doubt));
            let misfits = misfits.collect::<Option<Vec<_>>>()?;
            misfits
                .into_iter()
                .max_by_key(|it| (it.origin != Taint::NONE, it.wanted_members.is_some()))
        })
    }

    /// As in "expected a cell or a grid", or "needs numbers".
    pub fn described(&self, is_plural: bool) -> String {
        let mut nouns: Vec<&str> = Vec::new();
        for term in self.0.iter().filter(|term| term.word != "blank") {
            let noun = term.nouns()[usize::from(is_plural)];
            nouns.extend((!nouns.contains(&noun)).then_some(noun));
        }
        nouns.join(" or ")
    }

    /// Notes an argument.
    pub fn bind(&self, ty: &Ty, bindings: &mut Bindings) {
        bindings.taint |= ty.taint;
        for variant in &ty.variants {
            let alone = || Ty { variants: vec![variant.clone()], taint: ty.taint };
            let fits = |term: &&Term| term.takes(&variant.kind);
            match self.0.iter().find(fits) {
                Some(Term { word: "T", .. }) => bindings.add_item(alone()),
                Some(Term { word: "type", .. }) => bindings.add_item(alone().as_set().values),
                Some(term @ Term { of: Some(of), .. })
                    if let Some(members) = variant.kind.members() =>
                {
                    term.bind_members(of, members, bindings)
                }
                // That the only kind which is fit was passed tells nothing.
                Some(term) if self.0.len() == 1 && term.word != "any" => {}
                _ => bindings.taint |= alone().inspected(),
            }
        }
    }

    fn is_variable(&self) -> bool {
        matches!(self.0[..], [Term { word: "T", .. }])
    }

    /// The type of a result.
    pub fn instance(&self, bindings: &Bindings) -> Ty {
        Ty::union(self.0.iter().map(|term| term.instance(bindings))).tainted(bindings.taint)
    }
}

impl Bindings {
    fn add_item(&mut self, item: Ty) {
        self.item = std::mem::take(&mut self.item).or(item);
    }
}

impl Term {
    /// Whether it takes a value of this kind, leaving aside what that holds.
    fn takes(&self, kind: &Kind) -> bool {
        match (self.word, kind) {
            ("any" | "T", _) | (_, Kind::Any) => true,
            ("type", _) => !matches!(kind, Kind::Function(_)),
            ("collection" | "members", _) => kind.members().is_some(),
            ("grid", _) => kind.members().is_some_and(|members| members.may_be_grid()),
            ("name", Kind::Member(..)) => true,
            ("text" | "name", _) => kind.text().is_some(),
            ("int", Kind::Int(_)) | ("bool", Kind::Bool(_)) | ("blank", Kind::Blank) => true,
            ("cell", Kind::Cell) | ("edge", Kind::Edge) => true,
            ("function", Kind::Function(_)) | ("regions", Kind::Regions) => true,
            _ => false,
        }
    }

    fn misfit(&self, kind: &Kind, doubt: Taint) -> Option<Misfit> {
        if !self.takes(kind) {
            return Misfit::unless(false, kind);
        }
        let (of, members) = (self.of.as_ref().filter(|_| self.word != "type")?, kind.members()?);
        let misfit = of.misfit(&members.item.without(Kind::is_blank), doubt)?;
        let wanted_members = misfit.wanted_members.or_else(|| Some(of.described(true)));
        Some(Misfit { wanted_members, ..misfit })
    }

    fn bind_members(&self, of: &Wanted, members: Collection, bindings: &mut Bindings) {
        let is_list_of_cells = self.word == "grid" && !members.key.may_be(Kind::is_cell);
        let key = match self.word {
            "grid" if is_list_of_cells => Ty::of(Kind::Cell).tainted(members.item.taint),
            "grid" => Ty::of(Kind::Cell).tainted(members.key.taint),
            _ => members.key.clone(),
        };
        bindings.taint |= key.taint;
        bindings.key = bindings.key.take().or(Some(key));
        let mut item = if of.is_variable() { members.picked() } else { members.item };
        if self.word == "members" || !of.is_variable() {
            bindings.taint |= item.blanks_skipped();
            item = item.without(Kind::is_blank);
        }
        if of.is_variable() { bindings.add_item(item) } else { of.bind(&item, bindings) }
    }

    fn instance(&self, bindings: &Bindings) -> Ty {
        let inner = |it: &Option<Wanted>| it.as_ref().map_or(Ty::any(), |it| it.instance(bindings));
        let key = || bindings.key.clone().unwrap_or_else(Ty::any).chosen_by(bindings.taint);
        let keyed =
            |key: Ty| Ty::collection(key.tainted(bindings.taint), inner(&self.of), Form::View);
        Ty::of(match self.word {
            "T" => return bindings.item.clone().chosen_by(bindings.taint),
            "K" => return key(),
            "list" => return keyed(Ty::int()),
            "grid" => return keyed(Ty::of(Kind::Cell)),
            "view" => return keyed(key()),
            "collection" | "table" => return keyed(inner(&self.by)),
            "type" => return Ty::set(inner(&self.of), false),
            "mark" => return mark(&inner(&self.of)),
            "int" => Kind::Int(None),
            "bool" => Kind::Bool(None),
            "text" => Kind::Text(None),
            "\"?\"" => Kind::Hidden,
            "blank" => Kind::Blank,
            "cell" => Kind::Cell,
            "edge" => Kind::Edge,
            "look" => Kind::Look,
            "regions" => Kind::Regions,
            _ => Kind::Any,
        })
    }

    fn nouns(&self) -> [&'static str; 2] {
        match self.word {
            "int" => ["a number", "numbers"],
            "bool" => ["a condition", "conditions"],
            "text" | "name" => ["text", "texts"],
            "cell" => ["a cell", "cells"],
            "edge" => ["an edge", "edges"],
            "grid" => ["a grid", "grids"],
            "type" => ["a type", "types"],
            "function" => ["a function", "functions"],
            "regions" => ["regions"; 2],
            _ => ["a collection", "collections"],
        }
    }
}

/// A mark that spans cells, with the fields of a pattern.
fn mark(data: &Ty) -> Ty {
    let cells = (Pattern::CELLS.to_owned(), Ty::list(Ty::of(Kind::Cell)));
    let data = match data.only() {
        Some(Kind::Record(data)) => Rc::clone(data),
        Some(Kind::Blank) | None if data.variants.len() < 2 => {
            return Ty::record((u32::MAX, Span::default()), vec![cells]);
        }
        _ => return Ty::any(),
    };
    Ty::record(data.pattern, [vec![cells], data.fields.clone()].concat())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn words(wanted: &Wanted) -> Vec<&'static str> {
        let inner =
            |term: &Term| [&term.of, &term.by].into_iter().flatten().flat_map(words).collect();
        wanted.0.iter().flat_map(|term| [vec![term.word], inner(term)].concat()).collect()
    }

    #[test]
    fn every_builtin_has_a_known_type_for_each_parameter() {
        let both = "any T type collection grid text int bool blank cell edge regions";
        for builtin in crate::compile::builtins::all() {
            let Signature { parameters, result } = Signature::of(builtin);
            assert_eq!(parameters.len(), builtin.parameters().count(), "{}", builtin.name());
            let is_known =
                |word, more: &str| both.split(' ').chain(more.split(' ')).any(|it| it == word);
            for word in parameters.iter().flat_map(words) {
                assert!(is_known(word, "members name function"), "{word} in {}", builtin.name());
            }
            for word in words(&result) {
                let more = "K list view table mark look \"?\"";
                assert!(is_known(word, more), "{word} in {}", builtin.name());
            }
        }
    }
}
