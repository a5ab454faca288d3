//! Unpacks gzip and zip as streams, and tells them from binary files.

use super::formats::{is_content, refuse_other_formats};
use super::sheets::Sheets;
use super::{Content, Room};
use crate::Result;
use crate::import::Source;
use crate::import::binary::{BOOK, format_of};
use crate::import::wording::{damaged, invalid, quoted};
use flate2::bufread::MultiGzDecoder;
use std::io::{BufRead, BufReader, Read, SeekFrom};
use zip::ZipArchive;

/// The start of a file is kept, since detection reads it several times.
const START: u64 = 1 << 17;
/// Each read of the source may be a call into the browser, so reads are large.
const READ: usize = 1 << 20;
const UNPACKED: usize = super::text::PIECE;
const GZIP: &[u8] = b"\x1f\x8b";
const ZIP: &[u8] = b"PK\x03\x04";

type Archive<'a> = ZipArchive<BufReader<&'a mut dyn Source>>;

/// Bytes that can be streamed from their start.
pub enum Packed<'a> {
    File { source: &'a mut dyn Source, start: Vec<u8> },
    Zip { archive: Archive<'a>, entry: usize },
}

fn first_bytes(source: &mut dyn Source, most: u64) -> Result<Vec<u8>> {
    let mut start = Vec::new();
    source.rewind().and_then(|()| source.take(most).read_to_end(&mut start)).map_err(damaged)?;
    Ok(start)
}

fn archive(source: &mut dyn Source) -> Result<Archive<'_>> {
    ZipArchive::new(BufReader::with_capacity(READ / 4, source)).map_err(damaged)
}

/// Whether a file is a workbook or a data set, which must be converted before it is read.
pub fn is_binary(source: &mut dyn Source) -> bool {
    let start = first_bytes(source, 16).unwrap_or_default();
    let archive = start.starts_with(ZIP).then(|| archive(source).ok()).flatten();
    let has = |path: &str| archive.as_ref().is_some_and(|all| all.index_for_name(path).is_some());
    format_of(&start, &has).is_some()
}

/// Opens a file, and lists its sheets or the files inside it.
pub(super) fn open<'a>(
    source: &'a mut dyn Source,
    name: &str,
    room: Room,
) -> Result<(Content<'a>, Vec<String>)> {
    let start = first_bytes(source, START)?;
    if !start.starts_with(ZIP) {
        room.check(room.packed)?;
    }
    let book = match () {
        () if start.starts_with(BOOK) => Some(first_bytes(source, room.packed)?),
        #[cfg(not(target_arch = "wasm32"))]
        () if is_binary(source) => {
            let file = first_bytes(source, room.packed)?;
            // The libraries can panic on a damaged file. In the page, that ends their own module.
            let book =
                std::panic::catch_unwind(|| crate::import::binary::convert(&file, room.most()));
            Some(book.map_err(|_| damaged("its reader gave up"))?)
        }
        () => None,
    };
    let (content, parts): (_, Vec<String>) = if let Some(book) = book {
        let sheets = Sheets::new(book, room)?;
        let names = sheets.book.sheets.iter().map(|sheet| sheet.name.clone()).collect();
        (Content::Book(sheets), names)
    } else if start.starts_with(ZIP) {
        refuse_other_formats(name, &start)?;
        let archive = archive(source)?;
        let paths = archive.file_names().flatten().filter(|path| is_content(path));
        let paths = paths.map(String::from).collect();
        (Content::Text(Packed::Zip { archive, entry: 0 }), paths)
    } else {
        refuse_other_formats(name, &start)?;
        return Ok((Content::Text(Packed::File { source, start }), Vec::new()));
    };
    match &parts[..] {
        [] => Err(invalid("The file is empty.")),
        // A data set is one sheet with no name.
        [only] if only.is_empty() => Ok((content, Vec::new())),
        _ => Ok((content, parts)),
    }
}

impl Packed<'_> {
    /// Turns to a file of the archive, if `path` is given, and refuses one that is not text.
    pub(super) fn enter(&mut self, path: Option<&str>, room: Room) -> Result<()> {
        if let (Self::Zip { archive, entry }, Some(path)) = (&mut *self, path) {
            let position =
                archive.file_names().position(|name| name.is_ok_and(|name| name == path));
            *entry = position.unwrap_or_default();
            room.check(archive.by_index(*entry).map_err(damaged)?.size())?;
        }
        let mut stream = self.stream()?;
        let start = stream.fill_buf().map_err(damaged)?;
        if start.starts_with(ZIP) || format_of(start, &|_| false).is_some() {
            let file = path.map_or("The file".into(), quoted);
            return Err(invalid(format!(
                "{file} is not read inside an archive. Unpack it, and open it."
            )));
        }
        refuse_other_formats(path.unwrap_or(""), start)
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
