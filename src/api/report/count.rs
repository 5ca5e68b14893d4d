//! How many solutions there are.

use super::details::Details;
use super::question::Stops;
use super::record::{Record, Status};
use super::shards::Shard;
use super::words::counted;
use super::{Cause, Conclusion, Finding, Report, View};
use crate::api::{Error, Picture, Puzzle};

pub fn count(puzzle: &Puzzle, up_to_symmetry: bool, stops: &mut Stops) -> Result<Report, Error> {
    let counted = if up_to_symmetry { puzzle.count_up_to_symmetry() } else { puzzle.count() };
    let (count, is_whole) = match counted {
        Ok(count) => (count, true),
        Err(error) => (stops.partial(error)?.count, false),
    };
    let shard = Shard::of(puzzle);
    let scope = match &shard {
        Some(Shard { shard, shards, .. }) => format!(" in shard {shard}/{shards}"),
        None if up_to_symmetry => " up to symmetry".into(),
        None => String::new(),
    };
    Ok(Count { count: count.into(), is_whole, scope, shard, unfinished: None }.report())
}

/// For a count that was stopped before it began.
pub fn stopped() -> Report {
    Count { count: 0, is_whole: false, scope: String::new(), shard: None, unfinished: None }
        .report()
}

pub struct Count {
    pub count: u128,
    pub is_whole: bool,
    /// The words that follow "7 solutions".
    pub scope: String,
    pub shard: Option<Shard>,
    /// For a sum that is not whole, a sentence that names the shards to blame.
    pub unfinished: Option<String>,
}

impl Count {
    pub fn report(self) -> Report {
        Report::new(Conclusion::yes_if(self.is_whole), self)
    }

    fn bound(&self) -> &'static str {
        if self.is_whole { "" } else { "at least " }
    }
}

impl Finding for Count {
    fn record(&self) -> Option<Record> {
        let status = if self.is_whole { Status::Counted } else { Status::Stopped };
        status.with(Details::Count { count: self.count, shard: self.shard.clone() })
    }

    fn plain(&self, _: Cause) -> Result<String, Error> {
        Ok(format!("{}{}\n", self.bound(), self.count))
    }

    fn picture(&self, view: View) -> Result<Picture, Error> {
        let line = format!("{}{}{}", self.bound(), counted(self.count, "solution"), self.scope);
        Ok(match &self.unfinished {
            Some(blame) => Picture::default().caption(line).caption(blame),
            None if self.is_whole => Picture::default().caption(line),
            None => Picture::default().caption(format!("{}: {line}", view.cause)),
        })
    }

    fn aside(&self, _: Cause) -> Option<String> {
        self.unfinished.clone()
    }

    fn is_empty(&self) -> bool {
        !self.is_whole && self.count == 0
    }
}
