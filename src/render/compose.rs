//! The scene of a puzzle: its things, each drawn as its type says, and its `draw` block's marks.

use std::collections::BTreeMap;

use rustc_hash::FxHashSet;

use super::figure::{Draft, Figure, Ink};
use super::ground::{Ground, cells_in, first_cell, is_keyed_by_places};
use super::looks::{Artist, is_table};
use super::panel::is_leap;
use super::{Scene, table};
use crate::board::{Cell, Direction, Edge, EdgeKind, Point, Size};
use crate::compile::{Printer, Program};
use crate::diagnostic::Result;
use crate::model::{Model, Unknown};
use crate::value::marks::{Border, Colour, Mark, Pen, Ruling, Symbol};
use crate::value::{Aspect, Collection, Look, Thing, ThingKind, Type, UnknownKind, Value};

/// A longer path or piece is not spelt out in words.
const LONGEST_LISTED: usize = 20;

/// `unknowns` has a value for each of the model's. If `is_partial`, they may have blanks.
pub fn scene(
    (program, printer): (&Program, &mut Printer),
    model: &Model,
    unknowns: &[Value],
    objective: Option<i64>,
    is_partial: bool,
) -> Result<Scene> {
    // What is drawn with the unknowns blank is part of the puzzle, and the rest is the answer.
    let (blanks, is_drawn) = (blanks(model), program.drawn_by_type());
    let is_derived = |thing: &Thing| thing.kind == ThingKind::Derived;
    let printed: FxHashSet<Mark> = printer.drawn(&blanks, objective, true)?.into_iter().collect();
    let unsolved = printer.sheet(&blanks, true, |it| is_derived(it) && is_drawn(it))?.things;
    let drawn = printer.drawn(unknowns, objective, is_partial)?;
    let mut sheet = printer.sheet(unknowns, is_partial, |it| !is_derived(it) || is_drawn(it))?;
    sheet.things.iter_mut().for_each(|thing| give_cells_to_regions(thing, model));

    let mut scene = Scene::default();
    scene.lines.extend(drawn.iter().filter_map(|mark| match mark {
        Mark::Caption(line) => Some(line.clone()),
        _ => None,
    }));
    let things: Vec<&Thing> = sheet.things.iter().filter(|thing| is_drawn(thing)).collect();
    let finds = || things.iter().filter(|thing| matches!(thing.kind, ThingKind::Find(_)));
    let Some(ground) = Ground::of(&sheet, &drawn.iter().collect::<Vec<_>>())? else {
        scene.lines.extend(finds().flat_map(|find| table::lines(find)));
        return Ok(Scene { things: sheet.things, ..scene });
    };

    let lacks_lets = things.iter().any(|thing| is_derived(thing) && thing.value.is_blank());
    let (others, placed) = Default::default();
    let mut page = Page { main: Draft::new(ground), others, placed, is_partial, lacks_lets };
    page.main.add(Mark::Ruling(ruling(&things, &page.main.ground)), Ink::Given);
    let givens = things.iter().filter(|thing| matches!(thing.kind, ThingKind::Given { .. }));
    let unplaced: Vec<&Thing> = givens.copied().filter(|given| !page.add(given)).collect();
    scene.lines.extend(table::givens(&unplaced));

    let has_blank = |value: &Value| match value.as_collection() {
        Some(entries) => entries.items().iter().any(Value::is_blank),
        None => value.is_blank(),
    };
    let is_open = is_partial && finds().any(|find| has_blank(&find.value));
    let (mut inked, mut listed) = (Vec::new(), Vec::new());
    for (thing, before) in things.iter().filter(|thing| is_derived(thing)).zip(&unsolved) {
        if page.main.ground.other_board(&thing.value).is_some() {
            page.add(thing);
            continue;
        }
        let printed: FxHashSet<Mark> = page.marks(&page.main, before).0.into_iter().collect();
        let (mut marks, is_told) = page.marks(&page.main, thing);
        if is_open {
            let is_unsure = |mark: &mut Mark| {
                matches!(mark, Mark::Outline(_, Border::Bold)) && !printed.contains(mark)
            };
            let unsure: Vec<Mark> = marks.extract_if(.., is_unsure).collect();
            marks.extend(known_walls(&unsure));
        }
        inked.extend(marks.into_iter().map(|mark| (printed.contains(&mark), mark)));
        listed.extend((!is_told).then_some(*thing));
    }
    inked.extend(drawn.into_iter().map(|mark| (printed.contains(&mark), mark)));
    let (before, after): (Vec<_>, Vec<_>) = inked.into_iter().partition(|each| each.0);
    before.into_iter().for_each(|(_, mark)| page.main.add(mark, Ink::Given));
    scene.lines.extend(finds().filter(|find| !page.add(find)).flat_map(|it| table::lines(it)));
    scene.lines.extend(listed.into_iter().flat_map(table::lines));
    after.into_iter().for_each(|(_, mark)| page.main.add(mark, Ink::Answer));

    scene.boards = std::iter::once(page.main.finish(None)).chain(page.others).collect();
    scene.lines.extend(remarks(&scene.boards)?);
    Ok(Scene { things: sheet.things, ..scene })
}

/// The value of each unknown before anything is known: blank, in the shape of its index.
pub fn blanks(model: &Model) -> Vec<Value> {
    let blank = |unknown: &Unknown| match unknown.value.as_collection() {
        Some(entries) if unknown.is_indexed => {
            Collection::table(entries.keys().clone(), vec![Value::Blank; entries.len()]).into()
        }
        _ => Value::Blank,
    };
    model.unknowns.iter().map(blank).collect()
}

/// Regions that are not yet found get blank labels, which say what cells they divide.
fn give_cells_to_regions(thing: &mut Thing, model: &Model) {
    if matches!(thing.kind, ThingKind::Find(_))
        && thing.value.is_blank()
        && let Some(find) = model.finds().find(|find| find.name == thing.name)
        && let Value::Regions(regions) = &find.value
    {
        let labels = vec![Value::Blank; regions.subgraph.vertices.len()];
        thing.value = Collection::table(regions.keys.clone(), labels).into();
    }
}

/// The boards of a scene, while they are drawn.
struct Page<'a> {
    main: Draft,
    /// One for each thing that lies on another board, or could not be told apart on this one.
    others: Vec<Figure>,
    /// The things on the main board.
    placed: Vec<&'a Thing>,
    is_partial: bool,
    /// Whether some `let` cannot be worked out yet.
    lacks_lets: bool,
}

impl<'a> Page<'a> {
    /// Returns whether the boards now say all that there is to say of it.
    fn add(&mut self, thing: &'a Thing) -> bool {
        let ink =
            if matches!(thing.kind, ThingKind::Given { .. }) { Ink::Given } else { Ink::Answer };
        let main = &self.main.ground;
        let own = main.other_board(&thing.value).map(Ground::whole).or_else(|| {
            self.placed.iter().any(|other| are_confusable(thing, other)).then(|| main.clone())
        });
        let mut own = own.map(Draft::new);
        let (marks, is_told) = self.marks(own.as_ref().unwrap_or(&self.main), thing);
        if let Some(draft) = &mut own {
            draft.add(Mark::Ruling(ruling(&[thing], &draft.ground)), Ink::Given);
        }
        let (is_bare, draft) = (marks.is_empty(), own.as_mut().unwrap_or(&mut self.main));
        marks.into_iter().for_each(|mark| draft.add(mark, ink));
        match own {
            Some(_) if is_bare && !matches!(thing.kind, ThingKind::Find(_)) => {}
            Some(draft) => self.others.push(draft.finish(Some(thing.name.clone()))),
            None => self.placed.push(thing),
        }
        is_told
    }

    /// The marks of a thing, and whether they tell all of it.
    fn marks(&self, draft: &Draft, thing: &Thing) -> (Vec<Mark>, bool) {
        let (ty, value) = (&*thing.ty, &thing.value);
        let is_given = matches!(thing.kind, ThingKind::Given { .. });
        let shade = if is_given { Colour::Black } else { Colour::Dark };
        let mut artist = Artist { ground: &draft.ground, shade, marks: Vec::new() };
        let each = match value.as_collection() {
            Some(entries) if thing.is_indexed => entries.items(),
            _ => std::slice::from_ref(value),
        };
        let is_told = match thing.kind {
            _ if let Some((side, clues)) = thing.side.zip(value.as_collection()) => {
                artist.margin(side, ty, clues);
                true
            }
            ThingKind::Find(UnknownKind::Path) => {
                artist.marks.extend(each.iter().flat_map(|path| route(draft, &cells_in(path))));
                cells_in(value).len() > LONGEST_LISTED
            }
            ThingKind::Find(UnknownKind::Placement) => {
                artist.marks.extend(pieces(each.iter().map(cells_in).collect()));
                cells_in(value).len() > LONGEST_LISTED
            }
            ThingKind::Find(UnknownKind::Tiling | UnknownKind::Partition) => {
                artist.marks.extend(each.iter().flat_map(|division| pieces(division.parts())));
                first_cell(value).is_some()
            }
            ThingKind::Find(_) if ty.has(&Aspect::Regions) && is_grid(value) => {
                let is_told = artist.draw(ty, value);
                if self.is_partial && each.iter().any(Value::is_blank) {
                    let is_outline = |mark: &mut Mark| matches!(mark, Mark::Outline(..));
                    let unsure: Vec<Mark> = artist.marks.extract_if(.., is_outline).collect();
                    artist.marks.extend(known_walls(&unsure));
                }
                artist.marks.insert(0, Mark::Tints(value.parts()));
                is_told
            }
            // A `let` that would show it in its place cannot, so it must show itself.
            ThingKind::Find(_) if self.lacks_lets && is_never_drawn(ty) => {
                artist.shade = Colour::Grey;
                artist.draw(&Type::default(), value)
            }
            ThingKind::Find(_) if ty.all_looks().next().is_none() && !is_grid(value) => {
                let circle = |cell: Cell| Mark::stamp(cell.centre(), Symbol::Circle);
                let is_told = artist.draw(ty, value);
                artist.marks.extend(cells_in(value).into_iter().filter(|_| !is_told).map(circle));
                is_told
            }
            ThingKind::Derived
                if ty.all_looks().any(|look| matches!(look, Look::Ruling(_)))
                    && value.as_collection().is_some_and(|list| is_list_of_cells(list)) =>
            {
                artist.marks.push(Mark::Frame(cells_in(value)));
                artist.draw(ty, value)
            }
            _ => artist.draw(ty, value),
        };
        (artist.marks, is_told)
    }
}

fn is_grid(value: &Value) -> bool {
    value.as_collection().is_some_and(|entries| is_table(entries))
}

fn is_list_of_cells(list: &Collection) -> bool {
    !list.is_empty() && !is_table(list) && list.items().iter().all(|it| it.as_cell().is_some())
}

fn is_never_drawn(ty: &Type) -> bool {
    ty.all_looks().next().is_some() && ty.all_looks().all(|look| *look == Look::Nothing)
}

/// Whether two givens, or two finds, differ and yet are drawn alike in the same places.
fn are_confusable(a: &Thing, b: &Thing) -> bool {
    let is_division = |thing: &Thing| {
        matches!(thing.kind, ThingKind::Find(UnknownKind::Tiling | UnknownKind::Partition))
    };
    if is_division(a) || is_division(b) {
        return is_division(a) && is_division(b) && a.value.parts() != b.value.parts();
    }
    let is_find = |thing: &Thing| matches!(thing.kind, ThingKind::Find(_));
    let (Some(first), Some(second)) = (a.value.as_collection(), b.value.as_collection()) else {
        return false;
    };
    if is_find(a) != is_find(b) || !is_grid(&a.value) || !is_grid(&b.value) {
        return false;
    }
    let style = |thing: &Thing, entries: &Collection| {
        let key = entries.key(0);
        let place =
            (key.as_edge().map(|it| it.kind()), first_cell(&key).map(|it| it.board.is_corners()));
        let looks = thing.ty.all_looks().filter(|look| !matches!(look, Look::Ruling(_)));
        let mut looks: Vec<Look> = looks.cloned().collect();
        if looks.is_empty() && thing.ty.contains(&Value::Bool(true)) {
            looks.push(Look::Fill(Colour::Dark));
        }
        (place, looks)
    };
    let is_set = |item: &Value| is_find(a) || !matches!(item, Value::Blank | Value::Bool(false));
    let shared = || first.entries().filter_map(|(key, item)| Some((item, second.get(&key)?)));
    style(a, first) == style(b, second)
        && !is_never_drawn(&a.ty)
        && shared().any(|(mine, theirs)| is_set(mine) && is_set(theirs) && mine != theirs)
}

/// The ruling that a look asks for, or else the one that suits what is to be found.
fn ruling(things: &[&Thing], ground: &Ground) -> Ruling {
    let things = || things.iter().filter(|thing| ground.other_board(&thing.value).is_none());
    let stated = things().flat_map(|thing| thing.ty.all_looks()).filter_map(|look| match look {
        Look::Ruling(ruling) => Some(*ruling),
        _ => None,
    });
    let suited = |thing: &&Thing| {
        let is_line = thing.ty.all_looks().any(|look| matches!(look, Look::Pen { .. }))
            || (thing.ty.all_looks().next().is_none() && thing.ty.contains(&Value::Bool(true)));
        let entries = thing.value.as_collection().filter(|it| is_line && is_keyed_by_places(it));
        match (thing.kind, entries.and_then(|it| it.key(0).as_edge())) {
            (ThingKind::Find(UnknownKind::Tiling | UnknownKind::Partition), _) => {
                Some(Ruling::Dashed)
            }
            (ThingKind::Find(_), Some(edge))
                if edge.kind() == EdgeKind::Border || edge.cells()[0].board.is_corners() =>
            {
                Some(Ruling::Dots)
            }
            (ThingKind::Find(_), edge) if edge.is_some() || thing.ty.has(&Aspect::Regions) => {
                Some(Ruling::Dashed)
            }
            _ => None,
        }
    };
    stated.last().or_else(|| things().find_map(suited)).unwrap_or(Ruling::Solid)
}

/// A route whose steps are not all to a touching cell is numbered, as is one over bare cells.
fn route(draft: &Draft, cells: &[Cell]) -> Vec<Mark> {
    let points: Vec<Point> = cells.iter().map(|cell| cell.centre()).collect();
    let is_bare = points.iter().all(|&point| !draft.has_text(point));
    let mut marks = Vec::new();
    if is_bare || points.windows(2).any(|step| is_leap(draft.ground.board, step[0], step[1])) {
        let corner = (!is_bare).then_some(Direction::NorthWest);
        let number = |(&at, step): (_, u32)| Mark::Write { at, text: step.to_string(), corner };
        marks.extend(points.iter().zip(1..).map(number));
    }
    marks.extend((!points.is_empty()).then(|| Mark::stroke(points, Pen::Route)));
    marks
}

/// The sides at which two of some outlines meet. Any other cell may yet join the region beside it.
fn known_walls(outlines: &[Mark]) -> Vec<Mark> {
    let mut homes: BTreeMap<Cell, usize> = BTreeMap::new();
    for (home, outline) in outlines.iter().enumerate() {
        if let Mark::Outline(cells, _) = outline {
            homes.extend(cells.iter().map(|&cell| (cell, home)));
        }
    }
    let mut walls = Vec::new();
    for (&cell, home) in &homes {
        let is_parted = |next: &Cell| *next > cell && homes.get(next).is_some_and(|it| it != home);
        let wall = |next| Mark::stroke(Edge::new(cell, next, EdgeKind::Border).line(), Pen::Bold);
        walls.extend(cell.neighbors().filter(is_parted).map(wall));
    }
    walls
}

fn pieces(mut parts: Vec<Vec<Cell>>) -> Vec<Mark> {
    parts.retain(|part| !part.is_empty());
    let outlines = parts.iter().map(|part| Mark::Outline(part.clone(), Border::Bold));
    std::iter::once(Mark::Tints(parts.clone())).chain(outlines).collect()
}

/// What a reader must be told about the boards. It is an error if one is too large to draw.
fn remarks(figures: &[Figure]) -> Result<Vec<String>> {
    let (mut lines, main) = (Vec::new(), &figures[0]);
    let Ground { board, window, .. } = main.ground;
    if let Some(window) = window {
        let last = window.cell_at(window.size.area() - 1);
        let Size { height, width } = board.size;
        lines.push(format!("Showing {} to {last} of {height}×{width}", window.top_left));
    }
    match board.lattice.wraps() {
        [true, _] => lines.push("Opposite sides are joined".into()),
        [_, true] => lines.push("The left and right sides are joined".into()),
        _ => {}
    }
    let mut is_shortened = false;
    for surroundings in figures.iter().map(Figure::surroundings) {
        surroundings.check_size()?;
        is_shortened |= surroundings.is_shortened();
    }
    lines.extend(is_shortened.then(|| "Marks far off the board are drawn nearer".into()));
    if figures.iter().any(Figure::has_passages) {
        lines.push("« leads to the layer before, and » to the next".into());
    }
    Ok(lines)
}
