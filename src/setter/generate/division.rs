//! Random regions of the wanted sizes, and small changes to them.
//!
//! Regions are grown one at a time, from the most enclosed free cell. Where none fits, a neighbour is
//! dissolved. A change moves one cell, or dissolves a few regions and grows others.

use std::ops::RangeInclusive;

use rustc_hash::FxHashMap;

use super::chance::{any, by_nearness, early, one_in};
use crate::board::{Cell, Motion, Point, Rectangle};
use crate::engine::Random;
use crate::setter::filling::middle;
use crate::value::{Clue, Value};

/// The labels of a cell that has no region yet, and of one that is to have none.
const FREE: usize = usize::MAX;
const GAP: usize = usize::MAX - 1;
/// How many divisions, or changes, are drawn in the hope of one that is in style.
const DRAWS: usize = 60;

/// Cells, and which are next to each other.
#[derive(Default)]
pub struct Graph {
    pub cells: Vec<Cell>,
    pub neighbors: Vec<Vec<usize>>,
    positions: FxHashMap<Cell, usize>,
    /// For each motion of the symmetry, where each cell goes.
    images: Vec<Vec<usize>>,
}

/// A given of regions that is to be made up.
pub struct Division {
    /// By cell of the graph.
    pub clues: Vec<Clue>,
    pub graph: Graph,
    /// What stands in a cell that is in no region, and in how many of a hundred.
    pub gaps: Option<(Value, RangeInclusive<usize>)>,
    /// One for each attempt, in turn.
    pub styles: Vec<Style>,
}

#[derive(Debug, Clone)]
pub struct Style {
    pub areas: RangeInclusive<usize>,
    /// A new region aims at one of these areas.
    pub draws: Vec<usize>,
    /// How many regions there must be.
    pub count: Option<usize>,
    pub has_rectangles: bool,
}

impl Graph {
    pub fn new(cells: Vec<Cell>, motions: &[Motion]) -> Graph {
        let positions: FxHashMap<Cell, usize> = cells.iter().copied().zip(0..).collect();
        let near =
            |cell: &Cell| cell.neighbors().filter_map(|it| positions.get(&it).copied()).collect();
        let image = |motion: &Motion| {
            cells.iter().map(|&cell| positions.get(&motion.cell(cell)?).copied()).collect()
        };
        let (neighbors, images) =
            (cells.iter().map(near).collect(), motions.iter().filter_map(image).collect());
        Graph { cells, neighbors, positions, images }
    }

    pub fn position(&self, cell: Cell) -> Option<usize> {
        self.positions.get(&cell).copied()
    }

    pub fn by_nearness(&self, centre: Option<Point>, random: &mut Random) -> Vec<usize> {
        by_nearness(self.cells.iter().map(|&cell| Some(middle([cell; 2]))), centre, random)
    }

    /// A list of cells and its images, each once.
    pub fn orbit(&self, cells: Vec<usize>) -> Vec<Vec<usize>> {
        let is_same = |a: &[usize], b: &[usize]| a.iter().all(|cell| b.contains(cell));
        let (mut orbit, mut next) = (vec![cells], 0);
        while next < orbit.len() {
            for images in &self.images {
                let image = Vec::from_iter(orbit[next].iter().map(|&cell| images[cell]));
                if !orbit.iter().any(|known| is_same(known, &image)) {
                    orbit.push(image);
                }
            }
            next += 1;
        }
        orbit
    }
}

impl Division {
    pub fn random(&self, attempt: usize, random: &mut Random) -> Option<Vec<(Clue, Value)>> {
        let (style, count) = (self.style(attempt), self.clues.len());
        (0..DRAWS).find_map(|_| {
            let mut labels = vec![FREE; count];
            let share = self.gaps.as_ref().map_or(0, |gaps| gaps.1.start() + gaps.1.end());
            while labels.iter().filter(|&&label| label == GAP).count() * 200 < share * count {
                let orbit = self.graph.orbit(vec![random.below(count)]);
                orbit.concat().into_iter().for_each(|cell| labels[cell] = GAP);
            }
            let is_done = self.fill(&mut labels, style, random) && self.fits(&labels, style, count);
            is_done.then(|| self.write(&labels))
        })
    }

    /// The regions that `values` hold, changed near a point.
    pub fn changed(
        &self,
        values: &[Value],
        (centre, attempt): (Option<Point>, usize),
        random: &mut Random,
    ) -> Option<Vec<(Clue, Value)>> {
        let (style, old) = (self.style(attempt), self.read(values));
        let near = self.graph.by_nearness(centre, random);
        let is_rigid = style.has_rectangles || style.areas.start() == style.areas.end();
        // Smaller regions tell more, so a search would drift to them if it could.
        let usual = old.len() * style.draws.len() / style.draws.iter().sum::<usize>().max(1);
        let most = areas(&old).len().max(usual + usual / 5 + 1);
        (0..DRAWS).find_map(|_| {
            let (mut labels, cell) = (old.clone(), early(&near, random));
            let other = *any(&self.graph.neighbors[cell], random)?;
            if self.gaps.is_some() && one_in(5, random) {
                self.dissolve(&mut labels, cell);
                self.dissolve(&mut labels, other);
                let label = if old[cell] == GAP { FREE } else { GAP };
                self.graph.orbit(vec![cell]).concat().into_iter().for_each(|it| labels[it] = label);
            } else if !is_rigid && !one_in(4, random) {
                let pairs = self.graph.orbit(vec![cell, other]).into_iter();
                pairs.filter(|it| old[it[1]] != GAP).for_each(|it| labels[it[0]] = old[it[1]]);
            } else {
                for cell in [cell, other, early(&near, random)] {
                    self.dissolve(&mut labels, cell);
                }
            }
            let is_done = self.fill(&mut labels, style, random) && self.fits(&labels, style, most);
            (is_done && numbered(&labels) != old).then(|| self.write(&labels))
        })
    }

    fn style(&self, attempt: usize) -> &Style {
        &self.styles[attempt % self.styles.len()]
    }

    fn read(&self, values: &[Value]) -> Vec<usize> {
        let mut labels = FxHashMap::default();
        let label = |clue: &Clue| match (&values[clue.entry as usize], labels.len()) {
            (value, _) if self.gaps.as_ref().is_some_and(|gaps| gaps.0 == *value) => GAP,
            (value, next) => *labels.entry(value).or_insert(next),
        };
        self.clues.iter().map(label).collect()
    }

    fn write(&self, labels: &[usize]) -> Vec<(Clue, Value)> {
        let value = |label: usize| match &self.gaps {
            Some((gap, _)) if label == GAP => gap.clone(),
            _ => Value::text((label + 1).to_string()),
        };
        self.clues.iter().copied().zip(numbered(labels).into_iter().map(value)).collect()
    }

    /// Frees the region at a cell, and its images.
    fn dissolve(&self, labels: &mut [usize], cell: usize) {
        for cell in self.graph.orbit(vec![cell]).concat() {
            let gone = labels[cell];
            labels.iter_mut().filter(|it| **it == gone && gone != GAP).for_each(|it| *it = FREE);
        }
    }

    /// Gives every free cell a region, and says whether it could.
    fn fill(&self, labels: &mut [usize], style: &Style, random: &mut Random) -> bool {
        let mut next = labels.iter().filter(|&&it| it < GAP).max().map_or(0, |last| last + 1);
        for _ in 0..20 + 4 * labels.len() {
            let free = (0..labels.len()).filter(|&cell| labels[cell] == FREE);
            let Some(start) = self.most_enclosed(free, labels, random) else { return true };
            let aim = any(&style.draws, random).copied().unwrap_or(1);
            let region = match style.has_rectangles {
                true => self.rectangle(labels, start, aim, random),
                false => self.blob(labels, start, aim, random),
            };
            // A scrap is allowed only now and then, unless it was aimed at.
            let is_scrap = region.len() < aim && 2 * region.len() <= aim + 1 && !one_in(6, random);
            if let Some(orbit) = self.disjoint_orbit(region.clone()).filter(|_| !is_scrap)
                && style.areas.contains(&orbit[0].len())
                && (!style.has_rectangles || self.is_rectangle(&orbit[0]))
            {
                for region in orbit {
                    region.into_iter().for_each(|cell| labels[cell] = next);
                    next += 1;
                }
                continue;
            }
            let around = region.iter().flat_map(|&cell| &self.graph.neighbors[cell]).copied();
            let around = Vec::from_iter(around.filter(|&cell| labels[cell] < GAP));
            any(&around, random).into_iter().for_each(|&cell| self.dissolve(labels, cell));
        }
        false
    }

    fn most_enclosed(
        &self,
        cells: impl Iterator<Item = usize>,
        labels: &[usize],
        random: &mut Random,
    ) -> Option<usize> {
        let room = |cell: usize| {
            self.graph.neighbors[cell].iter().filter(|&&it| labels[it] == FREE).count()
        };
        let ranked = cells.map(|cell| (room(cell) * 64 + random.below(100), cell));
        ranked.min().map(|best| best.1)
    }

    fn blob(
        &self,
        labels: &mut [usize],
        start: usize,
        aim: usize,
        random: &mut Random,
    ) -> Vec<usize> {
        let mut region = vec![start];
        labels[start] = GAP;
        while region.len() < aim {
            let around = region.iter().flat_map(|&cell| &self.graph.neighbors[cell]).copied();
            let free = Vec::from_iter(around.filter(|&cell| labels[cell] == FREE));
            let next = match one_in(3, random) {
                true => any(&free, random).copied(),
                false => self.most_enclosed(free.into_iter(), labels, random),
            };
            let Some(next) = next else { break };
            labels[next] = GAP;
            region.push(next);
        }
        region.iter().for_each(|&cell| labels[cell] = FREE);
        region
    }

    /// The largest of some random rectangles that have a corner at `start`, and are not too large.
    fn rectangle(
        &self,
        labels: &[usize],
        start: usize,
        aim: usize,
        random: &mut Random,
    ) -> Vec<usize> {
        let drawn = (0..8).filter_map(|draw| {
            let area = if draw < 5 { aim } else { 1 + random.below(aim) };
            let short = 1 + random.below(area.isqrt()).max(random.below(area.isqrt()));
            let [height, width] =
                if random.coin() { [short, area / short] } else { [area / short, short] };
            [(1, 1), (1, -1), (-1, 1), (-1, -1)].into_iter().find_map(|(down, across)| {
                let offsets =
                    (0..height as i16).flat_map(|row| (0..width as i16).map(move |col| (row, col)));
                let at = |(row, col)| self.graph.cells[start].shifted((row * down, col * across));
                let free = |cell| self.graph.position(cell).filter(|&it| labels[it] == FREE);
                offsets.map(at).map(free).collect::<Option<Vec<usize>>>()
            })
        });
        drawn.max_by_key(Vec::len).unwrap_or_else(|| vec![start])
    }

    /// A region and its images, once it has taken in those that it overlaps.
    fn disjoint_orbit(&self, mut region: Vec<usize>) -> Option<Vec<Vec<usize>>> {
        for _ in 0..8 {
            let orbit = self.graph.orbit(region.clone());
            let overlaps = |image: &&Vec<usize>| image.iter().any(|cell| region.contains(cell));
            let Some(image) = orbit[1..].iter().find(overlaps) else { return Some(orbit) };
            let more = Vec::from_iter(image.iter().copied().filter(|it| !region.contains(it)));
            region.extend(more);
        }
        None
    }

    fn is_rectangle(&self, region: &[usize]) -> bool {
        let around = Rectangle::around(region.iter().map(|&cell| self.graph.cells[cell]));
        around.is_some_and(|rectangle| rectangle.size.area() == region.len())
    }

    fn fits(&self, labels: &[usize], style: &Style, most: usize) -> bool {
        let (labels, graph) = (numbered(labels), &self.graph);
        let areas = areas(&labels);
        let gaps = (labels.len() - areas.iter().sum::<usize>()) * 100 / labels.len().max(1);
        let is_in_one_piece = |label: usize| {
            let mut reached = Vec::from_iter(labels.iter().position(|&it| it == label));
            let mut next = 0;
            while let Some(&cell) = reached.get(next) {
                for &other in &graph.neighbors[cell] {
                    if labels[other] == label && !reached.contains(&other) {
                        reached.push(other);
                    }
                }
                next += 1;
            }
            reached.len() == areas[label]
        };
        let is_symmetric = |images: &Vec<usize>| {
            let mut pairs =
                (0..).zip(&graph.neighbors).flat_map(|(a, near)| near.iter().map(move |&b| (a, b)));
            pairs.all(|(a, b): (usize, usize)| {
                (labels[a] == labels[b]) == (labels[images[a]] == labels[images[b]])
            })
        };
        areas.iter().all(|area| style.areas.contains(area))
            && style.count.map_or(areas.len() <= most, |count| areas.len() == count)
            && self
                .gaps
                .as_ref()
                .is_none_or(|(_, share)| *share.start() <= gaps + 2 && gaps <= share.end() + 4)
            && (0..areas.len()).all(is_in_one_piece)
            && graph.images.iter().all(is_symmetric)
    }
}

/// The labels, counted from 0 by first appearance.
fn numbered(labels: &[usize]) -> Vec<usize> {
    let mut numbers = FxHashMap::default();
    let number = |&label: &usize| {
        let next = numbers.len();
        if label >= GAP { label } else { *numbers.entry(label).or_insert(next) }
    };
    labels.iter().map(number).collect()
}

/// By label. The labels are numbered.
fn areas(labels: &[usize]) -> Vec<usize> {
    let mut areas = Vec::new();
    for &label in labels.iter().filter(|&&label| label < GAP) {
        areas.resize(areas.len().max(label + 1), 0);
        areas[label] += 1;
    }
    areas
}
