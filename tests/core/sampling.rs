//! Random networks: they follow the model, and the test finds no structure in them.

use crate::networks::*;
use crate::plain;
use biscm::model::ModelKind;
use biscm::network::{Layer, LinkRule, Rating};
use biscm::projection::Test;

#[test]
fn each_cell_is_drawn_as_often_as_the_model_says() {
    const DRAWS: usize = 3000;
    for shape in [Shape::Sparse, Shape::Skewed, Shape::Dense, Shape::NearlyNested, Shape::Superfans]
    {
        let network = awkward((shape, 14, 40, 3, 11));
        for kind in ModelKind::ALL {
            let model = fit(&network, kind);
            let p = plain::expected(&network, &model);
            let mut counts = vec![vec![vec![0.0; model.states()]; p[0].len()]; p.len()];
            for index in 0..DRAWS {
                model.sample(1, index).entries().for_each(|(item, cell)| {
                    counts[item as usize][cell.node()][cell.state()] += 1.0
                });
            }
            let (mut total, mut mean) = (0.0, 0.0);
            for (counts, p) in counts.concat().iter().zip(p.concat()) {
                for (count, p) in counts.iter().zip(p).skip(1) {
                    let expected = p * DRAWS as f64;
                    assert!(
                        (count - expected).abs()
                            <= 5.5 * (expected * (1.0 - p).max(0.0)).sqrt() + 2.0,
                        "{kind} drew {count}, not {expected}"
                    );
                    (total, mean) = (total + count, mean + expected);
                }
            }
            assert!(
                (total - mean).abs() < 4.0 * mean.sqrt(),
                "{kind} drew {total} ratings, not {mean}"
            );
        }
    }
}

#[test]
fn a_seed_and_an_index_fix_a_sample() {
    let model = fit(&planted(20, 50, 2, 1), ModelKind::Biscm);
    assert_eq!(model.sample(1, 0), model.sample(1, 0));
    assert_ne!(model.sample(1, 0), model.sample(2, 0));
    assert_ne!(model.sample(1, 0), model.sample(1, 1));
}

#[test]
fn null_networks_yield_a_false_link_no_more_often_than_alpha_allows() {
    const DRAWS: usize = 200;
    let network = planted(30, 200, 3, 4);
    for (kind, rule) in [(ModelKind::Biscm, LinkRule::Liked), (ModelKind::Taste, LinkRule::Same)] {
        let (model, test) = (
            fit(&network, kind),
            Test { alpha: 0.1, signs: signs(&network, rule), ..usual_test(&network) },
        );
        let fooled = (0..DRAWS)
            .map(|index| drawn(&network, &model, index))
            .filter(|null| !project(null, &fit(null, kind), test).links().is_empty());
        assert!(fooled.count() as f64 <= test.alpha * DRAWS as f64);
    }
}

#[test]
fn shuffled_levels_leave_taste_no_link_and_the_audience_many() {
    // Who rates what follows one grouping, and what they think of it another.
    let mut dice = Dice::new(9);
    let network = network(24, 900, 5, |item, user| {
        let level = if item % 3 == user % 3 { 4 + dice.below(2) } else { 1 + dice.below(3) };
        if dice.unit() < if item % 2 == user % 2 { 0.8 } else { 0.1 } { level } else { 0 }
    });
    let mut levels: Vec<u8> = network.ratings().map(|rating| rating.level).collect();
    dice.shuffle(&mut levels);
    let ratings: Vec<Rating> =
        network.ratings().zip(levels).map(|(rating, level)| Rating { level, ..rating }).collect();
    let shuffled = with_ratings(&network, &ratings);
    let links = |network, kind| {
        project(
            network,
            &fit(network, kind),
            Test {
                layer: Layer::Items,
                signs: signs(network, LinkRule::Agree),
                ..usual_test(network)
            },
        )
        .links()
        .len()
    };
    assert!(links(&network, ModelKind::Taste) > 20);
    assert_eq!(links(&shuffled, ModelKind::Taste), 0);
    assert!(links(&shuffled, ModelKind::Biscm) > 100);
}
