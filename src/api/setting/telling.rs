//! A step as sentences, in order.

use super::phrases::{Phrases, listed};
use crate::board::Cell;
use crate::model::{Model, Pattern};
use crate::setter::{Argument, Confinement, Deductions, Link, Note, Step};
use crate::value::NodeId;

/// What stands for a rule past the model's instances.
pub const OBJECTIVE: &str = "The objective has its best value";
/// A sentence names so many rules, and so many combinations.
const MOST_RULES: usize = 4;
const MOST_COMBINATIONS: usize = 5;

pub struct Teller<'a> {
    pub model: &'a Model,
    pub phrases: &'a Phrases,
    pub deductions: &'a Deductions,
}

/// The premises of a link that are worth saying and marking. The rest go without saying, as that the
/// other cells of a row are filled.
pub fn told(link: &Link<Note>) -> Vec<Note> {
    let mut given = link.given.clone();
    match link.argument {
        Argument::LastPlace(..) | Argument::NoPlace(..) => {
            given.retain(|note| note.known().is_none())
        }
        Argument::Confined(_) | Argument::Search => given.clear(),
        _ => {}
    }
    given
}

impl Teller<'_> {
    pub fn sentences(&self, step: &Step) -> Vec<String> {
        let Some(supposed) = step.supposed else {
            return step.links.iter().flat_map(|link| self.direct(link)).collect();
        };
        let mut sentences = vec![format!("Suppose {}.", self.facts(&[supposed], &[]))];
        for link in step.links.iter().filter(|link| link.argument != Argument::LastValue) {
            let (rules, reasons) = (self.rules(&link.rules), self.reasons(link));
            let reasons = if reasons.is_empty() { reasons } else { format!(", since {reasons}") };
            let follows = self.facts(&link.follows, &self.cells(link));
            sentences.push(match (link.follows.is_empty(), rules.is_empty()) {
                (false, true) => format!("Then {follows}{reasons}."),
                (false, false) => format!("Then {follows}{reasons} ({rules})."),
                (true, true) => format!("That cannot be{reasons}."),
                (true, false) => format!("That breaks “{rules}”{reasons}."),
            });
        }
        sentences.push(format!("So {}.", self.facts(&step.follows, &[])));
        sentences
    }

    /// What follows. Of candidates, it is those that go.
    pub fn conclusion(&self, step: &Step) -> String {
        match &step.links[..] {
            [.., last]
                if step.supposed.is_none()
                    && step.follows.iter().all(|it| it.known().is_none()) =>
            {
                self.facts(&last.follows, &[])
            }
            _ => self.facts(&step.follows, &[]),
        }
    }

    /// The places of a step's conclusions.
    pub fn place(&self, step: &Step) -> String {
        listed(step.follows.iter().map(|note| self.phrases.place(note.entry())).collect(), "and")
    }

    fn facts(&self, notes: &[Note], near: &[Cell]) -> String {
        let clauses = self.phrases.clauses(notes, near);
        let has_lists =
            clauses.iter().any(|clause| clause.contains(" and ") || clause.contains(" or "));
        listed(clauses, "and\n").replace(" and\n ", if has_lists { ", and " } else { " and " })
    }

    fn direct(&self, link: &Link<Note>) -> Vec<String> {
        let follows = self.facts(&link.follows, &self.cells(link));
        let sentence = |rules: &[usize], text: String| match self.rules(rules) {
            rules if rules.is_empty() => format!("{}.", capitalised(&text)),
            rules => format!("{}: {text}.", capitalised(&rules)),
        };
        match (&link.argument, self.reasons(link)) {
            (Argument::Confined(confinement), _) => {
                let (needs, limits): (Vec<usize>, Vec<usize>) =
                    link.rules.iter().partition(|rule| confinement.needing.contains(rule));
                let (need, result) = self.confinement(confinement);
                match confinement.pattern {
                    Pattern::Overlap => vec![
                        sentence(&needs, need),
                        sentence(&limits, format!("{result}, so {follows}")),
                    ],
                    _ => vec![sentence(&link.rules, format!("{need} {result}, so {follows}"))],
                }
            }
            (Argument::LastValue, given) if given.is_empty() => {
                vec![format!("So {follows}, as nothing else is left.")]
            }
            (Argument::LastValue, given) => vec![format!("Already {given}, so {follows}.")],
            (_, reasons) if reasons.is_empty() => {
                vec![sentence(&link.rules, format!("so {follows}"))]
            }
            (_, reasons) => vec![sentence(&link.rules, format!("{reasons}, so {follows}"))],
        }
    }

    fn rules(&self, rules: &[usize]) -> String {
        let label = |&rule: &usize| {
            self.model.instances.get(rule).map_or(OBJECTIVE, |it| &it.label).to_owned()
        };
        let mut labels = Vec::from_iter(rules.iter().map(label));
        labels.dedup();
        if labels.len() > MOST_RULES {
            let more = labels.split_off(MOST_RULES - 1).len();
            labels.push(format!("and {more} more rules"));
        }
        labels.join("; ")
    }

    fn cells(&self, link: &Link<Note>) -> Vec<Cell> {
        let instances = link.rules.iter().filter_map(|&rule| self.model.instances.get(rule));
        instances.flat_map(|instance| instance.cells.iter().copied()).collect()
    }

    /// The premises of a link, and its argument.
    fn reasons(&self, link: &Link<Note>) -> String {
        let (given, argument) =
            (self.facts(&told(link), &self.cells(link)), self.argument(&link.argument));
        match given.is_empty() || argument.is_empty() {
            true => given + &argument,
            false => format!("{given}; {argument}"),
        }
    }

    fn value(&self, node: NodeId, value: i64) -> String {
        let entry = self.deductions.entry_at(node);
        entry.map_or_else(|| "a value".into(), |entry| self.phrases.value(entry, value))
    }

    fn argument(&self, argument: &Argument) -> String {
        let fixed = match argument {
            &Argument::LastPlace(node, value) => {
                return format!("{} has no other place", self.value(node, value));
            }
            &Argument::NoPlace(node, value) => {
                return format!("{} has no place left", self.value(node, value));
            }
            Argument::Ways(1) => "there is only one way to fill it in",
            Argument::Ways(ways) => return format!("the {ways} ways to fill it in agree"),
            Argument::Combinations(sets) if sets.is_empty() => "no numbers make up the total",
            Argument::Combinations(sets) if sets.len() > MOST_COMBINATIONS => {
                return format!("{} sets of numbers can make up the total", sets.len());
            }
            Argument::Combinations(sets) => {
                let sum = |set: &Vec<i64>| Vec::from_iter(set.iter().map(i64::to_string)).join("+");
                return format!(
                    "only {} can make up the total",
                    listed(sets.iter().map(sum).collect(), "or")
                );
            }
            Argument::CutOff(cells, _) if cells.is_empty() => "no part may be cut off",
            Argument::CutOff(cells, count) => {
                let more = (*count > cells.len()).then(|| format!("{} more", count - cells.len()));
                let cells = cells.iter().map(Cell::to_string).chain(more).collect();
                return format!("{} must not be cut off", listed(cells, "and"));
            }
            Argument::Rectangles(cell, 1) => {
                return format!("only one rectangle fits around {cell}");
            }
            Argument::Rectangles(cell, count) => {
                return format!("the {count} rectangles that fit around {cell} agree");
            }
            Argument::OnlyRectangle(source, cell) => {
                return format!("only the rectangle of {source} can reach {cell}");
            }
            Argument::NoRectangle(cell) => return format!("no rectangle can hold {cell}"),
            Argument::Search => "no short argument helps, but a search finds that all else fails",
            Argument::TooFar => "each number must be within reach of the next",
            Argument::Layouts => "every layout that fits agrees",
            Argument::GoesOn => "a line must go on",
            Argument::DeadEnd => "a line cannot run into a dead end",
            Argument::Branch => "a line cannot branch",
            Argument::ClosesEarly => "the loop must not close early",
            Argument::Closed => "the loop is closed",
            Argument::Cycle => "no loop may close",
            Argument::WrongEnds => "ends that differ must not be joined",
            Argument::Full => "the region is complete",
            Argument::TooLarge => "the region must not grow too large",
            Argument::TooSmall => "the region could not reach its size",
            Argument::OneExit => "the region must grow, and has only one way out",
            Argument::TwoMarks => "two of them must not share a region",
            Argument::NoMark => "a region would be shut in without one",
            Argument::OutOfReach => "no region can reach that far",
            Argument::OneRegion => "they are joined by another way",
            Argument::TwoRegions => "the two regions are apart",
            Argument::Corner => "a rectangle has no inward corner",
            Argument::Plain | Argument::Taken | Argument::LastValue | Argument::Confined(_) => "",
        };
        fixed.into()
    }

    /// What is needed, and what that does to the limits.
    fn confinement(&self, confinement: &Confinement) -> (String, String) {
        let Confinement { pattern, needed, candidates, .. } = confinement;
        let entries =
            candidates.iter().filter_map(|it| Some((self.deductions.entry_at(it.0)?, it.1)));
        let each_once = |mut items: Vec<(i64, String)>| {
            items.sort_unstable();
            items.dedup();
            Vec::from_iter(items.into_iter().map(|item| item.1))
        };
        let places =
            each_once(entries.clone().map(|it| (it.0 as i64, self.phrases.place(it.0))).collect());
        let values =
            each_once(entries.clone().map(|it| (it.1, self.phrases.value(it.0, it.1))).collect());
        let is_flag = entries.clone().any(|it| self.deductions.entries[it.0].flag(true).is_some());
        match pattern {
            Pattern::FewValues => (
                format!("{} can only be {}", listed(places, "and"), listed(values, "or")),
                "and use those up".into(),
            ),
            Pattern::FewPlaces => (
                format!("{} can only go in {}", listed(values, "and"), listed(places, "or")),
                "and fill those".into(),
            ),
            Pattern::Overlap if values.len() == 1 && !is_flag => {
                let result = format!("that leaves no other {}", values[0]);
                (format!("{} can only go in {}", values[0], listed(places, "or")), result)
            }
            Pattern::Overlap => {
                let notes = Vec::from_iter(
                    entries.map(|(entry, value)| Note::Is((entry, Note::code(value)))),
                );
                let options = self.phrases.clauses(&notes, &[]).join("; ");
                (
                    format!("at least {needed} of these must hold: {options}"),
                    "that is all there is room for".into(),
                )
            }
        }
    }
}

/// With a capital, unless it starts with a name such as `r1c2` or `x`.
pub fn capitalised(text: &str) -> String {
    const OPENINGS: [&str; 12] =
        ["row", "column", "the", "a", "no", "one", "only", "so", "there", "step", "each", "every"];
    match text.split_once(' ') {
        Some((first, rest))
            if OPENINGS.contains(&first)
                && !rest.starts_with(['=', '<', '>', '!', '+', '-', '*'])
                && !rest.starts_with("is ") =>
        {
            text[..1].to_uppercase() + &text[1..]
        }
        _ => text.into(),
    }
}
