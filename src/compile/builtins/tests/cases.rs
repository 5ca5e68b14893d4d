//! The calls that are tried, and the arguments that fill their holes.

/// What a name stands for. Each uses only those above it.
#[rustfmt::skip]
pub const DECLARATIONS: &[(&str, &str)] = &[
    ("board", "let board[r in 2, k in 3] = (r + 2 * k) mod 4"),
    ("dark", "let dark[r in 2, k in 3] = r == k"),
    ("drawn", "let drawn[e in links(board)] = e[0].col == 0"),
    ("p", "find p: bool"),
    ("i", "find i: 0..1"),
    ("x", "find x: 0..3"),
    ("a", "find a[4]: 0..3"),
    ("s", "find s[3]: 1..3 | blank"),
    ("lamps", "find lamps[4]: bool"),
    ("marks", "find marks[3]: true | false | blank"),
    ("letter", "find letter[3]: \"1\" | \"b\" | \"C\""),
    ("sizes", "find sizes[2]: 0..2 | \"?\" | \"*\" | blank"),
    ("on", "find on[board]: bool"),
    ("wide", "find wide[3, 3]: bool"),
    ("digit", "find digit[board]: 1..3"),
    ("holed", "find holed[board]: 1..2 | blank"),
    ("order", "find order[1, 2]: 1..2 | blank"),
    ("c", "find c: cells(board)"),
    ("way", "find way: Direction"),
    ("route", "find route: path(board, length: 3)"),
    ("piece", "find piece: placement(board, polyominoes(3))"),
    ("domino", "find domino[2]: placement(board, \"##\")"),
    ("rooms", "find rooms: partition(board)"),
    ("tiles", "find tiles: tiling([r1c1, r1c2, r2c2], [\"#\", \"##\"], gaps: true)"),
    ("track", "find track[links(board)]: bool"),
    ("fence", "find fence[borders([r1c1, r1c2])]: bool"),
    ("edge", "find edge: links(board)"),
    ("Gap", "type Gap = \"{one: r1c1 | r2c2}-{other: r1c2 | r2c1}\""),
    ("gap", "find gap: Gap"),
    ("roads", "let roads = [[0, 1], [1, 2], [0, 2], [2, 3]]"),
    ("cost", "let cost[road in roads] = sum(road)"),
    ("lit", "let lit = [k for k, is_on in on if is_on]"),
    ("large", "let large = [v for v in a if v > 0]"),
    ("chosen", "let chosen = [v for v in 0..3 if lamps[v]]"),
    ("add", "def add(state, value) = (state + value) mod 3"),
    ("hop", "def hop(state, value) = (2 * state + value) mod 3"),
    ("to_lit", "def to_lit(grid, from) = [k for k in cells(neighbors(grid, from)) if on[k]]"),
];

/// The arguments of each sort. The first is plain, and the second unknown.
#[rustfmt::skip]
pub const SORTS: &[(&str, &[&str])] = &[
    ("<int>", &["2", "x", "s[0]", "len(large)", "max(large)", "large"]),
    ("<size>", &["1", "(i + 1)", "x", "large"]),
    ("<flag>", &["true", "p", "false", "marks[0]", "lit"]),
    ("<text>", &["\"12\"", "letter[0]", "s[0]", "chosen"]),
    ("<type>", &["(1..2)", "(1..x)", "[1..2, 2..3][i]", "large", "[x, 1]", "line(0..1)"]),
    ("<cell>", &["r1c2", "c", "route[0]", "cell(i, x)", "first(lit)", "lit"]),
    // Off the board, a condition within a definition is false, where with known values the whole is an error.
    ("<on_board>", &["r1c2", "c", "route[0]", "cell(i, 2 * i)"]),
    ("<way>", &["east", "way", "[[1, 1], [0, -1]][i]", "[i, 1]", "[v for v in [0, 1] if lamps[v]]"]),
    ("<ints>", &[
        "[3, 1, 2]", "a", "large", "chosen", "s", "[v for v in s]", "(i..x)", "[a, [x]][i]", "[large, chosen][i]",
        "digit[route]", "digit[piece]", "board[piece]", "digit[lit]", "digit[[r1c1, c, r1c2, r1c1]]",
        "digit[flatten(lit, [r1c1])]", "runs(lamps)",
    ]),
    ("<pair>", &["[1, 2]", "[x, i]", "large", "s[0..1]", "digit[route[0..1]]", "[[0, 1], [2, x]][i]"]),
    ("<conditions>", &[
        "[true, false, true]", "lamps", "[v > 1 for v in large]", "marks", "on[route]", "on[piece]",
        "on[region(rooms, r1c1)]", "[lamps, [p]][i]", "on[flatten(lit, [r1c2, r1c1])]",
    ]),
    ("<lists>", &[
        "[[1, 2], [2]]", "[a[0..1], a[2..3]]", "[large, chosen]", "[s, [x]]", "[[v, 1] for v in large]", "rows(digit[lit])",
        "[[[1], [2, x]][i], [2, 1]]", "[piece, lit]", "[domino[i], route]", "[1..x, 2..3]", "[marks, lamps]",
        "[digit[piece], board[domino[i]]]",
    ]),
    ("<rows>", &["[[1, 2], [0, 0], [3, 1]]", "[[x, 1]]", "[[v, 1] for v in chosen]", "[[[1, 2]], [[0, 1], [1, 1]]][i]"]),
    ("<counts>", &["1", "x", "(0..x)", "[0..1, 2..3][i]", "[x, 0..i]", "[[0..1, 2][i], 1]", "large"]),
    ("<signs>", &["[\"+\", \"+\", \"0\"]", "[[\"+\", \"+\", \"0\"], [\"0\", \"+\", \"+\"]][i]", "[\"+\", \"+\", i]", "[1 for _ in large]"]),
    ("<sizes>", &["[1, \"*\"]", "[x]", "sizes", "large", "runs(on[route])", "[[1], [2, \"?\"]][i]"]),
    ("<pattern>", &["\".* 1 .?\"", "[\"1 .*\", \"[^0]*\"][i]", "chosen"]),
    ("<next>", &["add", "[add, hop][i]", "chosen"]),
    ("<grid>", &[
        "board", "digit", "holed", "lit", "region(rooms, r1c1)", "region(rooms, c)", "digit[lit]", "piece", "digit[piece]",
        "domino[i]", "route", "digit[route]", "[c, r2c3]", "[first(lit), r1c1]", "flatten(domino)", "digit[flatten(domino)]",
        "[k for k, is_on in wide if is_on]", "[k for k in [r1c1, r1c2, r2c3] if lamps[k.col]]",
    ]),
    ("<square>", &["rectangle(digit, r1c1, 2, 2)", "[v for v in [r1c1, r1c2, r2c1, r2c2] if on[v]]", "digit[lit]"]),
    ("<line>", &["[r1c1, r1c2, r2c2]", "[r1c1, c]", "[k for k in [r1c1, r1c2, r2c2] if on[k]]", "order"]),
    ("<order>", &["board", "order", "digit[route[0..1]]", "digit[lit]", "rectangle(digit, r1c1, 1, 3)"]),
    ("<successors>", &["[1, 2, 0]", "[i, 1 - i]", "[v - 1 for v in s]", "large", "[[1, 0, blank][x mod 3], 0, blank]"]),
    ("<moves>", &["neighbors", "[neighbors, king_moves][i]", "rook_moves", "diagonal_moves", "to_lit", "lit"]),
    ("<by>", &[
        "neighbors", "track", "rook_moves", "diagonal_moves", "to_lit", "[neighbors, king_moves][i]",
        "[e for e, is_on in track if is_on]", "[edge, link(r1c1, r1c2)]",
    ]),
    ("<vertices>", &[
        "[r1c1, r1c2, r2c2]", "on", "lit", "piece", "route", "on[route]", "on[region(rooms, r1c1)]", "flatten(domino)",
        "[first(lit), r1c1]",
        "wide[[k for k in cells(wide) if k != r1c2 or p]]", "[k for k in [r1c1, r2c2, r3c3] if lamps[k.col]]",
    ]),
    ("<graph>", &[
        "links(board)", "track", "fence", "on", "[e for e, is_on in track if is_on]", "on[region(rooms, r1c1)]", "on[route]",
        "track[links(lit)]", "links(flatten(domino))", "flatten(links(lit), links(piece))", "[edge]", "on[flatten(domino)]",
    ]),
    ("<edges>", &["links(board)", "track", "fence", "links(lit)", "track[links(lit)]", "[edge]", "track[[edge]]",
        "[link(r1c1, k) for k in route if k != r1c1]"]),
    ("<track>", &["drawn", "track"]),
    ("<whole>", &["dark", "on"]),
    ("<digits>", &["board", "digit"]),
    ("<cells>", &["[r1c1, r1c2, r2c2]", "[r1c1, c]", "lit"]),
    ("<number>", &["2", "x", "s[0]", "len(large)", "max(large)"]),
    ("<walls>", &["Gap", "[gap]", "[wall for wall in Gap if on[wall.one]]"]),
    ("<shading>", &["dark", "on", "wide", "on[region(rooms, r1c1)]", "on[route]", "on[piece]"]),
    ("<rooms>", &["[[r1c1, r1c2], [r2c2]]", "[[c], [r1c1, r2c1]]", "[lit]", "[[k] for k in lit]"]),
    ("<inner>", &["[]", "[edge]", "[link(r1c1, r2c1)]", "links(lit)"]),
    ("<long>", &["[link(r1c1, r1c3)]", "[e for e in [link(r1c1, r1c3), link(r2c1, r2c3)] if p]"]),
    ("<anchors>", &["r1c1", "c", "lit", "route", "piece", "on", "[[r1c1], [r2c2, r1c3]][i]", "first(lit)"]),
    ("<ends>", &["[[r1c1, r2c2]]", "[[r1c1, c]]", "[[r1c1, r2c2] for _ in 1..i]", "[[[r1c1, r2c2]], []][i]"]),
    ("<nodes>", &["[0, 2, 3]", "lamps", "chosen", "[v > 1 for v in large]", "a"]),
    ("<roads>", &["roads", "[road for road in roads if lamps[road[0]]]", "[[0, x], [1, 3]]"]),
    ("<regions>", &[
        "components(board)", "rooms", "tiles", "components(on)", "components(lit)", "components(holed)", "components(digit[lit])",
        "components(lit, by: rook_moves)", "[rooms, components(on)][i]",
    ]),
    ("<tiling>", &["tiles", "[tiles, tiles][i]"]),
    ("<marks>", &["[r1c1, r2c2]", "[c]", "on", "lit", "on[route]", "piece"]),
    ("<shapes>", &["\"##\"", "[\"#\", \"##\"][i]", "[[\"#\", \"##\"][i]]", "[t for t in [\"#\", \"##\"] if p]", "piece", "lit", "on"]),
    ("<each>", &["(0..)", "x", "[0..x]", "[1 for _ in 0..i]"]),
];

/// The words of the library that check givens, read where they stand, or make their type.
#[rustfmt::skip]
pub const ABOUT_GIVENS: &[&str] = &[
    "in_one_piece", "are_cages", "totals", "digits", "numerals", "marked_sides", "sides_are_inner", "line_at", "little_killer",
    "decorate",
];

/// Each word, with a hole for every parameter.
#[rustfmt::skip]
pub const CALLS: &[&str] = &[
    "line(<type>)",

    "lines(<grid>)", "junctions(<grid>, <flag>)", "place(<grid>)", "is_plain(<grid>)", "clued(<grid>)", "blanks(<grid>)",
    "walls_of(<grid>, <inner>)", "runs_across(<grid>, <size>, <inner>)", "rooms_in_turn(<track>, <grid>)",
    "area_beside(<regions>, <on_board>)", "sight(<shading>, <cell>)",

    "givens_stay(<grid>, <grid>)", "latin_square(<grid>)", "counts_up(<grid>, <rooms>, <grid>)", "counts_up(<grid>, <rooms>)",
    "never_adjacent(<shading>)", "never_touching(<shading>, <text>)", "no_pools(<shading>)", "never_chequered(<shading>)",
    "clues_count_sight(<shading>, <grid>)", "one_loop(<graph>)", "givens_fill(<grid>, <grid>, <int>)", "adjacent_differ(<grid>)",
    "touching_differ(<grid>)", "visits_each(<track>, <cells>)", "avoids(<track>, <cells>)", "shaded_or_visited(<whole>, <track>, <cells>)",
    "clues_unshaded(<whole>, <grid>)", "whole_regions(<whole>, <rooms>)", "no_plain_pools(<shading>)",
    "region_totals(<shading>, <rooms>, <grid>, <text>)",

    "count(<conditions>)", "all(<conditions>)", "any(<conditions>)", "sum(<ints>)", "product(<ints>)", "min(<ints>)",
    "max(<ints>)", "abs(<int>)", "len(<ints>)", "len(<grid>)", "len(<text>)", "len(<regions>)",

    "keys(<ints>)", "keys(<grid>)", "first(<ints>)", "first(<conditions>)", "first(<lists>)", "last(<ints>)", "last(<grid>)",
    "reversed(<ints>)", "flatten(<lists>)", "consecutive(<ints>, <int>)", "pairs(<ints>)", "subsets(<ints>, <int>)",
    "subsets(<pair>)", "groups(<ints>)",
    "deduplicated(<ints>)", "deduplicated(<grid>)", "once_each(<ints>)", "sorted(<ints>)", "letters(<text>)", "uppercase(<text>)",
    "to_int(<text>)", "join(<ints>, <text>)", "disjoint(<lists>)",

    "cell(<int>, <int>)", "cells(<grid>)", "height(<grid>)", "width(<grid>)", "rows(<grid>)", "columns(<grid>)",
    "diagonals(<grid>)", "antidiagonals(<grid>)", "windows(<grid>, <size>, <int>)", "blocks(<grid>, <size>, <int>)",
    "rectangle(<grid>, <cell>, <size>, <int>)", "neighbors(<grid>, <cell>)", "king_moves(<grid>, <cell>)",
    "knight_moves(<grid>, <cell>)", "step(<cell>, <way>)", "ray(<grid>, <cell>, <way>)", "stretches(<grid>)",

    "all_different(<ints>)", "all_different(<lists>)", "distinct_sum(<ints>, <int>)", "cardinality(<ints>, <pair>, <counts>)",
    "increasing(<ints>, strictly: <flag>)", "lexicographic(<lists>, strictly: <flag>)", "visible(<ints>)", "table(<pair>, <rows>)",
    "prefix_signs(<pair>, <signs>)", "inverse(<successors>, <successors>)",
    "no_overlap(<ints>, <size>)", "no_overlap(<pair>, <pair>)", "no_overlap(large, <size>)", "cumulative(<ints>, <size>, <size>, <int>)",
    "cumulative(<pair>, <pair>, <pair>, 2)",

    "path(<line>, <int>, <moves>)", "alternates(<ints>, <lists>)", "tour(<order>, <moves>, <flag>)", "circuit(<successors>)",

    "placement(<line>, <shapes>, <flag>, <flag>)", "polyominoes(<size>, <flag>)", "shape(<shapes>)", "forms(<shapes>, <flag>, <flag>)",

    "link(<cell>, r2c1)", "link(r2c1, <cell>)", "link(step(<cell>, south), <cell>)", "links(<grid>, <moves>)", "borders(<grid>)", "perimeter(<grid>)",
    "corners(<grid>)", "corners(<cell>)", "sides(<edges>, <cell>)", "sides(track, <grid>)", "edges_at(<edges>, <cell>)",
    "edges_over(<long>, <cell>)", "connected(<vertices>, <by>)", "connected(<graph>)", "connected(<nodes>, <roads>)",
    "connected_to(<vertices>, <anchors>, <by>)", "connected_to_outside(<vertices>, <by>)", "acyclic(<vertices>, <by>)",
    "acyclic(<graph>)", "tree(<vertices>, <by>)", "loop(<vertices>, <by>)", "loop(<graph>)", "crossing_loop(<edges>)",
    "one_path(<vertices>, <cell>, <cell>, <by>)", "one_path(<graph>, to: <cell>)", "paths(<vertices>, <ends>, <by>)",
    "inside(<edges>)[r2c2]", "[k for k, is_in in inside(<edges>) if is_in]", "degree(<graph>, <cell>)", "visits(<graph>, <cell>)",
    "goes(<graph>, <cell>, <way>)", "exits(<graph>, <cell>)", "turns(<graph>, <cell>)", "straight(<graph>, <cell>)",
    "edges_along(<graph>, <cell>, <way>)", "diagonal_moves(<grid>, <cell>)", "cells_at(<grid>, <cell>)",
    "surroundings(<grid>, <marks>)", "arm(<graph>, <cell>, <way>)", "between(<grid>, <walls>)", "arms(<track>, <cell>)",
    "reach(<track>, <cell>)", "balanced(<track>, <cell>)", "crossings(<track>, <line>, <inner>)", "inner_borders(<grid>)",
    "encloses_none(<track>, <shading>)",

    "partition(<line>, <by>)", "components(<vertices>, <by>)", "components(<grid>)", "components(<graph>)",
    "components(<nodes>, <roads>)", "tiling(<line>, <shapes>, <each>, <flag>, <flag>, <flag>)", "shape_at(<tiling>, <cell>)",
    "covered(<regions>)", "covered(components(<nodes>, <roads>))[<int>]", "width(covered(<regions>))", "covered(components(<graph>))", "covered(components(<vertices>))", "area(<regions>, <cell>, <marks>)", "same_region(<regions>, <cell>, <cell>)",
    "region(<regions>, <cell>)", "region_count(<regions>)", "one_each(<regions>, <marks>)", "rectangular(<regions>)",
    "same_shape(<regions>, <cell>, <cell>)",
    "shaped(<regions>, <shapes>, <flag>, <flag>)", "numbered(<ints>)", "numbered(<regions>)",

    "runs(<conditions>, <flag>)", "runs(<ints>, <flag>)", "has_runs(<conditions>, <sizes>, <flag>, <flag>)",
    "has_runs(<ints>, <sizes>)", "matches(<ints>, <pattern>)", "automaton(<ints>, <int>, <next>, <type>)",
    "streak(<conditions>)", "until(<ints>, <conditions>)", "until(large, [v == <int> for v in large])", "until(s, [v == <number> for v in s])",
    "first_seen(<ints>)",
    "rook_moves(<grid>, <cell>)", "around(<grid>, <cell>)",

    "boxes(<square>)", "box_height(<int>)", "thermometer(<ints>)", "arrow(<int>, <ints>)", "white_dot(<int>, <int>)",
    "black_dot(<int>, <int>)", "x_sum(<int>, <int>)", "v_sum(<int>, <int>)", "renban(<ints>)", "whisper(<ints>, <size>)",
    "sandwich(<ints>)", "anti_knight(<grid>)", "anti_king(<grid>)", "main_diagonals(<square>)", "distinct_diagonals(<square>)",
    "box_number(<cell>, <int>)", "disjoint_groups(<grid>, <rooms>)", "disjoint_groups(<grid>, rows(board))", "nonconsecutive(<digits>, <inner>)",
    "killer_cage(<ints>, <int>)", "digital_root_cage(<ints>, <int>)", "clone(<pair>)", "white_dot(<int>, <int>, <size>)",
    "black_dot(<int>, <int>, <size>)", "quadruple(<ints>, <pair>)", "odd(<int>)", "even(<int>)", "minimum(<digits>, <on_board>, <cells>)",
    "maximum(<digits>, <on_board>, <cells>)", "indexer(<order>, <on_board>)", "slow_thermometer(<ints>)", "pill_arrow(<pair>, <ints>)",
    "double_arrow(<ints>)", "between_line(<ints>)", "lockout(<ints>, <size>)", "palindrome(<ints>)", "zipper(<ints>)", "nabner(<ints>)",
    "entropic_line(<ints>, <int>)", "modular_line(<ints>)", "region_sum_line(<digits>, <rooms>)", "xsum(<ints>)", "skyscraper(<ints>)",
];

#[rustfmt::skip]
pub const OPERATIONS: &[&str] = &[
    "[v for v in <ints>]", "[[k, v] for k, v in <ints>]", "[[k, v] for k, v in <grid>]", "[len(l) for l in <lists>]",
    "[v for l in <lists> for v in l]", "[v for v in <type> if v > <int>]", "[k for k in edge if k != <cell>]",
    "<ints>[<int>]", "<grid>[<cell>]", "<grid>[<size>, <int>]", "<grid>[<marks>]", "<ints>[<size>..<int>]", "<ints>[<int>..]",
    "<ints>[<pair>]", "rows(digit)[0][<pair>]", "<grid>[link(r1c1, r1c2)]", "<grid>[edge]", "digit[<edges>]", "<edges>[edge]",
    "<grid>[first(borders([r1c2]))]", "cost[<pair>]", "cost[<roads>]", "cost[<size>, <int>]", "<lists>[<size>][0]", "<cell>.row",
    "<int> in <ints>", "<int> not in <ints>", "<cell> in <grid>", "<int> in <type>", "<int> is <type>", "<int> is not <int>",
    "<pair> in <rows>", "<pair> is <type>", "blank in <ints>", "<int> in <size>..<int>",
    "<ints> == <ints>", "<pair> != <pair>", "<lists> == <lists>", "<int> == <int>", "<int> < <int>", "<cell> <= <cell>",
    "<grid> == <marks>", "<regions> == <regions>", "<text> != <text>",
    "<int> + <int>", "<int> / <int>", "<int> mod <int>", "-<int>", "[v for v in <int>..<int>]", "[v for v in <type> | <int>]",
    "if p then <ints> else <pair>", "if p then <int> else <text>", "\"{<int>}\"",
    "not <conditions>", "not <shading>",
];
