//! Each genre on tiny boards, against its rule sheet applied to every candidate.

use crate::brute::{Board, Edge, degree, pieces, subsets};
use crate::common::{count, error, try_puzzle};

const SQUARE: Board = Board { height: 4, width: 4 };
const WIDE: Board = Board { height: 3, width: 4 };

/// The input for a grid whose rows are parted by `/`.
fn input(board: Board, grids: &[&str]) -> String {
    format!("{} {}\n{}\n", board.height, board.width, grids.join("\n").replace('/', "\n"))
}

fn tokens(grid: &str) -> Vec<&str> {
    grid.split([' ', '/']).collect()
}

fn blank(board: Board) -> String {
    vec![vec!["-"; board.width].join(" "); board.height].join("/")
}

#[track_caller]
fn agrees(genre: &str, input: &str, expected: usize) {
    assert!(expected > 0, "a board with no solution shows little");
    assert_eq!(count(genre, input), expected as u64, "{genre}:\n{input}");
}

fn count_with(genre: &str, input: &str, setting: &str, value: bool) -> usize {
    let puzzle = try_puzzle(genre, input, &[(setting, &value.to_string())]).unwrap();
    puzzle.count().unwrap() as usize
}

fn edges_of(cycle: &[usize]) -> Vec<Edge> {
    let next = cycle.iter().cycle().skip(1);
    cycle.iter().zip(next).map(|(&a, &b)| (a.min(b), a.max(b))).collect()
}

#[test]
fn slitherlink_counts_the_known_loops() {
    for (side, loops) in [(1, 1), (2, 13), (3, 213), (4, 9349)] {
        let board = Board { height: side, width: side };
        agrees("slitherlink", &input(board, &[&blank(board)]), loops);
    }
    assert_eq!(count("slitherlink", "1 1\n0"), 0);
    assert_eq!(count("slitherlink", "1 1\n4"), 1);
    assert_eq!(count("slitherlink", "2 2\n?.\n.."), 13);
    assert_eq!(count_with("slitherlink", "3 3\n...\n...\n...", "every_corner", true), 6);
}

#[test]
fn slitherlink_clues_count_sides() {
    let sides = |cycle: &[usize], [a, b, c, d]: [usize; 4]| {
        edges_of(cycle)
            .iter()
            .filter(|edge| [(a, b), (a, c), (b, d), (c, d)].contains(edge))
            .count()
    };
    let squares = SQUARE.squares();
    let fits = |cycle: &&Vec<usize>| sides(cycle, squares[0]) == 3 && sides(cycle, squares[5]) == 1;
    agrees("slitherlink", "3 3\n3..\n..1\n...", SQUARE.loops().iter().filter(fits).count());
}

#[test]
fn masyu() {
    let loops = SQUARE.loops();
    for grid in [
        "- - - -/- w - -/- - - -/- - - -",
        "b - - -/- - - -/- - - w/- - - -",
        "- w - -/- - - -/- b - -/- - - -",
    ] {
        let fits = |cycle: &&Vec<usize>| {
            let at = |place: usize| cycle[place % cycle.len()];
            let is_straight = |place: usize| at(place - 1) + at(place + 1) == 2 * at(place);
            (0..).zip(tokens(grid)).filter(|pearl| pearl.1 != "-").all(|(cell, pearl)| {
                cycle.iter().position(|&each| each == cell).is_some_and(|place| {
                    let place = place + cycle.len();
                    let runs_on = is_straight(place - 1) && is_straight(place + 1);
                    is_straight(place) == (pearl == "w") && runs_on == (pearl == "b")
                })
            })
        };
        let expected = loops.iter().filter(fits).count() as u64;
        assert_eq!(count("masyu", &input(SQUARE, &[grid])), expected, "{grid}");
    }
    assert_eq!(count_with("masyu", &input(SQUARE, &[&blank(SQUARE)]), "every_cell", true), 6);
}

#[test]
fn yajilin() {
    let shadings = |clues: &[usize]| -> Vec<Vec<usize>> {
        let free =
            SQUARE.loops().into_iter().filter(|cycle| !clues.iter().any(|c| cycle.contains(c)));
        let shadings = free.map(|cycle| SQUARE.rest(&[&cycle, clues].concat()));
        shadings.filter(|shaded| SQUARE.links_among(shaded).is_empty()).collect()
    };
    agrees("yajilin", &input(SQUARE, &[&blank(SQUARE)]), shadings(&[]).len());
    agrees("yajilin", &input(SQUARE, &["x - - -/- - - -/- - - -/- - - -"]), shadings(&[0]).len());
    let sees_one = |shaded: &&Vec<usize>| shaded.iter().filter(|&&cell| cell < 4).count() == 1;
    let expected = shadings(&[0]).iter().filter(sees_one).count();
    agrees("yajilin", &input(SQUARE, &["1e - - -/- - - -/- - - -/- - - -"]), expected);
    // Only the ring around the centre encloses a cell.
    let ring = "3 3\n...\n...\n...";
    assert_eq!(
        count_with("yajilin", ring, "shaded_outside", true) as u64,
        count("yajilin", ring) - 1
    );
}

#[test]
fn country_road() {
    let regions = "1 1 2 2/1 1 2 2/3 3 3 4/3 5 4 4";
    let region = tokens(regions);
    let fits = |cycle: &Vec<usize>, may_miss: bool| {
        let mut walls = SQUARE.links();
        walls.retain(|&(a, b)| region[a] != region[b]);
        let crossed = edges_of(cycle).into_iter().filter(|edge| walls.contains(edge));
        let crossed: Vec<&str> = crossed.flat_map(|(a, b)| [region[a], region[b]]).collect();
        let times = |label: &&str| crossed.iter().filter(|each| *each == label).count();
        region.iter().all(|label| times(label) == 2 || may_miss && times(label) == 0)
            && walls.iter().all(|(a, b)| cycle.contains(a) || cycle.contains(b))
    };
    let loops = SQUARE.loops();
    let plain = input(SQUARE, &[&blank(SQUARE), regions]);
    agrees("country-road", &plain, loops.iter().filter(|cycle| fits(cycle, false)).count());
    let lenient = loops.iter().filter(|cycle| fits(cycle, true)).count();
    assert_eq!(count_with("country-road", &plain, "may_miss", true), lenient);
    let has_three = |cycle: &Vec<usize>| cycle.iter().filter(|&&c| region[c] == "1").count() == 3;
    let expected = loops.iter().filter(|cycle| fits(cycle, false) && has_three(cycle)).count();
    agrees("country-road", &input(SQUARE, &["- - - -/- 3 - ?/- - - -/- - - -", regions]), expected);
}

#[test]
fn numberlink() {
    assert_eq!(count("numberlink", "2 3\n1..\n1.."), 1);
    assert_eq!(count("numberlink", "2 2\n..\n.."), 0);
    assert!(error("numberlink", "2 3\n1.1\n1..").contains("exactly twice"));
    let between = |start, end| {
        SQUARE
            .walks(start, 0)
            .into_iter()
            .filter(|walk| walk.last() == Some(&end))
            .collect::<Vec<_>>()
    };
    let (ones, twos) = (between(0, 3), between(9, 10));
    let both = ones.iter().flat_map(|one| twos.iter().map(move |two| (one, two)));
    let apart = both.filter(|(one, two)| !one.iter().any(|cell| two.contains(cell)));
    let sizes: Vec<usize> = apart.map(|(one, two)| one.len() + two.len()).collect();
    let text = input(SQUARE, &["1 - - 1/- - - -/- 7 7 -/- - - -"]);
    agrees("numberlink", &text, sizes.iter().filter(|&&size| size == 16).count());
    assert_eq!(count_with("numberlink", &text, "every_cell", false), sizes.len());
}

#[test]
fn hashi() {
    // The islands in reading order. The last two spans cross.
    let spans = [(0, 1), (0, 2), (2, 4), (4, 5), (2, 3), (1, 5)];
    let layouts = (0..3_usize.pow(6)).map(|code| {
        let times = |place: usize| code / 3_usize.pow(place as u32) % 3;
        (0..6).flat_map(|place| vec![spans[place]; times(place)]).collect::<Vec<Edge>>()
    });
    let valid: Vec<_> = layouts
        .filter(|bridges| !(bridges.contains(&spans[4]) && bridges.contains(&spans[5])))
        .filter(|bridges| pieces(&[0, 1, 2, 3, 4, 5], bridges).len() == 1)
        .collect();
    agrees("hashi", "5 5\n?.?..\n.....\n?...?\n.....\n?.?..", valid.len());
    let expected = valid.iter().filter(|bridges| degree(bridges, 2) == 4).count();
    agrees("hashi", "5 5\n?.?..\n.....\n4...?\n.....\n?.?..", expected);
    assert_eq!(count("hashi", "2 2\n..\n.."), 1);
}

#[test]
fn slant() {
    let all: Vec<usize> = (0..16).collect();
    let forests: Vec<Vec<Edge>> = subsets(SQUARE.squares())
        .map(|falling| {
            let diagonal = |square @ [a, b, c, d]: [usize; 4]| {
                if falling.contains(&square) { (a, d) } else { (b, c) }
            };
            SQUARE.squares().into_iter().map(diagonal).collect::<Vec<_>>()
        })
        .filter(|edges| pieces(&all, edges).len() + edges.len() == all.len())
        .collect();
    agrees("slant", "3 3\n....\n..?.\n....\n....", forests.len());
    let fits = |edges: &&Vec<Edge>| degree(edges, 5) == 1 && degree(edges, 11) == 0;
    agrees("slant", "3 3\n....\n.1..\n...0\n....", forests.iter().filter(fits).count());
}

/// The shadings in which no two shaded cells are adjacent and the others are connected.
fn sparse_shadings() -> impl Iterator<Item = Vec<usize>> {
    WIDE.shadings()
        .filter(|cells| WIDE.links_among(cells).is_empty() && WIDE.is_connected(&WIDE.rest(cells)))
}

#[test]
fn hitori() {
    let grid = "1 2 1 ?/3 2 4 ?/1 5 - -";
    let numbers = tokens(grid);
    let clash = |a: usize, b: usize| {
        a < b
            && (a / 4 == b / 4 || a % 4 == b % 4)
            && numbers[a] == numbers[b]
            && !"?-".contains(numbers[a])
    };
    let fits = |kept: &Vec<usize>| !kept.iter().any(|&a| kept.iter().any(|&b| clash(a, b)));
    let expected = sparse_shadings().map(|shaded| WIDE.rest(&shaded)).filter(fits).count();
    agrees("hitori", &input(WIDE, &[grid]), expected);
}

#[test]
fn heyawake() {
    // The first row leaves a room and comes back to it, which is two walls.
    let rooms = "1 2 1 1/1 1 1 3/4 4 5 3";
    let runs = [[0, 1, 2], [9, 10, 11], [1, 5, 9]];
    let fits =
        |shaded: &Vec<usize>| runs.iter().all(|run| run.iter().any(|cell| shaded.contains(cell)));
    agrees(
        "heyawake",
        &input(WIDE, &[&blank(WIDE), rooms]),
        sparse_shadings().filter(fits).count(),
    );
    let has_two =
        |shaded: &Vec<usize>| shaded.iter().filter(|&&c| tokens(rooms)[c] == "1").count() == 2;
    let expected = sparse_shadings().filter(fits).filter(has_two).count();
    agrees("heyawake", &input(WIDE, &["- ? - -/- 2 - -/- - - -", rooms]), expected);
}

#[test]
fn yin_yang_loses_nothing_to_its_implied_rules() {
    for (height, width) in [(1, 1), (1, 5), (2, 2), (2, 5), (3, 3), (3, 4)] {
        let board = Board { height, width };
        let squares = board.squares();
        let fits = |black: &Vec<usize>| {
            squares
                .iter()
                .all(|square| square.iter().filter(|cell| black.contains(cell)).count() % 4 != 0)
                && board.is_connected(black)
                && board.is_connected(&board.rest(black))
        };
        let valid: Vec<_> = board.shadings().filter(fits).collect();
        agrees("yin-yang", &input(board, &[&blank(board)]), valid.len());
        let expected = valid.iter().filter(|black| black.contains(&0)).count();
        agrees("yin-yang", &input(board, &[&blank(board).replacen('-', "b", 1)]), expected);
    }
}

#[test]
fn snake() {
    let keeps_clear = |walk: &Vec<usize>| {
        (0..walk.len()).all(|later| {
            (0..later.saturating_sub(1)).all(|earlier| {
                let (a, b) = (walk[earlier], walk[later]);
                let gaps = [(a / 4).abs_diff(b / 4), (a % 4).abs_diff(b % 4)];
                gaps[0].max(gaps[1]) > 1 || gaps == [1, 1] && later == earlier + 2
            })
        })
    };
    let walks = (0..12).flat_map(|start| WIDE.walks(start, 0));
    let snakes: Vec<_> =
        walks.filter(|walk| walk[0] < walk[walk.len() - 1]).filter(keeps_clear).collect();
    agrees("snake", &input(WIDE, &["- - - -/- - -", &blank(WIDE)]), snakes.len());
    let ends = |snake: &&Vec<usize>| snake[0] == 0 && snake.last() == Some(&11);
    let grid = "x - - -/- - - -/- - - x";
    agrees("snake", &input(WIDE, &["- - - -/- - -", grid]), snakes.iter().filter(ends).count());
    let fits = |snake: &&Vec<usize>| {
        snake[1..snake.len() - 1].contains(&5)
            && snake.iter().filter(|&&cell| cell % 4 == 2).count() == 1
            && snake.iter().filter(|&&cell| cell < 4).count() == 2
    };
    let text = input(WIDE, &["- - 1 -/2 - -", "- - - -/- o - -/- - - -"]);
    agrees("snake", &text, snakes.iter().filter(fits).count());
}

#[test]
fn large_and_hidden_clues_survive_a_link() {
    let rules = puz::Rules::genre("hitori").unwrap();
    let read = rules.read("https://puzz.link/p?hitori/4/2/fgz-10@%.1").unwrap();
    let again = rules.read(&read.to_link().unwrap()).unwrap();
    for puzzle in [read, again] {
        let text = puzzle.to_plain().unwrap();
        assert_eq!(
            text.split_whitespace().collect::<Vec<_>>().join(" "),
            "2 4 15 16 35 36 ? ? - 1"
        );
    }
}
