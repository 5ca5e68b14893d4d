//! What the program can say without a puzzle: `doc`.

use std::fmt::Write;
use std::path::Path;

use puz::{Declaration, Genre, Rules, Word};
use serde_json::{Value as Json, json};
use textwrap::{Options, WordSeparator, WordSplitter, WrapAlgorithm};

use super::arguments::{Doc, Page, Wording, nearest};
use super::list::heading;
use super::sources::load_rules;
use super::status::{Failure, Outcome};

const WIDTH: usize = 100;

pub fn doc(options: &Doc) -> Outcome<String> {
    let (is_json, line) = (options.format == Wording::Json, |entry: Json| format!("{entry}\n"));
    let text = match (options.page, &options.name) {
        (Some(Page::Reference), _) => reference_page(),
        (Some(Page::Genres), _) => genres_page()?,
        (None, None) if is_json => Word::all().iter().map(|it| line(word_json(it))).collect(),
        (None, None) => index(),
        (None, Some(name)) if is_json => {
            let (rules, words) = entries(name)?;
            let rules = rules.map(|rules| rules_json(name, &rules));
            rules.into_iter().chain(words.iter().map(word_json)).map(line).collect()
        }
        (None, Some(name)) if options.source => load_rules(Path::new(name))?.text().into(),
        (None, Some(name)) => {
            let (rules, words) = entries(name)?;
            let rules = rules.map(|rules| rules_entry(name, &rules));
            rules.into_iter().chain(words.iter().map(word_entry)).collect::<Vec<_>>().join("\n")
        }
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
fn entries(name: &str) -> Outcome<(Option<Rules>, Vec<Word>)> {
    let words = Word::all();
    let named: Vec<Word> = words.iter().filter(|word| word.name == name).cloned().collect();
    match load_rules(Path::new(name)) {
        // A word outranks a genre's other names.
        _ if !named.is_empty() && Rules::genres().all(|genre| genre != name) => Ok((None, named)),
        Ok(rules) => Ok((Some(rules), named)),
        Err(error) if name.contains(['/', '.']) => Err(error.into()),
        Err(_) => {
            let names = words
                .iter()
                .map(|word| word.name.as_str())
                .chain(Rules::genres().map(|name| name as &str));
            let advice = match nearest(name, names) {
                Some(nearest) => format!("did you mean `{nearest}`?"),
                None => "`puz doc` lists the words, and `puz list` the genres".into(),
            };
            Err(Failure::usage(format!("there is no word or genre called `{name}`"), advice))
        }
    }
}

fn word_json(word: &Word) -> Json {
    let Word { name, topic, signature, typed, description, example, .. } = word;
    json!({
        "kind": "word", "name": name, "topic": topic, "signature": signature, "typed": typed,
        "description": description, "example": example,
    })
}

fn rules_json(name: &str, rules: &Rules) -> Json {
    let genre = Genre::search(name).into_iter().next().filter(|_| rules.files().next().is_none());
    json!({
        "kind": "genre",
        "name": genre.as_ref().map_or(name, |genre| genre.name),
        "family": genre.as_ref().map(|genre| genre.family),
        "title": rules.title(),
        "other_names": rules.other_names(),
        "description": rules.description().replace('\n', " "),
        "givens": rules.givens(),
        "example": rules.example(),
        "source": rules.text(),
    })
}

fn word_entry(word: &Word) -> String {
    let mut text = format!("{}\n\n{}", word.signature, wrapped(&word.description, ""));
    if let Some(typed) = &word.typed {
        let _ = write!(text, "\nTypes:\n{}", indented(typed));
    }
    if !word.example.is_empty() {
        let _ = write!(text, "\nExample:\n{}", indented(&word.example));
    }
    text
}

fn rules_entry(name: &str, rules: &Rules) -> String {
    let mut text = format!("{}\n\n{}", rules.title().unwrap_or(name), description(rules));
    for (heading, body) in sections(rules) {
        let _ = write!(text, "\n{heading}:\n{}", indented(&body));
    }
    let has_input = rules.givens().iter().any(|given| given.is_input);
    let solving = if has_input { " FILE` solves one" } else { "` solves it" };
    text + &format!("\n`puz {name}{solving}, and `puz doc {name} --source` shows the rules.\n")
}

fn description(rules: &Rules) -> String {
    match rules.other_names() {
        [] => wrapped(rules.description(), ""),
        names => wrapped(&format!("{} Also called {}.", rules.description(), names.join(", ")), ""),
    }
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
        let mut types: Vec<&str> = Vec::new();
        for ty in givens.iter().flat_map(|given| &given.types) {
            types.extend((!types.contains(&ty.as_str())).then_some(ty.as_str()));
        }
        types.into_iter().flat_map(|ty| [ty, "\n"]).collect::<String>() + &body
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
                    `puz doc --page reference` this page.\n[The language](language.md#checking-without-a-puzzle) says how to read the types.\n\n| Topic | Words |\n| --- | --- |\n"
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
            if let Some(typed) = &word.typed {
                let _ = writeln!(page, "\nTypes: `{typed}`");
            }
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
    let mut genres = Genre::all();
    genres.sort_by_key(|genre| genre.family);
    page += "| Family | Genres |\n| --- | --- |\n";
    for family in genres.chunk_by(|a, b| a.family == b.family) {
        let links: Vec<_> = family.iter().map(|it| format!("[{0}](#{0})", it.name)).collect();
        let _ = writeln!(page, "| {} | {} |", heading(family[0].family), links.join(", "));
    }
    for name in Rules::genres() {
        let rules = Rules::genre(name)?;
        let _ = write!(page, "\n## {name}\n\n{}", description(&rules));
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
