//! Files of nonogram clues: `.non`, webpbn XML, `.nin` and `.cwd`.
//!
//! A `format non` statement names the givens that they fill. Without one they fit rules whose input
//! is two sizes and a list of lines over each.

pub mod non;
mod runs;
pub mod webpbn;

use std::path::Path;

use super::gather::Gathering;
use super::importers::Importer;
use super::{Reader, find_given};
use crate::compile::{self, Declaration, FormatStatement, format_statements, stated_formats};
use crate::diagnostic::{Diagnostic, Kind, Place, Result};
use crate::syntax::parse;
use crate::syntax::tree::{Argument, Block, ExprKind, LineKind, Name};

const SITE: &str = "non";

pub(super) const NON: Importer = Importer {
    name: SITE,
    recognizes: non::is_one,
    genre: |place| genre(non::has_several_inks(place), place),
    read: non::read_if_it_fits,
    check: |statement, givens| Lists::stated(statement, givens).map(drop),
};

pub(super) const WEBPBN: Importer = Importer {
    recognizes: webpbn::is_one,
    genre: |place| genre(webpbn::has_several_inks(place)?, place),
    read: webpbn::read,
    ..NON
};

/// The givens that a file fills.
#[derive(Clone, Copy)]
struct Lists {
    /// The runs of the rows, and those of the columns.
    sides: [usize; 2],
    palette: Option<usize>,
}

impl Lists {
    fn of(reader: &Reader) -> Option<Lists> {
        match reader.schema.format(SITE) {
            Some(statement) => Lists::stated(statement, reader.schema.declarations()).ok(),
            None => shape(reader)
                .map(|[_, _, rows, columns]| Lists { sides: [rows, columns], palette: None }),
        }
    }

    fn stated(statement: &FormatStatement, givens: &[Declaration]) -> Result<Lists> {
        let given = |name: Name| {
            find_given(givens, &name.text, Kind::Rules)
                .map_err(|error| error.label(statement.source.at(name.span), "here"))
        };
        let names = named_lists(&statement.body).unwrap_or_default();
        match names.into_iter().map(given).collect::<Result<Vec<_>>>()?[..] {
            [columns, rows] => Ok(Lists { sides: [rows, columns], palette: None }),
            [columns, rows, palette] => {
                Ok(Lists { sides: [rows, columns], palette: Some(palette) })
            }
            _ => Err(Diagnostic::new(Kind::Rules, "this does not name the givens of the runs")
                .label(statement.source.at(statement.body.span), "here")
                .help(
                    "write `runs(above, beside)`, or with colours `runs(above, beside, palette)`",
                )),
        }
    }
}

/// The arguments of `runs(above, beside, palette)`, if that is all that a block says.
fn named_lists(body: &Block) -> Option<Vec<Name>> {
    let [line] = &body.lines[..] else { return None };
    let LineKind::Expr(call) = &line.kind else { return None };
    let ExprKind::Call { function, arguments } = &call.kind else { return None };
    let name = |argument: &Argument| match &argument.value.kind {
        ExprKind::Name(text) if argument.name.is_none() => {
            Some(Name { text: text.clone(), span: argument.value.span })
        }
        _ => None,
    };
    arguments.iter().map(name).collect::<Option<_>>().filter(|_| function.text == "runs")
}

/// The built-in genre that reads files with colours, or the one for those without.
fn genre(has_palette: bool, place: &Place) -> Result<&'static str> {
    let reads = |name: &&str| {
        let file = compile::genre(name).and_then(|source| parse(&source).ok());
        let mut statements = file.iter().flat_map(format_statements);
        let names =
            statements.find(|(site, ..)| site.text == SITE).and_then(|it| named_lists(it.2));
        names.is_some_and(|names| (names.len() == 3) == has_palette)
    };
    let found = stated_formats(SITE).map(|stated| stated.genre).find(reads);
    found.ok_or_else(|| {
        Diagnostic::new(Kind::Input, "no built-in genre reads this").label(place.clone(), "here")
    })
}

/// The height, the width, the rows and the columns.
type Shape = [usize; 4];

fn shape(reader: &Reader) -> Option<Shape> {
    let &[height, width, first, second] = &reader.format.givens[..] else { return None };
    let gathering = Gathering::new(reader.schema, &reader.origins);
    let declarations = gathering.declarations;
    let is_width_first = declarations[height].is_width && !declarations[width].is_width;
    let (height, width) = if is_width_first { (width, height) } else { (height, width) };
    let over = |size: usize| {
        let is_over = |&list: &usize| matches!(declarations[list].extents[..], [it] if it.size() == Some(size));
        [first, second]
            .into_iter()
            .find(is_over)
            .filter(|&it| gathering.lexicon_with_sizes(it, 1).is_line)
    };
    Some([height, width, over(height)?, over(width)?])
}

/// The order of the givens in a file of bare numbers. Its contents fit the transposed puzzle too, so only its name tells.
pub fn order(reader: &Reader, file: &str) -> Option<Shape> {
    let ending = Path::new(file).extension()?.to_ascii_lowercase();
    match ending.to_str()? {
        "nin" => shape(reader).map(|[height, width, rows, columns]| [width, height, rows, columns]),
        "cwd" => shape(reader),
        _ => None,
    }
}
