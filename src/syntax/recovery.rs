//! Goes on after an error, so that one run finds them all.
//!
//! A fault in the grammar swallows the rest of the text, so pest is started again at the next statement. A bad line of
//! a block, or its header, is blanked out, or a missing `}` supplied, and its statement parsed again, so that the other lines are kept.

use std::borrow::Cow;
use std::sync::Arc;

use super::pairs::{Builder, Pair};
use super::skim::Skimmer;
use super::tokens::{Token, tokenize};
use super::tree::{Broken, File, Statement, StatementKind};
use super::{Rule, fault};
use crate::diagnostic::{Diagnostic, Kind, MAX_ERRORS, Source, Span};

/// What pest sees in place of a broken header. A link's format keeps its meaning, so that its lines are checked too.
const HEADER: &str = "draw{";
const LINK_HEADER: &str = "puzzlink\"_\"{";

/// A statement that does not parse.
pub struct Failure {
    error: Diagnostic,
    start: u32,
    /// Where the lines of its blocks start, as far as pest got.
    lines: Vec<u32>,
}

/// The statements up to the first that fails.
#[derive(Default)]
struct Attempt {
    statements: Vec<Statement>,
    strings: Vec<Span>,
    failure: Option<Failure>,
}

/// How the text of a broken statement is changed for pest. Every other byte keeps its place.
#[derive(Default)]
struct Patches {
    /// What stands in for its header, which is then the first of the `broken`.
    header: Option<&'static str>,
    broken: Vec<Span>,
    /// Whether a `}` stands in for the space after it.
    is_closed: bool,
}

struct Recovery<'a> {
    source: &'a Arc<Source>,
    skimmer: Skimmer<'a>,
    errors: Vec<Diagnostic>,
    /// Where a `#` starts no comment.
    opaque: Vec<Span>,
}

/// `tokens` are those of the range, if they are known.
pub fn parse(
    source: &Arc<Source>,
    range: Span,
    mut tokens: Option<Vec<Token>>,
) -> (File, Vec<Diagnostic>) {
    let skimmer = Skimmer::new(source, range.end);
    let mut recovery = Recovery { source, skimmer, errors: Vec::new(), opaque: Vec::new() };
    let (mut statements, mut rest) = (Vec::new(), range);
    loop {
        let mut attempt = recovery.attempt(rest, &Patches::default(), tokens.take());
        statements.append(&mut attempt.statements);
        recovery.opaque.append(&mut attempt.strings);
        let Some(failure) = attempt.failure else { break };
        let mut mended = recovery.mend(failure, range.end);
        rest.start = mended.last().map_or(range.end, |last| last.span.end);
        statements.append(&mut mended);
    }
    let mut previous_end = range.start;
    for statement in &mut statements {
        let space = Span { start: previous_end, end: statement.span.start };
        statement.doc = documentation(source.slice(space));
        previous_end = statement.span.end;
    }
    (File { statements, comments: comments(source, range, recovery.opaque) }, recovery.errors)
}

impl Failure {
    /// `pair` is the statement, or the fault that stands for one.
    pub fn new(builder: &Builder, pair: Pair, error: Diagnostic) -> Self {
        let start = builder.span(&pair).start;
        let blocks = pair.descendants().filter(|pair| pair.as_rule() == Rule::block);
        let lines = blocks.flat_map(Pair::inner).filter(|it| !fault::is_fault(it.as_rule()));
        let mut lines: Vec<u32> = lines.map(|line| builder.span(&line).start).collect();
        lines.sort_unstable();
        Failure { error: error.or_undecodable(), start, lines }
    }

    fn at(&self) -> u32 {
        self.error.labels.first().map_or(self.start, |label| label.place.span.start)
    }
}

impl Recovery<'_> {
    fn attempt(&self, mut range: Span, patches: &Patches, tokens: Option<Vec<Token>>) -> Attempt {
        let mut text = Cow::from(self.source.slice(range));
        for line in &patches.broken {
            let (start, end) = (line.start - range.start, line.end - range.start);
            let stand_in = patches.header.filter(|_| start == 0).unwrap_or("_");
            let filler = stand_in.to_owned() + &" ".repeat((end - start) as usize - stand_in.len());
            text.to_mut().replace_range(start as usize..end as usize, &filler);
        }
        if patches.is_closed {
            text.to_mut().push('}');
            range.end += 1;
        }
        let tokens = tokens.map_or_else(|| tokenize(&text), Ok);
        let builder = Builder::new(self.source, range, &patches.broken);
        let mut attempt = Attempt::default();
        attempt.failure = match &tokens {
            Ok(tokens) => {
                let file = Pair::first(&text, tokens).expect("the grammar yields one file");
                builder.file(file, &mut attempt.statements).err()
            }
            // The grammar accepts any text, so pest gives up only when its stack runs low.
            Err(at) => {
                let at = range.start as usize + at;
                let error = builder.too_deep(Span::new(at, at));
                Some(Failure { error, start: range.start, lines: Vec::new() })
            }
        };
        let end = attempt.failure.as_ref().map_or(range.end, |failure| failure.start);
        attempt.strings = builder.strings.take();
        attempt.strings.retain(|string| string.start < end);
        attempt
    }

    /// Reports what is wrong with a statement, and gives what can be kept of it.
    fn mend(&mut self, mut failure: Failure, end: u32) -> Vec<Statement> {
        let start = failure.start;
        if failure.error.kind == Kind::Limit || self.errors.len() + 1 >= MAX_ERRORS {
            self.errors.push(failure.error);
            self.opaque.push(Span { start, end });
            return vec![Statement::rest_of_file(Span { start, end })];
        }
        let span = self.skimmer.statement(start);
        // A statement that is left open runs on into the next, which is not at fault.
        if !self.reaches(span, failure.at())
            && let Some(own) = self.attempt(span, &Patches::default(), None).failure
        {
            failure = own;
        }
        let mut patches = Patches::default();
        loop {
            let is_patched = self.patch(&failure, span, end, &mut patches);
            let at = failure.at();
            self.errors.push(failure.error);
            if !is_patched || self.errors.len() + 1 >= MAX_ERRORS {
                break;
            }
            let mut attempt = self.attempt(span, &patches, None);
            match attempt.failure.take() {
                None => return self.keep(attempt, patches),
                Some(next) if next.at() != at && self.is_independent(&next, span, &patches) => {
                    failure = next
                }
                Some(_) => break,
            }
        }
        self.opaque.push(span);
        let kind = StatementKind::Broken(self.skimmer.broken(span));
        vec![Statement { kind, doc: String::new(), span }]
    }

    /// Hides the cause of a failure, if that leaves something to parse. The text ends at `end`.
    fn patch(&self, failure: &Failure, statement: Span, end: u32, patches: &mut Patches) -> bool {
        if let Some(line) = self.bad_line(failure, statement, &patches.broken) {
            patches.broken.push(line);
            return true;
        }
        let has_room =
            self.source.slice(Span { start: statement.end, end }).starts_with([' ', '\r', '\n']);
        if !patches.is_closed && has_room && self.skimmer.open_braces(statement) == 1 {
            patches.is_closed = true;
            return true;
        }
        let is_bad =
            |header: &Span| patches.broken.is_empty() && self.reaches(*header, failure.at());
        let Some(header) = self.skimmer.header(statement).filter(is_bad) else { return false };
        let is_link = self.skimmer.broken(header).keyword == Some("puzzlink");
        let (stand_in, text) =
            (if is_link { LINK_HEADER } else { HEADER }, self.source.slice(header));
        patches.header = text.get(..stand_in.len()).filter(|it| it.is_ascii()).map(|_| stand_in);
        patches.broken.push(header);
        patches.header.is_some()
    }

    /// Whether a further error is surely not the work of the patches.
    fn is_independent(&self, failure: &Failure, statement: Span, patches: &Patches) -> bool {
        let mut lines = patches.broken.iter().skip(patches.header.iter().len());
        let has_lines = || !matches!(self.skimmer.broken(statement).keyword, None | Some("enum"));
        failure.start == statement.start
            && lines.all(|&line| self.skimmer.open_braces(line) == 0)
            && (patches.header.is_none() && !patches.is_closed
                || has_lines() && self.bad_line(failure, statement, &patches.broken).is_some())
    }

    fn keep(&mut self, mut attempt: Attempt, patches: Patches) -> Vec<Statement> {
        if let Some(Statement { kind, .. }) = attempt.statements.first_mut()
            && let (StatementKind::Draw(body), Some(_)) = (&kind, patches.header)
        {
            let body = Some(body.clone());
            *kind =
                StatementKind::Broken(Broken { body, ..self.skimmer.broken(patches.broken[0]) });
        }
        self.opaque.extend(attempt.strings.into_iter().chain(patches.broken));
        attempt.statements
    }

    /// Whether a byte comes before the end of the line on which a span ends.
    fn reaches(&self, span: Span, at: u32) -> bool {
        !self.source.slice(Span { start: span.end, end: at.max(span.end) }).contains('\n')
    }

    /// The innermost line of a block that holds the error and has lines of the text to itself.
    fn bad_line(&self, failure: &Failure, statement: Span, broken: &[Span]) -> Option<Span> {
        let (at, done) = (failure.at(), broken.last().map_or(statement.start, |line| line.end));
        let starts = failure.lines.iter().rev().filter(|&&start| done < start && start <= at);
        let mut lines = starts.filter_map(|&start| self.skimmer.block_line(start));
        lines
            .find(|&line| self.reaches(line, at))
            .filter(|line| line.end < statement.end || self.skimmer.open_braces(statement) > 0)
    }
}

/// The last run of `##` lines in the space before a statement.
fn documentation(space: &str) -> String {
    let is_doc = |line: &&str| line.starts_with("##");
    let lines = space.lines().map(|line| line.trim_start_matches('\u{feff}').trim());
    let mut run: Vec<_> = lines.rev().skip_while(|line| !is_doc(line)).take_while(is_doc).collect();
    run.reverse();
    run.iter_mut().for_each(|line| *line = line[2..].strip_prefix(' ').unwrap_or(&line[2..]));
    run.join("\n")
}

/// pest drops comments as space. They are what starts with `#` outside the strings that it found.
fn comments(source: &Source, range: Span, mut opaque: Vec<Span>) -> Vec<Span> {
    opaque.sort_unstable_by_key(|span| span.start);
    let (mut comments, mut start) = (Vec::new(), range.start);
    for next in opaque.into_iter().chain([Span { start: range.end, ..range }]) {
        let lines = source.slice(Span { start, end: next.start.max(start) }).lines();
        comments.extend(lines.filter_map(|line| Some(source.span_of(&line[line.find('#')?..]))));
        start = start.max(next.end);
    }
    comments
}
