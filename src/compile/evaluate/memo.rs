//! What is worked out once for a collection that is used again and again.
//!
//! Entries are found by the collection's address, and keep it alive so that the address stays its.

use std::rc::Rc;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::Evaluator;
use crate::compile::fault::Outcome;
use crate::value::{Collection, Condition, NodeId, Regions, Shared, Term, Value};

/// Up to this length, working a thing out again is as fast as remembering it.
const SHORT: usize = 16;

#[derive(Default)]
pub struct Memo {
    /// By builtin and argument.
    pub results: FxHashMap<(usize, Shared<Collection>), Value>,
    /// By given.
    pub regions: FxHashMap<u32, Arc<Collection>>,
    /// What `region` gave for a vertex.
    pub members: FxHashMap<(Shared<Regions>, u32), Value>,
    pub negations: FxHashMap<Shared<Collection>, Value>,
    finders: FxHashMap<Shared<Collection>, Rc<Finder>>,
    chains: FxHashMap<Shared<Collection>, Option<usize>>,
    /// Each declared list of unknown numbers, by the node of its first.
    pub unknown_lists: Vec<(NodeId, Arc<Collection>)>,
}

/// Where in a collection each known value may be.
#[derive(Default)]
struct Finder {
    positions: FxHashMap<Value, Vec<usize>>,
    /// The positions of items that could be anything.
    anywhere: Vec<usize>,
}

/// Whether something other than the caller holds it, and so may ask about it again.
pub(super) fn is_worth_remembering(collection: &Arc<Collection>) -> bool {
    collection.len() > SHORT && Arc::strong_count(collection) > 1
}

impl Evaluator<'_> {
    /// The positions of the items that are, or may turn out to be, a known value.
    pub(super) fn candidates(
        &mut self,
        collection: &Arc<Collection>,
        value: &Value,
    ) -> Outcome<Vec<usize>> {
        if !is_worth_remembering(collection) {
            self.spend(collection.len())?;
            let items = collection.items().iter().enumerate();
            return Ok(items
                .filter(|(_, item)| *item == value || !item.is_known())
                .map(|each| each.0)
                .collect());
        }
        let finder = self.memo.finders.entry(Shared(collection.clone()));
        let finder = Rc::clone(finder.or_insert_with(|| Rc::new(Finder::new(collection))));
        let found =
            [finder.positions.get(value).map_or(&[][..], Vec::as_slice), &finder.anywhere].concat();
        self.spend(found.len())?;
        Ok(found)
    }

    /// The sum of a run of a list of numbers, through that list's prefix sums. `None` if it is no
    /// such run.
    pub fn sum_of_run(&mut self, run: &Collection) -> Outcome<Option<Term>> {
        let found = run.as_run().map(|(list, positions)| (list.clone(), positions));
        let Some((list, positions)) = found.or_else(|| self.as_run_of_unknowns(run)) else {
            return Ok(None);
        };
        if !self.memo.chains.contains_key(&Shared(list.clone())) {
            self.spend(list.len())?;
            let term = |item: &Value| match item {
                Value::Int(value) => Some(self.builder.constant(*value)),
                Value::Number(number) => (number.defined == Condition::TRUE).then_some(number.term),
                _ => None,
            };
            let terms = list.items().iter().map(term).collect::<Option<Vec<_>>>();
            let chain = terms.and_then(|terms| self.builder.chain(terms).ok());
            self.memo.chains.insert(Shared(list.clone()), chain);
        }
        Ok(self.memo.chains[&Shared(list)]
            .and_then(|chain| self.builder.run_sum(chain, positions).ok()))
    }

    /// Recognises a run that was built item by item, as in `[a[k] for k in i..j]`.
    fn as_run_of_unknowns(
        &self,
        run: &Collection,
    ) -> Option<(Arc<Collection>, std::ops::Range<usize>)> {
        let Value::Number(first) = run.items().first()? else { return None };
        let lists = &self.memo.unknown_lists;
        let (start, list) =
            &lists[lists.partition_point(|each| each.0 <= first.term.node()).checked_sub(1)?];
        let offset = first.term.node().index() - start.index();
        let positions = offset..offset + run.len();
        (!run.may_lack_members() && list.items().get(positions.clone())? == run.items())
            .then(|| (list.clone(), positions))
    }
}

impl Finder {
    fn new(collection: &Collection) -> Finder {
        let mut finder = Finder::default();
        for (position, item) in collection.items().iter().enumerate() {
            let possible = match item {
                Value::Choice(choice)
                    if choice.options.is_known() && choice.options.len() <= SHORT =>
                {
                    choice.options.items()
                }
                _ if item.is_known() => std::slice::from_ref(item),
                _ => {
                    finder.anywhere.push(position);
                    continue;
                }
            };
            possible.iter().for_each(|value| {
                finder.positions.entry(value.clone()).or_default().push(position)
            });
        }
        finder
    }
}
