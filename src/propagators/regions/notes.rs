//! Lazy explanations: what the region propagators keep between a conclusion and its explanation.

use crate::engine::{Engine, Hint, Lit, Past, Store, Trailed};

/// Notes on the conclusions that stand. Backtracking drops those that do not.
pub struct Notes<T> {
    notes: Vec<T>,
    standing: Trailed<usize>,
}

impl<T: Copy> Notes<T> {
    pub fn new(engine: &mut Engine) -> Self {
        Notes { notes: Vec::new(), standing: engine.trailed(0) }
    }

    pub fn add(&mut self, store: &mut Store, note: T) -> Hint {
        let position = store.get(self.standing);
        self.notes.truncate(position);
        self.notes.push(note);
        store.set(self.standing, position + 1);
        Hint(position as u32)
    }

    pub fn get(&self, hint: Hint) -> T {
        self.notes[hint.0 as usize]
    }
}

/// An assignment to walk under.
pub trait View: Copy {
    fn holds(self, lit: Lit) -> bool;

    #[inline]
    fn fails(self, lit: Lit) -> bool {
        self.holds(!lit)
    }
}

impl View for &Store {
    #[inline]
    fn holds(self, lit: Lit) -> bool {
        self.is_true(lit)
    }
}

/// The past, and one literal more: the opposite of what is being explained.
#[derive(Clone, Copy)]
pub struct Supposing<'a> {
    pub past: Past<'a>,
    pub supposed: Lit,
}

impl Supposing<'_> {
    /// Adds a literal that holds here to a reason, unless it is only supposed.
    #[inline]
    pub fn cite(self, lit: Lit, reason: &mut Vec<Lit>) {
        if lit != self.supposed && lit != Lit::TRUE {
            reason.push(lit);
        }
    }
}

impl View for Supposing<'_> {
    #[inline]
    fn holds(self, lit: Lit) -> bool {
        lit == self.supposed || self.past.is_true(lit)
    }
}
