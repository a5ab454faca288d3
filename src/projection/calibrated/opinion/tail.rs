//! The saddlepoint tail of `T`, a sum of one independent term for each column that both rows rated.

use crate::projection::normal::{modified_root, quantile};
use crate::simd::Clamp;
use crate::simd::single::{Quad, exp, total};

const MOST_STEPS: usize = 100;

/// The normal quantile of `P(T ≥ deviation)` from four cumulants, where they are enough.
///
/// The saddlepoint equation is inverted as a series in `a = κ₃ x / κ₂²` and `b = κ₄ x² / κ₂³`. What
/// that leaves out is small if the tilt is small against both a typical term, which `fourth`
/// measures, and the `largest` possible.
pub(super) fn from_cumulants(
    deviation: f64,
    variance: f64,
    higher: [f64; 3],
    largest: f64,
) -> Option<f64> {
    let ([third, cumulant, fourth], tilt) = (higher, deviation / variance);
    if fourth * tilt * tilt > 0.6 * variance || tilt * largest > 6.0 {
        return None;
    }
    let (a, b) = (third * tilt / variance, cumulant * tilt * tilt / variance);
    let deviance = deviation * tilt * (1.0 - a / 3.0 + a * a / 4.0 - b / 12.0);
    let saddlepoint = tilt * (1.0 - a / 2.0 + a * a / 2.0 - b / 6.0);
    Some(modified_root(deviance, saddlepoint * (variance * (1.0 + a + (b - a * a) / 2.0)).sqrt()))
}

/// The terms' distributions, four columns to a group. An evaluation costs the columns times the
/// square of the steps.
pub(super) struct Terms {
    steps: usize,
    ordered: bool,
    /// 1 for the upper tail, and -1 for the lower.
    side: f32,
    /// For each group, row and step: its chance, and its part in the term.
    cells: Vec<[Quad; 2]>,
    /// Each group's largest possible terms.
    tops: Vec<Quad>,
    columns: usize,
}

impl Terms {
    pub fn new(steps: usize, ordered: bool) -> Self {
        Self { steps, ordered, side: 1.0, cells: Vec::new(), tops: Vec::new(), columns: 0 }
    }

    pub fn clear(&mut self, side: f32) {
        self.cells.clear();
        (self.side, self.columns) = (side, 0);
    }

    /// Adds a column, given both rows' chances of each step.
    #[inline(always)]
    pub fn push(&mut self, p: &[f32], q: &[f32]) {
        let (lane, start) = (self.columns % 4, self.columns / 4 * 2 * self.steps);
        if lane == 0 {
            // Lanes that stay unused are certain of the first step, and so add nothing.
            self.cells.resize(start + 2 * self.steps, [Quad::ZERO; 2]);
            (self.cells[start][0], self.cells[start + self.steps][0]) = (Quad::ONE, Quad::ONE);
        }
        for (cell, &chance) in self.cells[start..].iter_mut().zip(p.iter().chain(q)) {
            cell[0].as_mut_array()[lane] = chance;
        }
        self.columns += 1;
    }

    /// Calls `visit` with the chance and value of each outcome of a group's terms.
    #[inline(always)]
    fn outcomes(&self, group: &[[Quad; 2]], mut visit: impl FnMut(Quad, Quad)) {
        let (first, second) = group.split_at(self.steps);
        for (s, &[p, left]) in first.iter().enumerate() {
            for (t, &[q, right]) in second.iter().enumerate() {
                let same = if s == t { self.side } else { 0.0 };
                visit(p * q, if self.ordered { left * right } else { left + right + same });
            }
        }
    }

    /// Fills in the parts and the tops. Gives the largest possible sum, and the logarithm of its chance.
    ///
    /// For ranks the term is `(s - E s)(t - E t)`, and for categories `[s = t] + (p·q - q(s)) - p(t)`.
    fn prepare(&mut self) -> (f64, f64) {
        for group in self.cells.chunks_exact_mut(2 * self.steps) {
            let (first, second) = group.split_at_mut(self.steps);
            let [mut a, mut b, mut same] = [Quad::ZERO; 3];
            for (rank, ([p, _], [q, _])) in first.iter().zip(&*second).enumerate() {
                (a, b, same) = (a + *p * rank as f32, b + *q * rank as f32, same + *p * *q);
            }
            for (rank, ([p, left], [q, right])) in first.iter_mut().zip(second).enumerate() {
                (*left, *right) = if self.ordered {
                    ((rank as f32 - a) * self.side, rank as f32 - b)
                } else {
                    ((same - *q) * self.side, -*p * self.side)
                };
            }
        }
        let (mut tops, mut largest, mut chance) =
            (std::mem::take(&mut self.tops), 0.0, Product::ONE);
        tops.clear();
        for group in self.cells.chunks_exact(2 * self.steps) {
            let (mut top, mut at_top) = (Quad::splat(f32::MIN), Quad::ZERO);
            self.outcomes(group, |p, x| top = top.at_least(p.simd_gt(Quad::ZERO).select(x, top)));
            self.outcomes(group, |p, x| at_top += x.simd_ge(top - 1e-6) & p);
            largest += f64::from(total(top));
            chance.times(at_top);
            tops.push(top);
        }
        self.tops = tops;
        (largest, chance.log())
    }

    /// A group's generating functions, and tilted means and variances, with `top` taken from each term.
    #[inline(always)]
    fn by_outcomes(&self, group: &[[Quad; 2]], top: Quad, tilt: f32) -> [Quad; 3] {
        let [mut sum, mut first, mut second] = [Quad::ZERO; 3];
        self.outcomes(group, |p, x| {
            let x = (x - top).at_most(Quad::ZERO);
            // The floor keeps clear of subnormal numbers, which are slow.
            let weight = p * exp((x * tilt).at_least(Quad::splat(-45.0)));
            (sum, first, second) = (sum + weight, first + weight * x, second + weight * x * x);
        });
        let mean = first / sum;
        [sum, mean, second / sum - mean * mean]
    }

    /// The same for ranks. For one step of the first row, the tilt is geometric in that of the second,
    /// so two exponentials and Horner's rule serve a whole row of outcomes.
    #[inline(always)]
    fn by_powers(&self, group: &[[Quad; 2]], top: Quad, tilt: f32) -> [Quad; 3] {
        let ((rows, columns), [mut sum, mut first, mut second]) =
            (group.split_at(self.steps), [Quad::ZERO; 3]);
        for &[p, left] in rows {
            let (ratio, [mut a, mut b, mut c]) = (exp(left * tilt), [Quad::ZERO; 3]);
            for &[q, right] in columns.iter().rev() {
                let moment = q * right;
                (a, b, c) = (a * ratio + q, b * ratio + moment, c * ratio + moment * right);
            }
            let weight = p * exp((left * columns[0][1] - top) * tilt);
            (sum, first, second) =
                (sum + weight * a, first + weight * left * b, second + weight * left * left * c);
        }
        let mean = first / sum;
        [sum, mean - top, second / sum - mean * mean]
    }

    /// The cumulant function of `T` less its largest value, and two derivatives.
    // A call of its own, which V8 optimises sooner. See `test_pair` for what that gains.
    #[inline(never)]
    fn cumulants(&self, tilt: f32) -> [f64; 3] {
        let (mut value, mut gradient, mut hessian) = (Product::ONE, 0.0, 0.0);
        // No power can then leave the range of single precision.
        let gentle = self.ordered
            && self.steps > 2
            && tilt * (((self.steps - 1) * (self.steps - 1)) as f32) < 20.0;
        for (group, &top) in self.cells.chunks_exact(2 * self.steps).zip(&self.tops) {
            let [sum, mean, variance] = if gentle {
                self.by_powers(group, top, tilt)
            } else {
                self.by_outcomes(group, top, tilt)
            };
            value.times(sum);
            gradient += f64::from(total(mean));
            hessian += f64::from(total(variance));
        }
        [value.log(), gradient, hessian]
    }

    /// The normal quantile of `P(T ≥ deviation)`, where `T` has mean 0 and the given variance.
    ///
    /// Next to the largest possible sum the saddlepoint fails, and `e` times that sum's chance stands in.
    pub fn z(&mut self, deviation: f64, variance: f64, higher: [f64; 3]) -> f64 {
        let (largest, log_chance) = self.prepare();
        let (target, floor) = (deviation - largest, log_chance + 1.0);
        // The third and fourth cumulants only improve the start.
        let (normal, [third, fourth, _]) = (deviation / variance, higher);
        let bend =
            (1.0 + normal * (third / 2.0 + normal * fourth / 6.0) / variance).clamp(0.8, 1.5);
        let (mut tilt, mut low, mut high) = ((normal / bend).min(1.0), 0.0, f64::INFINITY);
        for _ in (0..MOST_STEPS).take_while(|_| target < 0.0) {
            let [value, gradient, hessian] = self.cumulants(tilt as f32);
            let step = (target - gradient) / hessian.max(1e-30);
            let (decrement, log_bound) = (step * (target - gradient), value - tilt * target);
            if log_bound < floor {
                break;
            }
            if decrement < 0.003 - 0.01 * log_bound && step.abs() < 0.1 * tilt {
                // The step not taken adds its decrement to the deviance.
                return modified_root(decrement - 2.0 * log_bound, (tilt + step) * hessian.sqrt());
            }
            (low, high) = if step > 0.0 { (tilt, high) } else { (low, tilt) };
            let newton = tilt + step.min(1.0 + tilt);
            tilt = if low < newton && newton < high { newton } else { (low + high) / 2.0 };
        }
        quantile(floor.min(-0.7))
    }
}

/// A product of very many chances, which takes a logarithm only when it nears underflow.
struct Product {
    value: f64,
    log: f64,
}

impl Product {
    const ONE: Self = Self { value: 1.0, log: 0.0 };

    #[inline(always)]
    fn times(&mut self, factors: Quad) {
        let [a, b, c, d] = factors.to_array();
        self.value *= (f64::from(a) * f64::from(b)) * (f64::from(c) * f64::from(d));
        if self.value < 1e-200 {
            *self = Self { value: 1.0, log: self.log() };
        }
    }

    fn log(&self) -> f64 {
        self.log + libm::log(self.value)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::Random;

    #[test]
    fn even_coins_have_the_binomial_tail() {
        let mut terms = Terms::new(2, true);
        (0..41).for_each(|_| terms.push(&[0.5; 2], &[0.5; 2]));
        // Half a step short of 31 agreements in 41, whose chance or more is 7.252e-4.
        assert!((terms.z((30.5 - 10.5) / 4.0, 41.0 / 16.0, [0.0; 3]) - 3.184).abs() < 0.02);
        let all = quantile(1.0 - 41.0 * std::f64::consts::LN_2);
        assert!((terms.z(41.0 / 4.0, 41.0 / 16.0, [0.0; 3]) - all).abs() < 1e-6);
    }

    #[test]
    fn four_cumulants_agree_with_the_full_sum_wherever_they_are_used() {
        let (mut random, mut used) = (Random::new(1, 0), 0);
        for case in 0..200 {
            let (steps, mut sums) = (2 + case % 6, [0.0; 4]);
            let (mut terms, skew) = (Terms::new(steps, true), 2.0 * random.unit());
            terms.clear(if case % 5 < 2 { -1.0 } else { 1.0 });
            for _ in 0..20 + random.below(600) {
                let [p, q] = [(); 2].map(|()| {
                    let odds = (0..steps).map(|s| random.unit() * libm::exp(skew * s as f64));
                    let odds: Vec<f64> = odds.collect();
                    odds.iter().map(|x| (x / odds.iter().sum::<f64>()) as f32).collect::<Vec<_>>()
                });
                let moment = |p: &[f32], power: f64| {
                    let ranks = || p.iter().zip(0..).map(|(&p, s)| (f64::from(p), f64::from(s)));
                    let mean: f64 = ranks().map(|(p, s)| p * s).sum();
                    ranks().map(|(p, s)| p * libm::pow(s - mean, power)).sum::<f64>()
                };
                let [v, third, fourth] = [2.0, 3.0, 4.0].map(|k| moment(&p, k) * moment(&q, k));
                let parts = [v, f64::from(terms.side) * third, fourth - 3.0 * v * v, fourth];
                sums.iter_mut().zip(parts).for_each(|(sum, part)| *sum += part);
                terms.push(&p, &q);
            }
            let ([variance, higher @ ..], largest) = (sums, ((steps - 1) * (steps - 1)) as f64);
            let deviation = (1.5 + 6.0 * random.unit()) * variance.sqrt();
            if let Some(quick) = from_cumulants(deviation, variance, higher, largest) {
                let full = terms.z(deviation, variance, higher);
                assert!((quick - full).abs() < 0.05 + 0.02 * full, "{quick} for {full}");
                used += 1;
            }
        }
        assert!(used > 30, "{used}");
    }
}
