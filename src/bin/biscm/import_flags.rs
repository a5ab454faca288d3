//! The flags that say how to read a file.

use biscm::import::{
    BlankIds, Counts, DateOrder, Decimal, ImportSettings, Layout, Repeats, split_list,
};
use biscm::network::Layer;

/// How to read the file. Whatever is left out is detected.
#[derive(clap::Args, Clone, Debug)]
#[command(next_help_heading = "Reading the file")]
pub struct ImportFlags {
    /// One rating to a row, one item to a column, or one user's items to a row
    #[arg(long)]
    layout: Option<Layout>,
    /// The user column, by name or number. Several form one key; `none` numbers the rows
    #[arg(long, value_name = "COLUMNS", allow_hyphen_values = true)]
    user: Option<String>,
    /// The item column, by name or number. Several form one key
    #[arg(long, value_name = "COLUMNS", allow_hyphen_values = true)]
    item: Option<String>,
    /// The rating column, or `none`
    #[arg(long, value_name = "COLUMN", allow_hyphen_values = true)]
    rating: Option<String>,
    /// The column that dates each rating, or `none`
    #[arg(long, value_name = "COLUMN", allow_hyphen_values = true)]
    time: Option<String>,
    /// The columns of a wide table's items, or of lists, by position, as in 2-17 or 7-
    #[arg(long, value_name = "RANGES", allow_hyphen_values = true)]
    columns: Option<String>,
    /// The line that names the columns, or 0 if none does
    #[arg(long, value_name = "LINE")]
    header: Option<u32>,
    /// A workbook's sheet, or a file in a zip archive
    #[arg(long, value_name = "NAME", allow_hyphen_values = true)]
    sheet: Option<String>,
    /// Keep only these rows. Also !=, and <, <=, > or >= for numbers and dates. May be given more than once
    #[arg(long = "where", value_name = "COLUMN=VALUE", allow_hyphen_values = true)]
    conditions: Vec<String>,
    /// What a blank id in a long table means
    #[arg(long)]
    blank_ids: Option<BlankIds>,
    /// Values that mean no rating, besides blank, NA, N/A, NaN, null, ? and -
    #[arg(long, value_name = "VALUES", allow_hyphen_values = true)]
    missing: Vec<String>,
    /// Count one value as another. May be given more than once
    #[arg(long, value_name = "FROM=TO", value_parser = merge, allow_hyphen_values = true)]
    merge: Vec<(String, String)>,
    /// The levels, lowest first
    #[arg(long, value_name = "LEVELS", allow_hyphen_values = true)]
    order: Option<String>,
    /// Take the values as categories in no order
    #[arg(long)]
    categories: bool,
    /// Cut a continuous rating into this many levels of about equal size
    #[arg(long, value_name = "N")]
    bins: Option<u32>,
    /// Which of a pair's ratings stands
    #[arg(long)]
    repeats: Option<Repeats>,
    /// How to read a date such as 01/02/2026
    #[arg(long)]
    dates: Option<DateOrder>,
    /// Take the values as counts, and link the pairs that pass this test
    #[arg(long)]
    counts: Option<Counts>,
    /// The decimal mark, if a number such as 1,250 leaves it open
    #[arg(long)]
    decimal: Option<Decimal>,
    /// Run the likeliest reading of the file even if a check speaks against it
    #[arg(long)]
    unchecked: bool,
    /// The sheet of the --labels file
    #[arg(long, value_name = "NAME", allow_hyphen_values = true)]
    labels_sheet: Option<String>,
    /// Its column of ids
    #[arg(long, value_name = "COLUMN", allow_hyphen_values = true)]
    labels_id: Option<String>,
    /// Its column of names, or `none`
    #[arg(long, value_name = "COLUMN", allow_hyphen_values = true)]
    labels_name: Option<String>,
    /// The layer that it names
    #[arg(long, value_name = "LAYER")]
    labels_layer: Option<Layer>,
}

impl ImportFlags {
    /// Overrides the settings whose flags were given.
    pub fn apply(self, settings: &mut ImportSettings) {
        fn list<T>(given: Vec<T>, old: Vec<T>) -> Vec<T> {
            if given.is_empty() { old } else { given }
        }
        let split = |words: &[String]| words.iter().flat_map(|w| split_list(w, ',')).collect();
        let old = std::mem::take(settings);
        *settings = ImportSettings {
            sheet: self.sheet.or(old.sheet),
            header: self.header.or(old.header),
            layout: self.layout.or(old.layout),
            user: list(split(self.user.as_slice()), old.user),
            item: list(split(self.item.as_slice()), old.item),
            rating: self.rating.or(old.rating),
            time: self.time.or(old.time),
            columns: self.columns.or(old.columns),
            conditions: list(self.conditions, old.conditions),
            blank_ids: self.blank_ids.or(old.blank_ids),
            missing: list(split(&self.missing), old.missing),
            merge: list(self.merge, old.merge),
            order: list(split(self.order.as_slice()), old.order),
            categories: self.categories || old.categories,
            bins: self.bins.or(old.bins),
            repeats: self.repeats.or(old.repeats),
            dates: self.dates.or(old.dates),
            counts: self.counts.or(old.counts),
            decimal: self.decimal.or(old.decimal),
            unchecked: self.unchecked || old.unchecked,
            labels_sheet: self.labels_sheet.or(old.labels_sheet),
            labels_id: self.labels_id.or(old.labels_id),
            labels_name: self.labels_name.or(old.labels_name),
            labels_layer: self.labels_layer.or(old.labels_layer),
        };
    }
}

fn merge(word: &str) -> Result<(String, String), &'static str> {
    let [from, to] = split_list(word, '=').try_into().map_err(|_| "write it as FROM=TO")?;
    Ok((from, to))
}
