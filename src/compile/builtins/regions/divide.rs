//! Making regions: a free partition, or the components of what the rules have already.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::compile::builtins::Call;
use crate::compile::builtins::graphs::read::{self, Edges, Graph};
use crate::compile::evaluate::keep_first_of_each;
use crate::compile::fault::{Fault, Outcome};
use crate::model::Global;
use crate::model::regions::Native;
use crate::value::incidence::{ends, parts};
use crate::value::{Collection, Condition, Keys, Regions, Shared, Subgraph, Value};

pub fn partition(call: &mut Call) -> Outcome<Value> {
    let board = call.collection(0)?;
    let mut keys: Vec<Value> = match board.keys() {
        Keys::Positions if !board.is_known() => {
            return Err(call.blame(0, Fault::must_be_known("what a partition divides")));
        }
        Keys::Positions => board.items().iter().filter(|key| !key.is_blank()).cloned().collect(),
        _ => (0..board.len()).map(|position| board.key(position)).collect(),
    };
    keep_first_of_each(&mut keys);
    let mut edges = adjacent(call, &keys)?;
    if edges.iter().any(|edge| edge.2 != Condition::TRUE) {
        return Err(call.blame(1, Fault::must_be_known("what is adjacent in a partition")));
    }
    call.evaluator.count_unknowns(edges.len())?;
    let role = call.role;
    edges.iter_mut().for_each(|edge| edge.2 = call.builder().unknown_bool(role));
    let vertices = vec![Condition::TRUE; keys.len()];
    let regions = arranged(keys, Subgraph { vertices, edges }, true);
    let (labels, subgraph) = (super::labels(call, &regions), regions.subgraph.clone());
    let separated = Global::Regions(Native::Separated { labels, subgraph });
    let separated = call.builder().global_condition(separated);
    call.require(separated);
    Ok(Value::Regions(Arc::new(regions)))
}

pub fn components(call: &mut Call) -> Outcome<Value> {
    let table = call.maybe_absent(0)?;
    let is_number = |item: &Value| matches!(item, Value::Number(_));
    if *table.keys() == Keys::Positions && table.items().iter().any(is_number) {
        let fault =
            Fault::mistake("these numbers could be vertices, or the values of vertices 0, 1, 2…");
        return Err(call.blame(0, fault.label("a list of unknown numbers")).help(
            "for values, key them by names or from 1, as in colour[1..n]; for vertices, \
             write [v for v in 0..<n if v in numbers]",
        ));
    }
    let regions = if holds_values(call, &table) {
        let table = call.maybe_absent_table(0)?;
        let table = call.evaluator.without_repeats(table)?;
        of_equal_values(call, &table)?
    } else {
        let Graph { keys, subgraph, .. } = Graph::read(call, 0, 1)?;
        let is_induced = subgraph.edges.iter().all(|edge| edge.2.known().is_some());
        arranged(keys, subgraph, is_induced)
    };
    let presence = key_presence(call, &table, &regions)?;
    Ok(Value::Regions(Arc::new(Regions { presence, ..regions })))
}

/// When each vertex is one that the argument of `components` speaks of, if that is unknown.
fn key_presence(
    call: &mut Call,
    table: &Collection,
    regions: &Regions,
) -> Outcome<Option<Box<[Condition]>>> {
    let vertices = &regions.subgraph.vertices;
    if *table.keys() == Keys::Positions
        && table.items().iter().all(|item| item.as_condition().is_none())
    {
        return Ok(Some(vertices[..].into()));
    } else if !table.may_lack_members() && table.keys().are_known() {
        return Ok(None);
    }
    let mut presence = vec![Condition::FALSE; vertices.len()];
    for (position, key) in call.evaluator.keys_of(table)?.iter().enumerate() {
        for (key, is_it) in read::possible_keys(call, 0, key)? {
            let is_there = call.builder().and(is_it, table.presence(position));
            let touched = ends(&key).into_iter().flatten().chain([key.clone()]);
            for vertex in touched.filter_map(|key| regions.vertex(&key)) {
                presence[vertex as usize] = call.builder().or(presence[vertex as usize], is_there);
            }
        }
    }
    Ok(Some(presence.into()))
}

pub fn numbered(call: &mut Call) -> Outcome<Value> {
    let table = match call.value(0) {
        Value::Choice(_) => return Err(call.expected(0, "labels")),
        value if !value.is_known() => {
            let fault = Fault::must_be_known("what is numbered");
            return Err(call.blame(0, fault.help("number it in `output`, where all is known")));
        }
        Value::Regions(regions) => return call.keep(regions.labels()),
        _ => call.collection(0)?,
    };
    call.keep(table.numbered())
}

/// Whether a collection gives its keys values, and does not just choose some keys.
fn holds_values(call: &mut Call, table: &Collection) -> bool {
    let mut is_value = |(key, item): (Value, &Value)| match item {
        _ if *table.keys() == Keys::Positions => false,
        Value::Int(_) | Value::Number(_) => true,
        _ => !item.is_blank() && *item != key && call.evaluator.condition(item).is_err(),
    };
    table.entries().any(&mut is_value)
}

fn of_equal_values(call: &mut Call, table: &Collection) -> Outcome<Regions> {
    let keys: Vec<Value> = (0..table.len()).map(|position| table.key(position)).collect();
    let mut vertices = vec![Condition::FALSE; keys.len()];
    for entry in call.evaluator.entries(table)? {
        let is_defined = match &entry.value {
            Value::Number(number) => number.defined,
            Value::Choice(choice) => choice.defined,
            _ => Condition::TRUE,
        };
        vertices[entry.position] = call.builder().and(entry.present, is_defined);
    }
    let mut edges = adjacent(call, &keys)?;
    let is_induced = edges.iter().all(|edge| edge.2 == Condition::TRUE);
    for (a, b, is_there) in &mut edges {
        let [a, b] = [*a, *b].map(|end| &table.items()[end as usize]);
        let is_equal = call.evaluator.equal(a, b)?;
        *is_there = call.builder().and(*is_there, is_equal);
    }
    Ok(arranged(keys, Subgraph { vertices, edges }, is_induced))
}

/// Every two keys that the argument `by` may make adjacent, each once, and when it does.
fn adjacent(call: &mut Call, keys: &[Value]) -> Outcome<Edges> {
    call.evaluator.spend(4 * keys.len())?;
    if let Value::Choice(_) = call.value(1) {
        return Err(call.expected(1, "what is adjacent"));
    }
    if let None | Some(Value::Function(_)) = call.optional(1) {
        let cells: Vec<_> =
            keys.iter().map(Value::as_cell).collect::<Option<_>>().ok_or_else(|| {
                call.expected(0, "a grid or a list of cells").help(
                    "for keys that are not cells, list the pairs that are adjacent: `by: roads`",
                )
            })?;
        return read::moves(call, &cells, 0, 1);
    }
    let vertices: FxHashMap<&Value, u32> = keys.iter().zip(0..).collect();
    let mut edges = Edges::new();
    for (pair, is_there) in read::chosen_keys(call, 1)? {
        let ends = parts(&pair).ok_or_else(|| call.wrong_member(1, "edges or pairs", &pair))?;
        if let [Some(&a), Some(&b)] = [0, 1].map(|end| vertices.get(&ends[end])) {
            edges.push((a.min(b), a.max(b), is_there));
        }
    }
    edges.retain(|&(a, b, is_there)| a != b && is_there != Condition::FALSE);
    Ok(read::merged(call.builder(), edges))
}

/// The regions of a subgraph, with its cells in reading order and its edges sorted.
fn arranged(keys: Vec<Value>, subgraph: Subgraph, is_induced: bool) -> Regions {
    let mut order: Vec<usize> = (0..keys.len()).collect();
    order.sort_by_key(|&vertex| keys[vertex].as_cell());
    let mut places = vec![0; keys.len()];
    (0..).zip(&order).for_each(|(place, &vertex)| places[vertex] = place);
    let moved = |&(a, b, chosen): &(u32, u32, Condition)| {
        let (a, b) = (places[a as usize], places[b as usize]);
        (a != b && chosen != Condition::FALSE).then_some((a.min(b), a.max(b), chosen))
    };
    let mut edges: Edges = subgraph.edges.iter().filter_map(moved).collect();
    edges.sort_unstable();
    edges.dedup();
    let vertices = order.iter().map(|&vertex| subgraph.vertices[vertex]).collect();
    let subgraph = Subgraph { vertices, edges };
    Regions {
        keys: Keys::compact(order.iter().map(|&vertex| keys[vertex].clone()).collect()),
        is_known: subgraph.is_known(),
        subgraph: Shared(Arc::new(subgraph)),
        is_induced,
        tiling: None,
        presence: None,
    }
}
