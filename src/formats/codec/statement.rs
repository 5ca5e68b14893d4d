//! A `format` statement to a [`Format`].
//!
//! Its lines are calls, which have names of their own: the primitives of `words`, and the `def`s of
//! the library of codecs. They speak of the givens themselves, and not of their values.

use std::sync::Arc;

use super::body::{Field, Selection};
use super::code::{Code, Either};
use super::format::{Format, Implied};
use super::meaning::{Alike, InTurn, Integers, Meaning, slot_of_text};
use super::words::{Call, WORDS};
use crate::compile::{Declaration, FormatStatement, codecs};
use crate::diagnostic::{Diagnostic, Kind, Place, Result, Source, nearest};
use crate::formats::find_given;
use crate::stack::with_stack;
use crate::syntax::tree::{
    self, Expr, ExprKind, Let, LineKind, Name, Operator, StatementKind, TextPart,
};
use crate::value::Value;

/// What one format adds to the words that all share.
pub trait Dialect {
    /// What messages call a text in the format.
    fn noun(&self) -> &'static str;

    /// Its codecs. Only those that a statement uses are parsed.
    fn library(&self) -> &'static Arc<Source>;

    /// The names of its own primitives.
    fn names(&self) -> Vec<&'static str>;

    /// The result of a call, if it is to one of those.
    fn call(&self, builder: &mut Builder, call: &mut Call) -> Option<Result<TermKind>>;
}

/// How many primitives and literals one expression may come to, with its names spelt out.
const MAX_SIZE: usize = 2000;

/// The value of an expression, and where the user can see it.
#[derive(Clone)]
pub struct Term {
    pub kind: TermKind,
    pub place: Place,
    size: usize,
}

#[derive(Clone)]
pub enum TermKind {
    Given(usize),
    /// The board, on which some given lies.
    Board,
    Value(Value),
    Range(i64, i64),
    /// Text with named holes: the text before them, and each name with the text after it.
    Template(String, Vec<(String, String)>),
    List(Vec<Term>),
    Alike(Vec<Value>),
    Meaning(Meaning),
    Code(Code),
    Place(Selection),
    /// What a line gives: any number of fields. The rest of its work is done in the format.
    Fields(Vec<Field>),
}

pub struct Builder<'a> {
    pub statement: &'a FormatStatement,
    pub givens: &'a [Declaration],
    pub format: Format,
    dialect: &'a dyn Dialect,
}

/// The names that an expression can see, besides the givens. Each has whether it was used.
struct Scope<'a> {
    source: &'a Arc<Source>,
    names: Vec<(&'a Name, Term, bool)>,
    /// In the library: the call that led there, which is where a mistake shows.
    caller: Option<&'a Place>,
}

pub fn format(
    statement: &FormatStatement,
    givens: &[Declaration],
    dialect: &dyn Dialect,
) -> Result<Format> {
    if statement.names.is_empty() {
        let place = statement.source.at(statement.site.span);
        return Err(error(
            &place,
            format!("the genre's name in {}s must follow, in quotes", dialect.noun()),
        ));
    }
    let mut builder = Builder { statement, givens, format: Format::default(), dialect };
    builder.format.body.noun = dialect.noun();
    let mut scope = Scope { source: &statement.source, names: Vec::new(), caller: None };
    for line in &statement.body.lines {
        match &line.kind {
            LineKind::Let(Let { target, value, .. }) if target.indices.is_empty() => {
                let (name, value) = (&target.name, builder.term(value, &mut scope)?);
                match find_given(givens, &name.text, Kind::Rules) {
                    Ok(given) => builder.imply(given, &value)?,
                    Err(_) => scope.names.push((name, value, false)),
                }
            }
            LineKind::Expr(expr) => {
                let fields = builder.term(expr, &mut scope)?.fields()?;
                builder.format.body.fields.extend(fields);
            }
            _ => return Err(not_a_line(statement.source.at(line.span))),
        }
    }
    // A name that nothing uses is most likely a given's, misspelt.
    if let Some((name, ..)) = scope.names.iter().find(|(.., is_used)| !is_used) {
        builder.given(&name.text, statement.source.at(name.span))?;
    }
    Ok(builder.format)
}

impl Builder<'_> {
    fn imply(&mut self, given: usize, value: &Term) -> Result<()> {
        let implied = match value.kind {
            TermKind::Given(_) => Implied::SameAs(self.given_with(value, 0)?),
            _ => Implied::Value(value.value()?),
        };
        self.format.implied.push((given, implied));
        Ok(())
    }

    /// A given that is called `board` hides the board.
    fn has_board(&self) -> bool {
        !self.statement.grids.is_empty() && self.givens.iter().all(|given| given.name != "board")
    }

    fn given(&self, name: &str, place: Place) -> Result<usize> {
        find_given(self.givens, name, Kind::Rules).map_err(|error| error.label(place, "here"))
    }

    /// The given that a term names, which must have so many indices.
    pub fn given_with(&self, term: &Term, indices: usize) -> Result<usize> {
        let TermKind::Given(given) = term.kind else {
            return Err(term.expected("the name of a given"));
        };
        if crate::formats::extents(self.givens, given).len() == indices {
            return Ok(given);
        }
        let wanted = ["a single value", "a list", "a grid"][indices];
        Err(error(&term.place, format!("`{}` must be {wanted} here", self.givens[given].name)))
    }

    fn term(&mut self, expr: &Expr, scope: &mut Scope) -> Result<Term> {
        let place = scope.caller.cloned().unwrap_or_else(|| scope.source.at(expr.span));
        let mut size = 1;
        let mut part = |builder: &mut Self, expr: &Expr, scope: &mut Scope| {
            let term = with_stack(|| builder.term(expr, scope))?;
            size += term.size;
            let message = || format!("a code passes the limit of {MAX_SIZE} parts");
            let too_large = || Diagnostic::new(Kind::Limit, message()).label(place.clone(), "here");
            if size > MAX_SIZE { Err(too_large()) } else { Ok(term) }
        };
        let kind = match &expr.kind {
            ExprKind::Int(number) => TermKind::Value(Value::Int(*number)),
            ExprKind::Negate(number) => {
                TermKind::Value(Value::Int(part(self, number, scope)?.int()?.saturating_neg()))
            }
            ExprKind::Text(parts) => {
                text(parts).ok_or_else(|| error(&place, "a hole here holds only a name"))?
            }
            ExprKind::Name(name) => {
                match (scope.names.iter_mut().rfind(|each| each.0.text == *name), &name[..]) {
                    (Some((_, term, is_used)), _) => {
                        *is_used = true;
                        return Ok(term.clone());
                    }
                    (_, "blank") => TermKind::Value(Value::Blank),
                    (_, "true" | "false") => TermKind::Value(Value::Bool(name == "true")),
                    (_, "board") if self.has_board() => TermKind::Board,
                    _ => TermKind::Given(self.given(name, place.clone())?),
                }
            }
            ExprKind::List(items) => TermKind::List(
                items.iter().map(|item| part(self, item, scope)).collect::<Result<_>>()?,
            ),
            ExprKind::Range { start, end, is_inclusive } => {
                let first = part(self, start, scope)?.int()?;
                let last = match end {
                    Some(end) => {
                        part(self, end, scope)?.int()?.saturating_sub((!is_inclusive).into())
                    }
                    None => i64::MAX,
                };
                if first > last {
                    return Err(error(&place, "this range is empty"));
                }
                TermKind::Range(first, last)
            }
            ExprKind::Binary { operator: Operator::Union, left, right } => {
                let [left, right] = [part(self, left, scope)?, part(self, right, scope)?];
                match left.kind {
                    TermKind::Code(left) => {
                        TermKind::Code(Arc::new(Either(vec![left, right.code()?])))
                    }
                    _ => {
                        TermKind::Meaning(Arc::new(InTurn(vec![left.meaning()?, right.meaning()?])))
                    }
                }
            }
            ExprKind::Call { function, arguments } => {
                let mut call = Call {
                    name: &function.text,
                    place: &place,
                    plain: Vec::new(),
                    named: Vec::new(),
                };
                for tree::Argument { name, value } in arguments {
                    let value = part(self, value, scope)?;
                    match name {
                        Some(name) => call.named.push((name.text.clone(), value)),
                        None if call.named.is_empty() => call.plain.push(value),
                        None => return Err(error(&value.place, "the named arguments come last")),
                    }
                }
                let name = scope.caller.cloned().unwrap_or_else(|| scope.source.at(function.span));
                let (kind, inner_size) = self.call(call, &name)?;
                size = size.max(inner_size);
                kind
            }
            _ => {
                let help = format!(
                    "`{}` takes calls, names, numbers, ranges, text, lists and `|`",
                    self.statement.site.text
                );
                let message = format!("this cannot stand in a {}'s format", self.dialect.noun());
                return Err(error(&place, message).help(help));
            }
        };
        Ok(Term { kind, place, size })
    }

    /// The result, and its size if it is spelt out in the library.
    fn call(&mut self, mut call: Call, name: &Place) -> Result<(TermKind, usize)> {
        let (dialect, library) = (self.dialect, self.dialect.library());
        let shared = WORDS.iter().find(|word| word.0 == call.name);
        let own = dialect.call(self, &mut call);
        if let Some(kind) = own.or_else(|| Some(shared?.1(self, &mut call))).transpose()? {
            return call.finish().map(|()| (kind, 0));
        }
        let Some(codec) = codecs(library).find(|each| each.name == call.name) else {
            let names = || {
                codecs(library)
                    .map(|each| each.name)
                    .chain(WORDS.iter().map(|word| word.0))
                    .chain(dialect.names())
            };
            let help = nearest(call.name, names()).map_or_else(
                || format!("the manual's page on {}s lists them", dialect.noun()),
                |near| format!("did you mean `{near}`?"),
            );
            return Err(error(name, format!("there is no codec `{}`", call.name)).help(help));
        };
        let file = codec.parse(library)?;
        let Some(StatementKind::Def { parameters, body: tree::Body::Value(body), .. }) =
            file.statements.first().map(|statement| &statement.kind)
        else {
            unreachable!("a codec is a `def` of one expression")
        };
        let mut scope = Scope { source: library, names: Vec::new(), caller: Some(call.place) };
        for tree::Parameter { name, default } in parameters {
            let value = match (call.optional(&name.text), default) {
                (Some(value), _) => value,
                (None, Some(default)) => self.term(default, &mut scope)?,
                (None, None) => call.take(&name.text)?,
            };
            scope.names.push((name, value, true));
        }
        call.finish()?;
        self.term(body, &mut scope).map(|term| (term.kind, term.size))
    }
}

fn text(parts: &[TextPart]) -> Option<TermKind> {
    let (mut start, mut holes) = (String::new(), Vec::<(String, String)>::new());
    for part in parts {
        match part {
            TextPart::Plain(text) => {
                *holes.last_mut().map_or(&mut start, |hole| &mut hole.1) += text
            }
            TextPart::Hole(Expr { kind: ExprKind::Name(name), .. }) => {
                holes.push((name.clone(), String::new()))
            }
            _ => return None,
        }
    }
    Some(if holes.is_empty() {
        TermKind::Value(Value::text(start))
    } else {
        TermKind::Template(start, holes)
    })
}

impl Term {
    pub fn expected(&self, wanted: &str) -> Diagnostic {
        error(&self.place, format!("expected {wanted}"))
    }

    pub fn is_blank(&self) -> bool {
        matches!(self.kind, TermKind::Value(Value::Blank))
    }

    /// A value as a slot holds it.
    pub fn value(&self) -> Result<Value> {
        match &self.kind {
            TermKind::Value(Value::Text(text)) => Ok(slot_of_text(text)),
            TermKind::Value(value) => Ok(value.clone()),
            TermKind::List(items) => {
                Ok(Value::list(items.iter().map(Term::value).collect::<Result<Vec<_>>>()?))
            }
            _ => Err(self.expected("a number, plain text in quotes, or `blank`")),
        }
    }

    pub fn int(&self) -> Result<i64> {
        let TermKind::Value(Value::Int(number)) = self.kind else {
            return Err(self.expected("a number"));
        };
        Ok(number)
    }

    pub fn text(&self) -> Result<&str> {
        let TermKind::Value(Value::Text(text)) = &self.kind else {
            return Err(self.expected("plain text in quotes"));
        };
        Ok(text)
    }

    pub fn letter(&self) -> Result<char> {
        self.text()?.parse().map_err(|_| error(&self.place, "a flag is one letter"))
    }

    pub fn meaning(&self) -> Result<Meaning> {
        Ok(match &self.kind {
            TermKind::Meaning(meaning) => Arc::clone(meaning),
            TermKind::Range(first, last) => Arc::new(Integers(*first, *last)),
            _ => Arc::new(self.alike()?),
        })
    }

    pub fn alike(&self) -> Result<Alike> {
        Ok(Alike(if let TermKind::Alike(values) = &self.kind {
            values.clone()
        } else {
            vec![self.value()?]
        }))
    }

    pub fn code(&self) -> Result<Code> {
        let TermKind::Code(code) = &self.kind else {
            return Err(self.expected("a code, such as `code(\"0\", 0..9)`"));
        };
        Ok(Arc::clone(code))
    }

    pub fn fields(&self) -> Result<Vec<Field>> {
        match &self.kind {
            TermKind::Fields(fields) => Ok(fields.clone()),
            TermKind::List(lines) => {
                Ok(lines.iter().map(Term::fields).collect::<Result<Vec<_>>>()?.concat())
            }
            _ => Err(not_a_line(self.place.clone())),
        }
    }
}

fn not_a_line(place: Place) -> Diagnostic {
    error(&place, "a line of a format is a codec, `flag(…)`, `refuse(…)` or `let`")
        .help("write it like `number(clues)`")
}

pub fn error(place: &Place, message: impl Into<String>) -> Diagnostic {
    Diagnostic::new(Kind::Rules, message).label(place.clone(), "here")
}
