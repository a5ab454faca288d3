//! Corrections for testing many pairs. All p-values here are natural logarithms.

use libm::log;
use serde::{Deserialize, Serialize};

/// How to allow for the number of pairs tested.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "snake_case")]
pub enum Correction {
    /// Benjamini-Hochberg: the expected share of false links is at most alpha.
    #[default]
    Bh,
    /// Benjamini-Yekutieli: the same, under any dependence between tests.
    By,
    /// Holm: the chance of any false link is at most alpha.
    Holm,
    /// Bonferroni: the same, with one threshold for all pairs.
    Bonferroni,
    /// Each pair is judged alone.
    None,
}

/// A correction over a number of tests.
#[derive(Clone, Copy)]
pub(crate) struct Family {
    correction: Correction,
    tests: f64,
    harmonic: f64,
}

impl Family {
    pub fn new(correction: Correction, tests: u64) -> Self {
        let m = tests as f64;
        let harmonic = match tests {
            0..1000 => (1..=tests).map(|k| 1.0 / k as f64).sum(),
            _ => log(m) + std::f64::consts::EULER_GAMMA + 1.0 / (2.0 * m) - 1.0 / (12.0 * m * m),
        };
        Self { correction, tests: m, harmonic }
    }

    /// What the p-value of this rank, from 1, is multiplied by. It never grows with the rank, so
    /// among `c` candidates no p-value above `alpha / penalty(c)` can pass.
    pub fn penalty(self, rank: u64) -> f64 {
        let rank = (rank as f64).min(self.tests).max(1.0);
        log(match self.correction {
            Correction::Bh => self.tests / rank,
            Correction::By => self.tests * self.harmonic / rank,
            Correction::Holm => self.tests - rank + 1.0,
            Correction::Bonferroni => self.tests,
            Correction::None => 1.0,
        })
    }

    /// The adjusted values of the smallest p-values, given ascending.
    pub fn adjust(self, p_values: impl Iterator<Item = f64>) -> Vec<f64> {
        let mut q: Vec<f64> = p_values.zip(1..).map(|(p, rank)| p + self.penalty(rank)).collect();
        match self.correction {
            Correction::Bh | Correction::By => {
                (1..q.len()).rev().for_each(|k| q[k - 1] = q[k - 1].min(q[k]))
            }
            _ => (1..q.len()).for_each(|k| q[k] = q[k].max(q[k - 1])),
        }
        q
    }
}
