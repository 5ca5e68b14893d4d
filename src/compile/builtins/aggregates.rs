//! One value from a collection. Each skips blanks, and takes members that may be absent.

use super::{Builtin, Call, Run, pieces};
use crate::compile::fault::{Fault, Outcome};
use crate::model::{Addend, Builder, Overflow, Sum};
use crate::value::{Condition, Term, Value};

pub const WORDS: &[Builtin] = &[
    Builtin {
        signature: "count(conditions...)",
        types: "(bool | collection of bool) -> int",
        doc: "How many of the conditions hold.",
        example: "find lamp[4]: bool\nrule { count(lamp) == 2 }\n# 6 solutions",
        run: Run::Plain(count),
    },
    Builtin {
        signature: "all(conditions...)",
        types: "(collection of bool) -> bool",
        doc: "Every condition holds. True of none.",
        example: "find lamp[3]: bool\nrule { not all(lamp) }\n# 7 solutions",
        run: Run::Plain(all),
    },
    Builtin {
        signature: "any(conditions...)",
        types: "(collection of bool) -> bool",
        doc: "At least one condition holds. False of none.",
        example: "find lamp[3]: bool\nrule { any(lamp) }\n# 7 solutions",
        run: Run::Plain(any),
    },
    Builtin {
        signature: "sum(numbers...)",
        types: "(collection of int) -> int",
        doc: "The total, which is 0 for no numbers.",
        example: "find die[2]: 1..6\nrule { sum(die) == 7 }\n# 6 solutions",
        run: Run::Plain(sum),
    },
    Builtin {
        signature: "product(numbers...)",
        types: "(collection of int) -> int",
        doc: "The product, which is 1 for no numbers.",
        example: "find die[2]: 1..6\nrule { product(die) == 12 }\n# 4 solutions",
        run: Run::Plain(product),
    },
    Builtin {
        signature: "min(numbers...)",
        types: "(collection of int) -> int",
        doc: "The least number. It is undefined for none.",
        example: "find die[2]: 1..6\nrule { min(die) == 5 }\n# 3 solutions",
        run: Run::Plain(|call| extreme(call, Extreme::Least)),
    },
    Builtin {
        signature: "max(numbers...)",
        types: "(collection of int) -> int",
        doc: "The greatest number. It is undefined for none.",
        example: "find a, b: 1..6\nrule { max(a, b) == 3 }\n# 5 solutions",
        run: Run::Plain(|call| extreme(call, Extreme::Greatest)),
    },
    Builtin {
        signature: "abs(number)",
        types: "(int) -> int",
        doc: "The number without its sign.",
        example: "find a, b: 1..6\nrule { abs(a - b) == 4 }\n# 4 solutions",
        run: Run::Plain(abs),
    },
    Builtin {
        signature: "len(collection)",
        types: "(members of T | text) -> int",
        doc: "How many members a collection has, blanks left out; or how many characters a text has.",
        example: "find die[2]: 1..6\nrule { len([d for d in die if d == 6]) == 1 }\n# 10 solutions",
        run: Run::Plain(len),
    },
];

#[derive(Clone, Copy, PartialEq, Eq)]
enum Extreme {
    Least,
    Greatest,
}

fn count(call: &mut Call) -> Outcome<Value> {
    if let Some(total) =
        pieces::total_under(call, |item| Some(item.as_condition()?.known()?.into()))?
    {
        return Ok(total);
    }
    if let Some(single) = call.value(0).as_condition() {
        return Ok(tally(call, vec![(Condition::TRUE, single)]));
    }
    let members = call.conditions(0)?;
    Ok(tally(call, members))
}

fn all(call: &mut Call) -> Outcome<Value> {
    let members = call.conditions(0)?;
    let parts: Vec<_> = members
        .into_iter()
        .map(|(present, holds)| call.builder().implies(present, holds))
        .collect();
    Ok(call.builder().all(parts).into())
}

fn any(call: &mut Call) -> Outcome<Value> {
    let members = call.conditions(0)?;
    let ways: Vec<_> =
        members.into_iter().map(|(present, holds)| call.builder().and(present, holds)).collect();
    Ok(call.builder().any(ways).into())
}

fn len(call: &mut Call) -> Outcome<Value> {
    match call.value(0) {
        Value::Text(text) => return Ok(Value::Int(text.chars().count() as i64)),
        Value::Choice(_) => return Err(call.expected(0, "a collection")),
        Value::Collection(known) if known.is_known() => {
            let known = call.evaluator.regions_of(known)?.unwrap_or_else(|| known.clone());
            call.evaluator.spend(known.len())?;
            return Ok(Value::Int(
                known.items().iter().filter(|item| !item.is_blank()).count() as i64
            ));
        }
        Value::Piece(piece) if piece.1.is_none() => {
            let sizes = piece.0.forms.iter().map(|form| form.offsets().len() as i64).collect();
            let size = call.builder().lookup(piece.0.form, sizes);
            return Ok(call.number_value(size, Condition::TRUE));
        }
        _ => {}
    }
    let presence = Vec::from_iter(call.entries(0)?.iter().map(|it| (it.present, Condition::TRUE)));
    // The length of a list of unknowns is itself known.
    let is_known = presence.iter().all(|member| member.0 == Condition::TRUE);
    Ok(if is_known { Value::Int(presence.len() as i64) } else { tally(call, presence) })
}

/// How many of some members are there and hold.
fn tally(call: &mut Call, members: Vec<(Condition, Condition)>) -> Value {
    if call.value(0).is_known() {
        return Value::Int(
            members.iter().filter(|&&it| it == (Condition::TRUE, Condition::TRUE)).count() as i64,
        );
    }
    let addend = |(present, holds)| match present {
        Condition::TRUE => Addend { present: holds, counted: present, weight: 1 },
        _ => Addend { present, counted: holds, weight: 1 },
    };
    let (builder, mut addends) = (call.builder(), Vec::from_iter(members.into_iter().map(addend)));
    let total = builder.take_region_total(&mut addends);
    addends.retain(|addend| addend.weight > 0);
    let rest = Sum::counting(addends.iter().map(|it| builder.and(it.present, it.counted)));
    let sum = total.into_iter().fold(rest, |sum, total| sum.plus(1, total));
    let term = builder.linear(sum).expect("a count is small");
    call.number_value(term, Condition::TRUE)
}

fn sum(call: &mut Call) -> Outcome<Value> {
    if let Some(total) = pieces::total_under(call, Value::as_int)? {
        return Ok(total);
    }
    let collection = call.maybe_absent(0)?;
    if collection.is_known() {
        let total: i128 = call.ints(0)?.into_iter().map(i128::from).sum();
        return Ok(Value::Int(total.try_into().map_err(|_| Overflow)?));
    }
    if let Some(total) = call.evaluator.sum_of_run(&collection)? {
        return Ok(call.number_value(total, Condition::TRUE));
    }
    let (mut members, defined) = call.members(0)?;
    let total = collection.may_lack_members().then(|| take_least(call.builder(), &mut members));
    let parts = or_else(call.builder(), members, 0).into_iter().chain(total.transpose()?.flatten());
    let terms = parts.map(|term| (1, term)).collect();
    let total = call.builder().linear(Sum { terms, ..Sum::default() })?;
    Ok(call.number_value(total, defined))
}

/// If the members are those of a region: the sum of the least that each can be, which they give up.
fn take_least(
    builder: &mut Builder,
    members: &mut Vec<(Condition, Term)>,
) -> Outcome<Option<Term>> {
    let addend = |&(present, term)| Addend {
        present,
        counted: Condition::TRUE,
        weight: builder.bounds(term).0,
    };
    let mut addends = Vec::from_iter(members.iter().map(addend));
    let Some(total) = builder.take_region_total(&mut addends) else { return Ok(None) };
    for ((present, term), addend) in std::mem::take(members).into_iter().zip(addends) {
        let (least, most) = builder.bounds(term);
        match addend.weight {
            0 if least == most => {}
            0 => members.push((present, builder.linear(Sum::of(term).plus_constant(-least))?)),
            _ => members.push((present, term)),
        }
    }
    Ok(Some(total))
}

fn product(call: &mut Call) -> Outcome<Value> {
    let (members, defined) = call.members(0)?;
    let builder = call.builder();
    let (factors, one) = (or_else(builder, members, 1), builder.constant(1));
    let total =
        factors.into_iter().try_fold(one, |total, factor| builder.product(total, factor))?;
    Ok(call.number_value(total, defined))
}

fn extreme(call: &mut Call, which: Extreme) -> Outcome<Value> {
    let (members, defined) = call.members(0)?;
    let builder = &mut call.evaluator.builder;
    let bounds = members.iter().map(|&(_, term)| builder.bounds(term));
    // An absent member takes the value that cannot win.
    let loser = if which == Extreme::Least {
        bounds.map(|each| each.1).max()
    } else {
        bounds.map(|each| each.0).min()
    };
    let Some(loser) = loser else {
        return Err(
            call.blame(0, Fault::undefined("an empty collection has no least or greatest number"))
        );
    };
    let has_member = builder.any(members.iter().map(|member| member.0));
    let terms = or_else(builder, members, loser);
    let term = if which == Extreme::Least { builder.min(terms) } else { builder.max(terms) };
    let defined = builder.and(defined, has_member);
    Ok(call.number_value(term, defined))
}

fn abs(call: &mut Call) -> Outcome<Value> {
    if let Value::Int(value) = call.value(0) {
        return Ok(Value::Int(value.checked_abs().ok_or(Overflow)?));
    }
    let number = call.number(0)?;
    let term = call.builder().abs(number.term)?;
    Ok(call.number_value(term, number.defined))
}

/// Each member's term, or the filler where it is absent.
fn or_else(builder: &mut Builder, members: Vec<(Condition, Term)>, filler: i64) -> Vec<Term> {
    let filled = |(present, term)| match present {
        Condition::TRUE => term,
        _ => {
            let filler = builder.constant(filler);
            builder.if_else_term(present, term, filler)
        }
    };
    members.into_iter().map(filled).collect()
}
