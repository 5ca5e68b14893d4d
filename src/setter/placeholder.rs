//! Clues that keep a place and withhold the rest, such as a cage whose sum is not told.
//!
//! A `clue(…)` type says which value that is. Any other token is put to the test: it is a
//! placeholder if the rules say more of other values in its place, and all that they say of it.

use super::check::obeys;
use super::clues::{ClueGiven, Slot};
use super::entries::answer_of;
use super::fitting::values_of;
use super::oracle::Oracle;
use super::{Naming, Recompiler};
use crate::diagnostic::Result;
use crate::engine::Budget;
use crate::lower::Instances;
use crate::model::Model;
use crate::value::{Alternative, Aspect, Given, Record, Type, Value};

/// How many other values are tried in a token's place, and how many of them must have solutions
/// before the test ends.
const VALUES_TRIED: usize = 24;
const VALUES_SOLVED: usize = 4;
/// The solutions that are tried for each value, and the conflicts allowed for each.
const SOLUTIONS_TRIED: u64 = 3;
const SOLUTION_BUDGET: Budget = Budget(1000);

/// The placeholders of a given that are not compound tokens.
pub fn placeholders(
    recompiler: Recompiler,
    givens: &[Given],
    given: &ClueGiven,
) -> Result<Vec<Value>> {
    let tokens = given.ty.alternatives.iter().filter_map(|alternative| match alternative {
        Alternative::Exactly(token @ Value::Text(_)) => Some(token.clone()),
        _ => None,
    });
    if given.ty.has(&Aspect::Clue) {
        return Ok(tokens.filter(|token| given.ty.is_hidden(token)).collect());
    }
    // Among tokens alone, a placeholder that is not supplied is simply the least telling clue.
    let has_range = given.ty.alternatives.iter().any(|it| !matches!(it, Alternative::Exactly(_)));
    let blanks = Vec::from_iter(given.slots.iter().filter(|slot| slot.value.is_blank()));
    let blank = blanks.get(blanks.len() / 2).copied().filter(|_| has_range);
    let mut found = Vec::new();
    for token in tokens {
        if let Some(slot) = given.slots.iter().find(|slot| slot.value == token).or(blank)
            && says_less(recompiler, givens, (slot, &token), &given.ty)?
        {
            found.push(token);
        }
    }
    Ok(found)
}

/// Whether it is a compound token or a mark with a hidden field.
pub fn is_partly_hidden(value: &Value) -> bool {
    let Value::Record(record) = value else { return false };
    record.pattern.fields().zip(&record.fields).any(|((_, ty), field)| ty.is_hidden(field))
}

/// A partly hidden value, with its hidden fields taken from another of its pattern.
pub fn completed(partial: &Value, data: &Value) -> Value {
    let (Value::Record(partial), Value::Record(data)) = (partial, data) else {
        return data.clone();
    };
    let fields = partial.pattern.fields().zip(partial.fields.iter().zip(&data.fields));
    let fields = fields.map(|((_, ty), (own, other))| if ty.is_hidden(own) { other } else { own });
    Value::Record(Record { fields: fields.cloned().collect(), ..Record::clone(partial) }.into())
}

fn says_less(
    recompiler: Recompiler,
    givens: &[Given],
    (slot, token): (&Slot, &Value),
    ty: &Type,
) -> Result<bool> {
    let with = |value| {
        recompiler.try_compile(&recompiler.with_changes(givens, [(slot.clue, value)]), Naming::None)
    };
    let size = |model: &Model| model.nodes.len() + model.constraints.len();
    let Some(weak) = with(token)? else { return Ok(false) };
    let others = values_of(ty, VALUES_TRIED);
    let (mut solved, mut says_more) = (0, false);
    for other in others.iter().filter(|&other| other != token && !other.is_blank()) {
        let Some(strong) = with(other)? else { continue };
        let mut oracle = Oracle::new(recompiler.context, &strong, Instances::InForce)?;
        for seed in 0..SOLUTIONS_TRIED {
            if oracle.test(&[], SOLUTION_BUDGET)? != Some(true) {
                break;
            }
            if !obeys(recompiler.context, &weak, &answer_of(&strong, &oracle.solution()?))? {
                return Ok(false);
            }
            says_more |= size(&strong) > size(&weak);
            solved += usize::from(seed == 0);
            oracle.engine().return_to_root();
            oracle.engine().randomize(seed);
        }
        if solved >= VALUES_SOLVED && says_more {
            break;
        }
    }
    Ok(says_more)
}
