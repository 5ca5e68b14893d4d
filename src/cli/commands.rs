//! From each command to its question. Options that cannot go together are refused before any work.

use std::io::{self, IsTerminal};
use std::path::Path;

use puz::report::{self, Question};

use super::arguments::{Check, Command, Convert, Count, Generate, Hint, Job, Level, Solve, Target};
use super::format::{self, Format};
use super::runner::{self, Ask};
use super::status::{Failure, Outcome, Status};
use super::{catalogue, completions, console, destination, list, lsp, starter};

/// The most solutions, or new puzzles, that stand side by side in one image.
const MOST_IN_AN_IMAGE: u64 = 12;

pub fn run(command: Command) -> Outcome {
    let print = |text| console::print(text, Status::Yes);
    match command {
        Command::Solve(options) => solve(&options),
        Command::Count(Count { job, up_to_symmetry }) => {
            job.refuse_images("count")?;
            runner::run(&job, &|_| Question::Count { up_to_symmetry })
        }
        Command::Unique(job) => whole(&job, "unique", &|_| Question::Unique),
        Command::Forced(job) => whole(&job, "forced", &|_| Question::Forced),
        Command::Check(Check { job, answer, partial }) => {
            whole(&Job { answer: Some(answer), ..job }, "check", &|answer| Question::Check {
                answer: answer.expect("the job names an answer"),
                is_partial: partial,
            })
        }
        Command::Why(job) => whole(&job, "why", &|_| Question::Why),
        Command::Redundant(job) => whole(&job, "redundant", &|_| Question::Redundant),
        Command::Hint(Hint { job, answer: Some(_), .. }) if job.is_batch() => Err(Failure::usage(
            "an unfinished answer belongs to one puzzle",
            "leave out --batch, and ask about one puzzle at a time",
        )),
        Command::Hint(Hint { job, answer, level, all }) => {
            whole(&Job { answer, ..job }, "hint", &|answer| match level {
                Level::Where => Question::Nudge { answer, level: report::Level::Where },
                Level::Rule => Question::Nudge { answer, level: report::Level::Rule },
                Level::Step => Question::Hint { answer, all },
            })
        }
        Command::Grade(job) => whole(&job, "grade", &|_| Question::Grade),
        Command::Generate(options) => generate(options),
        Command::Convert(options) => convert(options),
        Command::Fmt(options) => options.run(),
        Command::Sum(options) => options.run(),
        Command::List(options) => print(list::list(&options)?),
        Command::Doc(options) => print(catalogue::doc(&options)?),
        Command::Lint(options) => options.run(),
        Command::Lsp { .. } => lsp::run(),
        Command::New { name } => print(starter::write(&name)?),
        Command::Completions { shell } => print(completions::script(shell)?),
    }
}

/// For a command whose parts would not add up to its answer.
fn whole(job: &Job, command: &str, ask: Ask) -> Outcome {
    if job.shard.is_some() && !job.is_batch() {
        let message = format!("`{command}` cannot be split into shards");
        return Err(Failure::usage(message, "--shard splits `count`, `solve --all` or a --batch"));
    }
    runner::run(job, ask)
}

fn solve(&Solve { ref job, all, limit, unsolved, ref layout }: &Solve) -> Outcome {
    let format = job.format();
    if let Some(book) = layout.book(job, job.is_batch())? {
        if all || limit.is_some() {
            return Err(Failure::usage(
                "a book has one answer for each puzzle",
                "leave out --all and --limit",
            ));
        }
        let book = Some(if unsolved { book.without_answers() } else { book });
        return whole(&Job { book, ..job.clone() }, "solve", &|_| Question::Unsolved);
    }
    if format.is_image() && limit.map_or(all, |limit| limit > MOST_IN_AN_IMAGE) {
        let message = format!("one image holds at most {MOST_IN_AN_IMAGE} solutions");
        return Err(Failure::usage(message, "use a smaller --limit, or --format pretty"));
    }
    if unsolved && matches!(format, Format::Plain | Format::Json) {
        let advice = "use --format pretty, svg or png; `puz convert` writes a puzzle as text";
        return Err(Failure::usage("--unsolved draws a picture", advice));
    }
    match unsolved {
        _ if all || limit.is_some() => runner::run(job, &|_| Question::Solutions { limit }),
        true => whole(job, "solve", &|_| Question::Unsolved),
        false => whole(job, "solve", &|_| Question::Solve { glances: format == Format::Pretty }),
    }
}

fn generate(options: Generate) -> Outcome {
    let Generate { mut job, size, difficulty, clues, answer, seed, count, symmetry, layout } =
        options;
    job.set.splice(0..0, size.into_iter().flat_map(|size| size.0));
    let difficulty = difficulty.map(Into::into);
    let job = Job { book: layout.book(&job, true)?, difficulty, clues, answer, ..job };
    if job.format().is_image() && job.book.is_none() && u64::from(count) > MOST_IN_AN_IMAGE {
        let message = format!("one image holds at most {MOST_IN_AN_IMAGE} puzzles");
        return Err(Failure::usage(
            message,
            "use a smaller --count, --format plain, or -o book.pdf",
        ));
    }
    let should_tell_seed = seed.is_none() && !matches!(job.format(), Format::Pretty | Format::Json);
    whole(&Job { is_draft: true, should_tell_seed, ..job }, "generate", &|_| {
        let seed = seed.unwrap_or_else(Question::random_seed);
        Question::Generate { seed, count, symmetry: symmetry.into() }
    })
}

fn convert(Convert { mut job, to }: Convert) -> Outcome {
    job.refuse_images("convert")?;
    let named = job.output.as_deref().and_then(|path| match &*format::ending(path) {
        "non" => Some(Target::Non),
        "fzn" => Some(Target::Flatzinc),
        _ => None,
    });
    let target = match to.or(named) {
        Some(Target::Plain) | None => report::Target::Plain,
        Some(Target::Json) => report::Target::Json,
        Some(Target::Puzzlink) => report::Target::Puzzlink,
        Some(Target::Non) => report::Target::Non,
        Some(Target::Tatham) => report::Target::Tatham,
        Some(Target::FPuzzles) => report::Target::FPuzzles,
        Some(Target::Sudokupad) => report::Target::SudokuPad,
        Some(Target::Flatzinc) => report::Target::Flatzinc,
    };
    if job.format() == Format::Pretty {
        if named.is_none() || to.is_some_and(|to| Some(to) != named) {
            job.check()?;
        }
        // What it writes is for reading again, so nothing may be added to it.
        job.format = Some(Format::Plain);
    }
    whole(&job, "convert", &|_| Question::Convert(target))
}

impl Job {
    /// Refuses what no command can do.
    pub fn check(&self) -> Outcome<()> {
        if let Some(output) = &self.output {
            destination::refuse_overwriting(output, self.files_read())?;
            Format::check_file(output, self.format)?;
        }
        let [input_is_stdin, answer_is_stdin] =
            [&self.input, &self.answer].map(|path| path.as_deref() == Some(Path::new("-")));
        let (message, advice) = match self.format() {
            format if format.is_image() && self.is_batch() && self.book.is_none() => (
                "a batch does not fit in one image",
                "`solve -o book.pdf` makes a book of it; or use --format pretty",
            ),
            Format::Png if self.output.is_none() && io::stdout().is_terminal() => {
                ("a terminal cannot show a PNG file", "add -o picture.png")
            }
            Format::Pdf if self.output.is_none() && io::stdout().is_terminal() => {
                ("a terminal cannot show a PDF file", "add -o puzzles.pdf")
            }
            _ if answer_is_stdin && (self.watch || input_is_stdin) => {
                ("standard input can be read only once", "put the answer in a file")
            }
            _ if input_is_stdin && self.watch => {
                ("--watch cannot read standard input again", "put the input in a file")
            }
            _ => return Ok(()),
        };
        Err(Failure::usage(message, advice))
    }

    /// For a command whose answer is not a picture.
    fn refuse_images(&self, command: &str) -> Outcome<()> {
        if self.format().is_image() {
            let message = format!("`{command}` has no picture to draw");
            return Err(Failure::usage(message, "use --format pretty, plain or json"));
        }
        Ok(())
    }
}
