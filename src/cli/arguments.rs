//! The commands and their options.

use std::ffi::OsString;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::{Args, CommandFactory, Parser, Subcommand, ValueEnum, ValueHint};
use clap_complete::ArgValueCompleter;
use puz::{Difficulty, Symmetry};

use super::book::Layout;
use super::completions;
use super::fmt::Fmt;
use super::format::{self, Format};
use super::sources::is_rules_file;
use super::sum::Sum;

const EXAMPLES: &str = "\
Examples:
  puz sudoku                          Solve a built-in genre's example
  puz unique slitherlink draft.txt    Is there exactly one solution?
  puz count queens --set n=10         How many are there?
  puz mine.puz input.txt -o out.svg   Solve with your own rules, and draw the result

`puz help solve` lists the options, which most commands share.";

/// A declarative puzzle solver: write the rules, and ask questions about them.
#[derive(Parser)]
#[command(name = "puz", bin_name = "puz", version, after_help = EXAMPLES)]
#[command(override_usage = "puz [COMMAND] RULES [INPUT] [OPTIONS]")]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Command,
}

// Deferred, so that start-up builds only the options of the command that is used.
#[derive(Subcommand)]
#[command(defer = true)]
pub enum Command {
    /// Find a solution, or the best one (the default command)
    Solve(Solve),
    /// Count the solutions
    Count(Count),
    /// Say whether there is exactly one solution, and show two if there are several
    Unique(Job),
    /// Show the values that each unknown takes in at least one solution
    Forced(Job),
    /// Say whether an answer obeys the rules, and which it breaks
    Check(Check),
    /// Say why there is no solution
    Why(Job),
    /// List the clues that can go, each alone and together
    Redundant(Job),
    /// Show the simplest next step, or all of them
    Hint(Hint),
    /// Say how hard it is: easy, medium, hard or fiendish
    Grade(Job),
    /// Make a new puzzle with exactly one solution
    Generate(Generate),
    /// Write the puzzle in another format
    Convert(Convert),
    /// Add up the shards of a count, and check that each is there once, and whole
    Sum(Sum),
    /// List the built-in genres by family, or find one by any of its names
    List(List),
    /// Explain a word of the language, a genre or a rules file
    Doc(Doc),
    /// Lay out rules files in the one style
    Fmt(Fmt),
    /// Find the mistakes in rules, and what would fail on some input, without a puzzle
    Lint(super::lint::Lint),
    /// Run the language server, for an editor
    Lsp {
        /// Some editors pass this, and it is the only way to talk
        #[arg(long, hide = true)]
        stdio: bool,
    },
    /// Write a rules file to start from
    New {
        /// The name of the file; .puz is added
        name: PathBuf,
    },
    /// Print a script that completes commands, options and genres in a shell
    Completions { shell: clap_complete::Shell },
}

#[derive(Args)]
pub struct Solve {
    #[command(flatten)]
    pub job: Job,
    /// Print every solution
    #[arg(long)]
    pub all: bool,
    /// Print up to N solutions
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    pub limit: Option<u64>,
    /// Draw the puzzle without solving it
    #[arg(long, conflicts_with_all = ["all", "limit"])]
    pub unsolved: bool,
    #[command(flatten)]
    pub layout: Layout,
}

#[derive(Args)]
pub struct Count {
    #[command(flatten)]
    pub job: Job,
    /// Count solutions that are turns or flips of each other as one
    #[arg(long)]
    pub up_to_symmetry: bool,
}

#[derive(Args)]
pub struct Check {
    #[command(flatten)]
    pub job: Job,
    /// The answer: a solution as plain or json prints it, or the finds in order; - for standard input
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    pub answer: PathBuf,
    /// Take blanks in the answer as open, and say whether it can still be completed
    #[arg(long)]
    pub partial: bool,
}

#[derive(Args)]
pub struct Hint {
    #[command(flatten)]
    pub job: Job,
    /// Start from this unfinished answer, which may have blanks and pencil marks; - for standard input
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    pub answer: Option<PathBuf>,
    /// How much of the step to tell
    #[arg(long, default_value = "step", ignore_case = true, conflicts_with = "all")]
    pub level: Level,
    /// Walk to the solution, and grade the puzzle
    #[arg(long)]
    pub all: bool,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Level {
    /// Where to look (also 1)
    #[value(alias = "1")]
    Where,
    /// Which rules to use there (also 2)
    #[value(alias = "2")]
    Rule,
    /// The whole step (also 3)
    #[value(alias = "3")]
    Step,
}

#[derive(Args)]
pub struct Generate {
    #[command(flatten)]
    pub job: Job,
    /// The size of the board, rows first, such as 8x8 [default: the genre's usual one]
    #[arg(long, value_name = "ROWSxCOLUMNS", value_parser = board_size)]
    pub size: Option<BoardSize>,
    /// The grade of the puzzles [default: any, with no clue to spare]
    #[arg(long, value_name = "GRADE", ignore_case = true)]
    pub difficulty: Option<Grade>,
    /// How many clues they have: 30, 24..30, ..25 or 40..
    #[arg(long, value_name = "RANGE", value_parser = clue_range)]
    pub clues: Option<RangeInclusive<usize>>,
    /// The solution that they are to have, such as a nonogram's picture; - for standard input
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    pub answer: Option<PathBuf>,
    /// The same seed gives the same puzzle [default: a new one each time]
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// How many puzzles to make
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..))]
    pub count: u32,
    /// What leaves the pattern of the clues as it is
    #[arg(long, value_name = "KIND", default_value = "none", ignore_case = true)]
    pub symmetry: Pattern,
    #[command(flatten)]
    pub layout: Layout,
}

/// The givens that are a board's sizes, each with its value.
#[derive(Clone)]
pub struct BoardSize(pub Vec<(String, String)>);

#[derive(Clone, Copy, ValueEnum)]
pub enum Grade {
    Easy,
    Medium,
    Hard,
    Fiendish,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Pattern {
    None,
    #[value(aliases = ["180", "rotational"])]
    HalfTurn,
    #[value(alias = "90")]
    QuarterTurn,
    #[value(alias = "mirror")]
    LeftRight,
    TopBottom,
    Diagonal,
    Full,
}

#[derive(Args)]
pub struct Convert {
    #[command(flatten)]
    pub job: Job,
    /// The format to write [default: plain]
    #[arg(long, ignore_case = true)]
    pub to: Option<Target>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Target {
    Plain,
    Json,
    Puzzlink,
    Non,
    Tatham,
    #[value(alias = "fpuzzles")]
    FPuzzles,
    Sudokupad,
    Flatzinc,
}

#[derive(Args)]
pub struct List {
    /// A family, or part of any name that a genre goes by
    pub name: Vec<String>,
    /// How to print them; plain is their names alone
    #[arg(short, long, ignore_case = true, default_value = "pretty")]
    pub format: Wording,
}

/// The formats of a result that has no picture.
#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Wording {
    Pretty,
    Plain,
    Json,
}

#[derive(Args)]
pub struct Doc {
    /// A word, a genre or a .puz file [default: list the words]
    #[arg(add = ArgValueCompleter::new(completions::topics))]
    pub name: Option<String>,
    /// Print the genre's rules
    #[arg(long, requires = "name")]
    pub source: bool,
    /// Print a whole page of the manual, as Markdown
    #[arg(long, conflicts_with = "name")]
    pub page: Option<Page>,
    /// How to print the entries
    #[arg(short, long, ignore_case = true, default_value = "pretty", conflicts_with = "page")]
    pub format: Wording,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Page {
    Reference,
    Genres,
}

// What every question about a puzzle takes.
#[derive(Args, Clone)]
pub struct Job {
    /// A .puz file, the name of a built-in genre, a puzz.link URL, or a game ID such as solo:3x3:…
    #[arg(add = ArgValueCompleter::new(completions::rules))]
    pub rules: PathBuf,
    /// A file, or - for standard input [default: the rules' own values, or their example]
    #[arg(value_hint = ValueHint::FilePath)]
    pub input: Option<PathBuf>,
    /// How to print the result [default: pretty, or by the ending of --output]
    #[arg(short, long, ignore_case = true)]
    pub format: Option<Format>,
    /// Write the result to a file
    #[arg(short, long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    pub output: Option<PathBuf>,
    /// Change a setting, or supply a size or other given
    #[arg(long, value_name = "NAME=VALUE", value_parser = assignment)]
    pub set: Vec<(String, String)>,
    /// Read many instances, one after another, and answer each
    #[arg(long)]
    pub batch: bool,
    /// A batch whose first line is the number of instances, even if it could be data
    #[arg(long)]
    pub cases: bool,
    /// Stop after this long on an instance, and print what was found
    #[arg(long, value_name = "SECONDS", value_parser = seconds, allow_negative_numbers = true)]
    pub time_limit: Option<Duration>,
    /// The most memory for one instance, such as 500M or 8G [default: 2G]
    #[arg(long, value_name = "SIZE", value_parser = size)]
    pub memory_limit: Option<usize>,
    /// How many threads to use; 0 for one on each core
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u16).range(..=1024))]
    pub threads: u16,
    /// Take part K of N of a count, an enumeration or a batch
    #[arg(long, value_name = "K/N", value_parser = shard)]
    pub shard: Option<(u32, u32)>,
    /// Print sizes and times on standard error
    #[arg(long)]
    pub stats: bool,
    /// Run again whenever a file changes
    #[arg(long)]
    pub watch: bool,
    /// Whether, with no input, the puzzle is a blank one rather than the example.
    #[arg(skip)]
    pub is_draft: bool,
    /// What is wanted of new puzzles.
    #[arg(skip)]
    pub difficulty: Option<Difficulty>,
    #[arg(skip)]
    pub clues: Option<RangeInclusive<usize>>,
    /// Whether to name a new puzzle's seed on standard error, since its format does not.
    #[arg(skip)]
    pub should_tell_seed: bool,
    /// The book that the puzzles go into, as yet empty.
    #[arg(skip)]
    pub book: Option<puz::Book>,
    /// The file of the answer that the question is about.
    #[arg(skip)]
    pub answer: Option<PathBuf>,
}

impl Arguments {
    /// What was probably meant by a word that is neither a command nor a genre.
    pub fn meant(word: &str) -> Option<String> {
        let files = [format!("{word}.puz"), format!("./{word}")];
        files.into_iter().find(|file| Path::new(file).is_file()).or_else(|| {
            let program = Self::command();
            let commands = program.get_subcommands().map(clap::Command::get_name);
            nearest(word, commands.chain(puz::Rules::genres().map(|name| name as &str)))
                .map(String::from)
        })
    }

    /// The command may follow options, and is `solve` if there is none.
    pub fn read(mut words: Vec<OsString>) -> Result<Self, clap::Error> {
        match first_operand(&words) {
            Some(position) if is_command(&words[position]) => words[1..=position].rotate_right(1),
            Some(_) => words.insert(1, "solve".into()),
            None => {}
        }
        Self::try_parse_from(words)
    }
}

impl Job {
    pub fn format(&self) -> Format {
        self.format.or_else(|| Format::of_file(self.output.as_ref()?)).unwrap_or(Format::Pretty)
    }

    /// Those that the arguments name. The rules may `use` more.
    pub fn files_read(&self) -> impl Iterator<Item = &Path> {
        let rules = Some(&self.rules).filter(|rules| is_rules_file(rules));
        rules.into_iter().chain(&self.input).chain(&self.answer).map(PathBuf::as_path)
    }

    /// A `.sdm` file is a list of puzzles.
    pub fn is_batch(&self) -> bool {
        self.batch
            || self.cases
            || self.input.as_deref().is_some_and(|path| format::ending(path) == "sdm")
    }

    pub fn thread_count(&self) -> usize {
        match self.threads {
            0 => std::thread::available_parallelism().map_or(1, usize::from),
            count => count.into(),
        }
    }
}

impl From<Pattern> for Symmetry {
    fn from(pattern: Pattern) -> Symmetry {
        match pattern {
            Pattern::None => Symmetry::None,
            Pattern::HalfTurn => Symmetry::HalfTurn,
            Pattern::QuarterTurn => Symmetry::QuarterTurn,
            Pattern::LeftRight => Symmetry::LeftRight,
            Pattern::TopBottom => Symmetry::TopBottom,
            Pattern::Diagonal => Symmetry::Diagonal,
            Pattern::Full => Symmetry::Full,
        }
    }
}

impl From<Grade> for Difficulty {
    fn from(grade: Grade) -> Difficulty {
        match grade {
            Grade::Easy => Difficulty::Easy,
            Grade::Medium => Difficulty::Medium,
            Grade::Hard => Difficulty::Hard,
            Grade::Fiendish => Difficulty::Fiendish,
        }
    }
}

/// The name that `written` is most likely a misspelling of.
pub fn nearest<'a>(written: &str, names: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    let written = written.to_lowercase();
    let closest =
        names.map(|name| (strsim::osa_distance(&written, &name.to_lowercase()), name)).min();
    closest.filter(|(distance, _)| *distance <= written.len().div_ceil(3)).map(|(_, name)| name)
}

pub fn is_command(word: &OsString) -> bool {
    word.to_str().is_some_and(|word| word == "help" || Command::has_subcommand(word))
}

pub fn is_option(word: &OsString) -> bool {
    word.len() > 1 && word.as_encoded_bytes()[0] == b'-'
}

/// The position of the first word that is neither an option nor an option's value.
pub fn first_operand(words: &[OsString]) -> Option<usize> {
    let takes_value = |word: &OsString| {
        let mut program = Arguments::command();
        program.build();
        let options = program.get_subcommands().flat_map(clap::Command::get_arguments);
        options.filter(|option| option.get_action().takes_values()).any(|option| {
            option.get_long().is_some_and(|long| *word == *format!("--{long}"))
                || option.get_short().is_some_and(|short| *word == *format!("-{short}"))
        })
    };
    let mut position = 1;
    while is_option(words.get(position)?) {
        position += 1 + usize::from(takes_value(&words[position]));
    }
    Some(position)
}

fn assignment(text: &str) -> Result<(String, String), &'static str> {
    let (name, value) = text.split_once('=').ok_or("write it as NAME=VALUE, such as n=8")?;
    Ok((name.trim().into(), value.into()))
}

/// One number is a square, and three have the layers first.
fn board_size(text: &str) -> Result<BoardSize, &'static str> {
    let sizes = text.split(['x', 'X', '×']).map(|size| size.trim().parse::<u32>().ok());
    let named = match sizes.collect::<Option<Vec<u32>>>().as_deref() {
        Some(&[side]) => vec![("height", side), ("width", side)],
        Some(&[height, width]) => vec![("height", height), ("width", width)],
        Some(&[depth, height, width]) => {
            vec![("depth", depth), ("height", height), ("width", width)]
        }
        _ => return Err("write the rows and the columns, such as 8x10; with layers, 3x8x10"),
    };
    Ok(BoardSize(named.into_iter().map(|(name, size)| (name.into(), size.to_string())).collect()))
}

fn clue_range(text: &str) -> Result<RangeInclusive<usize>, &'static str> {
    let (least, most) = text.split_once("..").or(text.split_once('-')).unwrap_or((text, text));
    let end =
        |text: &str, open| if text.is_empty() { Some(open) } else { text.trim().parse().ok() };
    let range = end(least, 0).zip(end(most, usize::MAX)).map(|(least, most)| least..=most);
    range
        .filter(|it| !it.is_empty())
        .ok_or("write a number, or a rising range such as 24..30, ..25 or 40..")
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    /// Longer limits come to the same, and would overflow the clock.
    const CENTURY: f64 = 3.2e9;
    match text.strip_suffix('s').unwrap_or(text).parse::<f64>() {
        Ok(seconds) if seconds >= 0.0 => Ok(Duration::from_secs_f64(seconds.min(CENTURY))),
        _ => Err("write a number of seconds, such as 30 or 0.5"),
    }
}

/// `8G`, `8GB` and `8GiB` are all 2³³ bytes.
fn size(text: &str) -> Result<usize, &'static str> {
    let text = text.to_ascii_uppercase();
    let text = text.strip_suffix("IB").or(text.strip_suffix('B')).unwrap_or(&text);
    let bytes = (1..).zip(['K', 'M', 'G', 'T']).find_map(|(power, unit)| {
        Some(text.strip_suffix(unit)?.trim().parse::<f64>().ok()? * 1024_f64.powi(power))
    });
    let bytes = bytes.filter(|bytes| *bytes >= 1.0).map(|bytes| bytes as usize);
    bytes.ok_or("write a size with its unit, such as 500M or 8G")
}

fn shard(text: &str) -> Result<(u32, u32), &'static str> {
    let numbers = || {
        let (part, parts) = text.split_once('/')?;
        Some((part.parse().ok()?, parts.parse().ok()?))
    };
    let is_valid = |&(part, parts): &(u32, u32)| (1..=parts).contains(&part);
    numbers().filter(is_valid).ok_or("write it as K/N with K from 1 to N, such as 2/8")
}
