//! From a file's bytes to a rating network, with a receipt.

mod preview;
mod receipt;
mod settings;

pub use preview::{Preview, PreviewColumn, PreviewLevel, PreviewValue, Role};
pub use receipt::Receipt;
pub use settings::{DateOrder, ImportSettings, Layout, Limits, Repeats, join_list, split_list};

use crate::network::{Labels, Layer, Network, Rating, Scale};
use crate::{Error, ErrorKind, Result};
use std::collections::HashMap;
use std::io::{Read, Seek};

/// The bytes of a file.
pub trait Source: Read + Seek {}

impl<T: Read + Seek> Source for T {}

/// A file, understood.
#[derive(Clone, Debug, PartialEq)]
pub struct Imported {
    /// The ratings.
    pub network: Network,
    /// What became of every row.
    pub receipt: Receipt,
    /// Names that came with the ratings, indexed by `layer as usize`. Often empty.
    pub labels: [Labels; 2],
}

/// Reads a table of user, item and numeric rating.
pub fn read(source: &mut dyn Source, _: &str, _: &ImportSettings, _: Limits) -> Result<Imported> {
    let mut text = String::new();
    source.read_to_string(&mut text).map_err(|e| Error::new(ErrorKind::Input, e.to_string()))?;
    let mut ids: [HashMap<&str, u32>; 2] = Default::default();
    let mut names: [Vec<String>; 2] = Default::default();
    let mut entries = Vec::new();
    for (line, row) in (1..).zip(text.lines()) {
        let cells: Vec<&str> = row.split([',', '\t']).map(|cell| cell.trim_matches('"')).collect();
        match cells.get(2).and_then(|cell| cell.parse::<f64>().ok()) {
            Some(value) => entries.push((
                [0, 1].map(|side| {
                    *ids[side].entry(cells[side]).or_insert_with(|| {
                        names[side].push(cells[side].into());
                        names[side].len() as u32 - 1
                    })
                }),
                value,
            )),
            None if line == 1 => {}
            None => return Err(Error::new(ErrorKind::Input, "No rating.").at_line(line)),
        }
    }
    let mut values: Vec<f64> = entries.iter().map(|entry| entry.1).collect();
    values.sort_by(f64::total_cmp);
    values.dedup();
    let rating = |&([user, item], value): &([u32; 2], f64)| Rating {
        user,
        item,
        level: values.partition_point(|&other| other < value) as u8,
    };
    let ratings: Vec<Rating> = entries.iter().map(rating).collect();
    let [users, items] = names;
    let network = Network::new(Scale::numbers(&values), users, items, &ratings)?;
    let receipt = Receipt { kept: ratings.len() as u64, ..Receipt::default() };
    Ok(Imported { network, receipt, labels: Default::default() })
}

/// Shows what [`read`] understands of a file, and its error or question if it has one.
pub fn preview(
    source: &mut dyn Source,
    name: &str,
    settings: &ImportSettings,
    limits: Limits,
) -> Result<Preview> {
    Ok(Preview { problem: read(source, name, settings, limits).err(), ..Preview::default() })
}

/// Of two files that were given together, whether the first holds the labels.
pub fn first_is_labels(files: [(&mut dyn Source, &str); 2], _: Limits) -> bool {
    let [first, second] = files.map(|(source, _)| source.seek(std::io::SeekFrom::End(0)).ok());
    first < second
}

/// A file of ids, names and attributes.
#[derive(Clone, Debug, PartialEq)]
pub struct LabelTable;

impl LabelTable {
    /// Reads a labels file.
    pub fn read(_: &mut dyn Source, _: &str, _: Limits) -> Result<Self> {
        Err(Error::new(ErrorKind::Input, "Labels files cannot be read yet."))
    }

    /// The labels of each layer, indexed by `layer as usize`.
    pub fn attach(&self, _: &Network, _: Layer) -> Result<[Labels; 2]> {
        Ok(Default::default())
    }
}
