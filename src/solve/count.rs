//! Counting solutions, in constant memory.

use std::sync::Arc;

use super::optimize::Optimum;
use super::parts::Parts;
use super::solver::Solver;
use super::symmetry::{Board, Orbits};
use super::{Control, Fault, Statistics};
use crate::engine::{Budget, Outcome};
use crate::lower::Instances;
use crate::model::Model;

/// No solution leaves a count, so the checker sees the first few and then one in this many.
const CHECK_INTERVAL: u64 = 256;

#[derive(Clone, Copy, Debug, Default)]
pub struct Count {
    pub solutions: u64,
    /// If not, the search was stopped, and there are at least this many.
    pub is_complete: bool,
    pub statistics: Statistics,
}

/// What one thread has counted.
#[derive(Default)]
struct Tally {
    solutions: u64,
    orbits: Orbits,
    is_complete: bool,
}

/// Counts the solutions. With a board, those that its turns and flips carry into each other count
/// as one; that needs all of them, so there must be no shard.
pub fn count(model: Arc<Model>, control: Control, board: Option<&Board>) -> Result<Count, Fault> {
    debug_assert!(board.is_none() || control.shard.is_none());
    let Some(mut solver) = Solver::new(model, Instances::InForce, control) else {
        return Ok(Count::default());
    };
    let mut work = Statistics::default();
    let tally = match solver.gain().map(|gain| solver.optimize(gain)).transpose()? {
        Some(Optimum::Stopped(_)) => Tally::default(),
        _ if solver.control.is_divided() => tally_parts(&solver, board, &mut work)?,
        _ => {
            solver.engine().begin(&[]);
            let mut tally = Tally::default();
            while tally.note(solver.resume(Budget::UNLIMITED), &mut solver, board)? {}
            tally
        }
    };
    let Tally { solutions, orbits, is_complete } = tally;
    let solutions = match board {
        None => solutions,
        Some(board) if is_complete => orbits.count(board),
        Some(board) => solutions.div_ceil(board.motion_count()),
    };
    let mut statistics = solver.statistics();
    statistics.add_work(work);
    Ok(Count { solutions, is_complete, statistics })
}

fn tally_parts(
    solver: &Solver,
    board: Option<&Board>,
    work: &mut Statistics,
) -> Result<Tally, Fault> {
    let Some(parts) = &Parts::new(solver, solver.control.clone()) else {
        return Ok(Tally::default());
    };
    let best = solver.progress.best;
    let walk = |thread: usize| {
        let mut tally = Tally::default();
        let Some(mut walker) = parts.walker(thread, best) else {
            return Ok((tally, Statistics::default()));
        };
        while tally.note(walker.advance(), &mut walker.solver, board)? {}
        Ok((tally, walker.solver.statistics()))
    };
    std::thread::scope(|scope| {
        let threads: Vec<_> =
            (0..parts.threads()).map(|thread| scope.spawn(move || walk(thread))).collect();
        let mut total = Tally { is_complete: true, ..Tally::default() };
        for thread in threads {
            let (tally, statistics) = super::joined(thread.join())?;
            total.solutions += tally.solutions;
            total.orbits.merge(&tally.orbits);
            total.is_complete &= tally.is_complete;
            work.add_work(statistics);
        }
        Ok(total)
    })
}

impl Tally {
    /// Takes note of how a search ended, and says whether to go on.
    fn note(
        &mut self,
        outcome: Outcome,
        solver: &mut Solver,
        board: Option<&Board>,
    ) -> Result<bool, Fault> {
        if outcome != Outcome::Solved {
            self.is_complete = outcome == Outcome::Exhausted;
            return Ok(false);
        }
        let next = self.solutions + 1;
        let is_sampled = next < CHECK_INTERVAL || next.is_multiple_of(CHECK_INTERVAL);
        if is_sampled || board.is_some() {
            let Some(solution) = solver.solution()? else { return Ok(false) };
            if let Some(board) = board {
                self.orbits.add(board, &solver.model, &solution);
            }
        }
        self.solutions = next;
        solver.progress.solutions =
            board.map_or(self.solutions, |board| self.solutions / board.motion_count());
        if is_sampled {
            solver.report();
        }
        Ok(true)
    }
}
