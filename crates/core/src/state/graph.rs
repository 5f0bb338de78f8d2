//! The acyclic graph of subquestions, and of the sources that raised some of them.

use crate::record::{SourceId, SubId, Subquestion};
use petgraph::Direction;
use petgraph::graph::{DiGraph, NodeIndex};
use petgraph::visit::EdgeRef;
use std::collections::BTreeMap;

#[derive(Default)]
pub struct Graph {
    graph: DiGraph<Node, Edge>,
    subquestions: BTreeMap<SubId, NodeIndex>,
    sources: BTreeMap<SourceId, NodeIndex>,
}

enum Node {
    Subquestion(Box<Subquestion>),
    Source,
}

#[derive(Clone, Copy, PartialEq)]
enum Edge {
    PartOf,
    DependsOn,
    RaisedBy,
}

impl Graph {
    /// Edges lead only to nodes that are already there, so no cycle can form.
    pub fn add(&mut self, sub: &Subquestion) {
        if self.subquestions.contains_key(&sub.id) {
            return;
        }
        let node = self.graph.add_node(Node::Subquestion(Box::new(sub.clone())));
        let parent = sub.part_of.iter().map(|id| (id, Edge::PartOf));
        for (id, edge) in parent.chain(sub.depends_on.iter().map(|id| (id, Edge::DependsOn))) {
            if let Some(&earlier) = self.subquestions.get(id) {
                self.graph.add_edge(node, earlier, edge);
            }
        }
        if let Some(lead) = &sub.topic.raised_by {
            let source = self.sources.entry(lead.source.clone());
            let source = *source.or_insert_with(|| self.graph.add_node(Node::Source));
            self.graph.add_edge(node, source, Edge::RaisedBy);
        }
        self.subquestions.insert(sub.id, node);
    }

    pub fn len(&self) -> usize {
        self.subquestions.len()
    }

    pub fn is_empty(&self) -> bool {
        self.subquestions.is_empty()
    }

    pub fn get(&self, id: SubId) -> Option<&Subquestion> {
        self.at(*self.subquestions.get(&id)?)
    }

    pub fn parts(&self, id: SubId) -> Vec<&Subquestion> {
        self.neighbours(id, Edge::PartOf, Direction::Incoming)
    }

    pub fn dependencies(&self, id: SubId) -> Vec<&Subquestion> {
        self.neighbours(id, Edge::DependsOn, Direction::Outgoing)
    }

    /// A subquestion and all that is part of it, each parent before its parts.
    pub fn family(&self, id: SubId) -> Vec<&Subquestion> {
        let mut stack: Vec<_> = self.get(id).into_iter().collect();
        let mut family = Vec::new();
        while let Some(sub) = stack.pop() {
            stack.extend(self.parts(sub.id).into_iter().rev());
            family.push(sub);
        }
        family
    }

    pub fn outline(&self) -> Vec<&Subquestion> {
        self.family(SubId::ROOT)
    }

    fn at(&self, node: NodeIndex) -> Option<&Subquestion> {
        match &self.graph[node] {
            Node::Subquestion(sub) => Some(sub),
            Node::Source => None,
        }
    }

    fn neighbours(&self, id: SubId, kind: Edge, direction: Direction) -> Vec<&Subquestion> {
        let Some(&node) = self.subquestions.get(&id) else { return Vec::new() };
        let edges =
            self.graph.edges_directed(node, direction).filter(|edge| *edge.weight() == kind);
        let far_ends =
            edges.map(|edge| if edge.source() == node { edge.target() } else { edge.source() });
        let mut found: Vec<_> = far_ends.filter_map(|node| self.at(node)).collect();
        found.sort_by_key(|sub| sub.id);
        found
    }
}
