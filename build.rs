//! Lists the `.puz` files to embed, so that adding a genre or a library file takes no Rust.

use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::{env, fs, io};

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=puzzles");
    // Paths are relative, since a copy of the crate elsewhere may reuse this output.
    let puzzles = PathBuf::from("puzzles");
    let library = puzzles.join("lib");
    // Each other folder is a family of genres.
    let mut genres = entries(&puzzles)?;
    for family in genres.clone().iter().filter(|path| path.is_dir() && **path != library) {
        genres.extend(entries(family)?);
    }
    let code = table("GENRES", genres) + &table("LIBRARY", entries(&library)?);
    let target = PathBuf::from(env::var_os("OUT_DIR").expect("Cargo sets it")).join("embedded.rs");
    if fs::read_to_string(&target).is_ok_and(|old| old == code) {
        return Ok(());
    }
    fs::write(target, code)
}

fn entries(folder: &Path) -> io::Result<Vec<PathBuf>> {
    fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect()
}

/// A constant that holds the name and text of each `.puz` file among some paths, sorted by name.
fn table(name: &str, mut paths: Vec<PathBuf>) -> String {
    paths.retain(|path| path.extension().is_some_and(|extension| extension == "puz"));
    paths.sort_by(|a, b| a.file_stem().cmp(&b.file_stem()));
    let mut code = format!("const {name}: &[(&str, &str)] = &[\n");
    for path in paths {
        let stem = path.file_stem().unwrap_or_default().to_string_lossy();
        let file = format!(r#"concat!(env!("CARGO_MANIFEST_DIR"), "/", {path:?})"#);
        let _ = writeln!(code, "    ({stem:?}, include_str!({file})),");
    }
    code + "];\n"
}
