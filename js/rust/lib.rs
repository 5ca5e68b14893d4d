//! The library, for `src/` to wrap. Data crosses as JSON text, and so does an error, which is thrown.

mod analysis;
mod picture;
mod puzzle;
mod rules;

use puz::{Genre, Terminal, Word};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::json;
use wasm_bindgen::prelude::*;

#[wasm_bindgen(raw_module = "../dist/host.js")]
extern "C" {
    #[wasm_bindgen(js_name = shouldStop)]
    fn should_stop() -> bool;

    #[wasm_bindgen(js_name = tellProgress)]
    fn tell_progress(progress: &str);

    #[wasm_bindgen(js_name = readFile)]
    fn read_file(path: &str) -> Option<String>;

    #[wasm_bindgen(js_name = notePanic)]
    fn note_panic(message: &str);
}

/// An error's serde form, with its `report`.
pub struct Thrown(serde_json::Value);

type Outcome<T> = Result<T, Thrown>;

impl Thrown {
    fn usage(message: impl ToString) -> Thrown {
        Thrown(json!({ "kind": "usage", "message": message.to_string() }))
    }
}

impl From<puz::Error> for Thrown {
    fn from(error: puz::Error) -> Thrown {
        let mut data = json!(error);
        data["report"] = error.report(Terminal::new()).into();
        Thrown(data)
    }
}

impl From<Thrown> for JsValue {
    fn from(Thrown(data): Thrown) -> JsValue {
        data.to_string().into()
    }
}

fn write(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("every key is a text")
}

fn read<T: DeserializeOwned>(text: &str) -> Outcome<T> {
    // The place in a text that the caller never saw would not help.
    let data: serde_json::Value = serde_json::from_str(text).map_err(Thrown::usage)?;
    serde_json::from_value(data).map_err(Thrown::usage)
}

#[wasm_bindgen(start)]
pub fn start() {
    std::panic::set_hook(Box::new(|panic| note_panic(&panic.to_string())));
}

#[wasm_bindgen]
pub fn genres(search: Option<String>) -> String {
    write(&search.map_or_else(Genre::all, |name| Genre::search(&name)))
}

#[wasm_bindgen]
pub fn format_rules(name: &str, text: &str) -> Outcome<String> {
    Ok(puz::format_rules(name, text)?)
}

#[wasm_bindgen]
pub fn words() -> String {
    write(&Word::all())
}
