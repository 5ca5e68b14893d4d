//! Gathers the bounds on differences of wide integers for one propagator, and finds the tasks among
//! them that run one at a time.

use std::collections::BTreeMap;

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Lowering, differences};
use crate::engine::{IntVar, Lit};
use crate::propagators::numbers::{EdgeFinding, Task, Time};
use crate::propagators::{Precedence, Precedences};

/// Edge finding adds nothing to the literals of fewer tasks.
const SMALLEST_CLIQUE: usize = 3;
/// Cliques are looked for until they have so many members for each task.
const CLIQUES_A_TASK: usize = 4;

/// For each start, the others that are kept apart from it, and by how much if it comes first.
type Rivals = BTreeMap<IntVar, BTreeMap<IntVar, i64>>;

impl Lowering<'_> {
    /// Keeps a sum of two terms at most `limit` unless a guard holds, if it is such a difference.
    pub(super) fn limit_difference(&mut self, terms: [(i128, IntVar); 2], limit: i128) -> bool {
        let [(a, x), (b, y)] = terms;
        // -x is !x + 1, and x + y ≤ k is x - 1 - k ≤ !y.
        let gap = i128::from(a < 0) + i128::from(b < 0) - 1 - limit.div_euclid(a.abs());
        let engine = &self.engine;
        let bounds = [engine.min(x), engine.max(x), engine.min(y), engine.max(y)].map(i128::from);
        let fits = |value: &i128| value.unsigned_abs() <= Precedence::LARGEST.into();
        if !engine.techniques.differences
            || a.abs() != b.abs()
            || !bounds.iter().chain([&gap]).all(fits)
        {
            return false;
        }
        let [before, other] =
            terms.map(|(weight, x)| if weight > 0 { x.plain() } else { x.mirrored() });
        let condition = !self.any_of(self.guards.clone());
        self.precedences.push(Precedence { before, gap: gap as i64, after: !other, condition });
        true
    }

    /// Posts those that have been gathered.
    pub(super) fn post_precedences(&mut self) {
        let mut precedences = std::mem::take(&mut self.precedences);
        if precedences.is_empty() {
            return;
        }
        let vars = differences::presolve(&mut self.engine, &mut precedences);
        Precedences::post(&mut self.engine, &precedences);
        if precedences.iter().all(|precedence| precedence.condition == Lit::TRUE) {
            differences::try_earliest(&mut self.engine, &vars);
        } else if self.engine.techniques.edge_finding {
            self.post_cliques(&rivals(&precedences));
        }
    }

    /// Grows a clique greedily from each pair that is in none yet.
    fn post_cliques(&mut self, rivals: &Rivals) {
        let (mut covered, mut room) = (FxHashSet::default(), CLIQUES_A_TASK * rivals.len());
        for (&x, near) in rivals {
            for &y in near.keys().filter(|&&y| x < y) {
                if room == 0 || covered.contains(&(x, y)) {
                    continue;
                }
                let mut clique = vec![x, y];
                for &other in near.keys() {
                    if self.engine.is_interrupted_after(clique.len()) {
                        return;
                    } else if clique.iter().all(|member| rivals[member].contains_key(&other)) {
                        clique.push(other);
                    }
                }
                covered.extend(clique.iter().flat_map(|&a| clique.iter().map(move |&b| (a, b))));
                if clique.len() >= SMALLEST_CLIQUE {
                    room = room.saturating_sub(clique.len());
                    self.post_clique(&clique, rivals);
                }
            }
        }
    }

    fn post_clique(&mut self, clique: &[IntVar], rivals: &Rivals) {
        let (mut tasks, mut size) = (Vec::new(), 0i64);
        for &x in clique {
            let gaps = clique.iter().filter_map(|other| rivals[&x].get(other));
            let time = gaps.copied().fold(i64::MAX, i64::min);
            let reach = self.engine.min(x).abs().max(self.engine.max(x).abs());
            size = size.saturating_add(reach + time);
            let [start, end] = [0, time].map(|offset| Time { side: x.plain(), offset });
            tasks.push(Task { start, end, length: self.constant(time), need: self.constant(1) });
        }
        if size < 1 << 60 {
            EdgeFinding::post(&mut self.engine, &tasks, None);
        }
    }
}

/// The pairs of which a literal puts one first, and its negation the other.
fn rivals(precedences: &[Precedence]) -> Rivals {
    let (mut gaps, mut rivals) = (FxHashMap::default(), Rivals::new());
    for &arc in precedences.iter().filter(|arc| arc.gap > 0 && arc.condition != Lit::TRUE) {
        let arc = if arc.before.is_mirrored() { arc.mirrored() } else { arc };
        let (x, y) = (arc.before.var(), arc.after.var());
        if arc.before.is_mirrored() || arc.after.is_mirrored() || x == y {
            continue;
        }
        gaps.insert((arc.condition, x, y), arc.gap);
        if let Some(&back) = gaps.get(&(!arc.condition, y, x)) {
            rivals.entry(x).or_default().insert(y, arc.gap);
            rivals.entry(y).or_default().insert(x, back);
        }
    }
    rivals
}
