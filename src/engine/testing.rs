//! The harness that every propagator's tests share. Brute force is the judge.
//!
//! ```ignore
//! check_propagator(
//!     Booleans(5),
//!     |engine, lits| post_at_most(engine, lits, 2),
//!     |values| values.iter().filter(|&&value| value).count() <= 2,
//! );
//! ```
//!
//! Its cost grows with the number of assignments, so keep that to some thousands.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;
use std::sync::Arc;

use super::decide::Choice;
use super::propagate::Halt;
use super::store::Reason;
use super::tuning::STEP_WORK;
use super::{Budget, Engine, IntVar, Lit, Outcome, Random, Stop, Techniques};

const WALKS: usize = 40;

/// So many literals. The closures get `&[Lit]` and `&[bool]`.
pub struct Booleans(pub usize);

/// An integer in each range. The closures get `&[IntVar]` and `&[i64]`. They are tried both with
/// value literals and with bounds alone.
pub struct Integers(pub Vec<RangeInclusive<i64>>);

/// The variables of a test. For a pair `(Booleans, Integers)` the closures get pairs of vectors.
pub trait Scope {
    type Vars: ?Sized;
    type Values: ?Sized;

    fn parts(&self) -> (usize, &[RangeInclusive<i64>]);
    fn vars(both: &(Vec<Lit>, Vec<IntVar>)) -> &Self::Vars;
    fn values(both: &Assignment) -> &Self::Values;
}

type Assignment = (Vec<bool>, Vec<i64>);

/// Checks that what `post` adds means `holds`, each time with other [`Techniques`]:
///
/// - enumeration finds exactly the solutions, with learning on and off, and under a condition;
/// - so it does when some variables are fixed before posting, and when search is stopped and resumed;
/// - a count that is memoised is right, whether or not the sweep rests;
/// - along random decisions and backjumps, every reason was true in time and forces its conclusion.
///   A reason that mentions a variable which `post` made is checked only for being true in time.
pub fn check_propagator<S: Scope>(
    scope: S,
    post: impl Fn(&mut Engine, &S::Vars),
    holds: impl Fn(&S::Values) -> bool,
) {
    let (lit_count, ranges) = scope.parts();
    let everything = assignments(lit_count, ranges);
    let solutions: Vec<Assignment> =
        everything.iter().filter(|&both| holds(S::values(both))).cloned().collect();
    let mut random = Random::new(everything.len() as u64 ^ (solutions.len() as u64) << 32);
    for has_values in [true, false].into_iter().take(if ranges.is_empty() { 1 } else { 2 }) {
        let mut draws = Random::new(random.bits());
        let mut blank =
            || Trial::new(lit_count, ranges, has_values, Techniques::random(&mut draws));
        for is_conditional in [false, true] {
            let mut posted = || {
                let mut trial = blank();
                trial.condition = if is_conditional { trial.engine.new_lit() } else { Lit::TRUE };
                trial.engine.under(trial.condition, |engine| post(engine, S::vars(&trial.vars)));
                trial
            };
            posted().walk(&solutions, &mut random);
            for is_learning in [true, false] {
                let mut trial = posted();
                trial.engine.set_learning(is_learning);
                trial.engine.randomize(random.bits());
                trial.expect(&[trial.condition], &solutions);
                if is_conditional && is_learning {
                    trial.expect(&[!trial.condition], &everything);
                }
            }
            let mut trial = posted();
            trial.interruptions = Some(Random::new(random.bits()));
            trial.expect(&[trial.condition], &solutions);
            posted().probe(&everything, &solutions, &mut random);
            let all = solutions.len() + if is_conditional { everything.len() } else { 0 };
            for credit in [u64::MAX, 10] {
                let count = posted().memoised_count(credit, &mut random);
                assert_eq!(count, all as u64, "a residue leaves something out");
            }
        }
        for is_settled in [true, false] {
            let mut trial = blank();
            let sample = &everything[random.below(everything.len())];
            let facts = trial.some_lits_of(sample, &mut random);
            facts.iter().for_each(|&fact| trial.engine.add_clause([fact]));
            let left = trial.those_with(&facts, &solutions);
            assert!(!is_settled || trial.engine.settle());
            post(&mut trial.engine, S::vars(&trial.vars));
            trial.expect(&[], &left);
        }
    }
}

struct Trial {
    engine: Engine,
    vars: (Vec<Lit>, Vec<IntVar>),
    condition: Lit,
    /// Literals made for assumptions, with the integer's place and the value that they stand for.
    equalities: Vec<(Lit, usize, i64)>,
    /// If there is one, it chooses the moments at which search is stopped.
    interruptions: Option<Random>,
}

impl Trial {
    fn new(
        lit_count: usize,
        ranges: &[RangeInclusive<i64>],
        has_values: bool,
        techniques: Techniques,
    ) -> Trial {
        let mut engine = Engine::new(techniques);
        let lits = engine.new_lits(lit_count);
        let new_int = |range: &RangeInclusive<i64>| match has_values {
            true => engine.new_int_among(range.clone()),
            false => engine.new_int(*range.start(), *range.end()),
        };
        let ints: Vec<IntVar> = ranges.iter().map(new_int).collect();
        lits.iter().for_each(|&lit| engine.mark_answer(lit));
        ints.iter().for_each(|&x| engine.mark_answer_int(x));
        // Learning is what is on trial, so the engine is not to pass it over.
        engine.learn_from_the_start();
        Trial {
            engine,
            vars: (lits, ints),
            condition: Lit::TRUE,
            equalities: Vec::new(),
            interruptions: None,
        }
    }

    fn current(&self) -> Assignment {
        let fixed = |&x| self.engine.fixed(x).expect("a solution fixes every integer");
        let (lits, ints) = &self.vars;
        (
            lits.iter().map(|&lit| self.engine.is_true(lit)).collect(),
            ints.iter().map(fixed).collect(),
        )
    }

    fn resume(&mut self) -> Outcome {
        if let Some(random) = &mut self.interruptions {
            self.engine.set_stop(Stop::default().on(Arc::new(true.into())));
            self.engine.limits.work_to_poll = random.below(20 * STEP_WORK);
            let outcome = self.engine.resume(Budget::UNLIMITED);
            self.engine.set_stop(Stop::default());
            if outcome != Outcome::Stopped {
                return outcome;
            }
        }
        self.engine.resume(Budget::UNLIMITED)
    }

    fn expect(&mut self, assumptions: &[Lit], expected: &[Assignment]) {
        let mut missing: BTreeSet<&Assignment> = expected.iter().collect();
        self.engine.begin(assumptions);
        while self.resume() == Outcome::Solved {
            let found = self.current();
            assert!(missing.remove(&found), "{found:?} is no solution, or was found twice");
        }
        assert!(
            missing.is_empty(),
            "lost {} solutions, such as {:?}",
            missing.len(),
            missing.first()
        );
    }

    /// The condition counts as part of the answer.
    fn memoised_count(&mut self, credit: u64, random: &mut Random) -> u64 {
        self.interruptions = Some(Random::new(random.bits()));
        self.engine.store.techniques.memoisation_credit = credit;
        self.engine.mark_answer(self.condition);
        self.engine.memoise(u64::MAX);
        self.engine.begin(&[]);
        let found = std::iter::from_fn(|| (self.resume() == Outcome::Solved).then_some(()));
        found.count() as u64 + self.engine.recalled()
    }

    /// Solves under random assumptions, so that much is learnt, and then enumerates.
    fn probe(&mut self, everything: &[Assignment], solutions: &[Assignment], random: &mut Random) {
        for _ in 0..WALKS / 2 {
            let mut assumed =
                self.some_lits_of(&everything[random.below(everything.len())], random);
            let is_possible = !self.those_with(&assumed, solutions).is_empty();
            assumed.insert(random.below(assumed.len() + 1), self.condition);
            let outcome = self.engine.solve(&assumed, Budget::UNLIMITED);
            assert_eq!(outcome == Outcome::Solved, is_possible, "assuming {assumed:?}");
            if !is_possible {
                let core = self.engine.core();
                assert!(core.iter().all(|lit| assumed.contains(lit)), "a core is of assumptions");
                assert_eq!(self.those_with(core, solutions).first(), None, "the core is {core:?}");
            }
        }
        self.expect(&[self.condition], solutions);
    }

    fn some_lits_of(&mut self, (truths, values): &Assignment, random: &mut Random) -> Vec<Lit> {
        let mut lits: Vec<Lit> =
            self.vars.0.iter().zip(truths).map(|(lit, &is)| lit.is(is)).collect();
        lits.retain(|_| random.below(3) == 0);
        for (place, &value) in values.iter().enumerate() {
            if random.below(3) == 0 {
                let lit = self.engine.equals(self.vars.1[place], value);
                self.equalities.push((lit, place, value));
                lits.push(lit);
            }
        }
        random.shuffle(&mut lits);
        lits
    }

    fn those_with(&self, lits: &[Lit], solutions: &[Assignment]) -> Vec<Assignment> {
        let meanings = self.meanings(lits).expect("these literals are the test's own");
        solutions.iter().filter(|both| meanings.iter().all(|is| is.holds(both))).cloned().collect()
    }

    /// Makes random decisions and backjumps, and checks every reason on the way.
    fn walk(&mut self, solutions: &[Assignment], random: &mut Random) {
        if !self.engine.settle() {
            return;
        }
        for _ in 0..WALKS {
            let start = self.engine.trail.len();
            while let Some(choice) = self.random_choice(random) {
                self.engine.decide(choice, false);
                if let Err(Halt::Conflict) = self.engine.propagate() {
                    self.engine.collect_conflict();
                    self.check_clause(&self.engine.analysis.conflict, solutions);
                    break;
                }
            }
            // Reasons are asked for late, as conflict analysis does.
            for position in start..self.engine.trail.len() {
                let lit = self.engine.trail[position];
                if self.engine.origin(lit).reason != Reason::Decision {
                    let mut clause = self.engine.explained(lit).to_vec();
                    let past = self.engine.now().before(lit);
                    assert!(clause.iter().all(|&other| past.is_false(other)), "a reason came late");
                    clause.push(lit);
                    self.check_clause(&clause, solutions);
                }
            }
            let level = random.below(self.engine.level() as usize) * usize::from(random.coin());
            self.engine.backtrack(level as u32);
        }
    }

    fn random_choice(&self, random: &mut Random) -> Option<Choice> {
        let engine = &self.engine;
        let mut lits = self.vars.0.clone();
        let mut choices = vec![Choice::Lit(self.condition); 3];
        for &x in &self.vars.1 {
            lits.extend(engine.value_lits(x).iter().map(|pair| pair.1));
            if engine.has_order_lits(x) && engine.fixed(x).is_none() {
                let choice =
                    Choice::AtLeast(x.plain(), random.between(engine.min(x) + 1, engine.max(x)));
                choices.extend([choice, choice.opposite()]);
            }
        }
        choices.extend(lits.iter().map(|lit| Choice::Lit(lit.is(random.coin()))));
        choices.retain(|&choice| engine.truth_of(choice).is_none());
        choices.get(random.below(choices.len())).copied()
    }

    fn check_clause(&self, clause: &[Lit], solutions: &[Assignment]) {
        let Some(meanings) = self.meanings(clause) else { return };
        if let Some(lost) = solutions.iter().find(|both| !meanings.iter().any(|is| is.holds(both)))
        {
            panic!("a reason claims one of {meanings:?}, which rules out the solution {lost:?}");
        }
    }

    fn meanings(&self, lits: &[Lit]) -> Option<Vec<Meaning>> {
        lits.iter().map(|&lit| self.meaning(lit)).collect()
    }

    fn meaning(&self, lit: Lit) -> Option<Meaning> {
        let (engine, (lits, ints)) = (&self.engine, &self.vars);
        if let Some(place) = lits.iter().position(|own| own.var() == lit.var()) {
            return Some(Meaning::Boolean(place, lit.is_positive()));
        } else if lit.var() == self.condition.var() || lit.var() == Lit::TRUE.var() {
            return Some(Meaning::Constant(lit.is_positive()));
        }
        let value_lits = ints.iter().enumerate().flat_map(|(place, &x)| {
            engine.value_lits(x).iter().map(move |&(value, lit)| (lit, place, value))
        });
        let mut equalities = self.equalities.iter().copied().chain(value_lits);
        if let Some((own, place, value)) = equalities.find(|(own, ..)| own.var() == lit.var()) {
            let meaning = if own == lit { Meaning::Equal } else { Meaning::Unequal };
            return Some(meaning(place, value));
        }
        let node = engine.integers.node(engine.integers.node_of(lit)?);
        let place = ints.iter().position(|&x| x == node.side.var())?;
        let meaning = if node.side.is_mirrored() { Meaning::AtMost } else { Meaning::AtLeast };
        Some(meaning(place, node.side.image(node.bound)))
    }
}

/// What a literal says of the test's variable at some place.
#[derive(Debug)]
enum Meaning {
    Constant(bool),
    Boolean(usize, bool),
    Equal(usize, i64),
    Unequal(usize, i64),
    AtLeast(usize, i64),
    AtMost(usize, i64),
}

impl Meaning {
    fn holds(&self, (truths, values): &Assignment) -> bool {
        match *self {
            Meaning::Constant(truth) => truth,
            Meaning::Boolean(place, truth) => truths[place] == truth,
            Meaning::Equal(place, value) => values[place] == value,
            Meaning::Unequal(place, value) => values[place] != value,
            Meaning::AtLeast(place, value) => values[place] >= value,
            Meaning::AtMost(place, value) => values[place] <= value,
        }
    }
}

fn assignments(lit_count: usize, ranges: &[RangeInclusive<i64>]) -> Vec<Assignment> {
    let mut rows = vec![Vec::new()];
    for range in ranges {
        let extended =
            |row: &Vec<i64>| range.clone().map(|v| [row, &[v][..]].concat()).collect::<Vec<_>>();
        rows = rows.iter().flat_map(extended).collect();
    }
    let truths = |bits: usize| (0..lit_count).map(|place| bits >> place & 1 == 1).collect();
    (0..1 << lit_count)
        .flat_map(|bits| rows.iter().map(move |row| (truths(bits), row.clone())))
        .collect()
}

impl Scope for Booleans {
    type Vars = [Lit];
    type Values = [bool];

    fn parts(&self) -> (usize, &[RangeInclusive<i64>]) {
        (self.0, &[])
    }

    fn vars(both: &(Vec<Lit>, Vec<IntVar>)) -> &[Lit] {
        &both.0
    }

    fn values(both: &Assignment) -> &[bool] {
        &both.0
    }
}

impl Scope for Integers {
    type Vars = [IntVar];
    type Values = [i64];

    fn parts(&self) -> (usize, &[RangeInclusive<i64>]) {
        (0, &self.0)
    }

    fn vars(both: &(Vec<Lit>, Vec<IntVar>)) -> &[IntVar] {
        &both.1
    }

    fn values(both: &Assignment) -> &[i64] {
        &both.1
    }
}

impl Scope for (Booleans, Integers) {
    type Vars = (Vec<Lit>, Vec<IntVar>);
    type Values = Assignment;

    fn parts(&self) -> (usize, &[RangeInclusive<i64>]) {
        (self.0.0, &self.1.0)
    }

    fn vars(both: &Self::Vars) -> &Self::Vars {
        both
    }

    fn values(both: &Assignment) -> &Assignment {
        both
    }
}
