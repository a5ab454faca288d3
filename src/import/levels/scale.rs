//! Puts the values in order as a scale.

use super::checks::{self, Numbers, offer_counts, offer_missing};
use super::{Values, Word, bins, canonical, codes};
use crate::import::names::Name;
use crate::import::vocabulary::Sense;
use crate::import::wording::{counted, listed, question, quoted};
use crate::import::{ImportSettings, Layout, Receipt};
use crate::network::{MAX_LEVELS, Scale, ScaleKind, fills_even_scale};
use crate::sort::sorted;
use crate::words::grouped;
use crate::{Error, Result};
use std::ops::Range;

/// More distinct numbers than this are a measurement, unless they are evenly spaced.
const FEW: usize = 32;

/// What is known of the ratings beyond their values.
pub struct Context<'a> {
    pub settings: &'a ImportSettings,
    /// The name of a long table's rating column.
    pub name: Name,
    /// The codes and labels that the file declares for the rating columns.
    pub labels: &'a [(f64, String)],
}

impl Context<'_> {
    pub fn hints(&self, sense: Sense) -> bool {
        self.name.hints(sense)
    }
}

/// A scale, each value's level on it, and the question that it leaves open.
pub struct Levels {
    pub scale: Scale,
    pub of_value: Vec<u8>,
    pub doubt: Option<Error>,
}

impl Values {
    /// The levels of the values whose `counts` are not 0. `full` says that every pair has a rating.
    pub fn levels(
        &self,
        counts: &[u64],
        full: bool,
        context: &Context,
        receipt: &mut Receipt,
    ) -> Result<Levels> {
        let settings = context.settings;
        let used: Vec<usize> = (0..self.len()).filter(|&at| counts[at] > 0).collect();
        let mut used = self.sorted(&used);
        let numbers: Option<Vec<(f64, u64)>> =
            used.iter().map(|&at| Some((self.values[at].number?, counts[at]))).collect();
        // Settings of format 1, which are unchecked, were asked this of a full wide table too.
        let watched = !settings.unchecked || full && receipt.layout == Layout::Wide;
        if watched && !settings.categories && numbers.as_deref().is_some_and(checks::is_zero_filled)
        {
            checks::doubt(0.0, "is the commonest value, though low ratings are rare", settings)?;
        }
        let checked = !(settings.categories || settings.unchecked) && settings.order.is_empty();
        let (scale, levels, doubt) = match (settings.bins, numbers) {
            (Some(bins), numbers) => {
                let (scale, levels) = binned(numbers, bins as usize, settings)?;
                let (bins, names) = (counted(scale.len() as u64, "bin"), scale.names.join(", "));
                receipt.steps.push(format!(
                    "The ratings were cut into {bins} of about equal size: {names}."
                ));
                (scale, levels, None)
            }
            (None, Some(numbers)) if is_continuous(&numbers) => {
                return Err(ask_for_bins(&numbers, receipt.layout, settings));
            }
            (None, _) if used.len() > MAX_LEVELS => return Err(too_many(used.len())),
            (None, numbers) => {
                let scale = self.named(&mut used, context, receipt)?;
                let doubt = match (&scale.kind, numbers) {
                    (ScaleKind::Numbers(_), Some(numbers)) => {
                        match codes::ask(&scale, &numbers, context) {
                            None if checked => {
                                checks::check_ends(&numbers, full, settings).map(|()| None)?
                            }
                            doubt => doubt,
                        }
                    }
                    (ScaleKind::Categories, _) if checked && used.len() > 1 => {
                        Some(self.ask_for_order(&used, settings))
                    }
                    _ => None,
                };
                (scale, (0..=u8::MAX).collect(), doubt)
            }
        };
        let mut of_value = vec![0; self.len()];
        used.iter().zip(levels).for_each(|(&at, level)| of_value[at] = level);
        Ok(Levels { scale, of_value, doubt })
    }

    fn ask_for_order(&self, used: &[usize], settings: &ImportSettings) -> Error {
        let values = || used.iter().map(|&at| &self.values[at]);
        let unknown: Vec<&str> =
            values().filter(|value| value.word.is_none()).map(|value| &value.name[..]).collect();
        let names = listed(values().map(|value| quoted(&value.name)));
        let mut error = question(format!("The answers {names} are on no scale that biscm knows. Do they have an order?"))
            .with_hint(
                "List them from the lowest with `order`, and mark any that is no answer with `missing`. \
                 If they have none, use `categories`.",
            );
        // Beside a plain yes and no, other words are mostly kinds of absence.
        let has = |wanted: &str| values().any(|value| value.word == Word::find(wanted));
        if has("yes") && has("no") && (1..=8).contains(&unknown.len()) {
            error = offer_missing(error, &unknown, settings);
        }
        error.offering("No, they are categories", [("categories", true.into())])
    }

    /// Makes each value a level, and leaves `used` in their order.
    fn named(
        &self,
        used: &mut Vec<usize>,
        context: &Context,
        receipt: &mut Receipt,
    ) -> Result<Scale> {
        let settings = context.settings;
        let known =
            used.iter().all(|&at| !matches!(self.values[at].word, None | Some(Word::Rung(None))));
        let mut order: Vec<String> = settings.order.iter().map(|text| canonical(text)).collect();
        // The labels of a data set are in the order of their codes.
        let declared: Vec<String> =
            context.labels.iter().map(|label| canonical(&label.1)).collect();
        let mut steps = 0..usize::MAX;
        if order.is_empty()
            && !known
            && used.iter().all(|&at| declared.iter().any(|key| key == self.keys.get(at)))
        {
            (order, steps) = (declared, steps_among(context.labels));
        }
        let place = |at: usize| order.iter().position(|key| key == self.keys.get(at));
        if let Some(&at) = used.iter().find(|&&at| !order.is_empty() && place(at).is_none()) {
            let name = quoted(&self.values[at].name);
            return Err(Error::setting(format!("The order of the levels leaves out {name}."))
                .with_hint("Add it to `order` or to `missing`.")
                .offering("Use the usual order", [("order", Vec::<String>::new().into())]));
        }
        *used = sorted(used.drain(..), |&at| place(at).unwrap_or(0) as f64);
        let values = || used.iter().map(|&at| &self.values[at]);
        let is_no_step = |at: usize| {
            self.values[at].word == Some(Word::NonAnswer)
                || place(at).is_some_and(|place| !steps.contains(&place))
        };
        let numbers: Option<Vec<f64>> = values().map(|value| value.number).collect();
        let signs: Vec<i8> = values().map(|value| value.word.map_or(0, Word::sign)).collect();
        let rungs = values().any(|value| matches!(value.word, Some(Word::Rung(_))));
        let kind = match numbers {
            _ if settings.categories => ScaleKind::Categories,
            Some(numbers) if numbers.is_sorted() => ScaleKind::Numbers(numbers),
            _ if known && signs.contains(&1) => ScaleKind::Worded(signs),
            _ if !settings.order.is_empty() && signs.contains(&1) && signs.contains(&-1) => {
                ScaleKind::Worded(signs)
            }
            _ if !order.is_empty() || known && rungs => ScaleKind::Ranked,
            _ => ScaleKind::Categories,
        };
        let names: Vec<String> = values().map(|value| value.name.clone()).collect();
        let all = || names.iter().map(|name| quoted(name));
        let non_answers = used
            .iter()
            .zip(1..)
            .filter(|level| is_no_step(*level.0))
            .map(|level| level.1)
            .collect();
        if kind == ScaleKind::Categories && names.len() > 1 {
            receipt.steps.push(format!(
                "The ratings were taken as categories in no order: {}.",
                listed(all())
            ));
        } else if !order.is_empty() {
            receipt.steps.push(format!(
                "The levels were put in the order {}.",
                all().collect::<Vec<_>>().join(", ")
            ));
        }
        for (name, _) in all().zip(&*used).filter(|level| is_no_step(*level.1)) {
            receipt.notes.push(format!("{name} is no step of the scale, and takes no side."));
        }
        Ok(Scale { names, kind, non_answers })
    }
}

/// The positions of the labels that are steps of a scale: the longest run of consecutive codes.
fn steps_among(labels: &[(f64, String)]) -> Range<usize> {
    // Negative codes are steps only on a scale that is centred on zero.
    let centred = labels.iter().map(|label| label.0).sum::<f64>() == 0.0;
    let mut end = 0;
    let runs = labels.chunk_by(|a, b| a.0 + 1.0 == b.0 && a.0 >= 0.0).map(|run| {
        end += run.len();
        end - run.len()..end
    });
    runs.max_by_key(Range::len).filter(|run| run.len() > 1 && !centred).unwrap_or(0..labels.len())
}

fn is_continuous(numbers: &Numbers) -> bool {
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
        checks::doubt(code, "lies far from the other ratings", settings)?;
    }
    Ok(bins::cut(&numbers, count))
}

fn ask_for_bins(numbers: &Numbers, layout: Layout, settings: &ImportSettings) -> Error {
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
        error = offer_missing(error, &[&code.to_string()], settings);
    }
    if low >= 0.0 && high > 100.0 {
        error = offer_counts(error);
    }
    if layout == Layout::Long {
        error = error.offering("None: each row is one link", [("rating", "none".into())]);
    }
    error
        .with_hint("Use `bins`, as in `bins` 5, or choose other columns. For counts, use `counts`.")
}

fn too_many(count: usize) -> Error {
    let count = grouped(count as u64);
    question(format!(
        "The ratings take {count} different values, past the limit of {MAX_LEVELS} levels. \
         Does another column hold the ratings?"
    ))
    .with_hint("Use `rating` (it may be none), `columns` or `merge`.")
}
