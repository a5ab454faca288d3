//! Unpacks gzip and zip as streams, after a quick look at the sizes that they declare.

use super::formats::{is_content, refuse_other_formats};
use super::workbook::{Workbook, check_string_count};
use super::{Content, Room};
use crate::Result;
use crate::import::Source;
use crate::import::wording::{damaged, invalid, quoted};
use flate2::bufread::MultiGzDecoder;
use std::io::{BufRead, BufReader, Read, Seek, SeekFrom};
use zip::ZipArchive;

/// The start of a file is kept, since detection reads it several times.
const START: u64 = 1 << 17;
/// Each read of the source may be a call into the browser, so reads are large.
const READ: usize = 1 << 20;
const UNPACKED: usize = super::text::PIECE;
const GZIP: &[u8] = b"\x1f\x8b";
const ZIP: &[u8] = b"PK\x03\x04";
/// Deflate cannot shrink anything more than this many times.
const BEST_RATIO: u64 = 1032;

pub type Input<'a> = BufReader<&'a mut dyn Source>;

/// Bytes that can be streamed from their start.
pub enum Packed<'a> {
    File { source: &'a mut dyn Source, start: Vec<u8> },
    Zip { archive: ZipArchive<Input<'a>>, entry: usize },
}

/// Opens a file, and lists its sheets or the files inside it.
pub(super) fn open<'a>(
    source: &'a mut dyn Source,
    name: &str,
    room: Room,
) -> Result<(Content<'a>, Vec<String>)> {
    let length = room.packed;
    let mut start = vec![0; length.min(START) as usize];
    source.rewind().and_then(|()| source.read_exact(&mut start)).map_err(damaged)?;
    refuse_other_formats(name, &start)?;
    if !start.starts_with(ZIP) {
        let gzip = start.starts_with(GZIP);
        let size = if gzip { gzip_size(source, length) } else { Some(length) };
        room.check(size.unwrap_or(0))?;
        if gzip && swells(&start) {
            room.check(length.saturating_mul(Room::RATIO + 1))?;
        }
        return Ok((Content::Text(Packed::File { source, start }), Vec::new()));
    }
    let mut archive =
        ZipArchive::new(BufReader::with_capacity(READ / 4, source)).map_err(damaged)?;
    let paths = archive.file_names().flatten().filter(|path| is_content(path));
    let paths: Vec<String> = paths.map(String::from).collect();
    let (content, parts) = if paths.iter().any(|path| path.starts_with("xl/workbook")) {
        // The zip crate refuses an entry that runs past its declared size.
        room.check(archive.decompressed_size().unwrap_or(0).try_into().unwrap_or(u64::MAX))?;
        for path in paths.iter().filter(|path| path.to_lowercase().contains("sharedstrings")) {
            let (file, mut start) = (archive.by_name(path).map_err(damaged)?, Vec::new());
            let size = file.size();
            file.take(START).read_to_end(&mut start).map_err(damaged)?;
            check_string_count(&String::from_utf8_lossy(&start), size)?;
        }
        let workbook = Workbook::open(archive.into_inner())?;
        let sheets = workbook.sheets();
        (Content::Sheet(workbook), sheets)
    } else {
        (Content::Text(Packed::Zip { archive, entry: 0 }), paths)
    };
    if parts.is_empty() {
        return Err(invalid("The file is empty."));
    }
    Ok((content, parts))
}

/// The least that a gzip file unpacks to: its last four bytes hold the size modulo 4 GB.
fn gzip_size(source: &mut dyn Source, length: u64) -> Option<u64> {
    let mut end = [0; 4];
    source.seek(SeekFrom::End(-4)).and_then(|_| source.read_exact(&mut end)).ok()?;
    // A file that was cut short ends in noise instead.
    Some(u32::from_le_bytes(end).into()).filter(|size| size / BEST_RATIO <= length)
}

/// Whether a gzip file's start already unpacks past the ratio. Its end may understate its size.
fn swells(start: &[u8]) -> bool {
    const PROBE: usize = 1 << 13;
    let most = PROBE as u64 * Room::RATIO;
    let Some(probe) = start.get(..PROBE) else { return false };
    let mut text = MultiGzDecoder::new(Box::new(probe) as Box<dyn BufRead>).take(most);
    std::io::copy(&mut text, &mut std::io::sink()).is_ok_and(|length| length == most)
}

impl Packed<'_> {
    /// Turns to a file of the archive.
    pub(super) fn enter(&mut self, path: &str, room: Room) -> Result<()> {
        let Self::Zip { archive, entry } = self else { return Ok(()) };
        let position = archive.file_names().position(|name| name.is_ok_and(|name| name == path));
        *entry = position.unwrap_or_default();
        room.check(archive.by_index(*entry).map_err(damaged)?.size())?;
        if self.stream()?.fill_buf().map_err(damaged)?.starts_with(ZIP) {
            let message = format!("{} is packed twice. Unzip it, and open it.", quoted(path));
            return Err(invalid(message));
        }
        Ok(())
    }

    pub fn stream(&mut self) -> Result<Box<dyn BufRead + '_>> {
        let mut stream: Box<dyn BufRead> = match self {
            Self::File { source, start } => {
                source.seek(SeekFrom::Start(start.len() as u64)).map_err(damaged)?;
                Box::new(start.chain(BufReader::with_capacity(READ, source)))
            }
            Self::Zip { archive, entry } => {
                let file = archive.by_index(*entry).map_err(damaged)?;
                Box::new(BufReader::with_capacity(UNPACKED, file))
            }
        };
        if stream.fill_buf().map_err(damaged)?.starts_with(GZIP) {
            stream = Box::new(BufReader::with_capacity(UNPACKED, MultiGzDecoder::new(stream)));
        }
        Ok(stream)
    }
}
