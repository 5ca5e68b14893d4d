//! What random programs are made of. A template's holes, such as `<int>`, name sorts of forms.

/// A sort, and one way to write something of that sort.
pub type Form = (&'static str, &'static str);

/// Some unknowns that are few enough for brute force, and the forms that use them. It needs an
/// `int`, a `cond`, a `list` and some `bits` that do not nest, or its programs may have no end.
pub struct World {
    /// A program starts with one of these.
    pub declarations: &'static [&'static str],
    pub forms: &'static [Form],
}

/// These draw, or only name conditions that other words make.
#[rustfmt::skip]
pub const UNUSED_TOPICS: &[&str] = &[
    "Drawing", "Looks", "Statements", "Rules that genres share", "Sudoku: the whole grid", "Sudoku: cages, dots and single cells",
    "Sudoku: lines", "Sudoku: clues outside the grid",
];

/// Words that take only known values, or only pick entries of a grid out.
#[rustfmt::skip]
pub const KNOWN_ONLY: &[&str] = &[
    "line", "numbered", "edges_over", "groups", "letters", "uppercase", "to_int", "join", "blocks", "shape", "forms", "cells_at",
    "between", "place", "is_plain", "directions", "cell_sides", "cell_contacts", "clue", "regions", "span", "facing", "also",
    "walls_of", "runs_across", "rooms_in_turn", "in_one_piece", "are_cages", "digits", "numerals", "inner_borders", "marked_sides",
    "sides_are_inner", "decorate",
];

pub const DEFINITIONS: &str = "
def is_even(n) {
  aux half: -2..2
  2 * half == n
}
def is_known_even(n) = n in -4..4 and n mod 2 == 0
def scaled(n, by: 2) = by * n
def modulo_three(state, value) = (2 * state + value) mod 3
def never_twice(state, on) = if state and on then blank else on
";

#[rustfmt::skip]
pub const COMMON: &[Form] = &[
    ("line", "<cond>"), ("line", "<cond>"), ("line", "<global>"), ("line", "<global>"), ("line", "<int> <cmp> <int>"),
    ("line", "<cond> or <global>"), ("line", "<cond> implies <global>"), ("line", "<global> or <global>"),
    ("line", "if <cond> { <cond> } else { <global> }"), ("line", "for v in <ints> { v <cmp> <int> }"),
    ("line", "for v in <ints> if v <cmp> <k> { <cond> }"), ("line", "is_even(<int>) or <cond>"),
    ("line", "for pair in consecutive(<list>) { first(pair) <cmp> last(pair) + <k> }"),
    ("line", "for pair in pairs(<ints>) { sum(pair) != <k> }"), ("line", "for some in subsets(<list>, <n>) { sum(some) != <k> }"),
    ("line", "for pair in consecutive(<ints>) { first(pair) <cmp> last(pair) }"), ("line", "for i, v in flatten(<ints>, []) { v <cmp> i }"),

    // A rule with a header, which loops over givens.
    ("clued", "for n in totals { <int> <cmp> n or <cond> }"), ("clued", "for i, n in totals if i < limit { sum(<ints>) != n }"),
    ("clued", "for at, n in clue if n is int { <cond> or <int> <cmp> n + at.col }"),
    ("clued", "for n in lengths { count(<conds>) <cmp> n }"),

    ("cond", "(<int> <cmp> <int>)"), ("cond", "(<int> <cmp> <k>)"), ("cond", "(<int> <= <int> < <int>)"),
    ("cond", "(not <cond>)"), ("cond", "(<cond> and <cond>)"), ("cond", "(<cond> or <cond>)"),
    ("cond", "(<cond> implies <cond>)"), ("cond", "(<cond> iff <cond>)"), ("cond", "(<cond> != <cond>)"),
    ("cond", "(if <cond> then <cond> else <cond>)"), ("cond", "all(<conds>)"), ("cond", "any(<conds>)"),
    ("cond", "(<int> in <ints>)"), ("cond", "(<int> not in <ints>)"), ("cond", "(<int> in <int>..<int>)"),
    ("cond", "(<int> is <k> | 2..3)"), ("cond", "(<int> is not <k>..)"), ("cond", "[<cond>, <cond>][<int>]"),
    ("cond", "(<value> == <value>)"), ("cond", "(<value> != <value>)"), ("cond", "(<value> is int)"),
    ("cond", "(<list> == <list>)"), ("cond", "(<list> != reversed(<list>))"), ("cond", "<global>"),
    ("cond", "(<ints> == <ints>)"), ("cond", "(<int> in totals)"), ("cond", "(<value> == clue[<cell>])"), ("cond", "(<n> in keys(<ints>))"),

    ("global", "all_different(<ints>)"), ("global", "all_different(<value>, <value>, <int>)"),
    ("global", "table([<int>, <int>], [[<k>, <k>], [0, 1], [<n>, <n>], [1, <k>]])"),
    ("global", "table([<int>, <cond>, <value>], [[<n>, true, <n>], [<k>, false, \"x\"], [1, true, 1], [0, false, <n>]])"),
    ("global", "prefix_signs([<int>, <int>], [<sign>, <sign>, <sign>])"), ("global", "disjoint(<ints>, <ints>)"),
    ("global", "no_overlap([<int>, <int>, <int>], [<n>, <int>, 2])"), ("global", "no_overlap(<ints>, <n>)"),
    ("global", "cumulative([<int>, <int>, <int>], [2, <n>, <int>], [<n>, <int>, 1], <n>)"), ("global", "cumulative(<ints>, <n>, 1, abs(<int>))"),
    ("global", "alternates(<list>, [<n>, 1], <k>..2)"), ("global", "(sum(<ints>) == <n>)"), ("global", "(count(<conds>) <cmp> <n>)"),
    ("global", "distinct_sum(<ints>, <int>)"), ("global", "cardinality(<ints>, [<n>, 0], [<n>, 0..1])"),
    ("global", "increasing(<ints>, strictly: <flag>)"), ("global", "lexicographic(<list>, <list>, strictly: <flag>)"),
    ("global", "lexicographic(<ints>, <ints>, strictly: <flag>)"), ("global", "has_runs(<conds>, <ints>)"),
    ("global", "has_runs(<bits>, <sizes>, ring: <flag>, ordered: <flag>)"), ("global", "has_runs(<list>, <sizes>)"),
    ("global", "matches(<list>, \"0* [1 2]+ .?\")"), ("global", "matches(<bits>, \"(true false | false)* true?\")"),
    ("global", "automaton(<list>, <n>, modulo_three, ends: [0, <n>])"), ("global", "automaton(<bits>, false, never_twice)"),

    ("int", "<k>"), ("int", "(<int> + <int>)"), ("int", "(<int> - <int>)"), ("int", "(<k> * <int>)"), ("int", "(<int> * <int>)"),
    ("int", "(<int> / <int>)"), ("int", "(<int> div <int>)"), ("int", "(<int> mod <int>)"), ("int", "(-<int>)"),
    ("int", "abs(<int>)"), ("int", "scaled(<int>)"), ("int", "(if <cond> then <int> else <int>)"),
    ("int", "sum(<ints>)"), ("int", "product(<ints>)"), ("int", "min(<ints>)"), ("int", "max(<ints>)"), ("int", "len(<ints>)"),
    ("int", "count(<conds>)"), ("int", "<list>[<int>]"), ("int", "[<k>, <k>, <k>][<int>]"), ("int", "streak(<bits>)"),
    ("int", "((<int> + 1000000000000) mod 7)"), ("int", "first(flatten(<ints>, [<k>]))"), ("int", "last(flatten([<k>], <ints>))"),
    ("int", "flatten(<ints>, [<k>, <k>])[1]"),

    ("value", "<int>"), ("value", "(if <cond> then <int> else \"x\")"), ("value", "[1, \"x\", blank, 2][<int>]"),
    ("value", "first_seen(<ints>)"),
    ("list", "[<int>, <int>]"), ("list", "[<int>, <int>, <int>]"),
    ("bits", "[<cond>, <cond>, <cond>]"),
    ("ints", "<list>"), ("ints", "<list>"), ("ints", "[v for v in <ints> if v <cmp> <int>]"), ("ints", "[v * <k> for v in <ints>]"),
    ("ints", "flatten(<ints>, [<int>])"), ("ints", "flatten(<ints>, [])"), ("ints", "runs(<bits>, ring: <flag>)"),
    ("ints", "<list>[(<int> mod 4)..1]"), ("ints", "until([<int>, <int>], [<cond>, <cond>])"), ("ints", "[<k> for _ in 1..0]"),
    ("ints", "visible(<list>)"), ("ints", "deduplicated(<ints>)"), ("ints", "sorted([n for n in [3, 0, 2] if n <cmp> <int>])"),
    ("ints", "[n for n in totals if n <cmp> <int>]"), ("ints", "reversed(<ints>)"), ("ints", "flatten(<ints>, [0])[1..]"),
    ("conds", "<bits>"), ("conds", "[v <cmp> <int> for v in <ints>]"),

    ("cmp", "=="), ("cmp", "!="), ("cmp", "<"), ("cmp", "<="), ("cmp", ">"), ("cmp", ">="),
    ("k", "(-2)"), ("k", "(-1)"), ("k", "<n>"), ("k", "<n>"), ("k", "<n>"),
    ("n", "0"), ("n", "1"), ("n", "1"), ("n", "2"), ("n", "2"), ("n", "3"), ("n", "4"), ("n", "limit"),
    ("flag", "true"), ("flag", "false"), ("flag", "strict"),
    ("sign", "\"-\""), ("sign", "\"0\""), ("sign", "\"+\""), ("sign", "\"+\""),
    ("sizes", "[]"), ("sizes", "[<n>]"), ("sizes", "[1, <n>]"), ("sizes", "[\"?\", 1]"), ("sizes", "[2, \"*\"]"),
    ("sizes", "lengths"), ("sizes", "lengths"),
    ("way", "north"), ("way", "south"), ("way", "east"), ("way", "west"),
    ("cell", "r1c1"), ("cell", "r1c2"), ("cell", "r2c1"), ("cell", "r2c2"),
    ("moves", "neighbors"), ("moves", "king_moves"), ("moves", "rook_moves"), ("moves", "diagonal_moves"),
    ("by", ""), ("by", ""), ("by", ", by: king_moves"),
    ("domain", "-2..2"), ("domain", "0..3"), ("domain", "1..3"), ("domain", "-3 | 0 | 1 | 4"), ("domain", "0..1"), ("domain", "2..2"),
];

#[rustfmt::skip]
pub const WORLDS: &[World] = &[
    NUMBERS, NUMBERS, WIDE, SYMBOLS, SHADING, EDGES, ROUTES, PIECES, ORDERS, REGIONS, REGIONS,
    DIGITS_WITH_CLUES, DIGITS_WITH_CLUES, LOOP_WITH_CLUES, ROOMS_WITH_CLUES, ROOMS_WITH_CLUES, AREAS, AREAS, AREAS,
];

#[rustfmt::skip]
const NUMBERS: World = World {
    declarations: &[
        "find x, y: <domain>\nfind a[3]: 0..2\nfind p: bool",
        "find x: <domain>\naux y: <domain>\nfind a[3]: 1..3\naux p: bool",
        "aux x, y: <domain>\nfind a[k in 3]: -1..k\nfind p: bool",
    ],
    forms: &[
        ("int", "x"), ("int", "y"), ("int", "a[0]"), ("int", "a[1]"), ("int", "a[2]"), ("int", "a[x]"), ("int", "sum(a[0..1])"),
        ("int", "sum(a[1..])"), ("cond", "p"), ("cond", "(x <cmp> y)"), ("cond", "(a[1] <cmp> <k>)"),
        ("list", "a"), ("list", "[x, y, x]"), ("list", "flatten(a, [x])"), ("bits", "[v > 0 for v in a]"),
        ("line", "for i in keys(a) for j in i..2 { sum(a[i..j]) <cmp> <k> }"),
    ],
};

/// Domains too large to have a literal for each value from the start.
#[rustfmt::skip]
const WIDE: World = World {
    declarations: &["find x: -300..300\nfind y: <domain>", "find x: 0..70\naux y: -40..30", "find x: -5000 | 0..9 | 7000000000\nfind y: -9..9"],
    forms: &[
        ("int", "x"), ("int", "y"), ("int", "(x - 30)"), ("cond", "(x <cmp> y)"), ("cond", "(x <cmp> 17)"),
        ("int", "(x * x)"), ("line", "x < max(<int>, y) + <k>"), ("list", "[x, y]"), ("bits", "[x > 3, y > 0, x < y]"),
        ("line", "x + <n> <= y or y + <n> <= x"),
    ],
};

#[rustfmt::skip]
const SYMBOLS: World = World {
    declarations: &["find s[3]: 1..2 | \"x\" | blank\nfind x: <domain>", "find s[3]: 0..2 | blank\naux x: <domain>"],
    forms: &[
        ("value", "s[0]"), ("value", "s[1]"), ("value", "s[x]"), ("value", "first_seen(s)"), ("int", "x"), ("int", "(s[2] + 0)"),
        ("int", "len(s)"), ("cond", "(s[0] == s[1])"), ("cond", "(s[1] is blank)"), ("cond", "(x in s)"),
        ("ints", "[v for v in s if v is int]"), ("list", "[x, s[0] * 1]"), ("bits", "[s[i] is int for i in 0..2]"),
        ("global", "all_different(s)"), ("global", "matches(s, \"blank* 1 .*\")"),
    ],
};

#[rustfmt::skip]
const SHADING: World = World {
    declarations: &[
        "find g[3, 3]: bool\nlet c = r2c2",
        "find g[2, 3]: bool\nfind c: cells(g)",
        "let whole[3, 3] = 0\nfind g[[k for k in cells(whole) if k != r2c3]]: bool\naux c: [r1c1, r2c2]",
    ],
    forms: &[
        ("cond", "g[<cell>]"), ("cond", "g[c]"), ("cond", "g[step(c, <way>)]"), ("cond", "turns(g, <cell>)"), ("cond", "(c > <cell>)"),
        ("cond", "g[cell(<int>, 1)]"),
        ("int", "c.row"), ("int", "count(g)"), ("int", "degree(g, <cell>)"), ("int", "count(neighbors(g, c))"),
        ("int", "sight(g, <cell>)"), ("int", "area_beside(components(g), <cell>)"), ("int", "count(not g)"),
        ("list", "[count(line) for line in lines(g)]"), ("list", "[count(pool) for pool in junctions(g, whole: <flag>)]"),
        ("list", "[count(row) for row in rows(g)]"), ("list", "[count(w) for w in windows(g, 2, 2)]"),
        ("bits", "rows(g)[0]"), ("bits", "columns(g)[1]"), ("bits", "ray(g, <cell>, <way>)"), ("bits", "around(g, <cell>)"),
        ("graph", "g"), ("graph", "g"), ("graph", "[k for k, on in g if not on]"), ("graph", "[k for k, on in g if on or k == c]"),
        ("global", "connected(<graph><by>)"), ("global", "connected_to(<graph>, [<cell>, <cell>]<by>)"),
        ("global", "connected_to_outside(<graph><by>)"), ("global", "acyclic(<graph><by>)"), ("global", "tree(<graph>)"),
        ("global", "loop(<graph>)"), ("global", "one_path(<graph>, from: <cell>)"), ("global", "one_path(<graph>, to: c)"),
    ],
};

#[rustfmt::skip]
const EDGES: World = World {
    declarations: &[
        "let board[2, 3] = 0\nfind e[links(board)]: bool",
        "let board[2, 4] = 0\nfind e[links(board)]: bool",
        "let board[2, 2] = 0\nfind e[links(board, by: king_moves)]: bool",
        "let board[2, 2] = 0\nfind e[borders(board)]: bool",
    ],
    forms: &[
        ("cond", "visits(e, <cell>)"), ("cond", "goes(e, <cell>, <way>)"), ("cond", "turns(e, <cell>)"), ("cond", "straight(e, <cell>)"),
        ("value", "exits(e, <cell>)"), ("int", "degree(e, <cell>)"), ("int", "count(sides(e, <cell>))"), ("int", "count(inside(e[[k for k in keys(e) if k in borders(board)]]))"),
        ("int", "arm(e, <cell>, <way>)"), ("int", "reach(e, <cell>)"), ("ints", "arms(e, <cell>)"), ("cond", "balanced(e, <cell>)"),
        ("int", "crossings(e, [r1c1, <cell>])"),
        ("cond", "encloses_none(e[[k for k in keys(e) if k in borders(board)]], inside(e[[k for k in keys(e) if k in borders(board)]]))"),
        ("list", "[degree(e, k) for k in [r1c1, r1c2, r2c2]]"), ("bits", "edges_at(e, <cell>)"), ("bits", "edges_along(e, <cell>, <way>)"),
        ("global", "crossing_loop(e)"), ("global", "loop(e)"), ("global", "connected(e)"), ("global", "acyclic(e)"), ("global", "tree(cells(board), by: e)"),
        ("global", "one_path(e)"), ("global", "one_path(e, from: <cell>, to: r2c2)"), ("global", "paths(e, [[r1c1, r2c2]])"),
        ("global", "paths(e, [[r1c1, r2c1], [r1c2, r2c2]])"), ("global", "connected_to(e, <cell>)"),
    ],
};

#[rustfmt::skip]
const ROUTES: World = World {
    declarations: &[
        "let w[r in 2, k in 3] = (5 * r + 3 * k) mod 4 - 1\nfind route: path(w, length: 3)",
        "let w[r in 2, k in 2] = r - k\nfind route: path(w, length: 4, moves: king_moves)",
        "find w[2, 2]: 0..1\naux route: path(w, length: 3)",
    ],
    forms: &[
        ("int", "w[route[1]]"), ("int", "route[0].col"), ("int", "w[route][<int>]"), ("cond", "(<cell> in route)"),
        ("cond", "(route[0] < route[2])"), ("list", "w[route]"), ("bits", "[k.row == 0 for k in route]"),
        ("global", "alternates(route, [r1c1, r2c2, <cell>], cells(w))"),
    ],
};

#[rustfmt::skip]
const PIECES: World = World {
    declarations: &[
        "let w[r in 3, k in 3] = (5 * r + 3 * k) mod 7 - 3\nfind a: placement(w, polyominoes(3))\nfind b: placement(w, \"##\", turns: <flag>)",
        "let w[r in 3, k in 4] = if r + k == 4 then blank else k - r\nfind a: placement(w, [\"#\", \"##\\n#.\"], flips: <flag>)\naux b: placement(w, \"##\")",
        "find w[2, 2]: -1..1\nfind a, b: placement(w, \"##\")",
    ],
    forms: &[
        ("int", "sum(w[a])"), ("int", "sum(w[b])"), ("int", "len(a)"), ("int", "min(w[a])"), ("cond", "(<cell> in a)"),
        ("cond", "(<cell> not in b)"), ("cond", "disjoint(a, b)"), ("ints", "w[a]"), ("list", "[sum(w[a]), sum(w[b])]"),
        ("bits", "[k in a for k in [r1c1, r1c2, r2c2]]"), ("global", "connected(flatten(a, b))"),
    ],
};

#[rustfmt::skip]
const ORDERS: World = World {
    declarations: &["find d[2, 2]: 1..4\nlet a = [v - 1 for v in d]", "find d[2, 2]: 0..4\nlet a = [v for v in d]"],
    forms: &[
        ("int", "d[<cell>]"), ("int", "a[a[0]]"), ("cond", "(d[<cell>] <cmp> d[<cell>])"), ("list", "a"), ("list", "rows(d)[0]"),
        ("bits", "[v > 1 for v in a]"), ("global", "circuit(a)"),
        ("line", "circuit(a) and sum([[<k>, 3, <k>, 7][d[k] - 1] * (k.col + 1) for k in cells(d)]) <cmp> <int> + 9"),
        ("global", "inverse(a, reversed(a))"), ("global", "all_different(d)"),
        ("global", "tour(d, closed: <flag>)"), ("global", "tour(d, moves: king_moves)"), ("global", "renban(rows(d)[1])"),
        ("global", "anti_king(d)"), ("cond", "whisper(a, gap: <n>)"), ("cond", "(sandwich(flatten(rows(d))) == <n>)"),
    ],
};

#[rustfmt::skip]
const REGIONS: World = World {
    declarations: &[
        "let board[2, 3] = 0\nfind r: partition(board)\nfind x: 1..4",
        "find g[3, 3]: bool\nlet r = components(g<by>)\naux x: 1..3",
        "find g[2, 3]: 1..3\nlet r = components(g)\nlet x = g[r1c1]",
        "let board[2, 2] = 0\nfind r: tiling(board, [\"#\", \"##\"], each: [0..2, <n>..], gaps: <flag>)\nlet x = if shape_at(r, r1c1) == 1 then 2 else 1",
        "let board[2, 3] = 0\nfind e[links(board)]: bool\nlet r = components(cells(board), by: e)\nfind x: 1..3",
    ],
    forms: &[
        ("int", "x"), ("int", "area(r, <cell>)"), ("int", "region_count(r)"), ("int", "area(r, <cell>, counting: [r1c1, r2c2])"),
        ("int", "sum([1 + k.col for k in region(r, <cell>)])"), ("int", "sum([x + k.row for k in region(r, <cell>)])"),
        ("int", "count([x > k.col for k in region(r, <cell>)])"), ("int", "count([same_region(r, r1c1, k) for k in cells(covered(r))])"),
        ("cond", "all([not held or area(r, k, counting: [r1c1, <cell>]) == 1 for k, held in covered(r)])"),
        ("int", "len(region(r, <cell>))"), ("cond", "same_region(r, <cell>, <cell>)"), ("cond", "covered(r)[<cell>]"),
        ("list", "[area(r, k) for k in [r1c1, r2c2]]"), ("bits", "rows(covered(r))[0]"),
        ("line", "area(r, <cell>) == <n>"), ("line", "for k in cells(covered(r)) if covered(r)[k] { area(r, k) <cmp> x }"),
        ("global", "one_each(r, [r1c1, <cell>])"), ("global", "one_each(r, [k for k in [r1c2, r2c1] if <cond>])"),
        ("global", "rectangular(r)"), ("global", "same_shape(components(covered(r)), <cell>, <cell>)"), ("global", "shaped(r, [\"#\", \"##\"], turns: <flag>)"), ("global", "shaped(r, polyominoes(3))"),
    ],
};

/// Numbers on the board of the input, whose walls are holes.
#[rustfmt::skip]
const DIGITS_WITH_CLUES: World = World {
    declarations: &[
        "find d[clue]: 1..3",
        "find d[clue]: 0..2 | blank",
        "find d[[k for k in cells(clue) if clue[k] != \"W\"]]: 1..3",
        "find d[r in high, k in wide]: if clue[r, k] is int then clue[r, k] else 0..2",
    ],
    forms: &[
        ("int", "sum(d)"), ("int", "sum(neighbors(d, <cell>))"), ("int", "len(deduplicated(d))"),
        ("int", "len(blanks(d))"), ("int", "width(clued(d))"), ("cond", "(<n> in rows(d)[0])"),
        ("ints", "rows(d)[0]"), ("ints", "ray(d, <cell>, <way>)"), ("ints", "rook_moves(d, <cell>)"), ("ints", "[v for v in d]"),
        ("list", "[sum(row) for row in rows(d)]"), ("bits", "[v == limit for v in d]"),
        ("global", "all([all_different(run) for run in stretches(d)])"), ("global", "connected([k for k, v in d if v > 1]<by>)"),
        ("clued", "for at, n in clue if n is int { d[at] == n }"), ("clued", "for at, n in clue if n is int { d[at] == n }"),
        ("clued", "for at, n in clue if n is int { sum(king_moves(d, at)) <cmp> n + <n> }"),
        ("clued", "for i, n in totals { sum(columns(d)[i]) <cmp> n }"), ("clued", "for i, n in totals { len(visible(columns(d)[i])) != n }"),
        ("clued", "for run in stretches(d) if len(keys(run)) > 1 { distinct_sum(run, <n> + 3) }"),
        ("clued", "for at, n in clue if n is int { area(components(d), at) <cmp> n }"),
    ],
};

#[rustfmt::skip]
const LOOP_WITH_CLUES: World = World {
    declarations: &[
        "find e[links(clue)]: bool",
        "find e[links([k for k in cells(clue) if clue[k] != \"W\"], by: king_moves)]: bool",
        "find route: path(clue, length: 2, moves: <moves>)\nlet e = [link(k, other) for k in [r1c1] for other in route if other != k]",
    ],
    forms: &[
        ("int", "degree(e, <cell>)"), ("cond", "visits(e, <cell>)"), ("cond", "goes(e, <cell>, <way>)"),
        ("list", "[degree(e, k) for k in [r1c1, r2c2]]"), ("bits", "[visits(e, k) for k in cells(clue)]"),
        ("global", "loop(e)"), ("global", "one_path(e)"), ("global", "tree(e)"),
        ("clued", "for at, n in clue if n is int { degree(e, at) <cmp> n }"), ("clued", "for at, n in clue if n == 1 { turns(e, at) }"),
        ("clued", "for at, n in clue if n is int { arm(e, at, <way>) != n }"),
        ("clued", "for at, n in clue if n == \"W\" { not visits(e, at) }"),
    ],
};

/// Regions of the board of the input.
#[rustfmt::skip]
const ROOMS_WITH_CLUES: World = World {
    declarations: &[
        "find r: partition(clue)",
        "find r: partition([k for k in cells(clue) if clue[k] != \"W\"])",
        "find g[clue]: bool\nlet r = components(g<by>)",
        "find g[clue]: bool\nlet r = components([k for k, on in g if on and clue[k] != \"W\"], by: <moves>)",
        "find r: tiling([k for k in cells(clue) if clue[k] != \"W\"], [\"##\", \"##\\n#.\"], flips: <flag>, turns: false, gaps: true)",
        "find g[2, 2]: bool\nfind r: tiling([k for k, on in g if on], [\"#\", \"##\"], gaps: <flag>)",
    ],
    forms: &[
        ("int", "area(r, <cell>)"), ("int", "region_count(r)"), ("int", "width(region(r, <cell>))"), ("int", "height(region(r, <cell>))"),
        ("int", "len(perimeter(region(r, <cell>)))"), ("int", "count(covered(r))"), ("cond", "same_region(r, <cell>, <cell>)"),
        ("ints", "[n for n in clue[region(r, <cell>)] if n is int]"), ("global", "rectangular(r)"),
        ("list", "[area(r, k) for k in [r1c2, r2c1]]"), ("bits", "[same_region(r, r1c1, k) for k in cells(clue)]"),
        ("global", "one_each(r, [k for k, n in clue if n is int])"),
        ("clued", "for at, n in clue if n is int { area(r, at) <cmp> n }"), ("clued", "for at, n in clue if n is int { area(r, at) == n }"),
        ("clued", "for at, n in clue if n is int { width(region(r, at)) == n or height(region(r, at)) == n }"),
        ("clued", "for at, n in clue if n is int { len(clue[region(r, at)]) <cmp> limit }"),
    ],
};

/// Some cells, `a`, of which it is unknown which they are.
#[rustfmt::skip]
const AREAS: World = World {
    declarations: &[
        "let w[r in 2, k in 3] = (5 * r + 3 * k) mod 4\nfind rooms: partition(w)\nlet a = region(rooms, <cell>)",
        "let w[r in 2, k in 3] = r + k\nfind rooms: partition(w)\nfind c: [r1c1, r2c2]\nlet a = region(rooms, c)",
        "let w[r in 3, k in 3] = (r + 2 * k) mod 3\nfind g[w]: bool\nlet a = [k for k, on in g if on]",
        "let w[r in 3, k in 3] = r * k\nfind a: placement(w, polyominoes(3), turns: <flag>)",
        "find w[2, 2]: 0..1\nfind b[2]: placement(w, \"##\")\nlet a = flatten(b)",
        "find w[2, 2]: 1..2 | blank\nfind a: placement(w, [\"#\", \"##\"])",
        "let w[r in 2, k in 3] = 2 * r + k\nfind a: path(w, length: 3, moves: <moves>)",
        "find w[2, 2]: 1..2 | blank\nfind a: path(w, length: 2)",
        "let w[r in high, k in wide] = r + k\nfind a: path([k for k in cells(clue) if clue[k] != \"W\"], length: limit)",
        "let w[r in high, k in wide] = r + k\nfind a: placement([k for k in cells(clue) if clue[k] != \"W\"], \"##\")",
    ],
    forms: &[
        ("area", "a"), ("area", "a"), ("area", "a"), ("area", "[k for k in cells(w) if k not in a]"), ("area", "cells(surroundings(w, a))"),
        ("area", "[k for k in a if k != <cell>]"), ("area", "flatten(a, [<cell>])"),
        ("int", "width(<area>)"), ("int", "height(<area>)"), ("int", "len(perimeter(<area>))"), ("int", "len(links(<area>, by: <moves>))"),
        ("int", "len(corners(<area>))"), ("int", "len(borders(<area>))"), ("int", "len(windows(<area>, 1, 2))"),
        ("int", "len(sides(links(w), <area>))"), ("int", "len(rectangle(<area>, <cell>, 2, 2))"), ("int", "len(knight_moves(<area>, <cell>))"),
        ("int", "region_count(components(<area>, by: <moves>))"), ("int", "degree(links(<area>), <cell>)"),
        ("cond", "(<cell> in <area>)"), ("cond", "(<cell> in keys(w[<area>]))"), ("cond", "(first(flatten(<area>, [r1c1])) == <cell>)"),
        ("cond", "(<area> == <area>)"), ("cond", "disjoint(<area>, <area>)"),
        ("ints", "w[<area>]"), ("ints", "once_each(w[<area>])"), ("ints", "ray(w[<area>], <cell>, <way>)"),
        ("ints", "diagonal_moves(w[<area>], <cell>)"), ("ints", "[len(row) for row in rows(<area>)]"), ("ints", "[sum(line) for line in columns(w[<area>])]"),
        ("ints", "[len(line) for line in diagonals(<area>)]"), ("ints", "[len(line) for line in antidiagonals(<area>)]"),
        ("ints", "[len(run) for run in stretches(<area>)]"), ("ints", "[k.col for k, v in w[<area>] if v > 0]"),
        ("list", "[width(<area>), sum(w[<area>])]"), ("bits", "[k in <area> for k in [r1c1, r1c2, r2c2]]"),
        ("global", "connected(<area>, by: <moves>)"), ("global", "connected_to_outside(<area>)"), ("global", "one_path(<area>, from: <cell>)"),
        ("global", "has_runs(around(w[<area>], <cell>), <sizes>, ring: true)"), ("global", "has_runs(w[<area>], <sizes>, ring: <flag>)"),
        ("global", "renban(w[<area>])"), ("global", "whisper(w[<area>], gap: <n>)"),
    ],
};
