//! Tells numbers that are codes from numbers on a scale.

use super::{Scale, ScaleKind};
use crate::{Error, ErrorKind};
use serde_json::{Value, json};

/// The values that seem to mean no answer: -1, -9 or -99 below a scale, or 8 and 9 or 99 above it.
pub(super) fn no_answer_codes(ascending: &[f64]) -> &[f64] {
    let (below, scale) = ascending.split_at(ascending.partition_point(|&value| value < 0.0));
    if let (&[.., code], &[low, .., high]) = (below, scale) {
        let lopsided = code <= -7.0 && -code > high || below == [-1.0] && scale.len() > 4;
        return if low <= 1.0 && lopsided { below } else { &[] };
    }
    let mut runs = ascending.chunk_by(|a, b| a + 1.0 == *b);
    let Some(scale @ [0.0 | 1.0, _, _, _, ..]) = runs.next() else { return &[] };
    let above = &ascending[scale.len()..];
    let nines = runs.count() == 1 && above.last() == Some(&9.0);
    if above.len() <= 3 && (nines || !fills_even_scale(ascending)) { above } else { &[] }
}

/// Whether the values take three quarters or more of the points of some evenly spaced scale.
pub(crate) fn fills_even_scale(values: &[f64]) -> bool {
    let [low, .., high] = *values else { return true };
    (values.len()..=values.len() * 4 / 3).any(|points| {
        let steps = |value: f64| (value - low) / (high - low) * (points - 1) as f64;
        // Thirds and the like are written rounded.
        values.iter().all(|&value| (steps(value) - steps(value).round()).abs() < 0.03)
    })
}

pub(super) fn codes_question(scale: &Scale) -> Error {
    let message = format!(
        "The ratings {} look like codes, not a scale. Which of them are positive?",
        scale.names.join(", ")
    );
    let question = Error::new(ErrorKind::Question, message)
        .with_hint("Name them with --positive, treat them as categories with --link same, or leave some out with --missing.")
        .with_choice("None: they are categories", as_categories());
    scale.names.iter().fold(question, |question, name| {
        question.with_choice(format!("{name} is positive"), json!({ "positive": [name] }))
    })
}

/// A plainer question for a scale with a few codes beside it. `missing` is what already means none.
pub(crate) fn no_answer_question(scale: &Scale, missing: &[String]) -> Option<Error> {
    let ScaleKind::Numbers(values) = &scale.kind else { return None };
    let named = |wanted: &dyn Fn(&f64) -> bool| -> Vec<String> {
        let levels = scale.names.iter().zip(values).filter(|level| wanted(level.1));
        levels.map(|level| level.0.clone()).collect()
    };
    let codes = no_answer_codes(values);
    let middle = if *codes.first()? < 0.0 { 0.0 } else { values[0].midpoint(*values.last()?) };
    let (codes, positive) =
        (named(&|value| codes.contains(value)), named(&|&value| value > middle));
    let message = format!(
        "The ratings {} look like a scale with codes beside it. Is {} a code for no rating?",
        scale.names.join(", "),
        codes.join(" or ")
    );
    let hint = format!(
        "If so, add --missing {}. If not, name the positive levels with --positive, or treat all \
         as categories with --link same.",
        codes.join(",")
    );
    let missing = [missing, &codes].concat();
    let question = Error::new(ErrorKind::Question, message)
        .with_hint(hint)
        .with_choice("Yes, it means no rating", json!({ "import": { "missing": missing } }))
        .with_choice(
            format!("No: count {} and above as positive", positive.first()?),
            json!({ "positive": positive }),
        )
        .with_choice("No: they are all categories", as_categories());
    Some(question)
}

fn as_categories() -> Value {
    json!({ "link": "same", "import": { "categories": true } })
}
