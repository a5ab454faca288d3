//! Nodes with the same totals share their multipliers, so the model is solved once per class.

use crate::network::Rows;
use crate::sort::order_by;
use serde::{Deserialize, Serialize};
use std::collections::HashMap;

/// A layer's nodes, sorted into classes.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Classes {
    pub of_node: Vec<u32>,
    pub sizes: Vec<f64>,
}

impl Classes {
    /// One class for each distinct key, numbered in the keys' order, so that ids play no part.
    pub fn by_key<K: Ord + std::hash::Hash + Copy>(keys: impl Iterator<Item = K>) -> Self {
        let mut seen = HashMap::new();
        let number = |key| {
            let next = seen.len() as u32;
            *seen.entry(key).or_insert(next)
        };
        let mut of_node: Vec<u32> = keys.map(number).collect();
        let distinct: Vec<(K, u32)> = seen.into_iter().collect();
        let mut rank = vec![0; distinct.len()];
        let order = order_by(distinct.len(), &|a, b| distinct[a].0.cmp(&distinct[b].0));
        order.zip(0..).for_each(|(at, class)| rank[distinct[at].1 as usize] = class);
        let mut sizes = vec![0.0; distinct.len()];
        for class in &mut of_node {
            *class = rank[*class as usize];
            sizes[*class as usize] += 1.0;
        }
        Self { of_node, sizes }
    }

    /// Each node in a class of its own.
    pub fn apart(nodes: usize) -> Self {
        Self { of_node: (0..nodes as u32).collect(), sizes: vec![1.0; nodes] }
    }

    /// All nodes in one class.
    pub fn together(nodes: usize) -> Self {
        Self { of_node: vec![0; nodes], sizes: vec![nodes as f64] }
    }

    pub fn len(&self) -> usize {
        self.sizes.len()
    }

    /// Each class's nodes.
    pub fn members(&self) -> Rows<u32> {
        Rows::group(self.len(), self.of_node.iter().copied().zip(0..))
    }
}
