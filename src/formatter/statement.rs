//! Statements, blocks and their lines.

use pretty::DocAllocator;

use super::expression::is_hugged;
use super::{Doc, INDENT, Layout, Printer, WIDTH};
use crate::diagnostic::Span;
use crate::stack::with_stack;
use crate::syntax::tree::{
    Assertion, Block, Body, Clause, Declaration, Expr, ExprKind, Index, Let, Line, LineKind, Name,
    Parameter, Rule, Statement, StatementKind, Target, TechniqueForm,
};

impl<'a> Printer<'a> {
    pub(super) fn statement(&mut self, statement: &'a Statement) -> Doc<'a> {
        let written = self.slice(statement.span);
        match &statement.kind {
            StatementKind::Puzzle(titles) => {
                let titles = titles.iter().map(|title| self.arena.text(quoted(title)));
                let comma = self.word(",") + self.arena.softline();
                self.word("puzzle ") + self.arena.intersperse(titles, comma).nest(INDENT)
            }
            StatementKind::UseBuiltIn(name) | StatementKind::UseFile(name) => {
                self.word("use ") + self.name(name)
            }
            StatementKind::Board(board) => self.word("board ") + self.expression(board),
            StatementKind::Given { declaration, default } => {
                let declared = self.word("given ") + self.declaration(declaration);
                declared + default.as_ref().map(|value| self.assigned(" =", value))
            }
            StatementKind::Supply { genre, name, value } => {
                let genre = genre.as_ref().map(|genre| self.name(genre) + ".");
                self.arena.nil() + genre + self.name(name) + self.assigned(" =", value)
            }
            StatementKind::Assert { assertion, clauses } => {
                (self.assertion(assertion) + self.clauses(clauses, true).nest(INDENT)).group()
            }
            StatementKind::Let(binding) => self.binding(binding),
            StatementKind::Find(declaration) => self.word("find ") + self.declaration(declaration),
            StatementKind::Aux(declaration) => self.word("aux ") + self.declaration(declaration),
            StatementKind::Rule(rule) => self.rule(rule),
            StatementKind::Technique { grade, form: TechniqueForm::Pattern { name, pattern } } => {
                self.technique(Some(name), grade) + self.assigned(" =", pattern)
            }
            StatementKind::Technique { grade, form: TechniqueForm::Lemma(lemma) } => {
                let start = self.technique(lemma.label.as_ref(), grade);
                self.headed(start, (&lemma.header, true), &lemma.body)
            }
            StatementKind::Broken(_) => self.verbatim(statement.span),
            StatementKind::Drop { rule, genre } => {
                let rule = self.word("drop rule ") + self.name(rule);
                rule + genre.as_ref().map(|genre| self.word(" from ") + self.name(genre))
            }
            StatementKind::Maximize(goal) => self.word("maximize ") + self.expression(goal),
            StatementKind::Minimize(goal) => self.word("minimize ") + self.expression(goal),
            StatementKind::Def { name, parameters, body } => {
                self.definition(name, parameters, body)
            }
            StatementKind::Enum { name, members } => {
                let braces = Span { start: self.opening('{', name.span.end), ..statement.span };
                self.word("enum ")
                    + self.name(name)
                    + " "
                    + self.listed(["{", "}"], (braces, members), |it| it.span, Self::name)
            }
            StatementKind::Type { name, value } => {
                self.word("type ") + self.name(name) + self.assigned(" =", value)
            }
            StatementKind::Output { solved, unsolved } => {
                let solved = self.word("output ") + self.block(solved);
                (solved + unsolved.as_ref().map(|it| self.word(" else ") + self.block(it))).group()
            }
            StatementKind::Generate(body) => self.word("generate ") + self.block(body).group(),
            StatementKind::Draw(body) => self.word("draw ") + self.block(body).group(),
            StatementKind::Example(text) => {
                self.word("example ")
                    + self.verbatim(Span { start: text.start - 3, end: text.end + 3 })
            }
            StatementKind::Format { site, names, body } => {
                let site = match written.starts_with("format") {
                    true => self.word("format ") + self.name(site),
                    false => self.name(site),
                };
                let names = (!names.is_empty()).then(|| {
                    self.word(" ") + self.separated(names, |it| it.span, Self::name, Layout::Filled)
                });
                site + names.map(|it| it.nest(INDENT)) + " " + self.block(body).group()
            }
        }
    }

    fn technique(&mut self, name: Option<&'a Expr>, grade: &'a Name) -> Doc<'a> {
        self.word("technique ") + name.map(|name| self.expression(name)) + ": " + self.name(grade)
    }

    fn name(&mut self, name: &'a Name) -> Doc<'a> {
        self.verbatim(name.span)
    }

    /// A value after `=` or `:`. If it fits in neither this line nor the next, its brackets open in this one.
    fn assigned(&mut self, sign: &'a str, value: &'a Expr) -> Doc<'a> {
        let comments = self.comments_before(value.span.start, false);
        let printed = self.indented(value, 0);
        let is_chain = matches!(
            value.kind,
            ExprKind::Binary { .. } | ExprKind::Compare { .. } | ExprKind::If { .. }
        );
        let room = WIDTH.saturating_sub((self.depth + 1) * INDENT as usize);
        // More may follow a type in its line.
        let fits = || sign != ":" && !printed.pretty(room).to_string().contains('\n');
        let (start, own) = (self.word(sign), printed.clone());
        match comments {
            Some(comments) => start + (comments + self.arena.hardline() + own).nest(INDENT),
            None if is_chain || (!is_hugged(value) && fits()) => {
                start + (self.arena.line() + own).nest(INDENT).group()
            }
            None => start + " " + own,
        }
    }

    fn declaration(&mut self, Declaration { targets, ty }: &'a Declaration) -> Doc<'a> {
        let targets = self.separated(targets, |it| it.name.span, Self::target, Layout::Filled);
        targets.nest(INDENT) + self.assigned(":", ty)
    }

    fn target(&mut self, Target { name, indices }: &'a Target) -> Doc<'a> {
        let mut doc = self.name(name);
        for (position, index) in indices.iter().enumerate() {
            doc += if position == 0 { "[" } else { ", " };
            doc += match index {
                Index::Free(_) => self.word("_"),
                Index::Over(keys) => self.expression(keys),
                Index::Each { key, keys } => self.name(key) + " in " + self.expression(keys),
            };
        }
        doc + (!indices.is_empty()).then_some("]")
    }

    fn binding(&mut self, Let { target, ty, value }: &'a Let) -> Doc<'a> {
        let named = self.word("let ") + self.target(target);
        named
            + ty.as_ref().map(|ty| self.word(": ") + self.expression(ty))
            + self.assigned(" =", value)
    }

    fn assertion(&mut self, Assertion { condition, message }: &'a Assertion) -> Doc<'a> {
        let condition = self.word("assert ") + self.expression(condition);
        let message = message.as_ref().map(|message| {
            let gap = self.gap(message.span.start, self.arena.line());
            self.word(",") + (gap + self.expression(message)).nest(INDENT).group()
        });
        condition + message
    }

    fn definition(
        &mut self,
        name: &'a Name,
        parameters: &'a [Parameter],
        body: &'a Body,
    ) -> Doc<'a> {
        let span_of = |it: &Parameter| {
            it.default.as_ref().map_or(it.name.span, |value| it.name.span.to(value.span))
        };
        let print = |printer: &mut Self, it: &'a Parameter| {
            printer.name(&it.name)
                + it.default.as_ref().map(|value| printer.word(": ") + printer.expression(value))
        };
        let start = self.opening('(', name.span.end);
        let end = self.opening(')', parameters.last().map_or(start, |it| span_of(it).end)) + 1;
        let head = self.word("def ")
            + self.name(name)
            + self.listed(["(", ")"], (Span { start, end }, parameters), span_of, print);
        match body {
            Body::Value(value) => head + self.assigned(" =", value),
            Body::Lines(block) => head + " " + self.block(block).group(),
        }
    }

    fn rule(&mut self, Rule { is_implied, label, header, body }: &'a Rule) -> Doc<'a> {
        let word = self.word(if *is_implied { "implied rule" } else { "rule" });
        match label {
            None if !header.is_empty() => self.headed(word + " ", (header, false), body),
            _ => {
                let label = label.as_ref().map(|label| self.word(" ") + self.expression(label));
                self.headed(word + label, (header, true), body)
            }
        }
    }

    /// If the clauses take further lines, the brace has one too, so that they stand apart from the block.
    fn headed(
        &mut self,
        start: Doc<'a>,
        (clauses, has_gap): (&'a [Clause], bool),
        body: &'a Block,
    ) -> Doc<'a> {
        let space = if clauses.is_empty() { self.word(" ") } else { self.arena.line() };
        let head = (start + self.clauses(clauses, has_gap).nest(INDENT) + space).group();
        (head + self.block(body)).group()
    }

    /// It is in one line only if the group around it is.
    fn block(&mut self, block: &'a Block) -> Doc<'a> {
        let has_comments = self.comments.front().is_some_and(|it| it.start < block.span.end);
        self.depth += 1;
        let (inner, end) = match &block.lines[..] {
            [] if !has_comments => (self.arena.nil(), self.arena.nil()),
            [only] if !has_comments && !self.has_break(block.span.start, only.span.start) => {
                (self.arena.line() + self.line(only), self.arena.line())
            }
            lines => {
                (self.lines(lines, |it| it.span, Self::line, block.span), self.arena.hardline())
            }
        };
        self.depth -= 1;
        self.word("{") + inner.nest(INDENT) + end + "}"
    }

    fn line(&mut self, line: &'a Line) -> Doc<'a> {
        with_stack(|| match &line.kind {
            LineKind::Expr(condition) => self.expression(condition),
            LineKind::For { clauses, body } => {
                self.headed(self.arena.nil(), (clauses, false), body)
            }
            LineKind::If { .. } => self.choice(line).group(),
            LineKind::Let(binding) => self.binding(binding),
            LineKind::Aux(declaration) => self.word("aux ") + self.declaration(declaration),
            LineKind::Assert(assertion) => self.assertion(assertion),
            LineKind::Rule(rule) => self.rule(rule),
            LineKind::Broken(_) => self.verbatim(line.span),
            LineKind::Print(values) if values.is_empty() => self.word("print"),
            LineKind::Print(values) => {
                self.word("print ")
                    + self
                        .separated(values, |it| it.span, Self::expression, Layout::Filled)
                        .nest(INDENT)
            }
        })
    }

    /// `if … { … } else if …`, whose blocks all take one line or none does.
    fn choice(&mut self, line: &'a Line) -> Doc<'a> {
        let LineKind::If { condition, then, otherwise } = &line.kind else {
            return self.line(line);
        };
        let doc = self.word("if ") + self.indented(condition, 2 * INDENT) + " " + self.block(then);
        match otherwise {
            Some(block) if self.slice(block.span).starts_with('{') => {
                doc + " else " + self.block(block)
            }
            Some(block) => doc + " else " + with_stack(|| self.choice(&block.lines[0])),
            None => doc,
        }
    }
}

fn quoted(text: &str) -> String {
    let escaped = text.replace('\\', "\\\\").replace('"', "\\\"").replace('{', "\\{");
    format!("\"{}\"", escaped.replace('\n', "\\n"))
}
