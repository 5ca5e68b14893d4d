//! From what a printed answer claims to the entries that it has.
//!
//! The tokens that simply spell values are solved with no rules, so that even a wrong answer has
//! entries to blame. Whatever those entries leave unsaid joins the rules.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::entries::{Entries, Known, Part, Statement, answer_of};
use super::forced::explore;
use super::oracle::Oracle;
use super::{Context, disagreement};
use crate::diagnostic::{Diagnostic, Kind, Result};
use crate::engine::Budget;
use crate::formats::printed::{Claim, Reading};
use crate::lower::Instances;
use crate::model::{Assignment, Constraint, Model, Node, Role, RuleInstance, Unknown};
use crate::value::{Condition, Value};

/// The conflicts allowed to show that the entries say all that a claim does.
const IMPLICATION_BUDGET: Budget = Budget(100);
/// The most solutions whose texts an answer is compared with.
pub const MOST_COMPARED: usize = 1000;

/// An answer, ready to be judged.
pub struct Stated {
    /// The puzzle's, with whatever the answer says besides its values.
    pub model: Arc<Model>,
    /// One for each unknown.
    pub values: Vec<Value>,
    /// Entries that values cannot state, such as one wall of a region.
    pub further: Vec<Known>,
    /// Whether blanks among them are open.
    pub is_partial: bool,
}

impl Stated {
    pub fn new(model: Arc<Model>, values: Vec<Value>, is_partial: bool) -> Stated {
        Stated { model, values, further: Vec::new(), is_partial }
    }

    pub fn statement(&self, entries: &Entries) -> Statement {
        let mut statement = entries.stated(&self.model, &self.values, self.is_partial);
        statement.known.extend(&self.further);
        statement.known.sort_unstable();
        statement
    }

    /// Whether some solution, best or not, agrees with it.
    pub fn is_possible(&self, context: &Context) -> Result<bool> {
        let mut oracle = Oracle::new(context, &self.model, Instances::InForce)?;
        let statement = self.statement(&oracle.entries);
        oracle.fix(&statement.known);
        Ok(statement.misfits.is_empty() && oracle.holds(&[])?)
    }

    /// Its entries, if each has a value of its type.
    pub fn known(&self) -> Option<Vec<Known>> {
        let statement = self.statement(&Entries::of(&self.model));
        statement.misfits.is_empty().then_some(statement.known)
    }
}

/// `model` has the nodes of the claims, which follow the puzzle's `own` nodes. A whole answer comes back
/// as a partial one if it spells out only some entries, and no solution has it.
pub fn decode(
    context: &Context,
    mut model: Model,
    own: usize,
    reading: &Reading,
    is_partial: bool,
) -> Result<Stated> {
    let bare = without_rules(&model, own);
    let (direct, mut rest): (Vec<&Claim>, Vec<&Claim>) =
        reading.claims.iter().partition(|it| it.is_direct);
    let entries = Entries::of(&bare);
    let mut known = spelt_out(context, &bare, &direct)?;
    rest.extend(beyond(context, &bare, &known, &direct)?);
    let is_labelled = |(unknown, find): (usize, &Unknown)| {
        find.role == bare.unknowns[unknown].role || reading.regions.iter().any(|it| it.0 == unknown)
    };
    let is_spelt_out =
        known.len() == entries.len() && model.unknowns.iter().enumerate().all(is_labelled);
    if reading.is_vague && (model.objective.is_some() || !is_spelt_out) {
        return Err(undetermined(&model, None));
    }
    let with_labels = |mut values: Vec<Value>| {
        reading.regions.iter().for_each(|(unknown, labels)| values[*unknown] = labels.clone());
        values
    };
    if is_partial || is_spelt_out {
        rest.iter()
            .for_each(|claim| add_instance(&mut model, claim, claim.condition, claim.label()));
        if !reading.labelled.is_empty() {
            known.extend(behind_labels(context, &model, &bare, &known, reading)?);
        }
        let values = with_labels(values_of(&model, &entries, &known));
        return Ok(Stated::new(Arc::new(model), values, is_partial));
    }
    // Only the rules can tell the rest. The text is beyond doubt, so that they alone are blamed.
    model.constraints.extend(reading.claims.iter().map(|claim| hard(claim.condition)));
    let (values, model) = (with_labels(values_of(&model, &entries, &known)), Arc::new(model));
    let mut oracle = Oracle::new(context, &model, Instances::InForce)?;
    oracle.fix(&oracle.entries.stated(&model, &values, true).known);
    if !oracle.holds(&[])? {
        return Ok(Stated::new(model, values, true));
    }
    let first = oracle.solution()?;
    let differs = oracle.differs(&oracle.entries.read(&first));
    if oracle.holds(&[differs])? {
        return Err(undetermined(&model, Some([&first, &oracle.solution()?])));
    }
    let values = with_labels(answer_of(&model, &first));
    Ok(Stated::new(model, values, false))
}

/// The answer that some solutions have in common, if it `is_partial`, or else the only one.
pub fn shared_by(
    model: &Arc<Model>,
    first: &Assignment,
    others: &[Assignment],
    is_partial: bool,
) -> Result<Stated> {
    let values = match others {
        [] if !is_partial => answer_of(model, first),
        [second, ..] if !is_partial => return Err(undetermined(model, Some([first, second]))),
        _ => {
            let entries = Entries::of(model);
            let mut known = entries.read(first);
            known.retain(|&(entry, code)| others.iter().all(|it| entries[entry].code(it) == code));
            values_of(model, &entries, &known)
        }
    };
    Ok(Stated::new(Arc::clone(model), values, is_partial))
}

/// Visits solutions, best or not, and says whether those were all. Each search has the budget.
pub fn first_solutions(
    context: &Context,
    model: &Arc<Model>,
    budget: Budget,
    visit: &mut dyn FnMut(Assignment),
) -> Result<bool> {
    let mut oracle = Oracle::new(context, model, Instances::InForce)?;
    for _ in 0..=MOST_COMPARED {
        match oracle.test(&[], budget)? {
            Some(true) => {}
            outcome => return Ok(outcome.is_some()),
        }
        let solution = oracle.solution()?;
        let differs = oracle.differs(&oracle.entries.read(&solution));
        oracle.engine().add_clause([differs]);
        visit(solution);
    }
    Ok(false)
}

/// The unknowns with no demand on them. Regions are read as labels, and so are no entries here.
fn without_rules(model: &Model, own: usize) -> Model {
    let mut bare = Model { instances: Vec::new(), objective: None, ..model.clone() };
    // A native constraint may rely on what the types of its operands demand.
    let needs_types = model.nodes[own..].iter().any(|node| matches!(node, Node::Global(_)));
    bare.constraints.retain(|constraint| needs_types && constraint.instance.is_none());
    for unknown in bare.unknowns.iter_mut().filter(|it| matches!(it.value, Value::Regions(_))) {
        unknown.role = Role::Helper;
    }
    bare
}

/// The entries that the claims leave one value.
fn spelt_out(context: &Context, bare: &Model, claims: &[&Claim]) -> Result<Vec<Known>> {
    let (mut model, mut found) = (bare.clone(), None);
    model.constraints.extend(claims.iter().map(|claim| hard(claim.condition)));
    explore(&mut Oracle::new(context, &Arc::new(model), Instances::InForce)?, 2, &mut found)?;
    if let Some(found) = found {
        let values = found.values.iter().enumerate();
        return Ok(values.filter(|it| it.1.len() == 1).map(|it| (it.0, it.1[0])).collect());
    }
    let mut oracle = switched(context, bare, claims, false)?;
    let (all, switches) = (Vec::from_iter(0..claims.len()), oracle.solver.lowered.switches.clone());
    let core =
        oracle.minimal_core(&[], (&all, &switches), Budget::UNLIMITED)?.ok_or_else(disagreement)?;
    let (message, help) = match core.len() {
        0 => return Ok(Vec::new()),
        1 => (
            "the rules never print this here",
            "no values of the `find`s give it, whatever the clues",
        ),
        _ => (
            "these parts of the answer contradict each other",
            "they tell of the same entry, and must agree on it",
        ),
    };
    let label = |error: Diagnostic, claim: &Claim| {
        error.label(claim.place.clone(), claim.cell.map_or("here".into(), |cell| cell.to_string()))
    };
    Err(core
        .into_iter()
        .map(|at| claims[at])
        .fold(Diagnostic::new(Kind::Input, message).help(help), label))
}

/// The claims that say more than the entries do.
fn beyond<'c>(
    context: &Context,
    bare: &Model,
    known: &[Known],
    claims: &[&'c Claim],
) -> Result<Vec<&'c Claim>> {
    let (mut oracle, mut beyond) = (switched(context, bare, claims, true)?, Vec::new());
    oracle.fix(known);
    for (claim, is_denied) in claims.iter().zip(oracle.solver.lowered.switches.clone()) {
        if oracle.test(&[is_denied], IMPLICATION_BUDGET)? != Some(false) {
            beyond.push(*claim);
        }
    }
    Ok(beyond)
}

/// The entries under labels whose values the rules settle. Whoever wrote a label needs no hint there.
fn behind_labels(
    context: &Context,
    model: &Model,
    bare: &Model,
    known: &[Known],
    reading: &Reading,
) -> Result<Vec<Known>> {
    let labelled: FxHashSet<_> = reading.labelled.iter().collect();
    let model = Model { unknowns: bare.unknowns.clone(), objective: None, ..model.clone() };
    let (mut oracle, mut found) =
        (Oracle::new(context, &Arc::new(model), Instances::InForce)?, None);
    oracle.fix(known);
    explore(&mut oracle, 2, &mut found)?;
    let values = found.iter().flat_map(|found| found.values.iter().enumerate());
    let settled =
        values.filter(|it| it.1.len() == 1 && labelled.contains(&oracle.entries[it.0].nodes()[0]));
    Ok(settled.map(|(entry, codes)| (entry, codes[0])).collect())
}

/// An oracle with a switch for each claim, or for its opposite.
fn switched(
    context: &Context,
    bare: &Model,
    claims: &[&Claim],
    is_negated: bool,
) -> Result<Oracle> {
    let mut model = bare.clone();
    for claim in claims {
        add_instance(&mut model, claim, claim.condition.negated_if(is_negated), String::new());
    }
    Oracle::new(context, &Arc::new(model), Instances::Switched)
}

fn add_instance(model: &mut Model, claim: &Claim, condition: Condition, label: String) {
    model.constraints.push(Constraint { condition, instance: Some(model.instances.len() as u32) });
    let (place, cells) = (claim.place.clone(), Vec::from_iter(claim.cell));
    model.instances.push(RuleInstance { label, place, clues: Vec::new(), cells });
}

fn hard(condition: Condition) -> Constraint {
    Constraint { condition, instance: None }
}

/// A value for each unknown, blank but for these entries.
fn values_of(model: &Model, entries: &Entries, known: &[Known]) -> Vec<Value> {
    let table = |unknown: usize| {
        model.unknowns[unknown].value.as_collection().filter(|_| model.unknowns[unknown].is_indexed)
    };
    let blanks = |unknown| vec![Value::Blank; table(unknown).map_or(1, |table| table.len())];
    let mut slots: Vec<Vec<Value>> = (0..model.unknowns.len()).map(blanks).collect();
    let mut values = vec![Value::Blank; entries.len()];
    known.iter().for_each(|&(entry, code)| values[entry] = entries[entry].value(code));
    let all: Vec<_> = entries.iter().zip(values).collect();
    for parts in all.chunk_by(|a, b| (a.0.unknown, a.0.position) == (b.0.unknown, b.0.position)) {
        let (entry, first) = &parts[0];
        slots[entry.unknown][entry.position.unwrap_or(0)] = match entry.part {
            Part::Whole => first.clone(),
            Part::Step(_) => Value::list(parts.iter().map(|part| part.1.clone())),
            _ => Value::Blank,
        };
    }
    let value = |(unknown, mut slots): (usize, Vec<Value>)| match table(unknown) {
        Some(table) => table.with_items(slots).into(),
        None => slots.swap_remove(0),
    };
    slots.into_iter().enumerate().map(value).collect()
}

/// The error for text that does not tell the answer, perhaps with two solutions that it fits.
fn undetermined(model: &Model, solutions: Option<[&Assignment; 2]>) -> Diagnostic {
    let entries = Entries::of(model);
    let open =
        entries.iter().find(|entry| solutions.is_none_or(|[a, b]| entry.code(a) != entry.code(b)));
    let message = match open.filter(|_| solutions.is_some()) {
        Some(entry) => {
            format!("this text fits several solutions, which differ in {}", entry.name(model))
        }
        None => "what these rules print does not tell the answer".into(),
    };
    let names: Vec<_> = model.finds().map(|find| format!("`{}`", find.name)).collect();
    let help = format!(
        "write the value of {}, or give a solution as `--format json` prints it",
        names.join(" and then of ")
    );
    let places = open.map(|entry| model.unknowns[entry.unknown].place.clone()).into_iter();
    places.fold(Diagnostic::new(Kind::Input, message).help(help), |error, place| {
        error.label(place, "the answer must give this")
    })
}
