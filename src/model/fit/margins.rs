//! Both layers' expected counts from one pass over all cells: the inner loop of most fits.
//!
//! With `X` and `Y` the layers' multipliers, the normalisers are `Z = X Y'`. The rows' counts are
//! `X ∘ (Y / Z)` summed along each row, and the columns' likewise. One division serves both.

use super::Tables;
use crate::model::multipliers::{log_sum, with_width};
use crate::model::{CellMatrix, accumulate};
use crate::runner::Task;
use crate::simd::{Lanes, total};
use crate::{Result, Runner};
use serde::{Deserialize, Serialize};
use std::array::from_fn;
use std::ops::{Add, Div, Mul, Range};
use wide::f32x4;

/// Rows that are added to the columns' sums at once.
const BATCH: usize = 4;
/// The most terms in a sum before it moves to double precision.
const RUN: usize = 32;
/// The cost of each state of each cell.
pub(super) const COST: f64 = 0.4;

/// What a pass is for.
#[derive(Clone, Serialize, Deserialize)]
pub(super) enum Purpose {
    /// The counts as they are, with `Σ ln Z`.
    Check,
    /// Each row is scaled to its observed `counts` before it is added to the columns. Its
    /// normalisers wait for the next pass, which costs no more sweeps and saves a division.
    Scale { counts: Vec<f64>, single: bool },
}

/// The counts for a node of each class of the matrix's rows and columns, and `Σ ln Z` if wanted.
///
/// The matrix has no mask and no logarithms. In single precision the counts are good to about 1e-7.
pub(super) async fn margins(
    matrix: CellMatrix,
    purpose: Purpose,
    runner: &Runner,
) -> Result<(Tables, f64)> {
    // Each block lays out the columns, and sends back a table of them.
    let blocks = matrix.split(COST, 1 << (matrix.rows() / 128).clamp(1, 32).ilog2());
    let (mut all, mut log_normaliser) = (Tables::default(), 0.0);
    for ([rows, columns], part) in runner.map(&Margins { matrix, purpose, blocks }).await? {
        all[0].extend(rows);
        accumulate(&mut all[1], &columns);
        log_normaliser += part;
    }
    Ok((all, log_normaliser))
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Margins {
    matrix: CellMatrix,
    purpose: Purpose,
    blocks: Vec<Range<usize>>,
}

impl Task for Margins {
    type Output = (Tables, f64);

    fn blocks(&self) -> usize {
        self.blocks.len()
    }

    fn worth_copying(&self) -> bool {
        self.matrix.worth_copying()
    }

    fn run(&self, block: usize) -> Self::Output {
        match self.purpose {
            Purpose::Scale { single: true, .. } => self.sum::<f32x4>(self.blocks[block].clone()),
            _ => self.sum::<Lanes>(self.blocks[block].clone()),
        }
    }
}

impl Margins {
    fn sum<V: Vector>(&self, rows: Range<usize>) -> (Tables, f64) {
        let CellMatrix { layer, multipliers, row_sizes, column_sizes, .. } = &self.matrix;
        let (width, ys) = (multipliers.width, multipliers.values(layer.other()));
        let mut columns = Columns::<V>::new(ys, column_sizes);
        let (mut counts, mut log_normaliser) = (vec![0.0; rows.len() * width], 0.0);
        let mut scaled = vec![0.0; BATCH * width];
        let mut sums = vec![0.0; columns.values.len() * V::LANES];
        let log_weights = columns.log_sum(&columns.weights);
        for (index, (row, counts)) in rows.clone().zip(counts.chunks_exact_mut(width)).enumerate() {
            let (x, slot) = (multipliers.of(*layer, row), index % BATCH);
            with_width!(width, sum_row(x, &mut columns, slot, counts));
            let own = &mut scaled[slot * width..][..width];
            own.iter_mut().zip(x).for_each(|(own, x)| *own = row_sizes[row] * x);
            match &self.purpose {
                Purpose::Check => {
                    log_normaliser +=
                        row_sizes[row] * (log_weights - columns.log_sum(&columns.shares[slot]));
                }
                Purpose::Scale { counts: observed, .. } => {
                    let ratios = observed[row * width..].iter().zip(&*counts);
                    let terms = own.iter_mut().zip(ratios).filter(|(own, _)| **own > 0.0);
                    terms.for_each(|(own, (observed, expected))| *own *= observed / expected);
                }
            }
            let last = row + 1 == rows.end;
            if slot + 1 == BATCH || last {
                scaled[(slot + 1) * width..].fill(0.0);
                with_width!(width, add_rows(&scaled, &mut columns));
            }
            if (index + 1) % (BATCH * RUN) == 0 || last {
                columns.empty_into(&mut sums);
            }
        }
        let mut table = ys.to_vec();
        for (column, own) in table.chunks_exact_mut(width).enumerate() {
            let (vector, lane) = (column / V::LANES, column % V::LANES);
            let weight = columns.weights[vector].lane(lane);
            for (state, own) in own.iter_mut().enumerate() {
                *own *= sums[(vector * width + state) * V::LANES + lane] / weight;
            }
        }
        ([counts, table], log_normaliser)
    }
}

/// Lanes of either precision.
trait Vector:
    bytemuck::Pod + Default + Add<Output = Self> + Mul<Output = Self> + Div<Output = Self>
{
    const LANES: usize;
    fn new(lane: impl Fn(usize) -> f64) -> Self;
    fn lane(self, lane: usize) -> f64;
    /// Two partial sums of the lanes.
    fn widened(self) -> Lanes;
}

impl Vector for Lanes {
    const LANES: usize = 2;
    #[inline(always)]
    fn new(lane: impl Fn(usize) -> f64) -> Self {
        Self::from_array([lane(0), lane(1)])
    }
    #[inline(always)]
    fn lane(self, lane: usize) -> f64 {
        self.as_array()[lane]
    }
    #[inline(always)]
    fn widened(self) -> Lanes {
        self
    }
}

impl Vector for f32x4 {
    const LANES: usize = 4;
    #[inline(always)]
    fn new(lane: impl Fn(usize) -> f64) -> Self {
        Self::from_array([lane(0) as f32, lane(1) as f32, lane(2) as f32, lane(3) as f32])
    }
    #[inline(always)]
    fn lane(self, lane: usize) -> f64 {
        self.as_array()[lane].into()
    }
    #[inline(always)]
    fn widened(self) -> Lanes {
        let [a, b, c, d] = self.to_array();
        Lanes::from_array([(a + c).into(), (b + d).into()])
    }
}

/// The columns, several to a vector. The last is repeated to fill its vector, and shares its weight.
struct Columns<V> {
    /// For each vector of columns, one vector for each state.
    values: Vec<V>,
    weights: Vec<V>,
    /// `weight / Z` in each row of the batch.
    shares: [Vec<V>; BATCH],
    /// `Σ x weight / Z` over the latest rows, laid out like `values`.
    sums: Vec<V>,
}

impl<V: Vector> Columns<V> {
    fn new(ys: &[f64], sizes: &[f64]) -> Self {
        let (width, last) = (ys.len() / sizes.len(), sizes.len() - 1);
        let copies = (V::LANES - last % V::LANES) as f64;
        let (mut values, mut weights) = (Vec::new(), Vec::new());
        for first in (0..sizes.len()).step_by(V::LANES) {
            let column = |lane: usize| last.min(first + lane);
            values.extend((0..width).map(|state| V::new(|lane| ys[column(lane) * width + state])));
            weights.push(V::new(|lane| match column(lane) {
                column if column == last => sizes[last] / copies,
                column => sizes[column],
            }));
        }
        let sums = vec![V::default(); values.len()];
        Self { values, shares: from_fn(|_| weights.clone()), weights, sums }
    }

    /// `Σ weight ln(value)`, which only double precision gives.
    fn log_sum(&self, values: &[V]) -> f64 {
        let doubles = [values, &self.weights].map(bytemuck::cast_slice);
        if V::LANES == 2 { log_sum(doubles[0], doubles[1]) } else { f64::NAN }
    }

    fn empty_into(&mut self, sums: &mut [f64]) {
        for (part, sums) in self.sums.iter_mut().zip(sums.chunks_exact_mut(V::LANES)) {
            (0..V::LANES).for_each(|lane| sums[lane] += part.lane(lane));
            *part = V::default();
        }
    }
}

fn sum_row<const W: usize>(
    x: &[f64],
    columns: &mut Columns<impl Vector>,
    slot: usize,
    out: &mut [f64],
) {
    let Columns { values, weights, shares, .. } = columns;
    let (own, ys) =
        (from_fn::<_, W, _>(|state| Vector::new(|_| x[state])), values.as_chunks::<W>().0);
    // Two loops keep each one's vectors in registers.
    for ((y, &weight), share) in ys.iter().zip(&*weights).zip(&mut shares[slot]) {
        *share = weight / (1..W).fold(y[0] * own[0], |sum, state| sum + y[state] * own[state]);
    }
    let mut totals = [Lanes::ZERO; W];
    for (ys, shares) in ys.chunks(RUN).zip(shares[slot].chunks(RUN)) {
        let mut sums = own.map(|_| Default::default());
        for (y, &share) in ys.iter().zip(shares) {
            (0..W).for_each(|state| sums[state] = y[state] * share + sums[state]);
        }
        (0..W).for_each(|state| totals[state] += sums[state].widened());
    }
    (0..W).for_each(|state| out[state] = x[state] * total(totals[state]));
}

fn add_rows<const W: usize>(xs: &[f64], columns: &mut Columns<impl Vector>) {
    let xs: [[_; BATCH]; W] = from_fn(|state| from_fn(|row| Vector::new(|_| xs[row * W + state])));
    let [a, b, c, d] = &columns.shares;
    let shares = a.iter().zip(b).zip(c.iter().zip(d));
    for (sums, ((&a, &b), (&c, &d))) in columns.sums.as_chunks_mut::<W>().0.iter_mut().zip(shares) {
        for (sum, x) in sums.iter_mut().zip(&xs) {
            *sum = *sum + ((a * x[0] + b * x[1]) + (c * x[2] + d * x[3]));
        }
    }
}
