//! The tail of a pair's overlap, given both rows' counts: Skovgaard's double saddlepoint
//! (J. Appl. Prob. 24, 1987).
//!
//! Each column is a two-by-two table, and falls in one of its cells: liked by the first row alone,
//! the second alone, both or neither. Fixing the rows' counts and the overlap fixes the number of
//! columns in each cell, so Newton's method tilts the first three cells' odds until their expected
//! numbers are those. A step costs about 30 operations for each table, and three are usual.

use crate::projection::calibrated::LEAST_DEVIATION;
use crate::projection::normal::modified_root;
use crate::simd::{Clamp, Lanes, ln, total};
use libm::log1p;

const MOST_STEPS: usize = 80;

/// Two tables, one to a lane.
#[derive(Clone, Copy)]
pub(super) struct TwoByTwo {
    /// The chances of the first alone, the second alone, and both.
    cells: [Lanes; 3],
    neither: Lanes,
    /// The number of columns that it stands for.
    weight: Lanes,
}

impl TwoByTwo {
    /// The table with margins `p` and `q`, and the covariance `coupling · p (1 - p) q (1 - q)` as
    /// far as they allow. A column's fixed count gives the coupling `-1 / d`.
    #[inline(always)]
    pub fn new(p: Lanes, q: Lanes, coupling: Lanes, weight: Lanes) -> Self {
        let [not_p, not_q] = [Lanes::ONE - p, Lanes::ONE - q];
        let variances = p * not_p * q * not_q;
        // The range of the covariance, narrowed so that no possible cell has chance zero.
        let lowest = -(p * q).at_most(not_p * not_q) + variances * 1e-9;
        let highest = (p * not_q).at_most(not_p * q) - variances * 1e-9;
        let covariance = (coupling * variances).at_least(lowest).at_most(highest);
        Self {
            cells: [p * not_q - covariance, not_p * q - covariance, p * q + covariance],
            neither: not_p * not_q + covariance,
            weight,
        }
    }
}

/// The gradient and Hessian of the cumulant function, in the logarithms of the three odds.
struct Derivatives {
    gradient: [f64; 3],
    /// The diagonal, and then the entry that lacks each row.
    diagonal: [f64; 3],
    off: [f64; 3],
}

impl Derivatives {
    fn at(tables: &[TwoByTwo], odds: [f64; 3]) -> Self {
        let [x, y, z] = [Lanes::splat(odds[0]), Lanes::splat(odds[1]), Lanes::splat(odds[2])];
        let mut sums = [Lanes::ZERO; 9];
        for TwoByTwo { cells, neither, weight } in tables {
            let (a, b, c) = (cells[0] * x, cells[1] * y, cells[2] * z);
            let inverse = Lanes::ONE / ((*neither + a) + (b + c));
            let (a, b, c) = (a * inverse, b * inverse, c * inverse);
            let (wa, wb, wc) = (*weight * a, *weight * b, *weight * c);
            let terms = [wa, wb, wc, wa * a, wb * b, wc * c, wb * c, wa * c, wa * b];
            for k in 0..9 {
                sums[k] += terms[k];
            }
        }
        let gradient = [total(sums[0]), total(sums[1]), total(sums[2])];
        Self {
            gradient,
            diagonal: [
                gradient[0] - total(sums[3]) + 1e-12,
                gradient[1] - total(sums[4]) + 1e-12,
                gradient[2] - total(sums[5]) + 1e-12,
            ],
            off: [-total(sums[6]), -total(sums[7]), -total(sums[8])],
        }
    }

    /// The Hessian's inverse times `v`, and its determinant, by cofactors.
    #[inline(always)]
    fn solve(&self, v: [f64; 3]) -> ([f64; 3], f64) {
        let ([a, b, c], [bc, ac, ab]) = (self.diagonal, self.off);
        let (aa, bb, cc) = (b * c - bc * bc, a * c - ac * ac, a * b - ab * ab);
        let (xy, xz, yz) = (ac * bc - ab * c, ab * bc - ac * b, ab * ac - a * bc);
        let determinant = a * aa + ab * xy + ac * xz;
        let inverse = 1.0 / determinant;
        let step = [
            (aa * v[0] + xy * v[1] + xz * v[2]) * inverse,
            (xy * v[0] + bb * v[1] + yz * v[2]) * inverse,
            (xz * v[0] + yz * v[1] + cc * v[2]) * inverse,
        ];
        (step, determinant)
    }
}

/// A pair's overlap under the model.
pub(super) struct Overlap<'a> {
    tables: &'a [TwoByTwo],
    /// The expected number of columns in each of the three cells, and in the fourth.
    counts: [f64; 3],
    neither: f64,
    /// The determinant of the covariance of the two rows' counts.
    margins: f64,
    /// Its variance, given both rows' counts.
    pub variance: f64,
}

impl<'a> Overlap<'a> {
    pub fn new(tables: &'a [TwoByTwo]) -> Self {
        let untilted = Derivatives::at(tables, [1.0; 3]);
        let ([a, b, c], [bc, ac, ab]) = (untilted.diagonal, untilted.off);
        let covariance = c + ab + ac + bc;
        let margins = (a + c + 2.0 * ac) * (b + c + 2.0 * bc) - covariance * covariance;
        let variance = untilted.solve([0.0; 3]).1 / margins;
        let neither =
            total(tables.iter().fold(Lanes::ZERO, |sum, table| sum + table.weight * table.neither));
        Self { tables, neither, counts: untilted.gradient, margins, variance }
    }

    pub fn mean(&self) -> f64 {
        self.counts[2]
    }

    /// The normal quantile of the tail beyond `observed`, on its own side of the mean, or 0.
    pub fn z(&self, observed: u32) -> f64 {
        let excess = f64::from(observed) - self.mean();
        // A half is the continuity correction.
        let shift = excess - 0.5f64.copysign(excess);
        if shift * excess > 0.0 { self.z_beyond(shift).map_or(0.0, |z| z.max(0.0)) } else { 0.0 }
    }

    /// The least and the most that the overlap can be, less its mean.
    pub fn range(&self) -> [f64; 2] {
        let [first, second, both] = self.counts;
        [-both.min(self.neither), first.min(second)]
    }

    /// The normal quantile of the tail beyond the mean plus `shift`, unless that is too near the mean.
    pub fn z_beyond(&self, shift: f64) -> Option<f64> {
        let ([first, second, both], neither, [least, most]) =
            (self.counts, self.neither, self.range());
        // Rounding in the margins may not empty a cell.
        let deviation = shift.abs().min(if shift > 0.0 { most } else { -least } - 0.4);
        if !(self.variance > 1e-9 && deviation > LEAST_DEVIATION * self.variance.sqrt()) {
            return None;
        }
        let shift = deviation.copysign(shift);
        let target = [first - shift, second - shift, both + shift];
        // This start would be the solution if all columns were alike.
        let base = neither / (neither + shift);
        let mut odds = [0, 1, 2].map(|k| base * target[k] / self.counts[k]);
        for steps in 1.. {
            let derivatives = Derivatives::at(self.tables, odds);
            let residual = [0, 1, 2].map(|k| target[k] - derivatives.gradient[k]);
            let (step, determinant) = derivatives.solve(residual);
            let range = step[0].max(step[1]).max(step[2]).max(0.0)
                - step[0].min(step[1]).min(step[2]).min(0.0);
            let decrement = step[0] * residual[0] + step[1] * residual[1] + step[2] * residual[2];
            if (range < 0.03 && decrement < 0.1) || steps == MOST_STEPS {
                // The step not taken adds its decrement to the deviance.
                let deviance = 2.0 * self.log_likelihood_ratio(odds, target) + decrement;
                let ratio = odds[2] / (odds[0] * odds[1]) * near_exp(step[2] - step[0] - step[1]);
                let u = (ratio - 1.0).abs() * (determinant / (ratio * self.margins)).sqrt();
                return Some(modified_root(deviance, u));
            }
            // A step cut to ln(1 + range) always descends (Bach, Electron. J. Statist. 4, 2010).
            let length = if range > 1.0 { log1p(range).min(3.0) / range } else { 1.0 };
            odds = [0, 1, 2].map(|k| odds[k] * near_exp(length * step[k]));
        }
        unreachable!("the last step returns")
    }

    /// `Σ target ln(odds) - K(odds)`.
    fn log_likelihood_ratio(&self, odds: [f64; 3], target: [f64; 3]) -> f64 {
        let mut cumulant = Lanes::ZERO;
        for TwoByTwo { cells, neither, weight } in self.tables {
            let sum = (*neither + cells[0] * odds[0]) + (cells[1] * odds[1] + cells[2] * odds[2]);
            cumulant += *weight * ln(sum);
        }
        let first =
            Lanes::from_array([target[0], target[1]]) * ln(Lanes::from_array([odds[0], odds[1]]));
        let last = Lanes::from_array([target[2], 0.0]) * ln(Lanes::splat(odds[2]));
        total(first + last - cumulant)
    }
}

/// A Padé approximant of `e^x` for `|x| ≤ 3`, which is all that a Newton step needs.
#[inline(always)]
fn near_exp(x: f64) -> f64 {
    (12.0 + x * (x + 6.0)) / (12.0 + x * (x - 6.0))
}
