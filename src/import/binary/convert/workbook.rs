//! Workbooks, through calamine.

use super::super::book::{Sheet, UNCALCULATED};
use super::{Fault, Writer, calendar, number};
use calamine::{Data, Ods, Reader, SheetType, SheetVisible, Xls, XlsError, Xlsx};
use std::io::{BufRead, BufReader, Cursor, Read};

type File<'a> = Cursor<&'a [u8]>;

/// The serial number of the year 10000.
const LAST_DAY: f64 = 2_958_466.0;

pub fn xlsx(file: &[u8], out: &mut Writer) -> Result<(), Fault> {
    let Inspection { note, stale } = inspect(file, out)?;
    each_sheet(Xlsx::new(Cursor::new(file))?, note, out, |book, sheet, out| {
        // Some writers save 0 for every formula. One other result shows that the zeros are real.
        if !stream_sheet(book, sheet, out, stale)? {
            out.rewind();
            stream_sheet(book, sheet, out, false)?;
        }
        Ok(())
    })
}

/// Writes a sheet, unless it has to `doubt_zeros` as results and then meets a true one.
fn stream_sheet(
    book: &mut Xlsx<File>,
    sheet: &mut Sheet,
    out: &mut Writer,
    doubt_zeros: bool,
) -> Result<bool, Fault> {
    let mut cells = book.worksheet_cells_reader(&sheet.name)?;
    let mut formulas = 0;
    while let Some(cell) = cells.next_cell_with_formula_metadata()? {
        let value = Data::from(cell.value);
        let text = match cell.formula {
            Some(_) if value == Data::Empty || doubt_zeros && value == Data::Float(0.0) => {
                formulas += 1;
                UNCALCULATED.into()
            }
            Some(_) if doubt_zeros => return Ok(false),
            _ => spell(value),
        };
        out.put(cell.pos, &text)?;
    }
    let note = format!("Formulas that were saved without their results: {formulas}.");
    sheet.notes.extend((formulas > 0).then_some(note));
    Ok(true)
}

pub fn xls(file: &[u8], out: &mut Writer) -> Result<(), Fault> {
    match Xls::new(Cursor::new(file)) {
        Ok(book) => each_sheet(book, None, out, whole_sheet),
        // A workbook with a password, and a Word document, have this same container.
        Err(XlsError::Password | XlsError::Cfb(_)) => {
            Err("it has a password, or is no workbook".into())
        }
        Err(error) => Err(error.into()),
    }
}

pub fn ods(file: &[u8], out: &mut Writer) -> Result<(), Fault> {
    let note = inspect(file, out)?.note;
    each_sheet(Ods::new(Cursor::new(file))?, note, out, whole_sheet)
}

/// Writes every sheet with `write`. One that is damaged leaves the others readable.
fn each_sheet<'a, B: Reader<File<'a>>>(
    mut book: B,
    note: Option<String>,
    out: &mut Writer,
    write: impl Fn(&mut B, &mut Sheet, &mut Writer) -> Result<(), Fault>,
) -> Result<(), Fault> {
    for listed in book.sheets_metadata().to_vec() {
        if listed.typ != SheetType::WorkSheet {
            continue;
        }
        let (hidden, notes) =
            (listed.visible != SheetVisible::Visible, Vec::from_iter(note.clone()));
        let mut sheet = Sheet { name: listed.name, hidden, notes, ..Sheet::default() };
        match write(&mut book, &mut sheet, out) {
            Err(Fault::Damage(cause)) => sheet.damage = Some(cause),
            outcome => outcome?,
        }
        out.close(sheet);
    }
    Ok(())
}

fn whole_sheet<'a, B: Reader<File<'a>, Error: std::fmt::Display>>(
    book: &mut B,
    sheet: &mut Sheet,
    out: &mut Writer,
) -> Result<(), Fault> {
    let range = book.worksheet_range(&sheet.name)?;
    let (top, left) = range.start().unwrap_or_default();
    range.used_cells().try_for_each(|(row, column, value)| {
        out.put((top + row as u32, left + column as u32), &spell(value.clone()))
    })
}

/// What calamine does not tell of a zipped workbook.
struct Inspection {
    /// That it hides rows.
    note: Option<String>,
    /// Whether it asks to be calculated when it is opened.
    stale: bool,
}

/// Also refuses a workbook that unpacks to more than the limit.
fn inspect(file: &[u8], out: &Writer) -> Result<Inspection, Fault> {
    let mut archive = zip::ZipArchive::new(Cursor::new(file))?;
    // The zip crate refuses an entry that runs past its declared size.
    out.need(archive.decompressed_size().unwrap_or(0).try_into().unwrap_or(u64::MAX))?;
    let (mut hides, mut piece) = (false, Vec::new());
    if let Ok(mut settings) = archive.by_name("xl/workbook.xml") {
        settings.read_to_end(&mut piece)?;
    }
    let stale = String::from_utf8_lossy(&piece).contains("fullCalcOnLoad=\"1");
    for at in 0..archive.len() {
        let entry = archive.by_index(at)?;
        let path = entry.name()?.to_lowercase();
        let sheet = path.starts_with("xl/worksheets/") || path == "content.xml";
        let mut xml = BufReader::with_capacity(1 << 16, entry);
        while sheet && !hides && !xml.fill_buf()?.is_empty() {
            // A piece ends with a tag, so that none is cut in two.
            piece.clear();
            piece.extend_from_slice(xml.fill_buf()?);
            xml.consume(piece.len());
            xml.read_until(b'>', &mut piece)?;
            let text = String::from_utf8_lossy(&piece);
            let marks =
                ["hidden=\"1", "hidden=\"true", "visibility=\"collapse", "visibility=\"filter"];
            hides = marks.iter().filter(|mark| text.contains(**mark)).any(|mark| {
                let hidden = text.split('<').filter(|tag| tag.contains(mark));
                hidden.filter_map(|tag| tag.split(' ').next()).any(|name| name.ends_with("row"))
            });
        }
    }
    let note = hides.then(|| "The workbook has hidden rows. They are read like the others.".into());
    Ok(Inspection { note, stale })
}

fn spell(value: Data) -> String {
    match value {
        Data::String(text) | Data::DateTimeIso(text) | Data::DurationIso(text) => text,
        Data::Float(value) => number(value),
        Data::DateTime(time) if (0.0..LAST_DAY).contains(&time.as_f64()) => {
            let (year, month, day, hour, minute, second, _) = time.to_ymd_hms_milli();
            calendar(
                [year, month.into(), day.into(), hour.into(), minute.into(), second.into()]
                    .map(i64::from),
            )
        }
        Data::DateTime(time) => number(time.as_f64()),
        other => other.to_string(),
    }
}
