//! What the grammar expects where someone is typing.
//!
//! The statement is parsed with one more letter at the cursor, so that there is a word there. The grammar never fails, so
//! the pairs around that word are known even if nothing after it is typed yet.

use pest::Parser;

use super::PestPair as Pair;
use super::fault::is_fault;
use super::tree::{self, Name, StatementKind};
use super::{Grammar, MAX_SIZE, Rule};
use crate::diagnostic::{Source, Span};

/// So many earlier lines of the statement are passed over if they do not parse.
const MOST_BAD_LINES: usize = 8;

#[derive(Debug, Default)]
pub struct Cursor {
    /// The word that it touches, which may be empty.
    pub word: Span,
    pub wanted: Wanted,
    /// The local names that it can see, innermost last.
    pub locals: Vec<Name>,
    /// The innermost call that it is in.
    pub call: Option<Call>,
    /// The name of the format, in a `format` statement.
    pub format: Option<String>,
    /// The word of its statement, if that has words of its own.
    pub statement: Option<&'static str>,
}

#[derive(Debug, Default, Clone, Copy, PartialEq, Eq)]
pub enum Wanted {
    /// It is in a comment, in plain text, or at a name that is being declared.
    #[default]
    Nothing,
    Statement,
    /// A line of a block.
    Line,
    Value,
    /// A field of what ends with this span.
    Field(Span),
    Genre,
    /// The word `rule`, after `implied` or `drop`.
    Rule,
    /// What follows `drop rule`.
    DroppedRule,
}

#[derive(Debug)]
pub struct Call {
    pub function: Name,
    /// The name of each argument that has one.
    pub arguments: Vec<Option<String>>,
    /// The position of the one at the cursor.
    pub current: usize,
    /// Whether the word at the cursor is all that there is of that one.
    pub is_at_start: bool,
}

struct Walk {
    /// Where the parsed text starts in the source.
    start: usize,
    /// Where the added letter is in the parsed text.
    at: usize,
    cursor: Cursor,
}

impl Cursor {
    pub fn new(source: &Source, file: &tree::File, offset: u32) -> Cursor {
        if source.text.len() > MAX_SIZE {
            return Cursor::default();
        }
        let Span { start, end } = part_to_parse(source, file, offset);
        let (start, at) = (start as usize, (offset - start) as usize);
        let mut text = source.text[start..end as usize].to_owned();
        text.insert(at, 'x');
        let line_start = line_around(&text, at).start;
        for lines_left in (0..=MOST_BAD_LINES).rev() {
            let mut walk = Walk { start, at, cursor: Cursor::default() };
            let Some(leaf) = parse(Rule::file, &text).and_then(|file| walk.descend(file)) else {
                return Cursor::default();
            };
            let fault = Some(leaf.as_span().start()).filter(|_| is_fault(leaf.as_rule()));
            match fault {
                Some(fault) if fault < line_start && lines_left > 0 => {
                    let bad = line_around(&text, fault);
                    text.replace_range(bad.clone(), &" ".repeat(bad.len()));
                }
                Some(_) => return walk.after_fault(leaf.as_rule(), &text),
                None => return walk.cursor,
            }
        }
        Cursor::default()
    }
}

/// The name and the whole of each `{name: type}` in a statement, as parts of its text.
pub fn fields(statement: &str) -> Vec<(&str, &str)> {
    let pairs = parse(Rule::file, statement).into_iter().flat_map(|it| it.into_inner().flatten());
    let holes = pairs.filter(|pair| pair.as_rule() == Rule::hole);
    let fields = holes.filter_map(|hole| Some((names(&hole).next()?.as_str(), hole.as_str())));
    fields.collect()
}

/// What stands between the commas in the first parentheses of a text, as parts of it.
pub fn parameters(text: &str) -> Vec<&str> {
    let offset = |part: &str| part.as_ptr().addr() - text.as_ptr().addr();
    let (mut depth, mut parts, mut open) = (0, Vec::new(), None);
    for token in text.lines().flat_map(tokens).map(|token| token.as_str()) {
        depth -= i32::from(matches!(token, ")" | "]"));
        match (token, depth) {
            (")", 0) => break,
            (",", 1) => parts.extend(open.take()),
            (_, 1..) => {
                let start = offset(open.unwrap_or(token));
                open = Some(&text[start..offset(token) + token.len()]);
            }
            _ => {}
        }
        depth += i32::from(matches!(token, "(" | "["));
    }
    parts.extend(open);
    parts
}

impl Walk {
    /// Goes down to the smallest pair that holds the cursor, and gives that.
    fn descend<'a>(&mut self, mut parent: Pair<'a>) -> Option<Pair<'a>> {
        // What would be wanted if the pair were one word.
        let (mut wanted, mut operand) = (Wanted::Statement, None);
        loop {
            let children: Vec<Pair> = parent.clone().into_inner().collect();
            let Some(position) = children.iter().position(|child| self.is_in(child)) else {
                return Some(parent);
            };
            let (child, previous) = (&children[position], children[..position].last());
            self.gather_locals(&children, position);
            if matches!(child.as_rule(), Rule::format | Rule::puzzlink) {
                let name = inner(child, Rule::genre).next().map_or("puzzlink", |it| it.as_str());
                self.cursor.format = Some(name.into());
            }
            self.cursor.statement = match child.as_rule() {
                Rule::board => Some("board"),
                Rule::generate => Some("generate"),
                Rule::technique => Some("technique"),
                _ => self.cursor.statement,
            };
            if let (Rule::arguments, Some(function)) = (parent.as_rule(), &operand) {
                self.cursor.call = Some(self.call(function, &children, position));
            }
            operand = previous.cloned();
            wanted = match (parent.as_rule(), child.as_rule()) {
                (_, Rule::field) => Wanted::Field(self.span(previous?)),
                (Rule::file, _) | (Rule::supply, Rule::name) => Wanted::Statement,
                (Rule::block, _) => Wanted::Line,
                (Rule::import | Rule::drop_rule, Rule::genre) => Wanted::Genre,
                (Rule::drop_rule, Rule::name | Rule::string) => Wanted::DroppedRule,
                (Rule::expression, _) if position == 0 && wanted == Wanted::Line => wanted,
                (Rule::field, _) => wanted,
                (Rule::expression | Rule::arguments, _) | (_, Rule::expression) => Wanted::Value,
                _ => Wanted::Nothing,
            };
            if matches!(child.as_rule(), Rule::name | Rule::genre) || wanted == Wanted::DroppedRule
            {
                (self.cursor.word, self.cursor.wanted) = (self.span(child), wanted);
                return Some(child.clone());
            }
            parent = child.clone();
        }
    }

    /// The grammar gave up before the cursor, or at its word, so only the tokens of its line say more.
    fn after_fault(mut self, fault: Rule, text: &str) -> Cursor {
        let line = line_around(text, self.at);
        (self.start, self.at) = (self.start + line.start, self.at - line.start);
        let tokens: Vec<Pair> = tokens(&text[line]).collect();
        let position = tokens.iter().position(|it| self.is_in(it) && it.as_rule() == Rule::name);
        let Some(position) = position else {
            return Cursor { wanted: Wanted::Nothing, ..self.cursor };
        };
        let wanted = match (fault, &tokens[..position]) {
            (Rule::no_rule, _) => Wanted::Rule,
            (Rule::no_statement, []) => Wanted::Statement,
            (Rule::no_title | Rule::no_raw | Rule::no_name, _) => Wanted::Nothing,
            (_, [.., before, dot]) if dot.as_str() == "." && before.as_str() != "." => {
                Wanted::Field(self.span(before))
            }
            (_, []) => Wanted::Line,
            _ => Wanted::Value,
        };
        Cursor { word: self.span(&tokens[position]), wanted, ..self.cursor }
    }

    /// Notes the names that the others of some pairs declare for the one at `position`.
    fn gather_locals(&mut self, pairs: &[Pair], position: usize) {
        // The item of a comprehension, a rule's label and an `assert` stand before their loops.
        let is_clause = matches!(pairs[position].as_rule(), Rule::for_clause | Rule::if_clause);
        let later = pairs[position + 1..].iter().filter(|it| it.as_rule() == Rule::for_clause);
        for pair in pairs[..position].iter().chain(later.filter(|_| !is_clause)) {
            let holders = match pair.as_rule() {
                Rule::for_clause | Rule::parameters => vec![pair.clone()],
                Rule::binding | Rule::aux => inner(pair, Rule::target).collect(),
                Rule::target => inner(pair, Rule::dimensions).collect(),
                _ => continue,
            };
            for name in holders.iter().flat_map(names).filter(|name| name.as_str() != "_") {
                self.cursor.locals.push(self.name(&name));
            }
        }
    }

    fn call(&self, function: &Pair, pairs: &[Pair], position: usize) -> Call {
        let is_value = |pair: &&Pair| pair.as_rule() == Rule::expression;
        let label = |at: usize| pairs[..at].last().filter(|it| it.as_rule() == Rule::name);
        let values = (0..pairs.len()).filter(|&at| is_value(&&pairs[at]));
        let arguments = values.map(|at| label(at).map(|name| self.name(name).text)).collect();
        let here = &pairs[position];
        let earlier = pairs[..position].iter().filter(is_value).count();
        let is_word = here.clone().into_inner().map(|it| it.as_rule()).eq([Rule::name]);
        Call {
            function: self.name(function),
            arguments,
            // A missing `)` is met right after an argument, which is still the one being typed.
            current: earlier.saturating_sub(usize::from(is_fault(here.as_rule()))),
            is_at_start: is_word && label(position).is_none(),
        }
    }

    fn is_in(&self, pair: &Pair) -> bool {
        (pair.as_span().start()..pair.as_span().end()).contains(&self.at)
    }

    fn span(&self, pair: &Pair) -> Span {
        let in_source = |at: usize| self.start + at - usize::from(at > self.at);
        Span::new(in_source(pair.as_span().start()), in_source(pair.as_span().end()))
    }

    fn name(&self, pair: &Pair) -> Name {
        let mut text = pair.as_str().to_owned();
        if self.is_in(pair) {
            text.remove(self.at - pair.as_span().start());
        }
        Name { text, span: self.span(pair) }
    }
}

/// The statement that the cursor is in or may go on with, up to the end of the cursor's line at least.
fn part_to_parse(source: &Source, file: &tree::File, offset: u32) -> Span {
    let line = line_around(&source.text, offset as usize);
    let line = Span::new(line.start, line.end);
    match file.statements.iter().rfind(|statement| statement.span.start <= offset) {
        Some(last)
            if last.span.end >= line.start || matches!(last.kind, StatementKind::Broken(_)) =>
        {
            Span { end: last.span.end.max(line.end), ..last.span }
        }
        _ => line,
    }
}

fn line_around(text: &str, at: usize) -> std::ops::Range<usize> {
    let start = text[..at].rfind('\n').map_or(0, |newline| newline + 1);
    start..text[at..].find('\n').map_or(text.len(), |length| at + length)
}

fn parse(rule: Rule, text: &str) -> Option<Pair<'_>> {
    Grammar::parse(rule, text).ok()?.next()
}

fn tokens(line: &str) -> impl Iterator<Item = Pair<'_>> {
    parse(Rule::row, line).into_iter().flat_map(Pair::into_inner)
}

fn inner<'a>(pair: &Pair<'a>, rule: Rule) -> impl Iterator<Item = Pair<'a>> + use<'a> {
    pair.clone().into_inner().filter(move |child| child.as_rule() == rule)
}

fn names<'a>(pair: &Pair<'a>) -> impl Iterator<Item = Pair<'a>> + use<'a> {
    inner(pair, Rule::name)
}
