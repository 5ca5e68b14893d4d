//! What can be said of a given before its value is known.

use crate::diagnostic::Place;
use crate::value::Keys;

#[derive(Debug, Clone)]
pub struct Declaration {
    pub name: String,
    /// Its name, in the `given`.
    pub place: Place,
    /// One for each index: none for a single value.
    pub extents: Vec<Extent>,
    /// Whether its index speaks of the board.
    pub is_on_board: bool,
    /// If it has the cells of a board whose rows differ or lie in layers: the givens that are its sizes.
    pub board_sizes: Vec<usize>,
    /// Whether it is the second index of a grid that is found, and so counts columns.
    pub is_width: bool,
    /// Whether the `given` has a default.
    pub is_setting: bool,
    /// Whether it is a setting that no solution depends on, such as a title. It holds no clues.
    pub is_decoration: bool,
    /// The last `name = value`, or else a setting's default.
    pub supply: Option<Supply>,
    /// The givens that its indices, type and supplied value are worked out from.
    pub needs: Vec<usize>,
}

impl Declaration {
    /// The `##` lines above it, as one.
    pub fn doc(&self) -> String {
        let before = &self.place.source.text[..self.place.span.start as usize];
        let above = before.rsplit('\n').skip(1).map_while(|line| line.trim().strip_prefix("##"));
        let mut lines: Vec<&str> = above.map(str::trim).collect();
        lines.reverse();
        lines.join(" ")
    }
}

/// An index as it is written, which is all that can be known before the sizes are.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Extent {
    /// `_`
    Free,
    /// The name of another given, plus a constant: a count as in `[height, width + 1]`, or a grid
    /// as in `regions[clues]`.
    Given {
        given: usize,
        plus: i64,
    },
    Computed,
}

impl Extent {
    /// The given that it names.
    pub fn size(self) -> Option<usize> {
        if let Self::Given { given, .. } = self { Some(given) } else { None }
    }

    pub fn plus(self) -> i64 {
        if let Self::Given { plus, .. } = self { plus } else { 0 }
    }
}

#[derive(Debug, Clone)]
pub enum Supply {
    /// Text in `"""`, to be read as input is.
    Text(Place),
    /// Any other expression: ask [`Schema::supplied`].
    Expression(Place),
}

/// The keys of a given. `None` is a `_`. Counts lie within the limits of [`crate::value::limits`].
#[derive(Debug, Clone)]
pub enum Layout {
    Single,
    List(Option<usize>),
    Grid(Option<usize>, Option<usize>),
    /// So many other keys, such as an enum or some cells of a board.
    Keyed(Keys, usize),
}
