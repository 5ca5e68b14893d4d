//! One panel, coat by coat, as a puzzle magazine would print it.

use rustc_hash::{FxHashMap, FxHashSet};

use super::geometry::{HALF, Place, Projection, between, head, moved, path, rectangle};
use super::items::{Role, Tie};
use super::margins::{self, Clue};
use super::symbols::{Impression, Room};
use super::{BLACK, BLUE, Canvas, FROM_THE_LEFT, GREY, ROUND, WHITE, paint, text_width};
use crate::board::{Direction, Point};
use crate::render::figure::Ink;
use crate::render::panel::{Panel, Passage, Text};
use crate::value::marks::{Border, Colour, Pen, Stamp, Symbol};

const TEXT_SIZE: f64 = 24.0;
const SMALL_TEXT_SIZE: f64 = 11.5;
/// Chess pieces and the like, which a font draws small.
const DINGBATS: std::ops::RangeInclusive<char> = '\u{2600}'..='\u{27bf}';
const AMBER: &str = "#e09a00";
const RED: &str = "#e0261b";

/// Where two, three or four short words stand in a cell.
const CLUSTERS: [&[Place]; 3] = [
    &[(-7.0, -7.0), (7.0, 7.0)],
    &[(-9.0, -7.0), (9.0, -7.0), (0.0, 9.0)],
    &[(0.0, -10.0), (-11.0, 0.0), (11.0, 0.0), (0.0, 10.0)],
];

/// Draws a panel with its margins from this corner. Gives the width and height that it took.
pub fn draw(canvas: &mut Canvas, panel: &Panel, corner: Place) -> Place {
    let unplaced = Projection { lattice: panel.board.lattice, origin: (0.0, 0.0) };
    let points = panel.texts.iter().map(|it| it.at).chain(panel.stamps.iter().map(|it| it.0));
    let is_on_rim = |at: Point| panel.extent.iter().any(|end| at.y == end.y || at.x == end.x);
    let overhang = if points.into_iter().any(is_on_rim) { HALF * 0.6 } else { 0.0 };
    let mut clues = margins::clues(panel, unplaced);
    let mut from = moved(unplaced.at(panel.extent[0]), (-1.0, -1.0), overhang);
    let mut to = moved(unplaced.at(panel.extent[1]), (1.0, 1.0), overhang);
    for Clue { middle: (x, y), reach: (across, down), .. } in &clues {
        from = (from.0.min(x - across).floor(), from.1.min(y - down).floor());
        to = (to.0.max(x + across), to.1.max(y + down));
    }
    let origin = moved(corner, from, -1.0);
    for clue in &mut clues {
        clue.middle = moved(clue.middle, origin, 1.0);
        clue.leader = clue.leader.map(|ends| ends.map(|end| moved(end, origin, 1.0)));
    }

    let page = Projection { origin, ..unplaced };
    canvas.begin_panel(page, &clues);
    let mut painter = Painter::new(canvas, panel, page);
    painter.shades();
    painter.strokes(&[Pen::Tube, Pen::Route]);
    painter.stamps(|symbol, _| symbol == Symbol::Triangle);
    painter.ruling();
    painter.outlines();
    painter.strokes(&[Pen::Thin, Pen::Arrow]);
    painter.strokes(&[Pen::Capsule]);
    painter.stamps(|symbol, has_text| symbol != Symbol::Triangle && !has_text);
    painter.strokes(&[Pen::Bold, Pen::Double]);
    painter.shared_walls();
    panel.passages.iter().for_each(|passage| painter.passage(passage));
    painter.stamps(|symbol, has_text| symbol != Symbol::Triangle && has_text);
    painter.texts();
    painter.highlights();
    for clue in &clues {
        painter.canvas.about(Role::Margin, clue.ink, [clue.tie]);
        painter.canvas.stroke(&path(clue.leader.into_iter().flatten()), GREY, 1.0, &[]);
    }
    clues.iter().for_each(|clue| painter.clue(clue));
    ((to.0 - from.0).ceil(), (to.1 - from.1).ceil())
}

pub struct Painter<'a> {
    pub canvas: &'a mut Canvas,
    pub panel: &'a Panel,
    pub page: Projection,
    /// The colour behind each point that has one.
    backgrounds: FxHashMap<Point, Colour>,
    written: FxHashSet<Point>,
    stamped: FxHashMap<Point, Stamp>,
    /// Whether cells may have text in their top left corners, which other text must keep clear of.
    has_headings: bool,
}

impl<'a> Painter<'a> {
    fn new(canvas: &'a mut Canvas, panel: &'a Panel, page: Projection) -> Self {
        let has_rooms = panel.outlines.iter().any(|outline| outline.1 == Border::Bold);
        // A dark cell would hide a bold border.
        let eased =
            |colour| if has_rooms && colour == Colour::Dark { Colour::Grey } else { colour };
        let centred = panel.texts.iter().filter(|text| text.corner.is_none());
        Self {
            canvas,
            panel,
            page,
            backgrounds: panel.shades.iter().map(|it| (it.0.centre(), eased(it.1))).collect(),
            written: centred.map(|text| text.at).collect(),
            stamped: panel.stamps.iter().map(|&(at, stamp, _)| (at, stamp)).collect(),
            has_headings: panel.texts.iter().any(|it| it.corner == Some(Direction::NorthWest)),
        }
    }

    /// The colour of something drawn at a point.
    pub fn ink(&self, point: Point, ink: Ink) -> &'static str {
        ink_on(self.backgrounds.get(&point).copied(), ink)
    }

    fn background(&self, at: Point) -> String {
        paint(self.backgrounds.get(&at).copied().unwrap_or(Colour::White))
    }

    fn shades(&mut self) {
        let (mut paths, mut positions) = (Vec::<(Colour, Vec<_>)>::new(), FxHashMap::default());
        let mut cells: Vec<_> = self.panel.shades.iter().map(|shade| shade.0).collect();
        cells.sort_unstable();
        cells.dedup();
        for cell in cells {
            let colour = self.backgrounds[&cell.centre()];
            let position = *positions.entry(colour).or_insert(paths.len());
            paths.extend((position == paths.len()).then(|| (colour, Vec::new())));
            let (ink, path) = (self.panel.shade_inks[&cell], self.page.path(cell.outline()) + "z");
            paths[position].1.push((ink, [Tie::At(cell.centre())], path));
        }
        for (colour, paths) in paths {
            self.canvas.together(Role::Shade, paths, |it, path| it.fill(path, &paint(colour)));
        }
    }

    /// `is_wanted` is told the symbol, and whether it shares its point with text.
    fn stamps(&mut self, is_wanted: fn(Symbol, bool) -> bool) {
        for &(at, stamp, ink) in &self.panel.stamps {
            let has_text = self.written.contains(&at);
            if !is_wanted(stamp.symbol, has_text) {
                continue;
            }
            self.canvas.about(Role::Symbol, ink, [Tie::At(at)]);
            if let Some(way) = self.pointer_at(at).filter(|_| has_text) {
                let [tail, tip] = [15.0, 26.0].map(|reach| moved(self.page.at(at), way, reach));
                let arrow = path([tail, tip]) + &head(tail, tip, 0.0);
                self.canvas.stroke(&arrow, self.ink(at, ink), 1.5, ROUND);
                continue;
            }
            let room = match self.panel.is_centre(at) {
                true if self.panel.is_upright() => Room::Square,
                true => Room::Cell,
                false => Room::Between,
            };
            let (line, lattice) = (self.ink(at, ink), self.page.lattice);
            Impression { stamp, ink, line, has_text, lattice, room }
                .draw(self.canvas, self.page.at(at));
            let is_numbered_dot = stamp.symbol == Symbol::Dot && room == Room::Between;
            if has_text && (stamp.symbol.holds_text() || is_numbered_dot) {
                self.backgrounds.insert(at, stamp.colour.unwrap_or(Colour::White));
            }
        }
    }

    /// The way of a slanting arrow outside a board of squares, which leads from its number to the board.
    fn pointer_at(&self, at: Point) -> Option<Place> {
        let stamp = self.stamped.get(&at).filter(|stamp| stamp.symbol == Symbol::Arrow)?;
        let (board, (across, down)) = (self.panel.board, self.page.lattice.bearing(stamp.towards?));
        let is_outside = self.panel.is_upright() && !board.contains(board.cell_at(at)?);
        (is_outside && across != 0.0 && down != 0.0).then_some((across, down))
    }

    /// A stub towards the top left leads to the layer before, and one opposite to the next.
    fn passage(&mut self, Passage { at, is_onward, text, colour, ink }: &Passage) {
        let face = Point { z: at.z + if *is_onward { 1 } else { -1 }, ..*at };
        let role = if text.is_empty() { Role::Line } else { Role::Text };
        self.canvas.about(role, *ink, [Tie::At(face)]);
        let centre = self.page.at(*at);
        let end = moved(centre, (1.0, 1.0), if *is_onward { 11.5 } else { -11.5 });
        let (sign, own) = (if *is_onward { "»" } else { "«" }, self.ink(*at, *ink));
        if !text.is_empty() {
            let size = SMALL_TEXT_SIZE * (14.0 / text_width(text, SMALL_TEXT_SIZE)).min(1.0);
            let place = moved(end, (1.0, 0.0), if *is_onward { -2.0 } else { 2.0 });
            return self.canvas.text(place, &format!("{sign}{text}"), size, own);
        }
        let line = colour.map_or(own.into(), paint);
        self.canvas.stroke(&path([centre, end]), &line, 4.5, ROUND);
        self.canvas.disc(end, 6.5, &line);
        let contrast = if colour.map_or(own == WHITE, |it| !it.is_dark()) { BLACK } else { WHITE };
        self.canvas.text(moved(end, (0.0, -1.0), 0.8), sign, 13.0, contrast);
    }

    fn texts(&mut self) {
        let panel = self.panel;
        let bold = panel.strokes.iter().filter(|it| matches!(it.pen, Pen::Bold | Pen::Double));
        let mut crossed: FxHashSet<Point> = bold.flat_map(|it| it.points.iter().copied()).collect();
        crossed.extend(panel.passages.iter().filter(|it| it.text.is_empty()).map(|it| it.at));
        let noted: FxHashSet<Point> = panel.notes.iter().map(|note| note.0).collect();
        let is_small = |text: &&Text| text.corner.is_some() || noted.contains(&text.at);
        for &Text { at, ref text, ink, .. } in panel.texts.iter().filter(|text| !is_small(text)) {
            self.canvas.about(Role::Text, ink, [Tie::At(at)]);
            let is_centre = panel.is_centre(at);
            if (crossed.contains(&at) || !is_centre) && !self.stamped.contains_key(&at) {
                let radius = if is_centre { 14.0 } else { 8.0 };
                self.canvas.disc(self.page.at(at), radius, &self.background(at));
            }
            self.centred_text(at, text, ink);
        }
        for Text { at, text, corner, ink } in panel.texts.iter().filter(is_small) {
            self.canvas.about(Role::Text, *ink, [Tie::At(*at)]);
            self.small_text(*at, text, corner.unwrap_or(Direction::NorthWest), *ink);
        }
        panel.notes.iter().for_each(|(at, texts)| self.notes(*at, texts));
    }

    fn centred_text(&mut self, at: Point, text: &str, ink: Ink) {
        let (mut x, mut y) = self.page.at(at);
        let words: Vec<&str> = text.split(' ').collect();
        let is_short = |word: &&str| (1..=2).contains(&word.chars().count());
        let cluster = CLUSTERS.iter().find(|places| places.len() == words.len());
        if let Some(places) =
            cluster.filter(|_| self.panel.is_centre(at) && words.iter().all(is_short))
        {
            for (word, &place) in words.iter().zip(*places) {
                let size = 16.0 * (15.0 / text_width(word, 16.0)).min(1.0);
                self.canvas.text(moved((x, y), place, 1.0), word, size, self.ink(at, ink));
            }
            return;
        }
        let (size, room) = match self.stamped.get(&at) {
            _ if self.pointer_at(at).is_some() => (18.0, 23.0),
            Some(Stamp { symbol: Symbol::Circle, .. })
                if !self.panel.is_centre(at) && text.contains(' ') =>
            {
                return self.words_in_circle(at, text, ink);
            }
            Some(Stamp { symbol: Symbol::Dot, .. }) if !self.panel.is_centre(at) => (10.5, 11.0),
            _ if !self.panel.is_centre(at) => (15.0, 18.0),
            Some(Stamp { symbol: Symbol::Arrow, towards, .. }) => {
                let (across, down) =
                    towards.map_or((0.0, -1.0), |it| self.page.lattice.bearing(it));
                let aside = if across > 0.0 || (across == 0.0 && down > 0.0) { 5.0 } else { -5.0 };
                (x, y) = moved((x, y), (-down, across), aside);
                (21.0, if down == 0.0 { 30.0 } else { 24.0 })
            }
            Some(_) => (21.0, 25.0),
            None if self.has_headings => {
                y += 2.5;
                (21.0, 27.0)
            }
            None if text.starts_with(|sign| DINGBATS.contains(&sign)) => (32.0, 29.0),
            None => (TEXT_SIZE, 28.0),
        };
        let size = size * (room / text_width(text, size)).min(1.0).powf(0.85);
        self.canvas.text((x, y), text, size, self.ink(at, ink));
    }

    /// Two to a row.
    fn words_in_circle(&mut self, at: Point, text: &str, ink: Ink) {
        let words: Vec<&str> = text.split(' ').collect();
        let ((x, y), rows) = (self.page.at(at), words.len().div_ceil(2));
        for (row, words) in words.chunks(2).enumerate() {
            let line = words.join(if words.iter().all(|it| it.len() == 1) { "" } else { " " });
            let size = 10.0 * (17.0 / text_width(&line, 10.0)).min(1.0);
            let place = (x, y + (row as f64 - (rows - 1) as f64 / 2.0) * 8.5);
            self.canvas.text(place, &line, size, self.ink(at, ink));
        }
    }

    fn small_text(&mut self, at: Point, text: &str, corner: Direction, ink: Ink) {
        let ((x, y), colour) = (self.page.at(at), self.ink(at, ink));
        let ((down, across), width) = (corner.offset(), text_width(text, SMALL_TEXT_SIZE));
        let (across, down) = (f64::from(across), f64::from(down));
        if let Some(cell) = self.panel.board.cell_at(at).filter(|_| !self.panel.is_upright()) {
            // The top left and the bottom right are the points of a hexagon, which have most room.
            let lean = if across == down { 0.3 } else { 2.0 };
            let reach = |it: &Place| (it.0 - x) * across * lean + (it.1 - y) * down;
            let corners = cell.outline().map(|corner| self.page.at(corner));
            let corner = corners.max_by(|a, b| reach(a).total_cmp(&reach(b))).unwrap_or((x, y));
            let (place, size) = (between((x, y), corner, 0.53), 10.5 * (24.0 / width).min(1.0));
            let patch = rectangle(place, (text_width(text, size) / 2.0, size / 2.0));
            self.canvas.fill(&patch, &self.background(at));
            return self.canvas.text(place, text, size, colour);
        }
        if Direction::CARDINAL.contains(&corner) {
            let size = 13.0 * (13.0 / text_width(text, 13.0)).min(1.0);
            return self.canvas.text(moved((x, y), (across, down), 12.0), text, size, colour);
        }
        if corner != Direction::NorthWest {
            let (reach, size) = if self.written.contains(&at) { (12.5, 10.5) } else { (9.0, 14.0) };
            let place = (x + across * (reach - 0.5), y + down * (reach + 0.5));
            return self.canvas.text(place, text, size, colour);
        }
        // The patch hides the dashed outline under the text.
        let (left, top) = (x - HALF + 2.0, y - HALF + 2.0);
        let reach = ((width + 2.0).min(2.0 * HALF - 4.0) / 2.0, SMALL_TEXT_SIZE / 2.0);
        self.canvas.fill(&rectangle(moved((left, top), reach, 1.0), reach), &self.background(at));
        let size = SMALL_TEXT_SIZE * (35.0 / width).min(1.0);
        self.canvas.anchored_text((left + 1.0, top + 6.0), text, size, colour, FROM_THE_LEFT);
    }

    /// Pencil marks, in rows that together make a square.
    fn notes(&mut self, at: Point, texts: &[String]) {
        self.canvas.about(Role::Notes, Ink::Answer, [Tie::At(at)]);
        let columns = (1..).find(|columns| columns * columns >= texts.len()).unwrap_or(1).max(2);
        let (rows, pitch) = (texts.len().div_ceil(columns), 34.0 / columns.max(3) as f64);
        let (x, y) = self.page.at(at);
        for (row, texts) in texts.chunks(columns).enumerate() {
            let line = texts.join(" ");
            let size = pitch.min(35.0 / text_width(&line, 0.8));
            let place = (x, y + (row as f64 - (rows - 1) as f64 / 2.0) * pitch);
            self.canvas.text(place, &line, size, self.ink(at, Ink::Answer));
        }
    }

    fn highlights(&mut self) {
        let grounds = self.panel.grounds.iter().map(|point| (point, Role::Premise, AMBER));
        let highlights = self.panel.highlights.iter().map(|point| (point, Role::Highlight, RED));
        for (&point, role, colour) in grounds.chain(highlights) {
            let (middle, page) = (self.page.at(point), self.page);
            self.canvas.about(role, Ink::Answer, [Tie::At(point)]);
            let inside = |corner: Point| between(middle, page.at(corner), 0.875);
            self.highlight(
                colour,
                &match self.panel.board.cell_at(point) {
                    Some(cell) => path(cell.outline().map(inside)) + "z",
                    None => rectangle(middle, (8.0, 8.0)),
                },
            );
        }
    }

    fn highlight(&mut self, colour: &str, path: &str) {
        let wash = [("d", path), ("fill", colour), ("fill-opacity", ".16")];
        self.canvas.element("path", &wash, &[("stroke", colour), ("stroke-width", "2")]);
    }

    fn clue(&mut self, &Clue { token, ink, tie, is_highlighted, middle, reach, .. }: &Clue) {
        self.canvas.about(Role::Margin, ink, [tie]);
        let (mut background, mut size) = (token.fill, margins::TEXT_SIZE);
        if let Some(fill) = token.fill {
            self.canvas.fill(&rectangle(middle, reach), &paint(fill));
        }
        if let Some(stamp) = token.stamp {
            let (line, has_text) = (ink_on(background, ink), !token.text.is_empty());
            let (lattice, room) = (self.page.lattice, Room::Margin);
            Impression { stamp, ink, line, has_text, lattice, room }.draw(self.canvas, middle);
            background = if stamp.symbol.holds_text() { stamp.colour } else { background };
            size = 15.0;
        }
        if !token.text.is_empty() {
            self.canvas.text(middle, &token.text, size, ink_on(background, ink));
        }
        self.canvas.about(Role::Highlight, Ink::Answer, [tie]);
        if is_highlighted {
            self.highlight(RED, &rectangle(middle, reach));
        }
    }
}

fn ink_on(background: Option<Colour>, ink: Ink) -> &'static str {
    match ink {
        _ if background.is_some_and(Colour::is_dark) => WHITE,
        Ink::Given => BLACK,
        Ink::Answer => BLUE,
    }
}
