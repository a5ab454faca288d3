//! The plain form of a binary file: [`BOOK`], a line of JSON, and then the text of each sheet.

use serde::{Deserialize, Serialize};

/// The first bytes of a book.
pub const BOOK: &[u8] = b"\0biscm book\0";
/// Stands between a row's cells.
pub const CELL: char = '\u{1f}';
/// Ends each row, blank ones included.
pub const ROW: char = '\u{1e}';
/// Stands for a formula whose result was never saved.
pub const UNCALCULATED: &str = "#UNCALCULATED!";

#[derive(Clone, Copy, PartialEq)]
pub enum Format {
    Xlsx,
    Xls,
    Ods,
    Spss,
    Stata,
}

/// A file's format, from its first bytes and, if it is a zip archive, the paths inside.
pub fn format_of(start: &[u8], has_path: &dyn Fn(&str) -> bool) -> Option<Format> {
    Some(match start {
        [b'$', b'F', b'L', b'2' | b'3', ..] => Format::Spss,
        // Before Stata 13: the release, the byte order, the file type and a spare byte.
        [102..=115, 1 | 2, 1, 0, ..] => Format::Stata,
        _ if start.starts_with(b"<stata_dta>") => Format::Stata,
        [0xd0, 0xcf, 0x11, 0xe0, ..] => Format::Xls,
        _ if has_path("xl/workbook.xml") => Format::Xlsx,
        _ if has_path("content.xml") && has_path("mimetype") => Format::Ods,
        _ => return None,
    })
}

#[derive(Default, Serialize, Deserialize)]
pub struct Book {
    /// "SPSS" or "Stata" for a data set, which is one sheet. Blank for a workbook.
    pub program: String,
    pub sheets: Vec<Sheet>,
    /// Why the file could not be read.
    pub damage: Option<String>,
    /// The size that the file unpacks to, if that is past the limit.
    pub excess: Option<u64>,
}

#[derive(Default, Serialize, Deserialize)]
pub struct Sheet {
    pub name: String,
    pub hidden: bool,
    /// The length of its text.
    pub bytes: usize,
    /// What a data set declares of each column. Its text then has no header.
    pub variables: Vec<Variable>,
    /// Sentences for the receipt.
    pub notes: Vec<String>,
    /// Why this sheet could not be read.
    pub damage: Option<String>,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Variable {
    pub name: String,
    pub wording: String,
    /// Codes with their labels, ascending, less those that are declared missing.
    pub labels: Vec<(f64, String)>,
}
