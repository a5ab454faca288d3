//! Each row's expected count of each state: the inner loop of every fit.

use crate::model::multipliers::{normaliser, with_width};
use crate::model::{CellMatrix, Cubature, CubatureRule, PackedColumns};
use crate::network::States;
use crate::runner::{Task, split};
use crate::simd::{Lanes, dot, power, total};
use crate::{Result, Runner};
use serde::{Deserialize, Serialize};
use std::ops::Range;

/// The points of the first lattice that is tried.
const FEWEST_POINTS: usize = 64;
/// The cost of adding one column to one point's weight, allowing for its being done on one thread.
const WEIGHT_COST: f64 = 2.0;

/// What a pass should give.
#[derive(Clone, Copy)]
pub(crate) struct Wanted<'a> {
    /// The observed counts, and the error allowed relative to them.
    pub counts: &'a [f64],
    pub error: f64,
    pub log_normaliser: bool,
}

#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Expected {
    /// For a node of each class, by state.
    pub counts: Vec<f64>,
    /// `Σ ln Z` over all cells, if it was wanted.
    pub log_normaliser: f64,
}

pub(crate) async fn expected(
    matrix: CellMatrix,
    wanted: Wanted<'_>,
    runner: &Runner,
) -> Result<Expected> {
    let ((task, cost), mut all) = (Totals::new(matrix, wanted), Expected::default());
    runner.afford(2.0 * super::SWEEPS * cost, "Fitting the model")?;
    for part in runner.map(&task).await? {
        all.counts.extend(part.counts);
        all.log_normaliser += part.log_normaliser;
    }
    Ok(all)
}

/// The cost of a pass that allows this `error` relative to the observed `counts`.
pub(super) fn cost(matrix: CellMatrix, counts: &[f64], error: f64) -> f64 {
    Totals::new(matrix, Wanted { counts, error, log_normaliser: false }).1
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Totals {
    matrix: CellMatrix,
    cubature: Cubature,
    choices: Vec<u8>,
    log_normaliser: bool,
    blocks: Vec<Range<usize>>,
}

impl Wanted<'_> {
    /// A cheap rule that sums a row closely enough.
    ///
    /// With `o(s)` a cell's odds of a level and `O` their sum, `p(s) = o(s) / (1 + O)`. Past degree
    /// `K`, that geometric series leaves `o(s) O^K / (1 + O)`.
    fn rule_for(&self, matrix: &CellMatrix, cubature: &Cubature, row: usize) -> usize {
        let x = matrix.multipliers.of(matrix.layer, row);
        let counts = &self.counts[row * matrix.multipliers.width + 1..];
        cubature.choose(|rule: &CubatureRule| {
            let remainder = rule.error_constant * power(rule.reach(x), cubature.degree);
            let mut pairs = rule.odds(x).zip(counts);
            pairs.all(|(odds, count)| odds * remainder <= self.error * count.max(1.0))
        })
    }

    /// The cubature that makes the pass shortest.
    ///
    /// A larger lattice covers more columns within the error, but every row reads all its points. So
    /// lattices are tried from the smallest up, while one could still pay.
    fn cubature(&self, matrix: &CellMatrix) -> Cubature {
        let (rows, columns, stride) =
            (matrix.rows(), matrix.column_sizes.len(), matrix.rows() / 200 + 1);
        let cost = |cubature: &Cubature| {
            let cells = |row| cubature.row_len(matrix, row, self.rule_for(matrix, cubature, row));
            cell_cost(matrix)
                * stride as f64
                * (0..rows).step_by(stride).map(|row| cells(row) as f64).sum::<f64>()
        };
        let point_cost = cell_cost(matrix) * rows as f64 + WEIGHT_COST * columns as f64;
        let (mut best, mut points, mut tried) = (Cubature::default(), FEWEST_POINTS, 0);
        let mut least = cost(&best);
        // A lattice may have as few as half the points that are allowed.
        while 0.5 * points as f64 * point_cost < least {
            if let Some(degree) = Cubature::degree_within(matrix, points).filter(|&d| d > tried) {
                let next = Cubature::new(matrix, degree);
                let next_cost = cost(&next);
                if next_cost < least {
                    (least, best) = (next_cost, next);
                }
                tried = degree;
            }
            points *= 4;
        }
        best
    }
}

/// The cost of one cell.
fn cell_cost(matrix: &CellMatrix) -> f64 {
    let per_state = match (matrix.multipliers.logarithmic, &matrix.mask) {
        (true, _) => 4.0,
        (false, Some(_)) => 1.0,
        (false, None) => 0.3,
    };
    matrix.multipliers.width as f64 * per_state
}

impl Totals {
    /// Also gives the cost of the task.
    fn new(matrix: CellMatrix, wanted: Wanted) -> (Self, f64) {
        let cubature = wanted.cubature(&matrix);
        let choices: Vec<u8> =
            (0..matrix.rows()).map(|row| wanted.rule_for(&matrix, &cubature, row) as u8).collect();
        let cells = |(row, &choice): (usize, &u8)| cubature.row_len(&matrix, row, choice.into());
        let cost = choices.iter().enumerate().map(|row| cell_cost(&matrix) * cells(row) as f64);
        let (total, blocks) = (cost.clone().sum(), split(cost, 32));
        (Self { matrix, cubature, choices, log_normaliser: wanted.log_normaliser, blocks }, total)
    }
}

impl Task for Totals {
    type Output = Expected;

    fn blocks(&self) -> usize {
        self.blocks.len()
    }

    fn worth_copying(&self) -> bool {
        self.matrix.worth_copying()
    }

    fn run(&self, block: usize) -> Expected {
        let (matrix, width, mut out, mut p) =
            (&self.matrix, self.matrix.multipliers.width, Expected::default(), Vec::new());
        let states: Vec<States> = (0..width).map(States::only).collect();
        let mut readers: Vec<_> = (0..self.cubature.choices()).map(|_| None).collect();
        for row in self.blocks[block].clone() {
            let choice = usize::from(self.choices[row]);
            let reader = readers[choice]
                .get_or_insert_with(|| matrix.reader_of(self.cubature.packed(matrix, choice)));
            if matrix.multipliers.logarithmic {
                reader.fill(row, &states, &mut p);
                let weights = &reader.packed.weights;
                out.counts.extend(
                    (0..width).map(|s| dot(&p[s * weights.len()..][..weights.len()], weights)),
                );
            } else {
                let x = reader.seek(row);
                with_width!(width, sum_row(x, &mut reader.packed, &mut out.counts));
            }
            if self.log_normaliser {
                out.log_normaliser += matrix.row_sizes[row] * reader.packed.log_normaliser();
            }
        }
        out
    }
}

fn sum_row<const W: usize>(x: &[f64], packed: &mut PackedColumns, out: &mut Vec<f64>) {
    let own: [Lanes; W] = std::array::from_fn(|state| Lanes::splat(x[state]));
    let columns = packed.values.as_chunks::<W>().0;
    // Two loops keep each one's vectors in registers.
    columns
        .iter()
        .zip(&mut packed.inverses)
        .for_each(|(y, inverse)| *inverse = Lanes::ONE / normaliser(&own, y));
    let mut sums = [Lanes::ZERO; W];
    for ((y, &weight), &inverse) in columns.iter().zip(&packed.weights).zip(&packed.inverses) {
        let share = weight * inverse;
        (0..W).for_each(|state| sums[state] += share * y[state]);
    }
    out.extend(sums.iter().zip(x).map(|(&sum, x)| x * total(sum)));
}
