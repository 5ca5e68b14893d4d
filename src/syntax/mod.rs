//! Rules text to a tree, by way of `grammar/puz.pest`.

mod expression;
mod fault;
mod pairs;
mod statement;
#[cfg(test)]
mod tests;
pub mod tree;

use std::sync::Arc;

use pest::Parser;
use pest::error::InputLocation;

use crate::diagnostic::{Diagnostic, Kind, Result, Source, Span};
use grammar::{Grammar, Rule};
use pairs::Builder;

mod grammar {
    #[derive(pest_derive::Parser)]
    #[grammar = "grammar/puz.pest"]
    pub struct Grammar;
}

/// The most bytes in a rules file.
const MAX_SIZE: usize = 8 << 20;
/// The most brackets, blocks and `else`s inside one another.
const MAX_NESTING: usize = 200;
/// The most operands and operators in an expression, with those of the expressions around it. It bounds a tree's depth.
const MAX_CHAIN: usize = 2000;

/// Parses a whole rules file.
pub fn parse(source: &Arc<Source>) -> Result<tree::File> {
    if source.text.len() > MAX_SIZE {
        let message = format!(
            "{} is larger than the limit of {} MB for a rules file",
            source.name,
            MAX_SIZE >> 20
        );
        return Err(Diagnostic::new(Kind::Limit, message).help("keep large data in an input file"));
    }
    parse_range(source, Span::new(0, source.text.len()))
}

/// Parses the statements in a range of bytes. The tree's spans count from the start of the source.
pub fn parse_range(source: &Arc<Source>, range: Span) -> Result<tree::File> {
    let builder = Builder::new(source, range);
    match Grammar::parse(Rule::file, source.slice(range)) {
        Ok(mut pairs) => {
            let file = pairs.next().expect("the grammar yields one file");
            let built = match undecodable_string(&file) {
                Some(string) => Err(builder.error(builder.span(&string), "not UTF-8", "here")),
                None => builder.file(file),
            };
            built.map_err(Diagnostic::or_undecodable)
        }
        // The grammar accepts any text, so pest gives up only when its stack runs low.
        Err(error) => {
            let (InputLocation::Pos(at) | InputLocation::Span((at, _))) = error.location;
            let at = range.start as usize + at;
            Err(builder.too_deep(Span::new(at, at)))
        }
    }
}

/// A string with a byte that could not be decoded. A title may have one, and input text is left to its reader.
fn undecodable_string<'a>(file: &pairs::Pair<'a>) -> Option<pairs::Pair<'a>> {
    let is_damaged = |pair: &pairs::Pair| pair.as_str().contains(char::REPLACEMENT_CHARACTER);
    let statements = file
        .clone()
        .into_inner()
        .filter(|pair| !matches!(pair.as_rule(), Rule::puzzle | Rule::example | Rule::supply));
    let mut parts = statements.filter(is_damaged).flat_map(|pair| pair.into_inner().flatten());
    parts.find(|pair| {
        matches!(pair.as_rule(), Rule::characters | Rule::raw_text) && is_damaged(pair)
    })
}
