use std::fmt::Write;

use super::tree::*;
use super::*;

fn parsed(text: &str) -> Vec<Statement> {
    parse(&Source::new("rules.puz", text))
        .unwrap_or_else(|error| panic!("{}", error.shown()))
        .statements
}

/// An expression with every grouping written out.
fn grouped(expr: &Expr) -> String {
    let all =
        |items: &mut dyn Iterator<Item = &Expr>| items.map(grouped).collect::<Vec<_>>().join(", ");
    match &expr.kind {
        ExprKind::Int(number) => number.to_string(),
        ExprKind::Cell { row, col, .. } => format!("<{row} {col}>"),
        ExprKind::Name(name) => name.clone(),
        ExprKind::Raw(span) => format!("raw{}", span.end - span.start),
        ExprKind::Text(parts) => parts
            .iter()
            .map(|part| match part {
                TextPart::Plain(text) => format!("'{text}'"),
                TextPart::Hole(value) => format!("{{{}}}", grouped(value)),
                TextPart::Field { name, ty } => format!("{{{}: {}}}", name.text, grouped(ty)),
            })
            .collect(),
        ExprKind::List(items) => format!("[{}]", all(&mut items.iter())),
        ExprKind::Comprehension { item, clauses } => {
            format!("[{} with {} clauses]", grouped(item), clauses.len())
        }
        ExprKind::If { condition, then, otherwise } => {
            format!("({} ? {} : {})", grouped(condition), grouped(then), grouped(otherwise))
        }
        ExprKind::Not(inner) => format!("(not {})", grouped(inner)),
        ExprKind::Negate(inner) => format!("(-{})", grouped(inner)),
        ExprKind::Binary { operator, left, right } => {
            format!("({} {operator:?} {})", grouped(left), grouped(right))
        }
        ExprKind::Compare { first, rest } => {
            let rest: String =
                rest.iter().map(|(how, next)| format!(" {how:?} {}", grouped(next))).collect();
            format!("({}{rest})", grouped(first))
        }
        ExprKind::Range { start, end, is_inclusive } => {
            let dots = if *is_inclusive { ".." } else { "..<" };
            format!("({}{dots}{})", grouped(start), end.as_deref().map(grouped).unwrap_or_default())
        }
        ExprKind::Call { function, arguments } => {
            let names: String = arguments
                .iter()
                .flat_map(|argument| &argument.name)
                .map(|name| &name.text[..])
                .collect();
            format!(
                "{}({}){names}",
                function.text,
                all(&mut arguments.iter().map(|argument| &argument.value))
            )
        }
        ExprKind::Index { target, indices } => {
            format!("{}[{}]", grouped(target), all(&mut indices.iter()))
        }
        ExprKind::Field { target, field } => format!("{}.{}", grouped(target), field.text),
    }
}

#[test]
fn operators_group_as_the_table_says() {
    for (text, expected) in [
        ("a iff b implies c implies d", "(a Iff (b Implies (c Implies d)))"),
        ("a or b or c and not d == e", "((a Or b) Or (c And (not (d Equal e))))"),
        ("not not a and b", "((not (not a)) And b)"),
        ("1 < x <= 3 == y", "(1 Less x AtMost 3 Equal y)"),
        ("(a < b) == (c > d)", "((a Less b) Equal (c Greater d))"),
        ("x not  in a | b", "(x NotIn (a Union b))"),
        ("x is not int and y is nothing", "((x IsNot int) And (y Is nothing))"),
        ("1.. | \"?\" | 0..<n - 1", "(((1..) Union '?') Union (0..<(n Subtract 1)))"),
        ("-b..b", "((-b)..b)"),
        ("-3..-1", "((-3)..(-1))"),
        ("x in 1.. and index", "((x In (1..)) And index)"),
        (
            "a - b - c * -d div 2 mod 3 / 4",
            "((a Subtract b) Subtract ((((c Multiply (-d)) Quotient 2) Remainder 3) Divide 4))",
        ),
        ("-a[i, j].row", "(-a[i, j].row)"),
        ("a[i..j]", "a[(i..j)]"),
        ("if a then 1 else if b then 2 else 3 + 4", "(a ? 1 : (b ? 2 : (3 Add 4)))"),
        ("if a\n  then 1\n  else 2", "(a ? 1 : 2)"),
        ("a + # more\n\n  b", "(a Add b)"),
        ("f(\n  a\n  + 1, # one\n  size: [r3c4,\n],\n)", "f((a Add 1), [<2 3>])size"),
        ("[if a then b else c for x in 1.. if x for k, v in y]", "[(a ? b : c) with 3 clauses]"),
        ("[]", "[]"),
        ("größe + 数 + r1c2x + iffy + notes", "((((größe Add 数) Add r1c2x) Add iffy) Add notes)"),
        (r##""#\{\"\\ {f("}")}{n: 0.. | blank}""##, r##"'#{"\ '{f('}')}{n: ((0..) Union blank)}"##),
        ("\"\"\"a\\\n{\"\"\"", "raw4"),
    ] {
        let statements = parsed(&format!("maximize {text}  # the end\n"));
        let [Statement { kind: StatementKind::Maximize(value), span, .. }] = &statements[..] else {
            panic!("{text}")
        };
        assert_eq!(grouped(value), expected);
        assert_eq!((span.start, span.end as usize), (0, "maximize ".len() + text.len()), "{text}");
    }
}

#[test]
fn statements_span_exactly_their_text() {
    let texts = [
        "puzzle \"A\"",
        "use killer-sudoku",
        "use \"my/rules.puz\"",
        "given height,\n  width: 1..",
        "given board[_, _], other[k in keys]: 1..9 | \"+\"",
        "given bound: 0.. = 10",
        "type = 3",
        "clues = \"\"\"\n 1 2\n\"\"\"",
        "assert n > 1, \"small\"\n  for n in sizes\n  if n is int",
        "let land[c in cells(sea)] = not sea[c]",
        "find a[n]: -bound..bound",
        "aux y: 1..",
        "rule {}",
        "rule \"a {c}\"\n  for c, _ in g\n  if c\n{\n  a\n\n  aux z: bool\n  assert a, \"b\"\n  for x in y if z { p }\n}",
        "rule { if a { b }\n else if c { d } else { if a then b else c } }",
        "minimize x",
        "def f(a, b: 1) = a",
        "def f() {\n  let rule = 1\n  rule == 1\n  assert == 2\n}",
        "enum Colour { red, green }",
        "enum Colour {\n  red,\n  green\n  blue,\n}",
        "type Arrow = \"{count: 0..}{towards: Direction}\"",
        "output { print }",
        "output {\n  print\n  print 1,\n  2\n} else { print 0 }",
        "draw { dot(c) }",
        "puzzlink \"a\", \"b\" { number(clues) }",
        "example \"\"\"1\"\"\"",
    ];
    for separator in ["\n", " # note\r\n\r\n"] {
        let text = texts.join(separator);
        let spans: Vec<_> = parsed(&text)
            .iter()
            .map(|it| &text[it.span.start as usize..it.span.end as usize])
            .collect();
        assert_eq!(spans, texts);
    }
}

#[test]
fn a_line_that_starts_with_minus_is_a_line_of_its_own() {
    let StatementKind::Rule(super::tree::Rule { body, .. }) =
        &parsed("rule {\n a\n - b\n 1..\n 2\n}")[0].kind
    else {
        panic!()
    };
    assert_eq!(body.lines.len(), 4);
}

#[test]
fn documentation_belongs_to_what_follows() {
    let statements = parsed("## File.\n\n## One\n##\n##   two\nlet a = 1 # no\n# no\nlet b = 2");
    assert_eq!([&statements[0].doc, &statements[1].doc], ["One\n\n  two", ""]);
}

#[test]
fn a_range_is_parsed_alone_with_spans_in_the_whole() {
    let source = Source::new("library", "((\n## Twice.\ndef f(x) = 2 * x\n((");
    let tokens = tokens::tokenize(&source.text[3..30]).unwrap();
    let packed = Vec::from_iter(tokens.into_iter().flat_map(tokens::Token::pack));
    let file = parse_packed(&source, Span::new(3, 30), &packed).unwrap();
    assert_eq!(
        (source.slice(file.statements[0].span), &file.statements[0].doc[..]),
        ("def f(x) = 2 * x", "Twice.")
    );
}

#[test]
fn depth_and_length_are_capped() {
    let nested = |open: &str, close: &str, depth| {
        format!("let a = {}1{}", open.repeat(depth), close.repeat(depth))
    };
    parsed(&nested("[", "]", MAX_NESTING - 1));
    parsed(&nested("a implies ", "", 900));
    parsed(&nested("-", "", 1900));
    let blocks = format!("rule {{ {}", "if a { b } else ".repeat(20_000));
    let texts = [
        ("(", ")"),
        ("f([", ""),
        ("\"{", "}\""),
        ("not ", ""),
        ("1 + ", ""),
        ("", ".a"),
        ("if a then b else ", ""),
    ];
    for text in texts.map(|(open, close)| nested(open, close, 20_000)).into_iter().chain([blocks]) {
        assert_eq!(parse(&Source::new("deep", text)).unwrap_err().kind, Kind::Limit);
    }
}

fn errors(texts: &[&str]) -> String {
    texts.iter().fold(String::new(), |mut all, text| {
        let report = parse(&Source::new("rules.puz", *text)).expect_err(text).shown();
        write!(all, "{}\n{report}\n", crate::diagnostic::printable(text)).unwrap();
        all
    })
}

#[test]
fn habits_from_other_languages_get_their_fix() {
    insta::assert_snapshot!(errors(&[
        "rule { a && b }",
        "rule { a || b }",
        "rule { !a }",
        "rule { a % 2 == 0 }",
        "rule { a -> b }",
        "rule { x = 3 }",
        "rule { if x = 3 { y } }",
        "rule { a xor b }",
        "find x: 1..9;",
        "find x: 1..9 // a digit",
        "find x: {1, 2}",
        "find x: 1..9 = 3",
        "let p = path(board, length = 3)",
        "let s = sum(x for x in a)",
        "let s = a.len()",
        "let s = a[1:3]",
        "let c = (1, 2)",
        "constraint x > 1",
        "use my/rules.puz",
    ]));
}

#[test]
fn bad_tokens_are_named() {
    insta::assert_snapshot!(errors(&[
        "puzzle “Quento”",
        "puzzle 'Quento'",
        "let a = 3 − 1",
        "let a = f（1）",
        "let a\u{200b} = 1",
        "let a = 9223372036854775808",
        "let a = 1.5",
        "let a = 2n",
        "let a = 1_000",
        "let a = r0c1",
        "let a = \"\\t\"",
        "find in: bool",
        "let a = mod + 1",
        "let r1c1 = 2",
        "puzzle \"{x}\"",
    ]));
}

#[test]
fn operators_that_do_not_group_are_refused() {
    insta::assert_snapshot!(errors(&[
        "rule { a != b != c }",
        "rule { a < b != c }",
        "rule { a < b == c > d }",
        "rule { a in b == c }",
        "rule { a iff b iff c }",
        "let a = 1..2..3",
        "let a = 1.. + 2",
        "let a = 1 + if b then 1 else 2",
        "rule { a == not b }",
    ]));
}

#[test]
fn what_is_left_open_is_pointed_at() {
    insta::assert_snapshot!(errors(&[
        "rule {\n  count(a == 1\n  b\n}",
        "let a = [1, 2)",
        "let a = [1, 2\n  3]",
        "let a = f(1))",
        "rule {\n  a\n",
        "rule {\n  a\n\nrule { b }",
        "puzzle \"Quento\ngiven n: int",
        "let a = \"\\\"",
        "rule \"At {c\" { a }",
        "let a = \"{}\"",
        "example \"\"\"\n1 2\n",
    ]));
}

#[test]
fn what_is_missing_is_named() {
    insta::assert_snapshot!(errors(&[
        "fnid x: bool",
        "x > 1",
        "4 4\n1 2",
        "find x",
        "find g[2][2]: bool",
        "find : bool",
        "let a 3",
        "let a = 3 +",
        "let a = if b 1 else 2",
        "let a = if b then 1\nlet c = 2",
        "rule {\n  a\n  and b\n}",
        "rule { a, b }",
        "rule { a impleis b }",
        "rule { if a b }",
        "rule for x of xs { x }",
        "rule \"label\" x > 1",
        "output { pritn x }",
        "def f = 1",
        "def f(a): a",
        "enum Colour red",
        "puzzle Quento",
        "use",
        "example \"1 2\"",
    ]));
}

proptest::proptest! {
    #[test]
    fn any_jumble_of_tokens_gives_a_tree_or_a_report(picks in proptest::collection::vec(0..64_usize, 0..14)) {
        let tokens: Vec<_> = "rule {|let a =|given|def f(|enum E {|output {|assert|for|if|then|else|in|not|is|print|aux|a|é|1|r1c1|\
            (|)|[|]|{|}|,|:|=|==|<|-|..|.|\"|\"\"\"|\\|\n|#|!|“".split('|').collect();
        let text: String = picks.iter().flat_map(|pick| [tokens[pick % tokens.len()], &" "[..pick % 2]]).collect();
        let lines = format!("rule {{\n  {text}\n  {text}\n}}\n");
        for text in [format!("let a = {text}"), format!("rule {{ {text}"), format!("{text} {{\n  a\n}}"), lines, text] {
            if let Err(error) = parse(&Source::new("jumble", text)) {
                proptest::prop_assert_eq!(error.kind, Kind::Rules, "{}", error.shown());
            }
        }
    }
}

#[test]
fn the_editors_grammar_knows_every_statement_word() {
    let grammar = include_str!("../../grammar/puz.tmLanguage.json");
    serde_json::from_str::<serde_json::Value>(grammar).unwrap();
    for word in fault::STATEMENT_WORDS {
        assert!(grammar.split(['(', '|', ' ', ')']).any(|known| known == word), "{word}");
    }
}

#[test]
fn comments_are_kept_and_strings_hold_none() {
    let text = "## Doc\r\nlet a = \"#\" # one\nlet b = [ #two\n  \"{f(\"#\")}\",\n]\nexample \"\"\"\n# .\n\"\"\"\n# end";
    let source = Source::new("rules.puz", text);
    let comments = parse(&source).unwrap().comments;
    let comments: Vec<_> = comments.into_iter().map(|span| source.slice(span)).collect();
    assert_eq!(comments, ["## Doc", "# one", "#two", "# end"]);
}

#[test]
fn an_error_becomes_a_node_between_its_neighbours() {
    let source = Source::new("rules.puz", "let a = 1\nfnid x[3: bool # no\n## Doc\nlet b = 2");
    let (file, errors) = parse_leniently(&source);
    let texts: Vec<_> = file.statements.iter().map(|it| source.slice(it.span)).collect();
    assert_eq!((texts, errors.len()), (vec!["let a = 1", "fnid x[3: bool", "let b = 2"], 1));
    let StatementKind::Broken(broken) = &file.statements[1].kind else { panic!() };
    assert_eq!((broken.keyword, &broken.words[1].text[..]), (Some("find"), "x"));
    assert_eq!(file.statements[2].doc, "Doc");
}
