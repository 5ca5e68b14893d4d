//! The scene that the types of the givens and the finds suggest.

use rustc_hash::{FxHashMap, FxHashSet};

use super::surroundings::Surroundings;
use super::{Board, Ink, Scene, table};
use crate::diagnostic::{Diagnostic, Kind, Result};
use crate::model::limits::MAX_ENTRIES;
use crate::model::marks::{Border, CENTRE, Colour, Mark, Pen, Point, Ruling, Symbol};
use crate::model::{
    Cell, Collection, Direction, EdgeKind, Given, Keys, Rectangle, Size, UnknownKind, Value,
};

/// A longer board is shown through a window, if the answer lies in a small part of it.
const LONGEST_WHOLE_SIDE: u16 = 24;
/// How many cells are shown on each side of the answer, in a window.
const WINDOW_MARGIN: i16 = 3;
/// A longer list, path or piece is not spelt out in words.
const LONGEST_LISTED: usize = 20;

/// What a scene is derived from.
pub struct Subject<'a> {
    pub givens: &'a [Given],
    pub finds: Vec<Find<'a>>,
    /// The marks of the `draw` block.
    pub drawn: Vec<(Mark, Ink)>,
    /// The givens and finds that need no drawing: the `draw` block's, and the board's sizes.
    pub omitted: Vec<&'a str>,
}

pub struct Find<'a> {
    pub name: &'a str,
    pub kind: UnknownKind,
    pub is_indexed: bool,
    /// Known, and blank wherever the answer is not.
    pub value: &'a Value,
}

impl Subject<'_> {
    pub fn scene(self) -> Result<Scene> {
        let mut scene = Scene::default();
        let is_derived = |name: &str| !self.omitted.contains(&name);
        let finds = self.finds.iter().filter(|find| is_derived(find.name));
        scene.lines.extend(self.drawn.iter().filter_map(|(mark, _)| match mark {
            Mark::Caption(line) => Some(line.clone()),
            _ => None,
        }));
        let Some(size) = self.board_size() else {
            finds.for_each(|find| scene.lines.extend(table::lines(find.name, find.value)));
            return Ok(scene);
        };
        if size.area() > MAX_ENTRIES && self.declared_size().is_none() {
            let message = format!("the picture passes the limit of {MAX_ENTRIES} cells");
            return Err(Diagnostic::new(Kind::Limit, message));
        }
        let window = self.window(size);
        let mut sheet = Sheet::new(size, window);
        sheet.marks.extend(self.frame(size).map(|cells| (Mark::Frame(cells), Ink::Given)));
        let has_pieces = self.finds.iter().any(Find::is_local);
        let givens = self.givens.iter().filter(|given| is_derived(&given.name));
        let unplaced =
            givens.filter(|given| !sheet.add_given(given, has_pieces) && is_worth_listing(given));
        let listed: Vec<_> =
            unplaced.map(|given| format!("{} = {}", given.name, given.value)).collect();
        scene.lines.extend((!listed.is_empty()).then(|| listed.join(", ")));
        let (printed, answered): (Vec<_>, Vec<_>) =
            self.drawn.iter().cloned().partition(|(_, ink)| *ink == Ink::Given);
        sheet.add_drawn(printed);
        let mut others = Vec::new();
        for find in finds {
            let own_size = board_of(find.value).unwrap_or(size);
            if own_size != size || sheet.would_overwrite(find) {
                let mut other = Sheet::new(own_size, own_size.whole());
                other.add_find(find);
                others.push(Board { title: Some(find.name.into()), ..other.into_board() });
            } else if !sheet.add_find(find) {
                scene.lines.extend(table::lines(find.name, find.value));
            }
        }
        if window.size != size {
            let last = window.cell_at(window.size.area() - 1);
            let Size { height, width } = size;
            scene.lines.push(format!("Showing {} to {last} of {height}×{width}", window.top_left));
        }
        sheet.add_drawn(answered);
        scene.boards = std::iter::once(sheet.into_board()).chain(others).collect();
        let surroundings: Vec<_> = scene.boards.iter().map(Board::surroundings).collect();
        surroundings.iter().try_for_each(Surroundings::check_size)?;
        if surroundings.iter().any(Surroundings::is_shortened) {
            scene.lines.push("Marks far off the board are drawn nearer".into());
        }
        Ok(scene)
    }

    /// Where nothing declares a board, it is the least that holds the `draw` block's marks.
    fn board_size(&self) -> Option<Size> {
        self.declared_size().or_else(|| {
            let cells: Vec<_> = self.drawn.iter().flat_map(|(mark, _)| mark.cells()).collect();
            let Size { height, width } = Size::around(cells.iter().copied());
            (!cells.is_empty()).then(|| Size { height: height.max(1), width: width.max(1) })
        })
    }

    /// The board of the `draw` block's frame, or else of the first find or given that has one.
    fn declared_size(&self) -> Option<Size> {
        let framed = self.drawn.iter().rev().find_map(|(mark, _)| match mark {
            Mark::Frame(cells) => Some(Size::around(cells.iter().copied())),
            _ => None,
        });
        let given = || {
            self.givens
                .iter()
                .find_map(|given| Some(given.value.as_collection()?.board()?.bounds()))
        };
        framed
            .or_else(|| self.finds.iter().find_map(|find| board_of(find.value)))
            .or_else(given)
            .filter(|size| size.area() > 0)
    }

    fn window(&self, size: Size) -> Rectangle {
        let is_huge = size.height.max(size.width) > LONGEST_WHOLE_SIDE;
        let on_board = || self.finds.iter().filter(|find| board_of(find.value).is_some());
        if !is_huge || !on_board().all(Find::is_local) {
            return size.whole();
        }
        let answer = on_board().flat_map(|find| cells_in(find.value)).map(Point::centre);
        let drawn = self.drawn.iter().flat_map(|(mark, _)| mark.points());
        if !Surroundings::new(size, answer.chain(drawn)).is_empty() {
            return size.whole();
        }
        let clamp = |line: i16, count: u16| line.clamp(0, count as i16 - 1);
        let corners = on_board().flat_map(|find| cells_in(find.value)).flat_map(|cell| {
            [-WINDOW_MARGIN, WINDOW_MARGIN].map(|step| {
                let Cell { row, col, .. } = cell.shifted((step, step));
                size.cell(clamp(row, size.height) as usize, clamp(col, size.width) as usize)
            })
        });
        Rectangle::around(corners).unwrap_or(size.whole())
    }

    /// The cells that are in play, if some are not.
    fn frame(&self, size: Size) -> Option<Vec<Cell>> {
        let keyed = self.finds.iter().filter_map(|find| find.value.as_collection());
        let keyed: Vec<_> = keyed.filter(|grid| grid.layout().is_some()).collect();
        if keyed.iter().any(|grid| grid.len() == size.area()) {
            return None;
        }
        let givens = self.givens.iter().filter_map(|given| given.value.as_collection());
        let givens: Vec<_> =
            givens.filter(|grid| grid.board().is_some_and(|it| it.bounds() == size)).collect();
        if keyed.is_empty() && !givens.iter().any(|grid| is_board_shape(grid)) {
            return None;
        }
        let is_in_play = |cell: &Cell| {
            keyed.iter().any(|grid| grid.at(*cell).is_some())
                || givens.iter().any(|grid| grid.at(*cell).is_some_and(|item| !item.is_blank()))
        };
        Some(size.whole().cells().filter(is_in_play).collect())
    }
}

impl Find<'_> {
    fn is_local(&self) -> bool {
        matches!(self.kind, UnknownKind::Path | UnknownKind::Placement)
    }
}

/// A board that is being drawn on.
struct Sheet {
    size: Size,
    window: Rectangle,
    marks: Vec<(Mark, Ink)>,
    /// Where the mark that writes at each point comes among the marks.
    written: FxHashMap<Point, usize>,
    /// The cells that a find has filled with text, and those that one has shaded.
    answered: FxHashSet<(Cell, bool)>,
    sides_used: Vec<Direction>,
    tints_used: u8,
}

impl Sheet {
    fn new(size: Size, window: Rectangle) -> Self {
        let (written, answered) = Default::default();
        let (marks, sides_used) = Default::default();
        Self { size, window, marks, written, answered, sides_used, tints_used: 0 }
    }

    fn into_board(self) -> Board {
        Board { title: None, window: self.window, marks: self.marks, highlights: Vec::new() }
    }

    /// Whether it has a place on the board.
    fn add_given(&mut self, given: &Given, has_pieces: bool) -> bool {
        let Some(entries) = given.value.as_collection() else { return false };
        let corners = Size { height: self.size.height + 1, width: self.size.width + 1 };
        match entries.board().map(|board| board.bounds()) {
            None => return self.add_margin(&given.name, entries),
            Some(_) if entries.key(0).as_edge().is_some() => self.add_edges(entries, Ink::Given),
            Some(board) if board == corners => {
                for (cell, item) in filled(entries, corners.whole()) {
                    let at = Point::centre(cell).moved((-1, -1));
                    self.marks.push((Mark::stamp(at, Symbol::Circle), Ink::Given));
                    self.write(at, item.to_string(), Ink::Given);
                }
            }
            Some(board) if board != self.size => return false,
            Some(_) if !has_pieces && are_region_labels(entries) => {
                let outline = |region| (Mark::Outline(region, Border::Bold), Ink::Given);
                self.marks.extend(groups(entries).into_iter().map(outline));
            }
            Some(_) => {
                let is_framed = matches!(self.marks.first(), Some((Mark::Frame(_), _)));
                if !(is_framed && is_board_shape(entries)) {
                    self.add_cells(entries, Ink::Given);
                }
            }
        }
        true
    }

    /// A list with an entry for each row or column goes on the side that its name suggests, or
    /// else on the first free side that it fits.
    fn add_margin(&mut self, name: &str, entries: &Collection) -> bool {
        use Direction::{East, North, South, West};
        let hints = [
            (South, ["bottom", "below", "south", "down"]),
            (East, ["right", "east", "after", "end"]),
            (North, ["top", "above", "north", "col"]),
            (West, ["left", "beside", "west", "row"]),
        ];
        let is_hinted = |words: &[&str]| {
            name.split('_').any(|part| words.iter().any(|word| part.starts_with(word)))
        };
        let hinted = hints.iter().filter(|(_, words)| is_hinted(words)).map(|(side, _)| *side);
        let fits = |side: &Direction| {
            let count =
                if matches!(side, North | South) { self.size.width } else { self.size.height };
            entries.len() == usize::from(count) && !self.sides_used.contains(side)
        };
        let is_clue = |item: &Value| cells_in(item).is_empty();
        if let Some(side) = hinted.chain([North, West, South, East]).find(fits)
            && entries.items().iter().all(is_clue)
        {
            self.sides_used.push(side);
            self.marks.extend(Mark::margin(side, entries).map(|mark| (mark, Ink::Given)));
            return true;
        }
        false
    }

    fn would_overwrite(&self, find: &Find) -> bool {
        let Some(entries) = find.value.as_collection() else { return false };
        filled(entries, self.window)
            .any(|(cell, item)| self.answered.contains(&(cell, matches!(item, Value::Bool(_)))))
    }

    /// Whether the board now says all that there is to say of it.
    fn add_find(&mut self, find: &Find) -> bool {
        let each = match find.value.as_collection() {
            Some(entries) if find.is_indexed => entries.items(),
            _ => std::slice::from_ref(find.value),
        };
        let is_long = || cells_in(find.value).len() > LONGEST_LISTED;
        match find.kind {
            UnknownKind::Plain => return self.add_plain(find.value),
            UnknownKind::Path => each.iter().for_each(|path| self.add_path(&cells_in(path))),
            UnknownKind::Placement => {
                each.iter().for_each(|piece| self.add_piece(cells_in(piece)));
            }
            UnknownKind::Tiling | UnknownKind::Partition => {
                each.iter().for_each(|division| self.add_division(division.parts()));
                return true;
            }
        }
        is_long()
    }

    fn add_plain(&mut self, value: &Value) -> bool {
        let Some(entries) = value.as_collection().filter(|entries| entries.board().is_some())
        else {
            for cell in cells_in(value) {
                self.marks.push((Mark::stamp(Point::centre(cell), Symbol::Circle), Ink::Answer));
            }
            return false;
        };
        if let Some(edge) = entries.key(0).as_edge() {
            if edge.kind() == EdgeKind::Border {
                self.suggest_ruling(Ruling::Dots);
            }
            self.add_edges(entries, Ink::Answer);
        } else if entries.items().iter().all(|item| item.as_cell().is_some()) {
            self.add_division(groups(entries));
        } else {
            self.add_cells(entries, Ink::Answer);
        }
        true
    }

    fn add_cells(&mut self, entries: &Collection, ink: Ink) {
        let shade = if ink == Ink::Given { Colour::Black } else { Colour::Dark };
        for (cell, item) in filled(entries, self.window) {
            if ink == Ink::Answer {
                self.answered.insert((cell, matches!(item, Value::Bool(_))));
            }
            match item {
                Value::Bool(false) => {}
                Value::Bool(true) => self.marks.push((Mark::Shade(cell, shade), ink)),
                _ if item.as_text() == Some("#") => {
                    self.marks.push((Mark::Shade(cell, shade), ink))
                }
                _ => self.write(Point::centre(cell), item.to_string(), ink),
            }
        }
    }

    fn add_edges(&mut self, entries: &Collection, ink: Ink) {
        for (edge, item) in entries.entries().filter_map(|(key, item)| Some((key.as_edge()?, item)))
        {
            match (Pen::Bold.repeated(item), item) {
                (Some(pen), _) if ink == Ink::Answer || item.as_int().is_none() => {
                    self.marks.push((Mark::stroke(Point::ends(edge), pen), ink));
                }
                (_, Value::Blank | Value::Bool(_)) => {}
                (_, Value::Int(0)) if ink == Ink::Answer => {}
                _ => self.write(Point::middle(edge), item.to_string(), ink),
            }
        }
    }

    /// A route whose steps are not all to a touching cell is numbered, as is one over bare cells.
    fn add_path(&mut self, cells: &[Cell]) {
        let points: Vec<Point> = cells.iter().copied().map(Point::centre).collect();
        let is_short = |step: &[Point]| {
            step[0].y.abs_diff(step[1].y) <= 2 && step[0].x.abs_diff(step[1].x) <= 2
        };
        let is_bare = points.iter().all(|point| !self.written.contains_key(point));
        if is_bare || !points.windows(2).all(is_short) {
            let towards = if is_bare { CENTRE } else { (-1, -1) };
            let number =
                |(&at, step): (_, u32)| Mark::Write { at, text: step.to_string(), towards };
            self.marks.extend(points.iter().zip(1..).map(|each| (number(each), Ink::Answer)));
        }
        if !points.is_empty() {
            self.marks.push((Mark::stroke(points, Pen::Route), Ink::Answer));
        }
    }

    fn add_piece(&mut self, cells: Vec<Cell>) {
        let tint = Colour::Tint(self.tints_used);
        self.tints_used = self.tints_used.wrapping_add(1);
        self.marks.extend(cells.iter().map(|&cell| (Mark::Shade(cell, tint), Ink::Answer)));
        self.marks.push((Mark::Outline(cells, Border::Bold), Ink::Answer));
    }

    fn add_division(&mut self, parts: Vec<Vec<Cell>>) {
        self.suggest_ruling(Ruling::Dashed);
        self.marks.extend(Mark::tints(&parts).into_iter().map(|mark| (mark, Ink::Answer)));
        self.marks
            .extend(parts.into_iter().map(|part| (Mark::Outline(part, Border::Bold), Ink::Answer)));
    }

    fn add_drawn(&mut self, marks: Vec<(Mark, Ink)>) {
        for (mark, ink) in marks {
            match mark {
                Mark::Write { at, text, towards: CENTRE } => self.write(at, text, ink),
                _ => self.marks.push((mark, ink)),
            }
        }
    }

    fn suggest_ruling(&mut self, ruling: Ruling) {
        if !self.marks.iter().any(|(mark, _)| matches!(mark, Mark::Ruling(_))) {
            self.marks.push((Mark::Ruling(ruling), Ink::Given));
        }
    }

    /// Writes at a point. Other text that is there moves to the cell's corner.
    fn write(&mut self, at: Point, text: String, ink: Ink) {
        if let Some(&earlier) = self.written.get(&at)
            && let (Mark::Write { text: there, towards, .. }, _) = &mut self.marks[earlier]
        {
            if *there == text {
                return;
            }
            *towards = (-1, -1);
        }
        self.written.insert(at, self.marks.len());
        self.marks.push((Mark::write(at, text), ink));
    }
}

/// Whether a given that has no place on the board is a clue that fits on a line below it.
fn is_worth_listing(given: &Given) -> bool {
    let is_short = match &given.value {
        Value::Collection(list) => {
            list.layout().is_none() && list.depth() == 1 && list.len() <= LONGEST_LISTED
        }
        value => !value.is_blank(),
    };
    is_short && !given.is_setting && !matches!(given.name.as_str(), "height" | "width")
}

/// The board that a value's keys or cells lie on.
fn board_of(value: &Value) -> Option<Size> {
    let keyed = match value {
        Value::Collection(entries) => entries.board(),
        Value::Regions(regions) => regions.labels().board(),
        _ => None,
    };
    keyed
        .or_else(|| cells_in(value).first().map(|cell| cell.board))
        .map(|it| it.bounds())
        .filter(|size| size.area() > 0)
}

/// Every cell among a value's items, however deep.
fn cells_in(value: &Value) -> Vec<Cell> {
    match value {
        Value::Cell(cell) => vec![*cell],
        Value::Collection(entries) => entries.items().iter().flat_map(cells_in).collect(),
        _ => Vec::new(),
    }
}

/// The entries that are not blank, in a window or off its board.
fn filled(entries: &Collection, window: Rectangle) -> impl Iterator<Item = (Cell, &Value)> {
    let listed = matches!(entries.keys(), Keys::Listed(_)).then(|| entries.cells()).flatten();
    let board = window.top_left.board.whole();
    window
        .cells()
        .chain(listed.into_iter().flatten().filter(move |&cell| board.position(cell).is_none()))
        .filter_map(|cell| Some((cell, entries.at(cell).filter(|item| !item.is_blank())?)))
}

fn groups(entries: &Collection) -> Vec<Vec<Cell>> {
    Value::from(entries.clone()).parts()
}

/// Whether a grid only says, with `#`, which cells there are.
fn is_board_shape(grid: &Collection) -> bool {
    grid.items().iter().all(|item| item.is_blank() || item.as_text() == Some("#"))
        && !grid.items().iter().all(Value::is_blank)
}

/// Whether every cell has a label, and cells with equal labels are joined, mostly in company.
fn are_region_labels(grid: &Collection) -> bool {
    if grid.items().iter().any(|item| matches!(item, Value::Blank | Value::Bool(_))) {
        return false;
    }
    let regions = groups(grid);
    let is_connected = |region: &Vec<Cell>| {
        let mut unreached: FxHashSet<Cell> = region[1..].iter().copied().collect();
        let mut frontier = vec![region[0]];
        while let Some(cell) = frontier.pop() {
            frontier.extend(cell.neighbors().filter(|next| unreached.remove(next)));
        }
        unreached.is_empty()
    };
    (2..=grid.len() * 3 / 4).contains(&regions.len()) && regions.iter().all(is_connected)
}
