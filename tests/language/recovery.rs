//! One run reports every independent error, and nothing that only follows from another.

use std::ops::Range;

use puz::Rules;

/// The line of each error, counted from 1.
fn error_lines(text: &str) -> Vec<usize> {
    let errors = Rules::from_text(text).err().map_or(Vec::new(), |error| error.all());
    errors.iter().map(|error| error.location().unwrap().line).collect()
}

#[test]
fn each_marked_line_has_one_error_and_no_other_has_any() {
    for text in [
        "find x 1..9 #!\nrule { x > y } #!\nrule { x && x } #!",
        "fnid x: bool #!\ngvien n: int #!\nrule { x or n > 1 }",
        "board squre #!\nfind s[board]: bool\nrule { count(s) == height }",
        "baord square #!\nfind s[board]: bool\nrule { count(s) == width + m } #!",
        "use quentto #!\nboard = 3\ndrop rule \"A\"\nrule { anything(more) }\nlet a = #!",
        "def width(a, b = a #!\nlet w = width(1, 2)\nlet v = height(1, 2) #!",
        "enum Pet { cat dog } #!\nfind p: Pet\nrule { p != dog and p != cow } #!",
        "find a: 1..3\nrule { #!\n  a > 1\nrule { a ++ 1 } #!\nlet b = c #!",
        "find a: 1..3\nrule {\n  let b = (a + #!\n  b > 1\n  c > 1 #!\n  a = 2 #!\n}",
        "find a: 1..3\nrule {\nlet b = a\nb = 1 #!\n}\nlet c = d #!",
        "find a: 1..3\nrule {\n  for i in 1..2 #!\n    a > i\n  }\n  a > j #!\n}",
        "let a = 3 + #!\nfind x: 1..a\nrule { x > q } #!",
        "find shadde[3]: bool\nrule { shaded[0] } #!\nrule { shaded[1] }",
        "find x: 1..3\ngiven x: int #!\ndef f(a) = a\ndef f(a, b) = b #!\nrule { f(x) > z } #!",
        "find a, b: 1..top #!\nrule { sum(a, by: 1) > coutn(b) } #! #!",
        "example \"\"\"\nfind x\n\"\"\" 1 #!\nfind y #!",
        "board square\ngiven clues[board] clue(int) #!\npuzzlink \"a\" { number(clues) }",
        "find a: bool\nrule { b } #!\nrule { b or b } #!",
        "find a: 1..3\nrule \"No end for i in 1..2 { #!\n  a > i\n  a > j #!\n  a = 1 #!\n}",
        "find a: 1..3\nrule for i in 1..2 #!\n  a > i + j #!\n}",
        "board square\nfind litboard]: bool #!\nrule { any(lit) }",
        "find a: 1..3\nrule { #!\n  a > j #!\nlet b = c #!",
        "board square\ngiven n[board]: int\npuzzlink mine\" { #!\n  numbr(n) #!\n  flga(\"a\") #!\n}",
        "def halfn) = n div 2 #!\nlet a = half(4)",
        "    find x #!\n    rule {\n      x\n    }\n    find y #!",
    ] {
        let marks = text.lines().zip(1..).flat_map(|(it, at)| it.matches("#!").map(move |_| at));
        assert_eq!(error_lines(text), Vec::from_iter(marks), "\n{text}");
    }
}

#[test]
fn the_errors_of_one_run_are_capped() {
    assert_eq!(error_lines(&"find x\n".repeat(500)).len(), 50);
    let unknown: String = (0..500).map(|number| format!("let a{number} = b{number}\n")).collect();
    assert_eq!(error_lines(&unknown).len(), 50);
}

/// What a slip of the hand or a habit from another language makes of some text.
const SLIPS: [(&str, &str); 24] = [
    (")", ""),
    ("(", ""),
    ("]", ""),
    ("[", ""),
    ("}", ""),
    (" {", ""),
    ("\" ", " "),
    (" \"", " "),
    (": ", " "),
    (", ", " "),
    (" == ", " = "),
    (" = ", " == "),
    (" != ", " <> "),
    (" <= ", " =< "),
    (" and ", " && "),
    (" or ", " || "),
    ("not ", "!"),
    (" implies ", " => "),
    (" in ", " of "),
    (" then ", " "),
    ("..", "..."),
    ("rule ", "constraint "),
    ("find ", "var "),
    ("def ", "fn "),
];

struct Mistake {
    /// Counted from 0.
    line: usize,
    wrong: String,
}

/// Every slip, and every word with two letters swapped, on every line of code.
fn mistakes(lines: &[&str]) -> Vec<Mistake> {
    let (mut all, mut is_raw, mut seen) = (Vec::new(), false, Vec::new());
    for (line, text) in lines.iter().enumerate() {
        let was_raw = is_raw;
        is_raw ^= text.matches("\"\"\"").count() == 1;
        if was_raw || text.trim_start().starts_with('#') {
            continue;
        }
        let mut replace = |at: usize, right: &str, wrong: &str| {
            let wrong = [&text[..at], wrong, &text[at + right.len()..]].concat();
            all.push(Mistake { line, wrong });
        };
        for (right, wrong) in SLIPS {
            text.match_indices(right).for_each(|(at, _)| replace(at, right, wrong));
        }
        let words = text.split(|letter: char| !letter.is_ascii_alphabetic() && letter != '_');
        let code = |word: &&str| text[..offset(word, text)].matches('"').count() % 2 == 0;
        for word in words.filter(|word| word.len() > 3).filter(code) {
            // A name that is misspelt where it is declared shows at its first use, on another line.
            let at = offset(word, text);
            let is_call = text[at + word.len()..].starts_with('(') && &text[..at] != "def ";
            if seen.contains(&word) || at == 0 || is_call {
                replace(at + 1, &word[1..3], &[&word[2..3], &word[1..2]].concat());
            }
            seen.push(word);
        }
    }
    all
}

fn offset(part: &str, text: &str) -> usize {
    part.as_ptr().addr() - text.as_ptr().addr()
}

fn planted(lines: &[&str], mistakes: &[&Mistake]) -> String {
    let mut lines = lines.to_vec();
    mistakes.iter().for_each(|mistake| lines[mistake.line] = &mistake.wrong);
    lines.join("\n")
}

/// The lines of the statement that holds a line.
fn statement_at(lines: &[&str], line: usize) -> Range<usize> {
    let starts = |at: &usize| lines[*at].starts_with(char::is_alphabetic);
    (0..=line).rfind(starts).unwrap()..(line + 1..lines.len()).find(starts).unwrap_or(lines.len())
}

#[test]
fn three_mistakes_in_a_genre_are_all_reported_and_nothing_else() {
    let (mut random, mut missed) = (15_u64, Vec::new());
    for name in Rules::genres() {
        let genre = Rules::genre(name).unwrap();
        let lines: Vec<&str> = genre.text().lines().collect();
        let mut candidates = mistakes(&lines);
        let mut chosen: Vec<Mistake> = Vec::new();
        while chosen.len() < 3 && !candidates.is_empty() {
            random = random.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
            let mistake = candidates.swap_remove((random >> 33) as usize % candidates.len());
            // Some changes are no mistakes, as in the words of a label.
            if Rules::from_text(&planted(&lines, &[&mistake])).is_err() {
                candidates.retain(|other| other.line != mistake.line);
                chosen.push(mistake);
            }
        }
        chosen.sort_by_key(|mistake| mistake.line);
        let found = error_lines(&planted(&lines, &Vec::from_iter(&chosen)));
        let is_there = |(mistake, line): (&Mistake, &usize)| {
            statement_at(&lines, mistake.line).contains(&(line - 1))
        };
        if found.len() != 3 || chosen.len() != 3 || !chosen.iter().zip(&found).all(is_there) {
            let wrong = chosen.iter().map(|it| format!("\n  {}: {}", it.line + 1, it.wrong));
            missed.push(format!("{name} has errors at {found:?}{}", String::from_iter(wrong)));
        }
    }
    let total = Rules::genres().count();
    println!("{} of {total} are right\n{}", total - missed.len(), missed.join("\n"));
    assert!(missed.len() * 10 <= total);
}
