//! What some rules demand of a grid, in a form in which other rules can be compared with them.
//!
//! The other rules run on the same unknowns and in the same builder, where equal nodes are made once. So
//! a condition that both state is one node. One that they word differently is two, and is never taken
//! for the same.

use rustc_hash::{FxHashMap, FxHashSet};

use super::code::Function;
use super::evaluate::{Evaluator, Phase, TracedCall};
use super::fault::Outcome;
use super::{Footprint, Origin, Program, builtins};
use crate::board::Cell;
use crate::diagnostic::Result;
use crate::model::{Builder, Node, RuleInstance};
use crate::value::{Collection, Condition, Given, Term, Value};

/// A number with more values than this is not searched for the one that it must have.
const MOST_VALUES: i64 = 1000;

pub struct Demands<'a> {
    builder: Builder,
    grid: Collection,
    should_stop: &'a dyn Fn(Footprint) -> bool,
    /// Each with its conditions, of which none is a conjunction.
    pub instances: Vec<(RuleInstance, Vec<Condition>)>,
    /// All of those conditions.
    stated: FxHashSet<Condition>,
    /// In the order of the rules.
    pub statements: Vec<Statement>,
}

/// A call of a word on some cells of the grid, which the rules demand to hold or to have one value.
#[derive(Clone)]
pub struct Statement {
    pub word: String,
    pub is_builtin: bool,
    /// The cells that it names or, if none, those whose unknowns it is passed, in order.
    pub cells: Vec<Cell>,
    /// The known numbers that it is passed.
    pub numbers: Vec<i64>,
    /// The value that it must have, if it is a number.
    pub value: Option<i64>,
    pub conditions: Vec<Condition>,
}

impl Program {
    /// `unknown` is the position of the grid among the model's unknowns.
    pub fn demands<'a>(
        &self,
        givens: &[Given],
        unknown: usize,
        should_stop: &'a dyn Fn(Footprint) -> bool,
    ) -> Result<Demands<'a>> {
        let mut evaluator = Evaluator::new(self, Phase::Modelling, should_stop);
        evaluator.trace = Some(Vec::new());
        let mut run = || -> Outcome<_> {
            evaluator.set_givens(givens)?;
            let grid = evaluator.global(self.unknowns[unknown])?;
            Ok((evaluator.collection(&grid)?, self.named_constraints(&mut evaluator, givens)?))
        };
        let (grid, (constraints, instances)) =
            run().map_err(|fault| fault.into_diagnostic(self, givens))?;
        let mut demands = Demands {
            builder: std::mem::take(&mut evaluator.builder),
            grid: Collection::table(grid.keys().clone(), grid.items().to_vec()),
            should_stop,
            instances: instances.into_iter().map(|instance| (instance, Vec::new())).collect(),
            stated: FxHashSet::default(),
            statements: Vec::new(),
        };
        for constraint in constraints {
            let parts = demands.conjuncts(constraint.condition);
            demands.stated.extend(&parts);
            if let Some(instance) = constraint.instance {
                demands.instances[instance as usize].1.extend(parts);
            }
        }
        let cells: FxHashMap<Term, Cell> =
            demands.terms().map(|(cell, term)| (term, cell)).collect();
        let calls = evaluator.trace.take().unwrap_or_default();
        demands.statements =
            calls.iter().filter_map(|call| demands.statement(self, call, &cells)).collect();
        Ok(demands)
    }
}

impl Demands<'_> {
    /// The conditions of other rules, whose first unknown is taken to be the grid, each with its label.
    pub fn of(&mut self, other: &Program, givens: &[Given]) -> Result<Vec<(Condition, String)>> {
        let mut evaluator = Evaluator::new(other, Phase::Modelling, self.should_stop);
        evaluator.builder = std::mem::take(&mut self.builder);
        let outcome = evaluator.set_givens(givens).and_then(|()| {
            evaluator.set_global(
                other.unknowns[0],
                self.grid.with_items(self.grid.items().to_vec()).into(),
            );
            other.named_constraints(&mut evaluator, givens)
        });
        self.builder = std::mem::take(&mut evaluator.builder);
        let (constraints, instances) = outcome.map_err(|it| it.into_diagnostic(other, givens))?;
        let mut conditions = Vec::new();
        for constraint in constraints {
            let label = constraint.instance.map_or("", |at| &instances[at as usize].label);
            let parts = self.conjuncts(constraint.condition);
            conditions.extend(parts.into_iter().map(|part| (part, label.to_owned())));
        }
        Ok(conditions)
    }

    pub fn has(&self, condition: Condition) -> bool {
        self.stated.contains(&condition)
    }

    /// The cells of which a condition says what they hold, each with that number and that condition.
    pub fn fixed_cells(&mut self) -> Vec<(Cell, i64, Condition)> {
        let terms: Vec<_> = self.terms().collect();
        let fixed = |(cell, term)| self.value_of(term).map(|(value, holds)| (cell, value, holds));
        terms.into_iter().filter_map(fixed).collect()
    }

    fn terms(&self) -> impl Iterator<Item = (Cell, Term)> {
        self.grid.entries().filter_map(|(key, item)| match item {
            Value::Number(number) => Some((key.as_cell()?, number.term)),
            _ => None,
        })
    }

    fn value_of(&mut self, term: Term) -> Option<(i64, Condition)> {
        let (least, most) = self.builder.bounds(term);
        (least..=most.min(least.saturating_add(MOST_VALUES))).find_map(|value| {
            let holds = self.builder.equals(term, value);
            self.is_stated(holds).then_some((value, holds))
        })
    }

    fn is_stated(&self, condition: Condition) -> bool {
        condition.known().is_none() && self.conjuncts(condition).iter().all(|&it| self.has(it))
    }

    fn conjuncts(&self, whole: Condition) -> Vec<Condition> {
        let (mut parts, mut pending) = (Vec::new(), vec![whole]);
        while let Some(condition) = pending.pop() {
            match self.builder.node(condition.node()) {
                Node::All(inner) if !condition.is_negated() => pending.extend(inner),
                _ => parts.push(condition),
            }
        }
        parts
    }

    fn statement(
        &mut self,
        program: &Program,
        call: &TracedCall,
        cell_of: &FxHashMap<Term, Cell>,
    ) -> Option<Statement> {
        let (word, is_builtin) = match call.function {
            Function::Builtin(word) => (builtins::get(word).name(), true),
            Function::Def(def) if program.origin(program.defs[def].site) == Origin::Library => {
                (&*program.defs[def].name, false)
            }
            _ => return None,
        };
        let (mut named, mut passed, mut numbers) = (Vec::new(), Vec::new(), Vec::new());
        for argument in &call.arguments {
            named.extend(argument.as_cell());
            let items =
                argument.as_collection().map_or(std::slice::from_ref(argument), |it| it.items());
            for item in items {
                match item {
                    Value::Number(number) => passed.push(*cell_of.get(&number.term)?),
                    _ => numbers.extend(item.as_int()),
                }
            }
        }
        let cells =
            Some(if named.is_empty() { passed } else { named }).filter(|it| !it.is_empty())?;
        let (value, holds) = match &call.result {
            Value::Condition(holds) if self.is_stated(*holds) => (None, *holds),
            Value::Number(number) => self.value_of(number.term).map(|it| (Some(it.0), it.1))?,
            _ => return None,
        };
        let conditions = self.conjuncts(holds);
        Some(Statement { word: word.into(), is_builtin, cells, numbers, value, conditions })
    }
}
