//! Every model, fitted to one network and compared.

use super::curves::{Statistic, thinned};
use super::{MOTIFS, Motifs, Probe, deviations, expected};
use crate::model::fit::totals::{self, Wanted};
use crate::model::{Model, ModelKind};
use crate::network::{Layer, Network, States};
use crate::sort::sorted;
use crate::{Result, Runner, Stage};
use serde::Serialize;

/// Observed and expected counts of one level, for up to about 2,000 nodes.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
pub struct LevelCounts {
    /// The level's name.
    pub level: String,
    /// Each node's count.
    pub observed: Vec<f64>,
    /// What the chosen model expects.
    pub expected: Vec<f64>,
}

/// How well one model describes the network.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
pub struct ModelScore {
    /// The model.
    pub model: ModelKind,
    /// For each of [`MOTIFS`], the median relative error over nodes whose observed value is not zero.
    pub errors: Vec<Option<f64>>,
    /// The logarithm of the observed network's probability.
    pub log_likelihood: f64,
    /// The totals that the model keeps, less those that follow from the others.
    pub parameters: usize,
    /// Akaike's criterion: lower is better. `bicm` and `taste` describe other data, and have none.
    pub aic: Option<f64>,
    /// The Bayesian criterion, with each cell as one observation.
    pub bic: Option<f64>,
}

/// How well each model reproduces a network.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
pub struct ModelCheck {
    /// The layer whose nodes are measured.
    pub layer: Layer,
    /// Counts by level under the chosen model.
    pub counts: Vec<LevelCounts>,
    /// The motifs against degree.
    pub statistics: Vec<Statistic>,
    /// The models that suit the data, by rising AIC.
    pub models: Vec<ModelScore>,
    /// What the ranking means, in plain words.
    pub verdict: String,
    /// Why there are no motifs.
    pub note: Option<String>,
}

impl ModelCheck {
    /// Fits the other models to `network`, and compares them with `chosen`.
    ///
    /// # Errors
    ///
    /// If a fit fails, or the job is past the runner's budget.
    pub async fn new(
        network: &Network,
        chosen: &Model,
        probe: Probe,
        runner: &Runner,
    ) -> Result<Self> {
        let (Probe { layer, signs, .. }, runner) = (probe, &runner.begin(Stage::Check));
        let suits = |kind: &ModelKind| {
            (network.scale().is_ordered() || !kind.is_ranked())
                && !(kind.is_binary() && signs.positive.is_empty())
        };
        let kinds: Vec<ModelKind> = ModelKind::ALL.into_iter().filter(suits).collect();
        // Curves pool many nodes, so they need fewer samples than one node's band does.
        let samples = (800_000 / network.rating_count()).clamp(6, 200);
        let note = probe.check(ModelKind::Biscm).err().map(|refusal| refusal.message);
        let (mut observed, mut statistics, mut models) = (Vec::new(), Vec::new(), Vec::new());
        if note.is_none() {
            let signed = probe.observe(network, samples * kinds.len(), runner)?;
            observed = signed.motifs(layer);
            statistics.extend(
                (0..MOTIFS.len()).map(|motif| Statistic::new(motif, &signed, layer, &observed)),
            );
        }
        for (index, &kind) in kinds.iter().enumerate() {
            let runner = runner.share(index, kinds.len());
            let model = if kind == chosen.kind() {
                chosen.clone()
            } else {
                Model::fit(network, kind, signs.positive, &runner.part(0.0..0.2)).await?
            };
            let mut errors = vec![None; MOTIFS.len()];
            if note.is_none() && !kind.is_binary() {
                let expected = expected::motifs(&model, probe, &runner.part(0.2..0.4)).await?;
                let sd =
                    deviations::sampled(&model, probe, samples, &runner.part(0.4..1.0)).await?;
                statistics
                    .iter_mut()
                    .for_each(|statistic| statistic.add_curve(kind, &expected, &sd));
                errors = (0..MOTIFS.len())
                    .map(|motif| median_error(motif, &observed, &expected))
                    .collect();
            }
            models.push(score(network, &model, errors));
        }
        let models = sorted(models, |score| score.aic.unwrap_or(f64::INFINITY));
        let counts = level_counts(network, chosen, probe, &runner.part(1.0..1.0)).await?;
        Ok(Self { layer, counts, statistics, verdict: verdict(&models), models, note })
    }
}

async fn level_counts(
    network: &Network,
    model: &Model,
    probe: Probe,
    runner: &Runner,
) -> Result<Vec<LevelCounts>> {
    let (matrix, cells) = (model.matrix(probe.layer), network.cells(probe.layer));
    let width = matrix.multipliers.width;
    let wanted =
        Wanted { counts: &vec![1.0; matrix.rows() * width], error: 1e-9, log_normaliser: false };
    let expected = totals::expected(matrix, wanted, runner).await?.counts;
    let nodes = sorted(0..cells.len(), |&node| cells[node].len() as f64);
    let counts = |(level, state): (String, usize)| {
        let levels = model.kind().levels_of(state, probe.signs.positive);
        let point = |&node: &usize| {
            let observed = cells[node].iter().filter(|cell| levels.has(cell.state())).count();
            (observed as f64, expected[model.class(probe.layer, node) * width + state])
        };
        let (observed, expected) = thinned(&nodes).map(point).unzip();
        LevelCounts { level, observed, expected }
    };
    Ok(model.kind().levels(network.scale()).into_iter().zip(1..).map(counts).collect())
}

fn median_error(motif: usize, observed: &[Motifs], expected: &[Motifs]) -> Option<f64> {
    let errors = observed
        .iter()
        .zip(expected)
        .map(|(observed, expected)| (expected[motif] / observed[motif] - 1.0).abs());
    let errors = sorted(errors.filter(|error| error.is_finite()), |&error| error);
    Some((errors.get(errors.len() / 2)? + errors[(errors.len() - 1) / 2]) / 2.0)
}

fn score(network: &Network, model: &Model, errors: Vec<Option<f64>>) -> ModelScore {
    let [items, users] = Layer::BOTH.map(|layer| network.nodes(layer));
    let cells = items as f64 * users as f64;
    let levels = network
        .cells(Layer::Items)
        .values()
        .iter()
        .map(|cell| cell.state())
        .collect::<States>()
        .iter()
        .count();
    let full = network.rating_count() as f64 == cells;
    let parameters = model.kind().parameters([items, users], levels, full);
    let comparable = model.kind().is_comparable();
    let criterion =
        |price: f64| comparable.then(|| price * parameters as f64 - 2.0 * model.log_likelihood());
    ModelScore {
        model: model.kind(),
        errors,
        log_likelihood: model.log_likelihood(),
        parameters,
        aic: criterion(2.0),
        bic: criterion(libm::log(cells)),
    }
}

fn verdict(models: &[ModelScore]) -> String {
    let best_by = |value: &dyn Fn(&ModelScore) -> Option<f64>| {
        let ranked = models.iter().filter(|score| score.aic.is_some());
        ranked
            .filter_map(|score| Some((value(score)?, score.model)))
            .min_by(|a, b| a.0.total_cmp(&b.0))
            .map(|best| best.1)
    };
    let best = models[0].model;
    let mut text = format!(
        "The {} model describes these ratings best for its number of parameters (lowest AIC). It keeps {}",
        best.title(),
        best.keeps()
    );
    let closest: Vec<ModelKind> =
        (0..MOTIFS.len()).filter_map(|motif| best_by(&|score| score.errors[motif])).collect();
    text += &match (closest.iter().filter(|&&model| model == best).count(), closest.len()) {
        (_, 0) => ".".into(),
        (wins, all) => {
            format!(
                ". Of the ranked models, it comes closest on {wins} of {all} patterns that none was told of."
            )
        }
    };
    if let Some(simpler) = best_by(&|score| score.bic).filter(|&model| model != best) {
        text +=
            &format!(" BIC, which charges more for each parameter, prefers {}.", simpler.title());
    }
    text
}
