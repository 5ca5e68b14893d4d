//! The `puzzlink` statement, which says how a genre's givens are held in a puzz.link URL.
//!
//! Its lines are written as calls, but nothing in them is evaluated: they name codecs, givens and tokens.

use std::sync::Arc;

use super::embedded;
use super::load::Parsed;
use crate::diagnostic::{Diagnostic, Kind, Place, Result, Source, Span, nearest};
use crate::input::link::{Codec, Field, Flag, Implied, Link, Url};
use crate::input::schema::Declaration;
use crate::syntax::tree::{
    Argument, Expr, ExprKind, Let, Line, LineKind, Name, StatementKind, TextPart,
};

/// The name of the built-in genre that reads a link.
pub fn genre_of_link(url: &Place) -> Result<&'static str> {
    let genre = Url::parse(url)?.genre;
    let names = |text: &'static str| {
        text.lines()
            .filter_map(|line| line.strip_prefix("puzzlink ")?.split('{').next())
            .flat_map(|names| names.split('"').skip(1).step_by(2))
    };
    embedded::genres()
        .find(|(_, text)| names(text).any(|name| name == genre.text()))
        .map(|(name, _)| name)
        .ok_or_else(|| {
            let help = match nearest(
                genre.text(),
                embedded::genres().flat_map(|(_, text)| names(text)),
            ) {
                Some(near) => format!("did you mean `{near}`?"),
                None => {
                    "write its rules with a `puzzlink` statement, and give the link as their input"
                        .to_owned()
                }
            };
            Diagnostic::new(
                Kind::Input,
                format!("no built-in genre reads links to `{}`", genre.text()),
            )
            .label(genre, "this genre")
            .help(help)
        })
}

/// The last `puzzlink` statement of some files, of which each comes after those that it uses.
pub(super) fn declared(files: &[Parsed], givens: &[Declaration]) -> Result<Option<Link>> {
    let mut is_variant = false;
    for file in files.iter().rev() {
        let mut statements =
            file.tree.statements.iter().filter_map(|statement| match &statement.kind {
                StatementKind::Puzzlink { names, body } => Some((names, body)),
                _ => None,
            });
        let Some((names, body)) = statements.next() else {
            is_variant |= file.tree.statements.iter().any(|statement| {
                matches!(statement.kind, StatementKind::Rule { .. } | StatementKind::Find(_))
            });
            continue;
        };
        let names = names.iter().map(|name| name.text.clone()).collect();
        let link = Link {
            names,
            fields: Vec::new(),
            flags: Vec::new(),
            implied: Vec::new(),
            refused_rest: None,
            is_variant,
        };
        let mut builder = Builder { source: &file.source, givens, link };
        if let Some((names, _)) = statements.next() {
            return Err(builder.error(names[0].span, "a file can have only one `puzzlink`"));
        }
        body.lines.iter().try_for_each(|line| builder.line(line))?;
        return Ok(Some(builder.link));
    }
    Ok(None)
}

struct Builder<'a> {
    source: &'a Arc<Source>,
    givens: &'a [Declaration],
    link: Link,
}

impl Builder<'_> {
    fn line(&mut self, line: &Line) -> Result<()> {
        match &line.kind {
            LineKind::Let(Let { target, value }) if target.indices.is_empty() => {
                let implied = match value.kind {
                    ExprKind::Int(number) => Implied::Number(number),
                    _ => Implied::SameAs(self.given(value, 0)?),
                };
                self.link
                    .implied
                    .push((self.named(&target.name.text, target.name.span, 0)?, implied));
                Ok(())
            }
            LineKind::Expr(Expr { kind: ExprKind::Call { function, arguments }, .. }) => {
                let (plain, named) = arguments.split_at(
                    arguments.iter().take_while(|argument| argument.name.is_none()).count(),
                );
                match &function.text[..] {
                    "flag" | "refuse" => self.flag(&function.text, plain, named, line.span),
                    _ => self.field(function, plain, named),
                }
            }
            _ => Err(self
                .error(
                    line.span,
                    "a line of `puzzlink` is a codec, `flag(…)`, `refuse(…)` or `let`",
                )
                .help("write it like `number(clues)`")),
        }
    }

    fn flag(
        &mut self,
        word: &str,
        plain: &[Argument],
        named: &[Argument],
        span: Span,
    ) -> Result<()> {
        let (letter, flag) = match (word, plain, named) {
            ("flag", [letter], []) => (letter, Flag::Ignored),
            ("flag", [letter, setting], []) => {
                (letter, Flag::Setting(self.given(&setting.value, 0)?))
            }
            ("refuse", [rule], [letter @ Argument { name: Some(name), .. }])
                if name.text == "flag" =>
            {
                (letter, Flag::Refused(self.text(&rule.value)?))
            }
            ("refuse", [what], []) => {
                self.link.refused_rest = Some(self.text(&what.value)?);
                return Ok(());
            }
            _ => {
                let help = "write `flag(\"b\")`, `flag(\"f\", setting)`, `refuse(\"what\")` or `refuse(\"the rule\", flag: \"f\")`";
                return Err(self
                    .error(span, format!("`{word}` does not take these arguments"))
                    .help(help));
            }
        };
        self.link.flags.push((self.letter(&letter.value)?, flag));
        Ok(())
    }

    fn field(&mut self, function: &Name, plain: &[Argument], named: &[Argument]) -> Result<()> {
        let Some(&(codec, name, count)) =
            Codec::ALL.iter().find(|(_, name, _)| *name == function.text)
        else {
            let names = Codec::ALL.map(|(_, name, _)| name);
            let help = nearest(&function.text, names).map_or_else(
                || format!("the codecs are {}", names.join(", ")),
                |near| format!("did you mean `{near}`?"),
            );
            return Err(self
                .error(function.span, format!("there is no codec `{}`", function.text))
                .help(help));
        };
        if plain.len() != count {
            return Err(self.error(
                function.span,
                format!("`{name}` fills {count} of the givens, not {}", plain.len()),
            ));
        }
        if codec == Codec::RegionNumbers
            && self.link.fields.iter().all(|field| field.codec != Codec::Borders)
        {
            return Err(self.error(function.span, "`region_numbers` needs `borders` before it"));
        }
        let givens = plain
            .iter()
            .map(|argument| self.given(&argument.value, codec.indices()))
            .collect::<Result<_>>()?;
        let mut symbols: Vec<_> =
            codec.symbols().iter().map(|&(_, token)| token.to_owned()).collect();
        for Argument { name: option, value } in named {
            let option = option.as_ref().ok_or_else(|| {
                self.error(value.span, "the givens come before the named arguments")
            })?;
            match codec.symbols().iter().position(|&(symbol, _)| symbol == option.text) {
                Some(symbol) => symbols[symbol] = self.text(value)?,
                None if option.text == "old" && matches!(codec, Codec::Small | Codec::Borders) => {
                    self.link.flags.push((self.letter(value)?, Flag::OldLayout))
                }
                None => {
                    return Err(self.error(
                        option.span,
                        format!("`{name}` has no argument `{}`", option.text),
                    ));
                }
            }
        }
        self.link.fields.push(Field { codec, givens, symbols });
        Ok(())
    }

    /// The given that an expression names, which must have so many indices.
    fn given(&self, expr: &Expr, indices: usize) -> Result<usize> {
        match &expr.kind {
            ExprKind::Name(name) => self.named(name, expr.span, indices),
            _ => Err(self.error(expr.span, "expected the name of a given")),
        }
    }

    fn named(&self, name: &str, span: Span, indices: usize) -> Result<usize> {
        let given = crate::input::find_given(self.givens, name, Kind::Rules)
            .map_err(|error| error.label(self.source.at(span), "here"))?;
        if crate::input::extents(self.givens, given).len() != indices {
            return Err(self.error(
                span,
                format!(
                    "`{name}` must be {} here",
                    ["a single value", "a list", "a grid"][indices]
                ),
            ));
        }
        Ok(given)
    }

    fn text(&self, expr: &Expr) -> Result<String> {
        match &expr.kind {
            ExprKind::Text(parts) if let [TextPart::Plain(text)] = &parts[..] => Ok(text.clone()),
            _ => Err(self.error(expr.span, "expected plain text in quotes")),
        }
    }

    fn letter(&self, expr: &Expr) -> Result<char> {
        self.text(expr)?.parse().map_err(|_| self.error(expr.span, "a flag is one letter"))
    }

    fn error(&self, span: Span, message: impl Into<String>) -> Diagnostic {
        Diagnostic::new(Kind::Rules, message).label(self.source.at(span), "here")
    }
}
