//! Rules out the pairs whose p-value is proven too large to pass the correction.

use super::bound::Trials;
use super::correction::Family;
use super::head::{Head, HeadBound};
use super::means::Means;
use super::overlap::Overlaps;
use super::selection::{BINS, Cutoff, PairPass, Selected, select};
use super::{Matching, Test};
use crate::model::Model;
use crate::network::Network;
use crate::runner::{Task, split};
use crate::{Result, Runner};
use serde::{Deserialize, Serialize};
use std::ops::Range;

/// The width of a bin of bounds, in `-ln p`.
const BIN_WIDTH: f64 = 1.0 / 24.0;

/// A pair that may be a link. The first node's class is not below the second's.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Candidate {
    pub nodes: [u32; 2],
    pub observed: u32,
    pub trials: Trials,
}

/// The pairs that could pass `test`.
pub(super) async fn candidates(
    network: &Network,
    model: &Model,
    matching: &Matching,
    test: Test,
    family: Family,
    runner: &Runner,
) -> Result<Vec<Candidate>> {
    let (layer, classes) = (test.layer, model.classes(test.layer));
    let order = classes.members().values().to_vec();
    let overlaps =
        Overlaps::new(network.cells(layer), network.nodes(layer.other()), &order, matching);
    let cost = |place: usize| {
        overlaps.matches(place) as f64 * 0.6
            + overlaps.matches(place).min(place as u64) as f64 * 8.0
    };
    let mut cost: Vec<f64> = (0..order.len()).map(cost).collect();
    let matrix = model.matrix(layer);
    let cells = (0..matrix.rows()).map(|row| matrix.row_len(row) as f64).sum::<f64>();
    let (counting, sketching) =
        (cost.iter().sum::<f64>(), 4.0 * cells * matching.sets.len() as f64);
    runner.afford(counting + sketching, &test.work(order.len()))?;
    let between = sketching / (counting + sketching);
    let head = Head::new(&matrix, matching);
    let means = Means::new(matrix, matching, &runner.part(0.0..between)).await?;
    if let Means::Masked(masked) = &means {
        cost.iter_mut().enumerate().for_each(|(node, cost)| *cost += masked.cost(node));
    }
    let blocks = split(cost.iter().map(|cost| cost / 2.0), 256);
    let threshold = |count: u64| bin(libm::log(test.alpha) - family.penalty(count));
    let mut screen = Screen {
        classes: order.iter().map(|&node| classes.of_node[node as usize]).collect(),
        cutoff: Cutoff::default(),
        order,
        overlaps,
        means,
        head,
        blocks,
    };
    let guess = 8 * network.rating_count() as u64;
    Ok(select(&mut screen, &threshold, guess, layer, &runner.part(between..1.0)).await?.remove(0))
}

fn bin(log_p: f64) -> usize {
    ((-log_p / BIN_WIDTH) as usize).min(BINS - 1)
}

/// One pass over the pairs that overlap. Nodes are taken class by class.
#[derive(Serialize, Deserialize)]
pub(crate) struct Screen {
    /// The node at each place, and its class.
    order: Vec<u32>,
    classes: Vec<u32>,
    overlaps: Overlaps,
    means: Means,
    head: Option<Head>,
    blocks: Vec<Range<usize>>,
    cutoff: Cutoff,
}

impl PairPass for Screen {
    type Pair = Candidate;

    fn set_cutoff(&mut self, cutoff: Cutoff) {
        self.cutoff = cutoff;
    }
}

impl Task for Screen {
    type Output = Vec<Selected<Candidate>>;

    fn blocks(&self) -> usize {
        self.blocks.len()
    }

    fn run(&self, block: usize) -> Self::Output {
        let places = self.blocks[block].clone();
        let mut out = Selected::default();
        let (mut counts, mut pairs, mut sums) = (vec![0; places.end], Vec::new(), Vec::new());
        let head = &mut self.head.as_ref().map(Head::bound);
        for place in places.clone() {
            self.overlaps.list(place, &mut counts, &mut pairs);
            match &self.means {
                Means::Sketched { factors, views } => {
                    let own = &factors[self.classes[place] as usize * views + views - 1];
                    self.bound_pairs(
                        place,
                        &pairs,
                        |class| own.with(&factors[class * views]),
                        head,
                        &mut out,
                    );
                }
                Means::Masked(masked) => {
                    sums.resize(places.end, [0.0; 2]);
                    masked.with_sums(place, &mut sums, |trials| {
                        self.bound_pairs(place, &pairs, trials, head, &mut out)
                    });
                }
            }
        }
        vec![out]
    }
}

impl Screen {
    fn bound_pairs(
        &self,
        place: usize,
        pairs: &[(u32, u32)],
        trials_with: impl Fn(usize) -> Trials,
        head: &mut Option<HeadBound>,
        out: &mut Selected<Candidate>,
    ) {
        // Within a class, the bound depends on the overlap alone.
        let (mut class, mut trials, mut known, mut bins) =
            (u32::MAX, Trials::default(), 0u32, [0; 32]);
        for &(other, observed) in pairs {
            if self.classes[other as usize] != class {
                class = self.classes[other as usize];
                (trials, known) = (trials_with(class as usize), 0);
            }
            if observed as f32 <= trials.mean {
                continue;
            }
            let slot = observed.min(32) - 1;
            if observed > 31 || known >> slot & 1 == 0 {
                let mut least = bin(trials.log_tail_at_least(observed));
                if least >= self.cutoff.bin
                    && let Some(head) = head.as_mut().filter(|head| head.helps(trials, observed))
                {
                    let classes = [self.classes[place], class];
                    let rest = Trials { squares: self.means.squares_past_head(classes), ..trials };
                    least = least.min(bin(head.log_tail_at_least(classes, observed, rest)));
                }
                bins[slot as usize] = least;
                known |= 1 << slot;
            }
            let nodes = || [self.order[place], self.order[other as usize]];
            out.add(bins[slot as usize], self.cutoff, || Candidate {
                nodes: nodes(),
                observed,
                trials,
            });
        }
    }
}
