//! The first rows of a table, and what each column holds in them.

use super::interner::Interner;
use super::levels::{Missing, Word, fold, mostly_numbers, parse_rating};
use super::table::{MAX_COLUMNS, Row, SavedRow, Table, starts_comment};
use super::time::is_date;
use super::wording::{invalid, too_large};
use crate::Result;
use crate::sort::sorted;

pub const NESTED: &str =
    "This JSON has no rows. Save one object for each rating, in a list or as JSON Lines.";
/// The most rows that are looked at, comments aside.
pub const ROWS: usize = 1000;
const CELLS: usize = 200_000;
/// The most distinct values in a column that is taken for a scale.
const FEW: usize = 32;

/// The first rows that are not blank.
pub fn first_rows(table: &mut Table) -> Result<Vec<SavedRow>> {
    let (mut rows, mut counted, mut width) = (Vec::new(), 0, 0);
    table.scan(&mut |row| {
        if row.len() > MAX_COLUMNS {
            let message = format!(
                "This row is past the limit of {MAX_COLUMNS} columns. Save one rating to a row."
            );
            return Err(too_large(message).at_line(row.line));
        }
        if row.reach() > 0 {
            rows.push(row.save());
            counted += usize::from(!starts_comment(row.get(0)));
            width = width.max(row.len());
        }
        Ok(counted < ROWS && (rows.len() < 16 || rows.len() * width < CELLS))
    })?;
    if rows.is_empty() {
        let nested = table.keys().is_some();
        return Err(invalid(if nested { NESTED } else { "The file is empty." }));
    }
    Ok(rows)
}

/// What most of a column's cells are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Empty,
    Numbers,
    Dates,
    /// Words of a known scale, with its family.
    Words(Option<usize>),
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

pub fn profile(rows: &[Row], width: usize, missing: &Missing) -> Vec<Column> {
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
        let parsed: Vec<_> = column.values().map(|(text, n)| (parse_rating(text), n)).collect();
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
        let words: Vec<_> =
            few.filter_map(|(text, n)| Some((Word::find(&fold(text))?, n))).collect();
        if 2 * words.iter().map(|word| word.1).sum::<usize>() < self.filled {
            return Kind::Text;
        }
        let sided = words.iter().filter(|word| word.0.family().is_some());
        Kind::Words(sided.max_by_key(|word| word.1).and_then(|word| word.0.family()))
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
            kind => matches!(kind, Kind::Words(_)),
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

    fn pairs(&self, other: &Self) -> usize {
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

    /// Whether `key` fixes its value, as a film fixes its genre.
    pub fn follows(&self, key: &Self) -> bool {
        key.repeats() && self.pairs(key) == key.texts.len()
    }
}
