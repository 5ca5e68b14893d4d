//! The puzzle itself: as a picture, or in another format.

use super::details::Details;
use super::record::{Record, Status};
use super::{Cause, Conclusion, Finding, Report, Target, View, captioned};
use crate::api::{Error, Export, Picture, Puzzle};

pub fn unsolved(puzzle: &Puzzle) -> Report {
    Report::new(Conclusion::Yes, Converted::Givens(puzzle.clone()))
}

pub fn convert(puzzle: &Puzzle, target: Target) -> Result<Report, Error> {
    let converted = match target {
        Target::Plain => Converted::Input(puzzle.clone()),
        Target::Json => Converted::Json(puzzle.clone()),
        Target::Puzzlink => Converted::Link(puzzle.to_link()?),
        Target::Non => Converted::Non(puzzle.to_non()?),
        Target::Tatham => Converted::Link(puzzle.to_game_id()?),
        Target::FPuzzles => Converted::Export(puzzle.to_f_puzzles()?),
        Target::SudokuPad => Converted::Export(puzzle.to_sudokupad()?),
        Target::Flatzinc => Converted::Flatzinc(puzzle.to_flatzinc()?),
    };
    Ok(Report::new(Conclusion::Yes, converted))
}

enum Converted {
    Givens(Puzzle),
    Input(Puzzle),
    Json(Puzzle),
    Link(String),
    Non(String),
    Export(Export),
    Flatzinc(String),
}

impl Finding for Converted {
    fn puzzle(&self) -> Option<&Puzzle> {
        if let Self::Givens(puzzle) = self { Some(puzzle) } else { None }
    }

    fn record(&self) -> Option<Record> {
        Status::Done.with(match self {
            Self::Givens(puzzle) | Self::Input(puzzle) | Self::Json(puzzle) => Details::Givens {
                seed: None,
                difficulty: None,
                givens: puzzle.clone(),
                variant: puzzle.variant().map(String::from),
            },
            Self::Link(link) => Details::Link { link: link.clone() },
            Self::Non(text) => Details::Non { non: text.clone() },
            Self::Export(export) => Details::Link { link: export.link().into() },
            Self::Flatzinc(text) => Details::Flatzinc { flatzinc: text.clone() },
        })
    }

    fn plain(&self, _: Cause) -> Result<String, Error> {
        match self {
            Self::Givens(puzzle) => puzzle.to_plain(),
            Self::Input(puzzle) => puzzle.to_input(),
            Self::Json(_) => Ok(self.record().iter().map(Record::to_json).collect()),
            Self::Link(link) => Ok(format!("{link}\n")),
            Self::Non(text) | Self::Flatzinc(text) => Ok(text.clone()),
            Self::Export(export) => Ok(format!("{}\n", export.link())),
        }
    }

    fn aside(&self, _: Cause) -> Option<String> {
        let Self::Export(export) = self else { return None };
        Some(crate::diagnostic::printable(&export.notes().join("\n")).to_string())
            .filter(|notes| !notes.is_empty())
    }

    fn picture(&self, view: View) -> Result<Picture, Error> {
        match self {
            Self::Givens(puzzle) | Self::Input(puzzle) => puzzle.picture(),
            _ => {
                let text = self.plain(view.cause)?;
                Ok(captioned(Picture::default(), text.lines().map(String::from)))
            }
        }
    }
}
