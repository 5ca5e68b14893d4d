//! The shape of each symbol, drawn about the centre of a cell 40 wide and pointing north.

use super::{BLACK, Canvas, WHITE, paint};
use crate::model::marks::{Colour, Compass, Symbol};

pub struct Stamp {
    pub symbol: Symbol,
    pub colour: Option<Colour>,
    pub towards: Compass,
    /// The colour of its lines, and of a solid symbol that has no colour of its own.
    pub line: &'static str,
    pub has_text: bool,
}

impl Stamp {
    /// Between cells it is drawn smaller.
    pub fn draw(&self, canvas: &mut Canvas, (x, y): (f64, f64), is_in_cell: bool) {
        let (down, across) = self.towards;
        let mut angle = f64::from(across).atan2(f64::from(-down)).to_degrees().round();
        let (hollow, solid) =
            (self.colour.map_or(WHITE, paint), self.colour.map_or(self.line, paint));
        let rim = match self.colour {
            None | Some(Colour::Yellow) => self.line,
            Some(Colour::White) => {
                if self.line == WHITE {
                    WHITE
                } else {
                    BLACK
                }
            }
            Some(colour) => paint(colour),
        };
        let circle = |r: f64| format!("M-{r} 0a{r} {r} 0 1 0 {0} 0a{r} {r} 0 1 0 -{0} 0z", 2.0 * r);
        let (path, fill, stroke): (String, _, _) = match self.symbol {
            Symbol::Circle if !is_in_cell => (circle(10.5), hollow, rim),
            Symbol::Circle if self.has_text => (circle(16.0), hollow, rim),
            Symbol::Circle => (circle(14.0), hollow, rim),
            Symbol::Dot => (circle(if is_in_cell { 6.5 } else { 6.0 }), solid, rim),
            Symbol::Square => ("M-14-14h28v28h-28z".into(), hollow, rim),
            Symbol::Diamond => ("M0-17L17 0 0 17-17 0z".into(), hollow, rim),
            Symbol::Cap => ("M-14 14V0a14 14 0 0 1 28 0V14z".into(), hollow, rim),
            Symbol::Star => (STAR.into(), solid, "none"),
            Symbol::Mine => (circle(8.5) + MINE_SPIKES, solid, solid),
            Symbol::Tree => (TREE.into(), self.colour.map_or("#3f8f4a", paint), "none"),
            Symbol::Tent => (TENT.into(), solid, "none"),
            Symbol::Cross => ("M-8-8L8 8M8-8L-8 8".into(), "none", solid),
            Symbol::Wave => (WAVE.into(), "none", solid),
            Symbol::Chevron => ("M-6 3.5L0-3.5 6 3.5".into(), "none", solid),
            Symbol::Triangle if down != 0 && across != 0 => {
                angle += 45.0;
                (
                    "M-20-20h40L-20 20z".into(),
                    self.colour.map_or(paint(Colour::Dark), paint),
                    "none",
                )
            }
            Symbol::Triangle => ("M0-12L13 11h-26z".into(), solid, "none"),
            // Beside a number, an arrow keeps to the top or the right of the cell.
            Symbol::Arrow if self.has_text => {
                let side = if across > 0 || down > 0 { -12 } else { 12 };
                (format!("M{side} 12V-6h-2.5l2.5-6 2.5 6h-2.5"), solid, solid)
            }
            Symbol::Arrow => ("M0 12V-4h-4l4-8 4 8h-4".into(), solid, solid),
        };
        let turn = if self.towards == (0, 0) { String::new() } else { format!(" rotate({angle})") };
        let is_shrunk =
            !is_in_cell && !matches!(self.symbol, Symbol::Circle | Symbol::Dot | Symbol::Chevron);
        let scale = if is_shrunk { " scale(.5)" } else { "" };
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
