//! Shared opinion: do those who rated both rate them more alike, or less, than tables with the same
//! counts and the same rated cells show?
//!
//! A cell's residual is its score less its mean under the model, and `T` sums the products of two
//! rows' residuals over the `n` columns that both rated. The columns' fixed counts give `T` a mean
//! `m` ([moments]). The rows' fixed counts widen its variance by `f = 1 + (n - 1) / ((k - 1)(k' - 1))`,
//! where `k` counts a row's ratings. The p-value is the [tail] of `T` at `(T - m) / √f`.
//!
//! The cost is a few operations for each two ratings in one column, and then a tail for each pair
//! near or past the threshold.

mod cholesky;
mod moments;
mod tail;

use super::{LEAST_DEVIATION, Tested, bin, root_at_most, tails};
use crate::model::{CellMatrix, Model};
use crate::network::{Cell, Network, Rows, States};
use crate::projection::overlap::Overlaps;
use crate::projection::selection::{self, Cutoff, PairPass, Selected};
use crate::projection::{Matching, Test};
use crate::runner::{Task, split};
use crate::simd::Clamp;
use crate::simd::single::Quad;
use crate::sort::order;
use crate::{Result, Runner, Stage};
use moments::{Moments, ScreenSums};
use serde::{Deserialize, Serialize};
use std::ops::Range;
use std::sync::OnceLock;
use tail::Terms;

/// A pair with less variance than this is fixed by the counts.
const LEAST_VARIANCE: f32 = 1e-9;

/// Every level of `network` must be a step of its scale.
pub(super) async fn candidates(
    network: &Network,
    model: &Model,
    test: Test,
    threshold: &dyn Fn(u64) -> usize,
    runner: &Runner,
) -> Result<Vec<Vec<Tested>>> {
    let (layer, steps, runner) = (test.layer, network.scale().len(), &runner.begin(Stage::Test));
    if steps < 2 {
        return Ok(Vec::new());
    }
    let (cells, ordered) = (network.cells(layer), network.scale().is_ordered());
    // A pair's shared columns are found along its earlier row, so the shortest rows come first.
    let nodes: Vec<usize> = order((0..cells.len()).map(|node| cells[node].len() as f64)).collect();
    let rows: Rows<Cell> = nodes.iter().map(|&node| cells[node].iter().copied()).collect();
    let (places, matching) =
        (Vec::from_iter(0..rows.len() as u32), Matching::of(States::rated(steps)));
    let overlaps = Overlaps::new(&rows, network.nodes(layer.other()), &places, &matching);
    let per_match = if ordered { 1.5 } else { 4.0 * steps as f64 };
    let work = |row: usize| {
        let matches = overlaps.matches(row) as f64;
        // Among a few rows, most pairs need their tails.
        let tails = if rows.len() < 500 { (steps * steps) as f64 } else { 0.0 };
        (per_match + tails) * matches + 20.0 * matches.min(row as f64)
    };
    runner.afford((0..rows.len()).map(work).sum(), &test.work(rows.len()))?;
    let mut task = OpinionTest {
        matrix: CellMatrix { mask: None, ..model.matrix(layer) },
        blocks: split((0..rows.len()).map(work), 256),
        nodes,
        rows,
        overlaps,
        steps,
        ordered,
        min_shared: test.min_shared,
        opposed: test.opposed,
        cutoff: Cutoff::default(),
        moments: OnceLock::new(),
    };
    // Opinion gives far fewer links than audience, and its tails cost more.
    let guess = network.rating_count() as u64 / 12 + 1000;
    selection::select(&mut task, threshold, guess, layer, runner).await
}

/// One pass over the pairs: each row with the earlier ones.
#[derive(Serialize, Deserialize)]
pub(crate) struct OpinionTest {
    /// Without its mask, which is that of `rows`.
    matrix: CellMatrix,
    /// The node of each row.
    nodes: Vec<usize>,
    rows: Rows<Cell>,
    overlaps: Overlaps,
    steps: usize,
    ordered: bool,
    min_shared: u32,
    opposed: bool,
    cutoff: Cutoff,
    blocks: Vec<Range<usize>>,
    /// Each worker computes these, which is quicker than sending them.
    #[serde(skip)]
    moments: OnceLock<Moments>,
}

impl OpinionTest {
    fn moments(&self) -> &Moments {
        self.moments.get_or_init(|| {
            Moments::new(&self.matrix, &self.nodes, &self.rows, self.steps, self.ordered)
        })
    }

    /// The most that `z` can be, `deviation` out on a tail on whose side the third cumulant is `third`.
    ///
    /// Only a skew away from the tail makes it much lighter than the normal one. A category's term can
    /// fall by 2. The factor covers sums of even coins, whose root reaches `√(2 ln 2)` of the normal one.
    #[inline(always)]
    fn z_at_most(&self, deviation: Quad, variance: Quad, third: Quad) -> Quad {
        let jump =
            if self.ordered { (-third / variance).at_least(Quad::ZERO) } else { Quad::splat(2.0) };
        root_at_most(deviation, variance, jump) * 1.2 + 0.1
    }

    /// Lists the earlier rows that may share a column with this one, each with at least the number
    /// shared. Counting those pays only where many pairs share too few.
    fn list_partners(&self, row: usize, counts: &mut [u32], partners: &mut Vec<(u32, u32)>) {
        if self.overlaps.matches(row) < 3 * u64::from(self.min_shared) * row as u64 {
            self.overlaps.list(row, counts, partners);
        } else {
            partners.clear();
            partners.extend((0..row as u32).map(|other| (other, u32::MAX)));
        }
    }

    /// Empties the partners' `pairs`, and adds to `left` the partners that need a test.
    fn screen(
        &self,
        partners: &[(u32, u32)],
        pairs: &mut [ScreenSums],
        left: &mut Vec<usize>,
        out: &mut [Selected<Tested>],
    ) {
        for &(other, shared) in partners {
            let pair = std::mem::take(&mut pairs[other as usize]);
            if shared >= self.min_shared && !self.rules_out(pair, out) {
                left.push(other as usize);
            }
        }
    }

    /// Counts a pair by its bounds, unless they could pass the cutoff.
    #[inline(always)]
    fn rules_out(&self, pair: ScreenSums, out: &mut [Selected<Tested>]) -> bool {
        let [observed, variance, third, mean] = pair.to_array();
        if variance <= LEAST_VARIANCE {
            return true;
        }
        // The first lane is the upper tail, and the second the lower.
        let sides = Quad::from_array([1.0, -1.0, 1.0, -1.0]);
        let deviation = (sides * observed + mean).at_least(Quad::ZERO);
        let bounds = self.z_at_most(deviation, Quad::splat(variance), sides * third);
        let bins = [bin(bounds.as_array()[0]), bin(bounds.as_array()[1])];
        let ruled_out = bins[0].max(bins[out.len() - 1]) < self.cutoff.bin;
        if ruled_out {
            out.iter_mut().zip(bins).for_each(|(out, bin)| out.count(bin));
        }
        ruled_out
    }

    // A call of its own, which V8 optimises sooner. With the two others that are marked so, a
    // first test of MovieLens 100k takes 0.38 s in the page, and 0.41 s without.
    #[inline(never)]
    fn test_pair(
        &self,
        rows: [usize; 2],
        shared: &[[u32; 2]],
        terms: &mut Terms,
        out: &mut [Selected<Tested>],
    ) {
        let (moments @ Moments { steps, chances, .. }, [own, other]) =
            (self.moments(), rows.map(|row| self.rows[row].len()));
        let sums = moments.sums(shared);
        let (excess, variance) = (sums.observed() - sums.expected(), sums.variance());
        let widening = 1.0 + (sums.shared() - 1.0) / ((own as f32 - 1.0) * (other as f32 - 1.0));
        let (side, deviation) = (excess.signum(), excess.abs() / widening.sqrt());
        let evident = deviation > LEAST_DEVIATION as f32 * variance.sqrt();
        let Some(out) = out.get_mut(usize::from(side < 0.0)).filter(|_| evident) else { return };
        let [third, cumulant, fourth] = sums.higher();
        let bound = self.z_at_most(
            Quad::splat(deviation),
            Quad::splat(variance),
            Quad::splat(side * third),
        );
        let mut z = bound.as_array()[0];
        if self.cutoff.admits(z) {
            let (deviation, variance) = (f64::from(deviation), f64::from(variance));
            let higher = [side * third, cumulant, fourth].map(f64::from);
            let quick = tail::from_cumulants(
                deviation,
                variance,
                higher,
                ((steps - 1) * (steps - 1)) as f64,
            );
            z = quick.filter(|_| self.ordered).unwrap_or_else(|| {
                let cell = |at: u32| &chances[at as usize * steps..][..*steps];
                terms.clear(side);
                shared.iter().for_each(|&[a, b]| terms.push(cell(a), cell(b)));
                terms.z(deviation, variance, higher)
            }) as f32;
        }
        out.add(bin(z), self.cutoff, || Tested {
            nodes: rows.map(|row| self.nodes[row] as u32),
            shared: shared.len() as u32,
            observed: sums.observed() / sums.norm().max(1e-20),
            expected: sums.expected() / sums.norm().max(1e-20),
            z,
        });
    }

    /// Lists the positions of two rows' cells in the columns that they share. `positions` has those of
    /// the first row's cells by column, and otherwise those of earlier rows.
    fn list_shared(&self, [row, other]: [usize; 2], positions: &[u32], shared: &mut Vec<[u32; 2]>) {
        let (own, mut count) = (self.rows.span(row).start as u32, 0);
        shared.resize(self.rows[other].len() + 1, [0; 2]);
        // Writing always and advancing by the test avoids a branch that cannot be predicted.
        for (cell, at) in self.rows[other].iter().zip(self.rows.span(other)) {
            shared[count] = [positions[cell.node()], at as u32];
            count += usize::from(positions[cell.node()] >= own);
        }
        shared.truncate(count);
    }
}

impl Task for OpinionTest {
    type Output = Vec<Selected<Tested>>;

    fn blocks(&self) -> usize {
        self.blocks.len()
    }

    fn run(&self, block: usize) -> Self::Output {
        let (rows, moments) = (self.blocks[block].clone(), self.moments());
        let (mut pairs, mut out) = (vec![ScreenSums::default(); rows.end], tails(self.opposed));
        let mut positions = vec![0; self.matrix.column_sizes.len()];
        let (mut terms, mut shared) = (Terms::new(self.steps, self.ordered), Vec::new());
        let (mut counts, mut partners, mut left) = (vec![0; rows.end], Vec::new(), Vec::new());
        for row in rows {
            for (start, others) in self.overlaps.earlier(row) {
                moments.add_column(start, others, &mut pairs);
            }
            for (cell, at) in self.rows[row].iter().zip(self.rows.span(row)) {
                positions[cell.node()] = at as u32;
            }
            self.list_partners(row, &mut counts, &mut partners);
            self.screen(&partners, &mut pairs, &mut left, &mut out);
            for other in left.drain(..) {
                self.list_shared([row, other], &positions, &mut shared);
                if shared.len() >= self.min_shared as usize {
                    self.test_pair([row, other], &shared, &mut terms, &mut out);
                }
            }
        }
        out
    }
}

impl PairPass for OpinionTest {
    type Pair = Tested;

    fn set_cutoff(&mut self, cutoff: Cutoff) {
        self.cutoff = cutoff;
    }
}
