//! How hard a puzzle is.

use super::details::Details;
use super::record::{Record, Status};
use super::solve::no_solution;
use super::{Cause, Conclusion, Finding, Remark, Report, View};
use crate::api::{Error, Grade, Picture, Puzzle};

pub fn grade(puzzle: &Puzzle) -> Result<Report, Error> {
    Ok(match puzzle.grade()? {
        Some(grade) => Report::new(Conclusion::Yes, Graded { grade, puzzle: puzzle.clone() }),
        None if puzzle.solve()?.is_none() => no_solution(puzzle),
        None => {
            let record = Record::new(Status::Several, Details::Nothing {});
            let sentence = "It has no grade: there are several solutions. `puz unique` shows two.";
            Report::new(Conclusion::No, Remark { record, sentence, puzzle: puzzle.clone() })
        }
    })
}

struct Graded {
    grade: Grade,
    puzzle: Puzzle,
}

impl Finding for Graded {
    fn record(&self) -> Option<Record> {
        let (difficulty, score) = (self.grade.difficulty(), self.grade.score());
        Status::Done.with(Details::Graded { difficulty, score })
    }

    fn plain(&self, _: Cause) -> Result<String, Error> {
        Ok(format!("{}\n", self.grade.difficulty()))
    }

    fn picture(&self, view: View) -> Result<Picture, Error> {
        let picture = if view.is_image { self.puzzle.picture()? } else { Picture::default() };
        let (difficulty, score) = (self.grade.difficulty(), self.grade.score());
        Ok(picture
            .caption(format!("Difficulty: {difficulty} ({score:.2} on a scale from 1 to 5).")))
    }
}
