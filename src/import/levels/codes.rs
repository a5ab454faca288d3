//! Tells numbers that are codes from numbers on a scale, and asks what they stand for.

use super::Context;
use super::checks::{Numbers, offer_missing};
use crate::Error;
use crate::import::vocabulary::Sense;
use crate::import::wording::question;
use crate::import::{ImportSettings, join_list};
use crate::network::{Scale, fills_even_scale, looks_coded, no_answer_codes};
use crate::sort::sorted;
use serde_json::json;

const OTHERWISE: &str = "name both sides with `positive` and `negative`, and leave out the rest \
    with `missing`. For categories, use `categories`.";

/// The question about a scale of numbers, if they look like codes.
pub fn ask(scale: &Scale, numbers: &Numbers, context: &Context) -> Option<Error> {
    let settings = context.settings;
    numbers.first()?;
    // "Vote" may name stars too, but those have five steps or more, and the lowest is not the rule.
    let usual = 2 * numbers[0].1 > numbers.iter().map(|number| number.1).sum();
    let votes = context.hints(Sense::Vote)
        && numbers.len() > 2
        && numbers[0].0 >= 0.0
        && (numbers.len() < 5 || usual);
    let suspect = !settings.unchecked
        && (votes || has_gap(numbers) || has_far_code(numbers) || has_two_peaks(numbers));
    if !suspect && !looks_coded(scale) {
        return None;
    }
    let values: Vec<f64> = numbers.iter().map(|number| number.0).collect();
    let start = format!("The ratings {} look like", scale.names.join(", "));
    let strays = strays(numbers, &values);
    let error = if is_voteview(numbers) {
        ask_voteview(&start, numbers, settings)
    } else if strays.is_empty() {
        question(format!("{start} codes, not a scale. Which count for, and which against?"))
            .with_hint(format!("For votes or marks, {OTHERWISE}"))
    } else {
        let codes = spelled(&strays);
        let error = question(format!(
            "{start} a scale with codes beside it. Is {} a code for no rating?",
            codes.join(" or ")
        ))
        .with_hint(format!("If so, add `missing` {}. If not, {OTHERWISE}", codes.join(",")));
        offer_missing(error, &codes.iter().map(String::as_str).collect::<Vec<_>>(), settings)
    };
    let error = offer_sides(error, numbers, &strays, settings);
    Some(error.offering("They are categories", [("categories", true.into())]))
}

/// Adds answers that each name both sides, so that an absence is never taken for a no.
fn offer_sides(
    mut error: Error,
    numbers: &Numbers,
    strays: &[f64],
    settings: &ImportSettings,
) -> Error {
    let answers =
        numbers.iter().filter(|number| !strays.contains(&number.0) && !is_usual_code(number.0));
    let commonest = sorted(answers, |number| -(number.1 as f64));
    if commonest.len() <= 4 || has_two_peaks(numbers) {
        let few = || {
            commonest.iter().take(if commonest.len() <= 4 { 3 } else { 2 }).map(|number| number.0)
        };
        let pairs =
            few().flat_map(|yes| few().filter(move |&no| no != yes).map(move |no| [yes, no]));
        for [yes, no] in sorted(pairs, |pair| f64::from(pair[0] > pair[1])) {
            let side = |code| (code == yes).then_some("For").or((code == no).then_some("Against"));
            let label = format!("{yes} is for, {no} is against, and the rest are no vote");
            error = offer_recoded(error, label, recoded(numbers, &side, settings));
        }
        return error;
    }
    let (low, top) = (numbers[0].0, numbers[numbers.len() - 1].0);
    if commonest[0].0 == top {
        let mark = |code| Some(if code == top { "Correct" } else { "Incorrect" });
        error = offer_recoded(
            error,
            format!("{top} is right, and the rest are wrong"),
            recoded(numbers, &mark, settings),
        );
    }
    let (upper, lower): (Vec<f64>, Vec<f64>) =
        numbers.iter().map(|number| number.0).partition(|&value| value > low.midpoint(top));
    let patch = json!({ "positive": spelled(&upper), "negative": spelled(&lower) });
    error.with_choice(format!("{} and above are positive, and the rest negative", upper[0]), patch)
}

/// The merges and missing values that give each code its `word`, or no rating if it has none.
fn recoded(
    numbers: &Numbers,
    word: &dyn Fn(f64) -> Option<&'static str>,
    settings: &ImportSettings,
) -> ImportSettings {
    let (mut merge, mut missing) = (settings.merge.clone(), settings.missing.clone());
    for &(code, _) in numbers {
        match word(code) {
            Some(word) => merge.push((code.to_string(), word.into())),
            None => missing.push(code.to_string()),
        }
    }
    ImportSettings { merge, missing, ..ImportSettings::default() }
}

fn offer_recoded(error: Error, label: String, recoded: ImportSettings) -> Error {
    error.offering(label, [("merge", json!(recoded.merge)), ("missing", recoded.missing.into())])
}

fn spelled(values: &[f64]) -> Vec<String> {
    values.iter().map(f64::to_string).collect()
}

/// The values without which the rest make a scale: usual codes for no answer, or else rare values.
fn strays(numbers: &Numbers, values: &[f64]) -> Vec<f64> {
    let total: u64 = numbers.iter().map(|number| number.1).sum();
    let apart = |is_stray: &dyn Fn(&(f64, u64)) -> bool| {
        let of = |stray| {
            numbers.iter().filter(|n| is_stray(n) == stray).map(|n| n.0).collect::<Vec<_>>()
        };
        let cells: u64 = numbers.iter().filter(|n| is_stray(n)).map(|n| n.1).sum();
        let (strays, rest) = (of(true), of(false));
        let steps = rest.len() > 2 && fills_even_scale(&rest)
            || rest.len() == 2 && rest[0] + 1.0 == rest[1];
        let likely = 2 * cells < total || strays.iter().all(|&value| is_usual_code(value));
        Some(strays).filter(|strays| steps && likely && (1..=4).contains(&strays.len()))
    };
    apart(&|number| no_answer_codes(values).contains(&number.0))
        .or_else(|| apart(&|number| is_usual_code(number.0) || number.0 == 8.0))
        .or_else(|| apart(&|number| 200 * number.1 < total))
        .unwrap_or_default()
}

/// Whether a number is one that surveys use for no answer, such as 9, 98 or -999.
pub fn is_usual_code(number: f64) -> bool {
    let usual = [9, 77, 88, 97, 98, 99, 777, 888, 997, 998, 999, 9998, 9999].map(f64::from);
    usual.contains(&number.abs()) || number == -7.0 || number == -8.0
}

/// Whether the highest value lies two steps or more past a scale that is well used up to its end.
fn has_gap(numbers: &Numbers) -> bool {
    let [ref steps @ .., last, top] = *numbers else { return false };
    let unbroken = steps.len() >= 2 && steps[0].0 + steps.len() as f64 == last.0;
    unbroken && top.0 >= last.0 + 3.0 && last.1 >= 20
}

/// Whether either end is a usual code, three steps or more from the next value.
fn has_far_code(numbers: &Numbers) -> bool {
    let [low, above, .., below, high] = *numbers else { return false };
    let step = (below.0 - above.0) / (numbers.len() - 3) as f64;
    [(low.0, above.0), (high.0, below.0)]
        .iter()
        .any(|(end, next)| is_usual_code(*end) && (end - next).abs() >= 3.0 * step)
}

/// Whether two values hold most cells, lie apart, and are not the two ends, while another is rare.
fn has_two_peaks(numbers: &Numbers) -> bool {
    let total: u64 = numbers.iter().map(|number| number.1).sum();
    let ranked = sorted(0..numbers.len(), |&at| -(numbers[at].1 as f64));
    let [a, b, third, ..] = ranked[..] else { return false };
    let apart = (numbers[a].0 - numbers[b].0).abs() >= 3.0 && a.abs_diff(b) < numbers.len() - 1;
    // Zeros that fill in for blanks make a peak of their own.
    let common = 10 * (numbers[a].1 + numbers[b].1) >= 6 * total && numbers[a].0 != 0.0;
    let rare = numbers.iter().any(|number| 20 * number.1 < total);
    apart && common && rare && total >= 100 && numbers[b].1 >= 2 * numbers[third].1
}

fn is_voteview(numbers: &Numbers) -> bool {
    let count =
        |code: f64| numbers.iter().find(|number| number.0 == code).map_or(0, |number| number.1);
    let coded =
        numbers.iter().all(|number| (0.0..=9.0).contains(&number.0) && number.0.fract() == 0.0);
    coded && [2.0, 3.0, 4.0, 5.0].iter().all(|&code| count(code) < count(1.0).min(count(6.0)))
}

fn ask_voteview(start: &str, numbers: &Numbers, settings: &ImportSettings) -> Error {
    let vote =
        |code: f64| (1.0..=6.0).contains(&code).then_some(if code <= 3.0 { "Yea" } else { "Nay" });
    let recoded = recoded(numbers, &vote, settings);
    let missing = (!recoded.missing.is_empty())
        .then(|| format!("`missing` {}", join_list(&recoded.missing, ',')));
    let merge = |(from, to): &(String, String)| {
        format!("`merge` {}", join_list(&[from.clone(), to.clone()], '='))
    };
    let changes: Vec<String> = missing.into_iter().chain(recoded.merge.iter().map(merge)).collect();
    let error = question(format!(
        "{start} codes, not a scale. Are they Voteview's, where 1 to 3 are yea, 4 to 6 are nay, and \
         the rest are no vote?"
    ))
    .with_hint(format!("If so, add {}. If not, {OTHERWISE}", changes.join(" ")));
    offer_recoded(error, "Yes, they are Voteview's codes".into(), recoded)
}
