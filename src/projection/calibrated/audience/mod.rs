//! Shared audience: is the number of columns on which both rows are positive more, or less, than
//! tables with the same counts show?
//!
//! With `p` and `q` the two rows' chances in a column, and `d` the variance of that column's count,
//! fixing the count makes `P(both) = p q (1 - (1 - p)(1 - q) / d)`. The rows' counts are then fixed
//! by a [saddlepoint]. Columns of like activity share one table, and the mean overlap comes from
//! low-rank [factors], so a pair costs the same whatever the number of columns.

mod columns;
pub(crate) mod factors;
mod pair;
mod saddlepoint;

use super::{Tested, bin, tails};
use crate::model::Model;
use crate::network::Network;
use crate::projection::overlap::Overlaps;
use crate::projection::selection::{self, Cutoff, PairPass, Selected};
use crate::projection::{Distribution, Matching, Test, normal};
use crate::runner::{Task, split};
use crate::{Result, Runner, Stage};
use columns::Columns;
use factors::Factors;
use pair::{Banded, Unbanded, ZScore};
use serde::{Deserialize, Serialize};
use std::ops::Range;

/// With no more than this many pairs of row classes times column classes, no bands are used.
const SMALL: f64 = 1e6;

pub(super) async fn candidates(
    network: &Network,
    model: &Model,
    test: Test,
    threshold: &dyn Fn(u64) -> usize,
    runner: &Runner,
) -> Result<Vec<Vec<Tested>>> {
    let (layer, classes) = (test.layer, model.classes(test.layer));
    let screening = runner.begin(Stage::Screen);
    let columns = Columns::new(network, model, layer, test.signs.positive);
    let (cells, rows) = (network.cells(layer), classes.len() as f64);
    let mut factors = None;
    if rows * rows / 2.0 * columns.sizes.len() as f64 > SMALL {
        let longest = (0..cells.len()).map(|node| cells[node].len()).fold(0, usize::max);
        factors = Some(Factors::new(&columns, longest, &screening).await?);
    }
    let order = classes.members().values().to_vec();
    let matching = Matching::new(model, test.signs)?;
    let mut task = AudienceTest {
        overlaps: Overlaps::new(cells, network.nodes(layer.other()), &order, &matching),
        classes: order.iter().map(|&node| classes.of_node[node as usize]).collect(),
        reaches: Vec::new(),
        min_shared: test.min_shared,
        cutoff: Cutoff::default(),
        blocks: Vec::new(),
        order,
        columns,
        factors,
    };
    if test.opposed {
        task.reaches = task.reaches();
    }
    let cost: Vec<f64> = (0..task.order.len()).map(|place| task.cost(place)).collect();
    runner.afford(cost.iter().sum(), &test.work(cost.len()))?;
    task.blocks = split(cost.iter().copied(), 256);
    let guess = 2 * network.rating_count() as u64;
    selection::select(&mut task, threshold, guess, layer, &runner.begin(Stage::Test)).await
}

/// Two nodes' overlap among tables with the same counts, from its tails at a few dozen points.
pub(crate) fn distribution(
    network: &Network,
    model: &Model,
    test: Test,
    nodes: [usize; 2],
) -> Distribution {
    let columns = Columns::new(network, model, test.layer, test.signs.positive);
    let mut unbanded = Unbanded::new(&columns);
    let overlap = unbanded.overlap(nodes.map(|node| model.class(test.layer, node)));
    let (mean, deviation, [least, most]) =
        (overlap.mean(), overlap.variance.max(0.0).sqrt(), overlap.range());
    let reach = 6.0 * deviation + 3.0;
    let [first, last] =
        [least.max(-reach), most.min(reach)].map(|shift| (mean + shift).round() as usize);
    // Each whole number, with the normal quantile of the chance of falling short of it.
    let knot = |count: usize| {
        let shift = count as f64 - 0.5 - mean;
        Some((count as f64, overlap.z_beyond(shift)? * shift.signum()))
    };
    let mut knots = vec![(first as f64, -8.0)];
    knots.extend((first + 1..=last).step_by(1 + (deviation / 3.0) as usize).filter_map(knot));
    knots.push((last as f64 + 1.0, 8.0));
    let below = |count: usize| {
        let next = knots.partition_point(|knot| knot.0 < count as f64).max(1);
        let ((from, low), (to, high)) = (knots[next - 1], knots[next]);
        libm::exp(normal::log_tail(-(low + (high - low) * (count as f64 - from) / (to - from))))
    };
    Distribution {
        first,
        probabilities: (first..=last)
            .map(|count| (below(count + 1) - below(count)).max(0.0))
            .collect(),
    }
}

/// One pass over the pairs. Nodes are taken class by class, each with the earlier ones.
#[derive(Serialize, Deserialize)]
pub(crate) struct AudienceTest {
    /// The node at each place, and its class.
    order: Vec<u32>,
    classes: Vec<u32>,
    overlaps: Overlaps,
    columns: Columns,
    factors: Option<Factors>,
    /// For the lower tail, how many of the first places could be opposed to each. Otherwise empty.
    reaches: Vec<u32>,
    min_shared: u32,
    cutoff: Cutoff,
    blocks: Vec<Range<usize>>,
}

impl AudienceTest {
    /// An overlap is no evidence of opposition unless its mean is above a half, and the mean is at
    /// most the product of the rows' norms.
    fn reaches(&self) -> Vec<u32> {
        let norm = |&class: &u32| {
            let norms = self.factors.as_ref().map(|factors| factors.row(class as usize).norms);
            norms.map_or(1.0, |[r, u, ..]| u + r.min(u))
        };
        let norms: Vec<f32> = self.classes.iter().map(norm).collect();
        let mut highest = norms.clone();
        (1..highest.len()).rev().for_each(|at| highest[at - 1] = highest[at - 1].max(highest[at]));
        let reach =
            |(own, place)| highest[..place].partition_point(|other| own * other > 0.5) as u32;
        norms.into_iter().zip(0..).map(reach).collect()
    }

    fn cost(&self, place: usize) -> f64 {
        let matches = self.overlaps.matches(place) as f64;
        let reach = self.reaches.get(place).map_or(0.0, |&reach| f64::from(reach));
        let banded = self.factors.as_ref().map(|factors| factors.row(self.classes[place] as usize));
        let per_pair = match banded {
            Some(row) if row.norms[0] < 1e9 => 12.0,
            _ => 12.0 + 8.0 * self.columns.sizes.len() as f64 * self.distinct(),
        };
        0.6 * matches + per_pair * (matches.min(place as f64) + reach)
    }

    /// The share of places that start a class.
    fn distinct(&self) -> f64 {
        self.columns.matrix.rows() as f64 / self.order.len() as f64
    }

    /// Adds the places within reach that have no overlap, and puts all in order.
    fn include_zeros(&self, place: usize, counts: &mut [u32], pairs: &mut Vec<(u32, u32)>) {
        let reach = self.reaches[place];
        pairs.retain(|&(other, observed)| {
            counts[other as usize] = if other < reach { observed } else { 0 };
            other >= reach
        });
        pairs.extend((0..reach).map(|other| (other, std::mem::take(&mut counts[other as usize]))));
    }

    fn test_pairs<'a>(
        &'a self,
        place: usize,
        pairs: &[(u32, u32)],
        banded: Option<&Banded>,
        unbanded: &mut Option<Unbanded<'a>>,
        out: &mut [Selected<Tested>],
    ) {
        let (own, opposed) = (self.classes[place] as usize, out.len() > 1);
        // Within a class, the score depends on the overlap alone.
        let (mut class, mut known, mut scores) = (usize::MAX, 0u32, [ZScore::default(); 32]);
        for &(other, observed) in pairs {
            if observed < self.min_shared && !opposed {
                continue;
            }
            if self.classes[other as usize] as usize != class {
                (class, known) = (self.classes[other as usize] as usize, 0);
            }
            let slot = observed.min(31) as usize;
            if slot == 31 || known >> slot & 1 == 0 {
                known |= 1 << slot;
                scores[slot] =
                    match banded.and_then(|row| row.test(class, observed, opposed, self.cutoff)) {
                        Some(score) => score,
                        None => unbanded.get_or_insert_with(|| Unbanded::new(&self.columns)).test(
                            [own, class],
                            observed,
                            self.cutoff,
                        ),
                    };
            }
            let ZScore { z, mean } = scores[slot];
            let lower = (observed as f32) < mean;
            if z > 0.0 && if lower { opposed } else { observed >= self.min_shared } {
                out[usize::from(lower)].add(bin(z), self.cutoff, || Tested {
                    nodes: [self.order[place], self.order[other as usize]],
                    shared: observed,
                    observed: observed as f32,
                    expected: mean,
                    z,
                });
            }
        }
    }
}

impl Task for AudienceTest {
    type Output = Vec<Selected<Tested>>;

    fn blocks(&self) -> usize {
        self.blocks.len()
    }

    fn run(&self, block: usize) -> Self::Output {
        let (places, opposed) = (self.blocks[block].clone(), !self.reaches.is_empty());
        let (mut counts, mut pairs, mut out) = (vec![0; places.end], Vec::new(), tails(opposed));
        let mut banded = self.factors.as_ref().map(|factors| Banded::new(factors, &self.columns));
        let mut unbanded = None;
        for place in places {
            self.overlaps.list(place, &mut counts, &mut pairs);
            if opposed {
                self.include_zeros(place, &mut counts, &mut pairs);
            }
            banded.iter_mut().for_each(|row| row.seek(self.classes[place] as usize));
            self.test_pairs(place, &pairs, banded.as_ref(), &mut unbanded, &mut out);
        }
        out
    }
}

impl PairPass for AudienceTest {
    type Pair = Tested;

    fn set_cutoff(&mut self, cutoff: Cutoff) {
        self.cutoff = cutoff;
    }
}
