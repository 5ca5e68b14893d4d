//! What the program can say without a puzzle: `list` and `doc`.

use std::fmt::Write;
use std::path::Path;

use puz::{Declaration, Rules, Word};
use textwrap::{Options, WordSeparator, WordSplitter, WrapAlgorithm};

use super::arguments::{Doc, Page, nearest};
use super::sources::load_rules;
use super::status::{Failure, Outcome};

const WIDTH: usize = 100;

/// Each genre's name, and the first sentence of its description.
pub fn list() -> Outcome<String> {
    let width = Rules::genres().map(str::len).max().unwrap_or(0);
    let mut text = String::new();
    for name in Rules::genres() {
        let description = Rules::genre(name)?.description().replace('\n', " ");
        let sentence = description.split_inclusive(". ").next().unwrap_or_default();
        let _ = writeln!(text, "{}", format!("{name:width$}  {sentence}").trim_end());
    }
    Ok(text)
}

pub fn doc(options: &Doc) -> Outcome<String> {
    let text = match (options.page, &options.name) {
        (Some(Page::Reference), _) => reference_page(),
        (Some(Page::Genres), _) => genres_page()?,
        (None, None) => index(),
        (None, Some(name)) if options.source => load_rules(Path::new(name))?.text().into(),
        (None, Some(name)) => entries(name)?,
    };
    Ok(text)
}

fn index() -> String {
    let mut text = String::new();
    for words in Word::all().chunk_by(|a, b| a.topic == b.topic) {
        let names: Vec<&str> = words.iter().map(|word| word.name.as_str()).collect();
        let _ = writeln!(text, "{}\n{}", words[0].topic, wrapped(&names.join(", "), "  "));
    }
    text + "`puz doc NAME` explains one of these, or a genre from `puz list`.\n"
}

/// A name may be both a word and a genre.
fn entries(name: &str) -> Outcome<String> {
    let words = Word::all();
    let mut entries: Vec<String> =
        words.iter().filter(|word| word.name == name).map(word_entry).collect();
    match load_rules(Path::new(name)) {
        Ok(rules) => entries.insert(0, rules_entry(name, &rules)),
        Err(error) if name.contains(['/', '.']) => return Err(error.into()),
        Err(_) if entries.is_empty() => {
            let names = words
                .iter()
                .map(|word| word.name.as_str())
                .chain(Rules::genres().map(|name| name as &str));
            let advice = match nearest(name, names) {
                Some(nearest) => format!("did you mean `{nearest}`?"),
                None => "`puz doc` lists the words, and `puz list` the genres".into(),
            };
            return Err(Failure::usage(
                format!("there is no word or genre called `{name}`"),
                advice,
            ));
        }
        Err(_) => {}
    }
    Ok(entries.join("\n"))
}

fn word_entry(word: &Word) -> String {
    let mut text = format!("{}\n\n{}", word.signature, wrapped(&word.description, ""));
    if !word.example.is_empty() {
        let _ = write!(text, "\nExample:\n{}", indented(&word.example));
    }
    text
}

fn rules_entry(name: &str, rules: &Rules) -> String {
    let mut text =
        format!("{}\n\n{}", rules.title().unwrap_or(name), wrapped(rules.description(), ""));
    for (heading, body) in sections(rules) {
        let _ = write!(text, "\n{heading}:\n{}", indented(&body));
    }
    let has_input = rules.givens().iter().any(|given| given.is_input);
    let solving = if has_input { " FILE` solves one" } else { "` solves it" };
    text + &format!("\n`puz {name}{solving}, and `puz doc {name} --source` shows the rules.\n")
}

/// The input format, the settings and the example, of which there are any.
fn sections(rules: &Rules) -> Vec<(&'static str, String)> {
    let givens = rules.givens();
    let statements = |is_wanted: fn(&&Declaration) -> bool| {
        let mut givens: Vec<_> = givens.iter().filter(is_wanted).collect();
        givens.dedup_by_key(|given| &given.statement);
        let describe =
            |given: &&Declaration| wrapped(&given.description, "## ") + &given.statement + "\n";
        let body: String = givens.iter().map(describe).collect();
        let is_used_type = |line: &&str| {
            let name = line.strip_prefix("type ").or_else(|| line.strip_prefix("enum "));
            let name = name.and_then(|rest| rest.split(' ').next());
            name.is_some_and(|name| givens.iter().any(|given| given.statement.contains(name)))
        };
        rules.text().lines().filter(is_used_type).flat_map(|line| [line, "\n"]).collect::<String>()
            + &body
    };
    let sections = [
        ("Input, in this order", statements(|given| given.is_input)),
        ("Settings, which --set changes", statements(|given| given.is_setting)),
        ("Example", rules.example().unwrap_or_default()),
    ];
    sections.into_iter().filter(|(_, body)| !body.is_empty()).collect()
}

fn reference_page() -> String {
    let mut page =
        "# Reference\n\nEvery word of the language. `puz doc NAME` prints one entry, and \
                    `puz doc --page reference` this page.\n\n| Topic | Words |\n| --- | --- |\n"
            .to_string();
    let words = Word::all();
    let topics = || words.chunk_by(|a, b| a.topic == b.topic);
    for words in topics() {
        let names: Vec<_> = words
            .iter()
            .map(|word| format!("[`{0}`](#{1})", word.name, word.name.to_lowercase()))
            .collect();
        let _ = writeln!(page, "| {} | {} |", words[0].topic, names.join(", "));
    }
    for words in topics() {
        let _ = writeln!(page, "\n## {}", words[0].topic);
        for word in words {
            let _ = write!(
                page,
                "\n### {}\n\n`{}`\n\n{}",
                word.name,
                word.signature,
                wrapped(&word.description, "")
            );
            if !word.example.is_empty() {
                let _ = writeln!(page, "\n```puz\n{}\n```", word.example.trim_end());
            }
        }
    }
    page
}

fn genres_page() -> Outcome<String> {
    let mut page = "# Genres\n\nThe built-in genres, each with its input format: its givens, in order, as \
                    [input.md](input.md) reads them.\n`puz doc NAME` prints one entry, and `puz doc --page genres` this page.\n\n"
        .to_string();
    let links: Vec<_> = Rules::genres().map(|name| format!("[{name}](#{name})")).collect();
    page += &wrapped(&links.join(", "), "");
    for name in Rules::genres() {
        let rules = Rules::genre(name)?;
        let _ = write!(page, "\n## {name}\n\n{}", wrapped(rules.description(), ""));
        for (heading, body) in sections(&rules) {
            let _ = write!(page, "\n{heading}:\n\n```text\n{body}```\n");
        }
    }
    Ok(page)
}

fn indented(text: &str) -> String {
    text.lines().map(|line| format!("  {line}").trim_end().to_string() + "\n").collect()
}

/// The words of a text in lines that each start with `prefix`.
fn wrapped(text: &str, prefix: &str) -> String {
    let words = text.split_whitespace().collect::<Vec<_>>().join(" ");
    let options = Options::new(WIDTH)
        .initial_indent(prefix)
        .subsequent_indent(prefix)
        .break_words(false)
        .word_separator(WordSeparator::AsciiSpace)
        .word_splitter(WordSplitter::NoHyphenation)
        .wrap_algorithm(WrapAlgorithm::FirstFit);
    if words.is_empty() { words } else { textwrap::fill(&words, options) + "\n" }
}
