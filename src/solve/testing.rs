//! Checks the whole way from a model to its solutions, against brute force through the checker.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::solver::Solver;
use super::{Control, Effort, Search, Shard, Step, Techniques, count};
use crate::engine::{Budget, Outcome};
use crate::lower::Instances;
use crate::model::{Assignment, Model, Node, Role};
use crate::value::NodeId;

/// The values of the answer unknowns, in order.
type Answer = Vec<i64>;

/// Asks a model every basic question, and returns how many solutions it has. Its unknowns should
/// have some thousands of assignments at most.
pub fn check_model(model: &Model, techniques: Techniques) -> usize {
    let control = || Control { techniques, ..Control::default() };
    let expected = brute_force(model);
    let model = Arc::new(model.clone());
    let search = || Search::new(Arc::clone(&model), control());

    let (mut listing, mut found) = (search(), BTreeSet::new());
    while let Step::Solution(solution) = listing.next_solution().unwrap() {
        assert!(found.insert(answer(&model, &solution)), "a solution came twice: {model:?}");
    }
    assert_eq!(found, expected, "{model:?}");

    let counted = count(Arc::clone(&model), control(), None).unwrap();
    assert_eq!(
        (counted.solutions, counted.is_complete),
        (expected.len() as u64, true),
        "{model:?}"
    );

    let mut unique = search();
    if let Step::Solution(first) = unique.next_solution().unwrap() {
        match unique.second_solution(Effort::Full).unwrap() {
            Step::Solution(second) => {
                let second = answer(&model, &second);
                assert!(
                    second != answer(&model, &first) && expected.contains(&second),
                    "{model:?}"
                );
            }
            _ => assert_eq!(expected.len(), 1, "{model:?}"),
        }
    }

    if model.objective.is_none() {
        let mut solver = Solver::new(Arc::clone(&model), Instances::Switched, control()).unwrap();
        let switches = solver.lowered.switches.clone();
        solver.engine().set_learning(false);
        solver.engine().begin(&switches);
        found.clear();
        while solver.resume(Budget::UNLIMITED) == Outcome::Solved {
            assert!(
                found.insert(answer(&model, &solver.solution().unwrap().unwrap())),
                "{model:?}"
            );
        }
        assert_eq!(found, expected, "without learning: {model:?}");
    }
    expected.len()
}

/// As [`check_model`], with threads and shards.
pub fn check_in_parts(model: &Model, techniques: Techniques) {
    let expected = brute_force(model);
    let model = Arc::new(model.clone());
    let shards =
        |count: usize| (0..count).map(move |index| (count > 1).then_some(Shard { index, count }));
    for (threads, shard_count) in [(3, 1), (1, 3), (2, 2)] {
        let (mut found, mut counted) = (BTreeSet::new(), 0);
        for shard in shards(shard_count) {
            let control = Control { threads, shard, techniques, ..Control::default() };
            let mut listing = Search::new(Arc::clone(&model), control.clone());
            while let Step::Solution(solution) = listing.next_solution().unwrap() {
                assert!(
                    found.insert(answer(&model, &solution)),
                    "a solution came twice: {model:?}"
                );
            }
            counted += count(Arc::clone(&model), control, None).unwrap().solutions;
            assert_eq!(counted, found.len() as u64, "{model:?}");
        }
        assert_eq!(found, expected, "{model:?}");
    }
}

fn answer(model: &Model, solution: &Assignment) -> Answer {
    let nodes = (0..).map(NodeId).zip(&model.nodes);
    nodes
        .filter(|(_, node)| node.role() == Some(Role::Answer))
        .map(|(id, _)| solution.of(id))
        .collect()
}

fn brute_force(model: &Model) -> BTreeSet<Answer> {
    let domains = model.nodes.iter().filter_map(|node| match node {
        Node::UnknownBool(_) => Some(vec![0, 1]),
        Node::UnknownInt(_, domain) => Some(domain.values().collect()),
        _ => None,
    });
    let domains: Vec<Vec<i64>> = domains.collect();
    let mut solutions = Vec::new();
    for mut code in 0..domains.iter().map(Vec::len).product::<usize>() {
        let mut values = domains.iter().map(|domain| {
            let value = domain[code % domain.len()];
            code /= domain.len();
            value
        });
        let assignment = model.evaluate(|_| values.next().unwrap()).unwrap();
        if model.broken(&assignment).next().is_none() {
            let gain = model.objective.map(|objective| {
                let value = assignment.value(objective.term);
                if objective.is_maximized { value } else { !value }
            });
            solutions.push((gain, answer(model, &assignment)));
        }
    }
    let best = solutions.iter().map(|solution| solution.0).max().flatten();
    solutions.into_iter().filter(|solution| solution.0 == best).map(|solution| solution.1).collect()
}
