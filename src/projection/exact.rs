//! Exact p-values for the pairs that the screen let through.

use super::Matching;
use super::bound::Trials;
use super::pairs::Pairs;
use super::screen::Candidate;
use super::series::{Cutoffs, ERROR};
use super::tail::{Attempt, Tails};
use crate::model::{CellMatrix, Cubature, Model};
use crate::network::Layer;
use crate::runner::{Task, split};
use crate::simd::{pack, power};
use crate::words::grouped;
use crate::{Result, Runner};
use serde::{Deserialize, Serialize};
use std::ops::Range;

/// The memory for a tile of rows, which every pair in the tile reuses.
const TILE_BYTES: usize = 24 << 20;
const MOST_CUBATURE_POINTS: usize = 4000;

/// Pairs with the same classes and overlap have the same p-value.
#[derive(Serialize, Deserialize)]
struct Case {
    classes: [u32; 2],
    observed: u32,
    guess: Trials,
    pairs: u32,
}

/// Reorders the candidates, and gives each one's expected overlap and the logarithm of its p-value.
pub(super) async fn tails(
    candidates: &mut [Candidate],
    model: &Model,
    layer: Layer,
    matching: &Matching,
    runner: &Runner,
) -> Result<Vec<(f64, f64)>> {
    if candidates.is_empty() {
        return Ok(Vec::new());
    }
    let (task, cost) = Exact::new(candidates, model, layer, matching);
    runner.afford(cost, &format!("Testing {} pairs exactly", grouped(candidates.len() as u64)))?;
    let (tails, mut all) =
        (runner.map(&task).await?.concat(), Vec::with_capacity(candidates.len()));
    task.cases
        .iter()
        .zip(tails)
        .for_each(|(case, tail)| all.resize(all.len() + case.pairs as usize, tail));
    Ok(all)
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Exact {
    matrix: CellMatrix,
    matching: Matching,
    cubature: Cubature,
    tile: u32,
    cases: Vec<Case>,
    blocks: Vec<Range<usize>>,
}

impl Exact {
    /// Sorts the candidates into cases. Also gives the task's cost.
    fn new(
        candidates: &mut [Candidate],
        model: &Model,
        layer: Layer,
        matching: &Matching,
    ) -> (Self, f64) {
        let matrix = model.matrix(layer);
        let columns = matrix.column_sizes.len();
        let mut tile =
            1u32 << (TILE_BYTES / (8 * matching.sets.len() * columns)).clamp(1, 128).ilog2();
        let classes =
            |pair: &Candidate| pair.nodes.map(|node| model.class(layer, node as usize) as u32);
        let key_in = |band: u32| {
            move |pair: &Candidate| {
                let [first, second] = classes(pair);
                ((second & band, first), second, pair.observed)
            }
        };
        let mut key = key_in(!(tile - 1));
        candidates.sort_unstable_by_key(key);
        // Where a row seldom meets a tile twice, it is better to keep the row and go through all its partners.
        if 3 * candidates.chunk_by(|a, b| key(a).0 == key(b).0).count() > 2 * candidates.len() {
            (key, tile) = (key_in(0), 1);
            candidates.sort_unstable_by_key(key);
        }
        let case = |same: &[Candidate]| Case {
            classes: classes(&same[0]),
            observed: same[0].observed,
            guess: same[0].trials,
            pairs: same.len() as u32,
        };
        let cases = candidates.chunk_by(|a, b| key(a) == key(b)).map(case).collect();
        let degree = Cubature::degree_within(&matrix, (columns / 8).min(MOST_CUBATURE_POINTS));
        let cubature = degree.map(|degree| Cubature::new(&matrix, degree)).unwrap_or_default();
        let mut task =
            Self { matrix, cubature, matching: matching.clone(), tile, cases, blocks: Vec::new() };
        let cost: Vec<f64> = task.cases.iter().map(|case| task.cost(case)).collect();
        let total: f64 = cost.iter().sum();
        // Each block computes its tile's rows afresh, so it needs many more pairs than rows.
        let most = (cost.len() / (12 * tile as usize)).clamp(1, 64 + (total / 3e8) as usize);
        task.blocks = split(cost.iter().copied(), most);
        (task, total)
    }

    /// The fewest columns that give a pair's `Σ ln(1 + q z)` exactly enough for `|z| ≤ reach`.
    ///
    /// With `a` and `b` the two rows' largest odds in a rule, that series is dominated by
    /// `-ln(1 - |z| a b λ² / (1 - (a + b) λ))`, which is `ln(1 - (a + b) λ) - ln(1 - r λ) - ln(1 - r' λ)`
    /// for the roots `r ≥ |r'|` of `r² = (a + b) r + |z| a b`. So its `n`th term is below `2 (r λ)^n / n`.
    fn columns(&self, case: &Case, reach: f64) -> usize {
        let rows =
            case.classes.map(|class| self.matrix.multipliers.of(self.matrix.layer, class as usize));
        let choice = self.cubature.choose(|rule| {
            let ([a, b], next) = (rows.map(|x| rule.reach(x)), self.cubature.degree + 1);
            let r = ((a + b) + ((a + b) * (a + b) + 4.0 * reach.max(1.0) * a * b).sqrt()) / 2.0;
            r < 0.3
                && rule.error_constant * 2.0 * power(r, next) / (next as f64 * (1.0 - r)) <= ERROR
        });
        // Whole rows are kept from pair to pair, which outweighs a small saving.
        if 3 * self.cubature.row_len(&self.matrix, 0, choice) < self.matrix.column_sizes.len() {
            choice
        } else {
            0
        }
    }

    fn cost(&self, case: &Case) -> f64 {
        let choice = self.columns(case, Attempt::series(case.observed, case.guess)[0].reach);
        let columns = self.cubature.row_len(&self.matrix, case.classes[0] as usize, choice);
        1500.0
            + (columns * (self.matching.sets.len() + 1)) as f64
                * if choice == 0 { 0.5 } else { 1.5 }
    }
}

impl Task for Exact {
    type Output = Vec<(f64, f64)>;

    fn blocks(&self) -> usize {
        self.blocks.len()
    }

    fn run(&self, block: usize) -> Self::Output {
        let (matrix, mut tails) = (&self.matrix, Tails::default());
        let mut sources: Vec<_> = (0..self.cubature.choices()).map(|_| None).collect();
        let source = |choice: usize| {
            let packed = self.cubature.packed(matrix, choice);
            let longest = matrix
                .mask
                .as_ref()
                .map(|mask| (0..mask.len()).map(|row| mask[row].len()).fold(0, usize::max));
            let cutoffs = Cutoffs::new(
                &longest.map_or_else(|| packed.weights.clone(), |longest| pack(vec![1.0; longest])),
            );
            (
                Pairs::new(
                    matrix,
                    &self.matching,
                    packed,
                    if choice == 0 { self.tile as usize } else { 1 },
                ),
                cutoffs,
            )
        };
        let test = |case: &Case| {
            let tail = Attempt::series(case.observed, case.guess).into_iter().find_map(|attempt| {
                let choice = self.columns(case, attempt.reach);
                let (pairs, cutoffs) = sources[choice].get_or_insert_with(|| source(choice));
                tails.upper(pairs.of(case.classes.map(|class| class as usize)), cutoffs, attempt)
            });
            tail.map(|tail| (tail.mean, tail.log_p)).expect("an infinite reach covers any circle")
        };
        self.cases[self.blocks[block].clone()].iter().map(test).collect()
    }
}

#[cfg(test)]
mod tests;
