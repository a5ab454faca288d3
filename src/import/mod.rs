//! From a file's bytes to a rating network, with a receipt.
//!
//! `table` turns any supported file into rows. The first rows give the `heading`, a description of
//! each `column`, and a `plan` of their uses. One pass then `collect`s the ratings, and `repeats`,
//! `counts` and `levels` settle them. Both `plan` and `levels` try to refute what they find, and ask
//! if they can.

mod binary;
mod collect;
mod column;
mod counts;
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
mod vocabulary;
mod wording;

pub use labels::NamesMatch;
pub use preview::{Preview, PreviewColumn, PreviewLevel, PreviewValue, Role};
pub use receipt::Receipt;
pub use settings::{
    BlankIds, Counts, DateOrder, Decimal, ImportSettings, Layout, Limits, Repeats, join_list,
    split_list,
};

#[cfg(target_arch = "wasm32")]
pub(crate) use table::is_binary;

use crate::network::{Labels, Network};
use crate::{Error, ErrorKind, Result};
use labels::LabelTable;
use reading::Reading;
use std::io::{Read, Seek, SeekFrom};
use table::{NAMES, RATINGS, Table, is_label_file};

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
    /// Names and attributes, indexed by `layer as usize`. Often empty.
    pub labels: [Labels; 2],
    /// A question about levels that may be codes, or that are in no known order. Whoever names the
    /// positive and the negative levels has answered it.
    pub doubt: Option<Error>,
    /// The names of the columns of ids, indexed like `labels`.
    keys: [String; 2],
}

impl From<Network> for Imported {
    fn from(network: Network) -> Self {
        let (receipt, labels, doubt, keys) = Default::default();
        Self { network, receipt, labels, doubt, keys }
    }
}

impl Imported {
    /// Whether a file looks like names for these ids, and not like ratings of its own.
    pub fn could_be_named_by(&self, source: &mut dyn Source, name: &str, limits: Limits) -> bool {
        let likeness = likeness_to_ratings(source, name, limits).unwrap_or(2);
        let mut named = self.clone();
        likeness < 2
            && match named.add_labels(source, name, &ImportSettings::default(), limits) {
                Ok(()) => {
                    likeness == 0 || named.receipt.names.is_some_and(|names| names.name.is_some())
                }
                Err(error) => likeness == 0 && error.kind == ErrorKind::Question,
            }
    }

    /// Adds names and attributes from a second file, in any form that a file of ratings can take.
    ///
    /// # Errors
    /// If the file is no table or holds none of the ids, or if its sheet or layer is in doubt.
    pub fn add_labels(
        &mut self,
        source: &mut dyn Source,
        name: &str,
        settings: &ImportSettings,
        limits: Limits,
    ) -> Result<()> {
        let added = Table::open(source, name, limits).and_then(|mut table| {
            table.choose(settings.labels_sheet.as_deref(), NAMES)?;
            LabelTable::read(&mut table, name, limits)?.attach(self, settings)
        });
        added.map_err(|error| Error {
            message: format!("In the names file: {}", error.message),
            ..error
        })
    }
}

/// Reads a file of ratings as a stream. Its `name` serves only to know formats that are not read.
///
/// # Errors
/// If the file is no table of ratings or is past a limit, if a setting does not suit it, or, with
/// [`ErrorKind::Question`], if it can be read in more than one way.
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
    table.choose(settings.sheet.as_deref(), RATINGS)?;
    let mut imported = table.with_all_keys(|table| Reading::new(settings, limits).read(table))?;
    add_packed_labels(&mut table, &mut imported, settings, limits);
    Ok(imported)
}

/// Takes names from an archive's or a workbook's own list of items, if it has one that fits.
fn add_packed_labels(
    table: &mut Table,
    imported: &mut Imported,
    settings: &ImportSettings,
    limits: Limits,
) {
    let is_labels = |part: &&String| is_label_file(part) && Some(*part) != table.part.as_ref();
    let Some(part) = table.parts.iter().find(is_labels).cloned() else { return };
    let detected = ImportSettings { unchecked: settings.unchecked, ..ImportSettings::default() };
    let labels =
        table.choose(Some(&part), NAMES).and_then(|()| LabelTable::read(table, &part, limits));
    if labels.and_then(|labels| labels.attach(imported, &detected)).is_err() {
        imported.receipt.notes.push(format!("{} gave no names.", wording::quoted(&part)));
    }
}

/// Shows what [`read`] understands of a file, and its error or question if it has one.
pub fn preview(
    source: &mut dyn Source,
    name: &str,
    settings: &ImportSettings,
    limits: Limits,
) -> Preview {
    let mut table = match Table::open(source, name, limits) {
        Ok(table) => table,
        Err(problem) => return Preview { problem: Some(problem), ..Preview::default() },
    };
    let preview = match table.choose(settings.sheet.as_deref(), RATINGS) {
        Ok(()) => table.with_all_keys(|table| {
            let mut reading = Reading::new(settings, limits);
            let outcome = reading.read(table);
            Preview::new(&reading, outcome)
        }),
        Err(problem) => Preview { problem: Some(problem), ..Preview::default() },
    };
    Preview { sheets: table.parts, sheet: table.part, ..preview }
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
    table.choose(None, RATINGS)?;
    table.with_all_keys(|table| {
        let mut reading = Reading::new(&settings, limits);
        reading.read_heading(table)?;
        let understood = reading.understand(table).is_ok();
        let Reading { plan, columns, heading, .. } = &reading;
        let recur = plan.user.iter().chain(&plan.item).filter(|&&at| !columns[at].is_unique());
        Ok(match plan.layout {
            Layout::Lists => u8::from(understood || heading.listing.is_some()),
            Layout::Wide if plan.ratings.is_empty() => 0,
            Layout::Wide => 1 + u8::from(plan.ratings.len() + 2 >= columns.len()),
            Layout::Long if recur.count() == 2 => 2,
            Layout::Long => u8::from(plan.ratings.iter().any(|&at| columns[at].is_scale())),
        })
    })
}
