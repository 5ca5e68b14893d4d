//! A solver for rules that were compiled with open givens. An instance is a set of assumptions.

use std::sync::Arc;

use super::filling::Spots;
use super::oracle::Oracle;
use super::{Context, Recompiler};
use crate::compile::{Footprint, OpenOptions, Opened, Opening, Options};
use crate::diagnostic::{Diagnostic, Kind, Result};
use crate::engine::Lit;
use crate::lower::Instances;
use crate::model::{Assignment, Model};
use crate::value::{Given, NodeId, Value};

/// An open model that is larger than this is slower than compiling again.
const MOST_BYTES: usize = 48 << 20;

pub struct OpenOracle {
    pub oracle: Oracle,
    pub spots: Spots,
    /// By opening.
    unknowns: Vec<Value>,
}

/// How to compile with open givens.
#[derive(Clone, Copy, Default)]
pub struct Openness {
    pub has_taste: bool,
    /// Whether rule instances tell their cells.
    pub has_instances: bool,
    /// Whether the model is wanted even if the known givens break something.
    pub is_trial: bool,
}

impl Recompiler<'_> {
    /// The inner error says why the rules cannot be compiled with these openings.
    pub(super) fn try_open(
        &self,
        givens: &[Given],
        openings: &[Opening],
        Openness { has_taste, has_instances, is_trial }: Openness,
    ) -> Result<std::result::Result<Opened, Diagnostic>> {
        self.context.poll()?;
        let should_stop = &|size: Footprint| {
            self.context.spend_on_steps();
            self.context.stop().is_due_with_model(size.model_bytes)
                || (is_trial && !openings.is_empty() && size.model_bytes > MOST_BYTES)
        };
        let options = Options { names_instances: has_instances, should_stop };
        let options = OpenOptions { options, has_taste, is_trial };
        let opened = self.program.compile_open(givens, openings, options);
        self.context.spend_on_model(match &opened {
            Ok(Opened::Model(model, _)) => model.nodes.len(),
            _ => 0,
        });
        match opened {
            Err(error) if error.kind == Kind::Stopped => self.context.poll().map(|()| Err(error)),
            opened => Ok(opened),
        }
    }
}

impl OpenOracle {
    pub fn new(
        context: &Context,
        (model, unknowns): (Model, Vec<Value>),
        instances: Instances,
    ) -> Result<OpenOracle> {
        let oracle = Oracle::new(context, &Arc::new(model), instances)?;
        context.spend_on_model(oracle.solver.statistics().clauses as usize / 8);
        Ok(OpenOracle { spots: Spots::of(&oracle), oracle, unknowns })
    }

    /// Adds the literals that say that an opening has a value, and says whether it can.
    pub fn assume(&mut self, opening: usize, value: &Value, lits: &mut Vec<Lit>) -> bool {
        let mut parts = Vec::new();
        let fits = matched(&self.oracle.solver.model, &self.unknowns[opening], value, &mut parts);
        if fits {
            lits.extend(parts.into_iter().map(|(node, value)| self.equals(node, value)));
        }
        fits
    }

    /// The literal that says that an opening has the form at this position.
    pub fn has_form(&mut self, opening: usize, form: usize) -> Lit {
        match &self.unknowns[opening] {
            Value::Choice(choice) => self.equals(choice.selector.node(), form as i64),
            _ => Lit::TRUE,
        }
    }

    /// The value of each opening.
    pub fn values(&self, solution: &Assignment) -> Vec<Value> {
        self.unknowns.iter().map(|unknown| unknown.resolve(solution)).collect()
    }

    fn equals(&mut self, node: NodeId, value: i64) -> Lit {
        let solver = &mut self.oracle.solver;
        match solver.lowered.unknowns.binary_search_by_key(&node, |unknown| unknown.0) {
            Ok(at) => solver.has_value(solver.lowered.unknowns[at].1, value),
            Err(_) => Lit::from(solver.model.bounds[node.index()].0 == value),
        }
    }
}

/// Adds the values that the parts of an unknown must have for it to be a known value.
fn matched(model: &Model, unknown: &Value, known: &Value, parts: &mut Vec<(NodeId, i64)>) -> bool {
    match (unknown, known) {
        _ if unknown.is_known() => unknown == known,
        (Value::Choice(choice), _) => {
            (0..).zip(choice.options.items()).any(|(position, option)| {
                let before = parts.len();
                parts.push((choice.selector.node(), position));
                let fits = matched(model, option, known, parts);
                parts.truncate(if fits { parts.len() } else { before });
                fits
            })
        }
        (Value::Number(number), &Value::Int(value)) => {
            parts.push((number.term.node(), value));
            let (min, max) = model.bounds[number.term.node().index()];
            (min..=max).contains(&value)
        }
        (Value::Record(own), Value::Record(other)) => {
            own.pattern.is_spelt_like(&other.pattern)
                && own.fields.iter().zip(&other.fields).all(|(a, b)| matched(model, a, b, parts))
        }
        (Value::Collection(own), Value::Collection(other)) if other.len() <= own.len() => {
            let is_there = |at: usize| (own.presence(at).node(), i64::from(at < other.len()));
            parts.extend((0..own.len()).map(is_there));
            own.items().iter().zip(other.items()).all(|(a, b)| matched(model, a, b, parts))
        }
        _ => false,
    }
}
