//! Feeds one reader, named by `PUZ_READER`, whatever libFuzzer makes up. `fuzz/run` starts it.
//!
//! For `rules` the bytes are a rules file. For the others, the first line names a genre and the
//! rest is its input. Any error is fine, except an internal one.
#![no_main]

use std::collections::HashMap;
use std::sync::LazyLock;
use std::time::Duration;

use libfuzzer_sys::{Corpus, fuzz_target};
use puz::{Answer, Error, ErrorKind, Input, Puzzle, Rules, Terminal};

const TIME_LIMIT: Duration = Duration::from_millis(20);
/// A longer puzzle is only read: a few bytes can ask for a board that takes seconds to draw.
const LONGEST_SOLVED: usize = 4000;
/// Solving every text would leave little time for reading. Its length decides.
const SOLVED_EVERY: usize = 8;

static READER: LazyLock<String> = LazyLock::new(|| std::env::var("PUZ_READER").unwrap());
static GENRES: LazyLock<HashMap<&[u8], Rules>> = LazyLock::new(|| {
    Rules::genres().map(|name| (name.as_bytes(), Rules::genre(name).unwrap())).collect()
});

fuzz_target!(|bytes: &[u8]| -> Corpus { feed(bytes).map_or(Corpus::Reject, |()| Corpus::Keep) });

/// `None` if the bytes would not reach the reader.
fn feed(bytes: &[u8]) -> Option<()> {
    if *READER == "rules" {
        expect_no_bug(try_rules(str::from_utf8(bytes).ok()?));
        return Some(());
    }
    let line_end = bytes.iter().position(|&byte| byte == b'\n')?;
    let (rules, text) = (GENRES.get(&bytes[..line_end])?, &bytes[line_end + 1..]);
    if *READER == "f-puzzles" {
        return feed_f_puzzles(rules, text);
    }
    let has = |part: &[u8]| text.windows(part.len()).any(|window| window == part);
    let is_on_topic = match READER.as_str() {
        "text" => true,
        "link" => has(b"?"),
        "tatham" => has(b":") || has(b"#"),
        "json" => text.starts_with(b"{"),
        "non" => has(b"rows"),
        "webpbn" => has(b"<puzzle"),
        other => panic!("there is no reader called {other}"),
    };
    is_on_topic.then(|| {
        expect_no_bug(try_input(rules, text));
        expect_no_bug(try_batch(rules, text));
        expect_no_bug(try_answer(rules, text));
        expect_no_bug(Rules::for_link(&String::from_utf8_lossy(text)).map(drop));
    })
}

/// A link is hard to change and still unpack, so the seeds are links, their JSON and typed marks.
fn feed_f_puzzles(rules: &Rules, text: &[u8]) -> Option<()> {
    rules.title().filter(|&title| title == "Variant Sudoku")?;
    expect_no_bug(try_input(rules, text));
    expect_no_bug(try_batch(rules, text));
    if text.len().is_multiple_of(SOLVED_EVERY) {
        expect_no_bug(try_export(rules, text));
    }
    Some(())
}

fn try_export(rules: &Rules, text: &[u8]) -> Result<(), Error> {
    let puzzle = rules.puzzle(&Input::from_reader("input", text)?)?.with_time_limit(TIME_LIMIT);
    let again = rules.read(puzzle.to_f_puzzles()?.link()).unwrap().with_time_limit(TIME_LIMIT);
    if let Some(solution) = puzzle.solve()? {
        assert!(again.solve()?.is_some(), "through f-puzzles: {}", solution.to_json());
    }
    Ok(())
}

fn try_rules(text: &str) -> Result<(), Error> {
    let rules = Rules::from_text(text)?;
    for warning in rules.warnings() {
        warning.report(Terminal::new());
    }
    let puzzle = rules.puzzle(&Input::new())?;
    if text.len().is_multiple_of(2) { try_solving(puzzle) } else { Ok(()) }
}

fn try_input(rules: &Rules, text: &[u8]) -> Result<(), Error> {
    let puzzle = rules.puzzle(&Input::from_reader("input", text)?)?;
    let json = puzzle.to_json();
    if json.len() > LONGEST_SOLVED {
        return Ok(());
    }
    assert_eq!(rules.read(&json).unwrap().to_json(), json, "through JSON");
    if let Ok(plain) = puzzle.to_plain() {
        assert_eq!(rules.read(&plain).unwrap().to_plain().unwrap(), plain, "through plain text");
    }
    if let Ok(link) = puzzle.to_link() {
        assert_eq!(rules.read(&link).unwrap().to_link().unwrap(), link, "through a link");
    }
    if let Ok(id) = puzzle.to_game_id() {
        assert_eq!(rules.read(&id).unwrap().to_game_id().unwrap(), id, "through a game ID");
    }
    if let Ok(non) = puzzle.to_non() {
        assert_eq!(rules.read(&non).unwrap().to_non().unwrap(), non, "through .non");
    }
    if text.len().is_multiple_of(SOLVED_EVERY) { try_solving(puzzle) } else { Ok(()) }
}

fn try_batch(rules: &Rules, text: &[u8]) -> Result<(), Error> {
    for puzzle in rules.batch("batch", text, &Input::new())?.take(4) {
        expect_no_bug(puzzle.map(drop));
    }
    Ok(())
}

fn try_answer(rules: &Rules, text: &[u8]) -> Result<(), Error> {
    if matches!(READER.as_str(), "text" | "json") && text.len() % SOLVED_EVERY == 1 {
        let example = rules.puzzle(&Input::new())?.with_time_limit(TIME_LIMIT);
        example.check(&Answer::from_reader("answer", text)?)?;
    }
    Ok(())
}

fn try_solving(puzzle: Puzzle) -> Result<(), Error> {
    if let Some(solution) = puzzle.with_time_limit(TIME_LIMIT).solve()?
        && solution.to_json().len() <= LONGEST_SOLVED
    {
        solution.to_plain()?;
        let picture = solution.picture()?;
        picture.to_text(Terminal::new());
        picture.to_svg();
    }
    Ok(())
}

fn expect_no_bug(result: Result<(), Error>) {
    if let Err(error) = result {
        let report = error.report(Terminal::new());
        assert_ne!(error.kind(), ErrorKind::Internal, "{report}");
    }
}
