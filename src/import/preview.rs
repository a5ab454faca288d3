//! What the import view shows, whether or not the file can be read yet.

use super::reading::Reading;
use super::table::SavedRow;
use super::{Imported, Layout, Receipt};
use crate::network::{Network, Signs};
use crate::{Error, Result};
use serde::{Deserialize, Serialize};

/// What a column is used for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "snake_case")]
pub enum Role {
    /// The user's id, or a part of it.
    User,
    /// The item's id, or a part of it.
    Item,
    /// Ratings.
    Rating,
    /// When the rating was given.
    Time,
    /// Nothing.
    Ignored,
}

/// A column of the file.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
pub struct PreviewColumn {
    /// Its name in the header, or else "column 3".
    pub name: String,
    /// The text that picks this column in the settings.
    pub reference: String,
    /// Its use.
    pub role: Role,
}

/// A distinct value of the rating columns.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
pub struct PreviewValue {
    /// Its commonest spelling.
    pub text: String,
    /// How often it occurs, repeats included.
    pub count: u64,
    /// Whether it means no rating.
    pub missing: bool,
    /// The value that it is merged into.
    pub merged: Option<String>,
}

/// A level of the scale.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
pub struct PreviewLevel {
    /// Its name.
    pub name: String,
    /// Its ratings.
    pub count: u64,
    /// Its default sign: -1, 0 or 1.
    pub sign: i8,
}

/// As much as was understood of a file.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
pub struct Preview {
    /// The workbook's sheets, or the archive's files.
    pub sheets: Vec<String>,
    /// The one in use.
    pub sheet: Option<String>,
    /// The line that names the columns, or 0.
    pub header: u32,
    /// Long, wide or lists.
    pub layout: Layout,
    /// Whether the rows of a wide table are items.
    pub transposed: bool,
    /// Every column.
    pub columns: Vec<PreviewColumn>,
    /// The first rows of data.
    pub rows: Vec<Vec<String>>,
    /// The distinct values, in order. Of very many, only the commonest.
    pub values: Vec<PreviewValue>,
    /// How many distinct values there are.
    pub distinct: u64,
    /// Whether most values are numbers, which can be cut into bins.
    pub numeric: bool,
    /// The levels, lowest first. Empty unless the file was read.
    pub levels: Vec<PreviewLevel>,
    /// Whether they have an order.
    pub ordered: bool,
    /// The receipt, if the file was read.
    pub receipt: Option<Receipt>,
    /// Why it was not.
    #[cfg_attr(feature = "wasm", tsify(type = "Problem | null"))]
    pub problem: Option<Error>,
}

impl Preview {
    pub(super) fn new(reading: &Reading, outcome: Result<Imported>) -> Self {
        const ROWS: usize = 8;
        let Reading { heading, plan, .. } = reading;
        let roles = plan.roles(heading.names.len());
        let column =
            |(at, reference)| PreviewColumn { name: heading.title(at), reference, role: roles[at] };
        let cells = |saved: &SavedRow| {
            (0..roles.len()).map(|at| saved.row().get(at).chars().take(80).collect()).collect()
        };
        let (values, distinct) = reading.values.get().map(|all| all.preview()).unwrap_or_default();
        Self {
            header: heading.line as u32,
            layout: plan.layout,
            transposed: plan.is_transposed(),
            columns: heading.references().into_iter().enumerate().map(column).collect(),
            rows: reading.rows.iter().take(ROWS).map(cells).collect(),
            values,
            distinct,
            numeric: reading.values.get().is_some_and(|all| all.is_numeric()),
            levels: outcome.as_ref().map_or(Vec::new(), |imported| levels(&imported.network)),
            ordered: outcome.as_ref().is_ok_and(|imported| imported.network.scale().is_ordered()),
            problem: outcome.as_ref().err().cloned(),
            receipt: outcome.ok().map(|imported| imported.receipt),
            ..Self::default()
        }
    }
}

fn levels(network: &Network) -> Vec<PreviewLevel> {
    let signs = Signs::resolve(network.scale(), None, None, None).ok();
    let level = |(name, state): (&String, usize)| {
        let sign = |signs: Signs| {
            i8::from(signs.positive.has(state)) - i8::from(signs.negative.has(state))
        };
        PreviewLevel { name: name.clone(), count: 0, sign: signs.map_or(0, sign) }
    };
    let mut levels: Vec<PreviewLevel> = network.scale().names.iter().zip(1..).map(level).collect();
    network.ratings().for_each(|rating| levels[usize::from(rating.level)].count += 1);
    levels
}
