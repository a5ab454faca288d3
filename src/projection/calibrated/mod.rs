//! The calibrated test: among all tables with the same counts, how many show this much?
//!
//! Shuffles answer that by Monte Carlo. Here a formula does, from the fitted model: Hájek's
//! correction for each column's fixed counts (Ann. Math. Statist. 35, 1964), and a saddlepoint
//! tail. The result is an approximation, and the shortcuts may move a pair's `z` by 0.05 + 2%.
//!
//! The layer whose pairs are tested gives the *rows*, and the other layer the *columns*.

pub(crate) mod audience;
pub(crate) mod opinion;

use super::selection::{BINS, Cutoff, Selected};
use super::{Family, Link, Test, normal};
use crate::model::Model;
use crate::network::{LinkRule, Network};
use crate::simd::single::Quad;
use crate::sort::order;
use crate::{Error, Result, Runner};
use serde::{Deserialize, Serialize};

/// Bins for each unit of `z`.
const BINS_PER_Z: f32 = 64.0;
/// A pair nearer to its mean than this many standard deviations is no evidence on either tail.
const LEAST_DEVIATION: f64 = 0.1;

/// A pair that has been tested.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Tested {
    nodes: [u32; 2],
    shared: u32,
    observed: f32,
    expected: f32,
    z: f32,
}

/// For each tail that `test` asks for, the pairs that could pass, strongest first.
pub(super) async fn candidates(
    network: &Network,
    model: &Model,
    test: Test,
    family: Family,
    runner: &Runner,
) -> Result<Vec<Vec<Link>>> {
    let threshold =
        |count| bin(normal::quantile(libm::log(test.alpha) - family.penalty(count)) as f32);
    let tails = match (test.signs.rule, model.kind().is_masked(), model.kind().keeps_counts()) {
        (LinkRule::Correlated, true, _) => {
            opinion::candidates(network, model, test, &threshold, runner).await?
        }
        (LinkRule::Liked, false, true) => {
            audience::candidates(network, model, test, &threshold, runner).await?
        }
        _ => {
            return Err(Error::setting(
                "The calibrated method has no test for this model and link rule.",
            ));
        }
    };
    Ok(tails.into_iter().map(strongest_first).collect())
}

fn strongest_first(pairs: Vec<Tested>) -> Vec<Link> {
    let link = |at: usize| {
        let Tested { nodes: [a, b], shared, observed, expected, z } = pairs[at];
        Link {
            source: a.min(b),
            target: a.max(b),
            sign: 1,
            shared,
            z,
            observed,
            expected: expected.into(),
            log_p: normal::log_tail(z.into()),
            log_q: 0.0,
        }
    };
    order(pairs.iter().map(|pair| -f64::from(pair.z))).map(link).collect()
}

/// NaN and anything below zero fall in the first bin.
#[inline(always)]
fn bin(z: f32) -> usize {
    ((z * BINS_PER_Z) as u32).min(BINS as u32 - 1) as usize
}

/// One block's output: the upper tail, and the lower if `opposed`.
fn tails(opposed: bool) -> Vec<Selected<Tested>> {
    (0..=u8::from(opposed)).map(|_| Selected::default()).collect()
}

/// The most that the signed root of the deviance can be, `deviation` above a sum's mean.
///
/// Let tilting the sum by `θ` shrink its variance no faster than `exp(-jump θ)`, as holds for a
/// sum of Bernoulli trials with `jump` 1. Integrating twice, the deviance is at most that of a
/// reflected Poisson variable: `z² · 2 h(-u) / u²`, with `u = jump · deviation / variance` and
/// `h(u) = (1 + u) ln(1 + u) - u`. That factor is a series `1 + u/3 + u²/6 + …` of positive terms
/// which reaches 2 at `u = 1`, so it is at most `1 + u/3 + 2u²/3`. Past there it has no bound.
#[inline(always)]
fn root_at_most(deviation: Quad, variance: Quad, jump: Quad) -> Quad {
    let tilt = deviation / variance;
    let u = jump * tilt;
    let root = (deviation * tilt * (1.0 + u * (1.0 + 2.0 * u) * (1.0 / 3.0))).sqrt();
    (variance.simd_gt(Quad::ZERO) & u.simd_lt(Quad::ONE)).select(root, Quad::splat(f32::INFINITY))
}

impl Cutoff {
    /// Whether a pair whose `z` is at most `bound` must be tested.
    #[inline(always)]
    fn admits(self, bound: f32) -> bool {
        bin(bound) >= self.bin
    }
}
