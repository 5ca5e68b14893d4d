//! A dominance proof beside the search: that no paths between some ends leave a vertex unused.
//!
//! A path that runs next to itself has a shortcut, which leaves a vertex unused. So if no paths at
//! all have such *slack*, whatever the other rules say, every solution is tight: it uses all vertices
//! and has no shortcut. That is far easier to refute, since only the shortest paths need be tried.
//! Paths that do have slack show the search where to look for another solution.

use super::lines::spell_passage;
use super::paths::{Colours, add_colours, inner_vertices, mark_shortcuts, reachable};
use super::sides::add_sides;
use crate::board::Cell;
use crate::engine::{Budget, Engine, Lit, Outcome};
use crate::lower::Assistant;
use crate::propagators::graphs::Graph;

/// The proof's work for each propagation of the search, when only a second solution is in question.
const LATE_SHARE: u64 = 16;
const SLICE: Budget = Budget(20);
/// The conflicts for which either engine follows the routes of the other.
const GUIDED_CONFLICTS: u64 = 10_000;

pub struct SlackProof {
    layout: Graph,
    ends: Box<[[u32; 2]]>,
    cells: Box<[Cell]>,
    /// In the search's engine.
    is_tight: Lit,
    routes: Vec<Lit>,
    /// Its own engine and its routes, from its first turn on.
    prover: Option<(Engine, Vec<Lit>)>,
    /// The search's first solution, until the prover is told of it.
    news: Option<Vec<bool>>,
    solutions: u64,
    /// Whether that solution has slack itself.
    is_first_loose: bool,
    /// Whether the prover has found any.
    has_slack: bool,
    /// The prover's count of propagations that its turns so far allow.
    allowance: u64,
}

impl SlackProof {
    pub fn new(
        layout: Graph,
        colours: &Colours,
        ends: &[[u32; 2]],
        cells: &[Cell],
        is_tight: Lit,
    ) -> SlackProof {
        SlackProof {
            routes: routes(&layout, colours),
            layout,
            ends: ends.into(),
            cells: cells.into(),
            is_tight,
            prover: None,
            news: None,
            solutions: 0,
            is_first_loose: false,
            has_slack: false,
            allowance: 0,
        }
    }
}

impl Assistant for SlackProof {
    fn take_turn(&mut self, search: &mut Engine, propagations: u64) -> bool {
        if self.solutions == 0 && search.is_true(self.is_tight) {
            return true;
        } else if self.solutions > 0 && self.is_first_loose {
            search.try_first(&[]);
            search
                .guide(as_in(&self.routes, self.news.take().unwrap_or_default()), GUIDED_CONFLICTS);
            return false;
        } else if self.prover.is_none() {
            let mut prover = Engine::new(search.techniques);
            prover.set_stop(search.stop().clone());
            let routes = require_slack(&mut prover, &self.layout, &self.ends, &self.cells);
            prover.expect_refutation();
            prover.begin(&[]);
            self.prover = routes.map(|routes| (prover, routes));
        }
        let Some((prover, routes)) = &mut self.prover else { return true };
        prover.set_stop(search.stop().clone());
        if let Some(solution) = self.news.take() {
            // Other routes are mostly the same.
            prover.guide(as_in(routes, solution), GUIDED_CONFLICTS);
        }
        let is_late = self.solutions > 0 && !self.has_slack;
        self.allowance += if is_late { LATE_SHARE * propagations } else { propagations / 2 };
        while prover.statistics().propagations <= self.allowance {
            match prover.resume(SLICE) {
                Outcome::OutOfBudget => {}
                Outcome::Stopped => break,
                Outcome::Exhausted if self.has_slack => return false,
                Outcome::Exhausted => {
                    search.grant(self.is_tight);
                    return false;
                }
                Outcome::Solved => {
                    let found = Vec::from_iter(routes.iter().map(|&lit| prover.is_true(lit)));
                    let edges = as_in(&routes[..self.layout.edges.len()], found.clone());
                    prover.add_clause(edges.map(|lit| !lit));
                    prover.begin(&[]);
                    search.try_first(&[]);
                    search.guide(as_in(&self.routes, found), GUIDED_CONFLICTS);
                    self.has_slack = true;
                    self.allowance = prover.statistics().propagations;
                    break;
                }
            }
        }
        true
    }

    fn see_solution(&mut self, search: &Engine) -> bool {
        self.solutions += 1;
        if self.solutions == 1 {
            self.news = Some(self.routes.iter().map(|&lit| search.is_true(lit)).collect());
            self.is_first_loose = !search.is_true(self.is_tight);
        }
        !self.has_slack || self.solutions == 1
    }
}

/// The literals that say where paths go, those of the edges first.
fn routes(graph: &Graph, colours: &Colours) -> Vec<Lit> {
    let edges = graph.edges.iter().map(|edge| edge.2);
    edges.chain(graph.vertices.iter().copied()).chain(colours.iter().flatten().copied()).collect()
}

fn as_in(lits: &[Lit], values: Vec<bool>) -> impl Iterator<Item = Lit> {
    lits.iter().zip(values).map(|(lit, value)| lit.is(value))
}

/// States that paths leave a vertex unused. If any do, so do the shortest, and among those the ones
/// whose vertices have the highest numbers; so no detour through an unused vertex improves on them.
/// Returns their routes, unless it is interrupted.
fn require_slack(
    engine: &mut Engine,
    layout: &Graph,
    ends: &[[u32; 2]],
    cells: &[Cell],
) -> Option<Vec<Lit>> {
    let edges = layout.edges.iter().map(|&(a, b, _)| (a, b, engine.new_lit())).collect();
    let graph = Graph::new(engine.new_lits(layout.vertices.len()), edges);
    for &(a, b, joins) in &graph.edges {
        [a, b].into_iter().for_each(|end| engine.add_clause([!joins, graph.lit(end)]));
    }
    inner_vertices(&graph, ends).for_each(|vertex| spell_passage(engine, &graph, vertex));
    let colours = add_colours(engine, &graph, ends)?;
    mark_shortcuts(engine, &graph, &colours, &vec![Lit::FALSE; graph.edges.len()]);
    engine.add_clause(reachable(&graph).map(|vertex| !graph.lit(vertex)));
    for spare in inner_vertices(&graph, ends) {
        if engine.is_interrupted() {
            return None;
        }

        let arcs = graph.arcs(spare);
        for (place, a) in arcs.iter().enumerate() {
            for b in arcs[..place].iter().filter(|b| edge_between(&graph, a.to, b.to).is_none()) {
                forbid_detour(engine, &graph, &colours, [a.to, spare, b.to]);
            }
        }
    }
    add_sides(engine, &graph, &colours, ends, cells);
    (!engine.is_interrupted()).then(|| routes(&graph, &colours))
}

/// If `spare` is unused and `a` and `b` share a path, a vertex higher than `spare` is between them.
fn forbid_detour(engine: &mut Engine, graph: &Graph, colours: &Colours, [a, spare, b]: [u32; 3]) {
    let mut higher = Vec::new();
    for first in graph.arcs(a) {
        match edge_between(graph, first.to, b) {
            Some(second) if first.to < spare => {
                engine.add_clause([graph.lit(spare), !first.lit, !second]);
            }
            Some(_) if first.to > spare => higher.push(first.to),
            _ => {}
        }
    }
    for (colour, &a_has_it) in colours[a as usize].iter().enumerate() {
        let has_it = |vertex: u32| colours[vertex as usize][colour];
        let guards = higher.iter().map(|&between| has_it(between));
        engine.add_clause(guards.chain([graph.lit(spare), !a_has_it, !has_it(b)]));
    }
}

fn edge_between(graph: &Graph, a: u32, b: u32) -> Option<Lit> {
    graph.arcs(a).iter().find(|arc| arc.to == b).map(|arc| arc.lit)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::Random;

    /// Whether the first path, now at `at`, and those after it can be finished with a vertex to spare.
    fn has_slack(graph: &Graph, ends: &[[u32; 2]], at: u32, used: u32) -> bool {
        match ends {
            [[_, goal]] if at == *goal => reachable(graph).any(|it| used >> it & 1 == 0),
            [[_, goal], rest @ ..] if at == *goal => has_slack(graph, rest, rest[0][0], used),
            _ => graph.arcs(at).iter().any(|arc| {
                (arc.to == ends[0][1] || used >> arc.to & 1 == 0)
                    && has_slack(graph, ends, arc.to, used | 1 << arc.to)
            }),
        }
    }

    #[test]
    fn tight_paths_leave_a_vertex_unused_whenever_any_do() {
        let (mut random, mut outcomes) = (Random::new(1), [0; 2]);
        for round in 0..1200usize {
            // A 4×4 grid, with some diagonals in later rounds, and some without a few sides.
            let across = (0..16).filter(|cell| cell % 4 < 3).map(|cell| (cell, cell + 1));
            let diagonals =
                [(0, 5), (6, 11), (9, 14)].into_iter().take(round.saturating_sub(825) / 100);
            let edges = across.chain((0..12).map(|cell| (cell, cell + 4))).chain(diagonals);
            let edges = edges.filter(|_| round % 2 == 0 || random.below(8) > 0);
            let edges = edges.map(|(a, b)| (a, b, Lit::TRUE)).collect();
            let layout = Graph::new(vec![Lit::TRUE; 16], edges);
            let mut cells: Vec<u32> = (0..16).collect();
            random.shuffle(&mut cells);
            let ends = &cells.as_chunks::<2>().0[..2 + round % 3];
            let used = ends.iter().flatten().map(|end| 1 << end).sum();

            let mut engine = Engine::new(Default::default());
            let squares = Vec::from_iter((0..16).map(|cell| Cell::new(cell / 4, cell % 4)));
            require_slack(&mut engine, &layout, ends, &squares);
            let is_found = engine.solve(&[], Budget::UNLIMITED) == Outcome::Solved;
            assert_eq!(is_found, has_slack(&layout, ends, ends[0][0], used), "{ends:?}");
            outcomes[usize::from(is_found)] += 1;
        }
        assert!(outcomes.iter().all(|&times| times > 30), "{outcomes:?}");
    }
}
