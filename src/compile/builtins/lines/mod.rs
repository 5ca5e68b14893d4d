//! The words for lines: lists in which order matters.
//!
//! A blank keeps its place in a line. A member that a filter leaves out does not, so the line closes up.

mod automata;
mod clues;
mod pattern;
mod runs;
mod sight;

use super::{Builtin, Call, Run};
use crate::compile::evaluate::Entry;
use crate::compile::fault::Outcome;
use crate::value::{Condition, Value};

pub const WORDS: &[Builtin] = &[
    Builtin {
        signature: "runs(line, ring: false)",
        types: "(collection of (bool | int), bool) -> list of int",
        doc: "The size of each run, in order. In a line of conditions, a run is a longest row of those that \
              hold, and its size is its length. In a line of numbers, runs are parted by 0, and their size is \
              their sum. A blank parts runs too, but the line closes up over what a filter, a loop over values \
              or a hole in the grid leaves out. On a `ring`, the last item is next to the first. An empty line \
              has no runs.",
        example: "find lamp[4]: bool\nrule { for length in runs(lamp) { length == 2 } }\n# 4 solutions",
        run: Run::Plain(runs::runs),
    },
    Builtin {
        signature: "has_runs(line, sizes, ring: false, ordered: true)",
        types: "(collection of (bool | int), collection of (int | text), bool, bool) -> bool",
        doc: "The line's `runs` have these sizes, and there are no others. `\"?\"` stands for one run of any \
              size, `\"*\"` for any number of runs, and 0 for none. On a `ring` the sizes may start at any run. \
              With no sizes, the line has no runs.",
        example: "find lamp[5]: bool\nrule { has_runs(lamp, [2, \"?\"]) }\n# 4 solutions",
        run: Run::Plain(clues::has_runs),
    },
    Builtin {
        signature: "matches(line, pattern)",
        types: "(collection of any, text) -> bool",
        doc: "The whole line fits a regular expression over its values. Values are written as they print, with \
              spaces between them; `blank` is a blank, and a value with any of `.[]()|*+?^` in it goes in \
              single quotes. `.` is any value, `[a b]` one of some, `[^a b]` any other, `|` parts alternatives \
              and `( )` groups. After an item, `*` repeats it freely, `+` at least once, `?` at most once, and \
              `^3`, `^2..4` or `^2..` so many times. An empty pattern fits only an empty line.",
        example: "find x[4]: 1..3\nrule { matches(x, \"1+ [2 3]^2..\") }\n# 12 solutions",
        run: Run::Plain(automata::matches),
    },
    Builtin {
        signature: "automaton(line, start, next, ends: all)",
        types: "(collection of any, any, function, any) -> bool",
        doc: "A machine reads the line and stops in one of the states `ends`. It starts in the state `start`, \
              which is any known value, and the function `next(state, value)` gives the state after each value, \
              or `blank` to refuse it. On an empty line it stops where it starts.",
        example: "def rest(so_far, digit) = (10 * so_far + digit) mod 7\nfind x[2]: 0..9\n\
                  rule { automaton(x, 0, rest, ends: [0]) }\n# 15 solutions",
        run: Run::Plain(automata::automaton),
    },
    Builtin {
        signature: "streak(conditions)",
        types: "(collection of bool) -> int",
        doc: "How many conditions hold before the first that does not, or is blank: how far one sees along a \
              `ray`. It is 0 for none.",
        example: "find clear[4]: bool\nrule { streak(clear) == 2 }\n# 2 solutions",
        run: Run::Plain(sight::streak),
    },
    Builtin {
        signature: "until(line, stops)",
        types: "(collection of T, collection of bool) -> view of T",
        doc: "The view of the line before the first position at which `stops`, a list of as many conditions, \
              holds. If none does, it is the whole line. The stops may skip the line's blanks, as a loop does.",
        example: "find wall[3]: bool\nrule { sum(until([5, 6, 7], wall)) == 5 }\n# 2 solutions",
        run: Run::Plain(sight::until),
    },
    Builtin {
        signature: "first_seen(line)",
        types: "(members of T) -> T | blank",
        doc: "The first member that is there and is not blank. It is blank if there is none.",
        example: "find x[2]: \"A\" | \"B\" | blank\nrule { first_seen(x) == \"A\" }\n# 4 solutions",
        run: Run::Plain(sight::first_seen),
    },
    Builtin {
        signature: "rook_moves(grid, cell)",
        types: "(grid of T, cell) -> view of T",
        doc: "The view of the other cells in line with this one, in every direction of the board, as far as the \
              grid goes unbroken.",
        example: "find g[2, 3]: bool\nrule { all(rook_moves(g, r1c1)) }\n# 8 solutions",
        run: Run::Plain(sight::rook_moves),
    },
    Builtin {
        signature: "around(grid, cell)",
        types: "(grid of T, cell) -> list of (T | blank)",
        doc: "The eight cells that touch this one, as a ring that runs clockwise from the top left. Those that \
              the grid lacks are blank.",
        example: "find g[2, 2]: bool\nrule { has_runs(around(g, r1c1), [2], ring: true) }\n# 4 solutions",
        run: Run::Plain(sight::around),
    },
];

/// The items of the first argument, blanks included.
fn items(call: &mut Call) -> Outcome<Vec<Entry>> {
    let line = call.maybe_absent(0)?;
    call.evaluator.spend(line.len())?;
    let entry = |(position, value): (usize, &Value)| Entry {
        position,
        value: value.clone(),
        present: line.presence(position),
    };
    let entries = line.items().iter().enumerate().map(entry);
    Ok(entries.filter(|entry| entry.present != Condition::FALSE).collect())
}

/// When an item of an argument holds. A blank does not.
fn holds(call: &mut Call, position: usize, item: &Value) -> Outcome<Condition> {
    if item.is_blank() {
        return Ok(Condition::FALSE);
    }
    call.evaluator.condition(item).map_err(|_| {
        call.wrong_member(position, "conditions", item)
            .help("make a condition of each, as in [x == 3 for x in …]")
    })
}
