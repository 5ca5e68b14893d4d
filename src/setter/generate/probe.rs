//! Trial compilations that find out what the rules need to know of a given.

use std::sync::Arc;

use super::forms::{random_value, usual};
use super::plan::Plan;
use super::source::Class;
use crate::compile::{Opened, Opening};
use crate::diagnostic::Result;
use crate::engine::Random;
use crate::model::{Model, Node};
use crate::setter::Recompiler;
use crate::setter::clues::Sheet;
use crate::setter::open::Openness;
use crate::value::{Aspect, Clue, Form, Given, Value};

/// A number that the rules need to know is tried value by value, if it has no more than this many.
const MOST_SPELT_OUT: i64 = 40;

struct Probe<'p, 'a> {
    recompiler: Recompiler<'a>,
    plan: &'p Plan<'a>,
    /// Any layout will do, since the assertions are not heeded.
    givens: Vec<Given>,
    random: Random,
}

impl<'a> Plan<'a> {
    /// Divides the forms of each source into classes, and finds the clues that belong to regions.
    pub(super) fn classify(&mut self, recompiler: Recompiler<'a>, sheet: &Sheet) -> Result<()> {
        if self.sources.is_empty() {
            return Ok(());
        }
        for source in &mut self.sources {
            let is_hole = |form: &(Form, usize)| matches!(&form.0, Form::Known(it) if self.hole.as_ref() == Some(it));
            let (holes, others): (Vec<_>, _) =
                source.classes[0].weighted_forms().partition(is_hole);
            source.classes = vec![Class::new(others, true)];
            source.classes.extend((!holes.is_empty()).then(|| Class::new(holes, false)));
        }
        let mut random = Random::new(0);
        let Some(givens) = self.random_layout(0, &mut random) else { return Ok(()) };
        // What may not be blank holds something while the rest is tried.
        let mut changes = self.settings.clone();
        for source in self.sources.iter().filter(|source| source.ground().is_none()) {
            let blanks =
                source.slots.iter().filter(|slot| self.value(&givens, slot.clue).is_blank());
            changes.extend(blanks.map(|slot| (slot.clue, source.random_mark(&mut random))));
        }
        let givens = self.changed(&givens, &changes);
        let mut probe = Probe { recompiler, plan: self, givens, random };
        let regions = (0..probe.givens.len() as u32)
            .filter(|&it| sheet.givens[it as usize].ty.has(&Aspect::Regions));
        let mut ties = Vec::new();
        for source in 0..self.sources.len() {
            ties.push(probe.regions_of(source, regions.clone())?);
        }
        let Probe { givens, random, .. } = probe;
        self.sources.iter_mut().zip(ties).for_each(|(source, tie)| source.regions = tie);

        let mut probe = Probe { recompiler, plan: self, givens, random };
        let all = self.openings(&probe.givens);
        if probe.compile(&all.givens, &all.list)?.is_some() {
            return Ok(());
        }
        let mut found = Vec::new();
        for source in 0..self.sources.len() {
            let own = all.places.iter().zip(&all.list).filter(|each| each.0.0 == source);
            let own = Vec::from_iter(own.map(|each| each.1.clone()));
            found.push(match probe.compile(&all.givens, &own)? {
                Some(_) => None,
                None => Some(probe.classes(source)?),
            });
        }
        for (source, classes) in self.sources.iter_mut().zip(found) {
            source.classes.splice(0..usize::from(classes.is_some()), classes.into_iter().flatten());
        }
        Ok(())
    }
}

impl Probe<'_, '_> {
    fn compile(&self, givens: &[Given], openings: &[Opening]) -> Result<Option<Model>> {
        let openness = Openness { is_trial: true, ..Openness::default() };
        Ok(match self.recompiler.try_open(givens, openings, openness)? {
            Ok(Opened::Model(model, _)) => Some(model),
            _ => None,
        })
    }

    /// Each form joins the first class with which it can be left open.
    fn classes(&mut self, at: usize) -> Result<Vec<Arc<Class>>> {
        let source = &self.plan.sources[at];
        if source.mark_areas.is_some() {
            return Ok(vec![Class::new(source.classes[0].weighted_forms(), false)]);
        }
        let mut classes: Vec<(Vec<(Form, usize)>, bool)> = Vec::new();
        for (form, weight) in source.classes[0].weighted_forms() {
            let mut own = vec![(form.clone(), weight)];
            let mut is_open = matches!(form, Form::Known(_)) || self.is_open(at, &own)?;
            if let (false, Form::Number(min, max)) = (is_open, form) {
                let (low, high) = usual((min, max), source.bounds);
                let values = (min.max(low - 1)..=high).take(MOST_SPELT_OUT as usize);
                let spelt = Vec::from_iter(values.map(|it| (Form::Known(Value::Int(it)), weight)));
                is_open = high - low < MOST_SPELT_OUT && self.is_open(at, &spelt)?;
                own = if is_open { spelt } else { own };
            }
            let mut joined = None;
            for (position, class) in classes.iter().enumerate().filter(|it| is_open && it.1.1) {
                if joined.is_none() && self.is_open(at, &[&class.0[..], &own].concat())? {
                    joined = Some(position);
                }
            }
            match joined {
                Some(position) => classes[position].0.extend(own),
                None => classes.push((own, is_open)),
            }
        }
        Ok(classes.into_iter().map(|(forms, is_open)| Class::new(forms, is_open)).collect())
    }

    /// Whether the rules compile with some slots open to these forms. The rules may be undefined for
    /// what the other slots hold, so those are tried at random and blank.
    fn is_open(&mut self, source: usize, forms: &[(Form, usize)]) -> Result<bool> {
        let source = &self.plan.sources[source];
        let (all, forms) =
            (&source.classes[0].forms, Arc::from_iter(forms.iter().map(|it| it.0.clone())));
        for is_random in [true, false] {
            let (mut openings, mut others) = (Vec::<Opening>::new(), Vec::new());
            for (at, slot) in source.slots.iter().enumerate() {
                let form = &all[self.random.below(all.len())];
                match at == 0 || self.random.coin() {
                    true => openings.push((slot.clue, Arc::clone(&forms))),
                    false if is_random => others
                        .push((slot.clue, random_value(form, source.bounds, &mut self.random))),
                    false => {}
                }
            }
            let openness = Openness { is_trial: true, ..Openness::default() };
            match self.recompiler.try_open(
                &self.plan.changed(&self.givens, &others),
                &openings,
                openness,
            )? {
                Ok(Opened::Undefined(_)) => {}
                opened => return Ok(opened.is_ok()),
            }
        }
        Ok(false)
    }

    /// The regions, if any, within which a clue of a source gives the same model wherever it stands.
    fn regions_of(
        &mut self,
        source: usize,
        regions: impl Iterator<Item = u32>,
    ) -> Result<Option<u32>> {
        let source = &self.plan.sources[source];
        if source.ground().is_none() {
            return Ok(None);
        }
        for given in regions {
            let Some(labels) = self.givens[given as usize].value.as_collection() else { continue };
            let label = |at: usize| labels.at(source.slots[at].cell?).filter(|it| !it.is_blank());
            let count = source.slots.len();
            let mut pairs = (0..count).flat_map(|a| (a + 1..count).map(move |b| [a, b]));
            let Some(pair) = pairs.find(|&[a, b]| label(a).is_some() && label(a) == label(b))
            else {
                continue;
            };
            let forms = &source.classes[0].forms;
            let values =
                [Arc::clone(forms), [Form::Known(source.random_mark(&mut self.random))].into()];
            for forms in values {
                let at = |slot: usize| -> [(Clue, _); 1] {
                    [(source.slots[slot].clue, Arc::clone(&forms))]
                };
                let models = (
                    self.compile(&self.givens, &at(pair[0]))?,
                    self.compile(&self.givens, &at(pair[1]))?,
                );
                if let (Some(a), Some(b)) = models {
                    if is_same(&a, &b) {
                        return Ok(Some(given));
                    }
                    break;
                }
            }
        }
        Ok(None)
    }
}

fn is_same(a: &Model, b: &Model) -> bool {
    // Native nodes compare their large data by address.
    let is_same = |(a, b): (&Node, &Node)| a == b || format!("{a:?}") == format!("{b:?}");
    let conditions =
        |model: &Model| Vec::from_iter(model.constraints.iter().map(|it| it.condition));
    let keys = |model: &Model| {
        let tables = model.unknowns.iter().filter_map(|unknown| unknown.value.as_collection());
        Vec::from_iter(tables.map(|table| table.keys().clone()))
    };
    a.nodes.len() == b.nodes.len()
        && keys(a) == keys(b)
        && conditions(a) == conditions(b)
        && a.nodes.iter().zip(&b.nodes).all(is_same)
}
