//! Codes, which turn a token of a link's body into slots, and slots into a token.

use std::fmt::Debug;
use std::sync::Arc;

use super::meaning::{Meaning, Slots, slot_of_text};
use crate::value::Value;

pub type Code = Arc<dyn Coding>;

/// Where either direction fails, it may have left part of its work behind.
pub trait Coding: Debug + Send + Sync {
    /// Takes one token off the text, and appends its slots.
    fn read(&self, text: &mut &str, slots: &mut Vec<Value>) -> Option<()>;

    /// Appends one token for the first of the slots, and tells how many it covers.
    fn write(&self, slots: Slots, body: &mut String) -> Option<usize>;

    /// Whether a token may stand for a run of any length. If none does, a field's length is known.
    fn has_repeats(&self) -> bool {
        false
    }
}

/// Writes all of some slots. The error is the position of one that the code cannot hold.
pub fn write_all(code: &Code, values: &[Value], body: &mut String) -> Result<(), usize> {
    let mut at = 0;
    while at < values.len() {
        let covered = code.write(Slots { values: &values[at..], may_overshoot: true }, body);
        at += covered.filter(|&covered| covered > 0).ok_or(at)?;
    }
    Ok(())
}

/// The slots of one token, which is not empty.
pub fn read_token(code: &Code, text: &mut &str, slots: &mut Vec<Value>) -> Option<()> {
    let mut rest = *text;
    code.read(&mut rest, slots).filter(|()| rest.len() < text.len())?;
    *text = rest;
    Some(())
}

fn read_apart(code: &Code, text: &mut &str) -> Option<Vec<Value>> {
    let mut slots = Vec::new();
    code.read(text, &mut slots).map(|()| slots)
}

/// Writes one token for just these slots, or nothing.
fn write_exactly(code: &Code, values: &[Value], body: &mut String) -> Option<()> {
    let mut token = String::new();
    let covered = code.write(Slots { values, may_overshoot: false }, &mut token)?;
    (covered == values.len()).then(|| body.push_str(&token))
}

/// Tokens that count up from a first one: the same signs, and then so many digits.
#[derive(Debug)]
pub struct Counting {
    signs: String,
    digits: u32,
    base: u32,
    is_uppercase: bool,
    first: u64,
    meaning: Meaning,
}

impl Counting {
    pub const MOST_DIGITS: usize = 8;

    /// `None` if the first token does not end in digits of the base.
    pub fn new(first: &str, base: u32, meaning: Meaning) -> Option<Self> {
        let signs = first.trim_end_matches(|letter: char| letter.is_ascii_alphanumeric());
        let digits = Some(&first[signs.len()..]).filter(|all| all.len() <= Self::MOST_DIGITS)?;
        let mut code = Self {
            signs: signs.to_owned(),
            digits: digits.len() as u32,
            base,
            is_uppercase: digits.contains(char::is_uppercase),
            first: 0,
            meaning,
        };
        code.first = code.value(digits)?;
        Some(code)
    }

    fn value(&self, digits: &str) -> Option<u64> {
        digits.chars().try_fold(0, |value, digit| {
            let is_in_case = digit.is_ascii_digit() || digit.is_uppercase() == self.is_uppercase;
            let digit = digit.to_digit(self.base).filter(|_| is_in_case)?;
            Some(value * u64::from(self.base) + u64::from(digit))
        })
    }
}

impl Coding for Counting {
    fn read(&self, text: &mut &str, slots: &mut Vec<Value>) -> Option<()> {
        let (digits, rest) =
            text.strip_prefix(&self.signs)?.split_at_checked(self.digits as usize)?;
        let number = self.value(digits)?.checked_sub(self.first)?;
        *text = rest;
        (number < self.meaning.count()).then(|| self.meaning.run(number, slots))
    }

    fn write(&self, slots: Slots, body: &mut String) -> Option<usize> {
        let ((number, covered), base) = (self.meaning.number(slots)?, u64::from(self.base));
        let value =
            self.first.checked_add(number).filter(|&value| value < base.pow(self.digits))?;
        body.push_str(&self.signs);
        for place in (0..self.digits).rev() {
            let digit = char::from_digit((value / base.pow(place) % base) as u32, self.base)?;
            body.push(if self.is_uppercase { digit.to_ascii_uppercase() } else { digit });
        }
        Some(covered)
    }

    fn has_repeats(&self) -> bool {
        self.meaning.has_repeats()
    }
}

/// It reads by the first code that can, and writes by the first of those that cover the most slots.
#[derive(Debug)]
pub struct Either(pub Vec<Code>);

impl Coding for Either {
    fn read(&self, text: &mut &str, slots: &mut Vec<Value>) -> Option<()> {
        let (start, filled) = (*text, slots.len());
        self.0.iter().find_map(|code| {
            *text = start;
            slots.truncate(filled);
            code.read(text, slots)
        })
    }

    fn write(&self, slots: Slots, body: &mut String) -> Option<usize> {
        let tokens = self.0.iter().filter_map(|code| {
            let mut token = String::new();
            Some((code.write(slots, &mut token)?, token))
        });
        let (covered, token) = tokens.rev().max_by_key(|(covered, _)| *covered)?;
        body.push_str(&token);
        Some(covered)
    }

    fn has_repeats(&self) -> bool {
        self.0.iter().any(|code| code.has_repeats())
    }
}

/// A token of each code in turn.
#[derive(Debug)]
pub struct Chain(pub Vec<Code>);

impl Coding for Chain {
    fn read(&self, text: &mut &str, slots: &mut Vec<Value>) -> Option<()> {
        self.0.iter().try_for_each(|code| code.read(text, slots))
    }

    fn write(&self, slots: Slots, body: &mut String) -> Option<usize> {
        self.0
            .iter()
            .try_fold(0, |covered, code| Some(covered + code.write(slots.after(covered), body)?))
    }

    fn has_repeats(&self) -> bool {
        self.0.iter().any(|code| code.has_repeats())
    }
}

#[derive(Debug)]
pub struct ReadOnly(pub Code);

impl Coding for ReadOnly {
    fn read(&self, text: &mut &str, slots: &mut Vec<Value>) -> Option<()> {
        self.0.read(text, slots)
    }

    fn write(&self, _: Slots, _: &mut String) -> Option<usize> {
        None
    }
}

/// Any one character, which stands for this value or else for itself. It is only read.
#[derive(Debug)]
pub struct Character(pub Option<Value>);

impl Coding for Character {
    fn read(&self, text: &mut &str, slots: &mut Vec<Value>) -> Option<()> {
        let character = text.chars().next()?;
        *text = &text[character.len_utf8()..];
        slots.push(self.0.clone().unwrap_or_else(|| Value::text(character)));
        Some(())
    }

    fn write(&self, _: Slots, _: &mut String) -> Option<usize> {
        None
    }
}

/// A number of any length in base 10.
#[derive(Debug)]
pub struct Decimal;

impl Coding for Decimal {
    fn read(&self, text: &mut &str, slots: &mut Vec<Value>) -> Option<()> {
        let rest = text.trim_start_matches(|digit: char| digit.is_ascii_digit());
        slots.push(Value::Int(text[..text.len() - rest.len()].parse().ok()?));
        *text = rest;
        Some(())
    }

    fn write(&self, slots: Slots, body: &mut String) -> Option<usize> {
        *body += &slots.values.first()?.as_int().filter(|&number| number >= 0)?.to_string();
        Some(1)
    }
}

/// The slots of a token as one value, such as `2n`, in which a blank is spelt as nothing.
#[derive(Debug)]
pub struct Compound {
    /// The text before the first hole.
    pub start: String,
    /// The slot that fills each hole, and the text after it.
    pub holes: Vec<(usize, String)>,
    pub code: Code,
}

impl Compound {
    /// A longer value is no clue, and would have too many ways to be cut up.
    const LONGEST: usize = 32;
    pub const MOST_HOLES: usize = 4;

    /// Tries each way to share a text among the holes from `hole` on.
    fn share(&self, text: &str, hole: usize, parts: &mut [Value], body: &mut String) -> Option<()> {
        let Some((slot, after)) = self.holes.get(hole) else {
            return text.is_empty().then(|| write_exactly(&self.code, parts, body))?;
        };
        (0..=text.len()).filter_map(|end| text.split_at_checked(end)).find_map(|(part, rest)| {
            let rest = rest.strip_prefix(after)?;
            parts[*slot] = slot_of_text(part);
            self.share(rest, hole + 1, parts, body)
        })
    }
}

impl Coding for Compound {
    fn read(&self, text: &mut &str, slots: &mut Vec<Value>) -> Option<()> {
        let parts = read_apart(&self.code, text).filter(|parts| parts.len() == self.holes.len())?;
        let holes = self.holes.iter().map(|(slot, after)| spelling(&parts[*slot]) + after);
        slots.push(slot_of_text(&(self.start.clone() + &holes.collect::<String>())));
        Some(())
    }

    fn write(&self, slots: Slots, body: &mut String) -> Option<usize> {
        let text =
            Some(spelling(slots.values.first()?)).filter(|text| text.len() <= Self::LONGEST)?;
        let mut parts = vec![Value::Blank; self.holes.len()];
        self.share(text.strip_prefix(&self.start)?, 0, &mut parts, body).map(|()| 1)
    }
}

/// However many slots a token has, as one list, or as one text with a separator.
#[derive(Debug)]
pub struct Several {
    pub code: Code,
    pub separator: Option<String>,
}

impl Coding for Several {
    fn read(&self, text: &mut &str, slots: &mut Vec<Value>) -> Option<()> {
        let items = read_apart(&self.code, text)?;
        slots.push(match &self.separator {
            Some(separator) => {
                slot_of_text(&items.iter().map(spelling).collect::<Vec<_>>().join(separator))
            }
            None => Value::list(items),
        });
        Some(())
    }

    fn write(&self, slots: Slots, body: &mut String) -> Option<usize> {
        let value = slots.values.first()?;
        let items = match &self.separator {
            Some(separator) => {
                let text = spelling(value);
                text.split(separator).filter(|item| !item.is_empty()).map(slot_of_text).collect()
            }
            None => value.as_collection()?.items().to_vec(),
        };
        write_exactly(&self.code, &items, body).map(|()| 1)
    }
}

/// A count, and then so many items, as one list.
#[derive(Debug)]
pub struct Counted {
    pub count: Code,
    pub item: Code,
}

impl Coding for Counted {
    fn read(&self, text: &mut &str, slots: &mut Vec<Value>) -> Option<()> {
        let [Value::Int(count)] = read_apart(&self.count, text)?[..] else { return None };
        let mut items = Vec::new();
        (0..count).try_for_each(|_| read_token(&self.item, text, &mut items))?;
        slots.push(Value::list(items));
        Some(())
    }

    fn write(&self, slots: Slots, body: &mut String) -> Option<usize> {
        let items = slots.values.first()?.as_collection()?.items();
        write_exactly(&self.count, &[Value::Int(items.len() as i64)], body)?;
        items.chunks(1).try_for_each(|item| write_exactly(&self.item, item, body)).map(|()| 1)
    }
}

/// A width, a height and so many characters, as one text with `/` between its rows.
#[derive(Debug)]
pub struct Drawing {
    pub size: Code,
    pub cells: Code,
    /// What the cells are that the link leaves out at the end.
    pub missing: Value,
}

impl Coding for Drawing {
    fn read(&self, text: &mut &str, slots: &mut Vec<Value>) -> Option<()> {
        let [Value::Int(width @ 1..=1000), Value::Int(height @ 1..=1000)] =
            read_apart(&self.size, text)?[..]
        else {
            return None;
        };
        let (area, mut cells) = ((width * height) as usize, Vec::new());
        while cells.len() < area && read_token(&self.cells, text, &mut cells).is_some() {}
        cells.resize(area, self.missing.clone());
        let rows = cells.chunks(width as usize).map(|row| row.iter().map(spelling).collect());
        slots.push(slot_of_text(&rows.collect::<Vec<String>>().join("/")));
        Some(())
    }

    fn write(&self, slots: Slots, body: &mut String) -> Option<usize> {
        let text = spelling(slots.values.first()?);
        let row = |row: &str| row.chars().map(|cell| slot_of_text(&cell.to_string())).collect();
        let rows: Vec<Vec<_>> = text.split('/').map(row).collect();
        let width =
            Some(rows[0].len()).filter(|&width| rows.iter().all(|row| row.len() == width))?;
        write_exactly(&self.size, &[width, rows.len()].map(|side| Value::Int(side as i64)), body)?;
        write_all(&self.cells, &rows.concat(), body).ok().map(|()| 1)
    }
}

fn spelling(value: &Value) -> String {
    if value.is_blank() { String::new() } else { value.to_string() }
}
