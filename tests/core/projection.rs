//! The screen, the tails and the corrections against testing every pair by convolution.

use crate::networks::*;
use crate::plain;
use biscm::model::{Model, ModelKind};
use biscm::network::{Layer, LinkRule, Network, Rating};
use biscm::projection::{Correction, Distribution, Link, Test};
use proptest::prelude::*;
use std::collections::BTreeSet;

const RULES: [LinkRule; 4] = [LinkRule::Liked, LinkRule::Agree, LinkRule::Disagree, LinkRule::Same];
const CORRECTIONS: [Correction; 5] =
    [Correction::Bh, Correction::By, Correction::Holm, Correction::Bonferroni, Correction::None];

/// Gives the number of links.
fn assert_exact(network: &Network, model: &Model, test: Test) -> usize {
    let (found, all) = (project(network, model, test), plain::all_pairs(network, model, test));
    assert_eq!(found.tests(), all.len() as u64);
    for wanted in all {
        let margin = wanted.log_q - test.alpha.ln();
        match found
            .links()
            .iter()
            .find(|link| (link.source, link.target) == (wanted.source, wanted.target))
        {
            None => assert!(margin > -1e-6, "{wanted:?} is missing under {test:?}"),
            Some(link) => {
                assert!(
                    margin < 1e-6 && link.observed == wanted.observed,
                    "{link:?} is not {wanted:?}"
                );
                assert_close(link.expected, wanted.expected, 1e-9);
                assert_close(link.log_p - wanted.log_p, 0.0, 1e-6);
                assert_close(link.log_q - wanted.log_q, 0.0, 1e-6);
            }
        }
    }
    found.links().len()
}

fn named_links(
    network: &Network,
    kind: ModelKind,
    test: Test,
    rename: impl Fn(&str) -> String,
) -> BTreeSet<BTreeSet<String>> {
    let ends = |link: &Link| {
        [link.source, link.target]
            .map(|node| rename(&network.ids(test.layer)[node as usize]))
            .into()
    };
    project(network, &fit(network, kind), test).links().iter().map(ends).collect()
}

proptest! {
    #![proptest_config(config(100))]

    #[test]
    fn links_are_those_of_brute_force(recipe in recipes(), layer in 0..2usize, correction in 0..9usize, alpha in 0.01..0.49) {
        let network = awkward(recipe);
        let layer = if network.nodes(Layer::Users) > 35 { Layer::Items } else { Layer::BOTH[layer] };
        for kind in ModelKind::ALL {
            let model = fit(&network, kind);
            for &rule in &RULES[..if kind == ModelKind::Bicm { 1 } else { 4 }] {
                assert_exact(&network, &model, Test { layer, signs: signs(&network, rule), alpha, correction: CORRECTIONS[correction.min(4)], ..usual_test(&network) });
            }
        }
    }

    #[test]
    fn order_names_and_sides_change_no_link(recipe in recipes(), kind in 0..7usize, rule in 0..4usize) {
        let (network, kind) = (awkward(recipe), ModelKind::ALL[kind]);
        let rule = if kind == ModelKind::Bicm { LinkRule::Liked } else { RULES[rule] };
        let test = Test { signs: signs(&network, rule), alpha: 0.2017, correction: Correction::None, layer: Layer::Items, ..usual_test(&network) };
        let links = named_links(&network, kind, test, str::to_string);

        let mut ratings: Vec<Rating> = network.ratings().collect();
        Dice::new(recipe.4).shuffle(&mut ratings);
        assert_eq!(with_ratings(&network, &ratings), network);

        let mirror = |id: &str| (1000 - id.parse::<u32>().unwrap()).to_string();
        let [items, users] = Layer::BOTH.map(|layer| network.ids(layer).iter().map(|id| mirror(id)).collect::<Vec<_>>());
        let renamed = Network::new(network.scale().clone(), [items.clone(), users.clone()], &ratings).unwrap();
        assert_eq!(named_links(&renamed, kind, test, mirror), links);

        ratings.iter_mut().for_each(|rating| std::mem::swap(&mut rating.user, &mut rating.item));
        let swapped = Network::new(network.scale().clone(), [users, items], &ratings).unwrap();
        let kind = match kind {
            ModelKind::PartialItems => ModelKind::PartialUsers,
            ModelKind::PartialUsers => ModelKind::PartialItems,
            same => same,
        };
        assert_eq!(named_links(&swapped, kind, Test { layer: Layer::Users, ..test }, mirror), links);
    }
}

#[test]
fn every_correction_is_exact_on_a_network_with_many_links() {
    let network = planted(50, 300, 4, 2);
    let model = fit(&network, ModelKind::Biscm);
    let [bh, by, holm, bonferroni, none] = CORRECTIONS.map(|correction| {
        assert_exact(&network, &model, Test { correction, ..usual_test(&network) })
    });
    assert!(none >= bh && bh > by && by > holm && holm >= bonferroni && bonferroni > 50);
}

#[test]
fn people_on_a_short_survey_are_linked_exactly() {
    let mut dice = Dice::new(4);
    let network = network(14, 90, 5, |item, user| {
        if user < 40 && dice.unit() < 0.95 {
            1 + (item * (1 + user % 2)) % 5
        } else {
            dice.below(6)
        }
    });
    for kind in [ModelKind::Biscm, ModelKind::Taste, ModelKind::Random] {
        let model = fit(&network, kind);
        let links = RULES.map(|rule| {
            let usual = usual_test(&network);
            let signs = signs(&network, rule);
            assert_exact(&network, &model, Test { layer: Layer::Users, signs, ..usual })
        });
        assert!(links[3] > 20, "{kind:?}: {links:?}");
    }
}

#[test]
fn a_few_hits_hide_no_link_at_any_alpha() {
    let mut dice = Dice::new(6);
    let network = network(70, 50, 3, |item, user| {
        let chance = if item < 3 { 1.0 - 0.2 * item as f64 } else { 0.03 };
        let rated = dice.unit() < chance || item % 10 == user % 10 && dice.unit() < 0.5;
        usize::from(rated) * (1 + dice.below(3))
    });
    for kind in [ModelKind::Biscm, ModelKind::Weighted, ModelKind::PartialItems] {
        let model = fit(&network, kind);
        for rule in RULES {
            let (layer, signs) = (Layer::Users, signs(&network, rule));
            let links = (1..30).map(|step| {
                let (alpha, correction) = (0.5 * 0.8f64.powi(step), Correction::None);
                assert_exact(
                    &network,
                    &model,
                    Test { layer, signs, alpha, correction, ..usual_test(&network) },
                )
            });
            assert!(links.sum::<usize>() > 100, "{kind:?}, {rule:?}");
        }
    }
}

#[test]
fn two_blocks_have_a_binomial_tail_below_the_smallest_float() {
    let network = network(4, 6000, 1, |item, user| usize::from(item / 2 == user / 3000));
    let projection = project(&network, &fit(&network, ModelKind::Biscm), usual_test(&network));
    // P(Binomial(6000, 1/4) >= 3000), as its first term times a sum of ratios.
    let first =
        (1..=3000).map(|k| (f64::from(3000 + k) / f64::from(k) * 0.25 * 0.75).ln()).sum::<f64>();
    let ratios = (3000..6000)
        .rev()
        .fold(1.0, |sum, k| 1.0 + sum * f64::from(6000 - k) / f64::from(k + 1) / 3.0);
    assert_eq!(projection.links().len(), 2);
    assert_close(projection.links()[0].log_p - first - ratios.ln(), 0.0, 1e-6);
    assert!(projection.links()[0].log10_p() < -308.0);
}

#[test]
fn sure_trials_hide_no_link() {
    // Twenty users like everything, and each other user likes one pair.
    let network = network(200, 120, 1, |item, user| usize::from(user >= 100 || item / 2 == user));
    let test = Test { correction: Correction::None, alpha: 0.01, ..usual_test(&network) };
    let projection = project(&network, &fit(&network, ModelKind::Biscm), test);
    assert_eq!(projection.links().len(), 100);
    assert_close(projection.links()[0].log_p, (1.0 - (1.0 - 1e-4f64).powi(100)).ln(), 1e-7);
}

#[test]
fn a_stricter_alpha_follows_from_a_looser_one() {
    let network = planted(50, 300, 4, 2);
    let (model, loose) = (fit(&network, ModelKind::Biscm), usual_test(&network));
    let (wide, strict) = (project(&network, &model, loose), Test { alpha: 1e-4, ..loose });
    let narrow = project(&network, &model, strict);
    assert!(narrow.links().len() < wide.links().len());
    assert_eq!(wide.narrowed(strict).unwrap().links(), narrow.links());
    assert!(narrow.narrowed(loose).is_none());
}

#[test]
fn the_plotted_distribution_is_the_convolution() {
    let network = planted(12, 200, 3, 5);
    for kind in [ModelKind::Biscm, ModelKind::Taste, ModelKind::Random] {
        let (model, test) = (fit(&network, kind), usual_test(&network));
        let p = plain::expected(&network, &model);
        let wanted = plain::convolved(&plain::matches(&p[1], &p[4], test.signs));
        let Distribution { first, probabilities } =
            Distribution::of_overlap(&network, &model, test, [1, 4]).unwrap();
        assert_close(probabilities.iter().sum(), 1.0, 1e-9);
        probabilities
            .iter()
            .zip(&wanted[first..])
            .for_each(|(&found, &wanted)| assert_close(found, wanted, 1e-10));
    }
}
