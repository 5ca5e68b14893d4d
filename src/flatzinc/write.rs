//! The text of a model that has no native nodes. Node 7 is the variable `x7`.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::{Display, Write};

use super::Failure;
use super::LARGEST;
use crate::engine::{Meter, Stop};
use crate::model::{Linear, Model, Node, Role};
use crate::value::{Condition, Domain, NodeId, Term, Value};

/// A domain with gaps is listed value by value if it has no more than this many.
const MOST_LISTED: u64 = 1000;
/// Estimates: the work of writing a line, and the memory of a node with its name.
const LINE_WORK: usize = 128;
const NODE_BYTES: usize = 160;

struct Writer<'a> {
    model: &'a Model,
    variables: String,
    constraints: String,
    is_named: Vec<bool>,
    /// Nodes that have been named and not yet defined.
    pending: Vec<NodeId>,
    /// Negations, and Booleans as integers, that have been declared.
    derived: BTreeSet<String>,
    temporaries: usize,
    meter: Meter,
}

pub fn write(model: &Model, stop: &Stop) -> Result<String, Failure> {
    let mut writer = Writer {
        model,
        variables: String::new(),
        constraints: String::new(),
        is_named: vec![false; model.nodes.len()],
        pending: Vec::new(),
        derived: BTreeSet::new(),
        temporaries: 0,
        meter: Meter::new(stop.clone()),
    };
    let answers =
        (0..).map(NodeId).zip(&model.nodes).filter(|(_, node)| node.role() == Some(Role::Answer));
    for (id, _) in answers {
        writer.name(id);
        writer.poll()?;
    }
    for constraint in &model.constraints {
        let holds = writer.condition(constraint.condition);
        writer.post("bool_eq", &[&holds, &true]);
        writer.poll()?;
    }
    let goal = match model.objective {
        None => "satisfy".into(),
        Some(objective) => {
            let (value, (min, max)) =
                (writer.term(objective.term), model.bounds[objective.term.node().index()]);
            let _ = writeln!(writer.variables, "var {min}..{max}: objective :: output_var;");
            writer.post("int_eq", &[&"objective", &value]);
            format!("{} objective", if objective.is_maximized { "maximize" } else { "minimize" })
        }
    };
    let (meanings, mut next) = (meanings(model, &mut writer.meter)?, 0);
    while let Some(&id) = writer.pending.get(next) {
        writer.define(id, meanings.get(&id));
        writer.poll()?;
        next += 1;
    }
    let Writer { variables: mut text, constraints, mut meter, .. } = writer;
    for line in text.lines().chain(constraints.lines()) {
        if meter.spend(line.len()) {
            return Err(Failure::Stopped);
        } else if has_large_number(line) {
            return Err(Failure::Overflow);
        }
    }
    let _ = writeln!(text, "{constraints}solve {goal};");
    Ok(text)
}

/// A helper with no bounds of its own lies within those of its operands, so the text shows every
/// number.
fn has_large_number(line: &str) -> bool {
    let code = line.split('%').next().unwrap_or(line);
    let numbers = code.split(|letter: char| !letter.is_ascii_digit());
    numbers.filter_map(|digits| digits.parse::<i128>().ok()).any(|number| number > LARGEST.into())
}

impl Writer<'_> {
    fn poll(&mut self) -> Result<(), Failure> {
        // The two parts are joined in the end, and the model has natives spelt out.
        let text = self.variables.capacity() + self.constraints.capacity();
        self.meter.hold(2 * text + self.model.nodes.len() * NODE_BYTES);
        if self.meter.spend(LINE_WORK) { Err(Failure::Stopped) } else { Ok(()) }
    }

    fn define(&mut self, id: NodeId, meaning: Option<&String>) {
        let (node, own) = (self.model.node(id), self.name(id));
        let (min, max) = self.model.bounds[id.index()];
        let listed = match node {
            Node::UnknownInt(_, domain) => Some(clipped(domain, (min, max))),
            _ => None,
        };
        let listed = listed.filter(|domain| (1..=MOST_LISTED).contains(&domain.size()));
        let ty = match &listed {
            Some(domain) => set(domain),
            _ if node.is_condition() => "bool".into(),
            _ => format!("{min}..{max}"),
        };
        let annotation =
            if node.role() == Some(Role::Answer) { "output_var" } else { "var_is_introduced" };
        let comment = meaning.map(|meaning| format!(" % {meaning}")).unwrap_or_default();
        let _ = writeln!(self.variables, "var {ty}: {own} :: {annotation};{comment}");
        match node {
            Node::UnknownInt(_, domain) if listed.is_none() => self.within(Term(id), domain, &true),
            Node::True | Node::Constant(_) | Node::UnknownBool(_) | Node::UnknownInt(..) => {}
            Node::All(conditions) => {
                let conditions = array(conditions.iter().map(|&each| self.condition(each)));
                self.post("array_bool_and", &[&conditions, &own]);
            }
            Node::Same(a, b) => {
                let [a, b] = [a, b].map(|&each| self.condition(each));
                self.post("bool_eq_reif", &[&a, &b, &own]);
            }
            Node::Helped(condition) => {
                let condition = self.condition(*condition);
                self.post("bool_eq", &[&condition, &own]);
            }
            Node::Equals(term, value) => self.compare("int_lin_eq_reif", *term, *value, &own),
            Node::AtMost(term, value) => self.compare("int_lin_le_reif", *term, *value, &own),
            Node::Within(term, domain) => self.within(*term, domain, &own),
            Node::Linear(linear) => {
                let (mut weights, mut parts) = self.parts(linear);
                weights.push(-1);
                parts.push(own);
                self.post(
                    "int_lin_eq",
                    &[&array(weights), &array(parts), &-i128::from(linear.constant)],
                );
            }
            Node::Subtotal(a, b) => self.operation("int_plus", &[*a, *b], &own),
            Node::Product(a, b) => self.operation("int_times", &[*a, *b], &own),
            Node::Abs(term) => self.operation("int_abs", &[*term], &own),
            Node::Quotient(a, b) | Node::Remainder(a, b) => {
                self.division(*a, *b, matches!(node, Node::Quotient(..)), &own)
            }
            Node::Min(terms) => self.fold("int_min", terms, &own),
            Node::Max(terms) => self.fold("int_max", terms, &own),
            Node::Element(index, options) => {
                let options = array(options.iter().map(|&option| self.term(option)));
                self.element("array_var_int_element", *index, &options, &own);
            }
            Node::Lookup(index, table) => {
                self.element("array_int_element", *index, &array(table), &own)
            }
            Node::Global(_) => unreachable!("native nodes are spelt out first"),
        }
    }

    fn compare(&mut self, relation: &str, term: Term, value: i64, result: &str) {
        let ((weights, parts), constant) = match self.model.node(term.node()) {
            Node::Linear(linear) => (self.parts(linear), linear.constant),
            _ => ((vec![1], vec![self.term(term)]), 0),
        };
        let target = i128::from(value) - i128::from(constant);
        match &parts[..] {
            // A number that the sum cannot come near need not be written.
            _ if target.abs() > LARGEST.into() && target.abs() > self.reach(term) => {
                self.post("bool_eq", &[&result, &(relation == "int_lin_le_reif" && target > 0)])
            }
            // A solver prunes more with the plain relation than with a sum of one term.
            [only] if (weights[0], constant) == (1, 0) => {
                self.post(&relation.replace("_lin", ""), &[only, &value, &result])
            }
            _ => self.post(relation, &[&array(weights), &array(parts), &target, &result]),
        }
    }

    /// How far from 0 a term can be, without its constant.
    fn reach(&self, term: Term) -> i128 {
        let size = |term: Term| {
            let (min, max) = self.model.bounds[term.node().index()];
            i128::from(min).abs().max(i128::from(max).abs())
        };
        let Node::Linear(linear) = self.model.node(term.node()) else { return size(term) };
        let terms = linear.terms.iter().map(|&(weight, term)| i128::from(weight) * size(term));
        let conditions = linear.conditions.iter().map(|&(weight, _)| i128::from(weight));
        terms.chain(conditions).map(i128::abs).sum()
    }

    fn within(&mut self, term: Term, domain: &Domain, result: &dyn Display) {
        let value = self.term(term);
        let domain = clipped(domain, self.model.bounds[term.node().index()]);
        let in_range = |(min, max): &(i64, i64)| {
            let inside = self.temporary("bool");
            self.post("set_in_reif", &[&value, &format!("{min}..{max}"), &inside]);
            inside
        };
        let ways = array(domain.ranges().iter().map(in_range));
        self.post("array_bool_or", &[&ways, result]);
    }

    /// FlatZinc rounds towards 0, which is one too high where the remainder and divisor differ in
    /// sign.
    fn division(&mut self, dividend: Term, divisor: Term, wants_quotient: bool, result: &str) {
        let [remainder, excess] = ["int", "0..1"].map(|ty| self.temporary(ty));
        let [is_inexact, is_negative, is_by_negative, signs_differ, is_high] =
            ["bool"; 5].map(|ty| self.temporary(ty));
        let (other, by) = (self.temporary("int"), self.term(divisor));
        self.operation("int_mod", &[dividend, divisor], &remainder);
        self.post("int_ne_reif", &[&remainder, &0, &is_inexact]);
        self.post("int_lt_reif", &[&remainder, &0, &is_negative]);
        self.post("int_lt_reif", &[&by, &0, &is_by_negative]);
        self.post("bool_xor", &[&is_negative, &is_by_negative, &signs_differ]);
        self.post("array_bool_and", &[&array([is_inexact, signs_differ]), &is_high]);
        self.post("bool2int", &[&is_high, &excess]);
        if wants_quotient {
            self.operation("int_div", &[dividend, divisor], &other);
            self.post("int_plus", &[&result, &excess, &other]);
        } else {
            self.post("int_times", &[&excess, &by, &other]);
            self.post("int_plus", &[&remainder, &other, &result]);
        }
    }

    fn fold(&mut self, operation: &str, terms: &[Term], result: &str) {
        let mut so_far = self.term(terms[0]);
        for (position, &term) in terms.iter().enumerate().skip(1) {
            let (term, next) = (
                self.term(term),
                if position + 1 == terms.len() { result.into() } else { self.temporary("int") },
            );
            self.post(operation, &[&so_far, &term, &next]);
            so_far = next;
        }
    }

    /// FlatZinc's arrays count from 1.
    fn element(&mut self, predicate: &str, index: Term, options: &str, result: &str) {
        let (index, from_one) = (self.term(index), self.temporary("int"));
        self.post("int_lin_eq", &[&"[1, -1]", &array([&from_one, &index]), &"1"]);
        self.post(predicate, &[&from_one, &options, &result]);
    }

    fn operation(&mut self, predicate: &str, operands: &[Term], result: &str) {
        let operands: Vec<_> = operands.iter().map(|&term| self.term(term)).collect();
        self.post(predicate, &[&operands.join(", "), &result]);
    }

    fn parts(&mut self, linear: &Linear) -> (Vec<i64>, Vec<String>) {
        let (mut weights, mut parts): (Vec<_>, Vec<_>) =
            linear.terms.iter().map(|&(weight, term)| (weight, self.term(term))).unzip();
        for &(weight, condition) in &linear.conditions {
            let holds = self.condition(condition);
            weights.push(weight);
            parts.push(self.derive("0..1", "bool2int", "int", &holds));
        }
        (weights, parts)
    }

    fn condition(&mut self, condition: Condition) -> String {
        if let Some(holds) = condition.known() {
            return holds.to_string();
        }
        let plain = self.name(condition.node());
        if condition.is_negated() { self.derive("bool", "bool_not", "not", &plain) } else { plain }
    }

    fn term(&mut self, term: Term) -> String {
        if let Node::Constant(value) = self.model.node(term.node()) {
            value.to_string()
        } else {
            self.name(term.node())
        }
    }

    fn name(&mut self, id: NodeId) -> String {
        if !std::mem::replace(&mut self.is_named[id.index()], true) {
            self.pending.push(id);
        }
        format!("x{}", id.0)
    }

    fn derive(&mut self, ty: &str, predicate: &str, prefix: &str, source: &str) -> String {
        let name = format!("{prefix}_{source}");
        if self.derived.insert(name.clone()) {
            let _ = writeln!(self.variables, "var {ty}: {name} :: var_is_introduced;");
            self.post(predicate, &[&source, &name]);
        }
        name
    }

    fn temporary(&mut self, ty: &str) -> String {
        self.temporaries += 1;
        let _ = writeln!(self.variables, "var {ty}: t{} :: var_is_introduced;", self.temporaries);
        format!("t{}", self.temporaries)
    }

    fn post(&mut self, predicate: &str, arguments: &[&dyn Display]) {
        let _ = writeln!(self.constraints, "constraint {predicate}({});", joined(arguments));
    }
}

/// Which entry of which `find` each unknown is, where it is one.
fn meanings(model: &Model, meter: &mut Meter) -> Result<BTreeMap<NodeId, String>, Failure> {
    let mut meanings = BTreeMap::new();
    let mut pending: Vec<(String, &Value)> =
        model.finds().map(|find| (find.name.clone(), &find.value)).collect();
    while let Some((name, value)) = pending.pop() {
        if meter.spend(LINE_WORK) {
            return Err(Failure::Stopped);
        }
        let name = name.replace(char::is_control, " ");
        meanings.extend(match value {
            Value::Condition(condition) => Some((condition.node(), name)),
            Value::Number(number) => Some((number.term.node(), name)),
            Value::Choice(choice) => {
                let options = Value::Collection(choice.options.clone()).quoted();
                Some((choice.selector.node(), format!("{name}, as a position in {options}")))
            }
            Value::Collection(entries) => {
                pending.extend(
                    entries.entries().map(|(key, entry)| (format!("{name}[{key}]"), entry)),
                );
                None
            }
            _ => None,
        });
    }
    Ok(meanings)
}

fn clipped(domain: &Domain, (min, max): (i64, i64)) -> Domain {
    let ranges = domain.ranges().iter().map(|range| (range.0.max(min), range.1.min(max)));
    Domain::from_ranges(ranges.filter(|(min, max)| min <= max))
}

fn set(domain: &Domain) -> String {
    match domain.ranges() {
        [(min, max)] => format!("{min}..{max}"),
        _ => format!("{{{}}}", joined(domain.values())),
    }
}

fn array(items: impl IntoIterator<Item = impl Display>) -> String {
    format!("[{}]", joined(items))
}

fn joined(items: impl IntoIterator<Item = impl Display>) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(", ")
}
