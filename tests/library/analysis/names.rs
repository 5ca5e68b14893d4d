use puz::analysis::SymbolKind;

use super::{BASE, analyse, at, edited, end_of, slice};

/// The file and the line that a definition is in.
fn defined(marked: &str) -> (String, String) {
    let (analysis, cursor) = at(marked);
    let at = analysis.definition(cursor).expect(marked);
    let line = analysis.text_of(&at.file).unwrap().lines().nth(at.line - 1).unwrap();
    (at.file.clone(), line.chars().skip(at.column - 1).collect())
}

fn renamed(marked: &str, name: &str) -> Result<String, String> {
    let (analysis, cursor) = at(marked);
    let edits = analysis.rename(cursor, name, &[]).map_err(|error| error.to_string())?;
    Ok(edited(&analysis, "main.puz", &edits))
}

#[test]
fn hover_has_the_declaration_and_its_documentation() {
    for (marked, code, doc) in [
        ("## The 和.\ngiven n: 1..9\nfind x: 1..‸n", "given n: 1..9", "The 和."),
        ("use \"base.puz\"\nrule { x < n‸ }", "given n: 1.. = 3", "How many."),
        ("use \"ba‸se.puz\"", "puzzle \"Base\"", "The base."),
        ("## Twice.\ndef f(\n  a,\n  b: 1\n) = a\nlet y = ‸f(1)", "def f(a, b: 1)", "Twice."),
        ("enum Pet { cat }\nlet p = c‸at", "cat: Pet", ""),
        ("## Mine.\nlet sum = 1\nrule { s‸um + + }", "let sum = 1", "Mine."),
    ] {
        let (analysis, cursor) = at(marked);
        let hover = analysis.hover(cursor).expect(marked);
        assert_eq!((&*hover.code, &*hover.doc), (code, doc));
    }
}

#[test]
fn hover_explains_the_words_of_the_language() {
    for (marked, name) in [
        ("rule { all_diff‸erent([1]) }", "all_different"),
        ("rule { latin‸_square(", "latin_square"),
        ("gi‸ven n: int", "given"),
        ("rule { true }\nexam‸ple \"\"\"\"\"\"", "example"),
        ("output { pr‸int 1 }", "print"),
        ("find x: bo‸ol", "bool"),
    ] {
        let (analysis, cursor) = at(marked);
        let hover = analysis.hover(cursor).expect(marked);
        let word = puz::Word::all().into_iter().find(|word| word.name == name).unwrap();
        assert!(hover.code.starts_with(name) && hover.doc.starts_with(&word.description), "{name}");
        assert_eq!(slice(&analysis, &hover.location), name);
    }
    let (analysis, cursor) = at("find x: bool # a su‸m");
    assert_eq!(analysis.hover(cursor), None);
}

#[test]
fn hover_has_the_type_of_a_local_name() {
    let (analysis, cursor) = at("board square\nfind s[board]: bool\nrule for c in board { s[‸c] }");
    assert_eq!(analysis.hover(cursor).unwrap().ty.as_deref(), Some("cell"));
}

#[test]
fn definitions_lead_into_every_kind_of_file() {
    for (marked, file, start) in [
        ("let i = 1\nrule for i in 1..3 { ‸i > 0 }", "main.puz", "i in 1..3"),
        ("def f(a, b: 1) = a\nlet y = f(1, ‸b: 2)", "main.puz", "b: 1)"),
        ("type T = \"{a: int}x\"\ngiven t: T\nlet y = t.‸a", "main.puz", "a: int}"),
        ("use \"base.puz\"\nrule { ‸x > 1 }", "base.puz", "x: 1..n"),
        ("use \"‸base.puz\"", "base.puz", "## The base."),
        ("use que‸ens", "queens", "##"),
        ("use yajilin\nrule { any(sha‸ded) }", "yajilin", "shaded[board]"),
        ("let y = cl‸ued(1)", "lib/boards.puz", "clued(grid)"),
        ("let y = l‸en([1])", "lib/reference.puz", "len("),
        (
            "given g[2, 2]: int\npuzzlink \"x\" { num‸ber(g) }",
            "lib/formats/puzzlink.puz",
            "number(",
        ),
    ] {
        let found = defined(marked);
        assert!(found.0 == file && found.1.starts_with(start), "{marked}: {found:?}");
    }
}

#[test]
fn references_are_those_of_one_meaning() {
    let (analysis, cursor) = at(
        "let ‸a = 1\ndef f(a) = a\nrule \"a is {a}\" { f(a: a) > 0 } # a\nlet b = [a for a in [a]]",
    );
    let found = analysis.references(cursor, &[]).into_iter();
    let found: Vec<_> =
        found.map(|it| (it.location.line, it.location.column, it.is_declaration)).collect();
    assert_eq!(found, [(1, 5, true), (3, 13, false), (3, 24, false), (4, 22, false)]);
}

#[test]
fn a_rename_changes_every_use_and_nothing_else() {
    for (marked, name, expected) in [
        (
            "let ‸a = 1\nrule \"a {a}\" for a in [a] { a > 0 }",
            "b",
            "let b = 1\nrule \"a {a}\" for a in [b] { a > 0 }",
        ),
        ("def f(a) = ‸a\nlet y = f(a: 1)", "和", "def f(和) = 和\nlet y = f(和: 1)"),
        ("given ‸n: int\nn = 3\nlet y = (n)", "size", "given size: int\nsize = 3\nlet y = (size)"),
        ("let ‸a = 1\nlet y = a\nrule { + } # a", "b", "let b = 1\nlet y = b\nrule { + } # a"),
        ("let ‸a = [1]\nlet y = len(a)", "sum", "let sum = [1]\nlet y = len(sum)"),
    ] {
        assert_eq!(renamed(marked, name).as_deref(), Ok(expected));
    }
}

#[test]
fn a_rename_that_would_change_the_rules_is_refused() {
    for (marked, name, reason) in [
        ("let ‸a = 1\nlet b = 2", "b", "would be an error"),
        ("let ‸a = 1\nrule for i in 1..3 { a < i }", "i", "would hide"),
        ("let a = 1\nrule for ‸i in 1..3 { a < i }", "a", "would hide"),
        ("def ‸f(a) = a\nlet y = f(len([1]))", "len", "would hide"),
        ("let ‸a = 1\nfind y: bool", "bool", "would hide"),
        ("use \"base.puz\"\nfind ‸y: 1..3", "x", "would be an error"),
        ("let ‸a = 1\nrule { a + + }", "b", "mend that first"),
        ("let y = ‸len([1])", "size", "built in"),
        ("let y = ‸clued(1)", "size", "built in"),
        ("use yajilin\nrule { any(‸shaded) }", "dark", "built in"),
        ("board square\nlet y = ‸height", "h", "built in"),
        ("let y = ‸1", "h", "no name"),
    ] {
        let refusal = renamed(marked, name).unwrap_err();
        assert!(refusal.contains(reason), "{marked}: {refusal}");
    }
    for name in ["", "for", "r1c2", "1a", "a b", "_", "a = 1\nlet b", "a[k in z]", " a"] {
        assert_eq!(renamed("let ‸z = 1", name), Err(format!("`{name}` cannot be a name")));
    }
}

#[test]
fn a_rename_reaches_and_respects_the_files_that_use_this_one() {
    let base = analyse("base.puz", BASE);
    let cursor_at = |word| end_of(&BASE[..BASE.find(word).unwrap()]);
    let user = "use \"base.puz\"\nlet y = base.x + x\ndrop rule \"{k} is barred\"";
    let others = [analyse("user.puz", user), analyse("stranger.puz", "find x: 1..2")];
    let edits = base.rename(cursor_at("x: 1"), "z", &others).unwrap();
    assert_eq!(edits.len(), 4);
    assert_eq!(edited(&others[0], "user.puz", &edits), user.replace('x', "z"));
    assert!(base.rename(cursor_at("x: 1"), "y", &others).is_err());
    // The other file names the rule by its label as that is written.
    assert!(base.rename(cursor_at("k in"), "j", &others).is_err());
}

#[test]
fn the_outline_lists_statements_in_order() {
    let text = "board square\ngiven a, b: int\nenum E { p, q }\nlet broken =\ndef f(x) = x\n\
                rule \"Row {a}\" { true }\nrule \"\" { true }\nrule {\n  true\n}\nexample \"\"\"1\"\"\"";
    let outline = analyse("main.puz", text).outline();
    let names: Vec<_> = outline.iter().map(|it| (&*it.name, it.location.line)).collect();
    let expected = [
        ("board square", 1),
        ("a", 2),
        ("b", 2),
        ("E", 3),
        ("f", 5),
        ("Row {a}", 6),
        ("rule \"\" { true }", 7),
        ("rule", 8),
        ("example", 11),
    ];
    assert_eq!(names, expected);
    assert_eq!((outline[3].kind, outline[3].children.len()), (SymbolKind::Enum, 2));
    assert_eq!(outline[4].detail.as_deref(), Some("f(x)"));
}
