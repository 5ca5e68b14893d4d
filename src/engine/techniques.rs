//! Solver options: which optional techniques run, and the thresholds that tiny problems never reach.
//!
//! No setting changes the set of solutions. Tests draw settings at random, so that each technique is
//! checked against the plain engine, and the rare paths run on problems that brute force can judge.

use std::sync::LazyLock;

/// The default is what ships.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Techniques {
    /// Probe literals at the root, now and then.
    pub probing: bool,
    /// Look ahead through exact covers on bit sets.
    pub cover_lookahead: bool,
    /// Try to prove, in a second engine, that paths between pairs of ends have no shortcut.
    pub shortcut_proof: bool,
    /// Rank prefix sums by the signs of all runs, in place of one constraint for each run.
    pub prefix_signs: bool,
    /// Take difference constraints together, to find their bounds or a cycle, drop implied ones and pass
    /// bounds along the rest.
    pub differences: bool,
    /// Move slowly converging bounds in one step, by a linear relaxation.
    pub acceleration: bool,
    /// Test a tour's moves for parity, and guess a path for search to follow.
    pub tour_heuristics: bool,
    /// Bound a sum over the arcs of a circuit by Held and Karp's relaxation.
    pub tour_costs: bool,
    /// Reason on the work that tasks must fit in windows of time.
    pub edge_finding: bool,
    /// Count each subproblem once, however often it comes up.
    pub memoisation: bool,

    /// The conflicts before the first round of probing. Each later one waits so many more.
    pub first_probing: u64,
    /// The propagations for which enumeration first tries plain backtracking, and then learning.
    pub first_stint: u64,
    /// The propagations that memoisation may cost before it has saved any.
    pub memoisation_credit: u64,
    /// The most nodes of one lookahead, while search does not learn.
    pub lookahead_nodes: u64,
    /// While it learns: the propagations before the first lookahead.
    pub first_lookahead: u64,
    /// The order literals that learnt clauses may keep between recyclings, at first and at most. It
    /// grows while no fact is learnt, or a proof that needs more would be begun again for ever.
    pub first_learnt_order_lits: usize,
    pub most_learnt_order_lits: usize,
    /// An order literal is indexed if it took more steps along its chain than this to find.
    pub index_gap: u32,
    /// The temporary order literals that one round of propagation may make.
    pub round_order_lits: usize,
    /// The propagators that one round runs before it first looks for slowly converging bounds.
    pub first_acceleration: usize,
    /// The terms of inequalities that acceleration may write for each run that it watched.
    pub acceleration_effort: usize,
    /// A bound that has no further than this to go is not accelerated.
    pub shortest_acceleration: u64,
    /// An all-different of more wide terms than this checks values as they are taken.
    pub most_hall_terms: u64,
    /// The conflicts between two turns of the work that goes on beside search.
    pub conflicts_per_turn: u64,
    /// The conflicts after which a search for one solution starts its other threads.
    pub conflicts_before_threads: u64,
    /// The conflicts between two exchanges of clauses among those threads.
    pub conflicts_per_exchange: u64,
    /// The units of work between two looks by the engine at its memory and the stop signal.
    pub poll_interval: usize,
}

impl Default for Techniques {
    fn default() -> Techniques {
        Techniques {
            probing: true,
            cover_lookahead: true,
            shortcut_proof: true,
            prefix_signs: true,
            differences: true,
            acceleration: true,
            tour_heuristics: true,
            tour_costs: true,
            edge_finding: true,
            memoisation: true,
            first_probing: 200,
            first_stint: 50_000,
            memoisation_credit: 120_000,
            lookahead_nodes: 1 << 14,
            first_lookahead: 100_000,
            first_learnt_order_lits: 1 << 16,
            most_learnt_order_lits: 1 << 20,
            index_gap: 32,
            round_order_lits: 1 << 18,
            first_acceleration: 1 << 12,
            acceleration_effort: 16,
            shortest_acceleration: 1 << 12,
            most_hall_terms: 1 << 10,
            conflicts_per_turn: 50,
            conflicts_before_threads: 1000,
            conflicts_per_exchange: 500,
            poll_interval: super::tuning::POLL_INTERVAL,
        }
    }
}

impl Techniques {
    /// What ships, but for the technique that `PUZ_WITHOUT` names. The benchmark measures each so.
    pub fn from_environment() -> Techniques {
        static WITHOUT: LazyLock<String> =
            LazyLock::new(|| std::env::var("PUZ_WITHOUT").unwrap_or_default());
        macro_rules! switched {
            ($($switch:ident),*) => {
                Techniques { $($switch: *WITHOUT != stringify!($switch),)* ..Techniques::default() }
            };
        }
        switched!(
            probing,
            cover_lookahead,
            shortcut_proof,
            prefix_signs,
            differences,
            acceleration,
            tour_heuristics,
            tour_costs,
            edge_finding,
            memoisation
        )
    }
}

#[cfg(test)]
impl Techniques {
    /// Every technique, with thresholds that tiny problems reach.
    pub fn eager() -> Techniques {
        Techniques {
            first_probing: 1,
            first_stint: 4,
            memoisation_credit: 300,
            lookahead_nodes: 20,
            first_lookahead: 50,
            first_learnt_order_lits: 64,
            most_learnt_order_lits: 1 << 12,
            index_gap: 1,
            round_order_lits: 4,
            first_acceleration: 8,
            acceleration_effort: 1000,
            shortest_acceleration: 1,
            most_hall_terms: 2,
            conflicts_per_turn: 0,
            conflicts_before_threads: 0,
            conflicts_per_exchange: 2,
            poll_interval: 512,
            ..Techniques::default()
        }
    }

    /// One time in four what ships, and one in four [`Techniques::eager`]. Otherwise each technique
    /// is on or off, and each threshold is that of either.
    pub fn random(random: &mut super::Random) -> Techniques {
        let (shipped, eager) = (Techniques::default(), Techniques::eager());
        macro_rules! mixed {
            ($($switch:ident),*; $($threshold:ident),*) => {
                Techniques {
                    $($switch: random.coin(),)*
                    $($threshold: if random.coin() { shipped } else { eager }.$threshold,)*
                }
            };
        }
        match random.below(4) {
            0 => shipped,
            1 => eager,
            _ => mixed!(
                probing, cover_lookahead, shortcut_proof, prefix_signs, differences,
                acceleration, tour_heuristics, tour_costs, edge_finding, memoisation;
                first_probing, first_stint, memoisation_credit,
                lookahead_nodes, first_lookahead, first_learnt_order_lits, most_learnt_order_lits,
                index_gap, round_order_lits, first_acceleration, acceleration_effort,
                shortest_acceleration, most_hall_terms,
                conflicts_per_turn, conflicts_before_threads, conflicts_per_exchange,
                poll_interval
            ),
        }
    }
}
