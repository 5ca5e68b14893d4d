//! Each word on every small graph: required, denied, and under `or`.

use crate::brute::{Board, Edge, among, degree, pieces, subsets, touched};
use crate::common::{count, error, only_solution};

const BOARD: Board = Board { height: 3, width: 3 };
const WIDE: Board = Board { height: 2, width: 3 };

type Judge = fn(&[usize], &[Edge]) -> bool;

/// Conditions on a graph `G`, with what they mean. The first cell is vertex 0, and `r2c3` is 5.
const CONDITIONS: [(&str, Judge); 9] = [
    ("connected(G)", |vertices, edges| pieces(vertices, edges).len() <= 1),
    ("acyclic(G)", is_forest),
    ("tree(G)", |vertices, edges| is_forest(vertices, edges) && pieces(vertices, edges).len() <= 1),
    ("loop(G)", |vertices, edges| {
        pieces(vertices, edges).len() == 1 && vertices.iter().all(|&v| degree(edges, v) == 2)
    }),
    ("one_path(G)", is_path),
    ("one_path(G, from: r1c1)", |vertices, edges| ends_at(vertices, edges, 0)),
    ("one_path(G, from: r1c1, to: r2c3)", |vertices, edges| {
        ends_at(vertices, edges, 0) && ends_at(vertices, edges, 5)
    }),
    ("one_path(G, from: r1c1, to: r1c1)", |vertices, _| vertices == [0]),
    ("connected_to(G, anchors: [r1c1, r2c3])", |vertices, edges| {
        pieces(vertices, edges).iter().all(|piece| piece.contains(&0) || piece.contains(&5))
    }),
];

fn is_forest(vertices: &[usize], edges: &[Edge]) -> bool {
    pieces(vertices, edges).len() + edges.len() == vertices.len()
}

fn is_path(vertices: &[usize], edges: &[Edge]) -> bool {
    pieces(vertices, edges).len() == 1
        && is_forest(vertices, edges)
        && vertices.iter().all(|&vertex| degree(edges, vertex) <= 2)
}

fn ends_at(vertices: &[usize], edges: &[Edge], end: usize) -> bool {
    is_path(vertices, edges) && vertices.contains(&end) && degree(edges, end) <= 1
}

/// `graphs` are the graphs that the assignments of the unknowns stand for, one each.
fn check(unknowns: &str, graph: &str, graphs: &[(Vec<usize>, Vec<Edge>)]) {
    for (condition, judge) in CONDITIONS {
        let condition = condition.replace('G', graph);
        let all = graphs.len() as u64;
        let good = graphs.iter().filter(|(vertices, edges)| judge(vertices, edges)).count() as u64;
        let counted = |rule: String| count(&format!("{unknowns}\n{rule}"), "");
        assert_eq!(counted(format!("rule {{ {condition} }}")), good, "{condition}");
        assert_eq!(counted(format!("rule {{ not {condition} }}")), all - good, "not {condition}");
        let either = format!("find excused: bool\nrule {{ excused or {condition} }}");
        assert_eq!(counted(either), all + good, "excused or {condition}");
    }
}

fn induced(board: Board, edges: &[Edge]) -> Vec<(Vec<usize>, Vec<Edge>)> {
    board.shadings().map(|cells| (cells.clone(), among(edges, &cells))).collect()
}

fn spanned(edges: Vec<Edge>) -> Vec<(Vec<usize>, Vec<Edge>)> {
    subsets(edges).map(|edges| (touched(&edges), edges)).collect()
}

#[test]
fn conditions_on_a_shading() {
    let graphs = induced(BOARD, &BOARD.links());
    check("find g[3, 3]: bool", "g", &graphs);
    check("find g[3, 3]: 1..2", "[c for c, x in g if x == 2]", &graphs);
}

#[test]
fn conditions_on_a_shading_with_other_moves() {
    let king = WIDE.edges_by(&[(0, 1), (1, -1), (1, 0), (1, 1)]);
    check("find g[2, 3]: bool", "g, by: king_moves", &induced(WIDE, &king));
    let knight = BOARD.edges_by(&[(1, -2), (1, 2), (2, -1), (2, 1)]);
    check("find g[3, 3]: bool", "g, by: knight_moves", &induced(BOARD, &knight));
}

#[test]
fn conditions_on_links_and_borders() {
    let graphs = spanned(WIDE.links());
    check("let b[2, 3] = 0\nfind t[links(b)]: bool", "t", &graphs);
    check("let b[1, 2] = 0\nfind t[borders(b)]: bool", "t", &graphs);
    check("let b[2, 3] = 0\nfind t[links(b)]: 1..2", "[e for e, x in t if x == 1]", &graphs);
}

#[test]
fn conditions_on_chosen_vertices_and_chosen_edges() {
    let both = |cells: Vec<usize>| {
        let edges = subsets(vec![(0, 1), (1, 2), (2, 5), (1, 4), (4, 5)]);
        edges.map(move |edges| (cells.clone(), among(&edges, &cells)))
    };
    let graphs: Vec<_> = subsets(vec![0, 1, 2, 4, 5]).flat_map(both).collect();
    let unknowns = "find g[[r1c1, r1c2, r1c3, r2c2, r2c3]]: bool\nfind t[links(g)]: bool";
    check(unknowns, "g, by: t", &graphs);
}

#[test]
fn conditions_on_a_board_with_a_hole() {
    let ring: Vec<usize> = BOARD.rest(&[4]);
    let unknowns = "let b[3, 3] = 0\nfind t[links([c for c in cells(b) if c != r2c2])]: bool";
    check(unknowns, "t", &spanned(BOARD.links_among(&ring)));
}

#[test]
fn a_listed_graph_takes_any_keys() {
    let roads = "enum Town { a, b, c, d }\nlet roads = pairs(Town)\nfind built[roads]: bool\n";
    let counted = |rule: &str| count(&format!("{roads}rule {{ {rule} }}"), "");
    // Cayley's formula, the connected labelled graphs, the forests, and the cycles of K4.
    assert_eq!(counted("tree(Town, by: built)"), 16);
    assert_eq!(counted("connected(Town, by: built)"), 38);
    assert_eq!(counted("acyclic(built)"), 38);
    assert_eq!(counted("loop(built)"), 7);
    assert_eq!(counted("loop(Town, by: built)"), 3);
    assert_eq!(counted("paths(built, [[a, b]])"), 5);
    assert_eq!(counted("degree(built, a) == 3"), 8);
    assert_eq!(count("find on[3]: bool\nrule { connected(on, by: [[0, 1], [1, 2]]) }", ""), 7);
}

#[test]
fn a_loop_through_a_dense_graph_is_counted_once() {
    // The Hamiltonian cycles of K8 number 7! / 2.
    assert_eq!(count("find t[pairs(1..8)]: bool\nrule { loop(1..8, by: t) }", ""), 2520);
}

#[test]
fn a_loop_has_as_many_cells_of_each_colour_of_a_chessboard() {
    let tour = |board: &str, skipped: &str| {
        let rules = format!(
            "board {board}\nfind t[links(board)]: line\n\
             rule {{ loop(t) }}\nrule for c in board {{ visits(t, c) iff c not in [{skipped}] }}"
        );
        count(&rules, "")
    };
    assert_eq!(tour("square(21, 21)", ""), 0);
    assert_eq!(tour("square(20, 20)", "r4c4, r9c9"), 0);
    assert_eq!(tour("square(3, 3)", "r2c2"), 1);
    // A torus of odd size has no such colouring.
    assert_eq!(tour("square(3, 3, wrap: \"both\")", ""), 48);
}

#[test]
fn vertices_and_ends_may_be_unknown() {
    let board = "let b[2, 3] = 0\nfind p: cells(b)\nfind q: cells(b)\n";
    assert_eq!(count(&format!("{board}rule {{ connected([p, q]) }}"), ""), 6 + 2 * 7);
    let walks = (0..6).flat_map(|start| WIDE.walks(start, 0)).filter(|walk| walk.len() > 1);
    let rules = format!("{board}find t[links(b)]: bool\nrule {{ one_path(t, from: p, to: q) }}");
    assert_eq!(count(&rules, ""), walks.count() as u64);
}

#[test]
fn the_outside_is_beyond_the_board_or_in_a_hole() {
    let board = Board { height: 3, width: 4 };
    let reaches = |cells: &Vec<usize>| {
        let pieces = pieces(cells, &board.links_among(cells));
        pieces.iter().all(|piece| piece.iter().any(|cell| ![5, 6].contains(cell)))
    };
    let expected = board.shadings().filter(reaches).count() as u64;
    assert_eq!(count("find g[3, 4]: bool\nrule { connected_to_outside(g) }", ""), expected);
    let listed = "find g[3, 4]: bool\nrule { connected_to_outside([c for c, x in g if not x]) }";
    assert_eq!(count(listed, ""), expected);
    let holed = "let b[3, 4] = 0\nfind g[[c for c in cells(b) if c != r2c2]]: bool\n";
    assert_eq!(count(&format!("{holed}rule {{ connected_to_outside(g) }}"), ""), 1 << 11);
}

#[test]
fn known_lines_are_read_as_unknown_ones_are() {
    let rules = "let b[2, 3] = 0\nfind t[links(b)]: bool\n\
        rule { loop(t) and arm(t, r1c1, east) == 2 }\n\
        let shown[c in cells(b)] = exits(t, c)\n\
        output {\n print shown\n print inside(t)\n\
        print turns(t, r1c1), straight(t, r1c1), degree(t, r1c2), arm(t, r2c3, west), loop(t)\n}";
    let expected = "se ew sw\nne ew nw\n\
        false false false false\nfalse true true false\nfalse false false false\n\
        true false 2 2 true";
    assert_eq!(only_solution(rules, ""), expected);
}

#[test]
fn borders_are_followed_from_corner_to_corner() {
    let rules = "let b[2, 2] = 0\nfind f[borders(b)]: bool\n\
        rule { loop(f) and all(sides(f, [r1c1, r1c2, r2c1])) }\n\
        let shown[c in corners(b)] = exits(f, c)\noutput { print shown }";
    assert_eq!(only_solution(rules, ""), "se ew sw\nns se nw\nne nw -");
}

#[test]
fn a_long_thin_board_needs_no_stack() {
    let rules = "let b[2, 9000] = 0\nfind t[links(b)]: bool\n\
        rule { loop(t) and visits(t, r1c1) and visits(t, r1c9000) }\noutput { print count(t) }";
    assert_eq!(only_solution(rules, ""), "18000");
}

#[test]
fn what_is_no_graph_is_refused() {
    for (rule, message) in [
        ("connected(n)", "`connected` needs conditions"),
        ("connected([true, false])", "by: roads"),
        ("connected(g, by: [1, 2])", "needs edges or pairs"),
        ("visits(t, 3)", "a cell"),
        ("any(inside(k))", "links between neighbours"),
        ("any(sides(g, r1c1))", "keyed by edges"),
        ("paths(t, [[r1c1, r1c2], [r1c2, r2c2]])", "r1c2 is listed twice"),
        ("not paths(t, [[r1c1, r1c2]])", "paths"),
    ] {
        let unknowns = "find g[2, 2]: bool\nfind n[2, 2]: 1..3\n\
            find t[links(g)]: bool\nfind k[links(g, by: king_moves)]: bool";
        let report = error(&format!("{unknowns}\nrule {{ {rule} }}"), "");
        assert!(report.contains(message), "{rule} gave {report}");
    }
}
