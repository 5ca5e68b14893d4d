//! Solving for the clues and the answer together, within one layout.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::chance::{by_nearness, weighted};
use super::openings::Openings;
use super::plan::Plan;
use super::source::{Class, Source};
use super::wishes::{Granted, Patience, at_random, grant};
use crate::board::Point;
use crate::diagnostic::Result;
use crate::engine::{Lit, Random};
use crate::lower::Instances;
use crate::model::Model;
use crate::setter::Context;
use crate::setter::filling::Filling;
use crate::setter::open::OpenOracle;
use crate::value::{Clue, Given, Value};

/// A puzzle with all the clues that it can have, and one of its solutions.
#[derive(Clone)]
pub struct Sketch {
    pub givens: Vec<Given>,
    pub answer: Filling,
}

pub struct Fitter<'p> {
    plan: &'p Plan<'p>,
    /// The layout.
    givens: Vec<Given>,
    pub open: OpenOracle,
    pub places: Vec<Place<'p>>,
    positions: FxHashMap<Clue, usize>,
}

/// An opening.
pub struct Place<'p> {
    pub clue: Clue,
    pub point: Option<Point>,
    pub source: &'p Source,
    /// The position of its source.
    pub source_at: usize,
    pub class: Arc<Class>,
    pub group: usize,
}

/// What is asked of one fit.
pub struct Order<'o> {
    pub assumptions: Vec<Lit>,
    /// These settle the answer.
    pub wishes: Vec<Lit>,
    /// By place, the value that it should have if it can. A blank in a filled source stands for any.
    pub wanted: Vec<Value>,
    /// The places whose wanted values come before all else.
    pub renewed: Vec<usize>,
    /// By source, whether it gets every clue that fits.
    pub is_filled: &'o [bool],
    pub patience: Patience,
}

pub enum Fit {
    Found(Sketch),
    Impossible,
    Undecided,
}

impl<'p> Fitter<'p> {
    pub fn new(
        context: &Context,
        plan: &'p Plan<'p>,
        openings: Openings,
        opened: (Model, Vec<Value>),
    ) -> Result<Fitter<'p>> {
        let places = openings.places.into_iter().map(|(source_at, slot, class)| {
            let source = &plan.sources[source_at];
            let slot = &source.slots[slot];
            Place {
                clue: slot.clue,
                point: slot.point,
                source,
                source_at,
                class,
                group: slot.group,
            }
        });
        let places: Vec<Place> = places.collect();
        let positions = places.iter().map(|place| place.clue).zip(0..).collect();
        let open = OpenOracle::new(context, opened, Instances::InForce)?;
        let mut fitter = Fitter { plan, givens: openings.givens, open, places, positions };
        fitter.demand_symmetry();
        Ok(fitter)
    }

    /// The literal that says that a place is blank.
    pub fn is_blank(&mut self, place: usize) -> Lit {
        self.places[place]
            .class
            .blank()
            .map_or(Lit::FALSE, |blank| self.open.has_form(place, blank))
    }

    /// The value of each place in some givens.
    pub fn values_in(&self, givens: &[Given]) -> Vec<Value> {
        self.places.iter().map(|place| self.plan.value(givens, place.clue).clone()).collect()
    }

    /// The entries, from the nearest to a point.
    pub fn entries_near(&self, centre: Option<Point>, random: &mut Random) -> Vec<usize> {
        by_nearness(self.open.spots.iter().map(|spot| spot.point()), centre, random)
    }

    /// The literals that say that some entries are as in an answer.
    pub fn as_in(&mut self, answer: &Filling, entries: impl Iterator<Item = usize>) -> Vec<Lit> {
        let known = entries.filter_map(|entry| Some((entry, self.open.spots.code(answer, entry)?)));
        let known = Vec::from_iter(known);
        self.open.oracle.are(&known)
    }

    /// Wishes for random values of some entries. Of a hundred Booleans, so many are to be true.
    pub fn at_random(&mut self, entries: &[usize], share: usize, random: &mut Random) -> Vec<Lit> {
        let mut wishes = Vec::new();
        entries
            .iter()
            .for_each(|&it| at_random(&mut self.open.oracle, it, share, &mut wishes, random));
        wishes
    }

    /// Settles the answer, and then its clues.
    pub fn fit(&mut self, order: Order, random: &mut Random) -> Result<Fit> {
        let oracle = &mut self.open.oracle;
        let mut solution = match grant(oracle, &order.assumptions, &order.wishes, order.patience)? {
            Granted::Solution(solution, _) => solution,
            Granted::Impossible => return Ok(Fit::Impossible),
            Granted::Undecided => return Ok(Fit::Undecided),
        };
        let known = oracle.entries.read(&solution);
        if !self.places.is_empty() {
            let (is_answer, wishes) = (oracle.are(&known), self.clue_wishes(&order, random));
            let patience = Patience(order.patience.0.max(Patience::SOME.0));
            if let Granted::Solution(fitted, _) =
                grant(&mut self.open.oracle, &is_answer, &wishes, patience)?
            {
                solution = fitted;
            }
        }
        let (values, clues) = (self.open.values(&solution), self.places.iter().map(|it| it.clue));
        let givens = self.plan.program.with_changes(&self.givens, clues.zip(&values));
        let unknowns = &self.open.oracle.solver.model.unknowns;
        let resolved = || unknowns.iter().map(|unknown| unknown.value.resolve(&solution)).collect();
        let givens = self.plan.completed(givens, resolved)?;
        Ok(Fit::Found(Sketch { givens, answer: self.open.spots.filling(known) }))
    }

    fn clue_wishes(&mut self, order: &Order, random: &mut Random) -> Vec<Lit> {
        let mut wishes = Vec::new();
        for &place in &order.renewed {
            self.open.assume(place, &order.wanted[place], &mut wishes);
        }
        let mut places = Vec::from_iter(0..self.places.len());
        random.shuffle(&mut places);
        let is_left_blank = |place: &Place, at: usize| {
            !order.is_filled[place.source_at] && order.wanted[at].is_blank()
        };
        places.sort_by_key(|&at| {
            (order.is_filled[self.places[at].source_at], is_left_blank(&self.places[at], at))
        });
        for &at in &places {
            let is_blank = is_left_blank(&self.places[at], at);
            wishes.push(self.is_blank(at).is(is_blank));
        }
        for at in places {
            let Place { class, source, .. } = &self.places[at];
            let (class, wanted) = (Arc::clone(class), &order.wanted[at]);
            let fresh = wanted.is_blank().then(|| class.random_value(source.bounds, random));
            // The form that tells the most comes first; of equals, the one that it has, or else by weight.
            let (mut weights, mut forms) = (class.weights.clone(), Vec::new());
            while weights.iter().any(|&weight| weight > 0) && class.forms.len() > 1 {
                forms.push(weighted(&weights, random));
                weights[forms[forms.len() - 1]] = 0;
            }
            let rank = |&it: &usize| {
                (usize::MAX - class.forms[it].numbers(), !class.forms[it].admits(wanted))
            };
            forms.sort_by_key(rank);
            forms.retain(|&form| Some(form) != class.blank());
            wishes.extend(forms.into_iter().map(|form| self.open.has_form(at, form)));
            self.open.assume(at, fresh.as_ref().unwrap_or(wanted), &mut wishes);
        }
        wishes
    }

    /// The places of a group are blank together. In a layout that is kept whole, only classes count.
    fn demand_symmetry(&mut self) {
        let plan = self.plan;
        let marks = plan.mark_lists.iter().flat_map(|&given| {
            plan.pattern.mark_groups(given, plan.program.entries_of(&self.givens, given))
        });
        let marks = Vec::from_iter(marks.filter(|group| group.clues.len() > 1));
        for group in plan.groups.iter().chain(&marks).filter(|group| group.clues.len() > 1) {
            let mut places =
                Vec::from_iter(group.clues.iter().filter_map(|it| self.positions.get(it).copied()));
            places.retain(|&at| {
                !(self.places[at].source.is_kept && self.places[at].source.shapes_layout())
            });
            let blanks = Vec::from_iter(places.into_iter().map(|at| self.is_blank(at)));
            for (at, &blank) in blanks.iter().enumerate() {
                self.open.oracle.engine().add_clause([!blank, blanks[(at + 1) % blanks.len()]]);
            }
        }
    }
}
