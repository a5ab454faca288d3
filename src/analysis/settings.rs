//! Everything that the user can choose, as it is saved.

use crate::community::{Algorithm, Grouping, check_resolution};
use crate::import::ImportSettings;
use crate::model::ModelKind;
use crate::network::{Layer, LinkRule, Scale, Signs};
use crate::projection::{Correction, Method, check_alpha};
use crate::{Error, Result};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

/// The version of the saved form. A change of meaning or default needs a new one, and a migration.
const FORMAT: u32 = 2;
const MOST_RESAMPLES: u32 = 10_000;

/// The settings of one analysis. The same file and settings always give the same result.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
pub struct Settings {
    /// The version of this form.
    pub format: u32,
    /// How to read the file.
    pub import: ImportSettings,
    /// The layer's nodes with fewer ratings are left out before the fit.
    pub min_ratings: u32,
    /// The positive levels, unless the scale's default stands.
    pub positive: Option<Vec<String>>,
    /// The negative levels, likewise.
    pub negative: Option<Vec<String>>,
    /// Where p-values come from. By default calibrated, unless the model or link rule is the paper's alone.
    pub method: Option<Method>,
    /// The null model, unless the question settles it.
    pub model: Option<ModelKind>,
    /// The model of heatmaps, the model check, predictions and samples. By default `model`, or else the BiSCM.
    pub cell_model: Option<ModelKind>,
    /// The layer whose nodes are linked.
    pub layer: Layer,
    /// What counts as a match, unless the data settle it: `liked` asks about audience, and `correlated` about opinion.
    pub link: Option<LinkRule>,
    /// The fewest nodes of the other layer that a calibrated link may rest on.
    pub min_shared: u32,
    /// Whether to find the opposed links too. Shared opinion and topics always do.
    pub opposed: bool,
    /// The significance level.
    pub alpha: f64,
    /// The correction for testing many pairs.
    pub correction: Correction,
    /// How communities are found.
    pub communities: Algorithm,
    /// Which links make them, unless the question and the scale settle it.
    pub group: Option<Grouping>,
    /// How many resamples measure their stability, if any.
    pub resamples: u32,
    /// Above 1 gives smaller communities, and below 1 larger ones.
    pub resolution: f64,
    /// Seeds communities, layout and samples.
    pub seed: u32,
}

/// Settings whose numbers are in range, and whose method, model and link rule go together. Only
/// [`Settings::check`] makes them, and an analysis starts from nothing else.
#[derive(Clone, Debug)]
pub struct CheckedSettings {
    pub(super) settings: Settings,
    pub(super) method: Method,
}

impl std::ops::Deref for CheckedSettings {
    type Target = Settings;

    fn deref(&self) -> &Settings {
        &self.settings
    }
}

impl CheckedSettings {
    /// Whether the signs or the link rule say what the levels mean. Codes need both sides, so that
    /// an absence is never a no, but the paper's method takes all that is not positive as negative.
    pub(super) fn names_sides(&self, scale: &Scale) -> bool {
        let one_will_do = scale.len() <= 2 || !scale.is_ordered() || self.method == Method::Paper;
        self.link == Some(LinkRule::Same)
            || self.positive.is_some() && (self.negative.is_some() || one_will_do)
    }

    pub(super) fn signs(&self, scale: &Scale, link: Option<LinkRule>) -> Result<Signs> {
        Signs::resolve(scale, self.positive.as_deref(), self.negative.as_deref(), link)
    }
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            format: FORMAT,
            import: ImportSettings::default(),
            min_ratings: 1,
            positive: None,
            negative: None,
            method: None,
            model: None,
            cell_model: None,
            layer: Layer::default(),
            link: None,
            min_shared: 3,
            opposed: false,
            alpha: 0.05,
            correction: Correction::default(),
            communities: Algorithm::default(),
            group: None,
            resamples: 0,
            resolution: 1.0,
            seed: 1,
        }
    }
}

impl Settings {
    /// Reads saved settings, or a summary that holds them. What is left out takes its default.
    ///
    /// # Errors
    ///
    /// If the text is not settings, is in a newer format, or has an unknown key or a bad value.
    pub fn from_json(json: &str) -> Result<Self> {
        let damaged = |cause: &dyn std::fmt::Display| {
            Error::setting(format!("These settings are damaged, or are not biscm's: {cause}."))
        };
        let mut saved: Value = serde_json::from_str(json.trim_start_matches('\u{feff}'))
            .map_err(|error| damaged(&error).with_cause(error))?;
        if let Some(inner) = saved.get_mut("settings") {
            saved = inner.take();
        }
        match saved["format"].as_u64() {
            None | Some(0) => return Err(damaged(&"they have no format version")),
            Some(format) if format > FORMAT.into() => {
                let message = format!(
                    "These settings were saved by a newer biscm, in format {format}. Update biscm to open them."
                );
                return Err(Error::setting(message));
            }
            // Format 1 knew only the paper's method, and ran its best reading of a file unchecked.
            Some(1) => {
                (saved["format"], saved["method"]) = (FORMAT.into(), "paper".into());
                if saved["import"].is_object() || saved["import"].is_null() {
                    saved["import"]["unchecked"] = true.into();
                }
            }
            Some(_) => {}
        }
        let mut whole = json!(Self::default());
        for (key, value) in saved.as_object().into_iter().flatten() {
            *whole
                .get_mut(key)
                .ok_or_else(|| damaged(&format!("there is no setting \"{key}\"")))? = value.clone();
            Self::deserialize(&whole).map_err(|error| {
                Error::setting(format!("The setting \"{key}\" is not valid: {error}."))
                    .with_cause(error)
            })?;
        }
        let settings =
            Self::deserialize(&whole).map_err(|error| damaged(&error).with_cause(error))?;
        settings.check()?;
        Ok(settings)
    }

    /// Refuses numbers out of range, and a model or link rule that the method lacks.
    ///
    /// # Errors
    ///
    /// With the setting that is at fault.
    pub fn check(&self) -> Result<CheckedSettings> {
        check_alpha(self.alpha)?;
        check_resolution(self.resolution)?;
        if self.min_shared < 2 {
            return Err(Error::setting("A link must rest on at least 2 shared nodes.")
                .with_hint("Raise `min_shared`."));
        }
        if self.resamples > MOST_RESAMPLES {
            return Err(Error::setting(format!("The most resamples are {MOST_RESAMPLES}.")));
        }
        Ok(CheckedSettings { method: self.method()?, settings: self.clone() })
    }

    /// The model of heatmaps, the model check, predictions and samples.
    pub fn cell_model(&self) -> ModelKind {
        self.cell_model.or(self.model).unwrap_or_default()
    }

    /// These settings for work that tests no pair, so that only the cell model is fitted.
    pub fn for_cells(self) -> Self {
        let link = self.link.filter(|&rule| rule != LinkRule::Correlated);
        Self {
            method: Some(Method::Paper),
            model: Some(self.cell_model()),
            link,
            group: None,
            ..self
        }
    }

    /// The method that was chosen or else the calibrated one, unless the model or link rule is the paper's alone.
    fn method(&self) -> Result<Method> {
        let masked = self.model.map(ModelKind::is_masked);
        let rival = self.model.is_some_and(|model| !model.keeps_counts());
        let calibrated = !rival
            && match self.link {
                None => true,
                Some(LinkRule::Liked) => masked != Some(true),
                Some(LinkRule::Correlated) => masked != Some(false),
                Some(_) => false,
            };
        let method =
            self.method.unwrap_or(if calibrated { Method::Calibrated } else { Method::Paper });
        let message = match method {
            Method::Paper if self.link == Some(LinkRule::Correlated) => {
                "Linking by correlation needs the calibrated method and the taste model."
            }
            Method::Calibrated if !calibrated => {
                "The calibrated method links by what is liked under the biscm or bicm model, or by correlation under taste."
            }
            _ => return Ok(method),
        };
        Err(Error::setting(message)
            .with_hint("Leave out `method`, `model` or `link`.")
            .with_choice(
                "Use this method's usual model and rule",
                json!({ "model": null, "link": null }),
            ))
    }
}
