//! Recommendations from what the model leaves unexplained.
//!
//! With `r = m+ - p+` the residual of a cell, and `w = 1 / (10 + positive ratings)` a node's weight,
//!
//! ```text
//! S(i,j)     = Σ_b r(i,b) w(b) r(j,b)                   the audience that i and j share beyond chance
//! score(i,a) = p+(i,a) + 6 Σ_j S(i,j) w(j) r(j,a)
//! ```

use super::residuals::{BATCH, Batch, RANK, Residuals, Side, gathered};
use crate::model::{Model, ModelKind};
use crate::network::{Cell, Layer, Network, Rows, Signs};
use crate::runner::{Task, split};
use crate::simd::dot32;
use crate::sort::highest;
use crate::{Error, Result, Runner, Stage};
use serde::{Deserialize, Serialize};
use std::{ops::Range, sync::Arc};

/// The weight of the residuals against the model's own chance.
const TRUST: f32 = 6.0;
/// The most reasons given for a pick.
const REASONS: usize = 3;

/// An item for a user.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Pick {
    /// The user.
    pub user: usize,
    /// An item that they have not rated.
    pub item: usize,
    /// Higher is likelier. It is a rank score, not a probability.
    pub score: f64,
    /// Up to three items that the user liked and that added most to the score.
    pub because: Vec<usize>,
}

/// Ranks the cells that hold no rating. A clone shares its data.
#[derive(Clone, Serialize, Deserialize)]
pub struct Recommender {
    residuals: Arc<Residuals>,
    cells: [Arc<Rows<Cell>>; 2],
    /// For each item, a vector `A` such that `S(i,j)` is the weight of their shared fans, less
    /// `A(i)·factor(j) + A(j)·factor(i)`.
    audiences: Arc<Vec<[f32; RANK]>>,
}

impl Recommender {
    /// `model` must have been fitted to `network`. The cost is one pass over the model's cells.
    pub async fn new(
        network: &Network,
        model: &Model,
        signs: Signs,
        runner: &Runner,
    ) -> Result<Self> {
        if model.kind() == ModelKind::Taste {
            let message = "The taste model takes who rated what as given, so it says nothing of unrated items.";
            let refusal = Error::setting(message).with_hint("Use --model biscm.");
            return Err(refusal.with_choice(
                "Use the shared-audience model",
                serde_json::json!({ "model": "biscm" }),
            ));
        }
        signs.need_positive("Recommending")?;
        let residuals =
            Residuals::new(network, model, signs.positive, &runner.begin(Stage::Predict)).await?;
        let cells = Layer::BOTH.map(|layer| network.shared_cells(layer));
        Ok(Self {
            audiences: Arc::new(audiences(&residuals.0)),
            residuals: Arc::new(residuals),
            cells,
        })
    }

    /// The `top` unrated partners of one node: a user's items, or an item's users.
    pub fn best(&self, layer: Layer, node: usize, top: usize) -> Vec<Pick> {
        self.picks(layer, &[node], top)
    }

    /// The `top` unrated items of each of these users in turn. Eight users cost two passes over the ratings.
    pub async fn for_users(
        &self,
        users: Range<usize>,
        top: usize,
        runner: &Runner,
    ) -> Result<Vec<Pick>> {
        let blocks = split(
            std::iter::repeat_n(self.steps_per_user() * BATCH as f64, users.len().div_ceil(BATCH)),
            256,
        );
        Ok(runner.map(&Recommend { recommender: self.clone(), users, top, blocks }).await?.concat())
    }

    pub(crate) fn steps_per_user(&self) -> f64 {
        3.0 * self.residuals.steps() / BATCH as f64
    }

    #[inline(never)]
    fn picks(&self, layer: Layer, nodes: &[usize], top: usize) -> Vec<Pick> {
        let own = self.residuals.of(layer, nodes);
        let echo = self.residuals.carry(layer, self.residuals.carry(layer.other(), own.clone()));
        // Where there is no rating, the residual is `-p+`.
        let mut scores: Vec<Batch> =
            echo.iter().zip(own).map(|(&echo, own)| echo * TRUST - own).collect();
        let (mut picks, mut marks) = (Vec::new(), vec![Batch::ZERO; self.cells[1].len()]);
        for (lane, &node) in nodes.iter().enumerate() {
            self.cells[layer as usize][node]
                .iter()
                .for_each(|cell| scores[cell.node()].as_mut_array()[lane] = f32::NEG_INFINITY);
            let pick = |(other, score)| {
                let (user, item) =
                    if layer == Layer::Users { (node, other) } else { (other, node) };
                Pick { user, item, score, because: Vec::new() }
            };
            let scores = scores.iter().map(|score| f64::from(score.as_array()[lane])).enumerate();
            picks.extend(highest(scores, top, |entry| entry.1).into_iter().map(pick));
        }
        let same_user = picks.chunk_by_mut(|a, b| a.user == b.user);
        same_user
            .flat_map(|picks| picks.chunks_mut(BATCH))
            .for_each(|picks| self.explain(picks, &mut marks));
        picks
    }

    /// Gives reasons to one user's picks. `marks` has a zero for each user, and is left so.
    #[inline(never)]
    fn explain(&self, picks: &mut [Pick], marks: &mut [Batch]) {
        let [items, users] = &self.residuals.0;
        let mark = |marks: &mut [Batch], scale: f32| {
            for (lane, pick) in picks.iter().enumerate() {
                items.liked[pick.item].iter().for_each(|&fan| {
                    marks[fan as usize].as_mut_array()[lane] = scale * users.weight(fan as usize)
                });
            }
        };
        let user = picks[0].user;
        let liked = || users.liked[user].iter().map(|&item| item as usize);
        mark(marks, 1.0);
        let shared: Vec<Batch> = liked().map(|item| gathered(&items.liked[item], marks)).collect();
        mark(marks, 0.0);
        let surprise: Vec<f32> = liked()
            .map(|item| items.weight(item) * (1.0 - dot32(items.factor(item), users.factor(user))))
            .collect();
        for (lane, pick) in picks.iter_mut().enumerate() {
            let added = liked().zip(&shared).zip(&surprise).map(|((item, shared), surprise)| {
                let chance = dot32(&self.audiences[item], items.factor(pick.item))
                    + dot32(&self.audiences[pick.item], items.factor(item));
                (item, (shared.as_array()[lane] - chance) * surprise)
            });
            pick.because =
                highest(added.filter(|entry| entry.1 > 0.0), REASONS, |entry| entry.1.into())
                    .iter()
                    .map(|entry| entry.0)
                    .collect();
        }
    }
}

/// `A(i) = Σ_b w(b) factor(b) (m+(i,b) - p+(i,b) / 2)`.
fn audiences([items, users]: &[Side; 2]) -> Vec<[f32; RANK]> {
    let add = |sum: &mut [f32; RANK], scale: f32, user: usize| {
        (0..RANK).for_each(|k| sum[k] += scale * users.weight(user) * users.factor(user)[k]);
    };
    let mut moments = [[0.0; RANK]; RANK];
    for user in 0..users.liked.len() {
        moments.iter_mut().zip(users.factor(user)).for_each(|(row, &scale)| add(row, scale, user));
    }
    let audience = |item: usize| {
        let mut sum = moments.map(|row| -0.5 * dot32(&row, items.factor(item)));
        items.liked[item].iter().for_each(|&fan| add(&mut sum, 1.0, fan as usize));
        sum
    };
    (0..items.liked.len()).map(audience).collect()
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Recommend {
    recommender: Recommender,
    users: Range<usize>,
    top: usize,
    /// Runs of batches of users.
    blocks: Vec<Range<usize>>,
}

impl Task for Recommend {
    type Output = Vec<Pick>;

    fn blocks(&self) -> usize {
        self.blocks.len()
    }

    fn run(&self, block: usize) -> Vec<Pick> {
        let batches = &self.blocks[block];
        let users: Vec<usize> =
            self.users.clone().skip(batches.start * BATCH).take(batches.len() * BATCH).collect();
        users
            .chunks(BATCH)
            .flat_map(|users| self.recommender.picks(Layer::Users, users, self.top))
            .collect()
    }
}
