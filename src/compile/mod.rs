//! Rules and givens to a model.
//!
//! [`Program::load`] reads the files and resolves every name, once for any number of instances.
//! The evaluator then runs that code: with unknowns it makes a model, and with a solution it prints
//! and draws. Top-level names are worked out when first needed, so their order does not matter.

mod builtins;
mod code;
mod declaration;
mod drawn;
mod embedded;
mod evaluate;
mod fault;
mod format;
mod indices;
mod instance;
mod load;
pub mod printer;
mod reference;
mod resolve;
mod schema;
mod sheet;
mod usage;

use std::sync::Arc;

pub use declaration::{Declaration, Extent, Layout, Supply};
pub use embedded::{Summary, genre, genres, summaries};
pub use format::{FormatStatement, format_statements};
pub use instance::{Footprint, Options};
pub use load::ReadFile;
pub use printer::Printer;
pub use reference::{Word, reference};

use crate::diagnostic::{Place, Source};
use code::{Block, BoardStatement, Def, Expr, Given, Global, Rule, Site, Technique, Unit};

/// Rules that are ready for any instance.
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
    example: Option<Place>,
    formats: Vec<FormatStatement>,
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

    fn place(&self, site: Site) -> Place {
        self.files[site.file as usize].source.at(site.span)
    }

    fn origin(&self, site: Site) -> Origin {
        self.files[site.file as usize].origin
    }
}
