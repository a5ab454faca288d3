//! The exact upper tail of a Poisson-binomial variable, at any depth.
//!
//! `V` sums trials of chance `q`, so its generating function is `G(x) = Π (1 + q z)`, `z = x - 1`.
//! On a circle of radius `e^t > 1`,
//!
//! ```text
//! P(V ≥ v) = mean over θ of G(x) x^-v / (1 - 1/x),   x = e^(t + iθ)
//! ```
//!
//! With `t` near the saddle point the terms hardly cancel, and about ten values of `θ` bring the
//! trapezoid rule's error below 1e-7, by Bennett's inequality. Trials of small chance enter
//! through the series `ln G = Σ_k -(-z)^k Σ q^k / k`, cut where its remainder is negligible. The
//! others are multiplied in one by one. The cost is linear in the trials, whatever `v` is.

use super::bound::Trials;
use super::matching::Pair;
use super::series::{Cutoffs, Series};
use crate::simd::Lanes;
use libm::{exp, expm1, log, log1p, sincos};
use std::f64::consts::TAU;

/// Each neglected part of the integral is below `e^-DEPTH` of the whole.
const DEPTH: f64 = 17.5;
/// Points of the circle handled at once, in pairs.
const BATCH: usize = 2;

/// A tail probability, and the mean of its variable.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Tail {
    pub mean: f64,
    pub log_p: f64,
}

/// A try at a tail, prepared for `|z|` up to `reach`. A shorter reach is quicker, but may not do.
#[derive(Clone, Copy)]
pub(crate) struct Attempt {
    v: f64,
    /// The tilt to start from.
    start: f64,
    pub reach: f64,
}

impl Attempt {
    /// Tries in turn, the last of which always succeeds. `guess` affects only the speed.
    pub fn series(observed: u32, guess: Trials) -> [Self; 3] {
        let tilt = binomial_tilt(guess, observed.into());
        let reach = tilt.reach();
        [1.1, 3.0, f64::INFINITY].map(|margin| Self {
            v: observed.into(),
            start: tilt.t,
            reach: margin * reach,
        })
    }
}

/// Computes tails, reusing its memory.
#[derive(Default)]
pub(crate) struct Tails {
    series: Series,
    /// The large trials' chances after the tilt.
    tilted: Vec<f64>,
}

/// The variable after each trial's odds are multiplied by `e^t`.
#[derive(Clone, Copy)]
struct Tilt {
    t: f64,
    mean: f64,
    variance: f64,
}

impl Tails {
    /// `P(V ≥ observed)`, unless that takes a `|z|` past the attempt's reach. It is given as 1 when
    /// `observed` is not above the mean, since it is then at least a half.
    pub fn upper(&mut self, pair: Pair, cutoffs: &Cutoffs, attempt: Attempt) -> Option<Tail> {
        let Attempt { v, start, reach } = attempt;
        self.series.gather(pair, cutoffs, reach);
        let plain = self.tilt(0.0);
        if v <= plain.mean {
            return Some(Tail { mean: plain.mean, log_p: 0.0 });
        }
        let tilt = self.saddle(v, plain, start, reach)?;
        Some(Tail { mean: plain.mean, log_p: self.integrate(v, tilt).min(0.0) })
    }

    fn tilt(&mut self, t: f64) -> Tilt {
        let (x, z) = (exp(t), expm1(t));
        let (first, second) = self.series.derivatives(z);
        let (mut mean, mut variance) = (x * first, x * first + x * (x * second));
        self.tilted.clear();
        self.tilted.extend(self.series.large.iter().map(|&(q, weight)| {
            let tilted = q * x / (1.0 + q * z);
            mean += weight * tilted;
            variance += weight * tilted * (1.0 - tilted);
            tilted
        }));
        Tilt { t, mean, variance: variance.max(1e-12) }
    }

    /// A tilt whose mean is near `v - 1/2`, which exists even when `v` is the largest value.
    /// None if its circle leaves the series' reach.
    fn saddle(&mut self, v: f64, plain: Tilt, start: f64, reach: f64) -> Option<Tilt> {
        let target = v - 0.5;
        // A weaker tilt would pass too near the pole at `x = 1`.
        let weakest = 1.0 / plain.variance.sqrt().max(1.0);
        let (mut low, mut high) = (0.0, log1p(reach).clamp(weakest, 600.0));
        let mut tilt = self.tilt(start.clamp(weakest, high));
        for _ in 0..300 {
            let excess = tilt.mean - target;
            if excess.abs() <= (0.4 * tilt.variance.sqrt()).max(0.2)
                || (excess > 0.0 && tilt.t <= weakest)
            {
                return (tilt.reach() <= reach).then_some(tilt);
            }
            *(if excess > 0.0 { &mut high } else { &mut low }) = tilt.t;
            if high - low < 1e-9 {
                break;
            }
            let newton =
                tilt.t + (log(target / tilt.mean) * tilt.mean / tilt.variance).clamp(-4.0, 4.0);
            tilt = self.tilt(
                if low < newton && newton < high { newton } else { (low + high) / 2.0 }
                    .max(weakest),
            );
        }
        reach.is_infinite().then_some(tilt)
    }

    /// The logarithm of the tail. `self.tilted` must belong to `tilt`.
    fn integrate(&self, v: f64, tilt: Tilt) -> f64 {
        let (radius, z) = (exp(tilt.t), expm1(tilt.t));
        let points = tilt.points(v);
        let last = (libm::acos(1.0 - tilt.widest_versine()) / TAU * points + 1e-9) as usize;
        let centre = self.series.at([Lanes::splat(z)], [Lanes::ZERO]).0[0].to_array()[0];
        let (step_sin, step_cos) = sincos(TAU / points);
        let (mut sin, mut cos, mut sum) = (0.0, 1.0, radius / z);
        for first in (1..=last).step_by(2 * BATCH) {
            let turns: [[(f64, f64); 2]; BATCH] = [[(); 2]; BATCH].map(|pair| {
                pair.map(|()| {
                    (sin, cos) = (sin * step_cos + cos * step_sin, cos * step_cos - sin * step_sin);
                    (sin, cos)
                })
            });
            let sines = turns.map(|[a, b]| Lanes::from_array([a.0, b.0]));
            let drops = turns.map(|[a, b]| Lanes::from_array([a.1, b.1]) - 1.0);
            let (log_re, log_im) = self
                .series
                .at(drops.map(|drop| drop * radius + z), sines.map(|sine| sine * radius));
            let (large_re, large_im) = self.product(drops, sines);
            for (k, point) in (first..=last).take(2 * BATCH).enumerate() {
                let lane = |values: &[Lanes; BATCH]| values[k / 2].as_array()[k % 2];
                let (phase_sin, phase_cos) =
                    sincos(lane(&log_im) - TAU * (v * point as f64 / points).fract());
                let (re, im) = multiply((phase_cos, phase_sin), (lane(&large_re), lane(&large_im)));
                // The real part of the division by `1 - 1/x`.
                let (pole_re, pole_im) = ((z - lane(&drops)) / radius, lane(&sines) / radius);
                let term = (re * pole_re + im * pole_im) / (pole_re * pole_re + pole_im * pole_im);
                sum += 2.0 * exp(lane(&log_re) - centre) * term;
            }
        }
        centre + self.log_large(z) - tilt.t * v + log((sum / points).max(f64::MIN_POSITIVE))
    }

    /// `Π (1 + π (e^iθ - 1))` over the large trials, with `π` their tilted chances.
    fn product(
        &self,
        drops: [Lanes; BATCH],
        sines: [Lanes; BATCH],
    ) -> ([Lanes; BATCH], [Lanes; BATCH]) {
        let mut product = [(Lanes::ONE, Lanes::ZERO); BATCH];
        for (&tilted, &(_, weight)) in self.tilted.iter().zip(&self.series.large) {
            let mut factor: [_; BATCH] =
                std::array::from_fn(|k| (drops[k] * tilted + 1.0, sines[k] * tilted));
            let mut power = weight as u32;
            loop {
                if power & 1 == 1 {
                    product = std::array::from_fn(|k| multiply(product[k], factor[k]));
                }
                power >>= 1;
                if power == 0 {
                    break;
                }
                factor = factor.map(|factor| multiply(factor, factor));
            }
        }
        (product.map(|(re, _)| re), product.map(|(_, im)| im))
    }

    /// `Σ ln(1 + q z)` over the large trials, with few logarithms.
    fn log_large(&self, z: f64) -> f64 {
        let (mut sum, mut product) = (0.0, 1.0);
        for &(q, weight) in &self.series.large {
            if weight == 1.0 && product < 1e40 {
                product *= 1.0 + q * z;
            } else {
                sum += weight * log1p(q * z);
            }
            if product >= 1e40 {
                sum += log(std::mem::replace(&mut product, 1.0));
            }
        }
        sum + log(product)
    }
}

impl Tilt {
    /// The integral is at least about `1 / (1 + σ)` of the generating function at `θ = 0`.
    fn depth(self) -> f64 {
        DEPTH + log1p(self.variance.sqrt())
    }

    /// The largest `1 - cos θ` that matters. A trial of tilted chance `π` has the squared modulus
    /// `1 - 2π (1 - π)(1 - cos θ)`, so `|G|` falls at least as `exp(-σ² (1 - cos θ))`.
    fn widest_versine(self) -> f64 {
        (self.depth() / self.variance).min(2.0)
    }

    /// The largest `|z|` that matters.
    fn reach(self) -> f64 {
        libm::hypot(expm1(self.t), (2.0 * exp(self.t) * self.widest_versine()).sqrt())
    }

    /// An odd number `N` of points for the whole circle. The rule adds in the tails at `v ± N`,
    /// and Bennett's inequality with any `s ≤ t` bounds both.
    fn points(self, v: f64) -> f64 {
        let depth = self.depth();
        let s = self.t.min(log1p((2.0 * depth / self.variance).sqrt()));
        let least = (v - self.mean).abs() + (depth + self.variance * (expm1(s) - s)) / s;
        2.0 * (least / 2.0).ceil() + 1.0
    }
}

/// The tilt that the matching binomial would need.
fn binomial_tilt(guess: Trials, v: f64) -> Tilt {
    let (mean, chance) = (f64::from(guess.mean).max(1e-12), guess.typical_chance().min(0.9));
    let spare = (1.0 - chance * v / mean).max(0.1);
    let weakest = 1.0 / (mean * (1.0 - chance)).sqrt().max(1.0);
    Tilt { t: log(v / mean * (1.0 - chance) / spare).max(weakest), mean: v, variance: v * spare }
}

#[inline(always)]
fn multiply<
    T: Copy + std::ops::Mul<Output = T> + std::ops::Add<Output = T> + std::ops::Sub<Output = T>,
>(
    a: (T, T),
    b: (T, T),
) -> (T, T) {
    (a.0 * b.0 - a.1 * b.1, a.0 * b.1 + a.1 * b.0)
}

#[cfg(test)]
mod tests;
