//! Lists the `.puz` files to embed, so that adding a genre or a library file takes no Rust. It also
//! indexes the library, so that start-up does not slow down as that grows.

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
    let (genres, library) = (rules_files(genres), rules_files(entries(&library)?));
    let code = table("GENRES", &genres) + &families(&genres) + &table("LIBRARY", &library);
    let code = code + &index(&library)?;
    let target = PathBuf::from(env::var_os("OUT_DIR").expect("Cargo sets it")).join("embedded.rs");
    if fs::read_to_string(&target).is_ok_and(|old| old == code) {
        return Ok(());
    }
    fs::write(target, code)
}

fn entries(folder: &Path) -> io::Result<Vec<PathBuf>> {
    fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect()
}

/// Sorted by name.
fn rules_files(mut paths: Vec<PathBuf>) -> Vec<PathBuf> {
    paths.retain(|path| path.extension().is_some_and(|extension| extension == "puz"));
    paths.sort_by(|a, b| a.file_stem().cmp(&b.file_stem()));
    paths
}

/// A constant that holds the name and text of each file.
fn table(name: &str, paths: &[PathBuf]) -> String {
    let mut code = format!("const {name}: &[(&str, &str)] = &[\n");
    for path in paths {
        let stem = path.file_stem().unwrap_or_default().to_string_lossy();
        let file = format!(r#"concat!(env!("CARGO_MANIFEST_DIR"), "/", {path:?})"#);
        let _ = writeln!(code, "    ({stem:?}, include_str!({file})),");
    }
    code + "];\n"
}

/// The folder of each genre. Those in none are classics.
fn families(genres: &[PathBuf]) -> String {
    let folder = |path: &PathBuf| match &path.iter().collect::<Vec<_>>()[..] {
        [_, folder, _] => folder.to_string_lossy().into_owned(),
        _ => "classics".into(),
    };
    format!("const FAMILIES: &[&str] = &{:?};\n", genres.iter().map(folder).collect::<Vec<_>>())
}

/// Each statement of the library starts a line with `def`, `let` or `type`, below its `##` lines.
fn index(library: &[PathBuf]) -> io::Result<String> {
    let mut code = "const LIBRARY_ITEMS: &[LibraryItem] = &[\n".to_owned();
    for (file, path) in library.iter().enumerate() {
        let text = fs::read_to_string(path)?;
        let (mut offset, mut doc_start, mut items) = (0, None, Vec::new());
        for line in text.split_inclusive('\n') {
            if let Some(rest) =
                ["def ", "let ", "type "].iter().find_map(|it| line.strip_prefix(it))
            {
                let name = rest.split(['(', '[', ' ', ':']).next().unwrap_or(rest);
                items.push((name, line.starts_with("def "), doc_start.unwrap_or(offset)));
            }
            doc_start = if line.starts_with("##") { doc_start.or(Some(offset)) } else { None };
            offset += line.len();
        }
        let ends = items.iter().skip(1).map(|item| item.2).chain([text.len()]);
        for ((name, is_function, start), end) in items.iter().zip(ends) {
            let _ = writeln!(
                code,
                "    LibraryItem {{ name: {name:?}, is_function: {is_function}, file: {file}, \
                 span: Span {{ start: {start}, end: {end} }} }},"
            );
        }
    }
    Ok(code + "];\n")
}
