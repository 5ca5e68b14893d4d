//! What the reader needs to know of what it reads: the givens of some rules, or the finds of an answer.

use std::ops::Deref;

use super::importers;
use super::link::Link;
use super::tatham::Game;
use crate::compile::{Checked, Declaration, FormatStatement, Layout, Program};
use crate::diagnostic::{Diagnostic, MAX_ERRORS, Place, Result, in_text_order};
use crate::syntax::tree::{Line, LineKind};
use crate::value::{Given, Type, Value};

/// The `given`s of some rules.
///
/// `known` holds the value of each given, where it is known so far. A schema keeps no state, so the
/// reader may also try values out. It is an error if a given that is needed is not known.
pub trait Schema: Sync {
    /// Every given in order, settings too.
    fn declarations(&self) -> &[Declaration];

    fn ty(&self, given: usize, known: &[Option<Value>]) -> Result<Type>;

    fn layout(&self, given: usize, known: &[Option<Value>]) -> Result<Layout>;

    /// The value of the expression that the rules supply for it, not yet checked against its type.
    fn supplied(&self, given: usize, known: &[Option<Value>]) -> Result<Value>;

    /// The value that a new puzzle has for it if none is supplied, and where that is stated.
    fn usual(&self, _given: usize, _known: &[Option<Value>]) -> Result<Option<(Value, Place)>> {
        Ok(None)
    }

    /// Whether these values pass the `assert`s.
    fn accepts(&self, _givens: &[Given]) -> bool {
        true
    }

    /// The text of the `example`, if there is one.
    fn example(&self) -> Option<&Place> {
        None
    }

    /// Whether a place is in the rules file itself, and not in one that it `use`s.
    fn is_own(&self, _place: &Place) -> bool {
        true
    }

    /// The `format` statement of that name, if there is one.
    fn format(&self, _site: &str) -> Option<&FormatStatement> {
        None
    }

    /// What the `puzzlink` statement declares, if there is one.
    fn link(&self) -> Option<&Link>;

    /// What the `format tatham` statement declares, if there is one.
    fn game(&self) -> Option<&Game> {
        None
    }
}

/// A program with the formats of its links and game IDs.
#[derive(Debug)]
pub struct Readable {
    program: Program,
    link: Option<Link>,
    game: Option<Game>,
}

/// Every error of some rules, with those of their `format` statements.
pub fn errors(program: &Program) -> Vec<Diagnostic> {
    let statements = program.formats().iter().filter(|statement| statement.is_users);
    let own = statements.flat_map(|statement| format_errors(statement.clone(), program));
    program.errors().iter().cloned().chain(own).take(MAX_ERRORS).collect()
}

/// Every error or, if there is none, every warning.
pub fn lint(program: &Program, checked: &Checked) -> Vec<Diagnostic> {
    let errors = errors(program);
    let warnings = || [program.warnings(), checked.warnings.clone()].concat();
    in_text_order(if errors.is_empty() { warnings() } else { errors })
}

/// A format stops at its first error, so it is asked again without each line that has one.
fn format_errors(mut statement: FormatStatement, program: &Program) -> Vec<Diagnostic> {
    let source = statement.source.clone();
    let broken = statement.body.lines.extract_if(.., |it| matches!(it.kind, LineKind::Broken(_)));
    let (mut left_out, mut errors) = (Vec::from_iter(broken.map(|it| source.at(it.span))), vec![]);
    while left_out.len() < MAX_ERRORS
        && let Err(error) = importers::check(&statement, program.declarations())
    {
        let holds_it = |line: &Line| {
            error.labels.first().is_some_and(|label| source.at(line.span).contains(&label.place))
        };
        let line = statement.body.lines.iter().position(holds_it);
        errors.extend((!program.may_follow_from_errors(&error, &left_out)).then_some(error));
        let Some(line) = line else { break };
        left_out.push(source.at(statement.body.lines.remove(line).span));
    }
    errors
}

impl Readable {
    pub fn new(program: Program) -> Result<Self> {
        Diagnostic::fail_with(errors(&program))?;
        let game = program.format("tatham").cloned().map(Game::new);
        Ok(Self { game, link: program.format("puzzlink").cloned().map(Link::new), program })
    }
}

impl Deref for Readable {
    type Target = Program;

    fn deref(&self) -> &Program {
        &self.program
    }
}

impl Schema for Readable {
    fn declarations(&self) -> &[Declaration] {
        self.program.declarations()
    }

    fn ty(&self, given: usize, known: &[Option<Value>]) -> Result<Type> {
        self.program.ty(given, known)
    }

    fn layout(&self, given: usize, known: &[Option<Value>]) -> Result<Layout> {
        self.program.layout(given, known)
    }

    fn supplied(&self, given: usize, known: &[Option<Value>]) -> Result<Value> {
        self.program.supplied(given, known)
    }

    fn usual(&self, given: usize, known: &[Option<Value>]) -> Result<Option<(Value, Place)>> {
        self.program.usual(given, known)
    }

    fn accepts(&self, givens: &[Given]) -> bool {
        self.program.accepts(givens)
    }

    fn example(&self) -> Option<&Place> {
        self.program.example()
    }

    fn is_own(&self, place: &Place) -> bool {
        self.program.is_own(place)
    }

    fn format(&self, site: &str) -> Option<&FormatStatement> {
        self.program.format(site)
    }

    fn link(&self) -> Option<&Link> {
        self.link.as_ref()
    }

    fn game(&self) -> Option<&Game> {
        self.game.as_ref()
    }
}
