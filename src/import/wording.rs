//! The pieces that the importer's messages share.

use crate::words::grouped;
use crate::{Error, ErrorKind};

/// The file is not a table of ratings.
pub(super) fn invalid(message: impl Into<String>) -> Error {
    Error::new(ErrorKind::Input, message)
}

/// The file can be read in more than one way.
pub(super) fn question(message: impl Into<String>) -> Error {
    Error::new(ErrorKind::Question, message)
}

/// The file is past a limit.
pub(super) fn too_large(message: impl Into<String>) -> Error {
    Error::new(ErrorKind::Limit, message)
}

/// Reading or unpacking failed.
pub(super) fn damaged(cause: impl Into<Box<dyn std::error::Error + Send + Sync>>) -> Error {
    let cause = cause.into();
    invalid(format!("The file cannot be read, and may be damaged or cut short: {cause}."))
        .with_cause(cause)
}

/// A workbook's formulas have no values.
pub(super) fn uncalculated() -> Error {
    invalid(
        "The workbook's formulas were saved without their results. Open it in a spreadsheet \
         program, and save it again.",
    )
}

impl Error {
    /// Adds an answer that changes import settings.
    pub(super) fn offering<const N: usize>(
        self,
        label: impl Into<String>,
        changes: [(&str, serde_json::Value); N],
    ) -> Self {
        let import: serde_json::Map<_, _> =
            changes.into_iter().map(|(key, value)| (key.to_string(), value)).collect();
        self.with_choice(label, serde_json::json!({ "import": import }))
    }
}

/// The user's text in quotation marks, shortened and without control characters.
pub(super) fn quoted(text: &str) -> String {
    let mut letters = text.chars().map(|letter| if letter.is_control() { ' ' } else { letter });
    let start: String = letters.by_ref().take(60).collect();
    format!("\"{start}{}\"", if letters.next().is_some() { "…" } else { "" })
}

/// The first few of a list, and how many more there are.
pub(super) fn listed(parts: impl IntoIterator<Item = String>) -> String {
    let parts: &mut dyn Iterator<Item = String> = &mut parts.into_iter();
    let start = parts.take(8).collect::<Vec<_>>().join(", ");
    match parts.count() {
        0 => start,
        more => format!("{start} and {more} more"),
    }
}

/// A number with its noun, as in "1 row" or "2 rows".
pub(super) fn counted(count: u64, noun: &str) -> String {
    format!("{} {noun}{}", grouped(count), if count == 1 { "" } else { "s" })
}
