//! What a condition tells the code that it guards.

use std::hash::{BuildHasher, Hash};
use std::rc::Rc;

use super::taint::Taint;
use super::ty::{Kind, Set, Ty, Variant};

/// Equal for expressions that are made in the same way of the same values, whatever those are called.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Id(u64);

/// What is known of one expression.
#[derive(Debug, Clone, Default)]
pub struct Typed {
    pub ty: Ty,
    pub id: Id,
    /// If it is an entry of a collection: its key, which may fetch the same entry from a view.
    pub key: Option<Id>,
    /// If it is a test that is understood: what follows when it holds, and when it fails.
    pub outcomes: Option<Rc<[Facts; 2]>>,
}

#[derive(Debug, Clone, Default)]
pub struct Facts {
    /// A later one replaces an earlier one of the same expression.
    pub narrowed: Vec<Narrowed>,
    /// The taint of the guards, as far as they are not understood.
    pub doubt: Taint,
    pub is_impossible: bool,
}

#[derive(Debug, Clone)]
pub struct Narrowed {
    pub id: Id,
    pub key: Option<Id>,
    pub ty: Ty,
    /// The origins of the variants that the test looked at.
    pub tested: Taint,
}

impl Id {
    pub fn of(parts: impl Hash) -> Id {
        Id(std::hash::BuildHasherDefault::<std::hash::DefaultHasher>::default().hash_one(parts))
    }

    pub fn entry(self, key: Id) -> Id {
        Id::of(("entry", self, key))
    }
}

impl Typed {
    pub fn new(ty: Ty, id: Id) -> Typed {
        Typed { ty, id, key: None, outcomes: None }
    }

    /// A condition, with what follows when it holds and when it fails.
    pub fn test(outcomes: [Facts; 2], taint: Taint, id: Id) -> Typed {
        let known = match outcomes.each_ref().map(|facts| facts.is_impossible) {
            [false, true] => Some(true),
            [true, false] => Some(false),
            _ => None,
        };
        let ty = Ty::of(Kind::Bool(known)).tainted(taint);
        Typed { outcomes: Some(Rc::new(outcomes)), ..Typed::new(ty, id) }
    }

    /// What follows when this holds, and when it fails.
    pub fn outcomes(&self) -> [Facts; 2] {
        self.outcomes.as_deref().cloned().unwrap_or_else(|| {
            [false, true].map(|other| Facts {
                narrowed: Vec::new(),
                doubt: self.ty.inspected(),
                is_impossible: matches!(self.ty.only(), Some(&Kind::Bool(Some(it))) if it == other),
            })
        })
    }

    /// The outcomes of `self is set`.
    pub fn among(&self, set: &Set) -> [Facts; 2] {
        let (mut within, mut without) = (Vec::new(), Vec::new());
        for variant in &self.ty.variants {
            let kind = &variant.kind;
            let unsure = |kind: &Kind| Variant { kind: kind.clone(), origin: Taint::NONE };
            if set.is_exact && set.values.kinds().any(|own| own.covers(kind)) {
                within.push(variant.clone());
            } else if set.values.kinds().any(|own| own.overlaps(kind)) {
                match kind {
                    Kind::Any => within.extend(set.values.kinds().map(unsure)),
                    _ => within.push(unsure(kind)),
                }
                without.push(unsure(kind));
            } else {
                without.push(variant.clone());
            }
        }
        let (tested, taint) = (self.ty.origins(), self.ty.taint);
        [within, without].map(|variants| {
            let ty = Ty { variants, taint };
            // Such a test may pick records and lists by what they hold.
            let has_parts = |kind: &Kind| matches!(kind, Kind::Collection(_) | Kind::Record(_));
            let is_opaque = !set.is_exact && self.ty.kinds().any(has_parts);
            let ty = ty.doubting(if is_opaque { tested } else { Taint::NONE });
            Facts {
                is_impossible: ty.is_never(),
                doubt: set.values.taints() | taint,
                narrowed: vec![Narrowed { id: self.id, key: self.key, ty, tested }],
            }
        })
    }
}

impl Facts {
    /// These, and then the others.
    pub fn and(mut self, others: &Facts) -> Facts {
        self.narrowed.extend_from_slice(&others.narrowed);
        self.doubt |= others.doubt;
        self.is_impossible |= others.is_impossible;
        self
    }

    /// What is so either way. What holds in only one is lost, and leaves a doubt.
    pub fn or(self, others: Facts) -> Facts {
        if self.is_impossible || others.is_impossible {
            return if self.is_impossible { others } else { self };
        }
        let mut either = Facts { doubt: self.doubt | others.doubt, ..Facts::default() };
        for each in self.narrowed.iter().chain(&others.narrowed) {
            match (self.about(each.id), others.about(each.id)) {
                _ if either.about(each.id).is_some() => {}
                (Some(own), Some(other)) => either.narrowed.push(Narrowed {
                    ty: own.ty.clone().or(other.ty.clone()),
                    tested: own.tested | other.tested,
                    ..*each
                }),
                _ => either.doubt |= each.tested,
            }
        }
        either
    }

    pub fn about(&self, id: Id) -> Option<&Narrowed> {
        self.narrowed.iter().rfind(|each| each.id == id)
    }

    /// What the tests that are understood have looked at, of those that pass a filter.
    pub fn tested(&self, filter: impl Fn(&Narrowed) -> bool) -> Taint {
        self.narrowed.iter().filter(|it| filter(it)).fold(Taint::NONE, |all, it| all | it.tested)
    }

    /// The origins that a test may have ruled out of a value in some way that is not followed.
    pub fn doubt_about(&self, value: &Typed) -> Taint {
        self.doubt | (self.tested(|each| each.id != value.id) & value.ty.taint)
    }
}
