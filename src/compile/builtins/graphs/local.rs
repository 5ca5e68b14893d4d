//! What a line does at one cell or corner.

use std::sync::Arc;

use super::geometry::{edge_table, positions_at};
use crate::compile::builtins::Call;
use crate::compile::builtins::grids::{SIDES, offset};
use crate::compile::fault::{Fault, Outcome};
use crate::model::{Cell, Collection, Condition, Direction, Edge, EdgeKind, Keys, Sum, Value};

pub fn degree(call: &mut Call) -> Outcome<Value> {
    let edges = meeting(call)?;
    let degree = call.builder().count(edges);
    Ok(call.number_value(degree, Condition::TRUE))
}

pub fn visits(call: &mut Call) -> Outcome<Value> {
    let graph = call.maybe_absent_table(0)?;
    if is_shading(&graph) {
        let graph = call.evaluator.without_repeats(graph)?;
        let position = graph.position_of_cell(call.cell(1)?);
        return Ok(is_chosen(call, &graph, position)?.into());
    }
    let edges = meeting(call)?;
    Ok(call.builder().any(edges).into())
}

pub fn goes(call: &mut Call) -> Outcome<Value> {
    let (line, from, offset) = (Line::read(call)?, call.cell(1)?, offset(call, 2)?);
    Ok(line.goes(call, from, offset)?.into())
}

pub fn turns(call: &mut Call) -> Outcome<Value> {
    let [north, south, east, west] = compass(call)?;
    let builder = call.builder();
    let parts = [builder.same(north, !south), builder.same(east, !west)];
    Ok(builder.all(parts).into())
}

pub fn straight(call: &mut Call) -> Outcome<Value> {
    let [north, south, east, west] = compass(call)?;
    let builder = call.builder();
    let parts = [builder.same(north, south), builder.same(east, west), builder.or(north, east)];
    Ok(builder.all(parts).into())
}

pub fn exits(call: &mut Call) -> Outcome<Value> {
    let ways = compass(call)?;
    let spelling = |is_taken: &dyn Fn(usize) -> bool| {
        let taken = (0..4).filter(|&way| is_taken(way));
        let letters: String = taken.map(|way| Direction::ALL[way].letter()).collect();
        if letters.is_empty() { Value::Blank } else { Value::text(letters) }
    };
    if ways.iter().all(|way| way.known().is_some()) {
        return Ok(spelling(&|way| ways[way] == Condition::TRUE));
    }
    let mut bits = Sum::default();
    for (way, condition) in ways.into_iter().enumerate() {
        bits = bits.plus(1 << way, call.builder().indicator(condition));
    }
    let selector = call.builder().linear(bits).expect("four bits fit");
    let options = (0..16).map(|bits| Some(spelling(&|way| bits >> way & 1 == 1)));
    call.evaluator.choose(selector, Condition::TRUE, options.collect())
}

pub fn edges_along(call: &mut Call) -> Outcome<Value> {
    let (line, mut from, offset) = (Line::read(call)?, call.cell(1)?, offset(call, 2)?);
    let (mut edges, mut is_unbroken) = (Vec::new(), Condition::TRUE);
    while let Some(ends) = line.positions(from, offset).filter(|_| from.shifted(offset) != from) {
        for position in ends {
            is_unbroken = call.builder().and(is_unbroken, line.table.presence(position));
        }
        edges.push((line.goes(call, from, offset)?.into(), is_unbroken));
        from = from.shifted(offset);
    }
    call.keep_if(edges)
}

/// The first argument, as something that can be followed from cell to cell or corner to corner.
struct Line {
    table: Arc<Collection>,
    /// What its keys are, or `None` for cells.
    kind: Option<EdgeKind>,
}

impl Line {
    fn read(call: &mut Call) -> Outcome<Line> {
        let table = call.maybe_absent_table(0)?;
        if is_shading(&table) {
            return Ok(Line { table: call.evaluator.without_repeats(table)?, kind: None });
        }
        let table = edge_table(call, 0)?;
        let table = call.evaluator.without_repeats(table)?;
        match (!table.is_empty()).then(|| table.key(0)) {
            None => Ok(Line { table, kind: Some(EdgeKind::Link) }),
            Some(Value::Edge(edge)) => Ok(Line { table, kind: Some(edge.kind) }),
            Some(_) => Err(call.blame(
                0,
                Fault::mistake("pairs have no directions")
                    .help("key the table by `links` or `borders`"),
            )),
        }
    }

    fn goes(&self, call: &mut Call, from: Cell, offset: (i16, i16)) -> Outcome<Condition> {
        let Some([first, second]) = self.positions(from, offset) else {
            return Ok(Condition::FALSE);
        };
        let holds = is_chosen(call, &self.table, Some(first))?;
        if first == second {
            return Ok(holds);
        }
        let other = is_chosen(call, &self.table, Some(second))?;
        Ok(call.builder().and(holds, other))
    }

    /// Where the entries are that must hold for the line to take a step, if it can.
    fn positions(&self, from: Cell, offset: (i16, i16)) -> Option<[usize; 2]> {
        let to = from.shifted(offset);
        let edge = match self.kind {
            None => {
                return Some([
                    self.table.position_of_cell(from)?,
                    self.table.position_of_cell(to)?,
                ]);
            }
            Some(EdgeKind::Link) => Edge::new(from, to, EdgeKind::Link),
            Some(EdgeKind::Border) if SIDES.contains(&offset) => {
                let (start, across) = (from.min(to), (-offset.1.abs(), -offset.0.abs()));
                Edge::new(start.shifted(across), start, EdgeKind::Border)
            }
            Some(EdgeKind::Border) => return None,
        };
        self.table.position(&Value::Edge(edge)).map(|position| [position; 2])
    }
}

/// Whether the line leaves to the north, south, east and west.
fn compass(call: &mut Call) -> Outcome<[Condition; 4]> {
    let (line, from) = (Line::read(call)?, call.cell(1)?);
    let mut ways = [Condition::FALSE; 4];
    for (way, direction) in ways.iter_mut().zip(Direction::ALL) {
        *way = line.goes(call, from, direction.offset())?;
    }
    Ok(ways)
}

/// Whether each edge at a vertex is chosen.
fn meeting(call: &mut Call) -> Outcome<Vec<Condition>> {
    if is_shading(&*call.maybe_absent_table(0)?) {
        return Ok(compass(call)?.into());
    }
    let edges = edge_table(call, 0)?;
    let positions = positions_at(call, &edges, 1)?;
    call.evaluator.spend(positions.len())?;
    positions.into_iter().map(|position| is_chosen(call, &edges, Some(position))).collect()
}

fn is_shading(table: &Collection) -> bool {
    *table.keys() != Keys::Positions && !table.is_empty() && table.key(0).as_cell().is_some()
}

fn is_chosen(call: &mut Call, table: &Collection, position: Option<usize>) -> Outcome<Condition> {
    let Some(position) = position else { return Ok(Condition::FALSE) };
    let holds = match &table.items()[position] {
        item if let Some(holds) = item.as_condition() => holds,
        Value::Blank => Condition::FALSE,
        item if *item == table.key(position) => Condition::TRUE,
        item => {
            call.evaluator.condition(item).map_err(|_| call.wrong_member(0, "conditions", item))?
        }
    };
    Ok(call.builder().and(table.presence(position), holds))
}
