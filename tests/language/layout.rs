//! The layout is as docs/architecture.md says.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

/// Each module, with all that it may import.
const LAYERS: [(&str, &str); 17] = [
    ("stack", ""),
    ("diagnostic", ""),
    ("syntax", "stack diagnostic"),
    ("formatter", "stack diagnostic syntax"),
    ("board", ""),
    ("value", "diagnostic board"),
    ("model", "diagnostic board value"),
    ("compile", "stack diagnostic syntax board value model"),
    ("formats", "stack diagnostic syntax board value model compile"),
    ("engine", ""),
    ("propagators", "engine"),
    ("lower", "stack board value model engine propagators"),
    ("flatzinc", "board value model engine"),
    ("solve", "diagnostic board value model engine lower"),
    ("setter", "diagnostic board value model compile formats engine lower solve"),
    ("render", "diagnostic board value model compile setter"),
    (
        "api",
        "diagnostic syntax formatter board value model compile formats engine flatzinc solve setter render",
    ),
];

/// These may use anything that they can reach: `cli` is in another crate, and `cross_check` is a test.
const OUTSIDE: [&str; 4] = ["cli", "cross_check", "lib.rs", "main.rs"];

fn source() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("src")
}

fn files(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths.flat_map(|path| if path.is_dir() { files(&path) } else { vec![path] }).collect()
}

/// What follows each path to the crate's root, in a module that is `depth` below it. A group or a
/// glob there comes out as an empty name, which no layer may import.
fn imports(code: &str, depth: usize) -> BTreeSet<String> {
    let code: String = code.lines().filter(|line| !line.trim_start().starts_with("//")).collect();
    let name = |rest: &str| rest.chars().take_while(|&c| c == '_' || c.is_alphanumeric()).collect();
    let roots = ["crate::".to_owned(), "super::".repeat(depth)];
    roots.iter().flat_map(|root| code.split(root.as_str()).skip(1).map(name)).collect()
}

#[test]
fn imports_are_found_however_they_are_written() {
    let code = "use crate::model::Node;\n// crate::api\nsuper::super::solve::go(super::own);\nuse crate::{a, b};";
    assert_eq!(Vec::from_iter(imports(code, 2)), ["", "model", "solve"]);
}

#[test]
fn every_module_is_a_layer_that_may_import_only_earlier_ones() {
    let known = LAYERS.iter().map(|layer| layer.0).chain(OUTSIDE).map(str::to_owned);
    let found = fs::read_dir(source()).unwrap().map(|it| it.unwrap().file_name().into_string());
    assert_eq!(BTreeSet::from_iter(known), found.map(Result::unwrap).collect());
    for (rank, (layer, allowed)) in LAYERS.iter().enumerate() {
        let is_earlier = |other| LAYERS[..rank].iter().any(|earlier| earlier.0 == other);
        assert!(allowed.split_whitespace().all(is_earlier), "{layer}");
    }
}

#[test]
fn imports_run_one_way() {
    let mut faults = Vec::new();
    for (layer, allowed) in LAYERS {
        for path in files(&source().join(layer)) {
            let module = path.strip_prefix(source()).unwrap().with_extension("");
            if module
                .iter()
                .any(|part| ["tests", "testing", "snapshots"].map(Some).contains(&part.to_str()))
            {
                continue;
            }
            let text = fs::read_to_string(&path).unwrap().replace('\r', "");
            let code = text.split("#[cfg(test)]\nmod tests {").next().unwrap();
            let depth = module.iter().filter(|&part| part != "mod").count();
            for other in imports(code, depth) {
                if other != layer && !allowed.split_whitespace().any(|each| each == other) {
                    faults.push(format!("{} imports `{other}`", module.display()));
                }
            }
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

/// The standard clock panics in WebAssembly. That of `web-time` is the same type everywhere else.
#[test]
fn the_library_reads_no_clock_that_a_browser_lacks() {
    for path in LAYERS.iter().flat_map(|(layer, _)| files(&source().join(layer))) {
        let text = fs::read_to_string(&path).unwrap();
        let is_clock = |line: &str| {
            line.contains("std::time") && (line.contains("Instant") || line.contains("SystemTime"))
        };
        assert!(path.ends_with("tests.rs") || !text.lines().any(is_clock), "{}", path.display());
    }
}
