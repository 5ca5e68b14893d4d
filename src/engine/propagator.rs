//! The propagator interface: what a native constraint must do, and what it may ask of the engine.

use super::{Engine, IntVar, Lit, Past, Relaxation, Side, Store};

/// A constraint that narrows domains and can say why.
///
/// # Contract
///
/// - **Sound**: whatever it concludes follows from the constraint and the reason that it gives.
/// - **Complete at the leaves**: once all its variables are fixed, it fails unless the constraint
///   holds. Anything more is optional strength.
/// - **A reason lists literals that are true**, and were true before the conclusion was drawn.
///   Repeats and [`Lit::TRUE`] are harmless. What holds at the root may be left out.
/// - **It never undoes**: state that depends on the assignment lives in
///   [`Trailed`](super::Trailed) cells. Fields go in the order constant, trailed, scratch.
/// - **It need not reach a fixed point**: its own conclusions wake it like any others.
/// - Clauses have settled when `propagate` starts, so all views of a domain agree. A literal or
///   bound that it then sets shows at once, but the other views catch up only after it returns.
/// - A run that can take more than a few passes over its variables asks [`Store::should_yield`].
///   Memory beyond a few words for each watched event is asked for by [`Engine::claim`].
/// - Its variables may repeat, or be constant, unless its `post` function says otherwise.
///
/// Posted inside [`Engine::under`], it sleeps until the condition is true and then hears all that
/// it missed. The engine adds the condition to its reasons, so it need not know.
pub trait Propagator: Send {
    /// Says which events matter. Called once, on posting.
    fn subscribe(&self, watch: &mut Watcher<'_>);

    fn priority(&self) -> Priority {
        Priority::Normal
    }

    /// Hears an event, and says whether `propagate` should run. It may write trailed cells, but
    /// not draw conclusions.
    ///
    /// Each watched literal that is true is heard exactly once, even if it was true before
    /// posting. The store may be ahead of what has been heard; it is not when `propagate` starts.
    fn notify(&mut self, _store: &mut Store, _tag: u32) -> bool {
        true
    }

    /// Draws conclusions. Runs once after posting, and then whenever `notify` asks.
    fn propagate(&mut self, store: &mut Store) -> Result<(), Conflict>;

    /// Pushes the reason for a conclusion or conflict that was given `hint`.
    ///
    /// `past` is the assignment just before the conclusion. Trailed cells have moved on since.
    fn explain(&mut self, _past: Past<'_>, _hint: Hint, _reason: &mut Vec<Lit>) {
        unreachable!("a propagator that gives hints must explain them");
    }

    /// States linear inequalities that the constraint implies under the current bounds. One that
    /// moves bounds of huge ranges should, so that the engine can stop them creeping.
    fn relax(&self, _store: &Store, _relaxation: &mut Relaxation<'_>) {}

    /// A hash of what it still demands, at a fixed point. Two states that have the same open
    /// literals, the same bounds on open integers and the same residue must allow the same
    /// completions. Counting is memoised only if every propagator has one. It adds the items that
    /// it reads to `work`.
    fn residue(&mut self, _store: &Store, _work: &mut u64) -> Option<u128> {
        None
    }

    /// A run that `notify` asked for was dropped, or has failed: forget any scratch list of events.
    fn cancel(&mut self) {}
}

/// A propagator runs only when none of an earlier priority is waiting.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Priority {
    /// Nearly constant time.
    Fast,
    /// One pass over its variables.
    Normal,
    /// Matching, sorting or dynamic programming.
    Slow,
    /// A pass over the whole board.
    Last,
}

/// The assignment breaks a constraint. The details are in the [`Store`], which alone makes these.
#[derive(Debug)]
pub struct Conflict(pub(super) ());

/// A propagator's note to itself, from which [`Propagator::explain`] rebuilds a reason.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Hint(pub u32);

impl Hint {
    pub const NONE: Hint = Hint(u32::MAX);
}

/// A reason that [`Store::record`] has copied once, for many conclusions of the same run.
#[derive(Clone, Copy, Debug)]
pub struct Recorded(pub(super) u32);

/// The grounds for a conclusion. Pass a [`Hint`], true literals or a [`Recorded`] reason.
#[derive(Clone, Copy)]
pub enum Because<'a> {
    Hint(Hint),
    Lits(&'a [Lit]),
    Recorded(Recorded),
}

impl From<Hint> for Because<'_> {
    fn from(hint: Hint) -> Self {
        Because::Hint(hint)
    }
}

impl From<Recorded> for Because<'_> {
    fn from(recorded: Recorded) -> Self {
        Because::Recorded(recorded)
    }
}

impl<'a, T: AsRef<[Lit]> + ?Sized> From<&'a T> for Because<'a> {
    fn from(lits: &'a T) -> Self {
        Because::Lits(lits.as_ref())
    }
}

/// Takes a propagator's subscriptions. Each names the tag that [`Propagator::notify`] will get.
pub struct Watcher<'a> {
    pub(super) engine: &'a mut Engine,
    pub(super) propagator: u32,
}

impl Watcher<'_> {
    /// `lit` becomes true.
    pub fn lit(&mut self, lit: Lit, tag: u32) {
        self.engine.listen(self.propagator, Event::True(lit), tag);
    }

    /// `lit` becomes true or false.
    pub fn either(&mut self, lit: Lit, tag: u32) {
        self.lit(lit, tag);
        self.lit(!lit, tag);
    }

    /// The lower bound of `side` rises. This gives its variable order literals. Several steps may
    /// be heard as one, and one is heard on posting.
    pub fn side(&mut self, side: Side, tag: u32) {
        self.engine.ensure_bounds(side.var());
        self.engine.listen(self.propagator, Event::Raised(side), tag);
    }

    /// Either bound of `x` moves.
    pub fn bounds(&mut self, x: IntVar, tag: u32) {
        self.side(x.plain(), tag);
        self.side(x.mirrored(), tag);
    }
}

#[derive(Clone, Copy)]
pub(super) enum Event {
    True(Lit),
    Raised(Side),
}
