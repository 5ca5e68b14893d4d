//! Lists and text.

use rustc_hash::FxHashMap;

use super::{Builtin, Call, Run};
use crate::compile::evaluate::{Entry, check_entries, known_order};
use crate::compile::fault::{Fault, Outcome};
use crate::value::{Collection, Condition, Keys, Value};

pub const WORDS: &[Builtin] = &[
    Builtin {
        signature: "keys(collection)",
        types: "(collection of T) -> list of K",
        doc: "The keys, in order, with those of blanks: positions for a list, cells for a grid.",
        example: "find a[3]: bool\nrule { for i in keys(a) { a[i] iff i > 0 } }\n# 1 solution",
        run: Run::Remembered(keys),
    },
    Builtin {
        signature: "first(collection)",
        types: "(collection of T) -> T",
        doc: "The first item. It is undefined for an empty collection.",
        example: "find a[2]: 1..3\nrule { first(a) == 1 }\n# 3 solutions",
        run: Run::Plain(|call| end(call, End::First)),
    },
    Builtin {
        signature: "last(collection)",
        types: "(collection of T) -> T",
        doc: "The last item. It is undefined for an empty collection.",
        example: "find a[2]: 1..3\nrule { first(a) < last(a) }\n# 3 solutions",
        run: Run::Plain(|call| end(call, End::Last)),
    },
    Builtin {
        signature: "reversed(collection)",
        types: "(collection of T) -> view of T",
        doc: "The view of the same items, from last to first.",
        example: "find a[3]: 1..2\nrule { a == reversed(a) }\n# 4 solutions",
        run: Run::Plain(reversed),
    },
    Builtin {
        signature: "flatten(collections...)",
        types: "(collection of collection of T) -> list of T",
        doc: "The items of several collections, end to end, as one list.",
        example: "find a[2], b[1]: 1..3\nrule { all_different(flatten(a, b)) }\n# 6 solutions",
        run: Run::Plain(flatten),
    },
    Builtin {
        signature: "consecutive(collection, length: 2)",
        types: "(collection of T, int) -> list of view of T",
        doc: "Every run of so many items that follow each other, as views.",
        example: "find a[3]: bool\nrule { for pair in consecutive(a) { not all(pair) } }\n# 5 solutions",
        run: Run::Plain(consecutive),
    },
    Builtin {
        signature: "pairs(collection)",
        types: "(members of T) -> list of view of T",
        doc: "Every two members, once each and in their order, as views.",
        example: "find a[3]: 1..5\nrule { for p in pairs(a) { p[0] + 2 <= p[1] } }\n# 1 solution",
        run: Run::Plain(pairs),
    },
    Builtin {
        signature: "subsets(collection, size: any)",
        types: "(members of T, int) -> list of view of T",
        doc: "The view of every choice of so many members, in their order; without a size, of every choice, the empty one first.",
        example: "find lit[4]: bool\nrule { for three in subsets(lit, 3) { any(three) } }\n# 11 solutions",
        run: Run::Plain(subsets),
    },
    Builtin {
        signature: "groups(labels)",
        types: "(collection of any) -> list of list of K",
        doc: "For each different value of a known collection, the keys that hold it, by first appearance. \
              Of a grid of region labels, it gives the cells of each region.",
        example: "let team = [\"a\", \"b\", \"a\"]\nfind x[3]: 1..2\nrule { for g in groups(team) { all_different(x[g]) } }\n# 4 solutions",
        run: Run::Remembered(groups),
    },
    Builtin {
        signature: "deduplicated(collection)",
        types: "(members of T) -> list of T",
        doc: "The members of a collection, each once, by first appearance.",
        example: "find value[deduplicated(letters(\"noon\"))]: 1..3\n# 9 solutions",
        run: Run::Plain(deduplicated),
    },
    Builtin {
        signature: "once_each(view)",
        types: "(collection of T) -> view of T",
        doc: "The view with each cell, or other key, only where it first comes. Of a line that closes or \
              crosses itself, it gives the cells that the line is on.",
        example: "find g[1, 2]: 1..3\nrule { sum(once_each(g[[r1c1, r1c2, r1c1]])) == 4 }\n# 3 solutions",
        run: Run::Plain(once_each),
    },
    Builtin {
        signature: "sorted(collection)",
        types: "(members of T) -> list of T",
        doc: "The known numbers, cells, texts or members of an enum, in rising order.",
        example: "find a[3]: 1..9\nrule { a == sorted([5, 2, 7]) }\n# 1 solution",
        run: Run::Plain(sorted),
    },
    Builtin {
        signature: "letters(text)",
        types: "(text) -> list of text",
        doc: "The characters of a text, as a list of texts.",
        example: "find vowel: letters(\"aeiou\")\n# 5 solutions",
        run: Run::Plain(letters),
    },
    Builtin {
        signature: "uppercase(text)",
        types: "(text) -> text",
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
        types: "(text) -> int",
        doc: "The integer that a text spells. It is undefined if the text spells none.",
        example: "find x: [to_int(digit) for digit in letters(\"135\")]\nrule { x > 2 }\n# 2 solutions",
        run: Run::Plain(|call| {
            let number = call.text(0)?.parse();
            number.map(Value::Int).map_err(|_| call.expected(0, "text that spells an integer"))
        }),
    },
    Builtin {
        signature: "join(collection, separator: \"\")",
        types: "(collection of any, text) -> text",
        doc: "The known items as one text.",
        example: "find x: 1..3\nrule { x == len(join([1, 2], \"+\")) }\n# 1 solution",
        run: Run::Plain(join),
    },
    Builtin {
        signature: "disjoint(collections...)",
        types: "(collection of collection of any) -> bool",
        doc: "No two of the collections or pieces have a member in common. True of fewer than two.",
        example: "let board[2, 2] = 0\nfind a, b: placement(board, polyominoes(2))\nrule { disjoint(a, b) }\n# 4 solutions",
        run: Run::Plain(disjoint),
    },
];

#[derive(Clone, Copy, PartialEq, Eq)]
enum End {
    First,
    Last,
}

pub(super) fn keys(call: &mut Call) -> Outcome<Value> {
    let collection = call.maybe_absent(0)?;
    let keys = (0..collection.len()).map(|position| collection.key(position)).collect();
    let mut presence = Vec::new();
    if collection.may_lack_members() {
        presence.extend((0..collection.len()).map(|position| collection.presence(position)));
        if *collection.keys() == Keys::Positions {
            // The list closes up, so it is the last positions that go.
            let length = call.builder().count(presence);
            let is_position = |position| !call.builder().at_most(length, position);
            presence = (0..collection.len() as i64).map(is_position).collect();
        }
    }
    call.keep(Collection::list(keys).with_presence(presence))
}

fn end(call: &mut Call, end: End) -> Outcome<Value> {
    let collection = call.maybe_absent(0)?;
    let (length, mut is_found) = (collection.len(), Condition::FALSE);
    let mut candidates = Vec::new();
    for position in (0..length).map(|step| if end == End::First { step } else { length - 1 - step })
    {
        let present = collection.presence(position);
        candidates
            .push((call.builder().and(present, !is_found), collection.items()[position].clone()));
        is_found = call.builder().or(is_found, present);
        if is_found == Condition::TRUE {
            break;
        }
    }
    if candidates.is_empty() {
        return Err(
            call.blame(0, Fault::undefined("an empty collection has no first or last item"))
        );
    }
    call.evaluator.spend(candidates.len())?;
    call.evaluator.one_of(candidates)
}

fn reversed(call: &mut Call) -> Outcome<Value> {
    let collection = call.maybe_absent(0)?;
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
    let collection = call.maybe_absent(0)?;
    let length =
        if call.optional(1).is_some() { call.int_in(1, 1..=i64::MAX)? as usize } else { 2 };
    if !collection.may_lack_members() {
        return call
            .keep_each((length..=collection.len()).map(|end| collection.run(end - length..end)));
    }
    // Members follow each other when they are there, and those between them are not.
    let mut runs: Vec<_> =
        (0..collection.len()).map(|at| (vec![at], collection.presence(at))).collect();
    for _ in 1..length.min(collection.len() + 1) {
        for (run, mut is_open) in std::mem::take(&mut runs) {
            for next in run[run.len() - 1] + 1..collection.len() {
                call.evaluator.spend(8 * run.len())?;
                let present = collection.presence(next);
                runs.push(([&run[..], &[next]].concat(), call.builder().and(is_open, present)));
                is_open = call.builder().and(is_open, !present);
                if is_open == Condition::FALSE {
                    break;
                }
            }
            check_entries(runs.len())?;
        }
    }
    let view = |(run, present): (Vec<usize>, _)| {
        (collection.select(&run).with_presence(Vec::new()), present)
    };
    call.keep_each_if(runs.into_iter().map(view))
}

fn pairs(call: &mut Call) -> Outcome<Value> {
    let collection = call.maybe_absent(0)?;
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

fn subsets(call: &mut Call) -> Outcome<Value> {
    let collection = call.maybe_absent(0)?;
    let members = call.evaluator.entries(&collection)?;
    let sizes = match call.optional(1) {
        Some(_) => call.int_in(1, 0..=i64::MAX).map(|size| size as usize..=size as usize)?,
        None => 0..=members.len(),
    };
    let mut views = Vec::new();
    for size in sizes.filter(|&size| size <= members.len()) {
        let mut chosen: Vec<usize> = (0..size).collect();
        loop {
            call.evaluator.spend(64 + 4 * size)?;
            let positions: Vec<_> = chosen.iter().map(|&at| members[at].position).collect();
            let is_there = call.builder().all(chosen.iter().map(|&at| members[at].present));
            views.push((collection.select(&positions).with_presence(Vec::new()), is_there));
            let has_room = |&place: &usize| chosen[place] + size - place < members.len();
            let Some(place) = (0..size).rfind(has_room) else { break };
            let next = chosen[place] + 1;
            (next..).zip(&mut chosen[place..]).for_each(|(at, slot)| *slot = at);
        }
    }
    call.keep_each_if(views)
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
    let entries = call.entries(0)?;
    call.evaluator.spend(call.value(0).as_collection().map_or(0, |list| list.weight()))?;
    let firsts = firsts(call, &entries)?;
    call.keep_if(
        firsts.into_iter().map(|(place, is_first)| (entries[place].value.clone(), is_first)),
    )
}

fn once_each(call: &mut Call) -> Outcome<Value> {
    let view = call.maybe_absent(0)?;
    call.evaluator.spend(view.len())?;
    let key =
        |position| Entry { position, value: view.key(position), present: view.presence(position) };
    let keys: Vec<_> = (0..view.len()).map(key).collect();
    let (positions, presence): (Vec<_>, _) = firsts(call, &keys)?.into_iter().unzip();
    call.keep(view.select(&positions).with_presence(presence))
}

/// The places of the entries that may be the first with their value, and when they are.
fn firsts(call: &mut Call, entries: &[Entry]) -> Outcome<Vec<(usize, Condition)>> {
    let are_known = entries.iter().all(|entry| entry.value.is_known());
    let (mut seen, mut firsts) = (FxHashMap::default(), Vec::new());
    for (place, Entry { value, present, .. }) in entries.iter().enumerate() {
        let is_repeat = if are_known {
            let is_seen = seen.entry(value).or_insert(Condition::FALSE);
            std::mem::replace(is_seen, call.builder().or(*is_seen, *present))
        } else {
            call.evaluator.spend(place)?;
            let mut ways = Vec::with_capacity(place);
            for earlier in &entries[..place] {
                let is_equal = call.evaluator.equal(&earlier.value, value)?;
                ways.push(call.builder().and(earlier.present, is_equal));
            }
            call.builder().any(ways)
        };
        let is_first = call.builder().and(*present, !is_repeat);
        firsts.extend((is_first != Condition::FALSE).then_some((place, is_first)));
    }
    Ok(firsts)
}

fn sorted(call: &mut Call) -> Outcome<Value> {
    let order = |a: &Entry, b: &Entry| {
        known_order(&a.value, &b.value).or_else(|| Some(a.value.as_text()?.cmp(b.value.as_text()?)))
    };
    let mut entries = call.entries(0)?;
    if !entries.iter().all(|entry| entry.value.is_known()) {
        return Err(call.must_be_known(0).help("`increasing` says that unknowns are in order"));
    }
    if let Some(odd) = entries.iter().find(|entry| order(entry, &entries[0]).is_none()) {
        return Err(call.wrong_member(0, "values of one ordered kind", &odd.value));
    }
    entries.sort_by(|a, b| order(a, b).unwrap_or(std::cmp::Ordering::Equal));
    call.keep_if(entries.into_iter().map(|entry| (entry.value, entry.present)))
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
            let cells = |piece: &crate::value::Piece| {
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
    let collection = call.maybe_absent(0)?;
    call.evaluator.spend(collection.weight())?;
    if collection.is_known() {
        Ok(collection)
    } else {
        Err(call.blame(0, Fault::must_be_known("this collection")))
    }
}
