//! Bytes to text, in whichever encoding an editor or a spreadsheet saved them.

use std::sync::Arc;

use super::{Diagnostic, Kind, Result, Source};

/// Windows-1252 differs from Latin-1 in these characters, from 0x80 on.
const WINDOWS_1252: &str = "€\u{81}‚ƒ„…†‡ˆ‰Š‹Œ\u{8d}Ž\u{8f}\u{90}‘’“”•–—˜™š›œ\u{9d}žŸ";

/// Files that are mistaken for text: a signature, its offset, what the file is, and what to do.
const SIGNATURES: [(&[u8], usize, &str, &str); 5] = [
    (
        b"ACROSS&DOWN",
        2,
        "an Across Lite crossword",
        "that format also ends in .puz; open it in a crossword program",
    ),
    (
        b"PK\x03\x04",
        0,
        "a spreadsheet, a document or a zip archive",
        "save it as CSV or as plain text",
    ),
    (b"\xd0\xcf\x11\xe0", 0, "a spreadsheet or a document", "save it as CSV or as plain text"),
    (b"{\\rtf", 0, "rich text (RTF)", "save it as plain text"),
    (b"\x1f\x8b", 0, "compressed with gzip", "unpack it first"),
];

impl Source {
    /// The most bytes in one source.
    pub const MAX_SIZE: usize = 256 << 20;

    /// Reads a file's bytes as UTF-8, UTF-16 or, failing those, Windows-1252. `kind` says whose fault an error is.
    ///
    /// The text has no byte order mark. Its lines end in `\n`, which may follow a `\r`.
    pub fn decode(name: impl Into<String>, bytes: Vec<u8>, kind: Kind) -> Result<Arc<Self>> {
        let name = name.into();
        let text = decode(&name, bytes, kind)?;
        Ok(Self::new(name, text))
    }
}

/// The text of the file called `name`: see [`Source::decode`].
pub fn decode(name: &str, bytes: Vec<u8>, kind: Kind) -> Result<String> {
    if bytes.len() > Source::MAX_SIZE {
        let message = format!("{name} is larger than the limit of {} MB", Source::MAX_SIZE >> 20);
        return Err(Diagnostic::new(Kind::Limit, message));
    }
    for (signature, offset, what, help) in SIGNATURES {
        if bytes.get(offset..).is_some_and(|rest| rest.starts_with(signature)) {
            return Err(
                Diagnostic::new(kind, format!("{name} is {what}, not plain text")).help(help)
            );
        }
    }
    let mut text = match utf16_order(&bytes) {
        Some(unit) => {
            let units = bytes.chunks(2).map(|pair| pair.try_into().map_or(0xfffd, unit));
            char::decode_utf16(units)
                .map(|character| character.unwrap_or(char::REPLACEMENT_CHARACTER))
                .collect()
        }
        None => String::from_utf8(bytes)
            .unwrap_or_else(|error| error.as_bytes().iter().map(windows_1252).collect()),
    };
    let head = &text.as_bytes()[..text.len().min(4096)];
    if head.contains(&0) {
        return Err(Diagnostic::new(kind, format!("{name} is not a text file"))
            .help("save it as plain text, in UTF-8"));
    }
    if head.windows(2).any(|pair| pair[0] == b'\r' && !matches!(pair[1], b'\n' | b'\r')) {
        text = text.replace("\r\n", "\n").replace('\r', "\n");
    }
    let marks = text.len() - text.trim_start_matches('\u{feff}').len();
    text.drain(..marks);
    // DOS ends a file with Ctrl-Z.
    text.truncate(text.trim_end_matches('\u{1a}').len());
    Ok(text)
}

/// How to read two bytes, if the text is UTF-16. Without a byte order mark, the zero half of a plain letter tells.
pub fn utf16_order(bytes: &[u8]) -> Option<fn([u8; 2]) -> u16> {
    match bytes {
        [0xff, 0xfe, ..] | [1..=0x7f, 0, ..] => Some(u16::from_le_bytes),
        [0xfe, 0xff, ..] | [0, 1..=0x7f, ..] => Some(u16::from_be_bytes),
        _ => None,
    }
}

fn windows_1252(&byte: &u8) -> char {
    match byte {
        0x80..=0x9f => WINDOWS_1252
            .chars()
            .nth(usize::from(byte - 0x80))
            .unwrap_or(char::REPLACEMENT_CHARACTER),
        _ => char::from(byte),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(bytes: &[u8]) -> String {
        decode("file", bytes.to_vec(), Kind::Input).unwrap_or_else(|error| error.message.clone())
    }

    #[test]
    fn every_encoding_gives_the_same_text() {
        assert_eq!(read("\u{feff}é 1\n".as_bytes()), "é 1\n");
        assert_eq!(read(b"\xe9 \x96\n"), "é –\n");
        assert_eq!(read(b"\xff\xfe\xe9\x00\n\x00"), "é\n");
        assert_eq!(read(b"\xfe\xff\x00\xe9\x00\n"), "é\n");
        assert_eq!(read(b"1\x00\n\x00"), "1\n");
        assert_eq!(read(b"1\r2\r\x1a"), "1\n2\n");
    }

    #[test]
    fn binary_files_are_named() {
        assert_eq!(
            read(b"\x12\x00ACROSS&DOWN\x00"),
            "file is an Across Lite crossword, not plain text"
        );
        assert_eq!(read(b"\x89PNG\r\n\x1a\n\x00\x00"), "file is not a text file");
    }
}
