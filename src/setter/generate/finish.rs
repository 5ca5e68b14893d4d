//! Thinning a puzzle that has all its clues, to the wanted number of them and the wanted grade.

use rustc_hash::{FxHashMap, FxHashSet};

use super::fitter::Sketch;
use super::{Failure, Generator};
use crate::diagnostic::Result;
use crate::engine::Budget;
use crate::model::Difficulty;
use crate::setter::minimize::{Step, Thinner, Verdict, Weakening};
use crate::setter::{Grade, grade};
use crate::value::{Clue, Form, Given, HIDDEN, Record, Value};

/// A clue stays if it takes more conflicts than this to show that it could go: no person would.
const THINNING_BUDGET: Budget = Budget(1000);
/// The conflicts allowed for the last proof, on the puzzle as it is printed.
const PROOF_BUDGET: Budget = Budget(100_000);
const GRADING_EFFORT: u64 = 20_000_000;
/// Grading is about as much work as a model of so many nodes for each cell.
const NODES_GRADED: usize = 50;
/// How many other choices of clues in a row may fail to come nearer to the request.
const RETHINNINGS: usize = 12;
/// How many steps that make a puzzle too hard are passed over, in search of others that do not.
const MOST_PASSED: usize = 6;

/// A puzzle with one solution, and how it falls short of the request.
pub struct Outcome {
    pub givens: Vec<Given>,
    pub gap: Gap,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Gap {
    /// How many clues it has too many or too few.
    excess: usize,
    /// In hundredths of a grade.
    distance: u32,
    clues: usize,
    difficulty: Option<Difficulty>,
}

impl Gap {
    pub fn is_closed(self) -> bool {
        self.size() == (0, 0)
    }

    pub fn is_harder_than(self, wanted: Option<Difficulty>) -> bool {
        wanted.is_some_and(|wanted| self.difficulty.is_none_or(|own| own > wanted))
    }

    pub fn size(self) -> (usize, u32) {
        (self.excess, self.distance)
    }

    pub fn failure(self) -> Failure {
        match self.excess {
            0 => Failure::Grade(self.distance, self.difficulty),
            _ => Failure::Clues(self.excess, self.clues),
        }
    }
}

impl Generator<'_> {
    /// `None` if the last proof fails.
    pub(super) fn finish(&mut self, sketch: &Sketch) -> Result<Option<Outcome>> {
        let (steps, ranks) = self.steps(sketch);
        let puzzle = (&sketch.givens[..], &sketch.answer);
        let mut thinner = Thinner::new(self.recompiler, puzzle, &steps, THINNING_BUDGET)?;
        let count = match self.request.clues {
            Some(_) => self.recompiler.clues(&sketch.givens)?.len(),
            None => 0,
        };
        // Without a grade to reach, any number in the range is as good as another.
        let floor = self.request.clues.as_ref().map_or(0, |range| match self.request.difficulty {
            None if *range.end() < count && *range.start() > 0 => {
                self.random.between(*range.start() as i64, *range.end() as i64) as usize
            }
            _ => *range.start(),
        });
        let spared = (floor + thinner.clue_count()).saturating_sub(count) * usize::from(floor > 0);
        let (mut best, mut stall) = (None::<(Vec<usize>, Gap)>, 0);
        while stall < RETHINNINGS && !best.as_ref().is_some_and(|best| best.1.is_closed()) {
            let mut order = Vec::from_iter(0..steps.len());
            self.random.shuffle(&mut order);
            order.sort_by_key(|&step| ranks[step]);
            let mut taken = best.as_ref().map_or(Vec::new(), |best| best.0.clone());
            if best.is_some() {
                // Some clues come back, and are the last to be tried again.
                self.random.shuffle(&mut taken);
                let back = taken.split_off(taken.len().saturating_sub(2 + self.random.below(4)));
                order.sort_by_key(|step| back.contains(step));
                if back.is_empty() || self.is_spent() {
                    break;
                } else if !self.is_monotone() && thinner.test(&taken)? != Verdict::Unique {
                    taken.clear();
                }
            }
            match self.is_monotone() {
                true => thinner.thin(&mut taken, &order, spared)?,
                false => thinner.exhaust(&mut taken, &order, spared)?,
            }
            let gap = self.ease(&mut thinner, &mut taken, count)?;
            // No choice of clues is easier than all of them.
            let is_hopeless = taken.is_empty() && gap.is_harder_than(self.request.difficulty);
            let before = best.as_ref().map(|best| best.1.size());
            stall = if before.is_none_or(|before| gap.size() < before) { 0 } else { stall + 1 };
            if before.is_none_or(|before| gap.size() <= before) {
                best = Some((taken, gap));
            }
            if is_hopeless {
                break;
            }
        }
        let Some((taken, gap)) = best else { return Ok(None) };
        let givens = self.plan.tidied(thinner.givens(&taken));
        let is_proved = !gap.is_closed()
            || taken.is_empty()
            || self.recompiler.uniqueness(&givens, &sketch.answer, PROOF_BUDGET)?
                == Verdict::Unique;
        Ok(is_proved.then_some(Outcome { givens, gap }))
    }

    /// Takes back steps until the puzzle is not too hard, if that can be.
    fn ease(&mut self, thinner: &mut Thinner, taken: &mut Vec<usize>, count: usize) -> Result<Gap> {
        let is_too_hard = |gap: &Gap| gap.is_harder_than(self.request.difficulty);
        let (mut easy, mut gap) = (0, self.gap(thinner, taken, count)?);
        for passed in 0..=MOST_PASSED {
            if !is_too_hard(&gap) || taken.is_empty() {
                break;
            }
            // The first `easy` steps leave it easy enough, and the first `hard` do not.
            let (mut hard, mut easier) = (taken.len(), self.gap(thinner, &taken[..easy], count)?);
            while hard - easy > 1 && !is_too_hard(&easier) {
                let middle = (easy + hard) / 2;
                match self.gap(thinner, &taken[..middle], count)? {
                    gap if is_too_hard(&gap) => hard = middle,
                    gap => (easy, easier) = (middle, gap),
                }
            }
            if is_too_hard(&easier) || passed == MOST_PASSED || easier.is_closed() && passed >= 2 {
                taken.truncate(easy);
                return Ok(easier);
            }
            taken.remove(easy);
            gap = self.gap(thinner, taken, count)?;
        }
        Ok(gap)
    }

    /// `count` is how many clues there are before any step.
    fn gap(&self, thinner: &Thinner, taken: &[usize], count: usize) -> Result<Gap> {
        let mut gap = Gap::default();
        if let Some(range) = &self.request.clues {
            gap.clues = count - thinner.blanked(taken);
            gap.excess =
                range.start().saturating_sub(gap.clues) + gap.clues.saturating_sub(*range.end());
        }
        if let Some(wanted) = self.request.difficulty {
            let found = self.grade(thinner.givens(taken), wanted)?;
            gap.difficulty = found.as_ref().map(|it| it.difficulty);
            let (score, least) =
                (found.map_or(600, |it| (it.score * 100.0) as u32), 100 * (wanted as u32 + 1));
            if gap.difficulty != Some(wanted) {
                gap.distance =
                    least.saturating_sub(score).max(score.saturating_sub(least + 99)).max(1);
            }
        }
        Ok(gap)
    }

    /// How many entries are left open by the arguments of the wanted grade.
    pub(super) fn excess_difficulty(&self, givens: &[Given]) -> Result<usize> {
        let Some(wanted) = self.request.difficulty else { return Ok(0) };
        Ok(self.grade(givens.to_vec(), wanted)?.map_or(usize::MAX, |grade| grade.unsolved))
    }

    fn grade(&self, givens: Vec<Given>, ceiling: Difficulty) -> Result<Option<Grade>> {
        let (givens, context) = (self.plan.tidied(givens), self.recompiler.context);
        context.spend_on_model(NODES_GRADED * self.plan.graph.cells.len());
        grade(self.recompiler.program, &givens, context, ceiling, GRADING_EFFORT)
    }

    fn is_monotone(&self) -> bool {
        self.is_filled.iter().all(|&is_filled| is_filled)
    }

    /// The ways in which the clues may be weakened, each with its rank.
    fn steps(&self, Sketch { givens, answer }: &Sketch) -> (Vec<Step>, Vec<u8>) {
        let (plan, written) = (self.plan, FxHashSet::from_iter(answer.in_cells()));
        let mut options = FxHashMap::<Clue, (u8, Vec<Weakening>)>::default();
        for source in
            plan.sources.iter().filter(|it| !it.is_kept && !plan.mark_lists.contains(&it.given))
        {
            // Given digits go first, which leaves the work to the clues that make the genre.
            let is_written = source.slots.iter().all(|slot| {
                let value = plan.value(givens, slot.clue);
                value.is_blank() || slot.cell.is_some_and(|it| written.contains(&(it, value)))
            });
            let rank = if is_written { 0 } else { source.rank };
            for slot in &source.slots {
                let (value, supplied) =
                    (plan.value(givens, slot.clue), plan.value(&plan.draft, slot.clue));
                let Some(class) = source.class_of(slot, value).filter(|_| !value.is_blank()) else {
                    continue;
                };
                let mut own = Vec::new();
                if supplied.is_blank()
                    && source.ground().is_some()
                    && plan.hole.as_ref() != Some(value)
                {
                    own.push(Weakening::To(Value::Blank));
                }
                if let (Value::Record(record), true) = (value, supplied.is_blank()) {
                    for field in
                        (0..record.fields.len()).filter(|&it| record.fields[it].as_int().is_some())
                    {
                        let mut weaker = Record::clone(record);
                        weaker.fields[field] = Value::Blank;
                        let weaker = Value::Record(weaker.into());
                        // The last field to go leaves a token that stands by itself.
                        let is_last = record.fields.iter().filter(|it| !it.is_blank()).count() == 1;
                        let step = if is_last {
                            Weakening::To(weaker.clone())
                        } else {
                            Weakening::Field(field)
                        };
                        own.extend(class.admits(&weaker).then_some(step));
                    }
                }
                let has_numbers =
                    class.forms.iter().any(|form| form.numbers() > 0 && form.admits(value));
                for form in class.forms.iter().filter(|_| has_numbers && class.blank().is_none()) {
                    if let Form::Known(token @ Value::Text(text)) = form
                        && **text != HIDDEN
                    {
                        own.push(Weakening::To(token.clone()));
                    }
                }
                // A zero tells so much that thinning would leave little else, so zeros are tried first.
                options.insert(slot.clue, (2 * rank + u8::from(*value != Value::Int(0)), own));
            }
        }
        let (mut steps, mut ranks) = (Vec::<Step>::new(), Vec::new());
        for group in plan.groups.iter().filter(|group| !group.is_anchored) {
            let members =
                Vec::from_iter(group.clues.iter().filter_map(|it| Some((*it, options.get(it)?))));
            let blank = Weakening::To(Value::Blank);
            // Only a blank changes the pattern, so only that needs the whole group.
            let whole = members.iter().all(|it| it.1.1.contains(&blank)) && !members.is_empty();
            let mut own = Vec::from_iter(
                whole.then(|| members.iter().map(|it| (it.0, blank.clone())).collect()),
            );
            for (clue, (_, weakenings)) in &members {
                own.extend(
                    weakenings
                        .iter()
                        .filter(|it| **it != blank)
                        .map(|it| vec![(*clue, it.clone())]),
                );
            }
            ranks.extend(own.iter().map(|_| members[0].1.0));
            steps.extend(own);
        }
        for &given in &plan.mark_lists {
            let is_kept = plan.sources.iter().any(|source| source.given == given && source.is_kept);
            let groups = plan.pattern.mark_groups(given, plan.program.entries_of(givens, given));
            for group in groups.into_iter().filter(|_| !is_kept) {
                steps.push(
                    group.clues.into_iter().map(|it| (it, Weakening::To(Value::Blank))).collect(),
                );
                ranks.push(5);
            }
        }
        (steps, ranks)
    }
}
