//! Holds multipliers against every total of the problem. No model is made without this check.

use super::margins::{Purpose, margins};
use super::totals::{Wanted, expected};
use super::{Passes, Problem, Tables};
use crate::model::{CellMatrix, Multipliers};
use crate::network::Layer;
use crate::{Result, Runner};
use std::sync::Arc;

/// Multipliers, and how well they fit.
pub(super) struct Checked {
    pub multipliers: Arc<Multipliers>,
    pub log_likelihood: f64,
    /// The largest `|expected - observed| / max(1, observed)`, or NaN.
    pub residual: f64,
}

pub(super) async fn check(
    problem: &Problem,
    logs: &Tables,
    passes: Passes,
    runner: &Runner,
) -> Result<Checked> {
    let multipliers = Arc::new(Multipliers::new(problem.width, logs.clone()));
    let matrix =
        |layer| CellMatrix::new(layer, multipliers.clone(), &problem.classes, &problem.mask);
    let (mut found, mut log_normaliser) = (Tables::default(), 0.0);
    if passes == Passes::Joint && !multipliers.logarithmic {
        let outer = problem.larger_layer();
        (found, log_normaliser) = margins(matrix(outer), Purpose::Check, runner).await?;
        found.swap(0, outer as usize);
    } else {
        for (side, layer) in Layer::BOTH.into_iter().enumerate() {
            let (counts, error) = (&problem.counts[side], problem.tolerance / 8.0);
            let wanted = Wanted { counts, error, log_normaliser: side == 0 };
            let own = expected(matrix(layer), wanted, &runner.share(side, 2)).await?;
            (found[side], log_normaliser) = (own.counts, log_normaliser + own.log_normaliser);
        }
    }
    let (mut log_likelihood, mut residual) = (-log_normaliser, 0.0);
    for (side, found) in found.into_iter().enumerate() {
        log_likelihood += observed_logs(problem, side, &logs[side]);
        let mut totals = [problem.counts[side].clone(), found];
        totals.iter_mut().for_each(|counts| problem.keep_totals(counts, problem.width));
        for (observed, expected) in totals[0].iter().zip(&totals[1]) {
            let error = (observed - expected).abs() / observed.max(1.0);
            if error > residual || error.is_nan() {
                residual = error;
            }
        }
    }
    Ok(Checked { multipliers, log_likelihood, residual })
}

/// One layer's `Σ count ln(multiplier)`, with each class's largest multiplier at 1.
fn observed_logs(problem: &Problem, side: usize, logs: &[f64]) -> f64 {
    let [logs, counts] =
        [logs, &problem.counts[side]].map(|table| table.chunks_exact(problem.width));
    let class = |((logs, counts), size): ((&[f64], &[f64]), &f64)| {
        let top = logs.iter().copied().fold(f64::NEG_INFINITY, f64::max);
        let terms = logs.iter().zip(counts).filter(|(_, count)| **count > 0.0);
        size * terms.map(|(log, count)| count * (log - top)).sum::<f64>()
    };
    logs.zip(counts).zip(&problem.classes[side].sizes).map(class).sum()
}
