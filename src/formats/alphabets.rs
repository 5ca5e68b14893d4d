//! The other spellings that a type may allow, such as letters for numbers. One serves a whole input.

use super::gather::Gathering;
use super::lexicon::Lexicon;
use super::text::format::Format;
use super::{Instance, Reader};
use crate::diagnostic::Result;

impl<'a> Reader<'a> {
    pub(super) fn gathering(&self) -> Gathering<'_> {
        Gathering { alphabet: self.alphabet, ..Gathering::new(self.schema, &self.origins) }
    }

    /// Reads in the types' own spelling. Unless that goes smoothly, it tries each of the others, and
    /// keeps the first that needs the fewest notes, or else the one that got furthest.
    pub(super) fn in_best_alphabet<T>(
        &self,
        mut read: impl FnMut(&Reader) -> T,
        outcome: impl Fn(&T) -> Option<&Result<Instance>>,
    ) -> T {
        let mut best = read(self);
        let known: Vec<_> = match outcome(&best) {
            Some(Ok(read)) if !read.notes.is_empty() => {
                read.givens.iter().map(|given| Some(given.value.clone())).collect()
            }
            Some(Err(_)) => Vec::new(),
            _ => return best,
        };
        let gathering = self.gathering();
        let count = |&given: &usize| match self.schema.ty(given, &known) {
            Ok(ty) => ty.alphabets().count(),
            Err(_) => gathering.lexicon_with_sizes(given, Format::MIDDLING).ty.alphabets().count(),
        };
        // An error that is not about the tokens stands, whatever another spelling would make of them.
        let is_needless = |read: &Instance| known.is_empty() && !self.has_foreign_token(read);
        let rank = |read: &T| match outcome(read) {
            Some(Ok(read)) if is_needless(read) => (3, 0),
            Some(Ok(read)) => {
                (u8::from(!self.schema.accepts(&read.givens)), read.notes.len() as i64)
            }
            Some(Err(error)) => {
                (2, -error.labels.first().map_or(0, |it| i64::from(it.place.span.start)))
            }
            None => (3, 0),
        };
        for alphabet in 0..self.format.givens.iter().map(count).max().unwrap_or(0) {
            let mut reader = Reader { alphabet: Some(alphabet), ..self.clone() };
            reader.format = Format::new(&reader.gathering(), self.format.givens.clone());
            let other = read(&reader);
            if rank(&other) < rank(&best) {
                best = other;
            }
            if rank(&best) == (0, 0) {
                break;
            }
        }
        best
    }

    /// Whether some token that was read is none of the types' own spelling.
    fn has_foreign_token(&self, read: &Instance) -> bool {
        let known: Vec<_> = read.givens.iter().map(|given| Some(given.value.clone())).collect();
        self.format.givens.iter().any(|&index| {
            let (given, ty) =
                (&read.givens[index], self.schema.ty(index, &known).unwrap_or_default());
            let has_alphabets = ty.alphabets().next().is_some();
            let mut lexicon = Lexicon::new(ty);
            let mut places = (0..given.spans.len()).filter_map(|entry| given.place(entry));
            has_alphabets
                && places.any(|place| !place.text().split_whitespace().all(|it| lexicon.fits(it)))
        })
    }
}
