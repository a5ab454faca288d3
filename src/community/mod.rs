//! Communities of the validated graph, and a picture that sets them apart.

mod enrichment;
mod graph;
mod layout;
mod leiden;
mod poles;
pub(crate) mod search;

pub use enrichment::{Enriched, enrichment};
pub use graph::Graph;
pub use layout::Layout;
pub use poles::Grouping;
pub(crate) use poles::poles;

use crate::network::{Renumbering, Rows};
use crate::sort::sorted;
use crate::{Result, Runner};
use search::Search;
use serde::{Deserialize, Serialize};

/// How to maximise modularity.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "snake_case")]
pub enum Algorithm {
    /// Traag, Waltman and van Eck (2019). Its communities are always connected.
    #[default]
    Leiden,
    /// Blondel, Guillaume, Lambiotte and Lefebvre (2008).
    Louvain,
}

/// How to find communities.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Clustering {
    /// The algorithm.
    pub algorithm: Algorithm,
    /// Above 1 gives smaller communities, and below 1 larger ones.
    pub resolution: f64,
    /// Seeds the order in which nodes are visited.
    pub seed: u32,
}

/// Refuses a resolution that is not a number above 0.
pub(crate) fn check_resolution(resolution: f64) -> Result<()> {
    if resolution > 0.0 && resolution.is_finite() {
        return Ok(());
    }
    Err(crate::Error::setting(format!(
        "The resolution must be a number above 0, and {resolution} is not."
    )))
}

/// A graph's nodes, split into communities.
///
/// ```
/// use biscm::community::{Algorithm, Clustering, Graph, Partition};
///
/// let triangles = [[0, 1], [1, 2], [0, 2], [3, 4], [4, 5], [3, 5], [2, 3]];
/// let graph = Graph::new(7, triangles.into_iter());
/// let clustering = Clustering { algorithm: Algorithm::Leiden, resolution: 1.0, seed: 1 };
/// let partition = biscm::block_on(Partition::find(&graph, clustering, &biscm::Runner::default()))?;
/// assert_eq!(partition.of_node(), [1, 1, 1, 2, 2, 2, 0]);
/// # Ok::<(), biscm::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Partition {
    of_node: Vec<u32>,
    members: Rows<u32>,
    modularity: Option<f64>,
}

impl Partition {
    /// The best of several seeded runs. A run costs a few dozen operations for each link.
    ///
    /// # Errors
    ///
    /// If the resolution is not a number above 0.
    pub async fn find(graph: &Graph, clustering: Clustering, runner: &Runner) -> Result<Self> {
        check_resolution(clustering.resolution)?;
        Ok(Self::best(graph, runner.map(&Search { graph: graph.clone(), clustering }).await?))
    }

    fn best(graph: &Graph, mut runs: Vec<search::Run>) -> Self {
        let best = (0..runs.len())
            .fold(0, |best, run| if runs[run].quality > runs[best].quality { run } else { best });
        let found = runs.remove(best).community;
        let linked = (0..graph.nodes() as u32).filter(|&node| graph.degree(node as usize) > 0);
        let groups = Rows::group(graph.nodes(), linked.map(|node| (found[node as usize], node)));
        let firsts = (0..graph.nodes()).map(|node| (node, &groups[found[node] as usize]));
        let groups = firsts
            .filter(|(node, group)| group.first() == Some(&(*node as u32)))
            .map(|(_, group)| group);
        let by_degree =
            |group: &[u32]| sorted(group.iter().copied(), |&node| -graph.strength(node as usize));
        let groups = sorted(groups.map(by_degree), |group| -(group.len() as f64));
        let mut of_node = vec![0; graph.nodes()];
        for (group, community) in groups.iter().zip(1..) {
            group.iter().for_each(|&node| of_node[node as usize] = community);
        }
        Self {
            modularity: (!groups.is_empty()).then(|| graph.modularity(&of_node, 1.0)),
            members: groups.into_iter().collect(),
            of_node,
        }
    }

    /// Each node's community, numbered from 1 by falling size, or 0 for a node with no link.
    pub fn of_node(&self) -> &[u32] {
        &self.of_node
    }

    /// Each community's nodes, best connected first. Row 0 is community 1.
    pub fn members(&self) -> &Rows<u32> {
        &self.members
    }

    /// The modularity at resolution 1, unless there is no link.
    pub fn modularity(&self) -> Option<f64> {
        self.modularity
    }

    /// The same with the nodes in another order, which `graph` has. Nothing of the old order is left.
    pub(crate) fn renumbered(&self, order: &Renumbering, graph: &Graph) -> Self {
        let members = (0..self.members.len()).map(|community| {
            let members = self.members[community].iter().map(|&node| order.of(node));
            sorted(sorted(members, |&node| node.into()), |&node| -graph.strength(node as usize))
        });
        Self { of_node: order.apply(&self.of_node), members: members.collect(), ..*self }
    }
}
