//! From a model to the units that reason about it.

use std::collections::BTreeMap;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::basic::{self, Equation};
use super::cases::Cases;
use super::network::Network;
use super::notes::Notes;
use super::numbers::{self, DistinctSum};
use super::tally::Tally;
use super::{graphs, lines, regions};
use crate::board::Cell;
use crate::model::numbers::Native;
use crate::model::{Global, Model, Node};
use crate::value::{Condition, NodeId};

/// A condition that must hold, with its rule instance.
pub type Root = (Condition, Option<usize>);

/// What is kept for the arguments that are tried only when the units have no more to say.
#[derive(Default)]
pub struct Built {
    pub tallies: Vec<Tally>,
    pub cases: Vec<Cases>,
    /// By node, the nodes that some rule compares it with.
    pub partners: FxHashMap<NodeId, Vec<NodeId>>,
}

/// The conditions, with each conjunction taken apart.
pub fn conjuncts(model: &Model, conditions: impl DoubleEndedIterator<Item = Root>) -> Vec<Root> {
    let (mut pending, mut roots) = (Vec::from_iter(conditions.rev()), Vec::new());
    // A conjunction may share its parts many times over.
    let mut is_split = rustc_hash::FxHashSet::default();
    while let Some((condition, rule)) = pending.pop() {
        match model.node(condition.node()) {
            Node::All(parts) if !condition.is_negated() => {
                let is_new = is_split.insert(condition);
                pending.extend(parts.iter().rev().filter(|_| is_new).map(|&part| (part, rule)));
            }
            &Node::Helped(inner) if !condition.is_negated() => pending.push((inner, rule)),
            _ => roots.push((condition, rule)),
        }
    }
    roots
}

/// Posts the roots, the entries and the `other` nodes, with all that they read. `cells` has the cell
/// of each entry that lies in one.
pub fn post(
    network: &mut Network,
    (model, notes): (&Arc<Model>, &mut Notes),
    roots: &[Root],
    others: impl Iterator<Item = NodeId>,
    cells: &FxHashMap<NodeId, Cell>,
) -> Built {
    let (mut built, mut is_used) = (Built::default(), notes.is_entry.clone());
    others.for_each(|node| is_used[node.index()] = true);
    let groups =
        Vec::from_iter(roots.iter().filter_map(|&it| Some((it, different_terms(model, it.0)?))));
    let mut groups_at = FxHashMap::<NodeId, Vec<usize>>::default();
    for (position, (root, terms)) in groups.iter().enumerate() {
        built.tallies.extend(Tally::each_value(notes, terms, *root));
        terms.iter().for_each(|&term| groups_at.entry(term).or_default().push(position));
    }
    let distinct_sum = |condition: Condition| {
        let (terms, total) = plain_sum(model, condition)?;
        let near = groups_at.get(&terms[0])?.iter().map(|&position| &groups[position]);
        let around = near.filter(|group| terms.iter().all(|term| group.1.contains(term)));
        let conditions = [condition, around.min_by_key(|group| group.1.len())?.0.0];
        Some(DistinctSum { terms, total, conditions }).filter(|sum| sum.is_small(notes))
    };
    let (mut instances, mut is_root) =
        (BTreeMap::<usize, Vec<Condition>>::new(), vec![false; is_used.len()]);
    for &(condition, rule) in roots {
        is_root[condition.node().index()] = !condition.is_negated();
        if let Some(sum) = distinct_sum(condition) {
            sum.post(network);
            continue;
        }
        rule.into_iter().for_each(|rule| instances.entry(rule).or_default().push(condition));
        match Tally::of(model, notes, (condition, rule)) {
            Some(tally) if !notes.is_entry[condition.node().index()] => {
                built.tallies.push(tally.clone());
                tally.post(network);
            }
            _ => is_used[condition.node().index()] = true,
        }
    }
    // Numbers that differ, and nothing else, are the matter of the patterns.
    let is_tallied = |conditions: &[Condition]| {
        let is_number = |it: Tally| notes.initial[it.candidates[0].0.index()].size() > 2;
        conditions.iter().all(|&it| Tally::of(model, notes, (it, None)).is_some_and(is_number))
            || conditions
                .iter()
                .any(|&it| different_terms(model, it).is_some_and(|terms| terms.len() > 5))
    };
    let instances = instances.into_values().filter(|conditions| !is_tallied(conditions));
    built.cases = instances.filter_map(|conditions| Cases::of(model, notes, conditions)).collect();
    Cases::add_limits(&mut built.cases, notes, &built.tallies);

    let mut used = Vec::new();
    for id in (0..model.nodes.len() as u32).rev().map(NodeId) {
        if is_used[id.index()] {
            let reads = operands(model, id);
            reads.iter().for_each(|operand| is_used[operand.index()] = true);
            used.push((id, reads));
        }
    }
    used.reverse();
    regions::post(network, model, &Vec::from_iter(used.iter().map(|it| it.0)));
    for (id, mut reads) in used {
        let is_understood = match model.node(id) {
            node if let Some(equation) = Equation::of(model, node) => {
                equation.post(network, id);
                for (own, other) in [(equation.x, equation.y), (equation.y, equation.x)] {
                    let [is_entry, is_other] = [own, other].map(|it| notes.is_entry[it.index()]);
                    match is_root[id.index()] {
                        true if is_other && !is_entry => notes.sources.insert(own, [id, other]),
                        false if is_other && is_entry && !notes.is_entry[id.index()] => {
                            notes.sources.insert(id, [own, other])
                        }
                        _ => None,
                    };
                    built.partners.entry(own).or_default().push(other);
                }
                continue;
            }
            Node::Global(global) => match &**global {
                Global::Numbers(native) => numbers::post(network, notes, id, native, reads.clone()),
                Global::Lines(native) => lines::post(network, id, native, reads.clone()),
                Global::Graphs(native) => {
                    graphs::post(network, (model, id), native, &|node| cell_of(model, cells, node));
                    true
                }
                Global::Regions(_) => continue,
            },
            _ => {
                reads.push(id);
                basic::post(network, model, id, reads);
                continue;
            }
        };
        if !(is_understood && is_root[id.index()]) {
            basic::post_definition(network, model, id, reads);
        }
    }
    built
}

/// The operands that its meaning depends on.
fn operands(model: &Model, id: NodeId) -> Vec<NodeId> {
    let mut operands = Vec::new();
    match model.node(id) {
        node if let Some(equation) = Equation::of(model, node) => {
            operands = vec![equation.x, equation.y]
        }
        Node::Global(global) if let Global::Graphs(native) = &**global => {
            native.graph().operands(&mut |operand| operands.push(operand))
        }
        node => node.operands(&mut |operand| operands.push(operand)),
    }
    operands
}

/// The cell of an entry, or of the one entry that a condition tests.
fn cell_of(model: &Model, cells: &FxHashMap<NodeId, Cell>, node: NodeId) -> Option<Cell> {
    let tested = match *model.node(node) {
        Node::Equals(term, _) | Node::AtMost(term, _) | Node::Within(term, _) => term.node(),
        _ => node,
    };
    cells.get(&tested).copied()
}

fn different_terms(model: &Model, condition: Condition) -> Option<Vec<NodeId>> {
    match model.node(condition.node()) {
        Node::Global(global) if let Global::Numbers(Native::AllDifferent(terms)) = &**global => {
            (!condition.is_negated()).then(|| terms.iter().map(|term| term.node()).collect())
        }
        _ => None,
    }
}

/// The terms and the total, if the condition is that some terms add up to one.
fn plain_sum(model: &Model, condition: Condition) -> Option<(Vec<NodeId>, i64)> {
    let &Node::Equals(term, total) = model.node(condition.node()) else { return None };
    let Node::Linear(linear) = model.node(term.node()) else { return None };
    let is_plain = linear.conditions.is_empty() && linear.terms.iter().all(|term| term.0 == 1);
    let total =
        total.checked_sub(linear.constant).filter(|_| is_plain && !condition.is_negated())?;
    Some((linear.terms.iter().map(|term| term.1.node()).collect(), total))
}
