//! Finds the multipliers that maximise the likelihood.
//!
//! Where all cells are random, [`scaling`] nearly always converges, and its passes can skip most
//! cells. What it leaves, and every masked or ranked model, goes to [`presolve`] and [`newton`].
//! Either way [`check`] has the last word.

mod anderson;
mod blocks;
mod cells;
mod check;
mod components;
mod forced;
mod likelihood;
mod newton;
mod presolve;
mod problem;
mod row;
mod scaling;
mod step;
pub(crate) mod totals;

use super::{Kept, Model, ModelKind};
use crate::network::{Layer, Network, States};
use crate::{Error, ErrorKind, Result, Runner};
use check::check;
use problem::Problem;

/// The largest residual of a fit that counts as converged.
const CONVERGED: f64 = 1e-8;

/// A class-by-state table for each layer.
type Tables = [Vec<f64>; 2];

impl Model {
    /// Fits a model. Only `bicm` looks at `positive`.
    ///
    /// A pass costs at most item classes × user classes × levels, and far less on large sparse
    /// networks. Under `taste` it costs ratings × levels. Most fits take 20 to 70 passes.
    ///
    /// # Errors
    ///
    /// If `weighted` is asked of levels with no order, if the fit is past the runner's budget, or
    /// if it does not converge.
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
        let mut solution = None;
        if !kind.is_masked() && !kind.is_ranked() {
            if Layer::BOTH.iter().all(|&layer| kind.kept(layer) == Kept::Counts) {
                forced::push_apart(&problem, &mut logs);
                logs = scaling::solve(&problem, logs, &runner.part(0.0..0.9)).await?;
            }
            solution = Some(check(&problem, &logs, &runner.part(0.0..0.0)).await?);
        }
        let solution = match solution.filter(|solution| solution.residual <= problem.tolerance) {
            Some(solution) => solution,
            None => {
                newton::solve(&problem, network, &mut logs, &runner.part(0.0..0.95)).await?;
                check(&problem, &logs, &runner.part(0.95..1.0)).await?
            }
        };
        if solution.residual.is_nan() || solution.residual > CONVERGED {
            let message =
                format!("The fit did not converge: its residual is {:.1e}.", solution.residual);
            return Err(Error::new(ErrorKind::Failure, message));
        }
        Ok(Self {
            kind,
            states: problem.states,
            multipliers: solution.multipliers,
            mask: problem.mask,
            classes: problem.classes,
            log_likelihood: solution.log_likelihood.min(0.0),
            max_residual: solution.residual,
        })
    }
}
