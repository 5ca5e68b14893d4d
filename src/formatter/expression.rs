//! Expressions and clauses. A line breaks only where the grammar lets it: in brackets, after an
//! operator, and before `then`, `else`, `for` and `if`.

use pretty::DocAllocator;

use super::{Doc, INDENT, Printer};
use crate::diagnostic::Span;
use crate::stack::with_stack;
use crate::syntax::tree::{Argument, Clause, Comparison, Expr, ExprKind, Operator};

impl<'a> Printer<'a> {
    pub(super) fn expression(&mut self, expr: &'a Expr) -> Doc<'a> {
        self.indented(expr, INDENT)
    }

    /// `indent` is that of the lines that a chain of operators or of `else`s runs on to.
    pub(super) fn indented(&mut self, expr: &'a Expr, indent: isize) -> Doc<'a> {
        with_stack(|| match self.inside_parentheses(expr) {
            Some(inner) => self.bracketed(["(", ")"], (expr.span, inner.start), |printer, _| {
                printer.bare(expr, inner, 0)
            }),
            None => self.bare(expr, expr.span, indent),
        })
    }

    /// The tree has no node for parentheses: they only widen the span of what is in them.
    fn inside_parentheses(&self, expr: &Expr) -> Option<Span> {
        let own_start = match &expr.kind {
            ExprKind::Binary { left: first, .. }
            | ExprKind::Compare { first, .. }
            | ExprKind::Range { start: first, .. }
            | ExprKind::Index { target: first, .. }
            | ExprKind::Field { target: first, .. } => first.span.start,
            _ => u32::MAX,
        };
        let mut span = expr.span;
        while span.start < own_start && self.slice(span).starts_with('(') {
            span = self.trimmed(Span { start: span.start + 1, end: span.end - 1 });
        }
        (span != expr.span).then_some(span)
    }

    /// Without the space and the comments at its ends.
    fn trimmed(&self, mut span: Span) -> Span {
        let is_space = |c: char| c.is_whitespace() || c == '\u{feff}';
        loop {
            let text = self.slice(span);
            span.start += (text.len() - text.trim_start_matches(is_space).len()) as u32;
            span.end = span.start + text.trim_matches(is_space).len() as u32;
            let over = |offset: u32| {
                self.comments.iter().take_while(|it| it.start <= offset).find(|it| offset < it.end)
            };
            match (over(span.start), over(span.end - 1)) {
                (Some(first), _) => span.start = first.end,
                (_, Some(last)) => span.end = last.start,
                _ => return span,
            }
        }
    }

    /// `span` is without any parentheses.
    fn bare(&mut self, expr: &'a Expr, span: Span, indent: isize) -> Doc<'a> {
        match &expr.kind {
            ExprKind::Int(_)
            | ExprKind::Cell { .. }
            | ExprKind::Name(_)
            | ExprKind::Text(_)
            | ExprKind::Raw(_) => self.verbatim(span),
            ExprKind::List(items) => {
                self.listed(["[", "]"], (span, items), |it| it.span, Self::expression)
            }
            ExprKind::Comprehension { item, clauses } => {
                self.bracketed(["[", "]"], (span, item.span.start), |printer, _| {
                    // A short item is not worth a line of its own.
                    let is_short = printer.is_short(item.span);
                    let item = printer.indented(
                        item,
                        if matches!(item.kind, ExprKind::If { .. }) { 0 } else { INDENT },
                    );
                    let space = is_short.then_some(" ");
                    (item + space + printer.clauses(clauses, !is_short)).group()
                })
            }
            ExprKind::If { .. } => self.branches(expr).nest(indent).group(),
            ExprKind::Not(operand) => self.word("not ") + self.expression(operand),
            ExprKind::Negate(operand) => self.word("-") + self.expression(operand),
            ExprKind::Binary { .. } | ExprKind::Compare { .. } => self.chain(expr, indent),
            ExprKind::Range { start, end, is_inclusive } => {
                let start = self.expression(start) + if *is_inclusive { ".." } else { "..<" };
                start + end.as_ref().map(|end| self.expression(end))
            }
            ExprKind::Call { function, arguments } => {
                let brackets = Span { start: self.opening('(', function.span.end), ..span };
                self.word(&function.text) + self.arguments(brackets, arguments)
            }
            ExprKind::Index { target, indices } => {
                let brackets = Span { start: self.opening('[', target.span.end), ..span };
                self.expression(target)
                    + match &indices[..] {
                        [only] if is_hugged(only) => self.expression(only).brackets(),
                        _ => self.listed(
                            ["[", "]"],
                            (brackets, indices),
                            |it| it.span,
                            Self::expression,
                        ),
                    }
            }
            ExprKind::Field { target, field } => self.expression(target) + "." + &*field.text,
        }
    }

    /// The offset of the first such bracket from another offset on, outside any comment.
    pub(super) fn opening(&self, bracket: char, from: u32) -> u32 {
        let offsets =
            self.text[from as usize..].match_indices(bracket).map(|it| from + it.0 as u32);
        let is_code = |&offset: &u32| {
            self.comments.iter().take_while(|it| it.start <= offset).all(|it| it.end <= offset)
        };
        offsets.into_iter().find(is_code).unwrap_or(from)
    }

    fn arguments(&mut self, brackets: Span, arguments: &'a [Argument]) -> Doc<'a> {
        let span_of = |it: &Argument| {
            it.name.as_ref().map_or(it.value.span, |name| name.span.to(it.value.span))
        };
        let print = |printer: &mut Self, it: &'a Argument| {
            printer.arena.nil()
                + it.name.as_ref().map(|name| printer.word(&name.text) + ": ")
                + printer.expression(&it.value)
        };
        match arguments {
            [only] if is_hugged(&only.value) => print(self, only).parens(),
            _ => self.listed(["(", ")"], (brackets, arguments), span_of, print),
        }
    }

    /// Operands with operators of one precedence between them.
    fn chain(&mut self, expr: &'a Expr, indent: isize) -> Doc<'a> {
        let (mut first, mut rest) = (expr, Vec::new());
        if let ExprKind::Compare { first: own, rest: others } = &expr.kind {
            (first, rest) =
                (own, others.iter().rev().map(|(sign, it)| (comparison(*sign), it)).collect());
        }
        while let (
            ExprKind::Binary { operator, left, right },
            ExprKind::Binary { operator: outer, .. },
        ) = (&first.kind, &expr.kind)
            && spelling(*operator).1 == spelling(*outer).1
            && (rest.is_empty() || self.inside_parentheses(first).is_none())
        {
            rest.push((spelling(*operator).0, right));
            first = left;
        }
        let mut doc = self.expression(first);
        for &(sign, operand) in rest.iter().rev() {
            // A last number or name is not worth a line of its own.
            let is_slight =
                rest.len() == 1 && matches!(operand.kind, ExprKind::Int(_) | ExprKind::Name(_));
            let is_attached = is_slight || is_hugged(operand);
            let gap = self.gap(
                operand.span.start,
                if is_attached { self.word(" ") } else { self.arena.line() },
            );
            let next = gap + self.expression(operand);
            doc = doc + " " + sign + next.nest(if is_attached { 0 } else { indent }).group();
        }
        doc
    }

    /// `if … then … else if …`, with a line for each `else` or for none.
    fn branches(&mut self, mut expr: &'a Expr) -> Doc<'a> {
        let mut doc = self.arena.nil();
        while let ExprKind::If { condition, then, otherwise } = &expr.kind {
            doc = doc + "if " + self.expression(condition);
            let gap = self.gap(then.span.start, self.arena.line());
            doc += (gap + "then " + self.expression(then)).nest(INDENT).group();
            let is_kept = self.has_break(then.span.end, otherwise.span.start);
            doc += self.gap(
                otherwise.span.start,
                if is_kept { self.arena.hardline() } else { self.arena.line() },
            );
            (doc, expr) = (doc + "else ", otherwise);
            if self.inside_parentheses(expr).is_some() {
                break;
            }
        }
        doc + self.expression(expr)
    }

    /// Each after a space or a break. Those after the first share its line while they fit.
    pub(super) fn clauses(&mut self, clauses: &'a [Clause], starts_with_gap: bool) -> Doc<'a> {
        let mut doc = self.arena.nil();
        for (position, clause) in clauses.iter().enumerate() {
            let (Clause::For { source: last, .. } | Clause::If(last)) = clause;
            let gap = (position > 0 || starts_with_gap)
                .then(|| self.gap(last.span.start, self.arena.line()));
            let start = match clause {
                Clause::For { key, value, .. } => {
                    let key = key.as_ref().map(|key| self.word(&key.text) + ", ");
                    self.word("for ") + key + &*value.text + " in "
                }
                Clause::If(_) => self.word("if "),
            };
            let clause = self.arena.nil() + gap + start + self.expression(last);
            doc += if position > 0 { clause.group() } else { clause };
        }
        doc
    }
}

/// Whether it has brackets of its own to break at, so that those around it need not.
pub(super) fn is_hugged(expr: &Expr) -> bool {
    match &expr.kind {
        ExprKind::List(items) => items.len() > 2,
        ExprKind::Comprehension { .. } => true,
        ExprKind::Call { arguments, .. } => {
            matches!(&arguments[..], [only] if is_hugged(&only.value))
        }
        _ => false,
    }
}

/// With a number that operators share if they chain.
fn spelling(operator: Operator) -> (&'static str, u8) {
    match operator {
        Operator::Iff => ("iff", 0),
        Operator::Implies => ("implies", 1),
        Operator::Or => ("or", 2),
        Operator::And => ("and", 3),
        Operator::In => ("in", 4),
        Operator::NotIn => ("not in", 4),
        Operator::Is => ("is", 4),
        Operator::IsNot => ("is not", 4),
        Operator::Union => ("|", 5),
        Operator::As => ("as", 6),
        Operator::Add => ("+", 7),
        Operator::Subtract => ("-", 7),
        Operator::Multiply => ("*", 8),
        Operator::Divide => ("/", 8),
        Operator::Quotient => ("div", 8),
        Operator::Remainder => ("mod", 8),
    }
}

fn comparison(comparison: Comparison) -> &'static str {
    match comparison {
        Comparison::Equal => "==",
        Comparison::NotEqual => "!=",
        Comparison::Less => "<",
        Comparison::AtMost => "<=",
        Comparison::Greater => ">",
        Comparison::AtLeast => ">=",
    }
}
