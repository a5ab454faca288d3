//! Recommendations from the model and the validated links between items.
//!
//! With `L(i)` the neighbours of item `i`, and `m+` 1 for a positive rating, user `a` gets
//!
//! ```text
//! score(i,a) = logit p+(i,a) + Σ_j (m+(j,a) - p+(j,a)) / sqrt(1 + Σ_j p+(j,a) (1 - p+(j,a)))
//! ```
//!
//! over `j` in `L(i)`: the model's odds, moved by how many more of the neighbours they liked than it expects.

use crate::community::Graph;
use crate::model::{Model, ModelKind, Reader};
use crate::network::{Cell, Layer, Network, Rows, Signs, States};
use crate::projection::Projection;
use crate::runner::{Task, split};
use crate::simd::unpack;
use crate::sort::highest;
use crate::{Error, Result, Runner};
use serde::{Deserialize, Serialize};
use std::{ops::Range, sync::Arc};

/// An item for a user.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Pick {
    /// The user.
    pub user: usize,
    /// An item that they have not rated.
    pub item: usize,
    /// Higher is likelier.
    pub score: f64,
    /// Up to three linked items that the user liked, the most telling first.
    pub because: Vec<usize>,
}

/// Ranks the cells that hold no rating.
#[derive(Clone, Serialize, Deserialize)]
pub struct Recommender {
    model: Model,
    cells: [Arc<Rows<Cell>>; 2],
    positive: States,
    graph: Graph,
}

impl Recommender {
    /// Refuses what cannot give recommendations.
    pub(crate) fn check(model: ModelKind, signs: Signs) -> Result<()> {
        if model == ModelKind::Taste {
            let message = "The taste model takes who rated what as given, so it says nothing of unrated items.";
            return Err(Error::setting(message).with_hint("Use --model biscm.").with_choice(
                "Use the shared-audience model",
                serde_json::json!({ "model": "biscm" }),
            ));
        }
        signs.need_positive("Recommending")
    }

    /// `projection` links the items that are liked by the same users.
    pub(crate) fn new(network: &Network, model: &Model, projection: &Projection) -> Self {
        let (signs, graph) = (
            projection.test().signs,
            Graph::of_links(network.nodes(Layer::Items), projection.links()),
        );
        Self {
            model: model.clone(),
            cells: Layer::BOTH.map(|layer| network.shared_cells(layer)),
            positive: signs.positive,
            graph,
        }
    }

    /// The `top` unrated partners of one node: a user's items, or an item's users.
    pub fn best(&self, layer: Layer, node: usize, top: usize) -> Vec<Pick> {
        let field = self.model.field(layer);
        self.picks(&mut field.reader(), layer, node, top)
    }

    /// The `top` unrated items of each of these users in turn. Each costs a pass over the links.
    pub async fn for_users(
        &self,
        users: Range<usize>,
        top: usize,
        runner: &Runner,
    ) -> Result<Vec<Pick>> {
        let blocks = split(std::iter::repeat_n(self.steps_per_user(), users.len()), 64);
        Ok(runner
            .map(&Recommend { recommender: self.clone(), first: users.start, top, blocks })
            .await?
            .concat())
    }

    pub(crate) fn steps_per_user(&self) -> f64 {
        (0..self.graph.nodes()).map(|item| 30 + self.graph.degree(item)).sum::<usize>() as f64
    }

    /// `p+` between a node of the reader's layer and each class of the other.
    fn chances(&self, reader: &mut Reader, layer: Layer, node: usize) -> Vec<f64> {
        let mut p = Vec::new();
        reader.fill(self.model.class(layer, node), &[self.model.positive(self.positive)], &mut p);
        unpack(&p).to_vec()
    }

    fn liked(&self, layer: Layer, node: usize) -> impl Iterator<Item = usize> {
        self.cells[layer as usize][node]
            .iter()
            .filter(|cell| self.positive.has(cell.state()))
            .map(|cell| cell.node())
    }

    #[inline(never)]
    fn picks(&self, reader: &mut Reader, layer: Layer, node: usize, top: usize) -> Vec<Pick> {
        let classes = &self.model.classes(layer.other()).of_node;
        let own = self.chances(reader, layer, node);
        let mut evidence = vec![Evidence::default(); classes.len()];
        if layer == Layer::Users {
            let chances: Vec<Evidence> =
                classes.iter().map(|&class| Evidence::of_chance(own[class as usize])).collect();
            for (item, evidence) in evidence.iter_mut().enumerate() {
                *evidence = self
                    .graph
                    .neighbours(item)
                    .iter()
                    .fold(*evidence, |sum, &other| sum.plus(chances[other as usize]));
            }
            let reached = self.liked(layer, node).flat_map(|item| self.graph.neighbours(item));
            reached.for_each(|&item| evidence[item as usize].excess += 1.0);
        } else {
            let mut by_class = vec![Evidence::default(); own.len()];
            for other in self.graph.neighbours(node).iter().map(|&other| other as usize) {
                by_class
                    .iter_mut()
                    .zip(self.chances(reader, layer, other))
                    .for_each(|(sum, p)| *sum = sum.plus(Evidence::of_chance(p)));
                self.liked(layer, other).for_each(|user| evidence[user].excess += 1.0);
            }
            evidence
                .iter_mut()
                .zip(classes)
                .for_each(|(evidence, &class)| *evidence = evidence.plus(by_class[class as usize]));
        }
        let logits: Vec<f64> =
            own.iter().map(|p| libm::log((p + 1e-12) / ((1.0 - p).max(0.0) + 1e-12))).collect();
        let mut scores: Vec<f64> = evidence
            .iter()
            .zip(classes)
            .map(|(evidence, &class)| evidence.score(logits[class as usize]))
            .collect();
        self.cells[layer as usize][node]
            .iter()
            .for_each(|cell| scores[cell.node()] = f64::NEG_INFINITY);
        let pick = |(other, score)| {
            let (user, item) = if layer == Layer::Users { (node, other) } else { (other, node) };
            Pick { user, item, score, because: self.reasons(user, item) }
        };
        highest(scores.into_iter().enumerate(), top, |entry| entry.1)
            .into_iter()
            .map(pick)
            .collect()
    }

    fn reasons(&self, user: usize, item: usize) -> Vec<usize> {
        let linked = self
            .liked(Layer::Users, user)
            .filter(|&other| self.graph.neighbours(item).binary_search(&(other as u32)).is_ok());
        highest(linked, 3, |&other| -(self.cells[0][other].len() as f64))
    }
}

/// Sums over an item's neighbours, for one user.
#[derive(Clone, Copy, Default)]
struct Evidence {
    excess: f64,
    variance: f64,
}

impl Evidence {
    /// One neighbour that the user has not liked.
    fn of_chance(p: f64) -> Self {
        Self { excess: -p, variance: p * (1.0 - p) }
    }

    fn plus(self, other: Self) -> Self {
        Self { excess: self.excess + other.excess, variance: self.variance + other.variance }
    }

    fn score(self, logit: f64) -> f64 {
        logit + self.excess / (1.0 + self.variance).sqrt()
    }
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Recommend {
    recommender: Recommender,
    first: usize,
    top: usize,
    blocks: Vec<Range<usize>>,
}

impl Task for Recommend {
    type Output = Vec<Pick>;

    fn blocks(&self) -> usize {
        self.blocks.len()
    }

    fn run(&self, block: usize) -> Vec<Pick> {
        let field = self.recommender.model.field(Layer::Users);
        let (mut reader, users) = (field.reader(), self.blocks[block].clone());
        users
            .flat_map(|user| {
                self.recommender.picks(&mut reader, Layer::Users, self.first + user, self.top)
            })
            .collect()
    }
}
