//! From files, or from ratings in memory, to a network with its names.

use super::{Analysis, Settings, Study};
use crate::import::{self, ImportSettings, Imported, Limits, Source};
use crate::network::{MAX_LEVELS, Network, Rating, Scale};
use crate::{Error, ErrorKind, Result, Runner};
use std::collections::HashMap;
use std::path::Path;

/// A file to read.
pub struct Input<'a> {
    /// Its bytes.
    pub source: &'a mut dyn Source,
    /// Its name, which hints at its format.
    pub name: &'a str,
}

/// Reads ratings and their names, and keeps the last ratings so that new settings need not read them again.
pub struct Loader {
    limits: Limits,
    last: Option<(u32, ImportSettings, Imported)>,
}

impl Loader {
    /// A loader that refuses files past `limits`.
    pub fn new(limits: Limits) -> Self {
        Self { limits, last: None }
    }

    /// The ratings of `file`, with the names of `labels`. Calls with equal `key`s give the same file.
    ///
    /// # Errors
    ///
    /// Asks a question if either file is ambiguous, and refuses one that is damaged or past the limits.
    pub fn load(
        &mut self,
        key: u32,
        file: Input,
        labels: Option<Input>,
        settings: &ImportSettings,
        runner: &Runner,
    ) -> Result<Imported> {
        let imported = match self.last.take().filter(|last| last.0 == key && last.1 == *settings) {
            Some(last) => last.2,
            None => {
                import::read(&mut runner.reading(file.source)?, file.name, settings, self.limits)?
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

/// Analyses a file of ratings, on every core.
///
/// # Errors
///
/// Fails if the file cannot be read or is ambiguous, or if the settings do not suit it.
pub fn analyze(path: impl AsRef<Path>, settings: Settings) -> Result<Analysis> {
    let name = path.as_ref().file_name().unwrap_or_default().to_string_lossy();
    let file = Input { source: &mut std::fs::File::open(&path)?, name: &name };
    run(
        &Loader::new(Limits::NATIVE).load(0, file, None, &settings.import, &Runner::default())?,
        settings,
    )
}

/// Analyses `(user, item, rating)` triples, on every core.
///
/// # Errors
///
/// Refuses a pair that is rated twice, ratings that are not finite or take over 63 values, and settings
/// that do not suit them.
pub fn analyze_ratings(
    triples: impl IntoIterator<Item = (impl Into<String>, impl Into<String>, f64)>,
    settings: Settings,
) -> Result<Analysis> {
    let (mut ids, mut values, mut cells) =
        ([HashMap::new(), HashMap::new()], Vec::new(), Vec::new());
    for (user, item, value) in triples {
        let [user, item] =
            [(0, user.into()), (1, item.into())].map(|(layer, id): (usize, String)| {
                let next = ids[layer].len() as u32;
                *ids[layer].entry(id).or_insert(next)
            });
        values.extend((!values.contains(&value)).then_some(value));
        if !value.is_finite() || values.len() > MAX_LEVELS {
            let message = format!("Ratings must be finite, and take at most {MAX_LEVELS} values.");
            return Err(Error::new(ErrorKind::Input, message));
        }
        cells.push((user, item, value));
    }
    values.sort_by(f64::total_cmp);
    let rating = |(user, item, value)| Rating {
        user,
        item,
        level: values.partition_point(|&lower| lower < value) as u8,
    };
    let ratings: Vec<Rating> = cells.into_iter().map(rating).collect();
    let [users, items] = ids.map(|numbers| {
        let mut ids = vec![String::new(); numbers.len()];
        numbers.into_iter().for_each(|(id, number)| ids[number as usize] = id);
        ids
    });
    run(&Network::new(Scale::numbers(&values), [items, users], &ratings)?.into(), settings)
}

fn run(imported: &Imported, settings: Settings) -> Result<Analysis> {
    Runner::alone(async |runner| {
        Analysis::run(Study::fit(imported, settings, None, runner).await?, None, runner).await
    })
}
