//! Solutions that grant as many of some wishes as they can, the earlier ones first.
//!
//! Random branching alone tends to the dullest solution: a loop closes after four steps, and the rest
//! of the board is then forced empty. So a random solution is one that grants random wishes. Where
//! too many at once make a hard problem, they are granted a few at a time.

use crate::diagnostic::Result;
use crate::engine::{Budget, Lit, Random};
use crate::lower::Encoding;
use crate::model::Assignment;
use crate::setter::oracle::Oracle;

/// The conflicts allowed for some wishes, and for a first solution without any.
const WISH_BUDGET: Budget = Budget(100);
const WITNESS_BUDGET: Budget = Budget(20_000);
/// Running out of budget costs so much patience. A success earns one.
const TIMEOUT: usize = 4;
/// A number with more values than this is wished to be one of its few lowest.
const MANY_VALUES: usize = 25;
const LOWEST_VALUES: usize = 8;

/// How long to go on when budgets run out.
#[derive(Clone, Copy)]
pub struct Patience(pub usize);

pub enum Granted {
    /// With the assumptions, and the wishes that hold.
    Solution(Assignment, Vec<Lit>),
    Impossible,
    Undecided,
}

impl Patience {
    pub const NONE: Patience = Patience(0);
    pub const SOME: Patience = Patience(24);
    pub const MUCH: Patience = Patience(80);
}

pub fn grant(
    oracle: &mut Oracle,
    assumptions: &[Lit],
    wishes: &[Lit],
    patience: Patience,
) -> Result<Granted> {
    let granted = in_strides(oracle, assumptions.to_vec(), wishes, patience);
    oracle.engine().set_wishes(&[]);
    granted
}

fn in_strides(
    oracle: &mut Oracle,
    mut held: Vec<Lit>,
    mut rest: &[Lit],
    Patience(mut patience): Patience,
) -> Result<Granted> {
    let (mut stride, mut timeouts) = (rest.len(), 0);
    let mut found: Option<(Assignment, Vec<Lit>)> = None;
    let generous = Budget(WITNESS_BUDGET.0 * patience as u64 / Patience::MUCH.0 as u64);
    loop {
        let needs_witness = found.is_none() && timeouts >= 2;
        let tried = if needs_witness { &[] } else { &rest[..stride.min(rest.len())] };
        oracle.engine().set_wishes(tried);
        let budget =
            if needs_witness { generous } else { Budget(WISH_BUDGET.0 + tried.len() as u64 / 2) };
        match oracle.test(&held, budget)? {
            Some(false) => return Ok(Granted::Impossible),
            Some(true) => {
                let engine = &oracle.solver.lowered.engine;
                held.extend(tried.iter().filter(|&&wish| engine.is_true(wish)));
                (rest, stride, patience) = (&rest[tried.len()..], 2 * stride, patience + 1);
                let phases = if rest.is_empty() { Vec::new() } else { oracle.phases() };
                found = Some((oracle.assignment()?, phases));
            }
            None if needs_witness || patience < TIMEOUT => break,
            None => {
                (timeouts, patience) = (timeouts + 1, patience - TIMEOUT);
                rest = &rest[usize::from(tried.len() == 1 && found.is_some())..];
                stride = (tried.len() / 4).max(1);
                found.iter().for_each(|found| oracle.set_phases(&found.1));
            }
        }
        if rest.is_empty() && found.is_some() {
            break;
        }
    }
    Ok(found.map_or(Granted::Undecided, |found| Granted::Solution(found.0, held)))
}

/// Adds wishes that give an entry a random value. Of a hundred Booleans, so many are to be true.
pub fn at_random(
    oracle: &mut Oracle,
    entry: usize,
    share: usize,
    wishes: &mut Vec<Lit>,
    random: &mut Random,
) {
    // Regions look best if most neighbours lie together, and lines if they wind.
    let is_edge = oracle.entries[entry].cells(&oracle.solver.model).is_some_and(|[a, b]| a != b);
    let share = share + if is_edge { 15 } else { 0 };
    if let Some(code) = oracle.entries[entry].flag(random.below(100) < share) {
        return wishes.push(oracle.is((entry, code)));
    }
    for encoding in oracle.encodings(entry) {
        let engine = oracle.engine();
        match encoding {
            Encoding::Constant(_) => {}
            Encoding::Lit(lit) => wishes.push(lit.is(random.coin())),
            Encoding::Int(x) => {
                engine.return_to_root();
                let mut values = match engine.has_values(x) {
                    true => Vec::from_iter(engine.values(x).take(MANY_VALUES + 1)),
                    false => Vec::from_iter((engine.min(x)..=engine.max(x)).take(MANY_VALUES + 1)),
                };
                if values.len() > MANY_VALUES {
                    values.truncate(LOWEST_VALUES);
                }
                random.shuffle(&mut values);
                wishes.extend(values.into_iter().map(|value| engine.equals(x, value)));
            }
        }
    }
}
