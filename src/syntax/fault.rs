//! Plain words for the places where the grammar found something missing.
//!
//! What stands at the place often says more than what was wanted there: `&&` is another language's `and` wherever it
//! turns up. So such habits are looked for first.

use super::Rule;
use super::pairs::{Builder, is_reserved};
use crate::diagnostic::{Diagnostic, Span, nearest};

pub const STATEMENT_WORDS: [&str; 23] = [
    "puzzle",
    "use",
    "board",
    "given",
    "assert",
    "let",
    "find",
    "aux",
    "rule",
    "implied",
    "drop",
    "technique",
    "maximize",
    "minimize",
    "def",
    "enum",
    "type",
    "output",
    "draw",
    "generate",
    "example",
    "format",
    "puzzlink",
];

/// Words that start a statement in other languages, and ours.
const OTHER_STATEMENT_WORDS: [(&[&str], &str); 7] = [
    (&["constraint", "require", "rules"], "rule"),
    (&["var", "variable", "unknown", "solve"], "find"),
    (&["param", "input", "int"], "given"),
    (&["const", "letting"], "let"),
    (&["fn", "function", "predicate"], "def"),
    (&["import", "include"], "use"),
    (&["title", "name"], "puzzle"),
];

/// Other languages' spellings, each with its fix. A spelling comes before those that it contains.
const HABITS: [(&[&str], &str); 21] = [
    (&["<=>", "<->", "↔", "⇔"], "write `iff`"),
    (&["==="], "write `==`"),
    (&["!==", "=/=", "<>", "/=", "~=", "≠"], "write `!=`"),
    (&["==>", "=>", "->", "→", "⇒"], "write `implies`"),
    (&["=<", "≤"], "write `<=`"),
    (&["≥"], "write `>=`"),
    (&["&&", "/\\", "∧", "&"], "write `and`"),
    (&["||", "\\/", "∨"], "write `or`"),
    (&["//", "/*"], "a comment starts with `#`, and `div` divides and rounds down"),
    (&["...", "..=", "…"], "write `a..b`, which includes `b`, or `a..<b`, which does not"),
    (&["**", "^"], "write a power as a product, such as `x * x`"),
    (&[":="], "write `let name = value`"),
    (&["+=", "-=", "*="], "a name keeps its value; add things up with `sum([…])`"),
    (&["!", "¬", "~"], "write `not`"),
    (&["%"], "write `mod`"),
    (&["−", "–", "—"], "write the plain `-`"),
    (&["×"], "write `*`"),
    (&["÷"], "write `/`"),
    (&["∈"], "write `in`"),
    (
        &[";"],
        "a statement ends with its line: remove the `;`, and give each statement a line of its own",
    ),
    (&["?"], "a symbol is written in quotes, as in `\"?\"`; a choice is `if … then … else …`"),
];

/// The word that starts a statement, which this one is or most likely stands for.
pub fn intended_keyword(word: &str) -> Option<&'static str> {
    let other = OTHER_STATEMENT_WORDS.iter().find(|(words, _)| words.contains(&word));
    let is_short = word.len() <= 40;
    other.map(|&(_, ours)| ours).or_else(|| is_short.then(|| nearest(word, STATEMENT_WORDS))?)
}

pub fn is_fault(rule: Rule) -> bool {
    use Rule::*;
    matches!(
        rule,
        no_block | no_closer | no_colon | no_definition | no_else | no_equals | no_genre | no_in
    ) || matches!(
        rule,
        no_line_end | no_members | no_name | no_parameters | no_quote | no_raw | no_statement
    ) || matches!(
        rule,
        no_board
            | no_format
            | no_label
            | no_link_name
            | no_rule
            | no_technique
            | no_then
            | no_title
            | no_value
    )
}

/// The error for the fault `missing` at byte `at`, inside a `parent` that starts at `parent_start`.
pub fn explain(
    builder: &Builder,
    missing: Rule,
    at: usize,
    parent: Rule,
    parent_start: usize,
) -> Diagnostic {
    let text = &builder.source.text[..builder.range.end as usize];
    let fault =
        Fault { builder, text, missing, at, found: token(&text[at..]), parent, parent_start };
    if missing == Rule::no_quote {
        return fault.open_string();
    }
    fault.odd_character().or_else(|| fault.habit()).unwrap_or_else(|| fault.wanted())
}

struct Fault<'a> {
    builder: &'a Builder<'a>,
    text: &'a str,
    missing: Rule,
    at: usize,
    /// The token at the place: empty at the end of a line.
    found: &'a str,
    parent: Rule,
    parent_start: usize,
}

impl Fault<'_> {
    fn wanted(&self) -> Diagnostic {
        let expected = |what: &str, help: &str| self.expected(what).help(help);
        match self.missing {
            Rule::no_statement => self.statement(),
            Rule::no_line_end => self.line_end(),
            Rule::no_closer => self.closer(),
            Rule::no_value => self.value(),
            Rule::no_name => self.expected("a name"),
            Rule::no_block if self.parent == Rule::rule_block => expected(
                "`{`",
                "a rule is written `rule \"label\" for … if … { conditions }`; only the braces are needed",
            ),
            Rule::no_block => self
                .equals_sign()
                .unwrap_or_else(|| expected("`{`", "a block's lines stand between `{` and `}`")),
            Rule::no_colon if self.found == "[" => {
                expected("`:` and a type", "a grid is written `name[height, width]`")
            }
            Rule::no_colon => expected(
                "`:` and a type",
                "write it like `size: 1..9` or `shaded[height, width]: bool`",
            ),
            Rule::no_equals if self.found == "(" => {
                expected("`=`", "a function is written `def name(a, b) = value`")
            }
            Rule::no_equals => expected("`=`", "write the name, `=`, and its value"),
            Rule::no_in => expected(
                "`in`",
                "write `for value in collection` or `for key, value in collection`",
            ),
            Rule::no_parameters => expected(
                "`(`",
                "write `def name(a, b) = value`, or `let name = value` for a constant",
            ),
            Rule::no_definition => expected(
                "`=` or `{`",
                "write `def name(a) = value` or `def name(a) { conditions }`",
            ),
            Rule::no_members => expected("`{`", "write it like `enum Colour { red, green }`"),
            Rule::no_technique => expected(
                "a name in quotes, `:` and a grade",
                "write it like `technique \"Naked pair\": medium = few_values(2)`",
            ),
            Rule::no_title => {
                expected("a title in quotes", "write it like `puzzle \"Magic square\"`")
            }
            Rule::no_format => {
                expected("a format's name", "write it like `format tatham \"name\" { … }`")
            }
            Rule::no_link_name => {
                expected("a name in quotes", "write it like `puzzlink \"name\" { number(clues) }`")
            }
            Rule::no_board => expected(
                "a kind of board",
                "write `board square`, `board hexagonal`, `board triangular` or `board cubic`",
            ),
            Rule::no_rule => {
                expected("`rule`", "write `implied rule { … }` or `drop rule \"label\"`")
            }
            Rule::no_label => expected(
                "a rule's label",
                "write it in quotes, as its genre does; or name the word that the rule calls",
            ),
            Rule::no_genre => {
                expected("a genre or a file", "write `use genre` or `use \"file.puz\"`")
            }
            Rule::no_raw => {
                expected("`\"\"\"`", "an example's text stands between two `\"\"\"` marks")
            }
            Rule::no_then => self.equals_sign().unwrap_or_else(|| match self.parent {
                Rule::if_line => {
                    expected("`{` or `then`", "write `if … { lines }` or `if … then … else …`")
                }
                _ => expected("`then`", "a choice between values is written `if … then … else …`"),
            }),
            Rule::no_else => self.equals_sign().unwrap_or_else(|| {
                self.error(
                    self.parent_start,
                    "if",
                    "this `if … then` has no `else`",
                    "needs a value either way",
                )
                .help(
                    "add `else …`; for a condition that holds only sometimes, write `… implies …`",
                )
            }),
            rule => unreachable!("{rule:?} is not a fault"),
        }
    }

    fn expected(&self, what: &str) -> Diagnostic {
        let found = match self.found {
            "" if self.at == self.builder.source.text.len() => "the file ends".to_owned(),
            "" => "the line ends".to_owned(),
            "\"" => "found a string".to_owned(),
            token => format!("found `{token}`"),
        };
        let at = if self.found.is_empty() { self.before().len() } else { self.at };
        self.error(
            at,
            self.found,
            format!("expected {what}, but {found}"),
            format!("expected {what}"),
        )
    }

    fn error(
        &self,
        at: usize,
        token: &str,
        message: impl Into<String>,
        label: impl Into<String>,
    ) -> Diagnostic {
        self.builder.error(Span::new(at, at + token.len()), message, label)
    }

    fn here(&self, message: impl Into<String>, label: impl Into<String>) -> Diagnostic {
        self.error(self.at, self.found, message, label)
    }

    /// The text up to the place, without the space just before it.
    fn before(&self) -> &str {
        self.text[..self.at].trim_end()
    }

    /// The place's line up to the place, trimmed, and where that starts.
    fn line_so_far(&self) -> (usize, &str) {
        let line = self.text[..self.at].rsplit('\n').next().unwrap_or_default().trim_start();
        (self.at - line.len(), line.trim_end())
    }

    fn odd_character(&self) -> Option<Diagnostic> {
        let character = self.found.chars().next()?;
        let (message, help) = match character {
            '“' | '”' | '„' | '‘' | '’' | '«' | '»' => (
                format!("`{character}` is a curly quote"),
                "write the straight quote `\"`; word processors curl quotes as you type, and plain text editors do not",
            ),
            '`' if self.text[self.at..].starts_with("```") => {
                ("this is a Markdown code fence".to_owned(), "delete the line")
            }
            '\'' | '`' => ("a string stands between double quotes".to_owned(), "write `\"`"),
            '\u{ff01}'..='\u{ff5e}' if !character.is_alphanumeric() => {
                let plain = char::from_u32(character as u32 - 0xfee0)?;
                let message = format!("`{character}` is a full-width character");
                return Some(self.here(message, "here").help(format!("write the plain `{plain}`")));
            }
            _ if character.is_control()
                || character.is_whitespace()
                || ('\u{200b}'..='\u{2069}').contains(&character)
                    && character.escape_debug().len() > 1 =>
            {
                (
                    format!("there is an invisible character here, U+{:04X}", character as u32),
                    "delete it",
                )
            }
            _ => return None,
        };
        Some(self.here(message, "here").help(help))
    }

    fn habit(&self) -> Option<Diagnostic> {
        // The grammar may have taken the first characters of a spelling for an operator of ours.
        let start_of = |spelling: &str| {
            (self.at.saturating_sub(spelling.len() - 1)..=self.at)
                .find(|&start| self.text.as_bytes()[start..].starts_with(spelling.as_bytes()))
        };
        let mut spellings = HABITS
            .iter()
            .flat_map(|&(spellings, fix)| spellings.iter().map(move |spelling| (spelling, fix)));
        let (start, spelling, fix) =
            spellings.find_map(|(spelling, fix)| Some((start_of(spelling)?, spelling, fix)))?;
        let is_ours = self.text[start..].starts_with("!=") && *spelling == "!";
        (!is_ours).then(|| {
            self.error(start, spelling, format!("`{spelling}` is not part of the language"), "here")
                .help(fix)
        })
    }

    fn equals_sign(&self) -> Option<Diagnostic> {
        let help = match self.parent {
            Rule::arguments | Rule::parameters => {
                "write `==` to compare, or `name: value` to name an argument"
            }
            Rule::block => "write `==` to compare, or `let name = value` to name a value",
            _ => "write `==`",
        };
        (self.found == "=").then(|| self.here("`=` does not compare", "here").help(help))
    }

    fn open_string(&self) -> Diagnostic {
        if self.parent == Rule::raw {
            return self
                .error(self.parent_start, "\"\"\"", "this `\"\"\"` is never closed", "opened here")
                .help("end the text with `\"\"\"`");
        }
        let string = &self.text[self.parent_start..self.at];
        let help = if string.contains(['”', '“']) {
            "it has a curly quote; close it with the straight quote `\"`"
        } else if string.contains("\\\"") {
            "`\\\"` is a quote inside the string; write `\\\\` for a backslash"
        } else if self.text[..self.parent_start].ends_with('{') {
            "in a string, `{` opens a hole; write `\\{` for a brace"
        } else {
            "close it with `\"` on the same line"
        };
        self.error(self.parent_start, "\"", "this string is never closed", "opened here").help(help)
    }

    fn statement(&self) -> Diagnostic {
        let word = self.found;
        let rest =
            self.text[self.at + word.len()..].lines().next().unwrap_or_default().trim_start();
        if let Some(error) = self.stray_closer() {
            return error;
        }
        let is_followed_by_operator =
            rest.starts_with(['(', '[', '=', '!', '<', '>', '+', '-', '*', '.']);
        let help = match word {
            "print" => "`print` belongs in `output { … }`".to_owned(),
            "for" | "if" => format!("`{word}` belongs in a rule: `rule {word} … {{ … }}`"),
            "else" => "`else` follows the `}` of an `output` block".to_owned(),
            _ if is_operator(word) => {
                "to continue a line, end it with the operator, or put the whole in parentheses"
                    .to_owned()
            }
            _ if !is_followed_by_operator && let Some(ours) = intended_keyword(word) => {
                format!("did you mean `{ours}`?")
            }
            _ if is_followed_by_operator => {
                "a condition belongs in a rule: `rule { … }`".to_owned()
            }
            _ if word.starts_with(|c: char| c.is_ascii_digit() || c == '.') => {
                "if this file is a puzzle's input, name the rules first: `puz RULES INPUT`"
                    .to_owned()
            }
            _ => format!("a statement starts with one of: {}", STATEMENT_WORDS.join(", ")),
        };
        self.here(format!("a statement cannot start with `{word}`"), "here").help(help)
    }

    fn stray_closer(&self) -> Option<Diagnostic> {
        matches!(self.found, ")" | "]" | "}").then(|| {
            self.here(format!("this `{}` closes nothing", self.found), "here")
                .help("remove it, or add the bracket that opens it")
        })
    }

    fn line_end(&self) -> Diagnostic {
        let (start, line) = self.line_so_far();
        let first = token(line);
        if self.parent == Rule::block && STATEMENT_WORDS.contains(&first) && line == first {
            return self
                .error(
                    self.parent_start,
                    "{",
                    format!("this `{{` is still open at the next `{first}`"),
                    "opened here",
                )
                .label(
                    self.builder.source.at(Span::new(start, start + first.len())),
                    "cannot stand inside a block",
                )
                .help("close the block with `}`");
        }
        if first == "use" && matches!(self.found, "." | "/" | "\\") {
            return self
                .here("a file's name stands in quotes", "here")
                .help("write it like `use \"my/rules.puz\"`");
        }
        if first == "find" && self.found == "=" {
            return self
                .here("an unknown has no value to start from", "here")
                .help("state its value in a rule, with `==`");
        }
        if let Some(error) = self.equals_sign().or_else(|| self.stray_closer()) {
            return error;
        }
        let last = line.rsplit(|c: char| !is_letter(c)).next().unwrap_or_default();
        let help = match self.found {
            "for" if self.parent == Rule::block => {
                "a loop is written `for … in … { … }`".to_owned()
            }
            "if" if self.parent == Rule::block => "write `if … { … }`, or `… implies …`".to_owned(),
            "," if self.parent == Rule::block => {
                "give each condition a line of its own, with no comma".to_owned()
            }
            _ if self.parent == Rule::block
                && let Some(word) =
                    nearest(last, ["for", "if", "let", "aux", "print", "assert"])
                && word != last =>
            {
                return self
                    .error(
                        start + line.len() - last.len(),
                        last,
                        format!("a line cannot start with `{last} {}`", self.found),
                        "here",
                    )
                    .help(format!("did you mean `{word}`?"));
            }
            _ => self.operator_help("put an operator before it, or start a new line"),
        };
        self.expected("the end of the line").help(help)
    }

    fn operator_help(&self, otherwise: &str) -> String {
        match nearest(self.found, ["and", "or", "implies", "iff", "in", "is", "div", "mod"]) {
            _ if self.found == "xor" => "write `a != b` for two conditions that differ".to_owned(),
            Some(word) if word != self.found && self.found.len() > 1 => {
                format!("did you mean `{word}`?")
            }
            _ => otherwise.to_owned(),
        }
    }

    fn closer(&self) -> Diagnostic {
        let opener = &self.text[self.parent_start..=self.parent_start];
        let closer = match opener {
            "(" => ")",
            "[" => "]",
            _ => "}",
        };
        if !is_closed(&self.text[self.at..], closer)
            || (self.parent == Rule::hole && matches!(self.found, "" | "\""))
        {
            let error = self.error(
                self.parent_start,
                opener,
                format!("this `{opener}` is never closed"),
                "opened here",
            );
            let end = if matches!(self.found, ")" | "]") { self.at } else { self.before().len() };
            return match self.parent {
                Rule::hole => error,
                _ => error.label(
                    self.builder.source.at(Span::new(end, end)),
                    format!("expected `{closer}`"),
                ),
            };
        }
        if let Some(error) = self.equals_sign() {
            return error;
        }
        match (self.parent, self.found) {
            (Rule::arguments | Rule::group, "for") => self
                .expected("`)`")
                .help("a comprehension stands in square brackets: `sum([x for x in …])`"),
            (Rule::list, "if") => self
                .expected("`,` or `]`")
                .help("write `[x for x in … if …]` or `if … then … else …`"),
            (Rule::subscript, ":") => {
                self.expected("`]`").help("a slice is written `a[i..j]` or `a[i..<j]`")
            }
            (Rule::group, _) if self.before().ends_with(',') => self
                .expected("`)`")
                .help("a list is written `[a, b]`, and a cell `r1c2` or `cell(row, col)`"),
            (Rule::hole, _) => self.expected("`}`"),
            (Rule::group, _) => {
                self.expected("`)`").help(self.operator_help("put an operator before it"))
            }
            (Rule::members | Rule::parameters, _) => {
                self.expected(&format!("a name, `,` or `{closer}`"))
            }
            _ => self
                .expected(&format!("`,` or `{closer}`"))
                .help(self.operator_help("put a comma or an operator before it")),
        }
    }

    fn value(&self) -> Diagnostic {
        let error = self.expected("a value");
        match self.found {
            "{" if self.before().ends_with(['=', ':', '(', ','])
                || self.before().ends_with(" in") =>
            {
                error.help("braces make blocks; a collection is written `[1, 2, 3]`")
            }
            "." if self.text[self.at..].starts_with("..") => {
                error.help("a range needs its start, as in `0..9`")
            }
            word if is_operator(word) && self.line_so_far().1.is_empty() => error.help(
                "to continue a line, end it with the operator, or put the whole in parentheses",
            ),
            "else" => error.help("`else` follows the `}` of an `if`, or the value after `then`"),
            word if is_reserved(word) => {
                error.help(format!("`{word}` is a reserved word, so it cannot be a name"))
            }
            _ => error,
        }
    }
}

fn is_letter(character: char) -> bool {
    character.is_alphanumeric() || character == '_'
}

fn is_operator(token: &str) -> bool {
    matches!(token, "and" | "or" | "implies" | "iff" | "in" | "is" | "div" | "mod")
        || matches!(token, "+" | "-" | "*" | "/" | "|" | "<" | ">" | "==" | "!=" | "<=" | ">=")
}

/// The word or symbol that `text` starts with, shortened if it is very long.
fn token(text: &str) -> &str {
    let length = match text.chars().next() {
        None | Some('\n') => 0,
        Some(first) if is_letter(first) => {
            text.chars().take_while(|&c| is_letter(c)).take(40).map(char::len_utf8).sum()
        }
        Some('=' | '!' | '<' | '>') if text[1..].starts_with('=') => 2,
        Some(first) => first.len_utf8(),
    };
    &text[..length]
}

/// Whether the first bracket that `text` closes without having opened it is `closer`.
fn is_closed(text: &str, closer: &str) -> bool {
    let mut depth = 0_usize;
    for line in text.lines() {
        if line.starts_with(char::is_alphabetic) && STATEMENT_WORDS.contains(&token(line)) {
            return false;
        }
        let code = line.split('"').step_by(2).flat_map(str::chars).take_while(|&c| c != '#');
        for character in code {
            match character {
                '(' | '[' => depth += 1,
                ')' | ']' if depth > 0 => depth -= 1,
                ')' | ']' | '{' | '}' => return closer.starts_with(character),
                _ => {}
            }
        }
    }
    false
}
