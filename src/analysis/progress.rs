//! Progress through a file.

use crate::import::Source;
use crate::{Result, Runner, Stage};
use std::io::{self, Read, Seek, SeekFrom};

/// A file that reports how far it has been read.
pub(super) struct ProgressReader<'a> {
    file: &'a mut dyn Source,
    length: u64,
    /// The bytes read since the last seek, and the most so far. The importer may start over.
    streak: u64,
    longest: u64,
    runner: Runner,
}

impl<'a> ProgressReader<'a> {
    pub fn new(file: &'a mut dyn Source, runner: &Runner) -> Result<Self> {
        let length = file.seek(SeekFrom::End(0))?;
        file.rewind()?;
        Ok(Self { file, length, streak: 0, longest: 0, runner: runner.begin(Stage::Read) })
    }
}

impl Read for ProgressReader<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.file.read(buffer)?;
        self.streak += count as u64;
        if self.streak > self.longest + self.length / 100 {
            self.longest = self.streak;
            self.runner.report(self.longest as f64 / self.length as f64);
        }
        Ok(count)
    }
}

impl Seek for ProgressReader<'_> {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.streak = 0;
        self.file.seek(to)
    }
}
