//! A puzzle, its questions and their answers.

use std::collections::BTreeMap;
use std::sync::Mutex;

use puz::report::{self, Conclusion, Record, Request};
use puz::{Answer, Limits, Terminal, Value};
use pyo3::prelude::*;
use serde_json::{Map, Value as Json};

use crate::picture::Picture;
use crate::watch::{Watch, watched};
use crate::{raise, read, usage, write};

#[pyclass(frozen, module = "puz._native")]
pub struct Puzzle(pub puz::Puzzle);

#[pyclass(frozen, module = "puz._native")]
pub struct Reports {
    reports: Mutex<report::Reports>,
    watch: Watch,
    has_threads: bool,
    /// Those of the puzzle that was asked, which a request changes only for itself.
    limits: Limits,
}

#[pyclass(frozen, module = "puz._native")]
pub struct Report {
    report: report::Report,
    record: Record,
    limits: Limits,
}

#[pyclass(frozen, module = "puz._native")]
pub struct Solution(puz::Solution);

#[pymethods]
impl Puzzle {
    fn givens(&self) -> String {
        write(&self.0)
    }

    fn notices(&self) -> String {
        write(&[self.0.notes(), self.0.warnings()].concat())
    }

    fn fields(&self, py: Python<'_>) -> PyResult<String> {
        watched(py, &self.0, |puzzle| Ok(write(&puzzle.fields()?)))
    }

    fn with_entry(&self, given: &str, key: &str, value: &str) -> PyResult<Puzzle> {
        let mut puzzle = self.0.clone();
        puzzle.set_entry(given, read::<Value>(key)?, read::<Value>(value)?).map_err(raise)?;
        Ok(Puzzle(puzzle))
    }

    fn with_givens(&self, givens: &str) -> PyResult<Puzzle> {
        let (mut puzzle, givens) = (self.0.clone(), read::<BTreeMap<String, Value>>(givens)?);
        puzzle.set(givens.iter().map(|(name, it)| (name.as_str(), it.clone()))).map_err(raise)?;
        Ok(Puzzle(puzzle))
    }

    fn picture(&self, py: Python<'_>) -> PyResult<Picture> {
        watched(py, &self.0, |puzzle| puzzle.picture()).map(Picture)
    }

    fn sketch(&self, py: Python<'_>, answer: Option<&str>) -> PyResult<Picture> {
        let answer = answer.map(Answer::from_text).transpose().map_err(raise)?;
        watched(py, &self.0, |puzzle| puzzle.sketch(answer.as_ref())).map(Picture)
    }

    fn ask(&self, request: &str, cancel: Option<Py<PyAny>>) -> PyResult<Reports> {
        let request: Map<String, Json> = read(request)?;
        let has_threads = request.get("threads").is_some_and(|it| !it.is_null() && *it != 1);
        let (request, watch) = (Request::try_from(request).map_err(raise)?, Watch::new(cancel));
        let reports = Mutex::new(watch.over(&self.0).request(&request));
        Ok(Reports { reports, watch, has_threads, limits: self.0.limits() })
    }
}

#[pymethods]
impl Reports {
    /// The summary of a whole list has no record, and counts as its end.
    fn take(&self, py: Python<'_>) -> PyResult<Option<Report>> {
        let next = || -> Result<_, puz::Error> {
            let Ok(mut reports) = self.reports.try_lock() else { return Ok(None) };
            let report = reports.next().transpose()?;
            let limits = self.limits;
            Ok(Some(
                report.and_then(|report| Some(Report { record: report.record()?, report, limits })),
            ))
        };
        let watch = &self.watch;
        let taken = if self.has_threads { watch.run_beside(py, next) } else { watch.run(py, next) };
        taken?.map_err(raise)?.ok_or_else(|| usage("this question is being answered already"))
    }
}

#[pymethods]
impl Report {
    fn is_stopped(&self) -> bool {
        self.report.conclusion() == Conclusion::Stopped
    }

    fn record(&self) -> String {
        write(&self.record)
    }

    fn entries(&self) -> String {
        write(&self.record.entries())
    }

    fn solutions(&self) -> Vec<Solution> {
        self.record.solutions().iter().cloned().map(Solution).collect()
    }

    fn puzzle(&self) -> Option<Puzzle> {
        Some(Puzzle(self.report.puzzle()?.clone().with_limits(self.limits)))
    }

    fn picture(&self, py: Python<'_>) -> PyResult<Picture> {
        py.detach(|| self.report.picture()).map(Picture).map_err(raise)
    }

    fn to_text(&self, py: Python<'_>) -> PyResult<String> {
        py.detach(|| self.report.to_text(Terminal::new())).map_err(raise)
    }

    fn to_plain(&self, py: Python<'_>) -> PyResult<String> {
        py.detach(|| self.report.to_plain()).map_err(raise)
    }

    fn aside(&self) -> Option<String> {
        self.report.aside()
    }
}

#[pymethods]
impl Solution {
    fn values(&self) -> String {
        write(&self.0)
    }

    fn objective(&self) -> Option<i64> {
        self.0.objective()
    }

    fn picture(&self, py: Python<'_>, beside: Option<Py<Solution>>) -> PyResult<Picture> {
        let draw = || match &beside {
            Some(other) => self.0.picture_beside(&other.get().0),
            None => self.0.picture(),
        };
        py.detach(draw).map(Picture).map_err(raise)
    }

    fn differences(&self, other: &Solution) -> Vec<String> {
        self.0.differences(&other.0)
    }

    fn to_plain(&self, py: Python<'_>) -> PyResult<String> {
        py.detach(|| self.0.to_plain()).map_err(raise)
    }
}
