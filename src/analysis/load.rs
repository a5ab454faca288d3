//! From files to a fitted model: the one sequence behind the page, the command line and the library.

use super::progress::ProgressReader;
use super::{CheckedSettings, Study};
use crate::import::{self, ImportSettings, Imported, Limits, Receipt, Source};
use crate::{Result, Runner};

/// A file to read.
pub struct Input<'a> {
    /// Its bytes.
    pub source: &'a mut dyn Source,
    /// Its name, which hints at its format.
    pub name: &'a str,
}

/// The files of one analysis.
pub struct Files<'a> {
    /// Who rated what.
    pub ratings: Input<'a>,
    /// Ids with their names and attributes.
    pub labels: Option<Input<'a>>,
    /// Equal keys promise the same file of ratings.
    pub key: u32,
}

/// Turns files into studies. It keeps the last ratings, so that new settings need not read them again.
pub struct Loader {
    limits: Limits,
    last: Option<(u32, ImportSettings, Imported)>,
}

impl Loader {
    /// A loader that refuses files past `limits`.
    pub fn new(limits: Limits) -> Self {
        Self { limits, last: None }
    }

    /// Reads the ratings and their names, shows `on_read` the receipt, and fits the model as
    /// [`Study::fit`] does.
    ///
    /// # Errors
    ///
    /// Asks a question if either file is ambiguous, refuses one that is damaged or past the limits,
    /// and fails as [`Study::fit`] does.
    pub async fn study(
        &mut self,
        files: Files<'_>,
        on_read: &mut dyn FnMut(&Receipt),
        settings: CheckedSettings,
        earlier: Option<&Study>,
        runner: &Runner,
    ) -> Result<Study> {
        let imported = self.read(files, &settings.import, runner)?;
        on_read(&imported.receipt);
        Study::new(&imported, settings, earlier, runner).await
    }

    fn read(
        &mut self,
        files: Files,
        settings: &ImportSettings,
        runner: &Runner,
    ) -> Result<Imported> {
        let Files { ratings, labels, key } = files;
        let imported = match self.last.take().filter(|last| last.0 == key && last.1 == *settings) {
            Some(last) => last.2,
            None => {
                let source = &mut ProgressReader::new(ratings.source, runner)?;
                import::read(source, ratings.name, settings, self.limits)?
            }
        };
        let mut imported = self.last.insert((key, settings.clone(), imported)).2.clone();
        if let Some(Input { source, name }) = labels {
            imported.add_labels(source, name, settings, self.limits)?;
        }
        Ok(imported)
    }

    /// The ratings that were read last, without their names.
    pub fn last(&self) -> Option<&Imported> {
        self.last.as_ref().map(|last| &last.2)
    }
}
