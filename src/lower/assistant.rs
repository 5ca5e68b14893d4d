//! Work that lowering leaves to be done beside the search, and only if that turns out to be hard.

use crate::engine::Engine;

/// It takes turns with the search, and can only advise it: see `engine/advice.rs`.
pub trait Assistant: Send {
    /// Works in proportion to the `propagations` of the search since its last turn. Returns whether
    /// it wants another.
    fn take_turn(&mut self, search: &mut Engine, propagations: u64) -> bool;

    /// Sees the solution that the search is at. Returns whether it wants another turn.
    fn see_solution(&mut self, search: &Engine) -> bool;
}
