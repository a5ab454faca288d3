//! The account of what became of every row.

use super::Layout;
use crate::words::grouped;
use serde::{Deserialize, Serialize};
use std::fmt;

/// How a file was read. It holds no user's id.
///
/// `rows = heading + blank + filtered + data`. A long table has one entry to a data row, and a
/// wide table one for each of its rating columns. Entries are `kept`, `missing` or `repeated`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Receipt {
    /// The file's form in words, such as "comma-separated UTF-8 text".
    pub format: String,
    /// Long or wide.
    pub layout: Layout,
    /// Where the users, items and ratings came from, and which columns were left out.
    pub columns: Vec<String>,
    /// All rows.
    pub rows: u64,
    /// Header, title, comment and footer rows.
    pub heading: u64,
    /// Rows with nothing in them.
    pub blank: u64,
    /// Rows that a condition left out.
    pub filtered: u64,
    /// The other rows.
    pub data: u64,
    /// The ratings of the network.
    pub kept: u64,
    /// Entries with no rating, or no id.
    pub missing: u64,
    /// Entries that another rating of the same pair stands for.
    pub repeated: u64,
    /// Anything else that the user should know, as sentences.
    pub notes: Vec<String>,
}

impl fmt::Display for Receipt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (layout, entries) = match self.layout {
            Layout::Long => ("long", "Ratings"),
            Layout::Wide => ("wide", "Cells"),
        };
        writeln!(f, "Read a {layout} table from {}.", self.format)?;
        writeln!(f, "{}", self.columns.join(" "))?;
        let Self { rows, heading, blank, filtered, data, kept, missing, repeated, .. } = *self;
        let [rows, heading, blank, data, kept, missing, repeated] =
            [rows, heading, blank, data, kept, missing, repeated].map(grouped);
        write!(f, "Rows: {rows} ({data} of data, {heading} of headings or notes, {blank} blank")?;
        if filtered > 0 {
            write!(f, ", {} filtered out", grouped(filtered))?;
        }
        write!(f, ").\n{entries}: {kept} kept, {missing} missing, {repeated} repeated.")?;
        self.notes.iter().try_for_each(|note| write!(f, "\n{note}"))
    }
}
