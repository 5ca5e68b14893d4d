//! Any Sudoku as a link to f-puzzles or SudokuPad.
//!
//! The puzzle is restated in the built-in genre that has the format. What that leaves out of the
//! rules goes as words, and what it leaves out of the picture as drawings.

mod restate;

use super::{Error, Puzzle, Rules, Uniqueness, Value};
use crate::diagnostic::Place;
use crate::formats::f_puzzles::{self, Additions, Entry, Palette, Site};
use crate::model::{Model, Role, RuleInstance};
use crate::render::{blanks, symbol_glyph};
use crate::value::marks::{Colour, Mark};
use crate::value::{self, Keys};

/// Of the instances of one rule, so many are spelt out.
const MOST_INSTANCES_LISTED: usize = 3;

/// A link to a puzzle, and what its setter should know of it.
#[derive(Debug, Clone)]
pub struct Export {
    link: String,
    notes: Vec<String>,
}

impl Export {
    /// The URL.
    pub fn link(&self) -> &str {
        &self.link
    }

    /// A sentence for each rule that the link has only as words and drawings, and one if it has no solution.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }
}

impl Puzzle {
    /// A link to f-puzzles, for any rules that fill a square grid with digits that differ in each row
    /// and column. It has the solution if there is just one, so this solves the puzzle.
    ///
    /// ```
    /// let export = puz::Rules::genre("killer-sudoku")?.puzzle(&puz::Input::new())?.to_f_puzzles()?;
    /// assert!(export.notes().is_empty());
    /// let rules = puz::Rules::for_link(export.link())?.expect("it is a link");
    /// assert_eq!(rules.read(export.link())?.count()?, 1);
    /// # Ok::<(), puz::Error>(())
    /// ```
    pub fn to_f_puzzles(&self) -> Result<Export, Error> {
        self.export(Site::FPuzzles)
    }

    /// As [`Puzzle::to_f_puzzles`], as a link to SudokuPad.
    pub fn to_sudokupad(&self) -> Result<Export, Error> {
        self.export(Site::SudokuPad)
    }

    /// A sentence on what an imported puzzle has that may stand for rules which were not applied: free
    /// text, or drawings. It may be why there are several solutions.
    pub fn caveat(&self) -> Option<String> {
        f_puzzles::caveat(&*self.instance.rules.program, &self.instance.givens)
    }

    fn export(&self, site: Site) -> Result<Export, Error> {
        let (rules, model) = (&self.instance.rules, self.model(&self.control().stop)?);
        let (grid, size) = grid_of(&model).ok_or_else(|| {
            Error::usage("f-puzzles holds only puzzles that fill a square grid with the digits from 1 to its size")
        })?;
        let picture = self.marks()?;
        let (restated, left_out) = restate::restate(self, grid, size, &picture)?;
        let target = &restated.instance.rules;
        let mut words = in_words(&left_out);
        words.extend(
            model.objective.map(|_| "The solution is the best by the puzzle's objective".into()),
        );
        let mut notes: Vec<String> = words
            .iter()
            .map(|rule| {
                format!(
                    "f-puzzles has no key for this rule, so it goes as words and drawings: {rule}"
                )
            })
            .collect();
        let is_own = |part: fn(&Rules) -> Option<&str>| {
            part(rules).filter(|&it| Some(it) != part(target)).map(String::from)
        };
        let description =
            is_own(|it| Some(it.description())).filter(|it| !words.is_empty() && !it.is_empty());
        let (solution, how_many) = match self.uniqueness()? {
            Uniqueness::Unique(only) => (only.get(&model.unknowns[grid].name).map(digits), None),
            Uniqueness::None => (None, Some("none")),
            Uniqueness::Several(..) => (None, Some("several")),
        };
        notes.extend(
            how_many.map(|it| format!("The link has no solution, since the puzzle has {it}.")),
        );
        let additions = Additions {
            title: is_own(Rules::title),
            rules: description
                .map(|it| it.replace('\n', " "))
                .into_iter()
                .chain(words.iter().map(|it| format!("{}.", it.trim_end_matches('.'))))
                .collect(),
            drawings: drawings(picture, restated.marks()?, size),
            solution,
        };
        let json = f_puzzles::write(&*target.program, &restated.instance.givens, size, additions);
        Ok(Export { link: site.link(&json.map_err(Error::new)?), notes })
    }

    /// Those of the unsolved puzzle's main board.
    fn marks(&self) -> Result<Vec<Mark>, Error> {
        let model = self.model(&self.control().stop)?;
        let scene = self.instance.scene(&model, &blanks(&model), None, true)?;
        Ok(scene.boards.into_iter().take(1).flat_map(|board| board.marks).map(|it| it.0).collect())
    }
}

/// The position and the size of the first `find` that is a square grid of the digits from 1 to that size.
fn grid_of(model: &Model) -> Option<(usize, usize)> {
    let mut finds = model.unknowns.iter().enumerate().filter(|it| it.1.role == Role::Answer);
    finds.find_map(|(position, find)| {
        let grid = find.value.as_collection()?;
        let Keys::Rectangle(whole) = grid.keys() else { return None };
        let size = usize::from(whole.size.width);
        let is_digit = |item: &value::Value| {
            matches!(item, value::Value::Number(it) if model.bounds[it.term.node().index()] == (1, size as i64))
        };
        let is_square = whole.top_left.board.is_flat_square() && whole.size.height == whole.size.width;
        (is_square && grid.items().iter().all(is_digit)).then_some((position, size))
    })
}

fn digits(grid: Value) -> Vec<i64> {
    let Value::Grid(rows) = grid else { return Vec::new() };
    rows.iter()
        .flatten()
        .filter_map(|it| if let Value::Int(digit) = it { Some(*digit) } else { None })
        .collect()
}

/// A sentence for each rule.
fn in_words(instances: &[RuleInstance]) -> Vec<String> {
    let is_same = |a: &Place, b: &Place| a.span == b.span && a.source.name == b.source.name;
    let sentence = |rule: &[RuleInstance]| {
        let labels: Vec<&str> =
            rule.iter().take(MOST_INSTANCES_LISTED).map(|it| &*it.label).collect();
        match rule.len() - labels.len() {
            0 => labels.join("; "),
            more => format!("{}; and likewise in {more} more places", labels.join("; ")),
        }
    };
    instances.chunk_by(|a, b| is_same(&a.place, &b.place)).map(sentence).collect()
}

/// The marks of a picture that the restated puzzle does not draw, in this way or in another.
fn drawings(mut own: Vec<Mark>, mut restated: Vec<Mark>, size: usize) -> Vec<Entry> {
    let places = |mark: &Mark| mark.points().collect::<std::collections::BTreeSet<_>>();
    let is_alike = |a: &Mark, b: &Mark| match (a, b) {
        (Mark::Write { text, .. }, Mark::Write { text: other, .. }) => text == other,
        (Mark::Margin { tokens, .. }, Mark::Write { text, .. }) => {
            tokens.iter().any(|it| it.text == *text)
        }
        (Mark::Shade(..), Mark::Stamp(..)) | (Mark::Stamp(..), Mark::Shade(..)) => {
            places(a) == places(b)
        }
        _ => std::mem::discriminant(a) == std::mem::discriminant(b) && places(a) == places(b),
    };
    for is_exact in [true, false] {
        own.retain(|mark| {
            let twin = restated
                .iter()
                .position(|other| if is_exact { mark == other } else { is_alike(mark, other) });
            twin.map(|at| restated.swap_remove(at)).is_none()
        });
    }
    let palette = Palette { rgb: Colour::rgb, glyph: symbol_glyph };
    own.iter().flat_map(|mark| f_puzzles::entries_of(mark, size as i16, &palette)).collect()
}
