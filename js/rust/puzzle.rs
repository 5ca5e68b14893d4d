//! A puzzle, its questions and their answers.

use puz::report::{self, Record, Request};
use puz::{Answer, Limits, Terminal, Value};
use serde_json::json;
use wasm_bindgen::prelude::*;

use crate::picture::Picture;
use crate::{Outcome, read, should_stop, tell_progress, write};

#[wasm_bindgen]
pub struct Puzzle(pub(crate) puz::Puzzle);

/// With the limits of the puzzle that was asked, which a request changes only for itself.
#[wasm_bindgen]
pub struct Reports(report::Reports, Limits);

#[wasm_bindgen]
pub struct Report {
    report: report::Report,
    record: Record,
    limits: Limits,
}

#[wasm_bindgen]
pub struct Solution(puz::Solution);

#[wasm_bindgen]
pub struct Breach(puz::Explanation);

#[wasm_bindgen]
impl Puzzle {
    pub fn copy(&self) -> Puzzle {
        Puzzle(self.0.clone())
    }

    pub fn givens(&self) -> String {
        write(&self.0)
    }

    pub fn notices(&self) -> String {
        write(&[self.0.notes(), self.0.warnings()].concat())
    }

    pub fn fields(&self) -> Outcome<String> {
        Ok(write(&self.0.fields()?))
    }

    pub fn save(&self) -> String {
        self.0.save()
    }

    pub fn set_entry(&mut self, given: &str, key: &str, value: &str) -> Outcome<()> {
        Ok(self.0.set_entry(given, read::<Value>(key)?, read::<Value>(value)?)?)
    }

    pub fn set(&mut self, givens: &str) -> Outcome<()> {
        let givens: std::collections::BTreeMap<String, Value> = read(givens)?;
        Ok(self.0.set(givens.iter().map(|(name, value)| (name.as_str(), value.clone())))?)
    }

    pub fn picture(&self) -> Outcome<Picture> {
        Ok(Picture(self.0.picture()?))
    }

    pub fn sketch(&self, answer: Option<String>) -> Outcome<Picture> {
        let answer = answer.map(|text| Answer::from_text(&text)).transpose()?;
        Ok(Picture(self.0.sketch(answer.as_ref())?))
    }

    pub fn variant(&self) -> Option<String> {
        self.0.variant().map(String::from)
    }

    pub fn printed_entries(&self) -> Outcome<Vec<String>> {
        Ok(self.0.printed_entries()?)
    }

    pub fn solved_by(&self, answer: &str) -> Outcome<Option<Solution>> {
        Ok(self.0.solved_by(&Answer::from_text(answer)?)?.map(Solution))
    }

    pub fn broken_by(&self, answer: &str) -> Outcome<Option<Breach>> {
        Ok(self.0.broken_by(&Answer::from_text(answer)?)?.map(Breach))
    }

    /// A call to the host costs time, so it is made only if someone listens.
    pub fn ask(&self, request: &str, is_heard: bool) -> Outcome<Reports> {
        let mut puzzle = self.0.clone();
        if is_heard {
            puzzle = puzzle.with_progress(|progress| tell_progress(&write(&progress)));
            puzzle = puzzle.with_stop_callback(should_stop);
        }
        Ok(Reports(puzzle.request(&Request::from_json(request)?), self.0.limits()))
    }
}

#[wasm_bindgen]
impl Reports {
    /// The summary of a list has no record, and is passed over.
    pub fn take(&mut self) -> Outcome<Option<Report>> {
        let Some(report) = self.0.next().transpose()? else { return Ok(None) };
        Ok(report.record().map(|record| Report { report, record, limits: self.1 }))
    }
}

#[wasm_bindgen]
impl Report {
    pub fn record(&self) -> String {
        write(&self.record)
    }

    pub fn entries(&self) -> String {
        write(&self.record.entries())
    }

    pub fn solution(&self, position: usize) -> Option<Solution> {
        self.record.solutions().get(position).cloned().map(Solution)
    }

    pub fn puzzle(&self) -> Option<Puzzle> {
        let puzzle = self.report.puzzle()?.clone();
        Some(Puzzle(puzzle.with_limits(self.limits).with_stop_callback(|| false)))
    }

    pub fn picture(&self) -> Outcome<Picture> {
        Ok(Picture(self.report.picture()?))
    }

    pub fn to_text(&self) -> Outcome<String> {
        Ok(self.report.to_text(Terminal::new())?)
    }

    pub fn to_plain(&self) -> Outcome<String> {
        Ok(self.report.to_plain()?)
    }

    pub fn aside(&self) -> Option<String> {
        self.report.aside()
    }
}

#[wasm_bindgen]
impl Solution {
    pub fn describe(&self) -> String {
        json!({ "values": self.0, "objective": self.0.objective() }).to_string()
    }

    pub fn picture(&self) -> Outcome<Picture> {
        Ok(Picture(self.0.picture()?))
    }

    pub fn picture_beside(&self, other: &Solution) -> Outcome<Picture> {
        Ok(Picture(self.0.picture_beside(&other.0)?))
    }

    pub fn differences(&self, other: &Solution) -> Vec<String> {
        self.0.differences(&other.0)
    }

    pub fn to_plain(&self) -> Outcome<String> {
        Ok(self.0.to_plain()?)
    }
}

#[wasm_bindgen]
impl Breach {
    pub fn describe(&self) -> String {
        let rules = Vec::from_iter(self.0.rules().iter().map(|rule| &rule.label));
        json!({ "rules": rules, "clues": self.0.cited(), "entries": self.0.known() }).to_string()
    }

    pub fn picture(&self) -> Outcome<Picture> {
        Ok(Picture(self.0.picture()?))
    }
}
