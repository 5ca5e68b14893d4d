//! Rules text to a tree, by way of `grammar/puz.pest`.

pub mod cursor;
mod expression;
mod fault;
mod pairs;
mod recovery;
mod skim;
mod statement;
#[cfg(test)]
mod tests;
mod tokens;
pub mod tree;

use std::sync::Arc;

pub use fault::STATEMENT_WORDS;
pub use pairs::RESERVED_WORDS;

use crate::diagnostic::{Diagnostic, Kind, Result, Source, Span};
use grammar::{Grammar, Rule};

type PestPair<'a> = pest::iterators::Pair<'a, Rule>;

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

/// Parses a whole rules file. The first error carries the others.
pub fn parse(source: &Arc<Source>) -> Result<tree::File> {
    let (file, errors) = parse_leniently(source);
    Diagnostic::fail_with(errors).map(|()| file)
}

/// Parses a whole rules file. What has an error becomes a [`tree::Broken`] node.
pub fn parse_leniently(source: &Arc<Source>) -> (tree::File, Vec<Diagnostic>) {
    let span = source.whole().span;
    if source.text.len() <= MAX_SIZE {
        return recovery::parse(source, span, None);
    }
    let message = format!(
        "{} is larger than the limit of {} MB for a rules file",
        source.name,
        MAX_SIZE >> 20
    );
    let error = Diagnostic::new(Kind::Limit, message).help("keep large data in an input file");
    let statements = vec![tree::Statement::rest_of_file(span)];
    (tree::File { statements, comments: Vec::new() }, vec![error])
}

/// Parses the statements in a range of a built-in file, from the tokens that `build.rs` packed for
/// it. The tree's spans count from the start of the source.
pub fn parse_packed(source: &Arc<Source>, range: Span, packed: &[u8]) -> Result<tree::File> {
    let tokens = packed.as_chunks().0.iter().map(tokens::Token::unpack).collect();
    let (file, errors) = recovery::parse(source, range, Some(tokens));
    Diagnostic::fail_with(errors).map(|()| file)
}
