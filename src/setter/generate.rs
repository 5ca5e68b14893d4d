//! A new puzzle with one solution: solve the blank puzzle at random, add every clue that the solution
//! satisfies, and thin them.
//!
//! Even all of its clues may not single a solution out. It is then mended, a patch at a time, where
//! it is open; a change is kept unless it leaves more entries open than before.

use std::sync::Arc;

use super::check::carried_over;
use super::clues::{ClueGiven, ClueSheet, Slot};
use super::entries::{Entries, answer_of};
use super::fitting::{Clues, Fitter, Openings};
use super::forced::explore;
use super::minimize::{Group, Minimizer};
use super::oracle::Oracle;
use super::pattern::Symmetry;
use super::placeholder::{is_partly_hidden, placeholders};
use super::sample::{Patcher, random_solution};
use super::{Naming, Recompiler};
use crate::compile::Extent;
use crate::diagnostic::{Diagnostic, Kind, Result};
use crate::engine::Random;
use crate::lower::Instances;
use crate::model::Model;
use crate::value::{Clue, Collection, Given, Value};

/// How many random solutions are tried, and how many patches in a row may fail to improve one.
const ATTEMPTS: usize = 12;
const PATCHES_IN_VAIN: usize = 60;
/// With this many model nodes compiled since the last improvement, it is time to give up: sooner
/// if no clue has fitted yet, or each must be fitted on its own.
const WORK_IN_VAIN: usize = 30_000_000;
const HOPELESS_WORK: usize = 800_000;
/// A patch reaches up to this many cells from its middle, and one more after each run of failures.
const LEAST_REACH: u32 = 2;
const FAILURES_PER_CELL: usize = 20;

/// The givens of a new puzzle that has all that these have. The model is theirs.
pub fn generate(
    recompiler: Recompiler,
    (givens, model): (&[Given], &Arc<Model>),
    seed: u64,
    symmetry: Symmetry,
) -> Result<Vec<Given>> {
    let (declarations, mut sheet) =
        (recompiler.program.declarations(), recompiler.clue_sheet(givens)?);
    let is_bare = sheet.clues().all(|slot| slot.key.is_blank())
        && (0..givens.len() as u32).all(|given| {
            let table = recompiler.table(givens, given);
            sheet.givens.iter().any(|it| it.position == given)
                || table.is_none_or(|table| table.items().iter().all(Value::is_blank))
        });
    sheet.givens.retain(|given| declarations[given.position as usize].supply.is_none());
    let hidden = sheet.givens.iter().map(|given| placeholders(recompiler, givens, given));
    let hidden = hidden.collect::<Result<Vec<_>>>()?;
    let spans = sheet.givens.iter().filter(|given| given.has_marks());
    let marks = spans.clone().flat_map(|given| &given.slots).filter(|slot| !slot.value.is_blank());
    let marks: Vec<Clue> = marks.map(|slot| slot.clue).collect();

    let mut outcome = Err(cannot("its input has no blank in which a clue could stand")
        .help("clues go in the givens that admit `blank`, unless the rules' file supplies them"));
    let mut tried = None;
    for scope in [Scope::EmptyGivens, Scope::Blanks, Scope::Placeholders] {
        let openings = sheet.givens.iter().zip(&hidden).map(|(given, placeholders)| Openings {
            slots: scope.slots(given, placeholders),
            given,
            placeholders,
        });
        let openings: Vec<Openings> = openings.filter(|it| !it.slots.is_empty()).collect();
        let slots = openings.iter().flat_map(|openings| &openings.slots);
        let count = slots.clone().count();
        let is_on_no_board =
            scope == Scope::EmptyGivens && slots.clone().all(|it| it.key.is_blank());
        if (marks.is_empty() && (count == 0 || is_on_no_board))
            || tried.replace(count) == Some(count)
        {
            continue;
        }
        let (entries, random) = (Entries::of(model), Random::new(seed));
        let (sheet, marks) = (&sheet, &marks[..]);
        let mut generator =
            Generator { recompiler, givens, sheet, marks, model, entries, random, patcher: None };
        outcome = generator.run(&openings, symmetry);
        if !outcome.as_ref().is_err_and(|error| error.kind == Kind::Usage) {
            break;
        }
    }
    let mut made = outcome?;
    if is_bare && made.iter().zip(givens).all(|(a, b)| a.value == b.value) {
        return Err(cannot("a board with nothing on it has only one solution already")
            .help("supply the givens that shape the board, such as walls or regions"));
    }
    // A list of any length need not keep the places of the marks that went.
    for position in spans.map(|given| given.position as usize) {
        let given = &mut made[position];
        if let (Some(list), [Extent::Free]) =
            (given.value.as_collection(), &declarations[position].extents[..])
        {
            let kept = list.items().iter().filter(|mark| !mark.is_blank());
            given.value = Collection::list(kept.cloned().collect()).into();
            given.spans.clear();
        }
    }
    Ok(made)
}

/// Where new clues may go. A given that is partly filled may be walls or thermometers, and a hidden
/// clue may be meant to stay, so those are written in only if there is no other way.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Scope {
    EmptyGivens,
    Blanks,
    Placeholders,
}

impl Scope {
    fn slots<'s>(self, given: &'s ClueGiven, placeholders: &[Value]) -> Vec<&'s Slot> {
        let is_empty = given.slots.iter().all(|slot| slot.value.is_blank());
        let is_open = |Slot { value, .. }: &&Slot| match self {
            _ if given.has_marks() => is_partly_hidden(value),
            Scope::EmptyGivens => is_empty,
            Scope::Blanks => value.is_blank(),
            Scope::Placeholders => {
                value.is_blank() || placeholders.contains(value) || is_partly_hidden(value)
            }
        };
        given.slots.iter().filter(is_open).collect()
    }
}

struct Generator<'a> {
    recompiler: Recompiler<'a>,
    givens: &'a [Given],
    sheet: &'a ClueSheet,
    /// The supplied marks that span cells. They go if they can.
    marks: &'a [Clue],
    /// Of the puzzle as it was supplied.
    model: &'a Arc<Model>,
    entries: Entries,
    random: Random,
    patcher: Option<Patcher>,
}

/// A solution with all of its clues.
struct Draft {
    answer: Vec<Value>,
    clues: Clues,
    /// The entries that the clues leave open, and an answer that differs in some of them.
    open: Vec<usize>,
    rival: Option<Vec<Value>>,
}

/// Where clues may go.
struct Plan<'a> {
    fitter: Fitter<'a>,
    /// The blanks and marks of each symmetric group of places, and whether it must stay.
    groups: Vec<(Group, bool)>,
}

impl<'a> Generator<'a> {
    fn run(&mut self, openings: &[Openings], symmetry: Symmetry) -> Result<Vec<Given>> {
        let mut plan = self.plan(openings, symmetry)?;
        let (mut least_open, mut work_before) = (usize::MAX, 0);
        let mut has_clues = false;
        for _ in 0..ATTEMPTS {
            let context = self.recompiler.context;
            let Some(solution) = random_solution(context, self.model, &mut self.random)? else {
                return Err(cannot("it has no solution before any clue is added")
                    .help("clues are fitted to a solution of the blank puzzle; `puz why` says why there is none"));
            };
            let mut draft = self.draft(&mut plan, answer_of(self.model, &solution))?;
            let mut failures = 0;
            while let Some(current) = draft.take_if(|draft| !draft.open.is_empty()) {
                if !plan.fitter.has_values() {
                    return Err(cannot("the marks that are supplied leave it several solutions")
                        .help("marks are thinned, and their hidden data found, but not made up: add more"));
                }
                has_clues |= !current.clues.is_empty();
                if current.open.len() < least_open {
                    (least_open, work_before) = (current.open.len(), plan.fitter.work);
                }
                let is_promising = has_clues && plan.fitter.is_quick();
                if plan.fitter.work - work_before
                    > if is_promising { WORK_IN_VAIN } else { HOPELESS_WORK }
                {
                    return Err(ambiguous(has_clues, symmetry));
                }
                if failures < PATCHES_IN_VAIN && (has_clues || self.is_small()) {
                    let open_before = current.open.len();
                    let mended = self.mended(&mut plan, current, failures)?;
                    failures = if mended.open.len() < open_before { 0 } else { failures + 1 };
                    draft = Some(mended);
                }
            }
            if let Some(puzzle) =
                draft.map(|draft| self.minimized(&plan, &draft)).transpose()?.flatten()
            {
                return Ok(puzzle);
            }
        }
        Err(ambiguous(has_clues, symmetry))
    }

    /// Whether a solution may take no clue by mere chance.
    fn is_small(&self) -> bool {
        self.entries.len() <= PATCHES_IN_VAIN
    }

    fn plan(&self, openings: &[Openings], symmetry: Symmetry) -> Result<Plan<'a>> {
        let fitter = Fitter::new(self.recompiler, self.givens, openings);
        if !fitter.has_values() && self.marks.is_empty() {
            return Err(cannot(
                "its clues are free text or whole lines, which cannot be tried in turn",
            ));
        }
        let slots = openings.iter().flat_map(|openings| &openings.slots);
        let mut changeable: Vec<Clue> = slots.map(|slot| slot.clue).collect();
        changeable.extend(self.marks);
        changeable.sort_unstable();
        let is_source = |given: &&ClueGiven| changeable.iter().any(|it| it.given == given.position);
        let sources = Vec::from_iter(self.sheet.givens.iter().filter(is_source));
        let groups = symmetry.groups(self.sheet.frame.as_ref(), &sources)?.into_iter();
        let groups = groups.map(|mut group| {
            let size = group.len();
            group.retain(|clue| changeable.binary_search(clue).is_ok());
            let is_anchored = group.len() < size;
            (group, is_anchored)
        });
        Ok(Plan { fitter, groups: groups.filter(|each| !each.0.is_empty()).collect() })
    }

    /// `None` if the rules refuse the clues that make whole groups, or then have other unknowns.
    fn draft(&mut self, plan: &mut Plan, answer: Vec<Value>) -> Result<Option<Draft>> {
        let mut fitted = plan.fitter.fit(&answer, &mut self.random)?;
        let mut clues = Clues::new();
        for (group, _) in &plan.groups {
            if group.iter().all(|clue| fitted.contains_key(clue) || self.marks.contains(clue)) {
                clues.extend(group.iter().filter_map(|clue| fitted.remove_entry(clue)));
            }
        }
        let Some(model) = plan.fitter.compile(&clues, Naming::None)? else { return Ok(None) };
        let mut oracle = Oracle::new(self.recompiler.context, &model, Instances::InForce)?;
        let mut found = None;
        explore(&mut oracle, 2, &mut found)?;
        let Some(found) = found.filter(|found| found.entries.len() == self.entries.len()) else {
            return Ok(None);
        };
        let open = (0..self.entries.len()).filter(|&entry| found.values[entry].len() > 1).collect();
        let mut answers = [Some(found.first), found.second].into_iter().flatten();
        let rival =
            answers.find_map(|each| Some(answer_of(&model, &each)).filter(|it| *it != answer));
        Ok(Some(Draft { answer, clues, open, rival }))
    }

    /// The draft, or a changed one that is no more open.
    fn mended(&mut self, plan: &mut Plan, mut draft: Draft, failures: usize) -> Result<Draft> {
        // A rival satisfies all of the same clues, and so perhaps more.
        let rival = draft.rival.take().filter(|_| failures == 0);
        let answer = match rival {
            Some(rival) => Some(rival),
            None => self.patched(&draft, LEAST_REACH + (failures / FAILURES_PER_CELL) as u32)?,
        };
        let changed = answer.map(|answer| self.draft(plan, answer)).transpose()?.flatten();
        Ok(changed.filter(|changed| changed.open.len() <= draft.open.len()).unwrap_or(draft))
    }

    fn patched(&mut self, draft: &Draft, reach: u32) -> Result<Option<Vec<Value>>> {
        let Some(known) = carried_over(self.model, &self.entries, &draft.answer) else {
            return Ok(None);
        };
        let patcher = match &mut self.patcher {
            Some(patcher) => patcher,
            none => none.insert(Patcher::new(self.recompiler.context, self.model)?),
        };
        let middle = draft.open[self.random.below(draft.open.len())];
        let solution = patcher.patch(&known, (middle, reach), &mut self.random)?;
        Ok(solution.map(|solution| answer_of(self.model, &solution)))
    }

    fn minimized(&mut self, plan: &Plan, draft: &Draft) -> Result<Option<Vec<Given>>> {
        let was_blank = |clue: Clue| {
            let mut places = self.recompiler.places(self.givens, clue.given);
            places.nth(clue.entry as usize).is_some_and(|place| place.1.is_blank())
        };
        let is_loose = |(group, is_anchored): &&(Group, bool)| {
            let can_go = |&clue: &Clue| {
                self.marks.contains(&clue) || (draft.clues.contains_key(&clue) && was_blank(clue))
            };
            !is_anchored && group.iter().all(can_go)
        };
        let mut groups: Vec<Group> =
            plan.groups.iter().filter(is_loose).map(|it| it.0.clone()).collect();
        self.random.shuffle(&mut groups);
        // The supplied marks and what is told of the whole board go last, so that they usually stay.
        groups.sort_by_key(|group| {
            (
                self.marks.contains(&group[0]),
                self.recompiler.table(self.givens, group[0].given).is_none(),
            )
        });
        let clues = draft.clues.iter().map(|(&clue, value)| (clue, value));
        let full = self.recompiler.with_changes(self.givens, clues);
        let minimizer =
            Minimizer { recompiler: self.recompiler, givens: &full, answer: &draft.answer };
        let blanked = |gone: Vec<Clue>| {
            self.recompiler.with_changes(&full, gone.into_iter().map(|clue| (clue, &Value::Blank)))
        };
        Ok(minimizer.minimize(&groups)?.map(blanked))
    }
}

fn cannot(reason: &str) -> Diagnostic {
    Diagnostic::new(Kind::Usage, format!("this puzzle cannot be generated: {reason}"))
}

fn ambiguous(has_clues: bool, symmetry: Symmetry) -> Diagnostic {
    let error = match has_clues {
        true => cannot("no solution was found that its own clues single out"),
        false => cannot("no clue fits a solution of the blank puzzle"),
    };
    error.help(match symmetry {
        Symmetry::None => {
            "supply the givens that shape the board, such as walls or regions, or try another size"
        }
        _ => "try it with less symmetry, or at another size",
    })
}
