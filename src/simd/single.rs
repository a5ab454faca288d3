//! Four lanes in single precision, for work whose own error is far above theirs.

use super::Clamp;
use wide::{f32x4, i32x4};

/// Four numbers.
pub(crate) type Quad = f32x4;

/// The sum of the lanes.
#[inline(always)]
pub(crate) fn total(quad: Quad) -> f32 {
    let [a, b, c, d] = quad.to_array();
    (a + c) + (b + d)
}

/// The products of two runs of numbers, summed lane by lane.
#[inline(always)]
pub(crate) fn products(a: &[[f32; 4]], b: &[[f32; 4]]) -> Quad {
    let mut sum = Quad::ZERO;
    for at in 0..a.len().min(b.len()) {
        sum += Quad::from_array(a[at]) * Quad::from_array(b[at]);
    }
    sum
}

/// `e^x` for `x` up to 80, within a relative 1e-6. Below -60 it gives `e^-60`.
#[inline(always)]
pub(crate) fn exp(x: Quad) -> Quad {
    // Adding this rounds to a whole number, and leaves it in the lowest bits.
    const ROUNDER: f32 = 12_582_912.0;
    let x = x.at_least(Quad::splat(-60.0));
    let rounded = x * std::f32::consts::LOG2_E + ROUNDER;
    let n = rounded - ROUNDER;
    let r = (x - n * 0.693_359_4) + n * 2.121_944_4e-4;
    let high = (r * (1.0 / 720.0) + 1.0 / 120.0) * r + 1.0 / 24.0;
    let series = (((high * r + 1.0 / 6.0) * r + 0.5) * r + 1.0) * r + 1.0;
    let exponent = bytemuck::cast::<_, i32x4>(rounded) << 23;
    bytemuck::cast(bytemuck::cast::<_, i32x4>(series) + exponent)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn exp_is_within_its_stated_error() {
        for step in -8000..6000 {
            let x = -0.01 * step as f32;
            let ratio = f64::from(exp(Quad::splat(x)).to_array()[0]) / libm::exp(x.into());
            assert!((ratio - 1.0).abs() < 1e-6, "at {x}: {ratio}");
        }
    }
}
