//! The cheapest arborescence from vertex 0, with one arc back into it, and the dual values that prove
//! it so (Chu and Liu; Edmonds).
//!
//! Each *set* takes its cheapest entering arc, whose cost is its dual and is taken off all of them.
//! The first sets are the vertices. Sets whose arcs close a cycle that misses vertex 0 join in a new one.

const NONE: u32 = u32::MAX;

#[derive(Clone, Copy)]
pub struct Priced {
    pub from: u32,
    pub to: u32,
    pub cost: i64,
}

#[derive(Default)]
pub struct Arborescence {
    /// A set comes before the one that holds it.
    sets: Vec<Set>,
    /// The arcs between the outermost sets at their reduced costs, each with its two vertices.
    crossing: Vec<(Priced, [u32; 2])>,
}

#[derive(Clone, Copy)]
struct Set {
    parent: u32,
    dual: i64,
    /// The vertices of its cheapest entering arc.
    entry: [u32; 2],
    /// The set from which the search for cycles last came to it.
    seen_from: u32,
    is_entered: bool,
}

impl Set {
    const NEW: Set =
        Set { parent: NONE, dual: i64::MAX, entry: [NONE; 2], seen_from: NONE, is_entered: false };
}

impl Arborescence {
    /// The least cost, or else a set that no arc enters. No arc may be a loop.
    pub fn solve(
        &mut self,
        vertices: usize,
        arcs: impl Iterator<Item = Priced>,
    ) -> Result<i64, u32> {
        self.sets.clear();
        self.sets.resize(vertices, Set::NEW);
        self.crossing.clear();
        self.crossing.extend(arcs.map(|arc| (arc, [arc.from, arc.to])));
        let mut fresh = 0..vertices as u32;
        loop {
            for &(arc, entry) in self.crossing.iter().filter(|it| it.0.to >= fresh.start) {
                let set = &mut self.sets[arc.to as usize];
                if arc.cost < set.dual {
                    (set.dual, set.entry) = (arc.cost, entry);
                }
            }
            if let Some(shut) = fresh.clone().find(|&set| self.sets[set as usize].entry[0] == NONE)
            {
                return Err(shut);
            }
            fresh.clone().for_each(|start| self.contract_cycle(start, fresh.start));
            if self.sets.len() == fresh.end as usize {
                return Ok(self.sets.iter().map(|set| set.dual).sum());
            }
            let sets = &self.sets;
            self.crossing.retain_mut(|(arc, _)| {
                arc.cost -= if arc.to >= fresh.start { sets[arc.to as usize].dual } else { 0 };
                for end in [&mut arc.from, &mut arc.to] {
                    let parent = sets[*end as usize].parent;
                    *end = if parent == NONE { *end } else { parent };
                }
                arc.from != arc.to
            });
            fresh = fresh.end..self.sets.len() as u32;
        }
    }

    /// Shows `visit` the vertex that each chosen arc leaves. It can be asked once after `solve`.
    pub fn for_each_tail(&mut self, mut visit: impl FnMut(usize)) {
        for outer in (0..self.sets.len()).rev() {
            let Set { entry: [from, mut set], is_entered: false, .. } = self.sets[outer] else {
                continue;
            };
            visit(from as usize);
            while set as usize != outer {
                self.sets[set as usize].is_entered = true;
                set = self.sets[set as usize].parent;
            }
        }
    }

    /// An arc's cost, less the duals of the sets that it enters. It is not negative for one that
    /// `solve` was given.
    pub fn reduced_cost(&self, arc: Priced) -> i64 {
        let duals = self.entered_by(arc.from, arc.to).map(|set| self.sets[set as usize].dual);
        arc.cost - duals.sum::<i64>()
    }

    /// The sets that hold `to` and not `from`.
    pub fn entered_by(&self, mut from: u32, mut to: u32) -> impl Iterator<Item = u32> {
        std::iter::from_fn(move || {
            while from < to {
                from = self.sets[from as usize].parent;
            }
            let entered = (from != to).then_some(to)?;
            to = self.sets[entered as usize].parent;
            Some(entered)
        })
    }

    /// Follows entering arcs back from `start`, and makes a set of the cycle if it is the first to
    /// meet one. The sets from `first_fresh` on have started the other walks of this round.
    fn contract_cycle(&mut self, start: u32, first_fresh: u32) {
        let mut set = start;
        loop {
            let Set { seen_from, entry, .. } = self.sets[set as usize];
            if seen_from == start {
                break;
            } else if set == 0 || entry[0] == NONE || (first_fresh..NONE).contains(&seen_from) {
                return;
            }
            self.sets[set as usize].seen_from = start;
            set = self.outermost(entry[0]);
        }
        let cycle = self.sets.len() as u32;
        self.sets.push(Set::NEW);
        while set != cycle {
            self.sets[set as usize].parent = cycle;
            set = self.outermost(self.sets[set as usize].entry[0]);
        }
    }

    fn outermost(&self, mut set: u32) -> u32 {
        while self.sets[set as usize].parent != NONE {
            set = self.sets[set as usize].parent;
        }
        set
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::Random;

    #[test]
    fn agrees_with_trying_every_choice_of_entering_arcs() {
        const SIZE: usize = 5;
        let (mut random, mut tree) = (Random::new(2), Arborescence::default());
        for _ in 0..100 {
            let costs = [[0; SIZE]; SIZE].map(|row| row.map(|_| random.between(-9, 20)));
            let choices = (0..SIZE.pow(SIZE as u32))
                .map(|code| Vec::from_iter((0..SIZE as u32).map(|at| code / SIZE.pow(at) % SIZE)));
            let is_tree = |from: &Vec<usize>| {
                let back = |start| std::iter::successors(Some(start), |&at| Some(from[at]));
                from[0] != 0 && (1..SIZE).all(|start| back(start).take(SIZE).any(|at| at == 0))
            };
            let cost = |from: Vec<usize>| (0..SIZE).map(|to| costs[from[to]][to]).sum::<i64>();
            let ends = (0..SIZE * SIZE).map(|at| (at / SIZE, at % SIZE)).filter(|it| it.0 != it.1);
            let mut arcs = ends.map(|(from, to)| Priced {
                from: from as u32,
                to: to as u32,
                cost: costs[from][to],
            });
            assert_eq!(
                tree.solve(SIZE, arcs.clone()).ok(),
                choices.filter(is_tree).map(cost).min()
            );
            assert!(arcs.all(|arc| tree.reduced_cost(arc) >= 0));
        }
    }
}
