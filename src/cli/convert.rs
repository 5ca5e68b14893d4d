//! `convert`: the puzzle itself, in another format.

use puz::Puzzle;

use super::arguments::{Convert, Format, Target};
use super::reply::{Json, Reply};
use super::status::{Outcome, Status};

pub fn convert(options: &Convert, puzzle: &Puzzle, reply: &mut Reply) -> Outcome {
    let done = Json::status("done");
    match (options.to, reply.format) {
        (Some(Target::Puzzlink), Format::Json) => {
            reply.json(done.with_text("link", &puzzle.to_link()?))?
        }
        (Some(Target::Puzzlink), _) => reply.line(puzzle.to_link()?)?,
        (Some(Target::Flatzinc), Format::Json) => {
            reply.json(done.with_text("flatzinc", &puzzle.to_flatzinc()?))?
        }
        (Some(Target::Flatzinc), _) => reply.text(puzzle.to_flatzinc()?)?,
        (Some(Target::Json), _) | (_, Format::Json) => {
            reply.json(done.with("givens", puzzle.to_json()))?
        }
        (Some(Target::Plain) | None, _) => reply.text(puzzle.to_plain()?)?,
    }
    Ok(Status::Yes)
}
