//! Which givens some code has asked about.
//!
//! That a given admits `"?"` makes `clues[c] + 1` a mistake only if nothing has ruled `"?"` out. The common tests are
//! followed exactly, in `facts`. Any other way of looking at a given's values taints its result, and whatever is then
//! chosen or guarded by that result gets the benefit of the doubt.

use std::ops::{BitAnd, BitOr, BitOrAssign};

use super::ty::{Kind, Ty};

/// Two bits for each given, one for its blanks and one for its other values, and one for all unknowns.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Taint(u128);

impl Taint {
    pub const NONE: Taint = Taint(0);
    pub const ALL: Taint = Taint(u128::MAX);
    pub const UNKNOWN: Taint = Taint(1 << 127);

    /// A given beyond the last bit is never sure of anything.
    pub fn of_given(given: usize, kind: &Kind) -> Taint {
        Taint(if given < 63 { 1 << (2 * given + usize::from(!kind.is_blank())) } else { 0 })
    }

    pub fn first_given(self) -> Option<usize> {
        (self != Taint::NONE).then(|| self.0.trailing_zeros() as usize / 2)
    }

    pub fn is_unknown(self) -> bool {
        self & Taint::UNKNOWN != Taint::NONE
    }

    pub fn except(self, other: Taint) -> Taint {
        Taint(self.0 & !other.0)
    }
}

impl Ty {
    pub fn tainted(mut self, taint: Taint) -> Ty {
        self.taint |= taint;
        self
    }

    /// No longer sure of what came from these givens. Of what an unknown chooses, nothing is sure: an option that is
    /// unfit makes a condition false, and is no error.
    pub fn doubting(mut self, doubt: Taint) -> Ty {
        let doubt = if doubt.is_unknown() { Taint::ALL } else { doubt };
        if self.origins() & doubt != Taint::NONE {
            self.change(&|ty| {
                ty.variants.iter_mut().for_each(|it| it.origin = it.origin.except(doubt));
            });
        }
        self
    }

    /// What something with this taint has picked out.
    pub fn chosen_by(self, taint: Taint) -> Ty {
        self.doubting(taint).tainted(taint)
    }

    /// The origins of its variants, at any depth.
    pub fn origins(&self) -> Taint {
        let mut all = Taint::NONE;
        self.visit(&mut |ty| ty.variants.iter().for_each(|variant| all |= variant.origin));
        all
    }

    /// Its taints, at any depth.
    pub fn taints(&self) -> Taint {
        let mut all = Taint::NONE;
        self.visit(&mut |ty| all |= ty.taint);
        all
    }

    /// The taint of a result that may depend on anything about this.
    pub fn inspected(&self) -> Taint {
        self.origins() | self.taints()
    }

    /// As the items of a collection: the taint of skipping those that are blank.
    pub fn blanks_skipped(&self) -> Taint {
        let blanks = self.variants.iter().filter(|it| matches!(it.kind, Kind::Blank | Kind::Any));
        blanks.fold(Taint::NONE, |all, variant| all | variant.origin | self.taint)
    }
}

impl BitOr for Taint {
    type Output = Taint;

    fn bitor(self, other: Taint) -> Taint {
        Taint(self.0 | other.0)
    }
}

impl BitOrAssign for Taint {
    fn bitor_assign(&mut self, other: Taint) {
        self.0 |= other.0;
    }
}

impl BitAnd for Taint {
    type Output = Taint;

    fn bitand(self, other: Taint) -> Taint {
        Taint(self.0 & other.0)
    }
}
