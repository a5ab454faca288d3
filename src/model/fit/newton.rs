//! Damped Newton steps on the logarithms of the multipliers.
//!
//! They converge where scaling crawls: on a sparse mask, and where the optimum is at or near
//! infinity. A fit takes a bounded number of passes over the cells that the presolve leaves.

use super::cells::Cells;
use super::likelihood::{Iterate, Likelihood};
use super::presolve::Presolve;
use super::scaling::{largest, scale};
use super::step::{add_scaled, dot, newton_step};
use super::{Problem, Tables};
use crate::network::Network;
use crate::{Result, Runner};

/// On the way to infinity, a step cuts the residual by a factor of about `e`.
const MOST_STEPS: usize = 150;
/// Scaling hands over to Newton's method once no multiplier moves by more than this logarithm.
const NEAR: f64 = 0.1;

/// Improves `logs` until they converge, or can get no better.
pub(super) async fn solve(
    problem: &Problem,
    network: &Network,
    logs: &mut Tables,
    runner: &Runner,
) -> Result<()> {
    let (mut cells, groups) = Cells::new(problem, network);
    let (width, first, states) = (cells.width, problem.first_state(), problem.states);
    // Where each of a layer's classes lies in the problem's table, and in that of `cells`.
    let places = |side: usize| {
        groups[side].of_node.iter().enumerate().map(move |(class, &group)| {
            let (start, place) = (class * problem.width, group as usize * width);
            (start + first..start + states, place..place + states - first)
        })
    };
    let mut own = cells.counts.each_ref().map(|counts| vec![f64::NEG_INFINITY; counts.len()]);
    for side in 0..2 {
        places(side).for_each(|(from, to)| own[side][to].copy_from_slice(&logs[side][from]));
    }
    let reductions = Presolve::reduce(&mut cells, &mut own);
    own = maximise(&Likelihood::new(&cells, problem, runner), own, runner).await?;
    own = reductions.into_iter().rev().fold(own, |logs, reduction| reduction.restore(&logs, width));
    for side in 0..2 {
        places(side).for_each(|(to, from)| logs[side][to].copy_from_slice(&own[side][from]));
    }
    Ok(())
}

async fn maximise(
    likelihood: &Likelihood<'_>,
    mut logs: Tables,
    runner: &Runner,
) -> Result<Tables> {
    let problem = likelihood.problem;
    if !problem.kind.is_ranked() {
        approach(likelihood, &mut logs).await?;
    }
    let (mut point, mut damping) = (likelihood.at(logs).await?, 0.1);
    for _ in 0..MOST_STEPS {
        if likelihood.is_solved(&point) {
            break;
        }
        runner.report(problem.progress(point.residual));
        let step = newton_step(likelihood, &point, damping).await?;
        let Some((next, length)) = line_search(likelihood, &point, &step).await? else { break };
        // As in Levenberg and Marquardt's method, the damping fades while whole steps succeed.
        damping = (damping * if length < 1.0 { 2.0 / length } else { 0.3 }).clamp(1e-4, 10.0);
        point = next;
    }
    Ok(point.logs)
}

/// Sweeps of alternating scaling, which are safe far from the optimum, for as long as they pay.
async fn approach(likelihood: &Likelihood<'_>, logs: &mut Tables) -> Result<()> {
    let counts = &likelihood.cells.counts;
    // The presolve may have left a class no cell that can have a state.
    let pairs = logs.iter_mut().flatten().zip(counts.iter().flatten());
    pairs.filter(|pair| *pair.1 == 0.0).for_each(|(log, _)| *log = f64::NEG_INFINITY);
    let mut last = f64::INFINITY;
    loop {
        let mut change: f64 = 0.0;
        for side in 0..2 {
            let mut steps = likelihood.expected(logs, side).await?;
            scale(&mut logs[side], &counts[side], &mut steps);
            change = change.max(largest(&steps));
        }
        if change < NEAR || change > last / 2.0 {
            return Ok(());
        }
        last = change;
    }
}

/// Shortens `step` until it ends not far past the highest point on its line. Gives that end, and
/// the share of the step taken.
///
/// It goes by the derivative, since near the optimum the likelihood changes by less than its rounding.
async fn line_search(
    likelihood: &Likelihood<'_>,
    from: &Iterate,
    step: &Tables,
) -> Result<Option<(Iterate, f64)>> {
    let derivative = |at: &Iterate| dot(&at.gradient[0], &step[0]) + dot(&at.gradient[1], &step[1]);
    let (start, mut length) = (derivative(from), 1.0);
    while length > 1e-9 {
        let mut logs = from.logs.clone();
        (0..2).for_each(|side| add_scaled(&mut logs[side], length, &step[side]));
        let point = likelihood.at(logs).await?;
        let end = derivative(&point);
        if end >= -0.25 * start || likelihood.is_solved(&point) {
            return Ok(Some((point, length)));
        }
        length *= if end < -10.0 * start { 0.25 } else { 0.5 };
    }
    Ok(None)
}
