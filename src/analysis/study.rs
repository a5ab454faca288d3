//! The first half of the pipeline: from an imported file to a fitted model.

use super::{Roster, Settings};
use crate::diagnostics::Probe;
use crate::import::{Imported, Receipt};
use crate::model::Model;
use crate::network::{Layer, Network, Scale, ScaleKind, Signs};
use crate::predict::Recommender;
use crate::projection::Test;
use crate::words::grouped;
use crate::{Error, Result, Runner, Stage};
use serde::{Deserialize, Serialize};
use std::sync::Arc;

/// The ratings or, in a copy for sharing, only each node's count of each level.
#[derive(Clone, Debug, Serialize, Deserialize)]
enum Ratings {
    Held(Network),
    Withheld(Vec<Vec<usize>>),
}

/// A network with the model that the settings ask for.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Study {
    settings: Settings,
    receipt: Receipt,
    scale: Scale,
    signs: Signs,
    rosters: [Roster; 2],
    ratings: Ratings,
    model: Option<Arc<Model>>,
    pub(super) log_likelihood: f64,
    pub(super) max_residual: f64,
}

impl Study {
    /// Cuts the long tail, settles the signs and fits the model, unless `earlier` has fitted it already.
    pub async fn fit(
        imported: &Imported,
        settings: Settings,
        earlier: Option<&Self>,
        runner: &Runner,
    ) -> Result<Self> {
        settings.check()?;
        let (whole, mut receipt) = (&imported.network, imported.receipt.clone());
        let mut network = whole.clone();
        if settings.min_ratings > 1 {
            network = whole.trimmed(settings.layer, settings.min_ratings as usize)?;
            let lost = |layer| whole.nodes(layer) - network.nodes(layer);
            receipt.notes.push(format!(
                "Then {} {} with fewer than {} ratings were left out, with their {} ratings, and {} {} that had no other.",
                grouped(lost(settings.layer) as u64),
                settings.layer.name(),
                settings.min_ratings,
                grouped((whole.rating_count() - network.rating_count()) as u64),
                grouped(lost(settings.layer.other()) as u64),
                settings.layer.other().name(),
            ));
        }
        let signs = settings.signs(network.scale())?;
        if signs.positive.is_empty() && matches!(network.scale().kind, ScaleKind::Numbers(_)) {
            // Numbers have no sign only when they are codes, which have no order either.
            network = network.unordered();
        }
        let same_fit = |earlier: &&Self| {
            earlier.settings.model == settings.model
                && (!settings.model.is_binary() || earlier.signs.positive == signs.positive)
                && earlier.network() == Ok(&network)
        };
        let model = match earlier.filter(same_fit).and_then(|earlier| earlier.model.clone()) {
            Some(model) => model,
            None => Arc::new(
                Model::fit(&network, settings.model, signs.positive, &runner.begin(Stage::Fit))
                    .await?,
            ),
        };
        Ok(Self {
            rosters: Layer::BOTH
                .map(|layer| Roster::new(&network, layer, whole, &imported.labels[layer as usize])),
            scale: network.scale().clone(),
            ratings: Ratings::Held(network),
            log_likelihood: model.log_likelihood(),
            max_residual: model.max_residual(),
            model: Some(model),
            settings,
            receipt,
            signs,
        })
    }

    /// The settings.
    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    /// What became of every row of the file.
    pub fn receipt(&self) -> &Receipt {
        &self.receipt
    }

    /// The levels.
    pub fn scale(&self) -> &Scale {
        &self.scale
    }

    /// The positive and negative levels, and the link rule, in use.
    pub fn signs(&self) -> Signs {
        self.signs
    }

    /// A layer's nodes.
    pub fn roster(&self, layer: Layer) -> &Roster {
        &self.rosters[layer as usize]
    }

    /// The nodes of the layer that the settings choose.
    pub fn nodes(&self) -> &Roster {
        self.roster(self.settings.layer)
    }

    /// The network, unless this is a copy [without ratings](super::Analysis::without_ratings).
    pub fn network(&self) -> Result<&Network> {
        match &self.ratings {
            Ratings::Held(network) => Ok(network),
            Ratings::Withheld(_) => Err(withheld()),
        }
    }

    /// The model. A copy without ratings has none under `taste`, which tells who rated what.
    pub fn model(&self) -> Result<&Model> {
        self.model.as_deref().ok_or_else(withheld)
    }

    /// How often a node of the chosen layer has each level.
    pub fn level_counts(&self, node: usize) -> Vec<usize> {
        match &self.ratings {
            Ratings::Withheld(counts) => counts[node].clone(),
            Ratings::Held(network) => {
                let mut counts = vec![0; self.scale.len()];
                network.cells(self.settings.layer)[node]
                    .iter()
                    .for_each(|cell| counts[cell.state() - 1] += 1);
                counts
            }
        }
    }

    /// The test that the settings ask for.
    pub fn test(&self) -> Test {
        let Settings { layer, alpha, correction, .. } = self.settings;
        Test { layer, signs: self.signs, alpha, correction }
    }

    /// The motifs of a layer, with the signs and seed in use.
    pub fn probe(&self, layer: Layer) -> Probe {
        Probe { layer, signs: self.signs, seed: self.settings.seed }
    }

    /// A recommender with the model and the positive levels in use.
    pub async fn recommender(&self, runner: &Runner) -> Result<Recommender> {
        Recommender::new(self.network()?, self.model()?, self.signs, runner).await
    }

    pub(super) fn shares_model(&self, other: &Self) -> bool {
        self.model
            .as_ref()
            .zip(other.model.as_ref())
            .is_some_and(|(own, other)| Arc::ptr_eq(own, other))
    }

    pub(super) fn without_ratings(&self) -> Self {
        let mut copy = self.clone();
        copy.ratings = Ratings::Withheld(
            (0..self.nodes().ids().len()).map(|node| self.level_counts(node)).collect(),
        );
        copy.model.take_if(|model| model.kind().is_masked());
        if self.settings.layer == Layer::Items {
            // Filters and column names can be users' ids, and the order of users follows their ids.
            copy.settings.import = Default::default();
            (copy.receipt.columns, copy.receipt.notes) = Default::default();
            let mut order = self.roster(Layer::Users).by_activity();
            if let Some(model) = &mut copy.model {
                let (sorted, positions) = model.with_users_by_class();
                (*model, order) = (Arc::new(sorted), positions);
            }
            copy.rosters[Layer::Users as usize] = self.roster(Layer::Users).anonymous(&order);
        }
        copy
    }
}

fn withheld() -> Error {
    Error::setting(
        "This needs the individual ratings, which were left out when the result was saved.",
    )
}
