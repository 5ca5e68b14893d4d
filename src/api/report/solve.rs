//! One solution, each solution, and whether there is only one.

use super::details::{self, Details};
use super::question::{Step, Stops};
use super::record::{Record, Status};
use super::words::counted;
use super::{Cause, Conclusion, Finding, Remark, Report, View, captioned};
use crate::api::{Error, Picture, Puzzle, Solution, Solutions, Uniqueness};

/// The most differences between two solutions that are named.
const NAMED_DIFFERENCES: usize = 4;

pub fn one(puzzle: Puzzle, glances: bool) -> Step {
    let mut search = None;
    Box::new(move |stops| {
        let solution = match search.insert(puzzle.solutions()).next() {
            None => return Ok(unsolvable(&puzzle)),
            Some(Err(error)) => return best_so_far(error, stops),
            Some(Ok(solution)) => solution,
        };
        let has_more = search.take_if(|_| glances).map_or(Ok(None), Solutions::glance)?;
        Ok(Report::new(Conclusion::Yes, Solved { solution, number: None, has_more }))
    })
}

pub fn each(puzzle: Puzzle, most: u64) -> Step {
    let (mut search, mut count) = (None, 0);
    Box::new(move |stops| {
        if count == most {
            return Ok(Report::new(Conclusion::Yes, Summary::Limited(count)));
        }
        Ok(match search.get_or_insert_with(|| puzzle.solutions()).next() {
            Some(Ok(solution)) => {
                count += 1;
                let solved = Solved { solution, number: Some(count), has_more: None };
                Report { is_last: false, ..Report::new(Conclusion::Yes, solved) }
            }
            Some(Err(error)) if count == 0 => best_so_far(error, stops)?,
            Some(Err(error)) => stops.partial(error).map(|_| stopped_after(count))?,
            None if count == 0 => unsolvable(&puzzle),
            None => Report::new(Conclusion::Yes, Summary::Whole(count)),
        })
    })
}

pub fn stopped_after(count: u64) -> Report {
    Report::new(Conclusion::Stopped, Summary::Stopped(count))
}

pub fn unique(puzzle: &Puzzle, stops: &mut Stops) -> Result<Report, Error> {
    Ok(match puzzle.uniqueness() {
        Ok(Uniqueness::None) => no_solution(puzzle),
        Ok(Uniqueness::Unique(only)) => Report::new(Conclusion::Yes, Found::Unique(only)),
        Ok(Uniqueness::Several(first, second)) => {
            Report::new(Conclusion::No, Found::Several(first, second, puzzle.caveat()))
        }
        Err(error) => match stops.partial(error)?.solution {
            Some(first) => Report::new(Conclusion::Stopped, Found::First(first)),
            None => Report::stopped(),
        },
    })
}

pub fn no_solution(puzzle: &Puzzle) -> Report {
    Report::new(Conclusion::No, none(puzzle))
}

fn none(puzzle: &Puzzle) -> Remark {
    Remark {
        record: Record::new(Status::None, Details::Solutions(details::Solutions::of([]))),
        sentence: "There is no solution. `puz why` names the rules that clash.",
        puzzle: puzzle.clone(),
    }
}

fn unsolvable(puzzle: &Puzzle) -> Report {
    match puzzle.shard {
        Some(_) => Report::new(Conclusion::Yes, Summary::EmptyShard),
        None => Report::new(Conclusion::No, Unsolvable(none(puzzle))),
    }
}

fn best_so_far(error: Error, stops: &mut Stops) -> Result<Report, Error> {
    let report = |best| Report::new(Conclusion::Stopped, Found::BestSoFar(best));
    Ok(stops.partial(error)?.solution.map_or_else(Report::stopped, report))
}

struct Solved {
    solution: Solution,
    /// Its place in a list, from 1.
    number: Option<u64>,
    has_more: Option<bool>,
}

impl Finding for Solved {
    fn record(&self) -> Option<Record> {
        let is_best = self.solution.objective().is_some();
        if is_best { Status::Optimal } else { Status::Solved }.with_solutions([&self.solution])
    }

    fn plain(&self, _: Cause) -> Result<String, Error> {
        self.solution.to_plain()
    }

    fn picture(&self, view: View) -> Result<Picture, Error> {
        let solution = &self.solution;
        let is_one_of_a_row = view.is_image && self.number.is_some();
        let picture = if is_one_of_a_row { solution.picture()? } else { valued(solution)? };
        let kind = if solution.objective().is_some() { "best solution" } else { "solution" };
        Ok(match (self.number, self.has_more) {
            (Some(number), _) => picture.title(format!("Solution {number}")),
            (_, Some(false)) => picture.caption(format!("This is the only {kind}.")),
            (_, Some(true)) => picture.caption(format!("This is not the only {kind}.")),
            _ => picture,
        })
    }
}

/// No solution, in the words of the rules' `output … else` block if there is one.
struct Unsolvable(Remark);

impl Finding for Unsolvable {
    fn record(&self) -> Option<Record> {
        self.0.record()
    }

    fn plain(&self, cause: Cause) -> Result<String, Error> {
        self.0.puzzle.plain_without_solution()?.map_or_else(|| self.0.plain(cause), Ok)
    }

    fn picture(&self, view: View) -> Result<Picture, Error> {
        self.0.picture(view)
    }

    fn is_answered_in_plain(&self) -> bool {
        !matches!(self.0.puzzle.plain_without_solution(), Ok(None))
    }
}

/// What follows a list of so many solutions.
enum Summary {
    Whole(u64),
    Limited(u64),
    Stopped(u64),
    /// It says nothing of the whole, and adds nothing to it.
    EmptyShard,
}

impl Summary {
    fn sentence(&self, cause: Cause) -> String {
        let solutions = |count: &u64| counted(*count, "solution");
        match self {
            Self::Whole(count) => format!("{} in all.", solutions(count)),
            Self::Limited(count) => format!("{} shown; there may be more.", solutions(count)),
            Self::Stopped(count) => format!("{cause}: at least {}.", solutions(count)),
            Self::EmptyShard => "No solution lies in this shard.".into(),
        }
    }
}

impl Finding for Summary {
    fn record(&self) -> Option<Record> {
        let Self::Stopped(count) = *self else { return None };
        Status::Stopped.with(Details::Count { count: count.into(), shard: None })
    }

    fn plain(&self, _: Cause) -> Result<String, Error> {
        Ok(String::new())
    }

    fn picture(&self, view: View) -> Result<Picture, Error> {
        Ok(Picture::default().caption(self.sentence(view.cause)))
    }

    fn aside(&self, cause: Cause) -> Option<String> {
        matches!(self, Self::Stopped(_) | Self::EmptyShard).then(|| self.sentence(cause))
    }
}

/// Solutions, with a word on how they stand.
enum Found {
    Unique(Solution),
    /// With what may be the reason.
    Several(Solution, Solution, Option<String>),
    /// Not proved unique.
    First(Solution),
    BestSoFar(Solution),
}

impl Finding for Found {
    fn record(&self) -> Option<Record> {
        match self {
            Self::Unique(only) => Status::Unique.with_solutions([only]),
            Self::Several(first, second, caveat) => Status::Several.with(Details::Several {
                solutions: details::Solutions::of([first, second]),
                caveat: caveat.clone(),
            }),
            Self::First(found) | Self::BestSoFar(found) => Status::Stopped.with_solutions([found]),
        }
    }

    fn plain(&self, _: Cause) -> Result<String, Error> {
        let (lead, first) = match self {
            Self::Unique(first) => ("unique", first),
            Self::Several(first, ..) => ("several", first),
            Self::First(first) => ("stopped", first),
            Self::BestSoFar(first) => ("best so far", first),
        };
        Ok(format!("{lead}\n{}", first.to_plain()?))
    }

    fn aside(&self, _: Cause) -> Option<String> {
        if let Self::Several(.., caveat) = self { caveat.clone() } else { None }
    }

    fn picture(&self, View { cause, .. }: View) -> Result<Picture, Error> {
        Ok(match self {
            Self::Unique(only) => valued(only)?.caption("The solution is unique."),
            Self::Several(first, second, caveat) => {
                let mut names = first.differences(second);
                if names.len() > NAMED_DIFFERENCES {
                    let more = names.split_off(NAMED_DIFFERENCES - 1).len();
                    names.push(format!("and {more} more"));
                }
                let both = first.picture_beside(second)?.caption("There are several solutions.");
                let differences = format!("These two differ at {}.", names.join(", "));
                captioned(both.caption(differences), caveat.clone())
            }
            Self::First(first) => first
                .picture()?
                .caption(format!("{cause}: this is what was found so far, not proved unique.")),
            Self::BestSoFar(best) => {
                let value = best.objective().map_or(String::new(), |value| format!(", {value},"));
                let verdict = format!("{cause}: the best so far{value} is not proved best.");
                best.picture()?.caption(verdict)
            }
        })
    }
}

/// With the value reached, which is known to be the best.
fn valued(solution: &Solution) -> Result<Picture, Error> {
    let picture = solution.picture()?;
    Ok(match solution.objective() {
        Some(value) => picture.caption(format!("The best value is {value}.")),
        None => picture,
    })
}
