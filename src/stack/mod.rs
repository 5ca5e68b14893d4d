//! Recursion as deep as a user's text asks for, on a thread whose stack may be small.

use std::cell::Cell;

/// The stack is looked at once in so many levels. Finding its end is slow, so shallow code never does.
const LEVELS: usize = 32;
const ROOM_FOR_LEVELS: usize = 512 << 10;
const SEGMENT: usize = 8 << 20;

thread_local! {
    static DEPTH: Cell<usize> = const { Cell::new(0) };
}

/// Runs a recursive step, on a fresh stack if this one runs low.
#[inline]
pub fn with_stack<T>(step: impl FnOnce() -> T) -> T {
    let depth = DEPTH.get() + 1;
    DEPTH.set(depth);
    let result = if depth.is_multiple_of(LEVELS) { with_room(step) } else { step() };
    DEPTH.set(depth - 1);
    result
}

#[cold]
#[inline(never)]
fn with_room<T>(step: impl FnOnce() -> T) -> T {
    stacker::maybe_grow(ROOM_FOR_LEVELS, SEGMENT, step)
}
