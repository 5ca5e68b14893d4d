//! Pictures of puzzles and solutions.

use crate::render::{self, Scene};

/// A puzzle, a solution or a finding, ready to be drawn. The default is empty.
#[derive(Debug, Clone, Default)]
pub struct Picture {
    /// Side by side.
    pub(super) scenes: Vec<Scene>,
    pub(super) captions: Vec<String>,
}

/// What a terminal can show.
#[derive(Debug, Clone, Copy)]
pub struct Terminal(pub(super) render::Terminal);

impl Picture {
    pub(super) fn new(scenes: Vec<Scene>) -> Self {
        Self { scenes, captions: Vec::new() }
    }

    /// With a heading above it.
    #[must_use]
    pub fn title(mut self, title: impl Into<String>) -> Self {
        self.scenes.resize_with(self.scenes.len().max(1), Scene::default);
        self.scenes[0].title = Some(title.into());
        self
    }

    /// With one more line of text below it.
    #[must_use]
    pub fn caption(mut self, line: impl Into<String>) -> Self {
        self.captions.push(line.into());
        self
    }

    /// With another picture to its right.
    #[must_use]
    pub fn beside(mut self, other: Picture) -> Self {
        self.scenes.extend(other.scenes);
        self.captions.extend(other.captions);
        self
    }

    /// What has no place on a board, as lines whose columns are aligned with spaces.
    pub fn lines(&self) -> Vec<String> {
        self.scenes.iter().flat_map(|scene| scene.lines.iter().cloned()).collect()
    }

    /// Without its title, its [lines](Picture::lines) and its captions, for a page that sets text itself.
    #[must_use]
    pub fn boards(mut self) -> Self {
        self.captions.clear();
        for scene in &mut self.scenes {
            (scene.title, scene.lines) = (None, Vec::new());
        }
        self
    }

    /// In box-drawing characters. Text from the puzzle cannot send control codes.
    pub fn to_text(&self, terminal: Terminal) -> String {
        terminal.0.show(&self.scenes, &self.captions)
    }

    /// As an SVG document.
    pub fn to_svg(&self) -> String {
        render::svg(&self.scenes, &self.captions)
    }

    /// As the bytes of a PNG file. It needs the `png` feature, and no font on the machine.
    #[cfg(feature = "png")]
    pub fn to_png(&self) -> Result<Vec<u8>, super::Error> {
        render::png(&self.to_svg()).map_err(super::Error::new)
    }

    /// As the bytes of a PDF file, whose one page is just as large. It needs the `pdf` feature.
    #[cfg(feature = "pdf")]
    pub fn to_pdf(&self) -> Result<Vec<u8>, super::Error> {
        render::pdf(None, [self.to_svg()]).map_err(super::Error::new)
    }
}

impl Terminal {
    /// No colour, and 120 columns.
    pub fn new() -> Self {
        Self(render::Terminal { has_colour: false, width: 120 })
    }

    /// With colour or without.
    #[must_use]
    pub fn colour(self, has_colour: bool) -> Self {
        Self(render::Terminal { has_colour, ..self.0 })
    }

    /// So many columns wide. Messages wrap there, and wide boards are drawn more tightly.
    #[must_use]
    pub fn width(self, width: usize) -> Self {
        Self(render::Terminal { width, ..self.0 })
    }
}

impl Default for Terminal {
    fn default() -> Self {
        Self::new()
    }
}
