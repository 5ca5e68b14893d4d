//! Rules, and the puzzles that they read.

use std::collections::{BTreeMap, HashMap};
use std::path::PathBuf;

use puz::{Answer, Difficulty, Input, Loader, Value};
use pyo3::prelude::*;
use serde_json::json;

use crate::puzzle::Puzzle;
use crate::{raise, read, usage};

#[pyclass(frozen, module = "puz._native")]
pub struct Rules(puz::Rules);

/// The name and the bytes of a text.
type Source<'a> = (String, &'a [u8]);

#[pymethods]
impl Rules {
    #[staticmethod]
    fn from_text(
        py: Python<'_>,
        name: &str,
        text: &str,
        files: HashMap<String, String>,
    ) -> PyResult<Rules> {
        let load = || Loader::new().files(|path| files.get(path).cloned()).text(name, text);
        py.detach(load).map(Rules).map_err(raise)
    }

    #[staticmethod]
    fn from_file(py: Python<'_>, path: PathBuf) -> PyResult<Rules> {
        py.detach(|| puz::Rules::from_file(path)).map(Rules).map_err(raise)
    }

    #[staticmethod]
    fn genre(py: Python<'_>, name: &str) -> PyResult<Rules> {
        py.detach(|| puz::Rules::genre(name)).map(Rules).map_err(raise)
    }

    #[staticmethod]
    fn for_link(py: Python<'_>, link: &str) -> PyResult<Option<Rules>> {
        Ok(py.detach(|| puz::Rules::for_link(link)).map_err(raise)?.map(Rules))
    }

    fn describe(&self) -> String {
        let rules = &self.0;
        let description = json!({
            "title": rules.title(), "other_names": rules.other_names(),
            "description": rules.description(), "givens": rules.givens(),
            "example": rules.example(), "text": rules.text(), "warnings": rules.warnings(),
        });
        description.to_string()
    }

    fn puzzle(&self, py: Python<'_>, source: Option<Source<'_>>, givens: &str) -> PyResult<Puzzle> {
        let givens = read(givens)?;
        py.detach(|| self.0.puzzle(&input(source, givens)?)).map(Puzzle).map_err(raise)
    }

    /// The puzzle that a request to generate starts from.
    fn draft(
        &self,
        py: Python<'_>,
        source: Option<Source<'_>>,
        givens: &str,
        answer: Option<&str>,
        difficulty: Option<&str>,
        clues: Option<(usize, usize)>,
    ) -> PyResult<Puzzle> {
        let (givens, difficulty) = (read(givens)?, difficulty.map(grade).transpose()?);
        let draft = py.detach(|| match answer {
            Some(text) => self.0.draft_for(&input(source, givens)?, &Answer::from_text(text)?),
            None => self.0.draft(&input(source, givens)?),
        });
        let draft =
            difficulty.into_iter().fold(draft.map_err(raise)?, puz::Puzzle::with_difficulty);
        let clues = clues.map(|(least, most)| least..=most);
        Ok(Puzzle(clues.into_iter().fold(draft, puz::Puzzle::with_clues)))
    }

    /// Each puzzle, or in its place an exception.
    fn batch(&self, py: Python<'_>, source: Source<'_>, givens: &str) -> PyResult<Vec<Py<PyAny>>> {
        let ((name, bytes), shared) = (source, input(None, read(givens)?).map_err(raise)?);
        let puzzles = py.detach(|| self.0.batch(&name, bytes, &shared).map(Vec::from_iter));
        let item = |puzzle: Result<_, _>| match puzzle {
            Ok(puzzle) => Py::new(py, Puzzle(puzzle)).map(Py::into_any),
            Err(error) => Ok(raise(error).into_value(py).into_any()),
        };
        puzzles.map_err(raise)?.into_iter().map(item).collect()
    }
}

fn grade(name: &str) -> PyResult<Difficulty> {
    let all = [Difficulty::Easy, Difficulty::Medium, Difficulty::Hard, Difficulty::Fiendish];
    let grade = all.into_iter().find(|grade| grade.to_string() == name);
    grade.ok_or_else(|| usage("a difficulty is `easy`, `medium`, `hard` or `fiendish`"))
}

fn input(source: Option<Source<'_>>, givens: BTreeMap<String, Value>) -> Result<Input, puz::Error> {
    let text = source.map_or(Ok(Input::new()), |(name, bytes)| Input::from_reader(name, bytes))?;
    Ok(givens.into_iter().fold(text, |input, (name, value)| input.set(&name, value)))
}
