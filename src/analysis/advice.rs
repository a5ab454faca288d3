//! Why a result is thin, in terms of its own file, and what is likeliest to help.

use super::{Analysis, Question};
use crate::Choice;
use crate::network::Layer;
use crate::projection::{Correction, Method, Test};
use crate::words::grouped;
use serde::Serialize;
use serde_json::{Value, json};

/// A correlation needs about this many raters to stand out among many pairs.
const ENOUGH_RATERS: f64 = 30.0;

/// A remark on a result, with changes of settings that would act on it.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
pub struct Advice {
    /// The remark.
    pub message: String,
    /// The changes, the likeliest to help first.
    pub choices: Vec<Choice>,
}

fn advise(message: String, label: impl Into<String>, patch: Value) -> Advice {
    Advice { message, choices: vec![Choice { label: label.into(), patch }] }
}

impl Analysis {
    pub(super) fn advice(&self) -> Vec<Advice> {
        if let Some(aggregates) = &self.aggregates {
            let plain = |message: &String| Advice { message: message.clone(), choices: Vec::new() };
            return aggregates.advice.iter().map(plain).collect();
        }
        let unsigned = (self.study().settings().opposed && !self.study().design().can_oppose()).then(|| Advice {
            message: "No opposed links were sought: in the paper's method they need a positive and a negative level, and a rule other than disagreement.".into(),
            choices: Vec::new(),
        });
        [self.few_links(), unsigned].into_iter().flatten().collect()
    }

    /// Advice when under a quarter of the nodes have a link.
    fn few_links(&self) -> Option<Advice> {
        let (nodes, linked) =
            (self.partition().of_node().len(), self.partition().members().values().len());
        if !self.links().is_empty() && 4 * linked >= nodes {
            return None;
        }
        let mut reasons = self.reasons().into_iter();
        let Advice { message, mut choices } = reasons.next()?;
        choices.extend(reasons.flat_map(|other| other.choices).take(2));
        let opening = match linked {
            0 => "There are no links.".into(),
            _ => format!(
                "Only {} of the {} {} have a link.",
                grouped(linked as u64),
                grouped(nodes as u64),
                self.study().settings().layer.name()
            ),
        };
        Some(Advice { message: format!("{opening} {message}"), choices })
    }

    /// Each reason that holds for this file, the weightiest first.
    fn reasons(&self) -> Vec<Advice> {
        let (study, tests) = (self.study(), self.projection().tests());
        let Test { method, layer, alpha, correction, .. } = study.design().test;
        let (name, other) = (layer.name(), layer.other().name());
        let (others, opinion) =
            (study.roster(layer.other()).ratings(), study.design().question() == Question::Opinion);
        let shared = others.iter().map(|&k| f64::from(k) * (f64::from(k) - 1.0) / 2.0).sum::<f64>()
            / tests as f64;
        let [items, users] = Layer::BOTH.map(|layer| study.roster(layer).ids().len() as f64);
        let filled = others.iter().copied().map(f64::from).sum::<f64>() / (items * users);
        let (varied, liked) = (study.steps().scale().len() > 1, !study.signs().positive.is_empty());
        let ask = |message, question, link| {
            advise(
                message,
                format!("Ask about shared {question}"),
                json!({ "link": link, "model": null, "method": null }),
            )
        };
        let turn = |message| {
            advise(message, format!("Link the {other} instead"), json!({ "layer": other }))
        };
        let reasons = [
            (tests == 0).then(|| turn(format!("There are not two {name} to compare."))),
            (opinion && !varied).then(|| ask("Every rating is the same, so no opinions differ.".into(), "audience", "liked")),
            (method == Method::Paper).then(|| {
                let patch = json!({ "method": "calibrated", "model": null, "link": null });
                advise("The paper's test is very cautious, most of all on small tables.".into(), "Use the calibrated test", patch)
            }),
            (opinion && varied && liked && filled < 0.5 && shared < ENOUGH_RATERS).then(|| {
                ask(format!("On average two {name} have only {shared:.1} {other} in common, too few to compare opinions."), "audience", "liked")
            }),
            (!opinion && varied && filled >= 0.5).then(|| {
                ask(format!("{:.0}% of the cells are rated, so who rated what says little.", 100.0 * filled), "opinion", "correlated")
            }),
            self.long_tail(),
            (tests > 0 && others.len() < study.nodes().ids().len() && (others.len() as f64) < 2.0 * ENOUGH_RATERS).then(|| {
                turn(format!("Only {} {other} stand behind each pair, too few to stand out among {} pairs.", others.len(), grouped(tests)))
            }),
            (!matches!(correction, Correction::Bh | Correction::None)).then(|| {
                advise("This correction is a strict one.".into(), "Use the Benjamini-Hochberg correction", json!({ "correction": "bh" }))
            }),
            (tests > 0).then(|| {
                let message = format!(
                    "At alpha {alpha}, the {} pairs of {name} go together little more than chance explains, with {shared:.1} {other} in common on average. There may be no groups, or too few ratings to show them.",
                    grouped(tests)
                );
                if alpha < 0.1 { advise(message, "Loosen alpha to 0.1", json!({ "alpha": 0.1 })) } else { Advice { message, choices: Vec::new() } }
            }),
        ];
        reasons.into_iter().flatten().collect()
    }

    /// A cut that keeps most ratings and drops most tests.
    fn long_tail(&self) -> Option<Advice> {
        let (ratings, layer) =
            (self.study().nodes().ratings(), self.study().settings().layer.name());
        let total: f64 = ratings.iter().copied().map(f64::from).sum();
        let kept = |least: u32| ratings.iter().copied().filter(move |&count| count >= least);
        let least = [20, 10, 5, 3, 2].into_iter().find(|&least| {
            kept(least).count() >= 20 && kept(least).map(f64::from).sum::<f64>() >= total / 2.0
        })?;
        let (all, left) = (ratings.len(), kept(least).count());
        (left * 5 <= all * 2).then(|| {
            let message = format!(
                "{} of the {} {layer} have fewer than {least} ratings. They dilute the test, because every pair counts in the correction. Without them there would be {} times fewer pairs.",
                grouped((all - left) as u64), grouped(all as u64),
                (all as f64 / left as f64 * all as f64 / left as f64).round()
            );
            advise(message, format!("Keep {layer} with {least} ratings or more"), json!({ "min_ratings": least }))
        })
    }
}
