//! The givens of some rules, as they are written.

use crate::compile::{Declaration, Origin, Program};
use crate::diagnostic::Place;
use crate::syntax::{self, tree::Statement, tree::StatementKind};

pub struct WrittenGiven<'a> {
    pub declared: &'a Declaration,
    pub statement: String,
    pub doc: String,
    /// Whether it is a size that the `board` statement declares.
    pub is_size: bool,
    /// The `type` and `enum` statements that it needs, but for the library's.
    pub types: Vec<String>,
}

impl Program {
    /// A program keeps no trees, so this parses its files again.
    pub fn written_givens(&self) -> Vec<WrittenGiven<'_>> {
        let mut statements: Vec<(Place, Statement)> = Vec::new();
        for file in self.files.iter().filter(|file| file.origin != Origin::Library) {
            let own = syntax::parse_leniently(&file.source).0.statements;
            statements.extend(own.into_iter().map(|each| (file.source.at(each.span), each)));
        }
        let written = |position: usize| {
            let (given, declared) = (&self.givens[position], &self.declarations[position]);
            let (place, own) = statements.iter().find(|each| each.0.contains(&declared.place))?;
            let behind = self.globals_behind(&given.declared.mentions).into_iter();
            let needed = Vec::from_iter(behind.map(|global| self.place(self.globals[global].site)));
            let types = statements.iter().filter(|(place, each)| {
                matches!(each.kind, StatementKind::Type { .. } | StatementKind::Enum { .. })
                    && needed.iter().any(|name| place.contains(name))
            });
            let text = |place: &Place| place.text().replace('\r', "");
            Some(WrittenGiven {
                declared,
                statement: text(place),
                doc: Vec::from_iter(own.doc.lines().map(str::trim)).join(" "),
                is_size: matches!(own.kind, StatementKind::Board(_)),
                types: types.map(|(place, _)| text(place)).collect(),
            })
        };
        (0..self.declarations.len()).filter_map(written).collect()
    }
}
