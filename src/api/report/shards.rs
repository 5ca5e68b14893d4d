//! Adding up the shards of a count.

use std::collections::BTreeMap;
use std::hash::{DefaultHasher, Hasher};

use serde::{Deserialize, Serialize};

use super::Report;
use super::count::Count;
use super::record::Status;
use crate::api::{Error, Puzzle};

/// The most shards that a message names.
const NAMED_SHARDS: usize = 20;

/// Which part of which count a record is.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Shard {
    /// Counted from 1.
    pub shard: u32,
    /// How many there are.
    pub shards: u32,
    /// A hash of all that decides the parts: the version, the rules and the givens.
    fingerprint: String,
}

/// The sum of a count's shards, from their JSON. It is exact, and is whole only if each shard of
/// one count is there once, and whole.
///
/// ```
/// use puz::report::{Question, ShardSum};
///
/// let queens = puz::Rules::genre("queens")?.puzzle(&puz::Input::new().set("n", 6))?;
/// let (count, mut sum) = (Question::Count { up_to_symmetry: false }, ShardSum::default());
/// for part in 1..=3 {
///     for report in queens.clone().with_shard(part, 3).ask(&count) {
///         sum.add("queens", &report?.to_json())?;
///     }
///     assert_eq!(sum.total().is_ok(), part == 3);
/// }
/// assert_eq!(sum.total()?.to_plain()?, "4\n");
/// # Ok::<(), puz::Error>(())
/// ```
#[derive(Debug, Default)]
pub struct ShardSum {
    /// The first that was added, and where it came from. The others must be of the same count.
    first: Option<(Shard, String)>,
    parts: BTreeMap<u32, Part>,
    /// Where the shards came from that were stopped before they knew their puzzle.
    nameless: Vec<String>,
}

#[derive(Debug)]
struct Part {
    count: u64,
    is_whole: bool,
    place: String,
}

/// What is read of a record.
#[derive(Deserialize)]
struct Line {
    status: Status,
    count: Option<u64>,
    message: Option<String>,
    #[serde(flatten)]
    shard: Option<Shard>,
}

impl Shard {
    pub(super) fn of(puzzle: &Puzzle) -> Option<Shard> {
        let (shard, shards) = puzzle.shard?;
        let (mut hasher, givens) = (DefaultHasher::new(), puzzle.to_json());
        for text in puzzle.instance.rules.texts().chain([&*givens, env!("CARGO_PKG_VERSION")]) {
            hasher.write(&(text.len() as u64).to_le_bytes());
            hasher.write(text.as_bytes());
        }
        Some(Shard { shard, shards, fingerprint: format!("{:016x}", hasher.finish()) })
    }
}

impl ShardSum {
    /// Adds the results in a text, one a line. Errors call the text `name`.
    pub fn add(&mut self, name: &str, text: &str) -> Result<(), Error> {
        let mut lines = (1..).zip(text.lines()).filter(|(_, line)| !line.trim().is_empty());
        lines.try_for_each(|(number, line)| self.add_line(format!("{name}:{number}"), line))
    }

    /// The count. If a shard was stopped, so is the sum. If one is missing, there is no sum.
    pub fn total(&self) -> Result<Report, Error> {
        let shards = self.first.as_ref().map_or(0, |(first, _)| first.shards);
        let absent = (1..=shards).filter(|shard| !self.parts.contains_key(shard));
        let absent_count = shards as usize - self.parts.len();
        match self.nameless.first() {
            None if shards == 0 => return Err(Error::usage("there are no shards to add")),
            Some(place) if shards > 0 && absent_count < self.nameless.len() => {
                return Err(Error::usage(format!("the stopped result at {place} is one too many")));
            }
            _ if absent_count > self.nameless.len() => {
                let absent = named(absent, absent_count);
                return Err(Error::usage(format!("there is no result for {absent} of {shards}"))
                    .help("run each that is missing, with the same rules and input"));
            }
            _ => {}
        }
        let stopped = self.parts.iter().filter(|(_, part)| !part.is_whole).map(|(&shard, _)| shard);
        let mut stopped: Vec<u32> = stopped.chain(absent).collect();
        stopped.sort_unstable();
        let unfinished = match stopped.len() {
            0 if shards == 0 => Some("Every shard was stopped.".into()),
            0 => None,
            count => Some(format!("Stopped: {} of {shards}.", named(stopped.into_iter(), count))),
        };
        let count = self.parts.values().map(|part| u128::from(part.count)).sum();
        let is_whole = unfinished.is_none();
        Ok(Count { count, is_whole, scope: String::new(), shard: None, unfinished }.report())
    }

    fn add_line(&mut self, place: String, line: &str) -> Result<(), Error> {
        let (status, count, shard) = match serde_json::from_str(line) {
            Ok(Line {
                status: status @ (Status::Counted | Status::Stopped),
                count: Some(count),
                shard: Some(shard),
                ..
            }) if (1..=shard.shards).contains(&shard.shard) => (status, count, shard),
            Ok(Line { status: Status::Stopped, count: None | Some(0), shard: None, .. }) => {
                self.nameless.push(place);
                return Ok(());
            }
            Ok(Line { status: Status::Error, message: Some(message), .. }) => {
                return Err(Error::usage(format!("the shard at {place} failed: {message}")));
            }
            _ => {
                return Err(Error::usage(format!("{place} is not the JSON of a shard's count"))
                    .help("only `puz count … --shard K/N --format json` says which shard it is"));
            }
        };
        let (first, origin) = self.first.get_or_insert_with(|| (shard.clone(), place.clone()));
        if first.fingerprint != shard.fingerprint {
            return Err(Error::usage(format!("{origin} and {place} count different puzzles"))
                .help("every shard needs the same rules, input, settings and version of puz"));
        }
        if first.shards != shard.shards {
            let (some, other) = (first.shards, shard.shards);
            let message =
                format!("{origin} is one of {some} shards, but {place} is one of {other}");
            return Err(Error::usage(message));
        }
        if let Some(Part { place: earlier, .. }) = self.parts.get(&shard.shard) {
            let message = format!("shard {} comes twice, at {earlier} and {place}", shard.shard);
            return Err(Error::usage(message));
        }
        self.parts.insert(shard.shard, Part { count, is_whole: status == Status::Counted, place });
        Ok(())
    }
}

/// "shard 2", "shards 2, 5".
fn named(shards: impl Iterator<Item = u32>, count: usize) -> String {
    let mut names: Vec<String> = shards.take(NAMED_SHARDS).map(|it| it.to_string()).collect();
    names.extend((count > NAMED_SHARDS).then(|| format!("and {} more", count - NAMED_SHARDS)));
    format!("shard{} {}", if count == 1 { "" } else { "s" }, names.join(", "))
}
