//! Expressions.

use super::{Matched, Resolver, match_arguments};
use crate::board::{Board, Cell, Lattice};
use crate::compile::code::{Expr, ExprKind, Mention, Operator, Range};
use crate::diagnostic::{Diagnostic, Kind, Span};
use crate::syntax::tree::{self, TextPart};
use crate::value::limits::MAX_SIDE;
use crate::value::{HIDDEN, Value};

impl Resolver {
    pub(super) fn expr(&mut self, expr: &tree::Expr) -> Expr {
        Expr { kind: self.scoped(|resolver| resolver.kind(expr)), site: self.site(expr.span) }
    }

    pub(super) fn exprs(&mut self, exprs: &[tree::Expr]) -> Vec<Expr> {
        exprs.iter().map(|expr| self.expr(expr)).collect()
    }

    pub(super) fn constant(&self, value: Value, span: Span) -> Expr {
        Expr { kind: ExprKind::Constant(value), site: self.site(span) }
    }

    fn boxed(&mut self, expr: &tree::Expr) -> Box<Expr> {
        Box::new(self.expr(expr))
    }

    fn kind(&mut self, expr: &tree::Expr) -> ExprKind {
        use tree::ExprKind as Tree;
        match &expr.kind {
            Tree::Int(value) => ExprKind::Constant(Value::Int(*value)),
            Tree::Cell { row, col, layer }
                if *row.max(col) as usize >= MAX_SIDE || *layer as usize >= Board::MOST_LAYERS =>
            {
                let message = match *layer as usize >= Board::MOST_LAYERS {
                    true => format!("a board has at most {} layers", Board::MOST_LAYERS),
                    false => format!("a grid has at most {MAX_SIDE} rows and columns"),
                };
                let place = self.program.place(self.site(expr.span));
                self.report(Diagnostic::new(Kind::Limit, message).label(place, "past the limit"));
                ExprKind::Broken
            }
            Tree::Cell { row, col, layer } => {
                let cell = Cell { layer: *layer as i8, ..Cell::new(*row as i16, *col as i16) };
                match self.program.board.as_ref().filter(|board| board.lattice != Lattice::Square) {
                    Some(board) => {
                        self.mentions.push(Mention::Global(board.global));
                        ExprKind::Cell(cell)
                    }
                    None => ExprKind::Constant(Value::Cell(cell)),
                }
            }
            Tree::Name(text) => self.value(&self.bare_name(text, expr.span)),
            Tree::Text(parts) => self.text(parts, expr.span),
            Tree::Raw(span) => {
                ExprKind::Constant(Value::text(self.program.files[self.file].source.slice(*span)))
            }
            Tree::List(items) => ExprKind::List(self.exprs(items)),
            Tree::Comprehension { item, clauses } => {
                self.extent = expr.span;
                let (clauses, item) = self.looped(clauses, |resolver| resolver.boxed(item));
                ExprKind::Comprehension { item, clauses }
            }
            Tree::If { condition, then, otherwise } => ExprKind::If(Box::new([
                self.expr(condition),
                self.expr(then),
                self.expr(otherwise),
            ])),
            Tree::Not(operand) => ExprKind::Not(self.boxed(operand)),
            Tree::Negate(operand) => ExprKind::Negate(self.boxed(operand)),
            Tree::Binary { operator, left, right } => {
                if matches!(operator, Operator::Is | Operator::IsNot) || speaks_of_hidden(right) {
                    self.note_test(left);
                }
                ExprKind::Binary(*operator, Box::new([self.expr(left), self.expr(right)]))
            }
            Tree::Compare { first, rest } => {
                for (tested, other) in [(&**first, &rest[0].1), (&rest[0].1, &**first)] {
                    if speaks_of_hidden(other) {
                        self.note_test(tested);
                    }
                }
                let first = self.boxed(first);
                let rest =
                    rest.iter().map(|(comparison, operand)| (*comparison, self.expr(operand)));
                ExprKind::Compare { first, rest: rest.collect() }
            }
            Tree::Range { start, end, is_inclusive } => ExprKind::Range(Box::new(Range {
                start: self.expr(start),
                end: end.as_ref().map(|end| self.expr(end)),
                is_inclusive: *is_inclusive,
            })),
            Tree::Call { function, arguments } => self.call(function, arguments, expr.span),
            Tree::Index { target, indices } => {
                ExprKind::Index { target: self.boxed(target), indices: self.exprs(indices) }
            }
            Tree::Field { target, field } if let Some(genre) = self.genre_name(target) => {
                let Some(global) = self.qualified(&genre, field) else { return ExprKind::Broken };
                self.record_mention(field, Mention::Global(global));
                self.mentions.push(Mention::Global(global));
                ExprKind::Global(global)
            }
            Tree::Field { target, field } => {
                ExprKind::Field { target: self.boxed(target), field: field.text.clone() }
            }
        }
    }

    /// A name without the parentheses that its span may have.
    fn bare_name(&self, text: &str, span: Span) -> tree::Name {
        let start = span.start as usize + self.written(span).find(text).unwrap_or(0);
        tree::Name { text: text.to_owned(), span: Span::new(start, start + text.len()) }
    }

    /// The name of a genre that is used here, unless it names a value.
    fn genre_name(&self, expr: &tree::Expr) -> Option<tree::Name> {
        let tree::ExprKind::Name(text) = &expr.kind else { return None };
        let is_genre = self.local(text).is_none() && self.used_file(text).is_some();
        // A genre may have an unknown of its own name, whose entries have no fields to ask for.
        let is_record = |global: usize| !self.program.unknowns.contains(&global);
        (is_genre && !self.global(text).is_some_and(is_record))
            .then(|| tree::Name { text: text.clone(), span: expr.span })
    }

    fn note_test(&mut self, tested: &tree::Expr) {
        if let tree::ExprKind::Name(name) = &tested.kind
            && let Some(slot) = self.local(name)
        {
            self.locals[slot].is_tested = true;
        }
    }

    fn text(&mut self, parts: &[TextPart], span: Span) -> ExprKind {
        let mut resolved: Vec<(Option<String>, Expr)> = Vec::new();
        for part in parts {
            resolved.push(match part {
                TextPart::Plain(text) if parts.len() == 1 => {
                    return ExprKind::Constant(Value::text(text));
                }
                TextPart::Plain(text) => (None, self.constant(Value::text(text), span)),
                TextPart::Hole(hole) => (None, self.expr(hole)),
                TextPart::Field { name, ty } => {
                    if resolved.iter().any(|part| part.0.as_ref() == Some(&name.text)) {
                        let message = format!("this pattern has two fields named `{}`", name.text);
                        self.report(self.error(name.span, message, "the second"));
                    }
                    (Some(name.text.clone()), self.expr(ty))
                }
            });
        }
        match resolved.iter().any(|part| part.0.is_some()) {
            true => ExprKind::Pattern(resolved),
            false => ExprKind::Text(resolved.into_iter().map(|part| part.1).collect()),
        }
    }

    fn call(&mut self, name: &tree::Name, arguments: &[tree::Argument], span: Span) -> ExprKind {
        let names: Vec<_> = arguments
            .iter()
            .map(|each| each.name.as_ref().map(|name| name.text.as_str()))
            .collect();
        let (local, function) = (self.local(&name.text), self.function(&name.text));
        match (local, function) {
            (Some(slot), _) => self.record_use(name, self.site(self.locals[slot].span)),
            (None, Some(function)) => self.record_call(name, function, arguments),
            (None, None) => drop(self.unknown(name, true)),
        }
        let values: Vec<_> = arguments.iter().map(|argument| self.expr(&argument.value)).collect();
        if let Some(slot) = local {
            let arguments = names.iter().map(|name| name.map(String::from)).zip(values).collect();
            return ExprKind::CallLocal { slot, fallback: function, arguments };
        }
        let Some(function) = function else { return ExprKind::Broken };
        let matched = match_arguments(&self.program, function, &names).map_err(|mismatch| {
            let at_fault = mismatch.argument.map(|position| &arguments[position]);
            let span = at_fault
                .map_or(span, |each| each.name.as_ref().map_or(each.value.span, |name| name.span));
            self.error(span, mismatch.message, "here").help(mismatch.help)
        });
        let Some(matched) = self.reported(matched) else { return ExprKind::Broken };
        let mut values: Vec<_> = values.into_iter().map(Some).collect();
        let arguments = matched.into_iter().map(|passed| match passed {
            Matched::Nothing => None,
            Matched::One(position) => values[position].take(),
            Matched::Several(positions) => {
                let items = positions.into_iter().filter_map(|position| values[position].take());
                Some(Expr { kind: ExprKind::List(items.collect()), site: self.site(span) })
            }
        });
        ExprKind::Call { function, arguments: arguments.collect() }
    }
}

fn speaks_of_hidden(expr: &tree::Expr) -> bool {
    match &expr.kind {
        tree::ExprKind::Text(parts) => {
            matches!(&parts[..], [TextPart::Plain(text)] if text == HIDDEN)
        }
        tree::ExprKind::List(items) => items.iter().any(speaks_of_hidden),
        _ => false,
    }
}
