//! A window on the table of cells, averaged down to a grid of pixels.

use super::likeliest;
use crate::model::{Model, Strip};
use crate::network::{Layer, Network, States};
use crate::simd::{Lanes, unpack};
use crate::sort::sorted;
use crate::{Error, Result};
use serde::{Deserialize, Serialize};
use std::ops::Range;

/// About the most classes that are read along one axis. Past it, evenly spaced nodes stand for the rest.
const MOST_READ: usize = 6144;

/// What a heatmap shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Quantity {
    /// The chance of one level.
    Level {
        /// The level's position among the model's, from 0.
        level: usize,
    },
    /// The chance of any rating.
    Rated,
    /// The chance of rating and liking.
    Liked,
    /// The chance of liking, given a rating.
    LikedIfRated,
    /// The position of the likeliest level.
    Likeliest,
    /// The mean position of the observed levels or, for categories, that of the commonest.
    Observed,
}

/// The ends of a colour bar.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct ColourRange {
    /// The value of the first colour.
    pub low: f64,
    /// The value of the last.
    pub high: f64,
    /// Whether the values span decades, and suit a logarithmic scale.
    pub log: bool,
}

/// Adds some items' cells to a row of pixels: for each, the number of cells and then a sum for each set.
type AddRow<'a> = dyn FnMut(&[u32], &mut [f64]) + 'a;

/// One quantity of one model.
pub struct Heatmap<'a> {
    model: &'a Model,
    /// The ratings, if only rated cells have a value.
    sparse: Option<&'a Network>,
    quantity: Quantity,
    /// The sets of states that are read in each cell.
    sets: Vec<States>,
}

impl<'a> Heatmap<'a> {
    /// `network` is needed for the observed ratings, and under `taste`, which shows only rated cells.
    pub fn new(
        model: &'a Model,
        network: Option<&'a Network>,
        positive: States,
        quantity: Quantity,
    ) -> Result<Self> {
        let refuse = |message| Err(Error::setting(message));
        let sparse = match network {
            _ if quantity != Quantity::Observed && !model.kind().is_masked() => None,
            None => return refuse("This heatmap needs the individual ratings."),
            held => held,
        };
        let (levels, liked) = (model.states() - 1, model.positive(positive));
        let sets = match quantity {
            Quantity::Rated | Quantity::LikedIfRated if model.kind().is_binary() => {
                return refuse(
                    "The bicm model knows only whether a rating is positive, not whether there is one.",
                );
            }
            Quantity::Liked | Quantity::LikedIfRated if positive.is_empty() => {
                return refuse("No level is marked positive.");
            }
            Quantity::Level { level } if level >= levels => {
                return refuse("The model has no such level.");
            }
            Quantity::Level { level } => vec![States::only(level + 1)],
            Quantity::Rated => vec![States::rated(levels)],
            Quantity::Liked => vec![liked],
            Quantity::LikedIfRated => vec![liked, States::rated(levels)],
            Quantity::Likeliest => (1..=levels).map(States::only).collect(),
            Quantity::Observed => {
                (1..=sparse.map_or(0, |network| network.scale().len())).map(States::only).collect()
            }
        };
        Ok(Self { model, sparse, quantity, sets })
    }

    /// The given items by the given users, averaged to `[rows, columns]`, row by row. NaN is nothing to show.
    pub fn tile(&self, items: &[u32], users: &[u32], [rows, columns]: [usize; 2]) -> Vec<f32> {
        let width = self.sets.len() + 1;
        let mut add_row: Box<AddRow> = match self.sparse {
            Some(network) => Box::new(self.rated_cells(network, users, columns)),
            None => Box::new(self.all_cells(
                users,
                columns,
                MOST_READ.div_ceil(rows.max(1)),
                items.len() > MOST_READ,
            )),
        };
        let (mut tile, mut sums) = (Vec::with_capacity(rows * columns), vec![0.0; columns * width]);
        for row in 0..rows {
            sums.fill(0.0);
            add_row(&items[stretch(row, rows, items.len())], &mut sums);
            tile.extend(
                sums.chunks_exact(width).map(|sums| self.value(&sums[1..], sums[0]) as f32),
            );
        }
        tile
    }

    /// A pixel's value, from the summed chances of the sets over its `cells` cells.
    fn value(&self, sums: &[f64], cells: f64) -> f64 {
        match self.quantity {
            _ if cells == 0.0 => f64::NAN,
            Quantity::Observed
                if self.sparse.is_some_and(|network| network.scale().is_ordered()) =>
            {
                sums.iter().enumerate().map(|(level, count)| level as f64 * count).sum::<f64>()
                    / cells
            }
            Quantity::Observed | Quantity::Likeliest => likeliest(sums) as f64,
            // This is a mean over the cells, each weighted by its chance of being rated.
            Quantity::LikedIfRated => sums[0] / sums[1],
            _ => sums[0] / cells,
        }
    }

    fn rated_cells<'b>(
        &'b self,
        network: &'b Network,
        users: &[u32],
        columns: usize,
    ) -> impl FnMut(&[u32], &mut [f64]) + use<'a, 'b> {
        let (mut column_of, width) = (vec![None; network.nodes(Layer::Users)], self.sets.len() + 1);
        for column in 0..columns {
            users[stretch(column, columns, users.len())]
                .iter()
                .for_each(|&user| column_of[user as usize] = Some(column as u32));
        }
        let mut p = vec![0.0; self.model.states()];
        move |items, sums| {
            for (item, cell) in items.iter().flat_map(|&item| {
                network.cells(Layer::Items)[item as usize].iter().map(move |cell| (item, cell))
            }) {
                let Some(column) = column_of[cell.node()] else { continue };
                let sums = &mut sums[column as usize * width..][..width];
                sums[0] += 1.0;
                if self.quantity == Quantity::Observed {
                    sums[cell.state()] += 1.0;
                } else {
                    self.model.write_cell(item as usize, cell.node(), &mut p);
                    sums[1..].iter_mut().zip(&self.sets).for_each(|(sum, set)| {
                        *sum += set.iter().map(|state| p[state]).sum::<f64>()
                    });
                }
            }
        }
    }

    fn all_cells(
        &self,
        users: &[u32],
        columns: usize,
        per_row: usize,
        thin_rows: bool,
    ) -> impl FnMut(&[u32], &mut [f64]) {
        let (model, multipliers, width) =
            (self.model, self.model.multipliers(), self.sets.len() + 1);
        let per_column =
            if users.len() > MOST_READ { MOST_READ.div_ceil(columns.max(1)) } else { usize::MAX };
        let of_column = |column| {
            classes(model, Layer::Users, &users[stretch(column, columns, users.len())], per_column)
                .into_iter()
                .map(move |entry| (column, entry))
        };
        let entries: Vec<(usize, (usize, f64))> = (0..columns).flat_map(of_column).collect();
        let (mut strip, mut p, mut row) = (Strip::default(), Vec::new(), Vec::new());
        strip.choose(multipliers, Layer::Users, entries.iter().map(|entry| entry.1.0));
        move |items, sums| {
            row.clear();
            row.resize(self.sets.len() * strip.weights.len(), Lanes::ZERO);
            for (class, share) in
                classes(model, Layer::Items, items, if thin_rows { per_row } else { usize::MAX })
            {
                multipliers.fill(
                    multipliers.of(Layer::Items, class),
                    &mut strip,
                    &self.sets,
                    &mut p,
                );
                crate::simd::add_scaled(&mut row, share, &p);
            }
            sums.iter_mut().step_by(width).for_each(|cells| *cells = 1.0);
            for (set, chances) in row.chunks_exact(strip.weights.len().max(1)).enumerate() {
                entries.iter().zip(unpack(chances)).for_each(|(&(column, (_, share)), chance)| {
                    sums[column * width + 1 + set] += share * chance
                });
            }
        }
    }

    /// A colour bar for the whole table, given each layer's nodes from the most active to the least.
    pub fn range(&self, items: &[u32], users: &[u32]) -> ColourRange {
        if matches!(self.quantity, Quantity::Likeliest | Quantity::Observed) {
            return ColourRange { low: 0.0, high: self.sets.len() as f64 - 1.0, log: false };
        }
        let cells = |step: &dyn Fn(usize) -> usize| {
            let [items, users] = [items, users].map(|nodes| {
                nodes.iter().copied().step_by(step(nodes.len())).take(300).collect::<Vec<u32>>()
            });
            self.tile(&items, &users, [items.len(), users.len()])
                .into_iter()
                .map(f64::from)
                .filter(|&value| value > 0.0)
        };
        let typical = sorted(cells(&|nodes| nodes.div_ceil(300)), |&value| value);
        let most = cells(&|_| 1).chain(typical.last().copied()).fold(0.0, f64::max);
        let high = [1e-3, 2e-3, 5e-3, 0.01, 0.02, 0.05, 0.1, 0.2, 0.5]
            .into_iter()
            .find(|&round| round >= 1.1 * most)
            .unwrap_or(1.0);
        match typical.get(typical.len() / 2) {
            Some(&median) if median < high / 20.0 => {
                let low =
                    libm::exp10(libm::log10(typical[typical.len() / 100].max(high * 1e-7)).floor());
                ColourRange { low, high, log: true }
            }
            _ => ColourRange { low: 0.0, high, log: false },
        }
    }
}

/// The places that one of `pixels` pixels covers.
fn stretch(pixel: usize, pixels: usize, places: usize) -> Range<usize> {
    let edge = |pixel: usize| (pixel as u64 * places as u64).div_ceil(pixels as u64) as usize;
    edge(pixel)..edge(pixel + 1)
}

/// The classes of some nodes, each with its share of them. Of more than `most`, an even selection.
fn classes(model: &Model, layer: Layer, nodes: &[u32], most: usize) -> Vec<(usize, f64)> {
    let mut classes: Vec<usize> =
        nodes.iter().map(|&node| model.class(layer, node as usize)).collect();
    classes.sort_unstable();
    if classes.chunk_by(usize::eq).count() > most {
        classes = (0..most).map(|k| classes[(2 * k + 1) * classes.len() / (2 * most)]).collect();
    }
    classes
        .chunk_by(usize::eq)
        .map(|same| (same[0], same.len() as f64 / classes.len() as f64))
        .collect()
}
