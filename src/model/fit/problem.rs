//! What a model must keep of a network.

use super::Tables;
use super::hessian::rank_sum;
use crate::model::multipliers::width_for;
use crate::model::{CellMatrix, Classes, Kept, ModelKind, Multipliers};
use crate::network::{Cell, Layer, Network, Rows, States};
use std::sync::Arc;

/// The classes of both layers, and their observed counts.
pub(super) struct Problem {
    pub kind: ModelKind,
    pub states: usize,
    /// The model's state for each of the network's.
    pub state_of: [usize; 64],
    /// The length of a class's row in every table: `states`, padded.
    pub width: usize,
    pub classes: [Classes; 2],
    /// The mean count of each state over each class's nodes.
    pub counts: Tables,
    /// The random cells, by item and by user, unless all are.
    pub mask: Option<[Arc<Rows<Cell>>; 2]>,
    /// The residual to aim for.
    pub tolerance: f64,
}

impl Problem {
    pub fn new(network: &Network, kind: ModelKind, positive: States) -> Self {
        let states = kind.states(network.scale());
        let width = width_for(states);
        let state_of =
            std::array::from_fn(
                |state| if kind.is_binary() { positive.has(state).into() } else { state },
            );
        let mut most_ratings = 1;
        let [(items, item_counts), (users, user_counts)] = Layer::BOTH.map(|layer| {
            let mut counts = vec![0u32; network.nodes(layer) * states];
            for (node, counts) in counts.chunks_exact_mut(states).enumerate() {
                let cells = &network.cells(layer)[node];
                most_ratings = most_ratings.max(cells.len());
                for cell in cells {
                    counts[state_of[cell.state()]] += 1;
                }
                if !kind.is_masked() {
                    counts[0] += (network.nodes(layer.other()) - cells.len()) as u32;
                }
            }
            let classes = classes(kind, layer, counts.chunks_exact(states));
            let mut means = vec![0.0; classes.len() * width];
            for (counts, &class) in counts.chunks_exact(states).zip(&classes.of_node) {
                means[class as usize * width..]
                    .iter_mut()
                    .zip(counts)
                    .for_each(|(sum, &count)| *sum += f64::from(count));
            }
            means.iter_mut().enumerate().for_each(|(at, sum)| *sum /= classes.sizes[at / width]);
            (classes, means)
        });
        Self {
            kind,
            states,
            state_of,
            width,
            classes: [items, users],
            counts: [item_counts, user_counts],
            mask: kind.is_masked().then(|| Layer::BOTH.map(|layer| network.shared_cells(layer))),
            // A relative error `δ` in every `q` moves `ln p` by about `δ (v - Σ q)`, and no overlap
            // `v` exceeds a node's ratings. docs/numerics.md adds this to the other errors.
            tolerance: (2e-6 / most_ratings as f64).clamp(2e-11, 3e-9),
        }
    }

    /// The cells under the given multipliers, with the classes of `layer` as rows.
    pub fn matrix(&self, logs: &Tables, layer: Layer) -> CellMatrix {
        CellMatrix::new(
            layer,
            Arc::new(Multipliers::new(self.width, logs.clone())),
            &self.classes,
            &self.mask,
        )
    }

    /// The multipliers that would be right if ratings were sparse. They are exact for the models
    /// that keep the counts of one layer at most. A state that a class never takes gets zero.
    pub fn first_guess(&self) -> Tables {
        let mut totals = vec![0.0; self.width];
        for (counts, size) in self.counts[0].chunks_exact(self.width).zip(&self.classes[0].sizes) {
            totals.iter_mut().zip(counts).for_each(|(total, count)| *total += size * count);
        }
        let log_ratio = |counts: &[f64]| {
            let mean = rank_sum(counts) / counts.iter().sum::<f64>();
            libm::log(mean / (1.0 + mean))
        };
        let guess = |counts: &[f64], state: usize| match self.kind.is_ranked() {
            _ if state >= self.states => f64::NEG_INFINITY,
            true if state == 0 => 0.0,
            // A node with no random cell may have any multipliers.
            _ if counts.iter().all(|&count| count == 0.0) => 0.0,
            true if rank_sum(counts) > 0.0 => {
                state as f64 * (log_ratio(counts) - log_ratio(&totals) / 2.0)
            }
            _ if counts[state] == 0.0 => f64::NEG_INFINITY,
            _ => libm::log(counts[state] / totals[state].sqrt()),
        };
        self.counts.each_ref().map(|table| {
            table
                .chunks_exact(self.width)
                .flat_map(|counts| (0..self.width).map(move |state| guess(counts, state)))
                .collect()
        })
    }

    /// The lowest state that a random cell can have.
    pub fn first_state(&self) -> usize {
        self.mask.is_some().into()
    }

    /// The layer with more classes.
    pub fn larger_layer(&self) -> Layer {
        Layer::BOTH[usize::from(self.classes[1].len() > self.classes[0].len())]
    }

    /// Turns a class-by-`width` table of counts into the totals that the model keeps. A ranked
    /// model keeps one for each class, which takes the place of state 1.
    pub fn keep_totals(&self, counts: &mut [f64], width: usize) {
        for counts in counts.chunks_exact_mut(width).filter(|_| self.kind.is_ranked()) {
            let sum = rank_sum(counts);
            counts.fill(0.0);
            counts[1] = sum;
        }
    }

    /// How far a fit with this residual has come, from 0 to 1.
    pub fn progress(&self, residual: f64) -> f64 {
        (libm::log(residual) / libm::log(self.tolerance)).clamp(0.0, 1.0)
    }
}

/// Classes run from the most active nodes to the least, so that neighbouring ones are alike.
fn classes<'a>(
    kind: ModelKind,
    layer: Layer,
    counts: impl ExactSizeIterator<Item = &'a [u32]>,
) -> Classes {
    match kind.kept(layer) {
        _ if kind.is_masked() => Classes::apart(counts.len()),
        Kept::Nothing => Classes::together(counts.len()),
        Kept::RankSum => Classes::by_key(counts.map(|counts| {
            -counts.iter().zip(0..).map(|(&count, rank)| i64::from(count) * rank).sum::<i64>()
        })),
        Kept::Counts => Classes::by_key(counts),
    }
}
