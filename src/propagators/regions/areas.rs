//! Component sizes: the region of each chosen vertex has a given number of counted vertices.
//!
//! Work stays near what changed. A vertex's *core* is what is surely joined to it, and its *room*
//! is what may be. A core must not be too large, nor become so through one more gate, and one that
//! is too small takes its only exit. A room is flooded only until it is plainly large enough.

use super::gates::{Arc, Flood, Gates, Pending};
use super::notes::{Notes, Supposing, View};
use crate::engine::{
    Conflict, Engine, Hint, IntVar, Lit, Past, Propagator, Store, Trailed, Watcher, hash,
};
use crate::propagators::marks::Marks;

/// A room this small bounds the areas in it, whatever their lower bounds.
const ALWAYS_MEASURED: i64 = 16;

/// How large the region of each chosen vertex is. Nothing is said of the other vertices.
pub enum Sizes {
    All(i64),
    /// A vertex without a variable allows any size.
    Each(Box<[Option<IntVar>]>),
}

pub struct Areas {
    gates: Gates,
    /// By vertex: when it counts, and for how much.
    counted: Box<[(Lit, i64)]>,
    sizes: Sizes,

    /// A room with more counted vertices than this is large enough for every vertex.
    need: Trailed<i64>,
    notes: Notes<Note>,

    pending: Pending,
    core: Flood,
    flood: Flood,
    /// The vertices whose core, and whose room, this run has seen to.
    in_examined_core: Marks,
    in_examined_room: Marks,
}

/// What holds of the region of a chosen vertex, supposing a literal.
#[derive(Clone, Copy)]
struct Note {
    vertex: u32,
    supposed: Lit,
    claim: Claim,
}

#[derive(Clone, Copy)]
enum Claim {
    TooSmall,
    TooLarge,
    /// It is no larger than its room.
    AtMost,
    AtLeast(i64),
    /// It holds this vertex, whose region must be larger.
    Holds(u32),
}

/// A core's size, and the tightest bounds on it, each with a vertex that has that bound.
#[derive(Clone, Copy)]
struct Measure {
    size: i64,
    min: (i64, u32),
    max: (i64, u32),
}

impl Sizes {
    #[inline]
    fn var(&self, vertex: u32) -> Option<IntVar> {
        if let Sizes::Each(vars) = self { vars[vertex as usize] } else { None }
    }

    #[inline]
    fn bounds(&self, store: &Store, vertex: u32) -> (i64, i64) {
        match (self, self.var(vertex)) {
            (Sizes::All(size), _) => (*size, *size),
            (_, Some(area)) => (store.min(area), store.max(area)),
            (_, None) => (0, i64::MAX),
        }
    }
}

#[inline]
fn weight_if((counted, weight): (Lit, i64), test: impl Fn(Lit) -> bool) -> i64 {
    weight * i64::from(test(counted))
}

impl Measure {
    #[inline]
    fn include(&mut self, vertex: u32, (min, max): (i64, i64)) {
        if min > self.min.0 {
            self.min = (min, vertex);
        }
        if max < self.max.0 {
            self.max = (max, vertex);
        }
    }

    /// Why no region can be like this, if none can.
    #[inline]
    fn objection(self, supposed: Lit) -> Option<Note> {
        let claim = match self.max.0 {
            max if self.size > max => Claim::TooLarge,
            max if self.min.0 > max => Claim::Holds(self.min.1),
            _ => return None,
        };
        Some(Note { vertex: self.max.1, supposed, claim })
    }
}

impl Areas {
    /// Without `counted`, every vertex counts for 1. A weight is positive.
    pub fn post(engine: &mut Engine, gates: Gates, counted: Option<Vec<(Lit, i64)>>, sizes: Sizes) {
        let count = gates.vertex_count();
        let need = match &sizes {
            Sizes::All(size) => *size,
            Sizes::Each(vars) => {
                let greatest = vars.iter().flatten().map(|&area| engine.max(area)).max();
                greatest.unwrap_or(0).min(ALWAYS_MEASURED)
            }
        };
        let (need, notes) = (engine.trailed(need), Notes::new(engine));
        engine.post(Areas {
            counted: counted.unwrap_or_else(|| vec![(Lit::TRUE, 1); count as usize]).into(),
            sizes,
            need,
            notes,
            pending: Pending::new(&gates),
            core: Flood::new(&gates),
            flood: Flood::new(&gates),
            in_examined_core: Marks::new(gates.vertex_count() as usize),
            in_examined_room: Marks::new(gates.vertex_count() as usize),
            gates,
        });
    }

    /// Concludes the opposite of what a note supposes.
    fn refute(&mut self, store: &mut Store, note: Note) -> Result<(), Conflict> {
        if store.is_false(note.supposed) {
            return Ok(());
        }
        let hint = self.notes.add(store, note);
        store.imply(!note.supposed, hint)
    }

    fn examine_core(&mut self, store: &mut Store, start: u32) -> Result<(), Conflict> {
        let mut measure = Measure { size: 0, min: (0, start), max: (i64::MAX, start) };
        let mut possible_size = 0;
        let visit = |vertex: u32| {
            self.in_examined_core.insert(vertex);
            measure.size += weight_if(self.counted[vertex as usize], |lit| store.is_true(lit));
            possible_size += weight_if(self.counted[vertex as usize], |lit| !store.is_false(lit));
            measure.include(vertex, self.sizes.bounds(store, vertex));
            false
        };
        self.core.spread(&self.gates, start, |arc| self.gates.must_pass(store, arc), visit);
        if let Some(note) = measure.objection(Lit::TRUE) {
            return self.refute(store, note);
        }
        if measure.max.0 == i64::MAX {
            return Ok(());
        }
        let (mut exit, mut exit_count, mut has_one_way_out) = (None::<Arc>, 0, true);
        for position in 0..self.core.found.len() {
            let vertex = self.core.found[position];
            self.fill(store, vertex, measure)?;
            for index in 0..self.gates.arcs(vertex).len() {
                let arc = self.gates.arcs(vertex)[index];
                if self.core.has(arc.to) || !self.gates.may_pass(&*store, arc) {
                } else if let Some(note) = self.objection_to(store, arc, measure) {
                    self.refute(store, note)?;
                } else {
                    has_one_way_out &= exit.replace(arc).is_none_or(|other| other.to == arc.to);
                    exit_count += 1;
                }
            }
        }
        match exit {
            None if matches!(self.sizes, Sizes::All(_)) => Ok(()),
            None => self.examine_room(store, start, i64::MAX),
            Some(exit) if has_one_way_out && possible_size < measure.min.0 => {
                let way = if exit_count == 1 { exit.gate } else { self.gates.lit(exit.to) };
                self.refute(
                    store,
                    Note { vertex: measure.min.1, supposed: !way, claim: Claim::TooSmall },
                )
            }
            Some(_) => Ok(()),
        }
    }

    /// Draws what a core's size says of one of its vertices.
    #[inline]
    fn fill(&mut self, store: &mut Store, vertex: u32, measure: Measure) -> Result<(), Conflict> {
        let (supposed, weight) = self.counted[vertex as usize];
        if measure.size + weight > measure.max.0 && store.is_open(supposed) {
            self.refute(store, Note { vertex: measure.max.1, supposed, claim: Claim::TooLarge })?;
        }
        if let Some(area) = self.sizes.var(vertex)
            && store.min(area) < measure.size
        {
            let note = Note { vertex, supposed: Lit::TRUE, claim: Claim::AtLeast(measure.size) };
            let hint = self.notes.add(store, note);
            store.set_min(area, measure.size, hint)?;
        }
        Ok(())
    }

    /// Why the core cannot take in what lies beyond one of its exits, if it cannot.
    #[inline]
    fn objection_to(&mut self, store: &Store, exit: Arc, mut measure: Measure) -> Option<Note> {
        // A reason can start only from a vertex that is chosen, or supposed to be.
        let entered = self.gates.lit(exit.to);
        let is_chosen = entered == exit.gate || store.is_true(entered);
        let passes =
            |arc: Arc| is_chosen && self.gates.must_pass(store, arc) && !self.core.has(arc.to);
        let is_too_much = |vertex: u32| {
            measure.size += weight_if(self.counted[vertex as usize], |lit| store.is_true(lit));
            if is_chosen {
                measure.include(vertex, self.sizes.bounds(store, vertex));
            }
            measure.size.max(measure.min.0) > measure.max.0
        };
        self.flood.spread(&self.gates, exit.to, passes, is_too_much);
        measure.objection(exit.gate)
    }

    fn examine_room(&mut self, store: &mut Store, start: u32, need: i64) -> Result<(), Conflict> {
        let mut size = 0;
        let is_enough = |vertex: u32| {
            size += weight_if(self.counted[vertex as usize], |lit| !store.is_false(lit));
            // Another flood of this run that came here has already found the room large enough.
            size > need || (!self.in_examined_room.insert(vertex) && need != i64::MAX)
        };
        let passes = |arc| self.gates.may_pass(&*store, arc);
        if self.flood.spread(&self.gates, start, passes, is_enough) {
            return Ok(());
        }
        let mut filler = None;
        for position in 0..self.flood.found.len() {
            let vertex = self.flood.found[position];
            let (chosen, (min, max)) = (self.gates.lit(vertex), self.sizes.bounds(store, vertex));
            if min > size {
                self.refute(store, Note { vertex, supposed: chosen, claim: Claim::TooSmall })?;
            } else if store.is_true(chosen) {
                filler = filler.or((min == size).then_some(vertex));
                if let Some(area) = self.sizes.var(vertex).filter(|_| max > size) {
                    let note = Note { vertex, supposed: Lit::TRUE, claim: Claim::AtMost };
                    let hint = self.notes.add(store, note);
                    store.set_max(area, size, hint)?;
                }
            }
        }
        let Some(vertex) = filler else { return Ok(()) };
        for position in 0..self.flood.found.len() {
            let member = self.flood.found[position];
            let counted = self.counted[member as usize].0;
            if !store.is_false(counted) {
                for lit in [counted, self.gates.lit(member)] {
                    self.refute(store, Note { vertex, supposed: !lit, claim: Claim::TooSmall })?;
                }
            }
        }
        Ok(())
    }

    /// A hash of the core at a vertex: its size, the bounds on that, and what is open in and around
    /// it. One that is finished has none. A vertex that is open is a core by itself.
    fn core_residue(&mut self, store: &Store, start: u32) -> u128 {
        let Areas { gates, counted, sizes, core, flood, in_examined_core, .. } = self;
        let is_chosen = store.is_true(gates.lit(start));
        core.spread(gates, start, |arc| is_chosen && gates.must_pass(store, arc), |_| false);
        let mut measure = Measure { size: 0, min: (0, start), max: (i64::MAX, start) };
        let mut open = 0u128;
        let mut add = |kind: u128, vertex: u32, arc: u128| {
            open = open.wrapping_add(hash::mix(kind << 96 | u128::from(vertex) << 64 | arc));
        };
        let beside = &mut flood.marks;
        beside.clear();
        for &vertex in &core.found {
            in_examined_core.insert(vertex);
            measure.size += weight_if(counted[vertex as usize], |lit| store.is_true(lit));
            let (min, max) = sizes.bounds(store, vertex);
            measure.include(vertex, (min, max));
            if !is_chosen || store.is_open(counted[vertex as usize].0) {
                add(0, vertex, 0);
            }
            if min < max && sizes.var(vertex).is_some() {
                add(1, vertex, 0);
            }
            for &arc in gates.arcs(vertex) {
                if !gates.may_pass(store, arc) || core.has(arc.to) {
                } else if gates.has_own_gate(arc) {
                    add(2, vertex, arc.key());
                } else if is_chosen && beside.insert(arc.to) {
                    add(3, arc.to, 0);
                }
            }
        }
        let Measure { size, min: (min, _), max: (max, _) } = measure;
        if open == 0 && (min..=max).contains(&size) {
            return 0;
        }
        hash::pair(hash::pair(hash::of_range(0, (min, max)), size as u128), open)
    }

    /// Cites the part of a vertex's core that has so many counted vertices.
    fn cite_core(&mut self, view: Supposing<'_>, start: u32, size: i64, reason: &mut Vec<Lit>) {
        let mut missing = size;
        let is_enough = |vertex: u32| {
            missing -= weight_if(self.counted[vertex as usize], |lit| view.holds(lit));
            missing <= 0
        };
        let is_found = self.flood.spread(&self.gates, start, |arc| view.holds(arc.gate), is_enough);
        debug_assert!(is_found);
        for position in 0..self.flood.found.len() {
            let vertex = self.flood.found[position];
            let (counted, _) = self.counted[vertex as usize];
            if view.holds(counted) {
                view.cite(counted, reason);
                self.flood.cite_way(view, vertex, reason);
            }
        }
    }

    /// Cites what bounds a vertex's room, and returns its size.
    fn cite_room(&mut self, view: Supposing<'_>, start: u32, reason: &mut Vec<Lit>) -> i64 {
        self.flood.cite_enclosure(&self.gates, view, start, reason);
        let counted = self.flood.found.iter().map(|&vertex| self.counted[vertex as usize]);
        counted.clone().filter(|it| view.fails(it.0)).for_each(|it| view.cite(!it.0, reason));
        counted.map(|it| weight_if(it, |lit| !view.fails(lit))).sum()
    }
}

impl Propagator for Areas {
    /// A tag is twice a vertex, plus one if the change is that it is not chosen.
    fn subscribe(&self, watch: &mut Watcher<'_>) {
        for vertex in 0..self.gates.vertex_count() {
            let (chosen, counted) = (self.gates.lit(vertex), self.counted[vertex as usize].0);
            watch.lit(chosen, 2 * vertex);
            watch.lit(!chosen, 2 * vertex + 1);
            if counted != Lit::TRUE {
                watch.either(counted, 2 * vertex);
            }
            if let Some(area) = self.sizes.var(vertex) {
                watch.bounds(area, 2 * vertex);
            }
            for &arc in self.gates.arcs(vertex).iter().filter(|&&arc| self.gates.has_own_gate(arc))
            {
                watch.either(arc.gate, 2 * vertex);
            }
        }
    }

    fn notify(&mut self, store: &mut Store, tag: u32) -> bool {
        let vertex = tag / 2;
        if tag % 2 == 1 {
            for arc in self.gates.arcs(vertex) {
                if !store.is_false(self.gates.lit(arc.to)) {
                    self.pending.push(arc.to);
                }
            }
        } else if !store.is_false(self.gates.lit(vertex)) {
            self.pending.push(vertex);
            if let Some(area) = self.sizes.var(vertex)
                && store.min(area) > store.get(self.need)
            {
                store.set(self.need, store.min(area));
            }
        }
        !self.pending.is_empty()
    }

    fn propagate(&mut self, store: &mut Store) -> Result<(), Conflict> {
        self.in_examined_core.clear();
        self.in_examined_room.clear();
        while !store.should_yield(self.core.found.len() + self.flood.found.len())
            && let Some(vertex) = self.pending.pop()
        {
            let chosen = self.gates.lit(vertex);
            if store.is_true(chosen) && !self.in_examined_core.has(vertex) {
                self.examine_core(store, vertex)?;
            }
            if !store.is_false(chosen) && !self.in_examined_room.has(vertex) {
                self.examine_room(store, vertex, store.get(self.need))?;
            }
        }
        Ok(())
    }

    fn residue(&mut self, store: &Store, work: &mut u64) -> Option<u128> {
        self.in_examined_core.clear();
        *work += u64::from(self.gates.vertex_count());
        let mut residue = 0u128;
        for vertex in 0..self.gates.vertex_count() {
            if !store.is_false(self.gates.lit(vertex)) && !self.in_examined_core.has(vertex) {
                residue = residue.wrapping_add(self.core_residue(store, vertex));
                *work += 8 * self.core.found.len() as u64;
            }
        }
        Some(residue)
    }

    fn explain(&mut self, past: Past<'_>, hint: Hint, reason: &mut Vec<Lit>) {
        let Note { vertex, supposed, claim } = self.notes.get(hint);
        let (view, area) = (Supposing { past, supposed }, self.sizes.var(vertex));
        view.cite(self.gates.lit(vertex), reason);
        let mut max = || match (&self.sizes, area) {
            (Sizes::All(size), _) => *size,
            (_, area) => {
                let area = area.expect("a bound comes from a variable");
                past.explain_max(area, past.max(area), reason);
                past.max(area)
            }
        };
        match claim {
            Claim::TooLarge => {
                let max = max();
                self.cite_core(view, vertex, max + 1, reason);
            }
            Claim::Holds(other) => {
                let max = max();
                view.cite(self.gates.lit(other), reason);
                if let Some(area) = self.sizes.var(other) {
                    past.explain_min(area, max + 1, reason);
                }
                self.flood.cite_path(&self.gates, view, (vertex, other), reason);
            }
            Claim::AtLeast(size) => self.cite_core(view, vertex, size, reason),
            Claim::AtMost => {
                self.cite_room(view, vertex, reason);
            }
            Claim::TooSmall => {
                let size = self.cite_room(view, vertex, reason);
                if let Some(area) = area {
                    past.explain_min(area, size + 1, reason);
                }
            }
        }
    }

    fn cancel(&mut self) {
        self.pending.clear();
    }
}

#[cfg(test)]
mod tests {
    use super::super::gates::samples::*;
    use super::*;
    use crate::engine::testing::{Booleans, Integers, check_propagator};

    const WEIGHTS: [i64; 4] = [1, 2, 1, 3];

    /// For each chosen vertex, how many counted vertices share its region.
    fn totals(leaders: &[Option<usize>], counted: &[bool]) -> Vec<Option<i64>> {
        let is_counted = |vertex: &usize| counted.is_empty() || counted[*vertex];
        let total = |leader| {
            let members = (0..leaders.len()).filter(|&vertex| leaders[vertex] == Some(leader));
            members
                .filter(is_counted)
                .map(|it| if counted.is_empty() { 1 } else { WEIGHTS[it] })
                .sum()
        };
        leaders.iter().map(|leader| leader.map(total)).collect()
    }

    /// The literals are so many for vertices, then for edges, then for what is counted.
    fn check_all(edges: Edges, [vertices, chosen, counted]: [usize; 3], size: i64) {
        let split = vertices + chosen;
        check_propagator(
            Booleans(split + counted),
            |engine, lits| {
                let gates = gates(engine, edges, &lits[..vertices], &lits[vertices..split]);
                let counted =
                    (counted > 0).then(|| lits[split..].iter().copied().zip(WEIGHTS).collect());
                Areas::post(engine, gates, counted, Sizes::All(size));
            },
            |values| {
                leaders(edges, &values[..vertices], &values[vertices..split]).is_some_and(
                    |leaders| {
                        totals(&leaders, &values[split..])
                            .into_iter()
                            .flatten()
                            .all(|each| each == size)
                    },
                )
            },
        );
    }

    #[test]
    fn every_region_has_the_size() {
        for size in 1..=4 {
            check_all(THREE_BY_THREE, [9, 0, 0], size);
            check_all(TWO_BY_THREE, [0, 7, 0], size);
            check_all(TANGLE, [4, 6, 0], size);
        }
    }

    #[test]
    fn only_counted_vertices_count() {
        for size in 0..=4 {
            check_all(TANGLE, [0, 6, 4], size);
            check_all(TANGLE, [4, 0, 4], size);
        }
    }

    #[test]
    fn variables_measure_their_regions() {
        let cases = [(TWO_BY_THREE, [6, 0, 0]), (TWO_BY_THREE, [0, 7, 0]), (TANGLE, [4, 0, 4])];
        for (edges, [vertices, chosen, counted]) in cases {
            let split = vertices + chosen;
            check_propagator(
                (Booleans(split + counted), Integers(vec![0..=4, 2..=5])),
                |engine, (lits, ints)| {
                    let gates = gates(engine, edges, &lits[..vertices], &lits[vertices..split]);
                    let mut areas = vec![None; gates.vertex_count() as usize];
                    (areas[1], areas[3]) = (Some(ints[0]), Some(ints[1]));
                    let counted =
                        (counted > 0).then(|| lits[split..].iter().copied().zip(WEIGHTS).collect());
                    Areas::post(engine, gates, counted, Sizes::Each(areas.into()));
                },
                |(values, ints)| {
                    let leaders = leaders(edges, &values[..vertices], &values[vertices..split]);
                    let totals = totals(&leaders.unwrap(), &values[split..]);
                    [1, 3]
                        .iter()
                        .zip(ints)
                        .all(|(&at, &area)| totals[at].is_none_or(|it| it == area))
                },
            );
        }
    }
}
