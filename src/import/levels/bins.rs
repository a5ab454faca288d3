//! Cuts a continuous rating into levels of about equal size.

use crate::network::Scale;

/// A number to six significant digits, for reading.
pub fn rounded(number: f64) -> f64 {
    if number.fract() == 0.0 { number } else { format!("{number:.5e}").parse().unwrap_or(number) }
}

/// Bins ascending `(number, count)` pairs, never parting equal numbers. Gives each one's level.
pub fn cut(values: &[(f64, u64)], bins: usize) -> (Scale, Vec<u8>) {
    let bins = bins.min(values.len());
    let mut left: u64 = values.iter().map(|value| value.1).sum();
    let (mut names, mut levels) = (Vec::new(), Vec::with_capacity(values.len()));
    for bin in 0..bins {
        let (start, later) = (levels.len(), bins - bin - 1);
        let share = left as f64 / (later + 1) as f64;
        let (mut end, mut size) = (start + 1, values[start].1);
        // A value joins while that brings the bin nearer its share, and leaves one for each later
        // bin.
        while end + later < values.len() && size as f64 + values[end].1 as f64 / 2.0 <= share {
            size += values[end].1;
            end += 1;
        }
        left -= size;
        levels.resize(end, bin as u8);
        let [low, high] = [start, end - 1].map(|at| rounded(values[at].0));
        names.push(format!("{} ({low} to {high})", bin + 1));
    }
    let ranks: Vec<f64> = (1..=bins).map(|bin| bin as f64).collect();
    (Scale { names, ..Scale::numbers(&ranks) }, levels)
}

/// A common run of nines that lies far from all other numbers, as a code for no rating does.
pub fn stray_code(values: &[(f64, u64)]) -> Option<f64> {
    let stray = |(number, count): (f64, u64), nearest: f64, farthest: f64| {
        let nines = number.abs().to_string().bytes().all(|digit| digit == b'9');
        (nines && count >= 3 && (number - nearest).abs() > (nearest - farthest).abs() / 2.0)
            .then_some(number)
    };
    let [lowest, low, .., high, highest] = *values else { return None };
    stray(highest, high.0, lowest.0).or_else(|| stray(lowest, low.0, highest.0))
}
