//! Propagators on numbers.

mod distinct;
mod hall_intervals;
mod hall_sets;
mod numbering;
mod placement;
mod sheet;
mod subtours;
mod table;
mod taken;

pub use distinct::Distinct;
pub use hall_intervals::HallIntervals;
pub use hall_sets::HallSets;
pub use numbering::Numbering;
pub use placement::{PieceVars, post_placement};
pub use sheet::Layout;
pub use subtours::{Arc, NoSubtours};
pub use table::CompactTable;

/// The positions of the set bits, ascending.
fn bits(mut mask: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let position = (mask != 0).then(|| mask.trailing_zeros() as usize)?;
        mask &= mask - 1;
        Some(position)
    })
}
