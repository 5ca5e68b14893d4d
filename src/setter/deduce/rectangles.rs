//! Reasoning about regions that are rectangles.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::argument::Argument::{self, Corner, NoRectangle, OnlyRectangle, Rectangles};
use super::graph::Graph;
use super::network::{Network, Pace};
use super::notes::{Grounds, Notes, Outcome, holds};
use super::regions::Areas;
use crate::board::Cell;
use crate::value::{Condition, NodeId};

/// With more cells than this in all the rectangles that could be rooms, they are not listed.
const MOST_COVERED: usize = 4_000_000;

/// A region that turns a corner also has the cell within that corner.
pub fn post_corners(
    network: &mut Network,
    guard: Condition,
    graph: &Graph,
    cells: &[Cell],
    is_induced: bool,
) {
    let vertex_at: FxHashMap<Cell, usize> = cells.iter().copied().zip(0..).collect();
    let edge = |from: usize, to: usize| {
        graph.ways[from].iter().find(|way| way.to == to).map(|way| way.edge)
    };
    for (vertex, cell) in cells.iter().enumerate() {
        for (down, across) in [(-1, -1), (-1, 1), (1, -1), (1, 1)] {
            let at = |offset| vertex_at.get(&cell.shifted(offset)).copied();
            let (Some(a), Some(b)) = (at((down, 0)), at((0, across))) else { continue };
            let (Some(to_a), Some(to_b)) = (edge(vertex, a), edge(vertex, b)) else { continue };
            let turn = [vertex, a, b].map(|it| graph.vertices[it]).into_iter().chain([to_a, to_b]);
            let fourth = at((down, across));
            let sides = fourth.iter().flat_map(|&it| [edge(a, it), edge(b, it)]).flatten();
            let is_there = fourth.map_or(Condition::FALSE, |it| graph.vertices[it]);
            for follows in sides.filter(|_| is_induced).chain([is_there]) {
                let mut clause = Vec::from_iter(turn.clone().map(|it| !it).chain([follows]));
                clause.retain(|&it| it != Condition::FALSE);
                if !clause.contains(&Condition::TRUE) {
                    let reads = Vec::from_iter(clause.iter().map(|it| it.node()));
                    network.add(guard, Pace::Local, reads, move |notes| any(notes, &clause));
                }
            }
        }
    }
}

fn any(notes: &mut Notes, clause: &[Condition]) -> Outcome {
    let mut left = clause.iter().copied().filter(|&it| !notes.is_false(it));
    let (last, None) = (left.next(), left.next()) else { return Ok(()) };
    let conclusion = holds(last.unwrap_or(Condition::FALSE));
    notes.infer(Corner, [conclusion], |it| it.conditions(clause.iter().copied()))
}

/// A rectangle that holds one source and no other.
struct Room {
    source: usize,
    vertices: Vec<usize>,
    /// Its inner edges, and the opposites of those around it. Sorted.
    demands: Vec<Condition>,
}

struct Rooms {
    /// Those of one source are together.
    rooms: Vec<Room>,
    /// By vertex, the positions of the rooms that hold it.
    covering: Vec<Vec<usize>>,
    cells: Vec<Cell>,
    areas: Areas,
    /// That each region has one source.
    marking: Condition,
}

/// For a partition in which every region is a rectangle, by the first guard, and holds one of the
/// sources, by the second.
pub fn post_rooms(
    network: &mut Network,
    [guard, marking]: [Condition; 2],
    (graph, cells): (&Graph, &[Cell]),
    sources: &[usize],
    areas: &Areas,
) {
    let is_whole = graph.vertices.iter().all(|&it| it == Condition::TRUE);
    let Some(rooms) = is_whole.then(|| list(graph, cells, sources)).flatten() else { return };
    let mut covering = vec![Vec::new(); cells.len()];
    for (position, room) in rooms.iter().enumerate() {
        room.vertices.iter().for_each(|&vertex| covering[vertex].push(position));
    }
    let reads = graph.nodes().chain(areas.iter().flatten().copied()).chain([marking.node()]);
    let rooms = Rooms { rooms, covering, cells: cells.to_vec(), areas: Arc::clone(areas), marking };
    network.add(guard, Pace::Global, reads, move |notes| rooms.narrow(notes));
}

fn list(graph: &Graph, cells: &[Cell], sources: &[usize]) -> Option<Vec<Room>> {
    let vertex_at: FxHashMap<Cell, usize> = cells.iter().copied().zip(0..).collect();
    let (mut rooms, mut covered) = (Vec::new(), 0);
    for &source in sources {
        let block = |[up, down, left, right]: [i16; 4]| {
            let offsets = (-up..=down).flat_map(|row| (-left..=right).map(move |col| (row, col)));
            let free = |offset| {
                let vertex = *vertex_at.get(&cells[source].shifted(offset))?;
                (vertex == source || sources.binary_search(&vertex).is_err()).then_some(vertex)
            };
            offsets.map(free).collect::<Option<Vec<usize>>>()
        };
        // Each is reached once, by stretching its sides in order.
        let mut pending = vec![([0; 4], 0)];
        while let Some((reach, first_side)) = pending.pop() {
            let Some(mut vertices) = block(reach) else { continue };
            for side in first_side..reach.len() {
                pending.push((std::array::from_fn(|it| reach[it] + i16::from(it == side)), side));
            }
            covered = Some(covered + vertices.len()).filter(|&it| it <= MOST_COVERED)?;
            vertices.sort_unstable();
            let ways = vertices.iter().flat_map(|&vertex| &graph.ways[vertex]);
            let mut demands = Vec::from_iter(
                ways.map(|it| it.edge.negated_if(vertices.binary_search(&it.to).is_err())),
            );
            demands.sort_unstable();
            demands.dedup();
            rooms.push(Room { source, vertices, demands });
        }
    }
    Some(rooms)
}

impl Rooms {
    fn narrow(&self, notes: &mut Notes) -> Outcome {
        if !notes.is_true(self.marking) {
            return Ok(());
        }
        let fits = Vec::from_iter(self.rooms.iter().map(|it| self.obstacle(notes, it).is_none()));
        // A source's own cell comes first, since its argument is the plainer.
        let is_source = |&vertex: &usize| {
            self.covering[vertex].iter().any(|&it| self.rooms[it].source == vertex)
        };
        let (sources, others): (Vec<usize>, Vec<usize>) =
            (0..self.cells.len()).partition(is_source);
        for vertex in sources.into_iter().chain(others) {
            let fitting =
                self.covering[vertex].iter().filter(|&&it| fits[it]).map(|&it| &self.rooms[it]);
            let (cell, count) = (self.cells[vertex], fitting.clone().count());
            let grounds = |it: &mut Grounds| self.cite_obstacles(it, vertex);
            let Some(first) = fitting.clone().next() else {
                return notes.fail(NoRectangle(cell), grounds);
            };
            let argument: Argument = match first.source {
                source if source == vertex && count == 1 => {
                    let cells = || first.vertices.iter().map(|&it| self.cells[it]);
                    Argument::Rectangle(
                        cells().fold(cell, Cell::min),
                        cells().fold(cell, Cell::max),
                    )
                }
                source if source == vertex => Rectangles(cell, count),
                source if fitting.clone().all(|it| it.source == source) => {
                    OnlyRectangle(self.cells[source], cell)
                }
                _ => continue,
            };
            let is_shared = |demand: &&Condition| {
                notes.truth(**demand).is_none()
                    && fitting.clone().all(|room| room.demands.binary_search(demand).is_ok())
            };
            let shared =
                Vec::from_iter(first.demands.iter().filter(is_shared).map(|&it| holds(it)));
            notes.infer(argument, shared, grounds)?;
        }
        Ok(())
    }

    /// A node that rules the room out.
    fn obstacle(&self, notes: &Notes, room: &Room) -> Option<NodeId> {
        let size = room.vertices.len() as i64;
        let area = self.areas[room.source].filter(|&area| !notes.values(area).contains(size));
        area.or_else(|| room.demands.iter().find(|&&it| notes.is_false(it)).map(|it| it.node()))
    }

    fn cite_obstacles(&self, grounds: &mut Grounds, vertex: usize) {
        let rooms = self.covering[vertex].iter().map(|&it| &self.rooms[it]);
        let mut obstacles = Vec::from_iter(rooms.filter_map(|room| self.obstacle(grounds, room)));
        obstacles.sort_unstable();
        obstacles.dedup();
        grounds.wholes(obstacles.into_iter().chain([self.marking.node()]));
    }
}
