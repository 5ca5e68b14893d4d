//! The errors that a random program may rightly have, and how often. Any other fails the test.

use std::collections::BTreeMap;

use crate::diagnostic::{Diagnostic, Kind};

/// Why a program, or one set of values for its unknowns, says nothing.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Skip {
    /// The program negates a condition that cannot be negated.
    Negated,
    /// The program has a known value that is undefined, such as `1 / 0`.
    Undefined,
    /// It takes an unknown of many values one by one, or multiplies large numbers.
    PastALimit,
    TooLargeForBruteForce,
    /// These values leave a part of the rules undefined, which is an error in `output`.
    UndefinedInOutput,
}

/// A part of each message that says that a known value is undefined.
const UNDEFINED: &[&str] = &[
    "division by zero",
    "is not a whole number",
    "is out of range",
    "is off the board",
    "is not among the keys",
    "an empty collection has no",
    "expected a condition, but this is blank",
    "expected a number, but this is blank",
    "expected a number, but this is the text",
    "runs, but there are",
];

impl Skip {
    pub fn of_compiling(error: &Diagnostic) -> Skip {
        match (error.kind, &error.message) {
            (Kind::Rules, message) if message.ends_with("cannot be negated") => Skip::Negated,
            (Kind::Rules, message) if is_undefined(message) => Skip::Undefined,
            (Kind::Rules, message) if message == "this may not fit in 64 bits" => Skip::PastALimit,
            (Kind::Limit, _) => Skip::PastALimit,
            (_, message) => panic!("an unexpected error in compiling: {message}"),
        }
    }

    pub fn of_printing(message: &str) -> Skip {
        assert!(is_undefined(message), "an unexpected error in printing: {message}");
        Skip::UndefinedInOutput
    }

    /// Its greatest share, in percent, of the programs or of the values that are printed.
    fn most_percent(self) -> u64 {
        match self {
            Skip::Negated | Skip::PastALimit | Skip::TooLargeForBruteForce => 2,
            Skip::Undefined => 5,
            Skip::UndefinedInOutput => 8,
        }
    }
}

fn is_undefined(message: &str) -> bool {
    UNDEFINED.iter().any(|part| message.contains(part))
}

#[derive(Debug, Default)]
pub struct Tally {
    pub programs: u64,
    /// Those with some solutions, and some values that are none.
    pub telling: u64,
    pub printed: u64,
    skipped: BTreeMap<Skip, u64>,
}

impl Tally {
    pub fn skip(&mut self, skip: Skip) {
        *self.skipped.entry(skip).or_default() += 1;
    }

    /// A short run may be unlucky, so shares are taken of no fewer programs than this.
    pub fn check(&self, fewest_programs: u64) {
        if self.programs < fewest_programs {
            return;
        }
        for (&skip, &count) in &self.skipped {
            let total = if skip == Skip::UndefinedInOutput { self.printed } else { self.programs };
            assert!(100 * count <= skip.most_percent() * total, "{count} of {total} are {skip:?}");
        }
        assert!(3 * self.telling >= self.programs, "too many programs are trivial");
    }
}
