//! What regions hold: how many cells, which cells, which marks. A tiling answers from its tiles.

use std::sync::Arc;

use super::{labels, regions, tilings, vertex, vertex_of};
use crate::compile::builtins::Call;
use crate::compile::builtins::graphs::read;
use crate::compile::fault::Outcome;
use crate::model::Global;
use crate::model::regions::Native;
use crate::value::{Collection, Condition, Keys, Regions, Shared, Tile, Value};

pub fn covered(call: &mut Call) -> Outcome<Value> {
    let regions = regions(call)?;
    let is_chosen = |vertex: usize| regions.subgraph.vertices[vertex].into();
    let presence = regions.presence.as_deref().unwrap_or_default();
    if presence.iter().all(|&present| present == Condition::TRUE) {
        let items = (0..regions.subgraph.vertices.len()).map(is_chosen).collect();
        return call.keep(Collection::table(regions.keys.clone(), items));
    }
    let there = || (0..presence.len()).filter(|&vertex| presence[vertex] != Condition::FALSE);
    let keys = Keys::listed(there().map(|vertex| regions.keys.get(vertex)).collect());
    let table = Collection::table(keys, there().map(is_chosen).collect());
    call.keep(table.with_presence(there().map(|vertex| presence[vertex]).collect()))
}

pub fn area(call: &mut Call) -> Outcome<Value> {
    let regions = regions(call)?;
    let counted = call.optional(2).map(|_| marks(call, regions, 2)).transpose()?;
    let counted = counted.map(|(within, _)| within);
    let Some(vertex) = vertex(call, regions, 1)? else { return Ok(Value::Int(0)) };
    if regions.tiling.is_some() && counted.iter().flatten().all(|each| each.known().is_some()) {
        let total = |tile: &Tile| {
            let counts =
                |&&at: &&u32| counted.as_ref().is_none_or(|it| it[at as usize] == Condition::TRUE);
            tile.vertices.iter().filter(counts).count() as i64
        };
        return tilings::of_tile_on(call, regions, vertex, total, Value::Int, Value::Int(0));
    }
    if regions.subgraph.vertices[vertex as usize] == Condition::FALSE {
        return Ok(Value::Int(0));
    }
    let labels = labels(call, regions);
    let area = call.builder().region_total(labels, vertex, counted, None);
    Ok(call.number_value(area, Condition::TRUE))
}

pub fn same_region(call: &mut Call) -> Outcome<Value> {
    let regions = regions(call)?;
    Ok(match (vertex(call, regions, 1)?, vertex(call, regions, 2)?) {
        (Some(a), Some(b)) => together(call, regions, a, b)?.into(),
        _ => Value::Bool(false),
    })
}

pub fn region(call: &mut Call) -> Outcome<Value> {
    if let Value::Collection(labels) = call.value(0)
        && let Some(regions) = call.evaluator.regions_of(labels)?
    {
        let cell = call.cell(1)?;
        call.evaluator.spend(regions.len())?;
        let holds_it =
            |region: &&Value| region.as_collection().is_some_and(|it| it.at(cell).is_some());
        return Ok(regions
            .items()
            .iter()
            .find(holds_it)
            .cloned()
            .unwrap_or_else(|| Value::list([])));
    }
    let regions = regions(call)?;
    let Some(vertex) = vertex(call, regions, 1)? else { return call.keep_if([]) };
    let is_held_elsewhere = Arc::strong_count(regions) > 1;
    let key = (Shared(regions.clone()), vertex);
    if let Some(members) = call.evaluator.memo.members.get(&key) {
        return Ok(members.clone());
    }
    let mut members = Vec::new();
    for other in 0..regions.subgraph.vertices.len() {
        let is_member = together(call, regions, vertex, other as u32)?;
        members.push((regions.keys.get(other), is_member));
    }
    let members = call.keep_if(members)?;
    if is_held_elsewhere {
        call.evaluator.memo.members.insert(key, members.clone());
    }
    Ok(members)
}

pub fn region_count(call: &mut Call) -> Outcome<Value> {
    let regions = regions(call)?;
    let count = if let Some(tiling) = &regions.tiling {
        call.evaluator.spend(tiling.tiles.len())?;
        call.builder().count(tiling.tiles.iter().map(|tile| tile.is_laid))
    } else {
        let count = Global::Regions(Native::Count { labels: labels(call, regions) });
        call.builder().global_term(count, 0, regions.subgraph.vertices.len() as i64)
    };
    Ok(call.number_value(count, Condition::TRUE))
}

pub fn one_each(call: &mut Call) -> Outcome<Value> {
    let regions = regions(call)?;
    let (marks, is_any_outside) = marks(call, regions, 1)?;
    let mut parts = vec![!is_any_outside];
    for (&mark, &is_chosen) in marks.iter().zip(&regions.subgraph.vertices) {
        parts.push(call.builder().implies(mark, is_chosen));
    }
    if let Some(tiling) = &regions.tiling {
        for tile in &tiling.tiles {
            call.evaluator.spend(tile.vertices.len())?;
            let builder = call.builder();
            let count = builder.count(tile.vertices.iter().map(|&each| marks[each as usize]));
            let has_one = builder.equals(count, 1);
            parts.push(builder.implies(tile.is_laid, has_one));
        }
    } else {
        let labels = labels(call, regions);
        parts.push(call.global(Global::Regions(Native::OneEach { labels, marks })));
    }
    Ok(call.builder().all(parts).into())
}

/// When two vertices lie in one region.
pub fn together(call: &mut Call, regions: &Regions, a: u32, b: u32) -> Outcome<Condition> {
    let (edges, ends) = (&regions.subgraph.edges, (a.min(b), a.max(b)));
    let [has_a, has_b] = [a, b].map(|end| regions.subgraph.vertices[end as usize]);
    let edge = edges.binary_search_by_key(&ends, |edge| (edge.0, edge.1));
    call.evaluator.spend(1)?;
    Ok(match (edge, &regions.tiling) {
        _ if has_a == Condition::FALSE || has_b == Condition::FALSE => Condition::FALSE,
        _ if a == b => has_a,
        (Ok(edge), Some(_)) => edges[edge].2,
        (Ok(edge), None) if regions.is_induced => call.builder().all([has_a, has_b, edges[edge].2]),
        (_, Some(tiling)) => {
            call.evaluator.spend(tiling.covering[a as usize].len())?;
            tilings::one_covers_both(call.builder(), tiling, a, b)
        }
        (_, None) => {
            let (labels, ends) = (labels(call, regions), [ends.0, ends.1]);
            call.global(Global::Regions(Native::Together { labels, ends }))
        }
    })
}

/// When an argument chooses each vertex, and when it chooses a cell that is none.
fn marks(
    call: &mut Call,
    regions: &Regions,
    position: usize,
) -> Outcome<(Box<[Condition]>, Condition)> {
    call.evaluator.spend(regions.subgraph.vertices.len())?;
    let mut marks = vec![Condition::FALSE; regions.subgraph.vertices.len()];
    let mut outside = Vec::new();
    for (key, is_marked) in read::chosen_keys(call, position)? {
        match vertex_of(regions, &key).map_err(|fault| call.blame(position, fault))? {
            Some(vertex) => {
                let mark = &mut marks[vertex as usize];
                *mark = call.builder().or(*mark, is_marked);
            }
            None => outside.push(is_marked),
        }
    }
    Ok((marks.into(), call.builder().any(outside)))
}
