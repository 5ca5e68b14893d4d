//! Random models of every core node against brute force, and models too wide for that.

use std::sync::Arc;

use super::testing::{check_in_parts, check_model};
use super::{Control, FindType, Search, Step, Stop, Symmetries, Techniques, count};
use crate::board::Size;
use crate::diagnostic::{Source, Span};
use crate::engine::Random;
use crate::model::{Builder, Constraint, Model, Objective, Overflow, Role, Sum, Unknown};
use crate::value::{Collection, Condition, Domain, Term, UnknownKind, Value};

struct Generator {
    random: Random,
    builder: Builder,
    terms: Vec<Term>,
    conditions: Vec<Condition>,
}

impl Generator {
    fn model(seed: u64) -> Model {
        let (random, builder) = (Random::new(seed), Builder::default());
        let mut generator =
            Generator { random, builder, terms: Vec::new(), conditions: Vec::new() };
        generator.add_unknowns();
        let count = 1 + generator.random.below(4);
        let conditions: Vec<Condition> = (0..count).map(|_| generator.condition(3)).collect();
        let (term, is_maximized) = (generator.term(2), generator.random.coin());
        let objective =
            (generator.random.below(4) == 0).then_some(Objective { term, is_maximized });
        Model { objective, ..finish(generator.builder, conditions) }
    }

    /// Mostly Booleans, or small integers, or a wide one among them.
    fn add_unknowns(&mut self) {
        let shapes: [(usize, &[i64]); 5] =
            [(7, &[3]), (2, &[2, 4, 4, 5]), (1, &[3, 12, 14]), (1, &[3, 70]), (1, &[300])];
        let (booleans, sizes) = shapes[self.random.below(shapes.len())];
        for _ in 0..booleans {
            let role = self.role();
            self.conditions.push(self.builder.unknown_bool(role));
        }
        for &size in sizes {
            let low = match self.random.below(30) {
                0 => i64::MIN,
                1 => i64::MAX - size + 1,
                _ => self.random.between(-size, 3),
            };
            let hole = (self.random.below(3) == 0).then(|| low + self.random.between(0, size - 1));
            let domain = Domain::from_values((low..=low + (size - 1)).filter(|&v| Some(v) != hole));
            let role = self.role();
            self.terms.extend(self.builder.unknown_int(role, &domain));
        }
    }

    fn role(&mut self) -> Role {
        if self.random.below(4) == 0 { Role::Helper } else { Role::Answer }
    }

    fn term(&mut self, depth: usize) -> Term {
        if depth > 0
            && self.random.below(3) > 0
            && let Ok(term) = self.compound_term(depth - 1)
        {
            self.terms.push(term);
            return term;
        }
        self.terms[self.random.below(self.terms.len()) * usize::from(self.random.below(8) > 0)]
    }

    fn compound_term(&mut self, depth: usize) -> Result<Term, Overflow> {
        let a = self.term(depth);
        let b = match self.random.below(4) {
            0 => self.builder.constant(self.random.between(-4, 4)),
            _ => self.term(depth),
        };
        Ok(match self.random.below(14) {
            0 => self.builder.product(a, b)?,
            1 => self.builder.quotient(a, b)?,
            2 => self.builder.remainder(a, b),
            3 => self.builder.abs(a)?,
            4 => self.builder.min(vec![a, b]),
            5 => self.builder.max(vec![a, b, self.terms[0]]),
            6 => {
                let options = vec![b, self.term(depth), self.terms[0]];
                let index = self.builder.clamp(a, 0, 2);
                self.builder.element(index, options)
            }
            7 => {
                let index = self.builder.clamp(a, 0, 4);
                self.builder.lookup(index, (0..5).map(|_| self.random.between(-2, 3)).collect())
            }
            8 | 9 => {
                let (count, most) = (1 + self.random.below(8), self.random.between(0, 1) * 3);
                let part = |_| (self.random.between(1 - most, 1 + most), self.condition(depth));
                let conditions = (0..count).map(part).collect();
                let sum = Sum { conditions, ..Sum::default() };
                self.builder.linear(sum.plus(self.random.between(-1, 2) / 2, a))?
            }
            10 => {
                let chain = self.builder.chain(vec![a, b, self.terms[0]])?;
                // Enough runs for the prefix sums to be kept.
                (0..7).try_for_each(|_| self.builder.run_sum(chain, 0..3).map(drop))?;
                self.builder.run_sum(chain, self.random.below(2)..3)?
            }
            11 => self.builder.linear(Sum::of(a).plus(-1, b))?,
            _ => {
                let [x, y, constant] = [(); 3].map(|()| self.random.between(-3, 3));
                self.builder.linear(Sum::default().plus(x, a).plus(y, b).plus_constant(constant))?
            }
        })
    }

    fn condition(&mut self, depth: usize) -> Condition {
        if depth == 0 || self.random.below(8) == 0 {
            let condition = self.conditions[self.random.below(self.conditions.len())];
            return condition.negated_if(self.random.coin());
        }
        let condition = match self.random.below(9) {
            0 | 1 => {
                let count = 2 + self.random.below(3);
                let parts: Vec<Condition> = (0..count).map(|_| self.condition(depth - 1)).collect();
                self.builder.all(parts)
            }
            2 => {
                let (a, b) = (self.condition(depth - 1), self.condition(depth - 1));
                self.builder.same(a, b)
            }
            kind => self.test(kind, depth),
        };
        self.conditions.push(condition);
        condition.negated_if(self.random.coin())
    }

    fn test(&mut self, kind: usize, depth: usize) -> Condition {
        let term = self.term(depth);
        let (min, max) = self.builder.bounds(term);
        let [a, b, c] = [(); 3].map(|()| self.random.between(min, max));
        match kind {
            3 => self.builder.equals(term, a),
            4 => self.builder.at_most(term, a),
            5 => self.builder.within(term, &Domain::from_ranges([(a, a), (b.min(c), b.max(c))])),
            _ => {
                let other = self.term(depth - 1);
                let compare = if kind == 6 { Builder::terms_ordered } else { Builder::terms_equal };
                compare(&mut self.builder, term, other).unwrap_or(Condition::TRUE)
            }
        }
    }
}

fn finish(builder: Builder, conditions: impl IntoIterator<Item = Condition>) -> Model {
    let constraint = |condition| Constraint { condition, instance: None };
    Model { constraints: conditions.into_iter().map(constraint).collect(), ..builder.finish() }
}

fn techniques(seed: u64) -> Techniques {
    Techniques::random(&mut Random::new(!seed))
}

fn first_step(model: Model) -> Step {
    Search::new(Arc::new(model), Control::default()).next_solution().unwrap()
}

#[test]
fn random_models_agree_with_brute_force() {
    let models = std::env::var("PUZ_RANDOM_MODELS").map_or(300, |count| count.parse().unwrap());
    let solvable = (0..models)
        .filter(|&seed| check_model(&Generator::model(seed), techniques(seed)) > 0)
        .count();
    assert!(solvable as u64 > models / 4, "the generator should not make mere contradictions");
}

#[test]
fn threads_and_shards_agree_with_brute_force() {
    (0..24).for_each(|seed| check_in_parts(&Generator::model(seed), techniques(seed)));
}

#[test]
fn a_portfolio_agrees_with_counting_pigeons() {
    for (holes, has_solution) in [(5, false), (6, true)] {
        let mut builder = Builder::default();
        let seats =
            [(); 6].map(|()| builder.unknown_int(Role::Answer, &Domain::range(1, holes)).unwrap());
        let pairs = (0..6).flat_map(|a| (0..a).map(move |b| (a, b)));
        let apart: Vec<_> =
            pairs.map(|(a, b)| !builder.terms_equal(seats[a], seats[b]).unwrap()).collect();
        let control = Control { threads: 3, techniques: Techniques::eager(), ..Control::default() };
        let step = Search::new(Arc::new(finish(builder, apart)), control).next_solution().unwrap();
        assert_eq!(matches!(step, Step::Exhausted), !has_solution);
    }
}

#[test]
fn dense_differences_keep_their_solutions() {
    let mut random = Random::new(3);
    for _ in 0..10 {
        let mut builder = Builder::default();
        let xs = [(); 6].map(|()| builder.unknown_int(Role::Answer, &Domain::range(0, 3)).unwrap());
        let hidden = [(); 6].map(|()| random.between(0, 3));
        let bound = |_| {
            let (a, b) = (random.below(6), random.below(6));
            let difference = builder.linear(Sum::of(xs[a]).plus(-1, xs[b])).unwrap();
            builder.at_most(difference, hidden[a] - hidden[b] + random.between(0, 3))
        };
        let bounds: Vec<Condition> = (0..400).map(bound).collect();
        assert!(check_model(&finish(builder, bounds), Techniques::default()) > 0);
    }
}

#[test]
fn a_cycle_of_wide_differences_is_refuted_at_once() {
    let mut builder = Builder::default();
    let xs =
        [(); 3].map(|()| builder.unknown_int(Role::Answer, &Domain::range(0, 1 << 60)).unwrap());
    let rises = [0, 1, 2].map(|i| !builder.terms_ordered(xs[(i + 1) % 3], xs[i]).unwrap());
    assert!(matches!(first_step(finish(builder, rises)), Step::Exhausted));
}

#[test]
fn counts_shadings_up_to_the_symmetries_that_the_rules_leave() {
    let classes = |rule: fn(&mut Builder, &[Condition]) -> Condition| {
        let mut builder = Builder::default();
        let cells: Vec<Condition> = (0..9).map(|_| builder.unknown_bool(Role::Answer)).collect();
        let rule = rule(&mut builder, &cells);
        let mut model = finish(builder, [rule]);
        model.unknowns.push(Unknown {
            name: "shaded".into(),
            role: Role::Answer,
            kind: UnknownKind::Plain,
            is_indexed: true,
            value: Collection::grid(Size::new(3, 3), cells.into_iter().map(Value::from).collect())
                .into(),
            place: Arc::new(Source::new("test", "")).at(Span::default()),
        });
        let symmetries = Symmetries::of(&model, None, &[FindType::default()], &Stop::default());
        count(Arc::new(model), Control::default(), Some(&symmetries.unwrap())).unwrap().solutions
    };
    assert_eq!(classes(|_, _| Condition::TRUE), 102);
    // The sides of the middle row are shaded, which leaves the flips: Burnside's lemma by hand.
    assert_eq!(classes(|builder, cells| builder.and(cells[3], cells[5])), (128 + 16 + 32 + 16) / 4);
    // Nothing but the identity keeps a corner and its neighbour in place.
    assert_eq!(classes(|builder, cells| builder.and(cells[0], cells[1])), 128);
}

#[test]
fn a_deep_model_does_not_overflow_the_stack() {
    let mut builder = Builder::default();
    let mut parity = builder.unknown_bool(Role::Answer);
    for _ in 0..50_000 {
        let next = builder.unknown_bool(Role::Answer);
        parity = builder.same(parity, next);
    }
    assert!(matches!(first_step(finish(builder, [parity])), Step::Solution(_)));
}

#[test]
fn a_wide_objective_is_not_climbed_a_step_at_a_time() {
    let mut builder = Builder::default();
    let wide = Domain::range(-(1 << 60), 1 << 60);
    let [x, y] = [(); 2].map(|()| builder.unknown_int(Role::Answer, &wide).unwrap());
    let limits = [Sum::of(x).plus(1, y), Sum::of(x).plus(-1, y)].map(|sum| {
        let sum = builder.linear(sum).unwrap();
        builder.at_most(sum, 1_000_000_007)
    });
    let objective = Some(Objective { term: x, is_maximized: true });
    let Step::Solution(best) = first_step(Model { objective, ..finish(builder, limits) }) else {
        panic!("there is a best solution");
    };
    assert_eq!((best.value(x), best.value(y)), (1_000_000_007, 0));
}
