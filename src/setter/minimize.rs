//! Taking clues away while one solution stays the only one.
//!
//! The rules are compiled once, with each clue as an unknown that has its value or a weaker one. A
//! puzzle with fewer clues is then a set of assumptions to one engine. Only a clue that decides what
//! there is to find, as a wall does, needs the rules to be compiled again.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::Recompiler;
use super::entries::Known;
use super::filling::{Filling, Spots};
use super::open::{OpenOracle, Openness};
use super::oracle::Oracle;
use crate::compile::{Opened, Opening};
use crate::diagnostic::Result;
use crate::engine::{Budget, Lit};
use crate::lower::Instances;
use crate::model::{Assignment, Model};
use crate::value::{Clue, Form, Given, Record, Value};

/// With so many conflicts spent on one test, `redundant` compiles the puzzle in question instead.
const OPEN_BUDGET: Budget = Budget(2000);
/// After this many steps in a row have been taken, more are tried at once.
const STEPS_BEFORE_STRIDES: usize = 3;

/// The clues that a puzzle can do without.
#[derive(Debug, Default)]
pub struct Spare {
    /// Up to two of the puzzle's.
    pub solutions: Vec<Assignment>,
    pub clue_count: usize,
    /// Each of these can go if all other clues stay.
    pub each: Vec<Clue>,
    /// These can go at once, and then no other of `each` can.
    pub together: Vec<Clue>,
}

/// Clues that are weakened together, or not at all.
pub type Step = Vec<(Clue, Weakening)>;

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Weakening {
    /// Blank, or a token that tells less.
    To(Value),
    /// The field of a compound token at this position becomes blank.
    Field(usize),
}

/// A puzzle, the answer that is to stay its only solution, and the steps that may be taken.
pub struct Thinner<'a> {
    recompiler: Recompiler<'a>,
    givens: &'a [Given],
    answer: &'a Filling,
    steps: &'a [Step],
    /// The clues of the steps, with their values, and where each is among them.
    clues: Vec<(Clue, Value)>,
    positions: FxHashMap<Clue, usize>,
    switches: Option<Switches>,
    /// The conflicts allowed for one test.
    budget: Budget,
    /// Whether the last test that failed lost the answer, so that the next may as well start there.
    is_fragile: bool,
}

/// The engine in which clues are assumptions.
struct Switches {
    open: OpenOracle,
    /// By clue, its opening if it has one.
    openings: Vec<Option<usize>>,
    is_answer: Vec<Lit>,
    differs: Lit,
    phases: Vec<Lit>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Verdict {
    Unique,
    /// The answer is no solution any more.
    Lost,
    Several,
    /// The budget ran out.
    Undecided,
}

/// `model` is that of the givens. Nothing is found unless it has exactly one solution.
pub fn redundant(
    recompiler: Recompiler,
    givens: &[Given],
    model: &Arc<Model>,
    found: &mut Spare,
) -> Result<()> {
    let mut oracle = Oracle::new(recompiler.context, model, Instances::InForce)?;
    let Some(solution) = oracle.solve()? else { return Ok(()) };
    let known = oracle.entries.read(&solution);
    let differs = oracle.differs(&known);
    if oracle.holds(&[differs])? {
        found.solutions = vec![solution, oracle.solution()?];
        return Ok(());
    }
    found.solutions = vec![solution];
    let (answer, clues) = (Spots::of(&oracle).filling(known), recompiler.clues(givens)?);
    found.clue_count = clues.len();
    let steps = Vec::from_iter(clues.iter().map(|&it| vec![(it, Weakening::To(Value::Blank))]));
    let mut thinner = Thinner::new(recompiler, (givens, &answer), &steps, Budget::UNLIMITED)?;
    let mut spare = Vec::new();
    for (step, &clue) in clues.iter().enumerate() {
        if thinner.test(&[step])? == Verdict::Unique {
            found.each.push(clue);
            spare.push(step);
        }
    }
    let mut taken = Vec::new();
    thinner.exhaust(&mut taken, &spare, 0)?;
    taken.sort_unstable();
    found.together = taken.into_iter().map(|step| clues[step]).collect();
    Ok(())
}

impl<'a> Thinner<'a> {
    pub fn new(
        recompiler: Recompiler<'a>,
        (givens, answer): (&'a [Given], &'a Filling),
        steps: &'a [Step],
        budget: Budget,
    ) -> Result<Thinner<'a>> {
        let (mut clues, mut positions) = (Vec::new(), FxHashMap::default());
        for &(clue, _) in steps.iter().flatten() {
            positions.entry(clue).or_insert_with(|| {
                clues.push((clue, recompiler.value(givens, clue).clone()));
                clues.len() - 1
            });
        }
        let (switches, is_fragile) = (None, true);
        let mut thinner = Thinner {
            recompiler,
            givens,
            answer,
            steps,
            clues,
            positions,
            switches,
            budget,
            is_fragile,
        };
        if !recompiler.program.has_objective() {
            thinner.switches = thinner.switches()?;
        }
        Ok(thinner)
    }

    /// The givens after some steps.
    pub fn givens(&self, taken: &[usize]) -> Vec<Given> {
        let (values, clues) = (self.values(taken), self.clues.iter().map(|clue| clue.0));
        self.recompiler.program.with_changes(self.givens, clues.zip(&values))
    }

    /// How many clues the steps speak of.
    pub fn clue_count(&self) -> usize {
        self.clues.len()
    }

    /// How many clues some steps take away.
    pub fn blanked(&self, taken: &[usize]) -> usize {
        self.values(taken).iter().filter(|value| value.is_blank()).count()
    }

    /// As [`Thinner::thin`], until no step is left that could be taken. Where rules are not
    /// monotone, one step may clear the way for an earlier one.
    pub fn exhaust(
        &mut self,
        taken: &mut Vec<usize>,
        order: &[usize],
        spared: usize,
    ) -> Result<()> {
        loop {
            let before = taken.len();
            self.thin(taken, order, spared)?;
            if taken.len() == before {
                return Ok(());
            }
        }
    }

    /// Tries the steps in order, and adds those that leave the solution unique. So many of their
    /// clues are `spared` in any case.
    pub fn thin(&mut self, taken: &mut Vec<usize>, order: &[usize], spared: usize) -> Result<()> {
        let rest = Vec::from_iter(order.iter().copied().filter(|step| !taken.contains(step)));
        let (mut next, mut stride, mut streak, mut values) = (0, 1, 0, self.values(taken));
        // Steps that need the rules compiled again mostly change the puzzle, and are soon given up.
        // With an objective every step needs that.
        let tries_all =
            self.budget.0 == Budget::UNLIMITED.0 || self.recompiler.program.has_objective();
        let mut losses = 0;
        while next < rest.len() {
            let (before, tried) = (taken.len(), &rest[next..rest.len().min(next + stride)]);
            taken.extend(tried);
            let weaker = self.values(taken);
            let is_allowed = weaker != values
                && weaker.iter().filter(|value| !value.is_blank()).count() >= spared;
            let is_open = self.is_open(&weaker);
            let is_worth_it = is_open || losses < 4 || tries_all;
            let verdict = (is_allowed && is_worth_it).then(|| self.judge(&weaker)).transpose()?;
            if verdict == Some(Verdict::Unique) {
                (next, streak, values) = (next + tried.len(), streak + 1, weaker);
                stride *= if streak >= STEPS_BEFORE_STRIDES { 2 } else { 1 };
                losses = if is_open { losses } else { i32::MIN };
            } else {
                taken.truncate(before);
                losses += i32::from(!is_open && verdict == Some(Verdict::Lost) && stride == 1);
                (next, stride, streak) = (next + usize::from(stride == 1), 1, 0);
            }
        }
        Ok(())
    }

    /// Whether the answer is the only solution after some steps.
    pub fn test(&mut self, taken: &[usize]) -> Result<Verdict> {
        self.judge(&self.values(taken))
    }

    fn judge(&mut self, values: &[Value]) -> Result<Verdict> {
        let is_exact = self.budget.0 == Budget::UNLIMITED.0;
        let mut verdict = None;
        if let Some(switches) = &mut self.switches
            && let Some(assumptions) = switches.assumptions(&self.clues, values)
        {
            let budget = if is_exact { OPEN_BUDGET } else { self.budget };
            verdict = Some(switches.judge(&assumptions, budget, self.is_fragile)?);
        }
        let verdict = match verdict.filter(|&it| !is_exact || it != Verdict::Undecided) {
            Some(verdict) => verdict,
            None => {
                let changes = self.clues.iter().map(|clue| clue.0).zip(values);
                let givens = self.recompiler.program.with_changes(self.givens, changes);
                self.recompiler.uniqueness(&givens, self.answer, self.budget)?
            }
        };
        self.is_fragile = verdict == Verdict::Lost;
        Ok(verdict)
    }

    fn is_open(&mut self, values: &[Value]) -> bool {
        self.switches.as_mut().is_some_and(|it| it.assumptions(&self.clues, values).is_some())
    }

    /// The value of each clue after some steps.
    fn values(&self, taken: &[usize]) -> Vec<Value> {
        let mut values = Vec::from_iter(self.clues.iter().map(|clue| clue.1.clone()));
        for (clue, weakening) in taken.iter().flat_map(|&step| &self.steps[step]) {
            match (&mut values[self.positions[clue]], weakening) {
                (Value::Blank, _) => {}
                (value, Weakening::To(weaker)) => *value = weaker.clone(),
                // The last number of a token is not hidden: that would be another step.
                (Value::Record(record), &Weakening::Field(field))
                    if record.fields.iter().filter(|it| !it.is_blank()).count() > 1 =>
                {
                    Arc::make_mut(record).fields[field] = Value::Blank;
                }
                _ => {}
            }
        }
        values
    }

    /// Opens as many kinds of step as the rules allow.
    fn switches(&self) -> Result<Option<Switches>> {
        let kind = |(clue, weakening): &(Clue, Weakening)| {
            (clue.given, *weakening == Weakening::To(Value::Blank))
        };
        let mut kinds = Vec::from_iter(self.steps.iter().flatten().map(kind));
        kinds.sort_unstable();
        kinds.dedup();
        let open = |kinds: &[(u32, bool)]| {
            let openings = self.openings(|step| kinds.contains(&kind(step)));
            let openness = Openness { is_trial: true, ..Openness::default() };
            Ok(match self.recompiler.try_open(self.givens, &openings, openness)? {
                Ok(Opened::Model(model, unknowns)) => Some((openings, (model, unknowns))),
                _ => None,
            })
        };
        let mut opened = if kinds.is_empty() { None } else { open(&kinds)? };
        if opened.is_none() && kinds.len() > 1 {
            let mut accepted = Vec::new();
            for kind in kinds {
                let more: Result<_> = open(&[&accepted[..], &[kind]].concat());
                if let Some(more) = more? {
                    accepted.push(kind);
                    opened = Some(more);
                }
            }
        }
        let Some((listed, opened)) = opened else { return Ok(None) };
        let mut open = OpenOracle::new(self.recompiler.context, opened, Instances::InForce)?;
        let Some(known) = open.spots.whole(self.answer) else { return Ok(None) };
        let mut openings = vec![None; self.clues.len()];
        (0..).zip(&listed).for_each(|(at, it)| openings[self.positions[&it.0]] = Some(at));
        let (is_answer, differs) = (open.oracle.are(&known), open.oracle.differs(&known));
        Ok(Some(Switches { open, openings, phases: is_answer.clone(), is_answer, differs }))
    }

    /// What each clue may come to by the wanted steps.
    fn openings(&self, is_wanted: impl Fn(&(Clue, Weakening)) -> bool) -> Vec<Opening> {
        let own = |(_, value): &(Clue, Value)| match value {
            Value::Record(record) => {
                let Record { pattern, fields } = &**record;
                let fields = fields.iter().map(|field| vec![Form::Known(field.clone())]);
                vec![Form::Record(Arc::clone(pattern), fields.collect())]
            }
            _ => vec![Form::Known(value.clone())],
        };
        let mut forms = Vec::from_iter(self.clues.iter().map(own));
        let mut is_open = vec![false; forms.len()];
        for (clue, weakening) in self.steps.iter().flatten().filter(|step| is_wanted(step)) {
            let position = self.positions[clue];
            is_open[position] = true;
            match (weakening, &mut forms[position][0]) {
                (&Weakening::Field(field), Form::Record(_, fields)) => {
                    fields[field].push(Form::BLANK)
                }
                (Weakening::To(value), _) => forms[position].push(Form::Known(value.clone())),
                _ => {}
            }
        }
        let all = self.clues.iter().zip(forms).zip(is_open);
        all.filter(|each| each.1).map(|((clue, forms), _)| (clue.0, forms.into())).collect()
    }
}

impl Switches {
    /// `None` if one of the values is not open to its clue.
    fn assumptions(&mut self, clues: &[(Clue, Value)], values: &[Value]) -> Option<Vec<Lit>> {
        let mut lits = Vec::with_capacity(values.len() + 1);
        let mut all = self.openings.iter().zip(clues).zip(values);
        let fits = all.all(|((opening, clue), value)| match opening {
            Some(opening) => self.open.assume(*opening, value, &mut lits),
            None => clue.1 == *value,
        });
        fits.then_some(lits)
    }

    fn judge(&mut self, assumptions: &[Lit], budget: Budget, is_fragile: bool) -> Result<Verdict> {
        let oracle = &mut self.open.oracle;
        for seeks_answer in [is_fragile, !is_fragile] {
            let more = if seeks_answer { &self.is_answer[..] } else { &[self.differs] };
            // Another solution is most likely to be near the answer.
            oracle.set_phases(if seeks_answer { &[] } else { &self.phases });
            match (oracle.test(&[assumptions, more].concat(), budget)?, seeks_answer) {
                (None, _) => return Ok(Verdict::Undecided),
                (Some(false), true) => return Ok(Verdict::Lost),
                (Some(true), false) => return Ok(Verdict::Several),
                (Some(true), true) if self.phases.len() == self.is_answer.len() => {
                    self.phases = oracle.phases();
                }
                _ => {}
            }
        }
        Ok(Verdict::Unique)
    }
}

impl Recompiler<'_> {
    /// Whether an answer is the only solution, by the rules as they compile for these givens.
    pub(super) fn uniqueness(
        &self,
        givens: &[Given],
        answer: &Filling,
        budget: Budget,
    ) -> Result<Verdict> {
        let Some(model) = self.try_compile(givens)? else { return Ok(Verdict::Lost) };
        let mut oracle = Oracle::new(self.context, &model, Instances::InForce)?;
        let known = Spots::of(&oracle).whole(answer);
        if !known.map_or(Ok(false), |known| exclude(&mut oracle, &known))? {
            return Ok(Verdict::Lost);
        }
        Ok(match oracle.test(&[], budget)? {
            Some(true) => Verdict::Several,
            Some(false) => Verdict::Unique,
            None => Verdict::Undecided,
        })
    }
}

/// Whether an answer is a solution, and with an objective a best one. If so, it is from now on left
/// out, and the search for others starts from it.
pub fn exclude(oracle: &mut Oracle, answer: &[Known]) -> Result<bool> {
    let is_answer = oracle.are(answer);
    let has_best = oracle.solver.model.objective.is_none() || oracle.solve()?.is_some();
    if !has_best || !oracle.holds(&is_answer)? {
        return Ok(false);
    }
    oracle.solution()?;
    oracle.engine().add_clause(is_answer.into_iter().map(|lit| !lit));
    Ok(true)
}
