//! The weighted graph of validated links.

use crate::network::{Renumbering, Rows};
use serde::{Deserialize, Serialize};
use std::sync::Arc;

/// Weights are multiples of this, so that their sums are exact in any order.
const GRAIN: f32 = 1.0 / 65536.0;

/// An undirected graph with positive weights.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Graph(pub(super) Arc<Rows<(u32, f32)>>);

impl Graph {
    /// A graph on `nodes` nodes whose links all have weight 1. Each pair stands once, in either order.
    pub fn new(nodes: usize, pairs: impl Iterator<Item = [u32; 2]> + Clone) -> Self {
        Self::weighted(nodes, pairs.map(|pair| (pair, 1.0)))
    }

    /// A graph from pairs and their weights.
    pub fn weighted(nodes: usize, links: impl Iterator<Item = ([u32; 2], f32)> + Clone) -> Self {
        let arcs = links.flat_map(|([a, b], weight)| {
            let weight = ((weight / GRAIN) as u64).max(1) as f32 * GRAIN;
            [(a, (b, weight)), (b, (a, weight))]
        });
        let unsorted = Rows::group(nodes, arcs);
        Self(Arc::new(Rows::group(
            nodes,
            unsorted.entries().map(|(a, (b, weight))| (b, (a, weight))),
        )))
    }

    /// The number of nodes, linked or not.
    pub fn nodes(&self) -> usize {
        self.0.len()
    }

    /// A node's neighbours, ascending, each with the weight of its link.
    pub fn neighbours(&self, node: usize) -> &[(u32, f32)] {
        &self.0[node]
    }

    /// A node's number of links.
    pub fn degree(&self, node: usize) -> usize {
        self.0[node].len()
    }

    /// The sum of a node's weights.
    pub fn strength(&self, node: usize) -> f64 {
        self.0[node].iter().map(|arc| f64::from(arc.1)).sum()
    }

    /// `Σ_c (share of weight inside c) - resolution (share of strength in c)²`. NaN with no links.
    pub fn modularity(&self, community: &[u32], resolution: f64) -> f64 {
        let (mut inside, mut strengths) = (0.0, vec![0.0; self.nodes() + 1]);
        for (node, &own) in community.iter().enumerate() {
            let mut strength = 0.0;
            for &(other, weight) in &self.0[node] {
                strength += f64::from(weight);
                inside += if community[other as usize] == own { weight.into() } else { 0.0 };
            }
            strengths[own as usize] += strength;
        }
        let total: f64 = strengths.iter().sum();
        inside / total
            - resolution * strengths.iter().map(|sum| sum * sum).sum::<f64>() / (total * total)
    }

    /// The same with the nodes in another order.
    pub(crate) fn renumbered(&self, order: &Renumbering) -> Self {
        let links = self.0.entries().filter(|(a, (b, _))| a < b);
        let links: Vec<_> =
            links.map(|(a, (b, weight))| ([order.of(a), order.of(b)], weight)).collect();
        Self::weighted(self.nodes(), links.iter().copied())
    }
}
