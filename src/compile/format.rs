//! Finds the `format` statements of some rules, and what the rules add to the puzzle that each is for.

use std::sync::Arc;

use super::code::{Clause, Expr, ExprKind, GlobalKind, Mention};
use super::load::Parsed;
use super::{Declaration, Origin, Program};
use crate::board::Lattice;
use crate::diagnostic::{Diagnostic, Kind, Place, Result, Source, Span};
use crate::syntax::{tree, tree::StatementKind};

/// A `format` statement, and what the rules around it mean for a puzzle in that format.
#[derive(Debug, Clone)]
pub struct FormatStatement {
    /// The name of the format.
    pub site: tree::Name,
    /// The genre's names there. The first is the one that is written.
    pub names: Vec<String>,
    pub source: Arc<Source>,
    pub body: tree::Block,
    /// Whether it is in a file of the user's, and so may have mistakes.
    pub is_users: bool,
    /// The first rule, if any, beyond those of the file that has the statement and those that it uses.
    pub added_rule: Option<Place>,
    /// The givens that are supplied beyond those files.
    pub supplied: Vec<usize>,
    /// The givens whose `groups` are all that the rules see of them, so that they cannot mind a wall.
    pub only_grouped: Vec<usize>,
    /// The token that takes a cell out of the board, if it may have holes.
    pub hole: Option<String>,
    /// The givens that have an entry for each cell of the board.
    pub grids: Vec<usize>,
}

/// For each format, the last statement in some files, of which each comes after those that it uses.
pub(super) fn declared(files: &[Parsed], program: &Program) -> Result<Vec<FormatStatement>> {
    let mut found: Vec<FormatStatement> = Vec::new();
    if program.board.as_ref().is_some_and(|board| board.lattice != Lattice::Square) {
        return Ok(found);
    }
    for (owner, file) in files.iter().enumerate().rev() {
        for (site, names, body) in format_statements(&file.tree) {
            if let Some(earlier) = found.iter().find(|each| each.site.text == site.text) {
                if !Arc::ptr_eq(&earlier.source, &file.source) {
                    continue;
                }
                let message = format!("a file can state the format `{}` only once", site.text);
                let place = file.source.at(site.span);
                return Err(Diagnostic::new(Kind::Rules, message).label(place, "here"));
            }
            let mut statement = FormatStatement {
                site: site.clone(),
                is_users: file.origin == Origin::User,
                names: names.iter().map(|name| name.text.clone()).collect(),
                source: Arc::clone(&file.source),
                body: body.clone(),
                added_rule: None,
                supplied: Vec::new(),
                only_grouped: (0..program.givens.len())
                    .filter(|&given| is_only_grouped(program, given))
                    .collect(),
                hole: program.board.as_ref().and_then(|board| board.hole.clone()),
                grids: (0..program.givens.len())
                    .filter(|&given| program.fills_board(&program.givens[given]))
                    .collect(),
            };
            let mut is_covered = vec![false; files.len()];
            is_covered[owner] = true;
            for (at, file) in files.iter().enumerate().rev() {
                match is_covered[at] {
                    true => file.uses.iter().for_each(|&used| is_covered[used] = true),
                    false => note_additions(file, program, &mut statement),
                }
            }
            found.push(statement);
        }
    }
    Ok(found)
}

/// The format, the names and the body of each statement.
pub fn format_statements(
    file: &tree::File,
) -> impl Iterator<Item = (&tree::Name, &Vec<tree::Name>, &tree::Block)> {
    file.statements.iter().filter_map(|statement| match &statement.kind {
        StatementKind::Format { site, names, body } => Some((site, names, body)),
        _ => None,
    })
}

/// Notes what a file changes in the puzzle that a statement was written for.
fn note_additions(file: &Parsed, program: &Program, link: &mut FormatStatement) {
    for statement in &file.tree.statements {
        match &statement.kind {
            StatementKind::Supply { name, .. } => {
                let is_it =
                    |given: &&Declaration| given.name.rsplit('.').next() == Some(&name.text);
                let givens = (0..).zip(&program.declarations).filter(|(_, given)| is_it(given));
                link.supplied.extend(givens.map(|each: (usize, _)| each.0));
            }
            StatementKind::Puzzle(_)
            | StatementKind::UseBuiltIn(_)
            | StatementKind::UseFile(_)
            | StatementKind::Board(_)
            | StatementKind::Given { .. }
            | StatementKind::Assert { .. }
            | StatementKind::Let(_)
            | StatementKind::Def { .. }
            | StatementKind::Enum { .. }
            | StatementKind::Type { .. }
            | StatementKind::Output { .. }
            | StatementKind::Draw(_)
            | StatementKind::Generate(_)
            | StatementKind::Example(_)
            | StatementKind::Format { .. } => {}
            _ => {
                let Span { start, end } = statement.span;
                let length = file.source.slice(statement.span).find('\n');
                let first_line =
                    Span { start, end: length.map_or(end, |length| start + length as u32) };
                link.added_rule.get_or_insert_with(|| file.source.at(first_line));
            }
        }
    }
}

/// Whether the rules name a given only as `for region in groups(given)`, in their headers.
fn is_only_grouped(program: &Program, given: usize) -> bool {
    let global = program.givens[given].global;
    let is_grouping = |clause: &&Clause| {
        matches!(clause, Clause::For { source: Expr { kind: ExprKind::Call { function, arguments }, .. }, .. }
            if function.is_builtin("groups")
                && matches!(arguments[..], [Some(Expr { kind: ExprKind::Global(own), .. })] if own == global))
    };
    let groupings = program.rules.iter().flat_map(|rule| &rule.code.header).filter(is_grouping);
    let lets = program.globals.iter().flat_map(|each| match &each.kind {
        GlobalKind::Let(unit) => &unit.mentions[..],
        _ => &[],
    });
    let defs = program.defs.iter().flat_map(|def| &def.body).flat_map(|body| &body.mentions);
    let goal = program.objective.iter().flat_map(|goal| &goal.0.mentions);
    let mentions =
        program.rules.iter().flat_map(|rule| &rule.mentions).chain(lets).chain(defs).chain(goal);
    mentions.filter(|&&mention| mention == Mention::Global(global)).count() == groupings.count()
}
