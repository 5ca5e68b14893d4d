//! The words of a `draw` block. Each puts marks on the evaluator's canvas, and holds.
//!
//! A blank draws nothing, so the same block also draws a puzzle that is not yet solved.

use super::{Builtin, Call, Run};
use crate::board::{Cell, Direction, Point, Size};
use crate::compile::fault::{Fault, Outcome};
use crate::diagnostic::nearest;
use crate::value::Value;
use crate::value::limits::{MAX_ENTRIES, MAX_SIDE};
use crate::value::marks::{Border, Colour, Mark, Pen, Ruling, Stamp, Symbol, Token};

pub const WORDS: &[Builtin] = &[
    Builtin {
        signature: "shade(cells, colour: \"dark\")",
        types: "(cell | collection of any | blank, name | blank) -> bool",
        doc: "Fills a cell, a list of cells, or the cells of a grid that are neither blank nor false. A colour is \
              a CSS name or a hex code such as `#c0ffee`. `black`, `dark`, `grey`, `light`, `white`, `red`, `yellow`, \
              `green` and `blue` are shades that suit print, and `tints` gives each region or piece a pale one of its own.",
        example: "find wet[2, 2]: bool\nrule { count(wet) == 1 }\ndraw { shade(wet, \"blue\") }\n# 4 solutions",
        run: Run::Plain(shade),
    },
    Builtin {
        signature: "write(place, text: blank, corner: blank, on: blank)",
        types: "(cell | collection of any | blank, any, name | blank, name | blank) -> bool",
        doc: "Writes text at a cell or an edge or, given only a grid or a table of edges, writes each of its entries. \
              `corner` makes it small, in that corner of the cell or by that side: `nw`, `n` and so on. `on` moves it onto \
              that side or corner of the cell. Up to four short words in a cell stand in a cluster.",
        example: "find digit[1, 2]: 1..2\nrule { sum(digit) == 3 }\ndraw {\n  write(digit)\n  write(r1c1, \"3+\", corner: \"nw\")\n}\n# 2 solutions",
        run: Run::Plain(write),
    },
    Builtin {
        signature: "stamp(places, symbol, colour: blank, towards: blank, on: blank)",
        types: "(cell | collection of any | blank, name | blank, name | blank, name | blank, name | blank) -> bool",
        doc: "Puts a symbol at cells or edges, which are named as for `shade`: `circle`, `dot`, `square`, `diamond`, \
              `star`, `cross`, `tree`, `tent`, `mine` or `wave`; or `arrow`, `chevron`, `triangle` or `cap`, which point \
              `towards` a side or a corner. A triangle towards a corner fills that half of the cell. `on` moves the \
              symbol onto that side or corner of the cell.",
        example: "find lit[2, 2]: bool\nrule { count(lit) == 2 }\ndraw { stamp(lit, \"star\") }\n# 6 solutions",
        run: Run::Plain(stamp),
    },
    Builtin {
        signature: "stroke(line, pen: \"bold\", colour: blank, towards: blank)",
        types: "(cell | collection of any | blank, name | blank, name | blank, name | blank) -> bool",
        doc: "Draws a line through the centres of a list of cells, along edges, or across one cell `towards` a side or a \
              corner. In a table of edges, `true` or 1 is a line and 2 a double one. The pens are `bold`, `thin`, \
              `double`, `tube`, `arrow`, `route` and `capsule`.",
        example: "find digit[1, 2]: 1..3\nrule { digit[r1c1] < digit[r1c2] }\ndraw {\n  stroke([r1c1, r1c2], \"tube\")\n  stamp(r1c1, \"circle\", \"grey\")\n}\n# 3 solutions",
        run: Run::Plain(stroke),
    },
    Builtin {
        signature: "outline(regions, style: \"bold\")",
        types: "(cell | collection of any | blank, name | blank) -> bool",
        doc: "Draws a line around each region: of regions, of a grid of labels, or of a list of lists of cells. \
              The style `dashed` lies just inside the cells, as a cage does.",
        example: "find digit[2, 2]: 1..2\nrule { sum(digit[[r1c1, r1c2]]) == 4 }\ndraw { outline([r1c1, r1c2], \"dashed\") }\n# 4 solutions",
        run: Run::Plain(|call| {
            let border = named(call, 1, "style", BORDERS)?.unwrap_or(Border::Bold);
            let parts = parts(call)?;
            put(call, parts.into_iter().map(|part| Mark::Outline(part, border)).collect())
        }),
    },
    Builtin {
        signature: "margin(side, clues)",
        types: "(name, collection of any) -> bool",
        doc: "Writes a list outside the board: one clue, or one list of clues, for each of the lines that start on that \
              side, as `outside` has them.",
        example: "find lit[2, 2]: bool\nrule { count(rows(lit)[0]) == 2 }\ndraw {\n  shade(lit)\n  margin(west, [2, blank])\n}\n# 4 solutions",
        run: Run::Plain(margin),
    },
    Builtin {
        signature: "ruling(style)",
        types: "(name | blank) -> bool",
        doc: "How the cells are told apart: by `solid` or `dashed` lines, by `dots` at their corners, or by `none`.",
        example: "find lit[1, 2]: bool\nrule { any(lit) }\ndraw { ruling(\"dashed\") }\n# 3 solutions",
        run: Run::Plain(|call| {
            let ruling = named(call, 0, "ruling", RULINGS)?;
            put(call, ruling.map(Mark::Ruling).into_iter().collect())
        }),
    },
    Builtin {
        signature: "frame(cells, width: blank)",
        types: "(int | grid of any, int) -> bool",
        doc: "Says which cells the board has: a list of them, every cell of a grid, or a height and a width. \
              Any others are left out, as holes.",
        example: "find column: 0..2\nrule { column > 0 }\ndraw {\n  frame(1, 3)\n  stamp(cell(0, column), \"dot\")\n}\n# 2 solutions",
        run: Run::Plain(frame),
    },
    Builtin {
        signature: "caption(values...)",
        types: "(any) -> bool",
        doc: "Writes a line of text below the board, as `print` would join it.",
        example: "find lit[2, 2]: bool\nrule { count(lit) == 3 }\ndraw { caption(\"Shade\", 3, \"cells\") }\n# 4 solutions",
        run: Run::Plain(|call| put(call, vec![Mark::Caption(call.value(0).to_string())])),
    },
    Builtin {
        signature: "hide(values...)",
        types: "(any) -> bool",
        doc: "Keeps a given, a `find` or a `let` that has a type out of the picture, where its type would draw it.",
        example: "find lit[1, 2], spare[1, 2]: bool\nrule { all(lit) and any(spare) }\ndraw { hide(spare) }\n# 3 solutions",
        run: Run::Plain(|call| put(call, Vec::new())),
    },
];

/// These names come before those of CSS.
const COLOURS: &[(&str, Colour)] = &[
    ("black", Colour::Black),
    ("dark", Colour::Dark),
    ("grey", Colour::Grey),
    ("gray", Colour::Grey),
    ("light", Colour::Light),
    ("white", Colour::White),
    ("red", Colour::Red),
    ("yellow", Colour::Yellow),
    ("green", Colour::Green),
    ("blue", Colour::Blue),
];

pub const SYMBOLS: &[(&str, Symbol)] = &[
    ("circle", Symbol::Circle),
    ("dot", Symbol::Dot),
    ("square", Symbol::Square),
    ("diamond", Symbol::Diamond),
    ("star", Symbol::Star),
    ("cross", Symbol::Cross),
    ("tree", Symbol::Tree),
    ("tent", Symbol::Tent),
    ("mine", Symbol::Mine),
    ("wave", Symbol::Wave),
    ("arrow", Symbol::Arrow),
    ("chevron", Symbol::Chevron),
    ("triangle", Symbol::Triangle),
    ("cap", Symbol::Cap),
];

pub const PENS: &[(&str, Pen)] = &[
    ("bold", Pen::Bold),
    ("thin", Pen::Thin),
    ("double", Pen::Double),
    ("tube", Pen::Tube),
    ("arrow", Pen::Arrow),
    ("route", Pen::Route),
    ("capsule", Pen::Capsule),
];

pub const BORDERS: &[(&str, Border)] = &[("bold", Border::Bold), ("dashed", Border::Dashed)];

pub const RULINGS: &[(&str, Ruling)] = &[
    ("solid", Ruling::Solid),
    ("dashed", Ruling::Dashed),
    ("dots", Ruling::Dots),
    ("none", Ruling::None),
];

fn shade(call: &mut Call) -> Outcome<Value> {
    if call.value(1).as_text() == Some("tints") {
        let tints = Mark::Tints(parts(call)?);
        return put(call, vec![tints]);
    }
    let colour = colour(call, 1)?.unwrap_or(Colour::Dark);
    let cells = parts(call)?.concat();
    put(call, cells.into_iter().map(|cell| Mark::Shade(cell, colour)).collect())
}

fn write(call: &mut Call) -> Outcome<Value> {
    let (corner, on) = (corner(call, 2)?, direction(call, 3)?);
    let entries = match call.optional(1) {
        Some(text) => places(call, on)?.into_iter().map(|(at, _)| (at, text.clone())).collect(),
        None if point(call.value(0), on).is_some() => {
            return Err(Fault::mistake("`write` needs the text to write at this place")
                .help("write(c, text) writes at a cell, and write(grid) writes each entry"));
        }
        None => places(call, on)?,
    };
    let mark = |(at, text): (Point, Value)| Mark::Write { at, text: text.to_string(), corner };
    put(call, entries.into_iter().filter(|(_, text)| !text.is_blank()).map(mark).collect())
}

fn stamp(call: &mut Call) -> Outcome<Value> {
    let Some(symbol) = named(call, 1, "symbol", SYMBOLS)? else { return put(call, Vec::new()) };
    let stamp = Stamp { symbol, colour: colour(call, 2)?, towards: direction(call, 3)? };
    let on = direction(call, 4)?;
    let marks = places(call, on)?.into_iter().map(|(at, _)| Mark::Stamp(at, stamp)).collect();
    put(call, marks)
}

fn stroke(call: &mut Call) -> Outcome<Value> {
    let pen = named(call, 1, "pen", PENS)?.unwrap_or(Pen::Bold);
    let (colour, towards) = (colour(call, 2)?, direction(call, 3)?);
    let mark = |points: &[Point], pen| Mark::Stroke { points: points.into(), pen, colour };
    let mut marks = Vec::new();
    match call.value(0) {
        Value::Blank => {}
        Value::Edge(edge) => marks.push(mark(&edge.line(), pen)),
        Value::Cell(cell) => {
            let across = |way: Direction| [cell.rim(way.opposite()), cell.rim(way)];
            marks.push(mark(&towards.map_or([cell.centre(); 2], across), pen));
        }
        _ => {
            let mut centres = Vec::new();
            for (key, item) in call.collection(0)?.entries() {
                match (&key, item) {
                    (Value::Edge(_), Value::Blank | Value::Bool(false) | Value::Int(0)) => {}
                    (Value::Edge(edge), _) | (_, Value::Edge(edge)) => {
                        marks.push(mark(&edge.line(), pen.repeated(item).unwrap_or(pen)));
                    }
                    (Value::Cell(cell), _) | (_, Value::Cell(cell)) => centres.push(cell.centre()),
                    (_, Value::Blank) => {}
                    _ => return Err(call.wrong_member(0, "cells or edges", item)),
                }
            }
            marks.extend((!centres.is_empty()).then(|| mark(&centres, pen)));
        }
    }
    put(call, marks)
}

fn margin(call: &mut Call) -> Outcome<Value> {
    let stated = call.evaluator.program.board.as_ref();
    let sides = stated.map(|board| board.lattice).unwrap_or_default().directions();
    let sides: Vec<_> = sides.iter().map(|&side| (side.name(), side)).collect();
    let side = named(call, 0, "side", &sides)?.ok_or_else(|| call.expected(0, "a side"))?;
    let clues = call.collection(1)?;
    let mark = |(line, clue)| Mark::Margin { side, line, tokens: Token::each(clue, Token::of) };
    put(call, clues.items().iter().enumerate().filter(|it| !it.1.is_blank()).map(mark).collect())
}

fn frame(call: &mut Call) -> Outcome<Value> {
    let cells = if call.optional(1).is_some() {
        let side = |position| call.int_in(position, 1..=MAX_SIDE as i64).map(|side| side as usize);
        let size = Size::new(side(0)?, side(1)?);
        check_area(size)?;
        size.whole().cells().collect()
    } else {
        call.grid(0)?.cells().ok_or_else(|| call.expected(0, "a grid"))?
    };
    put(call, vec![Mark::Frame(cells)])
}

fn put(call: &mut Call, marks: Vec<Mark>) -> Outcome<Value> {
    for mark in &marks {
        call.evaluator.spend(STEPS_A_MARK * (1 + mark.points().count()))?;
        if let Mark::Frame(cells) = mark {
            check_area(Size::around(cells.iter().copied()))?;
        }
    }
    let Some(canvas) = &mut call.evaluator.canvas else {
        return Err(Fault::mistake("this draws, so it belongs in `draw`").help("write draw { … }"));
    };
    canvas.extend(marks);
    Ok(Value::Bool(true))
}

/// A mark takes about as much memory as so many values.
const STEPS_A_MARK: usize = 8;

fn check_area(size: Size) -> Outcome<()> {
    match size.area() > MAX_ENTRIES {
        true => Err(Fault::limit(format!("the picture passes the limit of {MAX_ENTRIES} cells"))),
        false => Ok(()),
    }
}

/// An argument that names one of some choices, if it was passed and is not blank.
pub fn named<T: Copy>(
    call: &Call,
    position: usize,
    what: &str,
    choices: &[(&str, T)],
) -> Outcome<Option<T>> {
    if call.value(position).is_blank() {
        return Ok(None);
    }
    let name = name(call, position)?;
    let names = || choices.iter().map(|(name, _)| *name);
    let found = choices.iter().find(|(each, _)| *each == name).map(|(_, choice)| Some(*choice));
    found.ok_or_else(|| {
        let help = match nearest(name, names()) {
            Some(nearest) => format!("did you mean \"{nearest}\"?"),
            None => format!("the choices are {}", names().collect::<Vec<_>>().join(", ")),
        };
        call.blame(
            position,
            Fault::mistake(format!("there is no {what} called \"{name}\"")).help(help),
        )
    })
}

fn name<'c>(call: &'c Call, position: usize) -> Outcome<&'c str> {
    match call.value(position) {
        Value::Member(member) => Ok(&member.name),
        _ => call.text(position),
    }
}

/// One that lets the paper show through is mixed with white.
pub fn colour(call: &Call, position: usize) -> Outcome<Option<Colour>> {
    if call.value(position).is_blank() {
        return Ok(None);
    }
    let written = name(call, position)?;
    let own = COLOURS.iter().find(|(name, _)| name.eq_ignore_ascii_case(written));
    match (own, written.parse()) {
        (Some(&(_, colour)), _) => Ok(Some(colour)),
        (None, Ok(svgtypes::Color { red, green, blue, alpha })) => {
            let mixed = |part: u8| 255 - (u16::from(255 - part) * u16::from(alpha) / 255) as u8;
            Ok(Some(Colour::Rgb([red, green, blue].map(mixed))))
        }
        (None, Err(_)) => {
            let help = match nearest(written, COLOURS.iter().map(|(name, _)| *name)) {
                Some(nearest) => format!("did you mean \"{nearest}\"?"),
                None => "use a CSS name such as \"teal\", or a hex code such as \"#c0ffee\"".into(),
            };
            let fault = Fault::mistake(format!("there is no colour called \"{written}\""));
            Err(call.blame(position, fault.help(help)))
        }
    }
}

pub fn direction(call: &Call, position: usize) -> Outcome<Option<Direction>> {
    named(call, position, "direction", &Direction::ALL.map(|way| (way.name(), way)))
}

pub fn corner(call: &Call, position: usize) -> Outcome<Option<Direction>> {
    use Direction::{East, North, NorthEast, NorthWest, South, SouthEast, SouthWest, West};
    let corners = [NorthWest, NorthEast, SouthWest, SouthEast, North, South, East, West]
        .map(|way| (way.name(), way));
    named(call, position, "corner", &corners)
}

/// The middle of a cell or an edge, or the point that is `on` one side of that.
fn point(value: &Value, on: Option<Direction>) -> Option<Point> {
    let (cell, middle) = match value {
        Value::Cell(cell) => (*cell, cell.centre()),
        Value::Edge(edge) => (edge.cells()[0], edge.middle()),
        _ => return None,
    };
    Some(on.map_or(middle, |side| middle + cell.rim(side) - cell.centre()))
}

/// The cells or edges that the first argument names, each with its entry.
fn places(call: &mut Call, on: Option<Direction>) -> Outcome<Vec<(Point, Value)>> {
    let value = call.value(0);
    if value.is_blank() || point(value, on).is_some() {
        return Ok(point(value, on).map(|at| (at, value.clone())).into_iter().collect());
    }
    let mut places = Vec::new();
    for (key, item) in call.collection(0)?.entries() {
        match point(&key, on).or_else(|| point(item, on)) {
            _ if matches!(item, Value::Blank | Value::Bool(false)) => {}
            Some(at) => places.push((at, item.clone())),
            None => return Err(call.wrong_member(0, "cells or edges", item)),
        }
    }
    Ok(places)
}

/// The sets of cells that the first argument names.
fn parts(call: &mut Call) -> Outcome<Vec<Vec<Cell>>> {
    let value = call.value(0);
    if matches!(value, Value::Blank | Value::Cell(_) | Value::Regions(_)) {
        return Ok(value.parts());
    }
    let entries = call.collection(0)?;
    let is_stray =
        |item: &&Value| !matches!(item, Value::Blank | Value::Cell(_) | Value::Collection(_));
    match entries.items().iter().find(is_stray) {
        Some(stray) if entries.cells().is_none() => Err(call.wrong_member(0, "cells", stray)),
        _ => Ok(Value::Collection(entries).parts()),
    }
}
