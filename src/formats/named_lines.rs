//! Lines of an input that name a setting: `cage r1c1 r1c2 = 12`, `anti_knight`, `title Rainbow`.
//!
//! Rules take them if one of their settings is a list of marks. They are picked out here, and the
//! other lines go to the plain reader.

use super::gather::{Gathering, Origin};
use super::lexicon::{BLANKS, integer, shortened};
use super::text::fields::{is_divider, is_space};
use super::text::format::{Format, Header};
use super::text::lines::{Lines, Text};
use super::text::{plain, readings, square, title};
use super::{Instance, Reader, importer_of, span};
use crate::compile::Extent;
use crate::diagnostic::{Diagnostic, Kind, Result, Source, nearest};
use crate::value::{Alternative, Aspect, Given, Type, Value};

/// How a setting is written after its name.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Form {
    /// A line for each mark. Text in a mark may hold `#`, so such a line has no comment.
    Marks { has_text: bool },
    /// The name alone makes it true.
    Flag,
    /// Free text, of as many lines as name it.
    Prose,
    /// As in any input. A grid or a list may be in the lines below, up to an empty one.
    Other { is_indexed: bool },
}

/// What a line of the input is.
enum Line<'t> {
    /// A setting, the word for it, and what follows that.
    Named(usize, &'t str, &'t str),
    /// It is shaped like a named line, but no setting has that name.
    Misspelt(&'t str),
    /// It belongs to the named line above.
    Continued,
    Data,
}

struct Names<'a> {
    reader: &'a Reader<'a>,
    /// None, unless the rules take named lines.
    settings: Vec<usize>,
}

impl Reader<'_> {
    pub(super) fn read_with_named_lines(&self, text: Text) -> Result<Instance> {
        let names = Names::of(self);
        if names.settings.is_empty() {
            return readings::read(self, text);
        }
        let (mut named, mut data) = (Vec::<(usize, Vec<[&str; 2]>)>::new(), Vec::new());
        let mut latest = 0;
        for (index, line, kind) in names.lines(text) {
            match kind {
                Line::Named(given, word, rest) => {
                    latest = named.iter().position(|it| it.0 == given).unwrap_or(named.len());
                    named.extend((latest == named.len()).then(|| (given, Vec::new())));
                    named[latest].1.push([word, rest]);
                }
                Line::Misspelt(word) => return Err(names.unknown(&text, word)),
                Line::Continued => {
                    if let Some([_, block]) = named[latest].1.last_mut() {
                        *block = text.between(block, line);
                    }
                }
                Line::Data => {
                    data.extend(text.follows_gap(index).then(|| &line[..0]));
                    data.push(line);
                }
            }
        }
        let mut reader = self.clone();
        let mut origins = Vec::new();
        for (given, lines) in named.iter().filter(|it| self.replacements[it.0].is_none()) {
            reader.origins[*given] = names.origin(*given, lines, &text)?;
            origins.push((*given, reader.origins[*given].clone()));
        }
        let lines = Lines::of(text.source, data);
        if !named.is_empty()
            && let Some(read) = reader.read_without_grid(lines.text(), origins)
        {
            return read;
        }
        readings::read(&reader, lines.text()).map_err(|error| {
            let mut lexicon = self.format.lexicon();
            let mut rest = lines.text();
            title::skip(&self.format, &mut rest);
            let mut words = rest.ahead().skip(1).filter_map(|line| Some(split(line)?.0));
            let stray = words.find(|word| word.len() > 2 && lexicon.fitting(word) == 0);
            stray.filter(|_| self.format.grids > 0).map_or(error, |word| names.unknown(&text, word))
        })
    }

    /// A puzzle of marks alone needs only the sizes of its grids. `None` if the text has more than that.
    fn read_without_grid(
        &self,
        text: Text,
        mut named: Vec<(usize, Origin)>,
    ) -> Option<Result<Instance>> {
        let (format, mut text) = (&self.format, text);
        let heading = title::skip(format, &mut text);
        let words: Vec<&str> = text.ahead().flat_map(str::split_whitespace).take(4).collect();
        let is_sizes = words.iter().all(|word| word.len() < 4 && integer(word).is_some());
        if format.grids == 0 || !is_sizes || ![0, 1, format.header].contains(&words.len()) {
            return None;
        }
        let sizes = format.givens[..format.header].iter();
        let stated = sizes.clone().zip(words.iter().cycle());
        named.extend(stated.map(|(&size, word)| (size, Origin::Text(text.source.place_of(word)))));
        let mut origins = self.origins_with(named);
        if sizes.clone().any(|&size| matches!(origins[size], Origin::Input)) {
            let error = Diagnostic::new(Kind::Input, "the input has no grid");
            let help = "start with the grid or, if it is empty, with a line of its sizes";
            return Some(Err(error
                .label(text.source.place_of(&text.source.text[..0]), "not before this")
                .help(help)));
        }
        for origin in origins.iter_mut().filter(|origin| matches!(origin, Origin::Input)) {
            *origin = Origin::Blank;
        }
        let read = Gathering::new(self.schema, &origins).finish();
        Some(read.map(|instance| title::noted(instance, &text, heading)))
    }

    /// Where the instance of a batch that starts here ends, if it has named lines.
    pub(super) fn end_of_named_lines(&self, text: Text) -> Option<usize> {
        let (names, format) = (Names::of(self), &self.format);
        if names.settings.is_empty() {
            return None;
        }
        let (mut has_data, mut has_names, mut is_complete) = (false, false, false);
        let mut end = text.next;
        let is_header = |index, line: &str| {
            format.header_at(&text, index) == Header::Present
                && text.above(index).is_some_and(|row| {
                    row.len() > line.len() && split(row).is_none_or(|it| !it.1.is_empty())
                })
        };
        for (index, line, kind) in names.lines(text) {
            let here = text.at(index);
            let opens_a_grid = || {
                let mut paragraph =
                    names.lines(here).take_while(|it| it.0 == index || !text.follows_gap(it.0));
                paragraph.any(|it| matches!(it.2, Line::Data) && !is_divider(it.1))
            };
            match kind {
                Line::Named(..) if has_data && text.follows_gap(index) && opens_a_grid() => break,
                Line::Named(..) | Line::Misspelt(_) => (has_names, is_complete) = (true, has_data),
                Line::Continued if is_header(index, line) => break,
                Line::Continued => {}
                Line::Data if is_divider(line) || importer_of(line).is_some() => break,
                Line::Data if line.starts_with(['{', '[']) => break,
                Line::Data if !has_data => has_data = !title::is_title(format, here),
                Line::Data if is_complete || plain::starts_instance(format, here) => break,
                Line::Data if square::is_instance(format, line) => break,
                Line::Data => {}
            }
            end = index + 1;
        }
        has_names.then_some(end)
    }

    /// The lines that give the settings the values in `givens`, where `text` alone does not.
    pub(super) fn write_named_lines(&self, text: &str, givens: &[Given]) -> Result<String> {
        let (names, mut written) = (Names::of(self), String::new());
        if names.settings.is_empty() {
            return Ok(written);
        }
        let usual = match text.is_empty() {
            true => self.read_own(),
            false => self.read(&Source::new("written", text)),
        };
        let Ok(usual) = usual else { return Ok(written) };
        for &index in
            names.settings.iter().filter(|&&it| givens[it].value != usual.givens[it].value)
        {
            let Given { name, value, .. } = &givens[index];
            let lines: Vec<String> = match (names.form(index), value) {
                (Form::Marks { .. }, Value::Collection(marks)) => {
                    marks.items().iter().map(span::to_line).collect()
                }
                (Form::Flag, Value::Bool(true)) => vec![String::new()],
                (Form::Prose, _) => value.to_string().lines().map(String::from).collect(),
                _ => {
                    let mut alone = self.clone();
                    alone.format.givens = vec![index];
                    let own = alone.spell(givens)?;
                    let gap = if own.lines().count() > 1 { "\n" } else { " " };
                    written += &format!("{name}{gap}{own}");
                    continue;
                }
            };
            for line in lines {
                written += format!("{name} {line}").trim_end();
                written.push('\n');
            }
        }
        Ok(written)
    }
}

impl<'a> Names<'a> {
    fn of(reader: &'a Reader<'a>) -> Self {
        let declarations = reader.schema.declarations();
        let settings = (0..declarations.len()).filter(|&given| declarations[given].is_setting);
        let mut names = Self { reader, settings: settings.collect() };
        let is_marks = |&given: &usize| {
            declarations[given].extents == [Extent::Free] && names.ty(given).has(&Aspect::Span)
        };
        if !names.settings.iter().any(is_marks) {
            names.settings.clear();
        }
        names
    }

    fn name(&self, given: usize) -> &'a str {
        &self.reader.schema.declarations()[given].name
    }

    fn ty(&self, given: usize) -> Type {
        self.reader.gathering().lexicon_with_sizes(given, Format::MIDDLING).ty
    }

    fn form(&self, given: usize) -> Form {
        let (ty, extents) = (self.ty(given), &self.reader.schema.declarations()[given].extents);
        let is_text = |ty: &Type| ty.alternatives.first() == Some(&Alternative::Text);
        match (span::pattern(&ty), &extents[..]) {
            (Some(pattern), [Extent::Free]) => {
                Form::Marks { has_text: pattern.fields().any(|(_, ty)| is_text(ty)) }
            }
            (_, []) if ty.alternatives == [Alternative::Bool] => Form::Flag,
            (_, []) if is_text(&ty) => Form::Prose,
            _ => Form::Other { is_indexed: !extents.is_empty() },
        }
    }

    /// Each line with its position.
    fn lines<'t>(&self, text: Text<'t>) -> impl Iterator<Item = (usize, &'t str, Line<'t>)> {
        let mut is_in_block = false;
        (text.next..).map_while(move |index| {
            let line = text.line(index)?;
            is_in_block &= !text.follows_gap(index) && !is_divider(line);
            let kind = match self.classify(line) {
                Line::Data if is_in_block => Line::Continued,
                Line::Named(given, word, rest) => {
                    is_in_block =
                        rest.is_empty() && self.form(given) == Form::Other { is_indexed: true };
                    Line::Named(given, word, rest)
                }
                other => other,
            };
            Some((index, line, kind))
        })
    }

    fn classify<'t>(&self, line: &'t str) -> Line<'t> {
        let Some((word, rest)) = split(line) else { return Line::Data };
        let name = word.replace('-', "_");
        let is_it = |&&given: &&usize| self.name(given).eq_ignore_ascii_case(&name);
        if let Some(&given) = self.settings.iter().find(is_it) {
            return Line::Named(given, word, rest);
        }
        let is_cell = |token: &str| span::any_cell(token.trim_end_matches(',')).is_some();
        let has_cells = !is_cell(word) && rest.split(is_space).next().is_some_and(is_cell);
        let is_near = || rest.is_empty() && word.len() > 3 && self.nearest(&name).is_some();
        if has_cells || is_near() { Line::Misspelt(word) } else { Line::Data }
    }

    fn nearest(&self, word: &str) -> Option<&'a str> {
        nearest(word, self.settings.iter().map(|&given| self.name(given)))
    }

    fn unknown(&self, text: &Text, word: &str) -> Diagnostic {
        let names: Vec<_> = self.settings.iter().map(|&given| self.name(given)).collect();
        let help = match self.nearest(word) {
            Some(near) => format!("did you mean `{near}`?"),
            None => format!("a line may name {}", names.join(", ")),
        };
        let message = format!("the rules have no setting called `{}`", shortened(word));
        text.error(word, message, "here").help(help)
    }

    /// `lines` has the word of each line that names the setting, and what follows it.
    fn origin(&self, given: usize, lines: &[[&str; 2]], text: &Text) -> Result<Origin> {
        let (source, [word, rest]) = (text.source, lines[0]);
        // Comments were cut off before it was known what the line holds.
        let whole = |part: &str| {
            let from = &source.text[source.span_of(part).start as usize..];
            from.lines().next().unwrap_or(from).trim_matches(is_space)
        };
        Ok(match self.form(given) {
            Form::Marks { has_text } => {
                let span = |[_, rest]: &[&str; 2]| {
                    source.span_of(if has_text { whole(rest) } else { rest })
                };
                Origin::Added(Box::new(Origin::Lines(
                    source.place_of(word),
                    lines.iter().map(span).collect(),
                )))
            }
            Form::Prose => {
                let lines: Vec<_> = lines.iter().map(|[_, rest]| whole(rest)).collect();
                Origin::Value(prose(&lines.join("\n")), source.place_of(rest))
            }
            _ if let Some([again, _]) = lines.iter().find(|line| line[1] != rest) => {
                let error = text.error(again, format!("`{word}` is given twice"), "again");
                return Err(error.label(source.place_of(word), "first"));
            }
            Form::Flag if rest.is_empty() => {
                Origin::Value(Value::Bool(true), source.place_of(word))
            }
            _ => Origin::Text(source.place_of(rest)),
        })
    }
}

/// The word that a line starts with, and the rest. A `:` or `=` may stand between them.
fn split(line: &str) -> Option<(&str, &str)> {
    let line = line.trim_matches(is_space);
    let (word, rest) =
        line.split_at(line.find(|c| is_space(c) || c == ':' || c == '=').unwrap_or(line.len()));
    let is_word = word.starts_with(char::is_alphabetic)
        && word.chars().all(|c| c.is_alphanumeric() || "_-.".contains(c));
    let rest = rest
        .strip_prefix(':')
        .or_else(|| rest.trim_start_matches(is_space).strip_prefix('='))
        .unwrap_or(rest);
    is_word.then(|| (word, rest.trim_start_matches(is_space)))
}

/// Free text, without what named lines and JSON could not give back. It is blank if nothing is left.
pub fn prose(text: &str) -> Value {
    let is_noise = |c: char| c.is_control() || c == char::REPLACEMENT_CHARACTER;
    let tidy = |line: &str| {
        let line = line.replace(is_noise, " ");
        let is_margin = |c: char| is_space(c) || c.is_whitespace();
        line.trim_end_matches(is_margin).trim_start_matches(|c| is_margin(c) || c == '=').to_owned()
    };
    let text = text.lines().map(tidy).collect::<Vec<_>>().join("\n");
    match text.trim_matches('\n') {
        text if text.is_empty() || BLANKS.contains(&text) => Value::Blank,
        text => Value::text(text),
    }
}
