//! One puzzle as an instance of the genre that has the format, as far as that goes.
//!
//! Values for the genre's givens are guessed: from givens of the same name, from the picture, and from
//! the words that the rules call on some cells. A guess is kept only if the puzzle states every condition
//! that the genre then does. So the result may lack rules, but never has one that the puzzle lacks.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::api::{Error, Input, Puzzle, Rules};
use crate::board::{Cell, Size};
use crate::compile::{Demands, Extent, Footprint, Program, Statement};
use crate::diagnostic::Kind;
use crate::formats::f_puzzles::{self, Format};
use crate::model::RuleInstance;
use crate::value::marks::{Border, Mark, Symbol};
use crate::value::{Alternative, Aspect, Collection, Condition, Given, Look, Record, Type, Value};

/// Some givens, each with a new value.
type Guess = Vec<(usize, Value)>;

struct Search<'a> {
    genre: &'a Program,
    demands: Demands<'a>,
    size: usize,
    /// The type of each of the genre's givens.
    types: Vec<Type>,
    givens: Vec<Given>,
    /// The conditions that those make the genre state.
    covered: FxHashSet<Condition>,
}

/// The restated puzzle, and the rule instances that it lacks. `grid` is a position among the unknowns.
pub fn restate(
    puzzle: &Puzzle,
    grid: usize,
    size: usize,
    picture: &[Mark],
) -> Result<(Puzzle, Vec<RuleInstance>), Error> {
    let (program, givens, stop) =
        (&puzzle.instance.rules.program, &puzzle.instance.givens, puzzle.control().stop);
    let should_stop = |size: Footprint| stop.is_due_with_model(size.model_bytes);
    let demands = program.demands(givens, grid, &should_stop).map_err(Error::new)?;
    if let Some(own) = program.format(f_puzzles::NAME).filter(|statement| statement.is_users) {
        let is_added = |it: &RuleInstance| {
            own.added_rule.as_ref().is_some_and(|rule| Arc::ptr_eq(&rule.source, &it.place.source))
        };
        return Ok((
            puzzle.clone(),
            demands.instances.into_iter().map(|it| it.0).filter(is_added).collect(),
        ));
    }

    let genre = Rules::genre(f_puzzles::genre().map_err(Error::new)?)?;
    let blank = genre.puzzle(&Input::new().set("height", size as i64).set("width", size as i64))?;
    let known: Vec<_> = blank.instance.givens.iter().map(|it| Some(it.value.clone())).collect();
    let types = (0..known.len()).map(|given| genre.program.ty(given, &known));
    let types = types.collect::<Result<_, _>>().map_err(Error::new)?;
    let (own, covered) = (blank.instance.givens.to_vec(), FxHashSet::default());
    let mut search = Search { genre: &genre.program, demands, size, types, givens: own, covered };
    let format = f_puzzles::format(&*genre.program, size as i64).map_err(Error::new)?;

    search.start(&format)?;
    search.copy_namesakes(program, givens)?;
    search.guess_regions(&format, picture, &known)?;
    search.guess_flags()?;
    search.guess_marks(picture)?;
    search.guess_flags()?;
    search.guess_digits(&format)?;

    let Search { demands, givens, covered, .. } = search;
    let lacking =
        demands.instances.into_iter().filter(|it| it.1.iter().any(|part| !covered.contains(part)));
    Ok((blank.with_givens(givens), lacking.map(|it| it.0).collect()))
}

impl Search<'_> {
    /// Starts from the least that the genre can demand.
    fn start(&mut self, format: &Format) -> Result<(), Error> {
        if let Some(regions) = format.regions {
            self.givens[regions].value = self.grid(|_| Value::Blank);
        }
        let least = self.demands.of(self.genre, &self.givens).map_err(|mut error| {
            error.labels.clear();
            error.message.insert_str(0, "f-puzzles cannot hold this puzzle: ");
            Error::new(error)
        })?;
        match least.iter().find(|(condition, _)| !self.demands.has(*condition)) {
            Some((_, label)) => Err(Error::usage(format!(
                "f-puzzles always has the rule \"{label}\", which these rules do not state"
            ))
            .help("a Sudoku states it with `latin_square` or `all_different`")),
            None => {
                self.covered = least.into_iter().map(|it| it.0).collect();
                Ok(())
            }
        }
    }

    /// The conditions of the genre after a change to some givens, if the puzzle has them all.
    fn conditions(&mut self, givens: &[Given]) -> Result<Option<FxHashSet<Condition>>, Error> {
        match self.demands.of(self.genre, givens) {
            Ok(all) if all.iter().all(|it| self.demands.has(it.0)) => {
                Ok(Some(all.into_iter().map(|it| it.0).collect()))
            }
            Err(error) if error.kind == Kind::Stopped => Err(Error::new(error)),
            _ => Ok(None),
        }
    }

    fn with(&self, guess: &[(usize, Value)]) -> Vec<Given> {
        let mut givens = self.givens.clone();
        guess.iter().for_each(|(given, value)| givens[*given].value = value.clone());
        givens
    }

    /// Keeps a guess that is right and, if it `must_help`, that covers more.
    fn keep(&mut self, guess: &[(usize, Value)], must_help: bool) -> Result<bool, Error> {
        let givens = self.with(guess);
        let found =
            self.conditions(&givens)?.filter(|it| !must_help || !it.is_subset(&self.covered));
        Ok(found.map(|covered| (self.givens, self.covered) = (givens, covered)).is_some())
    }

    fn grid(&self, item: impl Fn(Cell) -> Value) -> Value {
        let size = Size::new(self.size, self.size);
        Collection::grid(size, size.whole().cells().map(item).collect()).into()
    }

    fn copy_namesakes(&mut self, program: &Program, givens: &[Given]) -> Result<(), Error> {
        let mut guess = Guess::new();
        for (given, wanted) in self.genre.declarations().iter().enumerate() {
            let Some(own) =
                givens.iter().position(|it| it.name.rsplit('.').next() == Some(&wanted.name))
            else {
                continue;
            };
            let (value, fits) =
                (&givens[own].value, |item: &&Value| self.types[given].contains(item));
            guess.extend(
                match (&wanted.extents[..], &program.declarations()[own].extents[..], value) {
                    ([], [], _) => Some(value).filter(fits).map(|value| (given, value.clone())),
                    ([Extent::Free], [_], Value::Collection(marks)) => {
                        Some((given, Value::list(marks.items().iter().filter(fits).cloned())))
                    }
                    ([_, _], _, Value::Collection(grid)) => Some((
                        given,
                        self.grid(|cell| {
                            grid.at(cell).filter(fits).cloned().unwrap_or(Value::Blank)
                        }),
                    )),
                    _ => None,
                },
            );
        }
        // The sizes are those of the grid, whatever the puzzle calls its own.
        guess.retain(|(given, value)| {
            value.as_int().is_none() && *value != self.givens[*given].value
        });
        if !self.keep(&guess, false)? {
            guess.chunks(1).try_for_each(|one| self.keep(one, false).map(drop))?;
        }
        Ok(())
    }

    /// Those that are drawn bold, or else the usual ones.
    fn guess_regions(
        &mut self,
        format: &Format,
        picture: &[Mark],
        usual: &[Option<Value>],
    ) -> Result<(), Error> {
        let Some(given) =
            format.regions.filter(|&it| self.givens[it].value == self.grid(|_| Value::Blank))
        else {
            return Ok(());
        };
        let areas = outlines(picture, Border::Bold);
        let label = |cell| {
            areas
                .iter()
                .position(|area| area.contains(&cell))
                .map(|it| Value::text((it + 1).to_string()))
        };
        let drawn = self.grid(|cell| label(cell).unwrap_or(Value::Blank));
        if let (false, Some(usual)) = (self.keep(&[(given, drawn)], true)?, &usual[given]) {
            self.keep(&[(given, usual.clone())], true)?;
        }
        Ok(())
    }

    fn guess_flags(&mut self) -> Result<(), Error> {
        for given in 0..self.givens.len() {
            if self.givens[given].value == Value::Bool(false) {
                self.keep(&[(given, Value::Bool(true))], true)?;
            }
        }
        Ok(())
    }

    /// A mark for each statement that is not yet covered, where there is one that states it.
    fn guess_marks(&mut self, picture: &[Mark]) -> Result<(), Error> {
        let (mut statements, cages) =
            (self.demands.statements.clone(), outlines(picture, Border::Dashed));
        statements.extend(self.stamped_instances(picture));
        // A mark with a number may state a condition besides.
        statements.sort_by_key(|statement| statement.value.is_none());
        let (mut covered, mut found) = (self.covered.clone(), Vec::new());
        // The given that served for the latest statement of each sort, if any did.
        let mut latest: FxHashMap<_, Option<usize>> = FxHashMap::default();
        for statement in &statements {
            let Statement { word, cells, value, .. } = statement;
            let is_caged = cages
                .iter()
                .any(|cage| cage.len() == cells.len() && cells.iter().all(|it| cage.contains(it)));
            // That two cells differ is no reason to draw a cage around them.
            let is_trifle = statement.is_builtin && value.is_none() && cells.len() < 3 && !is_caged;
            let sort = (word, cells.len(), value.is_some(), is_caged);
            if is_trifle
                || latest.get(&sort) == Some(&None)
                || statement.conditions.iter().all(|it| covered.contains(it))
            {
                continue;
            }
            let mut kinds: Vec<usize> = (0..self.types.len())
                .filter(|&it| {
                    self.types[it].has(&Aspect::Span)
                        && !self.genre.declarations()[it].is_decoration
                })
                .collect();
            kinds.sort_by_key(|&given| {
                let is_cage =
                    self.types[given].all_looks().any(|look| matches!(look, Look::Border(_)));
                (
                    self.givens[given].name != *word,
                    latest.get(&sort) != Some(&Some(given)),
                    is_cage != is_caged,
                )
            });
            let mark = self.mark_for(statement, &kinds)?;
            let served = latest.entry(sort).or_default();
            if let Some((given, mark, conditions)) = mark {
                *served = Some(given);
                covered.extend(conditions);
                found.push((given, mark));
            }
        }
        let mut guess = Guess::new();
        found.sort_by_key(|it| it.0);
        for marks in found.chunk_by(|a, b| a.0 == b.0) {
            guess
                .push((marks[0].0, self.extended(marks[0].0, marks.iter().map(|it| it.1.clone()))));
        }
        guess.chunks(1).try_for_each(|one| self.keep(one, false).map(drop))
    }

    /// The rule instances about one cell, or two, that have a round or square symbol in their middle.
    fn stamped_instances(&self, picture: &[Mark]) -> Vec<Statement> {
        let statement = |(instance, conditions): &(RuleInstance, Vec<Condition>)| {
            let cells =
                Some(instance.cells.clone()).filter(|cells| matches!(cells.len(), 1 | 2))?;
            let middle = (cells[0].centre() + cells[cells.len() - 1].centre()) / 2;
            let symbol = picture.iter().find_map(|mark| match mark {
                Mark::Stamp(at, stamp) if *at == middle => Some(stamp.symbol),
                _ => None,
            });
            symbol.filter(|it| matches!(it, Symbol::Circle | Symbol::Dot | Symbol::Square))?;
            let (word, conditions) = (instance.place.text().to_owned(), conditions.clone());
            Some(Statement {
                word,
                is_builtin: false,
                cells,
                numbers: Vec::new(),
                value: None,
                conditions,
            })
        };
        self.demands.instances.iter().filter_map(statement).collect()
    }

    fn extended(&self, given: usize, marks: impl IntoIterator<Item = Value>) -> Value {
        let own = self.givens[given].value.as_collection().into_iter().flat_map(|it| it.items());
        Value::list(own.cloned().chain(marks))
    }

    fn mark_for(
        &mut self,
        statement: &Statement,
        kinds: &[usize],
    ) -> Result<Option<(usize, Value, FxHashSet<Condition>)>, Error> {
        for &given in kinds {
            for mark in self.candidates(statement, given) {
                let givens = self.with(&[(given, self.extended(given, [mark.clone()]))]);
                let states_it = |all: &FxHashSet<Condition>| {
                    statement.conditions.iter().all(|it| all.contains(it))
                };
                if let Some(conditions) = self.conditions(&givens)?.filter(states_it) {
                    return Ok(Some((given, mark, conditions)));
                }
            }
        }
        Ok(None)
    }

    /// The marks of one given that lie where a statement does, with any data that it suggests.
    fn candidates(&self, statement: &Statement, given: usize) -> Vec<Value> {
        let (ty, Statement { cells, numbers, value, .. }) = (&self.types[given], statement);
        let Some(Alternative::Pattern(pattern)) = ty.alternatives.first() else {
            return Vec::new();
        };
        let cells = match cells[..] {
            _ if !ty.has(&Aspect::Outside) => cells.clone(),
            [first, second, ..] => {
                vec![first.shifted((first.row - second.row, first.col - second.col))]
            }
            _ => return Vec::new(),
        };
        // The word may have a number of its own for an argument that was left out.
        let own = (1..=self.size as i64).filter(|_| self.givens[given].name == statement.word);
        let mut options = vec![Value::Blank, Value::list(numbers.iter().copied().map(Value::Int))];
        options
            .extend(value.iter().chain(numbers.iter().take(2)).copied().chain(own).map(Value::Int));
        let mut marks = vec![vec![Value::list(cells.into_iter().map(Value::Cell))]];
        for (_, field) in pattern.fields().skip(1) {
            let listed = field.alternatives.iter().filter_map(|it| {
                if let Alternative::Exactly(value @ Value::Text(_)) = it {
                    Some(value)
                } else {
                    None
                }
            });
            let options: Vec<&Value> =
                options.iter().filter(|it| field.contains(it)).chain(listed).collect();
            let longer = |mark: &Vec<Value>| {
                Vec::from_iter(
                    options.iter().map(|&it| [&mark[..], std::slice::from_ref(it)].concat()),
                )
            };
            marks = marks.iter().flat_map(longer).collect();
        }
        marks
            .into_iter()
            .map(|fields| Value::Record(Arc::new(Record { pattern: Arc::clone(pattern), fields })))
            .collect()
    }

    fn guess_digits(&mut self, format: &Format) -> Result<(), Error> {
        let mut fixed = self.demands.fixed_cells();
        fixed.retain(|it| !self.covered.contains(&it.2));
        let own = self.givens[format.digits].value.as_collection();
        let digits = self.grid(|cell| match fixed.iter().find(|it| it.0 == cell) {
            Some(&(_, digit, _)) => Value::Int(digit),
            None => own.and_then(|grid| grid.at(cell)).cloned().unwrap_or(Value::Blank),
        });
        self.keep(&[(format.digits, digits)], true).map(drop)
    }
}

fn outlines(picture: &[Mark], style: Border) -> Vec<&Vec<Cell>> {
    let cells = |mark| {
        if let &Mark::Outline(ref cells, border) = mark {
            (border == style).then_some(cells)
        } else {
            None
        }
    };
    picture.iter().filter_map(cells).collect()
}
