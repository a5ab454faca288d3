//! A copy for sharing shows what the sender saw, and gives nobody's answers away.

use crate::networks::{Dice, analyse, imported, network, planted};
use biscm::analysis::{Analysis, FEWEST_PEOPLE, HeatmapOrder, Settings, Sharing};
use biscm::export::Export;
use biscm::model::ModelKind;
use biscm::network::{Layer, Network};
use biscm::predict::Quantity;

const ORDERS: [HeatmapOrder; 2] = [HeatmapOrder::Activity, HeatmapOrder::Community];

fn quantities() -> Vec<Quantity> {
    let others =
        [Quantity::Liked, Quantity::Observed, Quantity::LikedResidual, Quantity::RatingResidual];
    (0..5).map(|level| Quantity::Level { level }).chain(others).collect()
}

fn share(whole: &Analysis, order: HeatmapOrder, renumber: Option<u32>) -> Analysis {
    whole.without_ratings(&Sharing { renumber, order, quantities: quantities() }).unwrap()
}

fn with_secret_ids(plain: &Network) -> Network {
    let users = plain.ids(Layer::Users).iter().map(|id| format!("secret-{id}")).collect();
    let ratings: Vec<_> = plain.ratings().collect();
    Network::new(plain.scale().clone(), [plain.ids(Layer::Items).to_vec(), users], &ratings)
        .unwrap()
}

/// A full survey on two traits, in which the first `constant` people answer 5 throughout.
fn survey(users: usize, constant: usize) -> Network {
    let mut dice = Dice::new(7);
    network(12, users, 5, |item, user| match user {
        _ if user < constant => 5,
        _ if item % 2 == user % 2 => 3 + dice.below(3),
        _ => 1 + dice.below(3),
    })
}

/// The finest view of a heatmap that the copy gives: a value for each cell.
fn cells(copy: &Analysis, quantity: Quantity) -> Vec<f32> {
    let places = |layer| Vec::from_iter(0..=copy.study().roster(layer).ids().len());
    let heatmaps = copy.group_heatmaps().unwrap();
    heatmaps.averages(quantity, &places(Layer::Items), &places(Layer::Users)).unwrap_or_default()
}

#[test]
fn it_holds_nothing_on_a_single_user() {
    let ratings = imported(with_secret_ids(&planted(20, 120, 2, 1)));
    for model in [ModelKind::Biscm, ModelKind::Taste] {
        let mut settings = Settings { model: Some(model), ..Settings::default() };
        settings.import.conditions.push("user!=secret-1".into());
        settings.import.merge.push(("five".into(), "5".into()));
        let whole = analyse(&ratings, settings);
        let copy = share(&whole, HeatmapOrder::Community, None);
        assert!(!serde_json::to_string(&copy).unwrap().contains("secret"));
        assert!(copy.study().network().is_err() && copy.study().model().is_err());
        assert!(copy.study().others().ratings().iter().all(|&count| count == 0));
        assert!(copy.profiles().others.is_empty());
        assert!(copy.profiles().communities.iter().all(|profile| profile.favoured.is_empty()));

        assert_eq!((copy.all_links(), copy.titles()), (whole.all_links(), whole.titles()));
        assert_eq!(copy.study().level_counts(3), whole.study().level_counts(3));
        let sizes =
            |analysis: &Analysis| Vec::from_iter(analysis.audiences().iter().map(|one| one.size));
        assert_eq!(sizes(&copy), sizes(&whole));
        assert_eq!(copy.study().settings().import.merge.len(), 1);
        for record in [Export::Summary, Export::Methods] {
            let mut text = Vec::new();
            record.write(&copy, &[], &mut text).unwrap();
            assert!(
                String::from_utf8(text).unwrap().contains("cannot repeat the run"),
                "{record:?}"
            );
        }
    }
}

#[test]
fn its_heatmaps_are_the_senders_averaged_over_groups() {
    let whole = analyse(&imported(planted(30, 400, 3, 2)), Settings::default());
    for order in ORDERS {
        let copy = share(&whole, order, None);
        let heatmaps = copy.group_heatmaps().unwrap();
        let (edges, [items, users]) =
            (heatmaps.user_edges(), Layer::BOTH.map(|layer| whole.heatmap_axis(layer, order)));
        assert!(
            edges.len() > 30 && edges.windows(2).all(|ends| ends[1] - ends[0] >= FEWEST_PEOPLE)
        );
        assert_eq!(
            (copy.heatmap_axis(Layer::Items, order), &heatmaps.axes()[1].breaks),
            (items.clone(), &users.breaks)
        );
        assert!(!heatmaps.quantities().contains(&Quantity::Observed));

        let (model, shown) =
            (whole.study().model().unwrap(), cells(&copy, Quantity::Level { level: 4 }));
        for (row, &item) in items.nodes.iter().enumerate() {
            for ends in edges.windows(2) {
                let group = &users.nodes[ends[0]..ends[1]];
                let sum: f64 =
                    group.iter().map(|&user| model.cell(item as usize, user as usize)[5]).sum();
                let mean = sum / group.len() as f64;
                for place in ends[0]..ends[1] {
                    assert!(
                        (f64::from(shown[row * 400 + place]) - mean).abs() <= mean / 200.0 + 1e-9
                    );
                }
            }
        }
    }
}

#[test]
fn one_answer_throughout_cannot_be_read_from_it() {
    for (constant, model) in [(1, None), (25, None), (25, Some(ModelKind::Taste))] {
        let whole =
            analyse(&imported(survey(200, constant)), Settings { model, ..Settings::default() });
        // The sender's model gives the answer away.
        assert!(whole.study().model().unwrap().cell(0, 0)[5] > 0.999);
        for order in ORDERS {
            let chances = cells(&share(&whole, order, None), Quantity::Level { level: 4 });
            assert!(chances.iter().filter(|chance| !chance.is_nan()).count() > chances.len() / 2);
            assert!(chances.iter().all(|&chance| chance.is_nan() || chance < 0.9));
        }
    }
}

#[test]
fn of_five_people_it_holds_no_answer_and_no_total() {
    let copy =
        share(&analyse(&imported(survey(5, 1)), Settings::default()), HeatmapOrder::Activity, None);
    assert!(copy.group_heatmaps().unwrap().quantities().is_empty());
    assert!((0..12).all(|item| copy.study().level_counts(item).is_empty()));
}

#[test]
fn a_small_community_of_people_has_no_profile() {
    // Camps of 20 and 15, and three people apart.
    let (mut dice, camp) = (Dice::new(3), |user| usize::from(user >= 20) + usize::from(user >= 35));
    let votes = network(
        150,
        38,
        5,
        |item, user| if item % 3 == camp(user) { 4 } else { 1 } + dice.below(2),
    );
    let whole = analyse(&imported(votes), Settings { layer: Layer::Users, ..Settings::default() });
    assert_eq!((whole.partition().members().len(), whole.partition().members()[2].len()), (3, 3));
    let copy = share(&whole, HeatmapOrder::Community, None);
    let profiles = copy.profiles();
    assert_eq!(profiles.communities[2], Default::default());
    assert!(profiles.others.iter().all(|item| item.community < 3));
    assert!(profiles.contrasts.dividing.iter().map(|item| item.counts.len()).max() == Some(2));
    let (kept, seen) =
        (&profiles.communities[0].favoured[0], &whole.profiles().communities[0].favoured[0]);
    assert_eq!((&kept.own, kept.rest.iter().sum::<u32>()), (&seen.own, 15));
    assert!((0..38).all(|user| copy.study().level_counts(user).is_empty()));
    assert!(cells(&copy, Quantity::LikedResidual).is_empty());
}

#[test]
fn replaced_ids_keep_the_picture_and_lose_the_order() {
    let settings = Settings { layer: Layer::Users, resamples: 3, ..Settings::default() };
    let whole = analyse(&imported(with_secret_ids(&planted(200, 40, 2, 4))), settings);
    let copy = share(&whole, HeatmapOrder::Activity, Some(9));
    assert!(!serde_json::to_string(&copy).unwrap().contains("secret"));

    // Each person is known by their place in the picture.
    let old_of = |node| (0..40).find(|&old| whole.position(old) == copy.position(node)).unwrap();
    let old: Vec<usize> = (0..40).map(old_of).collect();
    assert!(old.windows(2).filter(|pair| pair[0] < pair[1]).count() < 30);
    let facts = |analysis: &Analysis, node: usize| {
        let numbers = [analysis.profiles().fit[node], analysis.stability().unwrap().nodes[node]];
        let counts = (analysis.graph().degree(node), analysis.study().nodes().ratings()[node]);
        (analysis.partition().of_node()[node], counts, numbers.map(f32::to_bits))
    };
    assert!((0..40).all(|node| facts(&copy, node) == facts(&whole, old[node])));
    assert!(whole.links().len() > 40 && copy.all_links().len() == whole.all_links().len());
    for (link, seen) in copy.all_links().iter().zip(whole.all_links()) {
        let (a, b) = (old[link.source as usize] as u32, old[link.target as usize] as u32);
        assert!(link.source < link.target && (a.min(b), a.max(b)) == (seen.source, seen.target));
    }
}
