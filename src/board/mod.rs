//! Boards and their geometry. Nothing else in the crate knows what shape a cell has.
//!
//! A cell is a row, a column and a layer. On every lattice, rows run across the page:
//!
//! | Lattice | Columns |
//! | --- | --- |
//! | Square, cubic | Upright |
//! | Hexagonal | Axial: they fall to the right, so each row starts half a cell further on |
//! | Triangular | Half a side apart. A triangle points down where row + column is even. |
//!
//! The corners of a board are the cells of its dual, so that a line along borders is followed just
//! as one between centres is. A board with holes is a set of cells that remember their [`Board`].

mod cell;
mod direction;
mod edge;
mod line;
mod motion;
mod plane;
mod point;
mod rectangle;
mod shape;
#[cfg(test)]
mod tests;

use std::ops::Range;

pub use cell::Cell;
pub use direction::Direction;
pub use edge::{Edge, EdgeKind};
pub use line::{lines, spell_exits};
pub use motion::Motion;
pub use point::Point;
pub use rectangle::{Rectangle, Size};
pub use shape::Shape;

/// A lattice, cut to an outline. The default is the square lattice, with no cells of its own.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Board {
    /// How many rows of cells there are, and how many cells in the longest.
    pub size: Size,
    pub lattice: Lattice,
    /// The last layer of a cubic board, or another's [`Outline`]; and the `CORNERS` bit. Every cell
    /// carries its board, and one byte more would make every value half as large again.
    detail: u8,
}

const CORNERS: u8 = 1 << 7;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub enum Lattice {
    #[default]
    Square,
    /// Square, with the left side joined to the right.
    Cylinder,
    /// A cylinder, with the top joined to the bottom too.
    Torus,
    Hexagonal,
    Triangular,
    Cubic,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Outline {
    Rectangle,
    Rhombus,
    /// With its point at the top, or cut off there if the board is wider than that needs.
    Triangle,
    Hexagon,
}

impl Board {
    pub const MOST_LAYERS: usize = 100;

    /// A flat board of squares.
    pub fn square(size: Size) -> Board {
        Board { size, ..Board::default() }
    }

    /// A lattice with no cells of its own.
    pub fn unbounded(lattice: Lattice) -> Board {
        Board { lattice, ..Board::default() }
    }

    /// A board of any lattice, or why there is none of that size. Only a cubic one has `layers`,
    /// and only a hexagonal or triangular one an `outline`.
    pub fn new(
        lattice: Lattice,
        outline: Outline,
        size: Size,
        layers: usize,
    ) -> Result<Board, String> {
        let detail = match lattice {
            Lattice::Cubic if layers > Self::MOST_LAYERS => {
                return Err(format!("a board has at most {} layers", Self::MOST_LAYERS));
            }
            Lattice::Cubic => layers.saturating_sub(1) as u8,
            Lattice::Hexagonal | Lattice::Triangular => outline as u8,
            _ => 0,
        };
        let (board, Size { height, width }) = (Board { size, lattice, detail }, size);
        let [wraps_down, wraps_across] = lattice.wraps();
        if (wraps_down && height < 3) || (wraps_across && width < 3) {
            return Err("a board needs 3 cells or more in a direction that wraps round".into());
        }
        if (0..height as i16).any(|row| board.columns_of(row).is_empty()) {
            return Err(format!(
                "a width of {width} is too little for {height} rows of that shape"
            ));
        }
        let is_pointed = matches!(outline, Outline::Triangle | Outline::Hexagon);
        if lattice == Lattice::Triangular && is_pointed && width % 2 == 0 {
            return Err(format!("a row of that shape has an odd number of triangles, not {width}"));
        }
        if (0..height as i16).any(|row| board.columns_of(row).end > i32::from(i16::MAX) / 4)
            && !board.is_rectangle()
        {
            return Err("the board is too large for that shape".into());
        }
        Ok(board)
    }

    /// The board that these cells remember, or else the least of their lattice that holds them.
    pub fn around(cells: impl IntoIterator<Item = Cell>) -> Board {
        let mut cells = cells.into_iter().peekable();
        let first = cells.peek().map_or(Board::default(), |cell| cell.board);
        let (mut is_shared, mut layers) = (!first.is_empty(), 1);
        let size = Size::around(cells.inspect(|cell| {
            is_shared &= cell.board == first || cell.board.is_empty() && first.contains(*cell);
            layers = layers.max(i16::from(cell.layer) + 1);
        }));
        match first.cell_lattice() {
            _ if is_shared => first,
            _ if layers > 1 => Board { size, lattice: Lattice::Cubic, detail: layers as u8 - 1 },
            Lattice::Hexagonal => {
                Board { size, lattice: Lattice::Hexagonal, detail: Outline::Rhombus as u8 }
            }
            Lattice::Triangular => Board { size, lattice: Lattice::Triangular, detail: 0 },
            _ => Board::square(size),
        }
    }

    /// Its corners, as the cells of another board; and of that board, this one.
    pub fn dual(self) -> Board {
        Board { detail: self.detail ^ CORNERS, ..self }
    }

    /// Whether its cells are the corners of its [`dual`](Board::dual).
    pub fn is_corners(self) -> bool {
        self.detail & CORNERS != 0
    }

    pub fn is_empty(self) -> bool {
        self.size.area() == 0
    }

    /// Whether its cells are squares in a plane, with no wrapping.
    pub fn is_flat_square(self) -> bool {
        self.lattice == Lattice::Square
    }

    /// Whether its cells are all those of [`Board::whole`].
    pub fn is_rectangle(self) -> bool {
        self.lattice.is_square()
    }

    /// The lattice that its own cells make. The corners of hexagons lie as triangles do, and those
    /// of triangles as hexagons.
    pub fn cell_lattice(self) -> Lattice {
        match self.lattice {
            Lattice::Hexagonal if self.is_corners() => Lattice::Triangular,
            Lattice::Triangular if self.is_corners() => Lattice::Hexagonal,
            lattice => lattice,
        }
    }

    pub fn layers(self) -> usize {
        match self.lattice {
            Lattice::Cubic => {
                usize::from(self.detail & !CORNERS) + 1 + usize::from(self.is_corners())
            }
            _ => 1,
        }
    }

    /// The rows and columns within which the cells of a layer lie.
    pub fn bounds(self) -> Size {
        let Size { height, width } = self.size;
        if self.is_empty() || (self.lattice == Lattice::Square && !self.is_corners()) {
            return self.size;
        }
        let cells = if self.is_corners() { self.dual() } else { self };
        let ends = [0, height / 2, height - 1].map(|row| cells.columns_of(row as i16).end as u16);
        let reach = ends.into_iter().max().unwrap_or(width);
        let [wraps_down, wraps_across] = self.lattice.wraps();
        let width = match self.lattice {
            _ if !self.is_corners() => return Size { height, width: reach },
            Lattice::Hexagonal => 2 * reach + height + 1,
            Lattice::Triangular => reach.div_ceil(2) + height.div_ceil(2) + 1,
            _ => width + u16::from(!wraps_across),
        };
        Size { height: height + u16::from(!wraps_down), width }
    }

    /// The rectangle of its [`bounds`](Board::bounds), in the first layer.
    pub fn whole(self) -> Rectangle {
        Rectangle { top_left: self.cell(0, 0), size: self.bounds() }
    }

    pub fn cell(self, row: i16, col: i16) -> Cell {
        Cell { row, col, layer: 0, board: self }
    }

    pub fn contains(self, cell: Cell) -> bool {
        if self.is_corners() {
            let around = Cell { board: self, ..cell }.corners();
            return self.whole().position(Cell { layer: 0, ..cell }).is_some()
                && around.into_iter().any(|cell| self.dual().contains(cell));
        }
        (0..self.layers() as i16).contains(&cell.layer.into())
            && (0..self.size.height as i16).contains(&cell.row)
            && self.columns_of(cell.row).contains(&cell.col.into())
    }

    /// The cells of each row, from the top, and layer by layer.
    pub fn rows(self) -> impl Iterator<Item = impl Iterator<Item = Cell>> {
        let bounds = self.bounds();
        let rows = (0..self.layers() as i8)
            .flat_map(move |layer| (0..bounds.height as i16).map(move |row| (layer, row)));
        rows.map(move |(layer, row)| {
            let is_checked = self.is_corners() && !self.is_rectangle();
            let columns =
                if self.is_corners() { 0..bounds.width.into() } else { self.columns_of(row) };
            columns
                .map(move |col| Cell { row, col: col as i16, layer, board: self })
                .filter(move |&cell| !is_checked || self.contains(cell))
        })
    }

    /// In reading order.
    pub fn cells(self) -> impl Iterator<Item = Cell> {
        self.rows().flatten()
    }

    /// Every cell within its [`bounds`](Board::bounds), on the board or off it, layer by layer.
    pub fn padded_cells(self) -> impl Iterator<Item = Cell> {
        let layer = move |layer| self.whole().cells().map(move |cell| Cell { layer, ..cell });
        (0..self.layers() as i8).flat_map(layer)
    }

    /// The cell that this one stands for where the board wraps round.
    pub fn wrapped(self, cell: Cell) -> Cell {
        let wrap = |wraps: bool, line: i16, count: u16| {
            if wraps && count > 0 { line.rem_euclid(count as i16) } else { line }
        };
        let [down, across] = self.lattice.wraps();
        let row = wrap(down, cell.row, self.size.height);
        Cell { row, col: wrap(across, cell.col, self.size.width), ..cell }
    }

    fn outline(self) -> Outline {
        use Outline::{Hexagon, Rectangle, Rhombus, Triangle};
        match self.lattice {
            Lattice::Cubic => Rectangle,
            _ => [Rectangle, Rhombus, Triangle, Hexagon][usize::from(self.detail & 3)],
        }
    }

    /// The columns that a row of cells has.
    fn columns_of(self, row: i16) -> Range<i32> {
        let (row, height, width) =
            (i32::from(row), i32::from(self.size.height), i32::from(self.size.width));
        // How many rows it lies above the longest rows, and below them.
        let (above, below) = match self.outline() {
            Outline::Triangle => (height - 1 - row, 0),
            _ => (((height - 1) / 2 - row).max(0), (row - height / 2).max(0)),
        };
        let (first, count) = match (self.lattice, self.outline()) {
            (Lattice::Hexagonal, Outline::Rectangle) => ((height - 1) / 2 - row / 2, width),
            (Lattice::Hexagonal, Outline::Triangle | Outline::Hexagon) => {
                (above, width - above - below)
            }
            (Lattice::Triangular, Outline::Rhombus) => (row, width),
            (Lattice::Triangular, outline @ (Outline::Triangle | Outline::Hexagon)) => {
                // The rows down to the longest start with a triangle that points up.
                let widening = if outline == Outline::Triangle { height } else { (height + 1) / 2 };
                let inset = if row < widening { above } else { row - widening };
                (inset + widening % 2, width - 2 * inset)
            }
            _ => (0, width),
        };
        first..first + count
    }
}

impl Lattice {
    /// Whether its cells are squares, flat or wrapped round.
    pub fn is_square(self) -> bool {
        matches!(self, Lattice::Square | Lattice::Cylinder | Lattice::Torus)
    }

    /// Whether it wraps round from bottom to top, and from right to left.
    pub fn wraps(self) -> [bool; 2] {
        [self == Lattice::Torus, matches!(self, Lattice::Cylinder | Lattice::Torus)]
    }

    /// What the rules call it.
    pub fn name(self) -> &'static str {
        match self {
            Lattice::Square => "square",
            Lattice::Cylinder | Lattice::Torus => "wrapping",
            Lattice::Hexagonal => "hexagonal",
            Lattice::Triangular => "triangular",
            Lattice::Cubic => "cubic",
        }
    }
}
