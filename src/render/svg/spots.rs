//! The cells, edges, corners and margins of a drawing: where each lies on the page, and what it holds.

use std::collections::BTreeSet;

use rustc_hash::{FxHashMap, FxHashSet};
use serde::Serialize;

use super::geometry::{self, Projection, moved, rounded};
use super::items::{Element, Items, Sheet, Tie};
use super::{Canvas, draw_scenes};
use crate::board::{Board, Cell, Direction, Edge, EdgeKind, Point};
use crate::render::Scene;
use crate::render::figure::Figure;
use crate::render::ground::{cells_in, is_keyed_by_places, starts};
use crate::render::panel::Panel;
use crate::value::{Thing, ThingKind, Value};

/// How far a margin's spot reaches from its middle, at least, and how far that is from the board.
const MARGIN_REACH: f64 = 13.0;
const MARGIN_DISTANCE: f64 = 17.0;
/// The same for the face between two layers, which is drawn in a corner of each cell.
const FACE_REACH: f64 = 7.0;
const FACE_DISTANCE: f64 = 11.5;

/// The kinds of spot.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Place {
    /// A cell.
    Cell,
    /// The border between two cells, and the link across it.
    Edge,
    /// Where cells meet.
    Corner,
    /// Beside the board, at the start of a line.
    Margin,
}

pub struct Spot<'a> {
    pub place: Place,
    pub key: Value,
    pub side: Option<Direction>,
    pub is_hole: bool,
    pub board: usize,
    pub centre: geometry::Place,
    pub outline: Vec<geometry::Place>,
    /// Each with the name of its thing, and its key there.
    pub entries: Vec<(&'a str, Option<Value>, Value)>,
}

pub struct Itemised<'a> {
    pub view_box: [f64; 4],
    /// Each with its spots.
    pub elements: Vec<(Element, Vec<usize>)>,
    pub spots: Vec<Spot<'a>>,
}

/// What [`document`](super::document) draws.
pub fn itemised<'a>(scenes: &'a [Scene], captions: &[String]) -> Itemised<'a> {
    let mut canvas = Canvas::new();
    canvas.1 = Some(Items::default());
    let (width, height) = draw_scenes(&mut canvas, scenes, captions);
    let Items { elements, sheets, .. } = canvas.1.unwrap_or_default();
    let (mut spots, mut maps, mut boards) = (Vec::new(), Vec::new(), Vec::new());
    for (scene, figure) in scenes.iter().flat_map(|it| it.boards.iter().map(move |each| (it, each)))
    {
        let map = Map { board: figure.ground.board, spots: FxHashMap::default() };
        let mut survey = Survey { figure, number: maps.len(), spots: &mut spots, map };
        let things = scene.things.iter().filter(|thing| thing.kind != ThingKind::Derived);
        let things = Vec::from_iter(things.filter(|thing| survey.shows(thing)));
        for (panel, sheet) in figure.panels().iter().zip(&sheets[boards.len()..]) {
            survey.cells(panel, sheet.page);
            let (typed, drawn) = (things.iter().filter_map(|it| it.side), panel.margins.iter());
            for side in BTreeSet::from_iter(typed.chain(drawn.map(|margin| margin.side))) {
                survey.margin(side, panel, sheet);
            }
            boards.push(maps.len());
        }
        things.into_iter().for_each(|thing| survey.lay(thing));
        maps.push(survey.map);
    }
    let tied = |element: Element| {
        let map = element.panels.checked_sub(1).map(|panel| &maps[boards[panel]]);
        let own =
            map.into_iter().flat_map(|map| element.subject.ties.iter().flat_map(|&it| map.get(it)));
        let mut seen = FxHashSet::default();
        let own = Vec::from_iter(own.copied().filter(|&spot| seen.insert(spot)));
        (element, own)
    };
    let margins = spots.iter().filter(|spot| spot.place == Place::Margin);
    let [(left, top), (right, bottom)] = bounds(
        margins.flat_map(|it| it.outline.iter().copied()).chain([(0.0, 0.0), (width, height)]),
    );
    let view_box =
        [left.floor(), top.floor(), (right - left.floor()).ceil(), (bottom - top.floor()).ceil()];
    Itemised { view_box, elements: elements.into_iter().map(tied).collect(), spots }
}

/// The spots of one board, by what may be tied to them. One on a seam is there twice.
struct Map {
    board: Board,
    spots: FxHashMap<Tie, Vec<usize>>,
}

impl Map {
    fn get(&self, tie: Tie) -> &[usize] {
        self.spots.get(&self.wrapped(tie)).map_or(&[], |spots| spots)
    }

    fn wrapped(&self, tie: Tie) -> Tie {
        if let Tie::At(point) = tie { Tie::At(self.board.wrapped_point(point)) } else { tie }
    }
}

struct Survey<'a, 's> {
    figure: &'a Figure,
    number: usize,
    spots: &'s mut Vec<Spot<'a>>,
    map: Map,
}

impl<'a> Survey<'a, '_> {
    fn shows(&self, thing: &Thing) -> bool {
        self.figure.title.as_ref().is_none_or(|title| *title == thing.name)
            && self.figure.ground.other_board(&thing.value).is_none()
    }

    fn add(
        &mut self,
        (place, key): (Place, Value),
        centre: geometry::Place,
        outline: Vec<geometry::Place>,
        ties: &[Tie],
    ) -> &mut Spot<'a> {
        for &tie in ties {
            let tie = self.map.wrapped(tie);
            self.map.spots.entry(tie).or_default().push(self.spots.len());
        }
        let (board, centre, entries) = (self.number, rounded(centre), Vec::new());
        self.spots.push_mut(Spot {
            place,
            key,
            side: None,
            is_hole: false,
            board,
            centre,
            outline,
            entries,
        })
    }

    /// The cells of a layer, with their edges and corners.
    fn cells(&mut self, panel: &Panel, page: Projection) {
        let (board, mut seen) = (self.map.board, FxHashSet::default());
        let is_in: FxHashSet<Cell> = panel.cells.iter().copied().collect();
        let drawn = |points: &[Point]| Vec::from_iter(points.iter().map(|&point| page.at(point)));
        for cell in self.figure.ground.places().filter(|it| i32::from(it.layer) == panel.layer) {
            let (centre, outline) = (cell.centre(), Vec::from_iter(cell.outline()));
            let own =
                (if board.is_corners() { Place::Corner } else { Place::Cell }, Value::Cell(cell));
            self.add(own, page.at(centre), drawn(&outline), &[Tie::At(centre)]).is_hole =
                !is_in.contains(&cell);
            let edge = |other| (Place::Edge, Value::Edge(Edge::new(cell, other, EdgeKind::Border)));
            for ([a, b], beyond) in cell.borders() {
                let (middle, far) = ((a + b) / 2, a + b - centre);
                if let Some(beyond) = beyond.filter(|_| seen.insert(middle)) {
                    // Across a seam, a link is drawn as two halves.
                    let steps = [[a, b], [centre, far], [centre, middle]].map(Tie::step);
                    let ties = [&steps[..], &[Tie::At(middle)]].concat();
                    self.add(edge(beyond), page.at(middle), drawn(&[a, centre, b, far]), &ties);
                }
                if let Some(corner) = board.dual().cell_at(a).filter(|_| seen.insert(a)) {
                    let around =
                        Vec::from_iter(corner.outline().map(|it| it - corner.centre() + a));
                    let own = (Place::Corner, Value::Cell(corner));
                    self.add(own, page.at(a), drawn(&around), &[Tie::At(a)]);
                }
            }
            for other in cell.neighbors().filter(|other| other.layer != cell.layer) {
                let way = f64::from(other.layer - cell.layer);
                let at = moved(page.at(centre), (way, way), FACE_DISTANCE);
                let outline = rectangle(square(at, (FACE_REACH, FACE_REACH)));
                self.add(edge(other), at, outline, &[Tie::At((centre + other.centre()) / 2)]);
            }
        }
    }

    fn margin(&mut self, side: Direction, panel: &Panel, Sheet { page, clues }: &Sheet) {
        for (line, start) in starts(self.map.board, side).into_iter().enumerate() {
            // Clues above the first layer, or below the last, are a layer of their own.
            let beyond = start.step(side).filter(|cell| cell.layer != start.layer);
            let tie = Tie::Margin(side, start);
            if i32::from(beyond.unwrap_or(start).layer) != panel.layer {
                continue;
            }
            let least = |(across, down): geometry::Place| {
                (across.max(MARGIN_REACH), down.max(MARGIN_REACH))
            };
            let own = clues.iter().filter(|clue| clue.0 == tie);
            let mut corners = Vec::from_iter(own.flat_map(|it| square(it.1, least(it.2))));
            corners.extend(beyond.into_iter().flat_map(Cell::outline).map(|point| page.at(point)));
            if corners.is_empty() {
                let at =
                    moved(page.at(start.rim(side)), page.lattice.bearing(side), MARGIN_DISTANCE);
                corners.extend(square(at, least((0.0, 0.0))));
            }
            let [from, to] = bounds(corners);
            let ties =
                Vec::from_iter(beyond.map(|cell| Tie::At(cell.centre())).into_iter().chain([tie]));
            let (own, centre) =
                ((Place::Margin, Value::Int(line as i64)), geometry::between(from, to, 0.5));
            self.add(own, centre, rectangle([from, to]), &ties).side = Some(side);
        }
    }

    /// Puts each entry of a given or a find in its spots.
    fn lay(&mut self, thing: &'a Thing) {
        let labels =
            if let Value::Regions(it) = &thing.value { Some(it.labels().into()) } else { None };
        let value: &Value = labels.as_ref().unwrap_or(&thing.value);
        let table = value.as_collection().filter(|it| thing.is_indexed || is_keyed_by_places(it));
        let entries = match table {
            Some(table) => Vec::from_iter(table.entries().map(|(key, item)| (Some(key), item))),
            None => vec![(None, value)],
        };
        let margin = thing.side.map(|side| (side, starts(self.map.board, side)));
        for (position, (key, item)) in entries.into_iter().enumerate() {
            let ties = match (&margin, &key, item) {
                (Some((side, starts)), ..) => {
                    Vec::from_iter(starts.get(position).map(|&start| Tie::Margin(*side, start)))
                }
                (_, Some(Value::Cell(cell)), _) => vec![Tie::At(cell.centre())],
                (_, Some(Value::Edge(edge)), _) | (_, _, Value::Edge(edge)) => {
                    // A long link has no spot of its own, and is found at its ends.
                    let [first, second] = edge.cells();
                    match first.neighbors().any(|next| next == second) {
                        true => vec![Tie::At(edge.middle())],
                        false => [first, second].map(|end| Tie::At(end.centre())).into(),
                    }
                }
                _ => cells_in(item).into_iter().map(|cell| Tie::At(cell.centre())).collect(),
            };
            for &spot in ties.into_iter().flat_map(|tie| self.map.get(tie)) {
                self.spots[spot].entries.push((&thing.name, key.clone(), item.clone()));
            }
        }
    }
}

/// Two opposite corners.
fn square(middle: geometry::Place, reach: geometry::Place) -> [geometry::Place; 2] {
    [-1.0, 1.0].map(|way| moved(middle, reach, way))
}

fn rectangle([from, to]: [geometry::Place; 2]) -> Vec<geometry::Place> {
    [from, (to.0, from.1), to, (from.0, to.1)].map(rounded).into()
}

fn bounds(places: impl IntoIterator<Item = geometry::Place>) -> [geometry::Place; 2] {
    let none = [(f64::MAX, f64::MAX), (f64::MIN, f64::MIN)];
    places.into_iter().fold(none, |[from, to], (x, y)| {
        [(from.0.min(x), from.1.min(y)), (to.0.max(x), to.1.max(y))]
    })
}
