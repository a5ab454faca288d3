//! From the texts in the rating cells to the levels of a scale.

mod bins;
mod checks;
mod codes;
mod missing;
mod number;
mod scale;
mod words;

pub use codes::is_usual_code;
pub use missing::Missing;
pub use number::{parse_amount, parse_number, parse_rating};
pub use scale::{Context, Levels};
pub use words::Word;

use super::interner::Interner;
use super::{Decimal, PreviewValue};
use crate::sort::{order_by, sorted};
use number::{decimal_mark, parse_grouped, step_in};

/// More values than this are no scale, and are spared the slow steps.
const MANY: usize = 1000;
/// The most values that a preview lists.
const SHOWN: usize = 100;

/// Text in lower case, with single spaces and straight apostrophes.
pub fn fold(text: &str) -> String {
    text.split_whitespace()
        .collect::<Vec<_>>()
        .join(" ")
        .to_lowercase()
        .replace(['’', '‘', '´'], "'")
}

/// One text for all spellings of a value: `4`, `4.0` and `4,0`, or `Agree` and `agree`.
pub fn canonical(text: &str) -> String {
    // An apostrophe keeps a spreadsheet from taking a sign for a formula.
    let text = text.trim().trim_start_matches('\'');
    let bare = Some(text.trim_end_matches('.')).filter(|bare| bare.ends_with(char::is_alphabetic));
    parse_rating(text).map_or_else(|| fold(bare.unwrap_or(text)), |number| number.to_string())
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
    decimal: Option<Decimal>,
    /// A number that could be thousands or a decimal, with its line.
    unclear: Option<(String, u64)>,
}

impl Values {
    pub fn new(
        texts: &Interner,
        spellings: &[Spelling],
        context: &Context,
        missing: &Missing,
    ) -> Self {
        let settings = context.settings;
        let mark = settings.decimal.map_or_else(
            || decimal_mark(&texts.iter().collect::<Vec<_>>()),
            |given| Ok(Some(given)),
        );
        let mut all = Self {
            keys: Interner::default(),
            values: Vec::new(),
            of_spelling: vec![0; texts.len()],
            decimal: mark.unwrap_or(None),
            unclear: mark.err().map(|at| (texts.get(at).into(), spellings[at].line)),
        };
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
            let (from, into) = (all.add(from), all.add(to));
            all.values[into].missing |= missing.has(to);
            let into = all.values[into].target;
            all.values
                .iter_mut()
                .filter(|value| value.target == from)
                .for_each(|v| v.target = into);
        }
        all.of_spelling.iter_mut().for_each(|at| *at = all.values[*at as usize].target as u32);
        if all.is_numeric() && !settings.categories && settings.order.is_empty() {
            all.drop_non_answers(context.labels);
        } else if few {
            all.place_words();
        }
        all
    }

    /// Gives texts their numbers, if those make a whole scale in which no step comes twice.
    fn number_steps(&mut self) {
        let rated = || {
            self.values.iter().filter(|value| !value.missing && value.word != Some(Word::NonAnswer))
        };
        let step = |value: &Value| value.number.or_else(|| Some(step_in(&value.name)?.0));
        let labels = || rated().filter_map(|value| Some(fold(step_in(&value.name)?.1)));
        let Some(first) = labels().next().filter(|_| self.len() <= MANY) else { return };
        let Some(steps) = rated().map(step).collect::<Option<Vec<f64>>>() else { return };
        let steps = sorted(steps, |&step| step);
        let whole = steps.len() > 2 && steps.array_windows().all(|&[a, b]| a + 1.0 == b);
        // "1 Democrat" and "Party 1" are names. A scale shows in bare numbers, a unit or its words.
        let bare = rated().any(|value| value.number.is_some());
        let unit = rated().all(|value| value.name.starts_with(char::is_numeric))
            && labels().all(|label| label.starts_with(&first) || first.starts_with(&label));
        let worded = labels().filter_map(|label| Word::find(&label)).count() > 1;
        if whole && (bare || unit || worded) {
            self.values.iter_mut().for_each(|value| value.number = step(value));
        }
    }

    /// On a scale of numbers, "Don't know" has no place, and nor has a code with that label.
    fn drop_non_answers(&mut self, labels: &[(f64, String)]) {
        for value in self.values.iter_mut().take(MANY) {
            let label = labels.iter().find(|label| Some(label.0) == value.number);
            let word = label.map_or(value.word, |label| Word::find(&fold(&label.1)));
            value.missing |= word == Some(Word::NonAnswer);
        }
    }

    /// Places the words that make a scale only beside each other.
    fn place_words(&mut self) {
        let is_step = |value: &Value| !matches!(value.word, Some(Word::Middle | Word::NonAnswer));
        let mut steps: Vec<usize> =
            self.rated().filter(|value| is_step(value.0)).map(|value| value.0.target).collect();
        steps.sort_unstable();
        steps.dedup();
        if steps.iter().all(|&at| matches!(self.values[at].word, Some(Word::Polar { .. }))) {
            return;
        }
        let texts: Vec<&str> = steps.iter().map(|&at| self.keys.get(at)).collect();
        for (word, at) in Word::find_together(&texts).into_iter().flatten().zip(steps) {
            self.values[at].word = Some(word);
        }
    }

    fn add(&mut self, text: &str) -> usize {
        let grouped = self.decimal.and_then(|decimal| parse_grouped(text, decimal));
        let key = grouped.map_or_else(|| canonical(text), |number| number.to_string());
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

    /// The number that a spelling stands for.
    pub fn number(&self, spelling: u32) -> Option<f64> {
        self.values[self.of_spelling[spelling as usize] as usize].number
    }

    /// Whether a spelling means no rating, itself or by what it is merged into.
    pub fn is_missing(&self, spelling: u32) -> bool {
        self.values[self.of_spelling[spelling as usize] as usize].missing
    }

    /// The values that stand for ratings, each as what it is merged into.
    fn rated(&self) -> impl Iterator<Item = (&Value, u64)> {
        let present = self.values.iter().filter(|value| !value.missing && value.count > 0);
        present
            .map(|value| (&self.values[value.target], value.count))
            .filter(|value| !value.0.missing)
    }

    /// Whether numbers are the rule, and words the exception.
    pub fn is_numeric(&self) -> bool {
        mostly_numbers(self.rated().map(|(value, count)| (value.number.is_some(), count)))
    }

    /// The values that are written out and mean no rating, with their counts.
    pub fn missing(&self) -> impl Iterator<Item = (&str, u64)> {
        let gone = |value: &&Value| value.missing || self.values[value.target].missing;
        let written = self
            .values
            .iter()
            .filter(gone)
            .filter(|value| value.count > 0 && !value.name.is_empty());
        written.map(|value| (&value.name[..], value.count))
    }

    /// The values that count as another, each with that other.
    pub fn merged(&self) -> impl Iterator<Item = [&str; 2]> {
        let moved = self
            .values
            .iter()
            .enumerate()
            .filter(|(at, value)| value.target != *at && value.count > 0);
        let pairs = moved.map(|(_, value)| [value, &self.values[value.target]]);
        pairs
            .filter(|pair| !pair[0].missing && !pair[1].missing)
            .map(|pair| pair.map(|value| &value.name[..]))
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
