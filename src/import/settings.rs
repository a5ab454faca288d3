//! What the user can say about a file. Whatever is left unsaid is detected.

use crate::network::Layer;
use serde::{Deserialize, Serialize};

/// How the ratings are laid out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "snake_case")]
pub enum Layout {
    /// One rating to a row.
    #[default]
    Long,
    /// One user to a row, and one item to a column.
    Wide,
    /// A row lists one user's items, in its cells or within one cell.
    Lists,
}

impl Layout {
    pub(super) fn noun(self) -> &'static str {
        ["a long table", "a wide table", "lists"][self as usize]
    }
}

/// What makes a link of a count. A pair's counts are added up first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "snake_case")]
pub enum Counts {
    /// Any count above zero.
    Presence,
    /// A revealed comparative advantage of 1 or more.
    Rca,
    /// The values are ratings, whatever they look like.
    No,
}

/// The mark that starts a number's decimals. The other one parts its thousands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "snake_case")]
pub enum Decimal {
    /// As in 1,234.5.
    Point,
    /// As in 1.234,5.
    Comma,
}

/// Which of a pair's ratings stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "snake_case")]
pub enum Repeats {
    /// The last in the file or, given a time column, the latest.
    Last,
    /// The first in the file or, given a time column, the earliest.
    First,
}

/// What a blank id in a long table means.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "snake_case")]
pub enum BlankIds {
    /// The id above, as under a merged cell or in a pivot table.
    Above,
    /// The row is left out.
    Skip,
}

/// How to read a date such as 01/02/2026.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "snake_case")]
pub enum DateOrder {
    /// The day comes first.
    Dmy,
    /// The month comes first.
    Mdy,
}

/// How to read a file.
///
/// A column is given by its name or, failing that, by its number from 1. `#3` is always a number.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[serde(default, deny_unknown_fields)]
pub struct ImportSettings {
    /// The sheet of a workbook, or the file in a zip archive.
    pub sheet: Option<String>,
    /// The line that names the columns, or 0 if none does.
    pub header: Option<u32>,
    /// Long, wide or lists.
    pub layout: Option<Layout>,
    /// The columns that form a user's id. `none` numbers the rows.
    pub user: Vec<String>,
    /// The columns that form an item's id. In a wide table, this makes the rows the items.
    pub item: Vec<String>,
    /// A long table's rating column, or `none`.
    pub rating: Option<String>,
    /// The column that dates each rating, or `none`.
    pub time: Option<String>,
    /// The columns of a wide table's ratings, or of lists, by position, as in `2-17`, `7-` or `2,4-6`.
    pub columns: Option<String>,
    /// Conditions such as `COLUMN=VALUE` and `COLUMN<VALUE`. A row must meet all, but only one of
    /// the `=` on each column.
    #[serde(rename = "where")]
    pub conditions: Vec<String>,
    /// What a blank id means.
    pub blank_ids: Option<BlankIds>,
    /// Further values that mean no rating.
    pub missing: Vec<String>,
    /// Pairs of a value and the value that it counts as.
    pub merge: Vec<(String, String)>,
    /// The levels, lowest first.
    pub order: Vec<String>,
    /// Takes the values as categories in no order, whatever they look like.
    pub categories: bool,
    /// Cuts numbers into this many levels of about equal size.
    pub bins: Option<u32>,
    /// Which of a pair's ratings stands.
    pub repeats: Option<Repeats>,
    /// How to read dates.
    pub dates: Option<DateOrder>,
    /// Takes the values as counts.
    pub counts: Option<Counts>,
    /// How to read a number such as 1,250.
    pub decimal: Option<Decimal>,
    /// Runs the likeliest reading of the file even if a check speaks against it.
    pub unchecked: bool,
    /// The sheet of the names file.
    pub labels_sheet: Option<String>,
    /// Its column of ids.
    pub labels_id: Option<String>,
    /// Its column of names, or `none`.
    pub labels_name: Option<String>,
    /// The layer that it names.
    pub labels_layer: Option<Layer>,
}

impl ImportSettings {
    pub(super) fn has_counts(&self) -> bool {
        matches!(self.counts, Some(Counts::Presence | Counts::Rca))
    }
}

/// Writes a list as one command-line word. The inverse of [`split_list`].
pub fn join_list(values: &[String], separator: char) -> String {
    let escape =
        |value: &String| value.replace('\\', r"\\").replace(separator, &format!(r"\{separator}"));
    values.iter().map(escape).collect::<Vec<_>>().join(&separator.to_string())
}

/// Splits a command-line word at each `separator` that has no backslash before it.
///
/// ```
/// assert_eq!(biscm::import::split_list(r"No,Yes\, often", ','), ["No", "Yes, often"]);
/// ```
pub fn split_list(word: &str, separator: char) -> Vec<String> {
    let (mut values, mut value) = (Vec::new(), String::new());
    let mut letters = word.chars().peekable();
    while let Some(letter) = letters.next() {
        match letter {
            '\\' => value.push(letters.next_if(|&c| c == separator || c == '\\').unwrap_or('\\')),
            _ if letter == separator => values.push(std::mem::take(&mut value)),
            _ => value.push(letter),
        }
    }
    values.push(value);
    values
}

/// The largest input that is read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limits {
    /// Ratings, repeats included.
    pub ratings: u64,
    /// Bytes of text, once unpacked.
    pub bytes: u64,
}

impl Limits {
    /// What a browser tab can hold.
    pub const PAGE: Self = Self { ratings: 25_000_000, bytes: 1 << 30 };
    /// The limits of the command line.
    pub const NATIVE: Self = Self { ratings: 200_000_000, bytes: 32 << 30 };
}
