//! A folder of results. They appear whole and together or not at all, and belong to one run.
//!
//! A hidden record lists the files of the last run, with their checksums. The next run of the same
//! command replaces or removes those. It touches no other file, nor one that has changed since.

use crate::files::failed;
use biscm::{Error, ErrorKind, Result};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};
use tempfile::TempDir;

const RECORD: &str = ".biscm-run.json";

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

#[derive(Default, Serialize, Deserialize)]
struct Record {
    command: String,
    /// Each file's CRC-32.
    files: BTreeMap<String, u32>,
}

fn checksum(path: &Path) -> io::Result<u32> {
    let mut sink = flate2::CrcWriter::new(io::sink());
    io::copy(&mut File::open(path)?, &mut sink)?;
    Ok(sink.crc().sum())
}

pub struct Folder {
    path: PathBuf,
    inputs: Vec<PathBuf>,
    settings: Option<PathBuf>,
    earlier: Record,
    record: Record,
}

impl Folder {
    /// Checks at once that `command` can write to the folder. It will neither replace nor remove
    /// `inputs`, and will not remove the `settings` that the run started from.
    pub fn new(
        path: &Path,
        command: &str,
        inputs: &[&Path],
        settings: Option<&Path>,
    ) -> Result<Self> {
        let record = fs::read(path.join(RECORD)).unwrap_or_default();
        let folder = Self {
            path: path.into(),
            inputs: inputs.iter().filter_map(|input| input.canonicalize().ok()).collect(),
            settings: settings.and_then(|path| path.canonicalize().ok()),
            earlier: serde_json::from_slice(&record).unwrap_or_default(),
            record: Record { command: command.into(), files: BTreeMap::new() },
        };
        let Record { command: other, files } = &folder.earlier;
        if other != command && files.keys().any(|name| path.join(name).exists()) {
            let message = format!("{} holds the results of biscm {other}.", path.display());
            return Err(Error::new(ErrorKind::Setting, message).with_hint("Choose another --out."));
        }
        let mut staging = staging();
        let hidden = fs::create_dir_all(path)
            .and_then(|()| tempfile::Builder::new().prefix(".unfinished-").tempdir_in(path));
        *staging = Some(hidden.map_err(failed("write to", path))?);
        Ok(folder)
    }

    /// Whether the last run wrote this file, and it has not changed or become an input.
    fn is_earlier_result(&self, name: &str) -> bool {
        let (path, recorded) = (self.path.join(name), self.earlier.files.get(name));
        recorded.is_some_and(|&sum| checksum(&path).is_ok_and(|now| now == sum))
            && path.canonicalize().is_ok_and(|path| !self.inputs.contains(&path))
    }

    /// Refuses a name that is taken by anything but an earlier result.
    pub fn check(&self, name: &str) -> Result<()> {
        let target = self.path.join(name);
        if target.symlink_metadata().is_ok() && !self.is_earlier_result(name) {
            let cause =
                "it is an input, or a file that biscm's last run here did not leave as it is";
            return Err(
                failed("write", &target)(cause).with_hint("Move it, or choose another --out.")
            );
        }
        Ok(())
    }

    pub fn write(
        &mut self,
        name: &str,
        content: impl FnOnce(&mut dyn Write) -> Result<()>,
    ) -> Result<()> {
        self.check(name)?;
        let write = || {
            let file =
                File::create(staging().as_ref().expect("the folder is open").path().join(name))?;
            let mut out = BufWriter::with_capacity(1 << 16, flate2::CrcWriter::new(file));
            content(&mut out)?;
            out.flush()?;
            Result::Ok(out.get_ref().crc().sum())
        };
        let sum = write().map_err(|error| failed("write", &self.path.join(name))(error.message))?;
        self.record.files.insert(name.into(), sum);
        Ok(())
    }

    /// Moves the results into place, and removes what is left of the last run's.
    pub fn finish(self) -> Result<()> {
        let mut staging = staging();
        let hidden = staging.take().expect("the folder is open");
        let swap = || {
            fs::write(hidden.path().join(RECORD), serde_json::to_vec(&self.record)?)?;
            for entry in fs::read_dir(&self.path)? {
                let entry = entry?;
                let name = entry.file_name().to_string_lossy().into_owned();
                let stale = !self.record.files.contains_key(&name) && self.is_earlier_result(&name);
                if stale && entry.path().canonicalize().ok() != self.settings {
                    fs::remove_file(entry.path())?;
                }
            }
            let mut names = self.record.files.keys().map(String::as_str).chain([RECORD]);
            names.try_for_each(|name| fs::rename(hidden.path().join(name), self.path.join(name)))
        };
        swap().map_err(failed("write to", &self.path))
    }
}
