//! Profiles, placement, fit and stability against their formulas and planted truth.

use crate::networks::*;
use crate::plain;
use biscm::analysis::{Analysis, Settings};
use biscm::network::{Attribute, Layer, Network};
use biscm::projection::Correction;

fn of_users(network: Network) -> Analysis {
    analyse(&imported(network), Settings { layer: Layer::Users, ..Settings::default() })
}

/// Two camps, `id % 2`, split on items 0 to 39, the first four most of all. Everyone is for items 40
/// and 41. Users 0 to 3 often cross over, and those from 60 on answer only four items.
fn camps() -> Network {
    let mut dice = Dice::new(3);
    network(60, 100, 2, |item, user| {
        let loyalty = match (item, user) {
            (0..4, _) => 1.0,
            (_, 60..) => return 0,
            (40..42, _) => return if dice.unit() < 0.95 { 2 } else { 1 },
            (42.., _) => 0.5,
            (_, 0..4) => 0.68,
            _ => 0.88,
        };
        1 + usize::from((item % 2 == user % 2) == (dice.unit() < loyalty))
    })
}

#[test]
fn planted_items_top_the_profiles_and_the_lists() {
    let analysis = of_users(camps());
    let (profiles, community) = (analysis.profiles(), analysis.partition().of_node());
    assert_eq!(profiles.communities.len(), 2);
    let sorted = |nodes: &mut dyn Iterator<Item = u32>| {
        std::collections::BTreeSet::from_iter(nodes).into_iter().collect::<Vec<_>>()
    };
    for camp in 0..2 {
        let own = community[10 + camp as usize];
        let profile = &profiles.communities[own as usize - 1];
        assert!(profile.favoured.iter().all(|item| item.node < 40 && item.node % 2 == camp));
        assert!(profile.rejected.iter().all(|item| item.node < 40 && item.node % 2 != camp));
        let surest = profile.favoured.iter().find(|item| item.node == camp).unwrap();
        let size = analysis.partition().members()[own as usize - 1].len() as u32;
        assert_eq!((&surest.own, &surest.rest), (&vec![0, size], &vec![50, 50 - size]));
        assert!(
            (0..40)
                .all(|item| (profiles.others[item].community == own) == (item as u32 % 2 == camp))
        );
    }
    assert_eq!(
        sorted(&mut profiles.contrasts.consensus.iter().take(2).map(|item| item.node)),
        [40, 41]
    );
    assert_eq!(
        sorted(&mut profiles.contrasts.dividing.iter().take(4).map(|item| item.node)),
        [0, 1, 2, 3]
    );
    assert!(
        analysis
            .titles()
            .iter()
            .all(|title| title.starts_with("For: ") || title.starts_with("Against: "))
    );
}

#[test]
fn nodes_with_no_link_are_placed_rightly_and_mavericks_face_the_other_camp() {
    let analysis = of_users(camps());
    let (profiles, community) = (analysis.profiles(), analysis.partition().of_node());
    assert!(community[60..].iter().all(|&own| own == 0));
    assert!((0..100).all(|user| profiles.nearest[user].community == community[10 + user % 2]));
    let mean = |nodes: &[usize], value: &dyn Fn(usize) -> f32| {
        nodes.iter().map(|&node| value(node)).sum::<f32>() / nodes.len() as f32
    };
    let linked =
        |users: std::ops::Range<usize>| Vec::from_iter(users.filter(|&user| community[user] > 0));
    let (mavericks, loyal) = (linked(0..4), linked(4..60));
    assert!(
        !mavericks.is_empty()
            && mean(&mavericks, &|user| profiles.fit[user])
                < mean(&loyal, &|user| profiles.fit[user]) - 0.15
    );
    let distance = |user: usize| {
        let others = Vec::from_iter(loyal.iter().copied().filter(|other| other % 2 != user % 2));
        let [x, y] = [0, 1].map(|axis| {
            analysis.position(user).unwrap()[axis]
                - mean(&others, &|other| analysis.position(other).unwrap()[axis])
        });
        (x * x + y * y).sqrt()
    };
    assert!(mavericks.iter().all(|&user| distance(user) < 0.9 * mean(&loyal, &distance)));
}

#[test]
fn an_audiences_profile_placement_and_fit_follow_their_formulas() {
    let mut dice = Dice::new(1);
    // Items from 40 on are withheld from all but a few users, and the last from all who rate another.
    let network = network(71, 301, 3, |item, user| {
        let chance =
            if item % 2 == user % 2 { 0.5 } else { 0.05 } * if item < 40 { 1.0 } else { 0.06 };
        if item == 70 || user == 300 {
            3 * usize::from(item == 70 && user == 300)
        } else if dice.unit() < chance {
            (1 + dice.below(12)).min(3)
        } else {
            0
        }
    });
    let analysis =
        analyse(&imported(network.clone()), Settings { alpha: 1e-4, ..Settings::default() });
    let (study, profiles, members) =
        (analysis.study(), analysis.profiles(), analysis.partition().members());
    let (model, positive) = (study.model().unwrap(), study.signs().positive);
    let liked = |cube: plain::Cube| {
        Vec::from_iter(
            cube.iter()
                .map(|row| Vec::from_iter(row.iter().map(|cell| plain::chance(cell, positive)))),
        )
    };
    let (seen, p) = (
        liked(plain::observed(&network, model, positive)),
        liked(plain::expected(&network, model)),
    );
    let (r, v) =
        (|i: usize, a: usize| seen[i][a] - p[i][a], |i: usize, a: usize| p[i][a] * (1.0 - p[i][a]));
    let sum = |term: &dyn Fn(usize) -> f64| (0..p[0].len()).map(term).sum::<f64>();
    let over = |c: usize, term: &dyn Fn(usize) -> f64| {
        members[c].iter().map(|&i| term(i as usize)).sum::<f64>()
    };
    let profile = |c: usize, a: usize| over(c, &|i| r(i, a));
    for (c, found) in profiles.communities.iter().enumerate() {
        let z = |a: usize| profile(c, a) / over(c, &|i| v(i, a)).sqrt().max(1e-9);
        assert_close(found.favoured[0].z.into(), (0..p[0].len()).map(z).fold(0.0, f64::max), 1e-4);
        assert_close(found.rejected[0].z.into(), (0..p[0].len()).map(z).fold(0.0, f64::min), 1e-4);
        for i in members[c].iter().map(|&i| i as usize) {
            let rest = |a: usize| profile(c, a) - r(i, a);
            let norms = sum(&|a| r(i, a) * r(i, a)) * sum(&|a| rest(a) * rest(a));
            assert_close(profiles.fit[i].into(), sum(&|a| r(i, a) * rest(a)) / norms.sqrt(), 1e-3);
        }
    }
    let (last, community) = (p.len() - 1, analysis.partition().of_node());
    let placed: Vec<usize> =
        (40..last).filter(|&i| community[i] == 0 && profiles.nearest[i].community > 0).collect();
    for &i in &placed {
        let c = profiles.nearest[i].community as usize - 1;
        let z = sum(&|a| r(i, a) * profile(c, a))
            / sum(&|a| v(i, a) * profile(c, a) * profile(c, a)).sqrt();
        assert_close(profiles.nearest[i].z.into(), z, 1e-3);
    }
    let parity = |i: usize| study.nodes().ids()[i].parse::<usize>().unwrap() % 2;
    let right = placed
        .iter()
        .filter(|&&i| {
            parity(members[profiles.nearest[i].community as usize - 1][0] as usize) == parity(i)
        })
        .count();
    assert!(placed.len() > 20 && 10 * right >= 8 * placed.len(), "{right} of {}", placed.len());
    assert_eq!((profiles.nearest[last].community, analysis.position(last)), (0, None));
}

#[test]
fn planted_traits_are_stable_and_a_split_of_noise_is_not() {
    let resampled =
        |network, settings| analyse(&imported(network), Settings { resamples: 20, ..settings });
    let real = resampled(survey(400, 1), Settings::default());
    let stability = real.stability().unwrap();
    assert!(
        stability.communities.iter().chain(&stability.nodes).all(|&share| share > 0.9),
        "{stability:?}"
    );
    assert!(stability.links[0] == 1.0 && stability.links[real.links().len() - 1] < 0.9);
    let mut dice = Dice::new(1);
    let loose = Settings { correction: Correction::None, alpha: 0.1, ..Settings::default() };
    let noise = resampled(network(50, 200, 5, |_, _| 1 + dice.below(5)), loose);
    let shares = &noise.stability().unwrap().communities;
    assert!(shares.len() > 2 && shares.iter().all(|&share| share < 0.5), "{shares:?}");
}

#[test]
fn an_attribute_that_coincides_with_a_community_is_its_title() {
    let mut ratings = imported(survey(300, 1));
    let values = ["Warmth", "Order", "Calm", "Drive"].map(String::from).to_vec();
    let of_node = (0..24).map(|item| [item % 4]).collect();
    ratings.labels[0].attributes.push(Attribute {
        name: "trait".into(),
        values: values.clone(),
        numbers: Vec::new(),
        of_node,
    });
    assert_eq!(analyse(&ratings, Settings::default()).titles(), values);
}

#[test]
fn no_links_are_explained_by_the_file_with_a_step_that_helps() {
    let sparse = imported(network(60, 600, 5, {
        let mut dice = Dice::new(1);
        move |item, user| {
            if dice.unit() < if item % 6 == user % 6 { 0.45 } else { 0.01 } {
                1 + dice.below(5)
            } else {
                0
            }
        }
    }));
    let first =
        analyse(&sparse, Settings::from_json(r#"{"format":2,"link":"correlated"}"#).unwrap())
            .summary();
    assert!(
        first.edges == 0 && first.advice[0].message.contains("users in common"),
        "{:?}",
        first.advice
    );
    let mut patch = first.advice[0].choices[0].patch.clone();
    patch["format"] = 2.into();
    assert!(analyse(&sparse, Settings::from_json(&patch.to_string()).unwrap()).links().len() > 100);
}
