//! The walk over pest's pairs. It goes in text order, and stops at the first fault.

use std::cell::{Cell, RefCell};
use std::sync::Arc;

use super::tokens::Token;
use super::tree::Name;
use super::{MAX_CHAIN, MAX_NESTING, Rule, fault};
use crate::diagnostic::{Diagnostic, Kind, Result, Source, Span};
use crate::stack::with_stack;

/// A token, with those inside it.
#[derive(Clone, Copy)]
pub struct Pair<'a> {
    text: &'a str,
    tokens: &'a [Token],
}

impl<'a> Pair<'a> {
    /// The first of some tokens of a text, if there is one.
    pub fn first(text: &'a str, tokens: &'a [Token]) -> Option<Self> {
        Some(Pair { text, tokens: &tokens[..tokens.first()?.size as usize] })
    }

    pub fn as_rule(&self) -> Rule {
        self.tokens[0].rule
    }

    pub fn as_str(&self) -> &'a str {
        &self.text[self.tokens[0].start as usize..self.tokens[0].end as usize]
    }

    /// The pairs directly inside it.
    pub fn inner(self) -> impl Iterator<Item = Pair<'a>> {
        let mut rest = &self.tokens[1..];
        std::iter::from_fn(move || {
            Pair::first(self.text, rest).inspect(|pair| rest = &rest[pair.tokens.len()..])
        })
    }

    /// The pairs inside it at any depth.
    pub fn descendants(self) -> impl Iterator<Item = Pair<'a>> {
        (1..self.tokens.len()).filter_map(move |at| Pair::first(self.text, &self.tokens[at..]))
    }
}

/// Turns pairs into the tree. Its methods are in `statement` and `expression`.
pub struct Builder<'a> {
    pub source: &'a Arc<Source>,
    /// The part of the source that pest saw.
    pub range: Span,
    /// The lines of blocks that pest saw as `_`, since they do not parse.
    pub broken: &'a [Span],
    /// Those met so far.
    pub strings: RefCell<Vec<Span>>,
    nesting: Cell<usize>,
    chain: Cell<usize>,
}

/// The pairs inside one pair. Reaching one that marks a fault gives its error.
pub struct Children<'a> {
    builder: &'a Builder<'a>,
    parent: Rule,
    pub span: Span,
    text: &'a str,
    rest: &'a [Token],
}

impl<'a> Builder<'a> {
    pub fn new(source: &'a Arc<Source>, range: Span, broken: &'a [Span]) -> Self {
        let strings = RefCell::default();
        Self { source, range, broken, strings, nesting: Cell::new(0), chain: Cell::new(0) }
    }

    /// It may take in trailing space, unless the pair ends in a token or a bracket.
    pub fn span(&self, pair: &Pair) -> Span {
        let Token { start, end, .. } = pair.tokens[0];
        Span { start: self.range.start + start, end: self.range.start + end }
    }

    pub fn children(&'a self, pair: Pair<'a>) -> Children<'a> {
        Children {
            builder: self,
            parent: pair.as_rule(),
            span: self.span(&pair),
            text: pair.text,
            rest: &pair.tokens[1..],
        }
    }

    pub fn error(
        &self,
        span: Span,
        message: impl Into<String>,
        label: impl Into<String>,
    ) -> Diagnostic {
        Diagnostic::new(Kind::Rules, message).label(self.source.at(span), label)
    }

    /// A word that is being given a meaning.
    pub fn name(&self, pair: Pair) -> Result<Name> {
        let (text, span) = (pair.as_str(), self.span(&pair));
        if is_reserved(text) {
            return Err(self
                .error(
                    span,
                    format!("`{text}` is a reserved word, so it cannot be a name"),
                    "reserved",
                )
                .help(format!("choose another name, such as `{text}_`")));
        }
        if cell_numbers(text).is_some() {
            return Err(self
                .error(span, format!("`{text}` is always a cell, so it cannot be a name"), "a cell")
                .help("choose another name"));
        }
        Ok(Name { text: text.to_owned(), span })
    }

    /// Builds something one level further in, which is a chain of `links` operands and operators.
    pub fn nested<T>(
        &self,
        span: Span,
        links: usize,
        build: impl FnOnce() -> Result<T>,
    ) -> Result<T> {
        let (nesting, chain) = (self.nesting.get(), self.chain.get());
        if nesting >= MAX_NESTING {
            return Err(self.too_deep(Span { end: span.start, ..span }));
        }
        if chain + links > MAX_CHAIN {
            let message = format!(
                "this expression passes the limit of {MAX_CHAIN} operands and operators in a row"
            );
            return Err(Diagnostic::new(Kind::Limit, message)
                .label(self.source.at(span), "too long")
                .help("put the operands in a list: `sum([a, b, c])`, `all([a, b, c])` or `any([a, b, c])`"));
        }
        self.nesting.set(nesting + 1);
        self.chain.set(chain + links);
        let built = with_stack(build);
        self.nesting.set(nesting);
        self.chain.set(chain);
        built
    }

    pub fn too_deep(&self, span: Span) -> Diagnostic {
        Diagnostic::new(
            Kind::Limit,
            format!("brackets and blocks pass the limit of {MAX_NESTING} inside one another"),
        )
        .label(self.source.at(span), "too deep")
        .help("name the inner parts with `let` or `def`")
    }
}

impl<'a> Children<'a> {
    pub fn len(&self) -> usize {
        let size = |at: usize| self.rest.get(at).map(|token| at + token.size as usize);
        std::iter::successors(size(0), |&at| size(at)).count()
    }

    pub fn peek(&self) -> Option<Pair<'a>> {
        Pair::first(self.text, self.rest)
    }

    fn next_if(&mut self, is_wanted: impl Fn(&Pair) -> bool) -> Option<Pair<'a>> {
        self.peek().filter(is_wanted).inspect(|pair| self.rest = &self.rest[pair.tokens.len()..])
    }

    pub fn next(&mut self) -> Result<Option<Pair<'a>>> {
        let Some(pair) = self.next_if(|_| true) else { return Ok(None) };
        if fault::is_fault(pair.as_rule()) {
            return Err(self.fault(pair.as_rule(), self.builder.span(&pair).start));
        }
        Ok(Some(pair))
    }

    /// The next pair, where the grammar promises one.
    pub fn required(&mut self) -> Result<Pair<'a>> {
        Ok(self.next()?.expect("the grammar puts a pair or a fault here"))
    }

    /// The next pair, if it is of this rule.
    pub fn optional(&mut self, rule: Rule) -> Option<Pair<'a>> {
        self.next_if(|pair| pair.as_rule() == rule)
    }

    /// Reports a fault that follows the last real pair, such as a missing bracket.
    pub fn finish(mut self) -> Result<()> {
        self.next().map(drop)
    }

    pub fn fault(&self, missing: Rule, at: u32) -> Diagnostic {
        fault::explain(self.builder, missing, at as usize, self.parent, self.span.start as usize)
    }
}

pub const RESERVED_WORDS: [&str; 16] = [
    "for", "if", "then", "else", "in", "is", "let", "aux", "print", "not", "and", "or", "implies",
    "iff", "div", "mod",
];

pub fn is_reserved(word: &str) -> bool {
    RESERVED_WORDS.contains(&word)
}

/// The digits of the row, the column and the layer, if the word is a cell such as `r3c4` or `r3c4l2`.
pub fn cell_numbers(word: &str) -> Option<[&str; 3]> {
    let is_number =
        |digits: &&str| !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit());
    let (row, rest) = word.strip_prefix('r')?.split_once('c')?;
    let (col, layer) = rest.split_once('l').unwrap_or((rest, "1"));
    Some([row, col, layer]).filter(|numbers| numbers.iter().all(is_number))
}
