//! The diagonal blocks of the Hessian, one for each class, factored.
//!
//! A block is the covariance of a class's counts, plus a ridge. Its rows add up to the ridge, and
//! off the diagonal it is `-Σ p(s) p(t)`. So elimination can rebuild each pivot from those positive
//! sums, and never subtracts, as in Grassmann, Taksar and Heyman's algorithm. That keeps covariances
//! of 1e-10 accurate beside ones of 1e6.

use super::row::ClassRow;
use crate::network::bits;

/// The relative rounding error to allow in an expected count.
const ROUNDING: f64 = 1e-12;

/// The factors of a run of classes.
#[derive(Default)]
pub(super) struct HessianBlocks {
    /// Each class's states, and where its factors start.
    classes: Vec<(u64, usize)>,
    /// For each state in turn, 1 over its pivot, and then its share in each later state.
    factors: Vec<f64>,
    /// Under a ranked model a class has one parameter, and one factor.
    ranked: bool,
    scratch: Vec<f64>,
}

impl HessianBlocks {
    pub fn new(ranked: bool) -> Self {
        Self { ranked, ..Self::default() }
    }

    /// Adds the block of `row`'s class, which has these states, given its ridge, its gradient and
    /// the scale of its counts. `zeros` is as long as the other layer's table.
    pub fn push(
        &mut self,
        row: &ClassRow,
        states: u64,
        [ridge, gradient, scale]: [&[f64]; 3],
        zeros: &[f64],
    ) {
        let width = ridge.len();
        self.classes.push((states, self.factors.len()));
        self.scratch.resize(width * (width + 3), 0.0);
        let (products, rest) = self.scratch.split_at_mut(width * width);
        let (row_sums, rest) = rest.split_at_mut(width);
        let (gradients, scales) = rest.split_at_mut(width);
        if self.ranked {
            let ranks = row_sums;
            ranks.iter_mut().enumerate().for_each(|(rank, step)| *step = rank as f64);
            row.own_change(ranks, zeros, &mut products[..width]);
            return self.factors.push(1.0 / (rank_sum(&products[..width]).max(0.0) + ridge[1]));
        }
        row.products(products);
        row_sums.copy_from_slice(ridge);
        gradients.copy_from_slice(gradient);
        scales.copy_from_slice(scale);
        for s in bits(states) {
            let later = bits(states & !1 << s);
            let (own, below) = products[s * width..].split_at_mut(width);
            let coupling: f64 = later.clone().map(|t| own[t]).sum();
            // Scaling all of a class's multipliers changes nothing, nor does scaling a group that
            // shares no cell with the rest. Such a direction holds only rounding, and is held still.
            let still = coupling.max(gradients[s].abs()) <= ROUNDING * scales[s];
            let inverse = if still { 0.0 } else { 1.0 / (coupling + row_sums[s]) };
            self.factors.push(inverse);
            for t in later {
                let share = own[t] * inverse;
                self.factors.push(share);
                row_sums[t] += if still { own[t] } else { share * row_sums[s] };
                gradients[t] += share * gradients[s];
                scales[t] += share * scales[s];
                let next = &mut below[(t - s - 1) * width..][..width];
                bits(states & !1 << t).for_each(|u| next[u] += share * own[u]);
            }
        }
    }

    /// Multiplies a vector by the inverse of the block of the class at this place in the run.
    pub fn solve(&self, place: usize, vector: &mut [f64]) {
        let (states, mut at) = self.classes[place];
        if self.ranked {
            let step = rank_sum(vector) * self.factors[at];
            return vector.iter_mut().enumerate().for_each(|(rank, v)| *v = rank as f64 * step);
        }
        for s in bits(states) {
            let own = vector[s];
            vector[s] = own * self.factors[at];
            at += 1;
            for t in bits(states & !1 << s) {
                vector[t] += own * self.factors[at];
                at += 1;
            }
        }
        for s in (0..vector.len()).rev() {
            let (later, mut value) = (states & !1 << s, 0.0);
            if states >> s & 1 == 1 {
                at -= later.count_ones() as usize + 1;
                let terms = bits(later).zip(&self.factors[at + 1..]);
                value = terms.fold(vector[s], |sum, (t, share)| sum + vector[t] * share);
            }
            vector[s] = value;
        }
    }
}

/// `Σ s k(s)`.
pub(super) fn rank_sum(counts: &[f64]) -> f64 {
    counts.iter().enumerate().map(|(state, count)| state as f64 * count).sum()
}
