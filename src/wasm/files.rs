//! The browser's files as Rust's readers and writers. Large ones never sit whole in wasm memory.

use super::thrown;
use crate::Result;
use crate::import::{self, Limits};
use js_sys::{Array, Uint8Array};
use std::io::{self, BufReader, BufWriter, Read, Seek, SeekFrom, Write};
use wasm_bindgen::prelude::*;
use web_sys::{Blob, FileReaderSync};

/// The bytes that cross at once, to or from a blob.
const CHUNK: usize = 1 << 22;

#[wasm_bindgen(typescript_custom_section)]
const FILES: &str = "
/** A file to read. Equal keys mean the same file. */
export interface Upload { key: number; name: string; data: Blob | Uint8Array }";

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(typescript_type = "Upload")]
    pub type Upload;
    #[wasm_bindgen(method, getter)]
    pub fn key(this: &Upload) -> u32;
    #[wasm_bindgen(method, getter)]
    pub fn name(this: &Upload) -> String;
    #[wasm_bindgen(method, getter)]
    fn data(this: &Upload) -> JsValue;
}

impl Upload {
    pub fn open(&self) -> impl Read + Seek + use<> {
        let data = self.data();
        let (length, buffer) = match data.dyn_ref::<Uint8Array>() {
            Some(bytes) => (bytes.length().into(), 1 << 14),
            None => (data.unchecked_ref::<Blob>().size() as u64, CHUNK),
        };
        BufReader::with_capacity(buffer, Reader { data, length, position: 0 })
    }
}

/// The most text that a file may be converted to, if `js/readers.ts` must convert it first.
#[wasm_bindgen(js_name = conversionLimit)]
pub fn conversion_limit(file: &Upload) -> Option<f64> {
    import::is_binary(&mut file.open()).then_some(Limits::PAGE.bytes as f64)
}

struct Reader {
    data: JsValue,
    length: u64,
    position: u64,
}

impl Read for Reader {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let [start, end] =
            [self.position, self.position + buffer.len() as u64].map(|at| at.min(self.length));
        let slice = |blob: &Blob| {
            FileReaderSync::new()?
                .read_as_array_buffer(&blob.slice_with_f64_and_f64(start as f64, end as f64)?)
        };
        let bytes = match self.data.dyn_ref::<Uint8Array>() {
            Some(bytes) => bytes.subarray(start as u32, end as u32),
            None => Uint8Array::new(
                &slice(self.data.unchecked_ref())
                    .map_err(|exception| io::Error::other(thrown(exception)))?
                    .into(),
            ),
        };
        bytes.copy_to(&mut buffer[..bytes.length() as usize]);
        self.position += u64::from(bytes.length());
        Ok(bytes.length() as usize)
    }
}

impl Seek for Reader {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        let position = match to {
            SeekFrom::Start(position) => Some(position),
            SeekFrom::End(offset) => self.length.checked_add_signed(offset),
            SeekFrom::Current(offset) => self.position.checked_add_signed(offset),
        };
        self.position = position.ok_or(io::ErrorKind::InvalidInput)?;
        Ok(self.position)
    }
}

/// The blobs of a file being written.
pub struct Parts(Array);

impl Write for Parts {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let part = Blob::new_with_u8_array_sequence(&Array::of1(&Uint8Array::from(bytes)));
        self.0.push(&part.map_err(|exception| io::Error::other(thrown(exception)))?.into());
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// A named file, which `content` writes.
pub async fn download(
    name: &str,
    content: impl AsyncFnOnce(&mut dyn Write) -> Result<()>,
) -> Result<Array> {
    let mut out = BufWriter::with_capacity(CHUNK, Parts(Array::new()));
    content(&mut out).await?;
    out.flush()?;
    Ok(Array::of2(&name.into(), &out.get_ref().0))
}
