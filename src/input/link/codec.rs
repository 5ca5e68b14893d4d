//! The codecs of a link's body: characters to a run of slots, and back. The format is that of pzprjs.

use crate::diagnostic::{Diagnostic, Kind, Place, Result, Span};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Slot {
    Blank,
    /// A clue whose number is not shown.
    Hidden,
    Number(u32),
    /// A direction (up, down, left or right, from 0) and a number.
    Arrow(u32, u32),
    /// A wall's sums, down and across, where 0 is none.
    Sums(u32, u32),
}

/// Ways to spell a run of slots.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Spelling {
    /// Hexadecimal, after a sign that tells its length.
    Numbers,
    /// 0 to 4, each with up to two blanks after it.
    Small,
    /// One character for each slot, of which only 0 to 4 are clues.
    OldSmall,
    Base36,
    /// Five slots to a digit, each blank or 1.
    Bits,
    /// Three slots to a digit, each blank, 1 or 2.
    Trits,
    /// A 1, with up to 17 blanks after it.
    Marks,
    /// A 1, with up to 7 blanks after it. The dot's colour is only its look.
    Dots,
    Arrows,
    /// Pairs of sums, among blanks.
    Sums,
    /// Single sums.
    Sum,
}

/// For [`Spelling::Numbers`]: a sign, the digits after it, and what they count from.
const WIDE_NUMBERS: [(char, usize, u32); 6] =
    [('-', 2, 0), ('+', 3, 0), ('=', 3, 4096), ('@', 3, 8192), ('*', 4, 12240), ('$', 5, 77776)];

/// The part of a link that is still to be decoded.
pub struct Body {
    rest: Place,
}

impl Body {
    pub fn new(rest: Place) -> Self {
        Self { rest }
    }

    pub fn rest(&self) -> Place {
        self.rest.clone()
    }

    pub fn next(&mut self) -> Option<char> {
        let character = self.rest.text().chars().next()?;
        self.rest.span.start += character.len_utf8() as u32;
        Some(character)
    }

    /// Decodes `count` slots. Those that the body ends before are blank.
    pub fn slots(&mut self, spelling: Spelling, count: usize) -> Result<Vec<Slot>> {
        let mut slots = Vec::with_capacity(count);
        while slots.len() < count {
            let start = self.rest.span.start;
            let Some(first) = self.next() else { break };
            self.token(spelling, first, &mut slots).ok_or_else(|| self.damaged(start))?;
        }
        slots.resize(count, Slot::Blank);
        Ok(slots)
    }

    /// A decimal number and the `/` after it.
    pub fn count(&mut self) -> Result<u32> {
        let start = self.rest.span.start;
        let digits: String =
            std::iter::from_fn(|| self.next()).take_while(|&character| character != '/').collect();
        digits.parse().map_err(|_| self.damaged(start))
    }

    fn damaged(&self, start: u32) -> Diagnostic {
        let place = self.rest.source.at(Span { start, end: self.rest.span.start });
        Diagnostic::new(Kind::Input, "this part of the link is not a clue")
            .label(place, "here")
            .help("the link may have been cut short, or changed in copying")
    }

    fn token(&mut self, spelling: Spelling, first: char, slots: &mut Vec<Slot>) -> Option<()> {
        use Slot::{Blank, Hidden, Number};
        let one = |value: u32| if value == 0 { Blank } else { Number(value) };
        let (slot, blanks) = match (spelling, first, digit(first)) {
            (Spelling::Numbers | Spelling::Small, '.', _) | (Spelling::Base36, '@' | '%', _) => {
                (Hidden, 0)
            }
            (Spelling::Numbers | Spelling::Small | Spelling::Dots, _, Some(run @ 16..)) => {
                (Blank, run - 16)
            }
            (Spelling::Numbers | Spelling::Base36, _, Some(value))
            | (Spelling::OldSmall, _, Some(value @ 0..5)) => (Number(value), 0),
            (Spelling::Numbers, sign, None) => {
                let (_, length, base) = WIDE_NUMBERS
                    .into_iter()
                    .find(|wide| wide.0 == if sign == '%' { '@' } else { sign })?;
                (Number(base + self.digits(length, 16)?), 0)
            }
            (Spelling::Small, _, Some(value @ 0..=14)) => (Number(value % 5), value / 5),
            (Spelling::OldSmall, ..) | (Spelling::Base36, '.', _) => (Blank, 0),
            (Spelling::Base36, '-', _) => (Number(self.digits(2, 36)?), 0),
            (Spelling::Bits, _, Some(bits @ 0..32)) => {
                slots.extend([16, 8, 4, 2].map(|place| one(bits / place % 2)));
                (one(bits % 2), 0)
            }
            (Spelling::Trits, _, Some(trits @ 0..27)) => {
                slots.extend([9, 3].map(|place| one(trits / place % 3)));
                (one(trits % 3), 0)
            }
            (Spelling::Marks, _, Some(run @ 0..18)) => (Number(1), run),
            (Spelling::Marks, _, Some(run)) => (Blank, run - 18),
            (Spelling::Dots, _, Some(value)) => (Number(1), value / 2),
            (Spelling::Arrows, _, Some(run @ 10..)) => (Blank, run - 10),
            (Spelling::Arrows, _, Some(0..5)) if self.rest.text().starts_with('.') => {
                self.next().map(|_| (Hidden, 0))?
            }
            (Spelling::Arrows, _, Some(code)) => {
                (arrow(code % 5, self.digits(1 + code as usize / 5, 16)?), 0)
            }
            (Spelling::Arrows, '-', _) => (arrow(self.digits(1, 5)?, self.digits(3, 16)?), 0),
            (Spelling::Sums, _, Some(run @ 20..)) => (Blank, run - 20),
            (Spelling::Sums, '.', _) => (Slot::Sums(0, 0), 0),
            (Spelling::Sums, down, _) => (Slot::Sums(sum(down)?, sum(self.next()?)?), 0),
            (Spelling::Sum, only, _) => (Number(sum(only)?), 0),
            _ => return None,
        };
        slots.push(slot);
        slots.extend((0..blanks).map(|_| Blank));
        Some(())
    }

    fn digits(&mut self, length: usize, radix: u32) -> Option<u32> {
        (0..length).try_fold(0, |value, _| {
            Some(value * radix + digit(self.next()?).filter(|&digit| digit < radix)?)
        })
    }
}

/// Appends the spelling of some slots. The error is the position of one that it cannot hold.
pub fn encode(
    spelling: Spelling,
    slots: &[Slot],
    body: &mut String,
) -> std::result::Result<(), usize> {
    let mut at = 0;
    while at < slots.len() {
        at += encode_token(spelling, &slots[at..], body).ok_or(at)?;
    }
    Ok(())
}

/// Appends one token, and tells how many slots it covers.
fn encode_token(spelling: Spelling, slots: &[Slot], body: &mut String) -> Option<usize> {
    use Slot::{Blank, Hidden, Number};
    // Blanks beyond the last slot count too where `overshoots`, as pzprjs writes them.
    let blanks_after = |most: u32, overshoots: bool| {
        (1..=most)
            .take_while(|&ahead| {
                slots.get(ahead as usize).map_or(overshoots, |&slot| slot == Blank)
            })
            .count() as u32
    };
    let packed = |count: usize, radix: u32| {
        let value = |at: usize| if let Some(&Number(value)) = slots.get(at) { value } else { 0 };
        (letter((0..count).fold(0, |all, at| all * radix + value(at))), count as u32 - 1)
    };
    let run = |first: u32, more: u32| (letter(first + more), more);
    let (token, blanks) = match (spelling, slots[0]) {
        (Spelling::Bits, _) => packed(5, 2),
        (Spelling::Trits, _) => packed(3, 3),
        (Spelling::Numbers | Spelling::Small | Spelling::Dots, Blank) => {
            run(16, blanks_after(19, false))
        }
        (Spelling::Marks, Blank) => run(18, blanks_after(17, false)),
        (Spelling::Arrows, Blank) => run(10, blanks_after(25, false)),
        (Spelling::Sums, Blank) => run(20, blanks_after(15, false)),
        (Spelling::Numbers | Spelling::Small, Hidden)
        | (Spelling::Base36, Blank)
        | (Spelling::Sums, Slot::Sums(0, 0)) => (".".to_owned(), 0),
        (Spelling::Numbers, Number(value @ 0..16)) | (Spelling::Base36, Number(value @ 0..36)) => {
            (letter(value), 0)
        }
        (Spelling::Numbers, Number(value)) => {
            // The three digits after `@` stop short of 4096, where the next sign takes over.
            let fits = |&(sign, length, base): &(char, usize, u32)| {
                value < base + (1 << (4 * length)) && (sign != '@' || value < 12240)
            };
            let (sign, length, base) = WIDE_NUMBERS.into_iter().find(fits)?;
            (format!("{sign}{:0length$x}", value - base), 0)
        }
        (Spelling::Small, Number(value @ 0..5)) => {
            (letter(value + 5 * blanks_after(2, true)), blanks_after(2, true))
        }
        (Spelling::Base36, Hidden) => ("@".to_owned(), 0),
        (Spelling::Base36, Number(value @ 0..1296)) => {
            (format!("-{}{}", letter(value / 36), letter(value % 36)), 0)
        }
        (Spelling::Marks, Number(_)) => run(0, blanks_after(17, false)),
        (Spelling::Dots, Number(_)) => (letter(2 * blanks_after(7, true)), blanks_after(7, true)),
        (Spelling::Arrows, Hidden) => ("0.".to_owned(), 0),
        (Spelling::Arrows, Slot::Arrow(way, value @ 0..16)) => (format!("{}{value:x}", way + 1), 0),
        (Spelling::Arrows, Slot::Arrow(way, value @ 0..256)) => {
            (format!("{}{value:02x}", way + 6), 0)
        }
        (Spelling::Arrows, Slot::Arrow(way, value @ 0..4096)) => {
            (format!("-{}{value:03x}", way + 1), 0)
        }
        (Spelling::Sums, Slot::Sums(down, across)) => (sum_letter(down)? + &sum_letter(across)?, 0),
        (Spelling::Sum, Number(value)) => (sum_letter(value)?, 0),
        _ => return None,
    };
    body.push_str(&token);
    Some(1 + blanks as usize)
}

/// An arrow's directions count from 1. Without one, the clue counts nothing.
fn arrow(direction: u32, value: u32) -> Slot {
    direction.checked_sub(1).map_or(Slot::Hidden, |direction| Slot::Arrow(direction, value))
}

fn digit(character: char) -> Option<u32> {
    character.to_digit(36).filter(|_| !character.is_ascii_uppercase())
}

fn letter(digit: u32) -> String {
    char::from_digit(digit, 36).into_iter().collect()
}

fn sum(character: char) -> Option<u32> {
    match character {
        '-' => Some(0),
        'A'..='Z' => Some(character as u32 - 'A' as u32 + 20),
        _ => digit(character).filter(|&value| value < 20),
    }
}

fn sum_letter(value: u32) -> Option<String> {
    match value {
        0 => Some("-".to_owned()),
        1..20 => Some(letter(value)),
        20..=45 => Some(letter(value - 10).to_uppercase()),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::Slot::{Arrow, Blank, Hidden, Number};
    use super::*;
    use crate::diagnostic::Source;

    fn decoded(spelling: Spelling, text: &str, count: usize) -> (Vec<Slot>, String) {
        let mut body = Body::new(Source::new("link", text).whole());
        (body.slots(spelling, count).unwrap(), body.rest().text().to_owned())
    }

    #[test]
    fn tokens_mean_what_the_format_says() {
        let numbers = [
            Number(10),
            Blank,
            Blank,
            Number(33),
            Hidden,
            Number(256),
            Number(4097),
            Number(8194),
            Number(12243),
            Number(77780),
        ];
        assert_eq!(decoded(Spelling::Numbers, "ah-21.+100=001%002*0003$00004", 10).0, numbers);
        assert_eq!(
            decoded(Spelling::Small, "7b", 5).0,
            [Number(2), Blank, Number(1), Blank, Blank]
        );
        assert_eq!(decoded(Spelling::Trits, "b", 3).0, [Number(1), Blank, Number(2)]);
        assert_eq!(
            decoded(Spelling::Arrows, "23a05911", 4).0,
            [Arrow(1, 3), Blank, Hidden, Arrow(3, 17)]
        );
    }

    #[test]
    fn a_run_may_overshoot_and_a_body_may_end_early() {
        assert_eq!(decoded(Spelling::Numbers, "1z2", 2), (vec![Number(1), Blank], "2".to_owned()));
        assert_eq!(decoded(Spelling::Numbers, "1", 3).0, [Number(1), Blank, Blank]);
    }

    fn slot(spelling: Spelling, pick: u32) -> Slot {
        match spelling {
            Spelling::Numbers | Spelling::Small | Spelling::Base36 | Spelling::Arrows
                if pick.is_multiple_of(7) =>
            {
                Hidden
            }
            Spelling::Numbers => Number(pick >> (pick % 20)),
            Spelling::Small => Number(pick % 5),
            Spelling::Base36 => Number((pick % 1296) >> (pick % 7)),
            Spelling::Trits => Number(1 + pick % 2),
            Spelling::Arrows => Arrow(pick % 4, (pick % 4096) >> (pick % 11)),
            Spelling::Sums => Slot::Sums(pick % 46, pick / 46 % 46),
            _ => Number(1),
        }
    }

    proptest! {
        #[test]
        fn slots_come_back_as_they_went(runs in prop::collection::vec((0..45_usize, 0..3_u32, 0..1_000_000_u32), 1..12), tail in 0..30_usize) {
            use Spelling::*;
            for spelling in [Numbers, Small, Base36, Bits, Trits, Marks, Dots, Arrows, Sums] {
                let mut slots: Vec<_> = runs.iter().flat_map(|&(gap, shift, pick)| [vec![Blank; gap >> (3 * shift)], vec![slot(spelling, pick)]].concat()).collect();
                slots.resize(slots.len() + tail / 3 * (tail % 3), Blank);
                let mut body = String::new();
                encode(spelling, &slots, &mut body).unwrap();
                prop_assert_eq!(decoded(spelling, &format!("{body}next"), slots.len()), (slots, "next".to_owned()));
            }
        }
    }
}
