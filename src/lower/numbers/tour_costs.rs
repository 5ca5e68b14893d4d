//! Finds the sums that put a price on the arcs of a circuit, and bounds them by its shortest round.
//!
//! A part of a sum is such a price if it depends only on the unknown that chooses the arc out of one
//! vertex. It is worked out for each value of that unknown, so its wording does not matter.

use rustc_hash::FxHashMap;

use super::Lowering;
use crate::model::{Assignment, Linear, Model, Node};
use crate::propagators::numbers::TourCost;
use crate::value::{Condition, NodeId, Term};

/// The most nodes that an arc or a price may be written with.
const MOST_NODES: usize = 32;
/// The most arcs and values of successors, multiplied, that are tried for one sum.
const MOST_TRIALS: u64 = 1 << 25;
/// No sum comes near this.
const UNBOUNDED: i128 = i128::MAX / 4;

/// One that must hold. Its arcs are sorted.
pub struct Circuit {
    pub vertices: usize,
    pub arcs: Box<[(u32, u32, Condition)]>,
}

/// `sum - objective` is at most the limit or, if the sign is -1, at least.
#[derive(Clone, Copy)]
struct Budget<'a> {
    sum: &'a Linear,
    objective: Option<Term>,
    sign: i64,
    limit: i128,
}

/// The unknown that some nodes depend on, and the nodes between, themselves included.
struct Cone {
    unknown: NodeId,
    nodes: Vec<NodeId>,
}

pub fn finish(lowering: &mut Lowering<'_>) {
    for circuit in std::mem::take(&mut lowering.numbers.circuits) {
        if (3..=TourCost::MOST_VERTICES).contains(&circuit.vertices) {
            for budget in budgets(lowering, circuit.vertices / 2) {
                post(lowering, &circuit, budget);
            }
        }
    }
}

/// The bounds on sums of at least so many parts.
fn budgets<'a>(lowering: &Lowering<'a>, fewest_parts: usize) -> Vec<Budget<'a>> {
    let (model, mut budgets) = (lowering.model, Vec::new());
    let mut add = |term: Term, objective, sign, limit| match model.node(term.node()) {
        Node::Linear(sum) if sum.terms.len() + sum.conditions.len() >= fewest_parts => {
            budgets.push(Budget { sum, objective, sign, limit });
        }
        _ => {}
    };
    let sense = |is_maximized| if is_maximized { -1 } else { 1 };
    if let Some(objective) = model.objective {
        add(objective.term, Some(objective.term), sense(objective.is_maximized), 0);
    }
    for (node, demanded) in model.nodes.iter().zip(&lowering.facts.demanded) {
        match (node, demanded) {
            (&Node::AtMost(term, limit), Some(true)) => add(term, None, 1, limit.into()),
            (&Node::AtMost(term, limit), Some(false)) => add(term, None, -1, i128::from(limit) + 1),
            (&Node::Equals(term, total), Some(true)) => {
                // An equation that defines the objective is pressed from one side only.
                let idle = model.objective.and_then(|objective| {
                    let Node::Linear(sum) = model.node(term.node()) else { return None };
                    let (weight, _) = sum.terms.iter().find(|part| part.1 == objective.term)?;
                    Some(weight.signum() * sense(objective.is_maximized))
                });
                for sign in [1, -1].into_iter().filter(|&sign| Some(sign) != idle) {
                    add(term, None, sign, total.into());
                }
            }
            _ => {}
        }
    }
    budgets
}

/// `None` if the sum has too little to do with the circuit.
fn post(lowering: &mut Lowering<'_>, circuit: &Circuit, budget: Budget<'_>) -> Option<()> {
    let (model, Budget { sum, objective, sign, limit }) = (lowering.model, budget);
    if lowering.engine.is_interrupted_after(circuit.arcs.len() + sum.terms.len()) {
        return None;
    }
    let terms = sum.terms.iter().map(|&(weight, term)| (weight, term.node()));
    let conditions = sum.conditions.iter().map(|&(weight, it)| (weight, it.node()));
    let mut prices: FxHashMap<NodeId, Vec<(i64, NodeId)>> = FxHashMap::default();
    for part in terms.chain(conditions) {
        if let Some(cone) = Cone::of(model, [part.1]) {
            prices.entry(cone.unknown).or_default().push(part);
        }
    }
    if prices.len() < circuit.vertices / 2 {
        return None;
    }
    let (mut values, mut trials) = (model.lower_bounds(), MOST_TRIALS);
    let (mut costs, mut paid, mut bounds) = (Vec::new(), Vec::new(), (0, 0));
    for arcs in circuit.arcs.chunk_by(|a, b| a.0 == b.0) {
        let choices = || arcs.iter().map(|arc| arc.2.node());
        let parts = Cone::of(model, choices()).and_then(|cone| prices.remove(&cone.unknown));
        let mut own = vec![None; arcs.len()];
        if let Some(parts) = parts {
            let cone = Cone::of(model, choices().chain(parts.iter().map(|part| part.1)))?;
            let work = lowering.facts.size(Term(cone.unknown)).checked_mul(arcs.len() as u64)?;
            trials = trials.checked_sub(work)?;
            for value in lowering.facts.values(Term(cone.unknown)) {
                if lowering.engine.is_interrupted_after(cone.nodes.len()) {
                    return None;
                }
                cone.work_out(model, &mut values, value);
                let each = parts.iter().map(|it| i128::from(it.0) * i128::from(values.of(it.1)));
                let cost = i64::try_from(i128::from(sign) * each.sum::<i128>()).ok();
                let cost = cost.filter(|cost| cost.unsigned_abs() <= TourCost::LARGEST_COST)?;
                for (least, _) in own.iter_mut().zip(arcs).filter(|it| values.holds(it.1.2)) {
                    *least = Some(cost.min(least.unwrap_or(cost)));
                }
            }
            paid.extend(parts.iter().map(|part| part.1));
        }
        let own = own.into_iter().map(|cost| cost.unwrap_or(0));
        bounds = (bounds.0 + own.clone().min()?, bounds.1 + own.clone().max()?);
        costs.extend(own);
    }
    if paid.len() < circuit.vertices / 2 {
        return None;
    }
    paid.sort_unstable();
    let is_left = |node: NodeId| paid.binary_search(&node).is_err();
    let mut rest = lowering.sum_of(&Linear {
        terms: sum.terms.iter().copied().filter(|part| is_left(part.1.node())).collect(),
        conditions: sum.conditions.iter().copied().filter(|part| is_left(part.1.node())).collect(),
        constant: sum.constant,
    });
    // It is only an upper bound, so search does best to leave it high.
    let total = lowering.engine.new_int(bounds.0, bounds.1);
    lowering.engine.prefer_value(total, bounds.1);
    lowering.add_int(&mut rest, sign.into(), total);
    if let Some(objective) = objective.map(|term| lowering.int(term)) {
        lowering.add_int(&mut rest, -1, objective);
    }
    let (min, max) = if sign > 0 { (-UNBOUNDED, limit) } else { (limit, UNBOUNDED) };
    lowering.confine_sum(&rest, min, max);
    let arcs = circuit.arcs.iter().map(|&(from, to, chosen)| (from, to, lowering.lit(chosen)));
    let arcs = Vec::from_iter(arcs.zip(costs));
    TourCost::post(&mut lowering.engine, circuit.vertices, &arcs, total);
    Some(())
}

impl Cone {
    /// `None` unless the nodes are short, plain functions of the same one unknown.
    fn of(model: &Model, tops: impl IntoIterator<Item = NodeId>) -> Option<Cone> {
        let (mut unknown, mut nodes) = (None, Vec::new());
        for top in tops {
            let (mut pending, most) = (vec![top], nodes.len() + MOST_NODES);
            while let Some(id) = pending.pop() {
                match model.node(id) {
                    node if node.role().is_some() && *unknown.get_or_insert(id) == id => {}
                    Node::Global(_) | Node::UnknownBool(_) | Node::UnknownInt(..) => return None,
                    _ if nodes.len() == most => return None,
                    node => {
                        nodes.push(id);
                        node.operands(&mut |operand| pending.push(operand));
                    }
                }
            }
        }
        nodes.sort_unstable();
        nodes.dedup();
        Some(Cone { unknown: unknown?, nodes })
    }

    fn work_out(&self, model: &Model, values: &mut Assignment, value: i64) {
        values.assign(self.unknown, value);
        for &node in &self.nodes {
            values.work_out(model, node);
        }
    }
}
