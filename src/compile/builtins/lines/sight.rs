//! What is seen along a line, where that depends on the solution.

use super::{Call, holds};
use crate::compile::builtins::grids::rays;
use crate::compile::fault::{Fault, Outcome};
use crate::model::lines::Native;
use crate::model::{Builder, Global};
use crate::value::{Collection, Condition, Term, Value};

pub fn streak(call: &mut Call) -> Outcome<Value> {
    let line = call.maybe_absent(0)?;
    call.evaluator.spend(line.len())?;
    let mut conditions = Vec::with_capacity(line.len());
    for item in line.items() {
        conditions.push(holds(call, 0, item)?);
    }
    let builder = call.builder();
    let length = if line.may_lack_members() {
        let (mut is_unbroken, mut counted) = (Condition::TRUE, Vec::new());
        for (position, condition) in conditions.into_iter().enumerate() {
            let passes = builder.implies(line.presence(position), condition);
            is_unbroken = builder.and(is_unbroken, passes);
            counted.push(builder.and(is_unbroken, line.presence(position)));
        }
        builder.count(counted)
    } else {
        streak_of(builder, conditions)
    };
    Ok(call.number_value(length, Condition::TRUE))
}

pub fn streak_of(builder: &mut Builder, line: impl IntoIterator<Item = Condition>) -> Term {
    let line: Box<[_]> = line.into_iter().take_while(|&each| each != Condition::FALSE).collect();
    let min = line.iter().take_while(|&&each| each == Condition::TRUE).count() as i64;
    let max = line.len() as i64;
    if min == max {
        builder.constant(min)
    } else if min + 1 == max {
        builder.count(line)
    } else {
        builder.global_term(Global::Lines(Native::Streak(line)), min, max)
    }
}

pub fn until(call: &mut Call) -> Outcome<Value> {
    let (line, stops) = (call.maybe_absent(0)?, call.maybe_absent(1)?);
    let mut stops_at = vec![Condition::FALSE; line.len()];
    for (at, position) in stop_positions(call, &line, &stops)?.into_iter().enumerate() {
        let stop = holds(call, 1, &stops.items()[at])?;
        stops_at[position] = call.builder().and(stops.presence(at), stop);
    }
    let (mut is_unstopped, mut positions, mut presence) = (Condition::TRUE, Vec::new(), Vec::new());
    for (position, stops_here) in stops_at.into_iter().enumerate() {
        is_unstopped = call.builder().and(is_unstopped, !stops_here);
        if is_unstopped != Condition::FALSE {
            positions.push(position);
            presence.push(call.builder().and(is_unstopped, line.presence(position)));
        }
    }
    call.keep(line.select(&positions).with_presence(presence))
}

/// Where in the line each stop stands. There is one for each item, or for each that is not blank.
fn stop_positions(call: &mut Call, line: &Collection, stops: &Collection) -> Outcome<Vec<usize>> {
    let of_stops = || (0..stops.len()).map(|at| stops.presence(at));
    if of_stops().eq((0..line.len()).map(|at| line.presence(at))) {
        return Ok((0..line.len()).collect());
    }
    let members = call.evaluator.entries(line)?;
    if of_stops().eq(members.iter().map(|member| member.present)) {
        return Ok(members.iter().map(|member| member.position).collect());
    }
    let fault = if line.may_lack_members() || stops.may_lack_members() {
        Fault::mistake("the line and its stops must lack the same members")
            .label("these may be out of step with the line")
            .help("filter both alike, as in until(line, [x == 0 for x in line])")
    } else {
        let message =
            format!("the line has {} items, but there are {} stops", line.len(), stops.len());
        Fault::undefined(message).about(call.value(0))
    };
    Err(call.blame(1, fault))
}

pub fn first_seen(call: &mut Call) -> Outcome<Value> {
    let mut members = call.entries(0)?;
    if let Some(sure) = members.iter().position(|member| member.present == Condition::TRUE) {
        members.truncate(sure + 1);
    }
    let skipped = streak_of(call.builder(), members.iter().map(|member| !member.present));
    let mut options: Vec<_> =
        members.into_iter().map(|member| member.value).chain([Value::Blank]).collect();
    options.truncate(call.builder().bounds(skipped).1 as usize + 1);
    match &options[..] {
        [only] => Ok(only.clone()),
        _ => {
            call.evaluator.choose(skipped, Condition::TRUE, options.into_iter().map(Some).collect())
        }
    }
}

pub fn rook_moves(call: &mut Call) -> Outcome<Value> {
    let (grid, start) = (call.maybe_absent_grid(0)?, call.cell(1)?);
    if start.board.is_flat_square() {
        let view = rays(call.builder(), &grid, start.sides().iter().map(|&way| start.ray(way)));
        return call.keep(view);
    }
    // Two rays may share cells: round a board that wraps, or at the start of two strips of triangles.
    let ways = start.board.cell_lattice().directions().iter();
    let view = rays(call.builder(), &grid, ways.map(|&way| start.ray(way)));
    let view = call.evaluator.without_repeats(view.into())?;
    let firsts = (0..view.len()).filter(|&at| view.position(&view.key(at)) == Some(at));
    call.keep(view.select(&firsts.collect::<Vec<_>>()))
}

pub fn around(call: &mut Call) -> Outcome<Value> {
    let (grid, centre) = (call.maybe_absent_grid(0)?, call.cell(1)?);
    let ring =
        centre.ring().ok_or_else(|| Fault::mistake("no ring of cells lies around a cube"))?;
    let item = |cell| match grid.position_of_cell(cell) {
        None => Ok(Value::Blank),
        Some(at) if grid.presence(at) == Condition::TRUE => Ok(grid.items()[at].clone()),
        Some(at) => {
            call.evaluator.either(grid.presence(at), grid.items()[at].clone(), Value::Blank)
        }
    };
    let ring = ring.into_iter().map(item).collect::<Outcome<_>>()?;
    call.keep(Collection::list(ring))
}
