//! The marks that a type makes of a value.

use std::fmt::Write;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::ground::{Ground, is_keyed_by_places};
use crate::board::{Cell, Direction, Edge, Point};
use crate::value::marks::{Colour, Mark, Pen, Stamp, Symbol, Token};
use crate::value::{
    Alternative, Aspect, Collection, Look, Pattern, PatternPart, Record, Type, Value,
};

/// Draws values on one board.
pub struct Artist<'a> {
    pub ground: &'a Ground,
    /// What fills a cell whose condition holds, if its type has no look.
    pub shade: Colour,
    pub marks: Vec<Mark>,
}

#[derive(Clone, Copy)]
pub enum Place {
    Cell(Cell),
    Edge(Edge),
}

impl Place {
    fn of(key: &Value) -> Option<Place> {
        key.as_cell().map(Place::Cell).or_else(|| key.as_edge().map(Place::Edge))
    }

    fn middle(self) -> Point {
        match self {
            Place::Cell(cell) => cell.centre(),
            Place::Edge(edge) => edge.middle(),
        }
    }

    /// The point that is on one side of it.
    fn rim(self, side: Direction) -> Point {
        match self {
            Place::Cell(cell) => cell.rim(side),
            Place::Edge(edge) => {
                edge.middle() + edge.cells()[0].rim(side) - edge.cells()[0].centre()
            }
        }
    }
}

impl Artist<'_> {
    /// Returns whether the marks tell all of the value.
    pub fn draw(&mut self, ty: &Type, value: &Value) -> bool {
        let is_shown = ty.all_looks().next().is_some()
            || [Aspect::Span, Aspect::Line, Aspect::Boundary].iter().any(|it| ty.has(it));
        match value {
            Value::Blank => true,
            Value::Regions(regions) => self.draw(ty, &regions.labels().into()),
            Value::Collection(entries) if is_table(entries) => {
                self.table(ty, entries);
                true
            }
            _ if !is_shown => false,
            Value::Cell(cell) if ty.has(&Aspect::Span) => {
                self.span(ty, value, &[*cell]);
                true
            }
            Value::Cell(_) | Value::Edge(_) => {
                Place::of(value).into_iter().for_each(|place| self.place(place, ty, value));
                true
            }
            Value::Record(record) if let Some(cells) = record.span() => {
                let cells: Vec<Cell> = cells.items().iter().filter_map(Value::as_cell).collect();
                self.span(ty, value, &cells);
                true
            }
            Value::Collection(list) => {
                let is_span = ty.has(&Aspect::Span) || ty.all_looks().any(is_joining);
                let cells = list.items().iter().map(Value::as_cell).collect::<Option<Vec<_>>>();
                if let Some(cells) = cells.filter(|_| is_span) {
                    let first = self.marks.len();
                    self.span(ty, value, &cells);
                    self.clear_shared_sides(ty, first);
                    return true;
                }
                let first = self.marks.len();
                let untold = list.items().iter().filter(|item| !self.draw(ty, item)).count();
                self.clear_shared_sides(ty, first);
                untold == 0
            }
            _ => ty.looks(value).any(|look| *look == Look::Nothing),
        }
    }

    /// A clue for each line that starts on a side.
    pub fn margin(&mut self, side: Direction, ty: &Type, clues: &Collection) {
        let token = |clue: &Value| {
            let mut scratch = Artist { marks: Vec::new(), ..*self };
            let own = line_type(ty).filter(|inner| !inner.aspects.is_empty()).unwrap_or(ty);
            scratch.entry(Place::Cell(self.ground.board.cell(0, 0)), own, clue);
            scratch.marks.into_iter().fold(Token::default(), |token, mark| match mark {
                Mark::Write { text, .. } if token.text.is_empty() => Token { text, ..token },
                Mark::Write { text, .. } => Token { text: token.text + " " + &text, ..token },
                Mark::Stamp(_, stamp) => Token { stamp: Some(stamp), ..token },
                Mark::Shade(_, colour) => Token { fill: Some(colour), ..token },
                _ => token,
            })
        };
        // A blank keeps its place, so that two lists on one side stay apart.
        let lines: Vec<_> = clues.items().iter().map(|clue| Token::each(clue, token)).collect();
        if lines.iter().flatten().any(|token| *token != Token::default()) {
            let mark = |(line, tokens)| Mark::Margin { side, line, tokens };
            self.marks.extend(lines.into_iter().enumerate().map(mark));
        }
    }

    /// Entries that are keyed by cells, corners or edges.
    fn table(&mut self, ty: &Type, entries: &Collection) {
        let is_joined = ty.all_looks().any(is_joining);
        if let Some(window) = self.ground.window.filter(|_| !is_joined)
            && entries.key(0).as_cell().is_some_and(|cell| cell.board == self.ground.board)
        {
            for (cell, item) in window.cells().filter_map(|it| Some((it, entries.at(it)?))) {
                self.entry(Place::Cell(cell), ty, item);
            }
            return;
        }
        let mut joined: Vec<(&Look, Vec<(Cell, &Value)>)> = Vec::new();
        for (key, item) in entries.entries() {
            Place::of(&key).into_iter().for_each(|place| self.entry(place, ty, item));
            let Some(cell) = key.as_cell().filter(|_| is_joined) else { continue };
            for look in ty.looks(item).filter(|look| is_joining(look)) {
                match joined.iter_mut().find(|(other, _)| *other == look) {
                    Some((_, members)) => members.push((cell, item)),
                    None => joined.push((look, vec![(cell, item)])),
                }
            }
        }
        for (look, members) in joined {
            let cells = || members.iter().map(|member| member.0);
            match *look {
                Look::Border(border) if entries.is_view() => {
                    self.marks.push(Mark::Outline(cells().collect(), border));
                }
                Look::Border(border) => {
                    let outline = |cells| Mark::Outline(cells, border);
                    self.marks.extend(groups(&members).into_iter().map(outline));
                }
                Look::Pen { pen, colour, .. } => {
                    let lines =
                        if entries.is_view() { vec![cells().collect()] } else { chains(&members) };
                    self.marks.extend(lines.iter().map(|cells| stroke(cells, pen, colour)));
                }
                _ => {}
            }
        }
    }

    /// A cell or an edge that is a value itself.
    fn place(&mut self, place: Place, ty: &Type, value: &Value) {
        ty.looks(value).for_each(|look| self.look(place, look, None, &value.to_string()));
        if let Place::Edge(edge) = place
            && ty.looks(value).next().is_none()
        {
            self.marks.push(Mark::stroke(edge.line(), Pen::Bold));
        }
    }

    /// A value that lies at a place.
    fn entry(&mut self, place: Place, ty: &Type, value: &Value) {
        let mut looks = ty.looks(value).filter(|it| !matches!(it, Look::Ruling(_))).peekable();
        if looks.peek().is_none() && matches!(value, Value::Blank | Value::Bool(_)) {
            return self.condition(place, ty, value);
        }
        let text = match value {
            Value::Record(_) if ty.looks(value).any(|look| *look == Look::Nothing) => return,
            Value::Record(record) => self.compound(place, ty, record),
            _ => spelt(ty, value),
        };
        let mut is_written = ty.is_written(value);
        if let Place::Edge(edge) = place
            && looks.peek().is_none()
            && !edge.cells()[0].touching().contains(&edge.cells()[1])
        {
            // Text alone would not tell which cells a long link joins.
            if *value == Value::Int(0) {
                return;
            }
            self.marks.push(Mark::stroke(edge.line(), Pen::Thin));
        }
        for look in looks {
            match (look, place, value) {
                (&Look::Pen { pen, colour, towards: None }, Place::Edge(edge), &Value::Int(n)) => {
                    let (points, pen) = (edge.line().into(), pen.repeated(value).unwrap_or(pen));
                    self.marks.extend((n != 0).then_some(Mark::Stroke { points, pen, colour }));
                    is_written &= !(0..=2).contains(&n);
                }
                _ => self.look(place, look, heading(ty, value), &text),
            }
        }
        if is_written {
            self.write(place, text, None);
        }
    }

    /// A condition with no look is a shading or a line, unless both its values have a token.
    fn condition(&mut self, place: Place, ty: &Type, value: &Value) {
        let is_spelt = |truth: bool| {
            ty.spellings().rfind(|it| it.0 == Value::Bool(truth)).is_some_and(|it| it.1 != "-")
        };
        match (place, value) {
            (_, Value::Bool(_)) if is_spelt(false) && is_spelt(true) => {
                self.write(place, ty.spell(value), None);
            }
            (Place::Edge(edge), Value::Bool(true)) => {
                self.marks.push(Mark::stroke(edge.line(), Pen::Bold));
            }
            (_, Value::Bool(true)) => self.look(place, &Look::Fill(self.shade), None, ""),
            _ => {}
        }
    }

    /// Draws the fields of a compound token that have a look, and gives the text of the others.
    pub fn compound(&mut self, place: Place, ty: &Type, record: &Arc<Record>) -> String {
        let whole = Value::Record(record.clone());
        let declared = ty.alternatives.iter().find_map(|each| match each {
            Alternative::Pattern(pattern) if each.contains(&whole) => Some(pattern),
            _ => None,
        });
        let pattern = declared.unwrap_or(&record.pattern);
        let has_look = record.span().is_some()
            || ty.looks(&whole).next().is_some()
            || pattern.fields().any(|(_, ty)| ty.all_looks().next().is_some());
        if !has_look && ty.spellings().any(|(value, _)| *value == whole) {
            return ty.spell(&whole);
        }
        let (mut text, mut fields, mut gap) = (String::new(), record.fields.iter(), "");
        for part in &pattern.parts {
            let (name, ty) = match part {
                PatternPart::Field { name, ty } => (name, ty),
                PatternPart::Literal(literal) => {
                    if has_look {
                        gap = " "
                    } else {
                        text += literal
                    }
                    continue;
                }
            };
            let Some(field) = fields.next() else { break };
            if name == Pattern::CELLS && record.span().is_some() {
                continue;
            }
            let own = spelt(ty, field);
            let is_plain = matches!(field, Value::Bool(_)) && ty.all_looks().next().is_none();
            let mut inline = (is_plain || ty.is_written(field)).then_some(own.as_str());
            for look in ty.looks(field) {
                match look {
                    Look::Label { text, corner: None } => inline = text.as_deref().or(Some(&own)),
                    _ => self.look(place, look, heading(ty, field), &own),
                }
            }
            if let Some(inline) = inline {
                let _ = write!(text, "{}{inline}", if text.is_empty() { "" } else { gap });
                gap = "";
            }
        }
        text
    }

    /// One look at one place, for a value that has this direction and this text.
    pub fn look(&mut self, place: Place, look: &Look, heading: Option<Direction>, own: &str) {
        let is_corner = |cell: Cell| cell.board.is_corners() != self.ground.board.is_corners();
        let mark = match (look, place) {
            (&Look::Fill(colour), Place::Cell(cell)) if !is_corner(cell) => {
                Mark::Shade(cell, colour)
            }
            (&Look::Fill(colour), Place::Cell(corner)) => {
                let (symbol, colour) = (Symbol::Circle, Some(colour));
                Mark::Stamp(corner.centre(), Stamp { symbol, colour, towards: None })
            }
            (&Look::Fill(colour), Place::Edge(edge)) => {
                Mark::Stroke { points: edge.line().into(), pen: Pen::Bold, colour: Some(colour) }
            }
            (&Look::Symbol { symbol, colour, towards, on }, _) => Mark::Stamp(
                on.map_or(place.middle(), |side| place.rim(side)),
                Stamp { symbol, colour, towards: towards.or(heading) },
            ),
            (Look::Label { text, corner }, _) => {
                return self.write(place, text.as_deref().unwrap_or(own).into(), *corner);
            }
            (&Look::Pen { pen, colour, towards: Some(way) }, _) => Mark::Stroke {
                points: vec![place.rim(way.opposite()), place.rim(way)],
                pen,
                colour,
            },
            (&Look::Pen { pen, colour, .. }, Place::Edge(edge)) => {
                Mark::Stroke { points: edge.line().into(), pen, colour }
            }
            (Look::Border(_), Place::Edge(edge)) => Mark::stroke(edge.line(), Pen::Bold),
            (Look::Pen { .. } | Look::Border(_), _) => return,
            (Look::Ruling(_) | Look::Anchor(_) | Look::Nothing, _) => return,
        };
        self.marks.push(mark);
    }

    pub fn write(&mut self, place: Place, text: String, corner: Option<Direction>) {
        if !text.is_empty() {
            self.marks.push(Mark::Write { at: place.middle(), text, corner });
        }
    }
}

/// Whether it gives a value to each of some places, and is not just a list of them.
pub fn is_table(entries: &Collection) -> bool {
    is_keyed_by_places(entries) && !(entries.is_view() && entries.entries().all(|it| it.0 == *it.1))
}

/// A value in its type's spelling. So are the items of a line.
pub fn spelt(ty: &Type, value: &Value) -> String {
    match (value, line_type(ty)) {
        (Value::Collection(line), Some(inner)) => {
            line.items().iter().map(|item| inner.spell(item)).collect::<Vec<_>>().join(" ")
        }
        _ => ty.spell(value),
    }
}

/// Whether it is drawn around or through several cells together.
fn is_joining(look: &Look) -> bool {
    matches!(look, Look::Border(_) | Look::Pen { towards: None, .. })
}

fn line_type(ty: &Type) -> Option<&Type> {
    ty.alternatives.iter().find_map(|each| match each {
        Alternative::Line(inner) => Some(inner),
        _ => None,
    })
}

/// The direction that a value is, if its type says that it is one.
fn heading(ty: &Type, value: &Value) -> Option<Direction> {
    let is_compass = ty.aspects_of(value).any(|aspect| *aspect == Aspect::Compass);
    is_compass.then(|| Direction::named(&value.to_string())).flatten()
}

pub fn stroke(cells: &[Cell], pen: Pen, colour: Option<Colour>) -> Mark {
    Mark::Stroke { points: cells.iter().map(|cell| cell.centre()).collect(), pen, colour }
}

/// The cells that have each value.
fn groups(members: &[(Cell, &Value)]) -> Vec<Vec<Cell>> {
    let (mut positions, mut groups) = (FxHashMap::default(), Vec::<Vec<Cell>>::new());
    for &(cell, label) in members {
        let position = *positions.entry(label).or_insert(groups.len());
        groups.resize_with(groups.len().max(position + 1), Vec::new);
        groups[position].push(cell);
    }
    groups
}

/// The lines from each number to the next: to the only one, or else to those that it touches. Any
/// other value is joined to its equals beside it.
fn chains(members: &[(Cell, &Value)]) -> Vec<Vec<Cell>> {
    let values: FxHashMap<Cell, &Value> = members.iter().copied().collect();
    let mut only: FxHashMap<i64, Option<Cell>> = FxHashMap::default();
    for (cell, number) in members.iter().filter_map(|it| Some((it.0, it.1.as_int()?))) {
        only.entry(number).and_modify(|place| *place = None).or_insert(Some(cell));
    }
    let (mut in_order, mut lines) = (members.to_vec(), Vec::<Vec<Cell>>::new());
    in_order.sort_by_key(|member| member.1.as_int());
    for (cell, value) in in_order {
        let holds = |other: &Cell, wanted: &Value| values.get(other) == Some(&wanted);
        let onward: Vec<Cell> = match value.as_int().map(|it| (it, it.checked_add(1))) {
            None => cell.neighbors().filter(|it| *it > cell && holds(it, value)).collect(),
            Some((_, None)) => continue,
            Some((number, Some(next))) => match (only[&number], only.get(&next)) {
                (Some(_), Some(&Some(next))) => vec![next],
                _ => {
                    cell.touching().into_iter().filter(|it| holds(it, &Value::Int(next))).collect()
                }
            },
        };
        for next in onward {
            match lines.last_mut().filter(|line| line.last() == Some(&cell)) {
                Some(line) => line.push(next),
                None => lines.push(vec![cell, next]),
            }
        }
    }
    lines
}
