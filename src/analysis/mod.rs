//! The settings and the pipeline: the one thing that the page and the command line both call.
//!
//! Each stage is a value computed from the one before and its own settings. Given an earlier
//! result, a run reuses every stage whose inputs are unchanged.

mod advice;
mod order;
mod roster;
mod search;
mod settings;
mod study;
mod summary;

pub use advice::Advice;
pub use order::{Axis, HeatmapOrder, LinkColumn, LinkQuery, NodeColumn, NodeQuery};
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
///
/// Disagreement links are never clustered: their communities are those of the agreement links.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Analysis {
    study: Study,
    projection: Projection,
    graph: Graph,
    /// The links that were clustered, and their graph.
    clustered: (Projection, Graph),
    partition: Partition,
    layout: Layout,
}

impl Analysis {
    /// Finds the links and communities. With only a stricter alpha than `earlier`, nothing is
    /// tested again and the nodes keep their places.
    pub async fn run(study: Study, earlier: Option<&Self>, runner: &Runner) -> Result<Self> {
        let (test, clustering) = (study.test(), study.settings().clustering());
        let earlier = earlier.filter(|earlier| earlier.study.shares_model(&study));
        let graph_of = |projection: &Projection| {
            Graph::of_links(study.nodes().ids().len(), projection.links())
        };
        let projection = project(&study, test, earlier, runner).await?;
        runner.emit(RunEvent::Links { count: projection.links().len() });
        let graph = graph_of(&projection);
        let mut clustered = (projection.clone(), graph.clone());
        if test.signs.rule == LinkRule::Disagree {
            let agreement =
                project(&study, with_rule(test, LinkRule::Agree), earlier, runner).await?;
            (clustered.1, clustered.0) = (graph_of(&agreement), agreement);
        }
        let earlier = earlier.filter(|earlier| {
            earlier.study.settings().clustering() == clustering
                && earlier.projection.narrowed(test).is_some()
        });
        let partition = match earlier.filter(|earlier| earlier.clustered.1 == clustered.1) {
            Some(earlier) => earlier.partition.clone(),
            None => {
                Partition::find(&clustered.1, clustering, &runner.begin(Stage::Communities)).await?
            }
        };
        runner.begin(Stage::Layout);
        let mut analysis =
            Self { study, projection, graph, clustered, partition, layout: Layout::default() };
        let drawn = || (0..analysis.graph.nodes()).filter(|&node| analysis.is_drawn(node));
        analysis.layout = match earlier
            .filter(|earlier| drawn().all(|node| earlier.layout.position(node).is_some()))
        {
            Some(earlier) => earlier.layout.clone(),
            None => analysis.fresh_layout(),
        };
        Ok(analysis)
    }

    fn is_drawn(&self, node: usize) -> bool {
        self.graph.degree(node) + self.clustered.1.degree(node) > 0
    }

    /// The layout that these settings give when no others were tried before.
    pub(crate) fn fresh_layout(&self) -> Layout {
        let loose = (0..self.graph.nodes())
            .filter(|&node| self.is_drawn(node) && self.partition.of_node()[node] == 0);
        Layout::new(
            &self.clustered.1,
            &self.partition,
            &loose.map(|node| node as u32).collect::<Vec<_>>(),
            self.study.settings().seed,
        )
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
        self.layout.position(node).filter(|_| self.is_drawn(node))
    }

    /// The pairs that disagree more often than the model explains.
    pub async fn disagreements(&self, runner: &Runner) -> Result<Projection> {
        self.study.signs().need_both("Linking by disagreement")?;
        project(&self.study, with_rule(self.study.test(), LinkRule::Disagree), Some(self), runner)
            .await
    }

    /// A copy to share. It holds no individual's ratings, and no user's id unless users are the layer.
    pub fn without_ratings(&self) -> Self {
        Self { study: self.study.without_ratings(), ..self.clone() }
    }
}

fn with_rule(test: Test, rule: LinkRule) -> Test {
    Test { signs: Signs { rule, ..test.signs }, ..test }
}

/// `known` must share the study's model.
async fn project(
    study: &Study,
    test: Test,
    known: Option<&Analysis>,
    runner: &Runner,
) -> Result<Projection> {
    match known
        .and_then(|known| known.projection.narrowed(test).or(known.clustered.0.narrowed(test)))
    {
        Some(projection) => Ok(projection),
        None => Projection::new(study.network()?, study.model()?, test, runner).await,
    }
}
