//! `solve`, `count` and `unique`.

use puz::{Error, ErrorKind, Partial, Picture, Puzzle, Solution, Uniqueness};

use super::arguments::{Count, Format, Solve};
use super::reply::{Json, Reply, stopped_status, why_stopped};
use super::status::{Failure, Outcome, Status};

/// The most solutions that stand side by side in one image.
const MOST_IN_AN_IMAGE: u64 = 12;
/// The most differences between two solutions that are named.
const NAMED_DIFFERENCES: usize = 4;

/// Refuses options that cannot go together, before any work is done.
pub fn check_solve(solve: &Solve) -> Outcome<()> {
    let format = solve.job.format();
    if format.is_image() && solve.most() > MOST_IN_AN_IMAGE {
        let message = format!("one image holds at most {MOST_IN_AN_IMAGE} solutions");
        return Err(Failure::usage(message, "use a smaller --limit, or --format pretty"));
    }
    if solve.unsolved && matches!(format, Format::Plain | Format::Json) {
        let advice = "use --format pretty, svg or png; `puz convert` writes a puzzle as text";
        return Err(Failure::usage("--unsolved draws a picture", advice));
    }
    if solve.is_streamed() { Ok(()) } else { solve.job.refuse_shards("solve") }
}

pub fn solve(options: &Solve, puzzle: &Puzzle, reply: &mut Reply) -> Outcome {
    if options.unsolved {
        reply.picture(&puzzle.picture()?)?;
        return Ok(Status::Yes);
    }
    let mut solutions = puzzle.solutions();
    let first = match solutions.next() {
        None => return no_solution(options, puzzle, reply),
        Some(Err(error)) => return best_so_far(partial(error)?, reply),
        Some(Ok(first)) => first,
    };
    if options.is_streamed() {
        return stream(std::iter::once(Ok(first)).chain(solutions), options.most(), reply);
    }
    let has_more = if reply.format == Format::Pretty { solutions.glance()? } else { None };
    let kind = if first.objective().is_some() { "best solution" } else { "solution" };
    print_solution(&first, reply, |picture| match has_more {
        Some(false) => picture.caption(format!("This is the only {kind}.")),
        Some(true) => picture.caption(format!("This is not the only {kind}.")),
        None => picture,
    })?;
    Ok(Status::Yes)
}

pub fn count(options: &Count, puzzle: &Puzzle, reply: &mut Reply) -> Outcome {
    let counted =
        if options.up_to_symmetry { puzzle.count_up_to_symmetry() } else { puzzle.count() };
    let (count, is_whole) = match counted {
        Ok(count) => (count, true),
        Err(error) => (partial(error)?.count, false),
    };
    let bound = if is_whole { "" } else { "at least " };
    match reply.format {
        Format::Json => reply.json(
            Json::status(if is_whole { "counted" } else { "stopped" }).with("count", count),
        )?,
        Format::Plain => reply.line(format_args!("{bound}{count}"))?,
        _ => {
            let symmetry = if options.up_to_symmetry { " up to symmetry" } else { "" };
            let shard = options.job.shard.filter(|_| !options.job.is_batch());
            let shard =
                shard.map_or(String::new(), |(part, parts)| format!(" in shard {part}/{parts}"));
            let line = format!("{bound}{}{symmetry}{shard}", solutions(count));
            reply.line(if is_whole { line } else { format!("{}: {line}", why_stopped()) })?;
        }
    }
    Ok(if is_whole { Status::Yes } else { stopped_status() })
}

pub fn unique(puzzle: &Puzzle, reply: &mut Reply) -> Outcome {
    let (word, found, status) = match puzzle.uniqueness() {
        Ok(Uniqueness::None) => ("none", Vec::new(), Status::No),
        Ok(Uniqueness::Unique(only)) => ("unique", vec![only], Status::Yes),
        Ok(Uniqueness::Several(first, second)) => ("several", vec![first, second], Status::No),
        Err(error) => match partial(error)?.solution {
            Some(first) => ("stopped", vec![first], stopped_status()),
            None => return reply.stopped(),
        },
    };
    match (reply.format, &found[..]) {
        (Format::Json, _) => reply.json(Json::status(word).with_solutions(&found))?,
        (Format::Plain, []) => reply.line(word)?,
        (Format::Plain, [first, ..]) => reply.text(format!("{word}\n{}", first.to_plain()?))?,
        (_, []) => reply.picture(&nothing_found(puzzle, reply.format)?)?,
        (_, [only]) if status == Status::Yes => {
            reply.picture(&picture(only)?.caption("The solution is unique."))?;
        }
        (_, [first]) => {
            let verdict =
                format!("{}: this is what was found so far, not proved unique.", why_stopped());
            reply.picture(&first.picture()?.caption(verdict))?;
        }
        (_, [first, second, ..]) => {
            let mut names = first.differences(second);
            if names.len() > NAMED_DIFFERENCES {
                let more = names.split_off(NAMED_DIFFERENCES - 1).len();
                names.push(format!("and {more} more"));
            }
            let verdict = format!("These two differ at {}.", names.join(", "));
            let both = first.picture_beside(second)?.caption("There are several solutions.");
            reply.picture(&both.caption(verdict))?;
        }
    }
    Ok(status)
}

impl Solve {
    fn is_streamed(&self) -> bool {
        self.all || self.limit.is_some()
    }

    fn most(&self) -> u64 {
        self.limit.unwrap_or(if self.all { u64::MAX } else { 1 })
    }
}

/// What a stopped question had found. Any other error is passed on.
pub fn partial(error: Error) -> Outcome<Partial> {
    match error.kind() {
        ErrorKind::Stopped => Ok(error.partial().cloned().unwrap_or_default()),
        _ => Err(error.into()),
    }
}

fn print_solution(
    solution: &Solution,
    reply: &mut Reply,
    annotate: impl FnOnce(Picture) -> Picture,
) -> Outcome<()> {
    let status = if solution.objective().is_some() { "optimal" } else { "solved" };
    match reply.format {
        Format::Json => {
            reply.json(Json::status(status).with_solutions(std::slice::from_ref(solution)))
        }
        Format::Plain => reply.text(solution.to_plain()?),
        Format::Pretty => reply.picture(&annotate(picture(solution)?)),
        Format::Svg | Format::Png => reply.picture(&picture(solution)?),
    }
}

fn stream(
    found: impl Iterator<Item = Result<Solution, Error>>,
    most: u64,
    reply: &mut Reply,
) -> Outcome {
    let (mut count, mut status, mut image) = (0, Status::Yes, Picture::default());
    for (number, solution) in (1..=most).zip(found) {
        let solution = match solution {
            Ok(solution) => solution,
            Err(error) => {
                status = partial(error).map(|_| stopped_status())?;
                break;
            }
        };
        count = number;
        let numbered = |picture: Picture| picture.title(format!("Solution {number}"));
        match reply.format.is_image() {
            true => image = image.beside(numbered(solution.picture()?)),
            false => print_solution(&solution, reply, numbered)?,
        }
    }
    let summary = match status {
        Status::Yes if count == most => format!("{} shown; there may be more.", solutions(count)),
        Status::Yes => format!("{} in all.", solutions(count)),
        _ => format!("{}: at least {}.", why_stopped(), solutions(count)),
    };
    match reply.format {
        Format::Json | Format::Plain if status == Status::Yes => {}
        Format::Json => reply.json(Json::status("stopped").with("count", count))?,
        Format::Plain => reply.remark(summary),
        _ => reply.picture(&image.caption(summary))?,
    }
    Ok(status)
}

fn best_so_far(partial: Partial, reply: &mut Reply) -> Outcome {
    let Some(best) = partial.solution else { return reply.stopped() };
    match reply.format {
        Format::Json => reply.json(Json::status("stopped").with_solutions(&[best]))?,
        Format::Plain => reply.text(format!("best so far\n{}", best.to_plain()?))?,
        _ => {
            let value = best.objective().map_or(String::new(), |value| format!(", {value},"));
            let verdict = format!("{}: the best so far{value} is not proved best.", why_stopped());
            reply.picture(&best.picture()?.caption(verdict))?;
        }
    }
    Ok(stopped_status())
}

fn no_solution(options: &Solve, puzzle: &Puzzle, reply: &mut Reply) -> Outcome {
    if options.job.shard.is_some() && !options.job.is_batch() {
        // An empty shard says nothing of the whole, and adds nothing to it.
        reply.remark("No solution lies in this shard.");
        return Ok(Status::Yes);
    }
    match reply.format {
        Format::Json => reply.json(Json::status("none").with_solutions(&[]))?,
        Format::Plain => match puzzle.plain_without_solution()? {
            Some(text) => return reply.text(text).map(|()| Status::Yes),
            None => reply.line("none")?,
        },
        _ => reply.picture(&nothing_found(puzzle, reply.format)?)?,
    }
    Ok(Status::No)
}

pub fn nothing_found(puzzle: &Puzzle, format: Format) -> Outcome<Picture> {
    let picture = if format.is_image() { puzzle.picture()? } else { Picture::default() };
    Ok(picture.caption("There is no solution. `puz why` names the rules that clash."))
}

/// With the value reached, which is known to be the best.
fn picture(solution: &Solution) -> Outcome<Picture> {
    let picture = solution.picture()?;
    Ok(match solution.objective() {
        Some(value) => picture.caption(format!("The best value is {value}.")),
        None => picture,
    })
}

fn solutions(count: u64) -> String {
    format!("{count} solution{}", if count == 1 { "" } else { "s" })
}
