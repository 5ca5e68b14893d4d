//! A question with its options and limits, as another language asks it.

use std::hash::{BuildHasher, RandomState};
use std::ops::RangeInclusive;
use std::time::Duration;

use serde::Deserialize;
use serde_json::{Map, Value as Json};

use super::generate::SEED_BITS;
use super::{Level, Question, Reports, Target};
use crate::api::{Answer, Difficulty, Error, Input, Puzzle, Rules, Symmetry};

/// A [`Question`] in its serde form: an object whose `question` is a command of the `puz` program,
/// and whose other keys are that command's options. A key that is `null` is left out.
///
/// | `question` | Options |
/// | --- | --- |
/// | `solve` | `glance` |
/// | `solutions` | `limit` |
/// | `count` | `up_to_symmetry` |
/// | `unique`, `forced`, `why`, `redundant`, `grade`, `unsolved` | |
/// | `check` | `answer` (a text, or an object of `find`s), `partial` |
/// | `hint` | `answer`, and `all` or a `level` (`where`, `rule` or `step`) |
/// | `generate` | `seed`, `count`, `symmetry` (such as `half-turn`), `difficulty`, `clues` (`N` or `[least, most]`), `answer` |
/// | `convert` | `to` |
/// | Any | `time_limit` in seconds, `memory_limit` in bytes, `threads`, `shard` as `[K, N]` |
///
/// ```
/// use puz::report::Request;
///
/// let queens = puz::Rules::genre("queens")?.puzzle(&puz::Input::new().set("n", 6))?;
/// let request = Request::from_json(r#"{"question": "count", "up_to_symmetry": true, "time_limit": 60}"#)?;
/// let report = queens.request(&request).next().expect("there is always a report")?;
/// assert_eq!(report.to_json(), "{\"status\":\"counted\",\"count\":1}\n");
/// # Ok::<(), puz::Error>(())
/// ```
#[derive(Debug, Clone, Deserialize)]
#[serde(try_from = "Map<String, Json>")]
pub struct Request {
    question: Question,
    wanted: Wanted,
    time: Option<Duration>,
    effort: Effort,
}

#[derive(Debug, Clone, Default)]
struct Wanted {
    difficulty: Option<Difficulty>,
    clues: Option<RangeInclusive<usize>>,
    answer: Option<Answer>,
}

#[derive(Debug, Clone, Deserialize)]
struct Effort {
    time_limit: Option<f64>,
    memory_limit: Option<usize>,
    threads: Option<usize>,
    shard: Option<(u32, u32)>,
}

const EFFORT: [&str; 4] = ["time_limit", "memory_limit", "threads", "shard"];

#[derive(Deserialize)]
#[serde(tag = "question", rename_all = "lowercase", deny_unknown_fields)]
enum Asked {
    Solve {
        glance: Option<bool>,
    },
    Solutions {
        limit: Option<u64>,
    },
    Unsolved {},
    Count {
        up_to_symmetry: Option<bool>,
    },
    Unique {},
    Forced {},
    Why {},
    Check {
        answer: Json,
        partial: Option<bool>,
    },
    Redundant {},
    Hint {
        answer: Option<Json>,
        all: Option<bool>,
        level: Option<Level>,
    },
    Grade {},
    Generate {
        seed: Option<u64>,
        count: Option<u32>,
        symmetry: Option<Symmetry>,
        difficulty: Option<Difficulty>,
        clues: Option<Count>,
        answer: Option<Json>,
    },
    Convert {
        to: Option<Target>,
    },
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "`clues` is a number, or a list of the least and the most")]
enum Count {
    Exactly(usize),
    Between(usize, usize),
}

impl Request {
    /// From the text of that object.
    pub fn from_json(text: &str) -> Result<Request, Error> {
        Request::try_from(serde_json::from_str::<Map<_, _>>(text).map_err(refusal)?)
    }

    /// The draft to ask it of: [`Rules::draft`], with the size of any `answer` that it wants.
    pub fn draft(&self, rules: &Rules, input: &Input) -> Result<Puzzle, Error> {
        let answer = self.wanted.answer.as_ref();
        answer.map_or_else(|| rules.draft(input), |answer| rules.draft_for(input, answer))
    }

    /// What it asks.
    pub fn question(&self) -> &Question {
        &self.question
    }
}

impl TryFrom<Map<String, Json>> for Request {
    type Error = Error;

    fn try_from(object: Map<String, Json>) -> Result<Request, Error> {
        let stated = object.into_iter().filter(|(_, value)| !value.is_null());
        let (effort, asked): (Map<_, _>, Map<_, _>) =
            stated.partition(|(key, _)| EFFORT.contains(&key.as_str()));
        let effort: Effort = serde_json::from_value(effort.into()).map_err(refusal)?;
        let time = effort.time_limit.map(Duration::try_from_secs_f64).transpose();
        let time = time.map_err(|_| Error::usage("a time limit is a number of seconds, from 0"))?;
        let read = |answer: Option<Json>| answer.as_ref().map(read_answer).transpose();
        let is_on = |flag: Option<bool>| flag == Some(true);
        let mut wanted = Wanted::default();
        let question = match serde_json::from_value(asked.into()).map_err(refusal)? {
            Asked::Solve { glance } => Question::Solve { glances: is_on(glance) },
            Asked::Solutions { limit } => Question::Solutions { limit },
            Asked::Unsolved {} => Question::Unsolved,
            Asked::Count { up_to_symmetry } => {
                Question::Count { up_to_symmetry: is_on(up_to_symmetry) }
            }
            Asked::Unique {} => Question::Unique,
            Asked::Forced {} => Question::Forced,
            Asked::Why {} => Question::Why,
            Asked::Check { answer, partial } => {
                Question::Check { answer: read_answer(&answer)?, is_partial: is_on(partial) }
            }
            Asked::Redundant {} => Question::Redundant,
            Asked::Hint { all: Some(true), level: Some(_), .. } => {
                return Err(Error::usage("a hint has a `level` or is `all`, and not both"));
            }
            Asked::Hint { answer, level: Some(level), .. } => {
                Question::Nudge { answer: read(answer)?, level }
            }
            Asked::Grade {} => Question::Grade,
            Asked::Hint { answer, all, .. } => {
                Question::Hint { answer: read(answer)?, all: is_on(all) }
            }
            Asked::Generate { seed, count, symmetry, difficulty, clues, answer } => {
                let clues = clues.map(|clues| match clues {
                    Count::Exactly(count) => count..=count,
                    Count::Between(least, most) => least..=most,
                });
                if clues.as_ref().is_some_and(RangeInclusive::is_empty) {
                    return Err(Error::usage("the least number of clues is more than the most"));
                }
                wanted = Wanted { difficulty, clues, answer: read(answer)? };
                let seed = seed.unwrap_or_else(Question::random_seed);
                Question::Generate {
                    seed,
                    count: count.unwrap_or(1),
                    symmetry: symmetry.unwrap_or_default(),
                }
            }
            Asked::Convert { to } => Question::Convert(to.unwrap_or(Target::Plain)),
        };
        Ok(Request { question, wanted, time, effort })
    }
}

impl Question {
    /// A seed that any reader of JSON keeps exact. WebAssembly has no source of chance, so there the
    /// host should choose one.
    pub fn random_seed() -> u64 {
        RandomState::new().hash_one(()) >> (64 - SEED_BITS)
    }
}

impl Puzzle {
    /// As [`Puzzle::ask`]. The limits that the request states replace the puzzle's own.
    pub fn request(&self, Request { question, wanted, time, effort }: &Request) -> Reports {
        let mut limits = self.limits();
        limits.time = time.or(limits.time);
        limits.memory = effort.memory_limit.unwrap_or(limits.memory);
        limits.threads = effort.threads.unwrap_or(limits.threads);
        let mut puzzle = self.clone().with_limits(limits);
        puzzle.shard = effort.shard.or(self.shard);
        puzzle = wanted.difficulty.into_iter().fold(puzzle, Puzzle::with_difficulty);
        puzzle = wanted.clues.clone().into_iter().fold(puzzle, Puzzle::with_clues);
        wanted.answer.clone().into_iter().fold(puzzle, Puzzle::with_answer).ask(question)
    }
}

fn read_answer(answer: &Json) -> Result<Answer, Error> {
    answer.as_str().map_or_else(|| Answer::from_text(&answer.to_string()), Answer::from_text)
}

fn refusal(error: serde_json::Error) -> Error {
    let reason = error.to_string().replace("field", "option").replace("variant", "name");
    Error::usage(format!("the question cannot be asked: {reason}"))
}
