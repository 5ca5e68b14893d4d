//! puzz.link URLs, in and out. A genre's `puzzlink` statement says which codecs hold which of its givens.

mod codec;
mod field;
#[cfg(test)]
mod tests;
mod url;

pub use url::{Url, is_link};

use super::gather::Origin;
use super::{Instance, Reader};
use crate::diagnostic::{Diagnostic, Kind, Place, Result, Source, Span};
use crate::model::{Given, Value};
use codec::Body;
use field::Board;

/// What a `puzzlink` statement declares.
#[derive(Debug, Clone)]
pub struct Link {
    /// The first is the one that is written.
    pub names: Vec<String>,
    pub fields: Vec<Field>,
    pub flags: Vec<(char, Flag)>,
    /// Givens that a link does not hold, with the values that it takes for granted.
    pub implied: Vec<(usize, Implied)>,
    /// What may follow the fields, which these rules cannot express.
    pub refused_rest: Option<String>,
    /// Whether rules were added to those of the file that has the statement.
    pub is_variant: bool,
}

#[derive(Debug, Clone)]
pub struct Field {
    pub codec: Codec,
    pub givens: Vec<usize>,
    /// The token that stands in the givens for each of [`Codec::symbols`].
    pub symbols: Vec<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Codec {
    Number,
    Small,
    Base36,
    Circles,
    Marks,
    Arrows,
    Dots,
    Sums,
    Borders,
    RegionNumbers,
    TwoSides,
    FourSides,
    Stacks,
    Count,
}

#[derive(Debug, Clone)]
pub enum Flag {
    /// It makes this setting true.
    Setting(usize),
    /// It changes only the look.
    Ignored,
    /// The body has one character for each cell.
    OldLayout,
    /// It stands for this rule, which the file lacks.
    Refused(String),
}

#[derive(Debug, Clone, Copy)]
pub enum Implied {
    Number(i64),
    SameAs(usize),
}

impl Codec {
    /// Each codec with its name and how many givens it fills.
    pub const ALL: [(Codec, &str, usize); 14] = [
        (Self::Number, "number", 1),
        (Self::Small, "small", 1),
        (Self::Base36, "base36", 1),
        (Self::Circles, "circles", 1),
        (Self::Marks, "marks", 1),
        (Self::Arrows, "arrows", 1),
        (Self::Dots, "dots", 1),
        (Self::Sums, "sums", 1),
        (Self::Borders, "borders", 1),
        (Self::RegionNumbers, "region_numbers", 1),
        (Self::TwoSides, "two_sides", 2),
        (Self::FourSides, "four_sides", 4),
        (Self::Stacks, "stacks", 2),
        (Self::Count, "count", 1),
    ];

    /// What it can hold besides numbers and blanks: the name of each, and its usual token.
    pub fn symbols(self) -> &'static [(&'static str, &'static str)] {
        match self {
            Self::Circles => &[("white", "w"), ("black", "b")],
            Self::Marks => &[("mark", "x")],
            Self::Dots | Self::Sums | Self::Borders | Self::Count => &[],
            _ => &[("hidden", "?")],
        }
    }

    /// How many indices its givens have.
    pub fn indices(self) -> usize {
        match self {
            Self::Count => 0,
            Self::TwoSides | Self::FourSides | Self::Stacks => 1,
            _ => 2,
        }
    }
}

impl Reader<'_> {
    pub(super) fn read_link(&self, place: &Place) -> Result<Instance> {
        let url = Url::parse(place)?;
        let link =
            self.link(Kind::Input).map_err(|error| error.label(url.genre.clone(), "a link"))?;
        if !link.names.iter().any(|name| name == url.genre.text()) {
            let message = format!(
                "this is a link to `{}`, but the rules are for `{}`",
                url.genre.text(),
                link.names[0]
            );
            return Err(Diagnostic::new(Kind::Input, message).label(url.genre, "another genre"));
        }
        let mut named = Vec::new();
        let mut board = Board::new(url.height, url.width);
        for (letter, place) in url.flags() {
            match link.flags.iter().find(|(own, _)| *own == letter).map(|(_, flag)| flag) {
                Some(Flag::Setting(given)) => {
                    named.push((*given, Origin::Value(Value::Bool(true), place)))
                }
                Some(Flag::OldLayout) => board.is_old_layout = true,
                Some(Flag::Ignored) => {}
                Some(Flag::Refused(rule)) => {
                    return Err(refusal(
                        format!(
                            "the link's flag `{letter}` adds a rule that these rules lack: {rule}"
                        ),
                        place,
                    ));
                }
                None => {
                    return Err(refusal(
                        format!("these rules do not know the link's flag `{letter}`"),
                        place,
                    ));
                }
            }
        }
        let mut body = Body::new(url.body.clone());
        let mut decoded = Vec::new();
        for field in &link.fields {
            let start = body.rest().span;
            let values = board.decode(field, self.schema.declarations(), &mut body)?;
            let place = url.body.source.at(Span { end: body.rest().span.start, ..start });
            decoded.extend(
                field
                    .givens
                    .iter()
                    .zip(values)
                    .map(|(&given, value)| (given, value, place.clone())),
            );
        }
        check_rest(link, body.rest())?;
        named.extend(
            decoded
                .iter()
                .map(|(given, value, place)| (*given, Origin::Value(value.clone(), place.clone()))),
        );
        named.extend(link.implied.iter().map(|&(given, implied)| match implied {
            Implied::Number(number) => (given, Origin::Value(Value::Int(number), url.body.clone())),
            Implied::SameAs(other) => (given, Origin::SameAs(other, url.body.clone())),
        }));
        let mut instance = self.read_named(named, &url.body)?;
        for (given, value, place) in
            decoded.iter().filter(|(given, ..)| self.replacements[*given].is_none())
        {
            check_zeros(&instance.givens[*given], value, place)?;
        }
        instance.notes.append(&mut board.notes);
        if let Some(variant) = url.variant.filter(|_| !link.is_variant) {
            let message = "the link says that the puzzle has more rules than its genre, and they are not known here";
            instance
                .notes
                .push(Diagnostic::new(Kind::Warning, message).label(variant, "marks a variant"));
        }
        Ok(instance)
    }

    /// The URL of a puzzle. Whatever it could not hold is refused, and added rules are marked with `v:`.
    pub fn write_link(&self, givens: &[Given]) -> Result<String> {
        let link = self.link(Kind::Usage)?;
        let declarations = self.schema.declarations();
        let size = link.fields.iter().find_map(|field| field.size(declarations, givens));
        let (height, width) = size
            .filter(|&(height, width)| height > 0 && width > 0)
            .ok_or_else(|| Diagnostic::new(Kind::Input, "a link needs a board"))?;
        let is_other_size = |field: &&Field| {
            field
                .size(declarations, givens)
                .map_or(field.codec != Codec::Count, |own| Some(own) != size)
        };
        if let Some(field) = link.fields.iter().find(is_other_size) {
            let message = format!(
                "`{}` does not fit a link's board of {height} by {width}",
                givens[field.givens[0]].name
            );
            return Err(Diagnostic::new(Kind::Input, message));
        }
        let (mut board, mut body) = (Board::new(height, width), String::new());
        link.fields.iter().try_for_each(|field| board.encode(field, givens, &mut body))?;
        let is_on = |flag: &Flag| matches!(*flag, Flag::Setting(given) if givens[given].value == Value::Bool(true));
        let flags: String =
            link.flags.iter().filter(|(_, flag)| is_on(flag)).map(|(letter, _)| letter).collect();
        let url = url::write(&link.names[0], link.is_variant, &flags, (height, width), &body);
        // What no field holds must come out of the link as it is now.
        let is_held = |given: usize| link.fields.iter().any(|field| field.givens.contains(&given));
        let lost = |name: &str| {
            Diagnostic::new(
                Kind::Input,
                format!("a link to `{}` cannot hold this puzzle's `{name}`", link.names[0]),
            )
        };
        let mut is_unheld = self
            .format
            .givens
            .iter()
            .filter(|&&given| !is_held(given) && !declarations[given].extents.is_empty());
        if let Some(&given) = is_unheld.next() {
            return Err(lost(&givens[given].name));
        }
        let again =
            Reader::new(self.schema, &[])?.read_link(&Source::new("link", url.clone()).whole())?;
        match (0..givens.len())
            .find(|&given| !is_held(given) && again.givens[given].value != givens[given].value)
        {
            Some(given) => Err(lost(&givens[given].name)
                .help(format!("in a link it is always {}", again.givens[given].value.quoted()))),
            None => Ok(url),
        }
    }

    fn link(&self, kind: Kind) -> Result<&Link> {
        self.schema.link().ok_or_else(|| {
            Diagnostic::new(kind, "these rules have no puzz.link form")
                .help("a `puzzlink` statement gives them one")
        })
    }
}

fn refusal(message: String, place: Place) -> Diagnostic {
    Diagnostic::new(Kind::Input, message)
        .label(place, "not supported")
        .help("without it the puzzle would be a different one")
}

fn check_rest(link: &Link, rest: Place) -> Result<()> {
    match &link.refused_rest {
        _ if rest.text().is_empty() => Ok(()),
        Some(_) if rest.text().bytes().all(|digit| digit == b'0') => Ok(()),
        Some(what) => {
            Err(refusal(format!("the link has {what}, which these rules cannot express"), rest))
        }
        None => Err(Diagnostic::new(Kind::Input, "the link goes on after its board is full")
            .label(rest, "left over")),
    }
}

/// In input text a `0` that the type lacks is a blank. In a link it is a clue, and must not vanish.
fn check_zeros(given: &Given, decoded: &Value, place: &Place) -> Result<()> {
    let (Some(read), Some(decoded)) = (given.value.as_collection(), decoded.as_collection()) else {
        return Ok(());
    };
    match read
        .items()
        .iter()
        .zip(decoded.items())
        .position(|(read, decoded)| read.is_blank() && !decoded.is_blank())
    {
        Some(entry) => {
            let message = format!(
                "{} is out of range for `{}`",
                decoded.items()[entry],
                given.entry_name(entry)
            );
            Err(Diagnostic::new(Kind::Input, message).label(place.clone(), "here"))
        }
        None => Ok(()),
    }
}
