//! A few weighted classes that stand for many, where a sum over them need only be close.

use super::Model;
use crate::network::{Layer, Network, States};

/// About `wanted` positions, each with the factor that makes a sum over them estimate the whole.
///
/// This is systematic sampling with chance in proportion to mass (Madow, Ann. Math. Statist. 20,
/// 1949). Neighbours should be alike. With no more than `wanted` masses, every positive one is taken.
pub(crate) fn systematic_sample(masses: &[f64], wanted: usize) -> Vec<(usize, f64)> {
    let step = if masses.len() > wanted { masses.iter().sum::<f64>() / wanted as f64 } else { 0.0 };
    let (mut sample, mut passed) = (Vec::new(), step / 2.0);
    for (at, &mass) in masses.iter().enumerate().filter(|(_, mass)| **mass > 0.0) {
        if mass >= step {
            sample.push((at, 1.0));
            continue;
        }
        passed += mass;
        if passed >= step {
            passed -= step;
            sample.push((at, step / mass));
        }
    }
    sample
}

impl Model {
    /// The mean number of ratings at the given levels, for a node of each class.
    pub(crate) fn class_counts(&self, network: &Network, layer: Layer, levels: States) -> Vec<f64> {
        let (classes, cells) = (self.classes(layer), network.cells(layer));
        let mut counts = vec![0.0; classes.len()];
        for (node, &class) in classes.of_node.iter().enumerate() {
            let count = cells[node].iter().filter(|cell| levels.has(cell.state())).count();
            counts[class as usize] += count as f64 / classes.sizes[class as usize];
        }
        counts
    }
}
