//! puzz.link URLs, in and out. The format is that of pzprjs.
//!
//! A genre's `puzzlink` statement says what the flags of a `url` mean, and composes its `body` from
//! the parts in `codec`.

mod body;
mod genre;
#[cfg(test)]
mod tests;
mod unchecked;
mod url;
mod words;

use std::sync::{Arc, OnceLock};

pub(super) use words::LIBRARY;

use super::codec::format::{Flag, Format};
use super::codec::sheet::Found;
use super::codec::statement;
use super::importers::Importer;
use super::schema::Schema;
use super::{Instance, Reader};
use crate::board::Size;
use crate::compile::{Declaration, FormatStatement};
use crate::diagnostic::{Diagnostic, Kind, Place, Result, Source};
use crate::value::{Given, Value};
use unchecked::Unchecked;
use url::Url;
use words::Site;

pub(super) const IMPORTER: Importer = Importer {
    name: "puzzlink",
    recognizes: url::is_link,
    genre: genre::genre_of_link,
    read: |reader, place| reader.read_link(place).and_then(flawless),
    check: |statement, givens| statement::format(statement, givens, &Site).map(drop),
};

/// The puzzle of a link, and anything in it that no puzzle can have.
type Reading = (Instance, Option<Diagnostic>);

/// A statement is worked out when it is first needed, which in most runs is never.
#[derive(Debug)]
pub struct Link {
    statement: FormatStatement,
    format: OnceLock<Format>,
}

impl Link {
    pub fn new(statement: FormatStatement) -> Self {
        Self { statement, format: OnceLock::new() }
    }

    fn format(&self, givens: &[Declaration]) -> Result<&Format> {
        if let Some(format) = self.format.get() {
            return Ok(format);
        }
        let format = statement::format(&self.statement, givens, &Site)?;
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
        let (size, mut found) = (Size::new(url.height, url.width), Found::new(declarations.len()));
        let contents = body::read(&format.body.under(url.letters()), &url.body, size, &mut found)?;
        let switches = format.switches(Some(url));
        let stated = switches.filter(|(given, is_on)| *is_on || !kept.contains(given));
        let stated = stated.map(|(given, is_on)| (given, Value::Bool(is_on), url.body.clone()));
        let flaw = found.flaw.map(|flaw| flaw.label(url.body.clone(), "in here"));
        let read =
            self.read_contents(format, kept, stated.chain(contents).collect(), size, &url.body);
        let mut instance = read.map_err(|error| flaw.clone().unwrap_or(error))?;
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
        if usize::from(size.height.max(size.width)) > url::MAX_SIDE {
            return Err(url::too_large());
        }
        let flags = format
            .flags
            .iter()
            .filter(|(_, flag)| matches!(*flag, Flag::Setting(given) if is_on(given)));
        let flags: String = flags.map(|(letter, _)| letter).collect();
        let variant = variant.or(own_variant.map(|(name, _)| &name[..]));
        let url =
            url::write(name, variant, &flags, size, &format.body.under("").write(givens, size)?);
        let again = || {
            let again = Url::parse(&Source::new("link", url.clone()).whole())?;
            let read = |schema: &dyn Schema| Reader::new(schema, &[])?.read_url(&again, link, &[]);
            Ok(read(self.schema).or_else(|_| read(&Unchecked(self.schema)))?.0.givens)
        };
        let is_switch = |given| format.switches(None).any(|each| each.0 == given);
        let what = format!("a link to `{name}`");
        self.check_nothing_is_lost(&link.statement, format, givens, is_switch, again, &what)?;
        Ok(url)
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
