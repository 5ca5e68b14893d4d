//! Propagators for the regions into which a subgraph falls.
//!
//! | Propagator | States |
//! | --- | --- |
//! | [`Areas`] | The size of the region at each vertex |
//! | [`Territory`] | One region: around a root, and of a bounded size |
//! | [`Separated`] | An edge that is not chosen lies between two regions |
//! | [`Contrast`] | Such an edge lies between different values |
//! | [`Congruent`] | The regions at two squares have one shape |
//!
//! Each notes what it concluded in a few words. To explain it, it supposes the opposite and walks
//! the graph as it was, until it meets the contradiction.

mod areas;
mod congruent;
mod contrast;
mod gates;
mod notes;
mod separated;
mod territory;

pub use areas::{Areas, Sizes};
pub use congruent::{Congruent, Likeness, STEPS, Square};
pub use contrast::Contrast;
pub use gates::Gates;
pub use separated::Separated;
pub use territory::Territory;
