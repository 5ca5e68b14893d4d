//! The words on numbers, and the genres and classics that are written with them.

#[path = "../common/mod.rs"]
mod common;

mod as_typed;
mod classics;
mod flatzinc;
mod genres;
mod pieces;
mod schedules;
mod words;

/// Every list of `length` values from a range, in dictionary order.
fn lists(length: usize, values: std::ops::RangeInclusive<i64>) -> Vec<Vec<i64>> {
    (0..length).fold(vec![Vec::new()], |lists, _| {
        let longer = |list: &Vec<i64>| {
            values.clone().map(|value| [list, &[value][..]].concat()).collect::<Vec<_>>()
        };
        lists.iter().flat_map(longer).collect()
    })
}

fn are_different(values: &[i64]) -> bool {
    (0..values.len()).all(|place| !values[..place].contains(&values[place]))
}

/// How many towers are seen from the start of a line.
fn seen(line: &[i64]) -> usize {
    (0..line.len()).filter(|&at| line[at] > 0 && line[..at].iter().all(|&h| h < line[at])).count()
}

/// Numbers as `print` writes them.
fn spaced(values: &[i64]) -> String {
    values.iter().map(i64::to_string).collect::<Vec<_>>().join(" ")
}
