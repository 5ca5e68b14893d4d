//! The text of a batch, a part at a time.

use std::io::{ErrorKind, Read};
use std::sync::Arc;

use super::decode::{check_is_text, is_spreadsheet, spreadsheet_text, with_plain_line_ends};
use super::encoding::Decoder;
use super::text::lines::Lines;
use crate::diagnostic::{Diagnostic, Kind, Result, Source};

/// The fewest bytes that are asked for at a time.
const CHUNK: usize = 32 << 10;

pub struct Stream<R> {
    input: R,
    decoder: Decoder,
    /// Text that is not yet a whole line.
    pending: String,
    /// The part that is in hand.
    pub lines: Lines,
    pub is_exhausted: bool,
}

impl<R: Read> Stream<R> {
    pub fn new(name: &str, input: R) -> Self {
        let lines = Lines::new(&Source::new(name, "").whole(), false);
        Self {
            input,
            decoder: Decoder::default(),
            pending: String::new(),
            lines,
            is_exhausted: false,
        }
    }

    /// Waits for at least one more line, and drops all but the last of the first `used`.
    pub fn read_more(&mut self, used: usize, has_comments: bool) -> Result<()> {
        let source = Arc::clone(&self.lines.source);
        let last_used = used.min(self.lines.spans.len()).checked_sub(1);
        let start = last_used.map_or(0, |last| self.lines.spans[last].start as usize);
        let (dropped, kept) = source.text.split_at(start);
        let outcome = self.fill(&source.name, kept.len());
        self.is_exhausted |= outcome.is_err();
        let (length, is_more_ready) = outcome?;
        let text = kept.to_owned() + &with_plain_line_ends(self.pending.drain(..length).as_str());
        let first_line = source.first_line + dropped.bytes().filter(|&byte| byte == b'\n').count();
        let source = Arc::new(Source { name: source.name.clone(), text, first_line });
        self.lines = Lines::new(&source.whole(), has_comments);
        self.lines.is_more_ready = is_more_ready;
        Ok(())
    }

    /// Reads until `pending` has whole lines. It gives their length, and whether the input is sure to have more ready.
    fn fill(&mut self, name: &str, in_hand: usize) -> Result<(usize, bool)> {
        let unreadable = |why| Diagnostic::new(Kind::Input, format!("cannot read {name}: {why}"));
        // Asking for as much as is in hand keeps the tries at a large instance linear in all.
        let mut bytes = vec![0; CHUNK.max(in_hand)];
        loop {
            let count = match self.input.read(&mut bytes) {
                Err(error) if error.kind() == ErrorKind::Interrupted => continue,
                outcome => outcome.map_err(unreadable)?,
            };
            if in_hand + self.pending.len() == 0 && is_spreadsheet(&bytes[..count]) {
                bytes.truncate(count);
                let mut rest = self.input.by_ref().take(Source::MAX_SIZE as u64);
                rest.read_to_end(&mut bytes).map_err(unreadable)?;
                (self.pending, self.is_exhausted) = (spreadsheet_text(name, &bytes)?, true);
                return Ok((self.pending.len(), false));
            }
            let before = self.pending.len();
            self.is_exhausted = count == 0;
            self.decoder.push(&bytes[..count], &mut self.pending);
            check_is_text(name, &self.pending[before..], Kind::Input)?;
            if in_hand + self.pending.len() > Source::MAX_SIZE {
                let limit = Source::MAX_SIZE >> 20;
                let message =
                    format!("an instance in {name} is larger than the limit of {limit} MB");
                return Err(Diagnostic::new(Kind::Limit, message));
            }
            // A last `\r` may be half of a line end.
            let new = self.pending[before..].trim_end_matches('\r');
            let is_cut_short = count >= CHUNK && !new.ends_with('\n');
            match new.rfind(['\n', '\r']) {
                _ if count == 0 => return Ok((self.pending.len(), false)),
                Some(_) if is_cut_short && self.pending.len() < in_hand => {}
                Some(at) => return Ok((before + at + 1, is_cut_short)),
                None => {}
            }
        }
    }
}
