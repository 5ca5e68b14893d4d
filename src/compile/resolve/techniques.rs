//! The `technique` statement: a name for a pattern, or for conditions that the rules imply.

use super::Resolver;
use crate::compile::code::{Expr, Technique, TechniqueForm};
use crate::diagnostic::{Result, Span};
use crate::model::{Difficulty, Pattern};
use crate::syntax::tree::{self, Argument, ExprKind, Name};

const PATTERNS: [(&str, Pattern); 3] = [
    ("few_values", Pattern::FewValues),
    ("few_places", Pattern::FewPlaces),
    ("overlap", Pattern::Overlap),
];
const LARGEST_PATTERN: i64 = 4;

impl Resolver {
    pub(super) fn technique(
        &mut self,
        grade: &Name,
        form: &tree::TechniqueForm,
        span: Span,
    ) -> Result<Technique> {
        let named = Difficulty::ALL.into_iter().find(|it| it.to_string() == grade.text);
        let grade = named.unwrap_or_else(|| {
            let error = self.error(grade.span, format!("`{}` is no grade", grade.text), "here");
            self.report(error.help("the grades are easy, medium, hard and fiendish"));
            Difficulty::Easy
        });
        let form = match form {
            tree::TechniqueForm::Lemma(rule) => TechniqueForm::Lemma(self.rule(rule, span)),
            tree::TechniqueForm::Pattern { name, pattern } => {
                self.pattern_technique(name, grade, pattern)?
            }
        };
        Ok(Technique { site: self.site(span), grade, form })
    }

    fn pattern_technique(
        &mut self,
        name: &tree::Expr,
        grade: Difficulty,
        call: &tree::Expr,
    ) -> Result<TechniqueForm> {
        let help =
            "write `few_values(2)`, `few_places(2)` or `overlap(2, from: groups, to: groups)`";
        let known = |function: &Name| PATTERNS.iter().find(|it| it.0 == function.text);
        let (pattern, arguments) = match &call.kind {
            ExprKind::Call { function, arguments } if let Some(known) = known(function) => {
                (known.1, arguments)
            }
            _ => return Err(self.error(call.span, "this is no pattern", "here").help(help)),
        };
        let size = match arguments.first() {
            Some(Argument {
                name: None,
                value: tree::Expr { kind: ExprKind::Int(size @ 1..=LARGEST_PATTERN), .. },
            }) => *size as usize,
            other => {
                let message =
                    format!("a pattern starts with its size, a number from 1 to {LARGEST_PATTERN}");
                return Err(self
                    .error(other.map_or(call.span, |it| it.value.span), message, "here")
                    .help(help));
            }
        };
        if size == 1 && pattern != Pattern::Overlap && grade != Difficulty::Easy {
            return Err(self
                .error(call.span, "a single is always easy", "here")
                .help("grade it `easy`"));
        }
        let mut groups: [Option<Expr>; 2] = [None, None];
        for Argument { name, value } in &arguments[1..] {
            let side = name
                .as_ref()
                .and_then(|name| ["from", "to"].iter().position(|&it| it == name.text));
            match side.filter(|&side| pattern == Pattern::Overlap && groups[side].is_none()) {
                Some(side) => groups[side] = Some(self.expr(value)),
                None => {
                    return Err(self
                        .error(value.span, "the pattern takes no such argument", "here")
                        .help(help));
                }
            }
        }
        Ok(TechniqueForm::Pattern { name: self.expr(name), pattern, size, groups })
    }
}
