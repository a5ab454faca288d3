//! The account of what became of every row.

use super::{Layout, NamesMatch};
use crate::words::grouped;
use serde::{Deserialize, Serialize};
use std::fmt;

/// How a file was read.
///
/// `rows = heading + blank + filtered + data`. A long table has one entry to a data row, and a
/// wide table one for each of its rating columns, and a list one for each item.
/// Entries are `kept`, `missing` or `repeated`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
pub struct Receipt {
    /// The file's form in words, such as "comma-separated UTF-8 text".
    pub format: String,
    /// How the file was read, in one line.
    pub headline: String,
    /// Long, wide or lists.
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
    /// Every step that changed the data, as sentences for a methods section.
    pub steps: Vec<String>,
    /// How a names file was matched to the ids.
    pub names: Option<NamesMatch>,
}

impl Receipt {
    /// The receipt without its sentences, which may quote a user's id from a condition or a header.
    pub fn anonymous(&self) -> Self {
        let (headline, columns, notes, steps, names) = Default::default();
        Self { headline, columns, notes, steps, names, format: self.format.clone(), ..*self }
    }

    /// Records a step that the user may not expect, and so is a note as well.
    pub(super) fn step(&mut self, sentence: String) {
        self.notes.push(sentence.clone());
        self.steps.push(sentence);
    }
}

impl fmt::Display for Receipt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let entries = if self.layout == Layout::Wide { "Cells" } else { "Ratings" };
        writeln!(f, "Read {} from {}.", self.layout.noun(), self.format)?;
        writeln!(f, "{}", self.columns.join(" "))?;
        let Self { rows, heading, blank, filtered, data, kept, missing, repeated, .. } = *self;
        let [rows, heading, blank, data, kept, missing, repeated] =
            [rows, heading, blank, data, kept, missing, repeated].map(grouped);
        write!(f, "Rows: {rows} ({data} of data, {heading} of headings or notes, {blank} blank")?;
        if filtered > 0 {
            write!(f, ", {} filtered out", grouped(filtered))?;
        }
        write!(f, ").\n{entries}: {kept} kept, {missing} missing, {repeated} repeated.")?;
        let names = self.names.iter().map(|names| &names.sentence);
        self.notes.iter().chain(names).try_for_each(|note| write!(f, "\n{note}"))
    }
}
