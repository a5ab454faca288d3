//! Anderson acceleration: the next point mixes the last few so as to cancel their steps.

use crate::simd::{Lanes, add_scaled, dot, pack, unpack};
use std::collections::VecDeque;

const MEMORY: usize = 8;
/// The furthest that mixing may move any coordinate.
const LONGEST_JUMP: f64 = 3.0;

/// Where a plain step led, and that step, weighted.
struct Visit {
    target: Vec<Lanes>,
    step: Vec<Lanes>,
}

pub(super) struct Anderson {
    weights: Vec<f64>,
    last: Option<Visit>,
    /// The differences between successive visits, oldest first.
    changes: VecDeque<Visit>,
}

impl Anderson {
    /// `weights` scale each coordinate in the norm of a step.
    pub fn new(weights: Vec<f64>) -> Self {
        Self { weights, last: None, changes: VecDeque::new() }
    }

    /// The point to try next, given the last plain step and where it led.
    #[inline(never)]
    pub fn next(&mut self, target: Vec<f64>, step: Vec<f64>) -> Vec<f64> {
        let visit = Visit {
            target: pack(target),
            step: pack(step.iter().zip(&self.weights).map(|(step, weight)| step * weight)),
        };
        if let Some(mut last) = self.last.take() {
            if dot(&visit.step, &visit.step) > 4.0 * dot(&last.step, &last.step) {
                self.changes.clear();
            }
            add_scaled(&mut last.target, -1.0, &visit.target);
            add_scaled(&mut last.step, -1.0, &visit.step);
            if self.changes.len() == MEMORY {
                self.changes.pop_front();
            }
            self.changes.push_back(last);
        }
        let mut jump = vec![Lanes::ZERO; visit.target.len()];
        for (change, share) in self.changes.iter().zip(self.shares(&visit.step)) {
            add_scaled(&mut jump, -share, &change.target);
        }
        let length = unpack(&jump).iter().fold(LONGEST_JUMP, |most, jump| most.max(jump.abs()));
        let next = unpack(&visit.target).iter().zip(unpack(&jump)).take(step.len());
        let next = next.map(|(target, jump)| target + jump * (LONGEST_JUMP / length)).collect();
        self.last = Some(visit);
        next
    }

    /// The mix of past changes nearest to `step`, from the normal equations with a slight ridge.
    fn shares(&self, step: &[Lanes]) -> Vec<f64> {
        let count = self.changes.len();
        let mut rows = vec![vec![0.0; count + 1]; count];
        for (i, change) in self.changes.iter().enumerate() {
            for (j, other) in self.changes.iter().enumerate().take(i + 1) {
                rows[i][j] = dot(&change.step, &other.step);
                rows[j][i] = rows[i][j];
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
