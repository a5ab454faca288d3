//! The numbers of a result, and what they mean.

use super::{Advice, Analysis, Settings, Study};
use crate::network::{Layer, LinkRule};
use serde::Serialize;

/// A result in brief. With its settings, it is enough to repeat the run.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Summary {
    /// The settings.
    pub settings: Settings,
    /// The users with a rating.
    pub users: usize,
    /// The items with a rating.
    pub items: usize,
    /// The ratings.
    pub ratings: usize,
    /// The levels, lowest first.
    pub levels: Vec<String>,
    /// The levels that the model tells apart.
    pub model_levels: Vec<String>,
    /// Whether the levels have an order.
    pub ordered: bool,
    /// The positive levels in use.
    pub positive: Vec<String>,
    /// The negative levels in use.
    pub negative: Vec<String>,
    /// The link rule in use.
    pub link: LinkRule,
    /// Whether disagreement links can be shown beside these.
    pub signed: bool,
    /// The logarithm of the network's probability under the model.
    pub log_likelihood: f64,
    /// The largest relative error in a total that the model keeps.
    pub max_residual: f64,
    /// The pairs tested.
    pub tests: u64,
    /// The validated links.
    pub edges: usize,
    /// The communities.
    pub communities: usize,
    /// Their modularity at resolution 1, unless there is no link.
    pub modularity: Option<f64>,
    /// What a link means, in plain words.
    pub meaning: String,
    /// What to try next.
    pub advice: Vec<Advice>,
}

impl Analysis {
    /// The result in brief.
    pub fn summary(&self) -> Summary {
        let study = self.study();
        let (settings, scale, signs) = (study.settings(), study.scale(), study.signs());
        Summary {
            settings: settings.clone(),
            users: study.roster(Layer::Users).ids().len(),
            items: study.roster(Layer::Items).ids().len(),
            ratings: study.nodes().ratings().iter().map(|&count| count as usize).sum(),
            levels: scale.names.clone(),
            model_levels: settings.model.levels(scale),
            ordered: scale.is_ordered(),
            positive: signs.positive.names(scale),
            negative: signs.negative.names(scale),
            link: signs.rule,
            signed: signs.need_both("").is_ok()
                && !settings.model.is_binary()
                && signs.rule != LinkRule::Disagree,
            log_likelihood: study.log_likelihood,
            max_residual: study.max_residual,
            tests: self.projection().tests(),
            edges: self.links().len(),
            communities: self.partition().members().len(),
            modularity: self.partition().modularity(),
            meaning: meaning(study),
            advice: self.advice(),
        }
    }
}

fn meaning(study: &Study) -> String {
    let (Settings { layer, model, .. }, rule) = (study.settings(), study.signs().rule);
    let (of_items, of_users) = match rule {
        LinkRule::Liked => ("liked both", "liked the same items"),
        LinkRule::Agree => ("took the same side on both", "took the same side"),
        LinkRule::Disagree => ("were for one and against the other", "took opposite sides"),
        LinkRule::Same => ("gave both the same rating", "gave the same rating"),
    };
    let (question, finding) = match (layer, model.is_masked()) {
        (Layer::Items, false) => {
            ("a shared audience", format!("more people chose both items and {of_items}"))
        }
        (Layer::Items, true) => {
            ("a shared opinion", format!("of those who rated both items, more {of_items}"))
        }
        (Layer::Users, false) => (
            "shared choices",
            format!(
                "two people chose the same items and {} more often",
                of_users.replace("the same items", "them")
            ),
        ),
        (Layer::Users, true) => (
            "a shared opinion",
            format!("on the items that both rated, two people {of_users} more often"),
        ),
    };
    if rule == LinkRule::Disagree {
        return format!(
            "A link means opposed views: {finding} than chance explains. The communities come from agreement."
        );
    }
    format!("A link means {question}: {finding} than chance explains.")
}
