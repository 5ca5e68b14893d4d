//! A puzzle that is being set: changing its givens, keeping it, and drawing it whatever its state.

use std::sync::Arc;

use super::input::to_json;
use super::puzzle::blanks;
use super::setting::Writing;
use super::{Answer, Error, Picture, Puzzle, Rules, Value};
use crate::diagnostic::{Diagnostic, Kind};
use crate::formats::fit::{self, Fitted, Saved};
use crate::formats::{self, read_answer};
use crate::model::{Model, Role};

impl Rules {
    /// The puzzle that keeps all that fits of what [`Puzzle::save`] gave, perhaps under other rules.
    /// Its [notes](Puzzle::notes) say what was lost.
    ///
    /// Any other entry is blank, whatever its type, so that sizes alone give an empty board. A
    /// question is an [`ErrorKind::Input`](super::ErrorKind::Input) until the entries that need a
    /// value have one.
    pub fn restore(&self, saved: &str) -> Result<Puzzle, Error> {
        let saved = serde_json::from_str(saved)
            .map_err(|error| Error::usage(format!("this is not a saved puzzle: {error}")))?;
        let fitted = fit::fit(&self.program, saved).map_err(Error::new)?;
        let empty = formats::Instance { givens: Vec::new(), notes: Vec::new(), variant: None };
        Ok(Puzzle::new(self.clone(), empty).with_fitted(fitted))
    }
}

impl Puzzle {
    /// Changes one entry of a given. The key may also be as it prints, such as `"r1c2"`. A blank
    /// erases the entry. A list of any length, such as one of cages, grows by the key just past its
    /// end. After an error the puzzle is as it was.
    ///
    /// ```
    /// use puz::{Cell, Rules, Value};
    ///
    /// let mut puzzle = Rules::genre("sudoku")?.restore(r#"{"height": 4, "width": 4}"#)?;
    /// puzzle.set_entry("clues", Cell { row: 0, col: 1 }, 3)?;
    /// assert_eq!(puzzle.count()?, 288 / 4);
    /// assert!(puzzle.set_entry("clues", "r1c1", 5).is_err());
    /// puzzle.set_entry("clues", "r1c2", Value::Blank)?;
    /// assert_eq!(puzzle.count()?, 288);
    /// # Ok::<(), puz::Error>(())
    /// ```
    pub fn set_entry(
        &mut self,
        given: &str,
        key: impl Into<Value>,
        value: impl Into<Value>,
    ) -> Result<(), Error> {
        let (own, mut saved) =
            ((&*self.instance.rules.program, &*self.instance.givens), self.saved());
        fit::write_entry(own, &mut saved, given, &to_json(&key.into()), to_json(&value.into()))
            .map_err(Error::new)?;
        self.refit(saved, &[given])
    }

    /// Replaces whole givens, such as the sizes or a setting. The others keep what still fits, and
    /// the [notes](Puzzle::notes) say what was lost. After an error the puzzle is as it was.
    pub fn set<'a, V: Into<Value>>(
        &mut self,
        givens: impl IntoIterator<Item = (&'a str, V)>,
    ) -> Result<(), Error> {
        let (mut saved, mut names) = (self.saved(), Vec::new());
        for (name, value) in givens {
            saved.insert(name.into(), to_json(&value.into()));
            names.push(name);
        }
        self.refit(saved, &names)
    }

    /// As [`Puzzle::to_json`], without the givens that the rules would work out again. It is what
    /// [`Rules::restore`] reads, and a finished puzzle's is also an input.
    pub fn save(&self) -> String {
        serde_json::Value::from(self.saved()).to_string()
    }

    /// The board, for whoever sets or solves the puzzle. Unlike [`Puzzle::picture`] it applies no
    /// rule, so it is quick and shows a puzzle that the rules refuse. It leaves room for margins that
    /// are blank. The answer, which may be unfinished, is JSON, the `find`s in order, or a player's
    /// [entries](Answer::from_entries).
    pub fn sketch(&self, answer: Option<&Answer>) -> Result<Picture, Error> {
        let model = self.declared()?;
        let writing = answer.map_or(Ok(None), |answer| Writing::read(&model, answer))?;
        let mut values = writing.as_ref().map_or_else(|| blanks(&model), |it| it.values(&model));
        if let Some(answer) = answer.filter(|_| writing.is_none()) {
            let read = read_answer(&model, answer.source(), true).map_err(Error::new)?;
            let finds =
                model.unknowns.iter().zip(&mut values).filter(|it| it.0.role == Role::Answer);
            finds.zip(read.givens).for_each(|((_, value), given)| *value = given.value);
        }
        let mut scene = self.instance.scene(&model, &values, None, true)?;
        writing.iter().for_each(|writing| writing.annotate(&model, &mut scene));
        scene.make_room();
        Ok(Picture::new(vec![scene]))
    }

    /// A model of the unknowns alone.
    pub(super) fn declared(&self) -> Result<Model, Error> {
        let (stop, instance) = (self.control().stop, &self.instance);
        let should_stop =
            |size: crate::compile::Footprint| stop.is_due_with_model(size.model_bytes);
        let model = instance.rules.program.declare(&instance.givens, &should_stop);
        model.map_err(|error| Error::new(error).under(&stop))
    }

    pub(super) fn check_is_finished(&self) -> Result<(), Error> {
        let Some(entry) = &self.instance.gap else { return Ok(()) };
        Err(Error::new(Diagnostic::new(Kind::Input, format!("`{entry}` has no value yet"))))
    }

    fn saved(&self) -> Saved {
        fit::save(&self.instance.rules.program, &self.instance.givens)
    }

    fn refit(&mut self, saved: Saved, changed: &[&str]) -> Result<(), Error> {
        let mut fitted = fit::fit(&self.instance.rules.program, saved).map_err(Error::new)?;
        if let Some((_, error)) = fitted.misfits.iter().find(|it| changed.contains(&&*it.0)) {
            return Err(Error::new(error.clone()));
        }
        for (given, before) in fitted.givens.iter_mut().zip(self.instance.givens.iter()) {
            given.alphabet = before.alphabet;
        }
        *self = self.with_fitted(fitted);
        Ok(())
    }

    fn with_fitted(&self, Fitted { givens, misfits, gap }: Fitted) -> Puzzle {
        let note = |(name, error): (String, Diagnostic)| {
            Diagnostic::new(Kind::Note, format!("`{name}` is not kept whole: {}", error.message))
        };
        let mut puzzle = self.with_givens(givens);
        let instance = Arc::make_mut(&mut puzzle.instance);
        (instance.notes, instance.gap) = (misfits.into_iter().map(note).collect(), gap);
        puzzle
    }
}
