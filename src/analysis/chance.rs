//! The whole test on shuffles of the user's own ratings: the links that chance alone gives.

use super::Study;
use crate::model::{Model, ModelKind};
use crate::network::{Network, States};
use crate::projection::{Projection, Test};
use crate::runner::Task;
use crate::{Result, Runner, Stage};
use serde::{Deserialize, Serialize};

/// The cost of shuffling and testing for each rating, roughly.
const COST_PER_RATING: f64 = 2000.0;

/// A shuffle that keeps every count which the model keeps on average, and its mask.
fn shuffled(
    network: &Network,
    kind: ModelKind,
    positive: States,
    seed: u32,
    index: usize,
) -> Network {
    let binary = kind.is_binary().then(|| network.only(positive));
    binary.as_ref().unwrap_or(network).shuffled(kind.is_masked(), seed, index)
}

impl Study {
    /// A random network in which every node has its own count of each of the cell model's levels.
    /// Under `taste`, who rated what is kept too. Each `index` gives another.
    ///
    /// # Errors
    ///
    /// Fails on a copy without the ratings.
    pub fn shuffle(&self, index: usize) -> Result<Network> {
        let (kind, seed) = (self.design().cell_model, self.settings().seed);
        Ok(shuffled(self.network()?, kind, self.signs().positive, seed, index))
    }

    /// The number of links that this study's test finds in each of `count` shuffles.
    ///
    /// # Errors
    ///
    /// Fails on a copy without the ratings, and past the runner's budget.
    pub async fn chance_links(&self, count: usize, runner: &Runner) -> Result<Vec<usize>> {
        let ((network, model), runner) = (self.tested()?, runner.begin(Stage::Check));
        let cost = COST_PER_RATING * network.rating_count() as f64 * count as f64;
        runner.afford(cost, "Testing so many shuffles")?;
        let task = Shuffles {
            network: network.anonymous(),
            model: model.clone(),
            test: Test { opposed: false, ..self.design().test },
            seed: self.settings().seed,
            count,
        };
        runner.map(&task).await?.into_iter().collect()
    }
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Shuffles {
    network: Network,
    model: Model,
    test: Test,
    seed: u32,
    count: usize,
}

impl Task for Shuffles {
    type Output = Result<usize>;

    fn blocks(&self) -> usize {
        self.count
    }

    fn run(&self, index: usize) -> Result<usize> {
        let Self { network, model, test, seed, .. } = self;
        // A shuffle has the same counts, and so the same model.
        let network = shuffled(network, model.kind(), test.signs.positive, *seed, index);
        Runner::alone(async |runner| {
            Ok(Projection::new(&network, model, *test, runner).await?.links().len())
        })
    }
}
