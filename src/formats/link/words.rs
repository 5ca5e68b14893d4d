//! The words that only a `puzzlink` statement has: those for the flags.

use std::sync::{Arc, LazyLock};

use crate::compile::codec_library;
use crate::diagnostic::{Result, Source};
use crate::formats::codec::format::Flag;
use crate::formats::codec::statement::{Builder, Dialect, TermKind};
use crate::formats::codec::words::{Call, DONE, Word};

pub static LIBRARY: LazyLock<Arc<Source>> = LazyLock::new(|| codec_library("puzzlink"));

const WORDS: &[(&str, Word)] = &[
    ("flag", |builder, call| {
        let letter = call.take("letter")?.letter()?;
        let setting =
            call.optional("setting").map(|term| builder.given_with(&term, 0)).transpose()?;
        builder.format.flags.push((letter, setting.map_or(Flag::Ignored, Flag::Setting)));
        Ok(DONE)
    }),
    ("variant", |builder, call| {
        let name = call.take("name")?;
        if !name
            .text()?
            .chars()
            .all(|letter| letter.is_ascii_alphanumeric() || "-_.".contains(letter))
        {
            return Err(
                name.expected("letters, digits, `-`, `_` and `.`, which a URL holds as they are")
            );
        }
        let setting =
            call.optional("setting").map(|term| builder.given_with(&term, 0)).transpose()?;
        builder.format.variants.push((name.text()?.to_owned(), setting));
        Ok(DONE)
    }),
    ("refuse", |builder, call| {
        let what = call.take("what")?.text()?.to_owned();
        match call.optional("flag") {
            Some(flag) => builder.format.flags.push((flag.letter()?, Flag::Refused(what))),
            None => builder.format.body.refused_rest = Some(what),
        }
        Ok(DONE)
    }),
];

pub struct Site;

impl Dialect for Site {
    fn noun(&self) -> &'static str {
        "link"
    }

    fn library(&self) -> &'static Arc<Source> {
        &LIBRARY
    }

    fn names(&self) -> Vec<&'static str> {
        WORDS.iter().map(|word| word.0).collect()
    }

    fn call(&self, builder: &mut Builder, call: &mut Call) -> Option<Result<TermKind>> {
        let (_, word) = WORDS.iter().find(|word| word.0 == call.name)?;
        Some(word(builder, call))
    }
}
