//! Every word, with known, unknown and maybe-absent arguments in each position, agrees with the
//! same word on known values, or is refused. A snapshot lists what is refused, and why.

mod cases;

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;

use super::Run;
use crate::compile::evaluate::{Evaluator, Phase};
use crate::compile::fault::{Cause, Outcome};
use crate::compile::{Program, Word, reference};
use crate::diagnostic::Source;
use crate::engine::Random;
use crate::model::{Assignment, Constraint, Model, Node};
use crate::value::{Condition, Value};
use cases::{ABOUT_GIVENS, CALLS, DECLARATIONS, OPERATIONS, SORTS};

/// How many values of the unknowns each expression is tried on.
const SAMPLES: usize = 16;
/// Fewer serve for the type of an unknown, since all its values are listed for each.
const SAMPLES_OF_A_TYPE: usize = 3;
/// So many of them are also held against the gradual check.
const SAMPLES_TYPED: usize = 2;

/// Words that draw, or that make or check the type of a given, never meet an unknown.
#[test]
fn every_word_has_a_case_for_each_parameter() {
    let takes_values = |word: &Word| {
        word.signature.contains('(')
            && !word.signature.ends_with("()")
            && !["Statements", "Drawing", "Looks"].contains(&word.topic.as_str())
            && !super::aspects::TYPES.iter().any(|builtin| builtin.name() == word.name)
            && !ABOUT_GIVENS.contains(&word.name.as_str())
    };
    let mut lacking = Vec::new();
    for word in reference().into_iter().filter(takes_values) {
        let parameters = word.signature.split(", ").count();
        let calls = CALLS.iter().filter(|call| call.starts_with(&format!("{}(", word.name)));
        let most_holes = calls.map(|call| holes(call).len()).max().unwrap_or(0);
        lacking.extend((most_holes < parameters).then_some(word.signature));
    }
    assert!(lacking.is_empty(), "add a case with a hole for each parameter of {lacking:?}");
}

#[test]
fn words_agree_with_themselves_on_known_values() {
    insta::assert_snapshot!("refused_calls", refusals(CALLS));
}

#[test]
fn operators_loops_and_indices_agree_with_themselves_on_known_values() {
    insta::assert_snapshot!("refused_operations", refusals(OPERATIONS));
}

/// Checks every case, and lists the arguments that each refuses.
fn refusals(templates: &[&str]) -> String {
    let (mut report, mut disagreements) = (String::new(), Vec::new());
    for template in templates {
        let mut refused = BTreeMap::<String, BTreeSet<&str>>::new();
        let mut compared = 0;
        for (expression, varied) in expressions(template) {
            match (check(&expression), &varied[..]) {
                (Verdict::Agrees { times }, _) => compared += times,
                (Verdict::Disagrees(how), _) => {
                    disagreements.push(format!("{expression}\n  {how}"))
                }
                (Verdict::Refused(why), [only]) => _ = refused.entry(why).or_default().insert(only),
                (Verdict::Refused(_), _) => {}
            }
        }
        disagreements.extend((compared == 0).then(|| format!("{template} never has a value")));
        for (why, arguments) in refused {
            writeln!(report, "{template}: {why}\n    {}", Vec::from_iter(arguments).join("; "))
                .unwrap();
        }
    }
    assert!(disagreements.is_empty(), "{}", disagreements.join("\n"));
    report
}

/// The template with each argument in each hole, alone and beside the second of each other hole,
/// which is unknown. The other holes have their first. With each come the arguments that vary.
fn expressions(template: &str) -> BTreeMap<String, Vec<&'static str>> {
    let (holes, mut expressions) = (holes(template), BTreeMap::new());
    for (hole, (_, arguments)) in holes.iter().enumerate() {
        for (argument, other) in
            (0..arguments.len()).flat_map(|at| (0..holes.len()).map(move |other| (at, other)))
        {
            let pick = |at| if at == hole { argument } else { usize::from(at == other) };
            let (mut text, mut varied) = (template.to_string(), Vec::new());
            for (at, (name, arguments)) in holes.iter().enumerate() {
                text = text.replacen(name, arguments[pick(at)], 1);
                varied.extend((pick(at) > 0).then_some(arguments[pick(at)]));
            }
            expressions.insert(text, varied);
        }
    }
    expressions
}

/// Each hole, such as `<grid>`, with the arguments of its sort.
fn holes(template: &str) -> Vec<(&'static str, &'static [&'static str])> {
    let sort =
        |(start, _)| SORTS.iter().find(|sort| template[start..].starts_with(sort.0)).copied();
    template.match_indices('<').filter_map(sort).collect()
}

enum Verdict {
    Agrees {
        times: usize,
    },
    Disagrees(String),
    /// It is an error with unknowns, though not with some known values.
    Refused(String),
}

fn check(expression: &str) -> Verdict {
    let is_type = |word: &super::Builtin| {
        matches!(word.run, Run::Unknown(..)) && expression.starts_with(&format!("{}(", word.name()))
    };
    let is_type = super::all().any(is_type);
    let program = program(expression, is_type);
    let inputs = &program.unknowns[..program.unknowns.len() - usize::from(is_type)];
    let (unknown, refusal) = match evaluate(&program, inputs, None, true) {
        Ok(unknown) => (unknown, None),
        Err(fault) => (evaluate(&program, inputs, None, false).unwrap(), Some(fault)),
    };
    let (mut random, mut times, mut can_fail) = (Random::new(0), 0, false);
    let samples = match inputs {
        [] => 1,
        _ if is_type => SAMPLES_OF_A_TYPE,
        _ => SAMPLES,
    };
    for _ in 0..samples {
        let (picked, values) = unknown.sample(&mut random);
        let given: Vec<_> = unknown.inputs.iter().map(|input| input.resolve(&values)).collect();
        let (found, expected) = match evaluate(&program, inputs, Some(&given), true) {
            Ok(_) if let Some(fault) = refusal => {
                return Verdict::Refused(fault.into_diagnostic(&program, &[]).message.clone());
            }
            Ok(known)
                if !is_type
                    && times < SAMPLES_TYPED
                    && let Some(how) = mistyped(&program, &known.result) =>
            {
                return Verdict::Disagrees(how);
            }
            Ok(known) if is_type => (unknown.values(&picked), known.values(&[])),
            Ok(known) => (spelt(&unknown.result.resolve(&values)), spelt(&known.result)),
            // What is undefined makes a condition false. A collection may hold the undefined part.
            Err(fault) if *fault.cause() == Cause::Undefined && !is_type => {
                match unknown.result.resolve(&values) {
                    Value::Blank | Value::Bool(false) | Value::Collection(_) => continue,
                    found => (spelt(&found), "no value".into()),
                }
            }
            Err(_) => {
                can_fail = true;
                continue;
            }
        };
        if found != expected {
            let given: Vec<_> = given.iter().map(spelt).collect();
            return Verdict::Disagrees(format!(
                "is {found}, but {expected} with the known {given:?}"
            ));
        }
        times += 1;
    }
    // What has a value on every sample gets no warning.
    match (times > 0 && !can_fail && !is_type).then(|| program.check().warnings).as_deref() {
        Some([warning, ..]) => Verdict::Disagrees(format!("gets the warning: {warning}")),
        _ => Verdict::Agrees { times },
    }
}

/// What has a value is of the type that the gradual check gives it.
fn mistyped(program: &Program, value: &Value) -> Option<String> {
    let result = program.globals.iter().position(|global| global.name == "result").unwrap();
    program.mistyped(result, value)
}

/// Declares what the expression names, and calls it `result`.
fn program(expression: &str, is_type: bool) -> Program {
    let mut text =
        format!("{} {expression}", if is_type { "find result:" } else { "let result =" });
    for (name, declaration) in DECLARATIONS.iter().rev() {
        if text.split(|c: char| !c.is_alphanumeric() && c != '_').any(|word| word == *name) {
            text = format!("{declaration}\n{text}");
        }
    }
    let program = Program::load(Source::new("case", text), &|_, _| unreachable!());
    program.unwrap_or_else(|error| panic!("{expression}: {}", error.message))
}

struct Evaluated {
    model: Model,
    inputs: Vec<Value>,
    /// How many of the model's nodes, and of its constraints, belong to the inputs.
    input_nodes: usize,
    input_constraints: usize,
    result: Value,
}

/// Works `result` out, if it is wanted, from unknown inputs or from these values of them.
fn evaluate(
    program: &Program,
    inputs: &[usize],
    known: Option<&[Value]>,
    wants_result: bool,
) -> Outcome<Evaluated> {
    let mut evaluator = Evaluator::new(program, Phase::Modelling, &|_| false);
    for (&global, value) in inputs.iter().zip(known.unwrap_or_default()) {
        evaluator.set_global(global, value.clone());
    }
    let inputs = inputs.iter().map(|&global| evaluator.global(global)).collect::<Outcome<_>>()?;
    let input_constraints = evaluator.demands.len();
    // A new unknown marks where the inputs' nodes end.
    let input_nodes = evaluator.builder.unknown_bool(crate::model::Role::Helper).node().index();
    let result = program.globals.iter().position(|global| global.name == "result").unwrap();
    let result = if wants_result { evaluator.global(result)? } else { Value::Blank };
    let constraint = |&condition: &Condition| Constraint { condition, instance: None };
    let constraints = evaluator.demands.iter().map(constraint).collect();
    let model = Model { constraints, ..evaluator.builder.finish() };
    Ok(Evaluated { model, inputs, input_nodes, input_constraints, result })
}

impl Evaluated {
    /// Values for the inputs that their types allow, and all that follows from them.
    fn sample(&self, random: &mut Random) -> (Vec<i64>, Assignment) {
        let (inputs, others) = (self.domains(0..self.input_nodes), self.other_domains());
        loop {
            let picked: Vec<_> =
                inputs.iter().map(|domain| domain[random.below(domain.len())]).collect();
            let values = self.assign(&picked, others.iter().map(|domain| domain[0]));
            let demands = &self.model.constraints[..self.input_constraints];
            if demands.iter().all(|demand| values.holds(demand.condition)) {
                return (picked, values);
            }
        }
    }

    /// Every value that the unknown `result` may take, with these values of the inputs.
    fn values(&self, picked: &[i64]) -> String {
        let (domains, mut found) = (self.other_domains(), Vec::new());
        for mut code in 0..domains.iter().map(Vec::len).product::<usize>() {
            let pick = |domain: &Vec<i64>| {
                let value = domain[code % domain.len()];
                code /= domain.len();
                value
            };
            let values = self.assign(picked, domains.iter().map(pick));
            if self.model.broken(&values).next().is_none() {
                found.push(spelt(&self.result.resolve(&values)));
            }
        }
        found.sort();
        found.join(" or ")
    }

    fn assign(&self, picked: &[i64], others: impl Iterator<Item = i64>) -> Assignment {
        let mut values = picked.iter().copied().chain([0]).chain(others);
        self.model.evaluate(|_| values.next().unwrap()).unwrap()
    }

    fn other_domains(&self) -> Vec<Vec<i64>> {
        self.domains(self.input_nodes + 1..self.model.nodes.len())
    }

    fn domains(&self, nodes: std::ops::Range<usize>) -> Vec<Vec<i64>> {
        let values = |node: &Node| match node {
            Node::UnknownBool(_) => Some(vec![0, 1]),
            Node::UnknownInt(_, domain) => Some(domain.values().collect()),
            _ => None,
        };
        self.model.nodes[nodes].iter().filter_map(values).collect()
    }
}

/// All that a rule can tell of a known value, its keys included.
fn spelt(value: &Value) -> String {
    match value {
        Value::Collection(collection) => {
            let entry = |(key, item): (Value, &Value)| match key {
                Value::Int(_) => spelt(item),
                key => format!("{}: {}", spelt(&key), spelt(item)),
            };
            format!("[{}]", collection.entries().map(entry).collect::<Vec<_>>().join(", "))
        }
        Value::Type(range) if let Some((first, last)) = range.as_range() => {
            spelt(&Value::list((first..=last).map(Value::Int)))
        }
        Value::Regions(regions) => {
            let labels = regions.labels();
            let members = labels.entries().filter(|(_, label)| !label.is_blank());
            members.map(|(key, label)| format!("{key}:{label} ")).collect()
        }
        _ => value.quoted().to_string(),
    }
}
