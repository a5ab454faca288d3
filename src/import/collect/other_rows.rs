//! Tells rows of data from blanks, comments, totals, footers and rows of the wrong shape.

use super::Collector;
use crate::import::Layout;
use crate::import::heading::is_comment;
use crate::import::levels::parse_rating;
use crate::import::names::{is_total, may_be_total};
use crate::import::table::Row;
use crate::import::wording::{counted, invalid};
use crate::network::MAX_LEVELS;
use crate::{Error, Result};

/// After so many rows, a value that none of them has is suspect.
const SETTLED: u64 = 8;

/// Rows of some kind: how many, and the line of the first.
#[derive(Clone, Copy, Default)]
pub struct Tally {
    pub rows: u64,
    pub line: u64,
}

impl Tally {
    pub fn add(&mut self, line: u64) {
        self.line = if self.rows == 0 { line } else { self.line };
        self.rows += 1;
    }

    pub fn note(self, what: &str) -> Option<String> {
        let place = if self.rows == 1 { "on" } else { "the first on" };
        let rows = counted(self.rows, "row");
        (self.rows > 0).then(|| format!("{what}: {rows}, {place} line {}.", self.line))
    }
}

impl Collector<'_> {
    /// Accounts for a row unless it is data.
    pub(super) fn is_data(&mut self, row: Row) -> Result<bool> {
        let (heading, reach) = (self.heading, row.reach());
        let again = || {
            heading.line > 0
                && heading.names.iter().zip(row.iter()).all(|(a, b)| a == b)
                && reach > 1
        };
        if reach == 0 {
            self.receipt.blank += 1;
            return Ok(false);
        } else if row.line <= heading.end {
            // The heading needs no note.
        } else if is_comment(row, heading.names.len()) || again() {
            self.comments.add(row.line);
        } else if heading.strict && self.is_note(row) {
            self.footer.add(row.line);
        } else if self.plan.layout != Layout::Lists && self.sums_up(row) {
            self.totals.add(row.line);
        } else if self.footer.rows > 0 {
            return Err(self.misshapen(1).at_line(self.footer.line));
        } else if heading.strict && (reach > heading.names.len() || self.is_shifted(row)) {
            return Err(self.misshapen(row.len()).at_line(row.line));
        } else {
            return Ok(true);
        }
        self.receipt.heading += 1;
        Ok(false)
    }

    fn misshapen(&self, cells: usize) -> Error {
        invalid(format!(
            "This row has {}, but the table has {} columns. Look for a stray or a missing \
             separator, and put text that holds one in quotes.",
            counted(cells as u64, "cell"),
            self.heading.names.len()
        ))
    }

    /// Whether a row is a line of prose, not of cells.
    fn is_note(&self, row: Row) -> bool {
        let prose = || row.get(0).contains(' ') && self.texts.find(row.get(0)).is_none();
        row.len() == 1
            && match self.plan.layout {
                Layout::Long => true,
                Layout::Wide => self.plan.ratings[0] == 0 && prose(),
                Layout::Lists => false,
            }
    }

    /// Whether a short row may lack a cell other than its last.
    fn is_shifted(&self, row: Row) -> bool {
        let last = row.get(row.len() - 1);
        let is_rating = || {
            self.texts.find(last).is_some() && self.ids.iter().all(|ids| ids.find(last).is_none())
        };
        row.len() < self.needed
            && match self.plan.layout {
                Layout::Long => is_rating(),
                Layout::Wide => self.heading.spaced && parse_rating(last).is_some(),
                Layout::Lists => false,
            }
    }

    /// Whether a row sums up those above it, by its label and by its values.
    fn sums_up(&self, row: Row) -> bool {
        let cells =
            || self.plan.ratings.iter().map(|&at| row.get(at)).filter(|cell| !cell.is_empty());
        let is_novel =
            |cell: &&str| self.texts.find(cell).is_none() && parse_rating(cell).is_some();
        let strange =
            || 2 * cells().filter(is_novel).count() > cells().count() && self.receipt.data > 0;
        let settled = self.receipt.data >= SETTLED && self.texts.len() <= MAX_LEVELS;
        if self.plan.layout == Layout::Long {
            let nameless = self.keys.iter().any(|key| row.get(key[0]).is_empty());
            return (nameless || settled && strange()) && row.iter().take(3).any(is_total);
        }
        let mut labels = row.iter().take(self.plan.ratings[0].max(1));
        let label = labels.find(|cell| {
            cell.starts_with(char::is_alphabetic) && !cell.ends_with(char::is_numeric)
        });
        label.filter(|label| may_be_total(label)).is_some_and(|label| {
            let follows = self.totals.rows > 0 && self.totals.line + self.totals.rows == row.line;
            follows
                || label.eq_ignore_ascii_case("total")
                || self.texts.len() > MAX_LEVELS && is_total(label)
                || strange() && (settled || is_total(label))
        })
    }
}
