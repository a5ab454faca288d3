//! From the texts in the rating cells to the levels of a scale.

mod bins;
mod missing;
mod number;
mod scale;
mod words;

pub use missing::Missing;
pub use number::{parse_number, parse_rating};
pub use words::Word;

use super::interner::Interner;
use super::wording::{invalid, quoted};
use super::{ImportSettings, PreviewValue};
use crate::sort::{order_by, sorted};
use crate::{Error, Result};
use number::step_in;

/// More values than this are no scale, and are spared the slow steps.
const MANY: usize = 1000;
/// The most values that a preview lists.
const SHOWN: usize = 100;

/// Text in lower case, with single spaces.
pub fn fold(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ").to_lowercase()
}

/// One text for all spellings of a value: `4`, `4.0` and `4,0`, or `Agree` and `agree`.
pub fn canonical(text: &str) -> String {
    let bare = Some(text.trim_end().trim_end_matches('.'))
        .filter(|bare| bare.ends_with(char::is_alphabetic));
    parse_rating(text.trim())
        .map_or_else(|| fold(bare.unwrap_or(text)), |number| number.to_string())
}

/// A text that stands in rating cells.
pub struct Spelling {
    pub count: u64,
    /// The first line that has it.
    pub line: u64,
    pub missing: bool,
}

/// A value with all its spellings.
struct Value {
    /// A number as it is usually written, or else the commonest spelling.
    name: String,
    number: Option<f64>,
    word: Option<Word>,
    count: u64,
    line: u64,
    missing: bool,
    /// The value that it counts as: itself, unless it is merged.
    target: usize,
}

/// The distinct values of the rating cells.
pub struct Values {
    keys: Interner,
    values: Vec<Value>,
    /// Each spelling's value, after merging.
    pub of_spelling: Vec<u32>,
    /// A number that could be thousands or a decimal, with its line.
    unclear: Option<(String, u64)>,
}

impl Values {
    pub fn new(texts: &Interner, spellings: &[Spelling], settings: &ImportSettings) -> Self {
        let (keys, unclear) = (Interner::default(), unclear_number(texts, spellings));
        let mut all = Self { keys, values: Vec::new(), of_spelling: vec![0; texts.len()], unclear };
        // Among a few spellings the alphabet breaks ties, so that the order of the rows never does.
        let few = texts.len() <= MANY;
        let commonest = |id: usize| (!spellings[id].count, few.then(|| texts.get(id)));
        for id in order_by(texts.len(), &|a, b| commonest(a).cmp(&commonest(b))) {
            let (spelling, at) = (&spellings[id], all.add(texts.get(id)));
            let value = &mut all.values[at];
            value.count += spelling.count;
            value.line = value.line.min(spelling.line);
            value.missing = spelling.missing;
            all.of_spelling[id] = at as u32;
        }
        all.number_steps();
        for (from, to) in &settings.merge {
            let (from, to) = (all.add(from), all.add(to));
            let to = all.values[to].target;
            all.values.iter_mut().filter(|value| value.target == from).for_each(|v| v.target = to);
        }
        all.of_spelling.iter_mut().for_each(|at| *at = all.values[*at as usize].target as u32);
        all
    }

    /// Gives texts their numbers, if those make a whole scale in which no step comes twice.
    fn number_steps(&mut self) {
        let rated = || self.values.iter().filter(|value| !value.missing);
        let step = |value: &Value| value.number.or_else(|| Some(step_in(&value.name)?.0));
        let labels = || rated().filter_map(|value| Some(fold(step_in(&value.name)?.1)));
        let Some(first) = labels().next().filter(|_| self.len() <= MANY) else { return };
        let Some(steps) = rated().map(step).collect::<Option<Vec<f64>>>() else { return };
        let steps = sorted(steps, |&step| step);
        let whole = steps.len() > 2 && steps.windows(2).all(|pair| pair[0] + 1.0 == pair[1]);
        // "1 Democrat" and "Party 1" are names. A scale shows in bare numbers, a unit or its words.
        let bare = rated().any(|value| value.number.is_some());
        let unit = rated().all(|value| value.name.starts_with(char::is_numeric))
            && labels().all(|label| label.starts_with(&first) || first.starts_with(&label));
        let worded = labels().filter_map(|label| Word::find(&label)?.family()).count() > 1;
        if whole && (bare || unit || worded) {
            self.values.iter_mut().for_each(|value| value.number = step(value));
        }
    }

    fn add(&mut self, text: &str) -> usize {
        let key = canonical(text);
        let target = self.keys.intern(&key);
        if target == self.values.len() {
            let number = parse_number(&key);
            let word = (target < MANY).then(|| Word::find(&key)).flatten();
            let name = if number.is_some() { key } else { text.trim().into() };
            let (count, line, missing) = (0, u64::MAX, false);
            self.values.push(Value { name, number, word, count, line, missing, target });
        }
        target
    }

    pub fn len(&self) -> usize {
        self.values.len()
    }

    /// The values that stand for ratings, each as what it is merged into.
    fn rated(&self) -> impl Iterator<Item = (&Value, u64)> {
        let rated = self.values.iter().filter(|value| !value.missing && value.count > 0);
        rated.map(|value| (&self.values[value.target], value.count))
    }

    /// Whether numbers are the rule, and words the exception.
    pub fn is_numeric(&self) -> bool {
        mostly_numbers(self.rated().map(|(value, count)| (value.number.is_some(), count)))
    }

    /// Refuses a word among numbers, or a rare unknown word on a worded scale.
    pub fn check(&self, settings: &ImportSettings) -> Result<()> {
        if settings.categories || !settings.order.is_empty() {
            return Ok(());
        }
        let total: u64 = self.rated().map(|value| value.1).sum();
        let numeric = self.is_numeric();
        let odd = |v: &Value| if numeric { v.number.is_none() } else { v.word.is_none() };
        let odd = || self.rated().filter(move |value| odd(value.0));
        let share = odd().map(|value| value.1).sum::<u64>() as f64 / total as f64;
        let Some((first, _)) = odd().min_by_key(|value| value.0.line) else {
            return self.unclear.as_ref().map_or(Ok(()), |(text, line)| {
                let message =
                    "could be a decimal or thousands. Save it with no thousands separator.";
                Err(invalid(format!("The rating {} {message}", quoted(text))).at_line(*line))
            });
        };
        if !numeric && (share > 0.05 || self.rated().count() - odd().count() < 2) {
            return Ok(());
        }
        let fault = if numeric { "a number, as the others are" } else { "on the others' scale" };
        let error = invalid(format!("The rating {} is not {fault}.", quoted(&first.name)))
            .with_hint("Correct it, or use --missing, --merge, --order or --categories.");
        let line = Some(first.line).filter(|&line| line < u64::MAX);
        Err(offer_missing(Error { line, ..error }, &first.name, settings)
            .offering("The ratings are categories", [("categories", true.into())]))
    }

    /// The commonest values in order, and the number of all.
    pub fn preview(&self) -> (Vec<PreviewValue>, u64) {
        let mut shown: Vec<usize> =
            (0..self.len()).filter(|&at| self.values[at].count > 0).collect();
        let distinct = shown.len() as u64;
        shown.truncate(SHOWN);

        let show = |at: usize| {
            let Value { ref name, count, missing, target, .. } = self.values[at];
            let merged = (target != at).then(|| self.values[target].name.clone());
            PreviewValue { text: name.clone(), count, missing, merged }
        };
        (self.sorted(&shown).into_iter().map(show).collect(), distinct)
    }

    /// Numbers by size, then known words by rank, then the rest by name.
    fn sorted(&self, positions: &[usize]) -> Vec<usize> {
        let number = |at: &usize| self.values[*at].number;
        if positions.iter().all(|at| number(at).is_some()) {
            return sorted(positions.iter().copied(), |at| number(at).unwrap_or(0.0));
        }
        let key = |place: usize| {
            let value = &self.values[positions[place]];
            let rank = value.word.map_or(i8::MAX, Word::rank);
            (value.number.unwrap_or(f64::INFINITY), (rank, self.keys.get(positions[place])))
        };
        let compare = |a, b| key(a).0.total_cmp(&key(b).0).then_with(|| key(a).1.cmp(&key(b).1));
        order_by(positions.len(), &compare).map(|place| positions[place]).collect()
    }
}

/// Whether numbers fill half the cells, or make two thirds of the distinct values.
pub fn mostly_numbers(values: impl Iterator<Item = (bool, u64)>) -> bool {
    let (mut cells, mut distinct) = ([0; 2], [0; 2]);
    for (is_number, count) in values {
        cells[usize::from(is_number)] += count;
        distinct[usize::from(is_number)] += 1;
    }
    cells[1] > 0 && (cells[1] >= cells[0] || distinct[1] >= 2 * distinct[0])
}

fn offer_missing(error: Error, value: &str, settings: &ImportSettings) -> Error {
    let missing = [&settings.missing[..], &[value.into()]].concat();
    error.offering(format!("{} means no rating", quoted(value)), [("missing", missing.into())])
}

/// The first number like `1,250`, if all fractions are like it and whole hundreds stand beside
/// them.
fn unclear_number(texts: &Interner, spellings: &[Spelling]) -> Option<(String, u64)> {
    let rated = || texts.iter().zip(spellings).filter(|(_, spelling)| !spelling.missing);
    let fractions = || rated().filter(|(text, _)| text.contains([',', '.']));
    let hundreds = rated().any(|(text, _)| text.len() == 3 && text.parse::<u32>().is_ok());
    let unclear = hundreds && fractions().all(|(text, _)| number::may_be_thousands(text));
    fractions().next().filter(|_| unclear).map(|(text, spelling)| (text.into(), spelling.line))
}
