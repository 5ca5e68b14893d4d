//! Planarity, as implied clauses: paths on a grid of squares do not cross.
//!
//! Clause learning is slow to see that two paths must cross somewhere. So each face of the grid gets
//! a *side* for each path: whether that passes above it an odd number of times. For two paths that
//! do not cross, the sides of each at the ends of the other have a fixed parity (Hanani and Tutte).

use super::paths::Colours;
use crate::board::{Cell, Rectangle};
use crate::engine::{Engine, Lit};
use crate::propagators::graphs::Graph;

/// The rectangle around the cells may be this many times as large as they are many.
const MOST_PLACES_A_CELL: usize = 4;

/// A vertex and a neighbour, and whether a path joins them.
type Link = Option<(u32, u32, Lit)>;

/// Does nothing unless every vertex has a cell, and every edge is a side between two.
pub fn add_sides(
    engine: &mut Engine,
    graph: &Graph,
    colours: &Colours,
    ends: &[[u32; 2]],
    cells: &[Cell],
) {
    let Some(grid) = Grid::new(graph, cells) else { return };
    let ends = Vec::from_iter(ends.iter().map(|pair| pair.map(|end| grid.places[end as usize])));
    let mut sides = Vec::new();
    for (path, &pair) in ends.iter().enumerate() {
        if !engine.claim(grid.links.len() * size_of::<Lit>()) {
            return;
        }
        sides.push(grid.sides(engine, pair, |vertex| colours[vertex as usize][path]));
    }
    for (one, own) in ends.iter().enumerate() {
        for (other, theirs) in ends[..one].iter().enumerate() {
            let is_between =
                |end: &&usize| grid.is_before(own[0], **end) != grid.is_before(own[1], **end);
            let are_interleaved = theirs.iter().filter(is_between).count() == 1;
            let lits =
                [theirs.map(|end| sides[one][end]), own.map(|end| sides[other][end])].concat();
            for wrong in (0..16u32).filter(|set| (set.count_ones() % 2 == 1) != are_interleaved) {
                engine.add_clause((0..).zip(&lits).map(|(bit, lit)| lit.is(wrong >> bit & 1 == 0)));
            }
        }
    }
}

/// Places count the rectangle around the cells as it is read. The face of a place is at its top right.
struct Grid {
    width: usize,
    /// By vertex.
    places: Vec<usize>,
    /// By place: to the right, and down.
    links: Vec<[Link; 2]>,
}

impl Grid {
    fn new(graph: &Graph, cells: &[Cell]) -> Option<Grid> {
        let around = Rectangle::around(cells.iter().copied())?;
        let (width, area) = (usize::from(around.size.width), around.size.area());
        let places: Vec<usize> =
            cells.iter().map(|&cell| around.position(cell)).collect::<Option<_>>()?;
        let mut links =
            (area <= MOST_PLACES_A_CELL * cells.len()).then(|| vec![[None; 2]; area])?;
        for &(a, b, joins) in &graph.edges {
            let [a, b] = if places[a as usize] < places[b as usize] { [a, b] } else { [b, a] };
            let is_next = |&step: &(i16, i16)| cells[a as usize].shifted(step) == cells[b as usize];
            links[places[a as usize]][[(0, 1), (1, 0)].iter().position(is_next)?] =
                Some((a, b, joins));
        }
        Some(Grid { width, places, links })
    }

    /// From left to right, and down each column.
    fn is_before(&self, a: usize, b: usize) -> bool {
        (a % self.width, a) < (b % self.width, b)
    }

    /// The side of each face, and of a row of faces below the grid, for the path between two places.
    fn sides(&self, engine: &mut Engine, ends: [usize; 2], is_on: impl Fn(u32) -> Lit) -> Vec<Lit> {
        let Grid { width, ref links, .. } = *self;
        let is_odd = |test: &dyn Fn(usize) -> bool| test(ends[0]) != test(ends[1]);
        let side = |face: usize| match face % width {
            column if face < width || column + 1 == width => Lit::FALSE,
            column if face >= links.len() => is_odd(&|end| end % width <= column).into(),
            _ => engine.new_lit(),
        };
        let sides = Vec::from_iter((0..links.len() + width).map(side));
        for (place, &[across, down]) in links.iter().enumerate() {
            let below = sides[place + width];
            let left = if place % width == 0 { Lit::FALSE } else { sides[place + width - 1] };
            // Below an end, the path passes above the faces on one hand and not the other.
            let is_twisted = is_odd(&|end| end % width == place % width && end <= place);
            for (link, a, b) in [(across, sides[place], below), (down, left, below.is(!is_twisted))]
            {
                let parts = link
                    .map_or([Lit::FALSE; 3], |(from, to, joins)| [joins, is_on(from), is_on(to)]);
                for needed in parts {
                    engine.add_clause([needed, !a, b]);
                    engine.add_clause([needed, a, !b]);
                }
                engine.add_clause([!parts[0], !parts[1], a, b]);
                engine.add_clause([!parts[0], !parts[1], !a, !b]);
            }
        }
        sides
    }
}
