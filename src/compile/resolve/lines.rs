//! Blocks, their lines, loop clauses and the indices of declared names.

use super::Resolver;
use crate::compile::NameKind;
use crate::compile::code::{Block, Clause, Index, Indexed, Line, LineKind, Operator, Rule};
use crate::compile::code::{Expr, ExprKind};
use crate::diagnostic::{Result, Span};
use crate::syntax::tree;

/// What a block is for, which settles the lines that it may hold.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Context {
    Rule,
    Output,
    Draw,
    /// Its header does not parse.
    Unknown,
}

impl Resolver {
    pub(super) fn block(&mut self, block: &tree::Block, context: Context) -> Block {
        self.scoped(|resolver| {
            let line = |line: &tree::Line| {
                resolver.extent = Span { start: line.span.end, ..block.span };
                Line { kind: resolver.line(line, context), site: resolver.site(line.span) }
            };
            block.lines.iter().map(line).collect()
        })
    }

    pub(super) fn rule(&mut self, rule: &tree::Rule, span: Span) -> Rule {
        let tree::Rule { label, header, body, is_implied } = rule;
        let site = self.site(label.as_ref().map_or(self.first_line(span), |label| label.span));
        self.scoped(|resolver| {
            resolver.extent = span;
            let (header, body) = resolver.looped(header, |it| it.block(body, Context::Rule));
            let label = label.as_ref().map(|label| resolver.expr(label));
            Rule { label, header, body, site, is_implied: *is_implied }
        })
    }

    /// Some clauses, and the code within them. The caller ends the scope of their names.
    pub(super) fn looped<T>(
        &mut self,
        clauses: &[tree::Clause],
        within: impl FnOnce(&mut Self) -> T,
    ) -> (Vec<Clause>, T) {
        let mut clauses = self.clauses(clauses);
        let within = within(self);
        for clause in &mut clauses {
            if let Clause::For { value, needs_value, .. } = clause {
                let local = &self.locals[value.slot];
                *needs_value = local.is_used && !local.is_tested && !self.is_showing;
            }
        }
        (clauses, within)
    }

    fn clauses(&mut self, clauses: &[tree::Clause]) -> Vec<Clause> {
        let clause = |clause: &tree::Clause| match clause {
            tree::Clause::If(condition) => Clause::If(self.expr(condition)),
            tree::Clause::For { key, value, source } => {
                let source = self.expr(source);
                Clause::For {
                    key: key.as_ref().map(|key| self.bind(key, NameKind::LoopVariable)),
                    value: self.bind(value, NameKind::LoopVariable),
                    source,
                    needs_value: false,
                }
            }
        };
        clauses.iter().map(clause).collect()
    }

    pub(super) fn assertion(&mut self, assertion: &tree::Assertion) -> LineKind {
        let earlier = self.mentions.len();
        let condition = self.expr(&assertion.condition);
        let message = assertion.message.as_ref().map(|message| self.expr(message));
        let mentions = [&self.mentions[earlier..], &self.mentions[..earlier]].concat();
        LineKind::Assert { condition, message, mentions }
    }

    pub(super) fn indexed(&mut self, indices: &[tree::Index], body: &tree::Expr) -> Indexed {
        if let Some(tree::Index::Free(span)) =
            indices.iter().find(|index| matches!(index, tree::Index::Free(_)))
        {
            let message = "only a given can take its size from the text";
            let help = "write a count, or the name of a grid to have the same cells";
            self.report(self.error(*span, message, "this needs a size").help(help));
        }
        self.any_indexed(indices, body)
    }

    pub(super) fn given_type(&mut self, target: &tree::Target, ty: &tree::Expr) -> Indexed {
        for index in &target.indices {
            if let tree::Index::Each { key, .. } = index {
                let message = "the entries of a given all have one type";
                let help = "write the keys alone, and check each entry with `assert`";
                self.report(self.error(key.span, message, "this key cannot be named").help(help));
                break;
            }
        }
        let mut declared = self.any_indexed(&target.indices, ty);
        if let Some(board) = divided_board(ty).filter(|_| is_division(&declared.body)) {
            if !target.indices.is_empty() {
                let help = format!("write `given {}: {}`", target.name.text, self.written(ty.span));
                let message = "regions take their index from their board";
                self.report(self.error(target.name.span, message, "has an index too").help(help));
                declared.indices.clear();
            }
            declared.indices.push(Index::Over { key: None, keys: self.expr(board) });
        }
        declared
    }

    fn any_indexed(&mut self, indices: &[tree::Index], body: &tree::Expr) -> Indexed {
        // The keys are worked out before any is bound, so they do not see each other's names.
        let mut resolved = Vec::new();
        for (position, index) in indices.iter().enumerate() {
            let (span, keys) = match index {
                tree::Index::Free(span) => (*span, None),
                tree::Index::Over(keys) | tree::Index::Each { keys, .. } => {
                    (keys.span, Some(self.expr(keys)))
                }
            };
            if position == 2 {
                let help = "index it by a list of keys, such as [[i, j, k] for i in … for j in … for k in …]";
                let message = "a name can have at most two indices";
                self.report(self.error(span, message, "a third").help(help));
            }
            resolved.push(
                keys.map_or(Index::Free(self.site(span)), |keys| Index::Over { key: None, keys }),
            );
        }
        self.scoped(|resolver| {
            resolver.extent = body.span;
            for pair in indices.iter().zip(&mut resolved) {
                if let (tree::Index::Each { key: name, .. }, Index::Over { key, .. }) = pair {
                    *key = Some(resolver.bind(name, NameKind::LoopVariable));
                }
            }
            Indexed { body: resolver.expr(body), indices: resolved }
        })
    }

    fn line(&mut self, line: &tree::Line, context: Context) -> LineKind {
        self.reported(self.check_belongs(line, context));
        match &line.kind {
            tree::LineKind::Expr(condition) => LineKind::Condition(self.expr(condition)),
            tree::LineKind::For { clauses, body } => self.scoped(|resolver| {
                resolver.extent = line.span;
                let (clauses, body) = resolver.looped(clauses, |it| it.block(body, context));
                LineKind::For { clauses, body }
            }),
            tree::LineKind::If { condition, then, otherwise } => LineKind::If {
                condition: self.expr(condition),
                then: self.block(then, context),
                otherwise: otherwise.as_ref().map_or(Vec::new(), |it| self.block(it, context)),
            },
            tree::LineKind::Let(tree::Let { target, value, .. }) => {
                let value = self.indexed(&target.indices, value);
                LineKind::Let(self.bind(&target.name, NameKind::Local), value)
            }
            tree::LineKind::Aux(declaration) => {
                let helper = |target: &tree::Target| {
                    let ty = self.indexed(&target.indices, &declaration.ty);
                    (self.bind(&target.name, NameKind::Local), ty)
                };
                LineKind::Aux(declaration.targets.iter().map(helper).collect())
            }
            tree::LineKind::Assert(assertion) => self.assertion(assertion),
            tree::LineKind::Rule(rule) => LineKind::Rule(Box::new(self.rule(rule, line.span))),
            tree::LineKind::Print(values) => LineKind::Print(self.exprs(values)),
            tree::LineKind::Broken(broken) => {
                self.broken(broken);
                self.doubts().has_rules = true;
                LineKind::Condition(Expr { kind: ExprKind::Broken, site: self.site(line.span) })
            }
        }
    }

    /// Looks for errors in the block of a header that does not parse.
    pub(super) fn broken(&mut self, broken: &tree::Broken) {
        self.doubtful_locals.extend(broken.words.iter().map(|word| word.text.clone()));
        // A format has words of its own.
        let has_rules = matches!(
            broken.keyword,
            Some("rule" | "implied" | "technique" | "def" | "output" | "draw")
        );
        if let Some(body) = broken.body.as_ref().filter(|_| has_rules) {
            self.block(body, Context::Unknown);
        }
    }

    fn check_belongs(&self, line: &tree::Line, context: Context) -> Result<()> {
        let (message, label, help) = match (&line.kind, context) {
            (tree::LineKind::Print(_), Context::Rule | Context::Draw) => {
                ("`print` belongs in `output`", "cannot print here", "write output { print … }")
            }
            (tree::LineKind::Aux(_), Context::Output | Context::Draw) => {
                ("`aux` belongs in a rule", "everything is known here", "use `let` to name a value")
            }
            (tree::LineKind::Rule(_), Context::Output | Context::Draw) => {
                ("a rule cannot stand here", "everything is known here", "move it to the top level")
            }
            (tree::LineKind::Let(tree::Let { ty: Some(_), .. }), _) => (
                "only a `let` at the top level can have a type",
                "within a block",
                "a type puts a `let` in the picture; leave it out here",
            ),
            (tree::LineKind::Expr(_), Context::Output) => (
                "this line of `output` prints nothing",
                "a value on its own",
                "put `print` before it",
            ),
            (tree::LineKind::Expr(expr), Context::Rule) if cannot_be_condition(expr) => (
                "this line is not a condition",
                "it is never true or false",
                "to continue the line above, end that line with the operator",
            ),
            _ => return Ok(()),
        };
        Err(self.error(line.span, message, label).help(help))
    }
}

fn cannot_be_condition(expr: &tree::Expr) -> bool {
    use tree::ExprKind::{Binary, Cell, Int, Negate, Range, Raw, Text};
    match &expr.kind {
        Int(_) | Cell { .. } | Text(_) | Raw(_) | Negate(_) | Range { .. } => true,
        Binary { operator, .. } => {
            operator.is_arithmetic() || matches!(operator, Operator::Union | Operator::As)
        }
        _ => false,
    }
}

/// Whether a type is `regions(…)`, perhaps with a look.
pub(in crate::compile) fn is_division(ty: &Expr) -> bool {
    match &ty.kind {
        ExprKind::Binary(Operator::As, operands) => is_division(&operands[0]),
        ExprKind::Call { function, .. } => function.is_builtin("regions"),
        _ => false,
    }
}

/// The first argument of such a type.
fn divided_board(ty: &tree::Expr) -> Option<&tree::Expr> {
    match &ty.kind {
        tree::ExprKind::Binary { left, .. } => divided_board(left),
        tree::ExprKind::Call { arguments, .. } => Some(&arguments.first()?.value),
        _ => None,
    }
}
