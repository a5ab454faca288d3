//! The calibrated test against shuffles, its own formula with no shortcut, and planted truth.

use crate::against_shuffles::agreement;
use crate::networks::*;
use crate::plain;
use biscm::analysis::{Question, Settings};
use biscm::community::Grouping;
use biscm::model::{Model, ModelKind};
use biscm::network::{Layer, LinkRule, Network, Scale, ScaleKind, States};
use biscm::projection::{Correction, Distribution, Link, Method, Test};
use biscm::{Runner, block_on};
use proptest::prelude::*;

fn calibrated(network: &Network, rule: LinkRule) -> (Model, Test) {
    let kind = if rule == LinkRule::Liked { ModelKind::Biscm } else { ModelKind::Taste };
    let test = Test {
        method: Method::Calibrated,
        signs: signs(network, rule),
        opposed: true,
        ..usual_test(network)
    };
    (fit(network, kind), test)
}

fn rescaled(network: &Network, scale: Scale) -> Network {
    let [items, users] = Layer::BOTH.map(|layer| network.ids(layer).to_vec());
    Network::new(scale, [items, users], &network.ratings().collect::<Vec<_>>()).unwrap()
}

fn categories(network: &Network) -> Network {
    rescaled(network, Scale { kind: ScaleKind::Categories, ..network.scale().clone() })
}

/// Items and users differ in how often and how highly they rate, and in nothing else.
fn unstructured(items: usize, users: usize, levels: usize, density: f64, skew: f64) -> Network {
    let mut dice = Dice::new(5);
    network(items, users, levels, |item, user| {
        let [own, other] = [item as f64 / items as f64, user as f64 / users as f64];
        let level = libm::pow(dice.unit(), 1.0 / (0.5 + own + 0.5 * other)) * levels as f64;
        if dice.unit() < density * libm::exp(-skew * (own + other)) {
            1 + level as usize
        } else {
            0
        }
    })
}

#[test]
fn p_values_agree_with_shuffles_and_false_links_are_no_commoner_than_alpha() {
    use LinkRule::{Correlated, Liked};
    for (name, network, rule) in [
        ("sparse", unstructured(14, 260, 1, 0.2, 0.2), Liked),
        ("dense", unstructured(14, 70, 3, 0.9, 0.0), Liked),
        ("skewed", unstructured(14, 160, 1, 1.6, 1.4), Liked),
        ("tiny", unstructured(7, 30, 1, 0.6, 0.2), Liked),
        ("sparse", unstructured(14, 160, 3, 0.4, 0.0), Correlated),
        ("dense", unstructured(14, 60, 4, 1.0, 0.0), Correlated),
        ("skewed", unstructured(14, 90, 2, 2.5, 1.0), Correlated),
        ("tiny", unstructured(8, 24, 2, 1.0, 0.0), Correlated),
        ("categories", categories(&unstructured(14, 60, 3, 1.0, 0.0)), Correlated),
    ] {
        let (model, test) = calibrated(&network, rule);
        for tail in agreement(&network, &model, test, 1000, &[0.03]) {
            let [low, median] = [0.05, 0.5].map(|share| tail.percentile(share));
            let case = format!("{name} {rule:?}: {low:.2}, {median:.2}, {}", tail.false_alarms);
            // The formula is more cautious where each rater gave only a handful of opinions.
            let most = if (name, rule) == ("sparse", Correlated) { 2.5 } else { 1.5 };
            assert!((0.65..most).contains(&median) && low > 0.5, "{case}");
            assert!(tail.false_alarms <= 0.05, "{case}");
        }
    }
}

#[test]
fn shuffles_keep_every_count_and_reach_every_table_equally_often() {
    let counts = |network: &Network| {
        Layer::BOTH.map(|layer| {
            let sorted = |node| {
                let mut states =
                    Vec::from_iter(network.cells(layer)[node].iter().map(|cell| cell.state()));
                states.sort_unstable();
                states
            };
            (0..network.nodes(layer)).map(sorted).collect::<Vec<_>>()
        })
    };
    let cells = |network: &Network| network.ratings().map(|r| (r.user, r.item)).collect::<Vec<_>>();
    let start = planted(20, 90, 2, 1);
    for same_cells in [false, true] {
        let shuffled = start.shuffled(same_cells, 1, 0);
        assert!(counts(&shuffled) == counts(&start) && shuffled != start);
        assert_eq!(cells(&shuffled) == cells(&start), same_cells);
    }
    // Five tables have the counts 2, 1, 1 on both sides.
    let (start, mut seen) =
        (network(3, 3, 1, |i, a| [[1, 1, 0], [1, 0, 0], [0, 0, 1]][i][a]), Vec::new());
    seen.extend((0..2000).map(|index| cells(&start.shuffled(false, 1, index))));
    seen.sort_unstable();
    let times: Vec<usize> = seen.chunk_by(Vec::eq).map(<[_]>::len).collect();
    assert!(times.len() == 5 && times.iter().all(|count| (340..460).contains(count)), "{times:?}");
}

fn determinant([a, b, c]: [[f64; 3]; 3]) -> f64 {
    (0..3).map(|k| a[k] * (b[(k + 1) % 3] * c[(k + 2) % 3] - b[(k + 2) % 3] * c[(k + 1) % 3])).sum()
}

/// Skovgaard's formula over every column, for two rows' chances and the columns' variances.
fn plain_z([p, q]: [&[f64]; 2], d: &[f64], link: &Link) -> f64 {
    let cumulants = |tilt: [f64; 3]| {
        let (mut value, mut gradient, mut hessian) = (0.0, [0.0; 3], [[0.0; 3]; 3]);
        let odds = [tilt[0], tilt[1], tilt.iter().sum()].map(libm::exp);
        for ((p, q), d) in p.iter().zip(q).zip(d) {
            let both =
                (p * q * (1.0 - (1.0 - p) * (1.0 - q) / d.max(1e-12))).max(p + q - 1.0).max(0.0);
            let [x, y, z] = [(p - both) * odds[0], (q - both) * odds[1], both * odds[2]];
            let total = 1.0 - p - q + both + x + y + z;
            let means = [x + z, y + z, z].map(|sum| sum / total);
            value += libm::log(total);
            for k in 0..3 {
                gradient[k] += means[k];
                (0..3).for_each(|m| {
                    hessian[k][m] += means[if k == m { k } else { 2 }] - means[k] * means[m]
                });
            }
        }
        (value, gradient, hessian)
    };
    let (_, mut target, start) = cumulants([0.0; 3]);
    target[2] = f64::from(link.observed) - f64::from(link.sign) / 2.0;
    let mut tilt = [0.0; 3];
    loop {
        let (value, gradient, hessian) = cumulants(tilt);
        let step = [0, 1, 2].map(|k| {
            let mut replaced = hessian;
            replaced[k] = [0, 1, 2].map(|m| target[m] - gradient[m]);
            determinant(replaced) / determinant(hessian)
        });
        let length: f64 = step.iter().map(|part| part.abs()).sum();
        if length < 1e-7 {
            let w = (2.0 * ((0..3).map(|k| tilt[k] * target[k]).sum::<f64>() - value)).sqrt();
            let margins = start[0][0] * start[1][1] - start[0][1] * start[0][1];
            let u = 2.0 * libm::sinh(tilt[2].abs() / 2.0) * (determinant(hessian) / margins).sqrt();
            return w + libm::log(u / w) / w;
        }
        (0..3).for_each(|k| tilt[k] += step[k] / length.max(1.0));
    }
}

/// Large enough for bands and low-rank factors, with four planted groups.
fn large(shape: usize) -> Network {
    let mut dice = Dice::new(shape as u64);
    network(150, 1100, 5, |item, user| {
        let (akin, [own, other]) = (item % 4 == user % 4, [item as f64, user as f64]);
        let chance = match shape {
            0 => 0.06,
            1 => 0.9 - own / 500.0 - other / 4000.0,
            2 => 900.0 / ((own + 3.0) * (other + 20.0)),
            // Hits that everyone rated, and users who liked everything.
            _ if user < 40 => return 5,
            _ if item < 3 => 2.0,
            _ => 8.0 / (own + 20.0),
        };
        let level = (1 + dice.below(5)).max(if akin { 1 + dice.below(4) } else { 0 });
        if dice.unit() < chance * if akin { 1.6 } else { 0.8 } { level } else { 0 }
    })
}

#[test]
fn bands_stay_within_their_tolerance_of_the_formula() {
    for shape in 0..4 {
        let network = large(shape);
        let (model, test) = calibrated(&network, LinkRule::Liked);
        let row = |row: &Vec<Vec<f64>>| {
            Vec::from_iter(row.iter().map(|cell| plain::chance(cell, test.signs.positive)))
        };
        let p: Vec<Vec<f64>> = plain::expected(&network, &model).iter().map(row).collect();
        let d: Vec<f64> =
            (0..p[0].len()).map(|a| p.iter().map(|p| p[a] * (1.0 - p[a])).sum()).collect();
        let projection =
            project(&network, &model, Test { correction: Correction::None, alpha: 0.01, ..test });
        let (links, mut furthest) = (projection.all_links(), 0.0);
        assert!(links.len() > 60, "shape {shape}: {}", links.len());
        for link in links.iter().step_by(links.len() / 60) {
            let z = plain_z([&p[link.source as usize], &p[link.target as usize]], &d, link);
            furthest = f64::max(furthest, (f64::from(link.z) - z).abs() / (0.05 + 0.02 * z));
        }
        // A difference also shows that the bands were in use.
        assert!((1e-4..1.0).contains(&furthest), "shape {shape}: {furthest}");
    }
}

/// The links are those of giving every pair its tail, which alpha near a half does.
fn assert_nothing_lost(network: &Network, rule: LinkRule, alpha: f64) -> usize {
    let (model, test) = calibrated(network, rule);
    let every =
        project(network, &model, Test { alpha: 0.499, correction: Correction::None, ..test });
    let ends = |links: &[Link]| {
        Vec::from_iter(links.iter().map(|link| (link.source, link.target, link.z)))
    };
    for correction in [Correction::Bh, Correction::None] {
        let screened = project(network, &model, Test { alpha, correction, ..test });
        for (all, found) in
            [(every.links(), screened.links()), (every.opposed(), screened.opposed())]
        {
            let share = |rank: usize| {
                if correction == Correction::Bh { rank as f64 / every.tests() as f64 } else { 1.0 }
            };
            let count = (1..=all.len())
                .rfind(|&rank| all[rank - 1].log_p <= libm::log(alpha * share(rank)));
            assert_eq!(ends(found), ends(&all[..count.unwrap_or(0)]), "{rule:?} {correction:?}");
        }
    }
    assert!(every.all_links().iter().all(|link| link.z.is_finite() && link.expected.is_finite()));
    every.all_links().len()
}

proptest! {
    #![proptest_config(config(150))]

    #[test]
    fn the_screen_loses_nothing_on_small_tables(recipe in recipes(), alpha in 0.001..0.2) {
        let network = awkward(recipe);
        assert_nothing_lost(&network, LinkRule::Liked, alpha);
        assert_nothing_lost(&network, LinkRule::Correlated, alpha);
        assert_nothing_lost(&categories(&network), LinkRule::Correlated, alpha);
    }
}

#[test]
fn the_screen_loses_nothing_on_large_tables() {
    for network in (0..4).map(large) {
        for rule in [LinkRule::Liked, LinkRule::Correlated] {
            assert!(assert_nothing_lost(&network, rule, 0.05) > 1000);
        }
    }
}

#[test]
fn like_columns_give_the_hypergeometric_distribution() {
    // Every user likes 100 of 200 items and every item has 30 of 60 users, so a pair is near hypergeometric.
    let network = network(200, 60, 1, |item, user| usize::from((item * 7 + user) % 60 < 30));
    let (model, test) = calibrated(&network, LinkRule::Liked);
    let Distribution { first, probabilities } =
        Distribution::of_overlap(&network, &model, test, [0, 1]).unwrap();
    let choose =
        |n: f64, k: f64| libm::lgamma(n + 1.0) - libm::lgamma(k + 1.0) - libm::lgamma(n - k + 1.0);
    assert_close(probabilities.iter().sum(), 1.0, 1e-6);
    for (count, p) in (first..).zip(probabilities) {
        let exact = libm::exp(2.0 * choose(30.0, count as f64) - choose(60.0, 30.0));
        assert!((p - exact).abs() < 0.01, "{count}: {p} for {exact}");
    }
}

#[test]
fn a_surveys_traits_and_reversed_questions_are_recovered() {
    let analysis = analyse(&imported(survey(300, 1)), Settings::default());
    let summary = analysis.summary();
    assert_eq!(
        (summary.question, summary.group, summary.communities),
        (Question::Opinion, Grouping::Topics, 4)
    );
    for (item, own) in analysis.profiles().nearest.iter().enumerate() {
        assert_eq!(own.community, analysis.partition().of_node()[item % 4]);
        assert_eq!(own.pole, if item < 8 { -1 } else { 1 }, "{item}");
    }
    let camps = analyse(
        &imported(survey(300, 1)),
        Settings { group: Some(Grouping::Camps), ..Settings::default() },
    );
    assert!(
        (0..4)
            .all(|item| camps.partition().of_node()[item] != camps.partition().of_node()[item + 8])
    );
    let chance = block_on(analysis.study().chance_links(20, &Runner::default())).unwrap();
    assert!(
        summary.edges > 25 && chance.len() == 20 && chance.iter().sum::<usize>() <= 3,
        "{chance:?}"
    );
}

#[test]
fn twin_accounts_and_shared_absence_make_no_link() {
    let mut dice = Dice::new(2);
    let twins = imported(network(4000, 500, 1, |item, user| {
        usize::from(if item < 6 { user < 2 } else { dice.unit() < 0.004 })
    }));
    let among_six = |min_shared| {
        let analysis = analyse(
            &twins,
            Settings { min_shared, correction: Correction::None, ..Settings::default() },
        );
        analysis.links().iter().filter(|link| link.target < 6).count()
    };
    assert_eq!((among_six(2), among_six(3)), (15, 0));
    // Two cohorts vote at random, each in its own years.
    let votes =
        network(
            300,
            40,
            2,
            |vote, member| if (vote < 150) == (member < 20) { 1 + dice.below(2) } else { 0 },
        );
    let votes = imported(rescaled(&votes, Scale::numbers(&[-1.0, 1.0])));
    let links =
        |settings| analyse(&votes, Settings { layer: Layer::Users, ..settings }).links().len();
    assert!(links(Settings::default()) <= 1 && links(paper()) > 300);
}

#[test]
fn the_question_and_method_follow_the_data_and_the_settings() {
    let (sparse, full) = (planted(12, 60, 2, 1), survey(40, 1));
    let binary = network(12, 60, 2, |item, user| 1 + (item * user) % 2);
    let design = |network: &Network, json: &str| {
        let settings = Settings::from_json(&format!("{{{json}}}")).unwrap();
        let summary = analyse(&imported(network.clone()), settings).summary();
        format!("{:?} {} {:?} {}", summary.method, summary.model, summary.link, summary.cell_model)
    };
    let (audience, opinion) = ("Calibrated biscm Liked biscm", "Calibrated taste Correlated biscm");
    for (network, json, wanted) in [
        (&sparse, r#""format":2"#, audience),
        (&rescaled(&binary, Scale::numbers(&[0.0, 1.0])), r#""format":2"#, audience),
        (&binary, r#""format":2"#, opinion),
        (&full, r#""format":2"#, opinion),
        (
            &rescaled(&sparse, Scale::numbers(&[-2.0, -1.0, 0.0, 1.0, 2.0])),
            r#""format":2"#,
            opinion,
        ),
        (&categories(&sparse), r#""format":2"#, opinion),
        (&full, r#""format":2,"link":"liked""#, audience),
        (&sparse, r#""format":2,"model":"taste""#, "Calibrated taste Correlated taste"),
        (&sparse, r#""format":2,"model":"random""#, "Paper random Liked random"),
        (&sparse, r#""format":2,"link":"same""#, "Paper biscm Same biscm"),
        (&full, r#""format":1"#, "Paper biscm Liked biscm"),
    ] {
        assert_eq!(design(network, json), wanted, "{json}");
    }
    for json in
        [r#""method":"calibrated","link":"same""#, r#""method":"paper","link":"correlated""#]
    {
        assert!(Settings::from_json(&format!(r#"{{"format":2,{json}}}"#)).is_err());
    }
}

#[test]
fn a_level_that_is_no_step_counts_as_no_rating() {
    let (plain, mut dice) = (survey(200, 2), Dice::new(1));
    let unsure: Vec<bool> = (0..24 * 200).map(|cell| cell % 200 > 0 && dice.unit() < 0.2).collect();
    let with = |filler: usize| {
        let state = |item: usize, user: usize| plain.cells(Layer::Items)[item][user].state();
        network(24, 200, 5.max(filler), |item, user| {
            if unsure[item * 200 + user] { filler } else { state(item, user) }
        })
    };
    let scale =
        Scale { non_answers: States::only(6), kind: ScaleKind::Ranked, ..with(6).scale().clone() };
    let [blank, marked] = [with(0), rescaled(&with(6), scale)]
        .map(|network| analyse(&imported(network), Settings::default()));
    assert!(blank.links().len() > 20 && blank.all_links() == marked.all_links());
    assert_eq!((marked.summary().levels.len(), marked.summary().ratings), (6, 24 * 200));
}
