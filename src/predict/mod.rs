//! What a model says of single cells: heatmaps, recommendations and surprises.
//!
//! Two chances are kept apart everywhere. `liked` is the chance that a user rates an item *and*
//! likes it. `liked_if_rated` is the chance that they like it *if* they rate it.

mod everyone;
mod heatmap;
pub(crate) mod recommend;
mod residuals;
mod similarity;

pub use heatmap::{ColourRange, Heatmap, Quantity};
pub use recommend::{Pick, Recommender};

use crate::model::Model;
use crate::network::{Network, Rating, States};
use crate::sort::highest;
use crate::{Error, Result};

/// The distribution of one cell.
#[derive(Clone, Debug, PartialEq)]
pub struct Chances {
    /// The chance of no rating or, under `bicm`, of no positive one.
    pub unrated: f64,
    /// The chance of each of the model's levels.
    pub levels: Vec<f64>,
    /// The chance of a positive rating, if some level is positive.
    pub liked: Option<f64>,
    /// The same given a rating, if the model allows and knows of one.
    pub liked_if_rated: Option<f64>,
}

impl Chances {
    /// The distribution of `user`'s rating of `item`.
    pub fn new(model: &Model, positive: States, item: usize, user: usize) -> Self {
        let p = model.cell(item, user);
        let liked = (!positive.is_empty())
            .then(|| model.positive(positive).iter().map(|state| p[state]).sum::<f64>());
        let rated: f64 = p[1..].iter().sum();
        let liked_if_rated =
            liked.filter(|_| rated > 0.0 && !model.kind().is_binary()).map(|liked| liked / rated);
        Self { unrated: p[0], levels: p[1..].to_vec(), liked, liked_if_rated }
    }

    /// The chance of each level given a rating. All are zero where no rating is possible.
    pub fn levels_if_rated(&self) -> Vec<f64> {
        let rated = self.levels.iter().sum::<f64>().max(f64::MIN_POSITIVE);
        self.levels.iter().map(|chance| chance / rated).collect()
    }
}

/// The `top` ratings whose level was least likely given a rating, each with that chance.
///
/// # Errors
///
/// Under `bicm`, which knows no levels.
pub fn surprises(network: &Network, model: &Model, top: usize) -> Result<Vec<(Rating, f64)>> {
    if model.kind().is_binary() {
        return Err(Error::setting(
            "The bicm model gives no chance to each level, so it cannot say which ratings are surprising.",
        ));
    }
    let mut p = vec![0.0; model.states()];
    let with_chance = |rating: Rating| {
        model.write_cell(rating.item as usize, rating.user as usize, &mut p);
        (rating, p[rating.level as usize + 1] / p[1..].iter().sum::<f64>())
    };
    Ok(highest(network.ratings().map(with_chance), top, |entry| -entry.1))
}

/// The position of the largest value, the first among equals.
pub(crate) fn likeliest(chances: &[f64]) -> usize {
    (0..chances.len()).fold(0, |best, at| if chances[at] > chances[best] { at } else { best })
}
