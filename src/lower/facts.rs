//! Presolved domains: what is known of each node in every solution: the truth of conditions and the
//! domains of terms.

use rustc_hash::FxHashMap;

use crate::engine::Meter;
use crate::model::{Model, Node};
use crate::value::{Condition, Domain, NodeId, Term};

/// A wide domain stops recording holes at this many ranges.
const MOST_RANGES: usize = 256;
/// What the tables below take for each node.
const NODE_BYTES: usize = 32;

pub struct Facts<'a> {
    pub(super) model: &'a Model,
    /// For a condition: 0 or 1, as far as that follows from its operands.
    pub(super) bounds: Vec<(i64, i64)>,
    /// For a term that spans at most 64 values, one bit for each that is ruled out.
    holes: Vec<u64>,
    /// The wider terms that have holes.
    sparse: FxHashMap<Term, Domain>,
    /// The truth that the constraints demand. Lowering must see to it.
    pub(super) demanded: Vec<Option<bool>>,
    pub(super) required: Vec<Condition>,
    /// The terms, other than unknowns, that the constraints narrow. Lowering must define them.
    narrowed: Vec<Term>,
    is_narrowed: Vec<bool>,
    pub(super) is_refuted: bool,
    /// Whether an unknown or a term has been narrowed since this was cleared.
    pub(super) has_changed: bool,
    /// Once this has stopped, the facts are incomplete and lowering must give up.
    pub(super) meter: Meter,
}

impl<'a> Facts<'a> {
    pub fn truth(&self, condition: Condition) -> Option<bool> {
        let demanded = self.demanded[condition.node().index()];
        demanded.map(|truth| truth != condition.is_negated()).or_else(|| self.derived(condition))
    }

    pub fn bounds(&self, term: Term) -> (i64, i64) {
        self.bounds[term.node().index()]
    }

    pub fn fixed(&self, term: Term) -> Option<i64> {
        let (min, max) = self.bounds(term);
        (min == max).then_some(min)
    }

    pub fn contains(&self, term: Term, value: i64) -> bool {
        self.meets(term, value, value)
    }

    /// Whether the term may lie in `low..=high`.
    pub fn meets(&self, term: Term, low: i64, high: i64) -> bool {
        let (min, max) = self.bounds(term);
        let (low, high) = (low.max(min), high.min(max));
        if low > high {
            false
        } else if let Some(base) = self.base(term) {
            bits(low - base, high - base) & !self.holes[term.node().index()] != 0
        } else {
            self.sparse.get(&term).is_none_or(|domain| {
                let ranges = domain.ranges();
                let next = ranges.get(ranges.partition_point(|range| range.1 < low));
                next.is_some_and(|range| range.0 <= high)
            })
        }
    }

    /// How many values the term may take. Saturates.
    pub fn size(&self, term: Term) -> u64 {
        if let Some(set) = self.as_bits(term) {
            return set.count_ones().into();
        }
        let sizes = self.ranges(term).map(|(low, high)| high.abs_diff(low).saturating_add(1));
        sizes.fold(0, u64::saturating_add)
    }

    /// For a narrow term: a bit for each value that it may take, from its least.
    #[inline]
    pub fn as_bits(&self, term: Term) -> Option<u64> {
        let (base, (min, max)) = (self.base(term)?, self.bounds(term));
        Some((bits(min - base, max - base) & !self.holes[term.node().index()]) >> (min - base))
    }

    /// The values that the term may take, ascending.
    pub fn values(&self, term: Term) -> impl Iterator<Item = i64> {
        let (min, set) = (self.bounds(term).0, self.as_bits(term));
        let mut wide = set.is_none().then(|| self.ranges(term).flat_map(|(low, high)| low..=high));
        let mut left = set.unwrap_or(0);
        std::iter::from_fn(move || match left {
            0 => wide.as_mut()?.next(),
            _ => {
                let value = min + i64::from(left.trailing_zeros());
                left &= left - 1;
                Some(value)
            }
        })
    }

    /// The same, as ranges that do not touch.
    pub fn ranges(&self, term: Term) -> impl Iterator<Item = (i64, i64)> {
        let (min, max) = self.bounds(term);
        let (mut left, mut whole, mut listed) = (0, None, &[][..]);
        match self.as_bits(term) {
            Some(set) => left = set,
            None => match self.sparse.get(&term) {
                Some(domain) => listed = domain.ranges(),
                None => whole = Some((min, max)),
            },
        }
        let masked = std::iter::from_fn(move || {
            let start = (left != 0).then(|| i64::from(left.trailing_zeros()))?;
            let end = start + i64::from((left >> start).trailing_ones()) - 1;
            left &= !bits(start, end);
            Some((min + start, min + end))
        });
        let listed = listed.iter().map(move |&(low, high)| (low.max(min), high.min(max)));
        masked.chain(whole).chain(listed.filter(|range| range.0 <= range.1))
    }

    /// Notes that the term lies outside `low..=high` in every solution. This is only advice:
    /// whoever knows it must still enforce it, unless the facts then show it.
    pub fn exclude(&mut self, term: Term, low: i64, high: i64) {
        let node = self.model.node(term.node());
        // Other terms are better served by encodings that make no variable for them.
        let is_kept = matches!(
            node,
            Node::UnknownInt(..) | Node::Product(..) | Node::Element(..) | Node::Global(_)
        );
        if !is_kept || self.meter.is_stopped() || !self.meets(term, low, high) {
            return;
        }
        self.has_changed = true;
        let index = term.node().index();
        if node.role().is_none() && !std::mem::replace(&mut self.is_narrowed[index], true) {
            self.narrowed.push(term);
        }
        self.cut(term, low, high);
    }

    pub fn is_refuted(&self) -> bool {
        self.is_refuted
    }

    /// `None` if the stop signal has come.
    pub(super) fn new(model: &'a Model, mut meter: Meter) -> Option<Self> {
        let count = model.nodes.len();
        meter.hold(count * NODE_BYTES);
        if meter.poll() {
            return None;
        }
        let mut facts = Facts {
            model,
            bounds: model.bounds.clone(),
            holes: vec![0; count],
            sparse: FxHashMap::default(),
            demanded: vec![None; count],
            required: Vec::new(),
            narrowed: Vec::new(),
            is_narrowed: vec![false; count],
            is_refuted: false,
            has_changed: false,
            meter,
        };
        for (term, node) in (0..).map(|id| Term(NodeId(id))).zip(&model.nodes) {
            match node {
                Node::UnknownInt(_, domain) if domain.ranges().len() == 1 => {}
                Node::UnknownInt(_, domain) if facts.base(term).is_some() => {
                    for pair in domain.ranges().windows(2) {
                        facts.cut(term, pair[0].1 + 1, pair[1].0 - 1);
                    }
                }
                Node::UnknownInt(_, domain) => drop(facts.sparse.insert(term, domain.clone())),
                _ => {}
            }
        }
        Some(facts)
    }

    /// The truth of a condition that follows from its operands, and so needs no enforcing.
    pub(super) fn derived(&self, condition: Condition) -> Option<bool> {
        self.fixed(Term(condition.node())).map(|value| (value != 0) != condition.is_negated())
    }

    pub(super) fn is_narrowed(&self, term: Term) -> bool {
        self.is_narrowed[term.node().index()]
    }

    pub(super) fn take_required(&mut self) -> Vec<Condition> {
        std::mem::take(&mut self.required)
    }

    pub(super) fn take_narrowed(&mut self) -> Vec<Term> {
        std::mem::take(&mut self.narrowed)
    }

    /// Narrows a node to what its operands allow.
    pub(super) fn confine(&mut self, term: Term, (low, high): (i64, i64)) {
        let (min, max) = self.bounds(term);
        if low > min {
            self.cut(term, min, low - 1);
        }
        if high < max {
            self.cut(term, high + 1, max);
        }
    }

    /// The value of the first bit of the term's holes, if it is narrow enough to have them.
    #[inline]
    fn base(&self, term: Term) -> Option<i64> {
        let (min, max) = self.model.bounds[term.node().index()];
        (max.abs_diff(min) < 64).then_some(min)
    }

    /// Removes `low..=high` from a domain. If that would empty it, there is no solution.
    fn cut(&mut self, term: Term, low: i64, high: i64) {
        let (index, (min, max)) = (term.node().index(), self.bounds(term));
        let (low, high) = (low.max(min), high.min(max));
        if low > high {
        } else if (low, high) == (min, max) {
            self.is_refuted = true;
        } else if let Some(base) = self.base(term) {
            self.holes[index] |= bits(low - base, high - base);
            let left = bits(min - base, max - base) & !self.holes[index];
            self.bounds[index] =
                (base + i64::from(left.trailing_zeros()), base + i64::from(left.ilog2()));
        } else if !self.sparse.contains_key(&term) && (low == min || high == max) {
            self.bounds[index] = if low == min { (high + 1, max) } else { (min, low - 1) };
        } else if low == min || high == max || self.ranges(term).count() < MOST_RANGES {
            let left = Domain::from_ranges(self.ranges(term));
            let left = left.intersection(&Domain::range(low, high).complement());
            self.bounds[index] = left.bounds().expect("one end is left");
            let (size, held) = (|domain: &Domain| size_of_val(domain.ranges()), self.meter.held());
            let added = size(&left);
            let freed = self.sparse.insert(term, left).as_ref().map_or(0, size);
            self.meter.hold(held + added.saturating_sub(freed));
            self.meter.spend(added);
        }
    }
}

/// The bits `low..=high`.
fn bits(low: i64, high: i64) -> u64 {
    (u64::MAX << low) & (u64::MAX >> (63 - high))
}

/// Visits the ranges in which a tested term must not lie if the test is to come out as `holds`.
pub fn for_each_gap(test: &Node, holds: bool, mut visit: impl FnMut(i64, i64)) {
    let one;
    let passing = match test {
        Node::Equals(_, value) => {
            one = [(*value, *value)];
            &one
        }
        Node::AtMost(_, limit) => {
            one = [(i64::MIN, *limit)];
            &one
        }
        Node::Within(_, domain) => domain.ranges(),
        _ => unreachable!("only tests have gaps"),
    };
    if !holds {
        return passing.iter().for_each(|&(low, high)| visit(low, high));
    }
    let mut start = Some(i64::MIN);
    for &(low, high) in passing {
        if let Some((start, end)) = start.zip(low.checked_sub(1)) {
            visit(start, end);
        }
        start = high.checked_add(1);
    }
    if let Some(start) = start {
        visit(start, i64::MAX);
    }
}
