//! What the test needs of the columns: the variance of each one's count, and bands of like ones.

use crate::model::{CellMatrix, Model, PackedColumns, systematic_sample};
use crate::network::{Layer, Network, States};
use crate::simd::{Lanes, pack, unpack};
use crate::sort::order;
use serde::{Deserialize, Serialize};
use std::ops::Range;

/// The number of bands, a multiple of 4.
pub(super) const BANDS: usize = 8;
/// The column variances come from every row of a table with this many cells, and else from at
/// least `FEWEST_ROWS`. The correction that they give falls as one over the number of rows.
const CELLS_READ: usize = 300_000;
const FEWEST_ROWS: usize = 48;

/// The column classes that have a positive rating, from the least active to the most.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Columns {
    pub matrix: CellMatrix,
    /// The model's positive states.
    pub positive: States,
    pub classes: Vec<u32>,
    pub sizes: Vec<f64>,
    /// `d = Σ p (1 - p)` over all rows.
    pub variances: Vec<f64>,
    /// Some may be empty.
    pub bands: [Range<usize>; BANDS],
}

impl Columns {
    pub fn new(network: &Network, model: &Model, layer: Layer, levels: States) -> Self {
        let (matrix, positive) = (model.matrix(layer), model.positive(levels));
        let [row_likes, likes] =
            [layer, layer.other()].map(|layer| model.class_counts(network, layer, levels));
        let masses: Vec<f64> =
            row_likes.iter().zip(&matrix.row_sizes).map(|(k, n)| k * n).collect();
        let wanted = (CELLS_READ / likes.len()).max(FEWEST_ROWS);
        // Over the sampled rows: Σ p, Σ p (1 - p), and Σ p weighted by the rows' own counts.
        let mut sums = vec![[Lanes::ZERO; 3]; likes.len().div_ceil(2)];
        let (mut reader, mut p) = (matrix.reader(), Vec::new());
        for (row, factor) in systematic_sample(&masses, wanted) {
            reader.fill(row, &[positive], &mut p);
            let weight = factor * matrix.row_sizes[row];
            for (sums, &p) in sums.iter_mut().zip(&p) {
                let term = p * weight;
                *sums =
                    [sums[0] + term, sums[1] + term * (1.0 - p), sums[2] + term * row_likes[row]];
            }
        }
        let sum = |class: usize, which: usize| sums[class / 2][which].as_array()[class % 2];
        let total: f64 = masses.iter().sum();
        // A match's chance goes as the square of a column's activity while the rows are unlikely
        // there, and as its first power once one is near certain. The bands follow a power between.
        let activity = |class| (sum(class, 2) / total).clamp(0.0, 1.0);
        let activity: Vec<f64> =
            (0..likes.len()).map(activity).map(|mean| mean * mean.sqrt()).collect();
        let classes: Vec<usize> =
            order(activity.iter().copied()).filter(|&class| likes[class] > 0.0).collect();
        let each = |value: &dyn Fn(usize) -> f64| Vec::from_iter(classes.iter().map(|&c| value(c)));
        let sizes: Vec<f64> = each(&|class| matrix.column_sizes[class]);
        Self {
            variances: each(&|c| likes[c] * sum(c, 1).max(0.0) / sum(c, 0).max(1e-300)),
            bands: bands(&each(&|class| activity[class]), &sizes),
            classes: classes.iter().map(|&class| class as u32).collect(),
            sizes,
            positive,
            matrix: matrix.clone(),
        }
    }

    /// A reader of the columns at these positions.
    pub fn reader(&self, positions: impl ExactSizeIterator<Item = usize>) -> RowReader<'_> {
        let (mut packed, matrix) = (PackedColumns::default(), &self.matrix);
        let classes = positions.map(|at| self.classes[at] as usize);
        packed.choose(&matrix.multipliers, matrix.layer.other(), classes);
        RowReader { columns: self, packed }
    }

    /// Each band's number of columns, and the inverse of their mean variance.
    pub fn band_totals(&self) -> [[f32; BANDS]; 2] {
        let size = |band: &Range<usize>| self.sizes[band.clone()].iter().sum::<f64>();
        let precision = |band: &Range<usize>| {
            let sum: f64 = band.clone().map(|at| self.sizes[at] * self.variances[at]).sum();
            size(band) / sum.max(1e-6 * size(band)).max(1e-300)
        };
        [&size as &dyn Fn(&Range<usize>) -> f64, &precision]
            .map(|value| self.bands.each_ref().map(|band| value(band) as f32))
    }

    /// The columns' sizes and variances, in lanes.
    pub fn sizes_and_variances(&self) -> [Vec<Lanes>; 2] {
        [&self.sizes, &self.variances].map(|values| pack(values.iter().copied()))
    }
}

/// Reads rows' chances of a positive rating in some of the columns.
pub(super) struct RowReader<'a> {
    columns: &'a Columns,
    packed: PackedColumns,
}

impl RowReader<'_> {
    pub fn read<'p>(&mut self, class: usize, p: &'p mut Vec<Lanes>) -> &'p [f64] {
        let Columns { matrix: CellMatrix { multipliers, layer, .. }, positive, .. } = self.columns;
        multipliers.fill(multipliers.of(*layer, class), &mut self.packed, &[*positive], p);
        unpack(p)
    }
}

/// Cuts ascending weighted values into runs, each time where that most lowers the sum of squares.
fn bands(values: &[f64], weights: &[f64]) -> [Range<usize>; BANDS] {
    let mut sums = vec![[0.0; 2]];
    for (value, weight) in values.iter().zip(weights) {
        let [count, sum] = sums[sums.len() - 1];
        sums.push([count + weight, sum + weight * value]);
    }
    let explained = |from: usize, to: usize| {
        let sum = sums[to][1] - sums[from][1];
        sum * sum / (sums[to][0] - sums[from][0])
    };
    let best_cut = |run: Range<usize>| {
        let gain = |cut| explained(run.start, cut) + explained(cut, run.end);
        let whole = explained(run.start, run.end);
        let gains = (run.start + 1..run.end).map(|cut| (gain(cut) - whole, cut));
        let (gain, cut) = gains.max_by(|a, b| a.0.total_cmp(&b.0)).unwrap_or((-1.0, run.end));
        (gain, cut, run)
    };
    let mut runs = vec![best_cut(0..values.len())];
    while runs.len() < BANDS {
        let at =
            (0..runs.len()).fold(0, |best, at| if runs[at].0 > runs[best].0 { at } else { best });
        let (_, cut, run) = runs[at].clone();
        runs.splice(at..=at, [best_cut(run.start..cut), best_cut(cut..run.end)]);
    }
    std::array::from_fn(|band| runs[band].2.clone())
}
