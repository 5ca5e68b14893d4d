//! Makes the nodes of a model. Equal nodes are made once, and what is known is folded at once, so
//! known and unknown operands go through the same code.

mod arithmetic;
mod logic;
mod regions;
mod runs;
mod sum;

use std::hash::BuildHasher;

use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;

pub use regions::Addend;
pub use sum::Sum;

use super::{Assignment, Global, Model, Node, Role};
use crate::value::{Condition, Domain, NodeId, Term};

/// A value might not fit in 64 bits.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Overflow;

#[derive(Debug)]
pub struct Builder {
    nodes: Vec<Node>,
    /// Each node's lower bound, which for a known node is its value.
    lows: Assignment,
    highs: Vec<i64>,
    /// Each node's hash, kept so that growing the table does not hash again.
    made: HashTable<(u64, NodeId)>,
    chains: Vec<runs::Chain>,
    size: usize,
    scratch: Vec<Condition>,
}

impl Default for Builder {
    fn default() -> Self {
        Self {
            nodes: vec![Node::True],
            lows: Assignment { values: vec![1], ..Assignment::default() },
            highs: vec![1],
            made: HashTable::new(),
            chains: Vec::new(),
            size: 0,
            scratch: Vec::new(),
        }
    }
}

impl Builder {
    /// A builder that adds to the nodes of a model.
    pub fn resume(model: &Model) -> Builder {
        let (values, highs) = model.bounds.iter().copied().unzip();
        let lows = Assignment { values, ..Assignment::default() };
        Builder { nodes: model.nodes.clone(), lows, highs, ..Builder::default() }
    }

    pub fn unknown_bool(&mut self, role: Role) -> Condition {
        Condition::new(self.push(Node::UnknownBool(role), 0, 1))
    }

    /// `None` if the domain is empty.
    pub fn unknown_int(&mut self, role: Role, domain: &Domain) -> Option<Term> {
        let (min, max) = domain.bounds()?;
        Some(match min == max {
            true => self.constant(min),
            false => Term(self.push(Node::UnknownInt(role, domain.clone()), min, max)),
        })
    }

    pub fn constant(&mut self, value: i64) -> Term {
        Term(self.intern(Node::Constant(value), value, value))
    }

    pub fn global_condition(&mut self, global: Global) -> Condition {
        match self.known_value(&global) {
            Some(value) => Condition::constant(value != 0),
            None => self.condition(Node::Global(Box::new(global))),
        }
    }

    /// The bounds must hold under any values of the unknowns, even ones that break the rules.
    pub fn global_term(&mut self, global: Global, min: i64, max: i64) -> Term {
        match self.known_value(&global) {
            Some(value) => self.constant(value),
            None => self.term(Node::Global(Box::new(global)), min, max),
        }
    }

    /// A node that other natives read as a table. Asking for it again costs one hash.
    pub fn global_table(&mut self, global: Global) -> NodeId {
        let fresh = self.nodes.len();
        let id = self.intern(Node::Global(Box::new(global)), 0, 1);
        if let (true, Node::Global(global)) = (id.index() == fresh, self.node(id))
            && self.known_value(global).is_some()
        {
            let table = global.meaning().tabulate(&self.lows);
            self.lows.tables.extend(table.map(|table| (id, table)));
            self.highs[id.index()] = 0;
        }
        id
    }

    pub fn node(&self, id: NodeId) -> &Node {
        &self.nodes[id.index()]
    }

    pub fn nodes(&self) -> &[Node] {
        &self.nodes
    }

    pub fn bounds(&self, term: Term) -> (i64, i64) {
        (self.lows.value(term), self.highs[term.node().index()])
    }

    pub fn known(&self, term: Term) -> Option<i64> {
        let (min, max) = self.bounds(term);
        (min == max).then_some(min)
    }

    /// A set that holds every value that the term can take.
    pub fn domain(&self, term: Term) -> Domain {
        let (min, max) = self.bounds(term);
        match self.node(term.node()) {
            Node::UnknownInt(_, domain) => domain.clone(),
            Node::Lookup(_, table) => Domain::from_values(table.iter().copied()),
            _ => Domain::range(min, max),
        }
    }

    /// The nodes and their operands so far, together.
    pub fn size(&self) -> usize {
        self.size
    }

    /// Roughly the memory that the nodes and their operands take.
    pub fn bytes(&self) -> usize {
        self.nodes.capacity() * (size_of::<Node>() + 2 * size_of::<i64>())
            + self.made.allocation_size()
            + self.size * size_of::<(i64, Term)>()
    }

    /// The model of these nodes, as yet with no constraints.
    pub fn finish(mut self) -> Model {
        self.spell_out_rare_runs();
        Model {
            bounds: self.lows.values.into_iter().zip(self.highs).collect(),
            nodes: self.nodes,
            constraints: Vec::new(),
            instances: Vec::new(),
            unknowns: Vec::new(),
            objective: None,
            techniques: Vec::new(),
            lemmas: Vec::new(),
        }
    }

    fn known_value(&self, global: &Global) -> Option<i64> {
        let mut is_known = true;
        global.meaning().operands(&mut |operand| is_known &= self.known(Term(operand)).is_some());
        is_known.then(|| global.meaning().evaluate(&self.lows))
    }

    fn condition(&mut self, node: Node) -> Condition {
        Condition::new(self.intern(node, 0, 1))
    }

    fn term(&mut self, node: Node, min: i64, max: i64) -> Term {
        if min == max { self.constant(min) } else { Term(self.intern(node, min, max)) }
    }

    /// A term whose bounds were worked out in 128 bits.
    fn wide_term(&mut self, node: Node, min: i128, max: i128) -> Result<Term, Overflow> {
        Ok(self.term(node, narrow(min)?, narrow(max)?))
    }

    fn intern(&mut self, node: Node, min: i64, max: i64) -> NodeId {
        let hash = FxBuildHasher.hash_one(&node);
        let is_same =
            |&(other, id): &(u64, NodeId)| other == hash && self.nodes[id.index()] == node;
        if let Some(&(_, id)) = self.made.find(hash, is_same) {
            return id;
        }
        let id = self.push(node, min, max);
        self.made.insert_unique(hash, (hash, id), |&(hash, _)| hash);
        id
    }

    fn push(&mut self, node: Node, min: i64, max: i64) -> NodeId {
        self.size += 1;
        match &node {
            Node::Lookup(_, table) => self.size += table.len(),
            _ => node.operands(&mut |_| self.size += 1),
        }
        self.nodes.push(node);
        self.lows.values.push(min);
        self.highs.push(max);
        NodeId(self.nodes.len() as u32 - 1)
    }
}

fn narrow(value: i128) -> Result<i64, Overflow> {
    value.try_into().map_err(|_| Overflow)
}
