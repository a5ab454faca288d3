//! The numbers of a result, and what they mean.

use super::{Advice, Analysis, Design, Question, Settings};
use crate::community::Grouping;
use crate::model::ModelKind;
use crate::network::{Layer, LinkRule};
use crate::projection::Method;
use serde::Serialize;

/// A result in brief. With its settings, it is enough to repeat the run.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
pub struct Summary {
    /// The settings.
    pub settings: Settings,
    /// The method in use.
    pub method: Method,
    /// What a link answers.
    pub question: Question,
    /// The test's null model.
    pub model: ModelKind,
    /// The model of heatmaps, the model check, predictions and samples.
    pub cell_model: ModelKind,
    /// Which links make the communities.
    pub group: Grouping,
    /// Each step of reading the file that changed the data, as a sentence.
    pub preparation: Vec<String>,
    /// The users with a rating.
    pub users: usize,
    /// The items with a rating.
    pub items: usize,
    /// The ratings.
    pub ratings: usize,
    /// The levels, lowest first.
    pub levels: Vec<String>,
    /// The levels that the cell model tells apart.
    pub model_levels: Vec<String>,
    /// The levels as a test of opinion scores them, lowest first. Any other counts there as no rating.
    pub steps: Vec<String>,
    /// Whether the levels have an order.
    pub ordered: bool,
    /// The positive levels in use.
    pub positive: Vec<String>,
    /// The negative levels in use.
    pub negative: Vec<String>,
    /// The link rule in use.
    pub link: LinkRule,
    /// Whether opposed links can be found beside these.
    pub can_oppose: bool,
    /// The logarithm of the network's probability under the model.
    pub log_likelihood: f64,
    /// The largest relative error in a total that the model keeps.
    pub max_residual: f64,
    /// The pairs tested.
    pub tests: u64,
    /// The validated links.
    pub edges: usize,
    /// The opposed links, if they were sought.
    pub opposed: Option<usize>,
    /// The communities.
    pub communities: usize,
    /// Their weighted modularity at resolution 1, unless there is no link.
    pub modularity: Option<f64>,
    /// What a link means, in plain words.
    pub meaning: String,
    /// What to try next.
    pub advice: Vec<Advice>,
}

impl Analysis {
    /// The result in brief.
    pub fn summary(&self) -> Summary {
        let (study, design) = (self.study(), self.study().design());
        let (settings, scale, signs) = (study.settings(), study.scale(), study.signs());
        Summary {
            settings: settings.clone(),
            method: design.test.method,
            question: design.question(),
            model: design.model,
            cell_model: design.cell_model,
            group: design.group,
            preparation: study.receipt().steps.clone(),
            users: study.roster(Layer::Users).ids().len(),
            items: study.roster(Layer::Items).ids().len(),
            ratings: study.nodes().ratings().iter().map(|&count| count as usize).sum(),
            levels: scale.names.clone(),
            model_levels: design.cell_model.levels(scale),
            steps: study.steps().scale().names.clone(),
            ordered: scale.is_ordered(),
            positive: signs.positive.names(scale),
            negative: signs.negative.names(scale),
            link: signs.rule,
            can_oppose: design.can_oppose(),
            log_likelihood: study.log_likelihood,
            max_residual: study.max_residual,
            tests: self.projection().tests(),
            edges: self.links().len(),
            opposed: design.test.opposed.then(|| self.projection().opposed().len()),
            communities: self.partition().members().len(),
            modularity: self.partition().modularity(),
            meaning: meaning(design),
            advice: self.advice(),
        }
    }
}

fn meaning(Design { test, model, .. }: Design) -> String {
    let (layer, rule) = (test.layer, test.signs.rule);
    let (of_items, of_users) = match rule {
        LinkRule::Correlated => {
            let finding = match layer {
                Layer::Items => "those who rated both items rated them more alike",
                Layer::Users => "on the items that both rated, two people answered more alike",
            };
            return format!("A link means a shared opinion: {finding} than chance explains.");
        }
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
