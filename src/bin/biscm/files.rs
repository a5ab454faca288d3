//! Files in and out. Results appear whole and together, or not at all.

use biscm::import::Source;
use biscm::{Error, ErrorKind, Result};
use std::fs::{self, File};
use std::io::{self, BufWriter, Seek, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};
use tempfile::TempDir;

/// Where results are written until all are whole. Whoever holds the lock may create, move or remove them.
static STAGING: Mutex<Option<TempDir>> = Mutex::new(None);

fn staging() -> MutexGuard<'static, Option<TempDir>> {
    STAGING.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Removes unfinished results, and ends the program.
pub fn abandon(status: i32) -> ! {
    let mut staging = staging();
    staging.take();
    std::process::exit(status)
}

/// Names the file and the action in an error.
pub fn failed<E: std::fmt::Display>(action: &str, path: &Path) -> impl Fn(E) -> Error {
    move |error| {
        Error::new(ErrorKind::Failure, format!("Could not {action} {}: {error}.", path.display()))
    }
}

/// A file to read, with its name. The importer reads more than once, so a pipe is copied first.
pub fn open(path: &Path) -> Result<(impl Source, String)> {
    let open = || {
        let mut file = File::open(path)?;
        if !file.metadata()?.is_file() {
            let mut pipe = std::mem::replace(&mut file, tempfile::tempfile()?);
            io::copy(&mut pipe, &mut file)?;
            file.rewind()?;
        }
        io::Result::Ok(file)
    };
    Ok((
        open().map_err(failed("read", path))?,
        path.file_name().unwrap_or_default().to_string_lossy().into(),
    ))
}

/// A folder of results.
pub struct Folder {
    path: PathBuf,
    inputs: Vec<PathBuf>,
    written: Vec<String>,
}

impl Folder {
    /// Checks at once that the folder can be written to. No result may replace one of `inputs`.
    pub fn new<'a>(path: &Path, inputs: impl Iterator<Item = &'a PathBuf>) -> Result<Self> {
        let mut staging = staging();
        let hidden = fs::create_dir_all(path)
            .and_then(|()| tempfile::Builder::new().prefix(".unfinished-").tempdir_in(path));
        *staging = Some(hidden.map_err(failed("write to", path))?);
        Ok(Self {
            path: path.into(),
            inputs: inputs.filter_map(|input| input.canonicalize().ok()).collect(),
            written: Vec::new(),
        })
    }

    pub fn write(
        &mut self,
        name: &str,
        content: impl FnOnce(&mut dyn Write) -> Result<()>,
    ) -> Result<()> {
        let target = self.path.join(name);
        let failure = failed("write", &target);
        if target.is_dir()
            || target.canonicalize().is_ok_and(|target| self.inputs.contains(&target))
        {
            return Err(failure("it is an input or a folder".to_string())
                .with_hint("Choose another --out."));
        }
        let write = || {
            let file =
                File::create(staging().as_ref().expect("the folder is open").path().join(name))?;
            let mut out = BufWriter::with_capacity(1 << 16, file);
            content(&mut out)?;
            Result::Ok(out.flush()?)
        };
        write().map_err(|error| failure(error.message))?;
        self.written.push(name.into());
        Ok(())
    }

    /// Moves the results into place.
    pub fn finish(self) -> Result<()> {
        let mut staging = staging();
        let hidden = staging.take().expect("the folder is open");
        self.written
            .iter()
            .try_for_each(|name| fs::rename(hidden.path().join(name), self.path.join(name)))
            .map_err(failed("write to", &self.path))
    }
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
