//! Two-lane arithmetic, the width that WebAssembly, SSE2 and NEON share.
//!
//! One width, and no fused multiply-add, keep the page's results equal to the command line's.

use wide::{f32x4, f64x2};

/// Two numbers.
pub(crate) type Lanes = f64x2;

/// The sum of both lanes.
pub(crate) fn total(lanes: Lanes) -> f64 {
    let [a, b] = lanes.to_array();
    a + b
}

/// Packs numbers in pairs, padding with zero.
pub(crate) fn pack(values: impl IntoIterator<Item = f64>) -> Vec<Lanes> {
    let mut values = values.into_iter().fuse();
    std::iter::from_fn(|| Some(Lanes::from_array([values.next()?, values.next().unwrap_or(0.0)])))
        .collect()
}

/// The numbers of a packed slice, padding included.
pub(crate) fn unpack(lanes: &[Lanes]) -> &[f64] {
    bytemuck::cast_slice(lanes)
}

/// The inner product.
#[inline(never)]
pub(crate) fn dot(a: &[Lanes], b: &[Lanes]) -> f64 {
    let ((a, a_rest), (b, b_rest)) = (a.as_chunks::<4>(), b.as_chunks::<4>());
    let mut sums = [Lanes::ZERO; 4];
    for (a, b) in a.iter().zip(b) {
        (0..4).for_each(|k| sums[k] += a[k] * b[k]);
    }
    a_rest.iter().zip(b_rest).for_each(|(&a, &b)| sums[0] += a * b);
    total((sums[0] + sums[1]) + (sums[2] + sums[3]))
}

/// Adds `factor` times `step` to `target`.
#[inline(never)]
pub(crate) fn add_scaled(target: &mut [Lanes], factor: f64, step: &[Lanes]) {
    let factor = Lanes::splat(factor);
    target.iter_mut().zip(step).for_each(|(target, &step)| *target += factor * step);
}

/// The inner product in single precision. `N` is a multiple of 4.
#[inline(always)]
pub(crate) fn dot32<const N: usize>(a: &[f32; N], b: &[f32; N]) -> f32 {
    let (a, b, mut sum) = (a.as_chunks::<4>().0, b.as_chunks::<4>().0, f32x4::ZERO);
    (0..N / 4).for_each(|k| sum += f32x4::from_array(a[k]) * f32x4::from_array(b[k]));
    let [a, b, c, d] = sum.to_array();
    (a + b) + (c + d)
}
