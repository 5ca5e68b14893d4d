//! A nested solver: a literal becomes true once a second engine refutes a second problem.
//!
//! The literal switches on constraints that speed the search, and that the refutation shows to be
//! implied. Search tries it true first. Only if that leads nowhere is the second problem built, and
//! it is then worked on in slices, in step with the main search, so it costs at most a fixed share.

use crate::engine::{Budget, Conflict, Engine, Lit, Outcome, Priority, Propagator, Store, Watcher};

/// What the second search gets each time that enough of the pace literals have become true.
const SLICE: Budget = Budget(500);

pub struct NestedProof {
    conclusion: Lit,
    pace: Box<[Lit]>,

    assignments: u32,
    proof: Proof,
}

enum Proof {
    Unstarted(Box<dyn Fn(&mut Engine) + Send>),
    Underway(Box<Engine>),
    Done,
    Failed,
}

impl NestedProof {
    /// Returns the literal. `counterexample` states the second problem.
    pub fn post(
        engine: &mut Engine,
        pace: Box<[Lit]>,
        counterexample: impl Fn(&mut Engine) + Send + 'static,
    ) -> Lit {
        let conclusion = engine.new_lit();
        engine.prefer(conclusion);
        engine.prioritize(conclusion, 100.0);
        let proof = Proof::Unstarted(Box::new(counterexample));
        engine.post(NestedProof { conclusion, pace, assignments: 0, proof });
        conclusion
    }
}

impl Propagator for NestedProof {
    fn subscribe(&self, watch: &mut Watcher<'_>) {
        self.pace.iter().for_each(|&lit| watch.lit(lit, 0));
    }

    fn priority(&self) -> Priority {
        Priority::Last
    }

    fn notify(&mut self, store: &mut Store, _tag: u32) -> bool {
        if store.is_true(self.conclusion) || matches!(self.proof, Proof::Failed) {
            return false;
        }
        self.assignments = self.assignments.saturating_add(1);
        self.assignments >= store.techniques.assignments_per_proof_slice
    }

    fn propagate(&mut self, store: &mut Store) -> Result<(), Conflict> {
        if self.assignments < store.techniques.assignments_per_proof_slice {
            return Ok(());
        }
        if let Proof::Unstarted(state) = &self.proof {
            let mut engine = Box::new(Engine::new(store.techniques));
            engine.set_stop(store.stop().clone());
            state(&mut engine);
            if engine.is_interrupted() {
                return Ok(());
            }
            engine.begin(&[]);
            self.proof = Proof::Underway(engine);
        }
        if let Proof::Underway(engine) = &mut self.proof {
            engine.set_stop(store.stop().clone());
            match engine.resume(SLICE) {
                Outcome::Exhausted => self.proof = Proof::Done,
                Outcome::Solved => self.proof = Proof::Failed,
                Outcome::OutOfBudget | Outcome::Stopped => self.assignments = 0,
            }
        }
        match self.proof {
            Proof::Done => store.imply(self.conclusion, &[Lit::TRUE; 0]),
            _ => Ok(()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::Techniques;

    /// How many of the assignments of some free literals can have the conclusion false.
    fn count_without_conclusion(has_counterexample: bool) -> usize {
        let mut engine = Engine::new(Techniques::default());
        let lits = engine.new_lits(12);
        lits.iter().for_each(|&lit| engine.mark_answer(lit));
        let conclusion = NestedProof::post(&mut engine, lits.into(), move |second| {
            second.add_clause([Lit::from(has_counterexample)]);
        });
        engine.begin(&[!conclusion]);
        (0..).take_while(|_| engine.resume(Budget::UNLIMITED) == Outcome::Solved).count()
    }

    #[test]
    fn only_a_refutation_proves_it() {
        assert_eq!(count_without_conclusion(true), 1 << 12);
        assert!(
            count_without_conclusion(false)
                <= Techniques::default().assignments_per_proof_slice as usize
        );
    }
}
