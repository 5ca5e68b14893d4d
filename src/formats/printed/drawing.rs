//! A line drawn in text, on a flat board of squares:
//!
//! ```text
//! +-+x+
//! |3 1
//! + +-+
//! ```
//!
//! Only the edges are read. Any mark may stand for a vertex, and clues may stand between the edges.

use rustc_hash::FxHashMap;

use super::typed::{is_steps, steps};
use super::{Claim, Printed, Reading};
use crate::board::{Board, Cell, EdgeKind};
use crate::diagnostic::Result;
use crate::formats::lexicon::integer;
use crate::formats::text::fields::{characters, is_space};
use crate::model::Model;
use crate::value::{Condition, Sheet};

const LEVEL: [&str; 7] = ["-", "=", "–", "—", "─", "━", "═"];
const UPRIGHT: [&str; 4] = ["|", "│", "┃", "║"];
const CROSSES: [&str; 3] = ["x", "X", "×"];
const HELP: &str =
    "draw each vertex as `+`, evenly spaced, with `-` or `|` for a line and `x` for none";

pub struct Drawing {
    name: String,
    vertices: Board,
    steps: FxHashMap<[Cell; 2], Condition>,
}

impl Drawing {
    /// The drawing of a sheet's only line, if it has one.
    pub fn of(sheet: &Sheet) -> Option<Drawing> {
        let [line] = Vec::from_iter(sheet.things.iter().filter(|it| is_steps(it)))[..] else {
            return None;
        };
        let edges = line.value.as_collection()?;
        let (board, kind) = (edges.board()?, edges.key(0).as_edge()?.kind());
        let vertices = if kind == EdgeKind::Border { board.dual() } else { board };
        board.is_flat_square().then(|| Drawing {
            name: line.name.clone(),
            vertices,
            steps: steps(edges),
        })
    }

    /// `None` if the text does not look like a drawing.
    pub fn read(&self, model: &Model, text: &Printed) -> Option<Result<Reading>> {
        let is_header = |line: &str| {
            line.split_whitespace().filter_map(integer).count() == 2
                && line.split_whitespace().count() == 2
        };
        let is_empty = |line: &&str| line.chars().all(is_space);
        let mut lines: Vec<&str> =
            text.place.text().trim_end().lines().skip_while(is_empty).collect();
        let height = 2 * usize::from(self.vertices.bounds().height) - 1;
        if lines.len() > height && is_header(lines[0]) {
            lines = lines[1..].iter().copied().skip_while(is_empty).collect();
        }
        let is_drawn = |line: &&str| {
            line.trim_start().starts_with('+') || characters(line).any(|it| UPRIGHT.contains(&it))
        };
        let has_gaps = lines.len() == height && lines.iter().skip(1).step_by(2).any(is_empty);
        (has_gaps || lines.iter().any(is_drawn)).then(|| {
            if lines.len() != height {
                let message = format!(
                    "a drawing of this board has {height} lines, and this has {}",
                    lines.len()
                );
                return Err(text
                    .error(lines.get(height).copied().unwrap_or(text.end()), message, "here")
                    .help(HELP));
            }
            if let Some(other) = model.finds().find(|it| it.name != self.name && !text.is_partial) {
                let message = format!("a drawing shows `{}`, but not `{}`", self.name, other.name);
                let help = "add `--partial`, or write it as `--format plain` prints a solution";
                return Err(text.error(lines[0], message, "here").help(help));
            }
            Ok(Reading { claims: self.claims(&lines, text)?, ..Reading::default() })
        })
    }

    fn claims(&self, lines: &[&str], text: &Printed) -> Result<Vec<Claim>> {
        let rows: Vec<Vec<&str>> =
            lines.iter().map(|line| characters(line.trim_end()).collect()).collect();
        let width = usize::from(self.vertices.bounds().width);
        let is_gap = |mark: &&str| mark.chars().all(is_space);
        let margin = rows[0].iter().take_while(|mark| is_gap(mark)).count();
        let pitch = (rows[0].len() - margin - 1).checked_div(width - 1).unwrap_or(2).max(2);
        let column = |col: usize| margin + col * pitch;
        let fault = |mark: &str, message: &str| Err(text.error(mark, message, "here").help(HELP));
        let source = &text.place.source;
        let mut claims = Vec::new();
        // `marks` lie on the edge between two vertices, and `line` is their line of text.
        let mut claim =
            |ends: [(usize, usize); 2], marks: &[&str], strokes: &[&str], line: &str| {
                let [stroke, cross] =
                    [strokes, &CROSSES].map(|kind| marks.iter().find(|it| kind.contains(it)));
                let ends = ends.map(|(row, col)| self.vertices.cell(row as i16, col as i16));
                let step = self.steps.get(&ends).copied().unwrap_or(Condition::FALSE);
                let (mark, condition) = match (stroke, cross) {
                    (Some(_), Some(cross)) => {
                        return fault(cross, "this edge is both drawn and crossed out");
                    }
                    (Some(stroke), _) if step == Condition::FALSE => {
                        return fault(stroke, "no line can run here");
                    }
                    (Some(stroke), _) => (*stroke, step),
                    (_, Some(cross)) => (*cross, !step),
                    _ if text.is_partial => return Ok(()),
                    _ => (line, !step),
                };
                claims.push(Claim {
                    condition,
                    place: source.place_of(mark),
                    cell: None,
                    is_direct: true,
                });
                Ok(())
            };
        for (index, (marks, line)) in rows.iter().zip(lines).enumerate() {
            let row = index / 2;
            let is_vertex_column = |at: usize| {
                at >= margin && (at - margin).is_multiple_of(pitch) && at <= column(width - 1)
            };
            let is_edge_mark = |mark: &&str| UPRIGHT.contains(mark) || CROSSES.contains(mark);
            if index % 2 == 1 {
                if let Some((_, stray)) = marks
                    .iter()
                    .enumerate()
                    .find(|(at, mark)| is_edge_mark(mark) && !is_vertex_column(*at))
                {
                    fault(stray, "this does not lie under a vertex")?;
                }
                for col in 0..width {
                    let mark = marks.get(column(col)..=column(col)).unwrap_or_default();
                    if let Some(odd) =
                        mark.iter().find(|it| !is_gap(it) && !is_edge_mark(it) && **it != ".")
                    {
                        fault(odd, "this lies on an edge, where only `|` or `x` can")?;
                    }
                    claim([(row, col), (row + 1, col)], mark, &UPRIGHT, line)?;
                }
                continue;
            }
            // A clue that stands for a vertex may be wider than one character.
            let is_clue =
                |mark: &&str| mark.chars().all(char::is_alphanumeric) && !CROSSES.contains(mark);
            let is_even = (0..width)
                .all(|col| marks.get(column(col)).is_some_and(|it| !is_gap(it)))
                && marks[..margin].iter().all(is_gap)
                && marks.len() < column(width)
                && marks[column(width - 1) + 1..].iter().all(is_clue);
            if !is_even {
                fault(
                    line,
                    &format!(
                        "this line needs {width} vertices, evenly spaced and under those above"
                    ),
                )?;
            }
            for col in 0..width - 1 {
                let between = &marks[column(col) + 1..column(col + 1)];
                let is_odd = |mark: &&&str| {
                    !(is_gap(mark)
                        || LEVEL.contains(mark)
                        || CROSSES.contains(mark)
                        || **mark == ".")
                };
                let clue = between[..pitch - 2].iter().take_while(|mark| is_clue(mark)).count();
                if let Some(odd) = between[clue..].iter().find(is_odd) {
                    fault(odd, "this lies on an edge, where only `-` or `x` can")?;
                }
                claim([(row, col), (row, col + 1)], between, &LEVEL, line)?;
            }
        }
        claims.retain(|claim| claim.condition != Condition::TRUE);
        Ok(claims)
    }
}
