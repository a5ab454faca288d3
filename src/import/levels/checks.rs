//! Tries to refute that the values are the levels of one scale.

use super::{Context, Value, Values, Word, bins, canonical};
use crate::import::ImportSettings;
use crate::import::binary::UNCALCULATED;
use crate::import::collect::Entry;
use crate::import::vocabulary::Sense;
use crate::import::wording::{question, quoted, uncalculated};
use crate::network::MAX_LEVELS;
use crate::sort::sorted;
use crate::words::grouped;
use crate::{Error, Result};

/// Ascending numbers, each with its count.
pub type Numbers = [(f64, u64)];

impl Values {
    /// Marks as no answer the unknown words of a ballot that has no sides, such as the names of
    /// candidates among votes of yes and no.
    pub fn set_aside_other_ballots(&mut self, entries: &[Entry], items: usize) {
        let sided = |value: &Value| value.word.is_some_and(|word| word.sign() != 0);
        let count = |wanted: &dyn Fn(&Value) -> bool| -> u64 {
            self.rated().filter(|value| wanted(value.0)).map(|value| value.1).sum()
        };
        let unknown = count(&|value| value.word.is_none());
        if unknown == 0 || 4 * unknown > count(&sided) {
            return;
        }
        let value = |entry: &Entry| self.of_spelling[entry.spelling as usize] as usize;
        let (mut has_sides, mut beside) = (vec![false; items], vec![false; self.len()]);
        entries
            .iter()
            .for_each(|entry| has_sides[entry.item as usize] |= sided(&self.values[value(entry)]));
        entries.iter().for_each(|entry| beside[value(entry)] |= has_sides[entry.item as usize]);
        for (value, _) in
            self.values.iter_mut().zip(beside).filter(|value| !value.1 && value.0.count > 2)
        {
            value.word = value.word.or(Some(Word::NonAnswer));
        }
    }

    /// Asks about a word among numbers, or a rare unknown word on a worded scale.
    pub fn check_words(&self, context: &Context) -> Result<()> {
        let settings = context.settings;
        if let Some(value) =
            self.values.iter().find(|value| value.name == UNCALCULATED && !value.missing)
        {
            return Err(uncalculated().at_line(value.line));
        } else if (settings.categories || !settings.order.is_empty()) && !settings.has_counts() {
            return Ok(());
        }
        let total: u64 = self.rated().map(|value| value.1).sum();
        let numeric = self.is_numeric() || settings.has_counts();
        let declared =
            |value: &Value| context.labels.iter().any(|label| label.1.trim() == value.name);
        let odd =
            |v: &Value| if numeric { v.number.is_none() } else { v.word.is_none() && !declared(v) };
        let odd = || self.rated().filter(move |value| odd(value.0));
        let share = odd().map(|value| value.1).sum::<u64>() as f64 / total as f64;
        let Some((first, _)) = odd().min_by_key(|value| value.0.line) else {
            return self
                .unclear
                .as_ref()
                .map_or(Ok(()), |(text, line)| Err(ask_decimal(text).at_line(*line)));
        };
        if !numeric && (share > 0.05 || self.rated().count() - odd().count() < 2) {
            return Ok(());
        }
        let fault = if numeric { "a number, as the others are" } else { "on the others' scale" };
        let error = question(format!(
            "The rating {} is not {fault}. What does it mean?",
            quoted(&first.name)
        ))
        .with_hint("Correct it, or use `missing`, `merge`, `order` or `categories`.");
        let line = Some(first.line).filter(|&line| line < u64::MAX);
        let mut error = Error { line, ..error };
        if let Some(meant) = self
            .rated()
            .map(|value| value.0)
            .find(|v| v.word.is_some() && is_typo(&first.name, &v.name))
        {
            let label = format!("The same as {}", quoted(&meant.name));
            error = error.offering(label, [("merge", merging(settings, &first.name, &meant.name))]);
        }
        Err(offer_missing(error, &[&first.name], settings)
            .offering("The ratings are categories", [("categories", true.into())]))
    }

    /// Asks what to make of numbers that look like counts: most are small, and a few are far larger.
    pub fn check_counts(&self, context: &Context) -> Result<()> {
        let settings = context.settings;
        let settled = settings.counts.is_some() || settings.bins.is_some() || settings.categories;
        if settled || settings.unchecked || !settings.order.is_empty() || !self.is_numeric() {
            return Ok(());
        }
        let numbers = self.rated().filter_map(|(value, count)| Some((value.number?, count)));
        let mut numbers = sorted(numbers, |number| number.0);
        let cells = |numbers: &Numbers, most: f64| -> u64 {
            numbers.iter().filter(|number| number.0 <= most).map(|number| number.1).sum()
        };
        let (distinct, negative) = (numbers.len(), cells(&numbers, -f64::MIN_POSITIVE));
        // Counts pass through many values, which codes such as 98 and 99 do not.
        numbers
            .retain(|number| number.0 > 0.0 && !(number.0 > 9.0 && super::is_usual_code(number.0)));
        let code = bins::stray_code(&numbers);
        numbers.retain(|number| Some(number.0) != code);
        let Some(&(top, at_top)) = numbers.last() else { return Ok(()) };
        let total = cells(&numbers, top);
        // A scale ends in a step that is used, where counts thin out. One far value is a slip.
        let thins_out = match numbers[..] {
            [_, _, _, _, .., _, (next, _), _] => {
                50 * at_top <= total.max(50) && 10 * cells(&numbers, next * 0.4) >= 7 * total
            }
            _ => false,
        };
        if 4 * negative > total || !(thins_out || distinct > 2 && context.hints(Sense::Count)) {
            return Ok(());
        }
        let error = question(format!(
            "The values look like counts or amounts, up to {}, and not like ratings. What makes a link?",
            grouped(top as u64)
        ));
        let error =
            offer_counts(error).offering("Neither: cut them into 5 levels", [("bins", 5.into())]);
        let hint = "Use `counts` presence, `counts` rca or `bins` 5";
        Err(match distinct {
            ..=MAX_LEVELS => error
                .offering("Neither: they are ratings", [("counts", "no".into())])
                .with_hint(format!("{hint}. If they are ratings, use `counts` no.")),
            _ => error.with_hint(format!("{hint}.")),
        })
    }
}

/// Asks about an end of the scale that is so out of line with the rest that it seems to stand for
/// no rating. `full` says that no cell is blank, so that there is no other way to skip an item.
pub fn check_ends(numbers: &Numbers, full: bool, settings: &ImportSettings) -> Result<()> {
    let ([low, above, third, ..], [.., lower, below, high]) = (numbers, numbers) else {
        return Ok(());
    };
    // A scale may thin out towards its end, but then the step before does so too.
    let drops = |[end, next, inner]: [&(f64, u64); 3], factor: f64| {
        let [end, next, inner] = [end, next, inner].map(|level| level.1 as f64);
        next >= 30.0 && next / end >= factor.max(2.0 * inner / next)
    };
    // Scales from 0 to 5, 7 or 9 are far rarer than those from 1.
    let unusual = low.0 == 0.0 && [5.0, 7.0, 9.0].contains(&high.0);
    let [bottom, top] = match (full, unusual) {
        (true, true) => [3.0, 15.0],
        (true, false) => [5.0, 15.0],
        (false, _) => [15.0, 50.0],
    };
    let because = |next: f64| {
        format!("is far rarer than {next}{}", if full { ", and no cell is blank" } else { "" })
    };
    if (low.0 == 0.0 || low.0 == -1.0 && full) && drops([low, above, third], bottom) {
        doubt(low.0, &because(above.0), settings)?;
    }
    // Below ratings that grow commoner from the lowest up, a second peak is no part of them.
    if unusual
        && low.1 >= (2 * above.1).max(30)
        && above.1 <= third.1
        && 3 * third.1 < high.1.max(below.1)
    {
        doubt(0.0, &format!("is far commoner than {}", above.0), settings)?;
    }
    if high.0 == below.0 + 1.0 && drops([high, below, lower], top) {
        doubt(high.0, &because(below.0), settings)?;
    }
    Ok(())
}

/// Whether zeros seem to fill in for blanks: they are the commonest value, yet low ratings are rare.
pub fn is_zero_filled(numbers: &Numbers) -> bool {
    let [(0.0, zeros), (_, lowest), ref higher @ ..] = *numbers else { return false };
    let peak = higher.iter().map(|value| value.1).max().unwrap_or(0);
    higher.len() > 2 && zeros > peak.max(3 * lowest) && peak > lowest + lowest / 4
}

/// Asks whether a number means no rating, unless the user has merged it with itself to say no.
pub fn doubt(number: f64, because: &str, settings: &ImportSettings) -> Result<()> {
    let code = number.to_string();
    if settings.merge.iter().any(|(_, to)| canonical(to) == code) {
        return Ok(());
    }
    let error = question(format!("{code} {because}. Does it mean no rating?"))
        .with_hint(format!("If so, add `missing` {code}. If not, add `merge` {code}={code}."));
    Err(offer_missing(error, &[&code], settings)
        .offering(format!("{code} is a rating"), [("merge", merging(settings, &code, &code))]))
}

fn merging(settings: &ImportSettings, from: &str, to: &str) -> serde_json::Value {
    serde_json::json!([&settings.merge[..], &[(from.into(), to.into())]].concat())
}

pub fn offer_missing(error: Error, values: &[&str], settings: &ImportSettings) -> Error {
    let all: Vec<&str> =
        settings.missing.iter().map(String::as_str).chain(values.iter().copied()).collect();
    let named = values.iter().map(|value| quoted(value)).collect::<Vec<_>>().join(" or ");
    error.offering(format!("{named} means no rating"), [("missing", all.into())])
}

pub fn offer_counts(error: Error) -> Error {
    error.offering("Any count above zero", [("counts", "presence".into())]).offering(
        "Its expected share or more (revealed comparative advantage)",
        [("counts", "rca".into())],
    )
}

fn ask_decimal(text: &str) -> Error {
    let [thousands, decimal] =
        if text.contains(',') { ["point", "comma"] } else { ["comma", "point"] };
    question(format!("Does the mark in {} part thousands, or start the decimals?", quoted(text)))
        .with_hint(format!(
            "For thousands use `decimal` {thousands}, and else `decimal` {decimal}."
        ))
        .offering("It parts thousands", [("decimal", thousands.into())])
        .offering("It starts the decimals", [("decimal", decimal.into())])
}

/// Whether two words differ only in a stretch of two letters at most.
fn is_typo(written: &str, meant: &str) -> bool {
    let [a, b] = [written, meant].map(str::to_lowercase);
    let start = a.bytes().zip(b.bytes()).take_while(|pair| pair.0 == pair.1).count();
    let end = a.bytes().rev().zip(b.bytes().rev()).take_while(|pair| pair.0 == pair.1).count();
    b.len() > 3 && start + end + 2 >= a.len().max(b.len())
}
