//! Which of the pending conclusions make the next step.

use super::Reasoner;
use super::argument::Argument;
use super::chains::MOST_CANDIDATES;
use super::notes::{Conclusion, Outcome};
use super::proof::Link;
use crate::model::Difficulty;

/// An argument about the whole board may settle any number of entries. A step shows only so many.
const MOST_SWEPT: usize = 4;

/// A pending conclusion, with its link.
pub struct Offer {
    conclusion: Conclusion,
    link: Link,
    cost: usize,
}

impl Reasoner {
    /// Crosses out the candidates that the written entries plainly rule out, and makes offers of the
    /// other conclusions, until the easy units have no more to say.
    pub(super) fn gather_offers(&mut self) -> Outcome {
        loop {
            self.network.propagate(&mut self.notes)?;
            if self.notes.pending.is_empty() {
                let notes = &self.notes;
                self.offers
                    .retain(|it| notes.after(it.conclusion) != notes.values(it.conclusion.node));
                return Ok(());
            }
            for conclusion in std::mem::take(&mut self.notes.pending) {
                let is_same = |it: &Offer| {
                    (it.conclusion.node, it.conclusion.verdict)
                        == (conclusion.node, conclusion.verdict)
                };
                let (link, left) =
                    (self.notes.link(conclusion), self.notes.after(conclusion).size());
                let is_plain = link.given.iter().all(|fact| fact.1.fixed().is_some());
                self.network.spend(10 + link.given.len() as u64)?;
                if left > 1
                    && link.grade == Difficulty::Easy
                    && (is_plain || left > MOST_CANDIDATES)
                {
                    self.notes.apply(conclusion, true)?;
                    continue;
                }
                self.notes.offered.insert((conclusion.node, conclusion.verdict));
                let offer = Offer { conclusion, cost: self.cost(conclusion, &link), link };
                match self.offers.iter_mut().find(|it| is_same(it)) {
                    Some(earlier) if earlier.cost > offer.cost => *earlier = offer,
                    Some(_) => {}
                    None => self.offers.push(offer),
                }
            }
        }
    }

    /// Removes the simplest offer, and the others that come by the same argument.
    pub(super) fn take_offers(&mut self) -> Vec<Conclusion> {
        let rank =
            |it: &&Offer| (it.link.grade, self.notes.after(it.conclusion).size() > 1, it.cost);
        let Some(best) = self.offers.iter().min_by_key(rank) else { return Vec::new() };
        let (first, link) = (best.conclusion, best.link.clone());
        let most = match link.argument {
            Argument::Taken | Argument::TooFar => 1,
            Argument::CutOff(..) | Argument::Closed | Argument::OutOfReach => MOST_SWEPT,
            _ => usize::MAX,
        };
        let is_alike = |it: &&Offer| {
            (it.conclusion.node, it.conclusion.verdict) != (first.node, first.verdict)
                && (it.conclusion.inference == first.inference
                    || (&it.link.rules, &it.link.given, &it.link.argument)
                        == (&link.rules, &link.given, &link.argument))
        };
        let others = self.offers.iter().filter(is_alike).map(|it| it.conclusion);
        [first].into_iter().chain(others).take(most).collect()
    }

    /// How much there is to read.
    fn cost(&self, conclusion: Conclusion, link: &Link) -> usize {
        let of_link = |link: &Link| match link.argument {
            Argument::LastPlace(..) => 1,
            Argument::Closed => 100,
            _ => 3 * link.rules.len() + link.given.len(),
        };
        match self.notes.initial[conclusion.node.index()].size() {
            // Something to draw is more welcome than something to cross out.
            2 => of_link(link) + 3 * usize::from(self.notes.after(conclusion).max == 0),
            _ => self.notes.proof(&[conclusion]).iter().map(of_link).sum(),
        }
    }
}
