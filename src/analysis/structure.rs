//! From a fitted model to links and communities: the part of an analysis that a resample repeats.

use super::Design;
use crate::community::{Graph, Grouping, Partition, poles};
use crate::model::Model;
use crate::network::{LinkRule, Network, Renumbering};
use crate::projection::{Link, Projection};
use crate::{Result, RunEvent, Runner, Stage};
use serde::{Deserialize, Serialize};

/// An opposed link joins a topic if its plain correlation lies this many standard errors below zero.
/// The others are opposed only relative to each rater's own average.
const REVERSED: f64 = 2.0;

/// The validated links, and their communities.
///
/// Disagreement links are never clustered: their communities are those of the agreement links.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Structure {
    design: Design,
    pub projection: Projection,
    /// Under the rule `disagree`, the agreement links and the graph of the disagreements.
    disagreement: Option<(Projection, Graph)>,
    /// The graph that was clustered.
    pub clustered: Graph,
    pub partition: Partition,
    /// 1 or -1 for each member of a community, and 0 for other nodes.
    pub poles: Vec<i8>,
}

impl Structure {
    /// `earlier` must be of the same network and model. What its inputs share with these is reused.
    pub async fn find(
        network: &Network,
        model: &Model,
        design: Design,
        earlier: Option<&Self>,
        runner: &Runner,
    ) -> Result<Self> {
        let project = async |test| {
            let known = earlier.into_iter().flat_map(|earlier| {
                [Some(&earlier.projection), earlier.disagreement.as_ref().map(|known| &known.0)]
            });
            match known.flatten().find_map(|known| known.narrowed(test)) {
                Some(projection) => Ok(projection),
                None => Projection::new(network, model, test, runner).await,
            }
        };
        let (test, nodes) = (design.test, network.nodes(design.test.layer));
        let graph_of = |links: &[&Link]| {
            Graph::weighted(
                nodes,
                links.iter().map(|link| ([link.source, link.target], test.weight(link))),
            )
        };
        let projection = project(test).await?;
        runner.emit(RunEvent::Links { count: projection.links().len() });
        let mut disagreement = None;
        if test.signs.rule == LinkRule::Disagree {
            let graph = graph_of(&Vec::from_iter(projection.links()));
            disagreement = Some((project(test.with_rule(LinkRule::Agree)).await?, graph));
        }
        let mut links =
            Vec::from_iter(disagreement.as_ref().map_or(&projection, |known| &known.0).links());
        if design.group == Grouping::Topics {
            links.extend(projection.opposed().iter().filter(|link| {
                let (correlation, count) = test.plain_correlation(network, link);
                correlation * count.sqrt() < -REVERSED
            }));
        }
        let clustered = graph_of(&links);
        let partition = match earlier {
            Some(earlier)
                if earlier.design.clustering == design.clustering
                    && earlier.clustered == clustered =>
            {
                earlier.partition.clone()
            }
            _ => {
                Partition::find(&clustered, design.clustering, &runner.begin(Stage::Communities))
                    .await?
            }
        };
        let signed = links
            .iter()
            .map(|link| ([link.source, link.target], f32::from(link.sign) * test.weight(link)));
        let poles = poles(&partition, &signed.collect::<Vec<_>>());
        Ok(Self { design, projection, disagreement, clustered, partition, poles })
    }

    /// The graph whose degrees are reported.
    pub fn graph(&self) -> &Graph {
        self.disagreement.as_ref().map_or(&self.clustered, |known| &known.1)
    }

    /// The same with the nodes in another order.
    pub fn renumbered(&self, order: &Renumbering) -> Self {
        let clustered = self.clustered.renumbered(order);
        Self {
            design: self.design,
            projection: self.projection.renumbered(order),
            disagreement: self
                .disagreement
                .as_ref()
                .map(|(agreement, graph)| (agreement.renumbered(order), graph.renumbered(order))),
            partition: self.partition.renumbered(order, &clustered),
            poles: order.apply(&self.poles),
            clustered,
        }
    }
}
