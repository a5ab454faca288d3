//! One row of a table, borrowed from the text that it was found in.

/// Marks a span that lies in [`Cells::copied`].
const COPIED: u32 = 1 << 31;

/// Where a row's cells lie. It is filled again for each row, so rows cost no allocation.
#[derive(Clone, Debug, Default)]
pub struct Cells {
    spans: Vec<(u32, u32)>,
    /// The cells that do not stand in the text as they are.
    copied: String,
}

impl Cells {
    pub fn clear(&mut self) {
        self.spans.clear();
        self.copied.clear();
    }

    pub fn len(&self) -> usize {
        self.spans.len()
    }

    /// Adds a cell that lies in the text.
    #[inline]
    pub fn push(&mut self, start: usize, end: usize) {
        self.spans.push((start as u32, end as u32));
    }

    /// Sets a cell to a copy of `text`. Cells that were passed over are blank.
    pub fn set(&mut self, column: usize, text: &str) {
        let start = self.copied.len() as u32;
        self.copied.push_str(text);
        self.spans.resize(self.len().max(column + 1), (0, 0));
        self.spans[column] = (start | COPIED, self.copied.len() as u32);
    }

    /// The row of cells that were all [`set`](Self::set).
    pub fn row(&self, line: u64) -> Row<'_> {
        Row { line, text: "", cells: self }
    }
}

/// A row of cells.
#[derive(Clone, Copy)]
pub struct Row<'a> {
    /// The line on which it starts, from 1.
    pub line: u64,
    pub(super) text: &'a str,
    pub(super) cells: &'a Cells,
}

impl<'a> Row<'a> {
    pub fn len(&self) -> usize {
        self.cells.len()
    }

    /// A cell, trimmed. Cells past the end are blank.
    pub fn get(&self, column: usize) -> &'a str {
        let cell = match self.cells.spans.get(column) {
            Some(&(start, end)) if start < COPIED => &self.text[start as usize..end as usize],
            Some(&(start, end)) => &self.cells.copied[(start - COPIED) as usize..end as usize],
            None => "",
        };
        match (cell.as_bytes().first(), cell.as_bytes().last()) {
            (Some(b'!'..=b'<' | b'>'..=b'~'), Some(b'!'..=b'~')) | (None, _) => cell,
            _ => tidy(cell),
        }
    }

    /// The bytes from a cell's start on, and the length of the cell, untrimmed.
    #[inline(always)]
    pub fn raw(&self, column: usize) -> Option<(&'a [u8], usize)> {
        let &(start, end) = self.cells.spans.get(column)?;
        let text = if start < COPIED { self.text } else { &self.cells.copied };
        let start = (start & !COPIED) as usize;
        Some((text.as_bytes().get(start..)?, end as usize - start))
    }

    pub fn iter(self) -> impl Iterator<Item = &'a str> + Clone {
        (0..self.len()).map(move |column| self.get(column))
    }

    /// The cells that are not blank.
    pub fn filled(self) -> impl Iterator<Item = &'a str> + Clone {
        self.iter().filter(|cell| !cell.is_empty())
    }

    /// The number of cells up to the last that is not blank.
    pub fn reach(&self) -> usize {
        (0..self.len()).rfind(|&column| !self.get(column).is_empty()).map_or(0, |last| last + 1)
    }

    pub fn save(self) -> SavedRow {
        let copied = String::with_capacity(self.iter().map(str::len).sum());
        let mut cells = Cells { spans: Vec::with_capacity(self.len()), copied };
        self.iter().enumerate().for_each(|(column, cell)| cells.set(column, cell));
        SavedRow { line: self.line, cells }
    }
}

/// A row that outlives its text.
pub struct SavedRow {
    pub(super) line: u64,
    pub(super) cells: Cells,
}

impl SavedRow {
    pub fn row(&self) -> Row<'_> {
        self.cells.row(self.line)
    }

    pub fn set(&mut self, column: usize, text: &str) {
        self.cells.set(column, text);
    }
}

/// Trims a cell, and undoes the formula `="007"` that keeps a spreadsheet from dropping zeros.
fn tidy(cell: &str) -> &str {
    let cell = cell.trim_matches(|c: char| c.is_whitespace() || c == '\0' || c == '\u{feff}');
    let digits = cell.strip_prefix("=\"").and_then(|rest| rest.strip_suffix('"'));
    digits.filter(|rest| rest.bytes().all(|b| b.is_ascii_alphanumeric())).unwrap_or(cell)
}
