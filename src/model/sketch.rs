//! Inner products of rows of probabilities, from a few coordinates and with a proven error.
//!
//! A model's rows lie close to a small subspace. With `u` a row's coordinates in an orthonormal
//! basis and `r` the norm of what is left, an inner product is `u·u'` to within `r r'`.

use super::Field;
use super::field::Reader;
use crate::network::States;
use crate::runner::Task;
use crate::simd::{Lanes, add_scaled, dot, pack, total, unpack};
use crate::{Result, Runner};
use serde::{Deserialize, Serialize};
use std::ops::Range;

/// The columns fall into this many bands for the bound on sums of squares.
pub(crate) const BANDS: usize = 8;
/// The last band is the first, most active, columns: this many.
pub(crate) const HEAD: usize = 8;

/// One row, in brief. The row is the chance of each of some sets of states in each column.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Outline {
    pub coordinates: Vec<f64>,
    /// The squared norms of the row and of its part outside the basis.
    pub square: f64,
    pub rest: f64,
    /// For each band, `sqrt(Σ g²)`, where `g` is a column's sum of squared chances.
    pub peaks: [f64; BANDS],
}

/// The ways in which every class is outlined, in one shared basis.
#[derive(Serialize, Deserialize)]
pub(crate) struct Sketch {
    field: Field,
    /// Each view lists the sets of states that make up a row. All have the same length.
    views: Vec<Vec<States>>,
    basis: Vec<Vec<f64>>,
    blocks: Vec<Range<usize>>,
}

impl Sketch {
    /// A sketch with no basis yet.
    pub fn new(field: Field, views: Vec<Vec<States>>) -> Self {
        Self { field, views, basis: Vec::new(), blocks: Vec::new() }
    }

    /// `count` classes spread over all, more densely among the most and least active.
    pub fn spread(&self, count: usize) -> Vec<usize> {
        let place = |k: usize| {
            (1.0 - libm::cos(std::f64::consts::PI * k as f64 / (count - 1) as f64)) / 2.0
        };
        let mut classes: Vec<usize> = (0..count)
            .map(|k| (place(k) * (self.field.rows() - 1) as f64).round() as usize)
            .collect();
        classes.dedup();
        classes
    }

    /// Adds up to `most` vectors to the basis, until no more than `tolerance` of the squared norm
    /// of any of these classes is left outside it. This is Gram-Schmidt with pivoting.
    #[inline(never)]
    pub fn extend(&mut self, classes: &[usize], most: usize, tolerance: f64) {
        let mut rows = WeightedRows::new(&self.field);
        let mut basis: Vec<Vec<Lanes>> =
            self.basis.iter().map(|vector| pack(vector.iter().copied())).collect();
        let known = basis.len();
        let mut pool = Vec::new();
        for (&class, view) in
            classes.iter().flat_map(|class| self.views.iter().map(move |view| (class, view)))
        {
            let mut row = Vec::new();
            rows.fill(class, view, &mut row);
            if normalise(&mut row) {
                basis.iter().for_each(|vector| remove(&mut row, vector));
                pool.push(row);
            }
        }
        while basis.len() < known + most {
            let squares = pool.iter().map(|row| dot(row, row)).enumerate();
            let Some((worst, _)) = squares
                .filter(|(_, square)| *square > tolerance)
                .max_by(|a, b| a.1.total_cmp(&b.1))
            else {
                break;
            };
            let mut vector = pool.swap_remove(worst);
            basis.iter().for_each(|earlier| remove(&mut vector, earlier));
            normalise(&mut vector);
            pool.iter_mut().for_each(|row| remove(row, &vector));
            basis.push(vector);
        }
        self.basis = basis.iter().map(|vector| unpack(vector).to_vec()).collect();
    }

    /// For each class of the other layer, the vector whose inner product with a row's coordinates is
    /// about that row's chance there. Each view must have one set.
    pub fn columns(&self) -> impl Iterator<Item = Vec<f64>> {
        let sizes = self.field.column_sizes.iter().enumerate();
        sizes.map(|(column, size)| {
            self.basis.iter().map(|vector| vector[column] / size.sqrt()).collect()
        })
    }

    /// Each class's outline in each view, class by class.
    pub async fn outlines(&mut self, runner: &Runner) -> Result<Vec<Outline>> {
        let steps = (self.views.len() * self.views[0].len() * (self.basis.len() + 8)) as f64 * 0.15;
        self.blocks = self.field.split(steps / self.field.multipliers.width as f64, 256);
        Ok(runner.map(self).await?.concat())
    }
}

impl Task for Sketch {
    type Output = Vec<Outline>;

    fn blocks(&self) -> usize {
        self.blocks.len()
    }

    fn worth_copying(&self) -> bool {
        self.field.worth_copying()
    }

    fn run(&self, block: usize) -> Vec<Outline> {
        // Several rows at once share each stretch of the basis while it is in the cache.
        const BATCH: usize = 8;
        const STRETCH: usize = 256;
        let mut reader = WeightedRows::new(&self.field);
        let basis: Vec<Vec<Lanes>> =
            self.basis.iter().map(|vector| pack(vector.iter().copied())).collect();
        let jobs: Vec<_> = self.blocks[block]
            .clone()
            .flat_map(|class| self.views.iter().map(move |view| (class, view)))
            .collect();
        let (mut outlines, mut rows) = (Vec::new(), [const { Vec::new() }; BATCH]);
        for batch in jobs.chunks(BATCH) {
            let first = outlines.len();
            for (&(class, view), row) in batch.iter().zip(&mut rows) {
                let peaks = reader.fill(class, view, row);
                outlines.push(Outline {
                    coordinates: vec![0.0; basis.len()],
                    square: dot(row, row),
                    rest: 0.0,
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
                    outlines[first..]
                        .iter_mut()
                        .zip(products)
                        .for_each(|(outline, product)| outline.coordinates[k] += product);
                }
            }
        }
        for outline in &mut outlines {
            outline.rest =
                (outline.square - outline.coordinates.iter().map(|u| u * u).sum::<f64>()).max(0.0);
        }
        outlines
    }
}

/// Rows scaled by the root of each column's weight, so that plain inner products sum over nodes.
struct WeightedRows<'a> {
    reader: Reader<'a>,
    roots: Vec<Lanes>,
    squares: Vec<Lanes>,
}

impl<'a> WeightedRows<'a> {
    fn new(field: &'a Field) -> Self {
        Self {
            reader: field.reader(),
            roots: pack(field.column_sizes.iter().map(|size| size.sqrt())),
            squares: Vec::new(),
        }
    }

    /// Writes a row, and gives its peaks. Bands double in length, as activity falls.
    #[inline(never)]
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

#[inline(never)]
fn dots<const N: usize>(vector: &[Lanes], rows: [&[Lanes]; N]) -> [f64; N] {
    let (rows, mut sums) = (rows.map(|row| &row[..vector.len()]), [Lanes::ZERO; N]);
    for (at, &value) in vector.iter().enumerate() {
        (0..N).for_each(|k| sums[k] += value * rows[k][at]);
    }
    sums.map(total)
}

/// Scales a row to norm 1, unless it is zero.
fn normalise(row: &mut [Lanes]) -> bool {
    let norm = dot(row, row).sqrt();
    row.iter_mut().for_each(|value| *value /= Lanes::splat(norm));
    norm > 1e-100
}

/// Removes a row's part along a unit vector.
fn remove(row: &mut [Lanes], vector: &[Lanes]) {
    add_scaled(row, -dot(row, vector), vector);
}
