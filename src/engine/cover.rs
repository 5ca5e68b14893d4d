//! Exact cover by Knuth's Algorithm X, on bit sets: the lookahead's own search.
//!
//! The literals of exactly-one groups are *options*, and the groups that they are in are *items*.
//! Ignoring everything else, the lookahead backtracks to the first cover that extends the engine's
//! assignment, many times faster than propagation could. The engine then follows its path, with the
//! options that led nowhere ruled out. So other constraints are still obeyed, and a lookahead that
//! prunes little is switched off.
//!
//! Each node filters its parent's list of options by one `and` apiece, and counts for all items at
//! once in bit planes, so that it can branch on the item with the fewest (Knuth, "Dancing links").

use rustc_hash::FxHashMap;

use super::clauses::{Clauses, Consequence, GroupRef};
use super::tuning::{LOOKAHEAD_NODES_PER_STEP, LOOKAHEAD_TRIAL_RUNS};
use super::{Lit, Meter, Store};

/// Counts below this are kept in bit planes.
const PLANES: usize = 4;
const MOST_ITEMS: usize = 512;
const MOST_RIVALS_PER_OPTION: usize = 2;
/// The most literals of all the exactly-one groups, end to end.
const MOST_MEMBERSHIPS: usize = 1 << 21;

pub(super) struct CoverSearch {
    search: Box<dyn Explore + Send>,
    runs: u64,
    nodes: u64,
    steps: u64,
}

/// One decision on a lookahead's path.
#[derive(Clone, Copy)]
pub(super) struct Step {
    pub lit: Lit,
    /// Whether the opposite is known to lead nowhere.
    pub is_forced: bool,
}

pub(super) struct Exploration {
    /// If not, no solution extends the assignment.
    pub may_have_cover: bool,
    pub nodes: u64,
}

impl CoverSearch {
    /// A lookahead for these exactly-one groups, unless the problem has too many items, or too much else.
    pub fn new(exact: &[GroupRef], clauses: &Clauses, store: &Store) -> Option<CoverSearch> {
        let option_count: usize = exact.iter().map(|&group| clauses.group(group).len()).sum();
        if !(1..=MOST_ITEMS).contains(&exact.len()) || option_count > MOST_MEMBERSHIPS {
            return None;
        }
        let is_possible = |lit: &Lit| !store.is_fact(!*lit);
        let mut options: Vec<Lit> = exact
            .iter()
            .flat_map(|&group| clauses.group(group))
            .copied()
            .filter(is_possible)
            .collect();
        options.sort_unstable();
        options.dedup();
        let mut items: FxHashMap<GroupRef, usize> = exact.iter().copied().zip(0..).collect();
        let (mut memberships, mut rivals) = (Vec::new(), Vec::new());
        for (option, lit) in options.iter().enumerate() {
            for implication in clauses.implications.get(lit.index()) {
                match implication.consequence() {
                    Consequence::Group(group) => {
                        let fresh = items.len();
                        memberships.push((option, *items.entry(group).or_insert(fresh)));
                    }
                    Consequence::Lit(implied) => {
                        rivals.extend(
                            options[..option].binary_search(&!implied).map(|other| [option, other]),
                        );
                    }
                }
            }
        }
        // The covers of a problem that is mostly such pairs say little about its solutions.
        if rivals.len() > MOST_RIVALS_PER_OPTION * options.len() {
            return None;
        }
        // Two options that exclude each other make an item too, while there is room.
        let room = (items.len() + rivals.len().min(32)).next_power_of_two().max(64);
        for (item, pair) in (items.len()..room).zip(rivals) {
            memberships.extend(pair.map(|option| (option, item)));
        }
        let search: Box<dyn Explore + Send> = match room {
            64 => Box::new(Cover::<1>::new(&options, &memberships, exact.len())),
            128 => Box::new(Cover::<2>::new(&options, &memberships, exact.len())),
            256 => Box::new(Cover::<4>::new(&options, &memberships, exact.len())),
            MOST_ITEMS => Box::new(Cover::<8>::new(&options, &memberships, exact.len())),
            _ => return None,
        };
        Some(CoverSearch { search, runs: 0, nodes: 0, steps: 0 })
    }

    /// Writes the way to the first cover into `path`, last step first; or, if that takes too long,
    /// the way as far as it got.
    pub fn explore(
        &mut self,
        store: &mut Store,
        most_nodes: u64,
        path: &mut Vec<Step>,
    ) -> Exploration {
        let exploration = self.search.explore(store, most_nodes, path);
        self.runs += 1;
        self.nodes += exploration.nodes;
        self.steps += 1 + path.len() as u64;
        exploration
    }

    pub fn bytes(&self) -> usize {
        self.search.bytes()
    }

    /// Whether it searches enough nodes for each decision that the engine must then replay.
    pub fn is_worthwhile(&self) -> bool {
        self.runs < LOOKAHEAD_TRIAL_RUNS || self.nodes >= LOOKAHEAD_NODES_PER_STEP * self.steps
    }
}

trait Explore {
    fn explore(&mut self, store: &mut Store, most_nodes: u64, path: &mut Vec<Step>) -> Exploration;
    fn bytes(&self) -> usize;
}

/// The search, for up to `64 * WORDS` items.
struct Cover<const WORDS: usize> {
    all: Vec<Candidate<WORDS>>,
    required: Items<WORDS>,
    /// The options of each node on the current path, end to end.
    lists: Vec<Candidate<WORDS>>,
    nodes_left: u64,
}

#[derive(Clone, Copy)]
struct Candidate<const WORDS: usize> {
    items: Items<WORDS>,
    lit: Lit,
}

impl<const WORDS: usize> Explore for Cover<WORDS> {
    fn bytes(&self) -> usize {
        (self.all.capacity() + self.lists.capacity()) * size_of::<Candidate<WORDS>>()
    }

    fn explore(&mut self, store: &mut Store, most_nodes: u64, path: &mut Vec<Step>) -> Exploration {
        let (mut open, mut end) = (self.required, 0);
        for option in &self.all {
            self.lists[end] = *option;
            end += usize::from(store.is_open(option.lit));
            if store.is_true(option.lit) {
                open = open.without(option.items);
            }
        }
        self.nodes_left = most_nodes;
        let may_have_cover = self.descend(0, end, open, path, &mut store.meter);
        Exploration { may_have_cover, nodes: most_nodes - self.nodes_left }
    }
}

impl<const WORDS: usize> Cover<WORDS> {
    fn new(options: &[Lit], memberships: &[(usize, usize)], required_count: usize) -> Self {
        let mut all: Vec<_> =
            options.iter().map(|&lit| Candidate { items: Items::NONE, lit }).collect();
        memberships.iter().for_each(|&(option, item)| all[option].items.insert(item));
        let mut required = Items::NONE;
        (0..required_count).for_each(|item| required.insert(item));
        Cover { lists: all.clone(), all, required, nodes_left: 0 }
    }

    /// Covers the `open` items with the options in `lists[start..end]`. Each call covers an item,
    /// which bounds the depth.
    fn descend(
        &mut self,
        start: usize,
        end: usize,
        open: Items<WORDS>,
        path: &mut Vec<Step>,
        meter: &mut Meter,
    ) -> bool {
        if open.is_empty() || self.nodes_left == 0 || meter.spend(1 + (end - start) / 8) {
            return true;
        }
        self.nodes_left -= 1;
        let Some(item) = Self::tightest(&self.lists[start..end], open) else { return false };
        if self.lists.len() < 2 * end - start {
            self.lists.resize(2 * end - start, self.all[0]);
        }
        // The item's options come first, since no child has any use for them.
        let mut others = start;
        for place in start..end {
            if self.lists[place].items.contains(item) {
                self.lists.swap(place, others);
                others += 1;
            }
        }
        for place in start..others {
            let (parent, child) = self.lists.split_at_mut(end);
            let (chosen, mut kept) = (parent[place], 0);
            for option in &parent[others..] {
                child[kept] = *option;
                kept += usize::from(!option.items.meets(chosen.items));
            }
            if self.descend(end, end + kept, open.without(chosen.items), path, meter) {
                path.push(Step { lit: chosen.lit, is_forced: false });
                let failed = self.lists[start..place].iter();
                path.extend(failed.map(|option| Step { lit: !option.lit, is_forced: true }));
                return true;
            }
        }
        false
    }

    /// The open item with the fewest options, unless that is none.
    #[inline]
    fn tightest(options: &[Candidate<WORDS>], open: Items<WORDS>) -> Option<usize> {
        // Plane k holds the items with more than k options.
        let mut planes = [Items::NONE; PLANES];
        for option in options {
            for plane in (1..PLANES).rev() {
                planes[plane] = planes[plane].or(planes[plane - 1].and(option.items));
            }
            planes[0] = planes[0].or(option.items);
        }
        match planes
            .iter()
            .map(|&plane| open.without(plane))
            .enumerate()
            .find(|few| !few.1.is_empty())
        {
            Some((0, _)) => None,
            Some((_, fewest)) => fewest.first(),
            None => Self::tightest_of_many(options, open),
        }
    }

    /// The same by binary counters, which cost more but go further.
    fn tightest_of_many(options: &[Candidate<WORDS>], open: Items<WORDS>) -> Option<usize> {
        let (mut digits, mut overflow) = ([Items::NONE; 5], Items::NONE);
        for option in options {
            let mut carry = option.items;
            for digit in &mut digits {
                (*digit, carry) = (digit.xor(carry), digit.and(carry));
            }
            overflow = overflow.or(carry);
        }
        let lowest = |best: Items<WORDS>, digit| {
            Some(best.without(digit)).filter(|low| !low.is_empty()).unwrap_or(best)
        };
        digits.into_iter().chain([overflow]).rev().fold(open, lowest).first()
    }
}

#[derive(Clone, Copy)]
struct Items<const WORDS: usize>([u64; WORDS]);

impl<const WORDS: usize> Items<WORDS> {
    const NONE: Self = Items([0; WORDS]);

    fn insert(&mut self, item: usize) {
        self.0[item / 64] |= 1 << (item % 64);
    }

    #[inline]
    fn contains(&self, item: usize) -> bool {
        self.0[item / 64 % WORDS] >> (item % 64) & 1 == 1
    }

    #[inline]
    fn is_empty(self) -> bool {
        self.0.iter().fold(0, |all, word| all | word) == 0
    }

    #[inline]
    fn meets(self, other: Self) -> bool {
        !self.and(other).is_empty()
    }

    #[inline]
    fn and(self, other: Self) -> Self {
        Items(std::array::from_fn(|word| self.0[word] & other.0[word]))
    }

    #[inline]
    fn or(self, other: Self) -> Self {
        Items(std::array::from_fn(|word| self.0[word] | other.0[word]))
    }

    #[inline]
    fn xor(self, other: Self) -> Self {
        Items(std::array::from_fn(|word| self.0[word] ^ other.0[word]))
    }

    #[inline]
    fn without(self, other: Self) -> Self {
        Items(std::array::from_fn(|word| self.0[word] & !other.0[word]))
    }

    #[inline]
    fn first(self) -> Option<usize> {
        let word = self.0.iter().position(|&word| word != 0)?;
        Some(64 * word + self.0[word].trailing_zeros() as usize)
    }
}
