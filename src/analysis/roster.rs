//! Who is in a study: ids, names and numbers of ratings, without the ratings themselves.

use crate::network::{Attribute, Labels, Layer, Network};
use crate::sort::order;
use serde::{Deserialize, Serialize};
use std::sync::Arc;

/// A node, as the user knows it.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
pub struct Named {
    /// Its position in its layer.
    pub node: usize,
    /// Its id in the file.
    pub id: String,
    /// Its name or, without one, its id.
    pub label: String,
}

/// The nodes of one layer.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Roster {
    ids: Arc<Vec<String>>,
    labels: Arc<Labels>,
    ratings: Arc<Vec<u32>>,
}

impl Roster {
    /// `labels` describe the nodes of `whole`, of which `network` is a part.
    pub(super) fn new(network: &Network, layer: Layer, whole: &Network, labels: &Labels) -> Self {
        let (ids, cells) = (network.shared_ids(layer), network.cells(layer));
        let mut kept = ids.iter().peekable();
        let kept: Vec<usize> = (0..whole.nodes(layer))
            .filter(|&node| kept.next_if_eq(&&whole.ids(layer)[node]).is_some())
            .collect();
        let attribute = |Attribute { name, values, numbers, of_node }: &Attribute| Attribute {
            name: name.clone(),
            values: values.clone(),
            numbers: numbers.clone(),
            of_node: kept.iter().map(|&node| of_node[node].iter().copied()).collect(),
        };
        let labels = Labels {
            names: kept.iter().filter_map(|&node| labels.names.get(node).cloned()).collect(),
            attributes: labels.attributes.iter().map(attribute).collect(),
        };
        Self {
            ratings: Arc::new((0..cells.len()).map(|node| cells[node].len() as u32).collect()),
            labels: Arc::new(labels),
            ids,
        }
    }

    /// People with nothing to tell who they are, each with a number of ratings.
    pub(super) fn numbered(ratings: Vec<u32>) -> Self {
        Self {
            ids: Arc::new((1..=ratings.len()).map(|number| format!("Person {number}")).collect()),
            labels: Arc::default(),
            ratings: Arc::new(ratings),
        }
    }

    /// Each node's id.
    pub fn ids(&self) -> &[String] {
        &self.ids
    }

    /// A node's name or, without one, its id.
    pub fn label(&self, node: usize) -> &str {
        self.labels.names.get(node).filter(|name| !name.is_empty()).unwrap_or(&self.ids[node])
    }

    /// A node's id and name.
    pub fn named(&self, node: usize) -> Named {
        Named { node, id: self.ids[node].clone(), label: self.label(node).into() }
    }

    /// What else the labels say of the nodes.
    pub fn attributes(&self) -> &[Attribute] {
        &self.labels.attributes
    }

    /// Each node's number of ratings.
    pub fn ratings(&self) -> &[u32] {
        &self.ratings
    }

    /// The nodes, from the most ratings to the fewest.
    pub fn by_activity(&self) -> Vec<u32> {
        order(self.ratings.iter().map(|&count| -f64::from(count))).map(|node| node as u32).collect()
    }
}
