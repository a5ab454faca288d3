//! Each shortcut of the fit engages where it should. `tests/core/fit.rs` judges the results.

use super::cells::Cells;
use super::presolve::Presolve;
use super::*;
use crate::block_on;
use crate::network::{Rating, Scale};
use crate::random::Random;

/// `state` gives each cell's level from 1, or 0.
fn network(
    [items, users]: [u32; 2],
    levels: usize,
    mut state: impl FnMut(u32, u32) -> usize,
) -> Network {
    let cells = (0..items).flat_map(|item| (0..users).map(move |user| (item, user)));
    let rating =
        |(item, user)| Some(Rating { user, item, level: state(item, user).checked_sub(1)? as u8 });
    let ratings: Vec<Rating> = cells.filter_map(rating).collect();
    let [items, users] = [items, users].map(|count| (0..count).map(|id| id.to_string()).collect());
    let values: Vec<f64> = (1..=levels).map(|level| level as f64).collect();
    Network::new(Scale::numbers(&values), [items, users], &ratings).unwrap()
}

/// Heavy-tailed activity on three levels, with 60 planted groups: `id % 60`.
pub(crate) fn large_and_sparse() -> Network {
    let mut random = Random::new(5, 0);
    let activity = |count: u32, scale: f64| -> Vec<f64> {
        (0..count).map(|rank| libm::pow(1.0 + f64::from(rank) / scale, -0.7)).collect()
    };
    let (items, users) = (activity(5000, 40.0), activity(12_000, 30.0));
    network([5000, 12_000], 3, |item, user| {
        let akin = if item % 60 == user % 60 { 27.0 } else { 0.9 };
        if random.unit() > akin * items[item as usize] * users[user as usize] {
            return 0;
        }
        1 + (3.0 * libm::pow(random.unit(), 0.5 + 0.2 * f64::from((item + user) % 7))) as usize
    })
}

fn fit(network: &Network, kind: ModelKind) -> Model {
    block_on(Model::fit(network, kind, States::only(2), &Runner::default())).unwrap()
}

#[test]
fn sums_by_cubature_keep_the_counts_of_a_large_sparse_network() {
    let network = large_and_sparse();
    let (model, problem) = (
        fit(&network, ModelKind::Biscm),
        Problem::new(&network, ModelKind::Biscm, States::only(2)),
    );
    for layer in Layer::BOTH {
        let (matrix, counts) = (model.matrix(layer), &problem.counts[layer as usize]);
        let error = problem.tolerance / 8.0;
        let [short, whole] = [error, 0.0].map(|error| totals::cost(matrix.clone(), counts, error));
        let log_normaliser = true;
        let [found, exact] = [error, 0.0].map(|error| {
            let wanted = totals::Wanted { counts, error, log_normaliser };
            block_on(totals::expected(matrix.clone(), wanted, &Runner::default())).unwrap()
        });
        assert!(short < 0.9 * whole, "the cubature rules were not used: {short} of {whole}");
        for ((found, exact), observed) in found.counts.iter().zip(&exact.counts).zip(counts) {
            assert!((found - exact).abs() <= error * observed.max(1.0));
            assert!((exact - observed).abs() <= (problem.tolerance + error) * observed.max(1.0));
        }
        assert!((found.log_normaliser / exact.log_normaliser - 1.0).abs() < 1e-9);
    }
}

#[test]
fn joint_passes_in_either_precision_match_separate_ones() {
    let mut random = Random::new(1, 0);
    let network =
        network([301, 403], 5, |_, user| (random.unit() * f64::from(2 + user % 5)) as usize);
    let problem = Problem::new(&network, ModelKind::Biscm, States::default());
    let (logs, runner) = (problem.first_guess(), Runner::default());
    assert!(Passes::choose(&problem, &logs, &runner).unwrap() == Passes::Joint);
    let [joint, separate] = [Passes::Joint, Passes::Separate]
        .map(|passes| block_on(check(&problem, &logs, passes, &runner)).unwrap());
    assert!((joint.residual / separate.residual - 1.0).abs() < 1e-12);
    assert!((joint.log_likelihood / separate.log_likelihood - 1.0).abs() < 1e-12);
    let [single, double] = [true, false].map(|single| {
        let purpose = margins::Purpose::Scale { counts: problem.counts[0].clone(), single };
        let matrix = problem.matrix(&logs, Layer::Items);
        block_on(margins::margins(matrix, purpose, &runner)).unwrap().0.concat()
    });
    assert_ne!(single, double);
    assert!(
        single.iter().zip(double).all(|(single, double)| (single - double).abs() <= 1e-6 * double)
    );
}

/// The cells that are listed, and those that the presolve leaves.
fn listed_and_left(network: &Network) -> [usize; 2] {
    let (mut cells, _) =
        Cells::new(&Problem::new(network, ModelKind::Taste, States::default()), network);
    let (listed, mut logs) = (cells.entries[0].values().len(), cells.counts.clone());
    Presolve::reduce(&mut cells, &mut logs);
    [listed, cells.entries[0].values().len()]
}

#[test]
fn the_presolve_leaves_only_cells_that_can_change() {
    let staircase = network([20, 30], 2, |item, user| 1 + usize::from(item + user < 25));
    assert_eq!(listed_and_left(&staircase), [600, 0]);
    // Ten checkerboards along the stairs can flip. Only the rule within a state sees the cuts between
    // them, and the last user's constant answers make it worth trying.
    let boards = network([20, 21], 2, |item, user| {
        1 + usize::from(user < 20 && if item / 2 == user / 2 { item == user } else { item < user })
    });
    assert_eq!(listed_and_left(&boards), [420, 40]);
    let log_likelihood = fit(&boards, ModelKind::Taste).log_likelihood();
    assert!((log_likelihood + 40.0 * std::f64::consts::LN_2).abs() < 1e-8);
}

#[test]
fn people_with_the_same_mask_and_counts_are_solved_once() {
    let mut random = Random::new(2, 0);
    let survey = network([5, 5000], 2, |_, _| 1 + usize::from(random.unit() < 0.5));
    assert_eq!(listed_and_left(&survey)[0], 5 * 6);
}

#[test]
fn nodes_with_no_rating_and_unused_levels_are_fitted() {
    let mut random = Random::new(3, 0);
    let whole = network([12, 40], 4, |_, _| (libm::pow(random.unit(), 4.0) * 5.0) as usize);
    for levels in [States::only(3), States::default()] {
        let thinned = whole.only(levels);
        assert!((0..40).any(|user| thinned.cells(Layer::Users).span(user).is_empty()));
        for kind in ModelKind::ALL {
            let model = fit(&thinned, kind);
            let mut sums = (0..12).map(|item| model.cell(item, 7).iter().sum::<f64>());
            assert!(sums.all(|sum| (sum - 1.0).abs() < 1e-12) && model.log_likelihood() <= 0.0);
        }
    }
}

/// A logarithm of 1e8 is rounded by more than the tolerance, so the fit would be refused.
#[test]
fn undoing_a_long_chain_of_cuts_keeps_the_logarithms_small() {
    let mut random = Random::new(2, 0);
    let nested = network([130, 130], 60, |item, user| {
        let height = 1.0 - f64::from(item + user) / 130.0 + 0.05 * random.unit();
        if random.unit() < 0.6 { (60.0 * height).clamp(0.0, 60.0) as usize } else { 0 }
    });
    let model = fit(&nested, ModelKind::Taste);
    let logs = Layer::BOTH.iter().flat_map(|&layer| model.multipliers().values(layer));
    let range = logs.filter(|log| log.is_finite()).fold(0.0, |most, log| log.abs().max(most));
    assert!(model.multipliers().logarithmic && range < 2e6, "{range}");
}
