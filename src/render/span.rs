//! The marks that a type makes of a value that spans cells.

use rustc_hash::FxHashMap;

use super::looks::{Artist, Place, stroke};
use crate::board::{Cell, Direction, Edge, EdgeKind, Point};
use crate::value::marks::{Anchor, Border, Mark, Pen};
use crate::value::{Look, Type, Value};

impl Artist<'_> {
    /// With no look of its own, it is a cage.
    pub fn span(&mut self, ty: &Type, value: &Value, cells: &[Cell]) {
        if cells.is_empty() {
            return;
        }
        let mut looks: Vec<&Look> = ty.looks(value).collect();
        if looks.iter().all(|look| matches!(look, Look::Label { .. } | Look::Ruling(_))) {
            looks.push(&Look::Border(Border::Dashed));
        }
        let heads = heads(&looks, cells);
        let data = match value {
            Value::Record(record) if !looks.contains(&&Look::Nothing) => {
                self.compound(heads[0], ty, record)
            }
            _ => String::new(),
        };
        if !looks.iter().any(|look| matches!(look, Look::Label { .. })) {
            self.write(heads[0], data.clone(), Some(Direction::NorthWest));
        }
        let (capsule, line) = parted(&looks, value, cells);
        for look in looks {
            match *look {
                Look::Border(border) => self.marks.push(Mark::Outline(cells.into(), border)),
                Look::Pen { pen, colour, towards: None } => {
                    let cells = if pen == Pen::Capsule { capsule } else { &line };
                    self.marks.push(stroke(cells, pen, colour));
                }
                Look::Symbol { .. } | Look::Label { .. } => {
                    heads.iter().for_each(|&head| self.look(head, look, None, &data));
                }
                _ => cells.iter().for_each(|&it| self.look(Place::Cell(it), look, None, "")),
            }
        }
    }

    /// Symbols on the sides of each cell belong only around them all, and not on the frame. The marks
    /// of the cells start at `first`.
    pub fn clear_shared_sides(&mut self, ty: &Type, first: usize) {
        if !ty.all_looks().any(|look| *look == Look::Anchor(Anchor::Each)) {
            return;
        }
        let (board, mut own) = (self.ground.board, self.marks.split_off(first));
        let mut counts: FxHashMap<Point, usize> = FxHashMap::default();
        let frame =
            super::figure::boundary(&self.ground.cells).into_iter().map(|[a, b]| (a + b) / 2);
        let stamped = own.iter().filter(|it| matches!(it, Mark::Stamp(..))).flat_map(Mark::points);
        frame.chain(stamped).for_each(|at| *counts.entry(at).or_default() += 1);
        own.retain(|it| !matches!(it, Mark::Stamp(at, _) if board.cell_at(*at).is_none() && counts[at] > 1));
        self.marks.append(&mut own);
    }
}

/// Where its symbols and its text go.
fn heads(looks: &[&Look], cells: &[Cell]) -> Vec<Place> {
    let anchor =
        looks.iter().find_map(|it| if let Look::Anchor(at) = it { Some(*at) } else { None });
    let has_start = looks.iter().any(|it| matches!(it, Look::Pen { .. } | Look::Symbol { .. }));
    let (start, end) = (cells[0], cells[cells.len() - 1]);
    let [top, bottom] = [Cell::min, Cell::max].map(|pick| cells.iter().copied().fold(start, pick));
    let heads = match anchor {
        Some(Anchor::Middle) if top != bottom => {
            return vec![Place::Edge(Edge::new(top, bottom, EdgeKind::Link))];
        }
        Some(Anchor::Each) => cells.to_vec(),
        Some(Anchor::Ends) => vec![start, end],
        None if !has_start => vec![top],
        _ => vec![start],
    };
    heads.into_iter().map(Place::Cell).collect()
}

/// The cells of a capsule, and those of any other line. If the mark's first field is a number, the
/// capsule has only so many, and the line leaves it from the nearest.
fn parted<'c>(looks: &[&Look], value: &Value, cells: &'c [Cell]) -> (&'c [Cell], Vec<Cell>) {
    let has_capsule = looks.iter().any(|it| matches!(it, Look::Pen { pen: Pen::Capsule, .. }));
    let length = match value {
        Value::Record(record) if has_capsule => record.fields.get(1).and_then(Value::as_int),
        _ => None,
    };
    match length.and_then(|length| cells.split_at_checked(length.try_into().ok()?)) {
        Some((capsule, rest @ [next, ..])) => {
            (capsule, next.nearest(capsule).into_iter().chain(rest.iter().copied()).collect())
        }
        _ => (cells, cells.to_vec()),
    }
}
