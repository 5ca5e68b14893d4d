use super::{at, slice};

fn offered(marked: &str) -> Vec<String> {
    let (analysis, cursor) = at(marked);
    analysis.completions(cursor).into_iter().flat_map(|it| it.items).map(|it| it.label).collect()
}

/// A word after `!` must not be offered.
#[track_caller]
fn check(marked: &str, words: &str) {
    let offered = offered(marked);
    for word in words.split(' ') {
        let is_offered = offered.iter().any(|it| it == word.trim_start_matches('!'));
        assert_eq!(is_offered, !word.starts_with('!'), "{word} in {marked:?}");
    }
}

#[test]
fn a_statement_starts_with_its_word_or_a_given() {
    check("‸", "given find rule use example format !sum");
    check("given n: int\nfind x: 1..n\nru‸\n", "rule n !x !sum");
    check("find x: 1..3\n  ‸\nrule { x > 1 }", "rule !sum");
    check("find x: (1..3\ngi‸", "given");
    check("implied ‸", "rule !given");
}

#[test]
fn a_value_is_any_name_in_scope_or_word_of_the_library() {
    check("find x: 1..3\nrule { ‸ }\nlet later = 1", "x later sum latin_square for !given");
    check("use sudoku\nrule { count(‸", "digit board height all_different");
    check("enum Pet { cat, dog }\nfind p: ‸", "Pet cat int bool");
    check("let größe = 1\nrule \"🧩 {gr‸}\" { true }", "größe");
    check("def f(a) = a\nrule { ‸ }", "f !a");
}

#[test]
fn local_names_are_known_in_half_a_statement() {
    check("rule for c, n in clues {\n  let near = 1\n  ‸", "c n near let");
    check("rule for c in board {\n  count(‸\n  let after = 1\n}", "c !after");
    check("rule {\n  for i in 1..3 { true }\n  ‸\n}", "!i");
    check("def f(first, second: 2) = first + ‸", "first second");
    check("let all = [‸ for item in 1..3]", "item");
    check("let all = [1 for item in ‸ for next in 1..3]", "!item !next");
    check("let square[k in 1..3] = k * ‸", "k");
    check("rule \"at {‸}\" for c in board { true }", "c");
    check("rule for c in board {\n  let a = 1\n  1 + + 2\n  a + ‸\n}", "a c");
    assert_eq!(offered("let a = 1\nrule for b in 1..2 for c in 1..2 { ‸")[..3], ["c", "b", "a"]);
}

#[test]
fn nothing_is_offered_in_comments_text_or_new_names() {
    for marked in [
        "# su‸",
        "rule { true } # su‸",
        "rule { 1 + + 2 } # su‸",
        "rule \"su‸\" { true }",
        "puzzle \"su‸",
        "example \"\"\"\n  1 ‸\n\"\"\"",
        "find su‸",
        "def f(su‸",
        "rule for su‸",
        "let a = 12‸",
    ] {
        assert_eq!(offered(marked), [""; 0], "{marked}");
    }
}

#[test]
fn some_statements_have_words_of_their_own() {
    check("use ‸", "sudoku killer-sudoku !sum");
    check("board ‸", "square hexagonal !sum");
    check("board square(‸", "wrap: holes:");
    check("generate { ‸", "size share keep !few_values");
    check("technique \"Pair\": easy = ‸", "few_values overlap !share");
    let (analysis, cursor) = at("use killer-s‸u\n");
    assert_eq!(slice(&analysis, &analysis.completions(cursor).unwrap().location), "killer-su");
}

#[test]
fn fields_follow_a_dot() {
    check("rule for c in board { c.‸", "row col !sum");
    check("type T = \"{a: int}-{b: int}\"\ngiven t: T\nrule { t.‸ }", "a b !t");
    let both =
        "board square\ntype U = \"{u: int}\"\ngiven g[board]: \"{a: int}x\"\nrule for c, t in g";
    check(&format!("{both} {{ c.‸ }}"), "row !a");
    check(&format!("{both} {{ g[c].‸ }}"), "a !u !row");
    check("use yajilin\nrule for arrow in clues { arrow.t‸ }", "count towards");
    check("use \"base.puz\"\nlet own = 1\nrule { base.‸ }", "x n !own !row");
    check("let n = 3\nfind x: 1..‸", "n !row");
}

#[test]
fn arguments_that_are_still_free_can_be_named() {
    let def = "def f(a, b: 1, c: 2) = a\n";
    check(&format!("{def}let x = f(1, ‸"), "b: c: !a:");
    check(&format!("{def}let x = f(1, ‸, c: 3)"), "b: !c:");
    check(&format!("{def}let x = f(1, b: ‸)"), "!c:");
    check(&format!("{def}let x = f(1 + ‸)"), "!b:");
    check("let x = runs_across(rooms, ‸", "walls: inner:");
}

#[test]
fn inherited_rules_can_be_dropped_and_codecs_named() {
    assert_eq!(offered("use \"base.puz\"\ndrop rule ‸"), ["\"{k} is barred\""]);
    check("given g[2, 2]: int\npuzzlink \"x\" { ‸ }", "g number !sum");
}

#[test]
fn signature_help_follows_the_argument() {
    for (call, expected) in [
        ("f(‸", Some(0)),
        ("f(1, ‸", Some(1)),
        ("f([1, 2, ‸])", Some(0)),
        ("f(len([1]), \"a, b\", ‸)", Some(2)),
        ("f(len([1])‸, 2)", Some(0)),
        ("f(1,\n  ‸\n)", Some(1)),
        ("f(1, c: ‸", Some(2)),
        ("f(1, 2‸)", Some(1)),
        ("f(1, 2, 3, ‸)", None),
    ] {
        let text = format!("## Doc.\ndef f(a, b: [1, 2], c: \",)\") = a\nlet x = {call}");
        let (analysis, cursor) = at(&text);
        let signature = analysis.signature(cursor).expect(call);
        assert_eq!(signature.parameters, ["a", "b: [1, 2]", "c: \",)\""]);
        assert_eq!(
            (&*signature.name, &*signature.doc, signature.active),
            ("f", "Doc.", expected),
            "{call}"
        );
    }
    let name = |marked| {
        let (analysis, cursor) = at(marked);
        analysis.signature(cursor).map(|it| (it.name, it.active))
    };
    assert_eq!(name("let x = sum(windows(g, 2, ‸"), Some(("windows".into(), Some(2))));
    assert_eq!(name("let x = max(1, 2, 3, ‸"), Some(("max".into(), Some(0))));
    assert_eq!(name("let x = max(1, 2)‸"), None);
}
