//! Sums of runs of one list, as differences of its prefix sums.
//!
//! That makes the sums of all runs quadratic in size and not cubic. But a direct sum propagates
//! better, so a list that turns out to have few runs gets them spelt out at the end.

use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Builder, Overflow, Sum};
use crate::model::{Linear, Node};
use crate::value::{NodeId, Term};

/// Prefix sums are kept for a list with more runs than this for each of its terms…
const RUNS_A_TERM: usize = 2;
/// …or whose runs, end to end, are longer than this for each of its terms.
const LENGTH_A_TERM: usize = 32;

#[derive(Debug)]
pub(super) struct Chain {
    terms: Vec<Term>,
    /// The sums of the first 0, 1, 2… terms.
    prefixes: Vec<Term>,
    /// Where the runs end that start at a known prefix, and so are a prefix sum as they stand.
    exposed: Vec<usize>,
    runs: usize,
    total_length: usize,
}

impl Builder {
    /// Prepares to sum runs of these terms, and gives the number by which to ask for them.
    pub fn chain(&mut self, terms: Vec<Term>) -> Result<usize, Overflow> {
        let mut prefixes = vec![self.constant(0)];
        for (position, &term) in terms.iter().enumerate() {
            let before = prefixes[position];
            let (a, b) = (self.bounds(before), self.bounds(term));
            let (min, max) = (i128::from(a.0) + i128::from(b.0), i128::from(a.1) + i128::from(b.1));
            prefixes.push(self.wide_term(Node::Subtotal(before, term), min, max)?);
        }
        self.chains.push(Chain { terms, prefixes, exposed: Vec::new(), runs: 0, total_length: 0 });
        Ok(self.chains.len() - 1)
    }

    pub fn run_sum(&mut self, chain: usize, run: Range<usize>) -> Result<Term, Overflow> {
        let is_exposed = self.known(self.chains[chain].prefixes[run.start]).is_some();
        let chain = &mut self.chains[chain];
        chain.exposed.extend(is_exposed.then_some(run.end));
        chain.runs += 1;
        chain.total_length += run.len();
        let terms = vec![(-1, chain.prefixes[run.start]), (1, chain.prefixes[run.end])];
        self.linear(Sum { terms, ..Sum::default() })
    }

    pub(super) fn spell_out_rare_runs(&mut self) {
        let (mut rare, mut exposed) = (FxHashMap::default(), FxHashSet::default());
        for (number, chain) in self.chains.iter().enumerate() {
            let length = chain.terms.len();
            if chain.runs <= RUNS_A_TERM * length && chain.total_length <= LENGTH_A_TERM * length {
                let prefixes = chain.prefixes.iter().enumerate();
                let unknown = prefixes.filter(|&(_, &prefix)| self.known(prefix).is_none());
                rare.extend(unknown.map(|(end, &prefix)| (prefix, (number, end))));
                exposed.extend(chain.exposed.iter().map(|&end| chain.prefixes[end]));
            }
        }
        for index in 0..if rare.is_empty() { 0 } else { self.nodes.len() } {
            let own = Term(NodeId(index as u32));
            let linear = match &self.nodes[index] {
                Node::Linear(linear) => linear,
                // An exposed prefix is spelt out as a sum of itself alone.
                _ if exposed.contains(&own) => {
                    &Linear { terms: [(1, own)].into(), ..Linear::default() }
                }
                _ => continue,
            };
            let (conditions, constant) = (linear.conditions.to_vec(), linear.constant.into());
            let mut sum = Sum { terms: Vec::new(), conditions, constant };
            let mut prefixes = Vec::new();
            for &(weight, term) in &linear.terms {
                match rare.get(&term) {
                    Some(&(chain, end)) => prefixes.push((chain, end, weight)),
                    None => sum.terms.push((weight, term)),
                }
            }
            if !prefixes.is_empty()
                && self.spell_out(prefixes, &mut sum).is_some()
                && let Ok(direct) = self.normalize(sum)
                && direct.terms.len() + direct.conditions.len() > 0
            {
                self.nodes[index] = Node::Linear(Box::new(direct));
            }
        }
    }

    /// Adds weighted prefixes, each `(chain, end, weight)`, term by term, skipping what cancels.
    fn spell_out(&self, mut prefixes: Vec<(usize, usize, i64)>, sum: &mut Sum) -> Option<()> {
        prefixes.sort_unstable_by(|a, b| b.cmp(a));
        for of_one_chain in prefixes.chunk_by(|a, b| a.0 == b.0) {
            let mut total: i64 = 0;
            for (position, &(chain, end, weight)) in of_one_chain.iter().enumerate() {
                total = total.checked_add(weight)?;
                let start = of_one_chain.get(position + 1).map_or(0, |next| next.1);
                if total != 0 {
                    sum.terms
                        .extend(self.chains[chain].terms[start..end].iter().map(|&t| (total, t)));
                }
            }
        }
        Some(())
    }
}
