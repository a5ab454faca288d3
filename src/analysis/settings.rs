//! Everything that the user can choose, as it is saved.

use crate::community::{Clustering, Method};
use crate::import::{ImportSettings, join_list};
use crate::model::ModelKind;
use crate::network::{Layer, LinkRule, Scale, Signs, no_answer_question};
use crate::projection::{Correction, check_alpha};
use crate::{Error, ErrorKind, Result};
use serde::{Deserialize, Serialize};
use serde_json::Value;

/// The version of the saved form. A change of meaning or default needs a new one, and a migration.
const FORMAT: u32 = 1;

/// The settings of one analysis. The same file and settings always give the same result.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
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
    /// The null model.
    pub model: ModelKind,
    /// The layer whose nodes are linked.
    pub layer: Layer,
    /// What counts as a match, unless the scale's default stands.
    pub link: Option<LinkRule>,
    /// The significance level.
    pub alpha: f64,
    /// The correction for testing many pairs.
    pub correction: Correction,
    /// How communities are found.
    pub communities: Method,
    /// Above 1 gives smaller communities, and below 1 larger ones.
    pub resolution: f64,
    /// Seeds communities, layout and samples.
    pub seed: u32,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            format: FORMAT,
            import: ImportSettings::default(),
            min_ratings: 1,
            positive: None,
            negative: None,
            model: ModelKind::default(),
            layer: Layer::default(),
            link: None,
            alpha: 0.05,
            correction: Correction::default(),
            communities: Method::default(),
            resolution: 1.0,
            seed: 1,
        }
    }
}

impl Settings {
    /// Reads saved settings, or a summary that holds them. What is left out takes its default.
    pub fn from_json(json: &str) -> Result<Self> {
        let damaged = |cause: &dyn std::fmt::Display| {
            Error::setting(format!("These settings are damaged, or are not biscm's: {cause}."))
        };
        let mut saved: Value = serde_json::from_str(json.trim_start_matches('\u{feff}'))
            .map_err(|error| damaged(&error))?;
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
            Some(_) => {}
        }
        let mut whole = serde_json::json!(Self::default());
        for (key, value) in saved.as_object().into_iter().flatten() {
            *whole
                .get_mut(key)
                .ok_or_else(|| damaged(&format!("there is no setting \"{key}\"")))? = value.clone();
            Self::deserialize(&whole).map_err(|error| {
                Error::setting(format!("The setting \"{key}\" is not valid: {error}."))
            })?;
        }
        let settings = Self::deserialize(&whole).map_err(|error| damaged(&error))?;
        settings.check()?;
        Ok(settings)
    }

    /// Refuses numbers out of range.
    pub fn check(&self) -> Result<()> {
        check_alpha(self.alpha)?;
        if !(self.resolution > 0.0 && self.resolution.is_finite()) {
            return Err(Error::setting(format!(
                "The resolution must be a number above 0, and {} is not.",
                self.resolution
            )));
        }
        Ok(())
    }

    pub(super) fn signs(&self, scale: &Scale) -> Result<Signs> {
        let link = self.link.or(self.model.is_binary().then_some(LinkRule::Liked));
        let signs = Signs::resolve(scale, self.positive.as_deref(), self.negative.as_deref(), link);
        signs.map_err(|error| match error.kind {
            ErrorKind::Question => no_answer_question(scale, &self.import.missing).unwrap_or(error),
            _ => error,
        })
    }

    pub(super) fn clustering(&self) -> Clustering {
        Clustering { method: self.communities, resolution: self.resolution, seed: self.seed }
    }

    /// The shell command that runs these settings on the named files.
    pub fn command(&self, file: &str, labels: Option<&str>) -> String {
        let path =
            |name: &str| if name.starts_with('-') { format!("./{name}") } else { name.into() };
        let mut words = vec!["biscm".into(), "analyze".into(), path(file)];
        words.extend(labels.into_iter().flat_map(|name| ["--labels".into(), path(name)]));
        words.extend(self.import.flags());
        let (own, usual) = (serde_json::json!(self), serde_json::json!(Self::default()));
        for (key, value) in own
            .as_object()
            .into_iter()
            .flatten()
            .filter(|(key, value)| *key != "import" && usual[key] != **value)
        {
            let word = match value {
                Value::String(word) => word.clone(),
                Value::Array(_) => join_list(&Vec::deserialize(value).unwrap_or_default(), ','),
                number => number.to_string(),
            };
            words.extend([format!("--{}", key.replace('_', "-")), word]);
        }
        words.extend(["--out", "results"].map(String::from));
        words.iter().map(|word| quoted(word)).collect::<Vec<_>>().join(" ")
    }
}

/// A word as a POSIX shell needs it.
fn quoted(word: &str) -> String {
    let plain = !word.is_empty()
        && word.chars().all(|c| c.is_ascii_alphanumeric() || "-_.,/:+".contains(c));
    if plain { word.into() } else { format!("'{}'", word.replace('\'', r"'\''")) }
}
