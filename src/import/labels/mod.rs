//! A second file that gives names and attributes to ids.

mod column;
mod matching;

pub use column::{LabelColumn, Matches};
pub use matching::NamesMatch;

use super::column::Kind;
use super::heading::{Heading, is_comment};
use super::names::Name;
use super::reading::Reading;
use super::table::Table;
use super::wording::invalid;
use super::{ImportSettings, Imported, Layout, Limits};
use crate::Result;

/// The most columns that are read.
const COLUMNS: usize = 100;

/// A file of ids, names and attributes.
pub struct LabelTable {
    /// The name of the file or its part, which may say what it names.
    name: String,
    heading: Heading,
    columns: Vec<LabelColumn>,
    worded: Vec<bool>,
    /// Whether each column only numbers the rows.
    counters: Vec<bool>,
}

impl LabelTable {
    /// Reads the part of a table that has been chosen.
    pub fn read(table: &mut Table, name: &str, limits: Limits) -> Result<Self> {
        let name = table.part.clone().unwrap_or(name.into());
        table.with_all_keys(|table| {
            let settings =
                ImportSettings { layout: Some(Layout::Long), ..ImportSettings::default() };
            let mut reading = Reading::new(&settings, limits);
            reading.read_heading(table)?;
            let Reading { heading, columns: sample, .. } = reading;
            let width = sample.len();
            if width < 2 {
                return Err(invalid("It needs a column of ids, and another of names."));
            }
            let mut columns: Vec<_> =
                (0..width.min(COLUMNS)).map(|at| LabelColumn::new(heading.title(at))).collect();
            table.scan(&mut |row| {
                if row.line <= heading.end || row.reach() == 0 || is_comment(row, width) {
                    return Ok(true);
                }
                if heading.strict && heading.line > 0 && row.reach() > width {
                    let message = "This row has more cells than the header. Put text that holds \
                        a separator in quotes.";
                    return Err(invalid(message).at_line(row.line));
                }
                columns.iter_mut().enumerate().for_each(|(at, column)| column.push(row.get(at)));
                Ok(true)
            })?;
            let worded = sample.iter().map(|column| column.kind == Kind::Text).collect();
            let counters = sample.iter().map(|column| column.counts_rows()).collect();
            Ok(Self { name: name.clone(), heading, columns, worded, counters })
        })
    }

    /// Gives names and attributes to the layer whose ids the file holds.
    pub fn attach(&self, imported: &mut Imported, settings: &ImportSettings) -> Result<()> {
        let found = self.key(imported, settings)?;
        let others = || self.columns.iter().enumerate().filter(|other| other.0 != found.key);
        let merit = |at: usize, column: &LabelColumn| {
            let named = Name::new(&column.title)
                .label()
                .filter(|_| column.is_distinct() || self.columns.len() == 2);
            named.or((column.is_distinct() && self.worded[at]).then_some(0))
        };
        let names = match settings.labels_name.as_deref() {
            Some(given) if given.eq_ignore_ascii_case("none") => None,
            Some(given) => Some(self.column(given, "labels_name")?),
            None => others()
                .filter_map(|(at, column)| Some((!merit(at, column)?, at)))
                .min()
                .map(|best| best.1),
        };
        let labels = &mut imported.labels[found.layer as usize];
        if let Some(at) = names {
            labels.names =
                found.matches.iter().map(|&row| self.columns[at].cell(row).into()).collect();
        }
        // Numbers under no header could mean anything.
        let telling = |at: usize| {
            Some(at) != names && (self.worded[at] || !self.heading.names[at].is_empty())
        };
        let mut attributes: Vec<_> = others()
            .filter(|other| telling(other.0))
            .filter_map(|other| other.1.attribute(&found.matches))
            .collect();
        labels.attributes.retain(|own| attributes.iter().all(|new| new.name != own.name));
        attributes.append(&mut labels.attributes);
        labels.attributes = attributes;
        imported.receipt.names = Some(self.describe(&found, names));
        Ok(())
    }

    /// The column that the `setting` gives.
    fn column(&self, reference: &str, setting: &str) -> Result<usize> {
        let found = self.heading.column(reference).and_then(|at| match at {
            ..COLUMNS => Ok(at),
            _ => Err(invalid(format!("Only the first {COLUMNS} columns are read."))),
        });
        found.map_err(|error| error.offering("Look for the column", [(setting, ().into())]))
    }
}
