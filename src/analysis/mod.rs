//! The settings and the pipeline: the one thing that the page and the command line both call.
//!
//! Each stage is a value computed from the one before and its own settings. Given an earlier
//! result, a run reuses every stage whose inputs are unchanged.

mod advice;
mod order;
mod roster;
mod settings;
mod study;
mod summary;

pub use advice::Advice;
pub use order::{HeatmapOrder, LinkColumn, LinkQuery, NodeColumn, NodeQuery};
pub use roster::{Named, Roster};
pub use settings::Settings;
pub use study::Study;
pub use summary::Summary;

use crate::community::{Graph, Layout, Partition};
use crate::network::{LinkRule, Signs};
use crate::projection::{Link, Projection, Test};
use crate::{Result, RunEvent, Runner, Stage};
use serde::{Deserialize, Serialize};

/// A study with its validated links, their communities and a picture of them.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Analysis {
    study: Study,
    projection: Projection,
    graph: Graph,
    partition: Partition,
    layout: Layout,
}

impl Analysis {
    /// Finds the links and communities. With only a stricter alpha than `earlier`, nothing is
    /// tested again and the nodes keep their places.
    pub async fn run(study: Study, earlier: Option<&Self>, runner: &Runner) -> Result<Self> {
        let earlier = earlier.filter(|earlier| {
            earlier.study.shares_model(&study)
                && earlier.projection.narrowed(study.test()).is_some()
        });
        let projection = project(&study, study.test(), earlier, runner).await?;
        runner.emit(RunEvent::Links { count: projection.links().len() });
        let graph = Graph::of_links(study.nodes().ids().len(), projection.links());
        let clustering = study.settings().clustering();
        let earlier = earlier.filter(|earlier| earlier.study.settings().clustering() == clustering);
        let partition = match earlier.filter(|earlier| earlier.graph == graph) {
            Some(earlier) => earlier.partition.clone(),
            None => Partition::find(&graph, clustering, &runner.begin(Stage::Communities)).await?,
        };
        runner.begin(Stage::Layout);
        let places_all = |earlier: &&Self| {
            partition
                .members()
                .values()
                .iter()
                .all(|&node| earlier.layout.position(node as usize).is_some())
        };
        let layout = match earlier.filter(places_all) {
            Some(earlier) => earlier.layout.clone(),
            None => Layout::new(&graph, &partition, clustering.seed),
        };
        Ok(Self { study, projection, graph, partition, layout })
    }

    /// The network and its model.
    pub fn study(&self) -> &Study {
        &self.study
    }

    /// The test and its links.
    pub fn projection(&self) -> &Projection {
        &self.projection
    }

    /// The validated links, strongest first.
    pub fn links(&self) -> &[Link] {
        self.projection.links()
    }

    /// The links as a graph.
    pub fn graph(&self) -> &Graph {
        &self.graph
    }

    /// The communities.
    pub fn partition(&self) -> &Partition {
        &self.partition
    }

    /// A node's place in the picture, unless it has no link.
    pub fn position(&self, node: usize) -> Option<[f32; 2]> {
        self.layout.position(node).filter(|_| self.graph.degree(node) > 0)
    }

    /// The pairs that disagree more often than the model explains.
    pub async fn disagreements(&self, runner: &Runner) -> Result<Projection> {
        self.study.signs().need_both("Linking by disagreement")?;
        let signs = Signs { rule: LinkRule::Disagree, ..self.study.signs() };
        project(&self.study, Test { signs, ..self.study.test() }, Some(self), runner).await
    }

    /// A copy to share. It holds no individual's ratings, and no user's id unless users are the layer.
    pub fn without_ratings(&self) -> Self {
        Self { study: self.study.without_ratings(), ..self.clone() }
    }
}

/// `known` must share the study's model.
async fn project(
    study: &Study,
    test: Test,
    known: Option<&Analysis>,
    runner: &Runner,
) -> Result<Projection> {
    match known.and_then(|known| known.projection.narrowed(test)) {
        Some(projection) => Ok(projection),
        None => Projection::new(study.network()?, study.model()?, test, runner).await,
    }
}
