//! Heatmaps and recommendations against the cells' own probabilities.

use crate::networks::*;
use crate::plain;
use biscm::model::ModelKind;
use biscm::network::{Layer, LinkRule, Network, Rating, States};
use biscm::predict::{Chances, Heatmap, Quantity, Recommender, surprises};
use biscm::{Runner, block_on};

fn recommender(network: &Network, kind: ModelKind) -> biscm::Result<Recommender> {
    block_on(Recommender::new(
        network,
        &fit(network, kind),
        signs(network, LinkRule::Liked),
        &Runner::default(),
    ))
}

#[test]
fn a_tile_is_the_mean_of_its_cells() {
    let network = planted(12, 40, 3, 2);
    let (positive, rated) = (signs(&network, LinkRule::Liked).positive, States::rated(5));
    let (items, users): (Vec<u32>, Vec<u32>) = ((0..12).rev().collect(), (3..33).collect());
    for (kind, [rows, columns]) in
        [(ModelKind::Biscm, [12, 30]), (ModelKind::Biscm, [4, 5]), (ModelKind::Taste, [6, 15])]
    {
        let model = fit(&network, kind);
        let [p, seen] =
            [plain::expected(&network, &model), plain::observed(&network, &model, positive)];
        let tile = |quantity| {
            Heatmap::new(&model, Some(&network), positive, quantity).unwrap().tile(
                &items,
                &users,
                [rows, columns],
            )
        };
        let quantities = [
            Quantity::Level { level: 3 },
            Quantity::Liked,
            Quantity::LikedIfRated,
            Quantity::Observed,
            Quantity::LikedResidual,
            Quantity::RatingResidual,
            Quantity::Likeliest,
        ];
        let tiles = quantities.map(tile);
        let pixels = items
            .chunks(12 / rows)
            .flat_map(|items| users.chunks(30 / columns).map(move |users| (items, users)));
        for (pixel, (items, users)) in pixels.enumerate() {
            let sum = |cube: &plain::Cube, set| {
                items
                    .iter()
                    .flat_map(|&item| {
                        users.iter().map(move |&user| {
                            plain::chance(&cube[item as usize][user as usize], set)
                        })
                    })
                    .sum::<f64>()
            };
            let cells = if kind == ModelKind::Taste {
                sum(&seen, rated)
            } else {
                (items.len() * users.len()) as f64
            };
            let ranks: f64 =
                (0..5).map(|level| level as f64 * sum(&seen, States::only(level + 1))).sum();
            let above = |(&item, &user): (&u32, &u32)| {
                let [p, seen] = [&p, &seen].map(|cube| &cube[item as usize][user as usize]);
                let mean = |cell: &[f64]| {
                    (1..=5).map(|state| state as f64 * cell[state]).sum::<f64>()
                        / plain::chance(cell, rated)
                };
                if seen[0] == 1.0 { 0.0 } else { mean(seen) - mean(p) }
            };
            let pairs = items.iter().flat_map(|item| users.iter().map(move |user| (item, user)));
            let wanted = [
                sum(&p, States::only(4)) / cells,
                sum(&p, positive) / cells,
                sum(&p, positive) / sum(&p, rated),
                ranks / sum(&seen, rated),
                (sum(&seen, positive) - sum(&p, positive)) / cells,
                pairs.map(above).sum::<f64>() / sum(&seen, rated),
            ];
            tiles
                .iter()
                .zip(wanted)
                .for_each(|(tile, wanted)| assert_close(tile[pixel].into(), wanted, 1e-6));
            let likeliest = sum(&p, States::only(tiles[6][pixel] as usize + 1));
            assert!((1..=5).all(|state| sum(&p, States::only(state)) <= likeliest + 1e-12));
        }
    }
}

#[test]
fn the_colour_bar_is_logarithmic_only_where_chances_span_decades() {
    for (shape, log) in [(Shape::Skewed, true), (Shape::Dense, false)] {
        let network = awkward((shape, 200, 200, 2, 1));
        let model = fit(&network, ModelKind::Biscm);
        let [items, users] =
            Layer::BOTH.map(|layer| (0..network.nodes(layer) as u32).collect::<Vec<u32>>());
        let heatmap = Heatmap::new(&model, None, States::only(2), Quantity::Rated).unwrap();
        let range = heatmap.range(&items, &users);
        assert_eq!((range.log, range.low > 0.0), (log, log));
        assert!(
            heatmap
                .tile(&items, &users, [items.len(), users.len()])
                .iter()
                .all(|&value| f64::from(value) <= range.high)
        );
    }
}

#[test]
fn scores_and_reasons_follow_the_formula() {
    // With many users, the items' shared audiences are held whole.
    [30, 150].into_iter().for_each(assert_follows_the_formula);
}

fn assert_follows_the_formula(users: usize) {
    let network = planted(15, users, 3, 4);
    let (model, positive) =
        (fit(&network, ModelKind::Biscm), signs(&network, LinkRule::Liked).positive);
    let matrix = |cube: plain::Cube| {
        cube.iter()
            .map(|row| row.iter().map(|cell| plain::chance(cell, positive)).collect())
            .collect::<Vec<Vec<f64>>>()
    };
    let (p, m) = (
        matrix(plain::expected(&network, &model)),
        matrix(plain::observed(&network, &model, positive)),
    );
    let users = 0..p[0].len();
    let r = |item: usize, user: usize| m[item][user] - p[item][user];
    let shared = |i, j| {
        users
            .clone()
            .map(|b| r(i, b) * r(j, b) / (10.0 + m.iter().map(|row| row[b]).sum::<f64>()))
            .sum::<f64>()
    };
    let added = |i, j: usize, a| 6.0 * shared(i, j) * r(j, a) / (10.0 + m[j].iter().sum::<f64>());
    let recommender = recommender(&network, ModelKind::Biscm).unwrap();
    let all = block_on(recommender.for_users(users.clone(), 99, &Runner::default())).unwrap();
    assert_eq!(all.len() + network.rating_count(), 15 * users.len());
    let alone: Vec<_> =
        users.clone().flat_map(|user| recommender.best(Layer::Users, user, 99)).collect();
    assert!(
        all.windows(2).all(|pair| pair[0].user < pair[1].user || pair[0].score >= pair[1].score)
    );
    for pick in all.iter().chain(&alone).chain(&recommender.best(Layer::Items, 3, 99)) {
        let (i, a) = (pick.item, pick.user);
        assert!(network.cells(Layer::Users)[a].iter().all(|cell| cell.node() != i));
        assert_close(pick.score, p[i][a] + (0..15).map(|j| added(i, j, a)).sum::<f64>(), 1e-4);
        let most = (0..15).filter(|&j| m[j][a] == 1.0).map(|j| added(i, j, a)).fold(0.0, f64::max);
        assert_close(pick.because.first().map_or(0.0, |&j| added(i, j, a)), most, 1e-4);
    }
}

#[test]
fn held_out_favourites_are_found_far_more_often_than_by_popularity() {
    let (whole, mut dice) = (planted(120, 600, 6, 5), Dice::new(2));
    let (held, kept): (Vec<Rating>, Vec<Rating>) = whole.ratings().partition(|_| dice.unit() < 0.2);
    let network = with_ratings(&whole, &kept);
    assert_eq!(Layer::BOTH.map(|layer| network.nodes(layer)), [120, 600]);
    let hit = |user: usize, item: usize| {
        held.iter().any(|rating| {
            (rating.user, rating.item) == (user as u32, item as u32) && rating.level >= 2
        })
    };
    let picks = block_on(recommender(&network, ModelKind::Biscm).unwrap().for_users(
        0..600,
        10,
        &Runner::default(),
    ))
    .unwrap();
    let mut popular: Vec<usize> = (0..120).collect();
    popular.sort_by_key(|&item| std::cmp::Reverse(network.cells(Layer::Items)[item].len()));
    let unseen = |user: usize, item: usize| {
        network.cells(Layer::Users)[user].iter().all(|cell| cell.node() != item)
    };
    let baseline: usize = (0..600)
        .map(|user| {
            popular
                .iter()
                .filter(|&&item| unseen(user, item))
                .take(10)
                .filter(|&&item| hit(user, item))
                .count()
        })
        .sum();
    assert!(picks.iter().filter(|pick| hit(pick.user, pick.item)).count() > 2 * baseline);
}

#[test]
fn certain_cells_keep_finite_scores_and_taste_is_refused() {
    let network = awkward((Shape::Nested, 20, 30, 5, 1));
    let picks = block_on(recommender(&network, ModelKind::Biscm).unwrap().for_users(
        0..30,
        5,
        &Runner::default(),
    ))
    .unwrap();
    assert!(picks.len() > 100 && picks.iter().all(|pick| pick.score.is_finite()));
    assert!(
        recommender(&network, ModelKind::Taste)
            .is_err_and(|refusal| refusal.message.contains("unrated"))
    );
}

#[test]
fn the_most_surprising_rating_goes_against_both_habits() {
    let mut dice = Dice::new(4);
    let network = network(20, 60, 2, |item, user| match (item, user) {
        (0, 0) => 1,
        (0, _) | (_, 0) => 2,
        _ => dice.below(3),
    });
    let model = fit(&network, ModelKind::Biscm);
    let found = surprises(&network, &model, 5).unwrap();
    assert_eq!(found[0].0, Rating::default());
    assert!(found.len() == 5 && found.windows(2).all(|pair| pair[0].1 <= pair[1].1));
    let chances = Chances::new(&model, States::only(2), 0, 0);
    assert_close(found[0].1, 1.0 - chances.liked_if_rated.unwrap(), 1e-12);
}

/// So many users are ranked by panels of items, and one alone by passes over the ratings.
#[test]
fn a_user_gets_the_same_picks_alone_and_among_many() {
    let mut dice = Dice::new(4);
    let shop = network(600, 9000, 5, |item, user| {
        let chance = if item % 20 == user % 20 { 0.2 } else { 0.01 };
        if dice.unit() < chance { 1 + dice.below(5) } else { 0 }
    });
    let (recommender, users) =
        (recommender(&shop, ModelKind::Bicm).unwrap(), shop.nodes(Layer::Users));
    let all = block_on(recommender.for_users(5..users, 4, &Runner::default())).unwrap();
    assert_eq!(all.len(), 4 * (users - 5));
    let (mut same, mut other_bits) = (0, 0);
    for together in all.chunks(4).step_by(45) {
        for (own, other) in together.iter().zip(recommender.best(Layer::Users, together[0].user, 4))
        {
            assert_close(own.score, other.score, 1e-6);
            same += usize::from((own.item, &own.because) == (other.item, &other.because));
            other_bits += usize::from(own.score != other.score);
        }
    }
    // Near ties may swap. Scores equal to the bit would mean that the panels were not used.
    assert!(same >= 790 && other_bits > 0, "{same} {other_bits}");
}
