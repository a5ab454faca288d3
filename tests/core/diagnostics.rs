//! Motifs against their definitions and against samples, and the ranking of models.

use crate::networks::*;
use crate::plain;
use biscm::diagnostics::{ModelCheck, MotifTable, Probe};
use biscm::model::{Model, ModelKind};
use biscm::network::{Layer, LinkRule, Network};
use biscm::{Runner, block_on};
use proptest::prelude::*;

fn probe(network: &Network, layer: Layer) -> Probe {
    Probe { layer, signs: signs(network, LinkRule::Liked), seed: 5 }
}

fn assert_as_defined(network: &Network, model: &Model, layer: Layer) -> MotifTable {
    let probe = probe(network, layer);
    let table = block_on(MotifTable::new(network, model, probe, &Runner::default())).unwrap();
    let cubes =
        [plain::observed(network, model, probe.signs.positive), plain::expected(network, model)];
    for (found, cube) in [&table.observed, &table.expected].into_iter().zip(cubes) {
        let wanted = plain::motifs(&plain::turned(&cube, layer), probe.signs);
        found
            .as_flattened()
            .iter()
            .zip(wanted.as_flattened())
            .for_each(|(&found, &wanted)| assert_close(found, wanted, 1e-6));
    }
    table
}

proptest! {
    #![proptest_config(config(60))]

    #[test]
    fn motifs_follow_their_definitions(recipe in recipes(), kind in 0..6usize, layer in 0..2usize) {
        prop_assume!(recipe.3 > 1);
        let network = awkward(recipe);
        assert_as_defined(&network, &fit(&network, ModelKind::ALL[kind]), Layer::BOTH[layer]);
    }
}

#[test]
fn expected_checkerboards_hold_on_a_network_above_the_rank_of_its_sketch() {
    let network = planted(260, 300, 5, 3);
    assert_as_defined(&network, &fit(&network, ModelKind::Biscm), Layer::Items);
}

#[test]
fn samples_average_the_expected_motifs_and_spread_as_the_bands_say() {
    const DRAWS: usize = 600;
    let network = planted(18, 160, 3, 6);
    for &kind in &ModelKind::ALL[..6] {
        let model = fit(&network, kind);
        let table = assert_as_defined(&network, &model, Layer::Items);
        let sample = |index| {
            plain::certain(
                &model.sample(99, index),
                network.nodes(Layer::Users),
                model.states(),
                |state| state,
            )
        };
        let samples: Vec<_> = (0..DRAWS)
            .map(|index| plain::motifs(&sample(index), signs(&network, LinkRule::Liked)))
            .collect();
        for (item, motif) in (0..18).flat_map(|item| (0..5).map(move |motif| (item, motif))) {
            let values: Vec<f64> = samples
                .iter()
                .map(|sample| sample[item][motif])
                .filter(|value| !value.is_nan())
                .collect();
            let count = values.len() as f64;
            let mean = values.iter().sum::<f64>() / count;
            let sd = (values.iter().map(|value| (value - mean).powi(2)).sum::<f64>()
                / (count - 1.0))
                .sqrt();
            // A neighbour degree is a ratio of sums, so its mean is only near the ratio of their means.
            let bias = if motif < 4 { 0.01 * mean } else { 0.0 };
            assert!(
                (mean - table.expected[item][motif]).abs() < 4.5 * sd / count.sqrt() + bias,
                "{kind} {item} {motif}"
            );
            assert!((table.sd[item][motif] / sd - 1.0).abs() < 0.2, "{kind} {item} {motif}");
        }
    }
}

fn check(network: &Network) -> ModelCheck {
    block_on(ModelCheck::new(
        network,
        &fit(network, ModelKind::Biscm),
        probe(network, Layer::Items),
        &Runner::default(),
    ))
    .unwrap()
}

#[test]
fn the_model_that_made_the_data_ranks_first() {
    let mut dice = Dice::new(1);
    let varied = network(120, 240, 3, |item, user| {
        let level =
            1 + (3.0 * dice.unit().powf([0.3, 3.0][item % 2] * [0.4, 2.5][user % 2])) as usize;
        if dice.unit() < [0.3, 0.6, 0.95][item % 3] * [0.3, 0.6, 0.95][user % 3] {
            level
        } else {
            0
        }
    });
    for kind in [
        ModelKind::Biscm,
        ModelKind::Weighted,
        ModelKind::PartialItems,
        ModelKind::PartialUsers,
        ModelKind::Random,
    ] {
        let check = check(&drawn(&varied, &fit(&varied, kind), 0));
        assert_eq!(check.models[0].model, kind);
        assert!(check.verdict.starts_with(&format!("The {} model", kind.title())));
    }
}

#[test]
fn the_check_counts_parameters_and_shows_that_the_fit_holds() {
    let network = planted(20, 100, 2, 8);
    let (check, users) = (check(&network), network.nodes(Layer::Users));
    let score = |kind| check.models.iter().find(|score| score.model == kind).unwrap();
    let biscm = score(ModelKind::Biscm);
    assert_eq!(
        [biscm, score(ModelKind::PartialItems), score(ModelKind::Random)]
            .map(|score| score.parameters),
        [5 * (19 + users), 100, 5]
    );
    assert_close(
        biscm.bic.unwrap(),
        biscm.parameters as f64 * (20.0 * users as f64).ln() - 2.0 * biscm.log_likelihood,
        1e-12,
    );
    assert_eq!([ModelKind::Bicm, ModelKind::Taste].map(|kind| score(kind).aic), [None; 2]);
    assert_eq!(
        (check.counts.len(), check.statistics.len(), check.statistics[4].curves.len()),
        (5, 5, 6)
    );
    for counts in &check.counts {
        counts
            .expected
            .iter()
            .zip(&counts.observed)
            .for_each(|(&expected, &observed)| assert_close(expected, observed, 1e-8));
    }
}

#[test]
fn motifs_need_two_signs() {
    let clicks = network(5, 9, 1, |item, user| (item + user) % 2);
    let check = check(&clicks);
    assert!(check.statistics.is_empty() && check.note.unwrap().contains("negative"));
    let stars = planted(9, 30, 3, 1);
    assert!(
        probe(&stars, Layer::Items).check(ModelKind::Bicm).unwrap_err().message.contains("bicm")
    );
}
