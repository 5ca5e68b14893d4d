//! Trees to code: finds what each name stands for, and refuses what no instance could make right.

mod arguments;
mod expressions;
mod lines;
mod names;
mod statements;

use std::collections::VecDeque;

pub(super) use arguments::{Matched, match_arguments};

use super::code::{Local, Mention, Site, Unit};
use super::embedded::LibraryItem;
use super::load::Parsed;
use super::{File, Program};
use crate::diagnostic::{Diagnostic, Kind, Result, Span};
use crate::syntax::tree;
use names::Scope;

/// The files come in an order in which each follows those that it uses; the last is the main one.
pub(super) fn resolve(files: &[Parsed]) -> Result<Program> {
    let mut resolver = Resolver::default();
    for file in files {
        resolver.program.files.push(File { source: file.source.clone(), origin: file.origin });
        resolver.scopes.push(Scope::using(&file.uses, &resolver.scopes));
    }
    resolver.declare_file(files, files.len() - 1, &mut vec![false; files.len()])?;
    resolver.define_file(files, files.len() - 1, &mut vec![false; files.len()])?;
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
    /// Listed when a name is first looked for there.
    library: Option<Vec<LibraryItem>>,
    /// Statements of the library that are declared and not yet resolved, with their files.
    pending: VecDeque<(usize, tree::Statement)>,

    // The statement being resolved.
    file: usize,
    locals: Vec<String>,
    most_locals: usize,
    mentions: Vec<Mention>,
    depth: usize,
}

impl Resolver {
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
        self.locals.push(name.text.clone());
        self.most_locals = self.most_locals.max(self.locals.len());
        Local { slot: self.locals.len() - 1, name: name.text.clone() }
    }
}
