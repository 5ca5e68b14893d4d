//! The stated limits on a puzzle's size. Each is far above real use, and keeps memory under 4 GB.

/// Rows or columns of one grid.
pub const MAX_SIDE: usize = 30_000;
/// Entries of one grid or other collection.
pub const MAX_ENTRIES: usize = 16_000_000;
/// Unknown values in one puzzle.
pub const MAX_UNKNOWNS: usize = 2_000_000;
/// Nodes of one model and their operands, together.
pub const MAX_MODEL_SIZE: usize = 30_000_000;
/// Collections within collections.
pub const MAX_NESTING: usize = 200;
/// Steps of evaluation for one instance, or to print one solution.
pub const MAX_STEPS: u64 = 150_000_000;
/// Calls of `def`s within each other, by default. WebAssembly cannot grow its host's stack.
pub const MAX_CALL_DEPTH: usize = if cfg!(target_family = "wasm") { 100 } else { 5_000 };
/// Expressions, loops and calls may lie so deep within each other, for each call that is allowed.
pub const LEVELS_A_CALL: usize = if cfg!(target_family = "wasm") { 6 } else { 20 };
/// Cells of the pieces that `polyominoes` lists.
pub const MAX_POLYOMINO: i64 = 12;
