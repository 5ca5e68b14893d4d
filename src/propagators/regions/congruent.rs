//! Congruence: the regions at two squares have one shape, however it is turned or flipped.
//!
//! A pair can still be congruent while some motion lays the one region on the other without laying
//! an open side on a wall. Each pair keeps such a motion as its witness, and is refuted when none
//! is left. Where it must be congruent, a side on which all the motions agree is settled. The reason
//! is what stops each motion if the opposite is supposed. Bounds on the areas keep the motions few.

use super::notes::{Notes, Supposing, View};
use crate::engine::{
    Conflict, Engine, Hint, IntVar, Lit, Past, Priority, Propagator, Store, Watcher,
};
use crate::propagators::marks::Marks;

/// The steps across the sides of a square, clockwise from the top.
pub const STEPS: [(i16, i16); 4] = [(-1, 0), (0, 1), (1, 0), (0, -1)];

/// The vertices, in reading order.
pub struct Square {
    pub place: (i16, i16),
    /// For each of the [`STEPS`]: the next vertex, and the literal that says that the two lie
    /// together. That is [`Lit::FALSE`] if there is no next one.
    pub sides: [(u32, Lit); 4],
}

/// Under a condition, the regions at two vertices are congruent.
pub struct Likeness {
    pub condition: Lit,
    pub ends: [u32; 2],
    /// The area of either, where it has a variable.
    pub areas: Vec<IntVar>,
}

pub struct Congruent {
    pairs: Vec<Likeness>,
    /// A pair, and a literal that leaves it no motion.
    notes: Notes<(usize, Lit)>,
    witnesses: Vec<Motion>,
    survey: Survey,
}

/// One of the eight turns and flips, and the vertex onto which it moves the first end.
#[derive(Clone, Copy)]
struct Motion {
    turn: usize,
    image: u32,
}

enum Outcome<'a> {
    /// A motion fits so far, and would settle these literals.
    Fits(Motion, &'a [Lit]),
    /// These literals rule some motions out.
    Barred(&'a [Lit]),
}

struct Survey {
    squares: Vec<Square>,
    /// For each end of the pair at hand, the vertices that its region could hold.
    ranges: [Range; 2],
    /// For each vertex, the first of those to which no wall bars its way.
    zones: Vec<u32>,
    laid: Marks,
    /// The vertices that a motion has laid so far, each with its image.
    images: Vec<(u32, u32)>,
    grounds: Vec<Lit>,
    /// The open literals that the motion would settle.
    settled: Vec<Lit>,
}

struct Range {
    has: Marks,
    found: Vec<u32>,
}

impl Congruent {
    pub fn post(engine: &mut Engine, squares: Vec<Square>, pairs: Vec<Likeness>) {
        let count = squares.len();
        let witnesses = pairs.iter().map(|pair| Motion { turn: 0, image: pair.ends[1] }).collect();
        let survey = Survey {
            squares,
            ranges: [(); 2].map(|()| Range { has: Marks::new(count), found: Vec::new() }),
            zones: vec![0; count],
            laid: Marks::new(count),
            images: Vec::new(),
            grounds: Vec::new(),
            settled: Vec::new(),
        };
        let notes = Notes::new(engine);
        engine.post(Congruent { pairs, notes, witnesses, survey });
    }
}

impl Propagator for Congruent {
    fn subscribe(&self, watch: &mut Watcher<'_>) {
        for square in &self.survey.squares {
            square.sides[1..3].iter().for_each(|side| watch.either(side.1, 0));
        }
        for pair in &self.pairs {
            watch.lit(pair.condition, 0);
            pair.areas.iter().for_each(|area| watch.side(area.mirrored(), 0));
        }
    }

    fn priority(&self) -> Priority {
        Priority::Last
    }

    fn propagate(&mut self, store: &mut Store) -> Result<(), Conflict> {
        let Congruent { pairs, notes, witnesses, survey } = self;
        survey.find_zones(store);
        for ((nth, pair), witness) in pairs.iter().enumerate().zip(witnesses) {
            let most = pair.areas.iter().map(|&area| store.max(area)).min().unwrap_or(i64::MAX);
            let is_needed = store.is_true(pair.condition);
            if store.is_false(pair.condition)
                || survey.stands(store, pair.ends, *witness, most)
                    && (!is_needed || survey.settled.is_empty())
            {
                continue;
            }
            // What every motion so far would settle. With none, that is the pair's own failure.
            let mut agreed: Option<Vec<Lit>> = None;
            survey.search(&*store, pair.ends, most, |outcome| {
                let Outcome::Fits(motion, settled) = outcome else { return true };
                let agreed = agreed.get_or_insert_with(|| settled.to_vec());
                agreed.retain(|lit| is_needed && settled.contains(lit));
                *witness = motion;
                !agreed.is_empty()
            });
            for lit in agreed.unwrap_or_else(|| vec![!pair.condition]) {
                let hint = notes.add(store, (nth, !lit));
                store.imply(lit, hint)?;
            }
            if store.should_yield(8 * survey.ranges[1].found.len()) {
                break;
            }
        }
        Ok(())
    }

    fn explain(&mut self, past: Past<'_>, hint: Hint, reason: &mut Vec<Lit>) {
        let (nth, supposed) = self.notes.get(hint);
        let (pair, view) = (&self.pairs[nth], Supposing { past, supposed });
        let tightest = pair.areas.iter().map(|&area| (past.max(area), area)).min_by_key(|it| it.0);
        let most = tightest.map_or(i64::MAX, |(most, _)| most);
        let mut all = vec![pair.condition];
        self.survey.search(view, pair.ends, most, |outcome| {
            let Outcome::Barred(grounds) = outcome else { unreachable!("no motion was left") };
            all.extend(grounds);
            true
        });
        all.sort_unstable();
        all.dedup();
        all.into_iter().for_each(|lit| view.cite(lit, reason));
        if let Some((most, area)) = tightest {
            past.explain_max(area, most, reason);
        }
    }
}

impl Survey {
    fn find_zones(&mut self, store: &Store) {
        let Survey { squares, zones, ranges: [Range { has, found }, _], .. } = self;
        has.clear();
        for first in 0..squares.len() as u32 {
            found.clear();
            found.extend(has.insert(first).then_some(first));
            while let Some(vertex) = found.pop() {
                zones[vertex as usize] = first;
                let open = squares[vertex as usize].sides.iter().filter(|it| !store.is_false(it.1));
                found.extend(open.map(|side| side.0).filter(|&next| has.insert(next)));
            }
        }
    }

    /// Whether a motion that was a witness still is one.
    fn stands(&mut self, store: &Store, ends: [u32; 2], motion: Motion, most: i64) -> bool {
        let zone = |vertex: u32| self.zones[vertex as usize];
        self.source(ends, motion)
            .filter(|&source| zone(source) == zone(ends[0]) && zone(motion.image) == zone(ends[1]))
            .filter(|&source| self.distance(source, ends[0]) < most)
            .is_some_and(|source| self.lay(store, ends, motion, source, most))
    }

    /// Tries every motion, for as long as `goes_on` says so.
    fn search(
        &mut self,
        view: impl View,
        ends: [u32; 2],
        most: i64,
        mut goes_on: impl FnMut(Outcome) -> bool,
    ) {
        for (side, end) in ends.into_iter().enumerate() {
            self.find_range(view, side, end, most);
            goes_on(Outcome::Barred(&self.grounds));
        }
        for nth in 0..8 * self.ranges[1].found.len() {
            let motion = Motion { turn: nth % 8, image: self.ranges[1].found[nth / 8] };
            let source = self.source(ends, motion).filter(|&it| self.ranges[0].has.has(it));
            let outcome = match source.map(|source| self.lay(view, ends, motion, source, most)) {
                Some(true) => Outcome::Fits(motion, &self.settled),
                Some(false) => Outcome::Barred(&self.grounds),
                None => continue,
            };
            if !goes_on(outcome) {
                return;
            }
        }
    }

    /// The grounds are the walls that bound it.
    fn find_range(&mut self, view: impl View, side: usize, end: u32, most: i64) {
        self.grounds.clear();
        self.ranges[side].has.clear();
        self.ranges[side].has.insert(end);
        let (mut found, mut next) = (std::mem::take(&mut self.ranges[side].found), 0);
        found.clear();
        found.push(end);
        while let Some(&vertex) = found.get(next) {
            next += 1;
            for (other, joins) in self.squares[vertex as usize].sides {
                if joins == Lit::FALSE || self.distance(other, end) >= most {
                } else if view.fails(joins) {
                    self.grounds.extend((!self.ranges[side].has.has(other)).then_some(!joins));
                } else if self.ranges[side].has.insert(other) {
                    found.push(other);
                }
            }
        }
        self.ranges[side].found = found;
    }

    /// Lays what is sure of each region on the other, starting from the first end and from the
    /// `source` of the second. If that fails, the grounds say why.
    fn lay(
        &mut self,
        view: impl View,
        ends: [u32; 2],
        Motion { turn, image }: Motion,
        source: u32,
        most: i64,
    ) -> bool {
        let Survey { squares, laid, images, grounds, settled, .. } = self;
        settled.clear();
        laid.clear();
        images.clear();
        grounds.clear();
        images.extend([(ends[0], image), (source, ends[1])].iter().filter(|it| laid.insert(it.0)));
        let mut next = 0;
        while let Some(&(vertex, image)) = images.get(next) {
            next += 1;
            for way in 0..4 {
                let own = squares[vertex as usize].sides[way];
                let its = squares[image as usize].sides[turned(way, turn)];
                let is_open = |lit| !view.holds(lit) && !view.fails(lit);
                let [lead, other] = if is_open(own.1) { [its.1, own.1] } else { [own.1, its.1] };
                if is_open(lead) {
                    continue;
                }
                let joins = view.holds(lead);
                if is_open(other) {
                    settled.push(other.is(joins));
                } else if view.holds(other) != joins {
                    grounds.extend([lead.is(joins), other.is(!joins)]);
                    return false;
                }
                if joins && laid.insert(own.0) {
                    grounds.push(lead);
                    images.push((own.0, its.0));
                }
            }
            if images.len() as i64 > most {
                return false;
            }
        }
        true
    }

    /// The vertex that a motion moves onto the second end, if there is one.
    fn source(&self, ends: [u32; 2], Motion { turn, image }: Motion) -> Option<u32> {
        let [from, to, start] = [image, ends[1], ends[0]].map(|it| self.squares[it as usize].place);
        let along = |way: usize| {
            let (down, across) = STEPS[turned(way, turn)];
            (to.0 - from.0) * down + (to.1 - from.1) * across
        };
        let place = (start.0.checked_add(along(2))?, start.1.checked_add(along(1))?);
        self.squares.binary_search_by_key(&place, |it| it.place).ok().map(|it| it as u32)
    }

    fn distance(&self, one: u32, other: u32) -> i64 {
        let [one, other] = [one, other].map(|it| self.squares[it as usize].place);
        i64::from(one.0.abs_diff(other.0)) + i64::from(one.1.abs_diff(other.1))
    }
}

/// Where one of the [`STEPS`] points after a turn. The last four turns flip as well.
fn turned(way: usize, turn: usize) -> usize {
    (if turn < 4 { turn + way } else { turn - way }) % 4
}

#[cfg(test)]
mod tests {
    use super::super::Separated;
    use super::super::gates::samples::*;
    use super::*;
    use crate::engine::testing::{Booleans, check_propagator};

    /// Two rows of four squares.
    const SIDES: Edges =
        &[(0, 1), (0, 4), (1, 2), (1, 5), (2, 3), (2, 6), (3, 7), (4, 5), (5, 6), (6, 7)];

    fn place(vertex: u32) -> (i16, i16) {
        (vertex as i16 / 4, vertex as i16 % 4)
    }

    fn square(vertex: u32, lits: &[Lit]) -> Square {
        let (row, col) = place(vertex);
        let side = |(down, across): (i16, i16)| {
            let arcs =
                SIDES.iter().zip(lits).flat_map(|(&(a, b), &lit)| [(a, b, lit), (b, a, lit)]);
            let mut leaving = arcs.filter(|arc| arc.0 == vertex).map(|(_, to, lit)| (to, lit));
            leaving.find(|it| place(it.0) == (row + down, col + across)).unwrap_or((0, Lit::FALSE))
        };
        Square { place: (row, col), sides: STEPS.map(side) }
    }

    /// Regions of up to four squares differ in shape just if they differ in these.
    fn distances(region: &[(i16, i16)]) -> Vec<i16> {
        let pairs = region.iter().flat_map(|a| region.iter().map(move |b| (a, b)));
        let mut all: Vec<_> = pairs.map(|(a, b)| (a.0 - b.0).pow(2) + (a.1 - b.1).pow(2)).collect();
        all.sort_unstable();
        all
    }

    #[test]
    fn the_regions_at_two_squares_are_congruent() {
        for ends in [[0, 7], [1, 2], [1, 5], [4, 2]] {
            check_propagator(
                Booleans(SIDES.len()),
                |engine, lits| {
                    let gates = gates(engine, SIDES, &[], lits);
                    Separated::post(engine, gates);
                    let squares = (0..8).map(|vertex| square(vertex, lits)).collect();
                    let pair = Likeness { condition: Lit::TRUE, ends, areas: Vec::new() };
                    Congruent::post(engine, squares, vec![pair]);
                },
                |chosen| {
                    let leaders = leaders(SIDES, &[], chosen).unwrap();
                    let together = |a: u32, b: u32| leaders[a as usize] == leaders[b as usize];
                    let [one, other] = ends.map(|end| {
                        let region = (0..8).filter(|&it| together(it, end)).map(place);
                        distances(&region.collect::<Vec<_>>())
                    });
                    SIDES.iter().map(|&(a, b)| together(a, b)).eq(chosen.iter().copied())
                        && one == other
                },
            );
        }
    }
}
