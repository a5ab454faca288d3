//! Tells the rows that name the columns from titles and from data.

use super::is_comment;
use crate::import::column::{Column, Kind};
use crate::import::interner::Interner;
use crate::import::levels::{Missing, Word, fold, parse_amount, parse_number};
use crate::import::names::Name;
use crate::import::sample::ROWS;
use crate::import::table::Row;
use crate::import::time::is_date;

/// The most rows of titles and notes above a header, comments aside.
const PREAMBLE: usize = 30;

/// The commonest number of cells in a row.
pub fn usual_width(rows: &[Row]) -> usize {
    let plain = rows.iter().filter(|&&row| !is_comment(row, row.len()));
    let mut widths: Vec<usize> = plain.map(Row::len).collect();
    widths.sort_unstable();
    widths.chunk_by(|a, b| a == b).max_by_key(|run| run.len()).map_or(1, |run| run[0])
}

/// The first row, comment or not, that names two of user, item and rating.
pub fn named_header<'a>(rows: &[Row<'a>], width: usize) -> Option<Row<'a>> {
    let is_data = |row: &Row| {
        !is_comment(*row, width)
            && row.reach() >= width.min(3)
            && row.iter().any(|cell| parse_number(cell).is_some())
    };
    let names_roles = |row: &&Row| {
        let names: Vec<Name> = row.iter().take(40).map(Name::new).collect();
        let roles = [Name::user, Name::item, Name::rating];
        let named = roles.iter().filter(|role| names.iter().any(|name| role(name).is_some()));
        let fits = !is_comment(**row, width) || row.len().abs_diff(width) <= 1;
        fits && row.len() + 1 >= width && named.count() >= 2
    };
    let comments = rows.iter().take_while(|&&row| is_comment(row, width)).count();
    let above_data = rows.iter().skip(comments.saturating_sub(2)).take_while(|row| !is_data(row));
    let mut found = above_data.take(PREAMBLE).filter(names_roles);
    let first = found.next()?;
    // A comment that describes the columns yields to a header below it.
    let plain = || found.find(|row| !is_comment(**row, width));
    let named =
        *Some(first).filter(|row| !is_comment(**row, width)).or_else(plain).unwrap_or(first);
    // The wordings of a survey stand under its header, and may well speak of films and ratings.
    let above = rows.iter().take_while(|row| row.line < named.line).last();
    let is_full = |row: &&Row| {
        width > 4
            && row.filled().count() >= named.filled().count().max(width - 1)
            && !is_comment(**row, width)
    };
    Some(above.filter(is_full).copied().unwrap_or(named))
}

/// Whether the rows start with a name that the header leaves out, as R writes them.
pub fn has_row_names(header: Row, rows: &[Row]) -> bool {
    let mut names = Interner::default();
    // Below a user's column, only numbers can be row names: a stray comma is likelier than text.
    let keyed = Name::new(header.get(0)).user().is_some();
    let is_name = |cell: &str| !keyed || parse_number(cell).is_some();
    rows.iter()
        .all(|row| row.len() > header.len() && is_name(row.get(0)) && names.insert(row.get(0)))
}

/// The count of entries, if the first row gives the numbers of users, items and entries.
pub fn size_line(body: &[Row]) -> Option<u64> {
    let whole = |row: &Row, at: usize| row.get(at).parse::<u64>().ok();
    let (top, rest) =
        body.split_first().filter(|rows| rows.0.reach() == 3 && rows.1.len() >= 10)?;
    let [users, items, entries] = [whole(top, 0)?, whole(top, 1)?, whole(top, 2)?];
    let within = |row: &Row| {
        let small = parse_number(row.get(2)).is_none_or(|value| 2.0 * value < entries as f64);
        whole(row, 0).is_some_and(|user| user <= users)
            && whole(row, 1).is_some_and(|item| item <= items)
            && small
    };
    let sampled = rest.len() as u64;
    let fits = entries == sampled || entries > sampled && body.len() >= ROWS;
    (fits && entries <= users.saturating_mul(items) && rest.iter().all(within)).then_some(entries)
}

/// Tells headers from data by how a row differs from the rest.
pub struct HeaderTest<'a> {
    pub columns: Vec<Column>,
    pub missing: &'a Missing,
}

impl HeaderTest<'_> {
    /// Whether a row reaches across the table, as a title does not.
    pub fn spans(&self, row: &Row, body: &[Row]) -> bool {
        let middle = &body[body.len() / 2..];
        let least = middle.iter().take(20).map(|row| row.filled().count()).min().unwrap_or(0);
        let (odd, usual) = self.weigh(row);
        let corner = usize::from(row.get(0).is_empty() && row.reach() == self.columns.len());
        row.filled().count() + corner >= least.clamp(2, 3) || row.reach() > 1 && usual > odd
    }

    /// The fullest of the leading rows that are unlike the data.
    pub fn header<'a>(&self, rows: &[Row<'a>]) -> Option<Row<'a>> {
        let unlike = |row: &&Row| row.reach() < 2 || self.is_header(row);
        let leading: Vec<&Row> = rows.iter().take(PREAMBLE).take_while(unlike).collect();
        // A blank line parts a title from the table, and a survey's first row names its groups.
        let gap = leading.windows(2).rposition(|pair| {
            let [above, below] = [pair[0], pair[1]].map(|row| row.filled().count());
            pair[1].line > pair[0].line + 1 && (above < below || above == below && above <= 4)
        });
        let leading = &leading[gap.map_or(0, |at| at + 1)..];
        let reach = leading.iter().map(|row| row.reach()).max()?;
        let full = |row: &&&Row| {
            row.reach() == reach || row.filled().count() > 2 && row.reach() > row.filled().count()
        };
        leading.iter().find(full).map(|row| **row)
    }

    fn is_header(&self, row: &Row) -> bool {
        let (odd, usual) = self.weigh(row);
        let (first, top) = (Name::new(row.get(0)), &self.columns[0]);
        let named = first.user().or(first.item()).is_some() || first.is_id() || first.is_time();
        let corner = match row.get(0) {
            "" => top.filled + 1 == top.rows() && row.filled().count() + 1 == row.reach(),
            cell => named && top.count(cell) == 1 && !cell.contains(|c: char| c.is_ascii_digit()),
        };
        let counts =
            |from: usize| row.filled().zip(from..).all(|(cell, at)| cell.parse() == Ok(at));
        let worded = self.columns.iter().any(|column| column.kind == Kind::Text);
        let numbered = counts(0) && (row.reach() > 3 || worded) || counts(1) && row.reach() > 7;
        odd > usual
            || corner
                && (odd > 0 || row.reach() > 3 || first.user().is_some_and(|name| name.tier == 3))
            || numbered
    }

    pub fn continues_header(&self, header: &Row, row: &Row) -> bool {
        let (odd, usual) = self.weigh(row);
        let index = row.reach() == 1 && Name::new(row.get(0)).user().is_some();
        let worded = row.filled().all(|cell| parse_number(cell).is_none());
        // Under a name that spans several columns, the second row names each. It leaves the id blank.
        let spanned = || (1..row.reach()).filter(|&at| header.get(at).is_empty());
        let keyed = self.columns[0].filled + 1 == self.columns[0].rows();
        let parts = spanned().count() > 1
            && spanned().all(|at| !row.get(at).is_empty())
            && row.get(0).is_empty()
            && keyed;
        index || parts || row.get(0).contains("ImportId") || worded && odd >= 2 && odd > 2 * usual
    }

    /// How many of a row's cells are out of place in their columns, and how many at home.
    fn weigh(&self, row: &Row) -> (usize, usize) {
        let cells = row.iter().zip(&self.columns).filter(|(cell, _)| !self.missing.has(cell));
        let verdicts: Vec<bool> = cells.filter_map(|(cell, of)| self.belongs(cell, of)).collect();
        let usual = verdicts.iter().filter(|&&belongs| belongs).count();
        (verdicts.len() - usual, usual)
    }

    fn belongs(&self, cell: &str, column: &Column) -> Option<bool> {
        let has_digit = |text: &str| text.contains(|letter: char| letter.is_ascii_digit());
        let alone = column.count(cell) <= 1;
        let lone_values = || column.values().filter(|value| value.1 == 1).count();
        match column.kind {
            Kind::Numbers => match parse_amount(cell) {
                Some(number) if self.columns.len() > 4 && alone && column.is_scale() => {
                    let sparse = column.filled * 2 < column.rows();
                    Some(number.abs() <= 10.0 || !sparse && !column.is_closed())
                }
                number => Some(number.is_some()),
            },
            Kind::Dates => Some(is_date(cell)),
            Kind::Words => Some(Word::find(&fold(cell)).is_some() || column.count(cell) > 3),
            _ if !alone => Some(true),
            _ if column.filled == 1 => (self.columns.len() > 4).then_some(false),
            _ if column.values().all(|(text, _)| text == cell || has_digit(text)) => {
                Some(has_digit(cell))
            }
            _ => (column.is_closed() && lone_values() <= 3).then_some(false),
        }
    }
}
