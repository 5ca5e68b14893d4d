//! The shade of each colour, and the choice of tints.

use rustc_hash::FxHashMap;

use crate::board::Cell;
use crate::value::marks::Colour;

const TINTS: [u32; 12] = [
    0xcfe3f7, 0xfde3c4, 0xd3edcf, 0xf8d5df, 0xfbf3be, 0xe0d8f3, 0xcdeeeb, 0xe8ddd0, 0xfbc9b9,
    0xdfe9a8, 0xbfcdf5, 0xf0cdf0,
];

impl Colour {
    pub fn rgb(self) -> [u8; 3] {
        let code: u32 = match self {
            Colour::Black => 0x111111,
            Colour::Dark => 0x3d4554,
            Colour::Grey => 0xb9bdc4,
            Colour::Light => 0xdde0e5,
            Colour::White => 0xffffff,
            Colour::Red => 0xee8b80,
            Colour::Yellow => 0xfcee9e,
            Colour::Green => 0xa5d6a0,
            Colour::Blue => 0xa9cbf0,
            Colour::Rgb(rgb) => return rgb,
            Colour::Tint(tint) => TINTS[usize::from(tint) % TINTS.len()],
        };
        let [_, red, green, blue] = code.to_be_bytes();
        [red, green, blue]
    }

    /// From 0 for black to 255 for white.
    pub(super) fn brightness(self) -> u32 {
        let [red, green, blue] = self.rgb().map(u32::from);
        (299 * red + 587 * green + 114 * blue) / 1000
    }

    /// In degrees from red, unless it is greyish or pale.
    pub(super) fn hue(self) -> Option<i32> {
        let [red, green, blue] = self.rgb().map(i32::from);
        let most = red.max(green).max(blue);
        let chroma = most - red.min(green).min(blue);
        let (start, lean) = match most {
            _ if most == red => (360, green - blue),
            _ if most == green => (120, blue - red),
            _ => (240, red - green),
        };
        (chroma > 80).then(|| (start + 60 * lean / chroma) % 360)
    }

    /// Whether text on it must be white.
    pub(super) fn is_dark(self) -> bool {
        self.brightness() < 128
    }
}

/// Gives each part a tint, unlike those of its neighbours while there are tints to spare.
#[derive(Default)]
pub struct Tints {
    given: FxHashMap<Cell, u8>,
    next: u8,
}

impl Tints {
    pub fn choose(&mut self, part: &[Cell]) -> Colour {
        let (count, first_choice) = (TINTS.len() as u8, self.next);
        let around = part.iter().flat_map(|cell| cell.neighbors());
        let taken: Vec<u8> = around.filter_map(|cell| self.given.get(&cell).copied()).collect();
        let mut choices = (0..count).map(|step| (first_choice + step) % count);
        let tint = choices.find(|tint| !taken.contains(tint)).unwrap_or(first_choice);
        self.given.extend(part.iter().map(|&cell| (cell, tint)));
        self.next = (first_choice + 1) % count;
        Colour::Tint(tint)
    }
}
