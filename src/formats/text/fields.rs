//! A line as fields. Each is a slice of the line, so it knows its place.

use csv_core::{ReadFieldResult, ReaderBuilder};
use unicode_segmentation::UnicodeSegmentation;

use crate::formats::lexicon::Lexicon;

/// What is drawn between columns.
pub const BARS: [char; 4] = ['|', '│', '┃', '║'];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Separator {
    /// Runs of spaces, tabs and bars.
    Spaces,
    /// A tab, `;` or `,`: two in a row have an empty field between them.
    Mark(char),
}

impl Separator {
    /// The separator of one line. A tab counts only between two fields, since one at an end may be an indent.
    pub fn of(line: &str, lexicon: &Lexicon) -> Self {
        if if is_void(line, lexicon) { line } else { line.trim() }.contains('\t') {
            return Self::Mark('\t');
        }
        let has_quotes = !lexicon.spells('"') && line.contains('"');
        let mut separates = |&mark: &char| {
            let mut unquoted = line.split('"').step_by(2);
            match (has_quotes, lexicon.spells(mark)) {
                (false, is_spelt) => !is_spelt && line.contains(mark),
                (true, false) => unquoted.any(|part| part.contains(mark)),
                // A spreadsheet quotes a cell that holds its separator, so beside a quote a mark cannot be data.
                (true, true) => unquoted.any(|part| part.starts_with(mark) || part.ends_with(mark)),
            }
        };
        [';', ','].into_iter().find(&mut separates).map_or(Self::Spaces, Self::Mark)
    }

    /// The fields of a line, without their quotes.
    pub fn split<'t>(self, line: &'t str, lexicon: &Lexicon) -> Vec<&'t str> {
        let is_padding = |c: char| is_space(c) || (BARS.contains(&c) && !lexicon.spells('|'));
        let has_quotes = !lexicon.spells('"') && line.contains('"');
        let unquoted = |field: &'t str| {
            let inside = field.trim_matches(is_padding).strip_prefix('"')?.strip_suffix('"')?;
            Some(inside.trim_matches(is_space))
        };
        let words = |part: &'t str| {
            let words = part.split(|c| is_padding(c) && !(c == ' ' && lexicon.spells(' ')));
            words.map(|word| word.trim_matches(' ')).filter(|word| !word.is_empty())
        };
        match self {
            Self::Mark(mark) if has_quotes => csv_fields(line, mark)
                .into_iter()
                .map(|field| unquoted(field).unwrap_or(field.trim_matches(is_padding)))
                .collect(),
            Self::Mark(mark) => line.split(mark).map(|it| it.trim_matches(is_padding)).collect(),
            Self::Spaces if has_quotes => {
                let quoted_or_words = |field| match unquoted(field) {
                    Some(inside) if !inside.contains('"') => vec![inside],
                    _ => words(field).map(|word| unquoted(word).unwrap_or(word)).collect(),
                };
                let mark = if lexicon.spells(' ') { '\t' } else { ' ' };
                csv_fields(line.trim(), mark).into_iter().flat_map(quoted_or_words).collect()
            }
            Self::Spaces => words(line).collect(),
        }
    }
}

/// The fields of a CSV record as they are written, quotes and all.
fn csv_fields(mut line: &str, mark: char) -> Vec<&str> {
    let mut reader = ReaderBuilder::new().delimiter(mark as u8).build();
    let (mut fields, mut unescaped) = (Vec::new(), vec![0; line.len()]);
    loop {
        line = line.trim_start_matches(' ');
        let (result, length, _) = reader.read_field(line.as_bytes(), &mut unescaped);
        if line.is_empty() || result != (ReadFieldResult::Field { record_end: false }) {
            fields.push(line);
            return fields;
        }
        fields.push(&line[..length - 1]);
        line = &line[length..];
    }
}

/// The fields of a line seen alone.
pub fn fields<'t>(line: &'t str, lexicon: &Lexicon) -> Vec<&'t str> {
    Separator::of(line, lexicon).split(line, lexicon)
}

/// The cells of a line seen alone: its fields or, if it has only one, its characters.
pub fn cells<'t>(line: &'t str, lexicon: &Lexicon) -> Vec<&'t str> {
    match fields(line, lexicon)[..] {
        [only] => characters(only).collect(),
        ref fields => fields.to_vec(),
    }
}

/// An accent stays with its letter.
pub fn characters(token: &str) -> impl Iterator<Item = &str> {
    token.graphemes(true)
}

pub fn length(token: &str) -> usize {
    if token.is_ascii() { token.len() } else { characters(token).count() }
}

/// Whether a line holds nothing but separators.
pub fn is_void(line: &str, lexicon: &Lexicon) -> bool {
    line.chars()
        .all(|c| matches!(c, ' ' | '\t') || (matches!(c, ',' | ';' | '"') && !lexicon.spells(c)))
}

/// Whether a line is drawn like `+---+` or `------+------`. A row of spaced dashes is not.
pub fn looks_ruled(line: &str) -> bool {
    let is_stroke = |c: char| matches!(c, '-' | '=' | '_' | '─' | '━' | '═' | '—');
    let is_joint = |c: char| matches!(c, '+' | '┌'..='╋' | '╒'..='╰');
    let is_filler = |c: char| is_space(c) || matches!(c, '|' | '│' | '║' | ':' | '*' | '.' | '\'');
    line.chars().all(|c| is_stroke(c) || is_joint(c) || is_filler(c))
        && (line.chars().zip(line.chars().skip(1)).any(|(a, b)| is_stroke(a) && a == b)
            || (line.contains(is_joint) && line.contains(is_stroke)))
}

/// Whether a line is `====`, which stands under a title or between two puzzles.
pub fn is_divider(line: &str) -> bool {
    line.trim().len() > 2 && line.trim().bytes().all(|byte| byte == b'=')
}

/// With the marks that files start and end with, which show up in the middle when files are joined.
pub fn is_space(character: char) -> bool {
    character.is_whitespace() || matches!(character, '\u{feff}' | '\u{200b}' | '\u{1a}')
}
