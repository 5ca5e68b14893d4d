//! A regular constraint, by Shift-And: the runs of true literals in a line have given lengths, in
//! order.
//!
//! The lengths spell an automaton whose states lie in a row: a gap, one state for each cell of the
//! first run, a gap, and so on. Gaps and runs of any length may repeat. A set of states is a few
//! words, and a step is a shift (Baeza-Yates and Gonnet, 1992), so one pass each way finds every
//! value that no solution has. A reason takes two more passes, and no literal can be left out of it.

use crate::engine::{
    Conflict, Engine, Hint, Lit, Past, Priority, Propagator, Store, Trailed, Watcher,
};

/// One state of the automaton.
#[derive(Clone, Copy)]
pub struct RunState {
    /// The value of the cells that lead into it.
    pub value: bool,
    pub repeats: bool,
}

/// The states in their row. A walk starts in the first and ends in one of the last two.
pub fn run_states(lengths: &[Option<u32>]) -> Vec<RunState> {
    let gap = RunState { value: false, repeats: true };
    let mut states = vec![gap];
    for length in lengths {
        let filled = RunState { value: true, repeats: length.is_none() };
        states.extend((0..length.unwrap_or(1)).map(|_| filled));
        states.push(gap);
    }
    states
}

/// A length is positive, or `None` for any. The runs and their gaps must fit in 1,022 cells.
pub fn post_runs(engine: &mut Engine, line: &[Lit], lengths: &[Option<u32>]) {
    let states = run_states(lengths);
    match states.len().div_ceil(64) {
        1 => Runs::<1>::post(engine, line, &states),
        2 => Runs::<2>::post(engine, line, &states),
        3..=4 => Runs::<4>::post(engine, line, &states),
        _ => Runs::<16>::post(engine, line, &states),
    }
}

struct Runs<const WORDS: usize> {
    line: Box<[Lit]>,
    /// The states that a false cell leads into, and those that a true one does.
    entered: [States<WORDS>; 2],
    repeating: States<WORDS>,
    accepting: States<WORDS>,
    /// Whether one run reaches a fixed point, as it does unless a variable repeats.
    is_idempotent: bool,

    /// Literals before this place on the trail have been taken into account.
    seen: Trailed<u32>,

    /// For each cell, the states that the cells up to it can lead into.
    reached: Box<[States<WORDS>]>,
}

impl<const WORDS: usize> Runs<WORDS> {
    fn post(engine: &mut Engine, line: &[Lit], states: &[RunState]) {
        let those = |test: fn(RunState) -> bool| {
            States::of((0..states.len()).filter(|&state| test(states[state])))
        };
        let open = line.iter().filter(|&&lit| engine.is_open(lit));
        let mut vars: Vec<usize> = open.map(|lit| lit.var().index()).collect();
        vars.sort_unstable();
        if !engine.claim(line.len() * size_of::<States<WORDS>>()) {
            return;
        }
        let seen = engine.trailed(0);
        engine.post(Self {
            line: line.into(),
            entered: [those(|state| !state.value), those(|state| state.value)],
            repeating: those(|state| state.repeats),
            accepting: States::of(states.len().saturating_sub(2)..states.len()),
            is_idempotent: vars.windows(2).all(|pair| pair[0] != pair[1]),
            seen,
            reached: vec![States::NONE; line.len()].into(),
        });
    }

    /// Fills in `reached`, and says whether the line can be accepted.
    fn sweep(&mut self, value_at: impl Fn(usize, Lit) -> Option<bool>) -> bool {
        let mut states = States::of([0]);
        for (cell, &lit) in self.line.iter().enumerate() {
            states = states.raised().or(states.and(self.repeating));
            self.reached[cell] = states;
            if let Some(value) = value_at(cell, lit) {
                states = states.and(self.entered[usize::from(value)]);
            }
        }
        states.meets(self.accepting)
    }

    fn leading_into(&self, states: States<WORDS>) -> States<WORDS> {
        states.lowered().or(states.and(self.repeating))
    }
}

impl<const WORDS: usize> Propagator for Runs<WORDS> {
    fn subscribe(&self, watch: &mut Watcher<'_>) {
        (0..).zip(&self.line).for_each(|(cell, &lit)| watch.either(lit, cell));
    }

    fn priority(&self) -> Priority {
        Priority::Normal
    }

    fn notify(&mut self, store: &mut Store, cell: u32) -> bool {
        store.position(self.line[cell as usize]) >= store.get(self.seen)
    }

    fn propagate(&mut self, store: &mut Store) -> Result<(), Conflict> {
        if !self.sweep(|_, lit| (!store.is_open(lit)).then(|| store.is_true(lit))) {
            return Err(store.conflict(Hint::NONE));
        }
        let (mut viable, mut latest) = (self.accepting, None);
        for (cell, &lit) in self.line.iter().enumerate().rev() {
            viable = viable.and(self.reached[cell]);
            let can_be = self.entered.map(|entered| viable.meets(entered));
            if !store.is_open(lit) {
                viable = viable.and(self.entered[usize::from(store.is_true(lit))]);
            } else if can_be[0] != can_be[1] {
                store.imply(lit.is(can_be[1]), Hint(cell as u32 * 2 + u32::from(can_be[1])))?;
                latest = Some(lit);
            }
            viable = self.leading_into(viable);
        }
        if let Some(latest) = latest.filter(|_| self.is_idempotent) {
            store.set(self.seen, store.position(latest) + 1);
        }
        Ok(())
    }

    fn explain(&mut self, past: Past<'_>, hint: Hint, reason: &mut Vec<Lit>) {
        let is_concluded = |cell: usize| hint != Hint::NONE && cell == hint.0 as usize / 2;
        let value_at = |cell: usize, lit: Lit| match is_concluded(cell) {
            true => Some(hint.0 & 1 == 0),
            false => (!past.is_open(lit)).then(|| past.is_true(lit)),
        };
        self.sweep(value_at);
        // A cell is let go if, even so, no walk gets through with the cells that are still held.
        let mut viable = self.accepting;
        for (cell, &lit) in self.line.iter().enumerate().rev() {
            if let Some(value) = value_at(cell, lit) {
                let is_free = is_concluded(cell) || past.is_fact(lit.is(value));
                if is_free || viable.meets(self.reached[cell]) {
                    viable = viable.and(self.entered[usize::from(value)]);
                    reason.extend((!is_free).then_some(lit.is(value)));
                }
            }
            viable = self.leading_into(viable);
        }
    }
}

/// A set of states, one bit each.
#[derive(Clone, Copy)]
struct States<const WORDS: usize>([u64; WORDS]);

impl<const WORDS: usize> States<WORDS> {
    const NONE: Self = Self([0; WORDS]);

    fn of(states: impl IntoIterator<Item = usize>) -> Self {
        let mut set = Self::NONE;
        states.into_iter().for_each(|state| set.0[state / 64] |= 1 << (state % 64));
        set
    }

    fn and(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] & other.0[word]))
    }

    fn or(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] | other.0[word]))
    }

    fn meets(self, other: Self) -> bool {
        self.and(other).0 != [0; WORDS]
    }

    /// The state after each.
    fn raised(self) -> Self {
        let carry = |word: usize| word.checked_sub(1).map_or(0, |below| self.0[below] >> 63);
        Self(std::array::from_fn(|word| self.0[word] << 1 | carry(word)))
    }

    /// The state before each.
    fn lowered(self) -> Self {
        let carry = |word: usize| self.0.get(word + 1).map_or(0, |above| above << 63);
        Self(std::array::from_fn(|word| self.0[word] >> 1 | carry(word)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::testing::{Booleans, check_propagator};

    fn has_runs(line: &[bool], lengths: &[Option<u32>]) -> bool {
        let runs: Vec<_> = line.split(|&on| !on).filter(|run| !run.is_empty()).collect();
        runs.len() == lengths.len()
            && runs.iter().zip(lengths).all(|(run, n)| n.is_none_or(|n| n as usize == run.len()))
    }

    #[test]
    fn agrees_with_measuring_the_runs() {
        let clues: [&[Option<u32>]; 8] = [
            &[],
            &[Some(3)],
            &[None],
            &[Some(1), Some(2)],
            &[Some(2), None],
            &[None, Some(1), None],
            &[Some(1), Some(1), Some(1)],
            &[Some(4), Some(4)],
        ];
        for (cells, lengths) in [0, 3, 8].into_iter().flat_map(|n| clues.map(|clue| (n, clue))) {
            check_propagator(
                Booleans(cells),
                |engine, line| post_runs(engine, line, lengths),
                |line| has_runs(line, lengths),
            );
        }
    }

    #[test]
    fn a_variable_may_repeat() {
        let places = [(0, true), (1, true), (2, true), (1, false), (3, true), (0, true), (2, true)];
        for lengths in [&[Some(2), Some(1)][..], &[None, None], &[Some(1), None, Some(1)]] {
            check_propagator(
                Booleans(4),
                |engine, lits| post_runs(engine, &places.map(|(at, is)| lits[at].is(is)), lengths),
                |values| has_runs(&places.map(|(at, is)| values[at] == is), lengths),
            );
        }
    }

    #[test]
    fn states_carry_from_word_to_word() {
        fn stretch<T: Copy>(ends: &[T], middle: T, length: usize) -> Vec<T> {
            [&ends[..4], &vec![middle; length], &ends[4..]].concat()
        }
        for middle in [58, 60, 62, 126, 300] {
            let lengths = [Some(1), Some(middle as u32 + 2), None];
            check_propagator(
                Booleans(8),
                |engine, lits| post_runs(engine, &stretch(lits, Lit::TRUE, middle), &lengths),
                |values| has_runs(&stretch(values, true, middle), &lengths),
            );
        }
    }

    #[test]
    fn the_overlap_of_a_long_run_is_filled_without_search() {
        let mut engine = Engine::new(Default::default());
        let line = engine.new_lits(5);
        post_runs(&mut engine, &line, &[Some(4)]);
        assert!(engine.settle());
        let filled: Vec<bool> = line.iter().map(|&lit| engine.is_true(lit)).collect();
        assert_eq!(filled, [false, true, true, true, false]);
    }
}
