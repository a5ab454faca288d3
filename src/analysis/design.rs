//! The settings that were left open, settled by the data: which question, test and grouping.

use super::{CheckedSettings, Settings};
use crate::community::{Clustering, Grouping};
use crate::model::ModelKind;
use crate::network::{Layer, LinkRule, Network, ScaleKind, Signs, Steps, looks_coded};
use crate::projection::{Method, Test};
use crate::{Error, Result};
use serde::{Deserialize, Serialize};
use serde_json::json;

/// Topics are the default from this many steps up.
const STEPS_FOR_TOPICS: usize = 4;

/// What a link answers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "snake_case")]
pub enum Question {
    /// Did the same people choose both and like them?
    Audience,
    /// Did those who rated both rate them alike?
    Opinion,
}

/// An analysis with nothing left open.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Design {
    /// The test of each pair.
    pub test: Test,
    /// The test's null model.
    pub model: ModelKind,
    /// The model of heatmaps, the model check, predictions and samples.
    pub cell_model: ModelKind,
    /// Which links make the communities.
    pub group: Grouping,
    /// How they are found.
    pub clustering: Clustering,
}

impl Design {
    /// Settles the settings for a network, and gives the steps of its scale.
    pub(super) fn new(settings: &CheckedSettings, network: &Network) -> Result<(Self, Steps)> {
        let (method, scale) = (settings.method, network.scale());
        let (model, signs) = if method == Method::Paper {
            let model = settings.model.unwrap_or_default();
            (
                model,
                settings
                    .signs(scale, settings.link.or(model.is_binary().then_some(LinkRule::Liked)))?,
            )
        } else {
            let signs = settings.signs(scale, None)?;
            let opinion = match (settings.link, settings.model) {
                (Some(rule), _) => rule == LinkRule::Correlated,
                (None, Some(model)) => model.is_masked(),
                (None, None) => usual_question(network) == Question::Opinion,
            };
            if opinion {
                (ModelKind::Taste, Signs { rule: LinkRule::Correlated, ..signs })
            } else {
                signs.need_positive("Linking by shared audience")?;
                (settings.model.unwrap_or_default(), Signs { rule: LinkRule::Liked, ..signs })
            }
        };
        let (steps, correlated) = (Steps::new(scale, signs), signs.rule == LinkRule::Correlated);
        let graded = steps.scale().is_ordered() && steps.scale().len() >= STEPS_FOR_TOPICS;
        let topical = correlated && graded && settings.layer == Layer::Items;
        let group =
            settings.group.unwrap_or(if topical { Grouping::Topics } else { Grouping::Camps });
        if group == Grouping::Topics
            && (method == Method::Paper || correlated && !steps.scale().is_ordered())
        {
            let message =
                "Topics need the calibrated method and, for shared opinion, levels in an order.";
            return Err(Error::setting(message)
                .with_hint("Use `group` camps.")
                .with_choice("Group into camps", json!({ "group": null })));
        }
        let Settings { layer, alpha, correction, min_shared, resolution, seed, .. } = **settings;
        let mut design = Self {
            test: Test { method, layer, signs, min_shared, opposed: false, alpha, correction },
            cell_model: settings.cell_model(),
            clustering: Clustering { algorithm: settings.communities, resolution, seed },
            model,
            group,
        };
        design.test.opposed =
            design.can_oppose() && (settings.opposed || correlated || group == Grouping::Topics);
        Ok((design, steps))
    }

    /// What a link answers.
    pub fn question(&self) -> Question {
        if self.model.is_masked() { Question::Opinion } else { Question::Audience }
    }

    /// Whether there can be opposed links beside the others. The paper's method needs two signs for them.
    pub fn can_oppose(&self) -> bool {
        let Test { method, signs, .. } = self.test;
        let signed = signs.need_both("").is_ok() && !self.model.is_binary();
        method == Method::Calibrated || signed && signs.rule != LinkRule::Disagree
    }
}

/// Audience where choosing to rate says more than the rating does, and otherwise opinion.
fn usual_question(network: &Network) -> Question {
    let scale = network.scale();
    let cells = network.nodes(Layer::Items) as f64 * network.nodes(Layer::Users) as f64;
    let filled = network.rating_count() as f64 / cells;
    let audience = match &scale.kind {
        _ if scale.len() == 1 => true,
        ScaleKind::Numbers(values) if filled == 1.0 => *values == [0.0, 1.0],
        ScaleKind::Numbers(values) => values[0] >= 0.0 && filled < 0.5 && !looks_coded(scale),
        _ => false,
    };
    if audience { Question::Audience } else { Question::Opinion }
}
