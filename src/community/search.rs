//! Several seeded searches for communities.

use super::{Clustering, Graph, leiden};
use crate::random::Random;
use crate::runner::Task;
use serde::{Deserialize, Serialize};

pub(crate) const RUNS: usize = 10;

#[derive(Serialize, Deserialize)]
pub(crate) struct Search {
    pub graph: Graph,
    pub clustering: Clustering,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Run {
    pub community: Vec<u32>,
    pub quality: f64,
}

impl Task for Search {
    type Output = Run;

    fn blocks(&self) -> usize {
        RUNS
    }

    fn run(&self, run: usize) -> Run {
        let Clustering { algorithm, resolution, seed } = self.clustering;
        let community =
            leiden::communities(&self.graph, algorithm, resolution, &mut Random::new(seed, run));
        Run { quality: self.graph.modularity(&community, resolution), community }
    }
}
