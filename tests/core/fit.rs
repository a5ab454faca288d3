//! A model of the right form that keeps its totals is the one of greatest entropy.

use crate::networks::*;
use crate::plain;
use biscm::model::{Model, ModelKind};
use biscm::network::{Layer, LinkRule, Network, Rating, Scale, ScaleKind, States};
use biscm::{RunEvent, Runner, Stage, block_on};
use proptest::prelude::*;

fn assert_keeps_totals(network: &Network, kind: ModelKind) {
    let model = fit(network, kind);
    let cubes = [
        plain::expected(network, &model),
        plain::observed(network, &model, signs(network, LinkRule::Liked).positive),
    ];
    assert!(model.max_residual() <= 1e-8);
    for layer in Layer::BOTH {
        let [expected, observed] = cubes.each_ref().map(|cube| {
            let rows = plain::turned(cube, layer);
            let count = |cells: &[Vec<f64>], state: usize| {
                cells.iter().map(|cell| cell[state]).sum::<f64>()
            };
            let counts = |cells: &Vec<Vec<f64>>| {
                (0..model.states()).map(|state| count(cells, state)).collect::<Vec<f64>>()
            };
            match (kind, layer) {
                (ModelKind::Weighted, _) => rows
                    .iter()
                    .map(|row| {
                        counts(row)
                            .iter()
                            .zip(0..)
                            .map(|(count, rank)| count * f64::from(rank))
                            .sum()
                    })
                    .collect(),
                (ModelKind::Random, _)
                | (ModelKind::PartialItems, Layer::Users)
                | (ModelKind::PartialUsers, Layer::Items) => counts(&rows.concat()),
                _ => rows.iter().flat_map(counts).collect(),
            }
        });
        expected
            .into_iter()
            .zip(observed)
            .for_each(|(expected, observed)| assert_close(expected, observed, 1e-8));
    }
    let [p, seen] = cubes.map(|cube| cube.concat().concat());
    assert_close(
        model.log_likelihood(),
        p.iter().zip(seen).filter(|cell| cell.1 == 1.0).map(|cell| cell.0.ln()).sum(),
        1e-7,
    );
}

proptest! {
    #![proptest_config(config(150))]

    #[test]
    fn every_model_keeps_its_totals(recipe in recipes()) {
        ModelKind::ALL.into_iter().for_each(|kind| assert_keeps_totals(&awkward(recipe), kind));
    }
}

#[test]
fn a_long_staircase_is_certain() {
    let stairs = network(
        150,
        150,
        3,
        |item, user| if item + user < 150 { 3 - (item + user) / 50 } else { 0 },
    );
    for kind in [ModelKind::Biscm, ModelKind::Taste, ModelKind::Bicm] {
        assert_close(fit(&stairs, kind).log_likelihood(), 0.0, 1e-6);
    }
}

#[test]
fn forced_cells_reach_their_limits_with_no_full_row() {
    let rows = [[1, 1, 1, 0], [1, 1, 0, 1], [1, 0, 0, 0], [0, 1, 0, 0]];
    let model = fit(&network(4, 4, 1, |item, user| rows[item][user]), ModelKind::Biscm);
    assert_close(model.log_likelihood(), 8.0 * 0.5f64.ln(), 1e-8);
    [(0, 0, 1.0), (0, 2, 0.5), (3, 3, 0.0)]
        .into_iter()
        .for_each(|(item, user, p)| assert_close(model.cell(item, user)[1], p, 1e-8));
}

#[test]
fn the_partial_models_have_closed_forms() {
    let network = planted(12, 40, 3, 1);
    let fives = |layer, node: usize| {
        network.cells(layer)[node].iter().filter(|cell| cell.state() == 5).count() as f64
    };
    let users = network.nodes(Layer::Users) as f64;
    assert_close(
        fit(&network, ModelKind::PartialItems).cell(2, 7)[5],
        fives(Layer::Items, 2) / users,
        1e-12,
    );
    assert_close(
        fit(&network, ModelKind::PartialUsers).cell(2, 7)[5],
        fives(Layer::Users, 7) / 12.0,
        1e-12,
    );
    let all: f64 = (0..12).map(|item| fives(Layer::Items, item)).sum();
    assert_close(fit(&network, ModelKind::Random).cell(2, 7)[5], all / 12.0 / users, 1e-12);
}

#[test]
fn the_weighted_model_is_geometric_and_needs_an_order() {
    let p = fit(&planted(12, 40, 3, 1), ModelKind::Weighted).cell(3, 4);
    p.windows(2).for_each(|pair| assert_close(pair[1] / pair[0], p[1] / p[0], 1e-9));
    let scale = Scale {
        names: vec!["red".into(), "blue".into()],
        kind: ScaleKind::Categories,
        ..Scale::numbers(&[])
    };
    let colours = Network::new(scale, [ids(1), ids(1)], &[Rating::default()]).unwrap();
    let refusal =
        block_on(Model::fit(&colours, ModelKind::Weighted, States::default(), &Runner::default()))
            .unwrap_err();
    assert!(refusal.message.contains("no order"));
}

#[test]
fn sixty_three_levels_fit() {
    let mut dice = Dice::new(3);
    let network = network(20, 90, 63, |_, _| dice.below(64));
    ModelKind::ALL.into_iter().for_each(|kind| assert_keeps_totals(&network, kind));
}

/// Masks that force most cells, in long chains and through many levels.
#[test]
fn sparse_masks_with_forced_cells_keep_their_totals() {
    for (seed, levels, ratings) in [(1, 2, 3), (2, 5, 5), (3, 10, 2), (4, 3, 4)] {
        let mut dice = Dice::new(seed);
        let consensus = network(120, 700, levels, |item, _| match dice.below(120) < ratings {
            true if dice.unit() < 0.9 => 1 + item % levels,
            true => 1 + dice.below(levels),
            false => 0,
        });
        let chain = network(150, 450, levels, |item, user| {
            usize::from((user / 3..=user / 3 + ratings).contains(&item)) * (1 + dice.below(levels))
        });
        [consensus, chain].iter().for_each(|sparse| assert_keeps_totals(sparse, ModelKind::Taste));
    }
}

#[test]
fn a_short_survey_of_many_alike_people_keeps_its_totals() {
    let mut dice = Dice::new(5);
    let survey = network(5, 4500, 3, |item, _| dice.below(4).max(dice.below(item.min(3) + 1)));
    assert_keeps_totals(&survey, ModelKind::Taste);
}

#[test]
fn a_nearly_nested_table_keeps_its_totals_and_its_progress_only_rises() {
    let network = awkward((Shape::NearlyNested, 60, 200, 5, 1));
    for kind in ModelKind::ALL {
        assert_keeps_totals(&network, kind);
        let (sender, events) = std::sync::mpsc::channel();
        let runner = Runner::new(move |event| sender.send(event).unwrap()).begin(Stage::Fit);
        block_on(Model::fit(&network, kind, States::only(5), &runner)).unwrap();
        let done = |event| if let RunEvent::Progress { done, .. } = event { done } else { -1.0 };
        let done: Vec<f64> = events.try_iter().map(done).collect();
        assert!(done.len() > 1 && done.is_sorted() && done[0] == 0.0, "{kind}");
    }
}
