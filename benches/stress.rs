//! Looks for slow corners: seeded networks of awkward shapes, through every model and feature.
//!
//! `cargo bench --bench stress -- [RATINGS] [seed=N] [SHAPE...] [JOB...]`
//!
//! It prints microseconds for each rating, and then the cases furthest above their job's median.

use biscm::analysis::{Analysis, Settings, Study};
use biscm::diagnostics::ModelCheck;
use biscm::import::Imported;
use biscm::network::{Layer, Network, Rating, Scale};
use biscm::{ErrorKind, Result, Runner, block_on, export};
use rand_pcg::Pcg32;
use rand_pcg::rand_core::{Rng, SeedableRng};
use std::collections::BTreeMap;
use std::time::Instant;

/// Uniform numbers from 0 to 1.
type Unit<'a> = &'a mut dyn FnMut() -> f64;

/// A name, the users and items for each square root of the ratings, the levels, and one draw: a
/// user, an item and a level, each as a share of their range. A negative level is no rating.
type Shape = (&'static str, [f64; 2], usize, fn(Unit) -> [f64; 3]);

fn skewed(unit: Unit) -> f64 {
    libm::pow(unit(), 3.0)
}

/// Levels that fall with both positions, blurred by `noise`, and no rating past the last.
fn nested(unit: Unit, noise: f64, lift: f64) -> [f64; 3] {
    let (user, item) = (unit(), unit());
    [user, item, lift - user - item + noise * unit()]
}

const SHAPES: [Shape; 20] = [
    ("uniform", [5.0, 2.0], 5, |u| [u(), u(), u()]),
    ("skewed", [10.0, 10.0], 5, |u| [skewed(u), skewed(u), u()]),
    ("forest", [150.0, 150.0], 10, |u| [skewed(u), u(), u()]),
    ("survey", [5.0, 0.08], 5, |u| [u(), u(), u() * u()]),
    ("votes", [0.3, 1.5], 3, |u| {
        let (user, item) = (u(), u());
        [user, item, if u() < 0.01 { u() } else { f64::from((user < 0.5) == (item < 0.5)) }]
    }),
    ("nested", [1.0, 1.0], 5, |u| nested(u, 0.0, 1.0)),
    ("near-nested", [1.0, 1.0], 5, |u| nested(u, 0.1, 1.0)),
    ("thin-nested", [4.0, 0.15], 5, |u| nested(u, 0.1, 1.0)),
    ("binary-nested", [0.6, 0.6], 1, |u| nested(u, 0.03, 1.0)),
    ("guttman", [3.0, 0.15], 6, |u| {
        let [user, item, level] = nested(u, 0.2, 1.4);
        [user, item, level.max(0.0)]
    }),
    ("consensus", [20.0, 4.0], 5, |u| {
        let item = u();
        [u(), item, if u() < 0.9 { item } else { u() }]
    }),
    ("sixty-levels", [15.0, 3.0], 60, |u| [u(), u(), u()]),
    ("sixty-nested", [1.0, 1.0], 60, |u| nested(u, 0.05, 1.0)),
    ("rare-levels", [5.0, 2.0], 12, |u| [u(), u(), libm::pow(u(), 30.0)]),
    ("chain", [40.0, 15.0], 3, |u| {
        let user = u();
        [user, 0.997 * user + 0.003 * u(), u()]
    }),
    ("islands", [15.0, 10.0], 5, |u| {
        let island = (200.0 * u()).floor();
        [(island + u()) / 200.0, (island + u()) / 200.0, u()]
    }),
    ("hit", [20.0, 10.0], 5, |u| [u(), if u() < 0.3 { 0.0 } else { u() }, u()]),
    ("superfans", [10.0, 4.0], 5, |u| {
        if u() < 0.5 { [0.004 * u(), u(), 1.0] } else { [u(), u(), u()] }
    }),
    ("one-answer", [4.0, 0.15], 5, |u| {
        let user = u();
        [user, u(), if user < 0.6 { user / 0.6 } else { u() }]
    }),
    ("few-users", [0.05, 30.0], 5, |u| [u(), skewed(u), u()]),
];

fn draw(&(_, sizes, levels, cell): &Shape, ratings: f64, seed: u64) -> Result<Network> {
    let mut random = Pcg32::seed_from_u64(seed);
    let mut unit = || f64::from(random.next_u32()) / 4_294_967_296.0;
    let [users, items] = sizes.map(|size| (size * ratings.sqrt()).ceil() as usize);
    let place = |share: f64, count: usize| ((share * count as f64) as usize).min(count - 1) as u32;
    let draws = (0..ratings as usize).map(|_| cell(&mut unit));
    let cells: BTreeMap<_, _> = draws
        .map(|[user, item, level]| ((place(user, users), place(item, items)), level))
        .collect();
    let rating = |((user, item), level): (_, f64)| {
        (level >= 0.0).then(|| Rating { user, item, level: place(level, levels) as u8 })
    };
    let ratings: Vec<Rating> = cells.into_iter().filter_map(rating).collect();
    let [users, items] = [users, items].map(|count| (0..count).map(|id| id.to_string()).collect());
    let values: Vec<f64> = (1..=levels).map(|level| level as f64).collect();
    Network::new(Scale::numbers(&values), [items, users], &ratings)
}

/// Analyses, by their settings, and then the features that test no pair.
const JOBS: [(&str, &str); 18] = [
    ("audience", r#""link":"liked","opposed":true"#),
    ("opinion", r#""link":"correlated""#),
    ("topics", r#""link":"correlated","group":"topics""#),
    ("users", r#""link":"liked","layer":"users""#),
    ("u-opinion", r#""link":"correlated","layer":"users""#),
    ("resample", r#""resamples":3"#),
    ("biscm", r#""method":"paper","model":"biscm""#),
    ("taste", r#""method":"paper","model":"taste","link":"same""#),
    ("weighted", r#""model":"weighted""#),
    ("p-items", r#""model":"partial-items""#),
    ("p-users", r#""model":"partial-users""#),
    ("random", r#""model":"random""#),
    ("bicm", r#""method":"paper","model":"bicm""#),
    ("check", r#""method":"paper""#),
    ("recommend", r#""method":"paper""#),
    ("sample", r#""method":"paper""#),
    ("shuffle", r#""method":"paper""#),
    ("chance", r#""seed":1"#),
];

fn run(imported: &Imported, (job, settings): (&str, &str)) -> Result<()> {
    let (runner, out) = (Runner::default(), &mut std::io::sink());
    let settings = Settings::from_json(&format!(r#"{{"format":2,{settings}}}"#))?;
    let study = block_on(Study::fit(imported, settings, None, &runner))?;
    match job {
        "check" => {
            let probe = study.probe(Layer::Items);
            block_on(ModelCheck::new(study.network()?, study.model()?, probe, &runner)).map(drop)
        }
        "recommend" => {
            let users = 0..imported.network.nodes(Layer::Users);
            block_on(block_on(study.recommender(&runner))?.for_users(users, 10, &runner)).map(drop)
        }
        "sample" => export::sample(&study, 0, out),
        "shuffle" => export::shuffle(&study, 0, out),
        "chance" => block_on(study.chance_links(2, &runner)).map(drop),
        _ => block_on(Analysis::run(study, None, &runner)).map(drop),
    }
}

fn main() -> Result<()> {
    let words: Vec<String> = std::env::args().collect();
    let ratings = words.iter().find_map(|word| word.parse().ok()).unwrap_or(20_000.0);
    let seed = words.iter().find_map(|word| word.strip_prefix("seed=")?.parse().ok()).unwrap_or(1);
    // Naming none of a list takes it all.
    let chosen = |names: &[&str]| -> Vec<usize> {
        let named = |name: &&str| words.iter().any(|word| word == name);
        (0..names.len()).filter(|&at| named(&names[at]) || !names.iter().any(named)).collect()
    };
    let (shapes, jobs) = (chosen(&SHAPES.map(|shape| shape.0)), chosen(&JOBS.map(|job| job.0)));
    let (mut times, mut failures) = (vec![Vec::new(); JOBS.len()], Vec::new());
    print!("{:14}{:>8}", "", "ratings");
    jobs.iter().for_each(|&job| print!("{:>10}", JOBS[job].0));
    for shape in shapes.iter().map(|&shape| &SHAPES[shape]) {
        let network = draw(shape, ratings, seed)?;
        let count = network.rating_count();
        let imported = Imported::from(network);
        print!("\n{:14}{count:8}", shape.0);
        for &job in &jobs {
            let start = Instant::now();
            let outcome = run(&imported, JOBS[job]);
            let time = start.elapsed().as_secs_f64() * 1e6 / count as f64;
            match outcome {
                Ok(()) => {
                    print!("{time:10.1}");
                    times[job].push((time, shape.0));
                }
                Err(error) if error.kind == ErrorKind::Failure => {
                    print!("{:>10}", "FAILED");
                    failures.push(format!("{} {}: {error}", shape.0, JOBS[job].0));
                }
                Err(_) => print!("{:>10}", "refused"),
            }
        }
    }
    let mut ratios = Vec::new();
    for (times, (job, _)) in times.iter_mut().zip(JOBS) {
        times.sort_by(|a, b| a.0.total_cmp(&b.0));
        ratios.extend(
            times.iter().map(|(time, shape)| (time / times[times.len() / 2].0, *shape, job)),
        );
    }
    ratios.sort_by(|a, b| b.0.total_cmp(&a.0));
    println!("\n\nFurthest above their job's median:");
    ratios
        .iter()
        .take(10)
        .for_each(|(ratio, shape, job)| println!("{ratio:6.0} times: {shape} {job}"));
    failures.iter().for_each(|failure| eprintln!("{failure}"));
    std::process::exit((!failures.is_empty()).into())
}
