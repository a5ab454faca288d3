//! CSV that a spreadsheet reads as it was meant.

use crate::Result;
use std::io::Write;

/// Writes rows cell by cell.
pub(super) struct Sheet<'a> {
    writer: csv::Writer<&'a mut dyn Write>,
    row: csv::ByteRecord,
}

impl<'a> Sheet<'a> {
    /// Starts with a header.
    pub fn new<T: AsRef<str>>(
        out: &'a mut dyn Write,
        header: impl IntoIterator<Item = T>,
    ) -> Result<Self> {
        let writer = csv::WriterBuilder::new().buffer_capacity(1 << 16).from_writer(out);
        let mut sheet = Self { writer, row: csv::ByteRecord::new() };
        header.into_iter().fold(&mut sheet, |sheet, name| sheet.text(name.as_ref())).end_row()?;
        Ok(sheet)
    }

    /// Text that a spreadsheet would take for a formula gets an apostrophe. A number never does.
    pub fn text(&mut self, text: &str) -> &mut Self {
        let signed =
            text.starts_with(['=', '+', '-', '@', '\t', '\r', '\n', '＝', '＋', '－', '＠']);
        if signed && !text.parse().is_ok_and(f64::is_finite) {
            self.row.push_field(format!("'{text}").as_bytes());
        } else {
            self.row.push_field(text.as_bytes());
        }
        self
    }

    pub fn count(&mut self, count: usize) -> &mut Self {
        self.row.push_field(count.format_into(&mut core::fmt::NumBuffer::new()).as_bytes());
        self
    }

    /// Each in full, or blank where it is undefined.
    pub fn numbers(&mut self, numbers: impl IntoIterator<Item = f64>) -> &mut Self {
        for number in numbers {
            let mut digits = zmij::Buffer::new();
            self.row
                .push_field(if number.is_nan() { "" } else { digits.format(number) }.as_bytes());
        }
        self
    }

    pub fn end_row(&mut self) -> Result<()> {
        self.writer.write_byte_record(&self.row).map_err(std::io::Error::from)?;
        self.row.clear();
        Ok(())
    }

    pub fn finish(mut self) -> Result<()> {
        Ok(self.writer.flush()?)
    }
}
