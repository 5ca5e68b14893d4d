//! What pest finds in a text, as a flat list. `build.rs` shares this file, and packs the lists of
//! the built-in files, since running pest would be half the work of a small puzzle.

use pest::Parser;
use pest::error::InputLocation;

use super::{Grammar, Rule};

/// One match of a rule. The tokens inside it come straight after it.
#[derive(Clone, Copy)]
pub struct Token {
    pub rule: Rule,
    pub start: u32,
    pub end: u32,
    /// How many tokens it spans, itself included.
    pub size: u32,
}

/// A token's four fields, of 16 bits each.
pub type Packed = [u8; 8];

/// The tokens of a file, or the offset at which pest gave up.
pub fn tokenize(text: &str) -> Result<Vec<Token>, usize> {
    let pairs = Grammar::parse(Rule::file, text).map_err(|error| match error.location {
        InputLocation::Pos(at) | InputLocation::Span((at, _)) => at,
    })?;
    let (mut tokens, mut open) = (Vec::new(), Vec::new());
    for event in pairs.tokens() {
        let count = tokens.len();
        match event {
            pest::Token::Start { rule, pos } => {
                open.push(count);
                tokens.push(Token { rule, start: pos.pos() as u32, end: 0, size: 0 });
            }
            pest::Token::End { pos, .. } => {
                let first = open.pop().expect("a token starts before it ends");
                (tokens[first].end, tokens[first].size) =
                    (pos.pos() as u32, (count - first) as u32);
            }
        }
    }
    Ok(tokens)
}

impl Token {
    #[allow(dead_code, reason = "only `build.rs` packs")]
    pub fn pack(self) -> Packed {
        let rules = Rule::all_rules();
        let rule = rules.iter().position(|&rule| rule == self.rule).unwrap_or(rules.len()) as u32;
        let fields = [rule, self.start, self.end, self.size];
        let fields = fields.map(|it| u16::try_from(it).expect("a built-in file is under 64 KB"));
        std::array::from_fn(|byte| fields[byte / 2].to_le_bytes()[byte % 2])
    }

    #[allow(dead_code, reason = "`build.rs` does not unpack")]
    pub fn unpack(bytes: &Packed) -> Token {
        let [rule, start, end, size] =
            [0, 2, 4, 6].map(|at| u32::from(u16::from_le_bytes([bytes[at], bytes[at + 1]])));
        let rule = Rule::all_rules().get(rule as usize).copied().unwrap_or(Rule::EOI);
        Token { rule, start, end, size }
    }
}
