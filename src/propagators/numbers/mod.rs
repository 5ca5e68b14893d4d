//! Propagators on numbers.

mod arborescence;
mod distinct;
mod edge_finding;
mod hall_intervals;
mod hall_sets;
mod numbering;
mod placement;
mod sheet;
mod subtours;
mod table;
mod taken;
mod task;
mod timetable;
mod tour_cost;

pub use distinct::Distinct;
pub use edge_finding::EdgeFinding;
pub use hall_intervals::HallIntervals;
pub use hall_sets::HallSets;
pub use numbering::Numbering;
pub use placement::{PieceVars, post_placement};
pub use sheet::Layout;
pub use subtours::{Arc, NoSubtours};
pub use table::CompactTable;
pub use task::{Task, Time};
pub use timetable::Timetable;
pub use tour_cost::TourCost;

/// The positions of the set bits, ascending.
fn bits(mut mask: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let position = (mask != 0).then(|| mask.trailing_zeros() as usize)?;
        mask &= mask - 1;
        Some(position)
    })
}
