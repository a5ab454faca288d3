//! The CSV files of a model: its parameters, samples, checks and recommendations.

use super::exponential;
use super::sheet::Sheet;
use crate::analysis::Study;
use crate::diagnostics::{MOTIFS, ModelScore, MotifTable};
use crate::network::{Cell, Layer, Rows};
use crate::predict::{Chances, Pick, Recommender};
use crate::words::grouped;
use crate::{Error, ErrorKind, Result, Runner, Stage};
use std::io::Write;

/// A header: the given names, then one for each of the model's states from `first`.
fn with_states(names: &[&str], prefix: &str, study: &Study, first: usize) -> Vec<String> {
    let kind = study.design().cell_model;
    let states = std::iter::once(kind.absence().to_string()).chain(kind.levels(study.scale()));
    names
        .iter()
        .map(|name| name.to_string())
        .chain(states.skip(first).map(|state| format!("{prefix}{state}")))
        .collect()
}

pub(super) fn multipliers(study: &Study, out: &mut dyn Write) -> Result<()> {
    let model = study.model()?;
    let mut sheet = Sheet::new(out, with_states(&["layer", "id"], "multiplier_", study, 0))?;
    for layer in Layer::BOTH {
        for (node, id) in study.roster(layer).ids().iter().enumerate() {
            sheet.text(layer.name()).text(id);
            (0..model.states())
                .fold(&mut sheet, |sheet, state| {
                    sheet.text(&exponential(model.log_multiplier(layer, node, state)))
                })
                .end_row()?;
        }
    }
    sheet.finish()
}

/// The most probabilities in one file: about 600 MB of text in the page, and 40 GB elsewhere.
const MOST_PROBABILITIES: u64 =
    if cfg!(target_arch = "wasm32") { 30_000_000 } else { 2_000_000_000 };

/// Refuses a file of probabilities that would be too large, and gives its size.
pub(super) fn afford_probabilities(study: &Study) -> Result<()> {
    let (model, [items, users]) =
        (study.model()?, Layer::BOTH.map(|layer| study.roster(layer).ids().len() as u64));
    let cells = if model.kind().is_masked() {
        study.network()?.rating_count() as u64
    } else {
        items * users
    };
    let count = cells * model.states() as u64;
    if count <= MOST_PROBABILITIES {
        return Ok(());
    }
    let message = format!(
        "The probabilities of {} cells make too large a file: about {:.1} GB, where the limit here is {:.1} GB. Export the multipliers, from which they follow.",
        grouped(cells),
        count as f64 * 2e-8,
        MOST_PROBABILITIES as f64 * 2e-8
    );
    Err(Error::new(ErrorKind::Limit, message))
}

/// Every cell or, under `taste`, every rated cell.
pub(super) fn probabilities(study: &Study, out: &mut dyn Write) -> Result<()> {
    let (model, [items, users]) =
        (study.model()?, Layer::BOTH.map(|layer| study.roster(layer).ids()));
    let mut sheet = Sheet::new(out, with_states(&["user", "item"], "p_", study, 0))?;
    let mut p = vec![0.0; model.states()];
    let mut write = |user: usize, item: usize| {
        model.write_cell(item, user, &mut p);
        sheet.text(&users[user]).text(&items[item]).numbers(p.iter().copied()).end_row()
    };
    if model.kind().is_masked() {
        study
            .network()?
            .ratings()
            .try_for_each(|rating| write(rating.user as usize, rating.item as usize))?;
    } else {
        (0..users.len())
            .try_for_each(|user| (0..items.len()).try_for_each(|item| write(user, item)))?;
    }
    sheet.finish()
}

/// The file name of the sample with this index, from 0.
pub fn sample_name(index: usize) -> String {
    format!("sample-{}.csv", index + 1)
}

/// Writes one random network from the study's model. Each `index` gives another.
///
/// # Errors
///
/// On a copy without the ratings, or if `out` cannot be written.
pub fn sample(study: &Study, index: usize, out: &mut dyn Write) -> Result<()> {
    ratings(study, &study.model()?.sample(study.settings().seed, index), out)
}

/// Writes one [shuffle](Study::shuffle) of the ratings. Each `index` gives another.
///
/// # Errors
///
/// On a copy without the ratings, or if `out` cannot be written.
pub fn shuffle(study: &Study, index: usize, out: &mut dyn Write) -> Result<()> {
    ratings(study, study.shuffle(index)?.cells(Layer::Items), out)
}

/// Writes each item's cells, which hold the cell model's states.
fn ratings(study: &Study, cells: &Rows<Cell>, out: &mut dyn Write) -> Result<()> {
    let [items, users] = Layer::BOTH.map(|layer| study.roster(layer).ids());
    let levels = study.design().cell_model.levels(study.scale());
    let mut sheet = Sheet::new(out, ["user", "item", "rating"])?;
    for (item, cell) in cells.entries() {
        sheet.text(&users[cell.node()]).text(&items[item as usize]);
        sheet.text(&levels[(cell.state() - 1).min(levels.len() - 1)]).end_row()?;
    }
    sheet.finish()
}

/// Writes each node's observed and expected motifs. `ids` are those of the table's layer.
///
/// # Errors
///
/// If `out` cannot be written.
pub fn motifs(ids: &[String], table: &MotifTable, out: &mut dyn Write) -> Result<()> {
    let names = ["", "_expected", "_sd"]
        .into_iter()
        .flat_map(|suffix| MOTIFS.map(|name| format!("{name}{suffix}")));
    let mut sheet = Sheet::new(out, std::iter::once("id".to_string()).chain(names))?;
    for (node, id) in ids.iter().enumerate() {
        sheet
            .text(id)
            .numbers(table.observed[node])
            .numbers(table.expected[node])
            .numbers(table.sd[node])
            .end_row()?;
    }
    sheet.finish()
}

/// Writes the ranking of the models.
///
/// # Errors
///
/// If `out` cannot be written.
pub fn models(scores: &[ModelScore], out: &mut dyn Write) -> Result<()> {
    let names = ["model", "log_likelihood", "parameters", "aic", "bic"].map(String::from);
    let mut sheet =
        Sheet::new(out, names.into_iter().chain(MOTIFS.map(|name| format!("{name}_error"))))?;
    for score in scores {
        sheet
            .text(&score.model.to_string())
            .numbers([score.log_likelihood])
            .count(score.parameters);
        sheet
            .numbers(
                [score.aic, score.bic]
                    .iter()
                    .chain(&score.errors)
                    .map(|value| value.unwrap_or(f64::NAN)),
            )
            .end_row()?;
    }
    sheet.finish()
}

/// Writes the `top` unrated items of each of `users`.
///
/// # Errors
///
/// Past the runner's budget, or if `out` cannot be written.
pub async fn recommendations(
    study: &Study,
    recommender: &Recommender,
    users: std::ops::Range<usize>,
    top: usize,
    out: &mut dyn Write,
    runner: &Runner,
) -> Result<()> {
    let (model, items, runner) =
        (study.model()?, study.roster(Layer::Items), runner.begin(Stage::Predict));
    let header = ["user", "item", "score", "label", "liked", "liked_if_rated", "because"];
    let mut sheet = Sheet::new(out, with_states(&header, "if_rated_", study, 1))?;
    let mut write = |Pick { user, item, score, because }| {
        let chances = Chances::new(model, study.signs().positive, item, user);
        sheet
            .text(&study.roster(Layer::Users).ids()[user])
            .text(&items.ids()[item])
            .numbers([score])
            .text(items.label(item));
        sheet.numbers(
            [chances.liked, chances.liked_if_rated].map(|chance| chance.unwrap_or(f64::NAN)),
        );
        sheet
            .text(&because.iter().map(|&other| items.label(other)).collect::<Vec<_>>().join(" | "));
        let known = chances.liked_if_rated.is_some();
        sheet
            .numbers(
                chances
                    .levels_if_rated()
                    .into_iter()
                    .map(|chance| if known { chance } else { f64::NAN }),
            )
            .end_row()
    };
    recommender.for_each_pick(users, top, &runner, &mut write).await?;
    sheet.finish()
}
