//! What comes before the `:` of a game ID: the size, and then letters, each perhaps with a number.

use crate::board::Size;
use crate::diagnostic::{Diagnostic, Kind, Place, Result};
use crate::formats::codec::sheet::{Axes, cannot_hold, items};
use crate::value::{Given, Value};

/// The most rows or columns. An ID with no clues is short however large its board.
const MAX_SIDE: usize = 256;

/// What a statement says of the parameters. Any letter that it leaves out is a hint for the generator.
#[derive(Debug, Default)]
pub struct Parameters {
    pub shape: Shape,
    /// In the order in which they are written.
    pub letters: Vec<(char, Letter)>,
    /// Letters that stand for what the rules lack, unless they are among the others.
    pub refused: Vec<(char, String)>,
}

#[derive(Debug, Default)]
pub enum Shape {
    /// `WxH`, or one number for both.
    #[default]
    Rectangle,
    /// One number. The board has so many rows and columns more.
    Side(Axes<usize>),
    /// `AxB`, or `A` for `AxA`: a square whose side is their product. Without a given for `A`, they
    /// are as near to each other as they can be. With the letter, only the side matters, and may stand alone.
    Product { first: Option<usize>, unless: Option<char> },
}

#[derive(Debug)]
pub enum Letter {
    /// This setting is true with it, and false without.
    Switch(usize),
    /// Its number is this given. Without the letter that is the default, or else the board's width.
    Number { given: usize, default: Option<i64> },
    /// Only this number can follow it, for this reason.
    Fixed(i64, String),
    /// Some fields are there only with it. It is written if any of these givens holds something.
    Section(Vec<usize>),
}

/// What the parameters of one ID say.
pub struct Stated {
    pub size: Size,
    pub letters: String,
    /// Each given's value, with its place if it is no default.
    pub values: Vec<(usize, Value, Option<Place>)>,
}

impl Parameters {
    pub fn holds(&self, given: usize) -> bool {
        matches!(self.shape, Shape::Product { first: Some(own), .. } if own == given)
            || self.letters.iter().any(|(_, letter)| {
                matches!(*letter, Letter::Switch(own) | Letter::Number { given: own, .. } if own == given)
            })
    }

    pub fn read(&self, place: &Place) -> Result<Stated> {
        let (sizes, options) = split(place);
        let option = |letter: char| options.iter().find(|each| each.text().starts_with(letter));
        let is_own = |letter: char| self.letters.iter().any(|each| each.0 == letter);
        for (letter, what) in self.refused.iter().filter(|each| !is_own(each.0)) {
            if let Some(option) = option(*letter) {
                let message = format!("`{letter}` stands for {what}, which these rules lack");
                return Err(fault(message, option));
            }
        }
        let (mut letters, mut values) = (String::new(), Vec::new());
        let size = self.shape.read(&sizes, |letter| option(letter).is_some(), &mut values)?;
        for (letter, meaning) in &self.letters {
            let option = option(*letter);
            letters.extend(option.map(|_| letter));
            let number = || option.map(number_after).transpose();
            match meaning {
                Letter::Switch(given) => {
                    values.push((*given, Value::Bool(option.is_some()), option.cloned()));
                }
                Letter::Number { given, default } => {
                    let number = number()?.or(*default).unwrap_or(size.width.into());
                    values.push((*given, Value::Int(number), option.cloned()));
                }
                Letter::Fixed(only, reason) => {
                    if let (Some(option), true) = (option, number()? != Some(*only)) {
                        let message = format!("these rules read only `{letter}{only}`");
                        return Err(fault(message, option).help(reason));
                    }
                }
                Letter::Section(_) => {}
            }
        }
        Ok(Stated { size, letters, values })
    }

    /// The text, and the letters in it.
    pub fn write(&self, givens: &[Given], size: Size) -> Result<(String, String)> {
        let (mut options, mut letters) = (String::new(), String::new());
        let has_clues = |&given: &usize| !items(&givens[given].value).iter().all(Value::is_blank);
        for (letter, meaning) in &self.letters {
            let number = match meaning {
                Letter::Switch(given) if givens[*given].value == Value::Bool(true) => None,
                Letter::Section(own) if own.iter().any(has_clues) => None,
                Letter::Switch(_) | Letter::Section(_) => continue,
                Letter::Number { given, .. } => Some(count(&givens[*given])? as i64),
                Letter::Fixed(only, _) => Some(*only),
            };
            letters.push(*letter);
            options += &number.map_or(letter.to_string(), |number| format!("{letter}{number}"));
        }
        Ok((self.shape.write(givens, size, &letters)? + &options, letters))
    }
}

impl Shape {
    fn read(
        &self,
        sizes: &Place,
        has: impl Fn(char) -> bool,
        values: &mut Vec<(usize, Value, Option<Place>)>,
    ) -> Result<Size> {
        let mut numbers = sizes.text().split('x').map(|part| part.parse().unwrap_or(usize::MAX));
        let (one, other) = (numbers.next().unwrap_or(0), numbers.next());
        let sides = match *self {
            Self::Rectangle => [other.unwrap_or(one), one],
            Self::Side(more) if other.is_none() => more.map(|more| one.saturating_add(more)),
            Self::Side(_) => return Err(fault("the size of this game is one number", sizes)),
            Self::Product { unless: Some(letter), .. } if has(letter) => {
                [one.saturating_mul(other.unwrap_or(1)); 2]
            }
            Self::Product { first, .. } => {
                let other = other.unwrap_or(one);
                let side = one.saturating_mul(other);
                match first {
                    _ if side > MAX_SIDE => {}
                    _ if one.min(other) < 2 => {
                        return Err(fault("a box has at least 2 rows and 2 columns", sizes));
                    }
                    Some(given) => {
                        values.push((given, Value::Int(one as i64), Some(sizes.clone())))
                    }
                    None if one == smaller_factor(side) => {}
                    None => {
                        let rows = smaller_factor(side);
                        let message = format!(
                            "at this size, these rules have boxes of {rows}x{}",
                            side / rows
                        );
                        return Err(fault(message, sizes));
                    }
                }
                [side; 2]
            }
        };
        match sides {
            [0, _] | [_, 0] => Err(fault("this board has no cells", sizes)),
            [height @ ..=MAX_SIDE, width @ ..=MAX_SIDE] => Ok(Size::new(height, width)),
            _ => Err(too_large().label(sizes.clone(), "too large")),
        }
    }

    fn write(&self, givens: &[Given], size: Size, letters: &str) -> Result<String> {
        let [height, width] = [size.height, size.width].map(usize::from);
        if height.max(width) > MAX_SIDE {
            return Err(too_large());
        }
        let text = match *self {
            Self::Rectangle => Some(format!("{width}x{height}")),
            Self::Side([rows, columns]) => height
                .checked_sub(rows)
                .filter(|side| side + columns == width)
                .map(|it| it.to_string()),
            Self::Product { .. } if height != width => None,
            Self::Product { unless: Some(letter), .. } if letters.contains(letter) => {
                Some(width.to_string())
            }
            Self::Product { first, .. } => {
                let one = first.map_or(Ok(smaller_factor(width)), |given| count(&givens[given]))?;
                let fits = (2..width).contains(&one) && width.is_multiple_of(one);
                fits.then(|| format!("{one}x{}", width / one))
            }
        };
        text.ok_or_else(|| {
            let message = format!("a game ID has no size for this board of {height} by {width}");
            Diagnostic::new(Kind::Input, message)
        })
    }
}

/// The sizes, and each letter with its number. A difficulty is `d` and any one character.
fn split(parameters: &Place) -> (Place, Vec<Place>) {
    let is_digit = |c: char| c.is_ascii_digit();
    let text = parameters.text();
    let mut rest = text.trim_start_matches(is_digit);
    if let Some(second) = rest.strip_prefix('x').filter(|second| second.starts_with(is_digit)) {
        rest = second.trim_start_matches(is_digit);
    }
    let before =
        |text: &str, rest: &str| parameters.source.place_of(&text[..text.len() - rest.len()]);
    let (sizes, mut options) = (before(text, rest), Vec::new());
    while !rest.is_empty() {
        let head = if rest.starts_with('d') { rest.len().min(2) } else { 1 };
        let after = rest[head..].trim_start_matches(|c: char| is_digit(c) || c == '.');
        options.push(before(rest, after));
        rest = after;
    }
    (sizes, options)
}

fn number_after(option: &Place) -> Result<i64> {
    let (letter, digits) = option.text().split_at(1);
    digits.parse().map_err(|_| fault(format!("a whole number must follow `{letter}`"), option))
}

fn count(given: &Given) -> Result<usize> {
    let count = given.value.as_int().and_then(|number| number.try_into().ok());
    count.ok_or_else(|| cannot_hold(super::NOUN, given, usize::MAX))
}

/// Of the two factors that are nearest to each other.
fn smaller_factor(product: usize) -> usize {
    (1..=product.isqrt()).rfind(|&factor| product.is_multiple_of(factor)).unwrap_or(1)
}

fn fault(message: impl Into<String>, place: &Place) -> Diagnostic {
    Diagnostic::new(Kind::Input, message).label(place.clone(), "here")
}

fn too_large() -> Diagnostic {
    Diagnostic::new(Kind::Limit, format!("a game ID's board is limited to {MAX_SIDE} a side"))
}
