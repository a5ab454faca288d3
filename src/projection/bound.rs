//! A proven lower bound on the tail of a Poisson-binomial variable, from two of its sums.
//!
//! Let `V` sum trials of chance `q`, with `μ ≤ Σ q` and `c ≥ Σ q² / Σ q`, and let `μ < v < μ / c`.
//!
//! 1. Tilt each trial by `e^t` so that the mean is `v`. Then
//!    `P(V ≥ v) = exp(-I) Σ_d P_t(V = v + d) e^(-t d)`, where `I` is the Chernoff exponent.
//! 2. Both `ln(1 + q z) / q` and `1 / (1 + q z)` are convex in `q`. By Jensen's inequality, `I` and
//!    `t` are at most those of the binomial with chance `c` and mean `μ`.
//! 3. The tilted variable gives every interval `[v, v + d]` at least the mass that a Poisson
//!    variable of mean `v` does (Hoeffding 1956, theorem 5), and the weights `e^(-t d)` fall with `d`.
//! 4. By Stirling's formula, the Poisson mass at `v` is at least `e^(-1/12v) / √(2πv)`.
//! 5. That at `v + d` is at least `exp(-d (d + 1) / 2v)` times as much. With `r = e^-t`, Jensen's
//!    inequality under the geometric weights `r^d` puts the sum over `d` at or above
//!    `exp(-r / (v (1 - r)²)) / (1 - r)`.

use libm::{log, log1p};
use serde::{Deserialize, Serialize};

/// What the screen knows of a pair's trials.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Trials {
    /// At most `Σ q`.
    pub mean: f32,
    /// At least `Σ q²`.
    pub squares: f32,
}

impl Trials {
    /// The chance `c` of the matching binomial.
    pub fn typical_chance(self) -> f64 {
        (f64::from(self.squares) / f64::from(self.mean)).max(1e-9)
    }

    /// The logarithm of a number no greater than `P(V ≥ observed)`.
    #[inline]
    pub fn log_tail_at_least(self, observed: u32) -> f64 {
        let (v, mean) = (f64::from(observed), f64::from(self.mean));
        // By the same theorem the tail is then at least a binomial's, whose median is not below `v`.
        if v <= mean {
            return -std::f64::consts::LN_2;
        }
        if mean <= 0.0 {
            return f64::NEG_INFINITY;
        }
        // `P(V ≥ 1) ≥ 1 - e^-μ`, and `μ / (1 - e^-μ) = x + x coth x ≤ x + 1 + x² / 3` for `x = μ / 2`.
        if observed == 1 {
            return log(mean / (1.0 + mean / 2.0 + mean * mean / 12.0));
        }
        let chance = self.typical_chance();
        // The binomial's number of trials, less `v`.
        let spare = mean / chance - v;
        if spare <= 0.0 {
            return f64::NEG_INFINITY;
        }
        let exponent = v * log(v / mean) - spare * log1p((v - mean) / spare);
        let decay = chance * spare / (v * (1.0 - chance));
        let curve = decay / ((1.0 - decay) * (1.0 - decay) * v);
        // Near the mean, the term `d = 0` alone is the better bound.
        let (gap, curve) = if curve < 1.0 { (1.0 - decay, curve) } else { (1.0, 0.0) };
        -exponent - 0.5 * log(std::f64::consts::TAU * v * gap * gap) - 1.0 / (12.0 * v) - curve
    }
}
