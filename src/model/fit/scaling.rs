//! Alternating scaling: each multiplier is multiplied by its observed over its expected count,
//! first the items' and then the users'.

use super::totals::{Wanted, expected};
use super::{Problem, Tables, anderson::Anderson};
use crate::network::Layer;
use crate::{Result, Runner};

/// Scaling has stalled when this many sweeps fail to cut the residual tenfold.
const PATIENCE: usize = 24;

/// Improves `logs` until they converge or stall, and gives the best seen.
pub(super) async fn solve(problem: &Problem, mut logs: Tables, runner: &Runner) -> Result<Tables> {
    let free = problem
        .counts
        .each_ref()
        .map(|counts| (0..counts.len()).filter(|&at| counts[at] > 0.0).collect::<Vec<usize>>());
    let weight = |side: usize, at: usize| {
        (problem.counts[side][at] * problem.classes[side].sizes[at / problem.width]).sqrt()
    };
    let mut anderson = Anderson::new(gathered(&free, &weight));
    let (mut best, mut least, mut milestone, mut waited) =
        (logs.clone(), f64::INFINITY, f64::INFINITY, 0);
    while least > problem.tolerance && waited < PATIENCE {
        let done = problem.progress(least.min(1.0));
        let (runner, mut step) = (runner.part(done..(done + 0.05).min(1.0)), Vec::new());
        let mut residual: f64 = 0.0;
        let error = (1e-5 * least.min(1.0)).max(problem.tolerance / 8.0);
        for (side, layer) in Layer::BOTH.into_iter().enumerate() {
            let (counts, log_normaliser) = (&problem.counts[side], false);
            let found = expected(
                problem.field(&logs, layer),
                Wanted { counts, error, log_normaliser },
                &runner.share(side, 2),
            )
            .await?;
            residual =
                residual.max(scale(&mut logs[side], &free[side], counts, &found.counts, &mut step));
            if residual.is_infinite() {
                return Ok(best);
            }
        }
        if residual < least {
            least = residual;
            best.clone_from(&logs);
        }
        waited += 1;
        if residual < milestone / 10.0 {
            (milestone, waited) = (residual, 0);
        }
        scatter(&free, anderson.next(gathered(&free, &|side, at| logs[side][at]), step), &mut logs);
    }
    Ok(best)
}

/// Scales one layer's free multipliers, adds the changes to `step`, and gives the largest.
#[inline(never)]
fn scale(
    logs: &mut [f64],
    free: &[usize],
    observed: &[f64],
    expected: &[f64],
    step: &mut Vec<f64>,
) -> f64 {
    free.iter().fold(0.0, |most, &at| {
        let change = libm::log(observed[at] / expected[at]);
        logs[at] += change;
        step.push(change);
        if change.is_nan() { f64::INFINITY } else { change.abs().max(most) }
    })
}

/// A value for each free multiplier of both layers.
#[inline(never)]
fn gathered(free: &[Vec<usize>; 2], value: &dyn Fn(usize, usize) -> f64) -> Vec<f64> {
    (0..2).flat_map(|side| free[side].iter().map(move |&at| value(side, at))).collect()
}

#[inline(never)]
fn scatter(free: &[Vec<usize>; 2], values: Vec<f64>, logs: &mut Tables) {
    let places = (0..2).flat_map(|side| free[side].iter().map(move |&at| (side, at)));
    places.zip(values).for_each(|((side, at), log)| logs[side][at] = log);
}
