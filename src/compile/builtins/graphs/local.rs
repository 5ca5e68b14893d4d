//! What a line does at one cell or corner.

use std::sync::Arc;

use super::geometry::{edge_table, positions_at};
use crate::board::{Board, Cell, Direction, Edge, EdgeKind, spell_exits};
use crate::compile::builtins::Call;
use crate::compile::builtins::grids::Step;
use crate::compile::fault::{Fault, Outcome};
use crate::model::Sum;
use crate::value::{Collection, Condition, Keys, Value};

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
    let (line, from) = Line::read(call)?;
    let to = Step::read(call, 2, from)?.from(from);
    Ok(line.goes(call, from, to)?.into())
}

pub fn turns(call: &mut Call) -> Outcome<Value> {
    let (ways, axes) = axes(call)?;
    let builder = call.builder();
    if let [[north, south], [east, west]] = axes[..]
        && ways.len() == 4
    {
        let parts = [builder.same(north, !south), builder.same(east, !west)];
        return Ok(builder.all(parts).into());
    }
    let degree = builder.count(ways);
    let mut parts: Vec<_> = axes.into_iter().map(|both| !builder.all(both)).collect();
    parts.push(builder.equals(degree, 2));
    Ok(builder.all(parts).into())
}

pub fn straight(call: &mut Call) -> Outcome<Value> {
    let (_, axes) = axes(call)?;
    let builder = call.builder();
    let mut parts: Vec<_> = axes.iter().map(|&[one, other]| builder.same(one, other)).collect();
    parts.push(builder.any(axes.iter().map(|axis| axis[0])));
    Ok(builder.all(parts).into())
}

pub fn exits(call: &mut Call) -> Outcome<Value> {
    let (names, ways): (Vec<Direction>, Vec<Condition>) = compass(call)?.1.into_iter().unzip();
    let spelling = |is_taken: &dyn Fn(usize) -> bool| {
        let taken = (0..names.len()).filter(|&way| is_taken(way)).map(|way| names[way]);
        spell_exits(taken.collect()).map_or(Value::Blank, Value::text)
    };
    if ways.iter().all(|way| way.known().is_some()) {
        return Ok(spelling(&|way| ways[way] == Condition::TRUE));
    }
    let mut bits = Sum::default();
    for (way, condition) in ways.into_iter().enumerate() {
        bits = bits.plus(1 << way, call.builder().indicator(condition));
    }
    let selector = call.builder().linear(bits).expect("six bits fit");
    let options = (0..1 << names.len()).map(|bits| Some(spelling(&|way| bits >> way & 1 == 1)));
    call.evaluator.choose(selector, Condition::TRUE, options.collect())
}

pub fn edges_along(call: &mut Call) -> Outcome<Value> {
    let (line, start) = Line::read(call)?;
    let (step, mut from) = (Step::read(call, 2, start)?, start);
    let (mut edges, mut is_unbroken) = (Vec::new(), Condition::TRUE);
    while let to = step.from(from)
        && to != from
        && let Some(ends) = line.positions(from, to)
    {
        for position in ends {
            is_unbroken = call.builder().and(is_unbroken, line.table.presence(position));
        }
        edges.push((line.goes(call, from, to)?.into(), is_unbroken));
        from = to;
        if from == start {
            break;
        }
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
    /// With the second argument, as one of its vertices.
    fn read(call: &mut Call) -> Outcome<(Line, Cell)> {
        let (line, from) = (Line::of_first(call)?, call.cell(1)?);
        let board = match (!line.table.is_empty()).then(|| line.table.key(0)) {
            Some(Value::Edge(edge)) if edge.kind() == EdgeKind::Border => {
                edge.cells()[0].board.dual()
            }
            Some(Value::Edge(edge)) => edge.cells()[0].board,
            Some(Value::Cell(cell)) => cell.board,
            _ => Board::default(),
        };
        Ok((line, Cell { board, ..from }))
    }

    fn of_first(call: &mut Call) -> Outcome<Line> {
        let table = call.maybe_absent_table(0)?;
        if is_shading(&table) {
            return Ok(Line { table: call.evaluator.without_repeats(table)?, kind: None });
        }
        let table = edge_table(call, 0)?;
        let table = call.evaluator.without_repeats(table)?;
        match (!table.is_empty()).then(|| table.key(0)) {
            None => Ok(Line { table, kind: Some(EdgeKind::Link) }),
            Some(Value::Edge(edge)) => Ok(Line { table, kind: Some(edge.kind()) }),
            Some(_) => Err(call.blame(
                0,
                Fault::mistake("pairs have no directions")
                    .help("key the table by `links` or `borders`"),
            )),
        }
    }

    fn goes(&self, call: &mut Call, from: Cell, to: Cell) -> Outcome<Condition> {
        let Some([first, second]) = self.positions(from, to) else {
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
    fn positions(&self, from: Cell, to: Cell) -> Option<[usize; 2]> {
        let edge = match self.kind {
            None => {
                return Some([
                    self.table.position_of_cell(from)?,
                    self.table.position_of_cell(to)?,
                ]);
            }
            Some(EdgeKind::Link) => Edge::new(from, to, EdgeKind::Link),
            Some(EdgeKind::Border) => Edge::border_between(from, to)?,
        };
        self.table.position(&Value::Edge(edge)).map(|position| [position; 2])
    }
}

/// The vertex, and whether the line leaves it by each of its sides.
fn compass(call: &mut Call) -> Outcome<(Cell, Vec<(Direction, Condition)>)> {
    let (line, from) = Line::read(call)?;
    let mut ways = from
        .exits()
        .map(|(way, to)| Ok((way, line.goes(call, from, to)?)))
        .collect::<Outcome<Vec<_>>>()?;
    ways.sort_unstable();
    Ok((from, ways))
}

/// Whether the line leaves a vertex by each side, and the same in pairs that lie straight across.
fn axes(call: &mut Call) -> Outcome<(Vec<Condition>, Vec<[Condition; 2]>)> {
    let (from, ways) = compass(call)?;
    let across = |&(way, holds): &(Direction, Condition)| {
        let other = ways.iter().find(|other| other.0 == way.opposite() && way < other.0)?;
        // The two slopes of a triangle are east and west, but make a bend.
        (from.sides().len() > 3).then_some([holds, other.1])
    };
    Ok((ways.iter().map(|way| way.1).collect(), ways.iter().filter_map(across).collect()))
}

/// Whether each edge at a vertex is chosen.
fn meeting(call: &mut Call) -> Outcome<Vec<Condition>> {
    if is_shading(&*call.maybe_absent_table(0)?) {
        return Ok(compass(call)?.1.into_iter().map(|way| way.1).collect());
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
