//! Each rated cell's moments under the model, laid out so that one pass sums them for every pair.
//!
//! A column's fixed counts give two of its cells the covariance `-c' D⁺ c`. Here `c` is the
//! covariance of a cell's state indicators with its score, and `D` that of the column's counts.

use crate::model::Field;
use crate::network::{Cell, Rows};
use crate::simd::single::{Quad, total};

/// A state less likely than this is one that the counts rule out: the fit only came that near to 0.
const IMPOSSIBLE: f64 = 1e-7;
/// Added to the diagonal of `D`, whose null directions no `c` has a part in.
const RIDGE: f64 = 1e-7;

/// A pair's sums over the columns that both rated.
#[derive(Clone, Copy, Default)]
pub(super) struct Sums([Quad; 3]);

impl Sums {
    /// The number of columns.
    pub fn shared(&self) -> f32 {
        self.0[0].as_array()[0]
    }

    /// `T`, the sum of the products of the residuals.
    pub fn observed(&self) -> f32 {
        self.0[0].as_array()[1]
    }

    /// `m`, its mean given the columns' counts.
    pub fn expected(&self) -> f32 {
        -total(self.0[2])
    }

    /// The variance of `T` with independent cells.
    pub fn variance(&self) -> f32 {
        self.0[0].as_array()[2]
    }

    /// Its third and fourth cumulants, and the sum of its terms' fourth moments. Not for categories.
    pub fn higher(&self) -> [f32; 3] {
        let [fourth, squares, ..] = self.0[1].to_array();
        [self.0[0].as_array()[3], fourth - 3.0 * squares, fourth]
    }

    /// What `T` is divided by to give a correlation.
    pub fn norm(&self) -> f32 {
        let [.., own, other] = self.0[1].to_array();
        (own * other).sqrt()
    }
}

/// The cells, column by column and within each in the order of the rows.
pub(super) struct Moments {
    pub steps: usize,
    /// The chance of each step in each cell, here row by row.
    pub chances: Vec<f32>,
    terms: Terms,
}

enum Terms {
    /// `1`, the residual and the central moments 2 and 3; moment 4, the squared variance, `1` and
    /// the squared residual; and then `c`, whitened by the Cholesky factor of `D`.
    Ranks { quads: Vec<Quad>, width: usize },
    /// For each step: `p`, `D⁺ p`, half the diagonal of `D⁺` less that, and the residual.
    Categories(Vec<[f64; 4]>),
}

impl Moments {
    /// The cost is the ratings times the square of the steps.
    pub fn new(field: &Field, rows: &Rows<Cell>, steps: usize, ordered: bool) -> Self {
        let columns = rows.transposed(field.column_sizes.len());
        let mut next: Vec<usize> = (0..rows.len()).map(|row| rows.span(row).start).collect();
        let mut chances = vec![0.0; rows.values().len() * steps];
        let mut terms = if ordered {
            let width = 2 + (steps - 1).div_ceil(4);
            Terms::Ranks { quads: Vec::with_capacity(rows.values().len() * width), width }
        } else {
            Terms::Categories(Vec::with_capacity(chances.len()))
        };
        let (mut table, mut factor) = (Vec::new(), Cholesky::new(steps - usize::from(ordered)));
        for column in 0..columns.len() {
            let cells = &columns[column];
            table.resize(cells.len() * (steps + 1), 0.0);
            for (cell, p) in cells.iter().zip(table.chunks_exact_mut(steps + 1)) {
                field.multipliers.cell(field.layer, cell.node(), column, p);
                let single = &mut chances[next[cell.node()] * steps..][..steps];
                next[cell.node()] += 1;
                for (single, p) in single.iter_mut().zip(&mut p[1..]) {
                    *p = if *p < IMPOSSIBLE { 0.0 } else { *p };
                    *single = *p as f32;
                }
                let sum: f64 = p[1..].iter().sum();
                p[1..].iter_mut().for_each(|p| *p /= sum);
            }
            let each = || table.chunks_exact(steps + 1).map(|p| &p[1..]);
            factor.factorise(each());
            let cells = cells.iter().map(|cell| cell.state() - 1).zip(each());
            match &mut terms {
                Terms::Ranks { quads, .. } => {
                    cells.for_each(|(step, p)| push_rank(step, p, &factor, quads))
                }
                Terms::Categories(terms) => push_categories(cells, &factor, terms),
            }
        }
        Self { steps, chances, terms }
    }

    /// Adds one column to the sums of a row with the earlier rows `others`. Their cells start at
    /// `start`, and the row's own follows them.
    // Stays a call, so that V8 can optimise it while a block is still running.
    #[inline(never)]
    pub fn add_column(&self, start: usize, others: &[u32], sums: &mut [Sums]) {
        match &self.terms {
            Terms::Ranks { quads, width } => {
                let (cells, own) = quads[start * width..].split_at(others.len() * width);
                let [fourth, square, one, residual] = own[1].to_array();
                let head = [own[0], Quad::from_array([fourth, square, residual, one]), own[2]];
                for (&other, cell) in others.iter().zip(cells.chunks_exact(*width)) {
                    let mut whitened = head[2] * cell[2];
                    for at in 3..cell.len() {
                        whitened += own[at] * cell[at];
                    }
                    let Sums(sums) = &mut sums[other as usize];
                    *sums = [
                        sums[0] + head[0] * cell[0],
                        sums[1] + head[1] * cell[1],
                        sums[2] + whitened,
                    ];
                }
            }
            Terms::Categories(terms) => {
                let (cells, own) = terms[start * self.steps..].split_at(others.len() * self.steps);
                for (&other, cell) in others.iter().zip(cells.chunks_exact(self.steps)) {
                    add_categories(&own[..self.steps], cell, &mut sums[other as usize]);
                }
            }
        }
    }
}

fn push_rank(step: usize, p: &[f64], factor: &Cholesky, quads: &mut Vec<Quad>) {
    let mean: f64 = p.iter().enumerate().map(|(rank, p)| rank as f64 * p).sum();
    let (mut c, mut central) = ([0.0; 64], [0.0; 3]);
    for (rank, p) in p.iter().enumerate() {
        let r = rank as f64 - mean;
        c[rank] = p * r;
        let square = c[rank] * r;
        central = [central[0] + square, central[1] + square * r, central[2] + square * r * r];
    }
    // The last indicator follows from the others.
    c[p.len() - 1] = 0.0;
    factor.forward(&mut c[..p.len() - 1]);
    let ([second, third, fourth], residual) = (central, step as f64 - mean);
    let head =
        [[1.0, residual, second, third], [fourth, second * second, 1.0, residual * residual]];
    for &[a, b, c, d] in head.iter().chain(&c.as_chunks().0[..(p.len() - 1).div_ceil(4)]) {
        quads.push(Quad::from_array([a as f32, b as f32, c as f32, d as f32]));
    }
}

fn push_categories<'a>(
    cells: impl Iterator<Item = (usize, &'a [f64])>,
    factor: &Cholesky,
    terms: &mut Vec<[f64; 4]>,
) {
    let unit = |step: usize| (0..factor.size).map(move |other| f64::from(u8::from(other == step)));
    let diagonal: Vec<f64> = (0..factor.size).map(|s| factor.solve(unit(s).collect())[s]).collect();
    for (step, p) in cells {
        let h = factor.solve(p.to_vec());
        terms.extend(
            unit(step).enumerate().map(|(s, x)| [p[s], h[s], diagonal[s] / 2.0 - h[s], x - p[s]]),
        );
    }
}

/// A category's score is a unit vector, with covariance `C = diag(p) - p p'`. A column adds
/// `tr(C C')` to the variance and `-tr(C D⁺ C')` to the mean, and both expand to sums over the steps.
#[inline(always)]
fn add_categories(own: &[[f64; 4]], other: &[[f64; 4]], Sums(sums): &mut Sums) {
    let [mut same, mut variance, mut trace, mut cross, mut product] = [0.0; 5];
    let mut squares = [0.0; 2];
    for (&[p, _, f, r], &[q, h, g, s]) in own.iter().zip(other) {
        same += p * q;
        variance += p * q * (1.0 - p - q);
        trace += p * q * (f + g);
        cross += p * h;
        product += r * s;
        squares = [squares[0] + r * r, squares[1] + s * s];
    }
    sums[0] += Quad::from_array([1.0, product as f32, (variance + same * same) as f32, 0.0]);
    sums[1] += Quad::from_array([0.0, 0.0, squares[0] as f32, squares[1] as f32]);
    sums[2] += Quad::from_array([(trace + same * cross) as f32, 0.0, 0.0, 0.0]);
}

/// The lower triangle `L` of `D = L L'`, row by row, with its diagonal inverted.
struct Cholesky {
    size: usize,
    lower: Vec<f64>,
}

impl Cholesky {
    fn new(size: usize) -> Self {
        Self { size, lower: vec![0.0; size * size] }
    }

    /// Factorises the covariance of the counts of the first steps, given each cell's chances.
    fn factorise<'a>(&mut self, cells: impl Iterator<Item = &'a [f64]>) {
        let (size, lower) = (self.size, &mut self.lower);
        lower.fill(0.0);
        for p in cells {
            for (s, row) in lower.chunks_exact_mut(size).enumerate() {
                row[..=s].iter_mut().zip(p).for_each(|(entry, other)| *entry -= p[s] * other);
                row[s] += p[s];
            }
        }
        for s in 0..size {
            for t in 0..=s {
                let known: f64 = (0..t).map(|k| lower[s * size + k] * lower[t * size + k]).sum();
                let left = lower[s * size + t] - known;
                lower[s * size + t] = if t < s {
                    left * lower[t * size + t]
                } else {
                    1.0 / (left.max(0.0) + RIDGE).sqrt()
                };
            }
        }
    }

    /// Replaces `v` by `L⁻¹ v`.
    fn forward(&self, v: &mut [f64]) {
        for (s, row) in self.lower.chunks_exact(self.size).enumerate() {
            let known: f64 = row[..s].iter().zip(&*v).map(|(entry, v)| entry * v).sum();
            v[s] = (v[s] - known) * row[s];
        }
    }

    /// `D⁻¹ v`.
    fn solve(&self, mut v: Vec<f64>) -> Vec<f64> {
        self.forward(&mut v);
        for (s, row) in self.lower.chunks_exact(self.size).enumerate().rev() {
            v[s] *= row[s];
            (0..s).for_each(|t| v[t] -= row[t] * v[s]);
        }
        v
    }
}
