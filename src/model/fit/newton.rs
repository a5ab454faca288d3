//! Damped Newton steps, solved by conjugate gradients.
//!
//! They converge where scaling crawls: when the optimum is at or near infinity. This is also where
//! every fit is checked, since a converged start takes no step.

use super::moments::{Term, sum};
use super::problem::rank_sum;
use super::totals::{Expected, Wanted, expected};
use super::{Problem, Tables};
use crate::model::Field;
use crate::network::Layer;
use crate::{Result, Runner};

const MOST_STEPS: usize = 400;
const MOST_PRODUCTS: usize = 250;
/// The most by which one step may change a parameter.
const LONGEST_STEP: f64 = 6.0;

/// A point, and how well it fits.
pub(super) struct Solution {
    pub logs: Tables,
    pub log_likelihood: f64,
    pub residual: f64,
    field: Field,
    /// The likelihood's derivative in each parameter.
    slope: Vec<f64>,
    /// The rounding error to allow in `log_likelihood`.
    noise: f64,
}

pub(super) async fn solve(problem: &Problem, logs: Tables, runner: &Runner) -> Result<Solution> {
    let space = Space::new(problem);
    let mut at = space.evaluate(logs, &runner.part(0.9..1.0)).await?;
    for _ in 0..MOST_STEPS {
        if at.residual <= problem.tolerance {
            break;
        }
        let done = 0.9 + 0.1 * problem.progress(at.residual);
        let runner = runner.part(done..done);
        let step = space.newton_step(&at, &runner).await?;
        let mut length =
            LONGEST_STEP / step.iter().fold(LONGEST_STEP, |most, step| most.max(step.abs()));
        let step = space.spread(&step);
        at = loop {
            let moved = [0, 1].map(|side| {
                at.logs[side]
                    .iter()
                    .zip(&step[side])
                    .map(|(log, step)| log + length * step)
                    .collect()
            });
            let trial = space.evaluate(moved, &runner).await?;
            if trial.log_likelihood >= at.log_likelihood - at.noise {
                break trial;
            }
            length /= 2.0;
            if length < 1e-12 {
                return Ok(at);
            }
        };
    }
    Ok(at)
}

/// The parameters: one for each class and state or, under `weighted`, one for each class.
struct Space<'a> {
    problem: &'a Problem,
    ranked: bool,
    /// Each parameter's number of nodes, and their observed total.
    sizes: Vec<f64>,
    observed: Vec<f64>,
}

impl<'a> Space<'a> {
    #[inline(never)]
    fn new(problem: &'a Problem) -> Self {
        let ranked = problem.kind.is_ranked();
        let per_class = if ranked { 1 } else { problem.width };
        let sizes = problem.classes.iter().flat_map(|classes| &classes.sizes);
        let sizes = sizes.flat_map(|&size| std::iter::repeat_n(size, per_class)).collect();
        let space = Self { problem, ranked, sizes, observed: Vec::new() };
        Self { observed: space.totals(&problem.counts), ..space }
    }

    /// Each parameter's total over its nodes, from their counts by state.
    #[inline(never)]
    fn totals(&self, counts: &Tables) -> Vec<f64> {
        let mut totals = counts.concat();
        if self.ranked {
            totals = totals.chunks_exact(self.problem.width).map(rank_sum).collect();
        }
        totals.iter().zip(&self.sizes).map(|(total, size)| total * size).collect()
    }

    /// The move in the logarithms of the multipliers that a move in the parameters makes.
    fn spread(&self, step: &[f64]) -> Tables {
        let by_rank =
            |step: &f64| (0..self.problem.width).map(|rank| rank as f64 * step).collect::<Vec<_>>();
        let mut items =
            if self.ranked { step.iter().flat_map(by_rank).collect() } else { step.to_vec() };
        let users = items.split_off(self.problem.counts[0].len());
        [items, users]
    }

    async fn evaluate(&self, logs: Tables, runner: &Runner) -> Result<Solution> {
        let counts = &self.problem.counts;
        let fields = Layer::BOTH.map(|layer| self.problem.field(&logs, layer));
        let wanted = |side: usize| Wanted {
            counts: &counts[side],
            error: self.problem.tolerance / 8.0,
            log_normaliser: side == 0,
        };
        let items = expected(fields[0].clone(), wanted(0), &runner.share(0, 2)).await?;
        let [field, turned] = fields;
        let users = expected(turned, wanted(1), &runner.share(1, 2)).await?;
        Ok(self.judge(logs, field, [items, users]))
    }

    #[inline(never)]
    fn judge(&self, logs: Tables, field: Field, [items, users]: [Expected; 2]) -> Solution {
        let Problem { width, counts, classes, .. } = self.problem;
        let mut observed_logs = 0.0;
        for side in 0..2 {
            for (class, (logs, counts)) in
                logs[side].chunks_exact(*width).zip(counts[side].chunks_exact(*width)).enumerate()
            {
                let top = logs.iter().copied().fold(f64::NEG_INFINITY, f64::max);
                let terms = logs.iter().zip(counts).filter(|(_, count)| **count > 0.0);
                observed_logs += classes[side].sizes[class]
                    * terms.map(|(log, count)| count * (log - top)).sum::<f64>();
            }
        }
        let slope: Vec<f64> = self
            .observed
            .iter()
            .zip(self.totals(&[items.counts, users.counts]))
            .map(|(observed, expected)| observed - expected)
            .collect();
        let residuals =
            (0..slope.len()).map(|at| (slope[at] / self.observed[at].max(self.sizes[at])).abs());
        let cells = counts[0]
            .iter()
            .enumerate()
            .map(|(at, count)| count * classes[0].sizes[at / width])
            .sum::<f64>();
        Solution {
            residual: residuals.max_by(f64::total_cmp).unwrap_or(0.0),
            log_likelihood: observed_logs - items.log_normaliser,
            noise: 1e-13 * (cells + observed_logs.abs()),
            logs,
            field,
            slope,
        }
    }

    /// Solves `(covariance + ridge) step = slope`. The ridge fades with the residual, and pins
    /// the directions that change no probability.
    async fn newton_step(&self, at: &Solution, runner: &Runner) -> Result<Vec<f64>> {
        let ridge: Vec<f64> =
            self.sizes.iter().map(|size| 1e-3 * at.residual.min(1.0) * size).collect();
        let mut variances = sum(&at.field, Term::Variance, runner).await?;
        if self.ranked {
            variances.iter_mut().for_each(|table| {
                table
                    .iter_mut()
                    .enumerate()
                    .for_each(|(at, v)| *v *= (at % self.problem.width) as f64)
            });
        }
        let diagonal: Vec<f64> = self
            .totals(&variances)
            .iter()
            .zip(&ridge)
            .map(|(variance, ridge)| variance.max(0.0) + ridge)
            .collect();
        let inner = |a: &[f64], b: &[f64]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f64>();
        let scaled = |rest: &[f64]| {
            rest.iter().zip(&diagonal).map(|(rest, diagonal)| rest / diagonal).collect::<Vec<f64>>()
        };
        let (mut step, mut rest) = (vec![0.0; diagonal.len()], at.slope.clone());
        let mut direction = scaled(&rest);
        let mut norm = inner(&rest, &direction);
        let enough = norm * 1e-3;
        for _ in 0..MOST_PRODUCTS {
            let mut product =
                self.totals(&sum(&at.field, Term::Change(self.spread(&direction)), runner).await?);
            (0..product.len()).for_each(|k| product[k] += ridge[k] * direction[k]);
            let length = norm / inner(&direction, &product);
            if !(length > 0.0 && length.is_finite()) {
                break;
            }
            step.iter_mut()
                .zip(&direction)
                .for_each(|(step, direction)| *step += length * direction);
            rest.iter_mut().zip(&product).for_each(|(rest, product)| *rest -= length * product);
            let fresh = scaled(&rest);
            let last = std::mem::replace(&mut norm, inner(&rest, &fresh));
            if norm <= enough {
                break;
            }
            direction
                .iter_mut()
                .zip(fresh)
                .for_each(|(direction, fresh)| *direction = fresh + norm / last * *direction);
        }
        Ok(step)
    }
}
