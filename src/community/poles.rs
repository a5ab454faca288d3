//! The two ends of a topic, so that a reverse-worded question can be told from the others.

use super::Partition;
use crate::network::Rows;
use serde::{Deserialize, Serialize};

const MOST_ROUNDS: usize = 300;

/// Which links make the communities.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "snake_case")]
pub enum Grouping {
    /// The links alone: nodes that go together.
    Camps,
    /// Also the opposed links with a negative correlation: nodes that measure one thing, either way.
    Topics,
}

/// Each node's pole, or 0 without a community: its sign in the leading eigenvector of its community's
/// signed weights, with the larger side at 1.
pub(crate) fn poles(partition: &Partition, links: &[([u32; 2], f32)]) -> Vec<i8> {
    let (community, members) = (partition.of_node(), partition.members());
    let mut poles: Vec<i8> = community.iter().map(|&own| i8::from(own > 0)).collect();
    if links.iter().all(|link| link.1 > 0.0) {
        return poles;
    }
    let inside =
        links.iter().filter(|([a, b], _)| community[*a as usize] == community[*b as usize]);
    let arcs = inside.flat_map(|&([a, b], weight)| [(a, (b, weight)), (b, (a, weight))]);
    let (arcs, mut vector) = (Rows::group(poles.len(), arcs), vec![0.0; poles.len()]);
    for nodes in (0..members.len()).map(|community| &members[community]) {
        leading_eigenvector(nodes, &arcs, &mut vector);
        let against = nodes.iter().filter(|&&node| vector[node as usize] < 0.0).count();
        let flipped = 2 * against > nodes.len();
        for node in nodes.iter().map(|&node| node as usize) {
            poles[node] = if (vector[node] < 0.0) == flipped { 1 } else { -1 };
        }
    }
    poles
}

/// Power iteration from the first node. Averaging each round with the last shifts the spectrum up,
/// so that the largest eigenvalue wins over the most negative.
fn leading_eigenvector(nodes: &[u32], arcs: &Rows<(u32, f32)>, vector: &mut [f64]) {
    vector[nodes[0] as usize] = 1.0;
    for _ in 0..MOST_ROUNDS {
        let pull = |&node: &u32| {
            arcs[node as usize]
                .iter()
                .map(|&(other, w)| f64::from(w) * vector[other as usize])
                .sum()
        };
        let product: Vec<f64> = nodes.iter().map(pull).collect();
        let norm = product.iter().map(|x| x * x).sum::<f64>().sqrt().max(1e-300);
        let mut settled = true;
        for (&node, product) in nodes.iter().zip(product) {
            let (own, change) = (vector[node as usize], product / norm - vector[node as usize]);
            settled &= change.abs() < 0.01 * own.abs();
            vector[node as usize] += change / 2.0;
        }
        if settled {
            return;
        }
    }
}
