//! The stated limits on a puzzle's size. Each is far above real use, and keeps memory under 4 GB.

/// Rows or columns of one grid.
pub const MAX_SIDE: usize = 30_000;
/// Entries of one grid or other collection.
pub const MAX_ENTRIES: usize = 16_000_000;
/// Unknown values in one puzzle.
pub const MAX_UNKNOWNS: usize = 2_000_000;
/// Nodes of one model and their operands, together.
pub const MAX_MODEL_SIZE: usize = 30_000_000;
