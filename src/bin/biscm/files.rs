//! Input files, and standard output.

use crate::folder::abandon;
use biscm::import::Source;
use biscm::{Error, ErrorKind, Result};
use std::fs::File;
use std::io::{self, BufWriter, Read, Seek, Write};
use std::path::Path;

/// Names the file and the action in an error.
pub fn failed<E: std::fmt::Display>(action: &str, path: &Path) -> impl Fn(E) -> Error {
    move |error| {
        Error::new(ErrorKind::Failure, format!("Could not {action} {}: {error}.", path.display()))
    }
}

/// A file to read, with its name. `-` is standard input.
pub fn open(path: &Path) -> Result<(impl Source + use<>, String)> {
    // The importer reads more than once, so a pipe is copied first.
    let copy = |pipe: &mut dyn Read| {
        let mut file = tempfile::tempfile()?;
        io::copy(pipe, &mut file)?;
        file.rewind()?;
        io::Result::Ok(file)
    };
    if path == Path::new("-") {
        let name = "standard input";
        return Ok((copy(&mut io::stdin()).map_err(failed("read", Path::new(name)))?, name.into()));
    }
    let open = || {
        let mut file = File::open(path)?;
        if file.metadata()?.is_file() { Ok(file) } else { copy(&mut file) }
    };
    Ok((
        open().map_err(failed("read", path))?,
        path.file_name().unwrap_or_default().to_string_lossy().into(),
    ))
}

/// Standard output. When its reader has gone, the program ends quietly.
struct Pipe(io::Stdout);

impl Pipe {
    fn unless_closed<T>(outcome: io::Result<T>) -> io::Result<T> {
        match outcome {
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => abandon(0),
            outcome => outcome,
        }
    }
}

impl Write for Pipe {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        Self::unless_closed(self.0.write(bytes))
    }

    fn flush(&mut self) -> io::Result<()> {
        Self::unless_closed(self.0.flush())
    }
}

/// Writes to standard output.
pub fn print(content: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
    let mut out = BufWriter::new(Pipe(io::stdout()));
    content(&mut out)
        .and_then(|()| Ok(out.flush()?))
        .map_err(|error| failed("write to", Path::new("standard output"))(error.message))
}
