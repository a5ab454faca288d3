//! A tighter bound, for pairs whose tail depends on a few trials.
//!
//! Two sums say little of people on a short survey, or of people who all rated the same hit. So the
//! head of the trials, those of the most active columns, is convolved outright, and only the rest
//! goes through [`bound`](super::bound): `P(V ≥ v) = Σ_k P(head = k) P(rest ≥ v - k)`.

use super::Matching;
use super::bound::Trials;
use super::pairs::Pairs;
use crate::model::sketch::HEAD;
use crate::model::{CellMatrix, PackedColumns};
use crate::simd::{Lanes, unpack};
use serde::{Deserialize, Serialize};

/// The most trials in a head. If there are no more than this, all are in it.
const FEW: usize = 48;
/// Taken off the logarithm, for the rounding here and in the exact test.
const MARGIN: f64 = 1e-4;
/// The most answers that are remembered, and how many for each partner's class.
const KEPT: usize = 1 << 16;
const KEPT_BY_CLASS: usize = 4;

#[derive(Serialize, Deserialize)]
pub(super) struct Head {
    matrix: CellMatrix,
    matching: Matching,
    /// Whether it holds every trial.
    whole: bool,
}

impl Head {
    pub fn new(matrix: &CellMatrix, matching: &Matching) -> Option<Self> {
        let few = |columns| matrix.column_sizes.iter().take(columns).sum::<f64>() <= FEW as f64;
        let whole = few(usize::MAX);
        (whole || few(HEAD) && matrix.mask.is_none()).then(|| Self {
            matrix: matrix.clone(),
            matching: matching.clone(),
            whole,
        })
    }

    pub fn bound(&self) -> HeadBound<'_> {
        let Self { matrix, matching, whole } = self;
        let packed = if *whole {
            matrix.reader().packed
        } else {
            let values = matrix.multipliers.values(matrix.layer.other());
            let values = &values[..HEAD * matrix.multipliers.width];
            PackedColumns::new(values, &matrix.column_sizes[..HEAD], 0.0)
        };
        let pairs = Pairs::new(matrix, matching, packed, 1);
        HeadBound { head: self, pairs, chances: Vec::new(), answers: Vec::new() }
    }
}

/// Works out the bound. It remembers the latest answers, since nodes come class by class.
pub(super) struct HeadBound<'a> {
    head: &'a Head,
    pairs: Pairs<'a>,
    chances: Vec<Lanes>,
    /// Two classes and an overlap, with their answer.
    answers: Vec<([u32; 3], f64)>,
}

impl HeadBound<'_> {
    /// Whether it is worth its cost: the plain bound is tight unless large chances prevail.
    #[inline]
    pub fn helps(&self, trials: Trials, observed: u32) -> bool {
        self.head.whole || 2.0 * trials.squares * observed as f32 > trials.mean * trials.mean
    }

    /// The logarithm of a number no greater than `P(V ≥ observed)`, for an `observed` of 1 or more.
    /// `rest` has the bound on the mean of all trials, and on the squares of those past the head.
    pub fn log_tail_at_least(&mut self, [a, b]: [u32; 2], observed: u32, rest: Trials) -> f64 {
        let room = (KEPT_BY_CLASS * self.head.matrix.rows()).next_power_of_two().min(KEPT);
        self.answers.resize(room, Default::default());
        let slot = (b as usize * KEPT_BY_CLASS + observed as usize % KEPT_BY_CLASS) & (room - 1);
        if self.answers[slot].0 != [a, b, observed] {
            let tail = self.tail([a as usize, b as usize], observed as usize, rest);
            self.answers[slot] = ([a, b, observed], libm::log(tail) - MARGIN);
        }
        self.answers[slot].1
    }

    fn tail(&mut self, classes: [usize; 2], observed: usize, mut rest: Trials) -> f64 {
        let pair = self.pairs.of(classes);
        self.chances.resize(pair.weights.len(), Lanes::ZERO);
        pair.chances(0, &mut self.chances);
        // The chance of each number of matches short of `observed`, and of reaching it.
        let (mut short, mut tail) = ([0.0; FEW + 1], 0.0);
        let (mut trials, mut mean) = (0, f64::from(rest.mean));
        short[0] = 1.0;
        for (&q, &weight) in unpack(&self.chances).iter().zip(unpack(pair.weights)) {
            mean -= weight * q;
            for _ in 0..weight as usize {
                trials += 1;
                let mut rising = 0.0;
                for chance in &mut short[..observed.min(trials + 1)] {
                    (*chance, rising) = (*chance * (1.0 - q).max(0.0) + rising, *chance * q);
                }
                tail += rising;
            }
        }
        if self.head.whole || mean <= 0.0 {
            return tail;
        }
        rest.mean = (mean as f32).next_down();
        let short = short[..observed.min(trials + 1)].iter().enumerate();
        short.fold(tail, |tail, (matches, chance)| {
            tail + chance * libm::exp(rest.log_tail_at_least((observed - matches) as u32))
        })
    }
}
