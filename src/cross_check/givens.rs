//! The givens of a random program, and their values as input text and as constants in the rules.

use crate::engine::Random;

pub const DECLARATIONS: &str = "\
given high, wide: 2..3
given clue[high, wide]: 1..3 | \"W\" | blank
given totals[wide]: 0..4 | blank
given lengths: line(1..2)
given limit: 0..3 = 2
given strict: bool = true";

pub struct Givens {
    pub input: String,
    /// As `--set` gives them.
    pub settings: Vec<(&'static str, String)>,
    /// The same values as `let`s, which do not go through the reader.
    pub constants: String,
}

/// An entry as the rules write it.
type Entry = &'static str;

impl Givens {
    pub fn random(random: &mut Random) -> Givens {
        let (high, wide) = [(2, 2), (2, 3), (3, 2)][random.below(3)];
        let run_count = random.below(3);
        let mut list = |length: usize, entries: &[Entry]| -> Vec<Entry> {
            (0..length).map(|_| entries[random.below(entries.len())]).collect()
        };
        let clues = ["1", "2", "3", "\"W\"", "blank", "blank", "blank", "blank"];
        let grid: Vec<_> = (0..high).map(|_| list(wide, &clues)).collect();
        let totals = list(wide, &["0", "1", "2", "3", "4", "blank", "blank"]);
        let lengths = list(run_count, &["1", "1", "2"]);
        let (limit, strict) = (list(1, &["0", "1", "2", "3"])[0], list(1, &["true", "false"])[0]);

        let blank = [".", "-"][random.below(2)];
        let line = |entries: &[Entry], separator: &str| {
            entries.join(separator).replace("blank", blank).replace('"', "")
        };
        let separator = [" ", " ", ",", "\t", ""][random.below(5)];
        let rows: Vec<_> = grid.iter().map(|row| line(row, separator)).collect();
        let runs = if lengths.is_empty() { "0".into() } else { line(&lengths, " ") };
        let input = format!("{high} {wide}\n{}\n{}\n{runs}\n", rows.join("\n"), line(&totals, " "));

        let changed = [("limit", limit, "2"), ("strict", strict, "true")].into_iter();
        let changed = changed.filter(|(_, value, default)| value != default);
        let settings = changed.map(|(name, value, _)| (name, value.to_string())).collect();

        let written = |entries: &[Entry]| format!("[{}]", entries.join(", "));
        let grid: Vec<_> = grid.iter().map(|row| written(row)).collect();
        let constants = format!(
            "let high = {high}\nlet wide = {wide}\nlet clue[r in high, k in wide] = [{}][r][k]\n\
             let totals = {}\nlet lengths = {}\nlet limit = {limit}\nlet strict = {strict}",
            grid.join(", "),
            written(&totals),
            written(&lengths),
        );
        Givens { input, settings, constants }
    }
}
