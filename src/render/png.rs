//! An SVG document as a PNG file.

use resvg::tiny_skia::{Pixmap, Transform};

use super::typeset::{failure, typeset};
use crate::diagnostic::Result;

/// Pixels to each unit of the document, which keeps a board crisp on a fine screen.
const SCALE: f32 = 2.0;
/// A larger picture is scaled down, so that its pixels take at most 128 MB.
const MAX_PIXELS: f32 = 32e6;

pub fn png(svg: &str) -> Result<Vec<u8>> {
    let tree = typeset(svg, "PNG")?;
    let (width, height) = (tree.size().width(), tree.size().height());
    let scale = SCALE.min((MAX_PIXELS / (width * height)).sqrt());
    let pixels = |length: f32| (length * scale).ceil() as u32;
    let mut image = Pixmap::new(pixels(width), pixels(height))
        .ok_or_else(|| failure("PNG", &"it is too large"))?;
    resvg::render(&tree, Transform::from_scale(scale, scale), &mut image.as_mut());
    image.encode_png().map_err(|error| failure("PNG", &error))
}
