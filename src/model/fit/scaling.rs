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
    let places = || (0..2).flat_map(|side| free[side].iter().map(move |&at| (side, at)));
    let weight = |(side, at): (usize, usize)| {
        (problem.counts[side][at] * problem.classes[side].sizes[at / problem.width]).sqrt()
    };
    let mut anderson = Anderson::new(places().map(weight).collect());
    let (mut best, mut least, mut milestone, mut waited) =
        (logs.clone(), f64::INFINITY, f64::INFINITY, 0);
    while least > problem.tolerance && waited < PATIENCE {
        let done = problem.progress(least.min(1.0));
        let (runner, mut step) = (runner.part(done..(done + 0.05).min(1.0)), Vec::new());
        let error = (1e-5 * least.min(1.0)).max(problem.tolerance / 8.0);
        for (side, layer) in Layer::BOTH.into_iter().enumerate() {
            let (counts, log_normaliser) = (&problem.counts[side], false);
            let found = expected(
                problem.field(&logs, layer),
                Wanted { counts, error, log_normaliser },
                &runner.share(side, 2),
            )
            .await?;
            for &at in &free[side] {
                step.push(libm::log(counts[at] / found.counts[at]));
                logs[side][at] += step[step.len() - 1];
            }
            if !step.iter().all(|step| step.is_finite()) {
                return Ok(best);
            }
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
        let next = anderson.next(places().map(|(side, at)| logs[side][at]).collect(), step);
        places().zip(next).for_each(|((side, at), log)| logs[side][at] = log);
    }
    Ok(best)
}
