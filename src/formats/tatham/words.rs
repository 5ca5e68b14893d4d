//! The words that only a `format tatham` statement has: those for the parameters.

use std::cell::RefCell;
use std::sync::{Arc, LazyLock};

use super::parameters::{Letter, Parameters, Shape};
use crate::compile::codec_library;
use crate::diagnostic::{Result, Source};
use crate::formats::codec::body::Field;
use crate::formats::codec::statement::{Builder, Dialect, Term, TermKind};
use crate::formats::codec::words::{Call, DONE};

pub static LIBRARY: LazyLock<Arc<Source>> = LazyLock::new(|| codec_library("tatham"));

type Word = fn(&mut Builder, &mut Call, &mut Parameters) -> Result<TermKind>;

const WORDS: &[(&str, Word)] = &[
    ("side", |_, call, parameters| {
        let mut more = |name| call.optional(name).map_or(Ok(0), |term| small_count(&term));
        parameters.shape = Shape::Side([more("more_rows")?, more("more_columns")?]);
        Ok(DONE)
    }),
    ("boxes", |builder, call, parameters| {
        let first = call.optional("rows").map(|term| builder.given_with(&term, 0)).transpose()?;
        let unless = call.optional("unless").map(|term| term.letter()).transpose()?;
        parameters.shape = Shape::Product { first, unless };
        Ok(DONE)
    }),
    ("flag", |builder, call, parameters| {
        let letter = call.take("letter")?.letter()?;
        let setting = builder.given_with(&call.take("setting")?, 0)?;
        parameters.letters.push((letter, Letter::Switch(setting)));
        Ok(DONE)
    }),
    ("parameter", |builder, call, parameters| {
        let letter = call.take("letter")?.letter()?;
        let given = builder.given_with(&call.take("given")?, 0)?;
        let default = call.optional("default").map(|term| term.int()).transpose()?;
        parameters.letters.push((letter, Letter::Number { given, default }));
        Ok(DONE)
    }),
    ("fixed", |_, call, parameters| {
        let (letter, number) =
            (call.take("letter")?.letter()?, small_count(&call.take("number")?)?);
        let reason = call.take("reason")?.text()?.to_owned();
        parameters.letters.push((letter, Letter::Fixed(number as i64, reason)));
        Ok(DONE)
    }),
    ("section", |builder, call, parameters| {
        let (letter, fields) = (call.take("letter")?.letter()?, call.take("fields")?.fields()?);
        let sheets = fields.iter().flat_map(|field| field.place.sheets());
        let givens = sheets.map(|sheet| builder.format.body.sheets[sheet].given).collect();
        parameters.letters.push((letter, Letter::Section(givens)));
        let flagged = |field| Field { flag: Some((letter, true)), ..field };
        Ok(TermKind::Fields(fields.into_iter().map(flagged).collect()))
    }),
    ("refuse", |_, call, parameters| {
        let what = call.take("what")?.text()?.to_owned();
        parameters.refused.push((call.take("flag")?.letter()?, what));
        Ok(DONE)
    }),
];

/// Collects what a statement says of the parameters.
#[derive(Default)]
pub struct Words(pub RefCell<Parameters>);

impl Dialect for Words {
    fn noun(&self) -> &'static str {
        super::NOUN
    }

    fn library(&self) -> &'static Arc<Source> {
        &LIBRARY
    }

    fn names(&self) -> Vec<&'static str> {
        WORDS.iter().map(|word| word.0).collect()
    }

    fn call(&self, builder: &mut Builder, call: &mut Call) -> Option<Result<TermKind>> {
        let (_, word) = WORDS.iter().find(|word| word.0 == call.name)?;
        Some(word(builder, call, &mut self.0.borrow_mut()))
    }
}

fn small_count(term: &Term) -> Result<usize> {
    u8::try_from(term.int()?).map(usize::from).map_err(|_| term.expected("a number from 0 to 255"))
}
