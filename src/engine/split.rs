//! Cube and conquer: splitting the answers into disjoint parts, for threads and machines to share.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::decide::Choice;
use super::propagate::Halt;
use super::{Engine, Lit};

/// Some of the answers. It means the same to every engine that was built by the same calls.
#[derive(Clone, Debug, Default)]
pub struct Part(Vec<Choice>);

impl Engine {
    /// About `count` parts, which share no answer and miss none. `None` if the stop signal came.
    ///
    /// The part with the most left open is halved, again and again.
    pub fn divide(&mut self, count: usize) -> Option<Vec<Part>> {
        let mut parts = Vec::new();
        let mut queue = BinaryHeap::new();
        let mut fresh = vec![Part::default()];
        let mut finished = Vec::new();
        loop {
            for part in fresh.drain(..) {
                match self.enter(&part) {
                    Err(Halt::Stopped) => return None,
                    Err(Halt::Conflict) => {}
                    Ok(()) => match self.pick_tightest_answer() {
                        None => finished.push(part),
                        Some(choice) => {
                            queue.push((self.open_answer_bits(), Reverse(parts.len())));
                            parts.push((part, choice));
                        }
                    },
                }
            }
            let is_wanted = queue.len() + finished.len() < count;
            let Some((_, Reverse(largest))) = is_wanted.then(|| queue.pop()).flatten() else {
                break;
            };
            let (Part(path), choice) =
                std::mem::replace(&mut parts[largest], (Part::default(), Choice::Lit(Lit::TRUE)));
            fresh.extend(
                [choice, choice.opposite()].map(|side| Part([&path[..], &[side]].concat())),
            );
        }
        self.return_to_root();
        let largest_first = queue.into_sorted_vec().into_iter().rev();
        let open = largest_first.map(|(_, Reverse(place))| std::mem::take(&mut parts[place].0));
        Some(open.chain(finished).collect())
    }

    /// As [`Engine::begin`], for the answers of one part. What the last part showed of how
    /// plentiful solutions are is kept.
    pub fn begin_part(&mut self, part: &Part) {
        let assumptions: Vec<Lit> = part.0.iter().map(|&choice| self.lit_of(choice)).collect();
        let flip_budget = self.search.flip_budget;
        self.begin(&assumptions);
        self.search.flip_budget = flip_budget;
    }

    fn lit_of(&mut self, choice: Choice) -> Lit {
        match choice {
            Choice::Lit(lit) => lit,
            Choice::AtLeast(side, value) => self.order_lit(side, value),
        }
    }

    fn enter(&mut self, part: &Part) -> Result<(), Halt> {
        if !self.settle() {
            return Err(Halt::Conflict);
        }
        self.propagate()?;
        for &choice in &part.0 {
            if self.truth_of(choice) == Some(false) {
                return Err(Halt::Conflict);
            }
            self.decide(choice, false);
            self.propagate()?;
        }
        Ok(())
    }
}
