//! Boards of every lattice. The counts are known ones, or were made by hand from the graphs named.

use crate::common::{count, error, only_solution, solutions};

fn on(board: &str, rules: &str) -> u64 {
    count(&format!("board {board}\n{rules}"), "")
}

const TORUS: &str = "square(3, 3, wrap: \"both\")";
const PRISM: &str = "square(2, 3, wrap: \"across\")";
const WHEEL: &str = "hexagonal(3, 3)";
const CUBE: &str = "cubic(2, 2, 2)";

#[test]
fn loops_are_the_cycles_of_each_graph() {
    let through = "find track[links(board)]: line\nrule { loop(track) }";
    for (board, cycles) in [
        (TORUS, 312),
        (PRISM, 14),
        (WHEEL, 31),
        (CUBE, 28),
        ("triangular(2, 3, shape: \"hexagon\")", 1),
    ] {
        assert_eq!(on(board, through), cycles, "{board}");
    }
    // Coronene, OEIS A266513, and the torus again, which is its own dual.
    let around = "find fence[borders(board)]: boundary\nrule { loop(fence) }";
    for (board, cycles) in
        [(WHEEL, 94), ("triangular(2, 3)", 11), ("triangular(3, 5)", 110), (TORUS, 312)]
    {
        assert_eq!(on(board, around), cycles, "{board}");
    }
}

#[test]
fn a_fence_encloses_its_cells_on_any_flat_lattice() {
    let rules =
        "find fence[borders(board)]: boundary\nrule { loop(fence) and count(inside(fence)) == 2 }";
    assert_eq!(on(WHEEL, rules), 12);
    assert_eq!(on("triangular(3, 5)", rules), 9);
}

#[test]
fn a_line_turns_or_runs_straight_on_any_lattice() {
    let rules = |word| {
        format!("find track[links(board)]: line\nrule {{ loop(track) and {word}(track, r2c2) }}")
    };
    // Through the hub of the wheel: 15 pairs of spokes, of which 3 are straight, and either way round.
    assert_eq!(on(WHEEL, &rules("straight")), 6);
    assert_eq!(on(WHEEL, &rules("turns")), 24);
}

#[test]
fn a_loop_may_cross_itself() {
    let rules = "find track[links(board)]: line\nrule { crossing_loop(track) and degree(track, r2c2) == 4 }";
    assert_eq!(on("square(3, 3)", rules), 2);
    // A figure of eight between any two of the three diameters, closed along the rim either way.
    assert_eq!(on(WHEEL, rules), 6);
}

#[test]
fn dominoes_are_the_perfect_matchings() {
    let rules = "find pieces: tiling(board, polyominoes(2))";
    let lozenges = "triangular(4, 7, shape: \"hexagon\")";
    for (board, matchings) in [
        ("square(4, 4, wrap: \"both\")", 272),
        (PRISM, 4),
        (CUBE, 9),
        ("cubic(2, 2, 3)", 32),
        (lozenges, 20),
    ] {
        assert_eq!(on(board, rules), matchings, "{board}");
    }
}

#[test]
fn one_piece_lies_each_way_once() {
    for (board, shape, ways) in [
        (WHEEL, "polyominoes(2)", 12),
        (WHEEL, r##""# #\n #""##, 6),
        (TORUS, r####""###""####, 6),
        (TORUS, r#####""####""#####, 0),
        (CUBE, r##""#\n\n#""##, 12),
        ("triangular(3, 5)", r#""^v^""#, 12),
    ] {
        assert_eq!(
            on(board, &format!("find piece: placement(board, {shape})")),
            ways,
            "{board} {shape}"
        );
    }
}

#[test]
fn regions_follow_the_neighbours_of_each_lattice() {
    assert_eq!(on(WHEEL, "find shaded[board]: shading\nrule { connected(shaded) }"), 64 + 31 + 1);
    assert_eq!(on("hexagonal(2, 2, shape: \"triangle\")", "find rooms: partition(board)"), 5);
    assert_eq!(on(CUBE, "find rooms: partition(board)"), 958);
    assert_eq!(on(WHEEL, "find wall[board]: shading\nrule { connected_to_outside(wall) }"), 127);
    assert_eq!(on(WHEEL, "find shaded[board]: shading\nrule { never_adjacent(shaded) }"), 18 + 1);
}

#[test]
fn lines_wrap_round() {
    let queens = "find queen[board]: shading
        rule for line in flatten(lines(queen), diagonals(queen), antidiagonals(queen)) { count(line) == 1 }";
    assert_eq!(on("square(5, 5, wrap: \"both\")", queens), 10);
    let sizes = "find x: [len(rook_moves(board, r1c1)), 10 + len(stretches(board)), 20 + len(windows(board, 2, 2))]";
    assert_eq!(
        solutions(&format!("board {TORUS}\n{sizes}\noutput {{ print x }}"), ""),
        ["16", "29", "4"]
    );
}

#[test]
fn a_latin_cube_has_lines_in_three_directions() {
    assert_eq!(on("cubic(3, 3, 3)", "find digit[board]: 1..3\nrule { latin_square(digit) }"), 24);
}

#[test]
fn a_hole_is_no_cell() {
    let rules = "use nurikabe\nboard square(holes: \"#\")";
    // The ring has no 2×2 square, and its sea is one arc: the island grows either way from its clue.
    assert_eq!(
        solutions(rules, "2 - -\n- # -\n- - -"),
        ["3 3\n- - x\nx - x\nx x x", "3 3\n- x x\n- - x\nx x x"]
    );
}

#[test]
fn a_clue_in_a_hole_is_refused() {
    let rules = "board square(holes: \"#\")\ngiven a[board], b[board]: clue(1..)\nfind x: 1..1";
    assert!(error(rules, "1 2\n# 1\n2 1").contains("r1c1 is a hole"));
}

#[test]
fn a_word_for_squares_is_refused_elsewhere() {
    for rule in
        ["all(windows(lit, 2, 2)[0])", "any(knight_moves(lit, r2c2))", "any(ray(lit, r2c2, north))"]
    {
        let report =
            error(&format!("board {WHEEL}\nfind lit[board]: shading\nrule {{ {rule} }}"), "");
        assert!(report.contains("hexagonal board"), "{report}");
    }
}

#[test]
fn plain_text_follows_the_lattice() {
    let rim = "find track[links(board)]: line\nrule { loop(track) and count(track) == 6 and not visits(track, r2c2) }";
    assert_eq!(
        only_solution(&format!("board {WHEEL}\n{rim}"), ""),
        " sw-e se-w\nne-se - nw-sw\n nw-e ne-w"
    );
    let corner = "find lit[board]: shading\nrule for c in board { lit[c] iff c == r1c2l2 }";
    assert_eq!(only_solution(&format!("board {CUBE}\n{corner}"), ""), "- -\n- -\n\n- x\n- -");
}

#[test]
fn shadings_share_a_grid_when_their_spellings_differ() {
    let rules = r#"board square(1, 2)
        find ring[board]: shading as "o"
        find cross[board]: shading
        rule { ring[r1c1] and not ring[r1c2] and all(cross) }"#;
    let solution = crate::common::puzzle(rules, "").solve().unwrap().unwrap();
    assert_eq!(solution.to_plain().unwrap(), "o+x x\n");
}
