//! Global conditions on numbers and other values.

use std::cmp::Ordering;
use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::{Builtin, Call, Run};
use crate::compile::evaluate::{Entry, may_be_collection};
use crate::compile::fault::{Fault, Outcome};
use crate::model::numbers::Native;
use crate::model::{Builder, Global, Overflow, Sum};
use crate::value::{Collection, Condition, Number, Shared, Term, Value};

pub const WORDS: &[Builtin] = &[
    Builtin {
        signature: "all_different(values...)",
        types: "(collection of any) -> bool",
        doc: "No two members are equal. They may be of any kind. True of fewer than two.",
        example: "find x[3]: 1..3\nrule { all_different(x) }\n# 6 solutions",
        run: Run::Plain(all_different),
    },
    Builtin {
        signature: "distinct_sum(numbers, total)",
        types: "(collection of int, int) -> bool",
        doc: "The numbers are all different and add up to the total, as in a cage. Stating `all_different` and `sum` \
              apart is just as fast. No numbers make 0.",
        example: "find x[3]: 1..9\nrule { distinct_sum(x, 8) }\n# 12 solutions",
        run: Run::Plain(distinct_sum),
    },
    Builtin {
        signature: "cardinality(values, kinds, times)",
        types: "(collection of any, collection of any, int | collection of any) -> bool",
        doc: "Each of the `kinds` occurs so many `times` among the values, which may also hold others. `times` is a \
              number, known or not, or a range, or a list with one of these for each kind. True of no kinds.",
        example: "find x[4]: 1..3\nrule { cardinality(x, [1, 2], [2, 0..1]) }\n# 18 solutions",
        run: Run::Plain(cardinality),
    },
    Builtin {
        signature: "increasing(numbers..., strictly: true)",
        types: "(collection of int, bool) -> bool",
        doc: "Each number is greater than the one before or, if not `strictly`, no less. `reversed` makes it fall. \
              True of fewer than two.",
        example: "find x[3]: 1..5\nrule { increasing(x) }\n# 10 solutions",
        run: Run::Plain(increasing),
    },
    Builtin {
        signature: "lexicographic(lists..., strictly: true)",
        types: "(collection of collection of (int | bool), bool) -> bool",
        doc: "The lists of numbers or conditions are in dictionary order: where one first differs from the next, it \
              is less, or false, or has ended. If not `strictly`, they may be equal. True of fewer than two.",
        example: "find g[2, 2]: 1..2\nrule { lexicographic(rows(g)) }\n# 6 solutions",
        run: Run::Plain(lexicographic),
    },
    Builtin {
        signature: "visible(heights)",
        types: "(collection of int) -> view of int",
        doc: "The view of the heights that are seen from the start of the line: those above 0 and above all before \
              them. `len` counts them, and `reversed` looks from the other end. An empty line shows none.",
        example: "find tower[4]: 1..4\nrule { all_different(tower) and len(visible(tower)) == 2 }\n# 11 solutions",
        run: Run::Plain(visible),
    },
    Builtin {
        signature: "table(values, rows)",
        types: "(collection of any, collection of collection of any) -> bool",
        doc: "The values make one of the known rows. False if there are no rows.",
        example: "find a, b: 1..3\nrule { table([a, b], [[1, 2], [2, 3], [3, 5]]) }\n# 2 solutions",
        run: Run::Plain(table),
    },
    Builtin {
        signature: "prefix_signs(numbers, signs)",
        types: "(collection of int, collection of (text | int)) -> bool",
        doc: "The sum of every run of the numbers has its sign, `\"-\"`, `\"0\"` or `\"+\"`. The signs are listed by \
              the run's start, and then by its end. True of no numbers.",
        example: "find a[2]: -2..2\nrule { prefix_signs(a, [\"+\", \"0\", \"-\"]) }\n# 2 solutions",
        run: Run::Plain(prefix_signs),
    },
];

fn all_different(call: &mut Call) -> Outcome<Value> {
    if let Some(terms) = call.plain_terms(0)?.filter(|terms| terms.len() > 1) {
        return Ok(call.global(Global::Numbers(Native::AllDifferent(terms.into()))).into());
    }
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

fn distinct_sum(call: &mut Call) -> Outcome<Value> {
    let ((members, defined), total) = (call.members(0)?, call.number(1)?);
    let differ = all_different(call)?;
    let (differ, builder) = (call.evaluator.condition(&differ)?, call.builder());
    let (zero, mut sum) = (builder.constant(0), Sum::default());
    for (present, term) in members {
        sum = sum.plus(1, term_or(builder, present, term, zero));
    }
    let sum = builder.linear(sum)?;
    let adds_up = builder.terms_equal(sum, total.term)?;
    Ok(builder.all([defined, total.defined, differ, adds_up]).into())
}

fn cardinality(call: &mut Call) -> Outcome<Value> {
    let (values, kinds) = (call.entries(0)?, call.list(1)?);
    let times = match call.value(2) {
        Value::Collection(_) => call.list(2)?.items().to_vec(),
        choice @ Value::Choice(_) if may_be_collection(choice) => {
            return Err(call.expected(2, "counts"));
        }
        same => vec![same.clone(); kinds.len()],
    };
    if times.len() != kinds.len() {
        let message = format!("there are {} kinds, but {} counts", kinds.len(), times.len());
        return Err(call.blame(2, Fault::undefined(message)));
    }
    let (mut parts, mut counts) = (Vec::new(), Vec::new());
    for (kind, times) in kinds.items().iter().zip(&times) {
        call.evaluator.spend(values.len())?;
        let mut matches = Vec::with_capacity(values.len());
        for Entry { value, present, .. } in &values {
            let is_equal = call.evaluator.equal(value, kind)?;
            matches.push(call.builder().and(*present, is_equal));
        }
        let count = call.builder().count(matches);
        if may_be_collection(times) {
            let count = call.number_value(count, Condition::TRUE);
            let is_allowed = call.evaluator.spread(times, &mut |evaluator, times| match times {
                Value::Int(_) => Ok(evaluator.equal(&count, times)?.into()),
                _ => Ok(evaluator.is_in(&count, times)?.into()),
            })?;
            parts.push(call.evaluator.condition(&is_allowed)?);
        } else {
            let times = call.evaluator.number(times).map_err(|fault| call.blame(2, fault))?;
            parts.extend([times.defined, call.builder().terms_equal(count, times.term)?]);
            counts.push((1, times.term));
        }
    }
    // Implied, but slow to learn: different kinds share the values between them.
    if kinds.is_known() && kinds.items().iter().collect::<FxHashSet<_>>().len() == kinds.len() {
        let total = call.builder().linear(Sum { terms: counts, ..Sum::default() });
        parts.extend(total.map(|total| call.builder().at_most(total, values.len() as i64)));
    }
    Ok(call.builder().all(parts).into())
}

fn increasing(call: &mut Call) -> Outcome<Value> {
    let ((members, defined), is_strict) = (call.members(0)?, call.flag(1, true)?);
    let (builder, mut parts) = (call.builder(), vec![defined]);
    let Some((&(mut has_begun, mut latest), rest)) = members.split_first() else {
        return Ok(defined.into());
    };
    for &(present, term) in rest {
        let rises = precedes(builder, latest, term, is_strict)?;
        parts.push(builder.any([!has_begun, !present, rises]));
        (has_begun, latest) =
            (builder.or(has_begun, present), term_or(builder, present, term, latest));
    }
    Ok(builder.all(parts).into())
}

fn lexicographic(call: &mut Call) -> Outcome<Value> {
    let (is_strict, mut parts, mut lists) = (call.flag(1, true)?, Vec::new(), Vec::new());
    for list in call.list(0)?.items() {
        let (places, defined) = places(call, list)?;
        lists.push(places);
        parts.push(defined);
    }
    for pair in lists.windows(2) {
        call.evaluator.spend(8 * pair[0].len())?;
        let builder = call.builder();
        let (first, second) = (&pair[0], &pair[1]);
        let has = |list: &[(Condition, Term)], place| {
            list.get(place).map_or(Condition::FALSE, |member: &(Condition, Term)| member.0)
        };
        let mut is_ordered = Condition::FALSE;
        for place in (0..=first.len().min(second.len())).rev() {
            if let (Some(&(_, a)), Some(&(_, b))) = (first.get(place), second.get(place)) {
                let (is_less, is_no_more) =
                    (precedes(builder, a, b, true)?, precedes(builder, a, b, false)?);
                let rest = builder.or(is_less, is_ordered);
                is_ordered = builder.and(is_no_more, rest);
            }
            let going_on = builder.and(has(second, place), is_ordered);
            let ended = builder.or(has(second, place), Condition::constant(!is_strict));
            is_ordered = builder.if_else(has(first, place), going_on, ended);
        }
        parts.push(is_ordered);
    }
    Ok(call.builder().all(parts).into())
}

/// For each place of a list that has closed up over what is blank or absent: when it has a member,
/// and its term. With them comes the condition that the members are defined.
fn places(call: &mut Call, list: &Value) -> Outcome<(Vec<(Condition, Term)>, Condition)> {
    let items = call.evaluator.collection(list).map_err(|_| call.wrong_member(0, "lists", list))?;
    let (mut members, mut defined) = (Vec::new(), Vec::new());
    for Entry { value, present, .. } in call.evaluator.entries(&items)? {
        let term = match call.evaluator.condition(&value) {
            Ok(holds) if !is_undefined(&value) => call.builder().indicator(holds),
            _ => {
                let number = call.evaluator.number(&value).map_err(|fault| call.blame(0, fault))?;
                defined.push(call.builder().implies(present, number.defined));
                number.term
            }
        };
        members.push((present, term));
    }
    if members.iter().any(|member| member.0 != Condition::TRUE) {
        let terms = members.iter().map(|member| call.evaluator.integer(member.1)).collect();
        let terms =
            Collection::list(terms).with_presence(members.iter().map(|member| member.0).collect());
        for (place, member) in (0..).zip(&mut members) {
            let place = call.evaluator.number(&Value::Int(place))?;
            let Number { term, defined } =
                call.evaluator.nth(&terms, place).and_then(|nth| call.evaluator.number(&nth))?;
            *member = (defined, term);
        }
    }
    Ok((members, call.builder().all(defined)))
}

fn is_undefined(value: &Value) -> bool {
    matches!(value, Value::Choice(choice) if choice.defined == Condition::FALSE)
}

fn visible(call: &mut Call) -> Outcome<Value> {
    let (line, entries) = (call.maybe_absent(0)?, call.entries(0)?);
    let ((members, defined), builder) = (call.members(0)?, call.builder());
    let ground = builder.constant(0);
    let (mut skyline, mut positions, mut presence) = (ground, Vec::new(), Vec::new());
    for (entry, (present, height)) in entries.iter().zip(members) {
        let height = term_or(builder, present, height, ground);
        let rises = precedes(builder, skyline, height, true)?;
        skyline = builder.max(vec![skyline, height]);
        if rises != Condition::FALSE {
            positions.push(entry.position);
            presence.push(rises);
        }
    }
    let view = call.keep(line.select(&positions).with_presence(presence))?;
    call.evaluator.only_if(defined, view)
}

fn precedes(builder: &mut Builder, a: Term, b: Term, is_strict: bool) -> Outcome<Condition> {
    Ok(if is_strict { !builder.terms_ordered(b, a)? } else { builder.terms_ordered(a, b)? })
}

/// A member's term, or another where it is absent.
fn term_or(builder: &mut Builder, present: Condition, term: Term, otherwise: Term) -> Term {
    if present == Condition::TRUE { term } else { builder.if_else_term(present, term, otherwise) }
}

fn table(call: &mut Call) -> Outcome<Value> {
    let (values, rows) = (call.list(0)?, call.list(1)?);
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
    let ((terms, defined), signs) = (call.terms(0)?, call.list(1)?);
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
