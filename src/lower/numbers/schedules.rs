//! Lowers tasks that share a resource.
//!
//! Two that cannot run together get a literal for which comes first, since those are what search does
//! best to branch on and to learn about. If any can, a timetable adds up their needs.

use super::Lowering;
use crate::engine::{IntVar, Lit};
use crate::model::numbers;
use crate::propagators::Precedence;
use crate::propagators::numbers::{EdgeFinding, Task, Time, Timetable};
use crate::value::Term;

/// The most tasks that are ordered two by two.
const MOST_PAIRED: usize = 200;

pub fn require(lowering: &mut Lowering<'_>, tasks: &[numbers::Task], capacity: Term) {
    let facts = &lowering.facts;
    let may_matter =
        |task: &&numbers::Task| facts.bounds(task.length).1 > 0 && facts.bounds(task.need).1 > 0;
    let tasks = Vec::from_iter(tasks.iter().filter(may_matter));
    let tasks = Vec::from_iter(tasks.into_iter().map(|&task| lower_task(lowering, task)));
    let capacity = lowering.int(capacity);
    let engine = &mut lowering.engine;
    engine.learn_from_the_start();
    let (least, most) = (engine.min(capacity), engine.max(capacity));
    let large = Vec::from_iter(tasks.iter().copied().filter(|it| 2 * engine.min(it.need) > most));
    let is_paired = tasks.len() <= MOST_PAIRED;
    let is_exclusive = large.len() == tasks.len();
    if !is_paired || !is_exclusive || tasks.iter().any(|task| engine.max(task.need) > least) {
        Timetable::post(engine, &tasks, capacity);
    }
    if engine.techniques.edge_finding {
        // Pairs that surely exclude each other are gathered into cliques later, however they arose.
        let are_sure = is_paired
            && engine.techniques.differences
            && engine.is_true(engine.condition())
            && large.iter().all(|task| task.start.side == task.end.side);
        if !are_sure && large.len() > 2 {
            EdgeFinding::post(engine, &large, None);
        }
        let size = |task: &Task| {
            let times = [task.start.earliest(engine), task.end.latest(engine)];
            let reach = times[0].abs().max(times[1].abs()) + engine.max(task.length);
            reach.saturating_mul(most.max(engine.max(task.need)))
        };
        if !is_exclusive && tasks.iter().map(size).fold(0, i64::saturating_add) < 1 << 60 {
            EdgeFinding::post(engine, &tasks, Some(capacity));
        }
    }
    for (place, &second) in tasks.iter().enumerate().filter(|_| is_paired) {
        for &first in &tasks[..place] {
            let engine = &mut lowering.engine;
            if engine.min(first.need) + engine.min(second.need) > most && !engine.is_interrupted() {
                keep_apart(lowering, first, second);
            }
        }
    }
}

fn lower_task(lowering: &mut Lowering<'_>, task: numbers::Task) -> Task {
    let [start, length, need] = [task.start, task.length, task.need].map(|it| lowering.int(it));
    let at = |x: IntVar, offset| Time { side: x.plain(), offset };
    let engine = &mut lowering.engine;
    let end = match engine.fixed(length) {
        Some(length) => at(start, length),
        None => {
            let (min, max) =
                (engine.min(start) + engine.min(length), engine.max(start) + engine.max(length));
            let end = engine.new_int(min, max);
            lowering.always(|it| it.require_sum(&[(1, start), (1, length), (-1, end)], &[], 0, 0));
            at(end, 0)
        }
    };
    Task { start: at(start, 0), end, length, need }
}

fn keep_apart(lowering: &mut Lowering<'_>, first: Task, second: Task) {
    let engine = &mut lowering.engine;
    let surely_precedes = |a: Task, b: Task| a.end.latest(engine) <= b.start.earliest(engine);
    if surely_precedes(first, second) || surely_precedes(second, first) {
        return;
    }
    let [a, b] = [first, second].map(|task| engine.at_most(task.length, 0));
    let in_order = !engine.new_lit();
    let is_sure = [a, b] == [Lit::FALSE; 2] && engine.is_true(engine.condition());
    let reversed = if is_sure { !in_order } else { engine.new_lit() };
    engine.add_clause([a, b, in_order, reversed]);
    for (condition, end, start) in
        [(in_order, first.end, second.start), (reversed, second.end, first.start)]
    {
        let gap = end.offset - start.offset;
        lowering.precedences.push(Precedence {
            before: end.side,
            gap,
            after: start.side,
            condition,
        });
    }
}
