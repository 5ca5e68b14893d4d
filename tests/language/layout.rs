//! The layout is as docs/architecture.md says.

use std::fs;
use std::path::{Path, PathBuf};

const LAYERS: [&str; 13] = [
    "diagnostic",
    "syntax",
    "board",
    "model",
    "input",
    "compile",
    "engine",
    "propagators",
    "lower",
    "solve",
    "setter",
    "render",
    "api",
];

fn files(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths.flat_map(|path| if path.is_dir() { files(&path) } else { vec![path] }).collect()
}

fn may_import(layer: &str, other: &str) -> bool {
    let rank = |name| LAYERS.iter().position(|&each| each == name);
    match (layer, other) {
        ("engine", _) => other == "engine",
        ("propagators", _) => matches!(other, "engine" | "propagators"),
        ("model" | "lower", "syntax") | ("render", "engine" | "propagators" | "lower") => false,
        _ => rank(other) <= rank(layer),
    }
}

#[test]
fn imports_run_one_way() {
    for layer in LAYERS {
        for path in files(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src").join(layer)) {
            let text = fs::read_to_string(&path).unwrap();
            let is_test = path.file_stem().is_some_and(|stem| stem == "tests" || stem == "testing");
            let code =
                if is_test { "" } else { text.split("#[cfg(test)]\nmod tests {").next().unwrap() };
            for other in LAYERS.iter().filter(|other| code.contains(&format!("crate::{other}"))) {
                assert!(may_import(layer, other), "{} imports {other}", path.display());
            }
        }
    }
}
