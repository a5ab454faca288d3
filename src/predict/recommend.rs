//! Recommendations from what the model leaves unexplained.
//!
//! With `r = m+ - p+` the residual of a cell, and `w = 1 / (10 + positive ratings)` a node's weight,
//!
//! ```text
//! S(i,j)     = Σ_b r(i,b) w(b) r(j,b)                   the audience that i and j share beyond chance
//! score(i,a) = p+(i,a) + 6 Σ_j S(i,j) w(j) r(j,a)
//! ```

use super::residuals::{BATCH, Batch, ResidualMatrix};
use super::similarity::Similarity;
use crate::model::Model;
use crate::network::{Cell, Layer, Network, Rows, Signs};
use crate::runner::{Task, split};
use crate::simd::dot32;
use crate::sort::highest;
use crate::{Error, Result, Runner, Stage};
use serde::{Deserialize, Serialize};
use std::{ops::Range, sync::Arc};

/// The weight of the residuals against the model's own chance.
pub(super) const TRUST: f32 = 6.0;
/// The most reasons given for a pick.
pub(super) const REASONS: usize = 3;

/// About the most picks held at once: whole, and in the 20 bytes that the panels take.
const HELD: usize = 500_000;
const HELD_IN_PANELS: usize = 10_000_000;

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
    pub(super) residuals: Arc<ResidualMatrix>,
    pub(super) cells: [Arc<Rows<Cell>>; 2],
    pub(super) similarity: Arc<Similarity>,
}

impl Recommender {
    /// `model` must have been fitted to `network`. The cost is one pass over the model's cells.
    ///
    /// # Errors
    ///
    /// If the model is masked, or no level is positive.
    pub async fn new(
        network: &Network,
        model: &Model,
        signs: Signs,
        runner: &Runner,
    ) -> Result<Self> {
        if model.kind().is_masked() {
            let message = "The taste model takes who rated what as given, so it says nothing of unrated items.";
            let refusal = Error::setting(message).with_hint("Use `model` biscm.");
            return Err(refusal.with_choice(
                "Use the shared-audience model",
                serde_json::json!({ "model": "biscm" }),
            ));
        }
        signs.need_positive("Recommending")?;
        let residuals = ResidualMatrix::new(
            network,
            model,
            signs.positive,
            &runner.begin(Stage::Predict).part(0.0..0.0),
        )
        .await?;
        let cells = Layer::BOTH.map(|layer| network.shared_cells(layer));
        Ok(Self {
            similarity: Arc::new(Similarity::new(&residuals)),
            residuals: Arc::new(residuals),
            cells,
        })
    }

    /// The `top` unrated partners of one node: a user's items, or an item's users.
    pub fn best(&self, layer: Layer, node: usize, top: usize) -> Vec<Pick> {
        self.picks(layer, &[node], top)
    }

    /// The `top` unrated items of each of these users in turn.
    ///
    /// A user costs at most an operation for each item and each item that they liked. Scores are in single
    /// precision, and their last digit can depend on how many users are asked for.
    ///
    /// # Errors
    ///
    /// If the work is past the runner's budget.
    pub async fn for_users(
        &self,
        users: Range<usize>,
        top: usize,
        runner: &Runner,
    ) -> Result<Vec<Pick>> {
        let mut picks = Vec::new();
        let mut keep = |pick| {
            picks.push(pick);
            Ok(())
        };
        self.for_each_pick(users, top, runner, &mut keep).await?;
        Ok(picks)
    }

    /// Visits what [`for_users`](Self::for_users) gives, and holds a bounded part of it at a time.
    pub(crate) async fn for_each_pick(
        &self,
        users: Range<usize>,
        top: usize,
        runner: &Runner,
        visit: &mut dyn FnMut(Pick) -> Result<()>,
    ) -> Result<()> {
        let top = top.min(self.cells[0].len());
        if top == 0 {
            return Ok(());
        }
        let per_batch = 3.0 * self.residuals.cost();
        let alone = per_batch * users.len().div_ceil(BATCH) as f64;
        let most = HELD_IN_PANELS.div_ceil(top);
        // In the page the panels stay with one worker, so their cost counts twice.
        let together =
            2.0 * users.len().div_ceil(most) as f64 * self.panel_cost(users.len().min(most));
        runner.afford(alone.min(together), "Recommending for every user")?;
        let length = if together < alone { most } else { HELD.div_ceil(top) };
        for (index, first) in users.clone().step_by(length).enumerate() {
            let runner = runner.share(index, users.len().div_ceil(length));
            let users = first..users.end.min(first + length);
            if together < alone {
                self.by_panels(users, top, &runner).await?.try_for_each(&mut *visit)?;
            } else {
                let blocks =
                    split(std::iter::repeat_n(per_batch, users.len().div_ceil(BATCH)), 256);
                let task = Recommend { recommender: self.clone(), users, top, blocks };
                runner.map(&task).await?.into_iter().flatten().try_for_each(&mut *visit)?;
            }
        }
        Ok(())
    }

    fn picks(&self, layer: Layer, nodes: &[usize], top: usize) -> Vec<Pick> {
        let own = self.residuals.of(layer, nodes);
        let walked = self.residuals.carry(layer, self.residuals.carry(layer.other(), own.clone()));
        // Where there is no rating, the residual is `-p+`.
        let mut scores: Vec<Batch> =
            walked.iter().zip(own).map(|(&walked, own)| walked * TRUST - own).collect();
        let (mut picks, mut marks) = (Vec::new(), Vec::new());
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

    /// Gives reasons to a batch of one user's picks.
    fn explain(&self, picks: &mut [Pick], marks: &mut Vec<Batch>) {
        let ([items, users], user) = (&self.residuals.0, picks[0].user);
        let liked = || users.liked[user].iter().map(|&item| item as usize);
        let batch: Vec<usize> = picks.iter().map(|pick| pick.item).collect();
        let shared = self.similarity.shared(&self.residuals.0, &batch, &users.liked[user], marks);
        let surprise: Vec<f32> = liked()
            .map(|item| items.weight(item) * (1.0 - dot32(items.factor(item), users.factor(user))))
            .collect();
        for (lane, pick) in picks.iter_mut().enumerate() {
            let added = liked().zip(
                shared
                    .iter()
                    .zip(&surprise)
                    .map(|(shared, surprise)| shared.as_array()[lane] * surprise),
            );
            pick.because =
                highest(added.filter(|entry| entry.1 > 0.0), REASONS, |entry| entry.1.into())
                    .iter()
                    .map(|entry| entry.0)
                    .collect();
        }
    }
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
