//! Small random puzzles, and their solutions under any choice of their rules, by enumeration.

use std::cell::RefCell;
use std::collections::{BTreeMap, HashMap};
use std::rc::Rc;

use puz::{Puzzle, RuleInstance, Solution, Value};

use crate::common;

/// A solution, from the name of each entry to its value.
pub type Entries = BTreeMap<String, Value>;

/// Unknowns, an objective for them, and conditions in which `N` is a small number, `I` an index and
/// `C` a cell.
struct Family(&'static str, &'static str, &'static [&'static str]);

const FAMILIES: [Family; 7] = [
    Family(
        "find a[3]: 1..3\nfind on: bool",
        "maximize a[0] - a[2]",
        &[
            "a[I] != N",
            "a[I] <= a[I]",
            "a[I] + a[I] == N + 2",
            "all_different(a)",
            "on iff a[I] > N",
            "a[I] == N or on",
            "sum(a) mod 2 == 0",
        ],
    ),
    Family(
        "find a[3]: 1..3\naux h: 1..3",
        "minimize h + a[1]",
        &["h < a[I]", "h + a[I] == N + 2", "a[I] != N", "h != N", "a[I] <= a[I]"],
    ),
    Family(
        "find dark[2, 3]: bool",
        "minimize count(dark)",
        &[
            "connected(dark)",
            "dark[C]",
            "not dark[C]",
            "count(dark) == N + 1",
            "dark[C] != dark[C]",
            "count(neighbors(dark, C)) == 1",
        ],
    ),
    Family(
        "let board[2, 3] = 0\nfind route: path(board, length: 3)",
        "maximize route[0].col",
        &[
            "C in route",
            "C not in route",
            "route[I] == C",
            "route[I] != C",
            "route[0].col < route[2].col",
        ],
    ),
    Family(
        "let board[i in 2, j in 3] = i + j\nfind piece: placement(board, polyominoes(3))",
        "maximize sum(board[piece])",
        &["C in piece", "C not in piece", "sum(board[piece]) >= N + 2"],
    ),
    Family(
        "let board[2, 3] = 0\nfind room: tiling(board, [\"#\", \"##\"])",
        "minimize region_count(room)",
        &[
            "same_region(room, C, C)",
            "not same_region(room, C, C)",
            "area(room, C) == 2",
            "region_count(room) <= N + 2",
        ],
    ),
    Family(
        "let board[2, 3] = 0\nfind room: partition(board)",
        "maximize area(room, r1c1)",
        &[
            "same_region(room, C, C)",
            "not same_region(room, C, C)",
            "area(room, C) == N",
            "rectangular(room)",
        ],
    ),
];

/// A generator whose sequence is ours, so that the cases never change.
pub struct Dice(pub u64);

impl Dice {
    pub fn below(&mut self, bound: usize) -> usize {
        self.0 =
            self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (self.0 >> 33) as usize % bound
    }
}

/// A set of rules, by their positions, as bits.
pub type Choice = u32;

pub struct Case {
    family: &'static Family,
    conditions: Vec<String>,
    enumerated: RefCell<HashMap<Choice, Rc<Vec<Solution>>>>,
}

impl Case {
    pub fn new(seed: u64) -> Case {
        let (family, mut dice) = (&FAMILIES[seed as usize % FAMILIES.len()], Dice(seed));
        let conditions = (0..2 + dice.below(4)).map(|_| {
            let template = family.2[dice.below(family.2.len())];
            let fill = |letter| match letter {
                'N' => (1 + dice.below(3)).to_string(),
                'I' => dice.below(3).to_string(),
                'C' => format!("r{}c{}", 1 + dice.below(2), 1 + dice.below(3)),
                other => other.into(),
            };
            template.chars().map(fill).collect()
        });
        Case { family, conditions: conditions.collect(), enumerated: RefCell::default() }
    }

    pub fn all(&self) -> Choice {
        (1 << self.conditions.len()) - 1
    }

    /// Each rule is labelled with its position.
    pub fn text(&self, choice: Choice) -> String {
        let chosen = self.conditions.iter().enumerate().filter(|(rule, _)| choice >> rule & 1 == 1);
        let rules = chosen.map(|(rule, condition)| format!("rule \"{rule}\" {{ {condition} }}\n"));
        format!("{}\n{}", self.family.0, rules.collect::<String>())
    }

    pub fn puzzle(&self) -> Puzzle {
        common::puzzle(&self.text(self.all()), "")
    }

    pub fn with_objective(&self) -> Puzzle {
        common::puzzle(&(self.text(self.all()) + self.family.1), "")
    }

    pub fn solutions(&self, choice: Choice) -> Rc<Vec<Solution>> {
        let enumerate = || Rc::new(solutions(&common::puzzle(&self.text(choice), "")));
        Rc::clone(self.enumerated.borrow_mut().entry(choice).or_insert_with(enumerate))
    }

    /// The solutions under some rules that have these entries.
    pub fn completions(&self, choice: Choice, known: &Entries) -> Vec<Entries> {
        let has_known = |it: &Entries| known.iter().all(|(name, value)| it[name] == *value);
        self.solutions(choice).iter().map(entries).filter(has_known).collect()
    }
}

pub fn solutions(puzzle: &Puzzle) -> Vec<Solution> {
    puzzle.solutions().map(Result::unwrap).collect()
}

pub fn choice_of(rules: &[RuleInstance]) -> Choice {
    rules.iter().map(|rule| 1 << rule.label.parse::<u32>().unwrap()).sum()
}

/// Each rule of a choice, alone.
pub fn members(choice: Choice) -> impl Iterator<Item = Choice> {
    (0..Choice::BITS).map(|rule| 1 << rule).filter(move |rule| choice & rule != 0)
}

pub fn named<'a>(pairs: impl Iterator<Item = (&'a str, Value)>) -> Entries {
    pairs.map(|(name, value)| (name.to_owned(), value)).collect()
}

pub fn entries(solution: &Solution) -> Entries {
    let mut entries = Entries::new();
    let cell = |row: usize, col: usize| format!("r{}c{}", row + 1, col + 1);
    for (name, value) in solution.values() {
        match (name, &value) {
            ("room", _) => {
                for (row, col) in (0..2).flat_map(|row| (0..3).map(move |col| (row, col))) {
                    for (below, beside) in [(row + 1, col), (row, col + 1)] {
                        let Some(other) = value.at(below, beside) else { continue };
                        let is_joined = Value::Bool(value.at(row, col) == Some(other));
                        entries.insert(
                            format!("room[{}-{}]", cell(row, col), cell(below, beside)),
                            is_joined,
                        );
                    }
                }
            }
            ("a" | "route", Value::List(items)) => {
                entries.extend(
                    (0..).zip(items).map(|(at, item)| (format!("{name}[{at}]"), item.clone())),
                );
            }
            (_, Value::Grid(rows)) => {
                for (row, items) in rows.iter().enumerate() {
                    let entry = |(col, item): (usize, &Value)| {
                        (format!("{name}[{}]", cell(row, col)), item.clone())
                    };
                    entries.extend(items.iter().enumerate().map(entry));
                }
            }
            _ => drop(entries.insert(name.into(), value)),
        }
    }
    entries
}
