//! Makes the model of one instance: checks the assertions, declares the unknowns, runs the rules.

use super::code::{Block, Expr, GlobalKind, Line, LineKind, Rule, Site, TechniqueForm, Unit};
use super::evaluate::{Evaluator, Phase};
use super::fault::{Cause, Fault, Outcome, cells_in};
use super::{Origin, Program};
use crate::board::Cell;
use crate::diagnostic::{Diagnostic, Kind, Result};
use crate::model::{Constraint, Lemma, Model, Objective, RuleInstance, Technique, Unknown};
use crate::value::{Clue, Condition, Given};

/// A model with more parts than this takes a noticeable time to free.
const MOST_FREED_IN_PLACE: usize = 1 << 20;

#[derive(Clone, Copy)]
pub struct Options<'a> {
    /// Whether to fill [`Model::instances`], which only explanations need.
    pub names_instances: bool,
    /// Asked now and then; `true` ends the work with a [`Kind::Stopped`] error.
    pub should_stop: &'a dyn Fn(Footprint) -> bool,
}

/// How large the work has grown.
#[derive(Clone, Copy)]
pub struct Footprint {
    pub model_bytes: usize,
    /// The most items that one step has worked on, or is about to.
    pub longest: usize,
}

pub(super) struct Instance<'a> {
    program: &'a Program,
    givens: &'a [Given],
    names_instances: bool,
    keeps_implied: bool,
    pub constraints: Vec<Constraint>,
    pub instances: Vec<RuleInstance>,
}

impl Program {
    /// The model, and warnings about likely mistakes.
    pub fn compile(
        &self,
        givens: &[Given],
        options: Options<'_>,
    ) -> Result<(Model, Vec<Diagnostic>)> {
        // An implied rule follows only from all the others, so it has no place among a few of them.
        self.compile_with(givens, options, !options.names_instances)
    }

    /// As [`Program::compile`], with or without the implied rules.
    pub fn compile_with(
        &self,
        givens: &[Given],
        options: Options<'_>,
        keeps_implied: bool,
    ) -> Result<(Model, Vec<Diagnostic>)> {
        let mut evaluator = Evaluator::new(self, Phase::Modelling, options.should_stop);
        evaluator.set_givens(givens).map_err(|fault| fault.into_diagnostic(self, givens))?;
        let instance = Instance::new(self, givens, options.names_instances, keeps_implied);
        let compiled =
            instance.assertions(&mut evaluator).and_then(|()| instance.finish(&mut evaluator));
        if evaluator.builder.size() > MOST_FREED_IN_PLACE {
            // The work failed or was stopped, and the answer should not wait for this.
            let builder = std::mem::take(&mut evaluator.builder);
            drop(std::thread::Builder::new().spawn(move || drop(builder)));
        }
        compiled.map_err(|fault| fault.into_diagnostic(self, givens))
    }

    /// What the rules demand, as nodes of the evaluator's builder, by rule instance.
    pub(super) fn named_constraints<'a>(
        &'a self,
        evaluator: &mut Evaluator<'a>,
        givens: &'a [Given],
    ) -> Outcome<(Vec<Constraint>, Vec<RuleInstance>)> {
        let mut instance = Instance::new(self, givens, true, false);
        instance.assertions(evaluator)?;
        instance.rules(evaluator, &self.rules)?;
        Ok((instance.constraints, instance.instances))
    }
}

impl<'a> Instance<'a> {
    pub fn new(
        program: &'a Program,
        givens: &'a [Given],
        names_instances: bool,
        keeps_implied: bool,
    ) -> Self {
        let (constraints, instances) = Default::default();
        Instance { program, givens, names_instances, keeps_implied, constraints, instances }
    }

    pub fn assertions(&self, evaluator: &mut Evaluator<'a>) -> Outcome<()> {
        self.program.assertions.iter().try_for_each(|assertion| {
            evaluator.run(assertion, |evaluator, block| evaluator.block(block, Condition::TRUE))
        })
    }

    pub fn rules(&mut self, evaluator: &mut Evaluator<'a>, rules: &'a [Unit<Rule>]) -> Outcome<()> {
        for rule in rules {
            let posted = self.constraints.len();
            match evaluator.run(rule, |evaluator, rule| self.top_level_rule(evaluator, rule)) {
                // A rule that only speeds the search is no reason to keep a given known.
                Err(fault)
                    if rule.code.is_implied
                        && evaluator.open.is_some()
                        && !matches!(fault.cause(), Cause::Limit | Cause::Stopped) =>
                {
                    self.constraints.truncate(posted);
                    evaluator.conditions.clear();
                }
                outcome => outcome?,
            }
        }
        Ok(())
    }

    /// All that follows the assertions.
    pub fn finish(mut self, evaluator: &mut Evaluator<'a>) -> Outcome<(Model, Vec<Diagnostic>)> {
        let program = self.program;
        let unknowns = program.unknowns.iter().map(|&global| self.unknown(evaluator, global));
        let unknowns = unknowns.collect::<Outcome<_>>()?;
        self.post(evaluator.demands.drain(..), None);
        self.rules(evaluator, &program.rules)?;
        self.post(evaluator.demands.drain(..), None);
        let objective = self.objective(evaluator)?;
        let is_explaining = self.names_instances && !self.keeps_implied;
        let (techniques, lemmas) =
            if is_explaining { self.techniques(evaluator)? } else { Default::default() };
        for global in if evaluator.open.is_none() { program.idle_lets() } else { Vec::new() } {
            evaluator.global(global)?;
        }
        for (_, ty) in
            program.typed_lets.iter().filter(|it| program.origin(it.1.code.site) == Origin::User)
        {
            evaluator.let_type(ty)?;
        }

        evaluator.check_limits()?;
        let Evaluator { builder, one_way, warnings, .. } = evaluator;
        let (builder, warnings) = (std::mem::take(builder), std::mem::take(warnings));
        let (constraints, instances) = (self.constraints, self.instances);
        let model = Model {
            constraints,
            instances,
            unknowns,
            objective,
            techniques,
            lemmas,
            ..builder.finish()
        };
        if !one_way.is_empty() {
            let polarities = model.polarities();
            let is_negated =
                |each: &&(Condition, &str, Site)| polarities[each.0.node().index()].negative;
            if let Some(&(_, name, site)) = one_way.iter().find(is_negated) {
                return Err(Fault::mistake(format!("`{name}` cannot be negated"))
                    .label("the rules may need this to be false")
                    .help("it can stand under `and`, under `or` and right of `implies`; not under `not` or `iff`, or as a test")
                    .at(site));
            }
        }
        Ok((model, warnings))
    }

    fn unknown(&self, evaluator: &mut Evaluator<'a>, global: usize) -> Outcome<Unknown> {
        let declared = &self.program.globals[global];
        let GlobalKind::Unknown(role, unit) = &declared.kind else {
            unreachable!("it is listed as an unknown")
        };
        Ok(Unknown {
            name: declared.name.clone(),
            role: *role,
            value: evaluator.global(global)?,
            kind: evaluator.kind_of(global),
            is_indexed: !unit.code.indices.is_empty(),
            place: self.program.place(declared.site),
        })
    }

    fn objective(&mut self, evaluator: &mut Evaluator<'a>) -> Outcome<Option<Objective>> {
        let Some((goal, is_maximized)) = &self.program.objective else { return Ok(None) };
        let value = evaluator.run(goal, Evaluator::eval)?;
        let number = evaluator.number(&value).map_err(|fault| fault.at(goal.code.site))?;
        self.post([number.defined], None);
        Ok(Some(Objective { term: number.term, is_maximized: *is_maximized }))
    }

    /// One that is inherited may not fit a hybrid's board, and is then left out.
    fn techniques(
        &mut self,
        evaluator: &mut Evaluator<'a>,
    ) -> Outcome<(Vec<Technique>, Vec<Lemma>)> {
        let (program, mut all) = (self.program, (Vec::new(), Vec::new()));
        for (statement, unit) in program.techniques.iter().enumerate() {
            let (posted, grade) = (self.constraints.len(), unit.code.grade);
            let outcome = evaluator.run(unit, |evaluator, technique| match &technique.form {
                TechniqueForm::Lemma(rule) => self.rule(evaluator, rule, None),
                &TechniqueForm::Pattern { ref name, pattern, size, ref groups } => {
                    let [from, to] =
                        groups.each_ref().map(|it| it.as_ref().map(|it| groups_of(evaluator, it)));
                    let (name, from, to) =
                        (Some(evaluator.label(name)?), from.transpose()?, to.transpose()?);
                    all.0.push(Technique { name, grade, pattern, size, from, to });
                    Ok(())
                }
            });
            let stated = self.constraints.split_off(posted);
            match outcome {
                Ok(()) => all.1.extend(
                    stated.chunk_by(|a, b| a.instance == b.instance).filter_map(|same| {
                        let conditions =
                            same.iter().map(|constraint| constraint.condition).collect();
                        Some(Lemma {
                            statement,
                            instance: same[0].instance? as usize,
                            grade,
                            conditions,
                        })
                    }),
                ),
                Err(fault)
                    if program.origin(unit.code.site) == Origin::User
                        || matches!(fault.cause(), Cause::Limit | Cause::Stopped) =>
                {
                    return Err(fault);
                }
                Err(_) => evaluator.conditions.clear(),
            }
        }
        Ok(all)
    }

    fn top_level_rule(&mut self, evaluator: &mut Evaluator<'a>, rule: &'a Rule) -> Outcome<()> {
        let (constraints_before, lines_before) = (self.constraints.len(), evaluator.conditions_run);
        self.rule(evaluator, rule, None)?;
        let is_idle =
            self.constraints.len() == constraints_before && evaluator.conditions_run > lines_before;
        if is_idle && self.program.origin(rule.site) == Origin::User {
            let warning = Diagnostic::new(Kind::Warning, "this rule is always true");
            evaluator
                .warnings
                .push(warning.label(self.program.place(rule.site), "it rules nothing out"));
        }
        Ok(())
    }

    /// `call` is the line that brought in a rule of the library, which stands as that rule's place.
    fn rule(
        &mut self,
        evaluator: &mut Evaluator<'a>,
        rule: &'a Rule,
        call: Option<Site>,
    ) -> Outcome<()> {
        if rule.is_implied && !self.keeps_implied {
            return Ok(());
        }
        let mut is_first = true;
        evaluator.each_instance(&rule.header, self.names_instances, &mut |evaluator, guard| {
            let is_first = std::mem::take(&mut is_first);
            evaluator.supposing(guard, |evaluator| self.pass(evaluator, rule, call, is_first))
        })
    }

    /// One pass of a rule's header.
    fn pass(
        &mut self,
        evaluator: &mut Evaluator<'a>,
        rule: &'a Rule,
        call: Option<Site>,
        is_first: bool,
    ) -> Outcome<()> {
        let Some(label) = &rule.label else {
            return rule.body.iter().try_for_each(|it| self.unlabelled_line(evaluator, it, call));
        };
        // One label is worked out even if none is wanted, so that a mistake in it shows early.
        let is_checked = is_first && self.program.origin(rule.site) == Origin::User;
        let wants_label = (is_checked || self.names_instances) && evaluator.open.is_none();
        let label = if wants_label { evaluator.rule_label(label)? } else { String::new() };
        evaluator.block(&rule.body, Condition::TRUE)?;
        self.post_instance(evaluator, call.unwrap_or(rule.site), |_| label);
        Ok(())
    }

    fn unlabelled_line(
        &mut self,
        evaluator: &mut Evaluator<'a>,
        line: &'a Line,
        call: Option<Site>,
    ) -> Outcome<()> {
        let program = self.program;
        let place_of = |site: Site| {
            (program.origin(site) == Origin::Library).then_some(call.unwrap_or(line.site))
        };
        let run_lines = |evaluator: &mut Evaluator<'a>, lines: &'a Block| {
            lines
                .iter()
                .try_for_each(|line| self.unlabelled_line(evaluator, line, place_of(line.site)))
        };
        match &line.kind {
            LineKind::Rule(rule) => return self.rule(evaluator, rule, call),
            LineKind::Condition(expr) if evaluator.unfold(expr, run_lines)? => return Ok(()),
            _ => {}
        }
        evaluator.line(line, Condition::TRUE)?;
        if let LineKind::Aux(_) = line.kind {
            evaluator.apply_premise();
            self.post(evaluator.conditions.drain(..), None);
        }
        self.post_instance(evaluator, call.unwrap_or(line.site), |evaluator| {
            let text =
                program.place(line.site).text().split_whitespace().collect::<Vec<_>>().join(" ");
            let known = evaluator
                .bound
                .iter()
                .filter(|bound| bound.local.name != "_" && bound.value.is_known());
            let bindings: Vec<_> = known
                .map(|bound| format!("{} = {}", bound.local.name, bound.value.quoted()))
                .collect();
            if bindings.is_empty() { text } else { format!("{text}, with {}", bindings.join(", ")) }
        });
        Ok(())
    }

    /// Posts the conditions that the evaluator has gathered, as one rule instance.
    fn post_instance(
        &mut self,
        evaluator: &mut Evaluator<'a>,
        site: Site,
        label: impl FnOnce(&Evaluator<'a>) -> String,
    ) {
        evaluator.apply_premise();
        let mut instance = None;
        if self.names_instances && !evaluator.conditions.is_empty() {
            let entries = evaluator.bound.iter().filter_map(|bound| bound.entry.as_ref());
            let clues = entries.filter_map(|&(given, ref key)| {
                let source =
                    self.givens.get(given as usize).filter(|source| source.admits_blank)?;
                Some(Clue { given, entry: source.value.as_collection()?.position(key)? as u32 })
            });
            let mut cells: Vec<_> =
                evaluator.bound.iter().flat_map(|bound| cells_in(&bound.value)).collect();
            cells.sort_unstable();
            cells.dedup();
            let place = self.program.place(site);
            instance = Some(self.instances.len() as u32);
            let label = if evaluator.open.is_none() { label(evaluator) } else { String::new() };
            // Twice its size, since the list doubles.
            evaluator.instance_bytes +=
                2 * size_of::<RuleInstance>() + label.capacity() + size_of_val(&*cells);
            self.instances.push(RuleInstance { label, place, clues: clues.collect(), cells });
        }
        self.post(evaluator.conditions.drain(..), instance);
    }

    fn post(&mut self, conditions: impl IntoIterator<Item = Condition>, instance: Option<u32>) {
        let open = conditions.into_iter().filter(|&condition| condition != Condition::TRUE);
        self.constraints.extend(open.map(|condition| Constraint { condition, instance }));
    }
}

/// The cells of each group of a list, sorted.
fn groups_of<'a>(evaluator: &mut Evaluator<'a>, list: &'a Expr) -> Outcome<Vec<Vec<Cell>>> {
    let value = evaluator.eval(list)?;
    let mut groups = value.parts();
    if groups.iter().any(Vec::is_empty) || value.as_collection().is_none() {
        return Err(Fault::expected("regions, or a list of groups of cells", &value).at(list.site));
    }
    groups.iter_mut().for_each(|group| group.sort_unstable());
    Ok(groups)
}
