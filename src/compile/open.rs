//! Open givens: the rules compiled with some entries of the givens as unknowns.
//!
//! One such model serves for every value of those entries. A rule's header may then depend on them,
//! and an `assert` about them is a constraint.

use std::sync::Arc;

use super::evaluate::{Evaluator, Open, Phase};
use super::fault::{Fault, Outcome};
use super::instance::{Instance, Options};
use super::{Footprint, Program};
use crate::board::{Cell, Direction};
use crate::diagnostic::{Diagnostic, Kind, Result};
use crate::model::{Constraint, Model, Role, RuleInstance};
use crate::value::{
    Choice, Clue, Collection, Condition, Domain, Form, Frame, Given, Number, Record, Type, Value,
};

/// An entry of a given, and what it may be.
pub type Opening = (Clue, Arc<[Form]>);

#[derive(Clone, Copy)]
pub struct OpenOptions<'a> {
    /// Rule instances get their cells, but no labels.
    pub options: Options<'a>,
    /// Whether the conditions of the `generate` statements hold too.
    pub has_taste: bool,
    /// Whether to make the model even if the known givens break something.
    pub is_trial: bool,
}

pub enum Opened {
    /// With the value of each opening.
    Model(Model, Vec<Value>),
    /// The known givens break assertions or taste, each at some cells.
    Unfit(Vec<Vec<Cell>>),
    /// They pass those, but break rules whatever the unknowns are.
    Broken(Vec<Vec<Cell>>),
    /// The rules cannot be worked out for them.
    Undefined(Diagnostic),
}

/// A given as the rules see it: on its board, and without the holes.
pub struct Laid {
    pub ty: Type,
    pub value: Value,
    /// The side of the board that it lies on, if it is outside.
    pub side: Option<Direction>,
    /// The token by which it can make a cell a hole.
    pub hole: Option<Value>,
}

impl Program {
    /// An error of [`Kind::Rules`] mostly means that the rules need an opening to be known.
    pub fn compile_open(
        &self,
        givens: &[Given],
        openings: &[Opening],
        options: OpenOptions<'_>,
    ) -> Result<Opened> {
        let mut evaluator = Evaluator::new(self, Phase::Modelling, options.options.should_stop);
        evaluator.open = Some(Open::default());
        let (opened, values) = self.with_unknowns(&mut evaluator, givens, openings);
        match self.run_open(&mut evaluator, &opened, options) {
            Ok(Opened::Model(model, _)) => Ok(Opened::Model(model, values)),
            Ok(other) => Ok(other),
            Err(fault) => {
                let is_undefined = fault.is_undefined();
                let error = fault.into_diagnostic(self, givens);
                let unfit = evaluator.open.map(|open| open.unfit).unwrap_or_default();
                match is_undefined || error.kind == Kind::Input {
                    true if unfit.is_empty() || options.is_trial => Ok(Opened::Undefined(error)),
                    true => Ok(Opened::Unfit(unfit)),
                    false => Err(error),
                }
            }
        }
    }

    /// The board, and each given.
    pub fn lay(
        &self,
        givens: &[Given],
        should_stop: &dyn Fn(Footprint) -> bool,
    ) -> Result<(Option<Frame>, Vec<Laid>)> {
        let mut evaluator = Evaluator::new(self, Phase::Modelling, should_stop);
        let mut lay = || {
            evaluator.set_givens(givens)?;
            let mut laid = Vec::new();
            for (position, given) in self.givens.iter().enumerate() {
                let token = self.board.as_ref().and_then(|board| board.hole.as_ref());
                laid.push(Laid {
                    ty: evaluator.given_type(position)?,
                    value: evaluator.global(given.global)?,
                    side: evaluator.run(&given.declared, Evaluator::side)?,
                    hole: token.filter(|_| self.fills_board(given)).map(Value::text),
                });
            }
            Ok((evaluator.frame_of_sheet()?, laid))
        };
        lay().map_err(|fault: Fault| fault.into_diagnostic(self, givens))
    }

    /// Runs the assertions that speak of none of the `ignored` givens.
    pub fn check_assertions(
        &self,
        givens: &[Given],
        ignored: &[usize],
        should_stop: &dyn Fn(Footprint) -> bool,
    ) -> Result<()> {
        let mut evaluator = Evaluator::new(self, Phase::Modelling, should_stop);
        let mut check = || {
            evaluator.set_givens(givens)?;
            for assertion in &self.assertions {
                if !self.givens_behind(&assertion.mentions).iter().any(|it| ignored.contains(it)) {
                    evaluator.run(assertion, |it, block| it.block(block, Condition::TRUE))?;
                }
            }
            Ok(())
        };
        check().map_err(|fault: Fault| fault.into_diagnostic(self, givens))
    }

    /// The givens with an unknown at each opening, and those unknowns.
    fn with_unknowns(
        &self,
        evaluator: &mut Evaluator,
        givens: &[Given],
        openings: &[Opening],
    ) -> (Vec<Given>, Vec<Value>) {
        let values = Vec::from_iter(openings.iter().map(|opening| one_of(evaluator, &opening.1)));
        let changes = openings.iter().map(|opening| opening.0).zip(&values);
        (self.with_changes(givens, changes), values)
    }

    /// The givens with some entries replaced.
    pub fn with_changes<'v>(
        &self,
        givens: &[Given],
        changes: impl IntoIterator<Item = (Clue, &'v Value)>,
    ) -> Vec<Given> {
        let mut changed: Vec<Option<Vec<Value>>> = vec![None; givens.len()];
        for (Clue { given, entry }, value) in changes {
            let values = || self.entries_of(givens, given).to_vec();
            changed[given as usize].get_or_insert_with(values)[entry as usize] = value.clone();
        }
        let amend = |(position, values): (u32, Option<Vec<Value>>)| {
            let given = &givens[position as usize];
            let value = match (values, self.table_of(givens, position)) {
                (None, _) => return given.clone(),
                (Some(values), Some(table)) => table.with_items(values).into(),
                (Some(mut values), None) => values.swap_remove(0),
            };
            Given { name: given.name.clone(), value, source: None, spans: Vec::new(), ..*given }
        };
        (0..).zip(changed).map(amend).collect()
    }

    /// The entries of a given that has an index. A single value, even a line of several, has none.
    pub fn table_of<'g>(&self, givens: &'g [Given], given: u32) -> Option<&'g Arc<Collection>> {
        let is_indexed = !self.declarations[given as usize].extents.is_empty();
        givens[given as usize].value.as_collection().filter(|_| is_indexed)
    }

    /// Every entry of a given, blank or not. A single value is its own only entry.
    pub fn entries_of<'g>(&self, givens: &'g [Given], given: u32) -> &'g [Value] {
        let single = std::slice::from_ref(&givens[given as usize].value);
        self.table_of(givens, given).map_or(single, |table| table.items())
    }

    fn run_open<'a>(
        &'a self,
        evaluator: &mut Evaluator<'a>,
        givens: &'a [Given],
        OpenOptions { options, has_taste, is_trial }: OpenOptions<'_>,
    ) -> Outcome<Opened> {
        evaluator.set_givens(givens)?;
        let mut instance = Instance::new(self, givens, options.names_instances, true);
        evaluator.set_asserting(true);
        instance.assertions(evaluator)?;
        evaluator.set_asserting(false);
        let unfit = |evaluator: &Evaluator| {
            evaluator.open.as_ref().map(|open| open.unfit.clone()).unwrap_or_default()
        };
        if has_taste && (is_trial || unfit(evaluator).is_empty()) {
            instance.rules(evaluator, &self.taste.rules)?;
        }
        let early = [unfit(evaluator), broken(&instance.constraints, &instance.instances)].concat();
        if !is_trial && !early.is_empty() {
            return Ok(Opened::Unfit(early));
        }
        let (mut model, _) = instance.finish(evaluator)?;
        model.objective = None;
        let late = [unfit(evaluator), broken(&model.constraints, &model.instances)].concat();
        let is_whole = is_trial || late.is_empty();
        Ok(if is_whole { Opened::Model(model, Vec::new()) } else { Opened::Broken(late) })
    }
}

/// The cells of each constraint that is false as it stands.
fn broken(constraints: &[Constraint], instances: &[RuleInstance]) -> Vec<Vec<Cell>> {
    let cells = |constraint: &Constraint| {
        constraint.instance.map(|at| instances[at as usize].cells.clone()).unwrap_or_default()
    };
    constraints.iter().filter(|it| it.condition == Condition::FALSE).map(cells).collect()
}

/// A new unknown that has any value of the forms. Its parts count as answers, since lowering gives
/// those a literal even if no rule reads them.
fn one_of(evaluator: &mut Evaluator, forms: &[Form]) -> Value {
    let mut options = Vec::from_iter(forms.iter().map(|form| unknown(evaluator, form)));
    let positions = Domain::range(0, options.len() as i64 - 1);
    if options.len() > 1
        && let Some(selector) = evaluator.builder.unknown_int(Role::Answer, &positions)
    {
        let options = Arc::new(Collection::list(options));
        return Value::Choice(Arc::new(Choice { selector, defined: Condition::TRUE, options }));
    }
    options.pop().unwrap_or(Value::Blank)
}

fn unknown(evaluator: &mut Evaluator, form: &Form) -> Value {
    match form {
        Form::Known(value) => value.clone(),
        &Form::Number(min, max) => {
            let term = evaluator.builder.unknown_int(Role::Answer, &Domain::range(min, max));
            term.map_or(Value::Int(min), |term| {
                Value::Number(Number { term, defined: Condition::TRUE })
            })
        }
        Form::Record(pattern, fields) => {
            let fields = fields.iter().map(|forms| one_of(evaluator, forms)).collect();
            Value::Record(Arc::new(Record { pattern: Arc::clone(pattern), fields }))
        }
        Form::Line(forms, longest) => {
            let items = (0..*longest).map(|_| one_of(evaluator, forms)).collect();
            let builder = &mut evaluator.builder;
            let presence =
                Vec::from_iter((0..*longest).map(|_| builder.unknown_bool(Role::Answer)));
            let in_order = presence.windows(2).map(|pair| builder.implies(pair[1], pair[0]));
            evaluator.demands.extend(in_order);
            Collection::list(items).with_presence(presence).into()
        }
    }
}
