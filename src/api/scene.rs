//! A picture as data: its shapes, and the spots of the board that each belongs to.
//!
//! The shapes are the elements of the picture's SVG document, so a front end draws every genre without
//! knowing any. The spots have the geometry that turns a click into an entry, on any board.
//!
//! ```
//! use puz::scene::Place;
//!
//! let scene = puz::Rules::genre("sudoku")?.read("1.3....2.1..4...")?.sketch(None)?.scene();
//! let three = scene.shapes.iter().find(|shape| shape.text.as_deref() == Some("3")).expect("a clue");
//! let [x, y] = scene.spots[three.spots[0]].centre;
//! let clicked = scene.spot_at(Place::Cell, [x + 5.0, y - 5.0]).expect("it is in that cell");
//! assert_eq!(clicked.entries[0].name(), "clues[r1c3]");
//! # Ok::<(), puz::Error>(())
//! ```

use std::collections::BTreeMap;

use serde::Serialize;

use super::{Entry, Picture, Value};
use crate::board::Direction;
pub use crate::render::{Ink, Place, Role};

/// All that is in a [`Picture`]. Lengths are the pixels of its SVG document: a square is 40 wide.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Scene {
    /// The left, top, width and height of the page, with room for every margin.
    pub view_box: [f64; 4],
    /// Later ones lie on top.
    pub shapes: Vec<Shape>,
    /// Every cell, edge, corner and margin of every board, whether anything is there or not.
    pub spots: Vec<Spot>,
}

/// One SVG element. Text is centred on its `x`, unless it has a `text-anchor`.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Shape {
    /// `path`, `circle` or `text`.
    pub element: String,
    /// Its SVG attributes. None holds text of the puzzle's.
    pub attributes: BTreeMap<String, String>,
    /// What a `text` element says.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub text: Option<String>,
    /// What it is there for.
    pub role: Role,
    /// Whether it is part of the puzzle or of the answer.
    pub ink: Ink,
    /// What it belongs to, as positions among the scene's spots. The grid and captions have none.
    pub spots: Vec<usize>,
}

/// A part of a board that can hold something.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Spot {
    /// What it is.
    pub place: Place,
    /// Its key in a field: a cell, an edge, or the position of a line. Corners are keyed as cells are.
    pub key: Value,
    /// For a margin, its side: `n`, `se` and so on.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub side: Option<&'static str>,
    /// Whether it is a cell that has been taken out of the board.
    pub is_hole: bool,
    /// Which of the picture's boards it is on, from 0. Layers are one board.
    pub board: usize,
    /// Its middle.
    pub centre: [f64; 2],
    /// A convex polygon around it. Those of one [`Place`] cover the board. An edge's is a diamond,
    /// through its two ends and the centres of its two cells.
    pub outline: Vec<[f64; 2]>,
    /// The entries of the givens and `find`s that lie here, blank or not, and the marks and paths that
    /// pass through.
    pub entries: Vec<Entry>,
}

impl Picture {
    /// As data.
    pub fn scene(&self) -> Scene {
        let drawn = crate::render::itemised(&self.scenes, &self.captions);
        let shapes = drawn.elements.into_iter().map(|(it, spots)| Shape {
            element: it.name,
            attributes: it.attributes,
            text: it.text,
            role: it.subject.role,
            ink: it.subject.ink,
            spots,
        });
        let spots =
            drawn.spots.into_iter().map(|it| Spot {
                place: it.place,
                key: Value::of(&it.key),
                side: it.side.map(Direction::name),
                is_hole: it.is_hole,
                board: it.board,
                centre: it.centre.into(),
                outline: it.outline.into_iter().map(Into::into).collect(),
                entries: Vec::from_iter(it.entries.into_iter().map(|(field, key, value)| {
                    Entry::new(field, key.into_iter().collect(), value)
                })),
            });
        Scene { view_box: drawn.view_box, shapes: shapes.collect(), spots: spots.collect() }
    }
}

impl Scene {
    /// The spot of one kind whose outline holds a point. Of several, it is the nearest.
    pub fn spot_at(&self, place: Place, [x, y]: [f64; 2]) -> Option<&Spot> {
        let holds = |spot: &&Spot| {
            let ends = spot.outline.iter().zip(spot.outline.iter().cycle().skip(1));
            let turns = ends.map(|(a, b)| (b[0] - a[0]) * (y - a[1]) - (b[1] - a[1]) * (x - a[0]));
            turns.clone().all(|turn| turn >= 0.0) || turns.clone().all(|turn| turn <= 0.0)
        };
        let distance = |spot: &Spot| (spot.centre[0] - x).hypot(spot.centre[1] - y);
        let spots = self.spots.iter().filter(|spot| spot.place == place).filter(holds);
        spots.min_by(|a, b| distance(a).total_cmp(&distance(b)))
    }
}
