use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use super::*;

fn formatted(text: &str) -> String {
    format(&Source::new("rules", text)).unwrap()
}

/// The tree without its spans, the text that it leaves to them, and the comments.
fn meaning(text: &str) -> Option<(String, Vec<String>, Vec<String>)> {
    let source = Source::new("rules", text);
    let file = syntax::parse(&source).ok()?;
    let tree = format!("{:?}", file.statements);
    let parts = tree.split("Span {").map(|part| part.split_once('}').map_or(part, |it| it.1));
    let comments = file.comments.iter().map(|&span| source.slice(span).trim_end().to_owned());
    let raw = text.split("\"\"\"").skip(1).step_by(2).map(String::from);
    Some((
        tree.split("Span {").next()?.to_owned() + &String::from_iter(parts),
        raw.collect(),
        comments.collect(),
    ))
}

#[track_caller]
fn check_is_sound(text: &str) {
    let once = formatted(text);
    assert!(meaning(&once) == meaning(text), "{text}\nbecame\n{once}");
    assert!(formatted(&once) == once, "{text}\nbecame\n{once}\nand then\n{}", formatted(&once));
}

#[test]
fn untidy_rules_get_the_one_style() {
    for (untidy, tidy) in [
        ("", ""),
        (
            "\n\n# a\n\n\n\nfind  x ,y [ 2,n ] :1 .. 9 # b\n\n",
            "# a\n\nfind x, y[2, n]: 1..9  # b\n",
        ),
        (
            "rule\"r\"for i in a\nif i>0\n{x[ i ]!=- 1}",
            "rule \"r\" for i in a if i > 0 { x[i] != -1 }\n",
        ),
        ("rule {\n\n\t\ta\n\n\n b }", "rule {\n  a\n\n  b\n}\n"),
        ("let a=((b+\nc))*f( 1,k :2, )", "let a = (b + c) * f(1, k: 2)\n"),
        ("let a = [\n[1,2],[3,4], # b\n[5,6]]", "let a = [\n  [1, 2], [3, 4],  # b\n  [5, 6]\n]\n"),
        ("enum A{b\nc}", "enum A { b, c }\n"),
        ("rule{if a{b}\nelse if c{}else{d}}", "rule { if a { b } else if c {} else { d } }\n"),
        ("def f(a)=if a then 1\nelse 2", "def f(a) =\n  if a then 1\n  else 2\n"),
        ("example   \"\"\"\n 1  2 \n\"\"\"", "example \"\"\"\n 1  2 \n\"\"\"\n"),
        ("let a = \"{ b+1 } # c\"", "let a = \"{ b+1 } # c\"\n"),
    ] {
        assert_eq!(formatted(untidy), tidy);
    }
}

#[test]
fn a_long_line_breaks_at_its_outermost_place() {
    let name = "n".repeat(56);
    for (long, broken) in [
        ("rule \"N\" for i in N { i > 0 }", "rule \"N\"\n  for i in N\n{\n  i > 0\n}\n"),
        ("rule { f(N) and g(N) }", "rule {\n  f(N) and\n    g(N)\n}\n"),
        ("let abc = sum([N for i in N])", "let abc = sum([\n  N\n  for i in N\n])\n"),
        ("let abc = f(N, N)", "let abc =\n  f(N, N)\n"),
    ] {
        assert_eq!(formatted(&long.replace('N', &name)).replace(&name, "N"), broken);
    }
}

#[test]
fn the_largest_trees_need_no_large_stack() {
    let deep = format!("let a = {}1{}", "f((".repeat(95), "))".repeat(95));
    let long = format!("let a = [{}]\nlet b = 1{}", "1, ".repeat(20_000), " implies 1".repeat(990));
    [deep, long, "find x: bool\n".repeat(20_000)].iter().for_each(|text| drop(formatted(text)));
}

/// `~` is a place where a line may break anywhere, and `^` one where it may only in brackets.
fn expression() -> impl Strategy<Value = String> {
    let leaves = vec![
        "1",
        "r1c2",
        "x",
        "a_rather_long_name_that_fills_the_line",
        "\"s {x} #\"",
        "\"\"\"\n a\n\"\"\"",
        "[]",
        "f()",
    ];
    let forms = vec![
        "A + ~B",
        "A - ~B * ~C",
        "A and ~B or ~C",
        "(A) == ~(B)",
        "(^A^)",
        "not ~(A)",
        "-A",
        "(A)..(B)",
        "(1..)",
        "[^A^, ^B^, ^C^]",
        "[^A^]",
        "f(^A^, ^k: ^B^)",
        "f(^A^)",
        "x[^A^, B]",
        "x[^A]",
        "(A).row",
        "(A) | ~(B) as ~(C)",
        "[^A ^for i, j in ^B ^if C^]",
        "(if A ~then ~B ~else ~C)",
        "(if A ~then B ~else if B ~then C ~else A)",
    ];
    select(leaves).prop_map(String::from).prop_recursive(4, 24, 3, move |inner| {
        (select(forms.clone()), [inner.clone(), inner.clone(), inner])
            .prop_map(|(form, parts)| filled(form, &parts))
    })
}

fn filled(form: &str, parts: &[String; 3]) -> String {
    let part = |c: char| "ABC".find(c).map_or(c.to_string(), |position| parts[position].clone());
    form.chars().map(part).collect()
}

fn file() -> impl Strategy<Value = String> {
    let forms = vec![
        "let v[k in A]: B = ~C",
        "given g, ~h[_]: ~A = ~B",
        "find u: A",
        "g = ~A",
        "maximize A",
        "type t = ~A",
        "assert A, ~\"m\" ~for i in B ~if C",
        "rule \"r\" ~for i in ~A ~{ ~B ~}",
        "rule { A\n ~B\n ~}",
        "def f(^a, ^b: A^) = ~B",
        "def f() ~{ for i in A ~{ ~let j = ~B ~} }",
        "output { ~print A, ~B } ~else { print }",
        "enum e ~{ ~a, ~b\n c ~}",
        "draw { if A ~{ B } ~else if C { ~} else { aux y: A } }",
        "## doc\npuzzle \"t\\\"\", ~\"u\"",
        "puzzlink \"a\", ~\"b\" { ~A }",
    ];
    let statement = (select(forms), [expression(), expression(), expression()]);
    let statements =
        prop::collection::vec(statement.prop_map(|(form, parts)| filled(form, &parts)), 1..4);
    let gaps =
        vec!["", "", "", "", "", "", "", "", "  ", "\n", "\n\n\t", " # c ( [ {\n", "\n# d\n# e\n"];
    (statements, prop::collection::vec(select(gaps), 1..40)).prop_map(|(statements, gaps)| {
        let (text, mut gaps) = (statements.join("~\n~"), gaps.iter().cycle());
        text.split(['~', '^']).flat_map(|part| [part, gaps.next().unwrap()]).collect()
    })
}

proptest! {
    #![proptest_config(ProptestConfig { failure_persistence: None, rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn formatting_keeps_the_tree_and_the_comments_and_is_idempotent(text in file()) {
        prop_assume!(meaning(&text).is_some());
        check_is_sound(&text);
    }
}
