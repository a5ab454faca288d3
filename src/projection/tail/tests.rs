use super::*;
use crate::network::States;
use crate::projection::Matching;
use crate::simd::pack;
use proptest::prelude::*;

/// The logarithm of the tail, by convolving every trial in logarithms.
fn plain_log_tail(trials: &[(f64, u32)], observed: usize) -> f64 {
    let add = |a: f64, b: f64| {
        if a.min(b) == f64::NEG_INFINITY {
            a.max(b)
        } else {
            a.max(b) + (-(a - b).abs()).exp().ln_1p()
        }
    };
    let mut mass = vec![f64::NEG_INFINITY; observed + 1];
    mass[0] = 0.0;
    for &(q, weight) in trials {
        let (hit, miss) = (q.ln(), (-q).ln_1p());
        for _ in 0..weight {
            mass[observed] = add(mass[observed], mass[observed - 1] + hit);
            (1..observed).rev().for_each(|k| mass[k] = add(mass[k] + miss, mass[k - 1] + hit));
            mass[0] += miss;
        }
    }
    mass[observed]
}

fn sums(trials: &[(f64, u32)]) -> Trials {
    let sum =
        |power| trials.iter().map(|&(q, weight)| q.powi(power) * f64::from(weight)).sum::<f64>();
    Trials { mean: (sum(1) * (1.0 - 1e-6)) as f32, squares: (sum(2) * (1.0 + 1e-6)) as f32 }
}

fn fast_log_tail(trials: &[(f64, u32)], observed: u32, guess: Trials) -> f64 {
    let (chances, weights) =
        (pack(trials.iter().map(|t| t.0)), pack(trials.iter().map(|t| t.1.into())));
    let matching = Matching { sets: vec![States::only(1)], levels: Vec::new(), crossed: false };
    let pair = Pair {
        matching: &matching,
        rows: [&chances, &vec![Lanes::ONE; chances.len()]],
        weights: &weights,
    };
    let upper = |attempt| Tails::default().upper(pair, &Cutoffs::new(&weights), attempt);
    Attempt::series(observed, guess).into_iter().find_map(upper).unwrap().log_p
}

/// Runs of trials: tiny, modest, nearly sure or sure, single or in heavy classes.
fn mixtures() -> impl Strategy<Value = Vec<(f64, u32)>> {
    let scale = prop_oneof![
        (-14.0..0.0).prop_map(f64::exp),
        (-4.0..0.0).prop_map(f64::exp),
        (-20.0..-1.0).prop_map(|x: f64| 1.0 - x.exp()),
        Just(1.0)
    ];
    let run = (
        scale,
        1..70usize,
        prop_oneof![3 => Just(1), 1 => 1..12u32],
        prop_oneof![Just(1.0), 0.9..1.0],
    );
    let expand = |(q, count, weight, decay): (f64, usize, u32, f64)| {
        (0..count).map(move |k| (q * decay.powi(k as i32), weight))
    };
    prop::collection::vec(run, 1..6)
        .prop_map(move |runs| runs.into_iter().flat_map(expand).collect())
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 1500, rng_seed: prop::test_runner::RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn tails_match_convolution_and_respect_the_bound(trials in mixtures(), depth in 0.0..1.0f64, error in -3.0..3.0f32) {
        let known = sums(&trials);
        let (lowest, most) = ((known.mean * 1.00001) as u32 + 1, trials.iter().map(|t| t.1).sum::<u32>());
        prop_assume!(lowest <= most);
        let observed = lowest + (f64::from(most - lowest + 1) * depth.powi(5)) as u32;
        let truth = plain_log_tail(&trials, observed as usize);
        for guess in [known, Trials { mean: known.mean * error.exp(), ..known }] {
            let found = fast_log_tail(&trials, observed, guess);
            prop_assert!((found - truth).abs() < 1e-6, "{found} is not {truth} at {observed}");
        }
        prop_assert!(known.log_tail_at_least(observed) <= truth + 1e-9);
    }
}

#[test]
fn the_largest_value_has_the_product_of_the_chances() {
    let trials = [(0.25, 60_000), (1e-9, 3)];
    let truth = 60_000.0 * 0.25f64.ln() + 3.0 * 1e-9f64.ln();
    assert!((fast_log_tail(&trials, 60_003, sums(&trials)) - truth).abs() < 1e-6);
}

#[test]
fn half_of_a_symmetric_binomial_lies_above_its_mean() {
    let trials = [(0.5, 1_000_001)];
    assert!((fast_log_tail(&trials, 500_001, sums(&trials)) - 0.5f64.ln()).abs() < 1e-6);
}

#[test]
fn the_bound_is_tight_on_modest_chances() {
    let trials: Vec<(f64, u32)> = (1..900).map(|k| (0.5 / f64::from(k + 5), 1)).collect();
    for observed in [8, 12, 20] {
        assert!(
            plain_log_tail(&trials, observed) - sums(&trials).log_tail_at_least(observed as u32)
                < 0.2
        );
    }
}
