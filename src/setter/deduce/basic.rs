//! Reasoning about connectives, comparisons and arithmetic, in both directions.

use std::sync::Arc;

use super::argument::Argument::{Plain, Taken};
use super::network::Network;
use super::notes::{Notes, Outcome, Verdict, holds};
use super::values::Values;
use crate::model::{Model, Node, floor_division};
use crate::value::{Condition, NodeId, Term};

/// The most pairs of values that are tried in a sum, and in any other operation.
const MOST_SUM_PAIRS: u64 = 150;
const MOST_PAIRS: u64 = 2500;

/// `x == y + offset`
#[derive(Clone, Copy)]
pub struct Equation {
    pub x: NodeId,
    pub y: NodeId,
    offset: i64,
}

impl Equation {
    pub fn of(model: &Model, node: &Node) -> Option<Equation> {
        let &Node::Equals(term, value) = node else { return None };
        let Node::Linear(linear) = model.node(term.node()) else { return None };
        let ([(-1, y), (1, x)] | [(1, x), (-1, y)]) = *linear.terms else { return None };
        let offset = value.checked_sub(linear.constant).filter(|&it| it != i64::MIN)?;
        linear.conditions.is_empty().then_some(Equation { x: x.node(), y: y.node(), offset })
    }

    pub fn post(self, network: &mut Network, id: NodeId) {
        let (Equation { x, y, offset }, equal) = (self, Condition::new(id));
        network.define([id, x, y], move |notes| {
            for (to, from, offset) in [(x, y, offset), (y, x, -offset)] {
                let Some(image) = notes.values(from).shifted(offset) else { continue };
                let common = image.and(notes.values(to));
                match (notes.truth(equal), image.fixed()) {
                    (Some(true), _) => notes
                        .infer(Plain, [(to, Verdict::Keep(image))], |it| it.wholes([id, from]))?,
                    (Some(false), Some(value)) => {
                        notes
                            .infer(Taken, [(to, Verdict::not(value))], |it| it.wholes([id, from]))?
                    }
                    (None, _) if common.is_empty() && image.size() <= notes.values(to).size() => {
                        notes.infer(Plain, [holds(!equal)], |it| {
                            it.whole(from);
                            it.lacks(to, image.min, image.max);
                        })?
                    }
                    (None, Some(_)) if image == notes.values(to) => {
                        notes.infer(Plain, [holds(equal)], |it| it.wholes([x, y]))?
                    }
                    _ => {}
                }
            }
            Ok(())
        });
    }
}

/// Posts a node that is not native. `reads` has it and its operands.
pub fn post(network: &mut Network, model: &Arc<Model>, id: NodeId, reads: Vec<NodeId>) {
    let (whole, nodes) =
        (Condition::new(id), |terms: &[Term]| Vec::from_iter(terms.iter().map(|it| it.0)));
    let parts = match model.node(id) {
        Node::Linear(linear) => {
            let terms = linear.terms.iter().map(|&(weight, term)| (weight, term.node()));
            let conditions = linear.conditions.iter().map(|&(weight, it)| (weight, it.node()));
            Some((terms.chain(conditions).chain([(-1, id)]).collect(), linear.constant))
        }
        Node::Subtotal(a, b) => Some((vec![(1, a.node()), (1, b.node()), (-1, id)], 0)),
        _ => None,
    };
    if let Some((parts, constant)) = parts {
        return network.define(reads, move |notes| sum(notes, &parts, constant));
    }
    let mut operation = |a: Term, b: Term, apply: fn(i64, i64) -> Option<i64>| {
        network.define([id, a.0, b.0], move |notes| function(notes, id, [a.0, b.0], apply))
    };
    match model.node(id).clone() {
        Node::Abs(a) => operation(a, a, |a, _| a.checked_abs()),
        Node::Product(a, b) => operation(a, b, i64::checked_mul),
        Node::Quotient(a, b) => {
            operation(a, b, |a, b| (b != 0).then(|| floor_division(a, b).0 as i64))
        }
        Node::Remainder(a, b) => operation(a, b, |a, b| (b != 0).then(|| floor_division(a, b).1)),
        Node::Lookup(index, table) => network.define(reads, move |notes| {
            function(notes, id, [index.0; 2], |at, _| table.get(at as usize).copied())
        }),
        Node::All(parts) => network.define(reads, move |notes| all(notes, whole, &parts)),
        Node::Helped(inner) => network.define(reads, move |notes| all(notes, whole, &[inner])),
        Node::Same(a, b) => network.define(reads, move |notes| same(notes, [whole, a, b])),
        Node::Equals(term, value) => {
            network.define(reads, move |notes| between(notes, whole, term.0, value, value))
        }
        Node::AtMost(term, limit) => {
            network.define(reads, move |notes| between(notes, whole, term.0, i64::MIN, limit))
        }
        Node::Within(term, domain) => {
            let sides = [(whole, domain.complement()), (!whole, domain)];
            network.define(reads, move |notes| {
                sides.iter().try_for_each(|(side, gaps)| avoid(notes, *side, term.0, gaps.ranges()))
            })
        }
        Node::Min(terms) => {
            let terms = nodes(&terms);
            network.define(reads, move |notes| extreme(notes, id, &terms, -1))
        }
        Node::Max(terms) => {
            let terms = nodes(&terms);
            network.define(reads, move |notes| extreme(notes, id, &terms, 1))
        }
        Node::Element(index, options) => {
            let options = nodes(&options);
            network.define(reads, move |notes| element(notes, id, index.0, &options))
        }
        _ => {}
    }
}

/// Works a native node out once its operands are known. It reads no table.
pub fn post_definition(
    network: &mut Network,
    model: &Arc<Model>,
    id: NodeId,
    operands: Vec<NodeId>,
) {
    let model = Arc::clone(model);
    network.define(operands.clone(), move |notes| {
        for &operand in &operands {
            let Some(value) = notes.values(operand).fixed() else { return Ok(()) };
            notes.scratch.assign(operand, value);
        }
        let value = notes.scratch.work_out(&model, id);
        notes.infer(Plain, [(id, Verdict::only(value))], |it| it.wholes(operands.iter().copied()))
    });
}

fn all(notes: &mut Notes, whole: Condition, parts: &[Condition]) -> Outcome {
    if let Some(&broken) = parts.iter().find(|&&part| notes.is_false(part)) {
        return notes.infer(Plain, [holds(!whole)], |it| it.conditions([broken]));
    }
    let parts = || parts.iter().copied();
    let mut open = parts().filter(|&part| !notes.is_true(part));
    match (notes.truth(whole), open.next(), open.next()) {
        (_, None, _) => notes.infer(Plain, [holds(whole)], |it| it.conditions(parts())),
        (Some(true), ..) => notes.infer(Plain, parts().map(holds), |it| it.conditions([whole])),
        (Some(false), Some(last), None) => {
            notes.infer(Plain, [holds(!last)], |it| it.conditions(parts().chain([whole])))
        }
        _ => Ok(()),
    }
}

/// Each of the three holds exactly when the other two agree.
fn same(notes: &mut Notes, [a, b, c]: [Condition; 3]) -> Outcome {
    for (to, from) in [(a, [b, c]), (b, [a, c]), (c, [a, b])] {
        if let [Some(first), Some(second)] = from.map(|it| notes.truth(it)) {
            let conclusion = holds(to.negated_if(first != second));
            return notes.infer(Plain, [conclusion], |it| it.conditions(from));
        }
    }
    Ok(())
}

fn between(notes: &mut Notes, test: Condition, term: NodeId, low: i64, high: i64) -> Outcome {
    let values = notes.values(term);
    match notes.truth(test) {
        Some(truth) => {
            let verdict = if truth { Verdict::within(low, high) } else { Verdict::Drop(low, high) };
            notes.infer(Plain, [(term, verdict)], |it| it.conditions([test]))
        }
        None if low <= values.min && values.max <= high => {
            notes.infer(Plain, [holds(test)], |it| {
                Values::range(low, high).gaps().for_each(|(low, high)| it.lacks(term, low, high))
            })
        }
        None if values.and(Values::range(low, high)).is_empty() => {
            notes.infer(Plain, [holds(!test)], |it| it.lacks(term, low, high))
        }
        None => Ok(()),
    }
}

/// If `test` holds, the term lies in none of the gaps.
fn avoid(notes: &mut Notes, test: Condition, term: NodeId, gaps: &[(i64, i64)]) -> Outcome {
    let outside = |values: Values| gaps.iter().fold(values, |it, gap| it.without(gap.0, gap.1));
    let initial = notes.initial[term.index()];
    if outside(notes.values(term)).is_empty() {
        notes.infer(Plain, [holds(!test)], |it| it.whole(term))
    } else if notes.is_true(test) && initial.is_narrow() {
        notes.infer(Plain, [(term, Verdict::Keep(outside(initial)))], |it| it.conditions([test]))
    } else if notes.is_true(test) {
        let verdicts = gaps.iter().map(|&(low, high)| (term, Verdict::Drop(low, high)));
        notes.infer(Plain, verdicts, |it| it.conditions([test]))
    } else {
        Ok(())
    }
}

/// The least that `factor` times the node can be.
fn least(notes: &Notes, node: NodeId, factor: i128) -> i128 {
    let Values { min, max, .. } = notes.values(node);
    factor * i128::from(if factor > 0 { min } else { max })
}

/// That `factor` times a node is no more than `limit`.
fn at_most(factor: i128, limit: i128) -> Verdict {
    let bound = |wide: i128| wide.clamp(i64::MIN.into(), i64::MAX.into()) as i64;
    let steps = limit.div_euclid(factor.abs());
    match factor > 0 {
        true => Verdict::within(i64::MIN, bound(steps)),
        false => Verdict::within(bound(-steps), i64::MAX),
    }
}

/// The weighted nodes and the constant add up to 0.
fn sum(notes: &mut Notes, parts: &[(i64, NodeId)], constant: i64) -> Outcome {
    for sign in [1, -1] {
        let parts = || parts.iter().map(|&(weight, node)| (sign * i128::from(weight), node));
        let lowest: i128 = parts().map(|(weight, node)| least(notes, node, weight)).sum();
        let slack = -lowest - sign * i128::from(constant);
        if slack < 0 {
            return notes
                .fail(Plain, |it| parts().for_each(|(weight, node)| it.bound(node, weight)));
        }
        // Conditions share one inference, since their own bounds are no premises.
        let mut conditions = Vec::new();
        for (at, (weight, node)) in parts().enumerate() {
            let own = least(notes, node, weight);
            if -least(notes, node, -weight) - own <= slack {
                continue;
            }
            let conclusion = (node, at_most(weight, own + slack));
            if notes.initial[node.index()].size() == 2 {
                conditions.push(conclusion);
                continue;
            }
            let others = parts().take(at).chain(parts().skip(at + 1));
            notes.infer(Plain, [conclusion], |it| {
                others.for_each(|part| it.bound(part.1, part.0))
            })?;
        }
        notes.infer(Plain, conditions, |it| parts().for_each(|part| it.bound(part.1, part.0)))?;
    }
    sum_by_values(notes, parts, constant)
}

/// Where two or three parts are open, gaps in one make gaps in the others.
fn sum_by_values(notes: &mut Notes, parts: &[(i64, NodeId)], constant: i64) -> Outcome {
    let open = || parts.iter().filter(|part| notes.values(part.1).fixed().is_none());
    if !(2..=3).contains(&open().take(4).count()) || !open().any(|it| notes.values(it.1).has_gaps())
    {
        return Ok(());
    }
    let product = |weight: i64, value: i64| i128::from(weight) * i128::from(value);
    let known = parts.iter().filter_map(|it| Some(product(it.0, notes.values(it.1).fixed()?)));
    let rest = known.sum::<i128>() + i128::from(constant);
    // A known part with no weight stands in for a third.
    let mut open: Vec<_> = open().copied().chain([(0, Condition::TRUE.node())]).take(3).collect();
    open.sort_by_key(|part| notes.values(part.1).size());
    let [a, b, c] = [0, 1, 2].map(|at| notes.values(open[at].1));
    if a.size().saturating_mul(b.size()) > MOST_SUM_PAIRS {
        return Ok(());
    }
    let mut kept = [Values::NONE; 3];
    for (x, y) in a.iter().flat_map(|x| b.iter().map(move |y| (x, y))) {
        let (left, weight) =
            (-rest - product(open[0].0, x) - product(open[1].0, y), i128::from(open[2].0));
        let z = i64::try_from(left / weight).ok().filter(|&z| left % weight == 0 && c.contains(z));
        if let Some(z) = z {
            kept = [(0, x), (1, y), (2, z)].map(|(at, value)| kept[at].or(Values::only(value)));
        }
    }
    let conclusions = open.iter().zip(kept).map(|(part, kept)| (part.1, Verdict::Keep(kept)));
    notes.infer(Plain, conclusions, |it| it.wholes(parts.iter().map(|part| part.1)))
}

fn function(
    notes: &mut Notes,
    result: NodeId,
    [a, b]: [NodeId; 2],
    apply: impl Fn(i64, i64) -> Option<i64>,
) -> Outcome {
    let (firsts, results) = (notes.values(a), notes.values(result));
    let seconds = |x: i64| if a == b { Values::only(x) } else { notes.values(b) };
    if firsts.size().saturating_mul(seconds(0).size()) > MOST_PAIRS {
        return Ok(());
    }
    let (mut reached, mut kept) = (Values::NONE, [Values::NONE; 2]);
    for (x, y) in firsts.iter().flat_map(|x| seconds(x).iter().map(move |y| (x, y))) {
        let Some(value) = apply(x, y) else { continue };
        reached = reached.or(Values::only(value));
        if results.contains(value) {
            kept = [kept[0].or(Values::only(x)), kept[1].or(Values::only(y))];
        }
    }
    notes.infer(Plain, [(result, Verdict::Keep(reached))], |it| it.wholes([a, b]))?;
    let conclusions = [a, b].into_iter().zip(kept.map(Verdict::Keep));
    notes.infer(Plain, conclusions, |it| it.wholes([result, a, b]))
}

/// The greatest of the terms if `sign` is 1, and the least if it is -1.
fn extreme(notes: &mut Notes, result: NodeId, terms: &[NodeId], sign: i128) -> Outcome {
    let most = |notes: &Notes, node: NodeId| -least(notes, node, -sign);
    for &term in terms {
        let (floor, ceiling) = (least(notes, term, sign), most(notes, result));
        notes.infer(Plain, [(result, at_most(-sign, -floor))], |it| it.bound(term, sign))?;
        notes.infer(Plain, [(term, at_most(sign, ceiling))], |it| it.bound(result, -sign))?;
    }
    let Some(ceiling) = terms.iter().map(|&term| most(notes, term)).max() else { return Ok(()) };
    notes.infer(Plain, [(result, at_most(sign, ceiling))], |it| {
        terms.iter().for_each(|&term| it.bound(term, -sign))
    })?;
    let floor = least(notes, result, sign);
    let mut tall = terms.iter().filter(|&&term| most(notes, term) >= floor);
    let (Some(&only), None) = (tall.next(), tall.next()) else { return Ok(()) };
    notes.infer(Plain, [(only, at_most(-sign, -floor))], |it| {
        it.bound(result, sign);
        terms.iter().filter(|&&term| term != only).for_each(|&term| it.bound(term, -sign));
    })
}

fn element(notes: &mut Notes, result: NodeId, index: NodeId, options: &[NodeId]) -> Outcome {
    let (positions, mut reached) = (notes.values(index), Values::NONE);
    for position in positions.iter() {
        let option = options[position as usize];
        reached = reached.or(notes.values(option));
        if notes.values(option).and(notes.values(result)).is_empty() {
            notes.infer(Plain, [(index, Verdict::not(position))], |it| {
                it.wholes([option, result])
            })?;
        }
    }
    let possible = positions.iter().map(|position| options[position as usize]);
    notes.infer(Plain, [(result, Verdict::Keep(reached))], |it| {
        it.wholes(possible.chain([index]))
    })?;
    let Some(position) = positions.fixed() else { return Ok(()) };
    let conclusion = (options[position as usize], Verdict::Keep(notes.values(result)));
    notes.infer(Plain, [conclusion], |it| it.wholes([index, result]))
}
