//! Tests of the engine as a whole.

use std::time::{Duration, Instant};

use super::testing::{Booleans, Integers, check_propagator};
use super::*;

/// `low < high`, by bounds.
struct Less {
    low: IntVar,
    high: IntVar,
}

impl Propagator for Less {
    fn subscribe(&self, watch: &mut Watcher<'_>) {
        watch.side(self.low.plain(), 0);
        watch.side(self.high.mirrored(), 0);
    }

    fn propagate(&mut self, store: &mut Store) -> Result<(), Conflict> {
        store.set_min(self.high, store.min(self.low) + 1, Hint(0))?;
        store.set_max(self.low, store.max(self.high) - 1, Hint(1))
    }

    fn explain(&mut self, past: Past<'_>, hint: Hint, reason: &mut Vec<Lit>) {
        match hint {
            Hint(0) => past.explain_min(self.low, past.min(self.low), reason),
            _ => past.explain_max(self.high, past.max(self.high), reason),
        }
    }
}

/// Never holds, and says so only when both integers are fixed.
struct Never([IntVar; 2]);

impl Propagator for Never {
    fn subscribe(&self, watch: &mut Watcher<'_>) {
        self.0.iter().for_each(|&x| watch.bounds(x, 0));
    }

    fn propagate(&mut self, store: &mut Store) -> Result<(), Conflict> {
        let mut reason = Vec::new();
        for x in self.0 {
            let Some(value) = store.fixed(x) else { return Ok(()) };
            store.now().explain_value(x, value, &mut reason);
        }
        Err(store.conflict(&reason))
    }
}

fn settings() -> [Techniques; 3] {
    let shipped = Techniques::default();
    [shipped, Techniques::eager(), Techniques { cover_lookahead: false, ..shipped }]
}

fn count(engine: &mut Engine) -> usize {
    engine.begin(&[]);
    std::iter::from_fn(|| (engine.resume(Budget::UNLIMITED) == Outcome::Solved).then_some(()))
        .count()
}

/// Each of `pigeons` sits in one of `holes`, and no two share one.
fn pigeonhole(pigeons: usize, holes: usize, is_answer: bool, techniques: Techniques) -> Engine {
    let mut engine = Engine::new(techniques);
    let seats: Vec<Vec<Lit>> = (0..pigeons).map(|_| engine.new_lits(holes)).collect();
    for row in &seats {
        engine.add_exactly_one(row);
        row.iter().filter(|_| is_answer).for_each(|&lit| engine.mark_answer(lit));
    }
    for hole in 0..holes {
        engine.add_at_most_one(&seats.iter().map(|row| row[hole]).collect::<Vec<_>>());
    }
    engine
}

#[test]
fn random_clauses_and_groups_agree_with_brute_force() {
    let mut random = Random::new(1);
    for _ in 0..60 {
        let mut lists = |count: usize, len: usize| -> Vec<Vec<(usize, bool)>> {
            let mut list = || (0..len).map(|_| (random.below(9), random.coin())).collect();
            (0..count).map(|_| list()).collect()
        };
        let (clauses, groups) = (lists(18, 3), lists(1, 4));
        let lits_of = |list: &[(usize, bool)], lits: &[Lit]| -> Vec<Lit> {
            list.iter().map(|&(place, sign)| lits[place].is(sign)).collect()
        };
        let trues = |list: &[(usize, bool)], values: &[bool]| {
            list.iter().filter(|&&(place, sign)| values[place] == sign).count()
        };
        check_propagator(
            Booleans(9),
            |engine, lits| {
                clauses.iter().for_each(|clause| engine.add_clause(lits_of(clause, lits)));
                groups.iter().for_each(|group| engine.add_at_most_one(&lits_of(group, lits)));
            },
            |values| {
                clauses.iter().all(|clause| trues(clause, values) >= 1)
                    && groups.iter().all(|group| trues(group, values) <= 1)
            },
        );
    }
}

#[test]
fn bounds_agree_with_brute_force() {
    for pairs in [&[(0, 1), (1, 2)][..], &[(0, 1), (2, 1)], &[(0, 1), (1, 2), (2, 0)], &[(0, 0)]] {
        check_propagator(
            Integers(vec![-3..=12, 0..=13, -2..=11]),
            |engine, xs| {
                pairs
                    .iter()
                    .for_each(|&(low, high)| engine.post(Less { low: xs[low], high: xs[high] }));
            },
            |values| pairs.iter().all(|&(low, high)| values[low] < values[high]),
        );
    }
}

#[test]
fn refutes_a_pigeonhole_through_restarts_and_reductions() {
    let mut engine = pigeonhole(9, 8, false, Techniques::default());
    assert_eq!(engine.solve(&[], Budget(10)), Outcome::OutOfBudget);
    assert_eq!(engine.resume(Budget::UNLIMITED), Outcome::Exhausted);
    assert!(engine.statistics().conflicts > tuning::FIRST_REDUCTION);
}

#[test]
fn refutes_a_pigeonhole_of_answers() {
    for techniques in settings() {
        assert_eq!(count(&mut pigeonhole(8, 7, true, techniques)), 0);
    }
}

#[test]
fn counts_permutations() {
    for techniques in settings() {
        assert_eq!(count(&mut pigeonhole(7, 7, true, techniques)), 5040);
    }
}

#[test]
fn random_exact_covers_with_side_clauses_agree_with_brute_force() {
    let mut random = Random::new(2);
    for _ in 0..30 {
        let mut subset = |len: usize| {
            let mut places: Vec<usize> = (0..11).collect();
            random.shuffle(&mut places);
            places[..len].to_vec()
        };
        let (exact, loose, side) = ([3, 4, 3, 5].map(&mut subset), subset(3), subset(4));
        let trues =
            |places: &[usize], values: &[bool]| places.iter().filter(|&&i| values[i]).count();
        check_propagator(
            Booleans(11),
            |engine, lits| {
                let pick = |places: &[usize]| places.iter().map(|&i| lits[i]).collect::<Vec<_>>();
                exact.iter().for_each(|group| engine.add_exactly_one(&pick(group)));
                engine.add_at_most_one(&pick(&loose));
                engine.add_clause(pick(&side));
            },
            |values| {
                exact.iter().all(|group| trues(group, values) == 1)
                    && trues(&loose, values) <= 1
                    && trues(&side, values) >= 1
            },
        );
    }
}

#[test]
fn helpers_do_not_multiply_solutions() {
    let mut engine = Engine::new(Techniques::default());
    let (helper, answer) = (engine.new_int(0, 1000), engine.new_int(0, 2000));
    engine.new_lits(5);
    engine.post(Less { low: answer, high: helper });
    engine.mark_answer_int(answer);
    assert_eq!(count(&mut engine), 1000);
}

#[test]
fn counting_a_wide_domain_recycles_its_literals() {
    let mut engine = Engine::new(Techniques::default());
    let x = engine.new_int(i64::MAX - 99_999, i64::MAX);
    engine.mark_answer_int(x);
    assert_eq!(count(&mut engine), 100_000);
    assert!(engine.var_count() < 50);
}

#[test]
fn a_long_search_recycles_the_literals_that_it_has_learnt() {
    let mut engine = Engine::new(Techniques::eager());
    let vars = [engine.new_int(0, 3000), engine.new_int(0, 3)];
    engine.post(Never(vars));
    assert_eq!(engine.solve(&[], Budget(200_000)), Outcome::Exhausted);
    assert!(engine.var_count() < 1000, "{}", engine.var_count());
}

#[test]
fn creeping_bounds_honour_the_stop_signal_in_bounded_memory() {
    let mut engine = Engine::new(Techniques::eager());
    let (x, y) = (engine.new_int(0, 1 << 60), engine.new_int(0, 1 << 60));
    let condition = engine.new_lit();
    engine.under(condition, |engine| {
        engine.post(Less { low: x, high: y });
        engine.post(Less { low: y, high: x });
    });
    engine.set_stop(Stop::default().at(Instant::now() + Duration::from_millis(20)));
    assert_eq!(engine.solve(&[condition], Budget::UNLIMITED), Outcome::Stopped);
    assert!(engine.var_count() < 50);
}

#[test]
fn a_search_near_the_memory_limit_forgets_clauses() {
    let run = |limit: usize| {
        let mut engine = pigeonhole(9, 8, false, Techniques::default());
        engine.set_stop(Stop::default().within(limit));
        (engine.solve(&[], Budget::UNLIMITED), engine.memory())
    };
    let (outcome, unlimited) = run(usize::MAX);
    assert_eq!(outcome, Outcome::Exhausted);
    assert_eq!(run(unlimited / 2).0, Outcome::Exhausted);
    assert_eq!(run(1000).0, Outcome::Stopped);
}

#[test]
fn engines_share_one_memory_limit_and_give_their_memory_back() {
    let stop = Stop::default().within(1 << 20);
    let sized = || {
        let mut engine = Engine::new(Techniques::default());
        engine.set_stop(stop.clone());
        engine.claim(600_000).then_some(engine)
    };
    assert!(sized().is_some() && sized().is_some());
    let both = [sized(), sized()];
    assert!(both[0].is_some() && both[1].is_none());
    assert_eq!(stop.shortage(), Some(Shortage::Limit(1 << 20)));
}

#[test]
fn a_problem_that_was_not_wholly_stated_is_never_solved() {
    let mut engine = Engine::new(Techniques::default());
    engine.set_stop(Stop::default().at(Instant::now()));
    engine.add_clause([]);
    engine.set_stop(Stop::default());
    assert_eq!(engine.solve(&[], Budget::UNLIMITED), Outcome::Stopped);
}
