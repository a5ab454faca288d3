//! Finds the multipliers that maximise the likelihood.

mod anderson;
mod forced;
pub(crate) mod moments;
mod newton;
mod problem;
mod scaling;
pub(crate) mod totals;

use super::{Kept, Model, ModelKind, Multipliers};
use crate::network::{Layer, Network, States};
use crate::{Error, ErrorKind, Result, Runner};
use problem::Problem;
use std::sync::Arc;

/// The largest residual of a fit that counts as converged.
const CONVERGED: f64 = 1e-8;

/// A class-by-state table for each layer.
type Tables = [Vec<f64>; 2];

impl Model {
    /// Fits a model. Only `bicm` looks at `positive`.
    ///
    /// A sweep costs at most item classes × user classes × levels, and far less on large sparse
    /// networks. Under `taste` it costs ratings × levels. Most fits take 10 to 20 sweeps.
    pub async fn fit(
        network: &Network,
        kind: ModelKind,
        positive: States,
        runner: &Runner,
    ) -> Result<Self> {
        if kind.is_ranked() && !network.scale().is_ordered() {
            return Err(Error::setting(
                "The weighted model adds up level ranks, and these levels have no order.",
            ));
        }
        let problem = Problem::new(network, kind, positive);
        let mut logs = problem.first_guess();
        if Layer::BOTH.iter().all(|&layer| kind.kept(layer) == Kept::Counts) {
            forced::push_apart(&problem, &mut logs);
            logs = scaling::solve(&problem, logs, &runner.part(0.0..0.9)).await?;
        }
        let solution = newton::solve(&problem, logs, runner).await?;
        if solution.residual.is_nan() || solution.residual > CONVERGED {
            let message =
                format!("The fit did not converge: its residual is {:.1e}.", solution.residual);
            return Err(Error::new(ErrorKind::Failure, message));
        }
        Ok(Self {
            kind,
            states: problem.states,
            multipliers: Arc::new(Multipliers::new(problem.width, solution.logs)),
            mask: problem.mask,
            classes: problem.classes,
            log_likelihood: solution.log_likelihood.min(0.0),
            max_residual: solution.residual,
        })
    }
}
