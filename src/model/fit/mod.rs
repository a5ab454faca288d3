//! Finds the multipliers that maximise the likelihood.
//!
//! Where all cells are random, [`scaling`] nearly always converges, and its passes can skip most
//! cells. What it leaves, and every masked or ranked model, goes to [`presolve`] and [`newton`].
//! Either way [`check`] has the last word.

mod anderson;
mod cells;
mod check;
mod components;
mod forced;
mod hessian;
mod likelihood;
pub(crate) mod margins;
mod newton;
mod presolve;
mod problem;
mod row;
mod scaling;
mod step;
#[cfg(test)]
pub(crate) mod tests;
pub(crate) mod totals;

use super::{Kept, Model, ModelKind};
use crate::network::{Layer, Network, States};
use crate::{Error, ErrorKind, Result, Runner};
use check::check;
use problem::Problem;

/// The largest residual of a fit that counts as converged.
const CONVERGED: f64 = 1e-8;

/// About the sweeps of one fit.
const SWEEPS: f64 = 15.0;

/// A class-by-state table for each layer.
type Tables = [Vec<f64>; 2];

/// How the expected counts of both layers are summed.
#[derive(Clone, Copy, PartialEq)]
enum Passes {
    /// One pass over every cell serves both.
    Joint,
    /// Each has its own pass, which skips what the mask or a cubature rule lets it.
    Separate,
}

impl Passes {
    /// The cheaper way near `logs`, unless a fit's sweeps would be past the runner's budget.
    fn choose(problem: &Problem, logs: &Tables, runner: &Runner) -> Result<Self> {
        let matrix = problem.matrix(logs, Layer::Items);
        let states = matrix.rows() as f64 * (matrix.column_sizes.len() * problem.width) as f64;
        let joint = match problem.mask {
            // Most sweeps are in single precision.
            None if !matrix.multipliers.logarithmic => 0.6 * margins::COST * states,
            _ => f64::INFINITY,
        };
        // A small network is not worth the estimate.
        let separate = if joint < 1e7 || problem.mask.is_some() {
            f64::INFINITY
        } else {
            let cost = |matrix, side: usize| totals::cost(matrix, &problem.counts[side], 1e-7);
            cost(matrix, 0) + cost(problem.matrix(logs, Layer::Users), 1)
        };
        if joint < separate {
            runner.afford(SWEEPS * joint, "Fitting the model")?;
            return Ok(Self::Joint);
        }
        Ok(Self::Separate)
    }
}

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
        let scalable =
            !kind.is_masked() && Layer::BOTH.iter().all(|&layer| kind.kept(layer) == Kept::Counts);
        if scalable {
            forced::push_apart(&problem, &mut logs);
        }
        let passes = Passes::choose(&problem, &logs, runner)?;
        let mut solution = None;
        if scalable {
            solution = scaling::solve(&problem, &mut logs, passes, &runner.part(0.0..0.95)).await?;
        }
        let solution = match solution {
            Some(solution) => solution,
            None => {
                // The first guess is exact for the models that keep one layer's counts at most.
                if Layer::BOTH.iter().all(|&layer| kind.kept(layer) != Kept::Nothing) {
                    newton::solve(&problem, network, &mut logs, &runner.part(0.0..0.95)).await?;
                }
                check(&problem, &logs, passes, &runner.part(0.95..1.0)).await?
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
