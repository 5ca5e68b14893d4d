//! Statements, blocks and their lines.

use super::Rule;
use super::pairs::{Builder, Children, Pair};
use super::recovery::Failure;
use super::skim::Skimmer;
use super::tree::{
    self, Assertion, Block, Body, Clause, Declaration, ExprKind, Index, Let, Line, LineKind, Name,
    Parameter, Statement, StatementKind, Target, TextPart,
};
use crate::diagnostic::{Result, Span};

impl<'a> Builder<'a> {
    /// Adds the statements up to the first that fails. Their `##` lines are left to the caller.
    pub fn file(
        &'a self,
        pair: Pair<'a>,
        statements: &mut Vec<Statement>,
    ) -> std::result::Result<(), Failure> {
        let mut children = self.children(pair);
        while let Some(pair) = children.peek().filter(|it| it.as_rule() != Rule::EOI) {
            let statement = self.whole_statement(&mut children);
            statements.push(statement.map_err(|error| Failure::new(self, pair, error))?);
        }
        Ok(())
    }

    /// The next statement, and the end of its line.
    fn whole_statement(&'a self, file: &mut Children<'a>) -> Result<Statement> {
        let pair = file.required()?;
        let start = self.span(&pair).start;
        if let Some(string) = undecodable_string(&pair) {
            return Err(self.error(self.span(&string), "not UTF-8", "here"));
        }
        let (kind, last) = self.statement(pair)?;
        if file.peek().is_some_and(|next| next.as_rule() == Rule::no_line_end) {
            file.next()?;
        }
        Ok(Statement { kind, doc: String::new(), span: Span { start, end: last.end } })
    }

    /// A statement, and the span of its last part.
    fn statement(&'a self, pair: Pair<'a>) -> Result<(StatementKind, Span)> {
        let (rule, start) = (pair.as_rule(), self.span(&pair).start as usize);
        let children = &mut self.children(pair);
        Ok(match rule {
            Rule::puzzle => {
                let mut titles = vec![self.plain_string(children.required()?, "a title")?];
                while let Some(pair) = children.next()? {
                    titles.push(self.plain_string(pair, "a title")?);
                }
                let last = titles[titles.len() - 1].span;
                (StatementKind::Puzzle(titles.into_iter().map(|it| it.text).collect()), last)
            }
            Rule::import => {
                let pair = children.required()?;
                let span = self.span(&pair);
                match pair.as_rule() {
                    Rule::genre => (
                        StatementKind::UseBuiltIn(Name { text: pair.as_str().to_owned(), span }),
                        span,
                    ),
                    _ => (StatementKind::UseFile(self.plain_string(pair, "a file's name")?), span),
                }
            }
            Rule::given => {
                let declaration = self.declaration(children)?;
                let default = self.optional_expression(children)?;
                let last = default.as_ref().unwrap_or(&declaration.ty).span;
                (StatementKind::Given { declaration, default }, last)
            }
            Rule::supply => {
                let name = self.name(children.required()?)?;
                let (genre, name) = match children.optional(Rule::field) {
                    Some(field) => (Some(name), self.name(self.children(field).required()?)?),
                    None => (None, name),
                };
                let value = self.expression(children.required()?)?;
                let last = value.span;
                (StatementKind::Supply { genre, name, value }, last)
            }
            Rule::board => {
                let board = self.expression(children.required()?)?;
                let last = board.span;
                (StatementKind::Board(board), last)
            }
            Rule::drop_rule => {
                children.required()?;
                let as_written =
                    |pair: Pair| Name { text: pair.as_str().to_owned(), span: self.span(&pair) };
                let pair = children.required()?;
                if pair.as_rule() == Rule::string {
                    self.string(pair)?;
                }
                let rule = as_written(pair);
                let genre = children.optional(Rule::FROM).map(|_| children.required());
                let genre = genre.transpose()?.map(as_written);
                let last = genre.as_ref().unwrap_or(&rule).span;
                (StatementKind::Drop { rule, genre }, last)
            }
            Rule::assert => {
                let (assertion, last) = self.assertion(children)?;
                let clauses = self.clauses(children)?;
                let last = clauses
                    .last()
                    .map_or(last, |(Clause::For { source: end, .. } | Clause::If(end))| end.span);
                (StatementKind::Assert { assertion, clauses }, last)
            }
            Rule::binding => {
                let binding = self.binding(children)?;
                let last = binding.value.span;
                (StatementKind::Let(binding), last)
            }
            Rule::find | Rule::aux => {
                let declaration = self.declaration(children)?;
                let last = declaration.ty.span;
                (
                    if rule == Rule::find {
                        StatementKind::Find(declaration)
                    } else {
                        StatementKind::Aux(declaration)
                    },
                    last,
                )
            }
            Rule::rule_block => {
                let rule = self.rule(children)?;
                let last = rule.body.span;
                (StatementKind::Rule(rule), last)
            }
            Rule::technique => self.technique(children)?,
            Rule::maximize | Rule::minimize => {
                let goal = self.expression(children.required()?)?;
                let last = goal.span;
                (
                    if rule == Rule::maximize {
                        StatementKind::Maximize(goal)
                    } else {
                        StatementKind::Minimize(goal)
                    },
                    last,
                )
            }
            Rule::def => self.definition(children)?,
            Rule::enumeration => {
                let name = self.name(children.required()?)?;
                let mut inner = self.children(children.required()?);
                let mut members = Vec::new();
                while let Some(member) = inner.next()? {
                    members.push(self.name(member)?);
                }
                (StatementKind::Enum { name, members }, inner.span)
            }
            Rule::alias => {
                let name = self.name(children.required()?)?;
                let value = self.expression(children.required()?)?;
                let last = value.span;
                (StatementKind::Type { name, value }, last)
            }
            Rule::output => {
                let solved = self.block(children.required()?)?;
                let unsolved = children
                    .optional(Rule::ELSE)
                    .map(|_| self.block(children.required()?))
                    .transpose()?;
                let last = unsolved.as_ref().unwrap_or(&solved).span;
                (StatementKind::Output { solved, unsolved }, last)
            }
            Rule::draw | Rule::generate => {
                let body = self.block(children.required()?)?;
                let last = body.span;
                let kind =
                    if rule == Rule::draw { StatementKind::Draw } else { StatementKind::Generate };
                (kind(body), last)
            }
            Rule::format | Rule::puzzlink => {
                let site = match rule {
                    Rule::format => {
                        let pair = children.required()?;
                        Name { text: pair.as_str().to_owned(), span: self.span(&pair) }
                    }
                    _ => Name { text: "puzzlink".into(), span: Span::new(start, start + 8) },
                };
                let mut names = Vec::new();
                while let Some(pair) = children.optional(Rule::string) {
                    names.push(self.plain_string(pair, "a genre's name")?);
                }
                let body = self.block(children.required()?)?;
                let last = body.span;
                (StatementKind::Format { site, names, body }, last)
            }
            Rule::example => {
                let pair = children.required()?;
                let last = self.span(&pair);
                (StatementKind::Example(self.raw(pair)?), last)
            }
            _ => unreachable!("{rule:?} is not a statement"),
        })
    }

    fn rule(&'a self, children: &mut Children<'a>) -> Result<tree::Rule> {
        let is_implied = children.optional(Rule::IMPLIED).is_some();
        children.required()?;
        let label = children.optional(Rule::string).map(|pair| self.string(pair)).transpose()?;
        let header = self.clauses(children)?;
        Ok(tree::Rule { is_implied, label, header, body: self.block(children.required()?)? })
    }

    fn technique(&'a self, children: &mut Children<'a>) -> Result<(StatementKind, Span)> {
        let (name, grade) = (self.string(children.required()?)?, self.name(children.required()?)?);
        let (last, form) = match children.optional(Rule::expression) {
            Some(pattern) => {
                let pattern = self.expression(pattern)?;
                (pattern.span, tree::TechniqueForm::Pattern { name, pattern })
            }
            None => {
                let (label, header) = (Some(name), self.clauses(children)?);
                let body = self.block(children.required()?)?;
                (
                    body.span,
                    tree::TechniqueForm::Lemma(tree::Rule {
                        is_implied: false,
                        label,
                        header,
                        body,
                    }),
                )
            }
        };
        Ok((StatementKind::Technique { grade, form }, last))
    }

    fn definition(&'a self, children: &mut Children<'a>) -> Result<(StatementKind, Span)> {
        let name = self.name(children.required()?)?;
        let mut inner = self.children(children.required()?);
        let mut parameters = Vec::new();
        while let Some(pair) = inner.next()? {
            parameters.push(Parameter {
                name: self.name(pair)?,
                default: self.optional_expression(&mut inner)?,
            });
        }
        let pair = children.required()?;
        let body = match pair.as_rule() {
            Rule::block => Body::Lines(self.block(pair)?),
            _ => Body::Value(self.expression(pair)?),
        };
        let last = match &body {
            Body::Lines(block) => block.span,
            Body::Value(value) => value.span,
        };
        Ok((StatementKind::Def { name, parameters, body }, last))
    }

    fn declaration(&'a self, children: &mut Children<'a>) -> Result<Declaration> {
        let mut targets = Vec::new();
        while let Some(pair) = children.optional(Rule::target) {
            targets.push(self.target(pair)?);
        }
        Ok(Declaration { targets, ty: self.expression(children.required()?)? })
    }

    fn target(&'a self, pair: Pair<'a>) -> Result<Target> {
        let mut children = self.children(pair);
        let name = self.name(children.required()?)?;
        let mut indices = Vec::new();
        let Some(dimensions) = children.next()? else { return Ok(Target { name, indices }) };
        let mut inner = self.children(dimensions);
        while let Some(pair) = inner.next()? {
            indices.push(if inner.optional(Rule::IN).is_some() {
                Index::Each { key: self.name(pair)?, keys: self.expression(inner.required()?)? }
            } else {
                let index = self.expression(pair)?;
                match &index.kind {
                    ExprKind::Name(name) if name == "_" => Index::Free(index.span),
                    _ => Index::Over(index),
                }
            });
        }
        Ok(Target { name, indices })
    }

    fn binding(&'a self, children: &mut Children<'a>) -> Result<Let> {
        let target = self.target(children.required()?)?;
        let annotation = children.optional(Rule::annotation);
        Ok(Let {
            target,
            ty: annotation
                .map(|pair| self.expression(self.children(pair).required()?))
                .transpose()?,
            value: self.expression(children.required()?)?,
        })
    }

    fn assertion(&'a self, children: &mut Children<'a>) -> Result<(Assertion, Span)> {
        let condition = self.expression(children.required()?)?;
        let message = self.optional_expression(children)?;
        let last = message.as_ref().unwrap_or(&condition).span;
        Ok((Assertion { condition, message }, last))
    }

    pub fn clauses(&'a self, children: &mut Children<'a>) -> Result<Vec<Clause>> {
        let mut clauses = Vec::new();
        while let Some(pair) =
            children.optional(Rule::for_clause).or_else(|| children.optional(Rule::if_clause))
        {
            let mut inner = self.children(pair);
            clauses.push(if inner.required()?.as_rule() == Rule::IF {
                Clause::If(self.expression(inner.required()?)?)
            } else {
                let (mut key, mut value) = (None, self.name(inner.required()?)?);
                if let Some(second) = inner.optional(Rule::name) {
                    key = Some(std::mem::replace(&mut value, self.name(second)?));
                }
                inner.required()?;
                Clause::For { key, value, source: self.expression(inner.required()?)? }
            });
        }
        Ok(clauses)
    }

    fn block(&'a self, pair: Pair<'a>) -> Result<Block> {
        let mut children = self.children(pair);
        self.nested(children.span, 0, || {
            let mut lines = Vec::with_capacity(children.len());
            while let Some(pair) = children.next()? {
                lines.push(self.line(pair)?);
            }
            Ok(Block { lines, span: children.span })
        })
    }

    fn line(&'a self, pair: Pair<'a>) -> Result<Line> {
        let (rule, start) = (pair.as_rule(), self.span(&pair).start);
        if let Some(&span) = self.broken.iter().find(|line| line.start == start) {
            let broken = Skimmer::new(self.source, span.end).broken(span);
            return Ok(Line { kind: LineKind::Broken(broken), span });
        }
        if rule == Rule::expression {
            return self
                .expression(pair)
                .map(|value| Line { span: value.span, kind: LineKind::Expr(value) });
        }
        let children = &mut self.children(pair);
        let (last, kind) = match rule {
            Rule::for_line => {
                let clauses = self.clauses(children)?;
                let body = self.block(children.required()?)?;
                (body.span, LineKind::For { clauses, body })
            }
            Rule::if_line => return self.if_line(children),
            Rule::binding => self
                .binding(children)
                .map(|binding| (binding.value.span, LineKind::Let(binding)))?,
            Rule::aux => {
                self.declaration(children).map(|helper| (helper.ty.span, LineKind::Aux(helper)))?
            }
            Rule::assert_line => self
                .assertion(children)
                .map(|(assertion, last)| (last, LineKind::Assert(assertion)))?,
            Rule::rule_block => {
                self.rule(children).map(|rule| (rule.body.span, LineKind::Rule(rule)))?
            }
            Rule::print => {
                let values = self.expressions(children)?;
                let word =
                    Span { end: children.span.start + "print".len() as u32, ..children.span };
                (values.last().map_or(word, |value| value.span), LineKind::Print(values))
            }
            _ => unreachable!("{rule:?} is not a line"),
        };
        Ok(Line { kind, span: children.span.to(last) })
    }

    /// A line that starts with `if`: either `if … { … }` or the value `if … then … else …`.
    fn if_line(&'a self, children: &mut Children<'a>) -> Result<Line> {
        children.required()?;
        let condition = self.expression(children.required()?)?;
        let Some(pair) = children.optional(Rule::block) else {
            return self
                .branches(condition, children)
                .map(|value| Line { span: value.span, kind: LineKind::Expr(value) });
        };
        let then = self.block(pair)?;
        let mut otherwise = None;
        if children.optional(Rule::ELSE).is_some() {
            let pair = children.required()?;
            otherwise = Some(match pair.as_rule() {
                Rule::block => self.block(pair)?,
                _ => {
                    let line = self.nested(self.span(&pair), 0, || self.line(pair))?;
                    Block { span: line.span, lines: vec![line] }
                }
            });
        }
        let span = children.span.to(otherwise.as_ref().unwrap_or(&then).span);
        Ok(Line { kind: LineKind::If { condition, then, otherwise }, span })
    }

    /// A string that is needed before anything can be evaluated.
    fn plain_string(&'a self, pair: Pair<'a>, what: &str) -> Result<Name> {
        let string = self.string(pair)?;
        match &string.kind {
            ExprKind::Text(parts) if parts.is_empty() => {
                Ok(Name { text: String::new(), span: string.span })
            }
            ExprKind::Text(parts) if let [TextPart::Plain(text)] = &parts[..] => {
                Ok(Name { text: text.clone(), span: string.span })
            }
            _ => Err(self
                .error(
                    string.span,
                    format!("{what} cannot have a `{{…}}` hole"),
                    "must be plain text",
                )
                .help("write `\\{` for a brace")),
        }
    }
}

/// A string with a byte that could not be decoded. A title may have one, and input text is left to its reader.
fn undecodable_string<'a>(statement: &Pair<'a>) -> Option<Pair<'a>> {
    let is_damaged = |pair: &Pair| pair.as_str().contains(char::REPLACEMENT_CHARACTER);
    if matches!(statement.as_rule(), Rule::puzzle | Rule::example | Rule::supply)
        || !is_damaged(statement)
    {
        return None;
    }
    statement.descendants().find(|pair| {
        matches!(pair.as_rule(), Rule::characters | Rule::raw_text) && is_damaged(pair)
    })
}
