//! An SVG document as shapes and placed glyphs, in a font of its own.

use std::fmt::Display;

use resvg::usvg::{Font, FontData, FontKey, FontResolver, Options, Resolvers, Tree};

use crate::diagnostic::{Diagnostic, Kind, Result};

/// Each text or symbol takes some kilobytes while it is drawn.
const MAX_ELEMENTS: usize = 50_000;

/// `format` is what errors call the file that is being made.
pub fn typeset(svg: &str, format: &str) -> Result<Tree> {
    if svg.lines().count() > MAX_ELEMENTS {
        return Err(failure(format, &format!("it passes the limit of {MAX_ELEMENTS} marks")));
    }
    let resolvers = Resolvers { font: &EmbeddedFont, ..Resolvers::default() };
    Tree::from_str(svg, &Options::default(), &resolvers).map_err(|error| failure(format, &error))
}

pub fn failure(format: &str, why: &dyn Display) -> Diagnostic {
    Diagnostic::new(Kind::Limit, format!("cannot make a {format} of this picture: {why}"))
        .help("use SVG instead")
}

/// DejaVu Sans, whichever font is asked for.
struct EmbeddedFont;

impl FontResolver for EmbeddedFont {
    fn select_font(&self, _: &Font) -> Option<FontKey> {
        Some(FontKey(0))
    }

    fn select_fallback(&self, _: char, _: &Font, _: &[FontKey]) -> Option<FontKey> {
        None
    }

    fn load(&self, _: FontKey) -> Option<FontData> {
        Some(FontData::new(dejavu::sans::regular(), 0))
    }
}
