//! For shared audience, the model's chances in all cells, rated or not, in a table of bounded size.
//!
//! On a small network it has every class of columns. On a large one the columns fall into strata of
//! like activity, within which a chance is taken to be in proportion to the activity.

use crate::model::{Model, PackedColumns, systematic_sample};
use crate::network::{Layer, Network, Rows, States};
use crate::simd::unpack;
use crate::sort::order;

/// About the most chances held, and the fewest strata.
const CELLS: usize = 1_000_000;
const FEWEST_STRATA: usize = 32;

pub(super) struct Background {
    row_class: Vec<u32>,
    /// Each row class's chance in each stratum's representative.
    chances: Rows<f32>,
    /// Each column's stratum, and its activity relative to that of the representative.
    pub columns: Vec<(u32, f32)>,
    /// The columns, from the most active to the least.
    pub by_activity: Vec<u32>,
    /// For each stratum, the sums of the squares and cubes of its columns' relative activities.
    pub powers: Vec<[f32; 2]>,
}

impl Background {
    pub fn new(network: &Network, model: &Model, layer: Layer, levels: States) -> Self {
        let (multipliers, [rows, columns]) =
            (model.multipliers(), [layer, layer.other()].map(|l| model.classes(l)));
        let likes = model.class_counts(network, layer.other(), levels);
        let falling: Vec<usize> = order(likes.iter().map(|likes| -likes)).collect();
        let masses: Vec<f64> =
            falling.iter().map(|&class| likes[class] * columns.sizes[class]).collect();
        let sample = systematic_sample(&masses, (CELLS / rows.len()).max(FEWEST_STRATA));
        let places: Vec<usize> =
            sample.iter().map(|pick| pick.0).chain(sample.is_empty().then_some(0)).collect();
        let (mut strata, mut powers) = (vec![(0, 0.0); likes.len()], vec![[0.0; 2]; places.len()]);
        for (place, &class) in falling.iter().enumerate() {
            let stratum = places.partition_point(|&own| own < place).min(places.len() - 1);
            let relative = (likes[class] / likes[falling[places[stratum]]].max(1e-9)) as f32;
            let square = columns.sizes[class] as f32 * relative * relative;
            strata[class] = (stratum as u32, relative);
            powers[stratum] = [powers[stratum][0] + square, powers[stratum][1] + square * relative];
        }
        let (mut packed, mut p, mut chances) =
            (PackedColumns::default(), Vec::new(), Rows::default());
        packed.choose(multipliers, layer.other(), places.iter().map(|&place| falling[place]));
        for row in 0..rows.len() {
            multipliers.fill(
                multipliers.of(layer, row),
                &mut packed,
                &[model.positive(levels)],
                &mut p,
            );
            chances.push(unpack(&p)[..places.len()].iter().map(|&p| p as f32));
        }
        let members = columns.members();
        Self {
            row_class: rows.of_node.clone(),
            columns: columns.of_node.iter().map(|&class| strata[class as usize]).collect(),
            by_activity: falling.iter().flat_map(|&class| &members[class]).copied().collect(),
            chances,
            powers,
        }
    }

    /// A row's chance in each stratum's representative.
    pub fn chances(&self, row: usize) -> &[f32] {
        &self.chances[self.row_class[row] as usize]
    }
}
