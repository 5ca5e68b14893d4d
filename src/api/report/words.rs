//! Findings as text.

use std::fmt::Display;

use unicode_width::UnicodeWidthStr;

use crate::api::{RuleInstance, Value};
use crate::render;

/// Where a long list goes on to another line.
const LINE_WIDTH: usize = 100;
/// Labels are padded up to this width, so that their places line up.
const WIDEST_PADDED: usize = 70;

/// "1 clue", "2 clues".
pub fn counted(count: impl Display, noun: &str) -> String {
    let count = count.to_string();
    match noun.strip_suffix('y') {
        _ if count == "1" => format!("1 {noun}"),
        Some(stem) => format!("{count} {stem}ies"),
        None => format!("{count} {noun}s"),
    }
}

/// A value on one line, as the rules would write it, but for quotes.
pub fn value(value: &Value) -> String {
    match value {
        Value::Bool(value) => value.to_string(),
        Value::Int(value) => value.to_string(),
        Value::Text(text) => one_line(text),
        Value::Cell(cell) => cell.to_string(),
        Value::Edge(first, second) => format!("{first}-{second}"),
        Value::List(items) => {
            format!("[{}]", Vec::from_iter(items.iter().map(self::value)).join(","))
        }
        _ => "-".into(),
    }
}

/// `digit[r1c1] = 5`, for each entry.
pub fn equations<'a>(entries: impl Iterator<Item = (&'a str, Value)>) -> Vec<String> {
    entries.map(|(name, it)| format!("{} = {}", one_line(name), value(&it))).collect()
}

/// Each rule instance with its place, indented.
pub fn rules(rules: &[RuleInstance]) -> Vec<String> {
    let labels = labels(rules);
    let width = labels.iter().map(|label| label.width()).filter(|&it| it <= WIDEST_PADDED).max();
    let line = |(rule, label): (&RuleInstance, &String)| match &rule.location {
        None => format!("  {label}"),
        Some(at) => {
            let gap = " ".repeat(width.unwrap_or(0).saturating_sub(label.width()));
            format!("  {label}{gap}  ({}:{})", at.file, at.line)
        }
    };
    rules.iter().zip(&labels).map(line).collect()
}

pub fn labels(rules: &[RuleInstance]) -> Vec<String> {
    rules.iter().map(|rule| one_line(&rule.label)).collect()
}

/// Items after a lead, on as many lines as they need. There are none if there are no items.
pub fn listed(lead: &str, items: &[String]) -> Vec<String> {
    let indent = " ".repeat(lead.len() - lead.trim_start().len() + 2);
    let mut lines: Vec<String> = Vec::new();
    for (position, item) in items.iter().enumerate() {
        let comma = if position + 1 < items.len() { "," } else { "" };
        match lines.last_mut() {
            None => lines.push(format!("{lead}{item}{comma}")),
            Some(line) if line.width() + item.width() + 2 <= LINE_WIDTH => {
                *line += &format!(" {item}{comma}")
            }
            Some(_) => lines.push(format!("{indent}{item}{comma}")),
        }
    }
    lines
}

/// A sentence on as many lines as it needs. Those after the first are indented further.
pub fn wrapped(indent: &str, sentence: &str) -> Vec<String> {
    let sentence = one_line(sentence);
    let lines =
        render::wrapped(&sentence, LINE_WIDTH - indent.len() - 4, false).into_iter().enumerate();
    lines.map(|(at, line)| format!("{indent}{}{line}", if at > 0 { "    " } else { "" })).collect()
}

/// Text that ends each of its lines.
pub fn text(lines: impl IntoIterator<Item = String>) -> String {
    lines.into_iter().map(|line| line + "\n").collect()
}

/// A user's text can neither break a line nor send control codes.
pub fn one_line(text: &str) -> String {
    text.replace(['\n', '\t'], " ").replace(char::is_control, "\u{fffd}")
}
