//! A new puzzle with one solution, from nothing but the types of the givens and the rules.
//!
//! | Stage | Files |
//! | --- | --- |
//! | Decide what to make up, and what the rules need to know of it: the *layout* | `plan`, `source`, `probe`, `forms`, `style`, `pattern` |
//! | Draw a layout, and change it until it has a solution | `layout`, `division`, `repair` |
//! | Solve for a random answer and all of its clues at once | `openings`, `fitter`, `wishes` |
//! | Change them until no other solution is left | `search`, `moves`, `rivals`, `picture` |
//! | Take clues away, down to the wanted number and grade | `finish` |
//!
//! Every budget counts work and never time, so that a seed always gives the same puzzle.

mod chance;
mod division;
mod finish;
mod fitter;
mod forms;
mod layout;
mod moves;
mod openings;
mod pattern;
mod picture;
mod plan;
mod probe;
mod repair;
mod rivals;
mod search;
mod source;
mod style;
mod wishes;

use std::ops::RangeInclusive;

pub use pattern::Symmetry;

use super::Recompiler;
use super::clues::Sheet;
use super::filling::Filling;
use crate::diagnostic::{Diagnostic, Kind, Result};
use crate::engine::Random;
use crate::model::Difficulty;
use crate::value::{Aspect, Given};
use finish::Gap;
use fitter::Sketch;
use moves::Tally;
use plan::{Plan, Scope};
use rivals::Trial;
use search::State;
use source::Source;

/// The work that one puzzle may take, for a board of up to so many cells. It is most of a minute.
const MOST_WORK: u64 = 600_000_000;
const USUAL_CELLS: u64 = 150;
/// How many fresh starts one plan gets, and how many more once it has made some unique puzzle.
const ATTEMPTS: usize = 12;
const FURTHER_ATTEMPTS: usize = 30;
/// How many changes in a row to a unique puzzle may fail to bring it nearer to the request.
const SHAKES: usize = 20;

/// What is wanted of a new puzzle.
pub struct Request {
    pub seed: u64,
    pub symmetry: Symmetry,
    pub difficulty: Option<Difficulty>,
    pub clues: Option<RangeInclusive<usize>>,
    /// The solution that it is to have.
    pub answer: Option<Filling>,
    /// The givens of the rules' example.
    pub example: Option<Vec<Given>>,
}

/// Why an attempt failed. An earlier kind got further, and so did a lesser number.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Failure {
    /// How far it was from the grade, and its own.
    Grade(u32, Option<Difficulty>),
    /// How far it was from the range, and how many clues it had.
    Clues(usize, usize),
    /// It has one solution with nothing on it.
    Trivial,
    Ambiguous,
    NoSolution,
    /// No solution was found, nor a proof that there is none.
    Undecided,
    NoLayout,
}

struct Generator<'p> {
    recompiler: Recompiler<'p>,
    plan: &'p Plan<'p>,
    request: &'p Request,
    /// The answer that must stay, or one that should change as little as it can.
    answer: Option<&'p Filling>,
    near: Option<&'p Filling>,
    random: Random,
    attempt: usize,
    /// By source, whether it gets every clue that fits. It is found out in the first attempt.
    is_filled: Vec<bool>,
    tally: Tally,
    supplied_clues: usize,
    /// The work at which it gives up.
    last_work: u64,
    /// Why the rules last failed to compile.
    refusal: Option<Diagnostic>,
}

/// The givens of a new puzzle that has all that the draft has. If the work is stopped, `nearest` says
/// how near it came.
pub fn generate(
    recompiler: Recompiler,
    draft: &[Given],
    request: &Request,
    nearest: &mut Option<Failure>,
) -> Result<Vec<Given>> {
    let (program, context) = (recompiler.program, recompiler.context);
    let sheet = recompiler.sheet(draft)?;
    let free = Vec::from_iter(plan::free_givens(program, draft, &sheet));
    let has_blank = |given: &usize| sheet.places[*given].iter().any(|it| it.value.is_blank());
    let unset = Vec::from_iter(free.iter().copied().filter(has_blank));
    program.check_assertions(draft, &unset, &|_| context.stop().is_due())?;
    check_clue_range(recompiler, draft, &sheet, request)?;
    let cells = sheet.places.iter().map(Vec::len).max().unwrap_or(0) as u64;
    let most_work = MOST_WORK / USUAL_CELLS * cells.max(USUAL_CELLS);

    let (mut random, mut refusal) = (Random::new(request.seed), None);
    let scopes = [Scope::EmptyGivens, Scope::Blanks, Scope::Placeholders, Scope::Layout];
    let (mut extent, mut has_plan) = (None, false);
    for scope in scopes {
        for has_taste in [true, false] {
            let plan = Plan::new(recompiler, (draft, &sheet), request, (scope, has_taste))?;
            let has_marks = plan.mark_lists.iter().any(|&it| !sheet.places[it as usize].is_empty());
            if has_taste && extent.replace(plan.extent()) == Some(plan.extent())
                || plan.is_empty() && !has_marks
            {
                break;
            }
            has_plan = true;
            let mut generator = Generator::new(recompiler, &plan, request, random.bits())?;
            // Later plans get their turn.
            generator.last_work =
                context.spent() + most_work.saturating_sub(context.spent()) * 3 / 4;
            if let Some(givens) = generator.run(nearest)? {
                return Ok(givens);
            } else if *nearest == Some(Failure::Ambiguous)
                && let Some(error) = generator.mend_answer()?
            {
                return Err(error);
            }
            refusal = generator.refusal.or(refusal);
            if !has_taste
                && let Some(failure @ (Failure::Grade(..) | Failure::Clues(..))) = *nearest
            {
                return Err(failure.error(request));
            }
        }
    }
    Err(match (*nearest, refusal) {
        (Some(Failure::NoLayout), Some(refusal)) => refusal,
        (Some(failure), _) if has_plan => failure.error(request),
        _ => plan::nothing_to_make(program, draft, &sheet),
    })
}

impl<'p> Generator<'p> {
    fn new(
        recompiler: Recompiler<'p>,
        plan: &'p Plan<'p>,
        request: &'p Request,
        seed: u64,
    ) -> Result<Self> {
        let supplied_clues = match request.clues {
            Some(_) => recompiler.clues(&plan.draft)?.len(),
            None => 0,
        };
        Ok(Generator {
            recompiler,
            plan,
            request,
            answer: request.answer.as_ref(),
            near: None,
            random: Random::new(seed),
            attempt: 0,
            is_filled: Vec::new(),
            tally: Tally::default(),
            supplied_clues,
            last_work: u64::MAX,
            refusal: None,
        })
    }

    fn run(&mut self, nearest: &mut Option<Failure>) -> Result<Option<Vec<Given>>> {
        let (mut failures, mut near_misses) = (0, 0);
        // A small board has few puzzles to offer.
        let further = (self.plan.graph.cells.len().pow(2) / 100).clamp(2, FURTHER_ATTEMPTS);
        while failures < ATTEMPTS && near_misses < further && !self.is_spent() {
            self.attempt = failures;
            let failure = match self.try_once(nearest)? {
                Ok(givens) => return Ok(Some(givens)),
                Err(failure) => failure,
            };
            note(nearest, failure);
            match failure {
                Failure::Grade(..) | Failure::Clues(..) => near_misses += 1,
                Failure::NoSolution | Failure::NoLayout if !self.plan.has_layout() => break,
                Failure::Ambiguous
                    if self.answer.is_some() && !self.plan.has_layout() && failures > 0 =>
                {
                    break;
                }
                Failure::Undecided => failures += ATTEMPTS / 3,
                _ => failures += 1,
            }
        }
        Ok(None)
    }

    fn try_once(
        &mut self,
        nearest: &mut Option<Failure>,
    ) -> Result<std::result::Result<Vec<Given>, Failure>> {
        let mut state = match self.start()? {
            Ok(state) => state,
            Err(Failure::NoLayout) if !self.plan.has_layout() && self.refusal.is_none() => {
                return Ok(Err(Failure::NoSolution));
            }
            Err(failure) => return Ok(Err(failure)),
        };
        let was_misfit =
            self.misfit(&state.trial.sketch.givens, true) > self.plan.graph.cells.len() / 4;
        // A board that is far emptier or fuller than it should be is a last resort.
        let (misfit, most) = (self.shape(&mut state)?, 3 + self.plan.graph.cells.len() / 8);
        if misfit == usize::MAX || misfit > most && self.attempt < ATTEMPTS / 2 {
            return Ok(Err(Failure::Ambiguous));
        }
        if was_misfit {
            // The answer to a bare layout is a dull one.
            state = match self.sample(state.fitter)? {
                Ok(state) => state,
                Err(failure) => return Ok(Err(failure)),
            };
        }
        let patience = self.patience(&state);
        if !self.single_out(&mut state, patience)? {
            return Ok(Err(Failure::Ambiguous));
        }
        let (mut best, mut stall) = (None::<(Sketch, Gap)>, 0);
        let mut is_unique = true;
        while stall < SHAKES && !self.is_spent() {
            stall += 1;
            let outcome = if is_unique { self.finish(&state.trial.sketch)? } else { None };
            if let Some(finish::Outcome { givens, gap }) = outcome {
                if gap.is_closed() {
                    return Ok(if self.is_bare(&givens) {
                        Err(Failure::Trivial)
                    } else {
                        Ok(givens)
                    });
                }
                note(nearest, gap.failure());
                let before = best.as_ref().map(|best| best.1.size());
                stall = if before.is_none_or(|before| gap.size() < before) { 0 } else { stall };
                if before.is_none_or(|before| gap.size() <= before) {
                    best = Some((state.trial.sketch.clone(), gap));
                }
            }
            let Some((sketch, gap)) = &best else { break };
            let restored =
                self.fitter(&sketch.givens)?.zip(Trial::new(self.recompiler, sketch.clone())?);
            let Some((fitter, trial)) = restored else { break };
            state = State { fitter, trial };
            if gap.is_harder_than(self.request.difficulty) {
                self.simplify(&mut state)?;
                stall += SHAKES / 2;
            } else if !self.shake(&mut state)? {
                break;
            }
            is_unique = self.single_out(&mut state, patience / 8)?;
        }
        Ok(Err(best.map_or(Failure::Ambiguous, |best| best.1.failure())))
    }

    /// How many of a source's entries are to be marked. A wanted number of clues outranks the share.
    fn marked(&self, source: &Source) -> RangeInclusive<usize> {
        let usual = source.marked(self.attempt);
        let is_alone = self.plan.sources.len() == 1
            && source.ground().is_some_and(|it| it.forms.len() == 1 || source.classes.len() == 1);
        match self.request.clues.as_ref().filter(|_| is_alone) {
            Some(range) => {
                let [least, most] =
                    [range.start(), range.end()].map(|it| it.saturating_sub(self.supplied_clues));
                (*usual.start()).clamp(least, most)..=(*usual.end()).clamp(least, most)
            }
            None => usual,
        }
    }

    fn is_bare(&self, givens: &[Given]) -> bool {
        let tables =
            (0..givens.len() as u32).filter_map(|it| self.plan.program.table_of(givens, it));
        let is_untouched =
            |given: u32| self.plan.program.entries_of(givens, given).iter().all(|it| it.is_blank());
        tables.flat_map(|table| table.items()).all(|it| it.is_blank())
            && self.plan.sources.iter().all(|it| is_untouched(it.given))
    }

    fn is_spent(&self) -> bool {
        self.recompiler.context.spent() > self.last_work
    }
}

impl Failure {
    /// As the end of a sentence.
    pub fn reason(self, request: &Request) -> String {
        match self {
            Failure::Grade(_, found) => {
                let wanted = request.difficulty.map(|it| it.to_string()).unwrap_or_default();
                let found = found.map_or("too hard to grade".into(), |it| it.to_string());
                format!("no {wanted} puzzle was found; the nearest was {found}")
            }
            Failure::Clues(_, count) => {
                format!("no puzzle was found with that number of clues; the nearest had {count}")
            }
            Failure::Trivial => "a board with nothing on it has only one solution already".into(),
            Failure::Ambiguous if request.answer.is_some() => {
                "no clues were found that single this answer out".into()
            }
            Failure::Ambiguous => "no solution was found that its own clues single out".into(),
            Failure::NoSolution if request.answer.is_some() => {
                "the answer breaks the rules, whatever the clues are".into()
            }
            Failure::NoSolution => "it has no solution, whatever clues are added".into(),
            Failure::Undecided => {
                "no solution was found, even with no clues; this size may have none".into()
            }
            Failure::NoLayout => "no layout was found that has a solution".into(),
        }
    }

    fn error(self, request: &Request) -> Diagnostic {
        cannot(&self.reason(request)).help(match self {
            Failure::Grade(..) => "try another size or difficulty: small boards are seldom hard, and some rules are never easy",
            Failure::Clues(..) => "widen the range of `--clues`, or try another size",
            Failure::NoSolution if request.answer.is_some() => "`puz check` says which rules it breaks",
            Failure::NoSolution => "try another size; if you supplied clues, `puz why` says which of them clash",
            _ if request.symmetry != Symmetry::None => "try it with less symmetry, or at another size",
            _ => "try another size, or supply the givens that shape the board, such as walls or regions",
        })
    }
}

/// Refuses a number of clues that the draft rules out.
fn check_clue_range(
    recompiler: Recompiler,
    draft: &[Given],
    sheet: &Sheet,
    request: &Request,
) -> Result<()> {
    let Some(range) = &request.clues else { return Ok(()) };
    let has_marks = |given: usize| sheet.givens[given].ty.has(&Aspect::Span);
    let supplied =
        recompiler.clues(draft)?.iter().filter(|it| !has_marks(it.given as usize)).count();
    let can_hold = |given: &usize| {
        draft[*given].admits_blank && !sheet.givens[*given].ty.has(&Aspect::Regions)
    };
    let room: usize = (0..draft.len()).filter(can_hold).map(|it| sheet.places[it].len()).sum();
    let reason = match () {
        () if range.is_empty() => "the range of clues is empty".into(),
        () if supplied > *range.end() => {
            format!("{supplied} clues are supplied already, and they stay")
        }
        () if room < *range.start() && !(0..draft.len()).any(has_marks) => {
            format!("it has room for only {room} clues")
        }
        () => return Ok(()),
    };
    Err(cannot(&reason)
        .help("a clue is an entry that could also be blank; widen the range of `--clues`"))
}

fn note(nearest: &mut Option<Failure>, failure: Failure) {
    *nearest = Some(nearest.map_or(failure, |known| known.min(failure)));
}

fn cannot(reason: &str) -> Diagnostic {
    Diagnostic::new(Kind::Usage, format!("this puzzle cannot be generated: {reason}"))
}
