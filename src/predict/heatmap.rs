//! The table of cells, averaged over groups of items and groups of users.

use super::likeliest;
use crate::model::{Model, PackedColumns};
use crate::network::{Cell, Layer, Network, States};
use crate::simd::{Lanes, unpack};
use crate::sort::sorted;
use crate::{Error, Result};
use serde::{Deserialize, Serialize};

/// About the most classes that are read along one axis. Past it, evenly spaced nodes stand for the rest.
const MOST_READ: usize = 6144;

/// What a heatmap shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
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
    /// Whether the user liked the item, less the chance of that.
    LikedResidual,
    /// The rating less the one expected given a rating, in steps of the scale.
    RatingResidual,
}

/// The ends of a colour bar.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
pub struct ColourRange {
    /// The value of the first colour.
    pub low: f64,
    /// The value of the last.
    pub high: f64,
    /// Whether the values span decades, and suit a logarithmic scale.
    pub log: bool,
}

/// Adds some items' cells to a row of blocks: for each, the number of cells and then a sum for each set.
type AddRow<'a> = dyn FnMut(&[u32], &mut [f64]) + 'a;

/// One quantity of one model.
pub struct Heatmap<'a> {
    model: &'a Model,
    /// The ratings, if only rated cells have a value.
    sparse: Option<&'a Network>,
    /// The ratings and their positive levels, if those are to be counted against the model's chance.
    liked: Option<(&'a Network, States)>,
    quantity: Quantity,
    /// The sets of states that are read in each cell.
    sets: Vec<States>,
}

impl<'a> Heatmap<'a> {
    /// `network` is needed for the observed ratings, and under `taste`, which shows only rated cells.
    ///
    /// # Errors
    ///
    /// If the model has no such quantity, or it needs `network` and that is absent.
    pub fn new(
        model: &'a Model,
        network: Option<&'a Network>,
        positive: States,
        quantity: Quantity,
    ) -> Result<Self> {
        let refuse = |message| Err(Error::setting(message));
        let rated_only = matches!(quantity, Quantity::Observed | Quantity::RatingResidual)
            || model.kind().is_masked();
        let residual = quantity == Quantity::LikedResidual;
        if network.is_none() && (rated_only || residual) {
            return refuse("This heatmap needs the individual ratings.");
        }
        let sparse = network.filter(|_| rated_only);
        let (levels, liked) = (model.states() - 1, model.positive(positive));
        let sets = match quantity {
            Quantity::Rated | Quantity::LikedIfRated | Quantity::RatingResidual
                if model.kind().is_binary() =>
            {
                return refuse(
                    "The bicm model knows only whether a rating is positive, not whether there is one.",
                );
            }
            Quantity::Liked | Quantity::LikedIfRated | Quantity::LikedResidual
                if positive.is_empty() =>
            {
                return refuse("No level is marked positive.");
            }
            Quantity::Level { level } if level >= levels => {
                return refuse("The model has no such level.");
            }
            Quantity::Level { level } => vec![States::only(level + 1)],
            Quantity::Rated => vec![States::rated(levels)],
            Quantity::RatingResidual if !sparse.is_some_and(|held| held.scale().is_ordered()) => {
                return refuse("The levels have no order, so none is higher than expected.");
            }
            Quantity::RatingResidual => {
                let no_step = sparse.map(|held| held.scale().non_answers).unwrap_or_default();
                vec![(1..=levels).filter(|&state| !no_step.has(state)).collect()]
            }
            Quantity::Liked | Quantity::LikedResidual => vec![liked],
            Quantity::LikedIfRated => vec![liked, States::rated(levels)],
            Quantity::Likeliest => (1..=levels).map(States::only).collect(),
            Quantity::Observed => {
                (1..=sparse.map_or(0, |network| network.scale().len())).map(States::only).collect()
            }
        };
        let liked = network.filter(|_| residual).map(|network| (network, positive));
        Ok(Self { model, sparse, liked, quantity, sets })
    }

    /// The given items by the given users, averaged evenly to `[rows, columns]`.
    pub fn tile(&self, items: &[u32], users: &[u32], [rows, columns]: [usize; 2]) -> Vec<f32> {
        self.averages(&evenly(items, rows), &evenly(users, columns))
    }

    /// The value of each group of items by each group of users, row by row. NaN is nothing to show.
    ///
    /// No user may be in two groups.
    pub fn averages(&self, items: &[&[u32]], users: &[&[u32]]) -> Vec<f32> {
        let width = self.sets.len() + 1;
        let mut column_of = vec![None; self.model.classes(Layer::Users).of_node.len()];
        for (group, column) in users.iter().zip(0..) {
            group.iter().for_each(|&user| column_of[user as usize] = Some(column));
        }
        let mut add_row: Box<AddRow> = match self.sparse {
            Some(network) => Box::new(self.rated_cells(network, &column_of)),
            None => Box::new(self.all_cells(users, most_read(items))),
        };
        let (mut values, mut sums) = (Vec::new(), vec![0.0; users.len() * width]);
        for &group in items {
            sums.fill(0.0);
            add_row(group, &mut sums);
            if let Some((network, positive)) = self.liked {
                for (_, cell, column) in ratings(network, group, &column_of) {
                    // Over all cells, the sums are already means.
                    let cells = group.len() as f64 * users[column].len() as f64;
                    let share = if self.sparse.is_some() { 1.0 } else { 1.0 / cells };
                    sums[column * width + 1] -= share * f64::from(positive.has(cell.state()));
                }
            }
            values.extend(
                sums.chunks_exact(width).map(|sums| self.value(&sums[1..], sums[0]) as f32),
            );
        }
        values
    }

    /// A block's value, from the summed chances of the sets over its `cells` cells.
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
            Quantity::LikedResidual => -sums[0] / cells,
            _ => sums[0] / cells,
        }
    }

    fn rated_cells<'b>(
        &'b self,
        network: &'b Network,
        column_of: &'b [Option<u32>],
    ) -> impl FnMut(&[u32], &mut [f64]) + use<'a, 'b> {
        let (mut p, width) = (vec![0.0; self.model.states()], self.sets.len() + 1);
        move |items, sums| {
            for (item, cell, column) in ratings(network, items, column_of) {
                self.add_rating(item, cell, &mut p, &mut sums[column * width..][..width]);
            }
        }
    }

    /// Adds one rated cell to a block. `p` is scratch space.
    fn add_rating(&self, item: usize, cell: Cell, p: &mut [f64], sums: &mut [f64]) {
        if self.quantity == Quantity::Observed {
            sums[0] += 1.0;
            sums[cell.state()] += 1.0;
            return;
        }
        self.model.write_cell(item, cell.node(), p);
        let chance = |set: &States| set.iter().map(|state| p[state]).sum::<f64>();
        if self.quantity != Quantity::RatingResidual {
            sums[0] += 1.0;
            sums[1..].iter_mut().zip(&self.sets).for_each(|(sum, set)| *sum += chance(set));
        } else if let Some(rank) = self.sets[0].iter().position(|step| step == cell.state()) {
            let ranks = self.sets[0].iter().enumerate().map(|(rank, step)| rank as f64 * p[step]);
            sums[0] += 1.0;
            sums[1] += rank as f64 - ranks.sum::<f64>() / chance(&self.sets[0]);
        }
    }

    fn all_cells(&self, users: &[&[u32]], per_row: usize) -> impl FnMut(&[u32], &mut [f64]) {
        let (model, multipliers, width) =
            (self.model, self.model.multipliers(), self.sets.len() + 1);
        let per_column = most_read(users);
        let of_column = |column: usize| {
            let classes = classes(model, Layer::Users, users[column], per_column);
            classes.into_iter().map(move |entry| (column, entry))
        };
        let entries: Vec<(usize, (usize, f64))> = (0..users.len()).flat_map(of_column).collect();
        let (mut packed, mut p, mut row) = (PackedColumns::default(), Vec::new(), Vec::new());
        packed.choose(multipliers, Layer::Users, entries.iter().map(|entry| entry.1.0));
        move |items, sums| {
            row.clear();
            row.resize(self.sets.len() * packed.weights.len(), Lanes::ZERO);
            for (class, share) in classes(model, Layer::Items, items, per_row) {
                multipliers.fill(
                    multipliers.of(Layer::Items, class),
                    &mut packed,
                    &self.sets,
                    &mut p,
                );
                crate::simd::add_scaled(&mut row, share, &p);
            }
            sums.iter_mut().step_by(width).for_each(|cells| *cells = 1.0);
            for (set, chances) in row.chunks_exact(packed.weights.len().max(1)).enumerate() {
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

/// `nodes` in `groups` runs of about equal length.
fn evenly(nodes: &[u32], groups: usize) -> Vec<&[u32]> {
    let edge = |group: usize| (group as u64 * nodes.len() as u64).div_ceil(groups as u64) as usize;
    (0..groups).map(|group| &nodes[edge(group)..edge(group + 1)]).collect()
}

/// The most classes to read in each of these groups.
fn most_read(groups: &[&[u32]]) -> usize {
    let nodes: usize = groups.iter().map(|group| group.len()).sum();
    if nodes > MOST_READ { MOST_READ.div_ceil(groups.len()) } else { usize::MAX }
}

/// The item, cell and column of each rating of `items` by a user who has a column.
fn ratings<'a>(
    network: &'a Network,
    items: &'a [u32],
    column_of: &'a [Option<u32>],
) -> impl Iterator<Item = (usize, Cell, usize)> {
    items.iter().map(|&item| item as usize).flat_map(move |item| {
        let cells = network.cells(Layer::Items)[item].iter();
        cells.filter_map(move |&cell| Some((item, cell, column_of[cell.node()]? as usize)))
    })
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
