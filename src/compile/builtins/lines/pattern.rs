//! Regular expressions over words, as automata (Thompson, 1968).

use rustc_hash::FxHashSet;

use crate::compile::fault::{Fault, Outcome};

const MOST_STATES: usize = 1_000_000;
const MOST_NESTED_GROUPS: usize = 100;
const SIGNS: &str = ".[]()|*+?^'";
const ACCEPT: usize = 0;

pub struct Pattern<'a> {
    classes: Vec<Class<'a>>,
    states: Vec<State>,
    start: usize,
}

/// Some words or, if negated, all others.
struct Class<'a> {
    words: Vec<&'a str>,
    is_negated: bool,
}

enum State {
    Accept,
    Read {
        class: usize,
        next: usize,
    },
    /// Goes on to any of these without reading.
    Fork(Vec<usize>),
}

enum Tree {
    Class(usize),
    Sequence(Vec<Tree>),
    Alternatives(Vec<Tree>),
    Repeat { item: Box<Tree>, min: usize, max: Option<usize> },
}

impl<'a> Pattern<'a> {
    /// The automaton is right for lines of at most `longest` words.
    pub fn parse(text: &'a str, longest: usize) -> Outcome<Self> {
        let mut parser = Parser { text, rest: text, classes: Vec::new(), longest };
        let tree = parser.alternatives(0)?;
        if !parser.rest.is_empty() {
            return Err(parser.fault("has a `)` that closes nothing"));
        }
        let mut pattern = Self { classes: parser.classes, states: vec![State::Accept], start: 0 };
        pattern.start = pattern.build(&tree, ACCEPT)?;
        Ok(pattern)
    }

    /// Refuses a word that looks like values run together, or like `x{2}` once its hole is filled.
    pub fn check_spacing(&self, alphabet: &FxHashSet<&str>) -> Outcome<()> {
        let is_value = |word: &str| alphabet.contains(word);
        for &word in self.classes.iter().flat_map(|class| &class.words) {
            if is_value(word) || word.parse::<i64>().is_ok_and(|n| n.to_string() == word) {
                continue;
            }
            let stem = word.trim_end_matches(|c: char| c.is_ascii_digit());
            let characters: Vec<String> = word.chars().map(String::from).collect();
            let help = if word.len() > 1 && characters.iter().all(|each| is_value(each)) {
                format!("put spaces between values: `{}`", characters.join(" "))
            } else if is_value(stem) {
                format!("to repeat a value, write `{stem}^{}`", &word[stem.len()..])
            } else {
                continue;
            };
            let message = format!("the pattern has `{word}`, which nothing in the line can be");
            return Err(Fault::mistake(message).help(help));
        }
        Ok(())
    }

    pub fn size(&self) -> usize {
        self.states.len()
    }

    pub fn starts(&self) -> Vec<usize> {
        self.closure(self.start).0
    }

    /// The states after a word, and how many were looked at.
    pub fn next(&self, state: usize, word: &str) -> (Vec<usize>, usize) {
        let admits = |class: &Class| class.words.contains(&word) != class.is_negated;
        match self.states[state] {
            State::Read { class, next } if admits(&self.classes[class]) => self.closure(next),
            _ => (Vec::new(), 0),
        }
    }

    pub fn accepts(&self, state: usize) -> bool {
        state == ACCEPT
    }

    fn closure(&self, state: usize) -> (Vec<usize>, usize) {
        let (mut pending, mut seen, mut found) = (vec![state], FxHashSet::default(), Vec::new());
        while let Some(state) = pending.pop() {
            match &self.states[state] {
                _ if !seen.insert(state) => {}
                State::Fork(ways) => pending.extend(ways),
                _ => found.push(state),
            }
        }
        (found, seen.len())
    }

    /// Adds the states of a tree, which go on to `next`, and gives the first.
    fn build(&mut self, tree: &Tree, mut next: usize) -> Outcome<usize> {
        match tree {
            &Tree::Class(class) => self.add(State::Read { class, next }),
            Tree::Sequence(items) => {
                items.iter().rev().try_fold(next, |next, item| self.build(item, next))
            }
            Tree::Alternatives(ways) => {
                let firsts =
                    ways.iter().map(|way| self.build(way, next)).collect::<Outcome<_>>()?;
                self.add(State::Fork(firsts))
            }
            Tree::Repeat { item, min, max } => {
                let exit = next;
                if max.is_none() {
                    next = self.add(State::Fork(Vec::new()))?;
                    self.states[next] = State::Fork(vec![self.build(item, next)?, exit]);
                }
                for _ in *min..max.unwrap_or(0) {
                    let once_more = self.build(item, next)?;
                    next = self.add(State::Fork(vec![once_more, exit]))?;
                }
                (0..*min).try_fold(next, |next, _| self.build(item, next))
            }
        }
    }

    fn add(&mut self, state: State) -> Outcome<usize> {
        if self.states.len() == MOST_STATES {
            return Err(Fault::limit(format!(
                "with its repeats written out, the pattern is past the limit of {MOST_STATES} items"
            )));
        }
        self.states.push(state);
        Ok(self.states.len() - 1)
    }
}

struct Parser<'a> {
    text: &'a str,
    rest: &'a str,
    classes: Vec<Class<'a>>,
    longest: usize,
}

impl<'a> Parser<'a> {
    fn alternatives(&mut self, depth: usize) -> Outcome<Tree> {
        if depth > MOST_NESTED_GROUPS {
            return Err(Fault::limit(format!(
                "the pattern's groups lie within each other past the limit of {MOST_NESTED_GROUPS} deep"
            )));
        }
        let mut ways = Vec::new();
        loop {
            let mut items = Vec::new();
            while !matches!(self.peek(), None | Some('|' | ')')) {
                let item = self.item(depth)?;
                items.push(self.repeated(item)?);
            }
            ways.push(Tree::Sequence(items));
            if !self.take("|") {
                return Ok(Tree::Alternatives(ways));
            }
        }
    }

    fn item(&mut self, depth: usize) -> Outcome<Tree> {
        let class = if self.take("(") {
            let group = self.alternatives(depth + 1)?;
            return if self.take(")") { Ok(group) } else { Err(self.fault("lacks a `)`")) };
        } else if self.take(".") {
            Class { words: Vec::new(), is_negated: true }
        } else if self.take("[") {
            let mut class = Class { words: Vec::new(), is_negated: self.take("^") };
            while !self.take("]") {
                class.words.push(self.word()?);
            }
            class
        } else {
            Class { words: vec![self.word()?], is_negated: false }
        };
        self.classes.push(class);
        Ok(Tree::Class(self.classes.len() - 1))
    }

    fn repeated(&mut self, item: Tree) -> Outcome<Tree> {
        let (min, max) = if self.take("*") {
            (0, None)
        } else if self.take("+") {
            (1, None)
        } else if self.take("?") {
            (0, Some(1))
        } else if self.take("^") {
            let min = self.count().ok_or_else(|| self.fault("needs a count after `^`"))?;
            match self.rest.strip_prefix("..") {
                None => (min, Some(min)),
                Some(rest) => {
                    self.rest = rest;
                    (min, self.count())
                }
            }
        } else {
            return Ok(item);
        };
        if max.is_some_and(|max| max < min) {
            return Err(self.fault("has a range of counts that runs backwards"));
        }
        // No line tells apart the counts that are beyond its length.
        let (min, max) = (min.min(self.longest + 1), max.filter(|&max| max <= self.longest));
        Ok(Tree::Repeat { item: Box::new(item), min, max })
    }

    fn count(&mut self) -> Option<usize> {
        let end = self.rest.find(|c: char| !c.is_ascii_digit()).unwrap_or(self.rest.len());
        let digits;
        (digits, self.rest) = self.rest.split_at(end);
        (end > 0).then(|| digits.parse().unwrap_or(usize::MAX))
    }

    fn word(&mut self) -> Outcome<&'a str> {
        let word;
        (word, self.rest) = match self.peek() {
            None => return Err(self.fault("lacks a `]`")),
            Some('\'') => (self.rest[1..].split_once('\''))
                .ok_or_else(|| self.fault("has a `'` that is never closed"))?,
            Some(sign) if SIGNS.contains(sign) => {
                return Err(self
                    .fault(&format!("has `{sign}` where a value should be"))
                    .help(format!("if it is a value, write it as '{sign}'")));
            }
            Some(_) => {
                let end = self.rest.find(|c: char| c.is_whitespace() || SIGNS.contains(c));
                self.rest.split_at(end.unwrap_or(self.rest.len()))
            }
        };
        Ok(word)
    }

    fn peek(&mut self) -> Option<char> {
        self.rest = self.rest.trim_start();
        self.rest.chars().next()
    }

    fn take(&mut self, sign: &str) -> bool {
        self.rest.trim_start().strip_prefix(sign).map(|rest| self.rest = rest).is_some()
    }

    fn fault(&self, problem: &str) -> Fault {
        let read = self.text[..self.text.len() - self.rest.len()].chars().count();
        Fault::mistake(format!("the pattern {problem}"))
            .label(format!("at character {} of this pattern", read + 1))
    }
}
