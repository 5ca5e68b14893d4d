//! Trees to code: finds what each name stands for, and refuses what no instance could make right.

mod arguments;
mod board;
mod expressions;
mod hybrids;
mod lines;
mod names;
mod statements;
mod techniques;

use std::collections::VecDeque;

pub(super) use arguments::{Matched, match_arguments};
pub(super) use lines::is_division;

use super::code::{Local, Mention, Site, Unit};
use super::load::Parsed;
use super::{File, Program};
use crate::diagnostic::{Diagnostic, Kind, Result, Span};
use crate::syntax::tree;
use names::Scope;

/// The files come in an order in which each follows those that it uses; the last is the main one.
pub(super) fn resolve(files: &[Parsed]) -> Result<Program> {
    let mut resolver = Resolver { main_file: files.len() - 1, ..Resolver::default() };
    for file in files {
        let (source, origin) = (file.source.clone(), file.origin);
        resolver.program.files.push(File { source, origin, has_board: false });
        resolver.scopes.push(Scope::using(&file.uses, &resolver.scopes));
    }
    resolver.choose_board(files)?;
    resolver.declare_file(files, files.len() - 1, &mut vec![false; files.len()])?;
    resolver
        .tell_apart(&Vec::from_iter(resolver.program.givens.iter().map(|given| given.global)))?;
    resolver.tell_apart(&resolver.program.unknowns.clone())?;
    resolver.define_file(files, files.len() - 1, &mut vec![false; files.len()])?;
    resolver.forget_what_is_outgrown();
    while let Some((file, statement)) = resolver.pending.pop_front() {
        resolver.file = file;
        resolver.define(&statement)?;
    }
    let mut program = resolver.program;
    program.declarations = program.describe_givens()?;
    Ok(program)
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

    // The statement being resolved.
    file: usize,
    locals: Vec<LocalName>,
    /// Whether it is `output` or `draw`, which show hidden clues.
    is_showing: bool,
    most_locals: usize,
    mentions: Vec<Mention>,
    depth: usize,
}

struct LocalName {
    text: String,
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

    /// Resolves the code of one top-level statement.
    fn unit<T>(&mut self, resolve: impl FnOnce(&mut Self) -> Result<T>) -> Result<Unit<T>> {
        let code = self.scoped(resolve)?;
        let (locals, mentions) =
            (std::mem::take(&mut self.most_locals), std::mem::take(&mut self.mentions));
        Ok(Unit { code, locals, mentions })
    }

    /// Forgets the local names that `resolve` binds.
    fn scoped<T>(&mut self, resolve: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let outer = self.locals.len();
        self.depth += 1;
        let result = super::evaluate::with_stack(self.depth, || resolve(self));
        self.depth -= 1;
        self.locals.truncate(outer);
        result
    }

    fn bind(&mut self, name: &tree::Name) -> Local {
        self.locals.push(LocalName { text: name.text.clone(), is_used: false, is_tested: false });
        self.most_locals = self.most_locals.max(self.locals.len());
        Local { slot: self.locals.len() - 1, name: name.text.clone() }
    }
}
