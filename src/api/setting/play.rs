//! What a player is told of their [entries](Answer::from_entries), without being told the solution.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::sketch::Shown;
use super::writing::Writing;
use super::{Answer, Explanation, Question, RuleInstance};
use crate::api::{Error, Location, Puzzle, Solution, Value};
use crate::model::Model;
use crate::render::Scene;
use crate::setter::{self, Entries, Entry, Known, Part};
use crate::value::{self, UnknownKind};

impl Answer {
    /// An unfinished answer, from [entries](crate::Candidates) by name. A list of values is pencil marks.
    pub fn from_entries<'a>(entries: impl IntoIterator<Item = (&'a str, Value)>) -> Answer {
        let named = entries.into_iter().map(|(name, value)| (name, serde_json::json!(value)));
        let text = serde_json::json!({ "entries": serde_json::Value::from_iter(named) });
        Answer(crate::diagnostic::Source::new("answer", text.to_string()))
    }
}

impl Puzzle {
    /// The names of the entries that the clues state, such as a given digit. A player does not write those.
    pub fn printed_entries(&self) -> Result<Vec<String>, Error> {
        let Question { model, instance, .. } = &Question::named(self)?;
        let entries = Entries::of(model);
        let printed = setter::printed(model, &entries, &instance.givens);
        Ok(printed.into_iter().map(|(entry, _)| entries[entry].name(model)).collect())
    }

    /// The solution that a player's entries are, if they are one. As on paper, an entry that is left open
    /// has the value that is drawn as nothing: no shading, no line, no wall. It may not be a best one.
    ///
    /// ```
    /// use puz::{Answer, Rules};
    ///
    /// let puzzle = Rules::genre("nurikabe")?.read("1 3\n2 - -")?;
    /// let shading = |cell| Answer::from_entries([(cell, true.into())]);
    /// assert!(puzzle.solved_by(&shading("sea[r1c3]"))?.is_some());
    /// assert!(puzzle.solved_by(&shading("sea[r1c2]"))?.is_none());
    /// # Ok::<(), puz::Error>(())
    /// ```
    pub fn solved_by(&self, answer: &Answer) -> Result<Option<Solution>, Error> {
        let question = Question::named(self)?;
        let (model, writing) = (&question.model, question.writing(answer)?);
        let scene = self.instance.scene(model, &crate::render::blanks(model), None, true)?;
        let printed = setter::printed(model, &writing.entries, &self.instance.givens);
        let Some(known) = filled_in(model, &writing, &scene, &printed) else { return Ok(None) };
        let found = setter::completion(&question.context, model, &known);
        let found = found.map_err(|error| question.error(error))?;
        Ok(found.map(|found| Solution::new(&self.instance, model, &found)))
    }

    /// The rule instances that a player's entries break as they stand, each by itself. Unlike
    /// [`Puzzle::check_partial`], it does not look ahead, and so gives nothing away.
    pub fn broken_by(&self, answer: &Answer) -> Result<Option<Explanation>, Error> {
        let question = Question::named(self)?;
        let (model, writing) = (&question.model, question.writing(answer)?);
        let known = Vec::from_iter(writing.known(model));
        let breaches =
            setter::evident_breaches(&question.context, model, &self.instance.givens, &known);
        let breaches = breaches.map_err(|error| question.error(error))?;
        let instances = Vec::from_iter(breaches.iter().flat_map(|it| it.instances.iter().copied()));
        let shown = Shown::Written(Arc::from(writing.values(model)));
        let mut explanation = Explanation::new(&question, shown, &instances);
        let mut misfits = Vec::new();
        for breach in &breaches {
            explanation.add_known(&writing.entries, &breach.entries);
            misfits.extend(
                breach.entries.first().filter(|_| breach.instances.is_empty()).map(|it| it.0),
            );
        }
        for (position, value) in &writing.said {
            let entry = &writing.entries[*position];
            let is_piece = model.unknowns[entry.unknown].kind == UnknownKind::Placement;
            if !is_piece && entry.code_of(model, value).is_none() {
                explanation.add_entry(&writing.entries, *position, value.clone());
                misfits.push(*position);
            }
        }
        explanation.rules.extend(misfits.into_iter().map(|position| {
            let entry = &writing.entries[position];
            RuleInstance {
                label: format!("{} does not fit the type of its `find`", entry.name(model)),
                location: Some(Location::of(&model.unknowns[entry.unknown].place)),
            }
        }));
        Ok((!explanation.rules.is_empty()).then_some(explanation))
    }
}

impl Question {
    fn writing(&self, answer: &Answer) -> Result<Writing, Error> {
        Writing::read(&self.model, answer)?
            .ok_or_else(|| Error::usage("a player's answer is made by `Answer::from_entries`"))
    }
}

/// A value for each entry that is neither printed nor constant, unless one has none or a misfit.
fn filled_in(
    model: &Model,
    writing: &Writing,
    scene: &Scene,
    printed: &[Known],
) -> Option<Vec<Known>> {
    let mut known = Vec::from_iter(writing.known(model));
    if known.len() < writing.said.len() {
        return None;
    }
    let settled = FxHashSet::from_iter(known.iter().chain(printed).map(|it| it.0));
    let covered = FxHashSet::from_iter(
        writing.said.iter().filter(|it| it.1 == value::Value::Bool(true)).map(|it| it.0),
    );
    let holder = |entry: &Entry| (entry.unknown, entry.position);
    let gaps = writing.entries.iter().enumerate().filter_map(|(at, entry)| match entry.part {
        Part::Cover(vertex) if !covered.contains(&at) => Some((holder(entry), vertex)),
        _ => None,
    });
    let gaps = FxHashSet::from_iter(gaps);
    for (position, entry) in writing.entries.iter().enumerate() {
        if settled.contains(&position) || entry.variables(model).next().is_none() {
            continue;
        }
        let code = match entry.part {
            Part::Joint(a, b) => {
                entry.flag([a, b].iter().all(|&end| !gaps.contains(&(holder(entry), end))))
            }
            Part::Cover(_) => entry.flag(false),
            Part::Step(_) => None,
            Part::Whole => {
                let bare = scene.bare_values(&model.unknowns[entry.unknown].name);
                bare.iter().find_map(|value| entry.code_of(model, value))
            }
        };
        known.push((position, code?));
    }
    Some(known)
}
