//! What is seen along a line, where that depends on the solution.

use super::{Call, holds};
use crate::compile::builtins::grids::SIDES;
use crate::compile::fault::{Fault, Outcome};
use crate::model::lines::Native;
use crate::model::{Builder, Collection, Condition, Global, Term, Value};

const USUAL_ROOK_MOVES: usize = 32;
const CLOCKWISE: [(i16, i16); 8] =
    [(-1, -1), (-1, 0), (-1, 1), (0, 1), (1, 1), (1, 0), (1, -1), (0, -1)];

pub fn streak(call: &mut Call) -> Outcome<Value> {
    let line = call.collection(0)?;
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
    let (line, stops) = (call.collection(0)?, call.collection(1)?);
    if line.len() != stops.len() {
        let message =
            format!("the line has {} items, but there are {} stops", line.len(), stops.len());
        return Err(call.blame(1, Fault::undefined(message)));
    }
    let (mut is_unstopped, mut positions, mut presence) = (Condition::TRUE, Vec::new(), Vec::new());
    for (position, stop) in stops.items().iter().enumerate() {
        let stop = holds(call, 1, stop)?;
        let stops_here = call.builder().and(stops.presence(position), stop);
        is_unstopped = call.builder().and(is_unstopped, !stops_here);
        if is_unstopped != Condition::FALSE {
            positions.push(position);
            presence.push(call.builder().and(is_unstopped, line.presence(position)));
        }
    }
    call.keep(line.select(&positions).with_presence(presence))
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
    let (grid, start) = (call.grid(0)?, call.cell(1)?);
    let mut positions = Vec::with_capacity(USUAL_ROOK_MOVES);
    for &offset in SIDES {
        let ray = std::iter::successors(Some(start), |cell| Some(cell.shifted(offset))).skip(1);
        positions.extend(ray.map_while(|cell| grid.position_of_cell(cell)));
    }
    call.keep(grid.select(&positions))
}

pub fn around(call: &mut Call) -> Outcome<Value> {
    call.whole_collection(0)?;
    let (grid, centre) = (call.grid(0)?, call.cell(1)?);
    let item = |offset| grid.at(centre.shifted(offset)).cloned().unwrap_or(Value::Blank);
    call.keep(Collection::list(CLOCKWISE.map(item).into()))
}
