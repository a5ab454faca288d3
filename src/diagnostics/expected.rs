//! The motifs that a model expects.
//!
//! `annd_st(i) = Σ_a p_s(i,a) (K_t(a) - p_t(i,a) + [s = t]) / Σ_a p_s(i,a)`, with `K` the column
//! sums. Checkerboards are the weight of all alternating walks, less those that use a node twice.

use super::{Motifs, Probe, Signed};
use crate::model::sketch::{LowRankRow, Sketch};
use crate::model::{CellMatrix, Model, accumulate, chebyshev_rows, gather};
use crate::network::{Layer, Rows, States};
use crate::runner::Task;
use crate::simd::{Lanes, add_scaled, dot, pack, total, unpack};
use crate::sort::highest;
use crate::{Result, Runner};
use serde::{Deserialize, Serialize};
use std::ops::Range;

/// The share of a row's squared norm that may lie outside the basis. It bounds the error of `D`.
const OUTSIDE: f64 = 2e-8;
/// The classes that the basis is fitted to in the first round. Later rounds take up to 8 times as many.
const ROUND: usize = 96;

pub(super) async fn motifs(model: &Model, probe: Probe, runner: &Runner) -> Result<Vec<Motifs>> {
    let matrix = model.matrix(probe.layer);
    let mut pass = MotifSums {
        blocks: matrix.split(0.6, 32),
        matrix,
        signs: probe.sets(),
        columns: Vec::new(),
    };
    for (_, part) in runner.part(0.0..0.15).map(&pass).await? {
        accumulate(&mut pass.columns, &part);
    }
    let mut classes: Vec<Motifs> =
        runner.part(0.15..0.3).map(&pass).await?.into_iter().flat_map(|part| part.0).collect();
    let walks = match pass.matrix.mask {
        Some(_) => masked_walks(model, probe),
        None => sketched_walks(pass.matrix, probe, &runner.part(0.3..1.0)).await?,
    };
    for (motifs, walks) in classes.iter_mut().zip(walks) {
        // What is left below the error of `walks` is rounding.
        motifs[4] = if walks + motifs[4] > 1e-12 * walks { walks + motifs[4] } else { 0.0 };
    }
    Ok(model.classes(probe.layer).of_node.iter().map(|&class| classes[class as usize]).collect())
}

/// A pass over the cells. It sums `p+`, `p-` and `p+ p-` down each column and, once those sums are
/// known, gives each row's neighbour degrees and the negative weight of its degenerate walks.
#[derive(Serialize, Deserialize)]
pub(crate) struct MotifSums {
    matrix: CellMatrix,
    signs: [States; 2],
    columns: Vec<f64>,
    blocks: Vec<Range<usize>>,
}

impl Task for MotifSums {
    type Output = (Vec<Motifs>, Vec<f64>);

    fn blocks(&self) -> usize {
        self.blocks.len()
    }

    fn worth_copying(&self) -> bool {
        self.matrix.worth_copying()
    }

    fn run(&self, block: usize) -> Self::Output {
        let (mut rows, mut p, mut known) = (Vec::new(), Vec::new(), Vec::new());
        let columns =
            self.matrix.reader().sum_columns(self.blocks[block].clone(), 3, |reader, row, sums| {
                reader.fill(row, &self.signs, &mut p);
                let (plus, minus) = p.split_at(p.len() / 2);
                let cells =
                    plus.iter().zip(minus).map(|(&plus, &minus)| [plus, minus, plus * minus]);
                if self.columns.is_empty() {
                    let size = self.matrix.row_sizes[row];
                    return sums
                        .iter_mut()
                        .zip(cells.flatten())
                        .for_each(|(sum, term)| *sum += term * size);
                }
                if known.is_empty() || self.matrix.mask.is_some() {
                    gather(&self.columns, 3, reader.columns(), &mut known);
                }
                rows.push(row_motifs(cells, &reader.packed.weights, &known));
            });
        (rows, columns)
    }
}

fn row_motifs(
    cells: impl Iterator<Item = [Lanes; 3]>,
    weights: &[Lanes],
    columns: &[Lanes],
) -> Motifs {
    // Each term's sum, and its sums against what the other rows add to each column.
    let (mut own, mut against) = ([Lanes::ZERO; 3], [Lanes::ZERO; 5]);
    for ((cell, &weight), column) in cells.zip(weights).zip(columns.as_chunks::<3>().0) {
        (0..3).for_each(|term| own[term] += weight * cell[term]);
        for (sum, (s, t)) in against.iter_mut().zip([(0, 0), (0, 1), (1, 0), (1, 1), (2, 2)]) {
            *sum += weight * cell[s] * (column[t] - cell[t]);
        }
    }
    let ([plus, minus, both], [pp, pn, np, nn, twice]) = (own.map(total), against.map(total));
    [pp / plus + 1.0, pn / plus, np / minus, nn / minus + 1.0, -twice - both * both]
}

fn masked_walks(model: &Model, probe: Probe) -> Vec<f64> {
    let (matrix, mut p) = (model.matrix(Layer::Items), Vec::new());
    let (mut reader, mut rows) = (matrix.reader(), [Rows::default(), Rows::default()]);
    for item in 0..matrix.rows() {
        reader.fill(item, &probe.sets(), &mut p);
        for (rows, chances) in rows.iter_mut().zip(p.chunks_exact(p.len() / 2)) {
            rows.push(
                reader.columns().zip(unpack(chances)).map(|(user, &chance)| (user as u32, chance)),
            );
        }
    }
    Signed::new(rows, matrix.column_sizes.len()).walks(probe.layer)
}

/// With `u` and `v` the coordinates of a class's positive and negative rows, `D(i,j) = u_i·v_j`,
/// so the walks of `i` are `u_i' (Σ_j v_j u_j') v_i`.
async fn sketched_walks(matrix: CellMatrix, probe: Probe, runner: &Runner) -> Result<Vec<f64>> {
    let sizes = matrix.row_sizes.clone();
    let mut sketch = Sketch::new(matrix, probe.sets().map(|set| vec![set]).to_vec());
    let (mut worst, mut done) = (chebyshev_rows(sizes.len(), ROUND), 0.0);
    let low_rank = loop {
        sketch.extend(&worst, usize::MAX / 2, OUTSIDE / 30.0);
        let low_rank = sketch.low_rank_rows(&runner.part(done..(1.0 + done) / 2.0)).await?;
        let outside = |class: usize| {
            low_rank[2 * class..][..2]
                .iter()
                .filter(|row| row.square > 1e-190)
                .map(|row| row.residual / row.square)
                .fold(0.0, f64::max)
        };
        worst = (0..sizes.len()).filter(|&class| outside(class) > OUTSIDE).collect();
        if worst.is_empty() {
            break low_rank;
        }
        // Each round passes over all cells, so a model of high rank must not take many.
        done = (1.0 + done) / 2.0;
        let count = ROUND * (1.0 / (1.0 - done)).min(8.0) as usize;
        worst = highest(worst.into_iter(), count, |&class| outside(class));
    };
    let (classes, packed) =
        (low_rank.as_chunks::<2>().0, |row: &LowRankRow| pack(row.coordinates.iter().copied()));
    let mut middle =
        vec![vec![Lanes::ZERO; packed(&low_rank[0]).len()]; low_rank[0].coordinates.len()];
    for ([plus, minus], size) in classes.iter().zip(sizes) {
        let u = packed(plus);
        middle
            .iter_mut()
            .zip(&minus.coordinates)
            .for_each(|(row, v)| add_scaled(row, size * v, &u));
    }
    let walks = |[plus, minus]: &[LowRankRow; 2]| {
        let v = packed(minus);
        middle.iter().zip(&plus.coordinates).map(|(row, u)| u * dot(row, &v)).sum()
    };
    Ok(classes.iter().map(walks).collect())
}
