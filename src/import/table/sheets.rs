//! The sheets of a book, as rows.

use super::row::{Cells, Row};
use super::{Room, Visit};
use crate::Result;
use crate::import::binary::{BOOK, Book, CELL, ROW, Sheet};
use crate::import::wording::damaged;

pub struct Sheets {
    pub book: Book,
    text: String,
}

impl Sheets {
    pub(super) fn new(mut bytes: Vec<u8>, room: Room) -> Result<Self> {
        let end = bytes.iter().position(|&byte| byte == b'\n').map_or(bytes.len(), |at| at + 1);
        let book: Book = serde_json::from_slice(&bytes[BOOK.len()..end]).map_err(damaged)?;
        room.check(book.excess.unwrap_or(0))?;
        if let Some(cause) = book.damage {
            return Err(damaged(cause));
        }
        bytes.drain(..end);
        Ok(Self { book, text: String::from_utf8(bytes).map_err(damaged)? })
    }

    /// The sheet of this name, or else the first.
    pub fn sheet(&self, name: Option<&str>) -> (&Sheet, &str) {
        let sheets = &self.book.sheets;
        let at = sheets.iter().position(|sheet| Some(&sheet.name[..]) == name).unwrap_or(0);
        let start = sheets[..at].iter().fold(0, |sum, sheet| sheet.bytes.saturating_add(sum));
        let text = self.text.get(start..start.saturating_add(sheets[at].bytes));
        (&sheets[at], text.unwrap_or(""))
    }

    /// The visible sheets that hold a table. A few cells of notes count only if there is no more.
    pub fn tables(&self) -> Vec<String> {
        const ENOUGH: usize = 24;
        let mut sizes = Vec::new();
        for sheet in self.book.sheets.iter().filter(|sheet| !sheet.hidden) {
            let mut cells = 0;
            let outcome = self.scan(Some(&sheet.name), &mut |row| {
                cells += Some(row.filled().count().min(8)).filter(|&count| count > 1).unwrap_or(0);
                Ok(cells < ENOUGH)
            });
            sizes.push((&sheet.name, if outcome.is_ok() { cells } else { ENOUGH }));
        }
        let least = if sizes.iter().any(|sheet| sheet.1 >= ENOUGH) { ENOUGH } else { 1 };
        sizes.into_iter().filter(|sheet| sheet.1 >= least).map(|sheet| sheet.0.clone()).collect()
    }

    pub fn scan(&self, name: Option<&str>, visit: &mut Visit) -> Result<()> {
        let ((sheet, text), mut cells) = (self.sheet(name), Cells::default());
        if let Some(cause) = &sheet.damage {
            return Err(damaged(&cause[..]));
        }
        for (text, line) in text.split(ROW).zip(1..).filter(|row| !row.0.is_empty()) {
            cells.clear();
            text.split(CELL).fold(0, |start, cell| {
                cells.push(start, start + cell.len());
                start + cell.len() + 1
            });
            if !visit(Row { line, text, cells: &cells })? {
                break;
            }
        }
        Ok(())
    }
}
