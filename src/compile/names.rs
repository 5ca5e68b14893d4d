//! Where each name is defined and used, for editors. An ordinary run records none of it.

use std::sync::Arc;

use crate::diagnostic::{Place, Source, Span};
use crate::syntax::tree;

#[derive(Debug, Default)]
pub struct Names {
    /// The files that are used, and last the main one. The library's are not among them.
    pub files: Vec<(Arc<Source>, tree::File)>,
    pub definitions: Vec<Definition>,
    pub uses: Vec<Use>,
}

#[derive(Debug, Clone)]
pub struct Definition {
    pub name: String,
    pub kind: NameKind,
    /// The name, or for the board and its sizes what follows `board`. What is written in Rust has none.
    pub place: Option<Place>,
    /// The top-level statement that it is in.
    pub statement: Option<Place>,
    /// The `##` lines above that statement, if that declares it.
    pub doc: String,
    /// A parameter's function or a member's enum, as a position among the definitions.
    pub owner: Option<usize>,
    /// The part of the main file that can name it.
    pub scope: Option<Span>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum NameKind {
    Given,
    Setting,
    Find,
    Aux,
    Let,
    Type,
    Enum,
    Member,
    Def,
    Parameter,
    LoopVariable,
    /// A `let` or an `aux` in a block.
    Local,
    /// The board, or one of its sizes.
    Board,
    Builtin,
    Constant,
}

#[derive(Debug, Clone)]
pub struct Use {
    pub place: Place,
    /// A position among the definitions.
    pub definition: usize,
}

impl Names {
    /// The name that touches a byte, and the position of its definition.
    pub fn at(&self, source: &Arc<Source>, offset: u32) -> Option<(Span, usize)> {
        let uses = self.uses.iter().map(|each| (&each.place, each.definition));
        let definitions = self.definitions.iter().zip(0..);
        let spelt_out = definitions.filter(|(each, _)| each.kind != NameKind::Board);
        let definitions = spelt_out.filter_map(|(each, at)| Some((each.place.as_ref()?, at)));
        let touches = |place: &Place| {
            Arc::ptr_eq(&place.source, source)
                && (place.span.start..=place.span.end).contains(&offset)
        };
        uses.chain(definitions).find(|each| touches(each.0)).map(|(place, at)| (place.span, at))
    }
}
