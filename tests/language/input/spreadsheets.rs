//! `.xlsx` and `.ods` files. Those in `sheets` were written by openpyxl and odfpy.

use super::*;

fn bytes(name: &str) -> Vec<u8> {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/language/input/sheets/");
    std::fs::read(folder.to_owned() + name).unwrap()
}

fn read(name: &str, bytes: &[u8]) -> String {
    summary(Input::from_reader(name, bytes).and_then(|input| load(GRID).puzzle(&input)))
}

#[test]
fn the_first_sheet_reads_as_its_csv() {
    for (name, csv, expected) in [
        ("ruled.xlsx", "2,,\n,?,\n,3,\n,,\n", "4; 3; 2 - -/- ? -/- 3 -/- - -"),
        ("grid.ods", ",2,\n,?,\n,3,4\n", "3; 3; - 2 -/- ? -/- 3 4"),
    ] {
        assert_eq!(read(name, &bytes(name)), read("its.csv", csv.as_bytes()));
        assert_eq!(read(name, &bytes(name)), expected);
    }
}

#[test]
fn a_sheet_may_hold_a_batch() {
    let (rules, bytes) = (load(GRID), bytes("batch.xlsx"));
    let batch = rules.batch("batch.xlsx", &bytes[..], &Input::new()).unwrap();
    assert_eq!(batch.map(summary).collect::<Vec<_>>(), ["1; 3; 1 2 3", "1; 3; 4 0 ?"]);
}

#[test]
fn what_would_be_misread_names_its_cell() {
    for (name, words) in [
        ("date.xlsx", "cell B2 of date.xlsx is a date"),
        ("formula.xlsx", "cell B1 of formula.xlsx is a formula with no result"),
        ("far.xlsx", "cell XFD1048576 of far.xlsx takes the sheet past the limit"),
    ] {
        assert!(read(name, &bytes(name)).contains(words), "{}", read(name, &bytes(name)));
    }
}

#[test]
fn a_file_that_is_cut_short_is_refused() {
    for name in ["ruled.xlsx", "grid.ods"] {
        let bytes = bytes(name);
        assert!(read(name, &bytes[..bytes.len() / 2]).contains("as a spreadsheet"));
    }
}
