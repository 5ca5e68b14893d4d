//! Hamiltonian path heuristics: what the moves of a graph show about a path through all its
//! vertices, before any search.

use std::collections::VecDeque;

use crate::engine::{Engine, Random};

/// The rotations that a guess may make for each vertex, and the most vertices that they may move.
const ROTATIONS_PER_VERTEX: usize = 20;
const MOST_MOVED: usize = 1 << 28;
/// One rotation in this many is random.
const RANDOM_ROTATION_PERIOD: usize = 4;
pub const FAR: u32 = u32::MAX;

/// A directed graph.
pub struct Moves {
    pub forward: Vec<Vec<u32>>,
    pub backward: Vec<Vec<u32>>,
}

impl Moves {
    pub fn new(vertices: usize, arcs: impl IntoIterator<Item = (u32, u32)>) -> Moves {
        let (mut forward, mut backward) = (vec![Vec::new(); vertices], vec![Vec::new(); vertices]);
        for (from, to) in arcs {
            forward[from as usize].push(to);
            backward[to as usize].push(from);
        }
        forward.iter_mut().chain(&mut backward).for_each(|ends| ends.sort_unstable());
        Moves { forward, backward }
    }

    /// The vertices that cannot be an end of a path through all, if colours alternate along every
    /// move; and whether such a path can then close.
    pub fn parity(&self) -> (Vec<u32>, bool) {
        let both: Vec<Vec<u32>> =
            self.forward.iter().zip(&self.backward).map(|(a, b)| [&a[..], b].concat()).collect();
        let (depths, all) = (distances(&both, [0], FAR, |_| true), 0..both.len() as u32);
        if depths.contains(&FAR) {
            return (all.collect(), false);
        }
        let colour = |vertex: u32| depths[vertex as usize] % 2;
        if all.clone().any(|from| both[from as usize].iter().any(|&to| colour(to) == colour(from)))
        {
            return (Vec::new(), true);
        }
        let odd = all.clone().filter(|&vertex| colour(vertex) == 1).count();
        let is_rarer = |&vertex: &u32| (colour(vertex) == 1) == (2 * odd < both.len());
        match (2 * odd).abs_diff(both.len()) {
            0 => (Vec::new(), true),
            1 => (all.filter(is_rarer).collect(), false),
            _ => (all.collect(), false),
        }
    }

    /// A path from `start` that is likely to visit every vertex and to stop at one of `ends`.
    ///
    /// It moves to the vertex with the fewest ways on (Warnsdorff). When stuck, it links its end to
    /// an earlier vertex and reverses what lies between (Pósa), steering towards where it is needed.
    pub fn guess_path(&self, start: u32, ends: &[u32], engine: &mut Engine) -> Vec<u32> {
        let (count, mut random) = (self.forward.len(), Random::new(0));
        let mut ways_on: Vec<usize> = self.forward.iter().map(Vec::len).collect();
        let (mut path, mut places) = (Vec::with_capacity(count), vec![usize::MAX; count]);
        let is_reversible = self.forward == self.backward;
        let mut rotations =
            if is_reversible { (ROTATIONS_PER_VERTEX * count).min(MOST_MOVED / count) } else { 0 };
        let (mut next, mut needs) = (Some(start), Vec::new());
        loop {
            if let Some(vertex) = next {
                places[vertex as usize] = path.len();
                path.push(vertex);
                self.backward[vertex as usize].iter().for_each(|&from| ways_on[from as usize] -= 1);
                needs.clear();
            }
            let last = path[path.len() - 1];
            let (near, is_new) = (&self.forward[last as usize], |vertex: &u32| {
                places[*vertex as usize] == usize::MAX
            });
            next = near.iter().copied().filter(is_new).min_by_key(|&to| ways_on[to as usize]);
            if engine.is_interrupted_after(if next.is_some() { near.len() } else { count }) {
                return path;
            } else if next.is_some() {
                continue;
            } else if rotations == 0
                || near.is_empty()
                || (path.len() == count && ends.contains(&last))
            {
                return path;
            } else if needs.is_empty() {
                let wanted = if path.len() == count {
                    ends.to_vec()
                } else {
                    (0..count as u32).filter(is_new).collect()
                };
                needs = distances(&self.backward, wanted, FAR, |_| true);
            }
            rotations -= 1;
            let cuts = near.iter().map(|&vertex| (places[vertex as usize] + 1).min(path.len() - 1));
            let is_random = random.below(RANDOM_ROTATION_PERIOD) == 0;
            let cost = |&cut: &usize| {
                (
                    cut + 1 == path.len(),
                    if is_random { 0 } else { needs[path[cut] as usize] },
                    random.bits(),
                )
            };
            let cut = cuts.min_by_key(cost).expect("the end has a neighbour");
            path[cut..].reverse();
            (cut..path.len()).for_each(|place| places[path[place] as usize] = place);
        }
    }
}

/// The fewest steps from a source to each vertex, entering only open ones; [`FAR`] beyond `limit`.
pub fn distances(
    steps: &[Vec<u32>],
    sources: impl IntoIterator<Item = u32>,
    limit: u32,
    is_open: impl Fn(u32) -> bool,
) -> Vec<u32> {
    let (mut depths, mut queue) = (vec![FAR; steps.len()], VecDeque::from_iter(sources));
    queue.iter().for_each(|&source| depths[source as usize] = 0);
    while let Some(from) = queue.pop_front().filter(|&from| depths[from as usize] < limit) {
        for &to in &steps[from as usize] {
            if depths[to as usize] == FAR && is_open(to) {
                depths[to as usize] = depths[from as usize] + 1;
                queue.push_back(to);
            }
        }
    }
    depths
}
