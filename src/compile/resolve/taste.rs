//! The lines of a `generate` statement: its own words, usual values, and conditions.

use super::Resolver;
use crate::compile::taste::Word;
use crate::diagnostic::{Result, Span};
use crate::syntax::tree::{self, Argument, ExprKind, LineKind, Name};

/// Each word, with an example of the argument that follows its given, if it takes one.
const WORDS: [(&str, Word, Option<&str>); 6] = [
    ("share", Word::Share, Some("15..25")),
    ("values", Word::Values, Some("1..9")),
    ("areas", Word::Areas, Some("2..6")),
    ("rectangles", Word::Rectangles, None),
    ("keep", Word::Keep, None),
    ("headed", Word::Headed, None),
];

impl Resolver {
    pub(super) fn taste(&mut self, block: &tree::Block) {
        for line in &block.lines {
            match &line.kind {
                LineKind::Let(tree::Let { target, ty: None, value })
                    if target.indices.is_empty() =>
                {
                    if let Some(given) = self.given(None, &target.name) {
                        self.usual(given, value);
                    }
                }
                LineKind::Expr(tree::Expr {
                    kind: ExprKind::Call { function, arguments }, ..
                }) if let Some(outcome) = self.taste_word(function, arguments, line.span) => {
                    self.reported(outcome);
                }
                _ => self.taste_rule(line, block.span),
            }
        }
    }

    fn usual(&mut self, given: usize, value: &tree::Expr) {
        let unit = self.unit(|resolver| resolver.expr(value));
        self.program.taste.usual.push((given, unit));
    }

    /// `None` if it is not one of the statement's own words.
    fn taste_word(
        &mut self,
        name: &Name,
        arguments: &[Argument],
        span: Span,
    ) -> Option<Result<()>> {
        if name.text == "size" {
            return Some(self.usual_size(arguments, span));
        }
        let &(_, word, example) = WORDS.iter().find(|word| word.0 == name.text)?;
        let (givens, argument) = match (example, arguments) {
            (None, [_, ..]) => (arguments, None),
            (Some(_), [givens @ .., last]) if !givens.is_empty() => (givens, Some(&last.value)),
            _ => {
                let rest = example.map(|example| format!(", {example}")).unwrap_or_default();
                return Some(Err(self
                    .error(span, format!("`{}` lacks an argument", name.text), "here")
                    .help(format!("write it like `{}(clues{rest})`", name.text))));
            }
        };
        for given in givens {
            if let Some(given) = self.given_named(&given.value) {
                let argument = argument.map(|it| self.unit(|resolver| resolver.expr(it)));
                self.program.taste.words.push((given, word, argument));
            }
        }
        Some(Ok(()))
    }

    fn usual_size(&mut self, arguments: &[Argument], span: Span) -> Result<()> {
        let Some(board) = self.program.board.clone() else {
            return Err(self
                .error(span, "these rules have no board", "this is a board's size")
                .help("give another given its usual value with `let`, as in `let n = 8`"));
        };
        // A later file has replaced the board that this was written for.
        if board.site.file as usize > self.file {
            return Ok(());
        }
        if arguments.len() != board.sizes.len() {
            let message = format!("this board has {} sizes", board.sizes.len());
            return Err(self.error(span, message, format!("these are {}", arguments.len())));
        }
        board.sizes.iter().zip(arguments).for_each(|(&given, size)| self.usual(given, &size.value));
        Ok(())
    }

    /// Each pass of a loop is an instance, so that a search can tell where a layout is at fault.
    fn taste_rule(&mut self, line: &tree::Line, span: Span) {
        let (header, body) = match &line.kind {
            LineKind::For { clauses, body } => (clauses.clone(), body.clone()),
            _ => (Vec::new(), tree::Block { lines: vec![line.clone()], span }),
        };
        let rule = tree::Rule { is_implied: false, label: None, header, body };
        let unit = self.unit(|resolver| resolver.rule(&rule, line.span));
        self.program.taste.rules.push(unit);
    }

    fn given_named(&mut self, expr: &tree::Expr) -> Option<usize> {
        let name = |text: &String, span| Name { text: text.clone(), span };
        match &expr.kind {
            ExprKind::Name(text) => self.given(None, &name(text, expr.span)),
            ExprKind::Field { target, field } if let ExprKind::Name(genre) = &target.kind => {
                self.given(Some(&name(genre, target.span)), field)
            }
            _ => self.reported(Err(self.error(
                expr.span,
                "expected the name of a given",
                "this is none",
            ))),
        }
    }
}
