//! Random networks from a model.

use super::Model;
use crate::network::{Cell, Layer, Rows};
use crate::random::Random;

/// Within a band, the most active user has at most this many times the odds of the least active.
const BAND_RATIO: f64 = 1.4;

/// Users of similar activity, with each state's highest odds against no rating among them.
struct Band {
    users: Vec<u32>,
    odds: Vec<f64>,
}

/// Draws networks from a model.
///
/// It bounds the chance of a rating over each band of users, skips ahead by that bound, and then
/// accepts with the true chance. So a draw costs in proportion to the ratings, not the cells.
pub(crate) struct Sampler<'a> {
    model: &'a Model,
    bands: Vec<Band>,
}

impl<'a> Sampler<'a> {
    pub fn new(model: &'a Model) -> Self {
        let users = model.classes(Layer::Users).of_node.len();
        let mut bands = std::collections::BTreeMap::new();
        for user in (0..users).filter(|_| model.mask.is_none()) {
            let odds = odds(model, Layer::Users, user);
            let activity =
                (libm::log(odds.iter().sum()) / libm::log(BAND_RATIO)).clamp(-200.0, 200.0) as i32;
            let band = bands
                .entry(activity)
                .or_insert_with(|| Band { users: Vec::new(), odds: odds.clone() });
            band.users.push(user as u32);
            band.odds.iter_mut().zip(odds).for_each(|(most, odds)| *most = most.max(odds));
        }
        Self { model, bands: bands.into_values().collect() }
    }

    /// Each item's drawn ratings, in no order.
    pub fn draw(&self, random: &mut Random) -> Rows<Cell> {
        let items = 0..self.model.classes(Layer::Items).of_node.len();
        items.map(|item| self.draw_item(item, random)).collect()
    }

    fn draw_item(&self, item: usize, random: &mut Random) -> Vec<Cell> {
        let model = self.model;
        let (mut cells, mut p, class) =
            (Vec::new(), vec![0.0; model.states], model.class(Layer::Items, item));
        // `luck` is uniform below a bound on the chance of a rating.
        let mut visit = |user: u32, mut luck: f64| {
            model.multipliers.cell(
                Layer::Items,
                class,
                model.class(Layer::Users, user as usize),
                &mut p,
            );
            let reached = |&state: &usize| {
                luck -= p[state];
                luck < 0.0
            };
            cells.extend((1..p.len()).find(reached).map(|state| Cell::new(user, state)));
        };
        if let Some(mask) = &model.mask {
            mask[0][item]
                .iter()
                .for_each(|cell| visit(cell.node() as u32, random.unit() * (1.0 - 1e-14)));
        }
        let own = odds(model, Layer::Items, item);
        for band in &self.bands {
            let odds: f64 = own.iter().zip(&band.odds).map(|(x, y)| x * y).sum();
            // Visiting every cell is quicker than skipping few, and copes with infinite odds.
            if odds.is_nan() || odds > 1.0 {
                band.users.iter().for_each(|&user| visit(user, random.unit()));
                continue;
            }
            let (bound, hazard) = (odds / (1.0 + odds), libm::log1p(odds));
            let mut rest = &band.users[..];
            while let Some([user, after @ ..]) =
                rest.get((-libm::log(random.unit()) / hazard) as usize..)
            {
                visit(*user, random.unit() * bound);
                rest = after;
            }
        }
        cells
    }
}

/// A node's multiplier of each level over that of no rating, or a little more.
fn odds(model: &Model, layer: Layer, node: usize) -> Vec<f64> {
    let x = model.multipliers.of(layer, model.class(layer, node));
    let odds = |&level: &f64| match model.multipliers.logarithmic {
        false if level > 0.0 => level / x[0],
        // Without the floor, odds that underflow would hide a partner's huge ones.
        true if level.is_finite() => libm::exp((level - x[0]).max(-340.0)),
        _ => 0.0,
    };
    x[1..model.states].iter().map(odds).collect()
}

impl Model {
    /// One random network: each item's ratings, sorted by user.
    ///
    /// Each `index` gives an independent network, and the same seed and index give the same one.
    pub fn sample(&self, seed: u32, index: usize) -> Rows<Cell> {
        let drawn = Sampler::new(self).draw(&mut Random::new(seed, index));
        drawn.transposed(self.classes(Layer::Users).of_node.len()).transposed(drawn.len())
    }
}
