//! The logarithm of `Π (1 + q z)` over trials of small chance, as a polynomial in `z`.

use super::matching::Pair;
use crate::simd::{Lanes, total, unpack};
use serde::{Deserialize, Serialize};

/// The bound on the error of the logarithm, and so on the relative error of a p-value.
pub(super) const ERROR: f64 = 4e-7;
/// Pairs of trials that share a degree.
const CHUNK: usize = 16;
/// The degrees on offer.
const DEGREES: [usize; 8] = [2, 3, 4, 6, 8, 11, 15, HIGHEST];
const HIGHEST: usize = 22;

/// For each chunk and degree, the largest `q |z|` that keeps the chunk's share of the error.
#[derive(Serialize, Deserialize)]
pub(crate) struct Cutoffs(Vec<[f64; DEGREES.len()]>);

impl Cutoffs {
    /// For trials of these weights, or fewer and lighter ones.
    pub fn new(weights: &[Lanes]) -> Self {
        let share = ERROR / weights.len().div_ceil(CHUNK) as f64;
        // After `K` terms, the remainder for `b = q |z|` is below `b^(K+1) / ((K + 1) (1 - b))`.
        let cutoff = |weight: f64, degree: usize| {
            let root = |slack: f64| {
                libm::pow(share * (degree + 1) as f64 * slack / weight, 1.0 / (degree + 1) as f64)
            };
            root(1.0 - root(1.0).min(0.9)).min(0.9)
        };
        Self(
            weights
                .chunks(CHUNK)
                .map(|chunk| {
                    DEGREES.map(|degree| {
                        cutoff(unpack(chunk).iter().map(|weight| weight.abs()).sum(), degree)
                    })
                })
                .collect(),
        )
    }
}

/// Trials, split into a series for the small and a list of the large.
#[derive(Default)]
pub(super) struct Series {
    /// The coefficients of `z`, `z²` and so on.
    coefficients: Vec<f64>,
    /// Each large trial's chance and weight.
    pub large: Vec<(f64, f64)>,
}

impl Series {
    /// Takes in trials, to be exact for `|z| ≤ reach`.
    pub fn gather(&mut self, pair: Pair, cutoffs: &Cutoffs, reach: f64) {
        let (mut sums, mut highest) = ([Lanes::ZERO; HIGHEST], 0);
        self.large.clear();
        let (whole, rest) = pair.weights.as_chunks::<CHUNK>();
        let mut padded = [Lanes::ZERO; CHUNK];
        padded[..rest.len()].copy_from_slice(rest);
        for (chunk, cutoffs) in cutoffs.0[..pair.weights.len().div_ceil(CHUNK)].iter().enumerate() {
            let (mut chances, weights) =
                ([Lanes::ZERO; CHUNK], whole.get(chunk).unwrap_or(&padded));
            // With a length known in advance, the loop is unrolled.
            if chunk < whole.len() {
                pair.chances(chunk * CHUNK, &mut chances);
            } else {
                pair.chances(chunk * CHUNK, &mut chances[..rest.len()]);
            }
            let size = largest(&chances) * reach;
            let choice = cutoffs.iter().position(|&cutoff| size <= cutoff);
            match choice {
                Some(0) => add_powers::<{ DEGREES[0] }>(&chances, weights, &mut sums),
                Some(1) => add_powers::<{ DEGREES[1] }>(&chances, weights, &mut sums),
                Some(2) => add_powers::<{ DEGREES[2] }>(&chances, weights, &mut sums),
                Some(3) => add_powers::<{ DEGREES[3] }>(&chances, weights, &mut sums),
                Some(4) => add_powers::<{ DEGREES[4] }>(&chances, weights, &mut sums),
                Some(5) => add_powers::<{ DEGREES[5] }>(&chances, weights, &mut sums),
                Some(6) => add_powers::<{ DEGREES[6] }>(&chances, weights, &mut sums),
                Some(_) => add_powers::<HIGHEST>(&chances, weights, &mut sums),
                None => {
                    let trials = unpack(&chances).iter().zip(unpack(weights));
                    self.large.extend(
                        trials
                            .filter(|(q, weight)| *q * *weight > 0.0)
                            .map(|(q, &weight)| (q.min(1.0), weight)),
                    );
                }
            }
            highest = highest.max(choice.map_or(0, |choice| DEGREES[choice]));
        }
        self.coefficients.clear();
        let coefficient =
            |(&sum, k): (&Lanes, i32)| total(sum) / f64::from(if k % 2 == 1 { k } else { -k });
        self.coefficients.extend(sums[..highest].iter().zip(1..).map(coefficient));
    }

    /// The first and second derivatives at a real `z`.
    pub fn derivatives(&self, z: f64) -> (f64, f64) {
        let terms = self.coefficients.iter().enumerate().rev();
        terms.fold((0.0, 0.0), |(first, second), (k, c)| {
            (first * z + (k + 1) as f64 * c, second * z + first)
        })
    }

    /// The real and imaginary parts of the value at several complex `z`.
    #[inline]
    pub fn at<const N: usize>(&self, re: [Lanes; N], im: [Lanes; N]) -> ([Lanes; N], [Lanes; N]) {
        let (mut a, mut b) = ([Lanes::ZERO; N], [Lanes::ZERO; N]);
        for &coefficient in self.coefficients.iter().rev() {
            for k in 0..N {
                let sum = a[k] + coefficient;
                (a[k], b[k]) = (sum * re[k] - b[k] * im[k], sum * im[k] + b[k] * re[k]);
            }
        }
        (a, b)
    }
}

#[expect(
    clippy::disallowed_methods,
    reason = "no chance is NaN, and a zero's sign is lost in the comparison"
)]
#[inline(always)]
fn largest(q: &[Lanes; CHUNK]) -> f64 {
    let quarter = |k: usize| q[k].fast_max(q[k + 1]).fast_max(q[k + 2].fast_max(q[k + 3]));
    let most = quarter(0).fast_max(quarter(4)).fast_max(quarter(8).fast_max(quarter(12)));
    let [a, b] = most.to_array();
    if a > b { a } else { b }
}

/// Adds `weight q^k` to `sums[k - 1]`, for `k` up to `K`.
#[inline(always)]
fn add_powers<const K: usize>(
    chances: &[Lanes; CHUNK],
    weights: &[Lanes; CHUNK],
    sums: &mut [Lanes; HIGHEST],
) {
    let mut local: [Lanes; K] = std::array::from_fn(|k| sums[k]);
    for (&q, &weight) in chances.iter().zip(weights) {
        let mut power = weight;
        for sum in &mut local {
            power *= q;
            *sum += power;
        }
    }
    sums[..K].copy_from_slice(&local);
}
