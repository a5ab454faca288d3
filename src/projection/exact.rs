//! Exact p-values for the pairs that the screen let through.

use super::Matching;
use super::bound::Trials;
use super::screen::Candidate;
use super::series::Cutoffs;
use super::tail::Tails;
use crate::model::{Field, Model, Strip};
use crate::network::Layer;
use crate::runner::{Task, split};
use crate::simd::{Lanes, pack};
use crate::{Result, Runner};
use serde::{Deserialize, Serialize};
use std::ops::Range;

/// The memory for a tile of rows, which every pair in the tile reuses.
const TILE_BYTES: usize = 24 << 20;

/// Pairs with the same classes and overlap have the same p-value.
#[derive(Serialize, Deserialize)]
struct Case {
    classes: [u32; 2],
    observed: u32,
    guess: Trials,
}

/// Reorders the candidates, and gives each one's expected overlap and the logarithm of its p-value.
pub(super) async fn tails(
    candidates: &mut [Candidate],
    model: &Model,
    layer: Layer,
    matching: &Matching,
    runner: &Runner,
) -> Result<Vec<(f64, f64)>> {
    let (field, sets) = (model.field(layer), matching.sets.len());
    let tile = (TILE_BYTES / (8 * sets * field.column_sizes.len())).clamp(1, 128);
    let tile = 1u32 << tile.ilog2();
    let classes =
        |pair: &Candidate| pair.nodes.map(|node| model.class(layer, node as usize) as u32);
    let key = |pair: &Candidate| {
        let [first, second] = classes(pair);
        (second & !(tile - 1), first, second, pair.observed)
    };
    candidates.sort_unstable_by_key(key);
    let groups = || candidates.chunk_by(|a, b| key(a) == key(b));
    let cases: Vec<Case> = groups()
        .map(|group| Case {
            classes: classes(&group[0]),
            observed: group[0].observed,
            guess: group[0].trials,
        })
        .collect();
    let steps = cases
        .iter()
        .map(|case| 1000.0 + (field.row_len(case.classes[0] as usize) * (sets + 1)) as f64 * 0.3);
    runner.afford(steps.clone().sum(), &format!("Testing {} pairs exactly", candidates.len()))?;
    // Each block computes its tile's rows afresh, so it needs many more pairs than rows.
    let blocks = split(steps, (cases.len() / (6 * tile as usize)).clamp(1, 1024));
    let longest = (0..field.rows()).map(|row| field.row_len(row)).max().unwrap_or(0);
    let cutoffs = Cutoffs::new(&pack(field.column_sizes[..longest].iter().copied()));
    let tails = runner
        .map(&Exact { field, matching: matching.clone(), cutoffs, tile, cases, blocks })
        .await?;
    Ok(groups()
        .zip(tails.into_iter().flatten())
        .flat_map(|(group, tail)| std::iter::repeat_n(tail, group.len()))
        .collect())
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Exact {
    field: Field,
    matching: Matching,
    cutoffs: Cutoffs,
    tile: u32,
    cases: Vec<Case>,
    blocks: Vec<Range<usize>>,
}

impl Task for Exact {
    type Output = Vec<(f64, f64)>;

    fn blocks(&self) -> usize {
        self.blocks.len()
    }

    fn run(&self, block: usize) -> Self::Output {
        let cases = &self.cases[self.blocks[block].clone()];
        let (mut pairs, mut tails) =
            (PairTrials::new(&self.field, &self.matching, self.tile as usize), Tails::default());
        let test = |case: &Case| {
            let (chances, weights) = pairs.of(case.classes.map(|class| class as usize));
            let tail = tails.upper(chances, weights, &self.cutoffs, case.observed, case.guess);
            (tail.mean, tail.log_p)
        };
        cases.iter().map(test).collect()
    }
}

/// The trials of one pair of classes after another.
pub(super) struct PairTrials<'a> {
    field: &'a Field,
    matching: &'a Matching,
    strip: Strip,
    /// Rows already computed, with their classes: one for the first of a pair, then a tile of seconds.
    rows: Vec<(usize, Vec<Lanes>)>,
    chances: Vec<Lanes>,
}

impl<'a> PairTrials<'a> {
    pub fn new(field: &'a Field, matching: &'a Matching, tile: usize) -> Self {
        Self {
            field,
            matching,
            strip: field.reader().strip,
            rows: vec![(usize::MAX, Vec::new()); 1 + tile],
            chances: Vec::new(),
        }
    }

    /// The chance of a match in each column, and the column's number of nodes.
    pub fn of(&mut self, [first, second]: [usize; 2]) -> (&[Lanes], &[Lanes]) {
        let Field { layer, multipliers, rated, .. } = self.field;
        if let Some(rated) = rated {
            let (a, b) = (&rated[first], &rated[second]);
            let (mut i, mut j, mut shared) = (0, 0, Vec::new());
            while let (Some(left), Some(right)) =
                (a.get(i).map(|cell| cell.node()), b.get(j).map(|cell| cell.node()))
            {
                shared.extend((left == right).then_some(left));
                (i, j) = (i + usize::from(left <= right), j + usize::from(right <= left));
            }
            self.strip.choose(multipliers, layer.other(), shared.into_iter());
        }
        let slot = 1 + second % (self.rows.len() - 1);
        for (slot, class) in [(0, first), (slot, second)] {
            let (held, row) = &mut self.rows[slot];
            if std::mem::replace(held, class) != class || rated.is_some() {
                multipliers.fill(
                    multipliers.of(*layer, class),
                    &mut self.strip,
                    &self.matching.sets,
                    row,
                );
            }
        }
        self.matching.chances(&self.rows[0].1, &self.rows[slot].1, &mut self.chances);
        (&self.chances, &self.strip.weights)
    }
}
