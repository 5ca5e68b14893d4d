//! The words for edges and graphs.

mod geometry;
mod local;
mod plane;
pub mod read;
mod whole;

use super::{Builtin, Run};

pub const WORDS: &[Builtin] = &[
    Builtin {
        signature: "link(from, to)",
        types: "(cell, cell) -> edge",
        doc: "The straight line between the centres of two cells, however far apart. It has no direction.",
        example: "find track[[link(r1c1, r1c3), link(r1c1, r2c2)]]: bool\nrule { track[link(r1c3, r1c1)] }\n# 2 solutions",
        run: Run::Plain(geometry::link),
    },
    Builtin {
        signature: "links(board, by: neighbors)",
        types: "(cell | grid of T, function) -> list of edge",
        doc: "Every line between the centres of two cells that are one move apart. The board is a grid, blanks \
              included, or a list of cells. `by` is `neighbors`, `king_moves`, `diagonal_moves`, `knight_moves` or \
              any function of a grid and a cell that gives cells. A link is its two cells: `g[link]` is their view.",
        example: "let board[2, 2] = 0\nfind track[links(board, by: king_moves)]: bool\n# 64 solutions",
        run: Run::Plain(geometry::links),
    },
    Builtin {
        signature: "borders(board)",
        types: "(cell | grid of T) -> list of edge",
        doc: "Every side of every cell of a grid or a list of cells, the frame included. A border is the two cells \
              that it parts, and is the same key as the link across it.",
        example: "let board[1, 2] = 0\nfind fence[borders(board)]: bool\n# 128 solutions",
        run: Run::Remembered(geometry::borders),
    },
    Builtin {
        signature: "perimeter(region)",
        types: "(cell | grid of T) -> list of edge",
        doc: "The borders that part the cells of a grid or a list from all other cells.",
        example: "let board[1, 2] = 0\nfind fence[borders(board)]: bool\nrule { all(fence[perimeter(board)]) }\n# 2 solutions",
        run: Run::Remembered(geometry::perimeter),
    },
    Builtin {
        signature: "corners(place)",
        types: "(cell | grid of T) -> list of cell",
        doc: "The corners of a cell, a border, a grid or a list of cells, in reading order. A corner is written as \
              the cell whose top left corner it is, so those of a grid make a grid one row and one column larger.",
        example: "let board[1, 2] = 0\nfind post: corners(board)\n# 6 solutions",
        run: Run::Remembered(geometry::corners),
    },
    Builtin {
        signature: "sides(edges, place)",
        types: "(collection of T, cell | grid of any) -> collection of T",
        doc: "The view of the edges that part a cell, or a list of cells, from the rest: the borders around it, or \
              the links that lead out of it.",
        example: "let board[1, 2] = 0\nfind fence[borders(board)]: bool\nrule { count(sides(fence, r1c1)) == 3 }\n# 32 solutions",
        run: Run::Plain(geometry::sides),
    },
    Builtin {
        signature: "edges_at(edges, vertex)",
        types: "(collection of T, any) -> collection of T",
        doc: "The view of the edges that end at a vertex: the links at a cell, the borders at a corner, or the \
              pairs that hold a key.",
        example: "let board[1, 3] = 0\nfind lanes[links(board)]: 0..2\nrule { sum(edges_at(lanes, r1c2)) == 2 }\n# 3 solutions",
        run: Run::Plain(geometry::edges_at),
    },
    Builtin {
        signature: "edges_over(edges, cell)",
        types: "(collection of T, cell) -> collection of T",
        doc: "The view of the links that pass over the centre of a cell without ending there.",
        example: "find track[[link(r2c1, r2c3), link(r1c2, r3c2)]]: bool\nrule { count(edges_over(track, r2c2)) <= 1 }\n# 3 solutions",
        run: Run::Plain(geometry::edges_over),
    },
    Builtin {
        signature: "connected(graph, by: neighbors)",
        types: "(collection of any, function | collection of any) -> bool",
        doc: "The graph is in one piece, or is empty. A graph is what a table of conditions or a list chooses: \
              cells, which are joined to their neighbours; or links, borders or pairs, which join their ends. With \
              `by`, it chooses the vertices, and `by` says what joins two of them: a function such as `king_moves`, \
              or edges or pairs, themselves listed or chosen by a table of conditions.",
        example: "find shaded[2, 2]: bool\nrule { connected(shaded) }\n# 14 solutions",
        run: Run::Plain(whole::connected),
    },
    Builtin {
        signature: "connected_to(graph, anchors, by: neighbors)",
        types: "(collection of any, any, function | collection of any) -> bool",
        doc: "Every piece of the graph holds one of the anchors, which are a vertex or several. True of an empty graph.",
        example: "find shaded[1, 4]: bool\nrule { connected_to(shaded, [r1c1, r1c4]) }\n# 11 solutions",
        run: Run::Plain(whole::connected_to),
    },
    Builtin {
        signature: "connected_to_outside(graph, by: neighbors)",
        types: "(collection of any, function | collection of any) -> bool",
        doc: "Every piece of a graph of cells reaches the edge of the board. For a grid of conditions, that is next \
              to any cell that the grid lacks, a hole included. True of an empty graph.",
        example: "find wall[3, 3]: bool\nrule { connected_to_outside(wall) }\n# 496 solutions",
        run: Run::Plain(whole::connected_to_outside),
    },
    Builtin {
        signature: "acyclic(graph, by: neighbors)",
        types: "(collection of any, function | collection of any) -> bool",
        doc: "The graph closes no cycle. Four cells in a square are one. True of an empty graph.",
        example: "let board[2, 2] = 0\nfind track[links(board)]: bool\nrule { acyclic(track) }\n# 15 solutions",
        run: Run::Plain(whole::acyclic),
    },
    Builtin {
        signature: "tree(graph, by: neighbors)",
        types: "(collection of any, function | collection of any) -> bool",
        doc: "The graph is `connected` and `acyclic`. True of an empty graph.",
        example: "let board[2, 3] = 0\nfind maze[links(board)]: bool\nrule { tree(cells(board), by: maze) }\n# 15 solutions",
        run: Run::Plain(whole::tree),
    },
    Builtin {
        signature: "loop(graph, by: neighbors)",
        types: "(collection of any, function | collection of any) -> bool",
        doc: "The graph is one closed line that never meets itself. False of an empty graph.",
        example: "let board[2, 2] = 0\nfind fence[borders(board)]: bool\nrule { loop(fence) }\n# 13 solutions",
        run: Run::Plain(whole::one_loop),
    },
    Builtin {
        signature: "crossing_loop(edges)",
        types: "(collection of any) -> bool",
        doc: "The edges are one closed line that may cross itself, going straight on where it does. False of no edges.",
        example: "let board[3, 3] = 0\nfind track[links(board)]: bool\nrule { crossing_loop(track) }\n# 15 solutions",
        run: Run::Plain(whole::crossing_loop),
    },
    Builtin {
        signature: "one_path(graph, from: any, to: any, by: neighbors)",
        types: "(collection of any, any, any, function | collection of any) -> bool",
        doc: "The graph is one open line that never meets itself. Either end may be given, known or not. One chosen \
              cell is a path, and is both its ends. False of an empty graph.",
        example: "let board[3, 3] = 0\nfind track[links(board)]: bool\nrule { one_path(track, from: r1c1, to: r3c3) }\n# 12 solutions",
        run: Run::Plain(whole::one_path),
    },
    Builtin {
        signature: "paths(graph, ends, by: neighbors)",
        types: "(collection of any, collection of any, function | collection of any) -> bool",
        doc: "The graph is one path between each known pair of ends, and nothing else. The paths share no vertex. \
              With no pairs, it is true of the empty graph alone. It cannot be negated.",
        example: "let board[2, 3] = 0\nfind track[links(board)]: bool\nrule { paths(track, [[r1c1, r2c1], [r1c3, r2c3]]) }\n# 3 solutions",
        run: Run::Plain(whole::paths),
    },
    Builtin {
        signature: "inside(edges)",
        types: "(collection of any) -> grid of bool",
        doc: "A grid that says what closed lines enclose: cells, if they run along borders, and corners, if they run \
              along links. A place is inside when an odd number of edges lie straight above it.",
        example: "let board[2, 2] = 0\nfind fence[borders(board)]: bool\nrule { loop(fence) and count(inside(fence)) == 3 }\n# 4 solutions",
        run: Run::Remembered(plane::inside),
    },
    Builtin {
        signature: "degree(graph, vertex)",
        types: "(collection of any, any) -> int",
        doc: "How many chosen edges end at a vertex. Here and in the words that follow, the vertices of borders are \
              corners, and a grid of conditions has an edge between any two chosen neighbours.",
        example: "let board[2, 3] = 0\nfind track[links(board)]: bool\nrule { degree(track, r1c2) == 2 }\n# 48 solutions",
        run: Run::Plain(local::degree),
    },
    Builtin {
        signature: "visits(graph, vertex)",
        types: "(collection of any, any) -> bool",
        doc: "Some chosen edge ends at the vertex or, in a grid of conditions, the cell is chosen.",
        example: "let board[2, 2] = 0\nfind track[links(board)]: bool\nrule { visits(track, r1c1) }\n# 12 solutions",
        run: Run::Plain(local::visits),
    },
    Builtin {
        signature: "goes(graph, vertex, direction)",
        types: "(collection of any, cell, text | collection of int) -> bool",
        doc: "A chosen edge leaves the vertex in that direction, which is one of those of `step`. False where there \
              is no such edge, as off the board.",
        example: "let board[2, 2] = 0\nfind track[links(board)]: bool\nrule { goes(track, r1c1, east) }\n# 8 solutions",
        run: Run::Plain(local::goes),
    },
    Builtin {
        signature: "exits(graph, vertex)",
        types: "(collection of any, cell) -> text | blank",
        doc: "The directions in which the line leaves a vertex, as one text in the order n, s, e, w (`nw-e` between hexagons), or blank if \
              there are none.",
        example: "let board[2, 3] = 0\nfind track[links(board)]: bool\nrule { exits(track, r1c2) == \"sw\" }\n# 16 solutions",
        run: Run::Plain(local::exits),
    },
    Builtin {
        signature: "turns(graph, vertex)",
        types: "(collection of any, cell) -> bool",
        doc: "The line leaves the vertex in just two directions, which are not opposite.",
        example: "let board[2, 3] = 0\nfind track[links(board)]: bool\nrule { turns(track, r1c2) }\n# 32 solutions",
        run: Run::Plain(local::turns),
    },
    Builtin {
        signature: "straight(graph, vertex)",
        types: "(collection of any, cell) -> bool",
        doc: "The line passes straight through the vertex, or two lines cross there.",
        example: "let board[2, 3] = 0\nfind track[links(board)]: bool\nrule { straight(track, r1c2) }\n# 16 solutions",
        run: Run::Plain(local::straight),
    },
    Builtin {
        signature: "edges_along(graph, vertex, direction)",
        types: "(collection of any, cell, text | collection of int) -> collection of bool",
        doc: "Whether each edge is chosen, from a vertex straight on for as far as there are edges.",
        example: "let board[1, 4] = 0\nfind track[links(board)]: bool\nrule { all(edges_along(track, r1c2, east)) }\n# 2 solutions",
        run: Run::Plain(local::edges_along),
    },
];
