//! The inner loops of Newton's method: sums over one class's cells, with two states to a vector.
//!
//! A cell with probabilities `p` adds `p` to the expected counts of both its classes, and
//! `C = diag(p) - p p'` to the covariances within and between them.

use super::cells::{Cells, Entry, with_pairs};
use crate::model::Multipliers;
use crate::network::Layer;
use crate::simd::{self, Clamp, Lanes, total};
use std::array::from_fn;

/// One class's cells under some multipliers.
pub(super) struct ClassRow<'a> {
    cells: &'a Cells,
    multipliers: &'a Multipliers,
    side: usize,
    entries: &'a [Entry],
    /// Each entry's `x(s) y(s)` for the states that it may have.
    terms: Vec<Lanes>,
    /// Each entry's number of cells over the sum of its terms, and 1 over that sum.
    factors: Vec<Lanes>,
}

impl<'a> ClassRow<'a> {
    pub fn new(cells: &'a Cells, multipliers: &'a Multipliers, side: usize) -> Self {
        Self { cells, multipliers, side, entries: &[], terms: Vec::new(), factors: Vec::new() }
    }

    /// Moves to a class.
    pub fn seek(&mut self, class: usize) {
        let (width, layer) = (self.cells.width, Layer::BOTH[self.side]);
        self.entries = self.cells.row(self.side, class);
        if self.factors.len() < self.entries.len() {
            self.factors.resize(self.entries.len(), Lanes::ZERO);
            self.terms.resize(self.entries.len() * width / 2, Lanes::ZERO);
        }
        let (x, ys) = (self.multipliers.of(layer, class), self.multipliers.values(layer.other()));
        if self.multipliers.logarithmic {
            fill_from_logs(self, x, ys);
        } else {
            with_pairs!(width, fill(self, x, ys));
        }
        // The divisions have a loop of their own, so that they overlap.
        let (size, sizes) = (self.cells.sizes[self.side][class], &self.cells.sizes[1 - self.side]);
        for (entry, factors) in self.entries.iter().zip(&mut self.factors) {
            *factors = Lanes::from_array([size * sizes[entry.column as usize], 1.0]) / *factors;
        }
    }

    /// Writes the expected counts.
    pub fn expected(&self, out: &mut [f64]) {
        with_pairs!(self.cells.width, expected(self, out));
    }

    /// Adds them to the other layer's.
    pub fn add_expected(&self, out: &mut [f64]) {
        with_pairs!(self.cells.width, add_expected(self, out));
    }

    /// Writes `Σ p p'`, row by row.
    pub fn products(&self, out: &mut [f64]) {
        with_pairs!(self.cells.width, products(self, out));
    }

    /// Writes `Σ C (own + column's)`: the change in this class's counts as the logarithms of its
    /// multipliers move by `own`, and those of the other layer by `others`.
    pub fn own_change(&self, own: &[f64], others: &[f64], out: &mut [f64]) {
        with_pairs!(self.cells.width, own_change(self, own, others, out));
    }

    /// Adds the same terms to the changes in the other layer's counts.
    pub fn add_changes(&self, own: &[f64], others: &[f64], out: &mut [f64]) {
        with_pairs!(self.cells.width, add_changes(self, own, others, out));
    }

    /// Each entry's column, terms and factors.
    #[inline(always)]
    fn each<const N: usize>(&self, mut visit: impl FnMut(usize, &[Lanes; N], [f64; 2])) {
        let terms = self.terms.as_chunks::<N>().0;
        for ((entry, terms), factors) in self.entries.iter().zip(terms).zip(&self.factors) {
            visit(entry.column as usize, terms, factors.to_array());
        }
    }
}

#[inline(always)]
fn load<const N: usize>(table: &[f64], class: usize) -> [Lanes; N] {
    let row = &table.as_chunks::<2>().0.as_chunks::<N>().0[class];
    from_fn(|k| Lanes::from_array(row[k]))
}

#[inline(always)]
fn store<const N: usize>(table: &mut [f64], class: usize, values: [Lanes; N]) {
    let row = &mut table.as_chunks_mut::<2>().0.as_chunks_mut::<N>().0[class];
    (0..N).for_each(|k| row[k] = values[k].to_array());
}

/// 1 or 0 for each of a pair of states, as it is in the set or not.
#[inline(always)]
fn indicators(set: u64, pair: usize) -> Lanes {
    const TABLE: [[f64; 2]; 4] = [[0.0, 0.0], [1.0, 0.0], [0.0, 1.0], [1.0, 1.0]];
    Lanes::from_array(TABLE[(set >> (2 * pair) & 3) as usize])
}

/// `C d` over an entry's cells.
#[inline(always)]
fn change<const N: usize>(terms: &[Lanes; N], d: [Lanes; N], factors: [f64; 2]) -> [Lanes; N] {
    let mean = factors[1] * total((1..N).fold(terms[0] * d[0], |sum, k| sum + terms[k] * d[k]));
    from_fn(|k| terms[k] * factors[0] * (d[k] - mean))
}

/// Writes the terms, and their sums in place of the factors.
fn fill<const N: usize>(row: &mut ClassRow, x: &[f64], ys: &[f64]) {
    let (x, terms) = (load::<N>(x, 0), row.terms.as_chunks_mut::<N>().0);
    for ((entry, terms), sum) in row.entries.iter().zip(terms).zip(&mut row.factors) {
        let y = load::<N>(ys, entry.column as usize);
        let own: [Lanes; N] = from_fn(|k| x[k] * y[k] * indicators(entry.possible, k));
        (*terms, *sum) = (own, Lanes::splat(total((1..N).fold(own[0], |sum, k| sum + own[k]))));
    }
}

fn fill_from_logs(row: &mut ClassRow, x: &[f64], ys: &[f64]) {
    let (x, ys) = (x.as_chunks::<2>().0, ys.as_chunks::<2>().0);
    let (terms, none) = (row.terms.chunks_exact_mut(x.len()), Lanes::splat(f64::NEG_INFINITY));
    for ((entry, terms), sum) in row.entries.iter().zip(terms).zip(&mut row.factors) {
        let (y, mut top) = (&ys[entry.column as usize * x.len()..][..x.len()], none);
        for (k, term) in terms.iter_mut().enumerate() {
            let log = Lanes::from_array(x[k]) + Lanes::from_array(y[k]);
            *term = indicators(entry.possible, k).simd_eq(Lanes::ONE).select(log, none);
            top = top.at_least(*term);
        }
        let (top, mut sums) = (top.as_array()[0].max(top.as_array()[1]), Lanes::ZERO);
        for term in terms {
            // Anything smaller is lost in every sum, and its products would be slow subnormals.
            let counts = (*term - top).simd_gt(Lanes::splat(-100.0));
            *term = if counts.any() { simd::exp(*term - top) & counts } else { Lanes::ZERO };
            sums += *term;
        }
        *sum = Lanes::splat(total(sums));
    }
}

fn expected<const N: usize>(row: &ClassRow, out: &mut [f64]) {
    let mut sums = [Lanes::ZERO; N];
    row.each::<N>(|_, terms, [weight, _]| (0..N).for_each(|k| sums[k] += terms[k] * weight));
    store(out, 0, sums);
}

fn add_expected<const N: usize>(row: &ClassRow, out: &mut [f64]) {
    row.each::<N>(|column, terms, [weight, _]| {
        let sums = load::<N>(out, column);
        store::<N>(out, column, from_fn(|k| sums[k] + terms[k] * weight));
    });
}

fn products<const N: usize>(row: &ClassRow, out: &mut [f64]) {
    let mut sums = [[[Lanes::ZERO; N]; 2]; N];
    row.each::<N>(|_, terms, [weight, inverse]| {
        for (pair, sums) in sums.iter_mut().enumerate() {
            if N <= 4 || terms[pair] != Lanes::ZERO {
                let [a, b] = (terms[pair] * weight * inverse).to_array();
                for k in pair..N {
                    sums[0][k] += terms[k] * a;
                    sums[1][k] += terms[k] * b;
                }
            }
        }
    });
    out.copy_from_slice(simd::unpack(sums.as_flattened().as_flattened()));
}

fn own_change<const N: usize>(row: &ClassRow, own: &[f64], others: &[f64], out: &mut [f64]) {
    let (own, mut sums) = (load::<N>(own, 0), [Lanes::ZERO; N]);
    row.each::<N>(|column, terms, factors| {
        let other = load::<N>(others, column);
        let change = change(terms, from_fn(|k| own[k] + other[k]), factors);
        (0..N).for_each(|k| sums[k] += change[k]);
    });
    store(out, 0, sums);
}

fn add_changes<const N: usize>(row: &ClassRow, own: &[f64], others: &[f64], out: &mut [f64]) {
    let own = load::<N>(own, 0);
    row.each::<N>(|column, terms, factors| {
        let (other, sums) = (load::<N>(others, column), load::<N>(out, column));
        let change = change(terms, from_fn(|k| own[k] + other[k]), factors);
        store::<N>(out, column, from_fn(|k| sums[k] + change[k]));
    });
}
