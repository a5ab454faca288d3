//! One synchronous call from a file, or from ratings in memory, to a result.

use super::{Analysis, Files, Input, Loader, Settings, Study};
use crate::import::Limits;
use crate::network::{MAX_LEVELS, Network, Rating, Scale};
use crate::{Error, ErrorKind, Result, Runner};
use std::collections::HashMap;
use std::path::Path;

/// Analyses a file of ratings, on every core.
///
/// # Errors
///
/// Fails if the file cannot be read or is ambiguous, or if the settings do not suit it.
pub fn analyze(path: impl AsRef<Path>, settings: Settings) -> Result<Analysis> {
    let (settings, name) = (settings.check()?, path.as_ref().file_name().unwrap_or_default());
    let ratings = Input { source: &mut std::fs::File::open(&path)?, name: &name.to_string_lossy() };
    let (files, mut loader) =
        (Files { ratings, labels: None, key: 0 }, Loader::new(Limits::NATIVE));
    Runner::alone(async |runner| {
        let study = loader.study(files, &mut |_| {}, settings, None, runner).await?;
        Analysis::run(study, None, runner).await
    })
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
    let imported = Network::new(Scale::numbers(&values), [items, users], &ratings)?.into();
    Runner::alone(async |runner| {
        Analysis::run(Study::fit(&imported, settings, None, runner).await?, None, runner).await
    })
}
