//! Writes a binary file as a book.

#[cfg(feature = "spss")]
mod spss;
mod stata;
mod workbook;

use super::book::{BOOK, Book, CELL, Format, ROW, Sheet, Variable, format_of};
use std::collections::BTreeMap;
use std::fmt::Display;
use std::io::Cursor;

/// Why a file was not converted.
enum Fault {
    Damage(String),
    /// It unpacks to at least this many bytes, which is past the limit.
    Excess(u64),
}

impl<E: Display> From<E> for Fault {
    fn from(cause: E) -> Self {
        Self::Damage(cause.to_string())
    }
}

/// The file as a book of at most `limit` bytes of text. A fault is reported inside the book.
pub fn convert(file: &[u8], limit: u64) -> Vec<u8> {
    let mut out =
        Writer { book: Book::default(), text: String::new(), start: 0, at: (0, 0), limit };
    let archive = zip::ZipArchive::new(Cursor::new(file)).ok();
    let has_path =
        |path: &str| archive.as_ref().is_some_and(|all| all.index_for_name(path).is_some());
    let outcome = match format_of(file, &has_path) {
        #[cfg(feature = "spss")]
        Some(Format::Spss) => spss::read(file, &mut out),
        Some(Format::Stata) => stata::read(file, &mut out),
        Some(Format::Xlsx) => workbook::xlsx(file, &mut out),
        Some(Format::Xls) => workbook::xls(file, &mut out),
        Some(Format::Ods) => workbook::ods(file, &mut out),
        _ => Err("its format is unknown".into()),
    };
    let Writer { mut book, mut text, .. } = out;
    if let Err(fault) = outcome {
        (book, text) = Default::default();
        match fault {
            Fault::Damage(cause) => book.damage = Some(cause),
            Fault::Excess(bytes) => book.excess = Some(bytes),
        }
    }
    let head = serde_json::to_vec(&book).expect("a book is plain data");
    let mut bytes = text.into_bytes();
    bytes.splice(..0, [BOOK, &head, b"\n"].concat());
    bytes
}

/// A book being written, cell by cell.
struct Writer {
    book: Book,
    text: String,
    /// Where the text of the open sheet starts.
    start: usize,
    /// The row and column at which the text ends.
    at: (u32, u32),
    limit: u64,
}

impl Writer {
    fn need(&self, bytes: u64) -> Result<(), Fault> {
        if bytes > self.limit { Err(Fault::Excess(bytes)) } else { Ok(()) }
    }

    /// Writes a cell that comes after all that were written.
    fn put(&mut self, (row, column): (u32, u32), cell: &str) -> Result<(), Fault> {
        if cell.is_empty() {
            return Ok(());
        }
        let rows = row.checked_sub(self.at.0).ok_or("its rows are out of order")?;
        let from = if rows > 0 { 0 } else { self.at.1 };
        let written = rows == 0 && self.text.len() > self.start;
        let cells = column.checked_sub(from).filter(|&cells| cells > 0 || !written);
        let cells = cells.ok_or("its cells are out of order")?;
        self.need((self.text.len() + cell.len()) as u64 + u64::from(rows) + u64::from(cells))?;
        self.text.extend((0..rows).map(|_| ROW).chain((0..cells).map(|_| CELL)));
        self.text.extend(cell.split([CELL, ROW]));
        self.at = (row, column);
        Ok(())
    }

    /// Starts the open sheet again.
    fn rewind(&mut self) {
        self.text.truncate(self.start);
        self.at = (0, 0);
    }

    /// Ends the open sheet.
    fn close(&mut self, sheet: Sheet) {
        self.book.sheets.push(Sheet { bytes: self.text.len() - self.start, ..sheet });
        (self.start, self.at) = (self.text.len(), (0, 0));
    }

    /// Ends a data set that was written in codes. Labels take their place wherever they name all
    /// the codes in use. Variables that share their labels are treated alike, to stay on one scale.
    fn close_data_set(
        &mut self,
        program: &str,
        variables: Vec<Variable>,
        notes: Vec<String>,
    ) -> Result<(), Fault> {
        let mut sets = BTreeMap::new();
        let mut set_of = Vec::new();
        for variable in &variables {
            let labels: BTreeMap<String, &str> =
                variable.labels.iter().map(|(code, label)| (number(*code), &label[..])).collect();
            let count = sets.len();
            set_of.push(*sets.entry(labels).or_insert(count));
        }
        let mut labels = vec![None; sets.len()];
        for (set, &at) in &sets {
            let texts: std::collections::BTreeSet<_> = set.values().collect();
            labels[at] = (!set.is_empty() && texts.len() == set.len()).then_some(set);
        }
        let coded = std::mem::take(&mut self.text);
        let cells = || {
            let rows = coded.split(ROW).zip(0..);
            let all = rows.flat_map(|(cells, row)| {
                cells.split(CELL).zip(0..).map(move |(cell, at)| (row, at, cell))
            });
            all.filter(|cell| !cell.2.is_empty())
        };
        for (_, column, cell) in cells() {
            labels[set_of[column as usize]].take_if(|set| !set.contains_key(cell));
        }
        self.at = (0, 0);
        for (row, column, cell) in cells() {
            self.put((row, column), labels[set_of[column as usize]].map_or(cell, |set| set[cell]))?;
        }
        self.book.program = program.into();
        self.close(Sheet { variables, notes, ..Sheet::default() });
        Ok(())
    }
}

/// A number to the 15 digits that a spreadsheet shows, so that 0.1 + 0.2 is 0.3.
fn number(value: f64) -> String {
    if value.fract() == 0.0 && value.abs() < 1e15 {
        return (value as i64).to_string();
    }
    let whole = value.fract() == 0.0;
    if whole { value } else { format!("{value:.14e}").parse().unwrap_or(value) }.to_string()
}

/// Seconds since 1970 as a date, with the time of day unless that is midnight.
fn date(seconds: i64) -> String {
    // H. Hinnant's `civil_from_days`: an era has 400 years, and a year starts in March.
    let (days, clock) = (seconds.div_euclid(86_400) + 719_468, seconds.rem_euclid(86_400));
    let (era, day) = (days.div_euclid(146_097), days.rem_euclid(146_097));
    let year = (day - day / 1460 + day / 36_524 - day / 146_096) / 365;
    let day = day - (365 * year + year / 4 - year / 100);
    let month = (5 * day + 2) / 153;
    let (year, day) = (era * 400 + year + month / 10, day - (153 * month + 2) / 5 + 1);
    calendar([year, (month + 2) % 12 + 1, day, clock / 3600, clock / 60 % 60, clock % 60])
}

fn calendar([year, month, day, hour, minute, second]: [i64; 6]) -> String {
    match (hour, minute, second) {
        (0, 0, 0) => format!("{year}-{month:02}-{day:02}"),
        _ => format!("{year}-{month:02}-{day:02} {hour:02}:{minute:02}:{second:02}"),
    }
}
