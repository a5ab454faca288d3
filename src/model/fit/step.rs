//! One Newton step: the solution of `(covariance + ridge) step = gradient`.
//!
//! The Hessian is minus the covariance of the totals, which within a layer is block diagonal. So
//! the outer layer is eliminated exactly. Conjugate gradients solve the Schur complement that is
//! left, with the inner layer's blocks as the preconditioner. Each iteration is one pass.

use super::Tables;
use super::hessian::HessianBlocks;
use super::likelihood::{Iterate, Likelihood};
use super::row::ClassRow;
use crate::Result;
use std::ops::Range;

const MOST_ITERATIONS: usize = 400;

pub(super) async fn newton_step(
    likelihood: &Likelihood<'_>,
    at: &Iterate,
    damping: f64,
) -> Result<Tables> {
    let Likelihood { cells, problem, runs, .. } = likelihood;
    let (width, outer, inner) = (cells.width, likelihood.outer, 1 - likelihood.outer);
    let zeros = vec![0.0; cells.counts[outer].len()];
    let ridges = [0, 1].map(|side| ridge(likelihood, at, side, damping));
    let mut blocks = [Vec::new(), Vec::new()];
    for (side, blocks) in blocks.iter_mut().enumerate() {
        let tables = [&ridges, &at.gradient, &likelihood.scales].map(|tables| &tables[side]);
        let factor = |_, classes: Range<usize>| {
            let mut row = ClassRow::new(cells, &at.multipliers, side);
            let mut blocks = HessianBlocks::new(problem.kind.is_ranked());
            for class in classes {
                row.seek(class);
                let own = tables.map(|table| &table[class * width..][..width]);
                blocks.push(&row, cells.states(side, class), own, &zeros);
            }
            blocks
        };
        *blocks = likelihood.pass(side, &factor).await?;
    }
    // For a move of the inner layer: the move that solves the outer layer's equations with this
    // right-hand side, and the change that both make in the inner layer's totals.
    let eliminate = async |moves: &[f64], right: &[f64]| {
        let visit =
            |[run, place]: [usize; 2], row: &ClassRow, own: &mut [f64], changes: &mut [f64]| {
                row.own_change(&zeros, moves, own);
                let right = &right[(runs[outer][run].start + place) * width..];
                own.iter_mut().zip(right).for_each(|(own, right)| *own = right - *own);
                blocks[outer][run].solve(place, own);
                row.add_changes(own, moves, changes);
            };
        let mut tables = likelihood.sum(&at.multipliers, outer, &visit).await?;
        problem.keep_totals(&mut tables[1], width);
        Result::Ok(tables)
    };
    let precondition = |residual: &[f64]| {
        let mut solved = residual.to_vec();
        for (blocks, classes) in blocks[inner].iter().zip(&runs[inner]) {
            let rows = solved[classes.start * width..classes.end * width].chunks_exact_mut(width);
            rows.enumerate().for_each(|(place, row)| blocks.solve(place, row));
        }
        solved
    };

    let (mut step, mut residual) = (Tables::default(), at.gradient[inner].clone());
    step[inner] = vec![0.0; residual.len()];
    let [first, changes] = eliminate(&step[inner], &at.gradient[outer]).await?;
    step[outer] = first;
    add_scaled(&mut residual, -1.0, &changes);
    let mut direction = precondition(&residual);
    let mut square = dot(&residual, &direction);
    // The forcing term tightens with the residual, but asks no more than the last step needs.
    let needed = 0.03 * problem.tolerance / at.residual;
    let forcing = (0.1 * at.residual).max(needed * needed).clamp(1e-6, 1e-2);
    let enough = forcing * (square + dot(&step[outer], &at.gradient[outer]));
    for _ in 0..MOST_ITERATIONS {
        if square <= enough && likelihood.relative(inner, &residual) <= 0.3 * at.residual {
            break;
        }
        let [following, mut product] = eliminate(&direction, &zeros).await?;
        (0..product.len()).for_each(|k| product[k] += ridges[inner][k] * direction[k]);
        let length = square / dot(&direction, &product);
        if !(length > 0.0 && length.is_finite()) {
            break;
        }
        add_scaled(&mut step[inner], length, &direction);
        add_scaled(&mut step[outer], length, &following);
        add_scaled(&mut residual, -length, &product);
        let mut next = precondition(&residual);
        let last = std::mem::replace(&mut square, dot(&residual, &next));
        add_scaled(&mut next, square / last, &direction);
        direction = next;
    }
    Ok(step)
}

/// Each parameter's ridge grows with its own gradient. Where the likelihood is flat, that keeps
/// its step near `1 / damping`, and holds no other parameter back.
fn ridge(likelihood: &Likelihood, at: &Iterate, side: usize, damping: f64) -> Vec<f64> {
    let (cells, ranked) = (likelihood.cells, likelihood.problem.kind.is_ranked());
    let mut ridge = at.gradient[side].clone();
    for (ridge, size) in ridge.chunks_exact_mut(cells.width).zip(&cells.sizes[side]) {
        let floor = 1e-3 * at.residual.min(1.0) * size;
        let parameters = if ranked { &mut ridge[1..2] } else { ridge };
        parameters.iter_mut().for_each(|ridge| *ridge = damping * (ridge.abs() + floor));
    }
    ridge
}

pub(super) fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

pub(super) fn add_scaled(target: &mut [f64], factor: f64, step: &[f64]) {
    target.iter_mut().zip(step).for_each(|(target, step)| *target += factor * step);
}
