//! The assignment and its trail: all that a propagator can see and change.

use super::clauses::ClauseRef;
use super::integers::Integers;
use super::memory::Census;
use super::trailed::Cells;
use super::{Because, Conflict, Hint, Lit, Meter, Recorded, Techniques, Var};

pub struct Store {
    /// By literal, so that a test needs no sign.
    pub(super) truth: Vec<Truth>,
    /// By variable; stale while it is open.
    pub(super) origins: Vec<Origin>,
    pub(super) trail: Vec<Lit>,
    /// How many places on the trail hold `Lit::TRUE` in place of a retracted fact.
    retracted: usize,
    pub(super) levels: Vec<Level>,
    /// For each level, the recorded reasons of its literals: a length, then that many false literals.
    records: Vec<Vec<Lit>>,
    pub(super) record_bytes: usize,
    pub(super) cells: Cells,
    pub(super) integers: Integers,
    /// The propagator that is running, and the condition under which it was posted.
    pub(super) running: (u32, Lit),
    /// The last conflict: a false literal, and the reason that it should be true.
    pub(super) failure: (Lit, Reason),
    pub techniques: Techniques,
    pub(super) meter: Meter,
    /// Whether the propagator that is running has cut its run short.
    pub(super) has_yielded: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Truth {
    Open,
    True,
    False,
}

/// When and why a variable was assigned.
#[derive(Clone, Copy)]
pub(super) struct Origin {
    pub level: u32,
    pub position: u32,
    pub reason: Reason,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Reason {
    Decision,
    /// It holds in every solution.
    Fact,
    /// The other literal of a binary clause, which is false.
    Binary(Lit),
    /// A clause that starts with the implied literal.
    Clause(ClauseRef),
    /// An offset in the records of the literal's level.
    Recorded(u32),
    /// Not yet explained.
    Lazy {
        propagator: u32,
        hint: Hint,
    },
    /// It follows from all the decisions so far. No finer reason was kept.
    AllDecisions,
}

impl Reason {
    /// Whether its literals have yet to be worked out.
    #[inline]
    pub fn is_lazy(self) -> bool {
        matches!(self, Reason::Lazy { .. } | Reason::AllDecisions)
    }
}

/// The length of each log when a decision level began.
#[derive(Clone, Copy)]
pub(super) struct Level {
    pub trail: u32,
    cells: u32,
    bounds: u32,
}

impl Store {
    #[inline]
    pub fn is_true(&self, lit: Lit) -> bool {
        self.truth[lit.index()] == Truth::True
    }

    #[inline]
    pub fn is_false(&self, lit: Lit) -> bool {
        self.truth[lit.index()] == Truth::False
    }

    #[inline]
    pub fn is_open(&self, lit: Lit) -> bool {
        self.truth[lit.index()] == Truth::Open
    }

    /// Whether no decision is in force. Reasons given at the root are never read.
    #[inline]
    pub fn at_root(&self) -> bool {
        self.levels.is_empty()
    }

    /// Whether `lit` is true at the root, and so for good.
    #[inline]
    pub fn is_fact(&self, lit: Lit) -> bool {
        self.is_true(lit) && self.origin(lit).level == 0
    }

    /// The place on the trail of an assigned literal: lower is earlier.
    #[inline]
    pub fn position(&self, lit: Lit) -> u32 {
        debug_assert!(!self.is_open(lit));
        self.origin(lit).position
    }

    /// Every true literal, in the order assigned.
    pub fn trail(&self) -> &[Lit] {
        &self.trail
    }

    pub fn var_count(&self) -> usize {
        self.origins.len()
    }

    /// Concludes `lit`. It may be true already; if it is false, that is a conflict.
    #[inline]
    pub fn imply<'a>(&mut self, lit: Lit, why: impl Into<Because<'a>>) -> Result<(), Conflict> {
        if self.is_true(lit) {
            return Ok(());
        }
        let reason = self.reason(why.into());
        self.enqueue(lit, reason)
    }

    /// Reports that the reason cannot hold: `return Err(store.conflict(…))`.
    pub fn conflict<'a>(&mut self, why: impl Into<Because<'a>>) -> Conflict {
        let reason = self.reason(why.into());
        self.fail(Lit::FALSE, reason)
    }

    /// Copies a reason once, for any number of conclusions in this run of the propagator.
    pub fn record(&mut self, lits: &[Lit]) -> Recorded {
        if self.at_root() {
            return Recorded(0);
        }
        debug_assert!(lits.iter().all(|&lit| self.is_true(lit)), "a reason must be true");
        Recorded(self.record_at(self.level(), lits, self.running.1))
    }

    pub(super) fn new(techniques: Techniques) -> Store {
        let mut store = Store {
            truth: Vec::new(),
            origins: Vec::new(),
            trail: Vec::new(),
            retracted: 0,
            levels: Vec::new(),
            records: vec![Vec::new()],
            cells: Cells::default(),
            integers: Integers::default(),
            running: (0, Lit::TRUE),
            failure: (Lit::FALSE, Reason::Fact),
            techniques,
            record_bytes: 0,
            meter: Meter::default(),
            has_yielded: false,
        };
        let truth = store.new_var().lit(true);
        store.assign(truth, Reason::Fact);
        store
    }

    pub(super) fn count(&mut self, census: &mut Census<'_>) {
        census.table(&mut self.truth);
        census.table(&mut self.origins);
        census.table(&mut self.trail);
        census.table(&mut self.levels);
        census.table(&mut self.records);
        census.add(self.record_bytes);
        self.cells.count(census);
        self.integers.count(census);
    }

    pub(super) fn new_var(&mut self) -> Var {
        let var = Var(self.origins.len() as u32);
        self.truth.extend([Truth::Open; 2]);
        self.origins.push(Origin { level: 0, position: 0, reason: Reason::Fact });
        var
    }

    #[inline]
    pub(super) fn level(&self) -> u32 {
        self.levels.len() as u32
    }

    #[inline]
    pub(super) fn origin(&self, lit: Lit) -> &Origin {
        &self.origins[lit.var().index()]
    }

    /// Makes an open literal true.
    #[inline]
    pub(super) fn assign(&mut self, lit: Lit, reason: Reason) {
        debug_assert!(self.is_open(lit));
        self.truth[lit.index()] = Truth::True;
        self.truth[(!lit).index()] = Truth::False;
        self.origins[lit.var().index()] =
            Origin { level: self.level(), position: self.trail.len() as u32, reason };
        self.trail.push(lit);
    }

    /// Reopens a variable that is open or fixed at the root, so that it can mean something else.
    pub(super) fn retract(&mut self, lit: Lit) {
        if !self.is_open(lit) {
            let position = self.position(lit) as usize;
            self.trail[position] = Lit::TRUE;
            self.retracted += 1;
            self.truth[lit.index()] = Truth::Open;
            self.truth[(!lit).index()] = Truth::Open;
        }
    }

    /// Whether every variable that is in use has a value.
    #[inline]
    pub(super) fn is_fully_assigned(&self) -> bool {
        self.trail.len() + self.integers.spare.len() == self.var_count() + self.retracted
    }

    /// Makes any literal true, or fails.
    #[inline]
    pub(super) fn enqueue(&mut self, lit: Lit, reason: Reason) -> Result<(), Conflict> {
        match self.truth[lit.index()] {
            Truth::True => {}
            Truth::Open => self.assign(lit, reason),
            Truth::False => return Err(self.fail(lit, reason)),
        }
        Ok(())
    }

    pub(super) fn fail(&mut self, lit: Lit, reason: Reason) -> Conflict {
        self.failure = (lit, reason);
        Conflict(())
    }

    #[inline]
    pub(super) fn reason(&mut self, why: Because<'_>) -> Reason {
        match why {
            Because::Hint(hint) => Reason::Lazy { propagator: self.running.0, hint },
            Because::Recorded(Recorded(offset)) => Reason::Recorded(offset),
            Because::Lits(&[only]) if self.running.1 == Lit::TRUE => Reason::Binary(!only),
            Because::Lits(lits) => Reason::Recorded(self.record(lits).0),
        }
    }

    /// Keeps the reason `lits` and `condition` for as long as `level` stands.
    pub(super) fn record_at(&mut self, level: u32, lits: &[Lit], condition: Lit) -> u32 {
        let records = &mut self.records[level as usize];
        let (offset, capacity) = (records.len(), records.capacity());
        records.push(Lit(0));
        records.extend(lits.iter().map(|&lit| !lit));
        if condition != Lit::TRUE {
            records.push(!condition);
        }
        records[offset] = Lit((records.len() - offset - 1) as u32);
        self.record_bytes += (records.capacity() - capacity) * size_of::<Lit>();
        offset as u32
    }

    /// Frees the room for reasons on the levels that have been undone.
    pub(super) fn free_idle_records(&mut self) {
        let idle = self.records.drain(self.levels.len() + 1..);
        self.record_bytes -=
            idle.map(|records| records.capacity() * size_of::<Lit>()).sum::<usize>();
    }

    /// A recorded reason, negated as in a clause.
    #[inline]
    pub(super) fn recorded(&self, level: u32, offset: u32) -> &[Lit] {
        let record = &self.records[level as usize][offset as usize..];
        &record[1..=record[0].index()]
    }

    pub(super) fn open_level(&mut self) {
        let (cells, bounds) = (self.cells.mark(), self.integers.mark());
        self.levels.push(Level { trail: self.trail.len() as u32, cells, bounds });
        match self.records.get_mut(self.levels.len()) {
            Some(records) => records.clear(),
            None => self.records.push(Vec::new()),
        }
    }

    /// Undoes every level above `level`, and shows `unassigned` each literal that was true.
    #[inline]
    pub(super) fn undo_to(&mut self, level: u32, mut unassigned: impl FnMut(Lit)) {
        let Level { trail, cells, bounds } = self.levels[level as usize];
        self.levels.truncate(level as usize);
        for lit in self.trail.drain(trail as usize..) {
            self.truth[lit.index()] = Truth::Open;
            self.truth[(!lit).index()] = Truth::Open;
            unassigned(lit);
        }
        self.cells.undo_to(cells);
        self.integers.undo_to(bounds, level);
    }
}
