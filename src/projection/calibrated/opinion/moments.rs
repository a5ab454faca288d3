//! Each rated cell's moments under the model, laid out so that one pass sums them for every pair.
//!
//! A column's fixed counts give two of its cells the covariance `-c' D⁺ c`. Here `c` is the
//! covariance of a cell's state indicators with its score, and `D` that of the column's counts.

use super::cholesky::Cholesky;
use crate::model::CellMatrix;
use crate::network::{Cell, Rows};
use crate::simd::single::{Quad, total};

/// A state less likely than this is one that the counts rule out: the fit only came that near to 0.
const IMPOSSIBLE: f64 = 1e-7;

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

/// What the screen knows of a pair, from one pass over all pairs: `T`, its variance and third
/// cumulant, and a bound on `|m|` by Cauchy-Schwarz in each column.
pub(super) type ScreenSums = Quad;

/// The cells, in the order of the rows' values.
pub(super) struct Moments {
    pub steps: usize,
    /// The chance of each step in each cell.
    pub chances: Vec<f32>,
    terms: CellTerms,
}

enum CellTerms {
    Ranks {
        /// `1`, the residual and the central moments 2 and 3; moment 4, the squared variance, `1` and
        /// the squared residual; and then `c`, whitened by the Cholesky factor of `D`.
        quads: Vec<Quad>,
        width: usize,
        /// Column by column, each cell's factor in the [`ScreenSums`] sums.
        screen_terms: Vec<Quad>,
    },
    Categories {
        /// For each step: `p`, `D⁺ p`, half the diagonal of `D⁺` less that, and the residual.
        terms: Vec<[f64; 4]>,
        /// Column by column, each cell's position.
        positions: Vec<u32>,
    },
}

impl Moments {
    /// `nodes` has the node of each row. The cost is the ratings times the square of the steps.
    pub fn new(
        matrix: &CellMatrix,
        nodes: &[usize],
        rows: &Rows<Cell>,
        steps: usize,
        ordered: bool,
    ) -> Self {
        let (columns, count) = (rows.transposed(matrix.column_sizes.len()), rows.values().len());
        let mut next: Vec<usize> = (0..rows.len()).map(|row| rows.span(row).start).collect();
        let (mut chances, width) = (vec![0.0; count * steps], 2 + (steps - 1).div_ceil(4));
        let mut terms = if ordered {
            CellTerms::Ranks {
                quads: vec![Quad::ZERO; count * width],
                width,
                screen_terms: Vec::with_capacity(count),
            }
        } else {
            CellTerms::Categories {
                terms: vec![[0.0; 4]; count * steps],
                positions: Vec::with_capacity(count),
            }
        };
        let (mut table, mut factor) = (Vec::new(), Cholesky::new(steps - usize::from(ordered)));
        let mut scratch = [0.0; 64];
        for column in 0..columns.len() {
            let cells = &columns[column];
            table.resize(cells.len() * (steps + 1), 0.0);
            for (cell, p) in cells.iter().zip(table.chunks_exact_mut(steps + 1)) {
                matrix.multipliers.cell(matrix.layer, nodes[cell.node()], column, p);
                p.iter_mut().for_each(|p| *p = if *p < IMPOSSIBLE { 0.0 } else { *p });
                let scale = 1.0 / p.iter().sum::<f64>();
                p.iter_mut().for_each(|p| *p *= scale);
            }
            let each = || table.chunks_exact(steps + 1).map(|p| &p[1..]);
            factor.factorise(each());
            let diagonal = if ordered { Vec::new() } else { factor.inverse_diagonal() };
            for (cell, p) in cells.iter().zip(each()) {
                let (at, step) = (next[cell.node()], cell.state() - 1);
                next[cell.node()] += 1;
                chances[at * steps..].iter_mut().zip(p).for_each(|(single, &p)| *single = p as f32);
                match &mut terms {
                    CellTerms::Ranks { quads, screen_terms, .. } => screen_terms.push(write_rank(
                        step,
                        p,
                        &factor,
                        &mut scratch,
                        &mut quads[at * width..][..width],
                    )),
                    CellTerms::Categories { terms, positions } => {
                        let h = factor.solve(p.to_vec());
                        for (s, term) in terms[at * steps..][..steps].iter_mut().enumerate() {
                            *term = [
                                p[s],
                                h[s],
                                diagonal[s] / 2.0 - h[s],
                                f64::from(u8::from(s == step)) - p[s],
                            ];
                        }
                        positions.push(at as u32);
                    }
                }
            }
        }
        Self { steps, chances, terms }
    }

    /// Adds one column to what the screen knows of a row with the earlier rows `others`. Their cells
    /// start at `start` among the columns', and the row's own follows them.
    // A call of its own, which V8 optimises sooner. See `test_pair` for what that gains.
    #[inline(never)]
    pub fn add_column(&self, start: usize, others: &[u32], pairs: &mut [ScreenSums]) {
        match &self.terms {
            CellTerms::Ranks { screen_terms, .. } => {
                let own = screen_terms[start + others.len()];
                for (&other, &cell) in others.iter().zip(&screen_terms[start..]) {
                    pairs[other as usize] += own * cell;
                }
            }
            CellTerms::Categories { positions, .. } => {
                let own = positions[start + others.len()];
                for (&other, &cell) in others.iter().zip(&positions[start..]) {
                    let sums = self.sums(&[[own, cell]]);
                    pairs[other as usize] += Quad::from_array([
                        sums.observed(),
                        sums.variance(),
                        0.0,
                        sums.expected().abs(),
                    ]);
                }
            }
        }
    }

    /// A pair's sums, given the positions of both cells in each column that they share.
    #[inline(always)]
    pub fn sums(&self, shared: &[[u32; 2]]) -> Sums {
        let mut sums = Sums::default();
        for &[a, b] in shared {
            let (a, b) = (a as usize, b as usize);
            match &self.terms {
                CellTerms::Ranks { quads, width, .. } => {
                    let (own, other) =
                        (&quads[a * width..][..*width], &quads[b * width..][..*width]);
                    let [fourth, square, one, residual] = own[1].to_array();
                    sums.0[0] += own[0] * other[0];
                    sums.0[1] += Quad::from_array([fourth, square, residual, one]) * other[1];
                    for at in 2..*width {
                        sums.0[2] += own[at] * other[at];
                    }
                }
                CellTerms::Categories { terms, .. } => add_categories(
                    &terms[a * self.steps..][..self.steps],
                    &terms[b * self.steps..],
                    &mut sums,
                ),
            }
        }
        sums
    }
}

/// Writes a cell's terms, and gives its factor in the [`ScreenSums`]. `c` is zero from the last step on.
fn write_rank(
    step: usize,
    p: &[f64],
    factor: &Cholesky,
    c: &mut [f64; 64],
    quads: &mut [Quad],
) -> Quad {
    let mean: f64 = p.iter().zip(0..).map(|(p, rank)| f64::from(rank) * p).sum();
    let [mut second, mut third, mut fourth] = [0.0; 3];
    for ((p, c), rank) in p.iter().zip(&mut *c).zip(0..) {
        let r = f64::from(rank) - mean;
        *c = p * r;
        let square = *c * r;
        (second, third, fourth) = (second + square, third + square * r, fourth + square * r * r);
    }
    // The last indicator follows from the others.
    c[p.len() - 1] = 0.0;
    factor.forward(&mut c[..p.len() - 1]);
    let (norm, residual) =
        (c[..p.len()].iter().map(|c| c * c).sum::<f64>().sqrt(), step as f64 - mean);
    let single =
        |[a, b, c, d]: [f64; 4]| Quad::from_array([a as f32, b as f32, c as f32, d as f32]);
    quads[0] = single([1.0, residual, second, third]);
    quads[1] = single([fourth, second * second, 1.0, residual * residual]);
    quads[2..].iter_mut().zip(c.as_chunks().0).for_each(|(quad, &c)| *quad = single(c));
    single([residual, second, third, norm])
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
