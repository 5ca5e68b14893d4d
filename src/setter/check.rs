//! Whether a proposed answer obeys the rules.
//!
//! The model's checker judges it. An engine is needed only to find values for helpers, and to
//! narrow a broken rule instance down to the entries that break it.

use std::sync::Arc;

use super::Context;
use super::claims::Stated;
use super::entries::{Entries, Known, Misfit, Statement};
use super::oracle::{Oracle, Scopes};
use super::why::why;
use crate::diagnostic::Result;
use crate::engine::Budget;
use crate::lower::Instances;
use crate::model::{Assignment, Model, Node, Role};
use crate::value::{UnknownKind, Value};

/// The most breaches whose entries are narrowed down. The others get all that their rules read.
const MOST_NARROWED: usize = 100;
/// The conflicts allowed to show that one entry plays no part.
const NARROWING_BUDGET: Budget = Budget(200);

pub enum Audit {
    /// A solution that has the answer's entries. With an objective and a whole answer, its helpers
    /// make the most of it.
    Sound(Assignment),
    Unsound(Vec<Breach>),
}

/// One thing that is wrong with an answer.
#[derive(Default)]
pub struct Breach {
    /// Rule instances that cannot hold together. There is one, unless they share helpers or the
    /// answer is unfinished.
    pub instances: Vec<usize>,
    /// If the answer is not of an unknown's type: its position, and what is wrong.
    pub misfit: Option<(usize, String)>,
    pub entries: Vec<Known>,
    /// An entry that has a value which is not one of its own, with that value.
    pub stray: Option<(usize, Value)>,
}

/// Judges a whole answer. The model names its instances.
pub fn check(context: &Context, model: &Arc<Model>, answer: &[Value]) -> Result<Audit> {
    let entries = Entries::of(model);
    let Statement { known, misfits } = entries.stated(model, answer, false);
    if !misfits.is_empty() {
        return Ok(Audit::Unsound(misfits.into_iter().map(Breach::from).collect()));
    }
    let mut broken = match broken_instances(context, model, &entries, &known)? {
        Audit::Unsound(broken) => broken,
        sound if model.objective.is_none() => return Ok(sound),
        sound => {
            let mut oracle = Oracle::new(context, model, Instances::InForce)?;
            oracle.fix(&known);
            return Ok(oracle.solve()?.map_or(sound, Audit::Sound));
        }
    };
    let mut oracle = Oracle::new(context, model, Instances::Switched)?;
    let scopes = Scopes::new(model, &entries);
    for (rank, breach) in broken.iter_mut().enumerate().filter(|each| each.1.misfit.is_none()) {
        let (scope, switches) = (scopes.of(&breach.instances), oracle.switches(&breach.instances));
        let narrowed = match rank < MOST_NARROWED {
            true => oracle.conflicting_entries(&switches, &known, &scope, NARROWING_BUDGET)?,
            false => None,
        };
        breach.entries = narrowed.unwrap_or_else(|| scope.iter().map(|&at| known[at]).collect());
    }
    Ok(Audit::Unsound(broken))
}

/// Judges whether an unfinished answer can be completed. If not, the one breach has entries without
/// which it can, and rule instances that the answer contradicts as it stands.
pub fn check_partial(context: &Context, answer: &Stated) -> Result<Audit> {
    let model = &answer.model;
    let mut oracle = Oracle::new(context, model, Instances::InForce)?;
    let Statement { known, misfits } = answer.statement(&oracle.entries);
    if !misfits.is_empty() {
        return Ok(Audit::Unsound(misfits.into_iter().map(Breach::from).collect()));
    }
    let (mut trusted, mut blamed) = (known.clone(), Vec::new());
    let mut is_solvable = true;
    while let Some(clash) = oracle.conflicting_entries(&[], &trusted, &[], Budget::UNLIMITED)? {
        is_solvable = !clash.is_empty();
        if !is_solvable {
            break;
        }
        trusted.retain(|known| !clash.contains(known));
        blamed.extend(clash);
    }
    if is_solvable && blamed.is_empty() {
        return oracle.solution().map(Audit::Sound);
    }
    blamed.sort_unstable();
    let mut instances = None;
    why(context, model, if is_solvable { &known } else { &[] }, &mut instances)?;
    let instances = instances.unwrap_or_default();
    Ok(Audit::Unsound(vec![Breach { instances, entries: blamed, ..Breach::default() }]))
}

/// The breaches of a whole answer, in the order of the rules. Only misfits have their entries.
pub fn broken_instances(
    context: &Context,
    model: &Arc<Model>,
    entries: &Entries,
    known: &[Known],
) -> Result<Audit> {
    let is_typed = |values: &Assignment| model.broken(values).all(|each| each.instance.is_some());
    let mut oracle = None;
    let values = match evaluated(model, entries, known).filter(is_typed) {
        Some(values) => values,
        None => {
            let oracle = oracle.insert(Oracle::new(context, model, Instances::Switched)?);
            if let Some(blamed) = oracle.conflicting_entries(&[], known, &[], NARROWING_BUDGET)? {
                return Ok(Audit::Unsound(vec![ill_typed(model, entries, blamed)]));
            }
            oracle.assignment()?
        }
    };

    let mut is_helped = Vec::with_capacity(model.nodes.len());
    for node in &model.nodes {
        let mut is = node.role() == Some(Role::Helper);
        node.operands(&mut |operand| is |= is_helped[operand.index()]);
        is_helped.push(is);
    }
    let (mut broken, mut open, mut needs_helpers) = (Vec::new(), Vec::new(), false);
    for constraint in &model.constraints {
        let Some(instance) = constraint.instance.map(|at| at as usize) else { continue };
        let holds = values.holds(constraint.condition);
        if is_helped[constraint.condition.node().index()] {
            open.push(instance);
            needs_helpers |= !holds;
        } else if !holds {
            broken.push(instance);
        }
    }
    broken.dedup();
    open.dedup();
    open.retain(|instance| broken.binary_search(instance).is_err());
    let mut sets: Vec<Vec<usize>> = broken.into_iter().map(|instance| vec![instance]).collect();
    if let Some(oracle) = oracle.as_mut().filter(|_| needs_helpers) {
        oracle.fix(known);
        let switches = oracle.solver.lowered.switches.clone();
        while let Some(set) = oracle.minimal_core(&[], (&open, &switches), Budget::UNLIMITED)? {
            open.retain(|instance| !set.contains(instance));
            sets.push(set);
        }
        if sets.is_empty() {
            return oracle.solution().map(Audit::Sound);
        }
    }
    sets.sort_unstable();
    let breach = |instances| Breach { instances, ..Breach::default() };
    Ok(match sets.is_empty() {
        true => Audit::Sound(values),
        false => Audit::Unsound(sets.into_iter().map(breach).collect()),
    })
}

/// The value of every node, if the entries are all of the model's unknowns.
fn evaluated(model: &Model, entries: &Entries, known: &[Known]) -> Option<Assignment> {
    let mut values = vec![None; model.nodes.len()];
    for &(entry, code) in known {
        for (node, value) in entries[entry].nodes().into_iter().zip(code) {
            values[node.index()] = Some(value);
        }
    }
    let is_given = |(node, value): (&Node, &Option<i64>)| node.role().is_none() || value.is_some();
    if !model.nodes.iter().zip(&values).all(is_given) {
        return None;
    }
    let evaluated = model.evaluate(|node| values[node.index()].unwrap_or_default()).ok()?;
    known.iter().all(|&(entry, code)| entries[entry].code(&evaluated) == code).then_some(evaluated)
}

/// Entries that are each possible, but together are no path, piece or division.
fn ill_typed(model: &Model, entries: &Entries, blamed: Vec<Known>) -> Breach {
    let structured = || model.unknowns.iter().position(|each| each.kind != UnknownKind::Plain);
    let unknown = blamed.first().map(|known| entries[known.0].unknown).or_else(structured);
    let misfit = unknown.or((!model.unknowns.is_empty()).then_some(0)).map(|unknown| {
        let what = match model.unknowns[unknown].kind {
            UnknownKind::Plain => "a value",
            UnknownKind::Path => "a path",
            UnknownKind::Placement => "a placement",
            UnknownKind::Tiling => "a tiling",
            UnknownKind::Partition => "a partition",
        };
        (unknown, format!("{} is not {what} that its type allows", model.unknowns[unknown].name))
    });
    Breach { misfit, entries: blamed, ..Breach::default() }
}

impl From<Misfit> for Breach {
    fn from(Misfit { unknown, entry, message }: Misfit) -> Breach {
        Breach { misfit: Some((unknown, message)), stray: entry, ..Breach::default() }
    }
}
