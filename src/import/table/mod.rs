//! Any supported file as a table whose rows can be scanned, as often as needed.

mod delimited;
mod dialect;
mod formats;
mod json;
mod packed;
mod row;
mod sheets;
mod text;

pub use dialect::starts_comment;
pub use formats::is_label_file;
#[cfg(target_arch = "wasm32")]
pub use packed::is_binary;
pub use row::{Row, SavedRow};

use super::binary::Sheet;
use super::interner::Interner;
use super::wording::{damaged, listed, question, quoted, too_large};
use super::{Limits, Source};
use crate::{Error, Result};
use delimited::Separator;
use encoding_rs::{Encoding, UTF_8};
use packed::Packed;
use sheets::Sheets;
use std::io::{Read, SeekFrom};

/// The most columns in a table.
pub const MAX_COLUMNS: usize = 250_000;

/// Looks at a row, and says whether it wants more.
pub type Visit<'a> = dyn FnMut(Row) -> Result<bool> + 'a;

/// What a sheet is wanted for, and the setting that names it.
#[derive(Clone, Copy, PartialEq)]
pub struct Purpose {
    content: &'static str,
    setting: &'static str,
}

pub const RATINGS: Purpose = Purpose { content: "ratings", setting: "sheet" };
pub const NAMES: Purpose = Purpose { content: "names", setting: "labels_sheet" };

/// The most bytes that a file may unpack to.
#[derive(Clone, Copy)]
struct Room {
    limit: u64,
    packed: u64,
}

impl Room {
    /// Real tables shrink far less than this. An archive that was made to fill memory does not.
    const RATIO: u64 = 250;
    const ANY_RATIO: u64 = 128 << 20;

    fn most(self) -> u64 {
        self.packed.saturating_mul(Self::RATIO).max(Self::ANY_RATIO).min(self.limit)
    }

    fn check(self, bytes: u64) -> Result<()> {
        let advice = "Keep only the user, item and rating columns, or fewer rows.";
        if bytes > self.limit {
            let limit = self.limit as f64 / f64::from(1 << 30);
            Err(too_large(format!(
                "The file is past the limit of {limit} GB of unpacked text. {advice}"
            )))
        } else if bytes > self.most() {
            let ratio = Self::RATIO;
            Err(too_large(format!(
                "The archive is past the limit of unpacking to {ratio} times its size. If it is \
                 a real table, unpack it first."
            )))
        } else {
            Ok(())
        }
    }
}

enum Content<'a> {
    Book(Sheets),
    Text(Packed<'a>),
}

#[derive(Clone, Copy, PartialEq)]
enum Syntax {
    Delimited(Separator),
    Json,
}

/// An open file.
pub struct Table<'a> {
    content: Content<'a>,
    room: Room,
    /// The workbook's sheets or the archive's files.
    pub parts: Vec<String>,
    /// The one in use.
    pub part: Option<String>,
    encoding: &'static Encoding,
    syntax: Syntax,
    /// The keys of JSON objects, which name the columns.
    keys: Interner,
    /// A scan met a new key, so that earlier scans missed a column.
    revised: bool,
}

impl<'a> Table<'a> {
    /// Opens a file. A part must be chosen next.
    pub fn open(source: &'a mut dyn Source, name: &str, limits: Limits) -> Result<Self> {
        let packed = source.seek(SeekFrom::End(0)).map_err(damaged)?;
        let room = Room { limit: limits.bytes, packed };
        let (content, parts) = packed::open(source, name, room)?;
        let (encoding, syntax, keys) = (UTF_8, Syntax::Json, Interner::default());
        Ok(Self { content, room, parts, part: None, encoding, syntax, keys, revised: false })
    }

    /// Chooses the sheet or the archive's file that is named, or else the only one with a table.
    /// The `purpose` says what it should hold, and which setting names it.
    pub fn choose(&mut self, wanted: Option<&str>, purpose: Purpose) -> Result<()> {
        if !self.parts.is_empty() {
            self.part = Some(self.find_part(wanted, purpose)?);
        } else if let Some(name) = wanted {
            let message = format!("This file has no sheets, so there is no {}.", quoted(name));
            return Err(
                Error::setting(message).offering("Read the file", [(purpose.setting, ().into())])
            );
        }
        let Content::Text(packed) = &mut self.content else { return Ok(()) };
        packed.enter(self.part.as_deref(), self.room)?;
        let guess = text::guess_encoding(&mut packed.stream()?, self.room)?;
        let mut start = Vec::new();
        packed.stream()?.take(text::PIECE as u64).read_to_end(&mut start).map_err(damaged)?;
        let (sample, encoding, _) = guess.decode(&start);
        text::need_text(&sample)?;
        self.encoding = encoding;
        self.keys = Interner::default();
        self.syntax = match dialect::declared_separator(&sample) {
            Some(separator) => Syntax::Delimited(separator),
            None if json::is_json(&sample) => Syntax::Json,
            None => Syntax::Delimited(dialect::find_separator(&sample)),
        };
        Ok(())
    }

    fn find_part(&mut self, wanted: Option<&str>, purpose: Purpose) -> Result<String> {
        let noun = if self.is_text() { "file" } else { "sheet" };
        let (error, names) = if let Some(wanted) = wanted {
            let named = |part: &&String| {
                part.eq_ignore_ascii_case(wanted) || part.ends_with(&format!("/{wanted}"))
            };
            let numbered = || self.parts.get(wanted.parse::<usize>().ok()?.checked_sub(1)?);
            if let Some(part) = self.parts.iter().find(named).or_else(numbered) {
                return Ok(part.clone());
            }
            (Error::setting(format!("There is no {noun} {}.", quoted(wanted))), self.parts.clone())
        } else {
            let mut tables = match &self.content {
                Content::Book(sheets) => sheets.tables(),
                Content::Text(_) if purpose == NAMES => self.parts.clone(),
                Content::Text(_) => formats::rating_files(&self.parts),
            };
            if purpose == NAMES && tables.iter().filter(|part| is_label_file(part)).count() == 1 {
                tables.retain(|part| is_label_file(part));
            }
            if tables.len() < 2 {
                return Ok(tables.pop().unwrap_or_else(|| self.parts[0].clone()));
            }
            (question(format!("Which {noun} holds the {}?", purpose.content)), tables)
        };
        let hint = format!(
            "Choose with `{}`: {}.",
            purpose.setting,
            listed(names.iter().map(|n| quoted(n)))
        );
        let offer = |error: Error, name: &String| {
            error.offering(name, [(purpose.setting, name[..].into())])
        };
        Err(names.iter().take(20).fold(error.with_hint(hint), offer))
    }

    /// Shows `visit` each row from the top, until it has had enough.
    pub fn scan(&mut self, visit: &mut Visit) -> Result<()> {
        let packed = match &mut self.content {
            Content::Book(sheets) => return sheets.scan(self.part.as_deref(), visit),
            Content::Text(packed) => packed,
        };
        let (syntax, keys, known) = (self.syntax, &mut self.keys, self.revised);
        let keys_before = keys.len();
        let split: &mut text::Split = match syntax {
            Syntax::Json => &mut |text, at, last, cells| json::split(keys, text, at, last, cells),
            Syntax::Delimited(by) => {
                &mut move |text, at, last, cells| by.split(text, at, last, cells)
            }
        };
        let outcome = text::scan(&mut packed.stream()?, self.encoding, self.room, split, visit);
        self.revised = known || keys_before > 0 && self.keys.len() > keys_before;
        outcome
    }

    /// Does `work`, and does it again if it met a new JSON key on the way.
    pub fn with_all_keys<T>(&mut self, mut work: impl FnMut(&mut Self) -> T) -> T {
        let outcome = work(self);
        if !self.revised {
            return outcome;
        }
        // Gathers every key at once. `work` meets any error again.
        let _ = self.scan(&mut |_| Ok(true));
        self.revised = false;
        work(self)
    }

    /// The sheet in use, if the file is a book.
    pub fn sheet(&self) -> Option<&Sheet> {
        let Content::Book(sheets) = &self.content else { return None };
        Some(sheets.sheet(self.part.as_deref()).0)
    }

    /// The column names, if the file is JSON.
    pub fn keys(&self) -> Option<Vec<String>> {
        (self.is_text() && self.syntax == Syntax::Json).then(|| self.keys.texts())
    }

    /// Whether every row should spell out its blank cells.
    pub fn is_delimited(&self) -> bool {
        self.is_text() && self.syntax != Syntax::Json
    }

    /// Whether runs of spaces part the cells.
    pub fn is_spaced(&self) -> bool {
        matches!(self.syntax, Syntax::Delimited(separator) if separator.is_blank())
    }

    fn is_text(&self) -> bool {
        matches!(self.content, Content::Text(_))
    }

    /// The file's form in words.
    pub fn format(&self) -> String {
        let part = self.part.as_deref().map(quoted);
        if let Content::Book(sheets) = &self.content {
            let data_set = format!("a data set of {}", sheets.book.program);
            return part.map_or(data_set, |part| format!("the sheet {part}"));
        }
        let form = match self.syntax {
            Syntax::Json => "JSON".into(),
            Syntax::Delimited(separator) => {
                format!("{}-separated {} text", separator.name(), self.encoding.name())
            }
        };
        part.map_or(form.clone(), |part| format!("{part} in the archive, {form}"))
    }
}
