//! How much of a result comes back when the other layer is resampled with replacement, and the whole
//! analysis is run again.

use super::structure::Structure;
use super::{Design, Study};
use crate::community::Partition;
use crate::model::Model;
use crate::network::Network;
use crate::projection::Link;
use crate::random::Random;
use crate::runner::Task;
use crate::sort::sorted;
use crate::{Result, Runner, Stage};
use serde::{Deserialize, Serialize};

/// The cost of an analysis for each rating, roughly.
const COST_PER_RATING: f64 = 1500.0;

/// Shares of the resamples, from 0 to 1.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Stability {
    /// Each community's mean Jaccard overlap with its match, among the nodes that have a community here.
    pub communities: Vec<f32>,
    /// How often each node stays with its community's match. NaN for a node with no community.
    pub nodes: Vec<f32>,
    /// How often each link, and then each opposed link, is found again.
    pub links: Vec<f32>,
}

impl Stability {
    pub(super) async fn new(
        study: &Study,
        structure: &Structure,
        count: u32,
        runner: &Runner,
    ) -> Result<Self> {
        let (network, runner) = (study.tested()?.0, runner.begin(Stage::Resample));
        let cost = COST_PER_RATING * network.rating_count() as f64 * f64::from(count);
        runner.afford(cost, "Analysing so many resamples")?;
        let task = Resamples {
            network: network.anonymous(),
            design: study.design(),
            links: structure.projection.all_links().iter().map(key).collect(),
            partition: structure.partition.clone(),
            count: count as usize,
        };
        let mut mean = task.nothing();
        for part in runner.map(&task).await? {
            for (sums, part) in mean.parts().into_iter().zip(part?.parts()) {
                sums.iter_mut().zip(part).for_each(|(sum, part)| *sum += *part);
            }
        }
        mean.parts().into_iter().flatten().for_each(|sum| *sum /= count as f32);
        Ok(mean)
    }

    fn parts(&mut self) -> [&mut Vec<f32>; 3] {
        [&mut self.communities, &mut self.nodes, &mut self.links]
    }
}

/// A link's ends, with its sign in the lowest bit.
fn key(link: &Link) -> (u32, u32) {
    (link.source, link.target << 1 | u32::from(link.sign < 0))
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Resamples {
    network: Network,
    design: Design,
    links: Vec<(u32, u32)>,
    partition: Partition,
    count: usize,
}

impl Resamples {
    fn nothing(&self) -> Stability {
        Stability {
            communities: vec![0.0; self.partition.members().len()],
            nodes: self
                .partition
                .of_node()
                .iter()
                .map(|&own| if own > 0 { 0.0 } else { f32::NAN })
                .collect(),
            links: vec![0.0; self.links.len()],
        }
    }

    fn analyse(&self, index: usize) -> Result<Structure> {
        let Design { test, model, clustering, .. } = self.design;
        let (layer, mut random) = (test.layer.other(), Random::new(!clustering.seed, index));
        let cells = self.network.cells(layer);
        let drawn = (0..cells.len()).map(|_| cells[random.below(cells.len())].iter().copied());
        let network = self.network.with_cells(layer, drawn.collect());
        Runner::alone(async |runner| {
            let model = Model::fit(&network, model, test.signs.positive, runner).await?;
            Structure::find(&network, &model, self.design, None, runner).await
        })
    }

    /// Matches the communities one to one, the largest overlaps first.
    fn add_matches(&self, theirs: &Partition, sums: &mut Stability) {
        let (members, theirs) = (self.partition.members(), theirs.of_node());
        let (mut sizes, mut overlaps) = (vec![0; theirs.len() + 1], Vec::new());
        members.values().iter().for_each(|&node| sizes[theirs[node as usize] as usize] += 1);
        for own in 0..members.len() {
            let mut found: Vec<u32> =
                members[own].iter().map(|&node| theirs[node as usize]).collect();
            found.sort_unstable();
            for same in found.chunk_by(u32::eq).filter(|same| same[0] > 0) {
                let either = found.len() + sizes[same[0] as usize] - same.len();
                overlaps.push((own, same[0], same.len() as f32 / either as f32));
            }
        }
        let (mut matched, mut taken) = (vec![false; members.len()], vec![false; sizes.len()]);
        for (own, other, jaccard) in sorted(overlaps, |overlap| -f64::from(overlap.2)) {
            if !matched[own] && !taken[other as usize] {
                (matched[own], taken[other as usize]) = (true, true);
                sums.communities[own] += jaccard;
                let staying = members[own].iter().filter(|&&node| theirs[node as usize] == other);
                staying.for_each(|&node| sums.nodes[node as usize] += 1.0);
            }
        }
    }
}

impl Task for Resamples {
    type Output = Result<Stability>;

    /// Every block's output is held until the last is done, so many links make for fewer blocks.
    fn blocks(&self) -> usize {
        self.count
            .min((30_000_000 / (self.links.len() + self.partition.of_node().len())).clamp(8, 200))
    }

    fn run(&self, block: usize) -> Result<Stability> {
        let mut sums = self.nothing();
        for index in (block..self.count).step_by(self.blocks()) {
            let structure = self.analyse(index)?;
            let mut found: Vec<(u32, u32)> =
                structure.projection.all_links().iter().map(key).collect();
            found.sort_unstable();
            for (sum, link) in sums.links.iter_mut().zip(&self.links) {
                *sum += f32::from(u8::from(found.binary_search(link).is_ok()));
            }
            self.add_matches(&structure.partition, &mut sums);
        }
        Ok(sums)
    }
}
