//! Polyomino placement: a piece lies wholly on a board, on none of its holes, and each total is the
//! sum of one layer of weights under it.
//!
//! A *strip* is all the positions of one form in one row. The extremes of every strip are worked
//! out once, and they alone bound the totals, the form and the row. When only one strip passes,
//! its positions are scanned one by one. The reason for either is the box that was
//! searched, and as little of the totals' bounds as ruled something out.

use std::ops::Range;

use super::sheet::{Layout, Sheet, Weight};
use crate::engine::{Conflict, Engine, IntVar, Lit, Priority, Propagator, Store, Watcher};

pub struct PieceVars {
    /// One for each form. Other constraints must make exactly one true.
    pub forms: Vec<Lit>,
    /// The corner of the form's bounding box. Neither can be negative.
    pub top: IntVar,
    pub left: IntVar,
    /// One for each layer.
    pub totals: Vec<IntVar>,
}

pub fn post_placement(engine: &mut Engine, layout: &Layout<'_>, vars: PieceVars) {
    let most_cells = layout.forms.iter().map(Vec::len).max().unwrap_or(0);
    let magnitude = |weights: &&[i64]| weights.iter().fold(0, |all, w| all | w.unsigned_abs());
    let magnitude = layout.layers.iter().map(magnitude).max().unwrap_or(0);
    match magnitude.saturating_mul(most_cells as u64) {
        ..=0x7fff => Placement::<i16>::post(engine, layout, vars),
        0x8000..=0x7fff_ffff => Placement::<i32>::post(engine, layout, vars),
        _ => Placement::<i64>::post(engine, layout, vars),
    }
}

struct Placement<W> {
    vars: PieceVars,
    height: usize,
    /// By form and then row: whether the strip has any position.
    is_usable: Box<[bool]>,
    /// By form, row and then layer.
    extremes: Box<[(W, W)]>,
    sheet: Sheet<W>,
    /// The form and row of the strips that may hold a solution.
    strips: Vec<(u32, u32)>,
    survey: Survey,
    reason: Vec<Lit>,
}

/// What a pass over the strips, or over their positions, has found.
#[derive(Default)]
struct Survey {
    /// By form: whether it can lie anywhere.
    forms: Vec<bool>,
    tops: Extent,
    /// `None` unless positions were scanned.
    lefts: Option<Extent>,
    totals: Vec<Total>,
}

#[derive(Clone, Copy)]
struct Extent {
    min: i64,
    max: i64,
}

struct Total {
    allowed: Extent,
    /// Bounds that would have ruled out just as much.
    needed: Extent,
    found: Extent,
}

impl<W: Weight> Placement<W> {
    fn post(engine: &mut Engine, layout: &Layout<'_>, vars: PieceVars) {
        let (layers, strips) =
            (layout.layers.len(), layout.forms.len().saturating_mul(layout.height));
        let strip_bytes = 1 + size_of::<(u32, u32)>() + layers * size_of::<(W, W)>();
        let sheet_bytes =
            (layers + 1).saturating_mul(layout.height * layout.width * size_of::<W>());
        if !engine.claim(strips.saturating_mul(strip_bytes).saturating_add(sheet_bytes)) {
            return;
        }
        let mut sheet = Sheet::new(layout);
        let mut is_usable: Box<[bool]> = vec![false; strips].into();
        let mut extremes: Box<[(W, W)]> = vec![(W::MAX, W::MIN); strips * layers].into();
        // Row by row, so that the few rows under the forms stay in the cache.
        for top in 0..layout.height {
            for form in 0..layout.forms.len() {
                if engine.is_interrupted_after(layout.width * layout.forms[form].len() / 16 + 1) {
                    return;
                }
                let (strip, room) = (form * layout.height + top, &sheet.forms[form]);
                is_usable[strip] = top < room.tops && sheet.scan(form, top, 0..room.lefts);
                for layer in 0..if is_usable[strip] { layers } else { 0 } {
                    extremes[strip * layers + layer] = sheet.extremes(layer);
                }
            }
        }
        let (strips, survey, reason) = Default::default();
        engine.post(Placement {
            vars,
            height: layout.height,
            is_usable,
            extremes,
            sheet,
            strips,
            survey,
            reason,
        });
    }

    fn survey_strips(&mut self, store: &Store) {
        let Placement { vars, survey, .. } = self;
        let total =
            |&x| Total { allowed: Extent::of(store, x), needed: Extent::ALL, found: Extent::NONE };
        survey.totals.clear();
        survey.totals.extend(vars.totals.iter().map(total));
        survey.restart(vars.forms.len(), None);
        self.strips.clear();
        let layers = vars.totals.len();
        for form in (0..vars.forms.len()).filter(|&form| !store.is_false(vars.forms[form])) {
            for top in Extent::of(store, vars.top).below(self.height) {
                let strip = form * self.height + top;
                let extremes = &self.extremes[strip * layers..][..layers];
                let sums = |layer: usize| Extent::between(extremes[layer]);
                if self.is_usable[strip] && survey.admits(sums) {
                    survey.note(form, top, sums);
                    self.strips.push((form as u32, top as u32));
                }
            }
        }
    }

    fn survey_positions(&mut self, form: usize, top: usize, lefts: Extent) {
        let Placement { vars, survey, sheet, .. } = self;
        survey.restart(vars.forms.len(), Some(Extent::NONE));
        let lefts = lefts.below(sheet.forms[form].lefts);
        if lefts.is_empty()
            || !sheet.scan(form, top, lefts.clone())
            || !survey.admits(|layer| Extent::between(sheet.extremes(layer)))
        {
            return;
        }
        for (position, left) in lefts.enumerate() {
            let sums = |layer| Extent::just(sheet.sum(layer, position));
            if !sheet.is_blocked(position) && survey.admits(sums) {
                survey.note(form, top, sums);
                survey.lefts.iter_mut().for_each(|all| all.include(Extent::just(left as i64)));
            }
        }
    }

    /// Builds the reason for what the survey found, but for the forms that it passed over.
    fn explain_survey(&mut self, store: &Store) {
        let (Placement { vars, survey, reason, .. }, now) = (self, store.now());
        reason.clear();
        let corner = [Some(vars.top), survey.lefts.map(|_| vars.left)];
        let corner = corner.into_iter().flatten().map(|x| (x, Extent::of(store, x)));
        let totals = vars.totals.iter().zip(&survey.totals).map(|(&x, total)| (x, total.needed));
        for (x, bounds) in corner.chain(totals) {
            now.explain_min(x, bounds.min, reason);
            now.explain_max(x, bounds.max, reason);
        }
    }

    fn conclude(&mut self, store: &mut Store) -> Result<(), Conflict> {
        self.explain_survey(store);
        let Placement { vars, survey, reason, .. } = self;
        let of_any_form = reason.len();
        match vars.forms.iter().find(|&&lit| store.is_true(lit)) {
            Some(&chosen) => reason.push(chosen),
            None => reason
                .extend(vars.forms.iter().filter(|&&lit| store.is_false(lit)).map(|&lit| !lit)),
        }
        if survey.tops.min > survey.tops.max {
            return Err(store.conflict(&*reason));
        }
        for (&lit, _) in vars.forms.iter().zip(&survey.forms).filter(|form| !form.1) {
            store.imply(!lit, &reason[..of_any_form])?;
        }
        let corner = [Some((vars.top, survey.tops)), survey.lefts.map(|lefts| (vars.left, lefts))];
        let totals = vars.totals.iter().zip(&survey.totals).map(|(&x, total)| (x, total.found));
        for (x, found) in corner.into_iter().flatten().chain(totals) {
            store.set_min(x, found.min, &*reason)?;
            store.set_max(x, found.max, &*reason)?;
        }
        Ok(())
    }
}

impl<W: Weight> Propagator for Placement<W> {
    fn subscribe(&self, watch: &mut Watcher<'_>) {
        let PieceVars { forms, top, left, totals } = &self.vars;
        forms.iter().for_each(|&lit| watch.lit(!lit, 0));
        totals.iter().chain([top, left]).for_each(|&x| watch.bounds(x, 0));
    }

    fn priority(&self) -> Priority {
        Priority::Last
    }

    fn propagate(&mut self, store: &mut Store) -> Result<(), Conflict> {
        self.survey_strips(store);
        if let [(form, top)] = self.strips[..] {
            self.survey_positions(form as usize, top as usize, Extent::of(store, self.vars.left));
        }
        self.conclude(store)
    }
}

impl Survey {
    /// Forgets what was found, but not what was needed to rule out the rest.
    fn restart(&mut self, forms: usize, lefts: Option<Extent>) {
        self.forms.clear();
        self.forms.resize(forms, false);
        (self.tops, self.lefts) = (Extent::NONE, lefts);
        self.totals.iter_mut().for_each(|total| total.found = Extent::NONE);
    }

    /// Whether every layer's sums meet the bounds of its total.
    #[inline]
    fn admits(&mut self, sums: impl Fn(usize) -> Extent) -> bool {
        self.totals.iter_mut().enumerate().all(|(layer, Total { allowed, needed, .. })| {
            let sums = sums(layer);
            if sums.max < allowed.min {
                needed.min = needed.min.max(sums.max + 1);
            } else if sums.min > allowed.max {
                needed.max = needed.max.min(sums.min - 1);
            }
            sums.max >= allowed.min && sums.min <= allowed.max
        })
    }

    #[inline]
    fn note(&mut self, form: usize, top: usize, sums: impl Fn(usize) -> Extent) {
        self.forms[form] = true;
        self.tops.include(Extent::just(top as i64));
        (0..).zip(&mut self.totals).for_each(|(layer, total)| total.found.include(sums(layer)));
    }
}

impl Extent {
    const ALL: Extent = Extent { min: i64::MIN, max: i64::MAX };
    const NONE: Extent = Extent { min: i64::MAX, max: i64::MIN };

    fn just(value: i64) -> Extent {
        Extent { min: value, max: value }
    }

    fn between<W: Weight>((min, max): (W, W)) -> Extent {
        Extent { min: min.into(), max: max.into() }
    }

    fn of(store: &Store, x: IntVar) -> Extent {
        Extent { min: store.min(x), max: store.max(x) }
    }

    /// Its values below a limit. None is negative.
    fn below(self, limit: usize) -> Range<usize> {
        self.min as usize..limit.min(self.max as usize + 1)
    }

    fn include(&mut self, other: Extent) {
        (self.min, self.max) = (self.min.min(other.min), self.max.max(other.max));
    }
}

impl Default for Extent {
    fn default() -> Extent {
        Extent::NONE
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::Random;
    use crate::engine::testing::{Integers, check_propagator};

    #[test]
    fn agrees_with_adding_up_the_cells() {
        let (height, width) = (3, 4);
        let forms = vec![vec![(0, 0), (0, 1)], vec![(0, 0), (1, 0)], vec![(0, 1), (1, 0)]];
        let mut random = Random::new(13);
        // The bases make the sums need 16, 32 and 64 bits.
        for (layers, base) in [(0, 0), (1, 0), (1, 0), (1, 0), (2, 0), (1, 1 << 20), (1, -1 << 50)]
        {
            let mut cells =
                |low, high| (0..height * width).map(|_| random.between(low, high)).collect();
            let weights: Vec<Vec<i64>> = (0..layers).map(|_| cells(base - 1, base + 1)).collect();
            let holes: Vec<bool> = cells(0, 5).iter().map(|&roll| roll == 0).collect();
            for holes in [None, Some(&holes[..])] {
                let layers = weights.iter().map(|layer| &layer[..]).collect();
                let layout = Layout { height, width, forms: forms.clone(), holes, layers };
                let totals = weights.iter().map(|_| 2 * base - 2..=2 * base + 2);
                check_propagator(
                    Integers([0..=2, 0..=2, 0..=3].into_iter().chain(totals).collect()),
                    |engine, vars| {
                        engine.ensure_values(vars[0]);
                        let forms = (0..3).map(|form| engine.value_lit(vars[0], form)).collect();
                        let (top, left, totals) = (vars[1], vars[2], vars[3..].to_vec());
                        post_placement(engine, &layout, PieceVars { forms, top, left, totals });
                    },
                    |values| {
                        let [form, top, left] = [0, 1, 2].map(|place| values[place] as usize);
                        let cells = forms[form].iter().map(|cell| (top + cell.0, left + cell.1));
                        let positions = cells.clone().map(|(row, col)| row * width + col);
                        let sum =
                            |layer: &Vec<i64>| positions.clone().map(|at| layer[at]).sum::<i64>();
                        cells.clone().all(|(row, col)| row < height && col < width)
                            && holes.is_none_or(|holes| positions.clone().all(|at| !holes[at]))
                            && weights.iter().map(sum).eq(values[3..].iter().copied())
                    },
                );
            }
        }
    }
}
