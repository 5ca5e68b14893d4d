//! Finds the `puzzlink` statement of some rules, and the built-in genre that reads a link.

use std::sync::Arc;

use super::code::{Clause, Expr, ExprKind, Function, GlobalKind, Mention};
use super::load::Parsed;
use super::{Origin, Program, builtins, embedded};
use crate::board::Lattice;
use crate::diagnostic::{Diagnostic, Kind, Place, Result, Source, Span, nearest};
use crate::input::link::{Link, Statement, Url};
use crate::input::schema::Declaration;
use crate::syntax::{self, tree, tree::StatementKind};

/// The name of the built-in genre that reads a link.
pub fn genre_of_link(url: &Place) -> Result<&'static str> {
    let genre = Url::parse(url)?.genre;
    let (wanted, quoted) = (genre.text(), format!("\"{}\"", genre.text()));
    let names = |text: &str| -> Vec<String> {
        // What comes before the statement is parsed only once the genre is loaded.
        let from_statement = Span::new(text.find("\npuzzlink").unwrap_or(text.len()), text.len());
        let file = syntax::parse_range(&Source::new("genre", text), from_statement);
        file.iter()
            .flat_map(statements)
            .flat_map(|(names, _)| names)
            .map(|name| name.text.clone())
            .collect()
    };
    let mut likely = embedded::genres().filter(|(_, text)| text.contains(&quoted));
    if let Some((name, _)) = likely.find(|(_, text)| names(text).iter().any(|name| name == wanted))
    {
        return Ok(name);
    }
    let known: Vec<_> = embedded::genres().flat_map(|(_, text)| names(text)).collect();
    let unlinked =
        embedded::genres().filter(|(_, text)| !text.contains("puzzlink")).map(|(name, _)| name);
    let help = match (nearest(wanted, known.iter().map(String::as_str)), nearest(wanted, unlinked))
    {
        (Some(near), _) => format!("did you mean `{near}`?"),
        (_, Some(near)) => format!(
            "`{near}` is built in, but does not know this format: give it the puzzle as text"
        ),
        _ => "write its rules with a `puzzlink` statement, and give the link as their input"
            .to_owned(),
    };
    let message = format!("no built-in genre reads links to `{wanted}`");
    Err(Diagnostic::new(Kind::Input, message).label(genre, "this genre").help(help))
}

/// The last `puzzlink` statement of some files, of which each comes after those that it uses.
pub(super) fn declared(files: &[Parsed], program: &Program) -> Result<Option<Link>> {
    if program.board.as_ref().is_some_and(|board| board.lattice != Lattice::Square) {
        return Ok(None);
    }
    let mut found = files.iter().enumerate().rev();
    let Some((owner, (names, body))) =
        found.find_map(|(at, file)| Some((at, statements(&file.tree).next()?)))
    else {
        return Ok(None);
    };
    let (source, is_users) = (&files[owner].source, files[owner].origin == Origin::User);
    if let Some((names, _)) = statements(&files[owner].tree).nth(1) {
        let error = Diagnostic::new(Kind::Rules, "a file can have only one `puzzlink`");
        return Err(error.label(source.at(names[0].span), "here"));
    }
    let mut statement = Statement {
        names: names.iter().map(|name| name.text.clone()).collect(),
        source: Arc::clone(source),
        body: body.clone(),
        added_rule: None,
        supplied: Vec::new(),
        only_grouped: (0..program.givens.len())
            .filter(|&given| is_only_grouped(program, given))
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
    let link = Link::new(statement);
    if is_users {
        link.check(&program.declarations)?;
    }
    Ok(Some(link))
}

fn statements(file: &tree::File) -> impl Iterator<Item = (&Vec<tree::Name>, &tree::Block)> {
    file.statements.iter().filter_map(|statement| match &statement.kind {
        StatementKind::Puzzlink { names, body } => Some((names, body)),
        _ => None,
    })
}

/// Notes what a file changes in the puzzle that a statement was written for.
fn note_additions(file: &Parsed, program: &Program, link: &mut Statement) {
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
            | StatementKind::Example(_)
            | StatementKind::Puzzlink { .. } => {}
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
        matches!(clause, Clause::For { source: Expr { kind: ExprKind::Call { function: Function::Builtin(word), arguments }, .. }, .. }
            if builtins::get(*word).name() == "groups"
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
