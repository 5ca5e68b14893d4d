//! The library, for `puz/` to wrap. Data crosses as JSON text, and so does an error.

mod picture;
mod puzzle;
mod rules;
mod watch;

use puz::{Genre, Terminal, Word};
use pyo3::prelude::*;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::json;

#[pymodule]
mod _native {
    #[pymodule_export]
    use super::picture::{Picture, book};
    #[pymodule_export]
    use super::puzzle::{Puzzle, Report, Reports, Solution};
    #[pymodule_export]
    use super::rules::Rules;
    #[pymodule_export]
    use super::{format_rules, genres, words};

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}

#[pyfunction]
fn genres(search: Option<&str>) -> String {
    write(&search.map_or_else(Genre::all, Genre::search))
}

#[pyfunction]
fn words() -> String {
    write(&Word::all())
}

#[pyfunction]
fn format_rules(name: &str, text: &str) -> PyResult<String> {
    puz::format_rules(name, text).map_err(raise)
}

/// The exception of the error's kind, with its serde form and its report.
fn raise(error: puz::Error) -> PyErr {
    let mut data = json!(error);
    data["report"] = error.report(Terminal::new()).into();
    exception(&data)
}

fn usage(message: impl ToString) -> PyErr {
    exception(&json!({ "kind": "usage", "message": message.to_string() }))
}

fn exception(data: &serde_json::Value) -> PyErr {
    Python::attach(|py| {
        let made = py.import("puz._errors").and_then(|it| it.call_method1("read", (write(data),)));
        made.map_or_else(|failure| failure, PyErr::from_value)
    })
}

fn write(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("every key is a text")
}

fn read<T: DeserializeOwned>(text: &str) -> PyResult<T> {
    // The place in a text that the caller never saw would not help.
    let data: serde_json::Value = serde_json::from_str(text).map_err(usage)?;
    serde_json::from_value(data).map_err(usage)
}
