//! The normal distribution's upper tail and its inverse, as logarithms, to any depth.

use libm::{erfc, exp, log};
use std::f64::consts::{FRAC_1_SQRT_2, TAU};

/// `ln P(Z ≥ z)`.
pub(crate) fn log_tail(z: f64) -> f64 {
    if z < 30.0 {
        return log(erfc(z * FRAC_1_SQRT_2) / 2.0);
    }
    // Mills' ratio by its asymptotic series, whose next term is below 2e-10.
    let s = 1.0 / (z * z);
    -z * z / 2.0 + log((1.0 - s * (1.0 - 3.0 * s * (1.0 - 5.0 * s))) / (z * TAU.sqrt()))
}

/// The `z` whose upper tail has the logarithm `log_p`, for p up to a half, within 1e-6.
pub(crate) fn quantile(log_p: f64) -> f64 {
    if log_p == f64::NEG_INFINITY {
        return f64::INFINITY;
    }
    // Abramowitz and Stegun's formula 26.2.23 is within 4.5e-4, and a Newton step squares that.
    let t = (-2.0 * log_p).sqrt();
    let z = t
        - (2.515_517 + t * (0.802_853 + t * 0.010_328))
            / (1.0 + t * (1.432_788 + t * (0.189_269 + t * 0.001_308)));
    let own = log_tail(z);
    z + (own - log_p) * TAU.sqrt() * exp(own + z * z / 2.0)
}

/// The normal quantile of a saddlepoint tail: Barndorff-Nielsen's `r*` (Biometrika 73, 1986).
///
/// `w_squared` is the deviance at the saddlepoint, and `u` the standardised tilt.
pub(crate) fn modified_root(w_squared: f64, u: f64) -> f64 {
    let w = w_squared.sqrt();
    w + log(u / w) / w
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_quantile_inverts_the_tail_at_any_depth() {
        assert!((quantile(log(0.025)) - 1.959_964).abs() < 1e-6);
        for z in [0.0, 0.3, 2.0, 5.0, 12.0, 29.999, 30.001, 80.0, 400.0] {
            assert!((quantile(log_tail(z)) - z).abs() < 1e-6 * z.max(1.0), "at {z}");
        }
        assert!((log_tail(30.0 - 1e-12) - log_tail(30.0)).abs() < 1e-8);
    }
}
