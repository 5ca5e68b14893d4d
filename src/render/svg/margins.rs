//! Where the clues outside a board stand.

use super::geometry::{Place, Projection, moved};
use super::items::Tie;
use super::text_width;
use crate::board::Direction;
use crate::render::figure::Ink;
use crate::render::panel::{Margin, Panel};
use crate::value::marks::Token;

pub const TEXT_SIZE: f64 = 20.0;
const LINE_PITCH: f64 = 26.0;
/// The space between the board and its first clue.
const GAP: f64 = 4.0;

pub struct Clue<'a> {
    pub token: &'a Token,
    pub ink: Ink,
    pub tie: Tie,
    pub is_highlighted: bool,
    pub middle: Place,
    /// How far it reaches across and down from there.
    pub reach: Place,
    /// The line that leads from the board to it.
    pub leader: Option<[Place; 2]>,
}

pub fn clues(panel: &Panel, page: Projection) -> Vec<Clue<'_>> {
    let mut clues = Vec::new();
    if !panel.is_upright() {
        // Lines of two directions that start side by side cross just off the board, and then part.
        for gap in [3.0 * GAP, 9.0 * GAP] {
            clues.clear();
            if panel.margins.iter().filter(|it| slanted(it, page, gap, &mut clues)).count() == 0 {
                break;
            }
        }
        return clues;
    }
    for side in Direction::CARDINAL {
        let margins = || panel.margins.iter().filter(move |margin| margin.side == side);
        let widest =
            margins().flat_map(|it| &it.tokens).map(|it| width(&it.0)).fold(16.0, f64::max);
        let is_column = matches!(side, Direction::North | Direction::South);
        let pitch = if is_column { LINE_PITCH } else { widest.ceil() + 10.0 };
        let end = page.at(panel.extent[usize::from(!is_before(side))]);
        for margin in margins() {
            let centre = page.at(margin.start.centre());
            let start = if is_column { (centre.0, end.1) } else { (end.0, centre.1) };
            for (position, mut clue) in outwards(margin).enumerate() {
                let distance = (position as f64 + 0.5) * pitch + GAP;
                clue.middle = moved(start, page.lattice.bearing(side), distance);
                clues.push(clue);
            }
        }
    }
    clues
}

/// Returns whether a clue had to move further out, to be clear of others.
fn slanted<'a>(margin: &'a Margin, page: Projection, gap: f64, placed: &mut Vec<Clue<'a>>) -> bool {
    let (start, way) = (page.at(margin.start.rim(margin.side)), page.lattice.bearing(margin.side));
    let (mut distance, mut is_first, mut has_moved) = (gap, true, false);
    for mut clue in outwards(margin).filter(|clue| *clue.token != Token::default()) {
        let radius = if way.1 == 0.0 { clue.reach.0 } else { clue.reach.1 };
        distance += radius;
        loop {
            clue.middle = moved(start, way, distance);
            let overlaps = |other: &Clue| {
                (other.middle.0 - clue.middle.0).abs() < other.reach.0 + clue.reach.0
                    && (other.middle.1 - clue.middle.1).abs() < other.reach.1 + clue.reach.1 - GAP
            };
            if !placed.iter().any(overlaps) {
                break;
            }
            (distance, has_moved) = (distance + GAP, true);
        }
        clue.leader = is_first.then(|| [start, moved(start, way, distance - radius)]);
        (distance, is_first) = (distance + radius, false);
        placed.push(clue);
    }
    has_moved
}

/// The clues of a line, from the board outwards, and as yet with no place.
fn outwards(margin: &Margin) -> impl Iterator<Item = Clue<'_>> {
    let count = margin.tokens.len();
    (0..count).map(move |n| {
        let (token, ink) = &margin.tokens[if is_before(margin.side) { count - 1 - n } else { n }];
        let reach = (width(token) / 2.0 + 3.0, LINE_PITCH / 2.0 - 1.0);
        let is_highlighted = margin.is_highlighted && *token != Token::default();
        let tie = Tie::Margin(margin.side, margin.start);
        Clue { token, ink: *ink, tie, is_highlighted, middle: (0.0, 0.0), reach, leader: None }
    })
}

/// Whether the clues on a side are read before the board is.
fn is_before(side: Direction) -> bool {
    side.offset() < (0, 0)
}

fn width(token: &Token) -> f64 {
    let least = if token.stamp.is_some() || token.fill.is_some() { 18.0 } else { 0.0 };
    text_width(&token.text, TEXT_SIZE).max(least)
}
