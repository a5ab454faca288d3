//! Bounds on the sums `Σ q` and `Σ q²` of every pair, for the screen.

use super::Matching;
use super::bound::Trials;
use crate::model::sketch::{BANDS, LowRankRow, Sketch};
use crate::model::{CellMatrix, chebyshev_rows};
use crate::network::{Cell, Rows};
use crate::simd::{dot32, unpack};
use crate::{Result, Runner};
use serde::{Deserialize, Serialize};
use std::sync::Arc;

/// The size of the basis. A larger one would pass few fewer pairs to the exact test.
const RANK: usize = 16;
/// The relative allowance for single precision: 67 times its unit roundoff `u = 2^-24`.
///
/// - Under a mask, `q` sums at most 63 products of rounded chances, which costs `(3 + 62) u`.
///   Rounding and scaling `Σ q` cost `2 u` more. `Σ q²` has twice the error, and twice the allowance.
/// - A product of two [`Factor`]s is off by at most `12 u |row| |row'|`: 3 for each term, 5 for the
///   depth of the sum, and 4 for the residuals. Each squared residual is raised by
///   `ROUNDING |row|²`, which by Cauchy-Schwarz raises their product by `ROUNDING |row| |row'|` or more.
const ROUNDING: f32 = 4e-6;

/// A class's [`LowRankRow`], in single precision.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) struct Factor {
    coordinates: [f32; RANK],
    peaks: [f32; BANDS],
    residual: f32,
}

impl Factor {
    fn new(row: &LowRankRow) -> Self {
        Self {
            coordinates: std::array::from_fn(|k| row.coordinates.get(k).map_or(0.0, |&u| u as f32)),
            peaks: row.peaks.map(|peak| peak as f32 * (1.0 + ROUNDING)),
            residual: (row.residual + f64::from(ROUNDING) * row.square).sqrt() as f32,
        }
    }

    /// Both bounds are Cauchy-Schwarz: on the parts outside the basis, and within each band.
    #[inline]
    pub fn with(&self, other: &Self) -> Trials {
        Trials {
            mean: dot32(&self.coordinates, &other.coordinates) - self.residual * other.residual,
            squares: dot32(&self.peaks, &other.peaks),
        }
    }
}

/// Where the bounds come from.
#[derive(Serialize, Deserialize)]
pub(super) enum Means {
    /// Every cell is random: each class's factor, `views` to a class. The last view is a partner's.
    Sketched { factors: Vec<Factor>, views: usize },
    /// Only rated cells are random.
    Masked(MaskedMeans),
}

impl Means {
    pub async fn new(matrix: CellMatrix, matching: &Matching, runner: &Runner) -> Result<Self> {
        if let Some(rows) = matrix.mask.clone() {
            return Ok(Self::Masked(MaskedMeans::new(&matrix, rows, matching)));
        }
        let mut views = vec![
            matching.sets.clone(),
            (0..matching.sets.len()).map(|set| matching.sets[matching.partner(set)]).collect(),
        ];
        views.dedup();
        let count = views.len();
        let classes = chebyshev_rows(matrix.rows(), 3 * RANK);
        let mut sketch = Sketch::new(matrix, views);
        sketch.extend(&classes, RANK, 1e-5);
        Ok(Self::Sketched {
            factors: sketch.low_rank_rows(runner).await?.iter().map(Factor::new).collect(),
            views: count,
        })
    }

    /// The bound on two classes' `Σ q²` over the columns past the head, where there is one.
    pub fn squares_past_head(&self, [own, other]: [u32; 2]) -> f32 {
        let Self::Sketched { factors, views } = self else { return f32::INFINITY };
        let mut peaks = factors[own as usize * views + views - 1].peaks;
        peaks[BANDS - 1] = 0.0;
        dot32(&peaks, &factors[other as usize * views].peaks)
    }
}

/// The chances in each rated cell, from which the sums follow at the cost of the shared cells.
#[derive(Serialize, Deserialize)]
pub(super) struct MaskedMeans {
    rows: Arc<Rows<Cell>>,
    columns: Rows<Cell>,
    /// The chance of each set in each cell of `columns`.
    chances: Vec<f32>,
    matching: Matching,
}

impl MaskedMeans {
    fn new(matrix: &CellMatrix, rows: Arc<Rows<Cell>>, matching: &Matching) -> Self {
        let (columns, sets) = (rows.transposed(matrix.column_sizes.len()), matching.sets.len());
        let mut next: Vec<usize> =
            (0..columns.len()).map(|column| columns.span(column).start).collect();
        let (mut chances, mut reader, mut p) =
            (vec![0.0; columns.values().len() * sets], matrix.reader(), Vec::new());
        for row in 0..rows.len() {
            reader.fill(row, &matching.sets, &mut p);
            let p = unpack(&p);
            for (at, cell) in rows[row].iter().enumerate() {
                (0..sets).for_each(|set| {
                    chances[next[cell.node()] * sets + set] = p[set * (p.len() / sets) + at] as f32
                });
                next[cell.node()] += 1;
            }
        }
        Self { rows, columns, chances, matching: matching.clone() }
    }

    /// For each of a node's cells, the earlier nodes that share it, and where their chances start.
    fn sharers(&self, node: usize) -> impl Iterator<Item = (&[Cell], usize)> {
        self.rows[node].iter().map(move |cell| {
            let column = &self.columns[cell.node()];
            (
                &column[..column.partition_point(|other| other.node() < node)],
                self.columns.span(cell.node()).start,
            )
        })
    }

    /// The cost of [`with_sums`](Self::with_sums).
    pub fn cost(&self, node: usize) -> f64 {
        self.sharers(node)
            .map(|(others, _)| (others.len() * (self.matching.sets.len() + 2)) as f64)
            .sum()
    }

    /// Calls `visit` with the trials of `node` and any earlier one. `sums` has zeros for each node,
    /// and is left so.
    pub fn with_sums(
        &self,
        node: usize,
        sums: &mut [[f64; 2]],
        visit: impl FnOnce(&dyn Fn(usize) -> Trials),
    ) {
        let (sets, mut own, mut shared) = (self.matching.sets.len(), Vec::new(), 0);
        for (others, start) in self.sharers(node) {
            own.clear();
            own.extend((0..sets).map(|set| {
                self.chances[(start + others.len()) * sets + self.matching.partner(set)]
            }));
            for (other, chances) in
                others.iter().zip(self.chances[start * sets..].chunks_exact(sets))
            {
                let q = f64::from(own.iter().zip(chances).map(|(a, b)| a * b).sum::<f32>());
                let [mean, squares] = &mut sums[other.node()];
                (*mean, *squares) = (*mean + q, *squares + q * q);
            }
            shared += others.len();
        }
        visit(&|other| Trials {
            mean: sums[other][0] as f32 * (1.0 - ROUNDING),
            squares: sums[other][1] as f32 * (1.0 + 2.0 * ROUNDING),
        });
        if shared > node {
            sums[..node].fill([0.0; 2]);
        } else {
            self.sharers(node)
                .flat_map(|(others, _)| others)
                .for_each(|other| sums[other.node()] = [0.0; 2]);
        }
    }
}
