//! Anderson acceleration: the next point mixes the last few so as to cancel their steps.

use super::Tables;
use super::scaling::largest;
use crate::simd::{Lanes, add_scaled, dot, unpack};

const MEMORY: usize = 8;
/// The furthest that mixing may move any coordinate.
const LONGEST_JUMP: f64 = 3.0;

/// The difference between two successive iterations.
struct Change {
    /// In where their plain steps led, and in those steps, weighted.
    target: Vec<Lanes>,
    step: Vec<Lanes>,
    /// The inner products of `step` with that of each later change, and with itself first.
    products: Vec<f64>,
}

pub(super) struct Anderson {
    weights: Vec<Lanes>,
    /// The last weighted step, and the jump that mixing added to it.
    last: Option<[Vec<Lanes>; 2]>,
    /// Oldest first.
    changes: Vec<Change>,
}

impl Anderson {
    /// `weights` scale each coordinate in the norm of a step.
    pub fn new(weights: &Tables) -> Self {
        Self { weights: joined(weights), last: None, changes: Vec::new() }
    }

    /// Moves `target`, to which the plain `step` has just led, to the point to try next.
    pub fn mix(&mut self, target: &mut Tables, step: &Tables) {
        let plain = joined(step);
        let step: Vec<Lanes> = plain.iter().zip(&self.weights).map(|(&a, &b)| a * b).collect();
        if let Some([mut last, mut moved]) = self.last.take() {
            if dot(&step, &step) > 4.0 * dot(&last, &last) {
                self.changes.clear();
            } else if self.changes.len() == MEMORY {
                self.changes.remove(0);
            }
            add_scaled(&mut last, -1.0, &step);
            add_scaled(&mut moved, 1.0, &plain);
            self.changes.iter_mut().for_each(|old| old.products.push(dot(&old.step, &last)));
            self.changes.push(Change {
                products: vec![dot(&last, &last)],
                target: moved,
                step: last,
            });
        }
        // A change's `step` runs backwards in time and its `target` forwards, so their signs cancel.
        let mut jump = vec![Lanes::ZERO; step.len()];
        for (change, share) in self.changes.iter().zip(self.shares(&step)) {
            add_scaled(&mut jump, share, &change.target);
        }
        let length = largest(unpack(&jump));
        if length > LONGEST_JUMP {
            jump.iter_mut().for_each(|jump| *jump *= Lanes::splat(LONGEST_JUMP / length));
        }
        let (first, second) = unpack(&jump).split_at(target[0].len());
        for (target, jump) in target.iter_mut().zip([first, second]) {
            target.iter_mut().zip(jump).for_each(|(target, jump)| *target += jump);
        }
        self.last = Some([step, jump]);
    }

    /// The mix of past changes nearest to `step`, from the normal equations with a slight ridge.
    fn shares(&self, step: &[Lanes]) -> Vec<f64> {
        let count = self.changes.len();
        let mut rows = vec![vec![0.0; count + 1]; count];
        for (i, change) in self.changes.iter().enumerate() {
            for (&product, j) in change.products.iter().zip(i..) {
                (rows[i][j], rows[j][i]) = (product, product);
            }
            rows[i][i] = rows[i][i] * (1.0 + 1e-10) + f64::MIN_POSITIVE;
            rows[i][count] = dot(&change.step, step);
        }
        for i in 0..count {
            let pivot: Vec<f64> = rows[i].iter().map(|value| value / rows[i][i]).collect();
            for row in &mut rows {
                let factor = row[i];
                row.iter_mut().zip(&pivot).for_each(|(value, pivot)| *value -= factor * pivot);
            }
            rows[i] = pivot;
        }
        rows.iter().map(|row| row[count]).collect()
    }
}

/// Both tables end to end, padded with zero.
fn joined([first, second]: &Tables) -> Vec<Lanes> {
    let mut lanes = vec![Lanes::ZERO; (first.len() + second.len()).div_ceil(2)];
    let (start, rest) = bytemuck::cast_slice_mut(&mut lanes).split_at_mut(first.len());
    start.copy_from_slice(first);
    rest[..second.len()].copy_from_slice(second);
    lanes
}
