//! The protocol counts from 0, in code units of an agreed encoding. The library counts from 1, in characters.

use lsp_types::{ClientCapabilities, Position, PositionEncodingKind, Range};
use puz::{Location, analysis};

#[derive(Clone, Copy)]
pub enum Encoding {
    Utf8,
    Utf16,
    Utf32,
}

/// The lines of a text as the editor has it, each of which ends in `\n`.
pub struct Lines<'a> {
    lines: Vec<&'a str>,
    /// The units of its byte order mark, which the editor counts and the library does not.
    mark: u32,
    encoding: Encoding,
}

impl Encoding {
    /// The editor lists its favourite first.
    pub fn choose(client: &ClientCapabilities) -> Self {
        let mut offered = client.general.iter().flat_map(|it| &it.position_encodings).flatten();
        let all = [Self::Utf8, Self::Utf16, Self::Utf32];
        let known = offered.find_map(|kind| all.into_iter().find(|it| it.kind() == *kind));
        known.unwrap_or(Self::Utf16)
    }

    pub fn kind(self) -> PositionEncodingKind {
        match self {
            Self::Utf8 => PositionEncodingKind::UTF8,
            Self::Utf16 => PositionEncodingKind::UTF16,
            Self::Utf32 => PositionEncodingKind::UTF32,
        }
    }

    fn units(self, character: char) -> u32 {
        match self {
            Self::Utf8 => character.len_utf8() as u32,
            Self::Utf16 => character.len_utf16() as u32,
            Self::Utf32 => 1,
        }
    }
}

impl<'a> Lines<'a> {
    pub fn new(text: &'a str, encoding: Encoding) -> Self {
        let (text, mark) = match text.strip_prefix('\u{feff}') {
            Some(rest) => (rest, encoding.units('\u{feff}')),
            None => (text, 0),
        };
        Self { lines: text.split('\n').collect(), mark, encoding }
    }

    /// A position within a character is at its start.
    pub fn cursor(&self, Position { line, character }: Position) -> analysis::Position {
        let line = line as usize;
        let column = self.boundaries(line).skip(1).take_while(|&end| end <= character).count();
        analysis::Position { line: line.saturating_add(1), column: column + 1 }
    }

    pub fn range(&self, at: &Location) -> Range {
        let position = |line: usize, column| {
            let character = self.boundaries(line - 1).take(column).last().unwrap_or(0);
            Position { line: (line - 1) as u32, character }
        };
        Range { start: position(at.line, at.column), end: position(at.end_line, at.end_column) }
    }

    /// Where each character of a line starts, and where the last ends.
    fn boundaries(&self, line: usize) -> impl Iterator<Item = u32> {
        let start = if line == 0 { self.mark } else { 0 };
        let characters = self.lines.get(line).unwrap_or(&"").chars();
        std::iter::once(start).chain(characters.scan(start, |end, character| {
            *end += self.encoding.units(character);
            Some(*end)
        }))
    }
}
