//! puzz.link URLs, in and out. The format is that of pzprjs.
//!
//! A genre's `puzzlink` statement composes its format from parts that each hold both directions. A
//! `code` turns tokens into slots, by the `meaning` of their numbers; a `sheet` turns slots into a
//! given; and the `body` is a series of fields, each of which joins a code to some slots.

mod body;
mod code;
mod dots;
mod genre;
mod mask;
mod meaning;
mod places;
mod regions;
mod sheet;
mod statement;
#[cfg(test)]
mod tests;
mod unchecked;
mod url;
mod words;

use std::sync::{Arc, OnceLock};

use super::gather::Origin;
use super::importers::Importer;
use super::schema::Schema;
use super::{Instance, Reader};
use crate::board::Size;
use crate::compile::{Declaration, FormatStatement};
use crate::diagnostic::{Diagnostic, Kind, Place, Result, Source};
use crate::value::{Given, Value};
use body::Body;
use meaning::{Meaning, Slots, slot};
use sheet::{Axes, COLUMNS, Found, ROWS, cannot_hold, items};
use unchecked::Unchecked;
use url::Url;

pub(super) const IMPORTER: Importer = Importer {
    name: "puzzlink",
    recognizes: url::is_link,
    genre: genre::genre_of_link,
    read: |reader, place| reader.read_link(place).and_then(flawless),
    check: |statement, givens| statement::format(statement, givens).map(drop),
};

/// The puzzle of a link, and anything in it that no puzzle can have.
type Reading = (Instance, Option<Diagnostic>);

/// A statement is worked out when it is first needed, which in most runs is never.
#[derive(Debug)]
pub struct Link {
    statement: FormatStatement,
    format: OnceLock<Format>,
}

#[derive(Debug, Default)]
struct Format {
    body: Body,
    flags: Vec<(char, Flag)>,
    /// The names after `v:` that the rules know, each with any setting that it stands for.
    variants: Vec<(String, Option<usize>)>,
    /// Givens that a link does not hold, with the values that it takes for granted.
    implied: Vec<(usize, Implied)>,
    /// Givens that a link allows only some values of, and why.
    limits: Vec<(usize, Meaning, String)>,
    /// The givens that are the board's rows and columns, where no sheet shows them.
    size: Option<Axes<usize>>,
    /// The givens that lie in the sheet of another, as do the walls inside regions.
    also_held: Vec<usize>,
}

#[derive(Debug)]
enum Flag {
    /// This setting is true with it, and false without.
    Setting(usize),
    /// It changes only the look, or the layout of the body.
    Ignored,
    /// It stands for this rule, which the file lacks.
    Refused(String),
}

#[derive(Debug)]
enum Implied {
    Value(Value),
    SameAs(usize),
}

impl Link {
    pub fn new(statement: FormatStatement) -> Self {
        Self { statement, format: OnceLock::new() }
    }

    fn format(&self, givens: &[Declaration]) -> Result<&Format> {
        if let Some(format) = self.format.get() {
            return Ok(format);
        }
        let format = statement::format(&self.statement, givens)?;
        Ok(self.format.get_or_init(|| format))
    }
}

impl Format {
    /// The settings that flags and names of variants stand for, each with whether a link has its mark.
    fn switches(&self, url: Option<&Url>) -> impl Iterator<Item = (usize, bool)> {
        let flags = self.flags.iter().filter_map(move |(letter, flag)| match flag {
            Flag::Setting(given) => {
                Some((*given, url.is_some_and(|url| url.letters().contains(*letter))))
            }
            _ => None,
        });
        let is_named = move |name: &str| url.and_then(Url::variant_name) == Some(name);
        flags.chain(
            self.variants.iter().filter_map(move |(name, given)| Some(((*given)?, is_named(name)))),
        )
    }

    fn holds(&self, given: usize) -> bool {
        self.body.sheets.iter().any(|sheet| sheet.given == given) || self.also_held.contains(&given)
    }

    fn check_flags(&self, url: &Url) -> Result<()> {
        for (letter, place) in url.flags() {
            match self.flags.iter().find(|(own, _)| *own == letter) {
                Some((_, Flag::Refused(rule))) => {
                    let message = format!(
                        "the link's flag `{letter}` adds a rule that these rules lack: {rule}"
                    );
                    return Err(refusal(message, place));
                }
                Some(_) => {}
                None => {
                    let message = format!("these rules do not know the link's flag `{letter}`");
                    return Err(refusal(message, place).help("a flag may stand for a further rule"));
                }
            }
        }
        Ok(())
    }

    fn check_limits(&self, givens: &[Given]) -> Result<()> {
        for (given, values, reason) in &self.limits {
            if values
                .number(Slots { values: &[slot(&givens[*given].value)], may_overshoot: false })
                .is_none()
            {
                return Err(cannot_hold(&givens[*given], usize::MAX).help(reason));
            }
        }
        Ok(())
    }

    fn size(&self, givens: &[Given]) -> Result<Size> {
        let side = |axis: usize| {
            let stated =
                self.size.and_then(|size| givens[size[axis]].value.as_int()?.try_into().ok());
            let mut sheets = self.body.sheets.iter();
            stated.or_else(|| {
                sheets.find_map(|sheet| sheet.layout.measure(&givens[sheet.given].value)[axis])
            })
        };
        match (side(ROWS), side(COLUMNS)) {
            (Some(height @ 1..), Some(width @ 1..)) if height.max(width) > url::MAX_SIDE => {
                Err(url::too_large())
            }
            (Some(height @ 1..), Some(width @ 1..)) => Ok(Size::new(height, width)),
            _ => Err(Diagnostic::new(Kind::Input, "a link needs a board")),
        }
    }
}

impl Reader<'_> {
    /// As [`Reader::read`], but a link may have clues that the rules do not allow. Such givens can
    /// be written out again, but no question may be put to them.
    pub fn copy(&self, source: &Arc<Source>) -> Result<Instance> {
        self.read(source).or_else(|mut error| {
            let schema = &Unchecked(self.schema);
            let copied = url::is_link(source.text.trim_start())
                .then(|| Reader { schema, ..self.clone() }.read_link(&source.whole()));
            let Some(Ok((mut instance, _))) = copied else { return Err(error) };
            error.kind = Kind::Warning;
            instance.notes.push(error);
            Ok(instance)
        })
    }

    fn read_link(&self, place: &Place) -> Result<Reading> {
        let url = Url::parse(place)?;
        let link =
            self.link(Kind::Input).map_err(|error| error.label(url.genre.clone(), "a link"))?;
        self.read_url(&url, link, &link.statement.supplied)
    }

    /// The givens in `kept` keep their values where the link says nothing of them.
    fn read_url(&self, url: &Url, link: &Link, kept: &[usize]) -> Result<Reading> {
        let (FormatStatement { names, added_rule, .. }, declarations) =
            (&link.statement, self.schema.declarations());
        if !names.iter().any(|name| name == url.genre.text()) {
            let message = format!(
                "this is a link to `{}`, but the rules are for `{}`",
                url.genre.text(),
                names[0]
            );
            return Err(
                Diagnostic::new(Kind::Input, message).label(url.genre.clone(), "another genre")
            );
        }
        let format = link.format(declarations)?;
        format.check_flags(url)?;
        let mut found =
            Found { values: vec![None; declarations.len()], notes: Vec::new(), flaw: None };
        let contents = format.body.read(
            &url.body,
            Size::new(url.height, url.width),
            url.letters(),
            &mut found,
        )?;

        let known = |value: Value| Origin::Value(value, url.body.clone());
        let implied = format.implied.iter().map(|(given, implied)| match implied {
            Implied::Value(value) => (*given, known(value.clone())),
            Implied::SameAs(other) => (*given, Origin::SameAs(*other, url.body.clone())),
        });
        let switched_off =
            format.switches(None).map(|(given, _)| (given, known(Value::Bool(false))));
        let mut named: Vec<_> =
            implied.chain(switched_off).filter(|(given, _)| !kept.contains(given)).collect();
        let switched_on = format.switches(Some(url)).filter(|(_, is_on)| *is_on);
        named.extend(switched_on.map(|(given, _)| (given, known(Value::Bool(true)))));
        let sides = format.size.into_iter().flatten().zip([url.height, url.width]);
        named.extend(sides.map(|(given, side)| (given, known(Value::Int(side as i64)))));
        named.extend(
            contents
                .iter()
                .map(|(given, value, place)| (*given, Origin::Value(value.clone(), place.clone()))),
        );

        let flaw = found.flaw.map(|flaw| flaw.label(url.body.clone(), "in here"));
        let read = self.read_named(named, &url.body);
        let mut instance = read.map_err(|error| flaw.clone().unwrap_or(error))?;
        for (given, value, place) in
            contents.iter().filter(|(given, ..)| self.replacements[*given].is_none())
        {
            check_zeros(&instance.givens[*given], value, place)?;
        }
        format.check_limits(&instance.givens)?;
        instance.notes.append(&mut found.notes);
        if let (Some(name), Some(mark)) = (url.variant_name(), &url.variant)
            && format.variants.iter().all(|(own, _)| own != name)
        {
            instance.variant = Some(name.to_owned());
            if added_rule.is_none() && format.variants.iter().all(|(_, setting)| setting.is_some())
            {
                let message = "the link says that the puzzle has more rules than its genre, and they are not known here";
                instance.notes.push(
                    Diagnostic::new(Kind::Warning, message).label(mark.clone(), "marks a variant"),
                );
            }
        }
        Ok((instance, flaw))
    }

    /// The URL of a puzzle, or an error if it would be another puzzle. `variant` is what followed
    /// `v:` in the link that the puzzle came from.
    pub fn write_link(&self, givens: &[Given], variant: Option<&str>) -> Result<String> {
        let (link, declarations) = (self.link(Kind::Usage)?, self.schema.declarations());
        let (format, name) = (link.format(declarations)?, &link.statement.names[0]);
        let is_on = |given: usize| givens[given].value == Value::Bool(true);
        let own_variant = format.variants.iter().find(|(_, setting)| setting.is_none_or(is_on));
        if let (Some(rule), None) = (&link.statement.added_rule, variant) {
            return Err(Diagnostic::new(Kind::Input, format!("a link to `{name}` cannot hold the rules that are added to it"))
                .label(rule.clone(), "a link would lose this")
                .help("to write the clues alone, marked with `v:`, give these rules a `puzzlink` statement with a line `variant(\"name\")`"));
        }
        format.check_limits(givens)?;
        let size = format.size(givens)?;
        let flags = format
            .flags
            .iter()
            .filter(|(_, flag)| matches!(*flag, Flag::Setting(given) if is_on(given)));
        let flags: String = flags.map(|(letter, _)| letter).collect();
        let variant = variant.or(own_variant.map(|(name, _)| &name[..]));
        let url = url::write(name, variant, &flags, size, &format.body.write(givens, size)?);

        // What no field holds must come out of the link as it is now, whoever reads it.
        let lost = |given: usize| {
            let message =
                format!("a link to `{name}` cannot hold this puzzle's `{}`", givens[given].name);
            Diagnostic::new(Kind::Input, message)
        };
        let unheld = || (0..givens.len()).filter(|&given| !format.holds(given));
        let is_implied = |given: usize| {
            format.implied.iter().any(|each| each.0 == given)
                || format.switches(None).any(|each| each.0 == given)
        };
        let is_unknown_to_others = |&given: &usize| match link.statement.supplied.contains(&given) {
            true => declarations[given].is_setting || !declarations[given].extents.is_empty(),
            false => {
                declarations[given].supply.is_none() && !declarations[given].extents.is_empty()
            }
        };
        if let Some(given) = unheld().filter(|&given| !is_implied(given)).find(is_unknown_to_others)
        {
            return Err(lost(given));
        }
        let again = Url::parse(&Source::new("link", url.clone()).whole())?;
        let read = |schema: &dyn Schema| Reader::new(schema, &[])?.read_url(&again, link, &[]);
        let again = read(self.schema).or_else(|_| read(&Unchecked(self.schema)))?.0.givens;
        match unheld().find(|&given| again[given].value != givens[given].value) {
            Some(given) => {
                Err(lost(given)
                    .help(format!("in a link it is always {}", again[given].value.quoted())))
            }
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

fn flawless((instance, flaw): Reading) -> Result<Instance> {
    flaw.map_or(Ok(instance), Err)
}

fn refusal(message: String, place: Place) -> Diagnostic {
    Diagnostic::new(Kind::Input, message)
        .label(place, "not supported")
        .help("without it the puzzle would be a different one")
}

/// In input text a `0` that the type lacks is a blank. In a link it is a clue, and must not vanish.
fn check_zeros(given: &Given, decoded: &Value, place: &Place) -> Result<()> {
    let (Some(read), Some(decoded)) = (given.value.as_collection(), decoded.as_collection()) else {
        return Ok(());
    };
    let blanks = (0..read.len()).filter(|&entry| items(&given.value)[entry].is_blank());
    let mut clues = blanks.filter_map(|entry| Some((entry, decoded.get(&read.key(entry))?)));
    match clues.find(|(_, clue)| !clue.is_blank()) {
        Some((entry, clue)) => {
            let message = format!("{clue} is out of range for `{}`", given.entry_name(entry));
            Err(Diagnostic::new(Kind::Input, message).label(place.clone(), "here"))
        }
        None => Ok(()),
    }
}
