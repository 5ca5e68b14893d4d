//! Rules, and the puzzles that they read.

use std::collections::BTreeMap;
use std::time::Duration;

use puz::{Input, Limits, Loader, Value};
use serde::Deserialize;
use serde_json::json;
use wasm_bindgen::prelude::*;

use crate::puzzle::Puzzle;
use crate::{Outcome, Thrown, read, read_file, write};

#[wasm_bindgen]
pub struct Rules(puz::Rules);

/// Each puzzle of a batch that has not been taken yet, or its error.
#[wasm_bindgen]
pub struct Batch(std::vec::IntoIter<Result<puz::Puzzle, puz::Error>>);

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Stated {
    time_limit: Option<f64>,
    memory_limit: Option<usize>,
    call_depth: Option<usize>,
}

/// One that asks the host for files.
pub fn loader(limits: &str) -> Outcome<Loader<'static>> {
    let (stated, mut limits): (Stated, _) = (read(limits)?, Limits::default());
    let time = stated.time_limit.map(Duration::try_from_secs_f64).transpose();
    limits.time = time.map_err(Thrown::usage)?;
    limits.memory = stated.memory_limit.unwrap_or(limits.memory);
    limits.call_depth = stated.call_depth.unwrap_or(limits.call_depth);
    Ok(Loader::new().files(read_file).limits(limits))
}

fn input(name: &str, bytes: Option<Vec<u8>>, set: &str) -> Outcome<Input> {
    let text = bytes.map_or(Ok(Input::new()), |bytes| Input::from_reader(name, &bytes[..]))?;
    let values: BTreeMap<String, Value> = read(set)?;
    Ok(values.into_iter().fold(text, |input, (name, value)| input.set(&name, value)))
}

#[wasm_bindgen]
impl Rules {
    pub fn from_text(name: &str, text: &str, limits: &str) -> Outcome<Rules> {
        Ok(Rules(loader(limits)?.text(name, text)?))
    }

    pub fn genre(name: &str, limits: &str) -> Outcome<Rules> {
        Ok(Rules(loader(limits)?.genre(name)?))
    }

    pub fn for_link(link: &str) -> Outcome<Option<Rules>> {
        Ok(puz::Rules::for_link(link)?.map(Rules))
    }

    pub fn describe(&self) -> String {
        let rules = &self.0;
        let description = json!({
            "title": rules.title(), "other_names": rules.other_names(),
            "description": rules.description(), "givens": rules.givens(),
            "example": rules.example(), "source": rules.text(), "warnings": rules.warnings(),
        });
        description.to_string()
    }

    pub fn lint(&self) -> String {
        write(&self.0.lint())
    }

    pub fn puzzle(&self, name: &str, bytes: Option<Vec<u8>>, set: &str) -> Outcome<Puzzle> {
        Ok(Puzzle(self.0.puzzle(&input(name, bytes, set)?)?))
    }

    pub fn draft(&self, name: &str, bytes: Option<Vec<u8>>, set: &str) -> Outcome<Puzzle> {
        Ok(Puzzle(self.0.draft(&input(name, bytes, set)?)?))
    }

    pub fn restore(&self, saved: &str) -> Outcome<Puzzle> {
        Ok(Puzzle(self.0.restore(saved)?))
    }

    pub fn batch(&self, name: &str, bytes: &[u8], set: &str) -> Outcome<Batch> {
        Ok(Batch(Vec::from_iter(self.0.batch(name, bytes, &input(name, None, set)?)?).into_iter()))
    }
}

#[wasm_bindgen]
impl Batch {
    pub fn take(&mut self) -> Outcome<Option<Puzzle>> {
        Ok(self.0.next().transpose()?.map(Puzzle))
    }
}
