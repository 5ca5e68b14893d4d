//! Tilings, as exact cover: one unknown for each way to lay a piece.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::board::{Cell, Shape};
use crate::compile::builtins::{Call, pieces};
use crate::compile::fault::{Fault, Outcome};
use crate::model::regions::Native;
use crate::model::{Builder, Global};
use crate::value::{Condition, Domain, Keys, Regions, Shared, Subgraph, Tile, Tiling, Value};

/// One shape, whatever its turns and flips, and how often it is used.
struct Stock {
    name: Value,
    forms: Vec<Shape>,
    least: i64,
    most: i64,
}

pub fn tiling(call: &mut Call) -> Outcome<Value> {
    let (cells, presence): (Vec<Cell>, Vec<Condition>) = call.board_cells(0)?.into_iter().unzip();
    let (stocks, has_gaps) = (stocks(call)?, call.flag(3, false)?);
    let may_leave_cells = has_gaps || presence.iter().any(|&present| present != Condition::TRUE);
    let is_possible = can_add_up(&stocks, cells.len(), may_leave_cells);
    call.require(Condition::constant(is_possible));

    let keys = Keys::compact(cells.iter().copied().map(Value::Cell).collect());
    let mut tiles = Vec::new();
    for (shape, stock) in (0..).zip(&stocks) {
        let first = tiles.len();
        if stock.most > 0 {
            for vertices in pieces::placements(call, &stock.forms, &cells, &keys)? {
                call.evaluator.count_unknowns(1)?;
                let role = call.role;
                tiles.push(Tile { shape, vertices, is_laid: call.builder().unknown_bool(role) });
            }
        }
        require_count(call, tiles[first..].iter(), stock.least, stock.most);
    }
    let names = stocks.into_iter().map(|stock| stock.name).collect();
    let tiling = Tiling::new(names, tiles, cells.len());
    for (vertex, present) in (0..).zip(presence.iter().copied()) {
        let is_needed = !has_gaps && present == Condition::TRUE;
        require_count(call, tiling.tiles_on(vertex), is_needed.into(), 1);
        if present != Condition::TRUE {
            let builder = call.builder();
            let is_covered = builder.any(tiling.tiles_on(vertex).map(|tile| tile.is_laid));
            let fits = if has_gaps {
                builder.implies(is_covered, present)
            } else {
                builder.same(is_covered, present)
            };
            call.require(fits);
        }
    }
    let subgraph = Shared(Arc::new(subgraph(call.builder(), &tiling, &cells, may_leave_cells)));
    let is_known =
        subgraph.is_known() && tiling.tiles.iter().all(|tile| tile.is_laid.known().is_some());
    let tiling = Some(Shared(Arc::new(tiling)));
    Ok(Value::Regions(Arc::new(Regions {
        keys,
        subgraph,
        is_induced: true,
        tiling,
        presence: Some(presence.into()),
        is_known,
    })))
}

pub fn shape_at(call: &mut Call) -> Outcome<Value> {
    let regions = super::regions(call)?;
    let Some(tiling) = &regions.tiling else {
        let fault = Fault::mistake("only the pieces of a `tiling` have named shapes");
        return Err(call.blame(0, fault.label("these regions are no tiling")));
    };
    let Some(vertex) = super::vertex(call, regions, 1)? else { return Ok(Value::Blank) };
    let name = |shape: u32| tiling.names[shape as usize].clone();
    of_tile_on(call, regions, vertex, |tile| tile.shape, name, Value::Blank)
}

/// The value of the class of the tile that lies on a vertex, or `uncovered` if none does.
pub fn of_tile_on<T: Ord>(
    call: &mut Call,
    regions: &Regions,
    vertex: u32,
    class: impl Fn(&Tile) -> T,
    value: impl Fn(T) -> Value,
    uncovered: Value,
) -> Outcome<Value> {
    let mut classes = BTreeMap::<T, Vec<Condition>>::new();
    for tile in regions.tiling.iter().flat_map(|tiling| tiling.tiles_on(vertex)) {
        call.evaluator.spend(1)?;
        classes.entry(class(tile)).or_default().push(tile.is_laid);
    }
    let (mut values, mut conditions): (Vec<Value>, Vec<Condition>) =
        classes.into_iter().map(|(class, tiles)| (value(class), call.builder().any(tiles))).unzip();
    if regions.subgraph.vertices[vertex as usize] == Condition::TRUE && !values.is_empty() {
        conditions.pop();
    } else {
        values.push(uncovered);
    }
    let last = conditions.len() as i64;
    let which = Global::Regions(Native::Which(conditions.into()));
    let which = call.builder().global_term(which, 0, last);
    match call.builder().known(which) {
        Some(position) => Ok(values.swap_remove(position as usize)),
        None => {
            call.evaluator.choose(which, Condition::TRUE, values.into_iter().map(Some).collect())
        }
    }
}

/// The shapes and their counts, with those that are alike merged.
fn stocks(call: &mut Call) -> Outcome<Vec<Stock>> {
    let shapes = pieces::shapes(call, 1)?;
    let (turns, flips) = (call.flag(4, true)?, call.flag(5, true)?);
    let table = call.value(1).as_collection().filter(|table| {
        table.layout().is_none() && table.items().iter().all(|item| item.as_cell().is_none())
    });
    let mut stocks: Vec<Stock> = Vec::new();
    let mut positions = BTreeMap::new();
    for (listed, (least, most)) in counts(call, shapes.len())?.into_iter().enumerate() {
        let forms = shapes[listed].forms(turns, flips);
        let position = *positions.entry(forms[0].clone()).or_insert(stocks.len());
        if position == stocks.len() {
            let name = table.map_or(Value::Int(0), |table| table.key(listed));
            stocks.push(Stock { name, forms, least: 0, most: 0 });
        }
        let stock = &mut stocks[position];
        stock.least = stock.least.saturating_add(least);
        stock.most = stock.most.saturating_add(most);
    }
    Ok(stocks)
}

/// The least and most uses of each shape.
fn counts(call: &Call, shape_count: usize) -> Outcome<Vec<(i64, i64)>> {
    let range = |value: &Value| {
        let range = match value {
            Value::Int(count) => Some((*count, *count)),
            Value::Type(range) => range.as_range(),
            Value::Blank => Some((0, i64::MAX)),
            _ => None,
        };
        range.filter(|&(least, most)| 0 <= least && least <= most).ok_or_else(|| {
            call.blame(2, Fault::expected("a count from 0 up, or a range of them", value))
        })
    };
    match call.value(2) {
        each if !each.is_known() => Err(call.blame(2, Fault::must_be_known("`each`"))),
        Value::Collection(list) if list.len() != shape_count => {
            let message = format!("there are {} counts for {shape_count} shapes", list.len());
            Err(call.blame(2, Fault::mistake(message)))
        }
        Value::Collection(list) => list.items().iter().map(range).collect(),
        one => Ok(vec![range(one)?; shape_count]),
    }
}

/// Whether the pieces' areas might suit the board's. Search is slow to see that they cannot.
fn can_add_up(stocks: &[Stock], cell_count: usize, has_gaps: bool) -> bool {
    let (mut least, mut most, mut step) = (0, 0, 0);
    for stock in stocks {
        let area = stock.forms[0].offsets().len() as i128;
        least += area * i128::from(stock.least);
        most += area * i128::from(stock.most);
        if stock.least < stock.most {
            step = greatest_common_divisor(step, area);
        }
    }
    let cells = cell_count as i128;
    least <= cells && (has_gaps || (cells <= most && (cells - least) % step.max(1) == 0))
}

fn greatest_common_divisor(a: i128, b: i128) -> i128 {
    if b == 0 { a } else { greatest_common_divisor(b, a % b) }
}

fn require_count<'t>(
    call: &mut Call,
    tiles: impl Iterator<Item = &'t Tile>,
    least: i64,
    most: i64,
) {
    let count = call.builder().count(tiles.map(|tile| tile.is_laid));
    let is_right = call.builder().within(count, &Domain::range(least, most));
    call.require(is_right);
}

/// The graph whose components are the pieces: an edge is chosen when one piece holds both its ends.
/// It has the sides that a piece can span, and what else is needed to hold a scattered piece
/// together.
fn subgraph(builder: &mut Builder, tiling: &Tiling, cells: &[Cell], has_gaps: bool) -> Subgraph {
    let mut pairs = Vec::new();
    for Tile { vertices, .. } in &tiling.tiles {
        let mut sides = Subgraph { vertices: vec![Condition::TRUE; vertices.len()], edges: vec![] };
        for (first, &a) in (0..).zip(vertices) {
            for cell in cells[a as usize].neighbors().filter(|&next| next > cells[a as usize]) {
                if let Ok(second) = vertices.binary_search_by_key(&cell, |&b| cells[b as usize]) {
                    sides.edges.push((first, second as u32, Condition::TRUE));
                    pairs.push((a, vertices[second]));
                }
            }
        }
        let parts = sides.components(|_| true).into_iter().zip(vertices);
        pairs.extend(parts.filter(|part| part.0 != Some(0)).map(|(_, &far)| (vertices[0], far)));
    }
    pairs.sort_unstable();
    pairs.dedup();
    let vertices = (0..cells.len() as u32).map(|vertex| match has_gaps {
        true => builder.any(tiling.tiles_on(vertex).map(|tile| tile.is_laid)),
        false => Condition::TRUE,
    });
    let vertices = vertices.collect();
    let edges = pairs.into_iter().map(|(a, b)| (a, b, one_covers_both(builder, tiling, a, b)));
    Subgraph { vertices, edges: edges.collect() }
}

pub fn one_covers_both(builder: &mut Builder, tiling: &Tiling, a: u32, b: u32) -> Condition {
    let both = tiling.tiles_on(a).filter(|tile| tile.vertices.binary_search(&b).is_ok());
    builder.any(both.map(|tile| tile.is_laid))
}
