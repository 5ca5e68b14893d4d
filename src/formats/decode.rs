//! Bytes to text: UTF-8, or UTF-16 with a byte order mark.
//!
//! A byte that cannot be decoded becomes U+FFFD. Titles and comments may hold that, but no value may.

use std::sync::Arc;

use crate::diagnostic::{Diagnostic, Kind, Result, Source};

/// The text of the file called `name`. `kind` says whose fault an error is.
pub fn decode(name: impl Into<String>, bytes: &[u8], kind: Kind) -> Result<Arc<Source>> {
    let name = name.into();
    if bytes.len() > Source::MAX_SIZE {
        let message = format!("{name} is larger than the limit of {} MB", Source::MAX_SIZE >> 20);
        return Err(Diagnostic::new(Kind::Limit, message));
    }
    if kind == Kind::Input && is_spreadsheet(bytes) {
        return Ok(Source::new(&*name, spreadsheet_text(&name, bytes)?));
    }
    let text = super::encoding::text_of(bytes);
    check_is_text(&name, &text, kind)?;
    Ok(Source::new(name, with_plain_line_ends(&text)))
}

/// Both kinds are ZIP archives.
pub fn is_spreadsheet(start: &[u8]) -> bool {
    cfg!(feature = "spreadsheets") && start.starts_with(b"PK\x03\x04")
}

#[cfg(feature = "spreadsheets")]
pub fn spreadsheet_text(name: &str, bytes: &[u8]) -> Result<String> {
    super::spreadsheet::csv(name, bytes).map(|text| with_plain_line_ends(&text))
}

#[cfg(not(feature = "spreadsheets"))]
pub fn spreadsheet_text(_: &str, _: &[u8]) -> Result<String> {
    unreachable!("no file `is_spreadsheet`")
}

pub fn check_is_text(name: &str, text: &str, kind: Kind) -> Result<()> {
    if !text.contains('\0') {
        return Ok(());
    }
    Err(Diagnostic::new(kind, format!("{name} is not a text file")).help(match kind {
        Kind::Rules => "save it as plain text in UTF-8; a crossword that ends in .puz is not rules",
        _ => "save it as plain text in UTF-8, or a spreadsheet as .xlsx, .ods or CSV",
    }))
}

/// The text with `\n` at each line end. A program that writes `\r\n` in text mode on Windows doubles the `\r`.
pub fn with_plain_line_ends(text: &str) -> String {
    if !text.contains('\r') {
        return text.to_owned();
    }
    text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', "\n")
}
