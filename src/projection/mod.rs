//! The validated projection: the pairs of one layer that match more often than the model explains.
//!
//! A pair's overlap `V` counts the nodes of the other layer on which they match. Under the model it
//! is Poisson-binomial. Overlaps are counted, a proven bound rules out most pairs, the rest get
//! exact p-values, and a correction over all pairs keeps the links.

mod bound;
mod correction;
mod distribution;
pub(crate) mod exact;
mod head;
mod matching;
mod means;
mod overlap;
mod pairs;
pub(crate) mod screen;
mod series;
mod tail;

pub use correction::Correction;
pub(crate) use correction::Family;
pub use distribution::Distribution;

use crate::model::Model;
use crate::network::{Layer, Network, Signs};
use crate::{Error, Result, Runner, Stage};
use matching::Matching;
use serde::{Deserialize, Serialize};
use std::sync::Arc;

/// What to test, and how strictly.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Test {
    /// The layer whose pairs are tested.
    pub layer: Layer,
    /// What counts as a match.
    pub signs: Signs,
    /// The significance level, strictly between 0 and 0.5.
    pub alpha: f64,
    /// The correction for testing many pairs.
    pub correction: Correction,
}

/// A validated link.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Link {
    /// The lower-numbered node.
    pub source: u32,
    /// The higher-numbered node.
    pub target: u32,
    /// The number of matches.
    pub observed: u32,
    /// Its mean under the model.
    pub expected: f64,
    /// The natural logarithm of `P(V ≥ observed)`.
    pub log_p: f64,
    /// The natural logarithm of the adjusted p-value.
    pub log_q: f64,
}

impl Link {
    /// The p-value's logarithm to base 10.
    pub fn log10_p(&self) -> f64 {
        self.log_p * std::f64::consts::LOG10_E
    }

    /// The adjusted p-value's logarithm to base 10.
    pub fn log10_q(&self) -> f64 {
        self.log_q * std::f64::consts::LOG10_E
    }

    /// The observed overlap over the expected.
    pub fn ratio(&self) -> f64 {
        f64::from(self.observed) / self.expected
    }
}

/// The links that pass a test, strongest first.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Projection {
    test: Test,
    tests: u64,
    /// The links at `widest_alpha`, of which those at any lower alpha are the first.
    found: Arc<Vec<Link>>,
    widest_alpha: f64,
}

/// Refuses a significance level outside the range in which the screen is valid.
pub(crate) fn check_alpha(alpha: f64) -> Result<()> {
    if alpha > 0.0 && alpha < 0.5 {
        return Ok(());
    }
    Err(Error::setting(format!("alpha must lie strictly between 0 and 0.5, and {alpha} does not.")))
}

impl Projection {
    /// Tests every pair. `model` must have been fitted to `network`.
    ///
    /// The cost is one pass over the model's cells, a step for each match, and one row of the
    /// model for each pair that comes close to being a link.
    pub async fn new(
        network: &Network,
        model: &Model,
        test: Test,
        runner: &Runner,
    ) -> Result<Self> {
        check_alpha(test.alpha)?;
        let matching = Matching::new(model, test.signs)?;
        let nodes = network.nodes(test.layer) as u64;
        let tests = nodes * (nodes - 1) / 2;
        let family = Family::new(test.correction, tests);
        let mut candidates = screen::candidates(
            network,
            model,
            &matching,
            test,
            family,
            &runner.begin(Stage::Screen),
        )
        .await?;
        let tails =
            exact::tails(&mut candidates, model, test.layer, &matching, &runner.begin(Stage::Test))
                .await?;
        let links = validated(candidates, tails, family, test.alpha);
        Ok(Self { test, tests, found: Arc::new(links), widest_alpha: test.alpha })
    }

    /// The projection for `test`, if it follows from this one with nothing tested again.
    pub fn narrowed(&self, test: Test) -> Option<Self> {
        let follows =
            test.alpha <= self.widest_alpha && test == Test { alpha: test.alpha, ..self.test };
        follows.then(|| Self { test, ..self.clone() })
    }

    /// The test.
    pub fn test(&self) -> Test {
        self.test
    }

    /// The number of pairs tested: all of them.
    pub fn tests(&self) -> u64 {
        self.tests
    }

    /// The links, by rising p-value.
    pub fn links(&self) -> &[Link] {
        &self.found[..self.links_at(self.test.alpha)]
    }

    /// The highest alpha for which the links are known.
    pub fn widest_alpha(&self) -> f64 {
        self.widest_alpha
    }

    /// The number of links at any alpha up to [`widest_alpha`](Self::widest_alpha).
    pub fn links_at(&self, alpha: f64) -> usize {
        passing(&self.found, alpha)
    }
}

/// The candidates that pass the correction, strongest first.
#[inline(never)]
fn validated(
    candidates: Vec<screen::Candidate>,
    tails: Vec<(f64, f64)>,
    family: Family,
    alpha: f64,
) -> Vec<Link> {
    let link = |(pair, (expected, log_p)): (screen::Candidate, (f64, f64))| {
        let [a, b] = pair.nodes;
        Link {
            source: a.min(b),
            target: a.max(b),
            observed: pair.observed,
            expected,
            log_p,
            log_q: 0.0,
        }
    };
    let mut links: Vec<Link> = candidates.into_iter().zip(tails).map(link).collect();
    links.sort_unstable_by(|a, b| {
        a.log_p.total_cmp(&b.log_p).then((a.source, a.target).cmp(&(b.source, b.target)))
    });
    let adjusted = family.adjust(links.iter().map(|link| link.log_p));
    links.iter_mut().zip(adjusted).for_each(|(link, log_q)| link.log_q = log_q);
    links.truncate(passing(&links, alpha));
    links.shrink_to_fit();
    links
}

fn passing(links: &[Link], alpha: f64) -> usize {
    links.partition_point(|link| link.log_q <= libm::log(alpha))
}
