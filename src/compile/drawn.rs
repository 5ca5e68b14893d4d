//! Which givens and finds a `draw` block takes upon itself.
//!
//! It takes those that it draws, loops over or reads. One that it only passes to a function, as in
//! `cells(clues)`, is there for its shape, and is still drawn as its type suggests. A thing that is
//! of the board, or has a look, is never taken: only `hide` keeps it out.

use super::Program;
use super::code::{Block, Clause, DefResult, Expr, ExprKind, Function, LineKind};
use crate::compile::Extent;
use crate::value::{Thing, ThingKind};

impl Program {
    /// Tells whether a thing is drawn from its type. A size is not, since the board shows it.
    pub fn drawn_by_type(&self) -> impl Fn(&Thing) -> bool {
        let mut walk = Walk::default();
        walk.blocks.extend(self.draws.iter().map(|draw| &draw.code));
        let mut visited_defs = Vec::new();
        while let Some(block) = walk.blocks.pop() {
            walk.block(block);
            for def in std::mem::take(&mut walk.defs) {
                if !visited_defs.contains(&def)
                    && let Some(DefResult::Lines(body)) =
                        self.defs[def].body.as_ref().map(|body| &body.code.result)
                {
                    visited_defs.push(def);
                    walk.blocks.push(body);
                }
            }
        }
        let (taken, mut hidden) = (self.names_in(walk.expressions), self.names_in(walk.hidden));
        let givens = self.declarations();
        for extent in givens.iter().flat_map(|given| &given.extents) {
            if let Extent::Given { given: size, .. } = extent
                && givens[*size].extents.is_empty()
            {
                hidden.push(&givens[*size].name);
            }
        }
        move |thing| {
            let (name, has_look) = (thing.name.as_str(), thing.ty.all_looks().next().is_some());
            thing.kind != ThingKind::Size
                && !hidden.contains(&name)
                && (thing.is_of_board || has_look || !taken.contains(&name))
        }
    }

    fn names_in(&self, expressions: Vec<&Expr>) -> Vec<&str> {
        let (mut walk, mut names) = (Walk { expressions, ..Walk::default() }, Vec::new());
        while let Some(expr) = walk.expressions.pop() {
            if let ExprKind::Global(global) = expr.kind {
                names.push(self.globals[global].name.as_str());
            }
            walk.operands(expr);
        }
        names
    }
}

/// What is still to be looked at.
#[derive(Default)]
struct Walk<'a> {
    blocks: Vec<&'a Block>,
    defs: Vec<usize>,
    expressions: Vec<&'a Expr>,
    /// The arguments of `hide`.
    hidden: Vec<&'a Expr>,
}

impl<'a> Walk<'a> {
    fn block(&mut self, block: &'a Block) {
        for line in block {
            match &line.kind {
                // A call that is a whole line draws.
                LineKind::Condition(Expr {
                    kind: ExprKind::Call { function, arguments }, ..
                }) => {
                    self.expressions.extend(arguments.iter().flatten());
                    match *function {
                        Function::Def(def) => self.defs.push(def),
                        _ if function.is_builtin("hide") => {
                            self.hidden.extend(arguments.iter().flatten());
                        }
                        _ => {}
                    }
                }
                LineKind::For { clauses, body } => {
                    self.clauses(clauses);
                    self.blocks.push(body);
                }
                LineKind::If { condition, then, otherwise } => {
                    self.expressions.push(condition);
                    self.blocks.extend([then, otherwise]);
                }
                LineKind::Let(_, value) => self.expressions.push(&value.body),
                _ => {}
            }
        }
    }

    fn clauses(&mut self, clauses: &'a [Clause]) {
        for clause in clauses {
            let (Clause::For { source: expr, .. } | Clause::If(expr)) = clause;
            self.expressions.push(expr);
        }
    }

    fn operands(&mut self, expr: &'a Expr) {
        let pending = &mut self.expressions;
        match &expr.kind {
            ExprKind::Text(parts) | ExprKind::List(parts) => pending.extend(parts),
            ExprKind::If(parts) => pending.extend(parts.iter()),
            ExprKind::Binary(_, parts) => pending.extend(parts.iter()),
            ExprKind::Not(target)
            | ExprKind::Negate(target)
            | ExprKind::Field { target, .. }
            | ExprKind::Index { target, .. } => pending.push(target),
            ExprKind::Compare { first, rest } => {
                pending.push(first);
                pending.extend(rest.iter().map(|(_, operand)| operand));
            }
            ExprKind::Comprehension { item, clauses } => {
                pending.push(item);
                self.clauses(clauses);
            }
            _ => {}
        }
    }
}
