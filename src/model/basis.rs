//! An orthonormal basis for rows of a model, which lie close to a small subspace.

use crate::simd::{Lanes, add_scaled, dot};

/// Adds vectors to `basis` until it has `most`, or no more than `tolerance` of the squared norm of any
/// row in `pool` is left outside it. This is Gram-Schmidt with pivoting.
pub(crate) fn extend_basis(
    basis: &mut Vec<Vec<Lanes>>,
    mut pool: Vec<Vec<Lanes>>,
    most: usize,
    tolerance: f64,
) {
    pool.retain_mut(|row| normalise(row));
    pool.iter_mut().for_each(|row| basis.iter().for_each(|vector| remove(row, vector)));
    while basis.len() < most {
        let squares = pool.iter().map(|row| dot(row, row)).enumerate();
        let left = squares.filter(|(_, square)| *square > tolerance);
        let Some((worst, _)) = left.max_by(|a, b| a.1.total_cmp(&b.1)) else { break };
        let mut vector = pool.swap_remove(worst);
        basis.iter().for_each(|earlier| remove(&mut vector, earlier));
        normalise(&mut vector);
        pool.iter_mut().for_each(|row| remove(row, &vector));
        basis.push(vector);
    }
}

/// `count` of `rows` classes, at Chebyshev points and so more densely among the most and least
/// active, or all if they are no more.
pub(crate) fn chebyshev_rows(rows: usize, count: usize) -> Vec<usize> {
    if rows <= count {
        return (0..rows).collect();
    }
    let place =
        |k: usize| (1.0 - libm::cos(std::f64::consts::PI * k as f64 / (count - 1) as f64)) / 2.0;
    let mut classes: Vec<usize> =
        (0..count).map(|k| (place(k) * (rows - 1) as f64).round() as usize).collect();
    classes.dedup();
    classes
}

/// Scales a row to norm 1, unless it is zero.
fn normalise(row: &mut [Lanes]) -> bool {
    let norm = dot(row, row).sqrt();
    row.iter_mut().for_each(|value| *value /= Lanes::splat(norm));
    norm > 1e-100
}

/// Removes a row's part along a unit vector.
fn remove(row: &mut [Lanes], vector: &[Lanes]) {
    add_scaled(row, -dot(row, vector), vector);
}
