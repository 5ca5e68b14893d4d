//! Lists and text.

use rustc_hash::FxHashMap;

use super::{Builtin, Call, Run};
use crate::compile::evaluate::{check_entries, keep_first_of_each, known_order};
use crate::compile::fault::{Fault, Outcome};
use crate::model::{Collection, Condition, Value};

pub const WORDS: &[Builtin] = &[
    Builtin {
        signature: "keys(collection)",
        doc: "The keys, in order, with those of blanks: positions for a list, cells for a grid.",
        example: "find a[3]: bool\nrule { for i in keys(a) { a[i] iff i > 0 } }\n# 1 solution",
        run: Run::Remembered(keys),
    },
    Builtin {
        signature: "first(collection)",
        doc: "The first item. It is undefined for an empty collection.",
        example: "find a[2]: 1..3\nrule { first(a) == 1 }\n# 3 solutions",
        run: Run::Plain(|call| end(call, <[Value]>::first)),
    },
    Builtin {
        signature: "last(collection)",
        doc: "The last item. It is undefined for an empty collection.",
        example: "find a[2]: 1..3\nrule { first(a) < last(a) }\n# 3 solutions",
        run: Run::Plain(|call| end(call, <[Value]>::last)),
    },
    Builtin {
        signature: "reversed(collection)",
        doc: "The view of the same items, from last to first.",
        example: "find a[3]: 1..2\nrule { a == reversed(a) }\n# 4 solutions",
        run: Run::Plain(reversed),
    },
    Builtin {
        signature: "flatten(collections...)",
        doc: "The items of several collections, end to end, as one list.",
        example: "find a[2], b[1]: 1..3\nrule { all_different(flatten(a, b)) }\n# 6 solutions",
        run: Run::Plain(flatten),
    },
    Builtin {
        signature: "consecutive(collection, length: 2)",
        doc: "Every run of so many items that follow each other, as views.",
        example: "find a[3]: bool\nrule { for pair in consecutive(a) { not all(pair) } }\n# 5 solutions",
        run: Run::Plain(consecutive),
    },
    Builtin {
        signature: "pairs(collection)",
        doc: "Every two members, once each and in their order, as views.",
        example: "find a[3]: 1..5\nrule { for p in pairs(a) { p[0] + 2 <= p[1] } }\n# 1 solution",
        run: Run::Plain(pairs),
    },
    Builtin {
        signature: "groups(labels)",
        doc: "For each different value of a known collection, the keys that hold it, by first appearance. \
              Of a grid of region labels, it gives the cells of each region.",
        example: "let team = [\"a\", \"b\", \"a\"]\nfind x[3]: 1..2\nrule { for g in groups(team) { all_different(x[g]) } }\n# 4 solutions",
        run: Run::Remembered(groups),
    },
    Builtin {
        signature: "deduplicated(collection)",
        doc: "The members of a known collection, each once, by first appearance.",
        example: "find value[deduplicated(letters(\"noon\"))]: 1..3\n# 9 solutions",
        run: Run::Plain(deduplicated),
    },
    Builtin {
        signature: "once_each(view)",
        doc: "The view with each cell, or other key, only where it first comes. Of a line that closes or \
              crosses itself, it gives the cells that the line is on.",
        example: "find g[1, 2]: 1..3\nrule { sum(once_each(g[[r1c1, r1c2, r1c1]])) == 4 }\n# 3 solutions",
        run: Run::Plain(once_each),
    },
    Builtin {
        signature: "sorted(collection)",
        doc: "The known numbers, cells, texts or members of an enum, in rising order.",
        example: "find a[3]: 1..9\nrule { a == sorted([5, 2, 7]) }\n# 1 solution",
        run: Run::Plain(sorted),
    },
    Builtin {
        signature: "letters(text)",
        doc: "The characters of a text, as a list of texts.",
        example: "find vowel: letters(\"aeiou\")\n# 5 solutions",
        run: Run::Plain(letters),
    },
    Builtin {
        signature: "uppercase(text)",
        doc: "The text in capitals, for comparing texts whatever their letter case.",
        example: "find letter: letters(\"aAb\")\nrule { uppercase(letter) == \"A\" }\n# 2 solutions",
        run: Run::Plain(|call| {
            let text = call.text(0)?;
            call.evaluator.spend(text.len())?;
            Ok(Value::text(text.to_uppercase()))
        }),
    },
    Builtin {
        signature: "to_int(text)",
        doc: "The integer that a text spells. It is undefined if the text spells none.",
        example: "find x: [to_int(digit) for digit in letters(\"135\")]\nrule { x > 2 }\n# 2 solutions",
        run: Run::Plain(|call| {
            let number = call.text(0)?.parse();
            number.map(Value::Int).map_err(|_| call.expected(0, "text that spells an integer"))
        }),
    },
    Builtin {
        signature: "join(collection, separator: \"\")",
        doc: "The known items as one text.",
        example: "find x: 1..3\nrule { x == len(join([1, 2], \"+\")) }\n# 1 solution",
        run: Run::Plain(join),
    },
    Builtin {
        signature: "disjoint(collections...)",
        doc: "No two of the collections or pieces have a member in common. True of fewer than two.",
        example: "let board[2, 2] = 0\nfind a, b: placement(board, polyominoes(2))\nrule { disjoint(a, b) }\n# 4 solutions",
        run: Run::Plain(disjoint),
    },
];

pub(super) fn keys(call: &mut Call) -> Outcome<Value> {
    let collection = call.collection(0)?;
    let keys =
        Collection::list((0..collection.len()).map(|position| collection.key(position)).collect());
    let presence = (0..if collection.may_lack_members() { collection.len() } else { 0 })
        .map(|at| collection.presence(at));
    call.keep(keys.with_presence(presence.collect()))
}

fn end(call: &mut Call, pick: fn(&[Value]) -> Option<&Value>) -> Outcome<Value> {
    let item = pick(call.whole_collection(0)?.items()).cloned();
    item.ok_or_else(|| {
        call.blame(0, Fault::undefined("an empty collection has no first or last item"))
    })
}

fn reversed(call: &mut Call) -> Outcome<Value> {
    let collection = call.collection(0)?;
    call.keep(collection.select(&(0..collection.len()).rev().collect::<Vec<_>>()))
}

fn flatten(call: &mut Call) -> Outcome<Value> {
    let (mut items, mut presence) = (Vec::new(), Vec::new());
    for entry in call.entries(0)? {
        let inner = call
            .evaluator
            .collection(&entry.value)
            .map_err(|_| call.wrong_member(0, "collections", &entry.value))?;
        check_entries(items.len() + inner.len())?;
        items.extend_from_slice(inner.items());
        presence.extend(
            (0..inner.len())
                .map(|position| call.builder().and(entry.present, inner.presence(position))),
        );
    }
    call.keep(Collection::list(items).with_presence(presence))
}

fn consecutive(call: &mut Call) -> Outcome<Value> {
    let collection = call.whole_collection(0)?;
    let length =
        if call.optional(1).is_some() { call.int_in(1, 1..=i64::MAX)? as usize } else { 2 };
    call.keep_each((length..=collection.len()).map(|end| collection.run(end - length..end)))
}

fn pairs(call: &mut Call) -> Outcome<Value> {
    let collection = call.collection(0)?;
    let entries = call.evaluator.entries(&collection)?;
    check_entries(entries.len().saturating_mul(entries.len()))?;
    let (mut items, mut presence) = (Vec::new(), Vec::new());
    let whole = Collection::table(collection.keys().clone(), collection.items().to_vec());
    for (position, a) in entries.iter().enumerate() {
        for b in &entries[position + 1..] {
            items.push(call.keep(whole.select(&[a.position, b.position]))?);
            presence.push(call.builder().and(a.present, b.present));
        }
    }
    call.keep(Collection::list(items).with_presence(presence))
}

fn groups(call: &mut Call) -> Outcome<Value> {
    let labels = known(call)?;
    let mut groups = Vec::<Vec<Value>>::new();
    let mut numbers = FxHashMap::with_capacity_and_hasher(labels.len().min(64), Default::default());
    for (key, label) in labels.entries().filter(|(_, label)| !label.is_blank()) {
        let number = *numbers.entry(label).or_insert(groups.len());
        if number == groups.len() {
            groups.push(Vec::new());
        }
        groups[number].push(key);
    }
    call.keep_each(groups.into_iter().map(Collection::list))
}

fn deduplicated(call: &mut Call) -> Outcome<Value> {
    let mut items = known_members(call)?;
    keep_first_of_each(&mut items);
    call.keep(Collection::list(items))
}

fn once_each(call: &mut Call) -> Outcome<Value> {
    let view = call.collection(0)?;
    call.evaluator.spend(view.len())?;
    // For each key, when it has come so far.
    let mut seen = FxHashMap::default();
    let (mut positions, mut presence) = (Vec::new(), Vec::new());
    for position in 0..view.len() {
        let is_seen = seen.entry(view.key(position)).or_insert(Condition::FALSE);
        let is_first = call.builder().and(view.presence(position), !*is_seen);
        *is_seen = call.builder().any([*is_seen, is_first]);
        if is_first != Condition::FALSE {
            positions.push(position);
            presence.push(is_first);
        }
    }
    call.keep(view.select(&positions).with_presence(presence))
}

fn sorted(call: &mut Call) -> Outcome<Value> {
    let order =
        |a: &Value, b: &Value| known_order(a, b).or_else(|| Some(a.as_text()?.cmp(b.as_text()?)));
    let mut items = known_members(call)?;
    if let Some(odd) = items.iter().find(|item| order(item, &items[0]).is_none()) {
        return Err(call.wrong_member(0, "values of one ordered kind", odd));
    }
    items.sort_by(|a, b| order(a, b).unwrap_or(std::cmp::Ordering::Equal));
    call.keep(Collection::list(items))
}

fn letters(call: &mut Call) -> Outcome<Value> {
    let text = call.text(0)?;
    check_entries(text.len())?;
    call.evaluator.spend(4 * text.len())?;
    call.keep(Collection::list(text.chars().map(Value::text).collect()))
}

fn join(call: &mut Call) -> Outcome<Value> {
    let separator = if call.optional(1).is_some() { call.text(1)? } else { "" };
    let mut text = String::new();
    for (position, item) in known(call)?.items().iter().enumerate() {
        call.evaluator.spend(separator.len())?;
        text.push_str(if position == 0 { "" } else { separator });
        call.evaluator.write(item, &mut text)?;
    }
    Ok(Value::text(text))
}

fn disjoint(call: &mut Call) -> Outcome<Value> {
    let entries = call.entries(0)?;
    let mut clashes = Vec::new();
    for (position, a) in entries.iter().enumerate() {
        for b in &entries[position + 1..] {
            let meet = meet(call, &a.value, &b.value)?;
            clashes.push(call.builder().all([a.present, b.present, meet]));
        }
    }
    Ok((!call.builder().any(clashes)).into())
}

/// Whether two collections or pieces have a member in common.
fn meet(call: &mut Call, a: &Value, b: &Value) -> Outcome<Condition> {
    let (listed, other) = match (a, b) {
        (Value::Piece(a), Value::Piece(b)) if a.1.is_none() && b.1.is_none() => {
            let cells = |piece: &crate::model::Piece| {
                piece.forms.iter().map(|form| form.offsets().len()).sum::<usize>()
            };
            call.evaluator.spend(cells(&a.0).saturating_mul(cells(&b.0)).saturating_mul(4))?;
            return Ok(a.0.overlaps(call.builder(), &b.0)?);
        }
        (Value::Piece(_), _) => (b, a),
        _ => (a, b),
    };
    let listed = call
        .evaluator
        .collection(listed)
        .map_err(|_| call.wrong_member(0, "collections", listed))?;
    let mut ways = Vec::new();
    for entry in call.evaluator.entries(&listed)? {
        let is_shared = call.evaluator.is_in(&entry.value, other)?;
        ways.push(call.builder().and(entry.present, is_shared));
    }
    Ok(call.builder().any(ways))
}

fn known(call: &mut Call) -> Outcome<std::sync::Arc<Collection>> {
    let collection = call.collection(0)?;
    call.evaluator.spend(collection.weight())?;
    if collection.is_known() {
        Ok(collection)
    } else {
        Err(call.blame(0, Fault::must_be_known("this collection")))
    }
}

fn known_members(call: &mut Call) -> Outcome<Vec<Value>> {
    Ok(known(call)?.items().iter().filter(|item| !item.is_blank()).cloned().collect())
}
