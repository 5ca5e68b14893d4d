//! Reading a solution.

use std::fmt;
use std::sync::Arc;

use super::puzzle::Instance;
use super::{Error, Picture, Value};
use crate::formats;
use crate::model::{Assignment, Model, Role};
use crate::value;

/// A value for every `find`. It has passed a checker that shares no code with the search.
///
/// ```
/// let rules = puz::Rules::from_text("find a[3]: 1..3\nrule { a[0] < a[1] < a[2] }")?;
/// let solution = rules.puzzle(&puz::Input::new())?.solve()?.expect("1 2 3 is one");
/// assert_eq!(solution.get("a"), Some([1, 2, 3].into()));
/// assert_eq!(solution.to_plain()?, "1 2 3\n");
/// assert_eq!(solution.to_json(), r#"{"a":[1,2,3]}"#);
/// # Ok::<(), puz::Error>(())
/// ```
#[derive(Clone)]
pub struct Solution {
    instance: Arc<Instance>,
    model: Arc<Model>,
    /// One for each of the model's unknowns.
    pub(super) unknowns: Vec<value::Value>,
    objective: Option<i64>,
}

impl Solution {
    pub(super) fn new(instance: &Arc<Instance>, model: &Arc<Model>, values: &Assignment) -> Self {
        Self {
            instance: Arc::clone(instance),
            model: Arc::clone(model),
            unknowns: model.unknowns.iter().map(|unknown| unknown.value.resolve(values)).collect(),
            objective: model.objective.map(|objective| values.value(objective.term)),
        }
    }

    /// The value of the `find` with this name.
    pub fn get(&self, name: &str) -> Option<Value> {
        self.finds().filter(|(each, _)| *each == name).last().map(|(_, value)| Value::of(value))
    }

    /// The name and the value of each `find`, in order.
    pub fn values(&self) -> impl Iterator<Item = (&str, Value)> {
        self.finds().map(|(name, value)| (name, Value::of(value)))
    }

    /// The value that is maximised or minimised, if the rules have one.
    pub fn objective(&self) -> Option<i64> {
        self.objective
    }

    /// What the rules' `output` block prints or, if there is none, each `find` in turn.
    pub fn to_plain(&self) -> Result<String, Error> {
        self.instance.print(|printer| printer.solved(&self.unknowns, self.objective))
    }

    /// A JSON object, from the name of each `find` to its value.
    pub fn to_json(&self) -> String {
        self.json().to_string()
    }

    pub(super) fn json(&self) -> serde_json::Value {
        self.finds().map(|(name, value)| (name, formats::to_json(value))).collect()
    }

    /// The solution on its board.
    pub fn picture(&self) -> Result<Picture, Error> {
        Ok(Picture::new(vec![self.scene()?]))
    }

    /// Two solutions of one puzzle side by side, with their differences marked.
    pub fn picture_beside(&self, other: &Solution) -> Result<Picture, Error> {
        let (mut mine, mut theirs) = (self.scene()?, other.scene()?);
        mine.highlight_differences(&mut theirs);
        Ok(Picture::new(vec![mine, theirs]))
    }

    /// Where another solution of the puzzle differs, as the rules would write it: `digit[r1c2]`.
    pub fn differences(&self, other: &Solution) -> Vec<String> {
        let mut names = Vec::new();
        let pairs = self.model.unknowns.iter().zip(self.unknowns.iter().zip(&other.unknowns));
        for (unknown, (mine, theirs)) in pairs.filter(|(unknown, _)| unknown.role == Role::Answer) {
            match (mine.as_collection(), theirs.as_collection()) {
                (Some(mine), Some(theirs)) if unknown.is_indexed => {
                    let entries = mine.entries().zip(theirs.items());
                    let differing = entries.filter(|((_, mine), theirs)| mine != theirs);
                    names.extend(differing.map(|((key, _), _)| format!("{}[{key}]", unknown.name)));
                }
                _ if mine != theirs => names.push(unknown.name.clone()),
                _ => {}
            }
        }
        names
    }

    fn finds(&self) -> impl Iterator<Item = (&str, &value::Value)> {
        let unknowns = self.model.unknowns.iter().zip(&self.unknowns);
        let finds = unknowns.filter(|(unknown, _)| unknown.role == Role::Answer);
        finds.map(|(unknown, value)| (unknown.name.as_str(), value))
    }

    /// Without a board, what `output` says is often the point, so it is shown too if it says more.
    fn scene(&self) -> Result<crate::render::Scene, Error> {
        let mut scene = self.instance.scene(&self.model, &self.unknowns, self.objective, false)?;
        if scene.boards.is_empty() {
            let (plain, shown) = (self.to_plain()?, scene.lines.join(" "));
            let words: rustc_hash::FxHashSet<&str> = shown.split_whitespace().collect();
            let is_objective =
                |word: &str| word.parse().ok() == self.objective && self.objective.is_some();
            if plain.split_whitespace().any(|word| !words.contains(word) && !is_objective(word)) {
                scene.lines.push(String::new());
                scene.lines.extend(plain.lines().map(String::from));
            }
        }
        Ok(scene)
    }
}

/// As [`Solution::to_json`].
impl serde::Serialize for Solution {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.json().serialize(serializer)
    }
}

/// Solutions are equal when their `find`s are.
impl PartialEq for Solution {
    fn eq(&self, other: &Self) -> bool {
        self.finds().eq(other.finds())
    }
}

impl Eq for Solution {}

impl fmt::Debug for Solution {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_map().entries(self.values()).finish()
    }
}
