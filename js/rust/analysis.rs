//! What an editor asks of some rules.

use puz::analysis::{self, Position};
use wasm_bindgen::prelude::*;

use crate::rules::loader;
use crate::{Outcome, write};

#[wasm_bindgen]
pub struct Analysis(analysis::Analysis);

#[wasm_bindgen]
impl Analysis {
    #[wasm_bindgen(constructor)]
    pub fn new(name: &str, text: &str, limits: &str) -> Outcome<Analysis> {
        Ok(Analysis(loader(limits)?.analyse(name, text)))
    }

    pub fn diagnostics(&self) -> String {
        write(&self.0.diagnostics())
    }

    pub fn completions(&self, line: usize, column: usize) -> String {
        write(&self.0.completions(Position { line, column }))
    }

    pub fn hover(&self, line: usize, column: usize) -> String {
        write(&self.0.hover(Position { line, column }))
    }

    pub fn signature(&self, line: usize, column: usize) -> String {
        write(&self.0.signature(Position { line, column }))
    }
}
