//! The types that say what a thing is, and the looks that `as` gives them.

use std::sync::Arc;

use super::draw::{BORDERS, PENS, RULINGS, SYMBOLS, colour, corner, direction, named};
use super::{Builtin, Call, Run};
use crate::board::{Direction, lines};
use crate::compile::evaluate::tokens;
use crate::compile::fault::{Fault, Outcome};
use crate::value::marks::{Anchor, Border, Colour, Pen};
use crate::value::{
    Alternative, Aspect, Collection, HIDDEN, Keys, Look, Pattern, PatternPart, Purpose, Type, Value,
};

pub const TYPES: &[Builtin] = &[
    Builtin {
        signature: "clue(type)",
        types: "(type of T) -> type of (T | \"?\" | blank)",
        doc: "A value of the type, blank for no clue, or `?` for one that is hidden. A loop that uses the value skips hidden \
              clues. One that leaves it unnamed, or tests it with `is` or against `\"?\"`, visits them too.",
        example: "given totals[3]: clue(0..) = [1, \"?\", blank]\nfind x[3]: 0..1\nrule for i, n in totals { x[i] == n }\n# 4 solutions",
        run: Run::Plain(|call| {
            let mut ty = type_of(call, 0)?;
            ty.alternatives.extend([Value::text(HIDDEN), Value::Blank].map(Alternative::Exactly));
            Ok(ty.with(Aspect::Clue).into())
        }),
    },
    Builtin {
        signature: "regions(board, gaps: false)",
        types: "(grid of T, bool) -> type of text",
        doc: "The type of a board that is divided into regions. It is read as a grid of labels, in which a cell may be blank \
              if there are `gaps`. `for room in rooms` gives each region, `rooms[c]` a cell's label, and `len` how many there are.",
        example: "board square(1, 3)\ngiven rooms: regions(board) = [[\"a\", \"a\", \"b\"]]\nfind lit[board]: bool\n\
                  rule for room in rooms { count(lit[room]) == 1 }\n# 2 solutions",
        run: Run::Plain(|call| {
            let gap = call.flag(1, false)?.then_some(Alternative::Exactly(Value::Blank));
            let labels = Type::union([Alternative::Text].into_iter().chain(gap));
            Ok(labels.with(Aspect::Regions).with(Aspect::Look(Look::Border(Border::Bold))).into())
        }),
    },
    Builtin {
        signature: "span(data: blank, outside: false)",
        types: "(type of T, bool) -> type of mark of T",
        doc: "The type of a mark that spans cells, such as a cage or a thermometer. It serves as the list of its cells, and \
              has the fields of the pattern `data`, which follows them in the input: `r1c1 r1c2 = 12`. Each mark is a clue. \
              With `outside`, its cells may lie off the board, as `r0c1` does.",
        example: "board square(1, 2)\ngiven cages[_]: span(\"{total: 1..}\") = [\"r1c1 r1c2 = 3\"]\nfind digit[board]: 1..3\n\
                  rule for cage in cages { sum(digit[cage]) == cage.total }\n# 2 solutions",
        run: Run::Plain(span),
    },
    Builtin {
        signature: "outside(side)",
        types: "(name) -> list of grid of cell",
        doc: "The lines of the board that start on one side, each from there inwards. As an index it makes a list of clues \
              that stand on that side, from the left or from the top.",
        example: "board square(2, 3)\nfind lit[board]: bool\nrule for line in outside(north) { count(lit[line]) == 1 }\n# 8 solutions",
        run: Run::Plain(|call| {
            let side = direction(call, 0)?.ok_or_else(|| call.expected(0, "a direction"))?;
            let lines = outside(call, side)?;
            call.keep(Collection::list(lines))
        }),
    },
    Builtin {
        signature: "facing(clues)",
        types: "(collection of T) -> table of T by grid of cell",
        doc: "The clues of a given that is `outside(…)`, each keyed by the line that it looks along.",
        example: "board square(2, 2)\ngiven above[outside(north)]: clue(0..) = [2, blank]\nfind lit[board]: bool\n\
                  rule for line, n in facing(above) { count(lit[line]) == n }\n# 4 solutions",
        run: Run::Plain(facing),
    },
    Builtin {
        signature: "also(tokens)",
        types: "(collection of (text | int)) -> look",
        doc: "After `as`: another way for an input to spell the values in order, or the literal parts of a pattern. An \
              input is read in the first spelling that fits it, and its answer is printed in the same.",
        example: "type Digit = 1..3 as also(letters(\"ABC\"))\ngiven least: Digit = 2\nfind digit: Digit\nrule { digit >= least }\n# 2 solutions",
        run: Run::Plain(|call| {
            let tokens = tokens(call.list(0)?.items()).map_err(|it| call.blame(0, it))?;
            let alphabet = tokens.into_iter().map(|token| (Value::Blank, token)).collect();
            Ok(Type::of_aspect(Aspect::Alphabet(alphabet)).into())
        }),
    },
];

pub const LOOKS: &[Builtin] = &[
    Builtin {
        signature: "fill(colour: \"dark\")",
        types: "(name | blank) -> look",
        doc: "The look of a cell that is filled. The colours are those of `shade`.",
        example: "find wet[1, 2]: shading as fill(\"blue\")\nrule { any(wet) }\n# 3 solutions",
        run: Run::Plain(|call| look(Look::Fill(colour(call, 0)?.unwrap_or(Colour::Dark)))),
    },
    Builtin {
        signature: "symbol(name, colour: blank, towards: blank, on: blank)",
        types: "(name, name | blank, name | blank, name | blank) -> look",
        doc: "The look of one of the symbols of `stamp`. One that points follows a value that is a direction, unless it has a \
              `towards`. On a mark that spans cells, it is at the first.",
        example: "find stone[1, 2]: \"w\" as symbol(\"circle\", \"white\") | \"b\" as symbol(\"circle\", \"black\")\n# 4 solutions",
        run: Run::Plain(|call| {
            let symbol = named(call, 0, "symbol", SYMBOLS)?
                .ok_or_else(|| call.expected(0, "a symbol's name"))?;
            let colour = colour(call, 1)?;
            look(Look::Symbol {
                symbol,
                colour,
                towards: direction(call, 2)?,
                on: direction(call, 3)?,
            })
        }),
    },
    Builtin {
        signature: "label(text: blank, corner: blank)",
        types: "(text | blank, name | blank) -> look",
        doc: "The look of the value as text, or of other text in its place. `corner` makes it small, in that corner or by that side.",
        example: "find queen[1, 2]: bool as label(\"♛\")\nrule { any(queen) }\n# 3 solutions",
        run: Run::Plain(|call| {
            let text = (!call.value(0).is_blank()).then(|| call.text(0)).transpose()?;
            look(Look::Label { text: text.map(String::from), corner: corner(call, 1)? })
        }),
    },
    Builtin {
        signature: "pen(style: \"bold\", colour: blank, towards: blank)",
        types: "(name | blank, name | blank, name | blank) -> look",
        doc: "The look of a line, with a pen of `stroke`: along an edge, through the cells of a mark, across a cell `towards` \
              a side or a corner, or else from each number to the next.",
        example: "find mirror[1, 1]: \"/\" as pen(towards: \"ne\") | \"\\\\\" as pen(towards: \"se\")\n# 2 solutions",
        run: Run::Plain(|call| {
            let (pen, colour) = (named(call, 0, "pen", PENS)?, colour(call, 1)?);
            look(Look::Pen { pen: pen.unwrap_or(Pen::Bold), colour, towards: direction(call, 2)? })
        }),
    },
    Builtin {
        signature: "border(style: \"bold\")",
        types: "(name | blank) -> look",
        doc: "The look of a line around each region, or around the cells of a mark: `bold`, or `dashed` as a cage is.",
        example: "board square(2, 2)\nlet halves: regions(board) as border(\"dashed\") = rows(board)\nfind lit[board]: bool\n\
                  rule for half in halves { count(lit[half]) == 1 }\n# 4 solutions",
        run: Run::Plain(|call| {
            look(Look::Border(named(call, 0, "style", BORDERS)?.unwrap_or(Border::Bold)))
        }),
    },
    Builtin {
        signature: "anchor(place)",
        types: "(name) -> look",
        doc: "Beside other looks of a mark that spans cells: its symbols and its label are at the `first` cell, at both \
              `ends`, in the `middle` of them all, or in `each`.",
        example: "board square(1, 2)\nlet dot: span() as symbol(\"dot\") + anchor(\"middle\") = [r1c1, r1c2]\n\
                  find lit[board]: bool\nrule { count(lit[dot]) == 1 }\n# 2 solutions",
        run: Run::Plain(|call| {
            let anchor = named(call, 0, "anchor", ANCHORS)?;
            look(Look::Anchor(anchor.ok_or_else(|| call.expected(0, "a place"))?))
        }),
    },
    Builtin {
        signature: "ruled(style)",
        types: "(name) -> look",
        doc: "The look of the whole board that the values lie on, in a style of `ruling`. On a `let` of cells, \
              only those are drawn.",
        example: "find digit[1, 2]: 1..2 as ruled(\"dashed\")\n# 4 solutions",
        run: Run::Plain(|call| {
            look(Look::Ruling(
                named(call, 0, "ruling", RULINGS)?.ok_or_else(|| call.expected(0, "a style"))?,
            ))
        }),
    },
];

const ANCHORS: &[(&str, Anchor)] = &[
    ("first", Anchor::First),
    ("ends", Anchor::Ends),
    ("middle", Anchor::Middle),
    ("each", Anchor::Each),
];

fn look(look: Look) -> Outcome<Value> {
    Ok(Type::of_aspect(Aspect::Look(look)).into())
}

fn type_of(call: &mut Call, position: usize) -> Outcome<Type> {
    call.evaluator.inner_type(call.value(position)).map_err(|fault| call.blame(position, fault))
}

fn span(call: &mut Call) -> Outcome<Value> {
    let cells = Type::new(Alternative::Line(Type::new(Alternative::Cell)));
    let mut parts = vec![PatternPart::Field { name: Pattern::CELLS.into(), ty: cells }];
    if !call.value(0).is_blank() {
        let [Alternative::Pattern(data)] = &type_of(call, 0)?.alternatives[..] else {
            return Err(call.expected(0, "a pattern, such as \"{total: 1..}\""));
        };
        parts.push(PatternPart::Literal(" = ".into()));
        parts.extend(data.parts.iter().cloned());
    }
    let mark = Alternative::Pattern(Arc::new(Pattern { parts }));
    let ty = Type::union([mark, Alternative::Exactly(Value::Blank)]).with(Aspect::Span);
    Ok(if call.flag(1, false)? { ty.with(Aspect::Outside) } else { ty }.into())
}

/// A line that is all holes still has its place.
fn outside(call: &mut Call, side: Direction) -> Outcome<Vec<Value>> {
    if call.evaluator.program.board.is_none() {
        return Err(Fault::mistake("there is no board to be outside of")
            .help("declare one with a line such as `board square`"));
    }
    let board = call.evaluator.board()?;
    let sides = board.lattice.directions();
    if !sides.contains(&side) {
        let names: Vec<_> = sides.iter().map(|side| side.name()).collect();
        let message =
            format!("no line of a {} board starts at \"{}\"", board.lattice.name(), side.name());
        return Err(call.blame(
            0,
            Fault::mistake(message).help(format!("its sides are {}", names.join(", "))),
        ));
    }
    call.evaluator.spend(4 * board.layers() * board.size.area())?;
    let holes = &call.evaluator.holes;
    let view = |line: Vec<_>| {
        let cells = line.into_iter().filter(|cell| holes.binary_search(cell).is_err());
        Collection::of_keys(cells.map(Value::Cell).collect()).into()
    };
    Ok(lines(board.cells().collect(), side.opposite()).into_iter().map(view).collect())
}

fn facing(call: &mut Call) -> Outcome<Value> {
    let (clues, program) = (call.collection(0)?, call.evaluator.program);
    let declared =
        clues.given.filter(|_| !clues.is_view()).map(|it| &program.givens[it as usize].declared);
    let side = declared.map(|unit| call.evaluator.run(unit, |it, declared| it.side(declared)));
    let Some(side) = side.transpose()?.flatten() else {
        let fault = Fault::mistake("`facing` needs a given that lies outside the board");
        return Err(
            call.blame(0, fault.help("declare it like `given above[outside(north)]: clue(0..)`"))
        );
    };
    let mut table = Collection::table(Keys::listed(outside(call, side)?), clues.items().to_vec());
    table.given = clues.given;
    call.keep(table.serving(Purpose::Facing))
}
