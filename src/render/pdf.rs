//! SVG documents as the pages of a PDF file. Shapes stay shapes, and text stays text.

use krilla::color::rgb;
use krilla::geom::{PathBuilder, Point, Transform};
use krilla::metadata::Metadata;
use krilla::num::NormalizedF32;
use krilla::page::PageSettings;
use krilla::paint::{Fill, FillRule, LineCap, LineJoin, Paint, Stroke, StrokeDash};
use krilla::surface::Surface;
use krilla::text::{Font, GlyphId, KrillaGlyph};
use resvg::tiny_skia::PathSegment;
use resvg::usvg::{self, Node};

use super::typeset::{failure, typeset};
use crate::diagnostic::Result;

/// The width of a text's last glyph, which places nothing, for each unit of font size.
const LAST_ADVANCE: f32 = 0.6;

/// A unit of each document is a point.
pub fn pdf(title: Option<&str>, pages: impl IntoIterator<Item = String>) -> Result<Vec<u8>> {
    let font = Font::new(dejavu::sans::regular().into(), 0).expect("the embedded font is sound");
    let mut document = krilla::Document::new();
    let metadata = Metadata::new().creator("puz".into());
    document.set_metadata(title.into_iter().fold(metadata, |it, title| it.title(title.into())));
    for svg in pages {
        let tree = typeset(&svg, "PDF")?;
        let size = PageSettings::from_wh(tree.size().width(), tree.size().height());
        let mut page =
            document.start_page_with(size.ok_or_else(|| failure("PDF", &"it is empty"))?);
        group(&mut page.surface(), tree.root(), &font);
    }
    document.finish().map_err(|error| failure("PDF", &error))
}

fn group(surface: &mut Surface, within: &usvg::Group, font: &Font) {
    let usvg::Transform { sx, ky, kx, sy, tx, ty } = within.transform();
    surface.push_transform(&Transform::from_row(sx, ky, kx, sy, tx, ty));
    surface.push_opacity(opacity(within.opacity()));
    for node in within.children() {
        match node {
            Node::Group(inner) => group(surface, inner, font),
            Node::Path(shape) => path(surface, shape),
            Node::Text(text) => text.layouted().iter().for_each(|it| span(surface, it, font)),
            Node::Image(_) => {}
        }
    }
    surface.pop();
    surface.pop();
}

fn path(surface: &mut Surface, shape: &usvg::Path) {
    let mut builder = PathBuilder::new();
    for segment in shape.data().segments() {
        match segment {
            PathSegment::MoveTo(to) => builder.move_to(to.x, to.y),
            PathSegment::LineTo(to) => builder.line_to(to.x, to.y),
            PathSegment::QuadTo(a, to) => builder.quad_to(a.x, a.y, to.x, to.y),
            PathSegment::CubicTo(a, b, to) => builder.cubic_to(a.x, a.y, b.x, b.y, to.x, to.y),
            PathSegment::Close => builder.close(),
        }
    }
    if let Some(path) = builder.finish().filter(|_| shape.is_visible()) {
        surface.set_fill(shape.fill().map(fill));
        surface.set_stroke(shape.stroke().map(stroke));
        surface.draw_path(&path);
    }
}

/// Our text is never turned, and stays on one baseline.
fn span(surface: &mut Surface, span: &usvg::layout::Span, font: &Font) {
    let (placed, size) = (&span.positioned_glyphs, span.font_size.get());
    let Some(start) = placed.first().map(|glyph| glyph.transform()) else { return };
    let (mut text, mut glyphs) = (String::new(), Vec::new());
    for (position, glyph) in placed.iter().enumerate() {
        let (at, from) = (glyph.transform(), text.len());
        let next = placed.get(position + 1);
        let advance = next.map_or(LAST_ADVANCE, |next| (next.transform().tx - at.tx) / size);
        text += &glyph.text;
        let (id, rise) = (GlyphId::new(glyph.id.0), (start.ty - at.ty) / size);
        glyphs.push(KrillaGlyph::new(id, advance, 0.0, rise, 0.0, from..text.len(), None));
    }
    surface.set_fill(span.fill.as_ref().map(fill));
    surface.set_stroke(span.stroke.as_ref().map(stroke));
    let start = Point::from_xy(start.tx, start.ty);
    surface.draw_glyphs(start, &glyphs, font.clone(), &text, size, false);
}

fn fill(fill: &usvg::Fill) -> Fill {
    let rule = match fill.rule() {
        usvg::FillRule::NonZero => FillRule::NonZero,
        usvg::FillRule::EvenOdd => FillRule::EvenOdd,
    };
    Fill { paint: paint(fill.paint()), opacity: opacity(fill.opacity()), rule }
}

fn stroke(stroke: &usvg::Stroke) -> Stroke {
    let dash = |array: &[f32]| StrokeDash { array: array.into(), offset: stroke.dashoffset() };
    Stroke {
        paint: paint(stroke.paint()),
        width: stroke.width().get(),
        miter_limit: stroke.miterlimit().get(),
        line_cap: match stroke.linecap() {
            usvg::LineCap::Butt => LineCap::Butt,
            usvg::LineCap::Round => LineCap::Round,
            usvg::LineCap::Square => LineCap::Square,
        },
        line_join: match stroke.linejoin() {
            usvg::LineJoin::Round => LineJoin::Round,
            usvg::LineJoin::Bevel => LineJoin::Bevel,
            _ => LineJoin::Miter,
        },
        opacity: opacity(stroke.opacity()),
        dash: stroke.dasharray().map(dash),
    }
}

/// Our pictures have only plain colours.
fn paint(paint: &usvg::Paint) -> Paint {
    let colour =
        if let usvg::Paint::Color(colour) = paint { *colour } else { usvg::Color::black() };
    rgb::Color::new(colour.red, colour.green, colour.blue).into()
}

fn opacity(opacity: usvg::Opacity) -> NormalizedF32 {
    NormalizedF32::new(opacity.get()).unwrap_or(NormalizedF32::ONE)
}
