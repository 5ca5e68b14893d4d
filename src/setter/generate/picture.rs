//! The few changes with which a supplied answer, such as a picture, can be singled out.

use super::fitter::{Fit, Order};
use super::search::State;
use super::wishes::Patience;
use super::{ATTEMPTS, Generator, MOST_WORK, cannot};
use crate::diagnostic::{Diagnostic, Result};
use crate::engine::Budget;
use crate::setter::filling::Filling;
use crate::setter::minimize::Verdict;

impl<'p> Generator<'p> {
    /// If the supplied answer cannot be singled out: an error that names changes with which it can.
    pub(super) fn mend_answer(&mut self) -> Result<Option<Diagnostic>> {
        let Some(supplied) = self.answer.take() else { return Ok(None) };
        (self.near, self.last_work) =
            (Some(supplied), self.recompiler.context.spent() + MOST_WORK / 4);
        let mut fewest: Option<Vec<String>> = None;
        for attempt in 0..ATTEMPTS / 3 {
            self.attempt = attempt;
            let Ok(mut state) = self.start()? else { continue };
            let patience = self.patience(&state);
            if self.single_out(&mut state, patience)? {
                let answer = self.reverted(&mut state, supplied)?;
                let changes = state.trial.spots.differences(supplied, &answer);
                fewest = fewest.filter(|it| it.len() <= changes.len()).or(Some(changes));
            }
            if fewest.as_ref().is_some_and(|changes| changes.len() <= 1) {
                break;
            }
        }
        Ok(fewest.filter(|changes| !changes.is_empty()).map(|changes| {
            cannot("all the clues of this answer leave another solution")
                .help(format!("it is the only one if you change {}", changes.join(", ")))
        }))
    }

    /// The state's answer, without those of its changes to another that it can do without.
    fn reverted(&mut self, state: &mut State<'p>, supplied: &Filling) -> Result<Filling> {
        let (fitter, mut sketch) = (&mut state.fitter, state.trial.sketch.clone());
        for entry in 0..fitter.open.spots.len() {
            if fitter.open.spots.code(supplied, entry)
                == fitter.open.spots.code(&sketch.answer, entry)
            {
                continue;
            }
            let others = (0..fitter.open.spots.len()).filter(|&other| other != entry);
            let assumptions =
                [fitter.as_in(&sketch.answer, others), fitter.as_in(supplied, [entry].into_iter())]
                    .concat();
            let (wanted, is_filled) = (fitter.values_in(&sketch.givens), &self.is_filled);
            let patience = Patience::SOME;
            let order = Order {
                assumptions,
                wishes: Vec::new(),
                wanted,
                renewed: Vec::new(),
                is_filled,
                patience,
            };
            if let Fit::Found(other) = fitter.fit(order, &mut self.random)?
                && self.recompiler.uniqueness(&other.givens, &other.answer, Budget(10_000))?
                    == Verdict::Unique
            {
                sketch = other;
            }
        }
        Ok(sketch.answer)
    }
}
