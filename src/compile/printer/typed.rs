//! The plain text of a solution, where the rules have no `output`. It follows from the types.

use std::fmt::Write;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::board::{Board, Cell, Edge, EdgeKind};
use crate::value::{
    Alternative, Aspect, Collection, Frame, Sheet, Thing, ThingKind, UnknownKind, Value, grid_text,
};

/// What joins the tokens of two things in one cell.
pub const JOINER: &str = "+";

/// Things that are printed together: in one grid, or else one alone.
pub struct Section<'s> {
    pub board: Option<Board>,
    pub things: Vec<&'s Thing>,
}

pub fn write_solution(sheet: &Sheet) -> String {
    let mut text = String::new();
    if let Some(Frame { header, .. }) = sheet.frame.as_ref().filter(|it| !it.header.is_empty()) {
        let _ = writeln!(text, "{}", Value::list(header.iter().copied().map(Value::Int)));
    }
    for Section { board, things } in sections(sheet) {
        let Some(board) = board else {
            let _ = writeln!(text, "{}", spelt(things[0]));
            continue;
        };
        let mut tokens: FxHashMap<Cell, String> = FxHashMap::default();
        tokens.reserve(board.bounds().area());
        for (cell, token) in things.iter().flat_map(|thing| layer(thing, board)) {
            let joined = |earlier: &mut String| *earlier = format!("{earlier}{JOINER}{token}");
            tokens.entry(cell).and_modify(joined).or_insert(token);
        }
        text += &grid_text(board, |cell, text| {
            text.push_str(tokens.get(&cell).map_or("-", String::as_str))
        });
        text.push('\n');
    }
    text
}

/// Whether a thing is part of the plain text. With a board, that has what lies on the board.
pub fn is_printed(thing: &Thing, has_board: bool) -> bool {
    match thing.kind {
        ThingKind::Find(_) => thing.is_of_board || !has_board,
        _ => thing.ty.has(&Aspect::Echoed),
    }
}

/// Things on the board share a grid, unless a token there could belong to either.
pub fn sections(sheet: &Sheet) -> Vec<Section<'_>> {
    let mut sections: Vec<Section> = Vec::new();
    for thing in sheet.things.iter().filter(|thing| is_printed(thing, sheet.frame.is_some())) {
        let is_empty =
            thing.is_indexed && thing.value.as_collection().is_some_and(|it| it.is_empty());
        let board =
            board_of(thing).or(sheet.frame.as_ref().filter(|_| is_empty).map(|it| it.board));
        let has_room = |section: &&mut Section| {
            sheet.frame.is_some()
                && board.is_some()
                && section.board == board
                && section.things.iter().all(|other| can_share(thing, other))
        };
        match sections.iter_mut().find(has_room) {
            Some(section) => section.things.push(thing),
            None => sections.push(Section { board, things: vec![thing] }),
        }
    }
    sections
}

/// The board in whose cells it is written, if it has one token or none for each.
fn board_of(thing: &Thing) -> Option<Board> {
    let entries = match &thing.value {
        Value::Regions(regions) => return regions.labels().board(),
        Value::Collection(entries) if thing.is_indexed && entries.items().iter().all(is_flat) => {
            entries
        }
        _ => return None,
    };
    let is_line = thing.ty.has(&Aspect::Line) || thing.ty.has(&Aspect::Boundary);
    match (!entries.is_empty()).then(|| entries.key(0)) {
        Some(Value::Edge(edge)) if is_line => {
            let is_filled = thing.ty.has(&Aspect::Boundary) && enclosed(entries).is_some();
            let board = entries.board()?;
            Some(if edge.kind() == EdgeKind::Link || is_filled { board } else { board.dual() })
        }
        Some(Value::Cell(_)) if matches!(thing.kind, ThingKind::Find(kind) if kind != UnknownKind::Plain) => {
            None
        }
        Some(Value::Cell(_)) => entries.board(),
        _ => None,
    }
}

/// Whether it is no collection, whichever option is picked.
fn is_flat(value: &Value) -> bool {
    match value {
        Value::Choice(choice) => choice.options.items().iter().all(is_flat),
        _ => value.as_collection().is_none(),
    }
}

fn can_share(a: &Thing, b: &Thing) -> bool {
    let is_echo = |thing: &Thing| thing.ty.has(&Aspect::Echoed);
    let is_confusable = |(a, b): (Vec<String>, Vec<String>)| a.iter().any(|it| b.contains(it));
    is_echo(a)
        || is_echo(b)
        || vocabulary(a).zip(vocabulary(b)).is_some_and(|it| !is_confusable(it))
}

/// The tokens that it may write, with one standing for all numbers and one for all exits, if that
/// is short to say.
fn vocabulary(thing: &Thing) -> Option<Vec<String>> {
    const NUMBER: &str = "0";
    const EXITS: &str = "n";
    if matches!(thing.value, Value::Regions(_)) || thing.ty.has(&Aspect::Regions) {
        return Some(vec![NUMBER.into()]);
    }
    if thing.ty.has(&Aspect::Line) {
        return Some(vec![EXITS.into()]);
    }
    let mut tokens: Vec<String> =
        thing.ty.spellings().map(|each| thing.ty.spell(&each.0)).collect();
    for alternative in &thing.ty.alternatives {
        match alternative {
            Alternative::Integers(..) => tokens.push(NUMBER.into()),
            Alternative::Bool => {
                tokens.extend([false, true].map(|it| thing.ty.spell(&Value::Bool(it))))
            }
            Alternative::Exactly(value) => tokens.push(thing.ty.spell(value)),
            _ => return None,
        }
    }
    tokens.retain(|token| token != "-");
    let class = |token: String| match () {
        () if token.contains(JOINER) => None,
        () if token.parse::<i64>().is_ok() => Some(NUMBER.into()),
        () if token.chars().all(|letter| "nsewud-".contains(letter)) => Some(EXITS.into()),
        () => Some(token),
    };
    tokens.into_iter().map(class).collect()
}

/// Its token in each cell that has one.
pub fn layer(thing: &Thing, board: Board) -> Vec<(Cell, String)> {
    let labels;
    let entries = match &thing.value {
        Value::Regions(regions) => {
            labels = regions.labels();
            &labels
        }
        Value::Collection(entries) if thing.ty.has(&Aspect::Regions) => {
            labels = entries.numbered();
            &labels
        }
        Value::Collection(entries) => entries,
        _ => return Vec::new(),
    };
    if entries.is_empty() || entries.key(0).as_edge().is_none() {
        let tokens = entries
            .entries()
            .filter_map(|(key, item)| Some((key.as_cell()?, thing.ty.spell(item))));
        return tokens.filter(|(_, token)| token != "-").collect();
    }
    if thing.ty.has(&Aspect::Boundary)
        && let Some(inside) = enclosed(entries)
    {
        return inside.into_iter().map(|cell| (cell, thing.ty.spell(&Value::Bool(true)))).collect();
    }
    let steps: FxHashSet<[Cell; 2]> = chosen(entries).filter_map(Edge::ends).collect();
    let exits = |cell: Cell| {
        let taken =
            cell.exits().filter(|&(_, next)| steps.contains(&[cell.min(next), cell.max(next)]));
        Some((cell, crate::board::spell_exits(taken.map(|exit| exit.0).collect())?))
    };
    board.cells().filter_map(exits).collect()
}

fn chosen(edges: &Collection) -> impl Iterator<Item = Edge> {
    edges.entries().filter(|entry| *entry.1 == Value::Bool(true)).filter_map(|it| it.0.as_edge())
}

/// The cells within the chosen borders, if those are closed lines and the board has an outside.
pub fn enclosed(borders: &Collection) -> Option<Vec<Cell>> {
    let (board, chosen): (_, FxHashSet<Edge>) = (borders.board()?, chosen(borders).collect());
    let mut inside: FxHashMap<Cell, bool> = FxHashMap::default();
    let is_fenced = |a: Cell, b: Cell| chosen.contains(&Edge::new(a, b, EdgeKind::Border));
    let side = |inside: &FxHashMap<Cell, bool>, cell: Cell| {
        if board.contains(cell) { inside.get(&cell).copied() } else { Some(false) }
    };
    for cell in board.cells() {
        let mut verdicts =
            cell.neighbors().filter_map(|next| Some(side(&inside, next)? != is_fenced(cell, next)));
        let verdict = verdicts.next()?;
        if verdicts.any(|other| other != verdict) {
            return None;
        }
        inside.insert(cell, verdict);
    }
    Some(board.cells().filter(|cell| inside[cell]).collect())
}

/// A value that is no grid, with its entries in their spellings.
fn spelt(thing: &Thing) -> Value {
    let token = |item: &Value| Value::text(thing.ty.spell(item));
    match &thing.value {
        _ if thing.ty.spellings().next().is_none() => thing.value.clone(),
        Value::Collection(entries) => {
            entries.with_items(entries.items().iter().map(token).collect()).into()
        }
        single => token(single),
    }
}
