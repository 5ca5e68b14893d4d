//! Tokens to values, by a type.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::board::Cell;
use crate::diagnostic::nearest;
use crate::value::{Alternative, Pattern, PatternPart, Record, Type, Value};

/// The spellings of blank, besides an empty field, in the order in which they are preferred for writing.
pub const BLANKS: [&str; 4] = ["-", ".", "_", "0"];
/// What some grids of numbers have for blank. Beside any other blank, it must mean something else.
pub const STAND_INS: [&str; 3] = ["x", "X", "*"];
/// How many characters show what a token is made of.
const SAMPLE: usize = 24;
/// A longer token fits no pattern, which bounds the search for its fields.
const MAX_COMPOUND: usize = 256;

/// The tokens of one type.
pub struct Lexicon {
    /// For `line(T)` this is `T`.
    pub ty: Type,
    pub is_line: bool,
    pub admits_blank: bool,
    has_stand_ins: bool,
    /// A token of digits in this range is that number: no earlier alternative could claim it.
    pub numbers: (i64, i64),
    /// The ASCII characters that the type spells out.
    spelt: u128,
    /// For each one-byte token met so far, its position in `seen`, from 1.
    by_byte: [u8; 128],
    seen: Vec<Value>,
    by_text: FxHashMap<String, Value>,
}

/// Why a token is not a value.
pub enum Misfit {
    Unknown,
    /// It has these two readings.
    Ambiguous(String, String),
}

type Reading = Result<Value, Misfit>;

impl Lexicon {
    pub fn new(ty: Type) -> Self {
        let line = ty.alternatives.iter().find_map(|alternative| match alternative {
            Alternative::Line(inner) => Some(inner.clone()),
            _ => None,
        });
        let (is_line, ty) = (line.is_some(), line.unwrap_or(ty));
        let takes_digits = |alternative: &&Alternative| match alternative {
            Alternative::Exactly(Value::Text(text)) => integer(text).is_some(),
            Alternative::Exactly(Value::Blank | Value::Member(_)) | Alternative::Cell => false,
            _ => true,
        };
        let numbers = match ty.alternatives.iter().find(takes_digits) {
            Some(&Alternative::Integers(min, max)) if ty.spellings().next().is_none() => (min, max),
            _ => (1, 0),
        };
        let (admits_blank, spelt) = (ty.admits_blank(), spelt(&ty));
        Self {
            ty,
            is_line,
            admits_blank,
            has_stand_ins: false,
            numbers,
            spelt,
            by_byte: [0; 128],
            seen: Vec::new(),
            by_text: FxHashMap::default(),
        }
    }

    /// A lexicon that spells nothing, for text whose type is not known.
    pub fn plain() -> Self {
        Self::new(Type::default())
    }

    pub fn spells(&self, character: char) -> bool {
        character.is_ascii() && self.spelt >> character as u32 & 1 == 1
    }

    pub fn has(&self, alternative: &Alternative) -> bool {
        self.ty.alternatives.contains(alternative)
    }

    /// Lets the [`STAND_INS`] be blank, if the type has nothing but numbers that they could mean.
    pub fn admit_stand_ins(&mut self) {
        let is_plain = |it: &Alternative| {
            matches!(it, Alternative::Integers(..) | Alternative::Exactly(Value::Blank))
        };
        self.has_stand_ins = self.ty.alternatives.iter().all(is_plain);
    }

    /// How many of the first characters of a token are values.
    pub fn fitting(&mut self, token: &str) -> usize {
        token.matches(|_| true).take(SAMPLE).filter(|character| self.fits(character)).count()
    }

    pub fn mostly_fits(&mut self, token: &str) -> bool {
        3 * self.fitting(token) > 2 * token.chars().take(SAMPLE).count()
    }

    /// The first alternative that fits; else blank; else the one alternative that fits in another letter case.
    #[inline]
    pub fn read(&mut self, token: &str) -> Reading {
        if let &[byte] = token.as_bytes()
            && let known @ 1.. = self.by_byte[usize::from(byte & 0x7f)]
        {
            return Ok(self.seen[usize::from(known - 1)].clone());
        }
        self.read_unseen(token)
    }

    /// As [`Self::read`], for a token that stands alone. It also takes `5.0`, as data tools write a whole number.
    pub fn read_field(&mut self, token: &str) -> Reading {
        self.read(token).or_else(|misfit| match token.split_once('.') {
            Some((whole, "0" | "00")) if !self.spells('.') && integer(whole).is_some() => {
                self.read(whole)
            }
            _ => Err(misfit),
        })
    }

    /// The values of the characters of a text, as far as they are ASCII and fit.
    pub fn read_bytes(&mut self, text: &str) -> impl ExactSizeIterator<Item = Value> {
        let is_stray = |(at, byte): (usize, u8)| {
            !byte.is_ascii()
                || (self.by_byte[usize::from(byte)] == 0
                    && self.read_unseen(&text[at..=at]).is_err())
        };
        let count = text.bytes().enumerate().position(is_stray).unwrap_or(text.len());
        text.as_bytes()[..count]
            .iter()
            .map(|&byte| self.seen[usize::from(self.by_byte[usize::from(byte)]) - 1].clone())
    }

    pub fn fits(&mut self, token: &str) -> bool {
        self.read_field(token).is_ok()
    }

    fn read_unseen(&mut self, token: &str) -> Reading {
        if let Some(value) = self.by_text.get(token) {
            return Ok(value.clone());
        }
        let value = self.interpret(token)?;
        if let &[byte] = token.as_bytes() {
            self.seen.push(value.clone());
            self.by_byte[usize::from(byte)] = self.seen.len() as u8;
        } else if !matches!(value, Value::Int(_)) {
            self.by_text.insert(token.to_owned(), value.clone());
        }
        Ok(value)
    }

    /// A value that has a token of its own is read by that, and but for a condition by nothing else.
    fn interpret(&self, token: &str) -> Reading {
        if self.ty.spellings().next().is_none() {
            return self.interpret_unspelt(token);
        }
        let spelt = |case: Case| {
            let mut spellings = self.ty.spellings().filter(|own| self.ty.contains(&own.0));
            spellings.rfind(|own| case.same(&own.1, token)).map(|own| own.0.clone())
        };
        if let Some(value) = spelt(Case::Exact) {
            return Ok(value);
        }
        let usual = self
            .ty
            .respelt_literals()
            .fold(token.to_owned(), |it, (own, other)| it.replace(other, own));
        let is_spelt = |value: &Value| {
            value.as_condition().is_none() && self.ty.spellings().any(|it| it.0 == *value)
        };
        match self.interpret_unspelt(&usual) {
            Ok(value) if !is_spelt(&value) => Ok(value),
            Err(ambiguous @ Misfit::Ambiguous(..)) => Err(ambiguous),
            _ => spelt(Case::Any).ok_or(Misfit::Unknown),
        }
    }

    fn interpret_unspelt(&self, token: &str) -> Reading {
        let is_stand_in = self.has_stand_ins && STAND_INS.contains(&token);
        let is_blank =
            self.admits_blank && (token.is_empty() || BLANKS.contains(&token) || is_stand_in);
        for alternative in &self.ty.alternatives {
            let is_outranked = is_blank
                && matches!(alternative, Alternative::Text | Alternative::Bool)
                && token != "0";
            match fit(alternative, token, Case::Exact)? {
                Some(Value::Text(_)) if is_blank && *alternative == Alternative::Text => {}
                Some(value) if !is_outranked => return Ok(value),
                _ => {}
            }
        }
        if is_blank {
            return Ok(Value::Blank);
        }
        let mut found: Option<Value> = None;
        for alternative in &self.ty.alternatives {
            match (fit(alternative, token, Case::Any)?, &found) {
                (Some(value), Some(other)) if value != *other => {
                    return Err(Misfit::Ambiguous(other.quoted(), value.quoted()));
                }
                (Some(value), _) => found = Some(value),
                (None, _) => {}
            }
        }
        found.map_or_else(|| self.interpret_typeset(token), Ok)
    }

    /// Reads a token again, without what word processors and input methods do to plain characters.
    fn interpret_typeset(&self, token: &str) -> Reading {
        let plain = |character: char| match character {
            '‐'..='―' | '−' => '-',
            '·' | '・' => '.',
            '×' if self.spells('*') => '*',
            '÷' => '/',
            '\u{ff01}'..='\u{ff5e}' => char::from((character as u32 - 0xfee0) as u8),
            _ => character,
        };
        let plain: String = token.chars().map(plain).collect();
        match plain.strip_prefix('+') {
            Some(digits)
                if !self.spells('+') && digits.starts_with(|c: char| c.is_ascii_digit()) =>
            {
                self.interpret(digits)
            }
            _ if plain != token => self.interpret(&plain),
            _ => Err(Misfit::Unknown),
        }
    }

    /// How to write blank so that it reads as blank.
    pub fn blank(&mut self) -> Option<&'static str> {
        BLANKS.into_iter().find(|token| matches!(self.read(token), Ok(Value::Blank)))
    }

    /// What to say of a token that does not fit: a message about `entry`, and help.
    pub fn complaint(&mut self, token: &str, misfit: Misfit, entry: &str) -> (String, String) {
        let shown = shortened(token);
        let is_number = !token.is_empty()
            && token.trim_start_matches('-').bytes().all(|byte| byte.is_ascii_digit())
            && token.ends_with(|c: char| c.is_ascii_digit());
        let message = match misfit {
            Misfit::Ambiguous(one, other) => {
                let problem = format!("`{shown}` can be read in two ways for `{entry}`");
                let help = format!("its type, {}, must let each token be read in one way", self.ty);
                return (format!("{problem}: {one}, or {other}"), help);
            }
            _ if token.is_empty() => format!("`{entry}` cannot be empty"),
            _ if is_number && integer(token).is_none() => {
                format!("`{shown}` is too large a number for `{entry}`")
            }
            _ if is_number && self.ty.integers().size() > 0 => {
                format!("{shown} is out of range for `{entry}`")
            }
            _ if BLANKS[..3].contains(&token) => format!("`{entry}` cannot be blank"),
            _ => format!("`{shown}` is not a value for `{entry}`"),
        };
        let word = |alternative: &Alternative| match alternative {
            Alternative::Exactly(it @ (Value::Text(_) | Value::Member(_))) => Some(it.to_string()),
            _ => None,
        };
        let words: Vec<_> = self.ty.alternatives.iter().filter_map(word).collect();
        let tokens: Vec<_> = self.ty.spellings().map(|own| own.1.as_str()).collect();
        let mut help = format!("it must be {}", self.ty);
        if !tokens.is_empty() {
            help += &format!(", written {}", shortened(&tokens.join(" ")));
        }
        match (nearest(token, words.iter().map(String::as_str)), self.blank()) {
            (Some(word), _) if token.len() < MAX_COMPOUND => {
                help += &format!("; did you mean `{word}`?")
            }
            (_, Some(blank)) => help += &format!("; a blank is written `{blank}`"),
            _ => {}
        }
        (message, help)
    }
}

/// A token cut short for a message.
pub fn shortened(token: &str) -> String {
    match token.char_indices().nth(24) {
        Some((end, _)) => format!("{}…", &token[..end]),
        None => token.to_owned(),
    }
}

/// Digits, perhaps after a minus.
pub fn integer(token: &str) -> Option<i64> {
    match token.strip_prefix('−') {
        Some(digits) => format!("-{digits}").parse().ok(),
        None => token.parse().ok().filter(|_| !token.starts_with('+')),
    }
}

/// A cell as setters write it: `r3c4`, or `r3c4l2` in a layer.
pub fn cell(token: &str) -> Option<Cell> {
    let (row, col) = token.strip_prefix(['r', 'R'])?.split_once(['c', 'C'])?;
    let from_zero = |digits| i16::try_from(integer(digits).filter(|&number| number > 0)? - 1).ok();
    let (col, layer) = col.split_once(['l', 'L']).unwrap_or((col, "1"));
    Some(Cell {
        layer: from_zero(layer)?.try_into().ok()?,
        ..Cell::new(from_zero(row)?, from_zero(col)?)
    })
}

#[derive(Clone, Copy, PartialEq)]
enum Case {
    Exact,
    Any,
}

impl Case {
    fn same(self, a: &str, b: &str) -> bool {
        a == b || (self == Self::Any && a.to_lowercase() == b.to_lowercase())
    }
}

fn fit(alternative: &Alternative, token: &str, case: Case) -> Result<Option<Value>, Misfit> {
    let is_one_of = |words: &[&str]| words.iter().any(|word| case.same(word, token));
    Ok(match alternative {
        Alternative::Integers(min, max) => {
            integer(token).filter(|number| (min..=max).contains(&number)).map(Value::Int)
        }
        Alternative::Bool if is_one_of(&["true", "1", "yes", "x", "#"]) => Some(Value::Bool(true)),
        Alternative::Bool if is_one_of(&["false", "0", "no", "-", ".", "_", ""]) => {
            Some(Value::Bool(false))
        }
        Alternative::Text if !token.is_empty() && !token.contains(char::REPLACEMENT_CHARACTER) => {
            Some(Value::text(token))
        }
        Alternative::Cell => cell(token).map(Value::Cell),
        Alternative::Exactly(value) => {
            let is_spelling = match value {
                Value::Blank => false,
                Value::Int(number) => integer(token) == Some(*number),
                Value::Text(text) => case.same(text, token),
                Value::Member(member) => case.same(&member.name, token),
                Value::Cell(wanted) => cell(token) == Some(*wanted),
                _ => case.same(&value.to_string(), token),
            };
            is_spelling.then(|| value.clone())
        }
        Alternative::Pattern(pattern) if (1..=MAX_COMPOUND).contains(&token.len()) => {
            let (fields, dead_ends) = (Vec::new(), FxHashSet::default());
            let mut search = Search { pattern, case, fields, found: None, dead_ends };
            search.extend(0, token)?;
            search.found.map(|fields| {
                Value::Record(Arc::new(Record { pattern: Arc::clone(pattern), fields }))
            })
        }
        _ => None,
    })
}

/// A search for the ways in which a token divides among a pattern's parts. It stops at the second.
struct Search<'a> {
    pattern: &'a Pattern,
    case: Case,
    fields: Vec<Value>,
    found: Option<Vec<Value>>,
    /// Parts, with the length of what was left of the token, from which there is no way on.
    dead_ends: FxHashSet<(usize, usize)>,
}

impl Search<'_> {
    /// Whether the parts from `part` on can spell `rest`.
    fn extend(&mut self, part: usize, rest: &str) -> Result<bool, Misfit> {
        if self.dead_ends.contains(&(part, rest.len())) {
            return Ok(false);
        }
        let mut is_complete = false;
        match self.pattern.parts.get(part) {
            None if !rest.is_empty() => {}
            None => match self.found.replace(self.fields.clone()) {
                Some(first) if first != self.fields => {
                    let [one, other] = [&first, &self.fields].map(|fields| self.describe(fields));
                    return Err(Misfit::Ambiguous(one, other));
                }
                _ => is_complete = true,
            },
            Some(PatternPart::Literal(text)) => {
                if let Some((_, rest)) =
                    rest.split_at_checked(text.len()).filter(|(head, _)| self.case.same(head, text))
                {
                    is_complete = self.extend(part + 1, rest)?;
                }
            }
            Some(PatternPart::Field { ty, .. }) => {
                for (head, rest) in
                    (0..=rest.len()).filter_map(|length| rest.split_at_checked(length))
                {
                    if let Some(value) = self.field(ty, head)? {
                        self.fields.push(value);
                        is_complete |= self.extend(part + 1, rest)?;
                        self.fields.pop();
                    }
                }
            }
        }
        if !is_complete {
            self.dead_ends.insert((part, rest.len()));
        }
        Ok(is_complete)
    }

    fn field(&self, ty: &Type, text: &str) -> Result<Option<Value>, Misfit> {
        if text.is_empty() && ty.admits_blank() {
            return Ok(Some(Value::Blank));
        }
        ty.alternatives
            .iter()
            .find_map(|alternative| fit(alternative, text, self.case).transpose())
            .transpose()
    }

    fn describe(&self, fields: &[Value]) -> String {
        let named = self.pattern.fields().zip(fields);
        let described = named.map(|((name, _), value)| format!("{name} = {}", value.quoted()));
        described.collect::<Vec<_>>().join(" and ")
    }
}

fn spelt(ty: &Type) -> u128 {
    let mask =
        |text: &str| text.bytes().filter(u8::is_ascii).fold(0, |mask, byte| mask | 1_u128 << byte);
    let of_pattern = |pattern: &Pattern| {
        pattern.parts.iter().fold(0, |all, part| match part {
            PatternPart::Literal(text) => all | mask(text),
            PatternPart::Field { ty, .. } => all | spelt(ty),
        })
    };
    let own = ty.alternatives.iter().fold(0, |all, alternative| match alternative {
        Alternative::Exactly(Value::Text(text)) => all | mask(text),
        Alternative::Pattern(pattern) => all | of_pattern(pattern),
        _ => all,
    });
    let own = ty.respelt_literals().fold(own, |all, (replaced, _)| all & !mask(replaced));
    ty.spellings().fold(own, |all, (_, token)| all | mask(token))
}
