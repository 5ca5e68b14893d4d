//! Rules in the one style.

use super::Error;
use crate::diagnostic::Kind;
use crate::formats;
use crate::formatter;

/// The same rules, with the same comments, laid out as `puz fmt` does. Line ends stay of the kind that the
/// text has. It is an error if the text does not parse, and errors call it `name`.
///
/// ```
/// assert_eq!(puz::format_rules("rules", "find x:1 .. 9")?, "find x: 1..9\n");
/// # Ok::<(), puz::Error>(())
/// ```
pub fn format_rules(name: &str, text: &str) -> Result<String, Error> {
    let source = formats::decode(name, text.as_bytes(), Kind::Rules).map_err(Error::new)?;
    let tidy = formatter::format(&source).map_err(Error::new)?;
    Ok(if text.contains("\r\n") { tidy.replace('\n', "\r\n") } else { tidy })
}
