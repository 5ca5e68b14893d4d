//! Expressions: operands from their pairs, and precedence climbing over the flat list that the grammar gives.

use super::Rule;
use super::pairs::{Builder, Children, Pair, cell_numbers, is_reserved};
use super::tree::{Argument, Comparison, Expr, ExprKind, Name, Operator, TextPart};
use crate::diagnostic::{Result, Span};
use crate::stack::with_stack;

/// How tightly an operator binds, loosest first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Level {
    Conditional,
    Iff,
    Implies,
    Or,
    And,
    Not,
    Comparison,
    Union,
    As,
    Range,
    Sum,
    Product,
    Negation,
}

#[derive(Clone, Copy)]
enum Infix {
    Binary(Operator),
    Compare(Comparison),
    Range { is_inclusive: bool },
    OpenRange,
}

/// An operator with its own level and the least level of its right operand.
fn infix(pair: &Pair) -> Option<(Infix, Level, Level)> {
    let compare = |comparison| (Infix::Compare(comparison), Level::Comparison, Level::Union);
    Some(match (pair.as_rule(), pair.as_str()) {
        (Rule::open_range, _) => (Infix::OpenRange, Level::Range, Level::Sum),
        (Rule::infix, text) => match text {
            "iff" => (Infix::Binary(Operator::Iff), Level::Iff, Level::Implies),
            "implies" => (Infix::Binary(Operator::Implies), Level::Implies, Level::Implies),
            "or" => (Infix::Binary(Operator::Or), Level::Or, Level::And),
            "and" => (Infix::Binary(Operator::And), Level::And, Level::Not),
            "==" => compare(Comparison::Equal),
            "!=" => compare(Comparison::NotEqual),
            "<" => compare(Comparison::Less),
            "<=" => compare(Comparison::AtMost),
            ">" => compare(Comparison::Greater),
            ">=" => compare(Comparison::AtLeast),
            "in" => (Infix::Binary(Operator::In), Level::Comparison, Level::Union),
            "is" => (Infix::Binary(Operator::Is), Level::Comparison, Level::Union),
            "|" => (Infix::Binary(Operator::Union), Level::Union, Level::As),
            "as" => (Infix::Binary(Operator::As), Level::As, Level::Range),
            ".." | "..<" => (Infix::Range { is_inclusive: text == ".." }, Level::Range, Level::Sum),
            "+" => (Infix::Binary(Operator::Add), Level::Sum, Level::Product),
            "-" => (Infix::Binary(Operator::Subtract), Level::Sum, Level::Product),
            "*" => (Infix::Binary(Operator::Multiply), Level::Product, Level::Negation),
            "/" => (Infix::Binary(Operator::Divide), Level::Product, Level::Negation),
            "div" => (Infix::Binary(Operator::Quotient), Level::Product, Level::Negation),
            "mod" => (Infix::Binary(Operator::Remainder), Level::Product, Level::Negation),
            _ if text.starts_with("is") => {
                (Infix::Binary(Operator::IsNot), Level::Comparison, Level::Union)
            }
            _ => (Infix::Binary(Operator::NotIn), Level::Comparison, Level::Union),
        },
        _ => return None,
    })
}

impl<'a> Builder<'a> {
    pub fn expression(&'a self, pair: Pair<'a>) -> Result<Expr> {
        let mut children = self.children(pair);
        self.nested(children.span, children.len(), || self.climb(&mut children, Level::Conditional))
    }

    pub fn optional_expression(&'a self, children: &mut Children<'a>) -> Result<Option<Expr>> {
        children.optional(Rule::expression).map(|pair| self.expression(pair)).transpose()
    }

    /// All the remaining children.
    pub fn expressions(&'a self, children: &mut Children<'a>) -> Result<Vec<Expr>> {
        let mut values = Vec::with_capacity(children.len());
        while let Some(pair) = children.next()? {
            values.push(self.expression(pair)?);
        }
        Ok(values)
    }

    /// The longest expression whose operators are all of level `least` or tighter.
    fn climb(&'a self, children: &mut Children<'a>, least: Level) -> Result<Expr> {
        let mut left = self.term(children, least)?;
        let mut previous: Option<(Infix, Level, Span)> = None;
        while let Some((operator, level, right_level)) =
            children.peek().as_ref().and_then(infix).filter(|next| next.1 >= least)
        {
            let at = self.span(&children.required()?);
            let is_chained = match previous {
                Some((before, previous_level, before_at)) if previous_level <= level => {
                    self.check_chain(&left, (before, before_at), (operator, at), level)?;
                    true
                }
                _ => false,
            };
            previous = Some((operator, level, at));
            if let Infix::OpenRange = operator {
                let span = left.span.to(at);
                left = Expr {
                    kind: ExprKind::Range { start: Box::new(left), end: None, is_inclusive: true },
                    span,
                };
                continue;
            }
            left =
                join(left, operator, with_stack(|| self.climb(children, right_level))?, is_chained);
        }
        Ok(left)
    }

    /// Refuses two operators in a row that have no grouping.
    fn check_chain(
        &self,
        left: &Expr,
        first: (Infix, Span),
        second: (Infix, Span),
        level: Level,
    ) -> Result<()> {
        let (before, after) = (self.source.slice(first.1), self.source.slice(second.1));
        let (message, help) = match (first.0, second.0, &left.kind) {
            (Infix::Compare(Comparison::NotEqual), Infix::Compare(Comparison::NotEqual), _) => (
                "`a != b != c` would not say that `a` and `c` differ".to_owned(),
                "write `all_different([a, b, c])`, or join two comparisons with `and`",
            ),
            (Infix::Compare(Comparison::NotEqual), Infix::Compare(_), _)
            | (Infix::Compare(_), Infix::Compare(Comparison::NotEqual), _) => (
                "`!=` cannot be part of a chain of comparisons".to_owned(),
                "join two comparisons with `and`",
            ),
            (Infix::Compare(_), Infix::Compare(next), ExprKind::Compare { rest, .. }) => {
                if rest.iter().all(|&(earlier, _)| slope(earlier) * slope(next) >= 0) {
                    return Ok(());
                }
                (
                    "this chain of comparisons runs both ways".to_owned(),
                    "join two comparisons with `and`",
                )
            }
            (Infix::OpenRange, ..) => (
                format!("`{after}` cannot follow an open range"),
                "give the range its end, as in `1..9`",
            ),
            _ if level == Level::Comparison => (
                format!("`{before}` and `{after}` cannot be chained"),
                "join two conditions with `and`, or compare them with `iff`",
            ),
            _ if level == Level::Range => {
                ("a range has only two ends".to_owned(), "join ranges with `|`")
            }
            _ if level == Level::Iff => (
                "`a iff b iff c` can be read in two ways".to_owned(),
                "write `(a iff b) and (b iff c)` if all three agree",
            ),
            _ => return Ok(()),
        };
        Err(self.error(second.1, message, "here").help(help))
    }

    /// An operand with its prefixes and suffixes.
    fn term(&'a self, children: &mut Children<'a>, least: Level) -> Result<Expr> {
        let pair = children.required()?;
        let span = self.span(&pair);
        let needs_parentheses = |what: &str, word: &str| {
            let at = Span { end: span.start + word.len() as u32, ..span };
            self.error(
                at,
                format!("`{what}` needs parentheses when it follows this operator"),
                "starts here",
            )
            .help(format!("write `({what})`"))
        };
        let mut operand = match (pair.as_rule(), pair.as_str()) {
            (Rule::prefix, "-") => {
                let operand = with_stack(|| self.term(children, Level::Negation))?;
                return Ok(Expr {
                    span: span.to(operand.span),
                    kind: ExprKind::Negate(Box::new(operand)),
                });
            }
            (Rule::prefix, _) if least > Level::Not => {
                return Err(needs_parentheses("not …", "not"));
            }
            (Rule::prefix, _) => {
                let operand = with_stack(|| self.climb(children, Level::Not))?;
                return Ok(Expr {
                    span: span.to(operand.span),
                    kind: ExprKind::Not(Box::new(operand)),
                });
            }
            (Rule::conditional, _) if least > Level::Conditional => {
                return Err(needs_parentheses("if … then … else …", "if"));
            }
            (Rule::name, word) if is_reserved(word) => {
                return Err(children.fault(Rule::no_value, span.start));
            }
            _ => self.operand(pair, span)?,
        };
        while let Some(Rule::arguments | Rule::subscript | Rule::field) =
            children.peek().map(|next| next.as_rule())
        {
            operand = self.suffix(operand, children.required()?)?;
        }
        Ok(operand)
    }

    fn operand(&'a self, pair: Pair<'a>, span: Span) -> Result<Expr> {
        let kind = match pair.as_rule() {
            Rule::number => ExprKind::Int(self.number(pair.as_str(), span)?),
            Rule::name => self.word(pair.as_str(), span)?,
            Rule::string => return self.string(pair),
            Rule::raw => ExprKind::Raw(self.raw(pair)?),
            Rule::list => self.list(self.children(pair))?,
            Rule::group => {
                let mut children = self.children(pair);
                let inner = self.expression(children.required()?)?;
                children.finish()?;
                inner.kind
            }
            Rule::conditional => {
                let mut children = self.children(pair);
                children.required()?;
                return self.branches(self.expression(children.required()?)?, &mut children);
            }
            rule => unreachable!("{rule:?} is not an operand"),
        };
        Ok(Expr { kind, span })
    }

    /// The `then … else …` after a condition.
    pub fn branches(&'a self, condition: Expr, children: &mut Children<'a>) -> Result<Expr> {
        children.required()?;
        let then = Box::new(self.expression(children.required()?)?);
        children.required()?;
        let otherwise = Box::new(self.expression(children.required()?)?);
        let span = children.span.to(otherwise.span);
        Ok(Expr { kind: ExprKind::If { condition: Box::new(condition), then, otherwise }, span })
    }

    fn list(&'a self, mut children: Children<'a>) -> Result<ExprKind> {
        let mut items = Vec::with_capacity(children.len());
        while let Some(item) = self.optional_expression(&mut children)? {
            items.push(item);
        }
        let clauses = self.clauses(&mut children)?;
        children.finish()?;
        Ok(match items.pop_if(|_| !clauses.is_empty()) {
            Some(item) => ExprKind::Comprehension { item: Box::new(item), clauses },
            None => ExprKind::List(items),
        })
    }

    fn suffix(&'a self, target: Expr, pair: Pair<'a>) -> Result<Expr> {
        let rule = pair.as_rule();
        let mut children = self.children(pair);
        let span = target.span.to(children.span);
        let kind = match (rule, target.kind) {
            (Rule::arguments, ExprKind::Name(text)) => {
                let mut arguments = Vec::with_capacity(children.len());
                while let Some(pair) = children.next()? {
                    arguments.push(self.argument(pair, &mut children)?);
                }
                ExprKind::Call { function: Name { text, span: target.span }, arguments }
            }
            (Rule::arguments, kind) => {
                let help = match kind {
                    ExprKind::Field { field, .. } => {
                        format!("write `{0}(x)` for `x.{0}()`", field.text)
                    }
                    _ => "to multiply, write `*` before the `(`; to index, use `[…]`".to_owned(),
                };
                let message = "only a function's name can stand before `(`";
                return Err(self.error(target.span, message, "not a function's name").help(help));
            }
            (Rule::subscript, kind) => ExprKind::Index {
                target: Box::new(Expr { kind, ..target }),
                indices: self.expressions(&mut children)?,
            },
            (_, kind) => ExprKind::Field {
                target: Box::new(Expr { kind, ..target }),
                field: self.name(children.required()?)?,
            },
        };
        Ok(Expr { kind, span })
    }

    /// `value` or `name: value`, of which `first` is the first pair.
    fn argument(&'a self, first: Pair<'a>, rest: &mut Children<'a>) -> Result<Argument> {
        Ok(match first.as_rule() {
            Rule::name => Argument {
                name: Some(self.name(first)?),
                value: self.expression(rest.required()?)?,
            },
            _ => Argument { name: None, value: self.expression(first)? },
        })
    }

    fn number(&self, text: &str, span: Span) -> Result<i64> {
        text.parse().map_err(|_| {
            let (digits, rest) = text.split_at(text.find(|c: char| !c.is_ascii_digit()).unwrap_or(text.len()));
            match rest.chars().next() {
                None => self
                    .error(span, "this number is too large", "needs more than 64 bits")
                    .help(format!("the largest number is {}", i64::MAX)),
                Some('.') => self
                    .error(span, "numbers are whole: there are no decimals", "has a decimal point")
                    .help("scale the numbers up, as from euros to cents; a range has two dots, as in `1..5`"),
                Some('_') => self
                    .error(span, "a number is written with digits alone", "has a `_`")
                    .help(format!("write `{}`", text.replace('_', ""))),
                Some(_) => self
                    .error(span, format!("`{text}` is neither a number nor a name"), "starts with a digit")
                    .help(format!("write `{digits} * {rest}` to multiply, or `\"{text}\"` for a token of the input")),
            }
        })
    }

    fn word(&self, text: &str, span: Span) -> Result<ExprKind> {
        let Some(numbers) = cell_numbers(text) else {
            return Ok(ExprKind::Name(text.to_owned()));
        };
        match numbers.map(str::parse::<i32>) {
            [Ok(row @ 1..), Ok(col @ 1..), Ok(layer @ 1..)] => {
                let [row, col, layer] = [row, col, layer].map(|number| number as u32 - 1);
                Ok(ExprKind::Cell { row, col, layer })
            }
            [Ok(_), Ok(_), Ok(_)] => Err(self
                .error(span, format!("there is no cell `{text}`"), "cells count from 1")
                .help("the top-left cell is `r1c1`")),
            _ => Err(self.error(span, format!("there is no cell `{text}`"), "beyond any board")),
        }
    }

    pub fn string(&'a self, pair: Pair<'a>) -> Result<Expr> {
        let mut children = self.children(pair);
        self.strings.borrow_mut().push(children.span);
        let mut parts = Vec::new();
        while let Some(pair) = children.next()? {
            let text = match (pair.as_rule(), pair.as_str()) {
                (Rule::characters, text) => text,
                (Rule::escape, "\\n") => "\n",
                (Rule::escape, text @ ("\\{" | "\\}" | "\\\"" | "\\\\")) => &text[1..],
                (Rule::escape, text) => {
                    return Err(self
                        .error(self.span(&pair), format!("`{text}` is not an escape"), "here")
                        .help("write `\\\\` for a backslash; the other escapes are `\\\"`, `\\{` and `\\n`"));
                }
                _ => {
                    parts.push(self.hole(self.children(pair))?);
                    continue;
                }
            };
            match parts.last_mut() {
                Some(TextPart::Plain(plain)) => plain.push_str(text),
                _ => parts.push(TextPart::Plain(text.to_owned())),
            }
        }
        Ok(Expr { kind: ExprKind::Text(parts), span: children.span })
    }

    fn hole(&'a self, mut children: Children<'a>) -> Result<TextPart> {
        let inside = self
            .argument(children.required()?, &mut children)
            .and_then(|inside| children.finish().map(|()| inside));
        match inside {
            Ok(Argument { name: Some(name), value }) => Ok(TextPart::Field { name, ty: value }),
            Ok(Argument { name: None, value }) => Ok(TextPart::Hole(value)),
            Err(error) if error.help.is_some() => Err(error),
            Err(error) => Err(error
                .help("in a string, `{` opens a hole and `}` closes it; write `\\{` for a brace")),
        }
    }

    /// The span between the `"""` marks.
    pub fn raw(&'a self, pair: Pair<'a>) -> Result<Span> {
        let mut children = self.children(pair);
        let text = self.span(&children.required()?);
        self.strings.borrow_mut().push(children.span);
        children.finish().map(|()| text)
    }
}

fn join(left: Expr, operator: Infix, right: Expr, is_chained: bool) -> Expr {
    let span = left.span.to(right.span);
    let kind = match (operator, left) {
        (Infix::Compare(comparison), Expr { kind: ExprKind::Compare { first, mut rest }, .. })
            if is_chained =>
        {
            rest.push((comparison, right));
            ExprKind::Compare { first, rest }
        }
        (Infix::Compare(comparison), left) => {
            ExprKind::Compare { first: Box::new(left), rest: vec![(comparison, right)] }
        }
        (Infix::Binary(operator), left) => {
            ExprKind::Binary { operator, left: Box::new(left), right: Box::new(right) }
        }
        (Infix::Range { is_inclusive }, left) => {
            ExprKind::Range { start: Box::new(left), end: Some(Box::new(right)), is_inclusive }
        }
        (Infix::OpenRange, _) => unreachable!("an open range has no right operand"),
    };
    Expr { kind, span }
}

/// Whether a chain rises or falls at this comparison.
fn slope(comparison: Comparison) -> i8 {
    match comparison {
        Comparison::Less | Comparison::AtMost => 1,
        Comparison::Greater | Comparison::AtLeast => -1,
        Comparison::Equal | Comparison::NotEqual => 0,
    }
}
