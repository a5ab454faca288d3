//! The calibrated p-values over those of shuffles, on parts of the examples.
//!
//! `cargo bench --bench calibration -- [SHUFFLES]`

#[path = "../tests/core/against_shuffles.rs"]
mod against_shuffles;

use biscm::analysis::{Settings, Study};
use biscm::import::{self, Imported, Limits};
use biscm::model::Model;
use biscm::network::{Layer, Network};
use biscm::{Result, Runner, block_on};

/// An example, about how many of its users and items to keep, and the settings.
const CASES: [(&str, usize, usize, &str); 5] = [
    ("films", 170, 40, r#""link":"liked""#),
    ("personality", 300, 25, r#""link":"liked""#),
    ("personality", 100, 25, r#""link":"correlated""#),
    ("personality", 100, 25, r#""import":{"categories":true}"#),
    ("senate", 30, 200, r#""layer":"users""#),
];

fn main() -> Result<()> {
    let count = std::env::args().find_map(|word| word.parse().ok()).unwrap_or(5000);
    for (name, users, items, settings) in CASES {
        let settings = Settings::from_json(&format!(r#"{{"format":2,{settings}}}"#))?;
        let path = format!("{}/public/examples/{name}.csv.gz", env!("CARGO_MANIFEST_DIR"));
        let whole = import::read(
            &mut std::fs::File::open(&path)?,
            &path,
            &settings.import,
            Limits::NATIVE,
        )?;
        let network = part(&whole.network, [items, users])?;
        let (part, runner) = (Imported::from(network), Runner::default());
        let study = block_on(Study::fit(&part, settings, None, &runner))?;
        let (design, mut network) = (study.design(), part.network);
        if design.model.is_masked() {
            network = study.steps().recode(&network);
        }
        let model =
            block_on(Model::fit(&network, design.model, design.test.signs.positive, &runner))?;
        let tails =
            against_shuffles::agreement(&network, &model, design.test, count, &[0.02, 0.004]);
        for (tail, found) in ["links", "opposed"].iter().zip(tails) {
            let [low, median, high] = [0.05, 0.5, 0.95].map(|share| found.percentile(share));
            println!(
                "{name}, {} users by {} items, {:?}, {tail}: {median:.2} ({low:.2} to {high:.2}), false alarms {:.3}",
                network.nodes(Layer::Users),
                network.nodes(Layer::Items),
                design.question(),
                found.false_alarms
            );
        }
    }
    Ok(())
}

/// Evenly spaced items and users.
fn part(network: &Network, wanted: [usize; 2]) -> Result<Network> {
    let [items, users] =
        Layer::BOTH.map(|layer| (network.nodes(layer) / wanted[layer as usize]) as u32);
    let kept = network.ratings().filter(|r| r.item % items == 0 && r.user % users == 0);
    let [item_ids, user_ids] = Layer::BOTH.map(|layer| network.ids(layer).to_vec());
    Network::new(network.scale().clone(), [item_ids, user_ids], &kept.collect::<Vec<_>>())
}
