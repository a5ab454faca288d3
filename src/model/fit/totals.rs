//! Each row's expected count of each state: the inner loop of every fit.

use crate::model::multipliers::{normaliser, with_width};
use crate::model::{Cubature, Field, Rule, Strip};
use crate::network::States;
use crate::runner::{Task, split};
use crate::simd::{Lanes, dot, power, total};
use crate::{Result, Runner};
use serde::{Deserialize, Serialize};
use std::ops::Range;

/// The points of the first lattice that is tried.
const FEWEST_POINTS: usize = 64;
/// The steps of adding one column to one point's weight, allowing for its being done on one thread.
const WEIGHT_STEPS: f64 = 2.0;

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
    field: Field,
    wanted: Wanted<'_>,
    runner: &Runner,
) -> Result<Expected> {
    let ((task, steps), mut all) = (Totals::new(field, wanted), Expected::default());
    runner.afford(2.0 * super::SWEEPS * steps, "Fitting the model")?;
    for part in runner.map(&task).await? {
        all.counts.extend(part.counts);
        all.log_normaliser += part.log_normaliser;
    }
    Ok(all)
}

/// The steps of a pass that allows this `error` relative to the observed `counts`.
pub(super) fn steps(field: Field, counts: &[f64], error: f64) -> f64 {
    Totals::new(field, Wanted { counts, error, log_normaliser: false }).1
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Totals {
    field: Field,
    cubature: Cubature,
    choices: Vec<u8>,
    log_normaliser: bool,
    blocks: Vec<Range<usize>>,
}

impl Wanted<'_> {
    /// The cheapest rule that sums a row closely enough.
    ///
    /// With `o(s)` a cell's odds of a level and `O` their sum, `p(s) = o(s) / (1 + O)`. Past degree
    /// `K`, that geometric series leaves `o(s) O^K / (1 + O)`.
    fn rule_for(&self, field: &Field, cubature: &Cubature, row: usize) -> usize {
        let x = field.multipliers.of(field.layer, row);
        let counts = &self.counts[row * field.multipliers.width + 1..];
        cubature.choose(|rule: &Rule| {
            let remainder = rule.error_constant * power(rule.reach(x), cubature.degree);
            let mut pairs = rule.odds(x).zip(counts);
            pairs.all(|(odds, count)| odds * remainder <= self.error * count.max(1.0))
        })
    }

    /// The cubature that makes the pass shortest.
    ///
    /// A larger lattice covers more columns within the error, but every row reads all its points. So
    /// lattices are tried from the smallest up, while one could still pay.
    fn cubature(&self, field: &Field) -> Cubature {
        let (rows, columns, stride) =
            (field.rows(), field.column_sizes.len(), field.rows() / 200 + 1);
        let steps = |cubature: &Cubature| {
            let cells = |row| cubature.row_len(field, row, self.rule_for(field, cubature, row));
            cell_steps(field)
                * stride as f64
                * (0..rows).step_by(stride).map(|row| cells(row) as f64).sum::<f64>()
        };
        let point_steps = cell_steps(field) * rows as f64 + WEIGHT_STEPS * columns as f64;
        let (mut best, mut points, mut tried) = (Cubature::default(), FEWEST_POINTS, 0);
        let mut least = steps(&best);
        // A lattice may have as few as half the points that are allowed.
        while 0.5 * points as f64 * point_steps < least {
            if let Some(degree) = Cubature::degree_within(field, points).filter(|&d| d > tried) {
                let next = Cubature::new(field, degree);
                if steps(&next) < least {
                    (least, best) = (steps(&next), next);
                }
                tried = degree;
            }
            points *= 4;
        }
        best
    }
}

/// The steps for one cell.
fn cell_steps(field: &Field) -> f64 {
    let per_state = match (field.multipliers.logarithmic, &field.mask) {
        (true, _) => 4.0,
        (false, Some(_)) => 1.0,
        (false, None) => 0.3,
    };
    field.multipliers.width as f64 * per_state
}

impl Totals {
    /// Also gives the steps of the task.
    fn new(field: Field, wanted: Wanted) -> (Self, f64) {
        let cubature = wanted.cubature(&field);
        let choices: Vec<u8> =
            (0..field.rows()).map(|row| wanted.rule_for(&field, &cubature, row) as u8).collect();
        let cells = |(row, &choice): (usize, &u8)| cubature.row_len(&field, row, choice.into());
        let steps = choices.iter().enumerate().map(|row| cell_steps(&field) * cells(row) as f64);
        let (total, blocks) = (steps.clone().sum(), split(steps, 32));
        (Self { field, cubature, choices, log_normaliser: wanted.log_normaliser, blocks }, total)
    }
}

impl Task for Totals {
    type Output = Expected;

    fn blocks(&self) -> usize {
        self.blocks.len()
    }

    fn worth_copying(&self) -> bool {
        self.field.worth_copying()
    }

    fn run(&self, block: usize) -> Expected {
        let (field, width, mut out, mut p) =
            (&self.field, self.field.multipliers.width, Expected::default(), Vec::new());
        let states: Vec<States> = (0..width).map(States::only).collect();
        let mut readers: Vec<_> = (0..self.cubature.choices()).map(|_| None).collect();
        for row in self.blocks[block].clone() {
            let choice = usize::from(self.choices[row]);
            let reader = readers[choice]
                .get_or_insert_with(|| field.reader_of(self.cubature.strip(field, choice)));
            if field.multipliers.logarithmic {
                reader.fill(row, &states, &mut p);
                let weights = &reader.strip.weights;
                out.counts.extend(
                    (0..width).map(|s| dot(&p[s * weights.len()..][..weights.len()], weights)),
                );
            } else {
                let x = reader.seek(row);
                with_width!(width, sum_row(x, &mut reader.strip, &mut out.counts));
            }
            if self.log_normaliser {
                out.log_normaliser += field.row_sizes[row] * reader.strip.log_normaliser();
            }
        }
        out
    }
}

fn sum_row<const W: usize>(x: &[f64], strip: &mut Strip, out: &mut Vec<f64>) {
    let own: [Lanes; W] = std::array::from_fn(|state| Lanes::splat(x[state]));
    let columns = strip.values.as_chunks::<W>().0;
    // Two loops keep each one's vectors in registers.
    columns
        .iter()
        .zip(&mut strip.inverses)
        .for_each(|(y, inverse)| *inverse = Lanes::ONE / normaliser(&own, y));
    let mut sums = [Lanes::ZERO; W];
    for ((y, &weight), &inverse) in columns.iter().zip(&strip.weights).zip(&strip.inverses) {
        let share = weight * inverse;
        (0..W).for_each(|state| sums[state] += share * y[state]);
    }
    out.extend(sums.iter().zip(x).map(|(&sum, x)| x * total(sum)));
}
