//! No text and no position may make the analysis panic, or point outside a file.

use puz::analysis::{Analysis, Position, built_in_text};

use super::{analyse, end_of, slice};

const GENRES: [&str; 4] = ["yajilin", "zebra", "quento", "killer-sudoku"];

fn ask_about_the_text(analysis: &Analysis) {
    for found in analysis.diagnostics() {
        let labels = found.problem.labels.iter().map(|label| &label.location);
        for at in labels.chain([&found.location]).chain(found.fix.iter().map(|it| &it.location)) {
            slice(analysis, at);
        }
    }
    for symbol in analysis.outline() {
        assert!(slice(analysis, &symbol.location).contains(slice(analysis, &symbol.name_location)));
        assert!(!symbol.name.trim().is_empty());
    }
}

fn ask_about(analysis: &Analysis, cursor: Position) {
    let references = analysis.references(cursor, &[]);
    let mut names = references.iter().map(|it| slice(analysis, &it.location));
    let first = names.next();
    assert!(names.all(|name| Some(name) == first), "{cursor:?}");
    let hover = analysis.hover(cursor).map(|it| it.location);
    for at in hover.into_iter().chain(analysis.definition(cursor)).chain(analysis.renamable(cursor))
    {
        slice(analysis, &at);
    }
    if let Some(offered) = analysis.completions(cursor) {
        assert!(!slice(analysis, &offered.location).contains('\n'));
    }
    if let Some(signature) = analysis.signature(cursor) {
        assert!(signature.active.is_none_or(|active| active < signature.parameters.len()));
    }
}

fn ends(text: &str) -> impl Iterator<Item = usize> {
    text.char_indices().map(|it| it.0).chain([text.len()])
}

/// Without the comments, in which little happens.
fn code(genre: &str) -> String {
    let lines = built_in_text(genre).unwrap().lines().filter(|line| !line.starts_with('#'));
    lines.flat_map(|line| [line, "\n"]).collect()
}

#[test]
fn every_position_of_a_genre_can_be_asked_about() {
    for text in GENRES.map(code) {
        let analysis = analyse("main.puz", &text);
        ends(&text).for_each(|end| ask_about(&analysis, end_of(&text[..end])));
    }
}

#[test]
fn so_can_a_genre_that_is_cut_short_anywhere() {
    for text in GENRES.map(code) {
        for end in ends(&text).step_by(5) {
            let analysis = analyse("main.puz", &text[..end]);
            ask_about_the_text(&analysis);
            // Only the last statement differs from those of the whole text.
            let positions =
                ends(&text[..end]).filter(|&at| at + 3 > end || end % 200 == 0 && at + 200 > end);
            positions.for_each(|at| ask_about(&analysis, end_of(&text[..at])));
        }
    }
}

#[test]
fn renaming_any_name_of_a_genre_leaves_it_without_errors() {
    for text in GENRES.into_iter().chain(["heyawake", "sudoku", "magnets"]).map(code) {
        let analysis = analyse("main.puz", &text);
        let cursors = ends(&text).map(|end| end_of(&text[..end]));
        let is_declaration = |&cursor: &Position| {
            let found = analysis.renamable(cursor).ok().zip(analysis.definition(cursor));
            found.is_some_and(|(name, home)| name == home && name.column == cursor.column)
        };
        let declarations: Vec<_> = cursors.filter(is_declaration).collect();
        assert!(!declarations.is_empty());
        for cursor in declarations {
            analysis.rename(cursor, "füße", &[]).unwrap();
        }
    }
}

#[test]
fn odd_texts_and_positions_are_harmless() {
    let deep = |open: &str| format!("let a = {}", open.repeat(300));
    let odd = [
        "",
        "\n",
        "\u{feff}",
        "\0",
        "\"",
        "\"{\"{",
        "\"\"\"",
        "}",
        ".",
        "x.",
        "é.é(é",
        "a\u{301}(",
        "use \"main.puz\"",
    ];
    for text in odd.map(String::from).into_iter().chain(["(", "[", "f(", "\"{"].map(deep)) {
        let analysis = analyse("main.puz", &text);
        ask_about_the_text(&analysis);
        for line in [0, 1, 2, usize::MAX] {
            for column in [0, 1, 2, 3, 4, 5, 200, usize::MAX] {
                ask_about(&analysis, Position { line, column });
            }
        }
    }
}
