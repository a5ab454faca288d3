//! Exact p-values for the pairs that the screen let through.

use super::Matching;
use super::bound::Trials;
use super::screen::Candidate;
use super::series::{Cutoffs, ERROR};
use super::tail::{Attempt, Tails};
use crate::model::{Crowd, Field, Model, Strip};
use crate::network::Layer;
use crate::runner::{Task, split};
use crate::simd::{Lanes, pack};
use crate::words::grouped;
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
    // Where a row seldom meets a tile twice, it is better to keep the row and go through all its partners.
    let crowded = candidates.len() as f64 * tile as f64 > (field.rows() as f64).powi(2);
    let (tile, band) =
        if crowded { (1u32 << tile.ilog2(), u32::MAX << tile.ilog2()) } else { (1, 0) };
    let classes =
        |pair: &Candidate| pair.nodes.map(|node| model.class(layer, node as usize) as u32);
    let key = |pair: &Candidate| {
        let [first, second] = classes(pair);
        (second & band, first, second, pair.observed)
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
    let mut task = Exact {
        crowd: Crowd::new(&field, (field.column_sizes.len() / 8).min(cases.len() / 8)),
        field,
        matching: matching.clone(),
        tile,
        cases,
        blocks: Vec::new(),
    };
    let steps: Vec<f64> = task.cases.iter().map(|case| task.steps(case)).collect();
    runner.afford(
        steps.iter().sum(),
        &format!("Testing {} pairs exactly", grouped(candidates.len() as u64)),
    )?;
    // Each block computes its tile's rows afresh, so it needs many more pairs than rows.
    task.blocks = split(steps.iter().copied(), (steps.len() / (6 * tile as usize)).clamp(1, 512));
    let tails = runner.map(&task).await?.into_iter().flatten();
    Ok(groups()
        .zip(tails)
        .flat_map(|(group, tail)| std::iter::repeat_n(tail, group.len()))
        .collect())
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Exact {
    field: Field,
    matching: Matching,
    crowd: Crowd,
    tile: u32,
    cases: Vec<Case>,
    blocks: Vec<Range<usize>>,
}

impl Exact {
    /// The fewest columns that give a pair's `Σ ln(1 + q z)` exactly enough for `|z| ≤ reach`.
    ///
    /// With `a` and `b` the two rows' largest odds in a tier, that series is dominated by
    /// `-ln(1 - |z| a b λ² / (1 - (a + b) λ))`, whose `n`th term is below `2 (r λ)^n / n`.
    fn columns(&self, case: &Case, reach: f64) -> usize {
        let rows =
            case.classes.map(|class| self.field.multipliers.of(self.field.layer, class as usize));
        let choice = self.crowd.choose(|tier| {
            let ([a, b], next) = (rows.map(|x| tier.reach(x)), self.crowd.degree as i32 + 1);
            let r = ((a + b) + ((a + b) * (a + b) + 4.0 * reach.max(1.0) * a * b).sqrt()) / 2.0;
            r < 0.3 && tier.mass * 2.0 * r.powi(next) / (f64::from(next) * (1.0 - r)) <= ERROR
        });
        // Whole rows are kept from pair to pair, which outweighs a small saving.
        if 3 * self.crowd.row_len(&self.field, 0, choice) < self.field.column_sizes.len() {
            choice
        } else {
            0
        }
    }

    fn steps(&self, case: &Case) -> f64 {
        let choice = self.columns(case, Attempt::series(case.observed, case.guess)[0].reach);
        let columns = self.crowd.row_len(&self.field, case.classes[0] as usize, choice);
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
        let (field, mut tails) = (&self.field, Tails::default());
        let mut sources: Vec<_> = (0..self.crowd.choices()).map(|_| None).collect();
        let source = |choice: usize| {
            let strip = self.crowd.strip(field, choice);
            let longest = field
                .rated
                .as_ref()
                .map(|rated| (0..rated.len()).map(|row| rated[row].len()).fold(0, usize::max));
            let cutoffs = Cutoffs::new(
                &longest.map_or_else(|| strip.weights.clone(), |longest| pack(vec![1.0; longest])),
            );
            (
                PairTrials::new(
                    field,
                    &self.matching,
                    strip,
                    if choice == 0 { self.tile as usize } else { 1 },
                ),
                cutoffs,
            )
        };
        let test = |case: &Case| {
            let tail = Attempt::series(case.observed, case.guess).into_iter().find_map(|attempt| {
                let choice = self.columns(case, attempt.reach);
                let (pairs, cutoffs) = sources[choice].get_or_insert_with(|| source(choice));
                let (chances, weights) = pairs.of(case.classes.map(|class| class as usize));
                tails.upper(chances, weights, cutoffs, attempt)
            });
            tail.map(|tail| (tail.mean, tail.log_p)).expect("an infinite reach covers any circle")
        };
        self.cases[self.blocks[block].clone()].iter().map(test).collect()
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
    pub fn new(field: &'a Field, matching: &'a Matching, strip: Strip, tile: usize) -> Self {
        Self {
            field,
            matching,
            strip,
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
