//! New puzzles whose layout is made up too, judged by reading their text back and counting.

use std::collections::BTreeMap;

use puz::report::Question;
use puz::{Answer, Difficulty, ErrorKind, Input, Puzzle, Redundancy, Rules, Symmetry};
use serde_json::Value as Json;

const KROPKI: &str = r#"use latin-square
clues = blank
given dots[links(board)]: Stone | blank
rule "{e}" for e in links(board) {
  let near = white_dot(digit[e[0]], digit[e[1]])
  let double = black_dot(digit[e[0]], digit[e[1]])
  if dots[e] == "w" { near } else if dots[e] == "b" { double } else { not near and not double }
}"#;

const MARKS: &str = r#"use latin-square
given thermos[_]: Thermometer
given cages[_]: Cage
rule "{t} rises" for t in thermos { thermometer(digit[t]) }
rule "{cage} adds up" for cage in cages { sum(digit[cage]) == cage.total }"#;

/// It has no example and no taste.
const ROOMS: &str = r#"board square
given rooms: regions(board)
given counts[board]: clue(0..)
find lit[board]: shading
rule { never_adjacent(lit) }
rule "{room} has {n}" for room in rooms for n in counts[room] { count(lit[room]) == n }"#;

fn rules(text: &str) -> Rules {
    Rules::genre(text).or_else(|_| Rules::from_text(text)).unwrap()
}

fn sized(text: &str, height: u32, width: u32) -> Puzzle {
    rules(text).draft(&Input::new().set("height", height).set("width", width)).unwrap()
}

/// The givens of a puzzle whose printed text has exactly one solution.
#[track_caller]
fn unique(text: &str, made: &Puzzle) -> Json {
    let read = rules(text).read(&made.to_plain().unwrap()).unwrap();
    assert_eq!(read.solutions().take(2).map(Result::unwrap).count(), 1, "{text}");
    serde_json::from_str(&read.to_json()).unwrap()
}

#[track_caller]
fn made(text: &str, (height, width): (u32, u32), symmetry: Symmetry) -> Json {
    unique(text, &sized(text, height, width).generate(1, symmetry).expect(text))
}

fn entries(grid: &Json) -> Vec<&Json> {
    grid.as_array().unwrap().iter().flat_map(|row| row.as_array().unwrap()).collect()
}

fn clue_count(grid: &Json) -> usize {
    entries(grid).iter().filter(|entry| !entry.is_null()).count()
}

fn areas(labels: &Json) -> Vec<usize> {
    let mut areas = BTreeMap::<String, usize>::new();
    entries(labels).iter().for_each(|label| *areas.entry(label.to_string()).or_default() += 1);
    areas.into_values().collect()
}

#[test]
fn every_kind_of_given_is_made_up() {
    for (text, size) in [
        ("akari", (5, 5)),
        ("dominosa", (3, 4)),
        ("galaxies", (4, 4)),
        ("hashi", (5, 5)),
        ("hitori", (4, 4)),
        ("jigsaw-sudoku", (5, 5)),
        ("kakuro", (5, 5)),
        ("kenken", (4, 4)),
        ("nonogram", (6, 5)),
        ("numberlink", (4, 4)),
        ("nurikabe", (5, 5)),
        ("star-battle", (5, 5)),
        ("tents", (5, 5)),
        ("yajilin", (5, 5)),
        ("use nurikabe\nboard hexagonal", (5, 5)),
        (
            "use shikaku\nboard square(wrap: \"across\")\ndrop rule \"Every room is a rectangle\"",
            (3, 4),
        ),
        (KROPKI, (4, 4)),
        (ROOMS, (4, 4)),
    ] {
        made(text, size, Symmetry::None);
    }
}

#[test]
fn marks_are_made_up_and_do_not_overlap() {
    let givens = made(MARKS, (5, 5), Symmetry::None);
    let marks = ["thermos", "cages"].into_iter().flat_map(|name| givens[name].as_array().unwrap());
    let mut cells =
        Vec::from_iter(marks.flat_map(|it| it["cells"].as_array().unwrap()).map(Json::to_string));
    let count = cells.len();
    cells.sort();
    cells.dedup();
    assert!(count > 0 && cells.len() == count, "{givens}");
}

#[test]
fn a_clue_of_a_region_stands_in_its_first_cell() {
    let givens = made(ROOMS, (5, 5), Symmetry::None);
    let (rooms, counts) = (entries(&givens["rooms"]), entries(&givens["counts"]));
    assert!(
        (0..25).all(|at| counts[at].is_null() || !rooms[..at].contains(&rooms[at])),
        "{givens}"
    );
}

#[test]
fn taste_is_heeded_and_changes_no_solution() {
    let text = format!(
        "{ROOMS}\ngenerate {{\nsize(4, 6)\nareas(rooms, 2..3)\nkeep(counts)\nlit[r1c1]\n}}"
    );
    let puzzle = rules(&text).draft(&Input::new()).unwrap().generate(1, Symmetry::None).unwrap();
    let (givens, solution) = (unique(ROOMS, &puzzle), puzzle.solve().unwrap().unwrap());
    let areas = areas(&givens["rooms"]);
    assert!(areas.iter().all(|area| (2..=3).contains(area)) && areas.iter().sum::<usize>() == 24);
    assert_eq!(clue_count(&givens["counts"]), areas.len());
    assert!(solution.to_plain().unwrap().starts_with("4 6\nx"));
    // Only `generate` reads it.
    assert_eq!(rules(&text).read("1 1\na\n0").unwrap().count().unwrap(), 1);
}

#[test]
fn taste_that_cannot_be_met_gives_way() {
    made("use latin-square\ngenerate { digit[r1c1] > 9 }", (3, 3), Symmetry::None);
}

#[test]
fn mistakes_in_taste_are_named() {
    for (line, message) in [
        ("keep(clue)", "`clue` is not a given"),
        ("share(clues)", "lacks an argument"),
        ("size(4)", "has 2 sizes"),
        ("share(clues, \"x\")", "expected a number or a range"),
        ("values(clues, 0..99)", "cannot hold"),
    ] {
        let error = Rules::from_text(&format!("use latin-square\ngenerate {{ {line} }}"))
            .and_then(|rules| rules.draft(&Input::new())?.generate(1, Symmetry::None))
            .unwrap_err();
        assert!(error.to_string().contains(message), "{error}");
    }
}

#[test]
fn supplied_walls_stay_and_get_their_numbers() {
    let walls = "4 4\n- - - -\n- 0 0 -\n- 0 0 0\n- - 0 0";
    let givens = unique(
        "kakuro",
        &rules("kakuro").read(walls).unwrap().generate(1, Symmetry::None).unwrap(),
    );
    let white = entries(&givens["board"]).into_iter().map(|entry| *entry == 0);
    assert!(white.eq(walls.split_whitespace().skip(2).map(|token| token == "0")), "{givens}");

    let walls = "3 3\n- - -\n- x -\n- - x";
    let givens =
        unique("akari", &rules("akari").read(walls).unwrap().generate(1, Symmetry::None).unwrap());
    let black = entries(&givens["walls"]).into_iter().map(|entry| !entry.is_null());
    assert!(black.eq(walls.split_whitespace().skip(2).map(|token| token == "x")), "{givens}");
}

#[test]
fn a_picture_gets_its_clues_or_the_cells_to_change() {
    let from = |picture: &str| {
        let draft =
            rules("nonogram").draft_for(&Input::new(), &Answer::from_text(picture).unwrap());
        draft.unwrap().generate(1, Symmetry::None)
    };
    assert_eq!(from("x x x\nx - -").unwrap().to_plain().unwrap(), "2 3\n2\n1\n1\n3\n1\n");
    // Any one cell of a diagonal pair's square settles it.
    let report = from("x -\n- x").unwrap_err().report(puz::Terminal::new());
    assert_eq!(
        report.split("if you change").nth(1).unwrap().trim().len(),
        "r1c1".len(),
        "{report}"
    );
}

#[test]
fn the_number_of_clues_is_as_asked() {
    for (text, given, range) in
        [("sudoku", "clues", 20..=20), ("sudoku", "clues", 0..=10), ("shikaku", "clues", 11..=12)]
    {
        let puzzle = sized(text, 6, 6).with_clues(range.clone()).generate(1, Symmetry::None);
        assert!(range.contains(&clue_count(&unique(text, &puzzle.unwrap())[given])), "{text}");
    }
    // A Sudoku of 4 by 4 needs four clues.
    for (range, reason) in [(0..=3, "the nearest had 4"), (17..=20, "room for only 16")] {
        let error =
            sized("sudoku", 4, 4).with_clues(range).generate(1, Symmetry::None).unwrap_err();
        assert!(error.kind() == ErrorKind::Usage && error.to_string().contains(reason), "{error}");
    }
}

#[test]
fn the_grade_is_as_asked() {
    for wanted in [Difficulty::Easy, Difficulty::Medium, Difficulty::Hard, Difficulty::Fiendish] {
        let puzzle =
            sized("sudoku", 9, 9).with_difficulty(wanted).generate(1, Symmetry::None).unwrap();
        unique("sudoku", &puzzle);
        assert_eq!(puzzle.grade().unwrap().unwrap().difficulty(), wanted);
    }
    let draft = sized("latin-square", 2, 2).with_difficulty(Difficulty::Hard);
    let error = draft.generate(1, Symmetry::None).unwrap_err();
    assert!(
        error.to_string().contains("no hard puzzle was found; the nearest was easy"),
        "{error}"
    );
}

#[test]
fn a_symmetry_holds_for_walls_regions_and_outside_clues() {
    let is_palindrome = |pattern: Vec<bool>| pattern.iter().eq(pattern.iter().rev());
    for (text, given) in [("akari", "walls"), ("nurikabe", "clues")] {
        let givens = made(text, (6, 6), Symmetry::HalfTurn);
        assert!(is_palindrome(entries(&givens[given]).iter().map(|it| it.is_null()).collect()));
    }
    let givens = made("killer-sudoku", (4, 4), Symmetry::HalfTurn);
    let cages = entries(&givens["cages"]);
    assert!((0..256).all(
        |it| (cages[it / 16] == cages[it % 16]) == (cages[15 - it / 16] == cages[15 - it % 16])
    ));
    let givens = made("skyscrapers", (4, 4), Symmetry::HalfTurn);
    for sides in [["top", "bottom"], ["left", "right"]] {
        let clues = sides.into_iter().flat_map(|side| givens[side].as_array().unwrap());
        assert!(is_palindrome(clues.map(Json::is_null).collect()), "{givens}");
    }
}

#[test]
fn a_symmetry_leaves_out_the_headings_of_a_grid() {
    let givens = made("kakuro", (6, 6), Symmetry::HalfTurn);
    let cells = entries(&givens["board"]).into_iter().enumerate();
    let white = Vec::from_iter(cells.filter(|it| it.0 > 6 && it.0 % 6 > 0).map(|it| it.1 == 0));
    assert!(white.iter().eq(white.iter().rev()), "{givens}");
    assert!(white[20..].contains(&true), "{givens}");
}

#[test]
fn threads_make_the_same_puzzles_in_the_same_order() {
    let question = Question::Generate { seed: 5, count: 6, symmetry: Symmetry::None };
    let on = |threads| {
        let reports = sized("nurikabe", 5, 5).with_threads(threads).ask(&question);
        Vec::from_iter(reports.map(|report| report.unwrap().to_json()))
    };
    let alone = on(1);
    assert!(alone.len() == 6 && alone.iter().all(|line| line.contains("\"difficulty\":")));
    assert_eq!(alone, on(3));
}

/// `redundant` answers by assumptions on open givens. Here each clue is taken out of the input instead.
#[test]
fn spare_clues_are_those_without_which_the_same_solution_is_the_only_one() {
    let mut spare_in_all = 0;
    for genre in Rules::genres() {
        let rules = rules(genre);
        let Ok(puzzle) = rules.puzzle(&Input::new()) else { continue };
        let givens: Json = serde_json::from_str(&puzzle.to_json()).unwrap();
        let is_small_grid = |grid: &Json| {
            let is_row = |row: &Json| {
                row.as_array().is_some_and(|it| Some(it.len() as u64) == givens["width"].as_u64())
            };
            grid.as_array()
                .is_some_and(|rows| rows.len() < 8 && rows.len() > 2 && rows.iter().all(is_row))
        };
        let mut grids = givens.as_object().unwrap().iter().filter(|it| is_small_grid(it.1));
        let Some((name, grid)) = grids.find(|it| clue_count(it.1) < entries(it.1).len()) else {
            continue;
        };
        if genre.contains("hex") || rules.text().contains(&format!("{name}: regions")) {
            continue;
        }
        let Redundancy::Unique(spare) = puzzle.redundancy().unwrap() else { continue };
        let (answer, width) =
            (puzzle.solve().unwrap().unwrap().to_json(), grid[0].as_array().unwrap().len());
        let clues = entries(grid).into_iter().enumerate().filter(|it| !it.1.is_null());
        for (row, col) in clues.map(|(at, _)| (at / width, at % width)).take(6) {
            let mut without = givens.clone();
            without[name][row][col] = Json::Null;
            let solutions = rules.read(&without.to_string()).and_then(|it| {
                it.solutions().take(2).map(|it| Ok(it?.to_json())).collect::<Result<Vec<_>, _>>()
            });
            let (can_go, clue) = (
                solutions.is_ok_and(|it| it == [answer.clone()]),
                format!("{name}[r{}c{}]", row + 1, col + 1),
            );
            assert_eq!(spare.each().contains(&clue), can_go, "{genre}: {clue}");
            spare_in_all += usize::from(can_go);
        }
    }
    assert!(spare_in_all > 0);
}
