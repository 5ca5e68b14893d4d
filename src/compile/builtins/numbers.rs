//! Global conditions on numbers and other values.

use std::cmp::Ordering;
use std::sync::Arc;

use super::{Builtin, Call, Run};
use crate::compile::evaluate::Entry;
use crate::compile::fault::{Fault, Outcome};
use crate::model::numbers::Native;
use crate::model::{Condition, Global, Overflow, Shared, Value};

pub const WORDS: &[Builtin] = &[
    Builtin {
        signature: "all_different(values...)",
        doc: "No two members are equal. They may be of any kind. True of fewer than two.",
        example: "find x[3]: 1..3\nrule { all_different(x) }\n# 6 solutions",
        run: Run::Plain(all_different),
    },
    Builtin {
        signature: "table(values, rows)",
        doc: "The values make one of the known rows. False if there are no rows.",
        example: "find a, b: 1..3\nrule { table([a, b], [[1, 2], [2, 3], [3, 5]]) }\n# 2 solutions",
        run: Run::Plain(table),
    },
    Builtin {
        signature: "prefix_signs(numbers, signs)",
        doc: "The sum of every run of the numbers has its sign, `\"-\"`, `\"0\"` or `\"+\"`. The signs are listed by \
              the run's start, and then by its end. True of no numbers.",
        example: "find a[2]: -2..2\nrule { prefix_signs(a, [\"+\", \"0\", \"-\"]) }\n# 2 solutions",
        run: Run::Plain(prefix_signs),
    },
];

fn all_different(call: &mut Call) -> Outcome<Value> {
    let entries = call.entries(0)?;
    let Some(codes) = call.evaluator.codes(entries.iter().map(|entry| &entry.value))? else {
        return pairwise_different(call, &entries);
    };
    let builder = call.builder();
    let mut spare = codes.iter().map(|code| builder.bounds(code.term).1).max().unwrap_or(0);
    let (mut terms, mut parts) = (Vec::with_capacity(codes.len()), Vec::new());
    for (entry, code) in entries.iter().zip(codes) {
        parts.extend(
            (code.defined != Condition::TRUE).then(|| builder.implies(entry.present, code.defined)),
        );
        terms.push(match entry.present {
            Condition::TRUE => code.term,
            present => {
                // An absent member takes a value that nothing else has.
                spare = spare.checked_add(1).ok_or(Overflow)?;
                let unused = builder.constant(spare);
                builder.if_else_term(present, code.term, unused)
            }
        });
    }
    if terms.len() > 1 {
        parts.push(call.global(Global::Numbers(Native::AllDifferent(terms.into()))));
    }
    Ok(call.builder().all(parts).into())
}

fn pairwise_different(call: &mut Call, entries: &[Entry]) -> Outcome<Value> {
    let mut parts = Vec::new();
    for (position, a) in entries.iter().enumerate() {
        call.evaluator.spend(position)?;
        for b in &entries[..position] {
            let differ = call.evaluator.unequal(&a.value, &b.value)?;
            parts.push(call.builder().any([!a.present, !b.present, differ]));
        }
    }
    Ok(call.builder().all(parts).into())
}

fn table(call: &mut Call) -> Outcome<Value> {
    let (values, rows) = (call.whole_collection(0)?, call.collection(1)?);
    if !rows.is_known() {
        return Err(call.blame(1, Fault::must_be_known("a table's rows")));
    }
    let row = |row: &Value| match row.as_collection() {
        Some(row) if row.len() == values.len() => Ok(row.clone()),
        _ => Err(call.wrong_member(1, &format!("rows of {} values", values.len()), row)),
    };
    let rows = rows.items().iter().map(row).collect::<Outcome<Vec<_>>>()?;
    if values.is_empty() || rows.is_empty() {
        return Ok(Value::Bool(!rows.is_empty()));
    }
    call.evaluator.spend(rows.len() * values.len())?;
    let (mut terms, mut parts, mut coded) =
        (Vec::new(), Vec::new(), vec![0; rows.len() * values.len()]);
    for (column, value) in values.items().iter().enumerate() {
        let entries = std::iter::once(value).chain(rows.iter().map(|row| &row.items()[column]));
        let codes = call
            .evaluator
            .codes(entries)?
            .ok_or_else(|| call.wrong_member(0, "single values", value))?;
        terms.push(codes[0].term);
        parts.push(codes[0].defined);
        for (row, code) in codes[1..].iter().enumerate() {
            coded[row * values.len() + column] = call.builder().bounds(code.term).0;
        }
    }
    parts.push(call.global(Global::Numbers(Native::Table {
        terms: terms.into(),
        rows: Shared(coded.into()),
    })));
    Ok(call.builder().all(parts).into())
}

fn prefix_signs(call: &mut Call) -> Outcome<Value> {
    let ((terms, defined), signs) = (call.terms(0)?, call.whole_collection(1)?);
    if !signs.is_known() {
        return Err(call.blame(1, Fault::must_be_known("the signs")));
    }
    let runs = terms.len() * (terms.len() + 1) / 2;
    if signs.len() != runs {
        let message = format!(
            "{} numbers have {runs} runs, but there are {} signs",
            terms.len(),
            signs.len()
        );
        return Err(call.blame(1, Fault::undefined(message)));
    }
    let sign = |sign: &Value| match (sign.as_text(), sign.as_int()) {
        (Some("-"), _) | (_, Some(-1)) => Ok(Ordering::Less),
        (Some("0"), _) | (_, Some(0)) => Ok(Ordering::Equal),
        (Some("+"), _) | (_, Some(1)) => Ok(Ordering::Greater),
        _ => Err(call.wrong_member(1, "the signs \"-\", \"0\" and \"+\"", sign)),
    };
    let signs: Arc<[Ordering]> =
        signs.items().iter().map(sign).collect::<Outcome<Vec<_>>>()?.into();
    let reach = terms
        .iter()
        .map(|&term| call.builder().bounds(term))
        .map(|(min, max)| min.unsigned_abs().max(max.unsigned_abs()));
    i64::try_from(reach.map(u128::from).sum::<u128>()).map_err(|_| Overflow)?;
    call.evaluator.spend(runs)?;
    let holds = call
        .global(Global::Numbers(Native::PrefixSigns { terms: terms.into(), signs: Shared(signs) }));
    Ok(call.builder().and(defined, holds).into())
}
