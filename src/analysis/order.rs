//! The orders in which tables and heatmaps list things.

use super::{Analysis, search::folded};
use crate::Result;
use crate::network::Layer;
use crate::predict::{Heatmap, Quantity};
use crate::profile::Placement;
use crate::projection::Link;
use crate::sort::{order_by, sorted};
use serde::{Deserialize, Serialize};

/// What a table of links is sorted by.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "snake_case")]
pub enum LinkColumn {
    /// The p-value.
    P,
    /// The observed overlap over the expected.
    Ratio,
    /// The observed overlap.
    Observed,
    /// The expected overlap.
    Expected,
    /// The nodes of the other layer behind the link.
    Shared,
    /// The p-value's normal quantile.
    Z,
    /// The first node's name.
    Source,
    /// The second node's name.
    Target,
}

/// Which links a table lists, and in what order.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
pub struct LinkQuery {
    /// The column to sort by.
    pub by: LinkColumn,
    /// Whether the largest come first.
    pub descending: bool,
    /// Whether to list the opposed links in place of the others.
    pub opposed: bool,
    /// The largest adjusted p-value to list.
    pub max_q: Option<f64>,
    /// The smallest ratio to list.
    pub min_ratio: Option<f64>,
    /// Words that one end's id or name must hold.
    pub text: String,
}

/// What a table of nodes is sorted by.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "snake_case")]
pub enum NodeColumn {
    /// The name.
    Label,
    /// The community, with inferred nodes after its members. Nodes with none follow the last.
    Community,
    /// The fit to the community. Nodes with no link count as lowest.
    Fit,
    /// The number of links.
    Degree,
    /// The number of ratings.
    Ratings,
}

/// Which nodes a table lists, and in what order.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
pub struct NodeQuery {
    /// The column to sort by.
    pub by: NodeColumn,
    /// Whether the largest come first.
    pub descending: bool,
    /// Words that the id or name must hold.
    pub text: String,
}

/// How a heatmap's axes are ordered.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "snake_case")]
pub enum HeatmapOrder {
    /// From the most ratings to the fewest.
    Activity,
    /// By community, with its most typical nodes first.
    Community,
}

/// One axis of a heatmap.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Axis {
    /// The node at each place.
    pub nodes: Vec<u32>,
    /// The place at which each community ends, if the axis goes by community. Nodes with none follow.
    pub breaks: Vec<usize>,
}

impl Axis {
    /// The nodes between each of `edges` and the next, unless the edges fail to rise along the axis.
    pub fn groups(&self, edges: &[usize]) -> Option<Vec<&[u32]>> {
        let between =
            |&[start, end]: &[usize; 2]| self.nodes.get(start..end).filter(|run| !run.is_empty());
        edges.array_windows().map(between).collect()
    }
}

impl Analysis {
    /// Positions in [`all_links`](Self::all_links).
    pub fn link_order(&self, query: &LinkQuery) -> Vec<u32> {
        let (found, names) = (self.study().nodes().matches(&query.text), self.name_ranks());
        let most = query.max_q.map_or(f64::INFINITY, libm::log);
        let key = |link: &Link| {
            let named = found[link.source as usize].or(found[link.target as usize]).is_some();
            let strong =
                link.log_q <= most && query.min_ratio.is_none_or(|least| link.ratio() >= least);
            (named && strong && (link.sign < 0) == query.opposed).then(|| match query.by {
                LinkColumn::P => link.log_p,
                LinkColumn::Ratio => link.ratio(),
                LinkColumn::Observed => link.observed.into(),
                LinkColumn::Expected => link.expected,
                LinkColumn::Shared => link.shared.into(),
                LinkColumn::Z => link.z.into(),
                LinkColumn::Source => names[link.source as usize].into(),
                LinkColumn::Target => names[link.target as usize].into(),
            })
        };
        listed(&mut self.all_links().iter().map(key), query.descending)
    }

    /// Nodes of the chosen layer.
    pub fn node_order(&self, query: &NodeQuery) -> Vec<u32> {
        let (nodes, names) = (self.study().nodes(), self.name_ranks());
        let key = |node: usize| match query.by {
            NodeColumn::Label => names[node].into(),
            NodeColumn::Community => {
                let inferred = self.partition().of_node()[node] == 0;
                f64::from(self.profiles().nearest[node].community.wrapping_sub(1))
                    + if inferred { 0.5 } else { 0.0 }
            }
            NodeColumn::Fit => self.profiles().fit[node].max(-2.0).into(),
            NodeColumn::Degree => self.graph().degree(node) as f64,
            NodeColumn::Ratings => nodes.ratings()[node].into(),
        };
        listed(
            &mut nodes
                .matches(&query.text)
                .iter()
                .enumerate()
                .map(|(node, found)| found.map(|_| key(node))),
            query.descending,
        )
    }

    /// Each node's place in the alphabet, with whole numbers in their own order.
    fn name_ranks(&self) -> Vec<u32> {
        let nodes = self.study().nodes();
        let key = |node| {
            (nodes.label(node).parse::<u64>().unwrap_or(u64::MAX), folded(nodes.label(node)))
        };
        let keys: Vec<_> = (0..nodes.ids().len()).map(key).collect();
        let mut ranks = vec![0; keys.len()];
        order_by(keys.len(), &|a, b| keys[a].cmp(&keys[b]))
            .zip(0..)
            .for_each(|(node, rank)| ranks[node] = rank);
        ranks
    }

    /// One quantity of the table of cells.
    ///
    /// # Errors
    ///
    /// If the model has no such quantity, or this is a copy without the ratings.
    pub fn heatmap(&self, quantity: Quantity) -> Result<Heatmap<'_>> {
        let study = self.study();
        Heatmap::new(study.model()?, study.network().ok(), study.signs().positive, quantity)
    }

    /// The node at each place along one axis of a heatmap.
    ///
    /// By community, members go by pole and then by falling fit, and nodes with no link come last, by
    /// their nearest community. A node of the other layer goes with the community whose profile is
    /// highest on it, by falling `z`; without the ratings, that layer goes by activity.
    pub fn heatmap_axis(&self, layer: Layer, order: HeatmapOrder) -> Axis {
        if let Some(heatmaps) = self.group_heatmaps() {
            return heatmaps.axes()[layer as usize].clone();
        }
        let (study, profiles) = (self.study(), self.profiles());
        let (nodes, own) = (study.roster(layer).by_activity(), layer == study.settings().layer);
        if order == HeatmapOrder::Activity {
            return Axis { nodes, breaks: Vec::new() };
        }
        // A node's community, and its key within that.
        let place = |&node: &u32| {
            let node = node as usize;
            let Placement { community, z, pole } =
                if own { profiles.nearest[node] } else { profiles.others[node] };
            match (own, own && self.partition().of_node()[node] > 0) {
                (false, _) => (community, -z),
                (true, true) => (community, -2.0 * f32::from(pole) - profiles.fit[node]),
                (true, false) => (0, community.wrapping_sub(1) as f32),
            }
        };
        let rank = |node: &u32| place(node).0.wrapping_sub(1);
        let nodes = sorted(sorted(nodes, |node| place(node).1.into()), |node| rank(node).into());
        let end = |community: usize| nodes.partition_point(|node| rank(node) as usize <= community);
        Axis { breaks: (0..self.partition().members().len()).map(end).collect(), nodes }
    }
}

/// The positions that have a key, sorted by it. Equal keys keep their order.
fn listed(keys: &mut dyn Iterator<Item = Option<f64>>, descending: bool) -> Vec<u32> {
    let keyed = sorted(keys.zip(0..).filter_map(|(key, at)| Some((key?, at))), |entry| {
        if descending { -entry.0 } else { entry.0 }
    });
    keyed.into_iter().map(|entry| entry.1).collect()
}
