//! The primitives that a `format` statement, and the libraries of codecs, are written in.

use std::sync::Arc;

use super::body::{Field, Overhang, Part, Selection};
use super::code::{
    Chain, Character, Code, Coding, Compound, Counted, Counting, Decimal, Drawing, ReadOnly,
    Several,
};
use super::dots::Offsets;
use super::format::Flag;
use super::meaning::{Meaning, Numbering, Packed, Repeated};
use super::places;
use super::series::{AnyOrder, Many, Stretched, Tallied};
use super::sheet::{COLUMNS, Grid, ROWS};
use super::sides::Partners;
use super::statement::{Builder, Term, TermKind, error};
use crate::diagnostic::{Place, Result};
use crate::value::Value;

pub type Word = fn(&mut Builder, &mut Call) -> Result<TermKind>;

const LONGEST_RUN: i64 = 1296;
pub const DONE: TermKind = TermKind::Fields(Vec::new());

pub const WORDS: &[(&str, Word)] = &[
    // Meanings
    ("alike", |_, call| Ok(TermKind::Alike(call.at_least_one(Term::value)?))),
    ("repeated", repeated),
    ("packed", |_, call| {
        let parts = call.at_least_one(Term::meaning)?;
        Ok(meaning(Packed { parts, is_lowest_first: call.is_true("lowest_first")? }))
    }),
    // Codes
    ("code", counting),
    ("chain", |_, call| Ok(code(Chain(call.at_least_one(Term::code)?)))),
    ("read_only", |_, call| Ok(code(ReadOnly(call.take("code")?.code()?)))),
    ("character", |_, call| Ok(code(Character(call.optional_value("value")?)))),
    ("decimal", |_, _| Ok(code(Decimal))),
    ("compound", compound),
    ("several", |_, call| {
        let (items, separator) = (call.take("code")?.code()?, call.optional("separator"));
        let separator =
            separator.filter(|term| !term.is_blank()).map(|term| term.text().map(String::from));
        Ok(code(Several { code: items, separator: separator.transpose()? }))
    }),
    ("counted", |_, call| {
        Ok(code(Counted { count: call.take("count")?.code()?, item: call.take("item")?.code()? }))
    }),
    ("drawing", |_, call| {
        let (size, cells) = (call.take("size")?.code()?, call.take("cells")?.code()?);
        Ok(code(Drawing { size, cells, missing: call.take("missing")?.value()? }))
    }),
    ("many", |_, call| {
        let (item, between) = (call.take("item")?.code()?, call.take("between")?);
        match between.text()? {
            "" => Err(between.expected("some text to part the items")),
            between => Ok(code(Many { item, between: between.to_owned() })),
        }
    }),
    ("any_order", |_, call| Ok(code(AnyOrder(call.at_least_one(Term::code)?)))),
    ("tallied", |_, call| Ok(code(Tallied(call.take("code")?.code()?)))),
    ("stretched", |_, call| {
        let (own, times) = (call.take("code")?.code()?, call.take("times")?);
        match times.int()? {
            times @ 1..=4 => Ok(code(Stretched { code: own, times: times as usize })),
            _ => Err(times.expected("a number from 1 to 4")),
        }
    }),
    // Places
    ("whole", places::whole),
    ("corners", |builder, call| builder.grid(call, "framed", Grid::ONE_MORE)),
    ("half_cells", places::half_cells),
    ("offsets", |builder, call| builder.grid(call, "offsets", Offsets)),
    ("rows", |builder, call| builder.lines(call, ROWS)),
    ("columns", |builder, call| builder.lines(call, COLUMNS)),
    ("inner", |builder, call| {
        builder.place(&call.take("grid")?, 2, "framed", Grid::ONE_MORE, Part::Inner)
    }),
    ("top_row", |builder, call| builder.frame(call, Part::TopRow)),
    ("left_column", |builder, call| builder.frame(call, Part::LeftColumn)),
    ("walls", places::walls),
    ("right_sides", |builder, call| builder.sides(call, Part::RightSides, [0, -1])),
    ("lower_sides", |builder, call| builder.sides(call, Part::LowerSides, [-1, 0])),
    ("by_region", places::by_region),
    ("mask", places::mask),
    ("around", places::around),
    ("partners", |builder, call| builder.grid(call, "partners", Partners)),
    ("one_row", |builder, call| places::one_line(builder, call, ROWS)),
    ("one_column", |builder, call| places::one_line(builder, call, COLUMNS)),
    ("reversed", |builder, call| {
        Ok(TermKind::Place(Selection::Reversed(builder.selection(&call.take("place")?)?.into())))
    }),
    ("by_columns", |builder, call| {
        Ok(TermKind::Place(Selection::ByColumns(builder.selection(&call.take("place")?)?.into())))
    }),
    ("interleaved", |builder, call| {
        Ok(TermKind::Place(Selection::Interleaved(
            call.at_least_one(|place| builder.selection(place))?,
        )))
    }),
    // Lines
    ("field", |builder, call| {
        let (place, code) = (builder.selection(&call.take("place")?)?, call.take("code")?.code()?);
        let missing = call.optional("missing").map(|term| term.alike()).transpose()?;
        let missing = missing.map_or(Value::Blank, |values| values.0[0].clone());
        Ok(TermKind::Fields(vec![Field {
            missing,
            is_trimmed: call.is_true("trimmed")?,
            ..field(place, code)
        }]))
    }),
    ("separator", |_, call| {
        let nothing = field(Selection::InTurn(Vec::new()), Arc::new(Decimal));
        Ok(TermKind::Fields(vec![Field { end: call.take("text")?.text()?.to_owned(), ..nothing }]))
    }),
    ("optional", |_, call| {
        let fields = call.take("fields")?.fields()?.into_iter();
        Ok(TermKind::Fields(fields.map(|field| Field { is_optional: true, ..field }).collect()))
    }),
    ("ended", |_, call| {
        let fields = call.take("fields")?.fields()?.into_iter();
        let overhang = call.optional_value("dummy")?.map_or(Overhang::IfNeeded, Overhang::Dummy);
        Ok(TermKind::Fields(fields.map(|it| Field { overhang: overhang.clone(), ..it }).collect()))
    }),
    ("old_layout", old_layout),
    ("no_region", |builder, call| {
        let cells = call.take("grid")?;
        let Selection::Of(sheet, Part::All) = builder.selection(&cells)? else {
            return Err(cells.expected("a grid"));
        };
        let values = call.optional("values").map(|term| term.meaning()).transpose()?;
        builder.format.body.holes.push((sheet, values));
        Ok(DONE)
    }),
    ("size", |builder, call| {
        let mut side = |name| builder.given_with(&call.take(name)?, 0);
        builder.format.size = Some([side("height")?, side("width")?]);
        Ok(DONE)
    }),
    ("only", |builder, call| {
        let (given, values) =
            (builder.given_with(&call.take("given")?, 0)?, call.take("values")?.meaning()?);
        builder.format.limits.push((given, values, call.take("reason")?.text()?.to_owned()));
        Ok(DONE)
    }),
];

/// The arguments of a call that have not been taken yet.
pub struct Call<'a> {
    pub name: &'a str,
    pub place: &'a Place,
    pub plain: Vec<Term>,
    pub named: Vec<(String, Term)>,
}

impl Call<'_> {
    /// The argument for the next parameter.
    pub fn optional(&mut self, name: &str) -> Option<Term> {
        if !self.plain.is_empty() {
            return Some(self.plain.remove(0));
        }
        Some(self.named.remove(self.named.iter().position(|each| each.0 == name)?).1)
    }

    pub fn take(&mut self, name: &str) -> Result<Term> {
        self.optional(name).ok_or_else(|| {
            error(self.place, format!("`{}` needs its argument `{name}`", self.name))
        })
    }

    pub fn finish(&self) -> Result<()> {
        match (self.plain.first(), self.named.first()) {
            (Some(extra), _) => {
                Err(error(&extra.place, format!("`{}` has too many arguments", self.name)))
            }
            (_, Some((name, extra))) => {
                Err(error(&extra.place, format!("`{}` has no argument `{name}`", self.name)))
            }
            _ => Ok(()),
        }
    }

    pub fn optional_value(&mut self, name: &str) -> Result<Option<Value>> {
        self.optional(name).map(|term| term.value()).transpose()
    }

    pub fn is_true(&mut self, name: &str) -> Result<bool> {
        self.optional(name).map_or(Ok(false), |term| match term.kind {
            TermKind::Value(Value::Bool(is_true)) => Ok(is_true),
            _ => Err(term.expected("`true` or `false`")),
        })
    }

    fn at_least_one<T>(&mut self, convert: impl FnMut(&Term) -> Result<T>) -> Result<Vec<T>> {
        if self.plain.is_empty() {
            return Err(error(self.place, format!("`{}` needs at least one argument", self.name)));
        }
        std::mem::take(&mut self.plain).iter().map(convert).collect()
    }
}

fn meaning(numbering: impl Numbering + 'static) -> TermKind {
    TermKind::Meaning(Arc::new(numbering))
}

fn code(coding: impl Coding + 'static) -> TermKind {
    TermKind::Code(Arc::new(coding))
}

fn field(place: Selection, code: Code) -> Field {
    Field {
        place,
        code,
        end: String::new(),
        missing: Value::Blank,
        is_optional: false,
        is_trimmed: false,
        flag: None,
        overhang: Overhang::None,
    }
}

fn repeated(_: &mut Builder, call: &mut Call) -> Result<TermKind> {
    let (value, times) = (call.take("value")?.alike()?, call.take("times")?);
    let (least, most) = match times.kind {
        TermKind::Range(least @ 0.., most @ ..=LONGEST_RUN) => (least, most),
        TermKind::Value(Value::Int(times @ 0..=LONGEST_RUN)) => (times, times),
        _ => {
            return Err(times.expected(&format!("a count or a range of them, up to {LONGEST_RUN}")));
        }
    };
    Ok(meaning(Repeated {
        value,
        least: least as usize,
        most: most as usize,
        is_padded: call.is_true("padded")?,
    }))
}

fn counting(_: &mut Builder, call: &mut Call) -> Result<TermKind> {
    let first = call.take("first")?;
    let meaning: Meaning = match call.optional("meaning") {
        Some(meaning) => meaning.meaning()?,
        None => Arc::new(Packed { parts: Vec::new(), is_lowest_first: false }),
    };
    let base = call.optional("base").map_or(Ok(36), |base| match base.int()? {
        number @ 2..=36 => Ok(number as u32),
        _ => Err(base.expected("a base from 2 to 36")),
    })?;
    let wanted =
        || format!("any signs, and then up to {} digits in base {base}", Counting::MOST_DIGITS);
    Counting::new(first.text()?, base, meaning).map(code).ok_or_else(|| first.expected(&wanted()))
}

/// One code fills the holes in their order. Named ones, in the order of the link, fill a hole each.
fn compound(_: &mut Builder, call: &mut Call) -> Result<TermKind> {
    let spelling = call.take("spelling")?;
    let (start, holes) = match &spelling.kind {
        TermKind::Template(start, holes) if holes.len() <= Compound::MOST_HOLES => {
            (start.clone(), holes)
        }
        _ => {
            return Err(
                spelling.expected(&format!("text with up to {} named holes", Compound::MOST_HOLES))
            );
        }
    };
    if !call.plain.is_empty() {
        let holes = holes.iter().map(|hole| hole.1.clone()).enumerate().collect();
        return Ok(code(Compound { start, holes, code: call.take("code")?.code()? }));
    }
    let named = std::mem::take(&mut call.named);
    let slot = |(name, after): &(String, String)| {
        Some((named.iter().position(|each| each.0 == *name)?, after.clone()))
    };
    let is_complete = holes.len() == named.len()
        && named.iter().all(|each| holes.iter().any(|hole| hole.0 == each.0));
    let Some(holes) = holes.iter().map(slot).collect::<Option<_>>().filter(|_| is_complete) else {
        let names: Vec<_> = named.iter().map(|each| format!("`{{{}}}`", each.0)).collect();
        return Err(
            spelling.expected(&format!("a hole for each code, and no other: {}", names.join(", ")))
        );
    };
    let codes = named.iter().map(|each| each.1.code()).collect::<Result<_>>()?;
    Ok(code(Compound { start, holes, code: Arc::new(Chain(codes)) }))
}

fn old_layout(builder: &mut Builder, call: &mut Call) -> Result<TermKind> {
    let (flag, old, new) =
        (call.take("flag")?, call.take("old")?.fields()?, call.take("new")?.fields()?);
    if flag.is_blank() {
        return Ok(TermKind::Fields(new));
    }
    let letter = flag.letter()?;
    builder.format.flags.push((letter, Flag::Ignored));
    let under = |fields: Vec<Field>, is_with| {
        fields.into_iter().map(move |field| Field { flag: Some((letter, is_with)), ..field })
    };
    Ok(TermKind::Fields(under(old, true).chain(under(new, false)).collect()))
}
