//! An answer in the form that `plain` prints, read back.
//!
//! A [`Template`] is the printed text with unknowns in place of its tokens. It comes from the `output`
//! block, or else from the types (`typed`). `matcher` lays an answer over it, and each token becomes a
//! [`Claim`] about the unknowns (`tokens`, `relations`). A line may also be given as a `drawing`.

mod drawing;
mod matcher;
mod relations;
mod tokens;
mod typed;

use std::sync::Arc;

use super::foreign::unfenced;
use super::lexicon::shortened;
use super::text::fields::{is_divider, is_space};
use crate::board::Cell;
use crate::compile::printer::Templates;
use crate::compile::printer::template::Template;
use crate::diagnostic::{Diagnostic, Kind, Place, Source};
use crate::model::{Builder, Model};
use crate::value::{Condition, NodeId, Value};
use drawing::Drawing;

/// First lines that say that plain text follows: the verdicts that come before a solution, and one for people.
const LEADS: [&str; 5] = ["unique", "several", "stopped", "best so far", "plain"];

/// The ways in which an answer to one puzzle may be printed.
pub struct Forms {
    /// The model's nodes, and those that the templates add.
    builder: Builder,
    /// `None` if the text cannot be worked out on unknowns.
    plain: Option<Template>,
    /// The grids of the types with every line as exits, where `plain` has something else.
    exits: Option<Template>,
    drawing: Option<Drawing>,
    /// Whether the plain text is just the values of the `find`s in order.
    pub is_finds: bool,
}

/// An answer's text, without a fence or a verdict around it.
pub struct Printed {
    pub place: Place,
    /// Whether a first line said that it is plain text.
    pub is_declared: bool,
    pub is_partial: bool,
}

/// What an answer says.
#[derive(Default)]
pub struct Reading {
    pub claims: Vec<Claim>,
    /// The labels of each `find` of regions, by its position among the unknowns.
    pub regions: Vec<(usize, Value)>,
    /// The unknowns that are written as labels, which tell only which of them are equal.
    pub labelled: Vec<NodeId>,
    /// Whether the form shows nothing of the `find`s but the objective.
    pub is_vague: bool,
}

/// What one token says, or several that can be read only together.
pub struct Claim {
    pub condition: Condition,
    pub place: Place,
    pub cell: Option<Cell>,
    /// Whether it simply spells some values. If such claims clash, the text is at fault, whatever the rules.
    pub is_direct: bool,
}

impl Forms {
    pub fn new(model: &Model, Templates { mut builder, sheet, output }: Templates) -> Forms {
        let sheet = sheet.as_ref();
        let is_finds = output.is_none() && sheet.is_some_and(typed::is_finds);
        let exits = sheet.and_then(|sheet| typed::with_exits(sheet, output.is_some()));
        let exits = exits.map(|sheet| typed::template(&mut builder, &sheet));
        let plain = output.unwrap_or_else(|| Some(typed::template(&mut builder, sheet?)));
        let [plain, exits] = [plain, exits].map(|it| it.filter(|it| it.is_faithful(model)));
        Forms { builder, plain, exits, drawing: sheet.and_then(Drawing::of), is_finds }
    }

    pub fn has_plain(&self) -> bool {
        self.plain.is_some()
    }

    /// The most lines that `plain` prints, and whether it always prints so many.
    pub fn height(&self) -> Option<(usize, bool)> {
        self.plain.as_ref().map(|plain| (plain.lines().len(), plain.has_fixed_height()))
    }

    /// Whether a text has as many lines as some form, with its first or without.
    pub fn has_height_of(&self, text: &Printed) -> bool {
        let lines = text.place.text().lines().filter(|line| !line.trim().is_empty()).count();
        let mut heights = self.plain.iter().chain(&self.exits).map(|it| it.lines().len());
        lines > 1 && heights.any(|height| height == lines || height == lines + 1)
    }

    /// The reading in the first form that fits, or else why each does not, the likeliest first.
    pub fn read(&mut self, model: &Model, text: &Printed) -> Result<Reading, Vec<Diagnostic>> {
        let mut errors = Vec::new();
        let mut templates = [&self.plain, &self.exits];
        if text.is_partial {
            // An `output` block may print exits too, but only these know that a lone one is a loose end.
            templates.reverse();
        }
        for template in templates.into_iter().flatten() {
            match matcher::read(&mut self.builder, model, template, text) {
                Ok(reading) => return Ok(reading),
                Err(error) => errors.insert(if text.is_partial { 0 } else { errors.len() }, error),
            }
        }
        match self.drawing.as_ref().and_then(|drawing| drawing.read(model, text)) {
            Some(drawn) => drawn.map_err(|error| vec![error]),
            None => Err(errors),
        }
    }

    /// The model with the nodes that claims are made of.
    pub fn finish(self, model: &Model) -> Model {
        let Model { nodes, bounds, .. } = self.builder.finish();
        Model { nodes, bounds, ..model.clone() }
    }
}

impl Printed {
    pub fn new(source: &Arc<Source>, is_partial: bool) -> Printed {
        let whole = unfenced(&source.whole()).unwrap_or_else(|| source.whole());
        let lead = whole.text().trim_start_matches(is_space).split_once('\n');
        match lead.filter(|(first, rest)| LEADS.contains(&first.trim()) && !rest.trim().is_empty())
        {
            Some((_, rest)) => {
                Printed { place: source.place_of(rest), is_declared: true, is_partial }
            }
            None => Printed { place: whole.clone(), is_declared: false, is_partial },
        }
    }

    pub fn is_json(&self) -> bool {
        super::json::is_object(self.place.text().trim_start())
    }

    /// Whether it is this known text, but for the entries that it leaves open.
    pub fn agrees_with(&self, model: &Model, known: &str) -> bool {
        let mut template = Template::default();
        template.text(known, Condition::TRUE);
        matcher::read(&mut Builder::default(), model, &template, self).is_ok()
    }

    fn error(&self, part: &str, message: impl Into<String>, label: &str) -> Diagnostic {
        Diagnostic::new(Kind::Input, message).label(self.place.source.place_of(part), label)
    }

    /// Where more text would follow.
    fn end(&self) -> &str {
        let text = self.place.text().trim_end();
        &text[text.len()..]
    }
}

/// Where the first of several answers may end.
pub struct Ends {
    /// After a JSON object, or else at a line that parts answers.
    pub evident: Option<usize>,
    /// After each of its first lines that are not empty, not counting a verdict.
    pub of_lines: Vec<usize>,
}

pub fn starts_answer(line: &str) -> bool {
    !line.trim().is_empty() && !is_divider(line)
}

pub fn answer_ends(text: &str, most_lines: usize) -> Ends {
    if super::json::is_object(text) {
        let end = super::json::first(text).map_or(text.len(), str::len);
        return Ends { evident: Some(end), of_lines: vec![end] };
    }
    let end = |line: &str| line.as_ptr().addr() + line.len() - text.as_ptr().addr();
    let lines = || text.split_inclusive('\n');
    let has_lead = lines().next().is_some_and(|first| LEADS.contains(&first.trim()));
    let filled = lines().skip(has_lead.into()).filter(|line| starts_answer(line));
    // Looking no further keeps the work linear in a text with no empty line.
    let mut near = lines().take(2 * most_lines + 200).skip_while(|line| starts_answer(line));
    let parting = near.next().filter(|_| near.any(starts_answer));
    Ends {
        evident: parting.map(|line| end(line) - line.len()),
        of_lines: filled.take(most_lines).map(end).collect(),
    }
}

impl Claim {
    /// As a rule instance is labelled.
    pub fn label(&self) -> String {
        let (text, (line, column)) = (self.place.text().trim(), self.place.line_and_column());
        match self.cell {
            _ if text.contains('\n') => "The answer is as written".into(),
            Some(cell) => format!("The answer has `{}` at {cell}", shortened(text)),
            None => format!("The answer has `{}` in line {line}, column {column}", shortened(text)),
        }
    }
}
