//! The tunable numbers of search. Those that tests vary are in [`Techniques`](super::Techniques).

/// How much of a variable's activity survives a conflict, in focused and in stable search.
pub const FOCUSED_DECAY: f64 = 0.92;
pub const STABLE_DECAY: f64 = 0.95;
/// Focused search starts with a shorter memory, which suits the local deductions of short runs, and
/// lengthens it by this much with each conflict.
pub const FIRST_DECAY: f64 = 0.8;
pub const DECAY_GROWTH: f64 = 1e-5;
/// The longest learnt clause whose literals' reasons gain activity too.
pub const LONGEST_REASON_BUMPED: usize = 100;

/// Conflicts in the first period of focused search. Each later pair of periods is twice as long.
pub const FIRST_PERIOD_CONFLICTS: u64 = 1000;
/// The fewest conflicts between restarts in focused search.
pub const RESTART_GAP: u64 = 8;
/// Focused search restarts when recent glue is this many times the long-run average.
pub const RESTART_MARGIN: f64 = 1.1;
/// The conflicts that the recent and the long-run average of glue look back on.
pub const RECENT_WINDOW: f64 = 32.0;
pub const LONG_WINDOW: f64 = 4096.0;
/// The unit of the Luby sequence in stable search.
pub const LUBY_UNIT: u64 = 256;

/// The conflicts after which a shorter trail may become the target of stable search.
pub const TARGET_LIFETIME: u64 = 1000;

/// Each fact that probing finds allows it this many more propagations.
pub const PROPAGATIONS_PER_PROBED_FACT: u64 = 5000;
/// How often its effort is halved while it finds none.
pub const MOST_PROBING_HALVINGS: u32 = 5;

/// Conflicts before the first reduction of the learnt clauses, its growth, and its limit.
pub const FIRST_REDUCTION: u64 = 2000;
pub const REDUCTION_GROWTH: u64 = 100;
pub const LONGEST_REDUCTION: u64 = 20_000;

/// How many reductions a learnt clause is safe from after each use, by its glue.
pub const fn lifetime(glue: u32) -> u32 {
    match glue {
        0..=2 => 30,
        3..=6 => 2,
        _ => 0,
    }
}

/// Each solution allows this many more conflicts without learning, up to the limit.
pub const FLIPS_PER_SOLUTION: u64 = 1000;
pub const MOST_FLIPS: u64 = 100_000;

/// How many nodes of the exact-cover lookahead cost as much as a conflict.
pub const LOOKAHEAD_NODES_PER_CONFLICT: u64 = 128;
/// While learning: how often the wait between its runs doubles, and how many propagations allow it
/// one node.
pub const MOST_LOOKAHEAD_DOUBLINGS: u32 = 8;
pub const PROPAGATIONS_PER_LOOKAHEAD_NODE: u64 = 16;
/// After this many runs, the lookahead must have searched this many nodes for each step of its paths.
pub const LOOKAHEAD_TRIAL_RUNS: u64 = 256;
pub const LOOKAHEAD_NODES_PER_STEP: u64 = 1;

/// The learnt clauses that are worth passing to another engine.
pub const SHARED_GLUE: u32 = 3;
pub const SHARED_LENGTH: usize = 16;

/// The units of work between two looks at the stop signal. A literal of a new clause is one.
pub const POLL_INTERVAL: usize = 4096;
/// What a step of search counts as in a small engine. In one of this many bytes, every step polls.
pub const STEP_WORK: usize = 128;
pub const LARGE_ENGINE: usize = 128 << 20;
/// The literals that clauses propagate between two polls.
pub const LITS_PER_POLL: usize = 1 << 12;

/// A table of this many bytes is grown before it is full.
pub const LARGE_TABLE: usize = 1 << 20;
/// Learnt clauses may take one part in this many of the memory that is left, and always this much.
/// So may learnt order literals.
pub const LEARNT_SHARE: usize = 4;
pub const SMALLEST_LEARNT_BYTES: usize = 16 << 10;
/// While recorded reasons take more than this, minimisation asks for no new ones.
pub const MOST_RECORD_BYTES: usize = 64 << 20;
/// Estimates: the bytes of an order literal in all tables, and of a propagator for each event that
/// it watches.
pub const ORDER_LIT_BYTES: usize = 256;
pub const SUBSCRIPTION_BYTES: usize = 40;

/// The most propagators that one round runs before it looks for creeping bounds.
pub const LATEST_ACCELERATION: usize = 1 << 18;
