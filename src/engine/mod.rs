//! A constraint solver that learns clauses (lazy clause generation). It knows nothing of puzzles.
//!
//! | To | Read |
//! | --- | --- |
//! | State a problem | `constrain` (clauses, conditions), `encode` (integers), `schedule` (posting) |
//! | Write a constraint | `propagator` (the contract), `store`, `integers`, `trailed`, `past`, `hash`, `testing` |
//! | Ask for solutions | `search`, `enumerate`, `memo`, `decide` (hints), `advice`, `incumbent`, `stop`, `memory`, `techniques` |
//! | Use several engines | `split`, `share` |
//! | See how it works | `propagate`, `analyze`, `order`, `restart`, `reduce`, `probe`, `pace`, `order_lits`, `recycle`, `accelerate`, `relaxation`, `lookahead`, `cover`, `tuning` |
//!
//! An [`Engine`] dereferences to its [`Store`], which is how bounds and solutions are read. The
//! same calls give the same search on every platform.

mod accelerate;
mod advice;
mod analyze;
mod clauses;
mod constrain;
mod cover;
mod decide;
mod encode;
mod enumerate;
pub mod hash;
mod incumbent;
mod integers;
mod lists;
mod lit;
mod lookahead;
mod memo;
mod memory;
mod order;
mod order_lits;
mod pace;
mod past;
mod probe;
mod propagate;
mod propagator;
mod random;
mod recycle;
mod reduce;
mod relaxation;
mod restart;
mod schedule;
mod search;
mod share;
mod split;
mod stop;
mod store;
mod techniques;
#[cfg(test)]
pub mod testing;
#[cfg(test)]
mod tests;
mod trailed;
mod tuning;

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

pub use integers::{IntVar, Side};
pub use lit::{Lit, Var};
pub use past::Past;
pub use propagator::{Because, Conflict, Hint, Priority, Propagator, Recorded, Watcher};
pub use random::Random;
pub use relaxation::{Inequality, Relaxation};
pub use search::{Budget, Outcome};
pub use split::Part;
pub use stop::{Meter, Shortage, Stop};
pub use store::Store;
pub use techniques::Techniques;
pub use trailed::{Trailed, TrailedArray};

pub struct Engine {
    store: Store,
    clauses: clauses::Clauses,
    schedule: schedule::Schedule,
    /// How much of the trail the clauses have seen.
    propagated: usize,
    /// Whether there is no solution, whatever is assumed.
    is_refuted: bool,

    /// What is added now need hold only when this does.
    condition: Lit,
    /// The value literals of integers that do not have them all.
    lone_value_lits: FxHashMap<(IntVar, i64), Lit>,
    /// Some lasting order literals of long chains, by side and bound, so that the place of a new
    /// one is found quickly.
    chain_index: BTreeMap<(u32, i64), order_lits::NodeRef>,
    /// The integers that literals alone may not fix, and how many of them are known to be fixed.
    wide_ints: Vec<IntVar>,
    fixed_wide_ints: Trailed<usize>,
    scratch: Vec<Lit>,
    group_scratch: Vec<Lit>,

    search: search::Search,
    /// The first decisions after the assumptions, and how many of them are known to be assigned.
    wishes: Vec<Lit>,
    settled_wishes: Trailed<usize>,
    answers: enumerate::Answers,
    pace: pace::Pace,
    memo: Option<Box<memo::Memo>>,
    lookahead: lookahead::Lookahead,
    analysis: analyze::Analysis,
    order: order::Order,
    probing: probe::Probing,
    /// By integer.
    targets: Vec<decide::Target>,
    incumbent: incumbent::Incumbent,
    advice: advice::Advice,
    restarts: restart::Restarts,
    reductions: reduce::Reductions,
    outbox: share::Outbox,
    is_learning: bool,
    limits: memory::Limits,
    statistics: Statistics,
}

/// The size of a problem, and the work done on it so far.
#[derive(Clone, Copy, Debug, Default)]
pub struct Statistics {
    /// Given clauses and at-most-one groups.
    pub clauses: u64,
    pub propagators: u64,
    pub decisions: u64,
    /// Literals assigned.
    pub propagations: u64,
    pub conflicts: u64,
    pub restarts: u64,
}

impl Engine {
    pub fn new(techniques: Techniques) -> Engine {
        let mut store = Store::new(techniques);
        let counters = store.cells.allocate([0, 0, 0, 0]);
        let mut engine = Engine {
            store,
            clauses: clauses::Clauses::new(),
            schedule: schedule::Schedule::new(),
            propagated: 0,
            is_refuted: false,
            condition: Lit::TRUE,
            lone_value_lits: FxHashMap::default(),
            chain_index: BTreeMap::new(),
            wide_ints: Vec::new(),
            fixed_wide_ints: counters.at(0),
            scratch: Vec::new(),
            group_scratch: Vec::new(),
            search: search::Search::default(),
            wishes: Vec::new(),
            settled_wishes: counters.at(3),
            answers: enumerate::Answers::new(counters.at(1), counters.at(2)),
            pace: pace::Pace::default(),
            memo: None,
            lookahead: lookahead::Lookahead::default(),
            analysis: analyze::Analysis::default(),
            order: order::Order::new(),
            probing: probe::Probing::default(),
            targets: Vec::new(),
            incumbent: incumbent::Incumbent::default(),
            advice: advice::Advice::default(),
            restarts: restart::Restarts::default(),
            reductions: reduce::Reductions::new(),
            outbox: share::Outbox::default(),
            is_learning: true,
            limits: memory::Limits::new(),
            statistics: Statistics::default(),
        };
        engine.adopt_new_vars();
        engine
    }

    /// With learning off, search is plain backtracking and no reason is ever read.
    #[cfg(test)]
    pub fn set_learning(&mut self, is_learning: bool) {
        self.return_to_root();
        self.is_learning = is_learning;
    }

    pub fn statistics(&self) -> Statistics {
        self.statistics
    }

    /// Makes room in every table for the variables that the store has made.
    #[inline]
    fn adopt_new_vars(&mut self) {
        let count = self.store.var_count();
        if count > self.order.len() {
            // In steps, since variables mostly come one at a time.
            let room = count.next_multiple_of(64);
            self.order.grow_to(room);
            self.analysis.grow_to(room);
            self.clauses.grow_to(2 * room);
        }
    }
}

impl std::ops::Deref for Engine {
    type Target = Store;

    #[inline]
    fn deref(&self) -> &Store {
        &self.store
    }
}
