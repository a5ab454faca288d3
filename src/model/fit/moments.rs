//! Sums of cell probabilities over every row and column: the likelihood's second derivatives.

use super::Tables;
use crate::model::multipliers::gather;
use crate::model::{Field, accumulate};
use crate::network::States;
use crate::runner::Task;
use crate::simd::{Lanes, total};
use crate::{Result, Runner};
use serde::{Deserialize, Serialize};
use std::ops::Range;

/// What to sum, for each state of each cell.
#[derive(Serialize, Deserialize)]
pub(crate) enum Term {
    /// `p (1 - p)`, which sums to the variances of the counts.
    Variance,
    /// The change in `p` as the logarithms of the multipliers move in this direction.
    Change(Tables),
}

/// The sums of a term for a node of each class: the field's rows, then its columns.
pub(super) async fn sum(field: &Field, term: Term, runner: &Runner) -> Result<Tables> {
    let (task, mut sums) =
        (Moments { blocks: field.split(0.5, 32), field: field.clone(), term }, Tables::default());
    for [rows, columns] in runner.map(&task).await? {
        sums[0].extend(rows);
        accumulate(&mut sums[1], &columns);
    }
    Ok(sums)
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Moments {
    field: Field,
    term: Term,
    blocks: Vec<Range<usize>>,
}

impl Task for Moments {
    type Output = Tables;

    fn blocks(&self) -> usize {
        self.blocks.len()
    }

    fn worth_copying(&self) -> bool {
        self.field.worth_copying()
    }

    fn run(&self, block: usize) -> Tables {
        let (field, width) = (&self.field, self.field.multipliers.width);
        let states: Vec<States> = (0..width).map(States::only).collect();
        let (mut rows, mut p, mut moves) = (Vec::new(), Vec::new(), Vec::new());
        let columns = field.reader().sum_columns(
            self.blocks[block].clone(),
            width,
            |reader, row, columns| {
                reader.fill(row, &states, &mut p);
                match &self.term {
                    Term::Variance => p.iter_mut().for_each(|p| *p *= Lanes::ONE - *p),
                    Term::Change([own, other]) => {
                        if moves.is_empty() || field.mask.is_some() {
                            gather(other, width, reader.columns(), &mut moves);
                        }
                        differentiate(&mut p, &own[row * width..][..width], &moves);
                    }
                }
                add_row(&p, &reader.strip.weights, field.row_sizes[row], &mut rows, columns);
            },
        );
        [rows, columns]
    }
}

/// Replaces each `p(s)` by `p(s) (d(s) - Σ p(t) d(t))`, where `d` is the sum of both moves.
#[inline(never)]
fn differentiate(p: &mut [Lanes], row_move: &[f64], column_moves: &[Lanes]) {
    let pairs = p.len() / row_move.len();
    for (pair, column_move) in column_moves.chunks_exact(row_move.len()).enumerate() {
        let moves =
            row_move.iter().zip(column_move).map(|(&row, &column)| column + row).enumerate();
        let mean =
            moves.clone().fold(Lanes::ZERO, |mean, (state, d)| mean + p[state * pairs + pair] * d);
        moves.for_each(|(state, d)| p[state * pairs + pair] *= d - mean);
    }
}

#[inline(never)]
fn add_row(
    terms: &[Lanes],
    weights: &[Lanes],
    size: f64,
    rows: &mut Vec<f64>,
    columns: &mut [Lanes],
) {
    let (width, size) = (terms.len() / weights.len(), Lanes::splat(size));
    for (state, terms) in terms.chunks_exact(weights.len()).enumerate() {
        let mut sum = Lanes::ZERO;
        for ((&term, &weight), column) in
            terms.iter().zip(weights).zip(columns.chunks_exact_mut(width))
        {
            sum += term * weight;
            column[state] += term * size;
        }
        rows.push(total(sum));
    }
}
