//! The first rows of a table.

use super::table::{MAX_COLUMNS, SavedRow, Table, starts_comment};
use super::wording::{invalid, too_large};
use crate::Result;

pub const NESTED: &str =
    "This JSON has no rows. Save one object for each rating, in a list or as JSON Lines.";
/// The most rows that are looked at, comments aside.
pub const ROWS: usize = 1000;
const CELLS: usize = 200_000;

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
