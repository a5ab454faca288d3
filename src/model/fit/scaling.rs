//! Alternating scaling: each multiplier is multiplied by its observed over its expected count.
//!
//! One pass updates both layers. It holds each cell's normaliser `Z` fixed, which bounds the
//! likelihood from below, and maximises that bound in `x` and then in `y`.

use super::{Problem, Tables, anderson::Anderson};
use crate::model::multipliers::{Strip, normaliser, with_width};
use crate::model::{Field, accumulate};
use crate::network::Layer;
use crate::runner::Task;
use crate::simd::{Lanes, total};
use crate::{Result, Runner};
use serde::{Deserialize, Serialize};
use std::ops::Range;

/// Scaling has stalled when this many passes fail to cut the residual tenfold.
const PATIENCE: usize = 24;

/// Improves `logs` until they converge or stall, and gives the best seen.
pub(super) async fn solve(problem: &Problem, mut logs: Tables, runner: &Runner) -> Result<Tables> {
    let free: Vec<(usize, usize)> = (0..2)
        .flat_map(|side| (0..logs[side].len()).map(move |at| (side, at)))
        .filter(|&(side, at)| problem.counts[side][at] > 0.0)
        .collect();
    let weight = |&(side, at): &(usize, usize)| {
        (problem.counts[side][at] * problem.classes[side].sizes[at / problem.width]).sqrt()
    };
    let mut anderson = Anderson::new(free.iter().map(weight).collect());
    let mut point: Vec<f64> = free.iter().map(|&(side, at)| logs[side][at]).collect();
    let (mut best, mut least, mut milestone, mut waited) =
        (logs.clone(), f64::INFINITY, f64::INFINITY, 0);
    while least > problem.tolerance / 2.0 && waited < PATIENCE {
        let field = problem.field(&logs);
        if field.multipliers.logarithmic {
            break;
        }
        let done = problem.progress(least.min(1.0));
        let factors = pass(problem, field, &runner.part(done..(done + 0.03).min(1.0))).await?;
        let step: Vec<f64> = free.iter().map(|&(side, at)| libm::log(factors[side][at])).collect();
        if !step.iter().all(|step| step.is_finite()) {
            break;
        }
        let residual = step.iter().fold(0.0, |most: f64, step| most.max(step.abs()));
        if residual < least {
            least = residual;
            best.clone_from(&logs);
        }
        waited += 1;
        if residual < milestone / 10.0 {
            (milestone, waited) = (residual, 0);
        }
        point = anderson.next(point, step);
        free.iter().zip(&point).for_each(|(&(side, at), &log)| logs[side][at] = log);
    }
    Ok(best)
}

/// The factor by which one pass changes each multiplier.
async fn pass(problem: &Problem, field: Field, runner: &Runner) -> Result<Tables> {
    let task = Scaling { blocks: field.split(0.25, 32), field, counts: problem.counts[0].clone() };
    let (mut items, mut users) = (Vec::new(), Vec::new());
    for (rows, columns) in runner.map(&task).await? {
        items.extend(rows);
        accumulate(&mut users, &columns);
    }
    let y = task.field.multipliers.values(Layer::Users);
    users
        .iter_mut()
        .zip(y)
        .zip(&problem.counts[1])
        .for_each(|((sum, y), count)| *sum = count / (y * *sum));
    Ok([items, users])
}

/// One pass: each row's factors, and each column's `Σ x' / Z` with the new `x'`.
#[derive(Serialize, Deserialize)]
pub(crate) struct Scaling {
    field: Field,
    counts: Vec<f64>,
    blocks: Vec<Range<usize>>,
}

impl Task for Scaling {
    type Output = (Vec<f64>, Vec<f64>);

    fn blocks(&self) -> usize {
        self.blocks.len()
    }

    fn worth_copying(&self) -> bool {
        self.field.worth_copying()
    }

    fn run(&self, block: usize) -> Self::Output {
        let (width, mut factors) = (self.field.multipliers.width, Vec::new());
        let columns = self.field.reader().sum_columns(
            self.blocks[block].clone(),
            width,
            |reader, row, sums| {
                let (x, counts, size) =
                    (reader.seek(row), &self.counts[row * width..], self.field.row_sizes[row]);
                with_width!(
                    width,
                    scale_row(x, counts, size, &mut reader.strip, sums, &mut factors)
                );
            },
        );
        (factors, columns)
    }
}

#[inline(never)]
fn scale_row<const W: usize>(
    x: &[f64],
    counts: &[f64],
    size: f64,
    strip: &mut Strip,
    column_sums: &mut [Lanes],
    factors: &mut Vec<f64>,
) {
    let old: [Lanes; W] = std::array::from_fn(|state| Lanes::splat(x[state]));
    let mut sums = [Lanes::ZERO; W];
    for ((y, &weight), inverse) in
        strip.values.as_chunks::<W>().0.iter().zip(&strip.weights).zip(&mut strip.inverses)
    {
        *inverse = Lanes::ONE / normaliser(&old, y);
        let share = weight * *inverse;
        (0..W).for_each(|state| sums[state] += share * y[state]);
    }
    let new: [f64; W] = std::array::from_fn(|state| {
        if counts[state] > 0.0 { counts[state] / total(sums[state]) } else { 0.0 }
    });
    factors.extend(new.iter().zip(x).map(|(new, old)| new / old));
    let new = new.map(|new| Lanes::splat(new * size));
    for (sums, &inverse) in column_sums.as_chunks_mut::<W>().0.iter_mut().zip(&strip.inverses) {
        (0..W).for_each(|state| sums[state] += new[state] * inverse);
    }
}
