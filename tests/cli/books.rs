//! PDF files.

use super::*;

const UNIQUE: &str = "1.3....2.1..4...\n";

/// The size of each page, in whole points.
fn pages(folder: &Folder) -> Vec<[u32; 2]> {
    let bytes = fs::read(folder.0.path().join("book.pdf")).unwrap();
    let text = String::from_utf8_lossy(&bytes);
    let size = |rest: &str| {
        let numbers = rest.trim_start_matches([' ', '[']).split([' ', ']']).skip(2).take(2);
        let numbers: Vec<_> = numbers.map(|it| it.parse::<f64>().unwrap() as u32).collect();
        [numbers[0], numbers[1]]
    };
    text.split("/MediaBox").skip(1).map(size).collect()
}

#[test]
fn a_batch_fills_pages_and_then_has_its_answers() {
    let folder = Folder::with("use sudoku");
    let (a4, letter) = ([595, 841], [612, 792]);
    for (options, expected) in [
        ("", vec![a4; 3]),
        ("--unsolved", vec![a4; 2]),
        ("--paper letter --per-page 2 --title <b>&", vec![letter; 5]),
    ] {
        let run =
            folder.run(&format!("rules.puz - --batch -o book.pdf {options}"), &UNIQUE.repeat(7));
        assert_eq!((run.status, pages(&folder)), (0, expected), "{run:?}");
    }
}

#[test]
fn a_puzzle_without_one_solution_is_left_out() {
    let folder = Folder::with("use sudoku");
    let input = format!("{UNIQUE}1...............\n{UNIQUE}");
    let run = folder.run("rules.puz - --batch -o book.pdf --per-page 1 --unsolved", &input);
    run.assert_refused("instance 2 has several solutions");
    assert_eq!(pages(&folder).len(), 2);
}

#[test]
fn new_puzzles_make_the_same_book_on_any_threads() {
    let folder = Folder::with("use sudoku\nheight = 4\nwidth = 4");
    let book = |threads: u32| {
        let arguments =
            format!("generate rules.puz --count 13 --seed 1 -o book.pdf --threads {threads}");
        assert_eq!(folder.run(&arguments, "").status, 0);
        fs::read(folder.0.path().join("book.pdf")).unwrap()
    };
    assert!(book(1) == book(2));
    assert_eq!(pages(&folder).len(), 4);
}

#[test]
fn any_other_result_is_one_page_of_its_picture() {
    let folder = Folder::with(ONE_LIT);
    assert_eq!(folder.run("unique rules.puz -o book.pdf", "").status, 1);
    assert_eq!(pages(&folder).len(), 1);
    folder.run("rules.puz --paper a4", "").assert_refused("add -o book.pdf");
}
