//! From a file's bytes to a rating network, with a receipt.
//!
//! `table` turns any supported file into rows. The first rows give the `heading` and a `plan` of
//! the columns. One pass then `collect`s the ratings, and `repeats` and `levels` settle them.

mod binary;
mod collect;
mod filter;
mod heading;
mod interner;
mod labels;
mod levels;
mod names;

mod plan;
mod preview;
mod reading;
mod receipt;
mod repeats;
mod sample;
mod settings;
mod table;
mod time;
mod wording;

pub use labels::LabelTable;
pub use preview::{Preview, PreviewColumn, PreviewLevel, PreviewValue, Role};
pub use receipt::Receipt;
pub use settings::{
    BlankIds, DateOrder, ImportSettings, Layout, Limits, Repeats, join_list, split_list,
};

#[cfg(target_arch = "wasm32")]
pub(crate) use table::is_binary;

use crate::Result;
use crate::network::{Labels, Layer, Network};
use reading::Reading;
use std::io::{Read, Seek, SeekFrom};
use table::{Table, is_label_file};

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

/// Reads a file of ratings as a stream. Its `name` serves only to know formats that are not read.
///
/// ```
/// use biscm::import::{ImportSettings, Limits, read};
///
/// let mut file = std::io::Cursor::new("Film;Nutzer;Bewertung\nUp;ann;4,0\nUp;bob;NA\n");
/// let imported = read(&mut file, "films.csv", &ImportSettings::default(), Limits::NATIVE)?;
/// assert_eq!((imported.receipt.kept, imported.receipt.missing), (1, 1));
/// # Ok::<(), biscm::Error>(())
/// ```
pub fn read(
    source: &mut dyn Source,
    name: &str,
    settings: &ImportSettings,
    limits: Limits,
) -> Result<Imported> {
    let mut table = Table::open(source, name, limits)?;
    table.choose(settings.sheet.as_deref())?;
    let mut imported = table.settle(|table| Reading::new(settings, limits).read(table))?;
    add_packed_labels(&mut table, &mut imported, limits);
    Ok(imported)
}

/// Takes names from an archive's or a workbook's own list of items, if it has one that fits.
fn add_packed_labels(table: &mut Table, imported: &mut Imported, limits: Limits) {
    let is_labels = |part: &&String| is_label_file(part) && Some(*part) != table.part.as_ref();
    let Some(part) = table.parts.iter().find(is_labels).cloned() else { return };
    let labels = LabelTable::from_part(table, Some(&part), limits)
        .and_then(|labels| labels.attach(&imported.network, Layer::Items));
    let part = wording::quoted(&part);
    imported.receipt.notes.push(match labels {
        Ok(labels) => {
            imported.labels = labels;
            format!("Names come from {part}.")
        }
        Err(_) => format!("{part} gave no names."),
    });
}

/// Shows what [`read`] understands of a file, and its error or question if it has one.
pub fn preview(
    source: &mut dyn Source,
    name: &str,
    settings: &ImportSettings,
    limits: Limits,
) -> Result<Preview> {
    let mut table = match Table::open(source, name, limits) {
        Ok(table) => table,
        Err(problem) => return Ok(Preview { problem: Some(problem), ..Preview::default() }),
    };
    let preview = match table.choose(settings.sheet.as_deref()) {
        Ok(()) => table.settle(|table| {
            let mut reading = Reading::new(settings, limits);
            let outcome = reading.read(table);
            Preview::new(&reading, outcome)
        }),
        Err(problem) => Preview { problem: Some(problem), ..Preview::default() },
    };
    Ok(Preview { sheets: table.parts, sheet: table.part, ..preview })
}

/// Of two files that were given together, whether the first holds the labels.
pub fn first_is_labels(files: [(&mut dyn Source, &str); 2], limits: Limits) -> bool {
    let [first, second] = files.map(|(source, name)| {
        let size = source.seek(SeekFrom::End(0)).ok();
        (likeness_to_ratings(source, name, limits).unwrap_or(1), !is_label_file(name), size)
    });
    first < second
}

/// From 0 for a list with a row to each id, to 2 for a table whose ids recur or that is all
/// ratings.
fn likeness_to_ratings(source: &mut dyn Source, name: &str, limits: Limits) -> Result<u8> {
    let (mut table, settings) = (Table::open(source, name, limits)?, ImportSettings::default());
    table.choose(None)?;
    table.settle(|table| {
        let mut reading = Reading::new(&settings, limits);
        reading.understand(table)?;
        let Reading { plan, columns, .. } = &reading;
        let recur = plan.user.iter().chain(&plan.item).filter(|&&at| !columns[at].is_unique());
        Ok(match plan.layout {
            Layout::Wide => 1 + u8::from(plan.ratings.len() + 2 >= columns.len()),
            Layout::Long if recur.count() == 2 => 2,
            Layout::Long => u8::from(plan.ratings.iter().any(|&at| columns[at].is_scale())),
        })
    })
}
