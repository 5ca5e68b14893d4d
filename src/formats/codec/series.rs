//! Codes whose token is a series of the tokens of other codes.

use super::code::{Code, Coding, read_token};
use super::meaning::Slots;
use crate::value::Value;

/// Any number of tokens, with some text between each and the next.
#[derive(Debug)]
pub struct Many {
    pub item: Code,
    pub between: String,
}

impl Coding for Many {
    fn read(&self, text: &mut &str, slots: &mut Vec<Value>) -> Option<()> {
        let mut next = Some(*text);
        while let Some(mut rest) = next {
            let filled = slots.len();
            if self.item.read(&mut rest, slots).is_none() {
                slots.truncate(filled);
                break;
            }
            *text = rest;
            next = rest.strip_prefix(&self.between);
        }
        Some(())
    }

    fn write(&self, slots: Slots, body: &mut String) -> Option<usize> {
        let mut covered = 0;
        while covered < slots.values.len() {
            let mut token = if covered == 0 { String::new() } else { self.between.clone() };
            let Some(more @ 1..) = self.item.write(slots.after(covered), &mut token) else { break };
            *body += &token;
            covered += more;
        }
        Some(covered)
    }
}

/// A slot for each code, which is blank unless its token is there. The tokens may come in any order.
#[derive(Debug)]
pub struct AnyOrder(pub Vec<Code>);

impl Coding for AnyOrder {
    fn read(&self, text: &mut &str, slots: &mut Vec<Value>) -> Option<()> {
        let mut found = vec![Value::Blank; self.0.len()];
        let mut unread: Vec<_> = (0..self.0.len()).collect();
        let mut take = |&code: &usize| {
            let mut own = Vec::new();
            read_token(&self.0[code], text, &mut own)?;
            own.pop().map(|value| found[code] = value)
        };
        while let Some(at) = unread.iter().position(|code| take(code).is_some()) {
            unread.remove(at);
        }
        slots.append(&mut found);
        Some(())
    }

    fn write(&self, slots: Slots, body: &mut String) -> Option<usize> {
        let own = slots.values.get(..self.0.len())?.chunks(1);
        for (code, values) in self.0.iter().zip(own).filter(|(_, value)| !value[0].is_blank()) {
            code.write(Slots { values, may_overshoot: false }, body)?;
        }
        Some(self.0.len())
    }
}

/// A token, and then how often it occurs, if that is more than once.
#[derive(Debug)]
pub struct Tallied(pub Code);

impl Tallied {
    /// The most slots that a field may come to, since a few digits could ask for any number.
    const MOST_SLOTS: usize = 1 << 20;
}

impl Coding for Tallied {
    fn read(&self, text: &mut &str, slots: &mut Vec<Value>) -> Option<()> {
        let start = slots.len();
        read_token(&self.0, text, slots)?;
        let (end, rest) = (slots.len(), text.trim_start_matches(|c: char| c.is_ascii_digit()));
        let digits = &text[..text.len() - rest.len()];
        let times: usize = if digits.is_empty() { 1 } else { digits.parse().ok()? };
        if times == 0 || times > Self::MOST_SLOTS.saturating_sub(start) / (end - start).max(1) {
            return None;
        }
        (1..times).for_each(|_| slots.extend_from_within(start..end));
        *text = rest;
        Some(())
    }

    fn write(&self, slots: Slots, body: &mut String) -> Option<usize> {
        let token_at = |at: usize| {
            let mut token = String::new();
            let covered = self.0.write(slots.after(at), &mut token)?;
            (covered > 0).then_some((token, covered))
        };
        let (token, mut covered) = token_at(0)?;
        let mut times = 1;
        while let Some((_, more)) = token_at(covered).filter(|next| next.0 == token) {
            (times, covered) = (times + 1, covered + more);
        }
        // Twice is no longer when it is spelt out.
        *body += &if times <= 2 { token.repeat(times) } else { format!("{token}{times}") };
        Some(covered)
    }
}

/// The slots of a token, so many times over. It is only read.
#[derive(Debug)]
pub struct Stretched {
    pub code: Code,
    pub times: usize,
}

impl Coding for Stretched {
    fn read(&self, text: &mut &str, slots: &mut Vec<Value>) -> Option<()> {
        let start = slots.len();
        self.code.read(text, slots)?;
        let own = start..slots.len();
        (1..self.times).for_each(|_| slots.extend_from_within(own.clone()));
        Some(())
    }

    fn write(&self, _: Slots, _: &mut String) -> Option<usize> {
        None
    }
}
