//! The components of a subgraph, as helpers that have exactly one value for each subgraph.

use super::Failure;
use super::natives::Speller;
use crate::model::{Role, Sum};
use crate::value::{Condition, Domain, Subgraph, Term};

#[derive(Clone)]
pub struct Components {
    pub chosen: Vec<Condition>,
    /// The least vertex of each one's component. A vertex that is not chosen leads itself.
    pub leaders: Vec<Term>,
    /// Whether each vertex is chosen and leads a component.
    pub firsts: Vec<Condition>,
    /// How many edges join each vertex.
    pub degrees: Vec<Term>,
}

impl Speller {
    /// Joined vertices share a leader, and each lies at its true distance from that leader, which
    /// rules out a component that names a leader outside itself.
    pub(super) fn components(&mut self, graph: &Subgraph) -> Result<Components, Failure> {
        let (builder, count) = (&mut self.builder, graph.vertices.len() as i64);
        let mut helper = |last: i64| {
            builder.unknown_int(Role::Helper, &Domain::range(0, last)).expect("it holds 0")
        };
        let leaders: Vec<Term> = (0..count).map(&mut helper).collect();
        let distances: Vec<Term> = (0..count).map(|_| helper(count - 1)).collect();
        let far = builder.constant(count);
        let mut nearby = vec![vec![far]; leaders.len()];
        let mut joins = vec![Vec::new(); leaders.len()];
        for &(a, b, chosen) in &graph.edges {
            self.poll()?;
            let builder = &mut self.builder;
            let (a, b) = (a as usize, b as usize);
            let joined = builder.all([chosen, graph.vertices[a], graph.vertices[b]]);
            let share = builder.terms_equal(leaders[a], leaders[b])?;
            self.demands.push(builder.implies(joined, share));
            for (end, other) in [(a, b), (b, a)] {
                joins[end].push(joined);
                nearby[end].push(builder.if_else_term(joined, distances[other], far));
            }
        }
        let mut firsts = Vec::new();
        for (vertex, nearby) in nearby.into_iter().enumerate() {
            self.poll()?;
            let builder = &mut self.builder;
            let leads = builder.equals(leaders[vertex], vertex as i64);
            let nearest = builder.min(nearby);
            let beyond = builder.linear(Sum::of(nearest).plus_constant(1))?;
            let (at_leader, further) = (
                builder.equals(distances[vertex], 0),
                builder.terms_equal(distances[vertex], beyond)?,
            );
            self.demands.extend([builder.same(leads, at_leader), builder.or(leads, further)]);
            firsts.push(builder.and(leads, graph.vertices[vertex]));
        }
        let degrees = joins.into_iter().map(|joins| self.builder.count(joins)).collect();
        Ok(Components { chosen: graph.vertices.clone(), leaders, firsts, degrees })
    }

    pub(super) fn together(
        &mut self,
        parts: &Components,
        a: usize,
        b: usize,
    ) -> Result<Condition, Failure> {
        self.poll()?;
        let share = self.builder.terms_equal(parts.leaders[a], parts.leaders[b])?;
        Ok(self.builder.all([parts.chosen[a], parts.chosen[b], share]))
    }

    /// Whether each vertex lies in the component of this one.
    pub(super) fn mates(
        &mut self,
        parts: &Components,
        vertex: usize,
    ) -> Result<Vec<Condition>, Failure> {
        (0..parts.chosen.len()).map(|other| self.together(parts, vertex, other)).collect()
    }

    /// How many vertices of this one's component are counted, which by default is all.
    pub(super) fn total(
        &mut self,
        parts: &Components,
        vertex: usize,
        counted: Option<&[Condition]>,
        weights: Option<&[i64]>,
    ) -> Result<Term, Failure> {
        let mut mates = self.mates(parts, vertex)?;
        for (mate, &counts) in mates.iter_mut().zip(counted.unwrap_or_default()) {
            *mate = self.builder.and(*mate, counts);
        }
        let mut sum = Sum::counting(mates);
        sum.conditions
            .iter_mut()
            .zip(weights.unwrap_or_default())
            .for_each(|(it, &weight)| it.0 = weight);
        Ok(self.builder.linear(sum)?)
    }

    /// The condition that `holds` of every chosen vertex.
    pub(super) fn at_each(
        &mut self,
        parts: &Components,
        mut holds: impl FnMut(&mut Self, usize) -> Result<Condition, Failure>,
    ) -> Result<Condition, Failure> {
        let mut all = Vec::new();
        for (vertex, &chosen) in parts.chosen.iter().enumerate() {
            let holds = holds(self, vertex)?;
            all.push(self.builder.implies(chosen, holds));
        }
        Ok(self.builder.all(all))
    }
}
