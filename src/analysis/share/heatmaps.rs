//! Heatmaps averaged over groups of people, which a copy for sharing holds in place of the model.
//!
//! All of them use one grouping. With two, the difference of two groups could be a single person.

use super::FEWEST_PEOPLE;
use crate::analysis::{Analysis, Axis, HeatmapOrder};
use crate::network::{Layer, Network};
use crate::predict::{ColourRange, Quantity};
use crate::{Error, Result};
use serde::{Deserialize, Serialize};

const MOST_GROUPS: usize = 256;
/// The most blocks in the first heatmap, which is the one on show, and in each other.
const MOST_BLOCKS: [usize; 2] = [100_000, 25_000];
/// A block that is read from the ratings holds about this many, or more.
const RATINGS_PER_BLOCK: usize = 50;
/// A block is blank unless this many people hide each other in it.
const FEWEST_IN_BLOCK: usize = 5;
/// The items in a row where people are the layer. One item's row would give its totals, and those less the
/// communities' totals would be the answers of whoever is in none.
const FEWEST_ITEMS: usize = 5;

/// Some heatmaps of one analysis, in one order, with nothing finer than a group of people.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct GroupHeatmaps {
    order: HeatmapOrder,
    /// The users' axis numbers its places, and does not say who is at each.
    axes: [Axis; 2],
    user_edges: Vec<usize>,
    maps: Vec<Map>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct Map {
    /// The quantity as JSON, since a snapshot's format cannot hold a tagged enum.
    quantity: String,
    range: ColourRange,
    item_edges: Vec<usize>,
    /// Row by row, as the top half of each `f32`. That is as fine as a colour, and too coarse to solve a
    /// group's average for its members.
    values: Vec<u16>,
}

impl Analysis {
    /// The heatmaps that would show someone's ratings even as averages, and so are never shared.
    pub fn private_heatmaps(&self) -> &'static [Quantity] {
        match self.study().settings().layer {
            Layer::Items => &[Quantity::Observed],
            // Where people are on show, so are the members of each group.
            Layer::Users => {
                &[Quantity::Observed, Quantity::LikedResidual, Quantity::RatingResidual]
            }
        }
    }
}

impl GroupHeatmaps {
    /// Those of `quantities` that can be shown without showing anyone's ratings.
    pub(super) fn new(
        analysis: &Analysis,
        order: HeatmapOrder,
        quantities: &[Quantity],
    ) -> Result<Self> {
        let study = analysis.study();
        let (network, masked) = (study.network()?, study.model()?.kind().is_masked());
        let mut axes = Layer::BOTH.map(|layer| analysis.heatmap_axis(layer, order));
        let active = Layer::BOTH.map(|layer| study.roster(layer).by_activity());
        let [items, users] = &axes;
        let size = users.nodes.len().div_ceil(MOST_GROUPS).max(FEWEST_PEOPLE);
        let user_edges = cut(users, size, FEWEST_PEOPLE);
        let groups = users.groups(&user_edges).unwrap_or_default();

        let (of_people, mut maps) = (study.settings().layer == Layer::Users, Vec::new());
        for &quantity in quantities {
            let residual = matches!(quantity, Quantity::LikedResidual | Quantity::RatingResidual);
            if analysis.private_heatmaps().contains(&quantity)
                || groups.is_empty()
                || of_people && items.nodes.len() < FEWEST_ITEMS
            {
                continue;
            }
            let mut blocks = MOST_BLOCKS[maps.len().min(1)];
            if residual || masked {
                blocks = blocks.min(network.rating_count() / RATINGS_PER_BLOCK);
            }
            let mut step = items.nodes.len().div_ceil((blocks / groups.len()).max(1));
            if of_people {
                step = step.max(FEWEST_ITEMS);
            }
            let item_edges = cut(items, step, step);
            let rows = items.groups(&item_edges).unwrap_or_default();
            let heatmap = analysis.heatmap(quantity)?;
            let rated_only = masked || quantity == Quantity::RatingResidual;
            let anonymity_sets = anonymity_sets(network, &rows, &groups, rated_only);
            let rounded = |(value, people): (f32, usize)| {
                let value =
                    if people < FEWEST_IN_BLOCK || value.is_nan() { f32::NAN } else { value };
                ((value.to_bits() + 0x8000) >> 16) as u16
            };
            maps.push(Map {
                quantity: key(quantity),
                range: heatmap.range(&active[0], &active[1]),
                values: heatmap
                    .averages(&rows, &groups)
                    .into_iter()
                    .zip(anonymity_sets)
                    .map(rounded)
                    .collect(),
                item_edges,
            });
        }
        axes[1].nodes = (0..axes[1].nodes.len() as u32).collect();
        Ok(Self { order, axes, user_edges, maps })
    }

    /// The order of both axes.
    pub fn order(&self) -> HeatmapOrder {
        self.order
    }

    /// The items' axis and the users'.
    pub fn axes(&self) -> &[Axis; 2] {
        &self.axes
    }

    /// The place at which each group of people starts, and the one after the last.
    pub fn user_edges(&self) -> &[usize] {
        &self.user_edges
    }

    /// The heatmaps that it holds.
    pub fn quantities(&self) -> Vec<Quantity> {
        self.maps.iter().filter_map(|map| serde_json::from_str(&map.quantity).ok()).collect()
    }

    fn map(&self, quantity: Quantity) -> Result<&Map> {
        let found = self.maps.iter().find(|map| map.quantity == key(quantity));
        found.ok_or_else(|| Error::setting("This heatmap was left out when the result was saved."))
    }

    /// The colour bar of the whole table, as it was before the averaging.
    ///
    /// # Errors
    /// If it holds no such heatmap.
    pub fn range(&self, quantity: Quantity) -> Result<ColourRange> {
        Ok(self.map(quantity)?.range)
    }

    /// The value of each block between rising places on the two axes, row by row. NaN is nothing to show.
    ///
    /// # Errors
    /// If it holds no such heatmap.
    pub fn averages(
        &self,
        quantity: Quantity,
        items: &[usize],
        users: &[usize],
    ) -> Result<Vec<f32>> {
        let (map, width) = (self.map(quantity)?, self.user_edges.len() - 1);
        let (columns, mut values) = (overlaps(&self.user_edges, users), Vec::new());
        for rows in overlaps(&map.item_edges, items) {
            for columns in &columns {
                let (mut sum, mut total, mut largest) = (0.0, 0.0, (0.0, f32::NAN));
                for (&(row, tall), &(column, wide)) in
                    rows.iter().flat_map(|row| columns.iter().map(move |column| (row, column)))
                {
                    let (value, area) = (
                        f32::from_bits(u32::from(map.values[row * width + column]) << 16),
                        tall * wide,
                    );
                    if !value.is_nan() {
                        (sum, total) = (sum + area * value, total + area);
                        largest = if area > largest.0 { (area, value) } else { largest };
                    }
                }
                // Levels have no mean.
                values.push(if quantity == Quantity::Likeliest { largest.1 } else { sum / total });
            }
        }
        Ok(values)
    }
}

fn key(quantity: Quantity) -> String {
    serde_json::json!(quantity).to_string()
}

/// Edges along an axis, `step` or more apart within a community. They fall on the communities' breaks,
/// except where that would leave fewer than `least` places between two. Too short an axis has none.
fn cut(axis: &Axis, step: usize, least: usize) -> Vec<usize> {
    let (places, mut edges) = (axis.nodes.len(), vec![0]);
    for &end in axis.breaks.iter().chain([&places]) {
        let start = edges[edges.len() - 1];
        if end >= start + least && (end == places || end + least <= places) {
            let (length, blocks) = ((end - start) as u64, ((end - start) / step).max(1) as u64);
            edges.extend((1..=blocks).map(|block| start + (block * length / blocks) as usize));
        }
    }
    edges
}

/// For each stretch between `asked` edges, the blocks between `stored` ones that it meets, and by how much.
fn overlaps(stored: &[usize], asked: &[usize]) -> Vec<Vec<(usize, f32)>> {
    let meeting = |&[start, end]: &[usize; 2]| {
        let first = stored.partition_point(|&edge| edge <= start) - 1;
        (first..stored.len() - 1)
            .take_while(|&block| stored[block] < end)
            .map(|block| (block, (stored[block + 1].min(end) - stored[block].max(start)) as f32))
            .collect()
    };
    asked.array_windows().map(meeting).collect()
}

/// For each block, the people who hide each other in it.
///
/// Someone who gave every item one answer hides nobody, since the model gives that answer for certain.
/// Where only rated cells have a value, neither does someone who rated none of its items.
fn anonymity_sets(
    network: &Network,
    rows: &[&[u32]],
    groups: &[&[u32]],
    rated_only: bool,
) -> Vec<usize> {
    let (items, mut anonymity_sets) =
        (network.nodes(Layer::Items), vec![0; rows.len() * groups.len()]);
    let mut row_of = vec![0; items];
    for (row, members) in rows.iter().enumerate() {
        members.iter().for_each(|&item| row_of[item as usize] = row);
    }
    let mut counted = vec![u32::MAX; rows.len()];
    for (column, group) in groups.iter().enumerate() {
        for &user in *group {
            let cells = &network.cells(Layer::Users)[user as usize];
            if cells.len() == items && cells.iter().all(|cell| cell.state() == cells[0].state()) {
                continue;
            }
            let mut count = |row: usize| {
                anonymity_sets[row * groups.len() + column] += usize::from(counted[row] != user);
                counted[row] = user;
            };
            if rated_only {
                cells.iter().for_each(|cell| count(row_of[cell.node()]));
            } else {
                (0..rows.len()).for_each(count);
            }
        }
    }
    anonymity_sets
}
