//! The validated projection: the pairs of one layer that match more often than chance explains.
//!
//! Either method rules out most pairs by a bound and gives the rest p-values. A correction over all
//! pairs then keeps the links. In the paper's method a pair's overlap is Poisson-binomial, and its
//! tail is exact. The calibrated method approximates the tail among tables with the same counts.

mod bound;
pub(crate) mod calibrated;
mod correction;
mod distribution;
pub(crate) mod exact;
mod head;
mod link;
mod matching;
mod means;
mod normal;
mod overlap;
mod pairs;
pub(crate) mod screen;
mod selection;
mod series;
mod tail;

pub use correction::Correction;
pub(crate) use correction::Family;
pub use distribution::Distribution;
pub use link::{Link, Method, Test};

use crate::model::Model;
use crate::network::{Network, Renumbering};
use crate::{Error, Result, Runner, Stage};
use matching::Matching;
use serde::{Deserialize, Serialize};
use std::sync::Arc;

/// The links that pass a test and then the opposed links, each kind strongest first.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Projection {
    test: Test,
    tests: u64,
    /// Those at `widest_alpha` and, if that is not the test's, those at the test's.
    found: Arc<Vec<Link>>,
    narrowed: Option<Arc<Vec<Link>>>,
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
    /// Tests every pair. `model` must have been fitted to `network`, and for the rule `correlated`
    /// that must be [in steps](crate::network::Steps::recode).
    ///
    /// The cost is an operation for each match, and a tail for each pair that comes close to being a link.
    ///
    /// # Errors
    ///
    /// Refuses an alpha out of range, a rule that the model or method lacks, and a job past the budget.
    pub async fn new(
        network: &Network,
        model: &Model,
        test: Test,
        runner: &Runner,
    ) -> Result<Self> {
        check_alpha(test.alpha)?;
        let cells = network.cells(test.layer);
        let nodes = (0..cells.len()).filter(|&node| !cells[node].is_empty()).count() as u64;
        let tests = nodes * nodes.saturating_sub(1) / 2;
        let family = Family::new(test.correction, tests);
        let tails = match test.method {
            Method::Calibrated => {
                calibrated::candidates(network, model, test, family, runner).await?
            }
            Method::Paper => {
                let mut tails = Vec::new();
                for test in [test, test.opposite()].into_iter().take(1 + usize::from(test.opposed))
                {
                    tails.push(exact_candidates(network, model, test, family, runner).await?);
                }
                tails
            }
        };
        let mut tails = tails.into_iter().map(|links| validated(links, family, test.alpha));
        let mut found = tails.next().unwrap_or_default();
        found.extend(tails.flatten().map(|link| Link { sign: -1, ..link }));
        found.shrink_to_fit();
        Ok(Self { test, tests, found: Arc::new(found), narrowed: None, widest_alpha: test.alpha })
    }

    /// The projection for `test`, if it follows from this one with nothing tested again.
    pub fn narrowed(&self, test: Test) -> Option<Self> {
        let follows =
            test.alpha <= self.widest_alpha && test == Test { alpha: test.alpha, ..self.test };
        let most = libm::log(test.alpha);
        let passing =
            || Arc::new(self.found.iter().filter(|link| link.log_q <= most).copied().collect());
        follows.then(|| Self {
            test,
            narrowed: (test.alpha < self.widest_alpha).then(passing),
            ..self.clone()
        })
    }

    /// The test.
    pub fn test(&self) -> Test {
        self.test
    }

    /// The number of pairs tested: all those of nodes with a rating.
    pub fn tests(&self) -> u64 {
        self.tests
    }

    /// The links, and then the opposed links.
    pub fn all_links(&self) -> &[Link] {
        self.narrowed.as_ref().unwrap_or(&self.found)
    }

    /// The links, by rising p-value.
    pub fn links(&self) -> &[Link] {
        &self.all_links()[..self.links_at(self.test.alpha)]
    }

    /// The opposed links, by rising p-value.
    pub fn opposed(&self) -> &[Link] {
        &self.all_links()[self.links_at(self.test.alpha)..]
    }

    /// The highest alpha for which the links are known.
    pub fn widest_alpha(&self) -> f64 {
        self.widest_alpha
    }

    /// The number of links at any alpha up to [`widest_alpha`](Self::widest_alpha).
    pub fn links_at(&self, alpha: f64) -> usize {
        passing(&self.found, alpha)
    }

    /// The same with the nodes in another order.
    pub(crate) fn renumbered(&self, order: &Renumbering) -> Self {
        let links = self.all_links().iter().map(|link| {
            let (a, b) = (order.of(link.source), order.of(link.target));
            Link { source: a.min(b), target: a.max(b), ..*link }
        });
        Self {
            found: Arc::new(links.collect()),
            narrowed: None,
            widest_alpha: self.test.alpha,
            ..*self
        }
    }
}

/// The pairs that could pass the paper's test, with their exact p-values, strongest first.
async fn exact_candidates(
    network: &Network,
    model: &Model,
    test: Test,
    family: Family,
    runner: &Runner,
) -> Result<Vec<Link>> {
    let (matching, screening) = (Matching::new(model, test.signs)?, runner.begin(Stage::Screen));
    let mut pairs = screen::candidates(network, model, &matching, test, family, &screening).await?;
    let tails =
        exact::tails(&mut pairs, model, test.layer, &matching, &runner.begin(Stage::Test)).await?;
    let link = |(pair, (expected, log_p)): (screen::Candidate, (f64, f64))| {
        let [a, b] = pair.nodes;
        Link {
            source: a.min(b),
            target: a.max(b),
            sign: 1,
            shared: pair.observed,
            observed: pair.observed as f32,
            expected,
            z: normal::quantile(log_p) as f32,
            log_p,
            log_q: 0.0,
        }
    };
    let mut links: Vec<Link> = pairs.into_iter().zip(tails).map(link).collect();
    links.sort_unstable_by(|a, b| {
        a.log_p.total_cmp(&b.log_p).then((a.source, a.target).cmp(&(b.source, b.target)))
    });
    Ok(links)
}

/// Those of the candidates, given strongest first, that pass the correction.
fn validated(mut links: Vec<Link>, family: Family, alpha: f64) -> Vec<Link> {
    let adjusted = family.adjust(links.iter().map(|link| link.log_p));
    links.iter_mut().zip(adjusted).for_each(|(link, log_q)| link.log_q = log_q);
    links.truncate(passing(&links, alpha));
    links
}

fn passing(links: &[Link], alpha: f64) -> usize {
    let most = libm::log(alpha);
    links.partition_point(|link| link.sign > 0 && link.log_q <= most)
}
