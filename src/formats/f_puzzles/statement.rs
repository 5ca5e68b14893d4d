//! The lines of a `format f-puzzles` statement. docs/variant-sudoku.md describes them.

use serde_json::{Value as Json, json};

use crate::compile::{Declaration, FormatStatement};
use crate::diagnostic::{Diagnostic, Kind, Result, Span, nearest};
use crate::formats::find_given;
use crate::syntax::tree::{Argument, Expr, ExprKind, LineKind, Name, Operator, TextPart};

pub const TITLE: &str = "title";
pub const RULES: &str = "ruleset";
pub const TEXT_KEYS: [&str; 3] = [TITLE, "author", RULES];
/// The last is the field of a cell that holds its colour.
pub const DRAWING_KEYS: [&str; 6] = ["line", "circle", "rectangle", "text", "cage", "c"];

/// Which given holds each part of the object.
#[derive(Default)]
pub struct Format {
    pub digits: usize,
    pub regions: Option<usize>,
    pub(super) pencil_marks: Option<usize>,
    pub(super) extras: Option<usize>,
    pub(super) texts: Vec<Prose>,
    pub(super) flags: Vec<(String, usize)>,
    pub(super) negatives: Vec<(String, usize)>,
    pub(super) lists: Vec<List>,
    pub(super) drawings: Vec<(String, usize)>,
}

pub(super) struct Prose {
    pub key: String,
    pub given: usize,
    /// What is written if the given is blank.
    pub otherwise: String,
}

/// The entries under a key, or some of them, as marks.
pub(super) struct List {
    pub key: String,
    pub shape: Shape,
    pub given: usize,
    /// It takes only the entries with this `value`.
    pub value: Option<i64>,
    /// It takes only those whose `value` is this and a number.
    pub prefix: Option<String>,
    /// The `value` that means the same as none.
    pub none: Option<i64>,
    /// Whether a `value` that is no number is only shown.
    pub takes_any_text: bool,
    /// Whether a path may come to a cell twice.
    pub may_loop: bool,
    pub tag: Option<String>,
    pub drawn: Vec<Drawn>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Shape {
    Cell,
    Cells,
    Lines,
    /// A bulb of one cell, with its paths.
    Arrows,
    /// A bulb of several.
    Pills,
    Clones,
}

/// A drawing that is written beside each mark.
pub(super) struct Drawn {
    pub key: &'static str,
    pub on: On,
    /// All but its cells, its tag and the mark's own value.
    pub fields: Json,
    pub shows_value: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum On {
    First,
    Ends,
    All,
}

impl Format {
    pub(super) fn text(&self, key: &str) -> Option<&Prose> {
        self.texts.iter().find(|text| text.key == key)
    }
}

const SHAPES: [(&str, Shape); 6] = [
    ("cell", Shape::Cell),
    ("cells", Shape::Cells),
    ("lines", Shape::Lines),
    ("arrows", Shape::Arrows),
    ("pills", Shape::Pills),
    ("clones", Shape::Clones),
];
const OTHER_WORDS: [&str; 8] =
    ["digits", "regions", "pencil_marks", "extras", "text", "flag", "negative", "drawings"];

pub(super) fn parse(
    statement: &FormatStatement,
    givens: &[Declaration],
    size: i64,
) -> Result<Format> {
    let (parser, mut format, mut digits) =
        (Parser { statement, givens, size }, Format::default(), None);
    for line in &statement.body.lines {
        let LineKind::Expr(expr) = &line.kind else {
            return Err(parser.expected(line.span, "a call"));
        };
        let mut call = parser.call(expr)?;
        match call.word.text.as_str() {
            "digits" => digits = Some(call.given(2)?),
            "regions" => format.regions = Some(call.given(2)?),
            "pencil_marks" => format.pencil_marks = Some(call.given(1)?),
            "extras" => format.extras = Some(call.given(0)?),
            "text" => format.texts.push(Prose {
                key: call.key_among(&TEXT_KEYS)?,
                given: call.given(0)?,
                otherwise: call.optional("otherwise", Parser::text)?.unwrap_or_default(),
            }),
            "flag" => format.flags.push((call.text()?, call.given(0)?)),
            "negative" => format.negatives.push((call.text()?, call.given(0)?)),
            "drawings" => format.drawings.push((call.key_among(&DRAWING_KEYS)?, call.given(1)?)),
            word => match SHAPES.iter().find(|shape| shape.0 == word) {
                Some(&(_, shape)) => format.lists.push(call.list(shape)?),
                None => {
                    let words = SHAPES.iter().map(|shape| shape.0).chain(OTHER_WORDS);
                    return Err(parser.not_among(call.word.span, word, &Vec::from_iter(words)));
                }
            },
        }
        call.finish()?;
    }
    let digits =
        digits.ok_or_else(|| parser.expected(statement.site.span, "a line `digits(…)` in it"))?;
    Ok(Format { digits, ..format })
}

#[derive(Clone, Copy)]
struct Parser<'a> {
    statement: &'a FormatStatement,
    givens: &'a [Declaration],
    size: i64,
}

/// A call, with the arguments that are not yet taken.
struct Call<'a> {
    parser: Parser<'a>,
    word: &'a Name,
    arguments: Vec<&'a Argument>,
}

impl<'a> Parser<'a> {
    fn expected(self, span: Span, what: &str) -> Diagnostic {
        let error = Diagnostic::new(Kind::Rules, format!("the format f-puzzles needs {what}"));
        error.label(self.statement.source.at(span), "here")
    }

    fn not_among(self, span: Span, found: &str, choices: &[&str]) -> Diagnostic {
        let error = self.expected(span, &format!("one of {}", choices.join(", ")));
        nearest(found, choices.iter().copied())
            .into_iter()
            .fold(error, |error, near| error.help(format!("did you mean `{near}`?")))
    }

    fn call(self, expr: &'a Expr) -> Result<Call<'a>> {
        match &expr.kind {
            ExprKind::Call { function, arguments } => {
                Ok(Call { parser: self, word: function, arguments: arguments.iter().collect() })
            }
            _ => Err(self.expected(expr.span, "a call")),
        }
    }

    fn text(self, expr: &Expr) -> Result<String> {
        match &expr.kind {
            ExprKind::Text(parts) if let [TextPart::Plain(text)] = &parts[..] => Ok(text.clone()),
            _ => Err(self.expected(expr.span, "plain text")),
        }
    }

    fn truth(self, expr: &Expr) -> Result<bool> {
        let name = if let ExprKind::Name(name) = &expr.kind { name.parse().ok() } else { None };
        name.ok_or_else(|| self.expected(expr.span, "`true` or `false`"))
    }

    fn number(self, expr: &Expr) -> Result<i64> {
        let number = match &expr.kind {
            ExprKind::Int(number) => Some(*number),
            ExprKind::Name(name) if name == "size" => Some(self.size),
            ExprKind::Binary { operator, left, right } => {
                let (left, right) = (self.number(left)?, self.number(right)?);
                match operator {
                    Operator::Add => left.checked_add(right),
                    Operator::Subtract => left.checked_sub(right),
                    Operator::Quotient => left.checked_div_euclid(right),
                    _ => None,
                }
            }
            _ => None,
        };
        number.ok_or_else(|| {
            self.expected(expr.span, "a number, made with `size`, `+`, `-` and `div`")
        })
    }

    fn drawings(self, expr: &'a Expr) -> Result<Vec<Drawn>> {
        let ExprKind::List(calls) = &expr.kind else {
            return Err(self.expected(expr.span, "a list"));
        };
        calls.iter().map(|call| self.call(call)?.drawing()).collect()
    }
}

impl<'a> Call<'a> {
    fn next(&mut self, what: &str) -> Result<&'a Expr> {
        let position = self.arguments.iter().position(|argument| argument.name.is_none());
        let position = position.ok_or_else(|| self.parser.expected(self.word.span, what))?;
        Ok(&self.arguments.remove(position).value)
    }

    fn optional<T>(
        &mut self,
        name: &str,
        read: impl FnOnce(Parser<'a>, &'a Expr) -> Result<T>,
    ) -> Result<Option<T>> {
        let is_it = |argument: &&Argument| argument.name.as_ref().is_some_and(|it| it.text == name);
        let argument = self.arguments.iter().position(is_it).map(|at| self.arguments.remove(at));
        argument.map(|argument| read(self.parser, &argument.value)).transpose()
    }

    fn finish(self) -> Result<()> {
        let stray =
            self.arguments.first().map(|it| it.name.as_ref().map_or(it.value.span, |it| it.span));
        stray.map_or(Ok(()), |span| Err(self.parser.expected(span, "no such argument")))
    }

    fn text(&mut self) -> Result<String> {
        self.parser.text(self.next("more text in this call")?)
    }

    fn key_among(&mut self, keys: &[&str]) -> Result<String> {
        let expr = self.next("a key in this call")?;
        match self.parser.text(expr)? {
            key if keys.contains(&&*key) => Ok(key),
            key => Err(self.parser.not_among(expr.span, &key, keys)),
        }
    }

    /// The name of a given with so many indices.
    fn given(&mut self, indices: usize) -> Result<usize> {
        let what = ["a given that is one value", "a given that is a list of marks", "a given grid"]
            [indices];
        let (expr, Parser { givens, statement, .. }) = (self.next(what)?, self.parser);
        let ExprKind::Name(name) = &expr.kind else {
            return Err(self.parser.expected(expr.span, what));
        };
        // Beside another genre's given of the same name, it has its own genre's before it.
        let qualified = format!("{}.{name}", statement.source.name.replace('-', "_"));
        let given = find_given(givens, name, Kind::Rules)
            .or_else(|error| find_given(givens, &qualified, Kind::Rules).map_err(|_| error))
            .map_err(|error| error.label(statement.source.at(expr.span), "here"))?;
        match crate::formats::extents(givens, given).len() == indices {
            true => Ok(given),
            false => Err(self.parser.expected(expr.span, what)),
        }
    }

    fn list(&mut self, shape: Shape) -> Result<List> {
        Ok(List {
            key: self.text()?,
            shape,
            given: self.given(1)?,
            value: self.optional("value", Parser::number)?,
            prefix: self.optional("prefix", Parser::text)?,
            none: self.optional("none", Parser::number)?,
            takes_any_text: self.optional("any_text", Parser::truth)?.unwrap_or(false),
            may_loop: self.optional("loops", Parser::truth)?.unwrap_or(false),
            tag: self.optional("tag", Parser::text)?,
            drawn: self.optional("drawn", Parser::drawings)?.unwrap_or_default(),
        })
    }

    /// A length in cells. It is text, since the language has no fractions.
    fn length(&mut self) -> Result<f64> {
        let expr = self.next("a size in this call")?;
        let length = self.parser.text(expr)?.parse().ok();
        length.ok_or_else(|| self.parser.expected(expr.span, "a size in cells, such as \"0.25\""))
    }

    fn drawing(mut self) -> Result<Drawn> {
        const BLACK: &str = "#000000";
        let word = self.word.text.as_str();
        let place = |parser: Parser, expr: &Expr| match parser.text(expr)?.as_str() {
            "first" => Ok(On::First),
            "ends" => Ok(On::Ends),
            "middle" => Ok(On::All),
            other => Err(parser.not_among(expr.span, other, &["first", "ends", "middle"])),
        };
        let on = self.optional("on", place)?.unwrap_or(On::First);
        let (key, on, fields) = match word {
            "line" => ("line", On::All, json!({"outlineC": self.text()?, "width": self.length()?})),
            "cage" => ("cage", On::All, json!({"outlineC": self.text()?, "fontC": BLACK})),
            "text" => {
                ("text", on, json!({"value": self.text()?, "fontC": BLACK, "size": self.length()?}))
            }
            "value" => ("text", on, json!({"fontC": BLACK, "size": self.length()?})),
            "circle" | "diamond" => {
                let (outline, size) = (self.text()?, self.length()?);
                let fill = self.optional("fill", Parser::text)?.unwrap_or("#FFFFFF".into());
                let (key, angle) = if word == "circle" { ("circle", 0) } else { ("rectangle", 45) };
                (
                    key,
                    on,
                    json!({"baseC": fill, "outlineC": outline, "fontC": BLACK, "width": size, "height": size, "angle": angle}),
                )
            }
            _ => {
                let words = ["line", "cage", "text", "value", "circle", "diamond"];
                return Err(self.parser.not_among(self.word.span, word, &words));
            }
        };
        self.finish()?;
        Ok(Drawn { key, on, fields, shows_value: word == "value" })
    }
}
