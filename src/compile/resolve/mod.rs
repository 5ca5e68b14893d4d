//! Trees to code: finds what each name stands for, and refuses what no instance could make right.
//!
//! It goes on after an error, and leaves [`ExprKind::Broken`](super::code::ExprKind) in place of what was wrong.

mod arguments;
mod board;
mod doubts;
mod expressions;
mod hybrids;
mod lines;
mod names;
mod record;
mod statements;
mod taste;
mod techniques;

use std::collections::VecDeque;

pub(super) use arguments::{Matched, match_arguments};
pub(super) use doubts::Doubts;
pub(super) use lines::is_division;

use super::code::{Local, Mention, Site, Unit};
use super::load::Parsed;
use super::{File, NameKind, Names, Program};
use crate::diagnostic::{Diagnostic, Kind, MAX_ERRORS, Result, Span};
use crate::stack::with_stack;
use crate::syntax::tree;
use names::Scope;
use record::Record;

/// The files come in an order in which each follows those that it uses; the last is the main one.
pub(super) fn resolve(
    files: &[Parsed],
    errors: Vec<Diagnostic>,
    records: bool,
) -> (Program, Names) {
    let (main_file, record) = (files.len() - 1, records.then(Record::default));
    let mut resolver = Resolver { main_file, record, ..Resolver::default() };
    resolver.program.errors = errors;
    for file in files {
        let (source, origin) = (file.source.clone(), file.origin);
        resolver.program.files.push(File { source, origin, has_board: false });
        resolver.scopes.push(Scope::using(&file.uses, &resolver.scopes));
    }
    resolver.choose_board(files);
    resolver.declare_file(files, main_file, &mut vec![false; files.len()]);
    resolver.tell_apart(&Vec::from_iter(resolver.program.givens.iter().map(|given| given.global)));
    resolver.tell_apart(&resolver.program.unknowns.clone());
    resolver.define_file(files, main_file, &mut vec![false; files.len()]);
    resolver.forget_what_is_outgrown();
    while let Some((file, statement)) = resolver.pending.pop_front() {
        resolver.file = file;
        resolver.define(&statement);
    }
    match resolver.program.describe_givens() {
        Ok(declarations) => resolver.program.declarations = declarations,
        Err(error) => resolver.report(error),
    }
    resolver.gather_doubts();
    (resolver.program, resolver.record.map(Record::finish).unwrap_or_default())
}

#[derive(Default)]
struct Resolver {
    program: Program,
    /// One for each of the program's files.
    scopes: Vec<Scope>,
    main_file: usize,
    /// The file of the `output` that holds so far.
    output_file: Option<usize>,
    /// Statements of the library that are declared and not yet resolved, with their files.
    pending: VecDeque<(usize, tree::Statement)>,
    record: Option<Record>,
    /// The names that are reported as unknown, with their files.
    unknowns: Vec<(usize, tree::Name)>,
    all_mentions: Vec<Mention>,

    // The statement being resolved.
    file: usize,
    locals: Vec<LocalName>,
    /// The text in which a local name that is bound now can be used.
    extent: Span,
    /// The words of its broken lines.
    doubtful_locals: Vec<String>,
    /// Whether it is `output` or `draw`, which show hidden clues.
    is_showing: bool,
    most_locals: usize,
    mentions: Vec<Mention>,
}

struct LocalName {
    text: String,
    span: Span,
    is_used: bool,
    /// Whether the code asks what kind of value it is, and so is ready for a hidden clue.
    is_tested: bool,
}

impl Resolver {
    fn written(&self, span: Span) -> &str {
        self.program.files[self.file].source.slice(span)
    }

    fn site(&self, span: Span) -> Site {
        Site { file: self.file as u32, span }
    }

    fn error(
        &self,
        span: Span,
        message: impl Into<String>,
        label: impl Into<String>,
    ) -> Diagnostic {
        Diagnostic::new(Kind::Rules, message).label(self.program.place(self.site(span)), label)
    }

    /// Code that several names share is resolved for each, and has its errors once.
    fn report(&mut self, error: Diagnostic) {
        let span = |error: &Diagnostic| error.labels.first().map(|label| label.place.span);
        let is_same = |other| span(other) == span(&error) && other.message == error.message;
        if self.program.errors.len() < MAX_ERRORS && !self.program.errors.iter().any(is_same) {
            self.program.errors.push(error);
        }
    }

    fn reported<T>(&mut self, result: Result<T>) -> Option<T> {
        result.map_err(|error| self.report(error)).ok()
    }

    fn enter(&mut self, statement: &tree::Statement) {
        self.extent = statement.span;
        self.doubtful_locals.clear();
        if let Some(record) = &mut self.record {
            record.statement = (statement.span, statement.doc.clone());
        }
    }

    /// Resolves the code of one top-level statement.
    fn unit<T>(&mut self, resolve: impl FnOnce(&mut Self) -> T) -> Unit<T> {
        let code = self.scoped(resolve);
        self.all_mentions.extend(&self.mentions);
        let (locals, mentions) =
            (std::mem::take(&mut self.most_locals), std::mem::take(&mut self.mentions));
        Unit { code, locals, mentions }
    }

    /// Forgets the local names that `resolve` binds.
    fn scoped<T>(&mut self, resolve: impl FnOnce(&mut Self) -> T) -> T {
        let (outer, extent) = (self.locals.len(), self.extent);
        let result = with_stack(|| resolve(self));
        self.locals.truncate(outer);
        self.extent = extent;
        result
    }

    fn bind(&mut self, name: &tree::Name, kind: NameKind) -> Local {
        self.record_definition(name, kind, None, Some(self.extent));
        let (text, span) = (name.text.clone(), name.span);
        self.locals.push(LocalName { text, span, is_used: false, is_tested: false });
        self.most_locals = self.most_locals.max(self.locals.len());
        Local { slot: self.locals.len() - 1, name: name.text.clone(), site: self.site(span) }
    }
}
