//! Lists the `.puz` files to embed, so that adding a genre or a library file takes no Rust. It also
//! indexes them, with the language's own grammar, so that start-up does not slow down as they grow,
//! and packs their tokens, so that no run has to find those.

use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::{env, fs, io};

use pest::Parser;
use pest::iterators::Pair;

#[derive(pest_derive::Parser)]
#[grammar = "grammar/puz.pest"]
struct Grammar;

#[path = "src/syntax/tokens.rs"]
mod tokens;

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=puzzles");
    link_for_quick_start()?;
    // Paths are relative, since a copy of the crate elsewhere may reuse this output.
    let puzzles = PathBuf::from("puzzles");
    let library = puzzles.join("lib");
    // Each other folder is a family of genres.
    let mut genres = entries(&puzzles)?;
    for family in genres.clone().iter().filter(|path| path.is_dir() && **path != library) {
        genres.extend(entries(family)?);
    }
    let codecs = rules_files(entries(&library.join("formats"))?);
    let (genres, library) = (rules_files(genres), rules_files(entries(&library)?));
    let code = table("GENRES", &genres) + &families(&genres) + &table("LIBRARY", &library);
    let code = code + &table("CODECS", &codecs) + &formats(&genres)?;
    let mut packed = Vec::new();
    let code = code + &index("LIBRARY_ITEMS", &library, &mut packed)?;
    let code = code + &index("CODEC_ITEMS", &codecs, &mut packed)?;
    let places = genres.iter().map(|path| pack(&fs::read_to_string(path)?, &mut packed));
    let places = places.collect::<io::Result<Vec<_>>>()?;
    let code = code + &format!("const GENRE_TOKENS: &[[usize; 2]] = &{places:?};\n");
    write_if_changed("tokens.bin", &packed)?;
    write_if_changed("embedded.rs", code.as_bytes())
}

/// Start-up is mostly page faults. So the functions of a usual run lie together, no address is left
/// to relocate, and the unwinder is linked in. That is left out unless the linker is Rust's default.
fn link_for_quick_start() -> io::Result<()> {
    const HOT_FUNCTIONS: &str = "src/cli/hot_functions.txt";
    println!("cargo::rerun-if-changed={HOT_FUNCTIONS}");
    let setting = |name| env::var(name).unwrap_or_default();
    let is_usual = ["HOST", "TARGET"].map(setting) == ["x86_64-unknown-linux-gnu"; 2]
        && ["RUSTC_LINKER", "CARGO_ENCODED_RUSTFLAGS"].map(setting) == [""; 2];
    if !is_usual || setting("PROFILE") != "release" {
        return Ok(());
    }
    let mut script = "SECTIONS { .text.hot : {\n".to_owned();
    let list = fs::read_to_string(HOT_FUNCTIONS)?;
    let names = list.lines().filter(|line| !line.starts_with('#'));
    // A name ends in a hash, which tells the copies of a generic function apart. Another compiler
    // gives other hashes, so every copy follows.
    let stems = names.clone().filter_map(|name| Some(&name[..name.rfind("17h")? + 3]));
    for name in names.chain(stems) {
        let _ = writeln!(script, "*(.text.{name}* .text.unlikely.{name}*)");
    }
    write_if_changed("order.ld", (script + "} } INSERT BEFORE .text;\n").as_bytes())?;
    let script = format!("{}/order.ld", setting("OUT_DIR"));
    let unwinder = "-Wl,--whole-archive,-l:libgcc_eh.a,--no-whole-archive";
    for argument in ["-T", &script, "-no-pie", unwinder] {
        println!("cargo::rustc-link-arg-bins={argument}");
    }
    Ok(())
}

fn write_if_changed(name: &str, bytes: &[u8]) -> io::Result<()> {
    let target = PathBuf::from(env::var_os("OUT_DIR").expect("Cargo sets it")).join(name);
    if fs::read(&target).is_ok_and(|old| old == bytes) {
        return Ok(());
    }
    fs::write(target, bytes)
}

/// Adds the tokens of a text, and gives where they start and end.
fn pack(text: &str, packed: &mut Vec<u8>) -> io::Result<[usize; 2]> {
    let start = packed.len();
    let tokens = tokens::tokenize(text).map_err(|_| io::Error::other("a file is too deep"))?;
    packed.extend(tokens.into_iter().flat_map(tokens::Token::pack));
    Ok([start, packed.len()])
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

/// The tests report any error in the text.
fn statements(text: &str) -> io::Result<impl Iterator<Item = Pair<'_, Rule>>> {
    let file = Grammar::parse(Rule::file, text).map_err(io::Error::other)?;
    Ok(file.flat_map(Pair::into_inner))
}

/// The name of each `def`, `let` and `type`, and its span from the end of the statement before.
fn index(constant: &str, library: &[PathBuf], packed: &mut Vec<u8>) -> io::Result<String> {
    let mut code = format!("const {constant}: &[LibraryItem] = &[\n");
    for (file, path) in library.iter().enumerate() {
        let (text, mut start) = (fs::read_to_string(path)?, 0);
        for statement in statements(&text)? {
            let (rule, end) = (statement.as_rule(), statement.as_span().end());
            let name = statement.into_inner().flatten().find(|it| it.as_rule() == Rule::name);
            if let (Rule::def | Rule::binding | Rule::alias, Some(name)) = (rule, name) {
                let (name, is_function) = (name.as_str(), rule == Rule::def);
                let tokens = pack(&text[start..end], packed)?;
                let _ = writeln!(
                    code,
                    "    LibraryItem {{ name: {name:?}, is_function: {is_function}, file: {file}, \
                     span: Span {{ start: {start}, end: {end} }}, tokens: {tokens:?} }},"
                );
            }
            start = end;
        }
    }
    Ok(code + "];\n")
}

/// The site and the names of each `format` statement.
fn formats(genres: &[PathBuf]) -> io::Result<String> {
    let mut code = "const FORMATS: &[StatedFormat] = &[\n".to_owned();
    for path in genres {
        let (text, genre) = (fs::read_to_string(path)?, path.file_stem().unwrap_or_default());
        let is_format = |it: &Pair<Rule>| matches!(it.as_rule(), Rule::format | Rule::puzzlink);
        for statement in statements(&text)?.filter(is_format) {
            let parts =
                |rule| statement.clone().into_inner().filter(move |it| it.as_rule() == rule);
            let site = parts(Rule::genre).next().map_or("puzzlink", |site| site.as_str());
            let names: Vec<_> = parts(Rule::string).map(|it| it.into_inner().as_str()).collect();
            let _ = writeln!(
                code,
                "    StatedFormat {{ genre: {genre:?}, site: {site:?}, names: &{names:?} }},"
            );
        }
    }
    Ok(code + "];\n")
}
