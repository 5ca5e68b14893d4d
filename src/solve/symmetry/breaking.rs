//! Symmetry breaking for tilings.
//!
//! A motion permutes the tiles. If that carries the model's constraints onto themselves, it is a
//! symmetry, and no solution need be seen to know so. When every motion is one, take some tiles of
//! which exactly one is laid, such as the placements of one piece. The solutions with one of them
//! are images of those with any other in its orbit. So one tile of each orbit is searched, and its
//! solutions are weighted by the size of the orbit. The motions that keep that tile in place are
//! then broken in the same way, with a second piece.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use crate::board::{Cell, Motion};
use crate::engine::hash;
use crate::model::{Model, Node};
use crate::value::{Condition, NodeId, Term, Value};

/// How many pieces are restricted. Each multiplies the cases, and gains less than the last.
const DEPTH: usize = 2;
/// The most nodes, times motions, that are compared.
const MOST_WORK: usize = 1 << 22;

/// A part of the search.
#[derive(Clone)]
pub struct Case {
    /// What holds in it, besides the model's constraints.
    pub conditions: Vec<Condition>,
    /// How many solutions each of its own stands for.
    pub weight: u64,
}

/// Where a motion takes each tile.
type Permutation = Vec<usize>;

#[derive(Default)]
struct Tiles {
    /// Each tile's `find`, and its cells.
    places: Vec<(usize, Vec<Cell>)>,
    are_laid: Vec<Condition>,
    by_node: FxHashMap<NodeId, usize>,
}

/// `None` unless the answer is all tilings, and the model shows that every motion is a symmetry.
pub fn cases(model: &Model, motions: &[Motion]) -> Option<Vec<Case>> {
    if model.objective.is_some() || model.nodes.len().saturating_mul(motions.len()) > MOST_WORK {
        return None;
    }
    let tiles = Tiles::of(model)?;
    let permutations = tiles.permutations(motions)?;
    let own = tiles.constraint_hashes(model, &permutations[0])?;
    if permutations.iter().any(|each| tiles.constraint_hashes(model, each).as_ref() != Some(&own)) {
        return None;
    }
    let (whole, mut cases) = (Case { conditions: Vec::new(), weight: 1 }, Vec::new());
    let (choices, group) = (tiles.choices(model), Vec::from_iter(&permutations));
    tiles.split(whole, &Vec::from_iter(&choices), &group, DEPTH, &mut cases);
    Some(cases)
}

impl Tiles {
    fn of(model: &Model) -> Option<Tiles> {
        let mut tiles = Tiles::default();
        for (position, find) in model.finds().enumerate() {
            let Value::Regions(regions) = &find.value else { return None };
            for tile in &regions.tiling.as_ref()?.tiles {
                let cells = tile.vertices.iter().map(|&it| regions.keys.get(it as usize).as_cell());
                let mut cells = cells.collect::<Option<Vec<_>>>()?;
                cells.sort_unstable();
                tiles.by_node.insert(tile.is_laid.node(), tiles.places.len());
                tiles.places.push((position, cells));
                tiles.are_laid.push(tile.is_laid);
            }
        }
        Some(tiles)
    }

    /// `None` if some image is not a tile, or two tiles have the same cells.
    fn permutations(&self, motions: &[Motion]) -> Option<Vec<Permutation>> {
        let positions: FxHashMap<_, usize> = self.places.iter().zip(0..).collect();
        if positions.len() < self.places.len() {
            return None;
        }
        let image = |motion: &Motion, (find, cells): &(usize, Vec<Cell>)| {
            let mut cells = cells.iter().map(|&it| motion.cell(it)).collect::<Option<Vec<_>>>()?;
            cells.sort_unstable();
            positions.get(&(*find, cells)).copied()
        };
        motions.iter().map(|it| self.places.iter().map(|tile| image(it, tile)).collect()).collect()
    }

    /// The set of constraints, hashed by structure, with the tiles permuted. `None` if one has a
    /// node that is not compared here.
    fn constraint_hashes(&self, model: &Model, permutation: &Permutation) -> Option<Vec<u128>> {
        let mut hashes: Vec<Option<u128>> = Vec::with_capacity(model.nodes.len());
        let of_condition = |hashes: &[Option<u128>], condition: Condition| {
            Some(hash::pair(hashes[condition.node().index()]?, condition.is_negated().into()))
        };
        for (id, node) in (0..).map(NodeId).zip(&model.nodes) {
            let condition = |each: &Condition| of_condition(&hashes, *each);
            let term = |each: &Term| hashes[each.node().index()];
            let content = || match node {
                Node::True => Some(0),
                Node::Constant(value) => Some(hash::of(value)),
                Node::UnknownBool(_) => Some(permutation[*self.by_node.get(&id)?] as u128),
                Node::All(all) => multiset(all.iter().map(condition)),
                Node::Same(a, b) => multiset([a, b].map(condition)),
                Node::Equals(a, value) | Node::AtMost(a, value) => {
                    Some(hash::pair(term(a)?, *value as u128))
                }
                Node::Within(a, domain) => Some(hash::pair(term(a)?, hash::of(domain))),
                Node::Linear(linear) => {
                    let terms = linear.terms.iter().map(|(weight, a)| (*weight, term(a)));
                    let counted =
                        linear.conditions.iter().map(|(weight, a)| (*weight, condition(a)));
                    let parts = terms.chain(counted).chain([(linear.constant, Some(0))]);
                    multiset(parts.map(|(weight, part)| Some(hash::pair(part?, weight as u128))))
                }
                _ => None,
            };
            let hashed = content().map(|it| hash::pair(hash::of(std::mem::discriminant(node)), it));
            hashes.push(hashed);
        }
        let constraints = model.constraints.iter().map(|it| of_condition(&hashes, it.condition));
        let mut constraints = constraints.collect::<Option<Vec<_>>>()?;
        constraints.sort_unstable();
        constraints.dedup();
        Some(constraints)
    }

    /// The sets of tiles of which exactly one is laid, each ascending.
    fn choices(&self, model: &Model) -> Vec<Vec<usize>> {
        let choice = |condition: Condition| {
            let Node::Equals(sum, 1) = model.node(condition.node()) else { return None };
            let Node::Linear(sum) = model.node(sum.node()) else { return None };
            let tile = |&(weight, is_laid): &(i64, Condition)| {
                self.by_node.get(&is_laid.node()).copied().filter(|_| weight == 1)
            };
            let mut tiles = sum.conditions.iter().map(tile).collect::<Option<Vec<_>>>()?;
            tiles.sort_unstable();
            (!condition.is_negated() && sum.constant == 0 && sum.terms.is_empty()).then_some(tiles)
        };
        model.constraints.iter().filter_map(|each| choice(each.condition)).collect()
    }

    /// Divides a case that `group` maps onto itself, by the choice that has the fewest orbits.
    fn split(
        &self,
        case: Case,
        choices: &[&Vec<usize>],
        group: &[&Permutation],
        depth: usize,
        cases: &mut Vec<Case>,
    ) {
        let is_closed = |tiles: &&&Vec<usize>| {
            group.iter().all(|each| tiles.iter().all(|&it| tiles.binary_search(&each[it]).is_ok()))
        };
        let is_leader = |tile: &usize| group.iter().all(|each| each[*tile] >= *tile);
        let with_leaders = choices
            .iter()
            .filter(is_closed)
            .map(|&tiles| (tiles, Vec::from_iter(tiles.iter().copied().filter(is_leader))));
        let useful = with_leaders.filter(|(tiles, leaders)| leaders.len() < tiles.len());
        let Some((tiles, leaders)) = useful.min_by_key(|each| each.1.len()) else {
            return cases.push(case);
        };
        let only = |kept: &[usize], orbit_size: usize| {
            let banned = tiles.iter().filter(|tile| kept.binary_search(tile).is_err());
            let banned = banned.map(|&tile| !self.are_laid[tile]);
            let conditions = case.conditions.iter().copied().chain(banned).collect();
            Case { conditions, weight: case.weight * orbit_size as u64 }
        };
        let moves_a_tile = |each: &&Permutation| (0..).zip(*each).any(|(tile, &to)| tile != to);
        let mut by_orbit_size = BTreeMap::<usize, Vec<usize>>::new();
        for tile in leaders {
            let stabilizer = Vec::from_iter(group.iter().copied().filter(|it| it[tile] == tile));
            let orbit_size = group.len() / stabilizer.len();
            if depth > 1 && stabilizer.iter().any(moves_a_tile) {
                let mut open = choices.to_vec();
                open.retain(|tiles| tiles.binary_search(&tile).is_err());
                self.split(only(&[tile], orbit_size), &open, &stabilizer, depth - 1, cases);
            } else {
                by_orbit_size.entry(orbit_size).or_default().push(tile);
            }
        }
        cases.extend(by_orbit_size.into_iter().map(|(orbit_size, kept)| only(&kept, orbit_size)));
    }
}

fn multiset(parts: impl IntoIterator<Item = Option<u128>>) -> Option<u128> {
    parts.into_iter().try_fold(0, |sum: u128, part| Some(sum.wrapping_add(part?))).map(hash::mix)
}
