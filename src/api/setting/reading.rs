//! Which form an answer is in: the `find`s in order, or the text that `plain` prints.

use std::sync::Arc;

use super::{Answer, Question, Writing};
use crate::api::puzzle::blanks;
use crate::api::{Error, ErrorKind, Solution};
use crate::diagnostic::{Diagnostic, Kind};
use crate::engine::Budget;
use crate::formats::printed::{Claim, Forms, Printed, Reading};
use crate::formats::read_answer;
use crate::model::Role;
use crate::setter::claims::{self, MOST_COMPARED, Stated};
use crate::value::Condition;

/// The conflicts allowed for each solution whose text is compared with an answer that reads without it.
const COMPARISON_BUDGET: Budget = Budget(10_000);

/// An answer as plain text.
enum Plain {
    /// With whether its tokens alone show that it fits the form.
    Read(Stated, bool),
    /// Why it fits none of the forms, the likeliest first.
    Unfit(Vec<Diagnostic>),
    /// It fits, but says too little or contradicts itself.
    Unsound(Diagnostic),
}

impl Question {
    /// Reads an answer. From now on the model has whatever that says besides its values.
    pub(super) fn take_answer(
        &mut self,
        answer: &Answer,
        is_partial: bool,
    ) -> Result<Stated, Error> {
        if is_partial && let Some(writing) = Writing::read(&self.model, answer)? {
            let stated = self.state(answer, &writing)?;
            self.model = Arc::clone(&stated.model);
            return Ok(stated);
        }
        let marked = if is_partial { self.without_marks(answer)? } else { None };
        let mut stated =
            self.read_answer(marked.as_ref().map_or(answer, |it| &it.0), is_partial)?;
        if let Some((_, marks)) = marked {
            stated.model = Question::with_marks(&stated.model, answer, marks)?;
        }
        self.model = Arc::clone(&stated.model);
        Ok(stated)
    }

    pub(super) fn read_answer(&self, answer: &Answer, is_partial: bool) -> Result<Stated, Error> {
        let (finds, text) =
            (self.read_finds(answer, is_partial), Printed::new(&answer.0, is_partial));
        if text.is_json() && finds.is_ok() {
            return finds.map_err(Error::new);
        }
        let templates = self.instance.print(|printer| printer.templates(&self.model))?;
        let mut forms = Forms::new(&self.model, templates);
        let (is_finds, has_height) = (forms.is_finds, forms.has_height_of(&text));
        if is_finds && finds.is_ok() {
            return finds.map_err(Error::new);
        }
        let plain = match forms.read(&self.model, &text) {
            Ok(reading) => self.decode(forms, &reading, is_partial)?,
            Err(_) if text.is_json() => Plain::Unfit(Vec::new()),
            Err(errors) if forms.has_plain() => Plain::Unfit(errors),
            Err(errors) => self.compare(forms, &text, finds.as_ref().ok(), errors)?,
        };
        match (finds, plain) {
            (Ok(finds), Plain::Read(plain, is_evident)) => {
                self.choose(finds, plain, is_evident, &text)
            }
            (Ok(stated), _) | (_, Plain::Read(stated, _)) => Ok(stated),
            (Err(_), Plain::Unsound(error)) => Err(Error::new(error)),
            (Err(error), Plain::Unfit(mut errors)) => {
                // The form that it was meant to be in most likely goes wrong last.
                // Running out of text is no progress where the text is as long as plain text is.
                let ran_out = error.labels.first().is_some_and(|it| it.place.text().is_empty());
                if is_finds || errors.is_empty() || !(ran_out && has_height) {
                    errors.insert(if is_finds { 0 } else { errors.len() }, error);
                }
                let reach = |error: &Diagnostic| {
                    let places = error.labels.iter().map(|label| &label.place);
                    places
                        .filter(|it| Arc::ptr_eq(&it.source, &answer.0))
                        .map(|it| it.span.start)
                        .next()
                };
                let furthest = errors.into_iter().rev().max_by_key(reach).expect("there is one");
                Err(Error::new(furthest.or_undecodable()))
            }
        }
    }

    fn read_finds(&self, answer: &Answer, is_partial: bool) -> Result<Stated, Diagnostic> {
        let (model, mut values) = (Arc::clone(&self.model), blanks(&self.model));
        let finds = model.unknowns.iter().zip(&mut values).filter(|it| it.0.role == Role::Answer);
        for ((_, value), given) in finds.zip(read_answer(&model, &answer.0, is_partial)?.givens) {
            *value = given.value;
        }
        Ok(Stated::new(model, values, is_partial))
    }

    fn decode(&self, forms: Forms, reading: &Reading, is_partial: bool) -> Result<Plain, Error> {
        let (model, own) = (forms.finish(&self.model), self.model.nodes.len());
        let stated = claims::decode(&self.context, model, own, reading, is_partial);
        self.outcome(stated, reading.claims.iter().all(|claim| claim.is_direct))
    }

    fn outcome(
        &self,
        stated: Result<Stated, Diagnostic>,
        is_evident: bool,
    ) -> Result<Plain, Error> {
        match stated {
            Ok(stated) => Ok(Plain::Read(stated, is_evident)),
            Err(error) if error.kind == Kind::Input => Ok(Plain::Unsound(error)),
            Err(error) => Err(self.error(error)),
        }
    }

    /// Where `output` cannot be run on unknowns: compares the text with what it prints for each solution.
    fn compare(
        &self,
        forms: Forms,
        text: &Printed,
        finds: Option<&Stated>,
        errors: Vec<Diagnostic>,
    ) -> Result<Plain, Error> {
        if finds.map_or(Ok(false), |finds| self.is_possible(finds))? {
            return Ok(Plain::Unfit(errors));
        }
        let (model, words) = (&self.model, |text: &str| text.split_whitespace().count());
        let (mut agreeing, mut is_alike, mut failure) = (Vec::new(), false, None);
        let budget = if finds.is_some() { COMPARISON_BUDGET } else { Budget::UNLIMITED };
        let is_all = claims::first_solutions(&self.context, model, budget, &mut |solution| {
            match Solution::new(&self.instance, model, &solution).to_plain() {
                Ok(own) if text.agrees_with(model, &own) => agreeing.push(solution),
                Ok(own) => is_alike |= words(&own) == words(text.place.text()),
                Err(error) => failure = Some(error),
            }
        });
        let is_all = is_all.map_err(|error| self.error(error))?;
        if let Some(error) = failure.filter(|it| finds.is_none() || it.kind() == ErrorKind::Stopped)
        {
            return Err(error);
        }
        match &agreeing[..] {
            [first, others @ ..] if is_all || !text.is_partial => {
                self.outcome(claims::shared_by(model, first, others, text.is_partial), true)
            }
            [] if !is_alike => Ok(Plain::Unfit(errors)),
            _ if is_all => {
                let (condition, place) = (Condition::FALSE, text.place.clone());
                let claims = vec![Claim { condition, place, cell: None, is_direct: false }];
                self.decode(forms, &Reading { claims, ..Reading::default() }, text.is_partial)
            }
            _ => {
                let message = format!(
                    "this `output` is read only by comparing it with each solution, and there are over {MOST_COMPARED}"
                );
                let error =
                    Diagnostic::new(Kind::Input, message).label(text.place.clone(), "not read");
                Ok(Plain::Unsound(error.help("write the `find`s in order, or as JSON")))
            }
        }
    }

    /// One of two readings, if that does not decide the verdict by a guess.
    fn choose(
        &self,
        finds: Stated,
        plain: Stated,
        is_evident: bool,
        text: &Printed,
    ) -> Result<Stated, Error> {
        let known = finds.known();
        let is_same = known.is_some() && known == plain.known();
        if !is_same && !is_evident && !self.is_possible(&plain)? {
            return Ok(finds);
        }
        if is_same || text.is_declared || known.is_none_or(|known| known.is_empty()) {
            return Ok(plain);
        }
        let is_plain_possible = self.is_possible(&plain)?;
        // Two unfinished answers lead to different hints, even if both are right.
        if self.is_possible(&finds)? == is_plain_possible && !(text.is_partial && is_plain_possible)
        {
            return Ok(plain);
        }
        let message = "the answer can be read in two ways, with different meanings";
        let error = Diagnostic::new(Kind::Input, message)
            .label(text.place.clone(), "as `--format plain` prints it, or as the `find`s in order")
            .help("for the first, start it with a line `plain`; for the second, write it as JSON");
        Err(Error::new(error))
    }

    fn is_possible(&self, stated: &Stated) -> Result<bool, Error> {
        stated.is_possible(&self.context).map_err(|error| self.error(error))
    }
}
