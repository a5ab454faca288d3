//! Puts the values in order as a scale.

use super::{Values, Word, bins, canonical, offer_missing};
use crate::import::wording::{listed, question, quoted, too_large};
use crate::import::{ImportSettings, Layout, Receipt};
use crate::network::{MAX_LEVELS, Scale, ScaleKind, fills_even_scale};
use crate::sort::sorted;
use crate::words::grouped;
use crate::{Error, Result};

/// More distinct numbers than this are a measurement, unless they are evenly spaced.
const FEW: usize = 32;

impl Values {
    /// The scale of the values whose `counts` are not 0, and each value's level.
    #[inline(never)]
    pub fn scale(
        &self,
        counts: &[u64],
        settings: &ImportSettings,
        receipt: &mut Receipt,
    ) -> Result<(Scale, Vec<u8>)> {
        let used: Vec<usize> = (0..self.len()).filter(|&at| counts[at] > 0).collect();
        let mut used = self.sorted(&used);
        let numbers: Option<Vec<(f64, u64)>> =
            used.iter().map(|&at| Some((self.values[at].number?, counts[at]))).collect();
        if numbers.as_deref().is_some_and(is_zero_filled) && !settings.categories {
            match receipt.layout {
                Layout::Wide if receipt.missing == 0 => {
                    doubt(0.0, "is the commonest value, and no cell is blank", settings)?
                }
                _ => receipt.notes.push(
                    "The commonest rating is 0. If that means no rating, mark it as missing."
                        .into(),
                ),
            }
        }
        let (scale, levels) = match (settings.bins, numbers) {
            (Some(bins), numbers) => binned(numbers, bins as usize, settings)?,
            (None, Some(numbers)) if is_continuous(&numbers) => {
                let error = ask_for_bins(&numbers, settings);
                return Err(match receipt.layout {
                    Layout::Long => {
                        error.offering("None: each row is one link", [("rating", "none".into())])
                    }
                    Layout::Wide => error,
                });
            }
            (None, _) if used.len() > MAX_LEVELS => return Err(too_many(used.len())),
            (None, _) => {
                (self.named(&mut used, settings, &mut receipt.notes)?, (0..=u8::MAX).collect())
            }
        };
        let mut level_of = vec![0; self.len()];
        used.iter().zip(levels).for_each(|(&at, level)| level_of[at] = level);
        Ok((scale, level_of))
    }

    /// Makes each value a level, and leaves `used` in their order.
    fn named(
        &self,
        used: &mut Vec<usize>,
        settings: &ImportSettings,
        notes: &mut Vec<String>,
    ) -> Result<Scale> {
        let order: Vec<String> = settings.order.iter().map(|text| canonical(text)).collect();
        let place = |at: usize| order.iter().position(|key| key == self.keys.get(at));
        if let Some(&at) = used.iter().find(|&&at| !order.is_empty() && place(at).is_none()) {
            let name = quoted(&self.values[at].name);
            return Err(Error::setting(format!("The order of the levels leaves out {name}."))
                .with_hint("Add it to --order or to --missing.")
                .offering("Use the usual order", [("order", Vec::<String>::new().into())]));
        }
        *used = sorted(used.drain(..), |&at| place(at).unwrap_or(0) as f64);
        let values = || used.iter().map(|&at| &self.values[at]);
        let numbers: Option<Vec<f64>> = values().map(|value| value.number).collect();
        let words: Option<Vec<Word>> = values().map(|value| value.word).collect();
        let signs = values().map(|value| value.word.map_or(0, Word::sign)).collect::<Vec<_>>();
        let is_rung = |word: &Word| matches!(word, Word::Rung { .. });
        let ordered = !order.is_empty();
        let kind = match (numbers, words) {
            _ if settings.categories => ScaleKind::Categories,
            (Some(numbers), _) if numbers.is_sorted() => ScaleKind::Numbers(numbers),
            (_, Some(words)) if signs.contains(&1) && !words.iter().any(is_rung) => {
                let idle = values().filter(|value| value.word == Some(Word::NonAnswer));
                notes.extend(idle.map(|value| {
                    format!("{} is kept as a level that takes no side.", quoted(&value.name))
                }));
                ScaleKind::Worded(signs)
            }
            _ if ordered && signs.contains(&1) && signs.contains(&-1) => ScaleKind::Worded(signs),
            _ if ordered => ScaleKind::Ranked,
            (_, Some(words)) if words.iter().all(is_rung) => ScaleKind::Ranked,
            _ => {
                if used.len() > 1 {
                    let names = listed(values().map(|value| quoted(&value.name)));
                    notes.push(format!("The ratings are categories in no order: {names}."));
                }
                ScaleKind::Categories
            }
        };
        let states = values().zip(1..).filter(|(value, _)| value.word == Some(Word::NonAnswer));
        let non_answers = states.map(|(_, state)| state).collect();
        Ok(Scale { names: values().map(|value| value.name.clone()).collect(), kind, non_answers })
    }
}

fn is_continuous(numbers: &[(f64, u64)]) -> bool {
    let values = || numbers.iter().map(|value| value.0).collect::<Vec<_>>();
    let whole = numbers.iter().all(|value| value.0.fract() == 0.0);
    let few = if whole { FEW } else { FEW / 2 };
    numbers.len() > MAX_LEVELS || numbers.len() > few && !fills_even_scale(&values())
}

fn binned(
    numbers: Option<Vec<(f64, u64)>>,
    count: usize,
    settings: &ImportSettings,
) -> Result<(Scale, Vec<u8>)> {
    let refuse = |message: String| {
        Err(Error::setting(message).offering("Use no bins", [("bins", ().into())]))
    };
    let Some(numbers) = numbers else {
        return refuse("Only numbers can be cut into bins, and these ratings hold words.".into());
    };
    if !(2..=MAX_LEVELS).contains(&count) {
        return refuse(format!("The number of bins must be from 2 to {MAX_LEVELS}, not {count}."));
    }
    if let Some(code) = bins::stray_code(&numbers) {
        doubt(code, "lies far from the other ratings", settings)?;
    }
    Ok(bins::cut(&numbers, count))
}

/// Asks whether a number means no rating, unless the user has merged it with itself to say no.
fn doubt(number: f64, because: &str, settings: &ImportSettings) -> Result<()> {
    let code = number.to_string();
    if settings.merge.iter().any(|(_, to)| canonical(to) == code) {
        return Ok(());
    }
    let error = question(format!("{code} {because}. Does it mean no rating?"))
        .with_hint(format!("If so, add --missing {code}. If not, add --merge {code}={code}."));
    let merge = [&settings.merge[..], &[(code.clone(), code.clone())]].concat();
    Err(offer_missing(error, &code, settings)
        .offering(format!("{code} is a rating"), [("merge", serde_json::json!(merge))]))
}

/// Whether zeros seem to fill in for blanks: they are the commonest value, yet low ratings are rare.
fn is_zero_filled(numbers: &[(f64, u64)]) -> bool {
    let [(0.0, zeros), (_, lowest), ref higher @ ..] = *numbers else { return false };
    let peak = higher.iter().map(|value| value.1).max().unwrap_or(0);
    higher.len() > 2 && zeros > peak.max(3 * lowest) && peak > lowest + lowest / 4
}

fn ask_for_bins(numbers: &[(f64, u64)], settings: &ImportSettings) -> Error {
    let (count, low, high) =
        (grouped(numbers.len() as u64), numbers[0].0, numbers[numbers.len() - 1].0);
    let [low, high] = [low, high].map(bins::rounded);
    let mut error = question(format!(
        "The ratings take {count} different values from {low} to {high}, and a scale has at most \
         {MAX_LEVELS} even steps. Into how many bins of about equal size should they be cut?"
    ));
    for bins in [5, 3, 2, 10] {
        error = error.offering(format!("{bins} bins"), [("bins", bins.into())]);
    }
    if let Some(code) = bins::stray_code(numbers) {
        error = offer_missing(error, &code.to_string(), settings);
    }
    error.with_hint("Use --bins, as in --bins 5, or choose another column with --rating.")
}

fn too_many(count: usize) -> Error {
    let count = grouped(count as u64);
    too_large(format!(
        "The ratings take {count} different values, past the limit of {MAX_LEVELS} levels. \
         Choose another rating column, or merge some of them."
    ))
    .with_hint("Use --rating (it may be none), --columns or --merge.")
}
