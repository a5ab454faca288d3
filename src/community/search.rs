//! Several seeded searches for communities, and how far they agree.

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
        let Clustering { method, resolution, seed } = self.clustering;
        let community =
            leiden::communities(&self.graph, method, resolution, &mut Random::new(seed, run));
        Run { quality: self.graph.modularity(&community, resolution), community }
    }
}

/// For each group, its largest Jaccard overlap with a community of each run, averaged over the runs.
pub(super) fn stability(groups: &[Vec<u32>], runs: &[Run]) -> Vec<f64> {
    let mut sums = vec![0.0; groups.len()];
    for Run { community, .. } in runs {
        let mut sizes = vec![0; community.len()];
        community.iter().for_each(|&own| sizes[own as usize] += 1);
        for (group, sum) in groups.iter().zip(&mut sums) {
            let mut theirs: Vec<u32> = group.iter().map(|&node| community[node as usize]).collect();
            theirs.sort_unstable();
            let jaccard = |shared: &[u32]| {
                shared.len() as f64
                    / (group.len() + sizes[shared[0] as usize] - shared.len()) as f64
            };
            *sum += theirs.chunk_by(u32::eq).map(jaccard).fold(0.0, f64::max);
        }
    }
    sums.iter().map(|sum| sum / runs.len() as f64).collect()
}
