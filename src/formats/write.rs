//! Givens back to input text.

use super::entries::Entries;
use super::lexicon::Lexicon;
use super::text::fields::is_space;
use super::text::ragged;
use super::{Override, Reader, decode, span, to_json};
use crate::compile::{Extent, Layout};
use crate::diagnostic::{Diagnostic, Kind, Result};
use crate::value::{Aspect, Given, Value};

/// Stands for an empty line that is meant.
const GAP: &str = " ";

impl Reader<'_> {
    /// The input text that gives these givens. What the rules supply is no part of it, nor is a setting
    /// unless the input can name it.
    pub fn write(&self, givens: &[Given]) -> Result<String> {
        let givens = &givens
            .iter()
            .cloned()
            .enumerate()
            .map(|(index, given)| self.without_blank_marks(index, given))
            .collect::<Vec<_>>();
        let text = self.spell(givens)?;
        // Tokens that each read back may not do so together: two stray quotes make a pair.
        let others = (0..givens.len()).filter(|index| !self.format.givens.contains(index));
        let fixed =
            |index: usize| Override::json(&givens[index].name, &to_json(&givens[index].value));
        let reader = Reader::new(self.schema, &others.map(fixed).collect::<Vec<_>>())?;
        let read_back =
            decode("written", text.as_bytes(), Kind::Input).and_then(|source| reader.read(&source));
        if !self.format.givens.is_empty() && !read_back.is_ok_and(|read| read.has_values(givens)) {
            let message = "this puzzle has no plain text that reads back as itself";
            return Err(Diagnostic::new(Kind::Input, message).help("JSON can hold it"));
        }
        let named = self.write_named_lines(&text, givens)?;
        Ok(text + &named)
    }

    /// In a list of any length, a mark that has been taken out leaves no trace.
    fn without_blank_marks(&self, index: usize, given: Given) -> Given {
        let is_marks = self.schema.declarations()[index].extents == [Extent::Free]
            && self.schema.ty(index, &[]).is_ok_and(|ty| ty.has(&Aspect::Span));
        match given.value.as_collection().filter(|_| is_marks) {
            Some(marks) => Given {
                value: Value::list(marks.items().iter().filter(|it| !it.is_blank()).cloned()),
                ..given
            },
            None => given,
        }
    }

    pub(super) fn spell(&self, givens: &[Given]) -> Result<String> {
        let known: Vec<_> = givens.iter().map(|given| Some(given.value.clone())).collect();
        let mut lines: Vec<String> = Vec::new();
        let mut is_line_open = false;
        for &index in &self.format.givens {
            let given = &givens[index];
            let ty = self.schema.ty(index, &known)?.spelt_in_nth(given.alphabet);
            let mut writer = Writer { name: &given.name, lexicon: Lexicon::new(ty) };
            let rows = given.value.as_collection().and_then(|entries| {
                let layout = Layout::Keyed(entries.keys().clone(), entries.len());
                let mut entries = Entries::new(&given.name, Lexicon::plain(), layout);
                entries.is_on_board = self.schema.declarations()[index].is_on_board;
                entries.rows()
            });
            let is_single = self.schema.declarations()[index].extents.is_empty();
            let is_token = is_single && !writer.lexicon.is_line;
            match (given.value.as_collection(), lines.last_mut()) {
                (marks, _) if writer.lexicon.ty.has(&Aspect::Span) => {
                    let marks =
                        marks.map_or(std::slice::from_ref(&given.value), |list| list.items());
                    lines.extend(marks.iter().map(span::to_line));
                    // An empty line ends a list that something follows.
                    lines.extend(marks.is_empty().then(|| "-".to_owned()));
                    lines.extend(
                        (self.format.givens.last() != Some(&index)).then(|| GAP.to_owned()),
                    );
                }
                (Some(entries), _) if let Some(rows) = &rows => {
                    let written =
                        ragged::write(rows, entries.items(), |row| writer.row(row.into_iter()))?;
                    let layers = entries
                        .board()
                        .filter(|_| entries.layout().is_some())
                        .map_or(1, |it| it.layers());
                    for layer in written.chunks(written.len() / layers) {
                        lines.extend_from_slice(layer);
                        lines.extend((layers > 1).then(|| GAP.to_owned()));
                    }
                }
                (_, Some(line)) if is_token && is_line_open && !writer.lexicon.spells(' ') => {
                    *line += &format!(" {}", writer.token(&given.value)?)
                }
                (Some(entries), _) if !is_single && writer.lexicon.is_line => {
                    for line in entries.items() {
                        lines.push(writer.line(line)?);
                    }
                }
                (Some(entries), _) if !is_single && let Some(layout) = entries.layout() => {
                    let cells: Vec<_> = layout.cells().map(|cell| entries.at(cell)).collect();
                    for row in cells.chunks(layout.size.width.max(1).into()) {
                        lines.push(writer.row(row.iter().copied())?);
                    }
                }
                (Some(entries), _) if !is_single => {
                    lines.push(writer.row(entries.items().iter().map(Some))?)
                }
                _ if is_token => lines.push(writer.token(&given.value)?),
                _ => lines.push(writer.line(&given.value)?),
            }
            is_line_open = is_token && !writer.lexicon.spells(' ');
        }
        lines.pop_if(|line| line == GAP);
        Ok(lines
            .iter()
            .filter(|line| !line.is_empty())
            .flat_map(|line| [if line == GAP { "" } else { line }, "\n"])
            .collect())
    }
}

struct Writer<'a> {
    name: &'a str,
    lexicon: Lexicon,
}

impl Writer<'_> {
    /// `None` is a hole in a board.
    fn row<'v>(&mut self, values: impl Iterator<Item = Option<&'v Value>>) -> Result<String> {
        let tokens =
            values.map(|value| value.map_or_else(|| Ok("-".to_owned()), |value| self.token(value)));
        let tokens = tokens.collect::<Result<Vec<_>>>()?;
        Ok(tokens.join(if self.lexicon.spells(' ') { "\t" } else { " " }))
    }

    fn line(&mut self, line: &Value) -> Result<String> {
        let items = line.as_collection().map_or(&[][..], |line| line.items());
        Ok(match items {
            [] => "0".to_owned(),
            // A lone `0` or `-` would be an empty line.
            [Value::Int(0)] => "00".to_owned(),
            [Value::Blank] => ".".to_owned(),
            _ => self.row(items.iter().map(Some))?,
        })
    }

    /// A token that reads back as the value.
    fn token(&mut self, value: &Value) -> Result<String> {
        let token = match value {
            Value::Blank => self.lexicon.blank().unwrap_or_default().to_owned(),
            _ => self.lexicon.ty.spell(value),
        };
        let is_separator = |c: char| (is_space(c) || ",;|".contains(c)) && !self.lexicon.spells(c);
        let needs_quotes = token.is_empty() || token.contains(is_separator);
        if self.lexicon.read(&token).ok().as_ref() != Some(value)
            || token.contains('\n')
            || (needs_quotes && token.contains('"'))
        {
            let (value, name) = (value.quoted(), self.name);
            let message = format!("{value} in `{name}` has no spelling that reads back as itself");
            return Err(Diagnostic::new(Kind::Input, message).help("JSON can hold it"));
        }
        Ok(if needs_quotes { format!("\"{token}\"") } else { token })
    }
}
