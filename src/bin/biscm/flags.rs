//! The flags that every command shares.

use crate::import_flags::ImportFlags;
use biscm::Result;
use biscm::analysis::Settings;
use biscm::community::{Algorithm, Grouping};
use biscm::import::split_list;
use biscm::model::ModelKind;
use biscm::network::{Layer, LinkRule};
use biscm::projection::{Correction, Method};
use std::{num::NonZeroU16, path::PathBuf};

#[derive(clap::Args, Clone)]
pub struct Flags {
    /// Who rated what: CSV or other text, gzip, zip, xlsx, JSON Lines or Matrix Market
    pub file: PathBuf,
    /// A second file of ids, names and attributes
    #[arg(long, value_name = "FILE")]
    pub labels: Option<PathBuf>,
    /// Start from a saved settings.json or summary.json. Other flags override it
    #[arg(long, value_name = "FILE")]
    pub settings: Option<PathBuf>,
    /// How many cores to use [default: all]
    #[arg(long, value_name = "N")]
    pub threads: Option<NonZeroU16>,
    /// Print no receipt, progress or timings
    #[arg(long, short)]
    pub quiet: bool,
    #[command(flatten)]
    analysis: AnalysisFlags,
    #[command(flatten)]
    import: ImportFlags,
}

#[derive(clap::Args, Clone)]
#[command(next_help_heading = "The analysis")]
struct AnalysisFlags {
    /// Where p-values come from [default: calibrated, unless the model or link rule is the paper's alone]
    #[arg(long)]
    method: Option<Method>,
    /// The null model: biscm asks about shared audience, and taste about shared opinion [default: by the data]
    #[arg(long)]
    model: Option<ModelKind>,
    /// The model of probabilities, diagnose, recommend and sample [default: --model, or else biscm]
    #[arg(long, value_name = "MODEL")]
    cell_model: Option<ModelKind>,
    /// Whose pairs are tested [default: items]
    #[arg(long)]
    layer: Option<Layer>,
    /// Leave out the layer's nodes with fewer ratings, before the fit [default: 1]
    #[arg(long, value_name = "N")]
    min_ratings: Option<u32>,
    /// The positive levels, comma-separated [default: by the scale]
    #[arg(long, value_name = "LEVELS", allow_hyphen_values = true)]
    positive: Option<String>,
    /// The negative levels, comma-separated [default: by the scale]
    #[arg(long, value_name = "LEVELS", allow_hyphen_values = true)]
    negative: Option<String>,
    /// What counts as a match [default: by the data]
    #[arg(long)]
    link: Option<LinkRule>,
    /// The fewest nodes of the other layer that a calibrated link may rest on [default: 3]
    #[arg(long, value_name = "N")]
    min_shared: Option<u32>,
    /// Find the opposed links too, as shared opinion always does
    #[arg(long)]
    opposed: bool,
    /// The significance level, between 0 and 0.5 [default: 0.05]
    #[arg(long, allow_negative_numbers = true)]
    alpha: Option<f64>,
    /// The correction for testing many pairs [default: bh]
    #[arg(long)]
    correction: Option<Correction>,
    /// How to find communities [default: leiden]
    #[arg(long, value_name = "METHOD")]
    communities: Option<Algorithm>,
    /// Which links make them [default: topics for items on a scale of four steps or more, else camps]
    #[arg(long)]
    group: Option<Grouping>,
    /// Measure their stability on this many resamples
    #[arg(long, value_name = "N")]
    resamples: Option<u32>,
    /// Above 1 gives smaller communities [default: 1]
    #[arg(long, allow_negative_numbers = true)]
    resolution: Option<f64>,
    /// Seeds communities, layout and samples [default: 1]
    #[arg(long)]
    seed: Option<u32>,
}

impl Flags {
    /// The saved or default settings, under the flags that were given.
    pub fn settings(&self) -> Result<Settings> {
        let mut saved = match &self.settings {
            Some(path) => Settings::from_json(
                &std::fs::read_to_string(path).map_err(crate::files::failed("read", path))?,
            )?,
            None => Settings::default(),
        };
        self.import.clone().apply(&mut saved.import);
        let given = &self.analysis;
        let levels = |word: &Option<String>| {
            word.as_ref().map(|word| {
                split_list(word, ',').into_iter().filter(|level| !level.is_empty()).collect()
            })
        };
        Ok(Settings {
            min_ratings: given.min_ratings.unwrap_or(saved.min_ratings),
            positive: levels(&given.positive).or(saved.positive),
            negative: levels(&given.negative).or(saved.negative),
            method: given.method.or(saved.method),
            model: given.model.or(saved.model),
            cell_model: given.cell_model.or(saved.cell_model),
            min_shared: given.min_shared.unwrap_or(saved.min_shared),
            opposed: given.opposed || saved.opposed,
            group: given.group.or(saved.group),
            resamples: given.resamples.unwrap_or(saved.resamples),
            layer: given.layer.unwrap_or(saved.layer),
            link: given.link.or(saved.link),
            alpha: given.alpha.unwrap_or(saved.alpha),
            correction: given.correction.unwrap_or(saved.correction),
            communities: given.communities.unwrap_or(saved.communities),
            resolution: given.resolution.unwrap_or(saved.resolution),
            seed: given.seed.unwrap_or(saved.seed),
            ..saved
        })
    }
}
