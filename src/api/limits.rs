//! What a question may spend.

use std::time::Duration;

use crate::value::limits::MAX_CALL_DEPTH;

/// Whether the platform is WebAssembly, which has one thread and 4 GiB of addresses.
pub(super) const IS_WASM: bool = cfg!(target_family = "wasm");

/// The limits of a puzzle. The defaults are safe on the platform that the library is built for.
///
/// ```
/// let mut limits = puz::Limits::default();
/// limits.call_depth = 10;
/// let text = "def depth(n) = if n == 0 then 0 else 1 + depth(n - 1)\nfind x: 0..depth(20)";
/// let rules = puz::Loader::new().limits(limits).text("deep", text)?;
/// let error = rules.puzzle(&puz::Input::new())?.count().unwrap_err();
/// assert_eq!(error.kind(), puz::ErrorKind::TooLarge);
/// # Ok::<(), puz::Error>(())
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Limits {
    /// For each question, and each run of an `output` or `draw` block. The default is none.
    pub time: Option<Duration>,
    /// The bytes that each question may use: 2 GiB, or 1 GiB in WebAssembly.
    pub memory: usize,
    /// The threads of a search, where 0 is one for each core. The default is 1, and WebAssembly has no more.
    pub threads: usize,
    /// How deep calls of `def`s may lie within each other: 5,000, or 100 in WebAssembly, whose stack
    /// cannot grow. It is fixed when the rules are [loaded](super::Loader::limits).
    pub call_depth: usize,
}

impl Default for Limits {
    fn default() -> Limits {
        let memory = super::Puzzle::DEFAULT_MEMORY_LIMIT;
        Limits { time: None, memory, threads: 1, call_depth: MAX_CALL_DEPTH }
    }
}
