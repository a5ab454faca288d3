//! For shared audience, the sums over all cells that a profile needs, at a cost that follows the classes.
//!
//! On a large network a sample stands for a community's members. A row's products with a profile take
//! the columns in strata of like activity, within which a chance is in proportion to the activity.

use crate::model::{Field, Model, Strip, systematic_sample};
use crate::network::{Layer, Network, Rows, States};
use crate::simd::{Lanes, unpack};
use crate::sort::order;

/// About the most cells read for all communities' expectations, and for all rows' strata.
const MEMBER_CELLS: f64 = 1e7;
const STRATUM_CELLS: usize = 400_000;
const FEWEST_MEMBERS: usize = 2;
const STRATA: std::ops::RangeInclusive<usize> = 32..=512;

pub(super) struct Background {
    field: Field,
    positive: States,
    row_class: Vec<u32>,
    /// Each row class's number of positive ratings.
    row_likes: Vec<f64>,
    /// Each column's class, and each class's columns.
    pub class: Vec<u32>,
    pub members: Rows<u32>,
    /// Each column class's stratum, and its activity over that of the stratum's representative.
    pub strata: Vec<(usize, f32)>,
    /// Each row class's chance in each representative.
    chances: Rows<f32>,
    /// For each stratum, the sum of its columns' squared relative activities.
    squares: Vec<f32>,
}

impl Background {
    pub fn new(network: &Network, model: &Model, layer: Layer, levels: States) -> Self {
        let (field, positive) = (model.field(layer), model.positive(levels));
        let [row_likes, likes] =
            [layer, layer.other()].map(|layer| model.class_counts(network, layer, levels));
        let ascending: Vec<usize> = order(likes.iter().copied()).collect();
        let masses: Vec<f64> =
            ascending.iter().map(|&c| likes[c] * field.column_sizes[c]).collect();
        let wanted = (STRATUM_CELLS / field.rows()).clamp(*STRATA.start(), *STRATA.end());
        let mut places: Vec<usize> =
            systematic_sample(&masses, wanted).iter().map(|pick| pick.0).collect();
        places.extend(places.is_empty().then_some(0));
        let (mut strata, mut squares) = (vec![(0, 0.0); likes.len()], vec![0.0; places.len()]);
        for (place, &class) in ascending.iter().enumerate() {
            let stratum = places.partition_point(|&own| own < place).min(places.len() - 1);
            let relative = (likes[class] / likes[ascending[places[stratum]]].max(1e-9)) as f32;
            strata[class] = (stratum, relative);
            squares[stratum] += field.column_sizes[class] as f32 * relative * relative;
        }
        let (mut strip, mut p, mut chances) = (Strip::default(), Vec::new(), Rows::default());
        strip.choose(
            &field.multipliers,
            layer.other(),
            places.iter().map(|&place| ascending[place]),
        );
        for row in 0..field.rows() {
            field.multipliers.fill(
                field.multipliers.of(layer, row),
                &mut strip,
                &[positive],
                &mut p,
            );
            chances.push(unpack(&p)[..places.len()].iter().map(|&p| p as f32));
        }
        let [rows, columns] = [layer, layer.other()].map(|layer| model.classes(layer));
        Self {
            row_class: rows.of_node.clone(),
            class: columns.of_node.clone(),
            members: columns.members(),
            field,
            positive,
            row_likes,
            strata,
            chances,
            squares,
        }
    }

    /// A row's chance in each stratum's representative.
    pub fn chances(&self, row: usize) -> &[f32] {
        &self.chances[self.row_class[row] as usize]
    }

    /// `Σ p²` over a row.
    pub fn square(&self, row: usize) -> f32 {
        self.chances(row).iter().zip(&self.squares).map(|(p, square)| p * p * square).sum()
    }

    /// A function that gives `Σ pole p` and `Σ p (1 - p)` over some rows, for each class of columns.
    pub fn summing<'a>(&'a self, poles: &'a [i8]) -> impl FnMut(&[u32]) -> Vec<[f32; 2]> + 'a {
        let (mut reader, mut p) = (self.field.reader(), Vec::new());
        move |rows| {
            let columns = self.field.column_sizes.len();
            let share = rows.len() as f64 / self.row_class.len() as f64;
            let wanted = ((MEMBER_CELLS * share / columns as f64) as usize).max(FEWEST_MEMBERS);
            // Each row's class and pole as one number, so that like rows come together.
            let key =
                |&row: &u32| 2 * self.row_class[row as usize] + u32::from(poles[row as usize] < 0);
            let mut keys: Vec<u32> = rows.iter().map(key).collect();
            keys.sort_unstable();
            let like: Vec<&[u32]> = keys.chunk_by(u32::eq).collect();
            let mass = |same: &&[u32]| self.row_likes[same[0] as usize / 2] * same.len() as f64;
            let masses: Vec<f64> = like.iter().map(mass).collect();
            let sample = systematic_sample(&masses, wanted);
            let estimate: f64 = sample.iter().map(|&(at, factor)| factor * masses[at]).sum();
            let scale = masses.iter().sum::<f64>() / estimate;
            let mut sums = vec![[Lanes::ZERO; 2]; columns.div_ceil(2)];
            for (at, factor) in sample {
                reader.fill(like[at][0] as usize / 2, &[self.positive], &mut p);
                let weight = scale * factor * like[at].len() as f64;
                let pole = if like[at][0] % 2 == 1 { -1.0 } else { 1.0 };
                for (sums, &p) in sums.iter_mut().zip(&p) {
                    *sums = [sums[0] + p * (weight * pole), sums[1] + p * (1.0 - p) * weight];
                }
            }
            (0..columns)
                .map(|class| sums[class / 2].map(|sum| sum.as_array()[class % 2] as f32))
                .collect()
        }
    }
}
