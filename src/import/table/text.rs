//! Streams bytes as text, and text as rows.

use super::row::{Cells, Row};
use super::{Room, Visit};
use crate::Result;
use crate::import::wording::{damaged, invalid, too_large};
use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{DecoderResult, Encoding};
use std::io::BufRead;

/// Bytes decoded at a time: few enough to stay in the cache.
pub const PIECE: usize = 1 << 16;
/// The longest row.
const ROW_BYTES: usize = 16 << 20;
/// The bytes that decide a file's encoding, from the piece with the first that is not ASCII.
const EVIDENCE: usize = 1 << 17;

/// Where a row ends, and how many lines it takes.
pub struct Record {
    pub end: usize,
    pub lines: u64,
}

/// Fills the cells of the row that starts at a position, as [`super::Separator::split`] does.
pub type Split<'a> = dyn FnMut(&str, usize, bool, &mut Cells) -> Result<Option<Record>> + 'a;

pub fn line_ends(bytes: &[u8]) -> u64 {
    let ends = |at: &usize| {
        bytes[*at] == b'\n' || bytes[*at] == b'\r' && bytes.get(at + 1) != Some(&b'\n')
    };
    (0..bytes.len()).filter(ends).count() as u64
}

/// Shows `visit` each row, until it has had enough.
pub(super) fn scan(
    stream: &mut dyn BufRead,
    encoding: &'static Encoding,
    room: Room,
    split: &mut Split,
    visit: &mut Visit,
) -> Result<()> {
    let mut decoder = encoding.new_decoder();
    let mut rows = Splitter { text: String::new(), cells: Cells::default(), line: 1 };
    let (mut total, mut unfinished) = (0, 0);
    loop {
        let bytes = stream.fill_buf().map_err(damaged)?;
        let (bytes, last) = (&bytes[..bytes.len().min(PIECE)], bytes.is_empty());
        rows.text.reserve(3 * bytes.len() + 16);
        let (outcome, used) =
            decoder.decode_to_string_without_replacement(bytes, &mut rows.text, last);
        if matches!(outcome, DecoderResult::Malformed(..)) {
            let error = invalid(format!("The bytes here are not {} text.", encoding.name()));
            return Err(error.at_line(rows.line + line_ends(rows.text.as_bytes())));
        }
        stream.consume(used);
        total += used as u64;
        room.check(total)?;
        // A long row is tried again only when its text has doubled, which keeps the cost linear.
        if last || rows.text.len() >= 2 * unfinished {
            if !rows.drain(last, split, visit)? || last {
                return Ok(());
            }
            unfinished = rows.text.len();
        }
        if unfinished > ROW_BYTES {
            let message = "This row is past the limit of 16 MB. Look for a stray quotation mark.";
            return Err(too_large(message).at_line(rows.line));
        }
    }
}

struct Splitter {
    text: String,
    cells: Cells,
    line: u64,
}

impl Splitter {
    /// Visits and drops the whole rows of the text. Says whether more are wanted.
    fn drain(&mut self, last: bool, split: &mut Split, visit: &mut Visit) -> Result<bool> {
        let mut at = 0;
        while at < self.text.len() {
            self.cells.clear();
            let record = split(&self.text, at, last, &mut self.cells);
            let Some(record) = record.map_err(|error| error.at_line(self.line))? else { break };
            if !visit(Row { line: self.line, text: &self.text, cells: &self.cells })? {
                return Ok(false);
            }
            at = record.end;
            self.line += record.lines;
        }
        self.text.drain(..at);
        Ok(true)
    }
}

/// The encoding that a stream's byte-order mark names, or else chardetng's guess.
pub(super) fn guess_encoding(stream: &mut dyn BufRead, room: Room) -> Result<&'static Encoding> {
    if let Some((marked, _)) = Encoding::for_bom(stream.fill_buf().map_err(damaged)?) {
        return Ok(marked);
    }
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    let (mut total, mut evidence) = (0, 0);
    while evidence < EVIDENCE {
        let bytes = stream.fill_buf().map_err(damaged)?;
        let length = bytes.len().min(PIECE);
        evidence += usize::from(detector.feed(&bytes[..length], length == 0)) * length;
        if length == 0 {
            break;
        }
        stream.consume(length);
        total += length as u64;
        room.check(total)?;
    }
    Ok(detector.guess(None, Utf8Detection::Allow))
}

/// Refuses text that is mostly, or in good part, control characters.
pub fn need_text(sample: &str) -> Result<()> {
    let control = |byte: &u8| *byte < b' ' && !b"\t\n\r".contains(byte);
    if sample.bytes().filter(control).count() * 16 > sample.len() {
        return Err(invalid("This is a binary file, not a table. Save the data as CSV or xlsx."));
    }
    Ok(())
}
