//! Which board a picture is of, and which of its cells are shown.

use crate::board::{Board, Cell, Direction, Lattice, Point, Rectangle, Size, lines};
use crate::diagnostic::{Diagnostic, Kind, Result};
use crate::value::limits::MAX_ENTRIES;
use crate::value::marks::Mark;
use crate::value::{Collection, Keys, Sheet, Thing, ThingKind, UnknownKind, Value};

/// A longer board is shown through a window, if the answer lies in a small part of it.
const LONGEST_WHOLE_SIDE: u16 = 24;
/// How many cells are shown on each side of the answer, in a window.
const WINDOW_MARGIN: i16 = 3;

#[derive(Debug, Clone)]
pub struct Ground {
    pub board: Board,
    /// Of a huge board, the part around the answer.
    pub window: Option<Rectangle>,
    /// Those that are shown and are not holes.
    pub cells: Vec<Cell>,
}

impl Ground {
    pub fn whole(board: Board) -> Ground {
        Ground { board, window: None, cells: board.cells().collect() }
    }

    /// The main board of a puzzle, if it has one.
    pub fn of(sheet: &Sheet, drawn: &[&Mark]) -> Result<Option<Ground>> {
        let board = match declared_board(sheet, drawn) {
            Some(board) => board,
            None => match board_under(drawn) {
                Some(board) if board.size.area() > MAX_ENTRIES => {
                    let message = format!("the picture passes the limit of {MAX_ENTRIES} cells");
                    return Err(Diagnostic::new(Kind::Limit, message));
                }
                Some(board) => board,
                None => return Ok(None),
            },
        };
        let mut ground = Ground { board, window: window(board, sheet, drawn), cells: Vec::new() };
        ground.cells = match &sheet.frame {
            Some(frame) => {
                ground.places().filter(|cell| frame.holes.binary_search(cell).is_err()).collect()
            }
            None => ground.cells_in_play(&sheet.things),
        };
        Ok(Some(ground))
    }

    /// The cells that are shown, holes and all.
    pub fn places(&self) -> Box<dyn Iterator<Item = Cell>> {
        let board = self.board;
        match self.window {
            Some(window) => Box::new(window.cells().filter(move |&cell| board.contains(cell))),
            None => Box::new(board.cells()),
        }
    }

    /// Makes holes of all other cells.
    pub fn keep(&mut self, cells: impl Iterator<Item = Cell>) {
        let is_shown = |cell: &Cell| self.window.is_none_or(|it| it.position(*cell).is_some());
        self.cells = cells.filter(is_shown).collect();
    }

    /// The other board that a value lies on, if it is not drawn on this one.
    pub fn other_board(&self, value: &Value) -> Option<Board> {
        let (own, main) = (drawn_on(first_cell(value)?.board), self.board);
        let is_alike = own.is_rectangle() && main.is_rectangle() && own.size == main.size;
        (own != main && !own.is_empty() && !is_alike).then_some(own)
    }

    /// Where no `board` says which cells there are: those with something to find, or a given.
    fn cells_in_play(&self, things: &[Thing]) -> Vec<Cell> {
        let (mut sought, mut given) = (Vec::new(), Vec::new());
        for thing in things.iter().filter(|thing| self.other_board(&thing.value).is_none()) {
            let grid = match &thing.value {
                Value::Regions(regions) => regions.labels().into(),
                Value::Collection(grid) => grid.clone(),
                _ => continue,
            };
            let is_on_cells = grid.board().is_some_and(|board| !board.is_corners());
            match thing.kind {
                _ if !is_on_cells || grid.is_empty() || grid.key(0).as_cell().is_none() => {}
                ThingKind::Find(_) => sought.push(grid),
                _ => given.push((grid, &thing.ty)),
            }
        }
        let is_in_play = |cell: &Cell| {
            sought.is_empty()
                || sought.iter().any(|grid| grid.at(*cell).is_some())
                || given.iter().any(|(grid, ty)| {
                    let is_shown = |item: &Value| !item.is_blank() || ty.looks(item).count() > 0;
                    grid.at(*cell).is_some_and(is_shown)
                })
        };
        self.places().filter(is_in_play).collect()
    }
}

/// The stated board, or that of the `draw` block's frame, or of the first find or given with one.
fn declared_board(sheet: &Sheet, drawn: &[&Mark]) -> Option<Board> {
    let framed = || {
        drawn.iter().rev().find_map(|mark| match mark {
            Mark::Frame(cells) => Some(Board::around(cells.iter().copied())),
            _ => None,
        })
    };
    let keyed = |thing: &Thing| thing.value.as_collection()?.board();
    let under = |thing: &Thing| {
        keyed(thing).or_else(|| Some(first_cell(&thing.value)?.board)).filter(|it| !it.is_empty())
    };
    let stated = sheet.frame.as_ref().map(|frame| frame.board);
    let board = stated
        .or_else(framed)
        .or_else(|| finds(sheet).find_map(under))
        .or_else(|| sheet.things.iter().find_map(keyed))
        .or_else(|| sheet.things.iter().filter(|it| it.kind == ThingKind::Derived).find_map(under));
    board.map(drawn_on).filter(|board| !board.is_empty())
}

/// The least board that holds some marks.
fn board_under(drawn: &[&Mark]) -> Option<Board> {
    let (lattice, mut size) = (Lattice::default(), None);
    for at in drawn.iter().flat_map(|mark| mark.points()) {
        let count =
            |place: i32, pitch: i32| ((place + pitch - 1) / pitch).clamp(1, i16::MAX.into());
        let Size { height, width } = size.unwrap_or_default();
        size = Some(Size {
            height: height.max(count(at.y, lattice.period().y) as u16),
            width: width.max(count(at.x, lattice.period().x) as u16),
        });
    }
    size.map(Board::square)
}

/// Corners are drawn on the board of their cells, unless they lie between its layers.
fn drawn_on(board: Board) -> Board {
    if board.is_corners() && board.layers() == 1 { board.dual() } else { board }
}

fn finds(sheet: &Sheet) -> impl Iterator<Item = &Thing> {
    sheet.things.iter().filter(|thing| matches!(thing.kind, ThingKind::Find(_)))
}

fn window(board: Board, sheet: &Sheet, drawn: &[&Mark]) -> Option<Rectangle> {
    let is_local = |thing: &Thing| {
        matches!(thing.kind, ThingKind::Find(UnknownKind::Path | UnknownKind::Placement))
    };
    let on_board = || finds(sheet).filter(|thing| first_cell(&thing.value).is_some());
    let Size { height, width } = board.bounds();
    let is_flat = board.layers() == 1 && board.lap() == Point::default();
    if height.max(width) <= LONGEST_WHOLE_SIDE || !is_flat || !on_board().all(is_local) {
        return None;
    }
    let answer: Vec<Cell> = on_board().flat_map(|thing| cells_in(&thing.value)).collect();
    let (bottom, right) = (height as i16 - 1, width as i16 - 1);
    let ends = extent([board.cell(0, 0), board.cell(bottom, right)]);
    let points = drawn.iter().flat_map(|mark| mark.points());
    if !points.chain(answer.iter().map(|cell| cell.centre())).all(|at| is_within(ends, at)) {
        return None;
    }
    let corners = answer.iter().flat_map(|cell| {
        [-WINDOW_MARGIN, WINDOW_MARGIN].map(|step| {
            let Cell { row, col, .. } = cell.shifted((step, step));
            board.cell(row.clamp(0, bottom), col.clamp(0, right))
        })
    });
    Rectangle::around(corners).filter(|window| window.size != board.bounds())
}

/// The first cell of each line that starts on a side.
pub fn starts(board: Board, side: Direction) -> Vec<Cell> {
    lines(board.cells().collect(), side.opposite()).iter().map(|line| line[0]).collect()
}

/// The top left and the bottom right of the least box around some cells.
pub fn extent(cells: impl IntoIterator<Item = Cell>) -> [Point; 2] {
    let mut corners = cells.into_iter().flat_map(Cell::outline);
    let first = corners.next().unwrap_or_default();
    corners.fold([first; 2], widened)
}

pub fn widened([from, to]: [Point; 2], at: Point) -> [Point; 2] {
    [
        Point { y: from.y.min(at.y), x: from.x.min(at.x), ..from },
        Point { y: to.y.max(at.y), x: to.x.max(at.x), ..to },
    ]
}

pub fn is_within([from, to]: [Point; 2], at: Point) -> bool {
    (from.y..=to.y).contains(&at.y) && (from.x..=to.x).contains(&at.x)
}

/// A cell among a value's keys or, failing that, among its items.
pub fn first_cell(value: &Value) -> Option<Cell> {
    match value {
        Value::Cell(cell) => Some(*cell),
        Value::Edge(edge) => Some(edge.cells()[1]),
        Value::Regions(regions) if !regions.subgraph.vertices.is_empty() => {
            regions.keys.get(0).as_cell()
        }
        Value::Record(record) => record.span()?.items().iter().find_map(first_cell),
        Value::Collection(entries) if is_keyed_by_places(entries) => first_cell(&entries.key(0)),
        Value::Collection(entries) => entries.items().iter().find_map(first_cell),
        _ => None,
    }
}

/// Whether it has keys, and each is a cell or an edge.
pub fn is_keyed_by_places(entries: &Collection) -> bool {
    let is_place = |key: &Value| matches!(key, Value::Cell(_) | Value::Edge(_));
    !entries.is_empty()
        && match entries.keys() {
            Keys::Positions => false,
            Keys::Rectangle(_) => true,
            Keys::Listed(list) => list.keys().iter().all(is_place),
        }
}

/// Every cell among a value's items, however deep.
pub fn cells_in(value: &Value) -> Vec<Cell> {
    match value {
        Value::Cell(cell) => vec![*cell],
        Value::Record(record) => record.fields.iter().flat_map(cells_in).collect(),
        Value::Collection(entries) => entries.items().iter().flat_map(cells_in).collect(),
        _ => Vec::new(),
    }
}
