//! A link's fields: runs of slots to the values of givens, and back.

use super::codec::{Body, Slot, Spelling, encode};
use super::{Codec, Field};
use crate::diagnostic::{Diagnostic, Kind, Result};
use crate::input::gather::extents;
use crate::input::schema::{Declaration, Extent};
use crate::model::{Collection, Given, Size, Value};

/// The letters of the directions of arrows, in the order in which a link numbers them.
const DIRECTIONS: [char; 4] = ['n', 's', 'w', 'e'];

/// A link's board, as its fields are gone through in order.
pub struct Board {
    height: usize,
    width: usize,
    pub is_old_layout: bool,
    /// Each cell's region, numbered from 0 by first appearance, once the borders have been seen.
    regions: Vec<usize>,
    /// The codec of the field before.
    previous: Option<Codec>,
    pub notes: Vec<Diagnostic>,
}

/// An entry of a given.
type Entry<'a> = (&'a Given, usize);

impl Field {
    /// The board's rows and columns, if this field's givens show them.
    pub fn size(&self, declarations: &[Declaration], givens: &[Given]) -> Option<(usize, usize)> {
        let entries = |at: usize| givens[self.givens[at]].value.as_collection();
        match self.codec {
            Codec::Count => None,
            Codec::TwoSides | Codec::Stacks => Some((entries(1)?.len(), entries(0)?.len())),
            Codec::FourSides => Some((entries(2)?.len(), entries(0)?.len())),
            _ => {
                let (size, [rows, columns]) =
                    (entries(0)?.layout()?.size, self.margins(declarations));
                Some((
                    usize::from(size.height).checked_sub(rows)?,
                    usize::from(size.width).checked_sub(columns)?,
                ))
            }
        }
    }

    /// How many more rows and columns its grid has than the board: one each for clues on corners, or above and beside.
    fn margins(&self, declarations: &[Declaration]) -> [usize; 2] {
        match (self.codec, extents(declarations, self.givens[0])) {
            (Codec::Sums, _) => [1, 1],
            (
                Codec::Number | Codec::Small,
                [Extent::Given { plus: 1, .. }, Extent::Given { plus: 1, .. }],
            ) => [1, 1],
            _ => [0, 0],
        }
    }

    fn value(&self, slot: Slot) -> Value {
        let sum = |sum: u32| if sum == 0 { String::new() } else { sum.to_string() };
        match (self.codec, slot) {
            (Codec::Sums, Slot::Blank) => Value::Int(0),
            (_, Slot::Blank | Slot::Sums(0, 0)) => Value::Blank,
            (Codec::Circles | Codec::Marks, Slot::Number(kind)) => {
                Value::text(&self.symbols[kind as usize - 1])
            }
            (_, Slot::Hidden) => Value::text(&self.symbols[0]),
            (_, Slot::Number(number)) => Value::Int(number.into()),
            (_, Slot::Arrow(direction, number)) => {
                Value::text(format!("{number}{}", DIRECTIONS[direction as usize]))
            }
            (_, Slot::Sums(down, across)) => Value::text(format!("{},{}", sum(down), sum(across))),
        }
    }

    fn slot(&self, value: &Value) -> Option<Slot> {
        let token = value.to_string();
        let symbol = self.symbols.iter().position(|symbol| *symbol == token);
        let sum = |digits: &str| {
            if digits.is_empty() { Some(0) } else { digits.parse().ok().filter(|&sum| sum > 0) }
        };
        Some(match (self.codec, value) {
            (Codec::Sums, Value::Int(0)) => Slot::Blank,
            (Codec::Sums, Value::Blank) => Slot::Sums(0, 0),
            (Codec::Sums, _) => token
                .split_once(',')
                .and_then(|(down, across)| Some(Slot::Sums(sum(down)?, sum(across)?)))?,
            (_, Value::Blank) => Slot::Blank,
            (Codec::Circles | Codec::Marks, _) => Slot::Number(symbol? as u32 + 1),
            _ if symbol.is_some() => Slot::Hidden,
            (Codec::Arrows, _) => {
                let direction = DIRECTIONS.iter().position(|&letter| token.ends_with(letter))?;
                Slot::Arrow(direction as u32, token[..token.len() - 1].parse().ok()?)
            }
            _ => Slot::Number(value.as_int()?.try_into().ok()?),
        })
    }

    fn spelling(&self, is_old_layout: bool) -> Spelling {
        match self.codec {
            Codec::Small if is_old_layout => Spelling::OldSmall,
            Codec::Small => Spelling::Small,
            Codec::Base36 => Spelling::Base36,
            Codec::Circles => Spelling::Trits,
            Codec::Marks => Spelling::Marks,
            Codec::Arrows => Spelling::Arrows,
            Codec::Dots => Spelling::Dots,
            Codec::Sums => Spelling::Sums,
            _ => Spelling::Numbers,
        }
    }
}

impl Board {
    pub fn new(height: usize, width: usize) -> Self {
        Self {
            height,
            width,
            is_old_layout: false,
            regions: Vec::new(),
            previous: None,
            notes: Vec::new(),
        }
    }

    /// The value of each of a field's givens.
    pub fn decode(
        &mut self,
        field: &Field,
        declarations: &[Declaration],
        body: &mut Body,
    ) -> Result<Vec<Value>> {
        let (spelling, [rows, columns]) =
            (field.spelling(self.is_old_layout), field.margins(declarations));
        let size = Size::new(self.height + rows, self.width + columns);
        let values =
            |slots: &[Slot]| slots.iter().map(|&slot| field.value(slot)).collect::<Vec<_>>();
        let slots = match field.codec {
            Codec::Count => return Ok(vec![Value::Int(body.count()?.into())]),
            Codec::TwoSides | Codec::FourSides | Codec::Stacks => {
                let sides = self.sides(field.codec);
                let slots =
                    body.slots(spelling, sides.iter().map(|(lines, depth)| lines * depth).sum())?;
                let mut rest = &slots[..];
                let stack = |slots: &[Slot]| {
                    Value::list(values(slots).into_iter().rev().filter(|value| !value.is_blank()))
                };
                let side = |(lines, depth): (usize, usize)| match (
                    field.codec,
                    rest.split_off(..lines * depth).unwrap_or_default(),
                ) {
                    (Codec::Stacks, slots) => Value::list(slots.chunks(depth).map(stack)),
                    (_, slots) => Value::list(values(slots)),
                };
                return Ok(sides.into_iter().map(side).collect());
            }
            Codec::Borders => self.decode_borders(body)?,
            Codec::RegionNumbers => {
                let (corners, mut slots) = (self.region_corners(), vec![Slot::Blank; size.area()]);
                corners
                    .iter()
                    .zip(body.slots(spelling, corners.len())?)
                    .for_each(|(&cell, slot)| slots[cell] = slot);
                slots
            }
            Codec::Dots => self.decode_dots(body)?,
            Codec::Sums => self.decode_sums(body)?,
            _ => body.slots(spelling, size.area())?,
        };
        Ok(vec![Collection::grid(size, values(&slots)).into()])
    }

    /// For each side of the board that has clues: its lines, and the slots of each.
    fn sides(&self, codec: Codec) -> Vec<(usize, usize)> {
        let (height, width) = (self.height, self.width);
        match codec {
            Codec::TwoSides => vec![(width, 1), (height, 1)],
            Codec::FourSides => vec![(width, 1), (width, 1), (height, 1), (height, 1)],
            _ => vec![(width, height.div_ceil(2)), (height, width.div_ceil(2))],
        }
    }

    /// The pairs of cells side by side, and those one above the other.
    fn neighbors(&self) -> [Vec<(usize, usize)>; 2] {
        let (cells, width) = (0..self.height * self.width, self.width);
        let beside =
            cells.clone().filter(|cell| cell % width + 1 < width).map(|cell| (cell, cell + 1));
        [beside.collect(), cells.clone().zip(cells.skip(width)).collect()]
    }

    fn decode_borders(&mut self, body: &mut Body) -> Result<Vec<Slot>> {
        let neighbors = self.neighbors();
        let mut walls = Vec::new();
        if self.is_old_layout {
            let letters: Vec<_> = (0..self.height * self.width).map(|_| body.next()).collect();
            walls.extend(
                neighbors.iter().flatten().map(|&(one, other)| letters[one] != letters[other]),
            );
        } else {
            for pairs in &neighbors {
                walls.extend(
                    body.slots(Spelling::Bits, pairs.len())?
                        .into_iter()
                        .map(|slot| slot != Slot::Blank),
                );
            }
        }
        let sides = || neighbors.iter().flatten().zip(&walls);
        self.find_regions(sides().filter(|(_, is_wall)| !**is_wall).map(|(&pair, _)| pair));
        if sides()
            .any(|(&(one, other), &is_wall)| is_wall && self.regions[one] == self.regions[other])
        {
            self.notes.push(Diagnostic::new(
                Kind::Warning,
                "the link has walls with one region on both sides, which are left out",
            ));
        }
        Ok(self.regions.iter().map(|&region| Slot::Number(region as u32 + 1)).collect())
    }

    fn find_regions(&mut self, joined: impl Iterator<Item = (usize, usize)>) {
        fn root(parents: &mut [usize], mut cell: usize) -> usize {
            while parents[cell] != cell {
                parents[cell] = parents[parents[cell]];
                cell = parents[cell];
            }
            cell
        }
        let mut parents: Vec<_> = (0..self.height * self.width).collect();
        for (one, other) in joined {
            let (one, other) = (root(&mut parents, one), root(&mut parents, other));
            parents[one.max(other)] = one.min(other);
        }
        self.regions.clear();
        let mut count = 0;
        for cell in 0..parents.len() {
            let first = root(&mut parents, cell);
            self.regions.push(if first == cell { count } else { self.regions[first] });
            count += usize::from(first == cell);
        }
    }

    /// The top cell of each region's leftmost column, where its clue is drawn.
    fn region_corners(&self) -> Vec<usize> {
        let mut corners = vec![0; self.regions.iter().max().map_or(0, |last| last + 1)];
        let by_columns =
            (0..self.width).flat_map(|col| (0..self.height).map(move |row| row * self.width + col));
        by_columns.rev().for_each(|cell| corners[self.regions[cell]] = cell);
        corners
    }

    /// A dot belongs to the cell above and left of it: 0 at its centre, 1 on its right, 2 below it, 3 at that corner.
    fn decode_dots(&self, body: &mut Body) -> Result<Vec<Slot>> {
        let (place, across) = (body.rest(), 2 * self.width - 1);
        let mut cells = vec![Slot::Blank; self.height * self.width];
        let points = body.slots(Spelling::Dots, (2 * self.height - 1) * across)?;
        for (y, x) in (0..points.len())
            .filter(|&point| points[point] != Slot::Blank)
            .map(|point| (point / across, point % across))
        {
            let dot = Slot::Number((2 * (y % 2) + x % 2) as u32);
            if std::mem::replace(&mut cells[y / 2 * self.width + x / 2], dot) != Slot::Blank {
                let message =
                    format!("the link has two dots on the cell r{}c{}", y / 2 + 1, x / 2 + 1);
                return Err(Diagnostic::new(Kind::Input, message).label(place, "in here"));
            }
        }
        Ok(cells)
    }

    /// In a grid of sums: the cells below the top row and right of the left column; and the cells of that row and
    /// column, each with the cell at which its run would start.
    fn sums_layout(&self) -> (Vec<usize>, impl Iterator<Item = (usize, usize)> + use<>) {
        let (height, across) = (self.height, self.width + 1);
        let inner = (across..(height + 1) * across).filter(|cell| cell % across > 0).collect();
        let above = (1..across).map(move |col| (col, col + across));
        (inner, above.chain((1..=height).map(move |row| (row * across, row * across + 1))))
    }

    fn decode_sums(&self, body: &mut Body) -> Result<Vec<Slot>> {
        let mut cells = vec![Slot::Sums(0, 0); (self.height + 1) * (self.width + 1)];
        let (inner, frame) = self.sums_layout();
        inner
            .iter()
            .zip(body.slots(Spelling::Sums, inner.len())?)
            .for_each(|(&cell, slot)| cells[cell] = slot);
        let heads: Vec<_> =
            frame.filter(|&(_, first)| cells[first] == Slot::Blank).map(|(head, _)| head).collect();
        for (&head, slot) in heads.iter().zip(body.slots(Spelling::Sum, heads.len())?) {
            if let Slot::Number(sum) = slot {
                cells[head] =
                    if head <= self.width { Slot::Sums(sum, 0) } else { Slot::Sums(0, sum) };
            }
        }
        Ok(cells)
    }

    /// Appends a field to a link's body.
    pub fn encode(&mut self, field: &Field, givens: &[Given], body: &mut String) -> Result<()> {
        let given = &givens[field.givens[0]];
        let follows_sides = self.previous.replace(field.codec) == Some(Codec::FourSides);
        let slot =
            |entry: Entry, value: &Value| field.slot(value).ok_or_else(|| cannot_hold(entry));
        // Each slot, with the entry that it comes from.
        let mut slots: Vec<(Slot, Entry)> = Vec::new();
        let entries = field.givens.iter().flat_map(|&given| {
            items(&givens[given])
                .iter()
                .enumerate()
                .map(move |(at, value)| ((&givens[given], at), value))
        });
        match field.codec {
            Codec::Count => {
                let count = given
                    .value
                    .as_int()
                    .filter(|&count| count >= 0)
                    .ok_or_else(|| cannot_hold((given, 0)))?;
                *body += &format!("{count}/");
                return Ok(());
            }
            Codec::Stacks => {
                let depths = self
                    .sides(field.codec)
                    .into_iter()
                    .flat_map(|(lines, depth)| std::iter::repeat_n(depth, lines));
                for ((entry, line), depth) in entries.zip(depths) {
                    let clues = line
                        .as_collection()
                        .filter(|clues| clues.len() <= depth)
                        .ok_or_else(|| cannot_hold(entry))?;
                    for clue in clues
                        .items()
                        .iter()
                        .rev()
                        .chain(std::iter::repeat(&Value::Blank))
                        .take(depth)
                    {
                        slots.push((slot(entry, clue)?, entry));
                    }
                }
            }
            _ if field.codec.indices() == 2 && items(given).len() < self.height * self.width => {
                return Err(cannot_hold((given, 0)));
            }
            Codec::Borders => return self.encode_borders(given, body),
            _ => {
                slots = entries
                    .map(|(entry, value)| Ok((slot(entry, value)?, entry)))
                    .collect::<Result<_>>()?
            }
        }
        let slots = match field.codec {
            Codec::RegionNumbers => self.gather_by_region(slots, given)?,
            Codec::Dots => self.spread_dots(slots, given)?,
            Codec::Sums => return self.encode_sums(&slots, body),
            // pzprjs leaves out an empty grid after clues on four sides.
            _ if follows_sides && slots.iter().all(|(slot, _)| *slot == Slot::Blank) => {
                return Ok(());
            }
            _ => slots,
        };
        write(field.spelling(false), &slots, body)
    }

    fn encode_borders(&mut self, given: &Given, body: &mut String) -> Result<()> {
        let (labels, neighbors) = (items(given), self.neighbors());
        self.find_regions(
            neighbors
                .iter()
                .flatten()
                .copied()
                .filter(|&(one, other)| labels[one] == labels[other]),
        );
        // Walls cannot say that two pieces are one region, nor that a cell is in none.
        let mut pieces = rustc_hash::FxHashMap::default();
        let is_stray = |&cell: &usize| {
            labels[cell].is_blank()
                || *pieces.entry(labels[cell].to_string()).or_insert(self.regions[cell])
                    != self.regions[cell]
        };
        if let Some(cell) = (0..self.regions.len()).find(is_stray) {
            return Err(cannot_hold((given, cell))
                .help("in a link, every cell is in a region and every region is in one piece"));
        }
        neighbors.iter().try_for_each(|pairs| {
            let wall = |&(one, other): &(usize, usize)| {
                (
                    if labels[one] == labels[other] { Slot::Blank } else { Slot::Number(1) },
                    (given, one),
                )
            };
            write(Spelling::Bits, &pairs.iter().map(wall).collect::<Vec<_>>(), body)
        })
    }

    fn gather_by_region<'a>(
        &self,
        cells: Vec<(Slot, Entry<'a>)>,
        given: &'a Given,
    ) -> Result<Vec<(Slot, Entry<'a>)>> {
        let mut slots = vec![(Slot::Blank, (given, 0)); self.region_corners().len()];
        for (&region, clue) in
            self.regions.iter().zip(cells).filter(|(_, (slot, _))| *slot != Slot::Blank)
        {
            if std::mem::replace(&mut slots[region], clue).0 != Slot::Blank {
                return Err(cannot_hold(clue.1).help("in a link, a region has at most one clue"));
            }
        }
        Ok(slots)
    }

    fn spread_dots<'a>(
        &self,
        cells: Vec<(Slot, Entry<'a>)>,
        given: &'a Given,
    ) -> Result<Vec<(Slot, Entry<'a>)>> {
        let (down, across) = (2 * self.height - 1, 2 * self.width - 1);
        let mut points = vec![(Slot::Blank, (given, 0)); down * across];
        for (slot, entry @ (_, cell)) in cells.into_iter().filter(|(slot, _)| *slot != Slot::Blank)
        {
            let Slot::Number(offset @ 0..4) = slot else { return Err(cannot_hold(entry)) };
            let (y, x) = (
                2 * (cell / self.width) + offset as usize / 2,
                2 * (cell % self.width) + offset as usize % 2,
            );
            if y >= down || x >= across {
                return Err(cannot_hold(entry));
            }
            points[y * across + x].0 = Slot::Number(1);
        }
        Ok(points)
    }

    fn encode_sums(&self, cells: &[(Slot, Entry)], body: &mut String) -> Result<()> {
        let (inner, frame) = self.sums_layout();
        write(Spelling::Sums, &inner.iter().map(|&cell| cells[cell]).collect::<Vec<_>>(), body)?;
        for (head, first) in frame.chain([(0, 0)]) {
            match (cells[head], cells[first].0 == Slot::Blank) {
                ((Slot::Sums(0, 0), _), false) => {}
                ((Slot::Sums(sum, 0), entry), true) if head <= self.width => {
                    write(Spelling::Sum, &[(Slot::Number(sum), entry)], body)?
                }
                ((Slot::Sums(0, sum), entry), true) if head > self.width => {
                    write(Spelling::Sum, &[(Slot::Number(sum), entry)], body)?
                }
                ((_, entry), _) => {
                    return Err(cannot_hold(entry).help(
                        "in a link, the top row and left column hold only the sums of runs",
                    ));
                }
            }
        }
        Ok(())
    }
}

fn items(given: &Given) -> &[Value] {
    given.value.as_collection().map_or(&[], |entries| entries.items())
}

fn write(spelling: Spelling, slots: &[(Slot, Entry)], body: &mut String) -> Result<()> {
    encode(spelling, &slots.iter().map(|&(slot, _)| slot).collect::<Vec<_>>(), body)
        .map_err(|at| cannot_hold(slots[at].1))
}

fn cannot_hold((given, entry): Entry) -> Diagnostic {
    let value = items(given).get(entry).unwrap_or(&given.value).quoted();
    let error = Diagnostic::new(
        Kind::Input,
        format!("a link cannot hold `{}`, which is {value}", given.entry_name(entry)),
    );
    match given.place(entry) {
        Some(place) => error.label(place, "here"),
        None => error,
    }
}
