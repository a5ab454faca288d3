//! What to try when a result is thin.

use super::Analysis;
use crate::Choice;
use crate::network::LinkRule;
use crate::projection::Correction;
use crate::words::grouped;
use serde::Serialize;
use serde_json::json;

/// A remark on a result, with changes of settings that would act on it.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Advice {
    /// The remark.
    pub message: String,
    /// The changes.
    pub choices: Vec<Choice>,
}

impl Analysis {
    pub(super) fn advice(&self) -> Vec<Advice> {
        [self.no_links(), self.long_tail()].into_iter().flatten().collect()
    }

    fn no_links(&self) -> Option<Advice> {
        if !self.links().is_empty() {
            return None;
        }
        let (settings, signs, tests) =
            (self.study().settings(), self.study().signs(), self.projection().tests());
        let (layer, other) = (settings.layer.name(), settings.layer.other().name());
        let all_positive = signs.rule == LinkRule::Liked
            && signs.positive.iter().count() == self.study().scale().len();
        let cause = match tests {
            0 => format!("there are not two {layer} to compare."),
            _ if settings.model.is_masked() && all_positive => {
                "every rating is positive, so no opinions differ.".into()
            }
            _ => format!(
                "none of the {} pairs of {layer} matches more often than chance explains, at alpha {}. There may be no groups, or too few ratings to show them.",
                grouped(tests),
                settings.alpha
            ),
        };
        let opinion = settings.model.is_masked();
        let choices = [
            (
                opinion && signs.rule != LinkRule::Same,
                "Count only the very same rating".into(),
                json!({ "link": "same" }),
            ),
            (
                tests > 0 && settings.alpha < 0.1,
                "Loosen alpha to 0.1".to_string(),
                json!({ "alpha": 0.1 }),
            ),
            (
                tests > 0 && !matches!(settings.correction, Correction::Bh | Correction::None),
                "Use the Benjamini-Hochberg correction".into(),
                json!({ "correction": "bh" }),
            ),
            (opinion, "Ask about shared audience".into(), json!({ "model": "biscm" })),
            (true, format!("Link the {other} instead"), json!({ "layer": other })),
        ];
        let choices = choices
            .into_iter()
            .filter(|choice| choice.0)
            .map(|(_, label, patch)| Choice { label, patch });
        Some(Advice { message: format!("There are no links: {cause}"), choices: choices.collect() })
    }

    /// Advises a cut that keeps most ratings and drops most tests, when few nodes have a link.
    fn long_tail(&self) -> Option<Advice> {
        let (ratings, layer) =
            (self.study().nodes().ratings(), self.study().settings().layer.name());
        let total: f64 = ratings.iter().copied().map(f64::from).sum();
        let kept = |least: u32| ratings.iter().copied().filter(move |&count| count >= least);
        let least = [20, 10, 5, 3, 2].into_iter().find(|&least| {
            kept(least).count() >= 20 && kept(least).map(f64::from).sum::<f64>() >= total / 2.0
        })?;
        let (all, left) = (ratings.len(), kept(least).count());
        (left * 5 <= all * 2 && self.partition().members().values().len() * 4 < all).then(|| Advice {
            message: format!(
                "{} of the {} {layer} have fewer than {least} ratings. They dilute the test, because every pair counts in the correction. Without them there would be {} times fewer pairs.",
                grouped((all - left) as u64), grouped(all as u64),
                (all as f64 / left as f64).powi(2).round()
            ),
            choices: vec![Choice { label: format!("Keep {layer} with {least} ratings or more"), patch: json!({ "min_ratings": least }) }],
        })
    }
}
