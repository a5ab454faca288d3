//! Describes each column of the first rows, alone.

use super::interner::Interner;
use super::levels::{Missing, Word, fold, is_usual_code, mostly_numbers, parse_amount};
use super::table::Row;
use super::time::is_date;
use crate::sort::sorted;

/// The most distinct values in a column that is taken for a scale.
const FEW: usize = 32;

/// What most of a column's cells are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Empty,
    Numbers,
    Dates,
    /// Words of a known scale.
    Words,
    Text,
}

/// A column of the first rows.
pub struct Column {
    texts: Interner,
    /// Each text's count, or 0 if it means no rating.
    counts: Vec<usize>,
    /// Each row's text.
    cells: Vec<u32>,
    /// The distinct numbers with their counts, ascending.
    pub numbers: Vec<(f64, usize)>,
    /// The cells that hold a value.
    pub filled: usize,
    pub distinct: usize,
    pub kind: Kind,
}

pub fn describe(rows: &[Row], width: usize, missing: &Missing) -> Vec<Column> {
    (0..width).map(|at| Column::new(rows.iter().map(|row| row.get(at)), missing)).collect()
}

impl Column {
    fn new<'a>(cells: impl Iterator<Item = &'a str>, missing: &Missing) -> Self {
        let mut texts = Interner::default();
        let cells: Vec<u32> = cells.map(|cell| texts.intern(cell) as u32).collect();
        let mut counts = vec![0; texts.len()];
        cells.iter().for_each(|&text| counts[text as usize] += 1);
        texts.iter().zip(&mut counts).filter(|text| missing.has(text.0)).for_each(|t| *t.1 = 0);
        let (filled, distinct) = (counts.iter().sum(), counts.iter().filter(|&&n| n > 0).count());
        let (numbers, kind) = (Vec::new(), Kind::Empty);
        let mut column = Self { texts, counts, cells, numbers, filled, distinct, kind };
        let parsed: Vec<_> = column.values().map(|(text, n)| (parse_amount(text), n)).collect();
        let numbers = parsed.iter().filter_map(|&(number, n)| Some((number?, n)));
        column.numbers = sorted(numbers, |number| number.0);
        if mostly_numbers(parsed.iter().map(|&(number, n)| (number.is_some(), n as u64))) {
            column.kind = Kind::Numbers;
        } else if filled > 0 {
            column.kind = column.kind_of_text();
        }
        column
    }

    fn kind_of_text(&self) -> Kind {
        let dates = self.values().take(20).filter(|value| is_date(value.0)).count();
        if 2 * dates > self.distinct.min(20) {
            return Kind::Dates;
        }
        let few = self.values().filter(|_| self.distinct <= FEW);
        let known: usize =
            few.filter(|value| Word::find(&fold(value.0)).is_some()).map(|value| value.1).sum();
        if 2 * known < self.filled { Kind::Text } else { Kind::Words }
    }

    /// The distinct values, with their counts.
    pub fn values(&self) -> impl Iterator<Item = (&str, usize)> {
        self.texts.iter().zip(self.counts.iter().copied()).filter(|value| value.1 > 0)
    }

    pub fn count(&self, text: &str) -> usize {
        self.texts.find(text).map_or(0, |at| self.counts[at])
    }

    pub fn rows(&self) -> usize {
        self.cells.len()
    }

    /// Whether every row has a text of its own, but for a few.
    pub fn is_unique(&self) -> bool {
        self.texts.len() * 20 > self.rows() * 19
    }

    /// Whether its values come up again and again.
    pub fn repeats(&self) -> bool {
        self.distinct * 10 <= self.filled * 7
    }

    pub fn is_few(&self) -> bool {
        self.distinct <= FEW
    }

    /// Whether every row holds the same value. Among words, a stray answer or two may differ.
    pub fn is_constant(&self) -> bool {
        let commonest = self.counts.iter().max().unwrap_or(&0);
        let others = if self.kind == Kind::Numbers { 0 } else { self.rows() / 30 };
        self.rows() >= 10 && commonest + others >= self.rows()
    }

    /// Whether its numbers are few, and either recur or are as small as a scale's.
    pub fn has_steps(&self) -> bool {
        let small = |&(number, _): &(f64, usize)| {
            number.abs() <= 12.0 && (2.0 * number).fract() == 0.0 || is_usual_code(number)
        };
        self.is_few() && (self.repeats() || self.numbers.iter().all(small))
    }

    /// Whether a row holds a value other than 0.
    pub fn marks(&self, row: usize) -> bool {
        let text = self.cells[row] as usize;
        self.counts[text] > 0 && !matches!(self.texts.get(text), "0" | "0.0")
    }

    /// The first of its values that is no number.
    pub fn first_word(&self) -> &str {
        self.values().map(|value| value.0).find(|text| parse_amount(text).is_none()).unwrap_or("")
    }

    /// Whether it holds few values, each of them often.
    pub fn is_closed(&self) -> bool {
        self.distinct <= FEW && self.distinct * 3 <= self.filled
    }

    pub fn is_whole(&self) -> bool {
        self.numbers.iter().all(|number| number.0.fract() == 0.0)
    }

    /// The middle one of its numbers' sizes.
    pub fn typical(&self) -> f64 {
        let mut left = self.numbers.iter().map(|number| number.1).sum::<usize>() / 2;
        let passes =
            |number: &&(f64, usize)| left.checked_sub(number.1).map(|rest| left = rest).is_none();
        self.numbers.iter().find(passes).map_or(0.0, |number| number.0.abs())
    }

    /// Whether its values could be the levels of a scale.
    pub fn is_scale(&self) -> bool {
        match self.kind {
            Kind::Numbers => self.distinct <= FEW && self.typical() <= 100.0,
            kind => kind == Kind::Words,
        }
    }

    /// Whether it holds dates, or seconds or milliseconds since 1970.
    pub fn is_time(&self) -> bool {
        let since_1970 =
            [1.0, 1e3].iter().any(|unit| (5e8..4e9).contains(&(self.typical() / unit)));
        self.kind == Kind::Dates || self.kind == Kind::Numbers && since_1970
    }

    /// Whether it numbers the rows: whole numbers that rise from each row to the next.
    pub fn counts_rows(&self) -> bool {
        let numbers = self.values().filter_map(|value| value.0.parse::<u64>().ok());
        self.kind == Kind::Numbers && self.is_unique() && self.is_whole() && numbers.is_sorted()
    }

    /// Whether equal values stand together, as in a file that is sorted by it.
    pub fn is_grouped(&self) -> bool {
        self.cells.chunk_by(|a, b| a == b).count() == self.texts.len()
    }

    /// Whether it says the same as `other` in every row, in the same texts or in others.
    pub fn recodes(&self, other: &Self) -> bool {
        self.distinct > 2 && self.repeats() && self.cells == other.cells
    }

    /// The number of distinct pairs of values.
    pub fn pairs(&self, other: &Self) -> usize {
        let (mut seen, width) =
            (vec![false; self.texts.len() * other.texts.len()], other.texts.len());
        let places =
            self.cells.iter().zip(&other.cells).map(|(&a, &b)| a as usize * width + b as usize);
        places.filter(|&at| !std::mem::replace(&mut seen[at], true)).count()
    }

    /// Whether the two columns together tell nearly all rows apart.
    pub fn is_key_with(&self, other: &Self) -> bool {
        self.pairs(other) * 10 >= self.rows() * 9
    }

    /// Whether pairs of the two columns repeat far less often than chance would have them.
    pub fn avoids_repeats_with(&self, other: &Self) -> bool {
        let matches = |column: &Self| {
            column.counts.iter().map(|&n| n * n.saturating_sub(1) / 2).sum::<usize>() as f64
        };
        let rows = self.rows() as f64;
        let expected = matches(self) * matches(other) / (rows * (rows - 1.0) / 2.0);
        expected >= 5.0 && 10.0 * (self.rows() - self.pairs(other)) as f64 <= expected
    }

    /// Whether rows with the same `key` hold the same value, where they hold one.
    pub fn is_fixed_by(&self, key: &Self) -> bool {
        self.changes_within(key).0 == 0
    }

    /// Whether `key` recurs, and all but fixes its value, as a film fixes its genre.
    pub fn follows(&self, key: &Self) -> bool {
        let (changes, chances) = self.changes_within(key);
        // A column that is nearly always the same would seem to follow anything.
        let others = self.filled - self.counts.iter().max().unwrap_or(&0);
        key.repeats() && (changes == 0 || 30 * changes * self.filled <= chances * others)
    }

    /// How many cells differ from the first with their `key`, and how many have such a first.
    fn changes_within(&self, key: &Self) -> (usize, usize) {
        let (mut firsts, mut changes, mut chances) = (vec![None; key.texts.len()], 0, 0);
        for (&own, &key) in
            self.cells.iter().zip(&key.cells).filter(|cell| self.counts[*cell.0 as usize] > 0)
        {
            chances += usize::from(firsts[key as usize].is_some());
            changes += usize::from(*firsts[key as usize].get_or_insert(own) != own);
        }
        (changes, chances)
    }
}

/// Whether many rows fill all these columns, and none of those holds a value twice, as ranks do.
pub fn are_ranks(columns: &[Column]) -> bool {
    let mut full =
        (0..columns[0].rows()).filter(|&row| columns.iter().all(|column| column.marks(row)));
    let differ = |row: usize| {
        let mut seen = Interner::default();
        columns.iter().all(|column| seen.insert(column.texts.get(column.cells[row] as usize)))
    };
    full.clone().nth(20).is_some() && full.all(differ)
}
