//! Does a model reproduce the network? Motifs that no model is told of, observed and expected.
//!
//! With `m_s` the 0/1 matrix of sign `s`, and `k_s` its row or column sums, node `i` has:
//!
//! - four signed neighbour degrees, `annd_st(i) = Σ_a m_s(i,a) k_t(a) / k_s(i)`;
//! - checkerboards, `Σ_{j≠i} D(i,j) D(j,i)` with `D(i,j) = Σ_a m_+(i,a) m_-(j,a)`.

mod check;
mod curves;
pub(crate) mod deviations;
pub(crate) mod expected;
mod signed;

pub use check::{LevelCounts, ModelCheck, ModelScore};
pub use curves::{Curve, Statistic};

use crate::model::{Model, ModelKind};
use crate::network::{Layer, Network, Signs, States};
use crate::{Error, Result, Runner, Stage};
use signed::Signed;

/// The names of the motifs. `p` is positive and `n` negative.
pub const MOTIFS: [&str; 5] = ["annd_pp", "annd_pn", "annd_np", "annd_nn", "checkerboards"];

/// One node's value of each of [`MOTIFS`], NaN where it is undefined.
pub type Motifs = [f64; 5];

/// The motifs of each node of a layer, in the data and under one model.
#[derive(Clone, Debug, PartialEq)]
pub struct MotifTable {
    /// In the data.
    pub observed: Vec<Motifs>,
    /// Under the model.
    pub expected: Vec<Motifs>,
    /// The standard deviation over seeded samples of the model.
    pub sd: Vec<Motifs>,
}

/// Which motifs to measure.
#[derive(Clone, Copy, Debug)]
pub struct Probe {
    /// The layer whose nodes are measured.
    pub layer: Layer,
    /// The positive and negative levels.
    pub signs: Signs,
    /// Seeds the samples.
    pub seed: u32,
}

impl Probe {
    fn sets(self) -> [States; 2] {
        [self.signs.positive, self.signs.negative]
    }

    /// Refuses motifs unless the data and the model both know of two signs.
    ///
    /// # Errors
    ///
    /// Under `bicm`, or if no level is positive or none negative.
    pub fn check(self, model: ModelKind) -> Result<()> {
        if model.is_binary() {
            let message = "Counting motifs needs a negative level, and the bicm model knows only whether a rating is positive.";
            return Err(Error::setting(message).with_hint("Choose another `model`."));
        }
        self.signs.need_both("Counting motifs")
    }

    /// The observed network by sign, unless so many samples of its size are past the runner's budget.
    fn observe(self, network: &Network, samples: usize, runner: &Runner) -> Result<Signed<u32>> {
        let signed =
            Signed::of_cells(network.cells(Layer::Items), network.nodes(Layer::Users), self.sets());
        runner.afford(signed.cost() * samples as f64, "Checking the models")?;
        Ok(signed)
    }
}

impl MotifTable {
    /// Measures the motifs of `network`, and of a model fitted to it.
    ///
    /// # Errors
    ///
    /// As [`Probe::check`] does, and past the runner's budget.
    pub async fn new(
        network: &Network,
        model: &Model,
        probe: Probe,
        runner: &Runner,
    ) -> Result<Self> {
        probe.check(model.kind())?;
        let runner = runner.begin(Stage::Check);
        let samples = (10_000_000 / network.rating_count()).clamp(30, 1000);
        Ok(Self {
            observed: probe.observe(network, samples, &runner)?.motifs(probe.layer),
            expected: expected::motifs(model, probe, &runner.part(0.0..0.2)).await?,
            sd: deviations::sampled(model, probe, samples, &runner.part(0.2..1.0)).await?,
        })
    }
}
