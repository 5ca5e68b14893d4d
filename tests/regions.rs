//! The words and genres for regions, against brute force over every division of a small board.

mod common;

use std::collections::BTreeSet;

use common::{count, error, solutions};

type Cell = (i32, i32);
type Region = BTreeSet<Cell>;
type Division = Vec<Region>;
type Test = fn(&Division) -> bool;

fn board(height: i32, width: i32) -> Vec<Cell> {
    (0..height).flat_map(|row| (0..width).map(move |col| (row, col))).collect()
}

fn is_beside(a: Cell, b: Cell) -> bool {
    (a.0 - b.0).abs() + (a.1 - b.1).abs() == 1
}

fn is_touching(a: Cell, b: Cell) -> bool {
    (a.0 - b.0).abs().max((a.1 - b.1).abs()) == 1
}

fn components(cells: &[Cell], joins: impl Fn(Cell, Cell) -> bool) -> Division {
    let mut regions = Division::new();
    for &cell in cells {
        let (met, mut others): (Division, _) =
            regions.into_iter().partition(|region| region.iter().any(|&other| joins(other, cell)));
        others.push(met.into_iter().flatten().chain([cell]).collect());
        regions = others;
    }
    regions.sort();
    regions
}

fn subsets<T: Copy>(items: &[T]) -> Vec<Vec<T>> {
    let picked = |bits: usize| (0..items.len()).filter(move |place| bits >> place & 1 == 1);
    (0..1 << items.len()).map(|bits| picked(bits).map(|place| items[place]).collect()).collect()
}

fn links(cells: &[Cell]) -> Vec<(Cell, Cell)> {
    let pairs = cells.iter().flat_map(|&a| cells.iter().map(move |&b| (a, b)));
    pairs.filter(|&(a, b)| a < b && is_beside(a, b)).collect()
}

fn partitions(height: i32, width: i32) -> Vec<Division> {
    let cells = board(height, width);
    let divide = |links: Vec<_>| components(&cells, |a, b| links.contains(&(a, b)));
    BTreeSet::from_iter(subsets(&links(&cells)).into_iter().map(divide)).into_iter().collect()
}

fn shadings(height: i32, width: i32, joins: fn(Cell, Cell) -> bool) -> Vec<Division> {
    subsets(&board(height, width)).iter().map(|shaded| components(shaded, joins)).collect()
}

fn at(division: &Division, cell: Cell) -> Region {
    division.iter().find(|region| region.contains(&cell)).cloned().unwrap_or_default()
}

fn is_rectangle(region: &Region) -> bool {
    region.iter().all(|a| region.iter().all(|b| region.contains(&(a.0, b.1))))
        && components(&Vec::from_iter(region.iter().copied()), is_beside).len() == 1
}

fn holds_one_each(division: &Division, marks: &[Cell]) -> bool {
    let homes: BTreeSet<Region> = marks.iter().map(|&mark| at(division, mark)).collect();
    homes.len() == marks.len() && homes.iter().eq(division)
}

fn differ_from_neighbors(division: &Division) -> bool {
    let meet = |a: &Region, b: &Region| a.iter().any(|&x| b.iter().any(|&y| is_beside(x, y)));
    division.iter().all(|a| division.iter().all(|b| a == b || a.len() != b.len() || !meet(a, b)))
}

/// Conditions on the regions `r` of a board `b` of 2×3 or more, and what each means.
const CONDITIONS: &[(&str, Test)] = &[
    ("area(r, r1c2) == 3", |r| at(r, (0, 1)).len() == 3),
    ("area(r, r1c1) + area(r, r2c3) == 4", |r| at(r, (0, 0)).len() + at(r, (1, 2)).len() == 4),
    ("area(r, r1c1) < area(r, r2c2)", |r| at(r, (0, 0)).len() < at(r, (1, 1)).len()),
    ("all([area(r, c) in [0, 2, 3] for c in cells(b)])", |r| {
        r.iter().all(|region| [2, 3].contains(&region.len()))
    }),
    ("covered(r)[r1c2] and all([area(r, c) != 1 for c in cells(b)])", |r| {
        !at(r, (0, 1)).is_empty() && r.iter().all(|region| region.len() != 1)
    }),
    ("area(r, r2c2, counting: cells(rows(b)[0])) == 2", |r| {
        at(r, (1, 1)).iter().filter(|cell| cell.0 == 0).count() == 2
    }),
    ("same_region(r, r1c1, r1c2)", |r| at(r, (0, 0)).contains(&(0, 1))),
    ("same_region(r, r2c3, r1c1)", |r| at(r, (0, 0)).contains(&(1, 2))),
    ("same_region(r, r2c3, r1c1) and area(r, r1c1) <= 4", |r| {
        at(r, (0, 0)).contains(&(1, 2)) && at(r, (0, 0)).len() <= 4
    }),
    ("sum([c.col for c in region(r, r2c1)]) == 1", |r| {
        at(r, (1, 0)).iter().map(|cell| cell.1).sum::<i32>() == 1
    }),
    ("sum([2 * c.col - 1 for c in region(r, r1c2)]) >= 3", |r| {
        at(r, (0, 1)).iter().map(|cell| 2 * cell.1 - 1).sum::<i32>() >= 3
    }),
    ("rectangular(r) and all([len(region(r, c)) in [0, 2] for c in cells(b)])", |r| {
        r.iter().all(|region| is_rectangle(region) && region.len() == 2)
    }),
    ("all([count([d.row == 0 for d in region(r, c)]) <= 1 for c in cells(b)])", |r| {
        r.iter().all(|region| region.iter().filter(|cell| cell.0 == 0).count() <= 1)
    }),
    ("region_count(r) == 2", |r| r.len() == 2),
    ("rectangular(r)", |r| r.iter().all(is_rectangle)),
    ("rectangular(r) and area(r, r2c2) >= 3", |r| {
        r.iter().all(is_rectangle) && at(r, (1, 1)).len() >= 3
    }),
    ("shaped(r, [\"#\", \"##\\n#.\"])", |r| {
        let is_bent = |region: &Region| {
            let cells = Vec::from_iter(region.iter().copied());
            region.len() == 3 && !is_rectangle(region) && components(&cells, is_beside).len() == 1
        };
        r.iter().all(|region| region.len() == 1 || is_bent(region))
    }),
];

/// Conditions that cannot be negated.
const ONE_WAY_CONDITIONS: &[(&str, Test)] = &[
    ("one_each(r, [r1c1, r2c3])", |r| holds_one_each(r, &[(0, 0), (1, 2)])),
    ("one_each(r, [r1c1, r2c3]) and area(r, r1c1) == 2", |r| {
        holds_one_each(r, &[(0, 0), (1, 2)]) && at(r, (0, 0)).len() == 2
    }),
    ("one_each(r, [r1c1, r1c3]) and rectangular(r)", |r| {
        holds_one_each(r, &[(0, 0), (0, 2)]) && r.iter().all(is_rectangle)
    }),
];

/// Counts under each condition, under its negation, and under it as one of two ways out.
fn check_conditions(size: &str, declarations: &str, divisions: &[Division]) {
    let check = |rule: String, holds: &dyn Fn(&Division) -> bool| {
        let rules = format!("let b[{size}] = 0\n{declarations}\nrule {{ {rule} }}");
        let expected = divisions.iter().filter(|division| holds(division)).count();
        assert_eq!(count(&rules, ""), expected as u64, "{rules}");
    };
    for (condition, holds) in CONDITIONS.iter().chain(ONE_WAY_CONDITIONS) {
        check(condition.to_string(), holds);
        let escape = |r: &Division| holds(r) || at(r, (1, 0)).len() == 1;
        check(format!("({condition}) or area(r, r2c1) == 1"), &escape);
    }
    for (condition, holds) in CONDITIONS {
        check(format!("not ({condition})"), &|r| !holds(r));
    }
}

#[test]
fn words_agree_with_brute_force_on_partitions() {
    check_conditions("2, 4", "find r: partition(b)", &partitions(2, 4));
}

#[test]
fn words_agree_with_brute_force_on_shadings() {
    let shading = "find dark[b]: bool\nlet r = components(dark)";
    check_conditions("3, 3", shading, &shadings(3, 3, is_beside));
    let by_corners = "find dark[b]: bool\nlet r = components(dark, by: king_moves)";
    check_conditions("2, 3", by_corners, &shadings(2, 3, is_touching));
}

#[test]
fn words_agree_with_brute_force_on_equal_values() {
    let cells = board(2, 4);
    let divide = |ones: Vec<Cell>| {
        components(&cells, |a, b| is_beside(a, b) && ones.contains(&a) == ones.contains(&b))
    };
    let divisions: Vec<_> = subsets(&cells).into_iter().map(divide).collect();
    check_conditions("2, 4", "find x[b]: 1..2\nlet r = components(x)", &divisions);
    check_conditions("2, 4", "find x[b]: \"a\" | \"b\"\nlet r = components(x)", &divisions);
}

#[test]
fn words_agree_with_brute_force_on_chosen_links() {
    let divide = |chosen: Vec<(Cell, Cell)>| {
        let touched = BTreeSet::from_iter(chosen.iter().flat_map(|&(a, b)| [a, b]));
        components(&Vec::from_iter(touched), |a, b| chosen.contains(&(a, b)))
    };
    let divisions: Vec<_> = subsets(&links(&board(2, 3))).into_iter().map(divide).collect();
    check_conditions("2, 3", "find x[links(b)]: bool\nlet r = components(x)", &divisions);
}

#[test]
fn words_agree_with_brute_force_on_tilings() {
    let mut divisions = partitions(2, 4);
    divisions.retain(|division| division.iter().all(|region| region.len() <= 3));
    let shapes = "[\"#\", \"##\", \"###\", \"##\\n#.\"]";
    check_conditions("2, 4", &format!("find r: tiling(b, {shapes})"), &divisions);
    // Where a single cell would lie, there is a gap.
    divisions.iter_mut().for_each(|division| division.retain(|region| region.len() > 1));
    let shapes = "[\"##\", \"###\", \"##\\n#.\"]";
    check_conditions("2, 4", &format!("find r: tiling(b, {shapes}, gaps: true)"), &divisions);
}

#[test]
fn regions_of_one_shape_agree_with_brute_force() {
    let forms = |region: Region| {
        let form = |turn: i32| {
            let sign = |bit: i32| if turn & bit == 0 { 1 } else { -1 };
            let flipped = region.iter().map(|cell| (sign(1) * cell.0, sign(2) * cell.1));
            let cells: Region =
                flipped.map(|it| if turn < 4 { it } else { (it.1, it.0) }).collect();
            let first = cells.first().copied().unwrap_or_default();
            cells.iter().map(|cell| (cell.0 - first.0, cell.1 - first.1)).collect::<Region>()
        };
        (0..8).map(form).min()
    };
    for (size, declarations, divisions) in [
        ("3, 3", "find r: partition(b)", partitions(3, 3)),
        ("3, 4", "find dark[b]: bool\nlet r = components(dark)", shadings(3, 4, is_beside)),
    ] {
        for (rule, most) in [("true", 12), ("area(r, r1c1) <= 3", 3)] {
            let holds = |r: &&Division| {
                let [one, other] = [(0, 0), (2, 1)].map(|cell| at(r, cell));
                (1..=most).contains(&one.len()) && forms(one) == forms(other)
            };
            let rules = format!(
                "let b[{size}] = 0\n{declarations}\nrule {{ same_shape(r, r1c1, r3c2) and {rule} }}"
            );
            assert_eq!(count(&rules, ""), divisions.iter().filter(holds).count() as u64, "{rules}");
        }
    }
}

#[test]
fn partitions_follow_the_known_sequences() {
    // OEIS A145835, and the Bell number of a complete graph.
    for (side, expected) in [(1, 1), (2, 12), (3, 1434)] {
        assert_eq!(
            count(&format!("let b[{side}, {side}] = 0\nfind r: partition(b)"), ""),
            expected
        );
    }
    assert_eq!(count("find r: partition(1..5, by: pairs(1..5))", ""), 52);
    assert_eq!(count("find r: partition([])", ""), 1);
}

#[test]
fn marks_may_be_unknown() {
    let rules = "find star[2, 3]: bool\nfind r: partition(star)\nrule { one_each(r, star) }";
    let ways =
        |division: &Division| division.iter().map(|region| region.len() as u64).product::<u64>();
    assert_eq!(count(rules, ""), partitions(2, 3).iter().map(ways).sum::<u64>());
}

#[test]
fn helper_regions_do_not_multiply_solutions() {
    let rules = "def fits(n) {\naux t: tiling(rectangle(b, r1c1, 2, n), \"###\", turns: false)\n\
                 region_count(t) == 2\n}\nlet b[2, 4] = 0\nfind n: 1..4\n\
                 rule { any([n == k and fits(k) for k in 1..4]) }";
    assert_eq!(solutions(rules, ""), ["3"]);
}

#[test]
fn known_regions_are_measured_in_output() {
    let rules = "find dark[1, 4]: bool\nlet r = components(dark)\n\
                 rule { [x for x in dark] == [true, false, true, true] }\n\
                 output {\nprint r\nprint area(r, r1c2), area(r, r1c3), region_count(r), region(r, r1c4)\n}";
    assert_eq!(solutions(rules, ""), ["1 - 2 2\n0 2 2 r1c3 r1c4"]);
}

fn tilings(height: u32, width: u32, arguments: &str) -> u64 {
    count(&format!("let b[{height}, {width}] = 0\nfind t: tiling(b, {arguments})"), "")
}

#[test]
fn identical_pieces_have_no_order() {
    assert_eq!(tilings(2, 3, "\"##\", each: 3"), 3);
    assert_eq!(tilings(2, 3, "[\"##\", \"#\\n#\", \"##\"], each: 1"), 3);
    // OEIS A004003.
    assert_eq!(tilings(4, 4, "polyominoes(2)"), 36);
}

#[test]
fn pieces_are_counted_turned_and_flipped_as_asked() {
    assert_eq!(tilings(1, 5, "[\"#\", \"##\"], each: [1, 2]"), 3);
    assert_eq!(tilings(1, 5, "[\"#\", \"##\"], each: [0.., 0..1]"), 5);
    assert_eq!(tilings(2, 4, "\"###\\n#..\""), 2);
    assert_eq!(tilings(2, 4, "\"###\\n#..\", flips: false"), 1);
    assert_eq!(tilings(2, 2, "\"##\", turns: false"), 1);
    assert_eq!(tilings(2, 2, "\"##\", gaps: true"), 7);
    assert_eq!(tilings(31, 31, "\"##\""), 0);
}

#[test]
fn a_scattered_piece_is_one_region() {
    let rules = "let b[1, 4] = 0\nfind t: tiling(b, \"#..#\" , gaps: true, each: 1)";
    assert_eq!(solutions(rules, ""), ["1 - - 1"]);
}

#[test]
fn the_pentominoes_fill_three_by_twenty_in_eight_ways() {
    assert_eq!(count("pentominoes", &format!("{}\n", "#".repeat(20)).repeat(3)), 8);
}

#[test]
fn mistakes_are_named() {
    let board = "let b[2, 2] = 0\nfind dark[b]: bool\nfind r: partition(b)\n";
    for (line, message) in [
        ("rule { area(dark, r1c1) == 1 }", "`components` make regions"),
        ("rule { area(r, r3c1) == 1 }", "r3c1 is not part of"),
        ("rule { shape_at(r, r1c1) == 0 }", "only the pieces of a `tiling`"),
        ("rule { numbered(r)[r1c1] == 1 }", "number it in `output`"),
        ("rule { not one_each(r, dark) }", "one_each"),
        ("find t: tiling(b, \"##\", each: [1, 1])", "2 counts for 1 shapes"),
        ("find t: tiling(b, \"##\", each: -1)", "a count from 0 up"),
        ("find p: partition(1..3)", "list the pairs"),
    ] {
        let report = error(&format!("{board}{line}"), "");
        assert!(report.contains(message), "{report}");
    }
}

/// The input of a grid with these clues.
fn grid(height: i32, width: i32, clues: &[(Cell, &str)]) -> String {
    let token = |cell| clues.iter().find(|clue| clue.0 == cell).map_or("-", |clue| clue.1);
    let row = |row| (0..width).map(|col| token((row, col))).collect::<Vec<_>>().join(" ") + "\n";
    format!("{height} {width}\n{}", (0..height).map(row).collect::<String>())
}

const AREA_CLUES: &[&[(Cell, &str)]] = &[
    &[],
    &[((1, 1), "?")],
    &[((0, 0), "?"), ((2, 2), "?")],
    &[((0, 0), "3"), ((1, 2), "?")],
    &[((0, 1), "2"), ((2, 0), "?"), ((2, 2), "?")],
    &[((0, 0), "2"), ((2, 2), "2")],
    &[((0, 2), "?"), ((1, 0), "4"), ((2, 1), "?"), ((2, 2), "?")],
];

fn has_areas(division: &Division, clues: &[(Cell, &str)]) -> bool {
    clues.iter().all(|&(cell, clue)| clue == "?" || clue == at(division, cell).len().to_string())
}

fn has_one_clue_each(division: &Division, clues: &[(Cell, &str)]) -> bool {
    holds_one_each(division, &Vec::from_iter(clues.iter().map(|clue| clue.0)))
        && has_areas(division, clues)
}

/// Whether cells are connected and fill no 2×2 square.
fn is_thin_and_connected(cells: &[Cell]) -> bool {
    let fills = |&(row, col): &Cell| {
        [(row + 1, col), (row, col + 1), (row + 1, col + 1)].iter().all(|cell| cells.contains(cell))
    };
    components(cells, is_beside).len() <= 1 && !cells.iter().any(fills)
}

#[test]
fn area_genres_agree_with_brute_force() {
    let (partitions, shadings) = (partitions(3, 3), shadings(3, 3, is_beside));
    for &clues in AREA_CLUES {
        let check = |genre, divisions: &[Division], holds: &dyn Fn(&Division) -> bool| {
            let expected = divisions.iter().filter(|division| holds(division)).count() as u64;
            assert_eq!(count(genre, &grid(3, 3, clues)), expected, "{genre} {clues:?}");
        };
        check("fillomino", &partitions, &|it| has_areas(it, clues) && differ_from_neighbors(it));
        check("shikaku", &partitions, &|it| {
            has_one_clue_each(it, clues) && it.iter().all(is_rectangle)
        });
        check("nurikabe", &shadings, &|islands| {
            let mut sea = board(3, 3);
            sea.retain(|&cell| at(islands, cell).is_empty());
            has_one_clue_each(islands, clues) && is_thin_and_connected(&sea)
        });
    }
}

#[test]
fn nurikabe_takes_hidden_clues_and_no_sea() {
    assert_eq!(count("nurikabe", "1 3\n? . ."), 3);
    assert_eq!(count("nurikabe", "2 2\n4 .\n. ."), 1);
}

#[test]
fn fillomino_blocks_may_be_larger_than_every_clue() {
    // A strip is cut into lengths, with no two neighbours equal.
    fn cuts(length: usize, previous: usize) -> u64 {
        let firsts = (1..=length).filter(|&first| first != previous);
        u64::from(length == 0) + firsts.map(|first| cuts(length - first, first)).sum::<u64>()
    }
    assert_eq!(count("fillomino", &grid(1, 18, &[((0, 0), "2")])), cuts(16, 2));
}

#[test]
fn fillomino_may_be_written_with_a_partition() {
    let rules = "given height, width: 1..\ngiven clues[height, width]: 1.. | blank\n\
                 find r: partition(clues)\nrule for c, n in clues { area(r, c) == n }\n\
                 rule for e in links(clues) { same_region(r, e[0], e[1]) or area(r, e[0]) != area(r, e[1]) }";
    let input = grid(3, 6, &[((0, 0), "2"), ((2, 0), "1"), ((1, 2), "7"), ((1, 5), "8")]);
    assert_eq!(count(rules, &input), count("fillomino", &input));
}

#[test]
fn galaxies_agree_with_brute_force() {
    let partitions = partitions(3, 3);
    let cases: [&[(Cell, &str)]; 5] = [
        &[],
        &[((1, 1), "0")],
        &[((0, 0), "0"), ((1, 1), "0"), ((2, 2), "0")],
        &[((0, 1), "0"), ((1, 1), "0"), ((2, 1), "0")],
        &[((0, 0), "3"), ((0, 2), "2"), ((2, 1), "0")],
    ];
    for dots in cases {
        let is_galaxy = |division: &Division, &((row, col), dot): &(Cell, &str)| {
            let (region, dot) = (at(division, (row, col)), dot.parse::<i32>().unwrap());
            let opposite = |cell: &Cell| (2 * row + dot / 2 - cell.0, 2 * col + dot % 2 - cell.1);
            region.contains(&(row, col + dot % 2))
                && region.iter().all(|it| region.contains(&opposite(it)))
        };
        let homes = Vec::from_iter(dots.iter().map(|dot| dot.0));
        let solves = |it: &&Division| {
            holds_one_each(it, &homes) && dots.iter().all(|dot| is_galaxy(it, dot))
        };
        let expected = partitions.iter().filter(solves).count() as u64;
        assert_eq!(count("galaxies", &grid(3, 3, dots)), expected, "{dots:?}");
    }
}

#[test]
fn dominosa_agrees_with_brute_force() {
    let mut tilings = partitions(2, 3);
    tilings.retain(|division| division.iter().all(|region| region.len() == 2));
    for ones in subsets(&board(2, 3)) {
        let pips = |domino: &Region| domino.iter().filter(|cell| ones.contains(cell)).count();
        let is_full_set = |it: &&Division| BTreeSet::from_iter(it.iter().map(pips)).len() == 3;
        let token = |cell| (cell, if ones.contains(&cell) { "1" } else { "0" });
        let input = grid(2, 3, &Vec::from_iter(board(2, 3).into_iter().map(token)));
        assert_eq!(count("dominosa", &input), tilings.iter().filter(is_full_set).count() as u64);
    }
}

#[test]
fn lits_agrees_with_brute_force() {
    // The distances within a tetromino tell its shape.
    let shape = |cells: &[Cell]| {
        let distance = |a: &Cell, b: &Cell| (a.0 - b.0).pow(2) + (a.1 - b.1).pow(2);
        cells.iter().flat_map(|a| cells.iter().map(move |b| distance(a, b))).sum::<i32>()
    };
    let is_left = |&(row, col): &Cell| col < 2 || (row, col) == (1, 2);
    let [left, right] = [true, false].map(|side| {
        let mut pieces =
            subsets(&Vec::from_iter(board(4, 4).into_iter().filter(|it| is_left(it) == side)));
        pieces.retain(|piece| piece.len() == 4 && is_thin_and_connected(piece));
        pieces
    });
    let pairs = left.iter().flat_map(|a| right.iter().map(move |b| (a, b)));
    let expected =
        pairs.filter(|(a, b)| shape(a) != shape(b) && is_thin_and_connected(&[&a[..], b].concat()));
    assert_eq!(count("lits", "4 4\n1 1 2 2\n1 1 1 2\n1 1 2 2\n1 1 2 2"), expected.count() as u64);
}
