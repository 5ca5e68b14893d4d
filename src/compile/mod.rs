//! Rules and givens to a model.
//!
//! [`Program::load`] reads the files and resolves every name, once for any number of instances.
//! The evaluator then runs that code: with unknowns it makes a model, and with a solution it prints
//! and draws. Top-level names are worked out when first needed, so their order does not matter.

mod builtins;
mod check;
mod code;
mod declaration;
mod demands;
mod drawn;
mod embedded;
mod evaluate;
mod fault;
mod format;
mod indices;
mod instance;
mod load;
mod names;
mod open;
pub mod printer;
mod reference;
mod resolve;
mod schema;
mod sheet;
mod taste;
mod usage;

use std::sync::Arc;

pub use check::Checked;
pub use declaration::{Declaration, Extent, Layout, Supply};
pub use demands::{Demands, Statement};
pub use embedded::{
    Summary, codec_library, codecs, genre, genres, library_files, stated_formats, summaries,
};
pub use format::{FormatStatement, format_statements};
pub use instance::{Footprint, Options};
pub use load::ReadFile;
pub use names::{Definition, NameKind, Names};
pub use open::{Laid, OpenOptions, Opened, Opening};
pub use printer::Printer;
pub use reference::{Word, WrittenGiven, reference};
pub use taste::Preferences;

use crate::diagnostic::{Diagnostic, Place, Source};
use code::{Block, BoardStatement, Def, Expr, Given, Global, Rule, Site, Technique, Unit};

/// Rules that are ready for any instance, unless they have errors.
#[derive(Debug, Default)]
pub struct Program {
    /// How deep calls may lie, if not as deep as the platform allows.
    pub call_depth: Option<usize>,
    files: Vec<File>,
    /// The title, and then the other names that the genre goes by.
    titles: Vec<String>,
    doc: String,
    board: Option<BoardStatement>,
    globals: Vec<Global>,
    defs: Vec<Def>,
    givens: Vec<Given>,
    /// The givens as the reader sees them.
    declarations: Vec<Declaration>,
    /// The top-level `find`s and `aux`es, as positions in `globals`.
    unknowns: Vec<usize>,
    /// The `let`s that have a type, as positions in `globals`, each with that type.
    typed_lets: Vec<(usize, Unit<Expr>)>,
    assertions: Vec<Unit<Block>>,
    rules: Vec<Unit<Rule>>,
    has_dropped_rules: bool,
    techniques: Vec<Unit<Technique>>,
    /// With whether it is maximised.
    objective: Option<(Unit<Expr>, bool)>,
    output: Option<Unit<(Block, Option<Block>)>>,
    draws: Vec<Unit<Block>>,
    taste: taste::Taste,
    example: Option<Place>,
    formats: Vec<FormatStatement>,
    errors: Vec<Diagnostic>,
    /// What the errors leave in doubt, taking all files together.
    doubts: resolve::Doubts,
}

#[derive(Debug)]
struct File {
    source: Arc<Source>,
    origin: Origin,
    has_board: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Origin {
    User,
    Genre,
    Library,
}

impl Program {
    pub fn titles(&self) -> &[String] {
        &self.titles
    }

    /// The `##` lines above `puzzle`.
    pub fn doc(&self) -> &str {
        &self.doc
    }

    /// In the order in which they were found.
    pub fn errors(&self) -> &[Diagnostic] {
        &self.errors
    }

    /// Whether an error in a `format` statement may only follow from another: one elsewhere, or one in those lines
    /// of the statement that are `left_out`.
    pub fn may_follow_from_errors(&self, error: &Diagnostic, left_out: &[Place]) -> bool {
        let Some(label) = error.labels.first() else { return !left_out.is_empty() };
        let word = label.place.text();
        let is_word = word.chars().all(|letter| letter.is_alphanumeric() || letter == '_');
        let is_declared = self.globals.iter().any(|global| global.name == word);
        let is_incomplete = self.doubts.has_givens || !left_out.is_empty();
        self.doubts.covers(word)
            || is_incomplete && (is_declared || !is_word)
            || left_out.iter().any(|line| line.text().contains(word))
    }

    pub fn has_objective(&self) -> bool {
        self.objective.is_some()
    }

    fn place(&self, site: Site) -> Place {
        self.files[site.file as usize].source.at(site.span)
    }

    fn origin(&self, site: Site) -> Origin {
        self.files[site.file as usize].origin
    }
}
