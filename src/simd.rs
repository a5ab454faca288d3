//! Two-lane arithmetic, the width that WebAssembly, SSE2 and NEON share.
//!
//! One width, and no fused multiply-add, keep the page's results equal to the command line's.

pub(crate) mod single;

use bytemuck::cast;
use wide::{f64x2, u64x2};

/// Two numbers.
pub(crate) type Lanes = f64x2;

/// The larger or smaller value in each lane. If the two are equal or either is NaN, it is `self`.
/// Processors' own instructions for this differ in just those cases.
pub(crate) trait Clamp {
    fn at_least(self, floor: Self) -> Self;
    fn at_most(self, ceiling: Self) -> Self;
}

macro_rules! impl_clamp {
    ($vector:ty) => {
        impl Clamp for $vector {
            #[inline(always)]
            fn at_least(self, floor: Self) -> Self {
                self.simd_lt(floor).select(floor, self)
            }

            #[inline(always)]
            fn at_most(self, ceiling: Self) -> Self {
                ceiling.simd_lt(self).select(ceiling, self)
            }
        }
    };
}
impl_clamp!(Lanes);
impl_clamp!(single::Quad);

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
pub(crate) fn add_scaled(target: &mut [Lanes], factor: f64, step: &[Lanes]) {
    let factor = Lanes::splat(factor);
    target.iter_mut().zip(step).for_each(|(target, &step)| *target += factor * step);
}

/// The inner product in single precision. `N` is a multiple of 4.
#[inline(always)]
pub(crate) fn dot32<const N: usize>(a: &[f32; N], b: &[f32; N]) -> f32 {
    single::total(single::products(a.as_chunks().0, b.as_chunks().0))
}

/// `ln 2` in two parts. The first ends in 21 zero bits, so that its small multiples are exact.
const LN_2: [f64; 2] = [f64::from_bits(0x3fe6_2e42_fee0_0000), 1.908_214_929_270_587_7e-10];
/// Adding this rounds a number to a whole one, which then stands in the lowest bits.
const ROUNDER: f64 = 1.5 * (1u64 << 52) as f64;

/// `Σ coefficients[k] x^k`, as two interleaved Horner chains.
#[inline(always)]
fn polynomial<const N: usize>(x: Lanes, coefficients: &[[f64; 2]; N]) -> Lanes {
    let (square, [mut even, mut odd]) = (x * x, coefficients[N - 1].map(Lanes::splat));
    for &[a, b] in coefficients[..N - 1].iter().rev() {
        (even, odd) = (even * square + a, odd * square + b);
    }
    even + odd * x
}

/// `e^x` for `x` up to 709, within a relative 1e-15, and 0 below -700.
///
/// With `x = k ln 2 + r` and `|r| ≤ 0.35`, Taylor's series of `e^r` is cut after `r^13`, which
/// leaves under 1e-17. It takes only sums and products, so every processor gives the same bits.
#[inline(always)]
pub(crate) fn exp(x: Lanes) -> Lanes {
    const TAYLOR: [[f64; 2]; 7] = {
        let (mut terms, mut k) = ([[1.0; 2]; 7], 2);
        while k < 14 {
            terms[k / 2][k % 2] = terms[(k - 1) / 2][(k - 1) % 2] / k as f64;
            k += 1;
        }
        terms
    };
    let vanishes = x.simd_lt(Lanes::splat(-700.0));
    let x = x & !vanishes;
    let rounded = x * std::f64::consts::LOG2_E + ROUNDER;
    let k = rounded - ROUNDER;
    let power: Lanes = cast((cast::<_, u64x2>(rounded) + u64x2::splat(1023)) << 52);
    (polynomial(x - k * LN_2[0] - k * LN_2[1], &TAYLOR) * power) & !vanishes
}

/// `ln x` for a positive normal `x`, within a relative 1e-15. Every processor gives the same bits.
///
/// With `x = 2^k m` and `m` within a factor `√2` of 1, `ln m = 2 atanh s` for
/// `s = (m - 1) / (m + 1)`. As `|s| < 0.172`, ten terms of that series leave under 3e-17.
#[inline(always)]
pub(crate) fn ln(x: Lanes) -> Lanes {
    const ATANH: [[f64; 2]; 5] = {
        let (mut terms, mut k) = ([[0.0; 2]; 5], 0);
        while k < 10 {
            terms[k / 2][k % 2] = 2.0 / (2 * k + 1) as f64;
            k += 1;
        }
        terms
    };
    let [one, lowest] = [1.0, std::f64::consts::FRAC_1_SQRT_2].map(f64::to_bits);
    let bits = cast::<_, u64x2>(x) + u64x2::splat(one - lowest);
    let k = cast::<_, Lanes>((bits >> 52) + u64x2::splat(ROUNDER.to_bits())) - (ROUNDER + 1023.0);
    let m: Lanes = cast((bits & u64x2::splat((1 << 52) - 1)) + u64x2::splat(lowest));
    let s = (m - 1.0) / (m + 1.0);
    k * LN_2[0] + (s * polynomial(s * s, &ATANH) + k * LN_2[1])
}

/// `x^n` by repeated squaring. The order of `f64::powi`'s products is left to the compiler.
pub(crate) fn power(mut x: f64, mut n: usize) -> f64 {
    let mut product = 1.0;
    while n > 0 {
        product *= if n & 1 == 1 { x } else { 1.0 };
        (x, n) = (x * x, n >> 1);
    }
    product
}

/// Replaces each value by `function` of it, two at a time.
#[inline(always)]
pub(crate) fn map(values: &mut [f64], function: impl Fn(Lanes) -> Lanes) {
    let (pairs, rest) = values.as_chunks_mut::<2>();
    pairs.iter_mut().for_each(|pair| *pair = function(Lanes::from_array(*pair)).to_array());
    rest.iter_mut().for_each(|last| *last = function(Lanes::splat(*last)).to_array()[0]);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn clamps_keep_their_own_zero_and_nan() {
        let bits = |lanes: Lanes| lanes.to_array().map(f64::to_bits);
        for (own, other) in [([0.0, -0.0], [-0.0, 0.0]), ([f64::NAN, 1.0], [1.0, f64::NAN])] {
            let [own, other] = [own, other].map(Lanes::from_array);
            assert_eq!([own.at_least(other), own.at_most(other)].map(bits), [bits(own); 2]);
        }
        let [own, other] = [[1.0, 4.0], [2.0, 3.0]].map(Lanes::from_array);
        assert_eq!(
            [own.at_least(other), own.at_most(other)].map(Lanes::to_array),
            [[2.0, 4.0], [1.0, 3.0]]
        );
    }

    #[test]
    fn exp_and_ln_agree_with_libm() {
        let mut random = crate::random::Random::new(1, 0);
        for scale in [1e-9, 0.01, 1.0, 30.0, 699.0].into_iter().cycle().take(100_000) {
            let x = scale * (2.0 * random.unit() - 1.0);
            let y = libm::exp(x);
            let [e, l] = [exp(Lanes::splat(x)), ln(Lanes::splat(y))].map(|v| v.to_array()[1]);
            assert!((e - y).abs() <= 1e-15 * y, "exp {x}");
            assert!((l - libm::log(y)).abs() <= 1e-15 * l.abs(), "ln {y}");
        }
        assert_eq!(exp(Lanes::from_array([0.0, f64::NEG_INFINITY])).to_array(), [1.0, 0.0]);
        assert_eq!(ln(Lanes::ONE), Lanes::ZERO);
    }
}
