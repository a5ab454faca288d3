//! Progress through a file.

use super::{Runner, Stage};
use crate::Result;
use crate::import::Source;
use std::io::{self, Read, Seek, SeekFrom};

impl Runner {
    /// `file`, reporting how far it has been read.
    pub(crate) fn reading<'a>(&self, file: &'a mut dyn Source) -> Result<impl Source + use<'a>> {
        let length = file.seek(SeekFrom::End(0))?;
        file.rewind()?;
        Ok(Reading { file, length, streak: 0, longest: 0, runner: self.begin(Stage::Read) })
    }
}

struct Reading<'a> {
    file: &'a mut dyn Source,
    length: u64,
    /// The bytes read since the last seek, and the most so far. The importer may start over.
    streak: u64,
    longest: u64,
    runner: Runner,
}

impl Read for Reading<'_> {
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

impl Seek for Reading<'_> {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.streak = 0;
        self.file.seek(to)
    }
}
