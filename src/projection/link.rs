//! What is tested, and what a test finds.

use super::Correction;
use crate::network::{Layer, LinkRule, Network, Signs};
use serde::{Deserialize, Serialize};

/// Where p-values come from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "snake_case")]
pub enum Method {
    /// Among all tables with the same counts, by a saddlepoint approximation. Links have weights.
    Calibrated,
    /// Under the model itself, exactly, as in Saracco et al. (2017). It is far more cautious.
    Paper,
}

/// What to test, and how strictly.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Test {
    /// Where p-values come from.
    pub method: Method,
    /// The layer whose pairs are tested.
    pub layer: Layer,
    /// What counts as a match.
    pub signs: Signs,
    /// The fewest nodes of the other layer that a calibrated link may rest on.
    pub min_shared: u32,
    /// Whether to find the opposed links too: the lower tail or, in the paper's method, disagreement.
    pub opposed: bool,
    /// The significance level, strictly between 0 and 0.5.
    pub alpha: f64,
    /// The correction for testing many pairs.
    pub correction: Correction,
}

impl Test {
    /// A link's weight: `z²`, or 1 in the paper's method.
    pub fn weight(&self, link: &Link) -> f32 {
        if self.method == Method::Paper { 1.0 } else { link.z * link.z }
    }

    /// The test of the links alone, under another rule.
    pub(crate) fn with_rule(self, rule: LinkRule) -> Self {
        Self { signs: Signs { rule, ..self.signs }, opposed: false, ..self }
    }

    /// The test whose overlaps the opposed links count.
    pub(crate) fn opposite(self) -> Self {
        if self.method == Method::Paper { self.with_rule(LinkRule::Disagree) } else { self }
    }

    /// The test's work, in a refusal.
    pub(super) fn work(&self, nodes: usize) -> String {
        format!("Comparing all pairs of {nodes} {}", self.layer.name())
    }

    /// Pearson's correlation between a link's ends, with no model, and the number of nodes behind it.
    ///
    /// By correlation it is that of the ranks among those who rated both. Under any other rule it is
    /// that of being positive, over the whole other layer. It is NaN if either end never varies.
    pub(crate) fn plain_correlation(&self, network: &Network, link: &Link) -> (f64, f64) {
        let (rows, ends) =
            (network.cells(self.layer), [link.source as usize, link.target as usize]);
        let [mut count, mut x, mut y, mut xx, mut yy, mut xy] = [0u64; 6];
        if self.signs.rule == LinkRule::Correlated {
            rows.for_each_shared(ends, |a, b| {
                let (a, b) = (rows.values()[a].state() as u64, rows.values()[b].state() as u64);
                (count, x, y) = (count + 1, x + a, y + b);
                (xx, yy, xy) = (xx + a * a, yy + b * b, xy + a * b);
            });
        } else {
            let positive = |end: usize| {
                rows[end].iter().filter(|c| self.signs.positive.has(c.state())).count()
            };
            [x, y] = ends.map(|end| positive(end) as u64);
            (count, xx, yy, xy) =
                (network.nodes(self.layer.other()) as u64, x, y, link.shared.into());
        }
        let [n, x, y, xx, yy, xy] = [count, x, y, xx, yy, xy].map(|sum| sum as f64);
        ((n * xy - x * y) / ((n * xx - x * x) * (n * yy - y * y)).sqrt(), n)
    }
}

/// A validated link.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Link {
    /// The lower-numbered node.
    pub source: u32,
    /// The higher-numbered node.
    pub target: u32,
    /// 1, or -1 for an opposed link.
    pub sign: i8,
    /// The nodes of the other layer behind it: the matches or, by correlation, those who rated both.
    pub shared: u32,
    /// The number of matches, or the correlation of the residuals.
    pub observed: f32,
    /// Its mean under the null hypothesis.
    pub expected: f64,
    /// The normal quantile of the p-value. It is positive on either tail.
    pub z: f32,
    /// The natural logarithm of the p-value.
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

    /// The observed number of matches over the expected.
    pub fn ratio(&self) -> f64 {
        f64::from(self.observed) / self.expected
    }
}
