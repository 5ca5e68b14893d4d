//! Native constraints on lines: runs, automata and streaks.

use super::{Assignment, Meaning};
use crate::value::{Condition, NodeId};

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum Native {
    /// The runs of conditions that hold have these lengths, in order. `None` is any length.
    Runs { line: Box<[Condition]>, lengths: Box<[Option<u32>]> },
    /// Some walk takes one transition of each layer, on a letter that holds. Every state before the
    /// first layer is a start, and every state after the last one accepts.
    Accepts(Box<[Layer]>),
    /// A term: how many conditions hold before the first that does not.
    Streak(Box<[Condition]>),
}

/// What an automaton may do at one position of a line.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Layer {
    /// At most one of them holds.
    pub letters: Box<[Condition]>,
    /// Sorted. The states between two layers are numbered from 0, with none left out.
    pub transitions: Box<[Transition]>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Transition {
    pub from: usize,
    pub letter: usize,
    pub to: usize,
}

impl Layer {
    pub fn states_before(&self) -> usize {
        self.transitions.last().map_or(0, |last| last.from + 1)
    }

    pub fn states_after(&self) -> usize {
        self.transitions.iter().map(|transition| transition.to + 1).max().unwrap_or(0)
    }
}

impl Meaning for Native {
    fn operands(&self, visit: &mut dyn FnMut(NodeId)) {
        let mut visit_all = |all: &[Condition]| all.iter().for_each(|each| visit(each.node()));
        match self {
            Self::Runs { line, .. } | Self::Streak(line) => visit_all(line),
            Self::Accepts(layers) => layers.iter().for_each(|layer| visit_all(&layer.letters)),
        }
    }

    fn evaluate(&self, values: &Assignment) -> i64 {
        match self {
            Self::Runs { line, lengths } => {
                let runs = line.split(|&cell| !values.holds(cell)).filter(|run| !run.is_empty());
                let actual: Vec<u32> = runs.map(|run| run.len() as u32).collect();
                let fits = |(&actual, wanted): (_, &Option<_>)| wanted.is_none_or(|n| n == actual);
                (actual.len() == lengths.len() && actual.iter().zip(lengths).all(fits)).into()
            }
            Self::Accepts(layers) => {
                let mut reached = vec![true; layers.first().map_or(1, Layer::states_before)];
                for layer in layers {
                    let mut next = vec![false; layer.states_after()];
                    for step in &layer.transitions {
                        next[step.to] |=
                            reached[step.from] && values.holds(layer.letters[step.letter]);
                    }
                    reached = next;
                }
                reached.contains(&true).into()
            }
            Self::Streak(line) => {
                line.iter().take_while(|&&each| values.holds(each)).count() as i64
            }
        }
    }

    fn is_negatable(&self) -> bool {
        true
    }
}

/// The longest line of [`Native::Runs`]. Longer ones are stated as automata.
pub const LONGEST_RUNS_LINE: usize = 1022;
