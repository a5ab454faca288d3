//! A few dozen numbers for each row, from which a pair's mean overlap and its bands follow.
//!
//! The mean is `Σ p p' - Σ g g'` over the columns, with `g = p (1 - p) / √d`. Rows of `p`, and of
//! `g`, lie close to a small subspace. With `u` a row's coordinates in an orthonormal basis and `r`
//! the norm of what is left, an inner product is `u·u'` to within `r r'`.
//!
//! The coordinates are fitted by least squares on `m` columns sampled by their leverage, so the cost
//! is linear in the rows. That adds an error of about `(r |u'| + r' |u|) / √m`.

use super::columns::{BANDS, Columns};
use crate::model::{chebyshev_rows, extend_basis, systematic_sample};
use crate::runner::{Task, split};
use crate::simd::single::{products, total};
use crate::simd::{Lanes, add_scaled, dot, pack, unpack};
use crate::{Result, Runner};
use serde::{Deserialize, Serialize};
use std::ops::Range;

/// The fewest columns sampled. A row with `k` positive ratings needs its mean overlap to within
/// `1/√k` of itself, so the sample grows with the largest `k`.
const FEWEST_COLUMNS: usize = 384;
/// Bands are too coarse for a row if it keeps less than this share of the variance that they give it.
const LEAST_VARIANCE: f64 = 0.85;

/// The numbers of every row class.
#[derive(Serialize, Deserialize)]
pub(super) struct Factors {
    /// The quads of coordinates of `p` and of `g`.
    pub ranks: [usize; 2],
    /// `1 / √m`, or 0 if every column was read.
    pub sampling_error: f32,
    values: Vec<[f32; 4]>,
}

/// One row's numbers.
#[derive(Clone, Copy)]
pub(super) struct RowFactors<'a> {
    /// Those of `p`, and then those of `g`.
    pub coordinates: &'a [[f32; 4]],
    /// The mean `p` in each band.
    pub bands: &'a [[f32; 4]; BANDS / 4],
    /// `r` and `|u|`, of `p` and then of `g`. The first is huge if bands are too coarse for the row.
    pub norms: [f32; 4],
}

impl Factors {
    pub async fn new(columns: &Columns, most_likes: usize, runner: &Runner) -> Result<Self> {
        let task = Factorise::new(columns, (most_likes / 4).max(FEWEST_COLUMNS));
        let sampled = task.sample.len() < columns.classes.len();
        Ok(Self {
            ranks: task.bases.each_ref().map(|basis| basis.vectors.len().div_ceil(4)),
            sampling_error: if sampled { 1.0 / (task.sample.len() as f32).sqrt() } else { 0.0 },
            values: runner.map(&task).await?.concat(),
        })
    }

    #[inline(always)]
    pub fn row(&self, class: usize) -> RowFactors<'_> {
        let rank = self.ranks[0] + self.ranks[1];
        let stride = rank + BANDS / 4 + 1;
        let (coordinates, rest) = self.values[class * stride..][..stride].split_at(rank);
        let bands = rest.first_chunk().expect("the stride has room for the bands");
        RowFactors { coordinates, bands, norms: rest[BANDS / 4] }
    }
}

/// An orthonormal basis on all columns, as the sampled columns see it: `B = Q R`.
#[derive(Serialize, Deserialize)]
struct Basis {
    /// The columns of `Q`.
    vectors: Vec<Vec<[f32; 4]>>,
    /// The columns of `R`, down to the diagonal.
    triangle: Vec<Vec<f64>>,
}

impl Basis {
    /// `scales` turn a vector's entry at each sampled position into that of a row on the sample.
    fn new(basis: &[Vec<Lanes>], sample: &[usize], scales: &[f64]) -> Self {
        let (mut vectors, mut triangle) = (Vec::<Vec<Lanes>>::new(), Vec::new());
        for whole in basis {
            let mut vector = pack(sample.iter().zip(scales).map(|(&at, s)| unpack(whole)[at] * s));
            let mut column: Vec<f64> = vectors.iter().map(|other| dot(other, &vector)).collect();
            vectors
                .iter()
                .zip(&column)
                .for_each(|(other, part)| add_scaled(&mut vector, -part, other));
            let norm = dot(&vector, &vector).sqrt().max(1e-9);
            vector.iter_mut().for_each(|value| *value /= Lanes::splat(norm));
            column.push(norm);
            vectors.push(vector);
            triangle.push(column);
        }
        let single = |vector: &Vec<Lanes>| quads(unpack(vector).iter().map(|&value| value as f32));
        Self { vectors: vectors.iter().map(single).collect(), triangle }
    }

    /// A row's coordinates, and the norm of what they leave.
    fn fit(&self, row: &[[f32; 4]]) -> (Vec<f64>, f64) {
        let mut u: Vec<f64> = self.vectors.iter().map(|vector| long_dot(vector, row)).collect();
        let left = long_dot(row, row) - u.iter().map(|part| part * part).sum::<f64>();
        for (k, column) in self.triangle.iter().enumerate().rev() {
            u[k] /= column[k];
            (0..k).for_each(|above| u[above] -= column[above] * u[k]);
        }
        (u, left.max(0.0).sqrt())
    }
}

/// Short stretches keep the rounding error near that of one product, and several sums under way.
#[inline(always)]
fn long_dot(a: &[[f32; 4]], b: &[[f32; 4]]) -> f64 {
    let ((a, a_rest), (b, b_rest)) = (a.as_chunks::<16>(), b.as_chunks::<16>());
    let mut sum = f64::from(total(products(a_rest, b_rest)));
    for (a, b) in a.iter().zip(b) {
        sum += f64::from(total(products(&a[..8], &b[..8]) + products(&a[8..], &b[8..])));
    }
    sum
}

/// Packs numbers in fours, padding with zero.
fn quads(values: impl Iterator<Item = f32>) -> Vec<[f32; 4]> {
    let mut values: Vec<f32> = values.collect();
    values.resize(values.len().next_multiple_of(4), 0.0);
    values.as_chunks().0.to_vec()
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Factorise {
    columns: Columns,
    /// The positions of the sampled columns, the roots of their weights, and each one's `1 / √d`.
    sample: Vec<usize>,
    roots: Vec<f64>,
    inverse_deviations: Vec<f64>,
    bases: [Basis; 2],
    /// For each band and vector of the first basis, what the sample misses of its sum.
    band_corrections: Vec<Vec<f64>>,
    blocks: Vec<Range<usize>>,
}

impl Factorise {
    fn new(columns: &Columns, wanted: usize) -> Self {
        let Columns { matrix, sizes, variances, positive, bands, .. } = columns;
        // Sparse rows span one dimension for each positive level, and saturation adds more.
        let levels = positive.iter().count();
        let ranks = [11 + 3 * levels / 2, 4 + levels].map(|rank| rank.next_multiple_of(4));
        // A column with less variance than this is all but fixed, and adds next to nothing.
        let inverse_deviations: Vec<f64> =
            variances.iter().map(|d| 1.0 / d.max(0.05).sqrt()).collect();
        let roots: Vec<f64> = sizes.iter().map(|size| size.sqrt()).collect();
        let (lane_roots, lane_inverses) =
            (pack(roots.iter().copied()), pack(inverse_deviations.iter().copied()));
        let (mut reader, mut p) = (columns.reader(0..sizes.len()), Vec::new());
        let mut pools = [Vec::new(), Vec::new()];
        for class in chebyshev_rows(matrix.rows(), 3 * ranks[0]) {
            reader.read(class, &mut p);
            let weighted: Vec<Lanes> =
                p.iter().zip(&lane_roots).map(|(&p, &root)| p * root).collect();
            let g = (0..p.len()).map(|at| weighted[at] * (1.0 - p[at]) * lane_inverses[at]);
            pools[1].push(g.collect());
            pools[0].push(weighted);
        }
        let mut bases = [Vec::new(), Vec::new()];
        for ((basis, pool), rank) in bases.iter_mut().zip(pools).zip(ranks) {
            extend_basis(basis, pool, rank, 1e-7);
        }
        let mut leverages = vec![0.0; sizes.len()];
        for vector in bases.iter().flatten() {
            leverages.iter_mut().zip(unpack(vector)).for_each(|(sum, value)| *sum += value * value);
        }
        let (sample, factors): (Vec<usize>, Vec<f64>) =
            systematic_sample(&leverages, wanted).into_iter().unzip();
        let mut missed = roots.clone();
        sample.iter().zip(&factors).for_each(|(&at, factor)| missed[at] *= 1.0 - factor);
        let correction = |band: &Range<usize>| {
            let sum =
                |vector: &Vec<Lanes>| band.clone().map(|at| unpack(vector)[at] * missed[at]).sum();
            bases[0].iter().map(sum).collect()
        };
        let scales: Vec<f64> = factors.iter().map(|factor| factor.sqrt()).collect();
        let cost = (sample.len() * (matrix.multipliers.width + ranks[0] / 2)) as f64 * 0.3;
        Self {
            columns: columns.clone(),
            roots: sample.iter().zip(&scales).map(|(&at, scale)| roots[at] * scale).collect(),
            inverse_deviations: sample.iter().map(|&at| inverse_deviations[at]).collect(),
            band_corrections: bands.iter().map(correction).collect(),
            bases: bases.each_ref().map(|basis| Basis::new(basis, &sample, &scales)),
            blocks: split(std::iter::repeat_n(cost, matrix.rows()), 64),
            sample,
        }
    }

    /// Writes the weighted rows of `p` and `g`, and gives the sum of `p` in each band.
    fn weigh(
        &self,
        p: &[f64],
        ends: &[usize; BANDS],
        rows: &mut [Vec<[f32; 4]>; 2],
    ) -> [f64; BANDS] {
        let [own, g] = rows.each_mut().map(|row| &mut row.as_flattened_mut()[..self.roots.len()]);
        let (mut sums, mut start) = ([0.0; BANDS], 0);
        for (sum, &end) in sums.iter_mut().zip(ends) {
            for at in start..end {
                let weighted = p[at] * self.roots[at];
                own[at] = weighted as f32;
                g[at] = (weighted * (1.0 - p[at]) * self.inverse_deviations[at]) as f32;
                *sum += weighted * self.roots[at];
            }
            start = end;
        }
        sums
    }
}

impl Task for Factorise {
    type Output = Vec<[f32; 4]>;

    fn blocks(&self) -> usize {
        self.blocks.len()
    }

    fn run(&self, block: usize) -> Self::Output {
        let (mut reader, mut p) = (self.columns.reader(self.sample.iter().copied()), Vec::new());
        let [sizes, _] = self.columns.band_totals();
        let ends = self
            .columns
            .bands
            .each_ref()
            .map(|band| self.sample.partition_point(|&at| at < band.end));
        let mut rows = [(); 2].map(|()| vec![[0.0; 4]; self.sample.len().div_ceil(4)]);
        let mut out = Vec::new();
        for class in self.blocks[block].clone() {
            let sums = self.weigh(reader.read(class, &mut p), &ends, &mut rows);
            let fits = [0, 1].map(|k| self.bases[k].fit(&rows[k]));
            let [norm, g_norm] =
                fits.each_ref().map(|fit| fit.0.iter().map(|u| u * u).sum::<f64>().sqrt());
            let (mut count, mut banded_variance, mut means) = (0.0, 0.0, [0.0; BANDS]);
            for band in (0..BANDS).filter(|&band| sizes[band] > 0.0) {
                let missed = fits[0].0.iter().zip(&self.band_corrections[band]).map(|(u, c)| u * c);
                let size = f64::from(sizes[band]);
                let mean = ((sums[band] + missed.sum::<f64>()) / size).clamp(0.0, 1.0);
                count += size * mean;
                banded_variance += size * mean * (1.0 - mean);
                means[band] = mean as f32;
            }
            let variance = count - norm * norm - fits[0].1 * fits[0].1;
            let coarse = variance < LEAST_VARIANCE * banded_variance - 1e-3;
            for (u, _) in &fits {
                out.extend(quads(u.iter().map(|&u| u as f32)));
            }
            out.extend(means.as_chunks::<4>().0);
            let left = if coarse { 1e15 } else { fits[0].1 };
            out.push([left, norm, fits[1].1, g_norm].map(|value| value as f32));
        }
        out
    }
}
