//! The clause database: binary clauses and at-most-one groups as lists of implications, and
//! longer clauses in one arena with two watched literals each.

use std::ops::Range;

use super::Lit;
use super::lists::Lists;
use super::memory::Census;
use super::tuning::lifetime;

/// The offset of a clause in the arena.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct ClauseRef(pub u32);

// The words of a clause, from its offset on.
pub(super) const LEN: usize = 0;
/// Where the last search for a new watch ended (Gent, "Optimal implementation of watched literals").
pub(super) const RESUME: usize = 1;
const QUALITY: usize = 2;
pub(super) const HEADER: usize = 3;

#[derive(Clone, Copy)]
pub(super) struct Watch {
    pub clause: ClauseRef,
    /// Another literal of the clause. While it is true the clause need not be read.
    pub blocker: Lit,
}

/// What follows at once from a literal: another literal, or that the rest of a group is false.
#[derive(Clone, Copy)]
pub(super) struct Implication(u32);

pub(super) enum Consequence {
    Lit(Lit),
    Group(GroupRef),
}

/// The offset of an at-most-one group.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct GroupRef(u32);

impl Implication {
    const GROUP: u32 = 1 << 31;

    #[inline]
    pub fn consequence(self) -> Consequence {
        if self.0 & Self::GROUP == 0 {
            Consequence::Lit(Lit(self.0))
        } else {
            Consequence::Group(GroupRef(self.0 ^ Self::GROUP))
        }
    }
}

/// How much a clause is worth keeping.
#[derive(Clone, Copy)]
pub(super) struct Quality {
    /// The fewest decision levels that its literals have been seen on; 0 if it was not learnt.
    pub glue: u32,
    /// The reductions that it is safe from.
    pub lifetime: u32,
}

impl Quality {
    pub const GIVEN: Quality = Quality { glue: 0, lifetime: 0 };

    /// For a clause that has just been learnt or used.
    pub fn fresh(glue: u32) -> Quality {
        Quality { glue: glue.max(1), lifetime: lifetime(glue) }
    }

    pub fn is_learnt(self) -> bool {
        self.glue > 0
    }
}

pub(super) struct Clauses {
    /// Headers, dressed as literals, and literals. The first two of a clause are watched.
    pub arena: Vec<Lit>,
    /// By the literal whose truth makes a watched one false.
    pub watches: Lists<Watch>,
    /// The watches that have left the list that is being visited, each with its new list.
    pub moved: Vec<(Lit, Watch)>,
    /// By the literal that is true.
    pub implications: Lists<Implication>,
    /// For each at-most-one group its length, then its literals.
    groups: Vec<Lit>,
    /// The bytes of the learnt clauses in the arena, with their watches.
    pub learnt_bytes: usize,
}

impl Clauses {
    pub fn new() -> Clauses {
        let (watches, implications) = (Lists::new(), Lists::new());
        let (arena, moved, groups) = Default::default();
        Clauses { arena, watches, moved, implications, groups, learnt_bytes: 0 }
    }

    pub fn grow_to(&mut self, lit_count: usize) {
        self.watches.grow_to(lit_count);
        self.implications.grow_to(lit_count);
    }

    pub fn count(&mut self, census: &mut Census<'_>) {
        census.table(&mut self.arena);
        census.table(&mut self.groups);
        self.watches.count(census);
        self.implications.count(census);
    }

    pub fn add_binary(&mut self, a: Lit, b: Lit) {
        self.implications.push((!a).index(), Implication(b.0));
        self.implications.push((!b).index(), Implication(a.0));
    }

    pub fn add_group(&mut self, lits: &[Lit]) -> GroupRef {
        let group = GroupRef(self.groups.len() as u32);
        self.groups.push(Lit(lits.len() as u32));
        self.groups.extend_from_slice(lits);
        for lit in lits {
            self.implications.push(lit.index(), Implication(group.0 | Implication::GROUP));
        }
        group
    }

    #[inline]
    pub fn group(&self, group: GroupRef) -> &[Lit] {
        let start = group.0 as usize + 1;
        &self.groups[start..start + self.groups[start - 1].index()]
    }

    pub fn add_long(&mut self, lits: &[Lit], quality: Quality) -> ClauseRef {
        let clause = ClauseRef(u32::try_from(self.arena.len()).expect("the arena is under 16 GB"));
        self.arena.extend([Lit(lits.len() as u32), Lit(2), Lit(0)]);
        self.arena.extend_from_slice(lits);
        self.set_quality(clause, quality);
        self.watch(clause);
        clause
    }

    pub fn watch(&mut self, clause: ClauseRef) {
        let (first, second) = (self.lits(clause)[0], self.lits(clause)[1]);
        if self.quality(clause).is_learnt() {
            self.learnt_bytes +=
                self.span(clause).len() * size_of::<Lit>() + 4 * size_of::<Watch>();
        }
        self.watches.push((!first).index(), Watch { clause, blocker: second });
        self.watches.push((!second).index(), Watch { clause, blocker: first });
    }

    #[inline]
    pub fn lits(&self, clause: ClauseRef) -> &[Lit] {
        let span = self.span(clause);
        &self.arena[span.start + HEADER..span.end]
    }

    /// The words of a clause, header included.
    #[inline]
    pub fn span(&self, clause: ClauseRef) -> Range<usize> {
        let start = clause.0 as usize;
        start..start + HEADER + self.arena[start + LEN].index()
    }

    /// Every long clause, oldest first.
    pub fn iter(&self) -> impl Iterator<Item = ClauseRef> {
        let at = |offset: usize| (offset < self.arena.len()).then_some(ClauseRef(offset as u32));
        std::iter::successors(at(0), move |&clause| at(self.span(clause).end))
    }

    #[inline]
    pub fn quality(&self, clause: ClauseRef) -> Quality {
        let word = self.arena[clause.0 as usize + QUALITY].0;
        Quality { glue: word >> 8, lifetime: word & 0xff }
    }

    #[inline]
    pub fn set_quality(&mut self, clause: ClauseRef, quality: Quality) {
        let word = quality.glue.min(u32::MAX >> 8) << 8 | quality.lifetime;
        self.arena[clause.0 as usize + QUALITY] = Lit(word);
    }
}
