//! Networks to test on, and short ways to analyse them.

use biscm::analysis::{Analysis, Settings, Study};
use biscm::import::Imported;
use biscm::model::{Model, ModelKind};
use biscm::network::{Layer, LinkRule, Network, Rating, Scale, Signs};
use biscm::projection::{Correction, Method, Projection, Test};
use biscm::{Runner, block_on};
use proptest::prelude::*;
use rand_pcg::Pcg32;
use rand_pcg::rand_core::{Rng, SeedableRng};

pub struct Dice(Pcg32);

impl Dice {
    pub fn new(seed: u64) -> Self {
        Self(Pcg32::seed_from_u64(seed))
    }

    pub fn unit(&mut self) -> f64 {
        (f64::from(self.0.next_u32()) + 0.5) / 2f64.powi(32)
    }

    pub fn below(&mut self, count: usize) -> usize {
        (self.unit() * count as f64) as usize
    }

    pub fn shuffle<T>(&mut self, values: &mut [T]) {
        (1..values.len()).for_each(|last| values.swap(last, self.below(last + 1)));
    }
}

pub fn config(cases: u32) -> ProptestConfig {
    let rng_seed = prop::test_runner::RngSeed::Fixed(7);
    let cases = std::env::var("PROPTEST_CASES").map_or(cases, |cases| cases.parse().unwrap());
    ProptestConfig {
        cases,
        rng_seed,
        failure_persistence: None,
        max_shrink_iters: 0,
        ..Default::default()
    }
}

pub fn ids(count: usize) -> Vec<String> {
    (0..count).map(|id| id.to_string()).collect()
}

/// Levels 1 to `levels`. `state` gives each cell's, or 0.
pub fn network(
    items: usize,
    users: usize,
    levels: usize,
    mut state: impl FnMut(usize, usize) -> usize,
) -> Network {
    let cells = (0..items).flat_map(|item| (0..users).map(move |user| (item, user)));
    let rating = |(item, user)| {
        Some(Rating {
            user: user as u32,
            item: item as u32,
            level: state(item, user).checked_sub(1)? as u8,
        })
    };
    let mut ratings: Vec<Rating> = cells.filter_map(rating).collect();
    ratings.extend(ratings.is_empty().then(Rating::default));
    let values: Vec<f64> = (1..=levels).map(|level| level as f64).collect();
    Network::new(Scale::numbers(&values), [ids(items), ids(users)], &ratings).unwrap()
}

/// Users choose and like the items of their own group, `id % groups`, more than the rest.
pub fn planted(items: usize, users: usize, groups: usize, seed: u64) -> Network {
    let mut dice = Dice::new(seed);
    network(items, users, 5, |item, user| {
        let activity =
            (1.0 - 0.5 * item as f64 / items as f64) * (1.0 - 0.5 * user as f64 / users as f64);
        let (chance, lowest) = if item % groups == user % groups { (0.8, 3) } else { (0.2, 1) };
        if dice.unit() < chance * activity { lowest + dice.below(3) } else { 0 }
    })
}

#[derive(Clone, Copy, Debug)]
pub enum Shape {
    Sparse,
    Dense,
    Complete,
    Nested,
    NearlyNested,
    Skewed,
    Superfans,
}

/// A shape, its size, its levels and a seed.
pub type Recipe = (Shape, usize, usize, usize, u64);

pub fn recipes() -> impl Strategy<Value = Recipe> {
    use Shape::*;
    let shapes = prop::sample::select(vec![
        Sparse,
        Dense,
        Complete,
        Nested,
        NearlyNested,
        Skewed,
        Superfans,
    ]);
    (shapes, 1..30usize, 1..70usize, prop::sample::select(vec![1, 2, 3, 5, 5, 9]), any::<u64>())
}

pub fn awkward((shape, items, users, levels, seed): Recipe) -> Network {
    let mut dice = Dice::new(seed);
    network(items, users, levels, |item, user| {
        let akin = item % 2 == user % 2;
        let depth = 1.0 - item as f64 / items as f64 - user as f64 / users as f64;
        let chance = match shape {
            Shape::Sparse => {
                if akin {
                    0.08
                } else {
                    0.01
                }
            }
            Shape::Dense => {
                if akin {
                    0.97
                } else {
                    0.6
                }
            }
            Shape::Complete => 1.0,
            Shape::Nested | Shape::NearlyNested => {
                let noise = if matches!(shape, Shape::Nested) { 0.0 } else { 0.3 * dice.unit() };
                return (((depth + noise) * levels as f64).ceil().max(0.0) as usize).min(levels);
            }
            Shape::Skewed => 12.0 / ((item + 1) * (user + 1)) as f64,
            Shape::Superfans if user < users / 4 => return levels,
            Shape::Superfans => {
                if item / 2 == user % 15 {
                    0.9
                } else {
                    0.01
                }
            }
        };
        let level = 1 + (dice.unit().powf(if akin { 0.3 } else { 3.0 }) * levels as f64) as usize;
        if dice.unit() < chance { level } else { 0 }
    })
}

/// The upper half of the levels is positive, and the rest negative.
pub fn signs(network: &Network, rule: LinkRule) -> Signs {
    let levels = network.scale().len();
    Signs {
        positive: (levels / 2 + 1..=levels).collect(),
        negative: (1..=levels / 2).collect(),
        rule,
    }
}

pub fn fit(network: &Network, kind: ModelKind) -> Model {
    block_on(Model::fit(
        network,
        kind,
        signs(network, LinkRule::Liked).positive,
        &Runner::default(),
    ))
    .unwrap()
}

/// The paper's test.
pub fn usual_test(network: &Network) -> Test {
    Test {
        method: Method::Paper,
        min_shared: 3,
        opposed: false,
        layer: Layer::Items,
        signs: signs(network, LinkRule::Liked),
        alpha: 0.05,
        correction: Correction::Bh,
    }
}

pub fn project(network: &Network, model: &Model, test: Test) -> Projection {
    block_on(Projection::new(network, model, test, &Runner::default())).unwrap()
}

/// The default settings of the paper's method.
pub fn paper() -> Settings {
    Settings { method: Some(Method::Paper), ..Settings::default() }
}

pub fn imported(network: Network) -> Imported {
    network.into()
}

pub fn analyse(imported: &Imported, settings: Settings) -> Analysis {
    let runner = Runner::default();
    block_on(Analysis::run(
        block_on(Study::fit(imported, settings, None, &runner)).unwrap(),
        None,
        &runner,
    ))
    .unwrap()
}

/// One draw from a model of `like`.
pub fn drawn(like: &Network, model: &Model, index: usize) -> Network {
    let rating = |(item, cell): (u32, biscm::network::Cell)| Rating {
        user: cell.node() as u32,
        item,
        level: cell.state() as u8 - 1,
    };
    let ratings: Vec<Rating> = model.sample(1, index).entries().map(rating).collect();
    with_ratings(like, &ratings)
}

pub fn with_ratings(like: &Network, ratings: &[Rating]) -> Network {
    Network::new(
        like.scale().clone(),
        [like.ids(Layer::Items).to_vec(), like.ids(Layer::Users).to_vec()],
        ratings,
    )
    .unwrap()
}

#[track_caller]
pub fn assert_close(found: f64, wanted: f64, tolerance: f64) {
    let close = (found - wanted).abs() <= tolerance * wanted.abs().max(1.0);
    assert!(close || (found.is_nan() && wanted.is_nan()), "{found} is not {wanted}");
}

/// 24 questions on four traits, `id % 4`, answered by everyone. The first eight are worded in reverse.
pub fn survey(people: usize, seed: u64) -> Network {
    let mut dice = Dice::new(seed);
    let mut normal = || (0..4).map(|_| dice.unit() - 0.5).sum::<f64>() * 3f64.sqrt();
    let traits: Vec<[f64; 5]> = (0..people).map(|_| [(); 5].map(|()| normal())).collect();
    network(24, people, 5, |item, person| {
        let (own, habit) = (traits[person][item % 4], 0.4 * traits[person][4]);
        let feeling = if item < 8 { -own } else { own } + habit + 0.9 * normal();
        (3.0 + feeling).round().clamp(1.0, 5.0) as usize
    })
}
