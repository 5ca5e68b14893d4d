//! A step as sentences, in order.

use super::phrases::{Phrases, listed};
use crate::board::Cell;
use crate::model::{Model, Pattern};
use crate::setter::{Argument, Confinement, Deductions, Link, Note, Step};
use crate::value::NodeId;

/// What stands for a rule past the model's instances.
pub const OBJECTIVE: &str = "The objective has its best value";
const TYPES: &str = "The types of the unknowns allow nothing else";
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
            let (rules, (since, harm)) = (self.rules(&link.rules), self.reasons(link));
            sentences.push(if link.follows.is_empty() {
                let lead = if rules.is_empty() {
                    "That cannot be".into()
                } else {
                    format!("That breaks “{rules}”")
                };
                let reasons = Vec::from_iter(
                    since.into_iter().chain(harm.map(|it| format!("this would {it}"))),
                );
                format!(
                    "{lead}{}{}.",
                    if reasons.is_empty() { "" } else { ": " },
                    reasons.join(", and ")
                )
            } else {
                let since = since.map(|it| format!(", since {it}")).unwrap_or_default();
                let rules = if rules.is_empty() { rules } else { format!(" ({rules})") };
                format!(
                    "Then {}{since}{}{rules}.",
                    self.facts(&link.follows, &self.cells(link)),
                    otherwise(harm)
                )
            });
        }
        sentences.push(format!("So {}.", self.conclusion(step)));
        sentences
    }

    pub fn conclusion(&self, step: &Step) -> String {
        let near = Vec::from_iter(step.links.iter().flat_map(|link| self.cells(link)));
        self.facts(&step.follows, if step.supposed.is_some() { &[] } else { &near })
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
            (Argument::LastValue, (None, _)) => {
                vec![format!("So {follows}, as nothing else is left.")]
            }
            (Argument::LastValue, (Some(given), _)) => {
                vec![format!("Already {given}, so {follows}.")]
            }
            (_, (None, harm)) => {
                let rules =
                    if link.rules.is_empty() { TYPES.into() } else { self.rules(&link.rules) };
                vec![format!("{}, so {follows}{}.", capitalised(&rules), otherwise(harm))]
            }
            (_, (Some(since), harm)) => {
                vec![sentence(&link.rules, format!("{since}, so {follows}{}", otherwise(harm)))]
            }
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

    /// The premises of a link with its argument, and the harm that it avoids.
    fn reasons(&self, link: &Link<Note>) -> (Option<String>, Option<String>) {
        let is_own = |note: &Note| {
            link.argument != Argument::LastValue
                && link.follows.iter().any(|it| it.entry() == note.entry())
        };
        let (own, others): (Vec<Note>, Vec<Note>) = told(link).into_iter().partition(is_own);
        let own = self.facts(&own, &[]).replace(" is ", " was ").replace(" are ", " were ");
        let mut reasons = vec![
            self.facts(&others, &self.cells(link)),
            own,
            self.argument(&link.argument, link.follows.is_empty()),
        ];
        reasons.retain(|reason| !reason.is_empty());
        ((!reasons.is_empty()).then(|| reasons.join(", and ")), harm(&link.argument))
    }

    fn value(&self, node: NodeId, value: i64) -> String {
        let entry = self.deductions.entry_at(node);
        entry.map_or_else(|| "a value".into(), |entry| self.phrases.value(entry, value))
    }

    /// Nothing, if the rule says it all or if [`harm`] does.
    fn argument(&self, argument: &Argument, is_broken: bool) -> String {
        let fixed = match argument {
            &Argument::LastPlace(node, value) => {
                return format!("{} has no other place", self.value(node, value));
            }
            &Argument::NoPlace(node, value) => {
                return format!("{} has no place left", self.value(node, value));
            }
            Argument::Ways(1) => "there is only one way to fill it in",
            Argument::Ways(ways) => return format!("there are {ways} ways to fill it in"),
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
            Argument::Rectangle(first, last) => {
                return format!("only the rectangle from {first} to {last} fits");
            }
            Argument::Rectangles(cell, count) => {
                return format!("only {count} rectangles fit around {cell}");
            }
            Argument::OnlyRectangle(source, cell) => {
                return format!("only the rectangle of {source} can reach {cell}");
            }
            Argument::NoRectangle(cell) => return format!("no rectangle can hold {cell}"),
            Argument::Search => "no short argument helps, but a search finds that all else fails",
            Argument::TooFar => "each number must be within reach of the next",
            Argument::Taken if is_broken => "one value would be there twice",
            Argument::Layouts if is_broken => "no layout fits",
            Argument::Layouts => "the layouts that fit agree",
            Argument::GoesOn => "a line must go on",
            Argument::Closed => "the loop is closed",
            Argument::Full => "the region is complete",
            Argument::OneExit => "the region has only one way to grow",
            Argument::OutOfReach => "no region can reach that far",
            Argument::OneRegion => "they are joined by another way",
            Argument::TwoRegions => "the two regions are apart",
            _ => "",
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
                (self.phrases.some_of(*needed, &notes), "that leaves room for no more".into())
            }
        }
    }
}

/// What would happen, to follow "this would".
fn harm(argument: &Argument) -> Option<String> {
    let fixed = match argument {
        Argument::CutOff(cells, _) if cells.is_empty() => "cut a part off",
        Argument::CutOff(cells, count) => {
            let more = (*count > cells.len()).then(|| format!("{} more", count - cells.len()));
            let cells = cells.iter().map(Cell::to_string).chain(more).collect();
            return Some(format!("cut off {}", listed(cells, "and")));
        }
        Argument::DeadEnd => "lead the line into a dead end",
        Argument::Branch => "make the line branch",
        Argument::ClosesEarly => "close the loop early",
        Argument::Cycle => "close a loop",
        Argument::WrongEnds => "join ends that differ",
        Argument::TooLarge => "make the region too large",
        Argument::TooSmall => "leave the region no room to reach its size",
        Argument::TwoMarks => "put two in one region",
        Argument::NoMark => "shut in a region that has none",
        Argument::Corner => "give a rectangle an inward corner",
        _ => return None,
    };
    Some(fixed.into())
}

fn otherwise(harm: Option<String>) -> String {
    harm.map(|harm| format!("; anything else would {harm}")).unwrap_or_default()
}

/// With a capital, unless it starts with a name such as `r1c2` or `x`.
pub fn capitalised(text: &str) -> String {
    const OPENINGS: [&str; 12] =
        ["row", "column", "the", "a", "no", "one", "only", "so", "there", "step", "each", "at"];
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
