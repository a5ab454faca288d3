//! Inner products of rows of probabilities, from a few coordinates and with a proven error.
//!
//! A model's rows lie close to a small subspace. With `u` a row's coordinates in an orthonormal
//! basis and `r` the norm of the residual, an inner product is `u·u'` to within `r r'`.

use super::matrix::MatrixReader;
use super::{CellMatrix, extend_basis};
use crate::network::States;
use crate::runner::Task;
use crate::simd::{Lanes, dot, pack, total, unpack};
use crate::{Result, Runner};
use serde::{Deserialize, Serialize};
use std::ops::Range;

/// The columns fall into this many bands for the bound on sums of squares.
pub(crate) const BANDS: usize = 8;
/// The last band is the first, most active, columns: this many.
pub(crate) const HEAD: usize = 8;

/// One row at low rank. The row is the chance of each of some sets of states in each column.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct LowRankRow {
    pub coordinates: Vec<f64>,
    /// The squared norms of the row and of its part outside the basis.
    pub square: f64,
    pub residual: f64,
    /// For each band, `sqrt(Σ g²)`, where `g` is a column's sum of squared chances.
    pub peaks: [f64; BANDS],
}

/// A low-rank approximation of every class's rows, in one shared basis.
#[derive(Serialize, Deserialize)]
pub(crate) struct Sketch {
    matrix: CellMatrix,
    /// Each view lists the sets of states that make up a row. All have the same length.
    views: Vec<Vec<States>>,
    basis: Vec<Vec<f64>>,
    blocks: Vec<Range<usize>>,
}

impl Sketch {
    /// A sketch with no basis yet.
    pub fn new(matrix: CellMatrix, views: Vec<Vec<States>>) -> Self {
        Self { matrix, views, basis: Vec::new(), blocks: Vec::new() }
    }

    /// Adds up to `most` vectors to the basis, until no more than `tolerance` of the squared norm
    /// of any of these classes is left outside it.
    pub fn extend(&mut self, classes: &[usize], most: usize, tolerance: f64) {
        let mut rows = WeightedRows::new(&self.matrix);
        let mut basis: Vec<Vec<Lanes>> =
            self.basis.iter().map(|vector| pack(vector.iter().copied())).collect();
        let mut pool = Vec::new();
        for &class in classes {
            for view in &self.views {
                let mut row = Vec::new();
                rows.fill(class, view, &mut row);
                pool.push(row);
            }
        }
        extend_basis(&mut basis, pool, self.basis.len() + most, tolerance);
        self.basis = basis.iter().map(|vector| unpack(vector).to_vec()).collect();
    }

    /// For each class of the other layer, the vector whose inner product with a row's coordinates is
    /// about that row's chance there. Each view must have one set.
    pub fn columns(&self) -> impl Iterator<Item = Vec<f64>> {
        let sizes = self.matrix.column_sizes.iter().enumerate();
        sizes.map(|(column, size)| {
            self.basis.iter().map(|vector| vector[column] / size.sqrt()).collect()
        })
    }

    /// Each class's low-rank row in each view, class by class.
    pub async fn low_rank_rows(&mut self, runner: &Runner) -> Result<Vec<LowRankRow>> {
        let cost = (self.views.len() * self.views[0].len() * (self.basis.len() + 8)) as f64 * 0.15;
        // Each block lays out the basis afresh, so it needs many rows.
        let most = 1 << (self.matrix.rows() / 32).clamp(1, 256).ilog2();
        self.blocks = self.matrix.split(cost / self.matrix.multipliers.width as f64, most);
        Ok(runner.map(self).await?.concat())
    }
}

impl Task for Sketch {
    type Output = Vec<LowRankRow>;

    fn blocks(&self) -> usize {
        self.blocks.len()
    }

    fn worth_copying(&self) -> bool {
        self.matrix.worth_copying()
    }

    fn run(&self, block: usize) -> Vec<LowRankRow> {
        // Several rows at once share each stretch of the basis while it is in the cache.
        const BATCH: usize = 8;
        const STRETCH: usize = 256;
        let mut reader = WeightedRows::new(&self.matrix);
        let basis: Vec<Vec<Lanes>> =
            self.basis.iter().map(|vector| pack(vector.iter().copied())).collect();
        let jobs: Vec<_> = self.blocks[block]
            .clone()
            .flat_map(|class| self.views.iter().map(move |view| (class, view)))
            .collect();
        let (mut low_rank, mut rows) = (Vec::new(), [const { Vec::new() }; BATCH]);
        for batch in jobs.chunks(BATCH) {
            let first = low_rank.len();
            for (&(class, view), row) in batch.iter().zip(&mut rows) {
                let peaks = reader.fill(class, view, row);
                low_rank.push(LowRankRow {
                    coordinates: vec![0.0; basis.len()],
                    square: dot(row, row),
                    residual: 0.0,
                    peaks,
                });
            }
            let length = rows[0].len();
            rows.iter_mut().for_each(|row| row.resize(length, Lanes::ZERO));
            for stretch in
                (0..length).step_by(STRETCH).map(|start| start..length.min(start + STRETCH))
            {
                for (k, vector) in basis.iter().enumerate() {
                    let products = dots(
                        &vector[stretch.clone()],
                        rows.each_ref().map(|row| &row[stretch.clone()]),
                    );
                    low_rank[first..]
                        .iter_mut()
                        .zip(products)
                        .for_each(|(low, product)| low.coordinates[k] += product);
                }
            }
        }
        for low in &mut low_rank {
            low.residual =
                (low.square - low.coordinates.iter().map(|u| u * u).sum::<f64>()).max(0.0);
        }
        low_rank
    }
}

/// Rows scaled by the root of each column's weight, so that plain inner products sum over nodes.
struct WeightedRows<'a> {
    reader: MatrixReader<'a>,
    roots: Vec<Lanes>,
    squares: Vec<Lanes>,
}

impl<'a> WeightedRows<'a> {
    fn new(matrix: &'a CellMatrix) -> Self {
        Self {
            reader: matrix.reader(),
            roots: pack(matrix.column_sizes.iter().map(|size| size.sqrt())),
            squares: Vec::new(),
        }
    }

    /// Writes a row, and gives its peaks. Bands double in length, as activity falls.
    fn fill(&mut self, class: usize, view: &[States], row: &mut Vec<Lanes>) -> [f64; BANDS] {
        let pairs = self.roots.len();
        self.reader.fill(class, view, row);
        self.squares.clear();
        self.squares.resize(pairs, Lanes::ZERO);
        for chances in row.chunks_exact_mut(pairs) {
            for ((chance, &root), square) in
                chances.iter_mut().zip(&self.roots).zip(&mut self.squares)
            {
                *square += *chance * *chance * root;
                *chance *= root;
            }
        }
        let end = |band: usize| match BANDS - band {
            0 => 0,
            1 => pairs.min(HEAD / 2),
            _ => (pairs >> band).max(HEAD / 2).min(pairs),
        };
        std::array::from_fn(|band| {
            let squares = &self.squares[end(band + 1)..end(band)];
            dot(squares, squares).sqrt()
        })
    }
}

fn dots<const N: usize>(vector: &[Lanes], rows: [&[Lanes]; N]) -> [f64; N] {
    let (rows, mut sums) = (rows.map(|row| &row[..vector.len()]), [Lanes::ZERO; N]);
    for (at, &value) in vector.iter().enumerate() {
        (0..N).for_each(|k| sums[k] += value * rows[k][at]);
    }
    sums.map(total)
}
