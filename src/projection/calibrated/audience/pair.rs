//! One pair's test: over the bands where they are accurate enough, and else over every column.

use super::columns::{BANDS, Columns, RowReader};
use super::factors::{Factors, RowFactors};
use super::saddlepoint::{Overlap, TwoByTwo};
use crate::projection::calibrated::root_at_most;
use crate::projection::selection::Cutoff;
use crate::simd::Clamp;
use crate::simd::Lanes;
use crate::simd::single::{Quad, products, total};

/// A pair's `z` or, where that is below the cutoff, a bound on it.
#[derive(Clone, Copy, Default)]
pub(super) struct ZScore {
    pub z: f32,
    pub mean: f32,
}

/// The most that a pair's `z` can be. Given both rows' counts, an overlap is near enough a sum of
/// Bernoulli trials, whose `z` is at most the bound on the root. The margin covers the difference.
#[inline(always)]
fn z_at_most(deviation: f32, variance: f32) -> f32 {
    root_at_most(Quad::splat(deviation), Quad::splat(variance), Quad::ONE).as_array()[0] * 1.02
        + 0.05
}

/// One row, made ready to meet the others.
pub(super) struct Banded<'a> {
    factors: &'a Factors,
    /// Each band's number of columns, and their `1 / d`.
    sizes: [f32; BANDS],
    precisions: [f32; BANDS],
    /// The row's coordinates, with those of `g` negated.
    coordinates: Vec<[f32; 4]>,
    bands: [f32; BANDS],
    /// For each band `n p`, `n v` and `n v / d`, with `v = p (1 - p)`.
    weighted: [[Quad; 3]; BANDS / 4],
    /// What each of another row's norms adds to the error of the mean.
    errors: Quad,
}

impl<'a> Banded<'a> {
    pub fn new(factors: &'a Factors, columns: &Columns) -> Self {
        let [sizes, precisions] = columns.band_totals();
        let (bands, weighted, errors) = Default::default();
        Self { factors, sizes, precisions, coordinates: Vec::new(), bands, weighted, errors }
    }

    pub fn seek(&mut self, class: usize) {
        let RowFactors { coordinates, bands, norms: [r, u, g_r, g_u] } = self.factors.row(class);
        self.coordinates.clear();
        self.coordinates.extend(coordinates);
        let g = self.coordinates[self.factors.ranks[0]..].as_flattened_mut();
        g.iter_mut().for_each(|value| *value = -*value);
        self.bands.copy_from_slice(bands.as_flattened());
        self.weighted = std::array::from_fn(|at| {
            let [p, n, precision] = [&self.bands, &self.sizes, &self.precisions]
                .map(|values| Quad::from_array(values.as_chunks().0[at]));
            [n * p, n * p * (1.0 - p), n * p * (1.0 - p) * precision]
        });
        // The small term lets the other row's mark of coarseness through.
        let e = self.factors.sampling_error;
        self.errors = Quad::from_array([r + e * u + 1e-9, e * r, g_r + e * g_u, e * g_r]);
    }

    /// Tests the pair with a row of another class, unless the bands cannot.
    #[inline(always)]
    pub fn test(&self, class: usize, observed: u32, lower: bool, cutoff: Cutoff) -> Option<ZScore> {
        let other = self.factors.row(class);
        let mean = total(products(&self.coordinates, other.coordinates));
        let error = total(self.errors * Quad::from_array(other.norms));
        let excess = observed as f32 - mean;
        let deviation = if lower { excess.abs() } else { excess } - 0.5 + error;
        if deviation <= 0.0 {
            return Some(ZScore { z: 0.0, mean });
        }
        let mut sums = [Quad::ZERO; 3];
        for (own, &q) in self.weighted.iter().zip(other.bands) {
            let q = Quad::from_array(q);
            let v = q * (1.0 - q);
            sums = [sums[0] + own[0] * q, sums[1] + own[1] * v, sums[2] + own[2] * v];
        }
        // The bands miss `gap` of the mean, which a coupling common to all of them makes up.
        let (gap, variances) = (mean - total(sums[0] - sums[2]), total(sums[1]));
        // Each cell keeps at least `1 - |coupling|` of its chance under independence, and so the
        // table's variance given its margins, a harmonic sum of the cells, keeps as much.
        let least_variance = total(sums[1] - sums[2]) - gap.abs() - error;
        let bound = z_at_most(deviation, least_variance);
        if !cutoff.admits(bound) {
            return Some(ZScore { z: bound, mean });
        }
        self.saddlepoint(other, observed, f64::from(gap / variances.max(1e-30)), error, cutoff)
    }

    fn saddlepoint(
        &self,
        other: RowFactors,
        observed: u32,
        coupling: f64,
        error: f32,
        cutoff: Cutoff,
    ) -> Option<ZScore> {
        if error > 1e3 {
            return None;
        }
        let mut tables =
            [TwoByTwo::new(Lanes::ZERO, Lanes::ZERO, Lanes::ZERO, Lanes::ZERO); BANDS / 2];
        for (at, table) in tables.iter_mut().enumerate() {
            let lanes = |v: &[f32]| Lanes::from_array([v[2 * at].into(), v[2 * at + 1].into()]);
            let (p, q) = (lanes(&self.bands), lanes(other.bands.as_flattened()));
            *table = TwoByTwo::new(p, q, coupling - lanes(&self.precisions), lanes(&self.sizes));
        }
        let overlap = Overlap::new(&tables);
        let (z, mean) = (overlap.z(observed) as f32, overlap.mean() as f32);
        // An error in the mean moves `z² / 2` by itself times `deviation / variance`.
        let tilt = ((observed as f32 - mean).abs() + error) / overlap.variance as f32;
        let z_error = error * tilt / z.max(1.0);
        let accurate =
            z_error <= 0.03 + 0.015 * z || (z_error < 1.0 && !cutoff.admits(z + z_error));
        accurate.then_some(ZScore { z, mean })
    }
}

/// The same test with a table for each class of columns.
pub(super) struct Unbanded<'a> {
    reader: RowReader<'a>,
    sizes: Vec<Lanes>,
    variances: Vec<Lanes>,
    /// The two rows last read, with their classes.
    rows: [(usize, Vec<Lanes>); 2],
    tables: Vec<TwoByTwo>,
}

impl<'a> Unbanded<'a> {
    pub fn new(columns: &'a Columns) -> Self {
        let [sizes, variances] = columns.sizes_and_variances();
        let rows = [(); 2].map(|()| (usize::MAX, Vec::new()));
        Self {
            reader: columns.reader(0..columns.sizes.len()),
            sizes,
            variances,
            rows,
            tables: Vec::new(),
        }
    }

    pub fn overlap(&mut self, classes: [usize; 2]) -> Overlap<'_> {
        if self.rows.each_ref().map(|row| row.0) != classes {
            for ((held, row), class) in self.rows.iter_mut().zip(classes) {
                if std::mem::replace(held, class) != class {
                    self.reader.read(class, row);
                }
            }
            self.tables.clear();
            for at in 0..self.sizes.len() {
                let (p, q) = (
                    self.rows[0].1[at].at_most(Lanes::ONE),
                    self.rows[1].1[at].at_most(Lanes::ONE),
                );
                // A variance from sampled rows can fall short of these two rows' own.
                let d = self.variances[at].at_least(p * (1.0 - p) + q * (1.0 - q) + 1e-12);
                self.tables.push(TwoByTwo::new(p, q, -1.0 / d, self.sizes[at]));
            }
        }
        Overlap::new(&self.tables)
    }

    pub fn test(&mut self, classes: [usize; 2], observed: u32, cutoff: Cutoff) -> ZScore {
        let overlap = self.overlap(classes);
        let mean = overlap.mean() as f32;
        let deviation = ((observed as f32 - mean).abs() - 0.5).max(0.0);
        let bound = z_at_most(deviation, overlap.variance as f32);
        ZScore { z: if cutoff.admits(bound) { overlap.z(observed) as f32 } else { bound }, mean }
    }
}
