//! Reads the sheets of an xlsx workbook as rows.

use super::row::Cells;
use super::{Input, Visit};
use crate::Result;
use crate::import::wording::damaged;
use calamine::{DataRef, Reader, SheetType, SheetVisible, Xlsx};
use std::fmt::Write;

/// The width of a sheet in Excel.
const SHEET_COLUMNS: u32 = 1 << 14;

pub struct Workbook<'a>(Box<Xlsx<Input<'a>>>);

impl<'a> Workbook<'a> {
    pub fn open(input: Input<'a>) -> Result<Self> {
        Ok(Self(Box::new(Xlsx::new(input).map_err(damaged)?)))
    }

    pub fn sheets(&self) -> Vec<String> {
        let sheets = self.0.sheets_metadata().iter();
        sheets.filter(|sheet| sheet.typ == SheetType::WorkSheet).map(|s| s.name.clone()).collect()
    }

    /// The visible sheets that hold a table. A few cells of notes count only if there is no more.
    pub fn tables(&mut self) -> Result<Vec<String>> {
        const ENOUGH: usize = 24;
        let mut sizes = Vec::new();
        for name in self.sheets() {
            let mut sheets = self.0.sheets_metadata().iter();
            if sheets.any(|sheet| sheet.name == name && sheet.visible != SheetVisible::Visible) {
                continue;
            }
            let mut cells = 0;
            self.scan(&name, &mut |row| {
                cells += Some(row.filled().count().min(8)).filter(|&count| count > 1).unwrap_or(0);
                Ok(cells < ENOUGH)
            })?;
            sizes.push((name, cells));
        }
        let least = if sizes.iter().any(|sheet| sheet.1 >= ENOUGH) { ENOUGH } else { 1 };
        Ok(sizes.into_iter().filter(|sheet| sheet.1 >= least).map(|sheet| sheet.0).collect())
    }

    pub fn scan(&mut self, sheet: &str, visit: &mut Visit) -> Result<()> {
        let mut reader = self.0.worksheet_cells_reader(sheet).map_err(damaged)?;
        let (mut cells, mut text, mut line) = (Cells::default(), String::new(), 0);
        loop {
            let cell = reader.next_cell().map_err(damaged)?;
            let place = cell.as_ref().map(|cell| cell.get_position());
            if place.is_none_or(|(row, _)| u64::from(row) + 1 != line) && cells.len() > 0 {
                if !visit(cells.row(line))? {
                    return Ok(());
                }
                cells.clear();
            }
            let Some((cell, (row, column))) = cell.zip(place) else { return Ok(()) };
            if column >= SHEET_COLUMNS {
                return Err(damaged("a cell lies outside the sheet"));
            }
            line = u64::from(row) + 1;
            text.clear();
            spell(cell.get_value(), &mut text).map_err(damaged)?;
            // Formatting alone can fill a sheet to its last column.
            if !text.is_empty() {
                cells.set(column as usize, &text);
            }
        }
    }
}

/// Refuses a count of shared strings that cannot be true, since calamine sets aside room for it.
pub fn check_string_count(xml: &str, size: u64) -> Result<()> {
    let after = xml.split_once("uniqueCount").map_or("", |parts| parts.1);
    match after.split(['"', '\'']).nth(1).and_then(|count| count.parse::<u64>().ok()) {
        Some(count) if count > size => Err(damaged("it declares more texts than it holds")),
        _ => Ok(()),
    }
}

fn spell(value: &DataRef, text: &mut String) -> std::fmt::Result {
    /// The serial number of the year 10000.
    const LAST_DAY: f64 = 2_958_466.0;
    match value {
        DataRef::Empty => Ok(()),
        DataRef::Int(number) => write!(text, "{number}"),
        DataRef::Float(number) => write!(text, "{number}"),
        DataRef::Bool(truth) => write!(text, "{truth}"),
        DataRef::Error(error) => write!(text, "{error}"),
        DataRef::SharedString(cell) => text.write_str(cell),
        DataRef::String(cell) | DataRef::DateTimeIso(cell) | DataRef::DurationIso(cell) => {
            text.write_str(cell)
        }
        DataRef::DateTime(time) if (0.0..LAST_DAY).contains(&time.as_f64()) => {
            let (year, month, day, hour, minute, second, _) = time.to_ymd_hms_milli();
            write!(text, "{year}-{month:02}-{day:02} {hour:02}:{minute:02}:{second:02}")
        }
        DataRef::DateTime(time) => write!(text, "{}", time.as_f64()),
    }
}
