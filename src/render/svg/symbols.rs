//! The shape of each symbol, drawn about the centre of a cell 40 wide and pointing north.

use super::geometry::{Place, rounded};
use super::{BLACK, Canvas, WHITE, paint};
use crate::board::{Direction, Lattice};
use crate::render::figure::Ink;
use crate::value::marks::{Colour, Stamp, Symbol};

/// A stamp, and where it comes down.
pub struct Impression {
    pub stamp: Stamp,
    pub ink: Ink,
    /// The colour of its lines, and of a solid symbol that has no colour of its own.
    pub line: &'static str,
    pub has_text: bool,
    pub lattice: Lattice,
    pub room: Room,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Room {
    Square,
    /// A cell of any other shape.
    Cell,
    Between,
    Margin,
}

impl Symbol {
    pub(super) fn holds_text(self) -> bool {
        matches!(self, Symbol::Circle | Symbol::Square | Symbol::Diamond)
    }
}

impl Impression {
    pub fn draw(&self, canvas: &mut Canvas, place: Place) {
        let (Stamp { symbol, colour, towards }, line) = (self.stamp, self.line);
        if let Some(way @ (Direction::Up | Direction::Down)) = towards {
            let place = if self.has_text { (place.0 + 13.0, place.1 - 10.0) } else { place };
            return canvas.text(place, if way == Direction::Up { "«" } else { "»" }, 20.0, line);
        }
        let (across, down) = towards.map_or((0.0, -1.0), |way| self.lattice.bearing(way));
        let mut angle = across.atan2(-down).to_degrees().round();
        // Black is the ink of the puzzle.
        let is_eased = self.ink == Ink::Answer && colour == Some(Colour::Black);
        let own = if is_eased { Some(Colour::Dark) } else { colour }.map(paint);
        let own = own.as_deref();
        let (hollow, solid) = (own.unwrap_or(WHITE), own.unwrap_or(line));
        let is_pale = |colour: Colour| colour != Colour::Light && colour.brightness() > 220;
        let rim = match colour {
            Some(Colour::Black | Colour::Dark) if line == WHITE => WHITE,
            Some(colour) if !is_pale(colour) => own.unwrap_or(BLACK),
            _ => line,
        };
        let (is_in_cell, dark) = (self.room != Room::Between, paint(Colour::Dark));
        let circle = |r: f64| format!("M-{r} 0a{r} {r} 0 1 0 {0} 0a{r} {r} 0 1 0 -{0} 0z", 2.0 * r);
        let (path, fill, stroke): (String, _, _) = match symbol {
            Symbol::Circle if !is_in_cell => (circle(10.5), hollow, rim),
            Symbol::Circle if self.has_text => (circle(16.0), hollow, rim),
            Symbol::Circle => (circle(14.0), hollow, rim),
            Symbol::Dot => (circle(if is_in_cell { 6.5 } else { 6.0 }), solid, rim),
            Symbol::Square => ("M-14-14h28v28h-28z".into(), hollow, rim),
            Symbol::Diamond if self.has_text => ("M0-18L18 0 0 18-18 0z".into(), hollow, rim),
            Symbol::Diamond => ("M0-14L14 0 0 14-14 0z".into(), hollow, rim),
            Symbol::Cap => ("M-14 14V0a14 14 0 0 1 28 0V14z".into(), hollow, rim),
            Symbol::Star => (STAR.into(), solid, "none"),
            Symbol::Mine => (circle(8.5) + MINE_SPIKES, solid, solid),
            Symbol::Tree => (TREE.into(), own.unwrap_or("#3f8f4a"), "none"),
            Symbol::Tent => (TENT.into(), solid, "none"),
            Symbol::Cross => ("M-8-8L8 8M8-8L-8 8".into(), "none", solid),
            Symbol::Wave => (WAVE.into(), "none", solid),
            Symbol::Chevron => ("M-6 3.5L0-3.5 6 3.5".into(), "none", solid),
            Symbol::Triangle if self.room == Room::Square && down != 0.0 && across != 0.0 => {
                angle += 45.0;
                ("M-20-20h40L-20 20z".into(), own.unwrap_or(&dark), "none")
            }
            Symbol::Triangle if colour.is_some_and(is_pale) => {
                ("M0-14L15 12h-30z".into(), hollow, rim)
            }
            Symbol::Triangle => ("M0-12L13 11h-26z".into(), solid, "none"),
            // Beside a number, an arrow keeps to the top or the right of the cell.
            Symbol::Arrow if self.has_text => {
                let side = if across > 0.0 || (across == 0.0 && down > 0.0) { -12 } else { 12 };
                (format!("M{side} 12V-6h-2.5l2.5-6 2.5 6h-2.5"), solid, solid)
            }
            Symbol::Arrow => ("M0 12V-4h-4l4-8 4 8h-4".into(), solid, solid),
        };
        let turn = if angle == 0.0 { String::new() } else { format!(" rotate({angle})") };
        let scale = match self.room {
            Room::Between if matches!(symbol, Symbol::Circle | Symbol::Dot | Symbol::Chevron) => "",
            Room::Between => " scale(.5)",
            Room::Margin => " scale(.75)",
            Room::Square | Room::Cell => "",
        };
        let (x, y) = rounded(place);
        let transform = &*format!("translate({x} {y}){turn}{scale}");
        let shape = [("transform", transform), ("d", &path), ("fill", fill), ("stroke", stroke)];
        canvas.element("path", &shape, &[("stroke-width", "1.8"), ("stroke-linejoin", "round")]);
    }
}

const STAR: &str = "M0-14.5L3.6-3.5H15.2L5.8 3.4 9.4 14.4 0 7.6-9.4 14.4-5.8 3.4-15.2-3.5H-3.6z";
const MINE_SPIKES: &str = "M0-13.5V13.5M-13.5 0H13.5M-9.5-9.5L9.5 9.5M9.5-9.5L-9.5 9.5";
const TREE: &str = "M0-16L8-5H4L11 3H6L13 11H2.5V16H-2.5V11H-13L-6 3H-11L-4-5H-8z";
const TENT: &str = "M0-13L15 13H5L0 1-5 13H-15z";
const WAVE: &str = "M-12-4q4-5 8 0t8 0 8 0M-12 5q4-5 8 0t8 0 8 0";
