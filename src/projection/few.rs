//! A tight bound for pairs with few trials, such as people on a short survey.
//!
//! There, two sums say little of the tail: a tenth of all pairs can pass [`bound`](super::bound).

use super::Matching;
use super::pairs::Pairs;
use crate::model::Field;
use crate::simd::{Lanes, unpack};
use serde::{Deserialize, Serialize};

/// The most trials that count as few.
const FEW: f64 = 48.0;
/// Taken off the logarithm, for the rounding here and in the exact test.
const MARGIN: f64 = 1e-4;
/// The answers that are kept for each partner's class.
const KEPT: usize = 4;

#[derive(Serialize, Deserialize)]
pub(super) struct FewTrials {
    field: Field,
    matching: Matching,
}

impl FewTrials {
    pub fn new(field: &Field, matching: &Matching) -> Option<Self> {
        let few = field.column_sizes.iter().sum::<f64>() <= FEW;
        few.then(|| Self { field: field.clone(), matching: matching.clone() })
    }

    pub fn counter(&self) -> Counter<'_> {
        Counter {
            pairs: Pairs::new(&self.field, &self.matching, self.field.reader().strip, 1),
            chances: Vec::new(),
            answers: vec![([0; 2], 0.0); KEPT * self.field.rows()],
        }
    }
}

/// Sums tails outright. It remembers the latest, since nodes come class by class.
pub(super) struct Counter<'a> {
    pairs: Pairs<'a>,
    chances: Vec<Lanes>,
    /// By the second class and the overlap: the first class and the overlap, with their answer.
    answers: Vec<([u32; 2], f64)>,
}

impl Counter<'_> {
    /// The logarithm of a number just below `P(V ≥ observed)`, for an `observed` of 1 or more.
    #[inline]
    pub fn log_tail_at_least(&mut self, classes: [u32; 2], observed: u32) -> f64 {
        let slot = classes[1] as usize * KEPT + observed as usize % KEPT;
        if self.answers[slot].0 != [classes[0], observed] {
            let tail = self.tail(classes.map(|class| class as usize), observed as usize);
            self.answers[slot] = ([classes[0], observed], libm::log(tail) - MARGIN);
        }
        self.answers[slot].1
    }

    /// The chance of no more misses than `observed` matches leave room for.
    #[inline(never)]
    fn tail(&mut self, classes: [usize; 2], observed: usize) -> f64 {
        let pair = self.pairs.of(classes);
        self.chances.resize(pair.weights.len(), Lanes::ZERO);
        pair.chances(0, &mut self.chances);
        let weights = unpack(pair.weights);
        let mut by_misses = [0.0; FEW as usize];
        let by_misses = &mut by_misses[..=weights.iter().sum::<f64>() as usize - observed];
        by_misses[0] = 1.0;
        for (&q, &weight) in unpack(&self.chances).iter().zip(weights) {
            for _ in 0..weight as usize {
                let mut fewer = 0.0;
                for chance in by_misses.iter_mut() {
                    (*chance, fewer) = (*chance * q + fewer * (1.0 - q).max(0.0), *chance);
                }
            }
        }
        by_misses.iter().sum()
    }
}
