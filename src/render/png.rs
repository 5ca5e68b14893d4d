//! An SVG document as a PNG file, with a font of its own.

use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg::{Font, FontData, FontKey, FontResolver, Options, Resolvers, Tree};

use crate::diagnostic::{Diagnostic, Kind, Result};

/// Pixels to each unit of the document, which keeps a board crisp on a fine screen.
const SCALE: f32 = 2.0;
/// A larger picture is scaled down, so that its pixels take at most 128 MB.
const MAX_PIXELS: f32 = 32e6;
/// Each text or symbol takes some kilobytes while it is drawn.
const MAX_ELEMENTS: usize = 50_000;

pub fn png(svg: &str) -> Result<Vec<u8>> {
    let failed = |why: &dyn std::fmt::Display| {
        Diagnostic::new(Kind::Limit, format!("cannot make a PNG of this picture: {why}"))
            .help("use SVG instead")
    };
    if svg.lines().count() > MAX_ELEMENTS {
        return Err(failed(&format!("it passes the limit of {MAX_ELEMENTS} marks")));
    }
    let resolvers = Resolvers { font: &EmbeddedFont, ..Resolvers::default() };
    let tree =
        Tree::from_str(svg, &Options::default(), &resolvers).map_err(|error| failed(&error))?;
    let (width, height) = (tree.size().width(), tree.size().height());
    let scale = SCALE.min((MAX_PIXELS / (width * height)).sqrt());
    let pixels = |length: f32| (length * scale).ceil() as u32;
    let mut image =
        Pixmap::new(pixels(width), pixels(height)).ok_or_else(|| failed(&"it is too large"))?;
    resvg::render(&tree, Transform::from_scale(scale, scale), &mut image.as_mut());
    image.encode_png().map_err(|error| failed(&error))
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
