//! The first half of the pipeline: from an imported file to a fitted model.

use super::{CheckedSettings, Design, FEWEST_PEOPLE, Roster, Settings};
use crate::diagnostics::Probe;
use crate::import::{Imported, Receipt};
use crate::model::{Model, ModelKind};
use crate::network::{Layer, LinkRule, Network, Renumbering, Scale, ScaleKind, Signs, Steps};
use crate::predict::Recommender;
use crate::profile::Residuals;
use crate::words::grouped;
use crate::{Error, Result, Runner, Stage};
use serde::{Deserialize, Serialize};
use std::sync::{Arc, OnceLock};

/// The ratings or, in a copy for sharing, only the counts of each level of the items that enough people rated.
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
    steps: Steps,
    design: Design,
    rosters: [Roster; 2],
    ratings: Ratings,
    /// The test's model, and the ratings in steps if it was fitted to those.
    model: Option<Arc<Model>>,
    recoded: Option<Network>,
    /// The cell model, once it has been needed.
    #[serde(skip)]
    cell_model: OnceLock<Arc<Model>>,
    pub(super) log_likelihood: f64,
    pub(super) max_residual: f64,
}

impl Study {
    /// Cuts the long tail, settles the design and fits the test's model, unless `earlier` has fitted it already.
    ///
    /// # Errors
    ///
    /// Asks what the levels mean if that is in doubt. Refuses settings that do not suit the data,
    /// and fails as [`Model::fit`] does.
    pub async fn fit(
        imported: &Imported,
        settings: Settings,
        earlier: Option<&Self>,
        runner: &Runner,
    ) -> Result<Self> {
        Self::new(imported, settings.check()?, earlier, runner).await
    }

    pub(super) async fn new(
        imported: &Imported,
        settings: CheckedSettings,
        earlier: Option<&Self>,
        runner: &Runner,
    ) -> Result<Self> {
        if let Some(doubt) =
            imported.doubt.as_ref().filter(|_| !settings.names_sides(imported.network.scale()))
        {
            return Err(doubt.clone());
        }
        let (whole, mut receipt) = (&imported.network, imported.receipt.clone());
        let ((design, steps), mut network) = (Design::new(&settings, whole)?, whole.clone());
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
        let signs = design.test.signs;
        if signs.positive.is_empty() && matches!(network.scale().kind, ScaleKind::Numbers(_)) {
            // Numbers have no sign only when they are codes, which have no order either.
            network = network.unordered();
        }
        let recoded = (signs.rule == LinkRule::Correlated).then(|| steps.recode(&network));
        let known = |network: &Network, kind: ModelKind| {
            let earlier = earlier.filter(|earlier| {
                !kind.is_binary() || earlier.signs().positive == signs.positive
            })?;
            let fits = [
                (earlier.tested().ok()?.0, earlier.model.as_ref()),
                (earlier.network().ok()?, earlier.cell_model.get()),
            ];
            fits.into_iter().find_map(|(own, model)| {
                model.filter(|model| model.kind() == kind && own == network).cloned()
            })
        };
        let tested = recoded.as_ref().unwrap_or(&network);
        let model = match known(tested, design.model) {
            Some(model) => model,
            None => Arc::new(
                Model::fit(tested, design.model, signs.positive, &runner.begin(Stage::Fit)).await?,
            ),
        };
        let same = design.cell_model == design.model && tested.has_states_of(&network);
        let cell_model =
            if same { Some(model.clone()) } else { known(&network, design.cell_model) };
        Ok(Self {
            rosters: Layer::BOTH
                .map(|layer| Roster::new(&network, layer, whole, &imported.labels[layer as usize])),
            scale: network.scale().clone(),
            ratings: Ratings::Held(network),
            log_likelihood: model.log_likelihood(),
            max_residual: model.max_residual(),
            model: Some(model),
            cell_model: cell_model.map_or_else(OnceLock::new, OnceLock::from),
            recoded,
            settings: settings.settings,
            receipt,
            steps,
            design,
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
        self.design.test.signs
    }

    /// The levels as a test of opinion scores them.
    pub fn steps(&self) -> &Steps {
        &self.steps
    }

    /// The question, test and grouping in use.
    pub fn design(&self) -> Design {
        self.design
    }

    /// A layer's nodes.
    pub fn roster(&self, layer: Layer) -> &Roster {
        &self.rosters[layer as usize]
    }

    /// The nodes of the layer that the settings choose.
    pub fn nodes(&self) -> &Roster {
        self.roster(self.settings.layer)
    }

    /// The nodes of the other layer.
    pub fn others(&self) -> &Roster {
        self.roster(self.settings.layer.other())
    }

    /// The network, unless this is a copy [without ratings](super::Analysis::without_ratings).
    ///
    /// # Errors
    ///
    /// Such a copy has none.
    pub fn network(&self) -> Result<&Network> {
        match &self.ratings {
            Ratings::Held(network) => Ok(network),
            Ratings::Withheld(_) => Err(withheld()),
        }
    }

    /// The model of heatmaps, the model check, predictions and samples. It is fitted on first use.
    ///
    /// # Errors
    ///
    /// A copy without ratings has none.
    pub fn model(&self) -> Result<&Model> {
        match (self.cell_model.get(), self.network()) {
            (Some(model), _) => Ok(model),
            (None, Err(withheld)) => Err(withheld),
            (None, Ok(network)) => {
                let (kind, positive) = (self.design.cell_model, self.signs().positive);
                let model = Runner::alone(async |runner| {
                    Model::fit(network, kind, positive, runner).await
                })?;
                Ok(self.cell_model.get_or_init(|| Arc::new(model)))
            }
        }
    }

    /// The ratings as the test sees them, and its model.
    pub(crate) fn tested(&self) -> Result<(&Network, &Model)> {
        let network = self.network()?;
        Ok((self.recoded.as_ref().unwrap_or(network), self.model.as_deref().ok_or_else(withheld)?))
    }

    /// Whether communities are described by how their members rated, and not by what they liked.
    pub(super) fn scores_opinion(&self) -> bool {
        self.design.model.is_masked() || self.signs().positive.is_empty()
    }

    /// The residuals that describe communities.
    pub(super) async fn residuals(&self, runner: &Runner) -> Result<Residuals> {
        let ((network, model), layer, positive) =
            (self.tested()?, self.settings.layer, self.signs().positive);
        if !self.scores_opinion() {
            return Ok(Residuals::of_audience(network, model, layer, positive));
        }
        let steps = self.recoded.clone().unwrap_or_else(|| self.steps.recode(network));
        if model.kind().is_masked() && steps.has_states_of(network) {
            return Ok(Residuals::of_opinion(&steps, model, layer));
        }
        Ok(Residuals::of_opinion(
            &steps,
            &Model::fit(&steps, ModelKind::Taste, positive, runner).await?,
            layer,
        ))
    }

    /// How often a node of the chosen layer has each level. Empty where a copy for sharing withholds it.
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

    /// The motifs of a layer, with the signs and seed in use.
    pub fn probe(&self, layer: Layer) -> Probe {
        Probe { layer, signs: self.signs(), seed: self.settings.seed }
    }

    /// A recommender with the model and the positive levels in use.
    ///
    /// # Errors
    ///
    /// On a copy without the ratings, under `taste`, or if no level is positive.
    pub async fn recommender(&self, runner: &Runner) -> Result<Recommender> {
        Recommender::new(self.network()?, self.model()?, self.signs(), runner).await
    }

    pub(super) fn shares_model(&self, other: &Self) -> bool {
        self.model
            .as_ref()
            .zip(other.model.as_ref())
            .is_some_and(|(own, other)| Arc::ptr_eq(own, other))
    }

    /// Keeps of the users only their number or, where they are the layer, their roster.
    pub(super) fn without_ratings(&self) -> Self {
        let (mut copy, of_items) = (self.clone(), self.settings.layer == Layer::Items);
        let counts = self.nodes().ratings().iter().enumerate().map(|(node, &ratings)| {
            let safe = of_items && ratings as usize >= FEWEST_PEOPLE;
            if safe { self.level_counts(node) } else { Vec::new() }
        });
        copy.ratings = Ratings::Withheld(counts.collect());
        (copy.model, copy.recoded, copy.cell_model) = Default::default();
        if of_items {
            copy.rosters[Layer::Users as usize] =
                Roster::numbered(vec![0; self.others().ids().len()]);
        }
        // A condition that is no condition makes a run from these settings fail, and not differ.
        let conditions = &mut copy.settings.import.conditions;
        conditions.fill("withheld from this copy".into());
        copy.receipt = self.receipt.anonymous();
        if !conditions.is_empty() {
            copy.receipt.steps.push("Rows were filtered by conditions that this copy leaves out, as they could name a person, so its settings cannot repeat the run.".into());
        }
        if self.receipt.steps.len() > conditions.len() {
            copy.receipt.steps.push("This copy leaves out the account of how the file was read, which could name a person. Its summary has the import settings.".into());
        }
        copy
    }

    /// A copy without ratings, with the users as numbers in a new order.
    pub(super) fn renumbered(mut self, order: &Renumbering) -> Self {
        let users = &mut self.rosters[Layer::Users as usize];
        *users = Roster::numbered(order.apply(users.ratings()));
        self
    }
}

fn withheld() -> Error {
    Error::setting(
        "This needs the individual ratings, which were left out when the result was saved.",
    )
}
