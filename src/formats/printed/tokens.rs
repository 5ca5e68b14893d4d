//! When a word of a template is a given token.

use std::collections::BTreeMap;

use crate::board::Direction;
use crate::compile::printer::template::{Atom, Group, Word};
use crate::compile::printer::typed::JOINER;
use crate::formats::lexicon::{cell, integer};
use crate::model::Builder;
use crate::value::{Condition, Domain, Type, Value};

/// How plain text shows a blank, a cell that is not shaded, and a vertex with no line.
pub const NOTHING: &str = "-";
/// The same in an unfinished answer, where a blank is open.
pub const KNOWN_NOTHING: &str = "0";
/// The usual token of a hole.
const HOLE: &str = "#";
/// The most bytes of an unknown that runs together with others.
const LONGEST_ATOM: usize = 64;
/// The most values of an unknown that may have pencil marks.
const MOST_MARKED: u64 = 10_000;
/// The most tokens that an error lists.
const MOST_LISTED: usize = 12;

pub struct Tokens<'a> {
    pub builder: &'a mut Builder,
    pub groups: &'a [Group],
    pub is_partial: bool,
}

/// What one token says.
pub struct Said<'t> {
    pub holds: Condition,
    /// A group, a position in it, and the token there.
    pub members: Vec<(usize, usize, &'t str)>,
    /// Whether it has the cell's echo, if there is one.
    pub has_echo: Option<bool>,
}

/// Only a token that nothing is spelt as exactly may be in another case or order, or another blank.
#[derive(Clone, Copy, PartialEq)]
enum Fit {
    Exact,
    Loose,
}

pub fn is_blank(token: &str) -> bool {
    matches!(token, "" | "-" | "." | "_")
}

fn is_nothing(token: &str) -> bool {
    is_blank(token) || token == KNOWN_NOTHING
}

impl Tokens<'_> {
    /// What it means that the word is there and is this token, if it can be.
    pub fn word<'t>(&mut self, word: &Word, token: &'t str) -> Option<Said<'t>> {
        let is_hole = word.atoms.is_empty() && token == HOLE;
        let mut said = if is_hole || (self.is_partial && is_blank(token)) {
            Said::that(Condition::TRUE)
        } else if word.is_shared || word.atoms.len() == 1 {
            let parts: Vec<&str> = token.split(JOINER).collect();
            let is_joined = word.is_shared && parts.len() > 1 && !parts.contains(&"");
            self.shared(word, &[token])
                .or_else(|| self.shared(word, is_joined.then_some(&parts)?))
                .or_else(|| self.shared(word, is_nothing(token).then_some(&[])?))?
        } else {
            Said::that(self.run_together(word, token))
        };
        let present = self.presence(word);
        said.holds = self.builder.and(said.holds, present);
        (said.holds != Condition::FALSE).then_some(said)
    }

    /// When the words that are there are these tokens. Any may be passed over at the `gaps` among those.
    pub fn sequence(&mut self, words: &[&Word], tokens: &[&str], gaps: &[usize]) -> Condition {
        self.align(words.len(), tokens.len(), |this, word, from| {
            let said = tokens.get(from).and_then(|token| this.word(words[word], token));
            let taken =
                said.filter(|said| said.members.is_empty()).map(|said| (from + 1, said.holds));
            let passed =
                if gaps.contains(&from) { Condition::TRUE } else { !this.presence(words[word]) };
            [(from, passed)].into_iter().chain(taken).collect()
        })
    }

    /// What a word may be, for an error.
    pub fn describe(&self, word: &Word) -> Option<String> {
        if !word.is_shared && word.atoms.len() > 1 {
            return None;
        }
        let mut options = Vec::new();
        for (_, atom) in &word.atoms {
            match atom {
                Atom::Text(text) | Atom::Echo(text) => options.push(format!("`{text}`")),
                Atom::Value(value, ty) => self.list_options(value, ty, &mut options),
                Atom::PieceCell(..) => options.push("a cell".into()),
                Atom::Exits(ways) => {
                    let open = ways.iter().filter(|way| way.1 != Condition::FALSE);
                    let names: Vec<_> = open.map(|way| way.0.name()).collect();
                    options.extend(
                        (!names.is_empty()).then(|| format!("exits among {}", names.join(" "))),
                    );
                    options.push(format!("`{NOTHING}`"));
                }
                Atom::Member(group, _) => match &self.groups[*group] {
                    Group::Inside { token, .. } => {
                        options.extend([token, NOTHING].map(|it| format!("`{it}`")))
                    }
                    _ => options.push("a region's number".into()),
                },
            }
        }
        options.extend(word.atoms.is_empty().then(|| format!("`{NOTHING}`")));
        let mut listed: Vec<String> = Vec::new();
        for mut option in options {
            if self.is_partial && option == format!("`{NOTHING}`") {
                option = format!("`{KNOWN_NOTHING}` for nothing");
            }
            if listed.len() <= MOST_LISTED && !listed.contains(&option) {
                listed.push(if listed.len() < MOST_LISTED { option } else { "…".into() });
            }
        }
        listed.extend(self.is_partial.then(|| "`.` while it is open".into()));
        let last = listed.pop()?;
        Some(if listed.is_empty() { last } else { format!("{} or {last}", listed.join(", ")) })
    }

    fn presence(&mut self, word: &Word) -> Condition {
        match word.is_optional() {
            true => self.builder.any(word.atoms.iter().map(|atom| atom.0)),
            false => Condition::TRUE,
        }
    }

    /// Gives each part to the first atom that can be it. The other atoms are blank, or open if a part is.
    fn shared<'t>(&mut self, word: &Word, parts: &[&'t str]) -> Option<Said<'t>> {
        let (atoms, is_partial) = (&word.atoms, self.is_partial);
        let mut taken: Vec<Option<(&str, Condition)>> = vec![None; atoms.len()];
        let is_open = |part: &&str| is_partial && is_blank(part);
        for &part in parts.iter().filter(|part| !is_open(part)) {
            let tries =
                [Fit::Exact, Fit::Loose].map(|fit| (0..atoms.len()).map(move |at| (fit, at)));
            let (at, holds) = tries.into_iter().flatten().find_map(|(fit, at)| {
                let holds =
                    taken[at].is_none().then(|| self.atom(&atoms[at].1, part, fit, atoms.len()))?;
                (holds != Condition::FALSE).then_some((at, holds))
            })?;
            taken[at] = Some((part, holds));
        }
        let mut said = Said::that(Condition::TRUE);
        for ((_, atom), taken) in atoms.iter().zip(taken) {
            let (token, holds) = match (taken, atom) {
                (_, Atom::Echo(_)) => {
                    said.has_echo = Some(taken.is_some());
                    continue;
                }
                (Some(taken), _) => taken,
                _ if parts.iter().any(is_open) => continue,
                _ => match self.any_fit(atom, NOTHING) {
                    Condition::FALSE if is_partial => continue,
                    Condition::FALSE => return None,
                    holds => (NOTHING, holds),
                },
            };
            said.holds = self.builder.and(said.holds, holds);
            if let &Atom::Member(group, position) = atom {
                said.members.push((group, position, token));
            }
        }
        Some(said)
    }

    /// When the atoms, with nothing between them, are the token.
    fn run_together(&mut self, word: &Word, token: &str) -> Condition {
        self.align(word.atoms.len(), token.len(), |this, position, from| {
            let (guard, atom) = &word.atoms[position];
            let longest = if let Atom::Text(text) = atom { text.len() } else { LONGEST_ATOM };
            let mut steps = vec![(from, !*guard)];
            for to in from + 1..=token.len().min(from + longest) {
                let holds = match token.get(from..to) {
                    Some(part) if this.is_partial && is_blank(part) => Condition::TRUE,
                    Some(part) => this.any_fit(atom, part),
                    None => continue,
                };
                steps.push((to, this.builder.and(*guard, holds)));
            }
            steps
        })
    }

    /// When some items in turn use up a length. `steps` says how far one can lead from where it starts, and when.
    fn align(
        &mut self,
        items: usize,
        length: usize,
        mut steps: impl FnMut(&mut Self, usize, usize) -> Vec<(usize, Condition)>,
    ) -> Condition {
        let mut reached = vec![(0, Condition::TRUE)];
        for item in 0..items {
            let mut ways = BTreeMap::<usize, Vec<Condition>>::new();
            for (from, so_far) in reached {
                for (to, holds) in steps(self, item, from) {
                    let way = self.builder.and(so_far, holds);
                    if way != Condition::FALSE {
                        ways.entry(to).or_default().push(way);
                    }
                }
            }
            reached = ways.into_iter().map(|(to, ways)| (to, self.builder.any(ways))).collect();
        }
        reached.into_iter().find(|end| end.0 == length).map_or(Condition::FALSE, |end| end.1)
    }

    fn any_fit(&mut self, atom: &Atom, token: &str) -> Condition {
        match self.atom(atom, token, Fit::Exact, 1) {
            Condition::FALSE => self.atom(atom, token, Fit::Loose, 1),
            holds => holds,
        }
    }

    /// When an atom, of which its cell has `count`, is the token.
    fn atom(&mut self, atom: &Atom, token: &str, fit: Fit, count: usize) -> Condition {
        match atom {
            Atom::Text(text) | Atom::Echo(text) => Condition::constant(fit.accepts(text, token)),
            Atom::Value(value, ty) => match self.value(value, ty, token, fit) {
                Condition::FALSE if self.is_partial && fit == Fit::Loose => {
                    self.pencil_marks(value, ty, token).unwrap_or(Condition::FALSE)
                }
                holds => holds,
            },
            Atom::PieceCell(piece, position) => {
                let Some(cell) = cell(token).filter(|cell| cell.layer == 0) else {
                    return Condition::FALSE;
                };
                let mut ways = Vec::new();
                for (form, shape) in (0..).zip(piece.forms.iter()) {
                    let Some((down, across)) = shape.offsets().nth(*position) else { continue };
                    let way = [
                        self.builder.equals(piece.form, form),
                        self.builder.equals(piece.top, i64::from(cell.row) - i64::from(down)),
                        self.builder.equals(piece.left, i64::from(cell.col) - i64::from(across)),
                    ];
                    ways.push(self.builder.all(way));
                }
                self.builder.any(ways)
            }
            Atom::Exits(ways) => {
                let taken = if fit.accepts(NOTHING, token) {
                    Some(Vec::new())
                } else {
                    exits(ways, token, fit)
                };
                let Some(taken) = taken else { return Condition::FALSE };
                // The loose end of a line that is being drawn may go on.
                let is_loose_end = self.is_partial && taken.len() == 1;
                let stated = ways.iter().filter(|way| !is_loose_end || taken.contains(&way.0));
                self.builder.all(stated.map(|(way, holds)| holds.negated_if(!taken.contains(way))))
            }
            Atom::Member(group, _) => Condition::constant(match &self.groups[*group] {
                Group::Inside { token: inside, .. } => {
                    fit.accepts(inside, token) || fit.accepts(NOTHING, token)
                }
                _ => count == 1 || token == NOTHING || integer(token).is_some(),
            }),
        }
    }

    fn value(&mut self, value: &Value, ty: &Type, token: &str, fit: Fit) -> Condition {
        let is_it = |known: &Value| fit.accepts(&ty.spell(known), token);
        match value {
            Value::Condition(holds) => {
                let truths = [false, true].into_iter().filter(|&truth| is_it(&Value::Bool(truth)));
                self.builder.any(truths.map(|truth| holds.negated_if(!truth)))
            }
            Value::Number(number) => {
                let spelt = ty.spellings().filter_map(|own| own.0.as_int());
                let numbers = spelt.chain(integer(token)).filter(|&it| is_it(&Value::Int(it)));
                let ways: Vec<_> = numbers.map(|it| self.builder.equals(number.term, it)).collect();
                let is_equal = self.builder.any(ways);
                self.builder.and(number.defined, is_equal)
            }
            Value::Choice(choice) => {
                let mut ways = Vec::new();
                for (position, option) in (0..).zip(choice.options.items()) {
                    let holds = self.value(option, ty, token, fit);
                    if holds != Condition::FALSE {
                        let is_picked = self.builder.equals(choice.selector, position);
                        ways.push(self.builder.and(is_picked, holds));
                    }
                }
                let is_equal = self.builder.any(ways);
                self.builder.and(choice.defined, is_equal)
            }
            _ => Condition::constant(is_it(value)),
        }
    }

    /// When the value is among those that a token lists: `{3,5,7}`, or `357` if each is one character.
    fn pencil_marks(&mut self, value: &Value, ty: &Type, token: &str) -> Option<Condition> {
        let inner = token.strip_prefix('{').and_then(|rest| rest.strip_suffix('}'));
        let (term, options): (_, Vec<(i64, String)>) = match value {
            Value::Number(number) => {
                let domain =
                    Some(self.builder.domain(number.term)).filter(|it| it.size() <= MOST_MARKED)?;
                (number.term, domain.values().map(|it| (it, ty.spell(&Value::Int(it)))).collect())
            }
            Value::Choice(choice) => (
                choice.selector,
                (0..).zip(choice.options.items().iter().map(|it| ty.spell(it))).collect(),
            ),
            _ => return None,
        };
        let marks = match inner.unwrap_or(token) {
            list if options.iter().all(|it| it.1.chars().count() == 1) && !list.contains(',') => {
                Vec::from_iter(list.matches(|_| true))
            }
            list => inner.map(|_| list.split(',').collect())?,
        };
        let meant =
            |mark: &&str| options.iter().find(|it| Fit::Loose.accepts(&it.1, mark)).map(|it| it.0);
        let allowed = Domain::from_values(marks.iter().map(meant).collect::<Option<Vec<_>>>()?);
        (allowed.size() == marks.len() as u64).then(|| self.builder.within(term, &allowed))
    }

    fn list_options(&self, value: &Value, ty: &Type, options: &mut Vec<String>) {
        let quoted = |known: Value| format!("`{}`", ty.spell(&known));
        match value {
            Value::Condition(_) => options.extend([true, false].map(Value::Bool).map(quoted)),
            Value::Number(number) => {
                let (min, max) = self.builder.bounds(number.term);
                options.push(format!(
                    "from {} to {}",
                    quoted(Value::Int(min)),
                    quoted(Value::Int(max))
                ));
            }
            Value::Choice(choice) => {
                choice.options.items().iter().for_each(|it| self.list_options(it, ty, options))
            }
            _ => options.push(quoted(value.clone())),
        }
    }
}

impl Said<'_> {
    fn that(holds: Condition) -> Self {
        Said { holds, members: Vec::new(), has_echo: None }
    }
}

impl Fit {
    fn accepts(self, printed: &str, token: &str) -> bool {
        printed == token
            || self == Fit::Loose
                && (printed.to_lowercase() == token.to_lowercase()
                    || (is_blank(printed) || printed == "false") && is_nothing(token)
                    || (printed, token) == ("true", "1")
                    || sorted_exits(printed).is_some_and(|it| Some(it) == sorted_exits(token)))
    }
}

/// The sides that a token names, in any order: `sn`, `e-nw`.
fn exits(ways: &[(Direction, Condition)], token: &str, fit: Fit) -> Option<Vec<Direction>> {
    let token = if fit == Fit::Loose { token.to_lowercase() } else { token.to_owned() };
    let side =
        |name: &str| Direction::named(name).filter(|way| ways.iter().any(|own| own.0 == *way));
    let mut taken = Vec::new();
    for part in token.split('-') {
        let letters = || part.matches(|_| true).map(side).collect::<Option<Vec<_>>>();
        taken.extend(side(part).map(|way| vec![way]).or_else(letters).filter(|it| !it.is_empty())?);
    }
    taken.sort_unstable();
    taken.is_sorted_by(|a, b| a < b).then_some(taken)
}

/// The names in a token that may be exits, as an `output` block prints them.
fn sorted_exits(token: &str) -> Option<Vec<Direction>> {
    let mut ways: Vec<Direction> = match token.contains('-') {
        true => token.split('-').map(Direction::named).collect::<Option<_>>()?,
        false => token.matches(|_| true).map(Direction::named).collect::<Option<_>>()?,
    };
    ways.sort_unstable();
    Some(ways)
}
