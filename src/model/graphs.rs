//! Native constraints on graphs.

use super::{Assignment, Meaning};
use crate::board::Cell;
use crate::value::{Condition, NodeId, Subgraph};

/// Each speaks of the chosen vertices and of the edges that join them, and of nothing else.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum Native {
    /// There is at most one component.
    Connected {
        graph: Subgraph,
        /// The cell of each vertex, if they are all cells. They add no meaning.
        cells: Box<[Cell]>,
    },
    /// No edges make a cycle. Two parallel edges do, and so does an edge from a vertex to itself.
    Acyclic(Subgraph),
    /// There is one component, and it is a cycle.
    Loop {
        graph: Subgraph,
        /// For a graph drawn in the plane: some edges, each with whether the areas on its two sides
        /// are inside. An even number of the three hold for any loop, so they add no meaning.
        crossings: Box<[[Condition; 3]]>,
    },
    /// Each pair of vertices are the two ends of a component that is a path, and there is no other
    /// component. No vertex is listed twice.
    Paths {
        graph: Subgraph,
        ends: Box<[[u32; 2]]>,
        /// As for `Connected`.
        cells: Box<[Cell]>,
    },
}

impl Native {
    pub fn graph(&self) -> &Subgraph {
        let (Self::Connected { graph, .. }
        | Self::Acyclic(graph)
        | Self::Loop { graph, .. }
        | Self::Paths { graph, .. }) = self;
        graph
    }
}

impl Meaning for Native {
    fn operands(&self, visit: &mut dyn FnMut(NodeId)) {
        self.graph().operands(visit);
        if let Self::Loop { crossings, .. } = self {
            crossings.iter().flatten().for_each(|condition| visit(condition.node()));
        }
    }

    fn evaluate(&self, values: &Assignment) -> i64 {
        let graph = self.graph();
        let labels = graph.components(|condition| values.holds(condition));
        let components = labels.iter().flatten().max().map_or(0, |&last| last as usize + 1);
        let mut degrees = vec![0; labels.len()];
        for &(a, b, chosen) in &graph.edges {
            let ends = [a as usize, b as usize];
            if values.holds(chosen) && ends.iter().all(|&end| labels[end].is_some()) {
                ends.into_iter().for_each(|end| degrees[end] += 1);
            }
        }
        let mut chosen = (0..labels.len()).filter(|&vertex| labels[vertex].is_some());
        i64::from(match self {
            Self::Connected { .. } => components <= 1,
            Self::Acyclic(_) => degrees.iter().sum::<usize>() / 2 + components == chosen.count(),
            Self::Loop { .. } => components == 1 && chosen.all(|vertex| degrees[vertex] == 2),
            Self::Paths { ends, .. } => {
                let mut wanted = vec![2; labels.len()];
                ends.iter().flatten().for_each(|&end| wanted[end as usize] = 1);
                let are_joined = |&[a, b]: &[u32; 2]| {
                    labels[a as usize].is_some() && labels[a as usize] == labels[b as usize]
                };
                components == ends.len()
                    && ends.iter().all(are_joined)
                    && chosen.all(|vertex| degrees[vertex] == wanted[vertex])
            }
        })
    }

    fn is_negatable(&self) -> bool {
        !matches!(self, Self::Paths { .. })
    }
}
