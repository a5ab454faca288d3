//! Alternating scaling: each multiplier is multiplied by its observed over its expected count,
//! first one layer's and then the other's.

use super::anderson::Anderson;
use super::check::{Checked, check};
use super::margins::{Purpose, margins};
use super::totals::{Wanted, expected};
use super::{Passes, Problem, Tables};
use crate::network::Layer;
use crate::{Result, Runner, simd};

/// Scaling has stalled when this many sweeps fail to cut the residual tenfold.
const PATIENCE: usize = 12;
/// Sweeps are in single precision until the residual nears this, about ten times their rounding.
const SINGLE_UNTIL: f64 = 2e-6;
/// The smallest multiplier whose products single precision holds in full.
const SINGLE_RANGE: f64 = 1e-15;

/// Improves `logs`, and gives them checked if they converge. If they stall, they are the best seen.
pub(super) async fn solve(
    problem: &Problem,
    logs: &mut Tables,
    passes: Passes,
    runner: &Runner,
) -> Result<Option<Checked>> {
    let weights = [0, 1].map(|side| {
        let counts = problem.counts[side].chunks_exact(problem.width);
        let classes = counts.zip(&problem.classes[side].sizes);
        classes.flat_map(|(counts, size)| counts.iter().map(move |k| (k * size).sqrt())).collect()
    });
    let (mut anderson, mut current) = (Anderson::new(&weights), logs.clone());
    let (mut least, mut milestone, mut waited) = (1e3f64, f64::INFINITY, 0);
    // What the next sweep will find, if it gains as much as the last.
    let mut forecast = 1.0;
    while waited < PATIENCE {
        let done = problem.progress(least);
        let runner = runner.part(done..(done + 0.08).min(1.0));
        // Sweeps that gain little near the end may be held back by their rounding.
        let single = forecast > SINGLE_UNTIL && (waited < 3 || least > 1e-4);
        let error = (0.03 * least.min(1.0)).max(problem.tolerance / 8.0);
        let mut steps = Tables::default();
        let outer = problem.larger_layer();
        let matrix = problem.matrix(&current, outer);
        if passes == Passes::Joint && !matrix.multipliers.logarithmic {
            let mut values = Layer::BOTH.iter().flat_map(|&layer| matrix.multipliers.values(layer));
            let single = single && values.all(|&value| value == 0.0 || value > SINGLE_RANGE);
            let purpose = Purpose::Scale { counts: problem.counts[outer as usize].clone(), single };
            steps = margins(matrix, purpose, &runner).await?.0;
            steps.swap(0, outer as usize);
            (0..2).for_each(|side| {
                scale(&mut current[side], &problem.counts[side], &mut steps[side])
            });
        } else {
            let mut first = Some(matrix);
            for (index, layer) in [outer, outer.other()].into_iter().enumerate() {
                let (side, counts) = (layer as usize, &problem.counts[layer as usize]);
                let matrix = first.take().unwrap_or_else(|| problem.matrix(&current, layer));
                let wanted = Wanted { counts, error, log_normaliser: false };
                steps[side] = expected(matrix, wanted, &runner.share(index, 2)).await?.counts;
                scale(&mut current[side], counts, &mut steps[side]);
            }
        }
        let residual = largest(&steps[0]).max(largest(&steps[1]));
        forecast = residual * (residual / least).min(1.0);
        if residual < least {
            least = residual;
            logs.clone_from(&current);
        }
        waited += 1;
        if residual < milestone / 10.0 {
            (milestone, waited) = (residual, 0);
        }
        anderson.mix(&mut current, &steps);
        if forecast <= 0.7 * problem.tolerance {
            let checked = check(problem, &current, passes, &runner).await?;
            if checked.residual <= problem.tolerance {
                return Ok(Some(checked));
            }
        }
    }
    Ok(None)
}

/// Scales multipliers, and replaces their `expected` counts by the logarithms of the factors.
pub(super) fn scale(logs: &mut [f64], observed: &[f64], expected: &mut [f64]) {
    for (ratio, &count) in expected.iter_mut().zip(observed) {
        *ratio =
            if count > 0.0 { count / if *ratio > 1e-30 { *ratio } else { 1e-30 } } else { 1.0 };
    }
    simd::map(expected, simd::ln);
    logs.iter_mut().zip(expected).for_each(|(log, step)| *log += *step);
}

/// The largest absolute value.
pub(super) fn largest(values: &[f64]) -> f64 {
    values.iter().fold(0.0, |most, value| if value.abs() > most { value.abs() } else { most })
}
