//! The settings and the pipeline: the one thing that the page and the command line both call.
//!
//! Each stage is a value computed from the one before and its own settings. Given an earlier
//! result, a run reuses every stage whose inputs are unchanged.

mod advice;
pub(crate) mod chance;
mod design;
mod evidence;
mod load;
mod order;
mod plain;
mod progress;
mod roster;
mod search;
mod settings;
mod share;
pub(crate) mod stability;
mod structure;
mod study;
mod summary;
mod titles;

pub use advice::Advice;
pub use design::{Design, Question};
pub use evidence::Evidence;
pub use load::{Files, Input, Loader};
pub use order::{Axis, HeatmapOrder, LinkColumn, LinkQuery, NodeColumn, NodeQuery};
pub use plain::{analyze, analyze_ratings};
pub use roster::{Named, Roster};
pub use settings::{CheckedSettings, Settings};
pub use share::{Audience, FEWEST_PEOPLE, GroupHeatmaps, Sharing};
pub use stability::Stability;
pub use study::Study;
pub use summary::Summary;

use crate::community::{Graph, Layout, Partition};
use crate::network::Layer;
use crate::profile::Profiles;
use crate::projection::{Link, Projection};
use crate::{Result, Runner, Stage};
use serde::{Deserialize, Serialize};
use std::sync::Arc;
use structure::Structure;

/// A study with its validated links, their communities, what those mean and a picture of them.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Analysis {
    study: Study,
    structure: Structure,
    profiles: Arc<Profiles>,
    layout: Arc<Layout>,
    stability: Option<Arc<Stability>>,
    /// Only in a copy for sharing.
    aggregates: Option<Arc<share::Aggregates>>,
}

impl Analysis {
    /// Finds the links and communities. The result is the same with or without `earlier`, which only
    /// saves time: with a new seed or a stricter alpha, nothing is tested again.
    ///
    /// # Errors
    ///
    /// Refuses a job past the runner's budget, and a rule that the model cannot test.
    pub async fn run(study: Study, earlier: Option<&Self>, runner: &Runner) -> Result<Self> {
        let ((network, model), design) = (study.tested()?, study.design());
        let earlier = earlier.filter(|earlier| earlier.study.shares_model(&study));
        let known = earlier.map(|earlier| &earlier.structure);
        let structure = Structure::find(network, model, design, known, runner).await?;
        let alike = |earlier: &&Self| {
            Design { cell_model: design.cell_model, ..earlier.study.design() } == design
        };
        let earlier = earlier.filter(alike);
        let (profiles, layout) = match earlier {
            Some(earlier) => (earlier.profiles.clone(), earlier.layout.clone()),
            None => describe(&study, &structure, runner).await?,
        };
        let resamples = study.settings().resamples;
        let stability = match earlier
            .filter(|earlier| earlier.study.settings().resamples == resamples)
        {
            Some(earlier) => earlier.stability.clone(),
            None if resamples == 0 => None,
            None => Some(Arc::new(Stability::new(&study, &structure, resamples, runner).await?)),
        };
        Ok(Self { study, structure, profiles, layout, stability, aggregates: None })
    }

    /// The network and its model.
    pub fn study(&self) -> &Study {
        &self.study
    }

    /// The test and its links.
    pub fn projection(&self) -> &Projection {
        &self.structure.projection
    }

    /// The validated links, strongest first.
    pub fn links(&self) -> &[Link] {
        self.projection().links()
    }

    /// The links, and then the opposed links.
    pub fn all_links(&self) -> &[Link] {
        self.projection().all_links()
    }

    /// The links as a graph, with the opposed links that join a topic.
    pub fn graph(&self) -> &Graph {
        self.structure.graph()
    }

    /// The communities.
    pub fn partition(&self) -> &Partition {
        &self.structure.partition
    }

    /// What defines the communities, and who else belongs to them.
    pub fn profiles(&self) -> &Profiles {
        &self.profiles
    }

    /// How much of this comes back under resampling, if the settings ask for that.
    pub fn stability(&self) -> Option<&Stability> {
        self.stability.as_deref()
    }

    /// The same on `count` resamples, whatever the settings.
    ///
    /// # Errors
    ///
    /// Fails on a copy without the ratings, and past the runner's budget.
    pub async fn resample(&self, count: u32, runner: &Runner) -> Result<Stability> {
        Stability::new(&self.study, &self.structure, count.max(1), runner).await
    }

    /// A node's place in the picture, unless it has neither a link nor a nearest community.
    pub fn position(&self, node: usize) -> Option<[f32; 2]> {
        self.layout.position(node)
    }
}

/// What the communities mean, and their picture.
async fn describe(
    study: &Study,
    structure: &Structure,
    runner: &Runner,
) -> Result<(Arc<Profiles>, Arc<Layout>)> {
    let (design, runner) = (study.design(), runner.begin(Stage::Profile));
    let Structure { partition, poles, clustered, .. } = structure;
    let residuals = study.residuals(&runner.part(0.0..0.2)).await?;
    let (mut profiles, leanings) =
        Profiles::new(&residuals, partition, poles, design.group, &runner.part(0.2..1.0)).await?;
    drop(residuals);
    if design.test.layer == Layer::Users {
        let steps = study.scores_opinion().then(|| study.steps());
        profiles.add_answers(study.network()?, partition, design.test.signs, steps);
    }
    runner.begin(Stage::Layout);
    let mut linked = vec![false; poles.len()];
    for link in structure.projection.all_links() {
        (linked[link.source as usize], linked[link.target as usize]) = (true, true);
    }
    let nearest = |node: usize| profiles.nearest[node];
    let mut outsiders: Vec<u32> =
        (0..poles.len() as u32).filter(|&node| partition.of_node()[node as usize] == 0).collect();
    outsiders.retain(|&node| linked[node as usize] || nearest(node as usize).community > 0);
    let outsiders = crate::sort::sorted(outsiders, |&node| -f64::from(nearest(node as usize).z));
    let outsiders: Vec<(u32, u32)> =
        outsiders.iter().map(|&node| (nearest(node as usize).community, node)).collect();
    let layout = Layout::new(clustered, partition, &leanings, &outsiders, design.clustering.seed);
    Ok((Arc::new(profiles), Arc::new(layout)))
}
