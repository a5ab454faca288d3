//! Tells numbers that are codes from numbers on a scale.

use super::Scale;
use crate::{Error, ErrorKind};

/// The values that seem to mean no answer: -1, -9 or -99 below a scale, or 8 and 9 or 99 above it.
pub(crate) fn no_answer_codes(ascending: &[f64]) -> &[f64] {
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

/// For a network that was built in code. The importer, which knows the counts, asks better.
pub(super) fn codes_question(scale: &Scale) -> Error {
    let message = format!(
        "The ratings {} look like codes, not a scale. Which of them are positive?",
        scale.names.join(", ")
    );
    Error::new(ErrorKind::Question, message)
        .with_hint("Name both sides, with `positive` and `negative`.")
}
