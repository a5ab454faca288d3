//! The matrix `R = m+ - p+` of what users liked beyond the model's expectation, never held whole.
//!
//! `m+` is sparse, and `p+` is taken at low rank. So a product with `R` costs an operation for each
//! positive rating, and [`RANK`] for each class.

use crate::model::sketch::Sketch;
use crate::model::{Model, chebyshev_rows};
use crate::network::{Layer, Network, Rows, States};
use crate::{Result, Runner};
use serde::{Deserialize, Serialize};
use wide::f32x8;

pub(super) const RANK: usize = 16;
/// Added to a node's number of positive ratings before dividing by it, so that few count for little.
const DAMPING: f32 = 10.0;

/// A vector's entry, for several vectors at once.
pub(super) type Batch = f32x8;
pub(super) const BATCH: usize = 8;

/// One layer's part of `R`.
#[derive(Serialize, Deserialize)]
pub(super) struct Side {
    /// Each node's partners in positive ratings.
    pub liked: Rows<u32>,
    classes: Vec<u32>,
    /// For each class. `p+` is the inner product of an item's and a user's.
    factors: Vec<[f32; RANK]>,
}

impl Side {
    pub fn factor(&self, node: usize) -> &[f32; RANK] {
        &self.factors[self.classes[node] as usize]
    }

    /// How much a node counts in a walk that passes through it.
    pub fn weight(&self, node: usize) -> f32 {
        1.0 / (self.liked[node].len() as f32 + DAMPING)
    }

    /// For each node, its factor's inner product with `coordinates`, negated.
    fn less_expected(&self, coordinates: &[Batch; RANK]) -> Vec<Batch> {
        let by_class: Vec<Batch> =
            self.factors.iter().map(|factor| -combined(coordinates, factor)).collect();
        self.classes.iter().map(|&class| by_class[class as usize]).collect()
    }
}

#[derive(Serialize, Deserialize)]
pub(super) struct ResidualMatrix(pub [Side; 2]);

impl ResidualMatrix {
    pub async fn new(
        network: &Network,
        model: &Model,
        positive: States,
        runner: &Runner,
    ) -> Result<Self> {
        let mut sketch =
            Sketch::new(model.matrix(Layer::Items), vec![vec![model.positive(positive)]]);
        sketch.extend(&chebyshev_rows(model.classes(Layer::Items).len(), 4 * RANK), RANK, 1e-14);
        let factor = |values: &[f64]| {
            std::array::from_fn(|k| values.get(k).map_or(0.0, |&value| value as f32))
        };
        let items = sketch
            .low_rank_rows(runner)
            .await?
            .iter()
            .map(|row| factor(&row.coordinates))
            .collect();
        let users = sketch.columns().map(|column| factor(&column)).collect();
        let side = |layer: Layer, factors| {
            let cells = network.cells(layer);
            let liked = |node: usize| {
                cells[node]
                    .iter()
                    .filter(|cell| positive.has(cell.state()))
                    .map(|cell| cell.node() as u32)
            };
            Side {
                liked: (0..cells.len()).map(liked).collect(),
                classes: model.classes(layer).of_node.clone(),
                factors,
            }
        };
        Ok(Self([side(Layer::Items, items), side(Layer::Users, users)]))
    }

    /// The residuals of up to [`BATCH`] nodes of `layer`, against each node of the other.
    pub fn of(&self, layer: Layer, nodes: &[usize]) -> Vec<Batch> {
        let own = &self.0[layer as usize];
        let coordinates = lanes(nodes, &|node| own.factor(node));
        let mut residuals = self.0[layer.other() as usize].less_expected(&coordinates);
        for (lane, &node) in nodes.iter().enumerate() {
            own.liked[node]
                .iter()
                .for_each(|&other| residuals[other as usize].as_mut_array()[lane] += 1.0);
        }
        residuals
    }

    /// Weighs values on the nodes of `layer`, and carries them through `R` to the other layer.
    pub fn carry(&self, layer: Layer, mut values: Vec<Batch>) -> Vec<Batch> {
        let (from, to) = (&self.0[layer as usize], &self.0[layer.other() as usize]);
        let (mut by_class, mut coordinates) =
            (vec![Batch::ZERO; from.factors.len()], [Batch::ZERO; RANK]);
        for (node, value) in values.iter_mut().enumerate() {
            *value *= from.weight(node);
            by_class[from.classes[node] as usize] += *value;
        }
        for (&sum, factor) in by_class.iter().zip(&from.factors) {
            (0..RANK).for_each(|k| coordinates[k] += sum * factor[k]);
        }
        let mut carried = to.less_expected(&coordinates);
        carried
            .iter_mut()
            .enumerate()
            .for_each(|(node, sum)| *sum += gathered(&to.liked[node], &values));
        carried
    }

    /// The cost of a [`carry`](Self::carry).
    pub fn cost(&self) -> f64 {
        self.0
            .iter()
            .map(|side| {
                side.liked.values().len() / 2 + 3 * side.liked.len() + RANK * side.factors.len()
            })
            .sum::<usize>() as f64
    }
}

/// The vectors of a batch of nodes, one to a lane.
pub(super) fn lanes<'a>(
    nodes: &[usize],
    vector: &dyn Fn(usize) -> &'a [f32; RANK],
) -> [Batch; RANK] {
    let mut lanes = [Batch::ZERO; RANK];
    for (lane, &node) in nodes.iter().enumerate() {
        lanes.iter_mut().zip(vector(node)).for_each(|(all, &own)| all.as_mut_array()[lane] = own);
    }
    lanes
}

/// Each lane's inner product with `factor`.
#[inline]
pub(super) fn combined(lanes: &[Batch; RANK], factor: &[f32; RANK]) -> Batch {
    (0..RANK).fold(Batch::ZERO, |sum, k| sum + lanes[k] * factor[k])
}

/// The sum of some nodes' values.
#[inline]
pub(super) fn gathered(nodes: &[u32], values: &[Batch]) -> Batch {
    let (pairs, last) = nodes.as_chunks::<2>();
    let start = last.first().map_or(Batch::ZERO, |&node| values[node as usize]);
    pairs.iter().fold(start, |sum, &[a, b]| sum + (values[a as usize] + values[b as usize]))
}
