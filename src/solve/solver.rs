//! A model together with its engine: what every question is built on.

use std::sync::Arc;
use std::time::Duration;

use web_time::Instant;

use super::{Control, Fault, Progress, Statistics};
use crate::engine::{Budget, Engine, Lit, Outcome, Side, Stop, Techniques};
use crate::lower::{Encoding, Instances, Lowered, lower};
use crate::model::{Assignment, Model, Node, Role};

/// The conflicts between reports of progress.
const REPORT_INTERVAL: u64 = 1000;
/// What a thread is allowed besides its engine: its stack, and room to learn.
const THREAD_BYTES: usize = 4 << 20;
/// The nodes that the checker works out between looks at the stop signal.
const NODES_PER_POLL: usize = 4096;
/// How long the checker may go on after that signal, so that a solution found in time is not lost.
const CHECKING_GRACE: Duration = Duration::from_millis(100);

pub struct Solver {
    pub model: Arc<Model>,
    pub lowered: Lowered,
    pub control: Control,
    pub progress: Progress,
    instances: Instances,
    demands: Vec<Demand>,
    /// The count of conflicts after which the assistants work next, and that of propagations when they last did.
    next_turn: u64,
    assisted_propagations: u64,
    /// The variables that lowering made, which mean the same in every solver of the model.
    pub(super) common_vars: usize,
    /// The other threads' solvers, kept from race to race for what they have learnt.
    pub(super) rivals: Vec<Option<Solver>>,
}

/// The answer unknowns, each with a value.
pub type Answer = Arc<[(Encoding, i64)]>;

/// A constraint added since lowering, in terms that every solver of the model understands.
#[derive(Clone)]
pub enum Demand {
    Avoid(Answer),
    AtLeast(Side, i64),
}

/// How to make another solver with the same solutions, for another thread.
pub struct Recipe {
    pub model: Arc<Model>,
    pub instances: Instances,
    pub demands: Vec<Demand>,
    pub stop: Stop,
    pub techniques: Techniques,
}

impl Recipe {
    /// `None` if the stop signal came first.
    pub fn build(&self) -> Option<Solver> {
        let control =
            Control { stop: self.stop.clone(), techniques: self.techniques, ..Control::default() };
        let mut solver = Solver::new(Arc::clone(&self.model), self.instances, control)?;
        self.update(&mut solver);
        Some(solver)
    }

    /// Brings a solver that an earlier recipe built up to date.
    pub fn update(&self, solver: &mut Solver) {
        for demand in &self.demands[solver.demands.len()..] {
            solver.demand(demand.clone());
        }
    }
}

impl Solver {
    /// `None` if the stop signal came first.
    pub fn new(model: Arc<Model>, instances: Instances, mut control: Control) -> Option<Solver> {
        let lowered = lower(&model, instances, control.techniques, &control.stop)?;
        // Each thread has an engine of its own, which needs room to grow.
        let thread_bytes = lowered.engine.memory().saturating_mul(2).saturating_add(THREAD_BYTES);
        control.threads = control.threads.min(control.stop.room() / thread_bytes);
        let (common_vars, progress) = (lowered.engine.var_count(), Progress::default());
        let (demands, rivals) = Default::default();
        Some(Solver {
            next_turn: control.techniques.conflicts_per_turn,
            assisted_propagations: 0,
            model,
            lowered,
            control,
            progress,
            instances,
            demands,
            common_vars,
            rivals,
        })
    }

    pub fn recipe(&self) -> Recipe {
        let (model, stop) = (Arc::clone(&self.model), self.control.stop.clone());
        Recipe {
            model,
            instances: self.instances,
            demands: self.demands.clone(),
            stop,
            techniques: self.control.techniques,
        }
    }

    pub fn engine(&mut self) -> &mut Engine {
        &mut self.lowered.engine
    }

    /// Looks for a solution in which the `assumptions` are true, and reports progress.
    pub fn solve(&mut self, assumptions: &[Lit], budget: Budget) -> Outcome {
        self.engine().begin(assumptions);
        self.resume(budget)
    }

    /// As [`Engine::resume`], but reports progress, and lets the assistants take turns.
    pub fn resume(&mut self, Budget(budget): Budget) -> Outcome {
        let conflicts = |solver: &Solver| solver.lowered.engine.statistics().conflicts;
        let last = conflicts(self).saturating_add(budget);
        loop {
            let pause = match self.lowered.assistants.is_empty() {
                true => REPORT_INTERVAL,
                false => self.next_turn.saturating_sub(conflicts(self)),
            };
            let slice = Budget(pause.min(last - conflicts(self)));
            let outcome = self.engine().resume(slice);
            self.assist(outcome);
            if outcome != Outcome::OutOfBudget || conflicts(self) > last {
                return outcome;
            }
            self.report();
        }
    }

    fn assist(&mut self, outcome: Outcome) {
        let Lowered { engine, assistants, .. } = &mut self.lowered;
        let counts = engine.statistics();
        if outcome == Outcome::Solved {
            assistants.retain_mut(|assistant| assistant.see_solution(engine));
        } else if outcome == Outcome::OutOfBudget && counts.conflicts > self.next_turn {
            let work = counts.propagations.saturating_sub(self.assisted_propagations);
            assistants.retain_mut(|assistant| assistant.take_turn(engine, work));
            self.next_turn = counts.conflicts + engine.techniques.conflicts_per_turn;
            self.assisted_propagations = counts.propagations;
        }
    }

    pub fn report(&self) {
        if let Some(listener) = &self.control.progress {
            let solutions = self.progress.solutions + self.lowered.engine.recalled();
            listener(Progress { solutions, ..self.progress });
        }
    }

    /// The solution that the engine is at, once it has passed the checker. `None` if that was
    /// stopped.
    pub fn solution(&self) -> Result<Option<Assignment>, Fault> {
        let Some(assignment) = self.assignment()? else { return Ok(None) };
        if let Some(constraint) = self.model.broken(&assignment).next() {
            let node = self.model.node(constraint.condition.node());
            return Err(Fault(format!("it breaks {:.200}", format!("{node:?}"))));
        }
        if let Some((objective, x)) = self.model.objective.zip(self.lowered.objective)
            && self.lowered.engine.fixed(x) != Some(assignment.value(objective.term))
        {
            return Err(Fault("its objective has another value".into()));
        }
        Ok(Some(assignment))
    }

    /// The value of every node where the engine is, whether or not that obeys the constraints.
    /// `None` if the stop signal came, and the work did not end soon after.
    pub fn assignment(&self) -> Result<Option<Assignment>, Fault> {
        let mut values = self.lowered.unknowns.iter().map(|&(_, encoding)| self.read(encoding));
        let (mut work, mut due_since) = (0, None);
        let should_stop = |node: &Node| {
            work += if let Node::Global(_) = node { NODES_PER_POLL / 16 } else { 1 };
            work >= NODES_PER_POLL && {
                work = 0;
                self.control.stop.is_due()
                    && due_since.get_or_insert_with(Instant::now).elapsed() > CHECKING_GRACE
            }
        };
        let unknown = |_| values.next().expect("every unknown is encoded");
        let assignment = self.model.evaluate_until(unknown, should_stop);
        assignment.map_err(|id| Fault(format!("{:?} is out of range", self.model.node(id))))
    }

    /// The value of an unknown in the solution that the engine is at.
    pub fn read(&self, encoding: Encoding) -> i64 {
        match encoding {
            Encoding::Lit(lit) => self.lowered.engine.is_true(lit).into(),
            Encoding::Int(x) => self.lowered.engine.min(x),
            Encoding::Constant(value) => value,
        }
    }

    /// The answer unknowns, with their values in the solution that the engine is at.
    pub fn answer(&self) -> Answer {
        let unknowns = self.lowered.unknowns.iter();
        let answers = unknowns.filter(|(id, _)| self.model.node(*id).role() == Some(Role::Answer));
        answers.map(|&(_, encoding)| (encoding, self.read(encoding))).collect()
    }

    /// The literal that says that an unknown has `value`. This abandons the search.
    pub fn has_value(&mut self, encoding: Encoding, value: i64) -> Lit {
        match encoding {
            Encoding::Lit(lit) => lit.is(value != 0),
            Encoding::Int(x) => self.engine().equals(x, value),
            Encoding::Constant(constant) => Lit::from(constant == value),
        }
    }

    /// Adds a constraint for good. This abandons the search.
    pub fn demand(&mut self, demand: Demand) {
        let clause: Vec<Lit> = match &demand {
            Demand::Avoid(answer) => {
                answer.iter().map(|&(encoding, value)| !self.has_value(encoding, value)).collect()
            }
            &Demand::AtLeast(side, value) => vec![self.engine().order_lit(side, value)],
        };
        self.engine().add_clause(clause);
        self.demands.push(demand);
    }

    /// Forgets the demands on the way to one that leaves the same solutions as they all do. Which
    /// they were may depend on the timing of threads, and a recipe must not.
    pub(super) fn keep_only(&mut self, demand: Demand) {
        self.demands = vec![demand];
        for rival in self.rivals.iter_mut().flatten() {
            rival.demands.clear();
        }
    }

    pub fn statistics(&self) -> Statistics {
        let engine = &self.lowered.engine;
        let counts = engine.statistics();
        let mut statistics = Statistics {
            variables: engine.var_count() as u64 - 1,
            integers: engine.int_count() as u64,
            clauses: counts.clauses,
            propagators: counts.propagators,
            decisions: counts.decisions,
            propagations: counts.propagations,
            conflicts: counts.conflicts,
            restarts: counts.restarts,
        };
        self.rivals.iter().flatten().for_each(|rival| statistics.add_work(rival.statistics()));
        statistics
    }
}
