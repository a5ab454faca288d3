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

mod moments;
mod tail;

use super::{LEAST_DEVIATION, Tested, bin, root_at_most, tails};
use crate::model::{Field, Model};
use crate::network::{Cell, Network, Rows, States};
use crate::projection::overlap::Overlaps;
use crate::projection::sieve::{self, Cutoff, Sieve, Sifted};
use crate::projection::{Matching, Test};
use crate::runner::{Task, split};
use crate::{Result, Runner, Stage};
use moments::{Moments, Sums};
use serde::{Deserialize, Serialize};
use std::ops::Range;
use std::sync::{Arc, OnceLock};
use tail::Terms;

/// Every level of `network` must be a step of its scale.
pub(super) async fn sift(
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
    let (rows, ordered) = (network.cells(layer), network.scale().is_ordered());
    let order: Vec<u32> = (0..rows.len() as u32).collect();
    let matching = Matching::of(States::rated(steps));
    let overlaps = Overlaps::new(rows, network.nodes(layer.other()), &order, &matching);
    let per_match = if ordered { 2.0 + 0.2 * steps as f64 } else { 4.0 * steps as f64 };
    let work = |row: usize| {
        let matches = overlaps.matches(row) as f64;
        per_match * matches + 20.0 * matches.min(row as f64)
    };
    runner.afford((0..rows.len()).map(work).sum(), &test.work(rows.len()))?;
    let mut task = Opinion {
        field: Field { mask: None, ..model.field(layer) },
        rows: network.shared_cells(layer),
        blocks: split((0..rows.len()).map(work), 256),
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
    sieve::sift(&mut task, threshold, guess, layer, runner).await
}

/// One pass over the pairs: each row with the earlier ones.
#[derive(Serialize, Deserialize)]
pub(crate) struct Opinion {
    /// Without its mask, which is that of `rows`.
    field: Field,
    rows: Arc<Rows<Cell>>,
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

impl Opinion {
    fn moments(&self) -> &Moments {
        self.moments.get_or_init(|| Moments::new(&self.field, &self.rows, self.steps, self.ordered))
    }

    // Stays a call, so that V8 can optimise it while a block is still running.
    #[inline(never)]
    fn test_pair(
        &self,
        nodes: [usize; 2],
        sums: &Sums,
        terms: &mut Terms,
        out: &mut [Sifted<Tested>],
    ) {
        let [own, other] = [self.rows[nodes[0]].len(), self.rows[nodes[1]].len()];
        let (excess, variance) = (sums.observed() - sums.expected(), sums.variance());
        let widening = 1.0 + (sums.shared() - 1.0) / ((own as f32 - 1.0) * (other as f32 - 1.0));
        let (side, deviation) = (excess.signum(), excess.abs() / widening.sqrt());
        let evident = variance > 1e-9 && deviation > LEAST_DEVIATION as f32 * variance.sqrt();
        let Some(out) = out.get_mut(usize::from(side < 0.0)).filter(|_| evident) else { return };
        let [third, cumulant, fourth] = sums.higher();
        // Only a skew away from the tail makes it much lighter than the normal one. A category's term
        // can fall by 2. The factor covers sums of even coins, whose root reaches √(2 ln 2) of theirs.
        let jump = if self.ordered { (-side * third / variance).max(0.0) } else { 2.0 };
        let mut z = root_at_most(deviation, variance, jump) * 1.2 + 0.1;
        if self.cutoff.admits(z) {
            let (deviation, variance) = (f64::from(deviation), f64::from(variance));
            let higher = [side * third, cumulant, fourth].map(f64::from);
            let largest = ((self.steps - 1) * (self.steps - 1)) as f64;
            let quick = tail::from_cumulants(deviation, variance, higher, largest);
            z = quick.filter(|_| self.ordered).unwrap_or_else(|| {
                self.gather(nodes, side, terms);
                terms.z(deviation, variance)
            }) as f32;
        }
        out.add(bin(z), self.cutoff, || Tested {
            nodes: nodes.map(|node| node as u32),
            shared: sums.shared() as u32,
            observed: sums.observed() / sums.norm().max(1e-20),
            expected: sums.expected() / sums.norm().max(1e-20),
            z,
        });
    }

    /// Gives `terms` the columns that both nodes rated.
    fn gather(&self, nodes: [usize; 2], side: f32, terms: &mut Terms) {
        let (rows, Moments { steps, chances, .. }) = (&self.rows, self.moments());
        terms.clear(side);
        rows.for_each_shared(nodes, |a, b| {
            terms.push(&chances[a * steps..][..*steps], &chances[b * steps..][..*steps])
        });
    }
}

impl Task for Opinion {
    type Output = Vec<Sifted<Tested>>;

    fn blocks(&self) -> usize {
        self.blocks.len()
    }

    fn run(&self, block: usize) -> Self::Output {
        let (rows, moments) = (self.blocks[block].clone(), self.moments());
        let (mut sums, mut out) = (vec![Sums::default(); rows.end], tails(self.opposed));
        let mut terms = Terms::new(self.steps, self.ordered);
        for row in rows {
            for (start, others) in self.overlaps.earlier(row) {
                moments.add_column(start, others, &mut sums);
            }
            self.overlaps.for_each_partner(row, |other| {
                let sums = std::mem::take(&mut sums[other as usize]);
                if sums.shared() >= self.min_shared as f32 {
                    self.test_pair([row, other as usize], &sums, &mut terms, &mut out);
                }
            });
        }
        out
    }
}

impl Sieve for Opinion {
    type Pair = Tested;

    fn set_cutoff(&mut self, cutoff: Cutoff) {
        self.cutoff = cutoff;
    }
}
