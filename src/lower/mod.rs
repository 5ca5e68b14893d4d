//! From a model to an engine: the only place that chooses encodings.
//!
//! `presolve` first works out what is plain without search, so that clues cost nothing. Then each
//! constraint is *required*, from the top down, and a node gets a literal or a variable only if
//! something needs one. The result depends on the model and the techniques alone, never on the memory
//! that is left, because threads and shards exchange literals.
//!
//! | File | Lowers |
//! | --- | --- |
//! | `conditions` | Connectives, and tests of a term |
//! | `terms` | Integers, as variables or as views of others |
//! | `sums` | Linear constraints and counts |
//! | `pairs` | Any relation between two small integers |
//! | `precedences`, `differences` | Bounds on `x - y`, taken together |
//! | `numbers`, `graphs`, `regions`, `lines` | The families of native constraints |

mod assistant;
mod conditions;
mod differences;
mod facts;
mod graphs;
mod lines;
mod numbers;
mod pairs;
mod precedences;
mod presolve;
mod regions;
mod sums;
mod terms;
mod usage;

use rustc_hash::FxHashMap;

use crate::engine::{Engine, IntVar, Lit, Stop, Techniques};
use crate::model::{Constraint, Global, Model, Node, Role};
use crate::propagators::Precedence;
use crate::stack::with_stack;
use crate::value::{Condition, NodeId, Term};
pub use assistant::Assistant;
use facts::Facts;
use usage::Usage;

/// A model as an engine. Its answer variables are marked.
pub struct Lowered {
    pub engine: Engine,
    /// Every unknown of the model, in order.
    pub unknowns: Vec<(NodeId, Encoding)>,
    pub objective: Option<IntVar>,
    /// With [`Instances::Switched`]: for each rule instance, the assumption that puts it in force.
    pub switches: Vec<Lit>,
    pub assistants: Vec<Box<dyn Assistant>>,
}

/// Where an unknown's value is to be read.
#[derive(Clone, Copy, Debug)]
pub enum Encoding {
    Lit(Lit),
    Int(IntVar),
    /// It has this value in every solution, or it is a helper for which any will do.
    Constant(i64),
}

/// Whether rule instances simply hold, or each hangs on an assumption.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Instances {
    InForce,
    Switched,
}

/// Lowers a model, unless the stop signal comes first. The engine keeps the signal.
pub fn lower(
    model: &Model,
    instances: Instances,
    techniques: Techniques,
    stop: &Stop,
) -> Option<Lowered> {
    let is_switched = instances == Instances::Switched;
    let (switched, in_force): (Vec<&Constraint>, Vec<_>) = model
        .constraints
        .iter()
        .partition(|constraint| is_switched && constraint.instance.is_some());
    let facts =
        Facts::presolve(model, in_force.iter().map(|constraint| constraint.condition), stop)?;
    let mut engine = Engine::new(techniques);
    engine.set_stop(stop.clone());
    if !engine.claim(model.nodes.len() * (size_of::<Usage>() + size_of::<Made>())) {
        return None;
    }
    let mut lowering = Lowering::new(model, facts, engine);
    let switches = lowering.engine.new_lits(if is_switched { model.instances.len() } else { 0 });
    let mut required = lowering.facts.take_required();
    if lowering.facts.is_refuted() {
        lowering.engine.add_clause([]);
        let (unknowns, objective, assistants) = (Vec::new(), None, Vec::new());
        return Some(Lowered {
            engine: lowering.engine,
            unknowns,
            objective,
            switches,
            assistants,
        });
    }

    if lowering.facts.meter.poll() {
        return None;
    }
    // Equalities of unknowns come first, while they can still share a variable.
    required.sort_by_cached_key(|&condition| !lowering.equates_unknowns(condition));
    numbers::combine(&mut lowering, &mut required);
    for condition in required {
        if lowering.engine.is_interrupted() {
            return None;
        }
        lowering.enforce(condition);
    }
    for term in lowering.facts.take_narrowed() {
        lowering.int(term);
    }
    for constraint in switched {
        if lowering.engine.is_interrupted() {
            return None;
        }
        let switch = constraint.instance.map_or(Lit::TRUE, |instance| switches[instance as usize]);
        lowering.under(switch, |lowering| lowering.require(constraint.condition));
    }
    let objective = model.objective.map(|objective| lowering.int(objective.term));
    numbers::finish(&mut lowering);
    lowering.post_precedences();
    graphs::finish(&mut lowering);
    regions::finish(&mut lowering);
    lines::finish(&mut lowering);
    let unknowns = lowering.encode_unknowns();
    lowering.post_precedences();
    let is_whole = !lowering.facts.meter.is_stopped() && !lowering.engine.is_interrupted();
    let Lowering { engine, assistants, .. } = lowering;
    is_whole.then_some(Lowered { engine, unknowns, objective, switches, assistants })
}

/// The work in progress, and what a family's lowering code has to work with:
///
/// - [`facts`](Facts) say what is known of a node, and make nothing;
/// - [`lit`](Self::lit), [`int`](Self::int), [`values`](Self::values) and
///   [`equals`](Self::equals) give a node's literals or variable, the same each time;
/// - [`all_of`](Self::all_of), [`any_of`](Self::any_of) and [`new_int`](Self::new_int) define more;
/// - [`require`](Self::require), [`require_count`](Self::require_count),
///   [`require_sum`](Self::require_sum) and the engine itself add constraints. These hold under
///   `engine.condition()`, while definitions always hold;
/// - a loop that can outgrow the model asks `engine.is_interrupted()`. From then on the nodes that
///   are left get placeholders, and the engine is thrown away.
struct Lowering<'a> {
    model: &'a Model,
    facts: Facts<'a>,
    engine: Engine,

    numbers: numbers::State,
    graphs: graphs::State,
    regions: regions::State,
    lines: lines::State,
    precedences: Vec<Precedence>,
    assistants: Vec<Box<dyn Assistant>>,

    usage: Vec<Usage>,
    made: Vec<Made>,
    constants: FxHashMap<i64, IntVar>,
    /// Added to every clause: what is being required need not hold if one of these does.
    guards: Vec<Lit>,
}

/// What a node has become.
#[derive(Clone, Copy)]
enum Made {
    Nothing,
    Lit(Lit),
    Int(IntVar),
}

impl<'a> Lowering<'a> {
    /// Runs `build` so that what it requires need hold only if `condition` does, and any enclosing
    /// condition too.
    fn under<T>(&mut self, condition: Lit, build: impl FnOnce(&mut Self) -> T) -> T {
        let both = self.engine.conjoin_condition(condition);
        self.in_scope(both, build)
    }

    /// Runs `build` free of any enclosing condition.
    fn always<T>(&mut self, build: impl FnOnce(&mut Self) -> T) -> T {
        self.in_scope(Lit::TRUE, build)
    }

    fn new(model: &'a Model, facts: Facts<'a>, engine: Engine) -> Self {
        Lowering {
            model,
            facts,
            engine,
            numbers: numbers::State::default(),
            graphs: graphs::State::default(),
            regions: regions::State::default(),
            lines: lines::State::default(),
            precedences: Vec::new(),
            assistants: Vec::new(),
            usage: usage::survey(model),
            made: vec![Made::Nothing; model.nodes.len()],
            constants: FxHashMap::default(),
            guards: Vec::new(),
        }
    }

    /// Every recursion into a node's definition passes through here, so the stack can grow.
    fn in_scope<T>(&mut self, condition: Lit, build: impl FnOnce(&mut Self) -> T) -> T {
        let outer = (self.engine.replace_condition(condition), std::mem::take(&mut self.guards));
        let result = with_stack(|| build(self));
        self.engine.replace_condition(outer.0);
        self.guards = outer.1;
        result
    }

    fn require_global(&mut self, id: NodeId, global: &'a Global, holds: bool) {
        match global {
            Global::Numbers(native) => numbers::require(self, id, native, holds),
            Global::Graphs(native) => graphs::require(self, id, native, holds),
            Global::Regions(native) => regions::require(self, id, native, holds),
            Global::Lines(native) => lines::require(self, id, native, holds),
        }
    }

    fn global_lit(&mut self, id: NodeId, global: &'a Global) -> Option<Lit> {
        match global {
            Global::Numbers(native) => numbers::lit(self, id, native),
            Global::Graphs(native) => graphs::lit(self, id, native),
            Global::Regions(native) => regions::lit(self, id, native),
            Global::Lines(native) => lines::lit(self, id, native),
        }
    }

    fn global_int(&mut self, term: Term, global: &'a Global) -> IntVar {
        match global {
            Global::Numbers(native) => numbers::int(self, term, native),
            Global::Graphs(native) => graphs::int(self, term, native),
            Global::Regions(native) => regions::int(self, term, native),
            Global::Lines(native) => lines::int(self, term, native),
        }
    }

    fn encode_unknowns(&mut self) -> Vec<(NodeId, Encoding)> {
        let nodes = (0..).map(NodeId).zip(&self.model.nodes);
        let unknowns = nodes.filter_map(|(id, node)| Some((id, node, node.role()?)));
        unknowns.map(|(id, node, role)| (id, self.encode_unknown(id, node, role))).collect()
    }

    fn encode_unknown(&mut self, id: NodeId, node: &Node, role: Role) -> Encoding {
        let (min, max) = self.facts.bounds(Term(id));
        let is_answer = role == Role::Answer;
        if min == max || (!is_answer && matches!(self.made[id.index()], Made::Nothing)) {
            Encoding::Constant(min)
        } else if let Node::UnknownBool(_) = node {
            let lit = self.lit(Condition::new(id));
            if is_answer {
                self.engine.mark_answer(lit);
            }
            Encoding::Lit(lit)
        } else {
            let x = self.int(Term(id));
            if is_answer {
                self.engine.mark_answer_int(x);
            }
            Encoding::Int(x)
        }
    }
}
