//! A second file that gives names and attributes to ids.

use super::heading::is_comment;
use super::interner::Interner;
use super::levels::{Missing, parse_number};
use super::names::Name;
use super::reading::Reading;
use super::sample::Kind;
use super::table::{Table, is_label_file};
use super::wording::{invalid, listed, quoted};
use super::{ImportSettings, Limits, Source};
use crate::Result;
use crate::network::{Attribute, Labels, Layer, Network};
use crate::sort::{order_by, sorted};

/// The most groups in an attribute, and the most columns that are read.
const MOST: usize = 100;
/// A column with more distinct whole numbers than this is a measurement.
const MOST_CODES: usize = 12;

/// A file of ids, names and attributes.
#[derive(Clone, Debug, PartialEq)]
pub struct LabelTable {
    columns: Vec<LabelColumn>,
}

#[derive(Clone, Debug, PartialEq)]
struct LabelColumn {
    title: String,
    named: bool,
    worded: bool,
    texts: Interner,
    /// Each row's text.
    cells: Vec<u32>,
}

/// Each node's row in the file.
type Matches = Vec<Option<u32>>;

impl LabelTable {
    /// Reads a labels file, in any of the forms that a file of ratings can take.
    pub fn read(source: &mut dyn Source, name: &str, limits: Limits) -> Result<Self> {
        let read = Table::open(source, name, limits).and_then(|mut table| {
            let part = table.parts.iter().find(|part| is_label_file(part)).cloned();
            Self::from_part(&mut table, part.as_deref(), limits)
        });
        read.map_err(|error| {
            let message = format!("In the labels file: {}", error.message);
            crate::Error { line: error.line, ..invalid(message) }
        })
    }

    pub(super) fn from_part(table: &mut Table, part: Option<&str>, limits: Limits) -> Result<Self> {
        table.choose(part)?;
        table.settle(|table| {
            let settings = ImportSettings::default();
            let mut reading = Reading::new(&settings, limits);
            reading.survey(table)?;
            let (heading, width) = (&reading.heading, reading.columns.len());
            let column = |at: usize| LabelColumn {
                title: heading.title(at),
                named: !heading.names[at].is_empty(),
                worded: reading.columns[at].kind == Kind::Text,
                texts: Interner::default(),
                cells: Vec::new(),
            };
            let mut columns: Vec<LabelColumn> = (0..width.min(MOST)).map(column).collect();
            table.scan(&mut |row| {
                if row.line <= heading.end || row.reach() == 0 || is_comment(row, width) {
                    return Ok(true);
                }
                if heading.strict && heading.line > 0 && row.reach() > width {
                    let message = "This row has more cells than the header. Put text that holds \
                        a separator in quotes.";
                    return Err(invalid(message).at_line(row.line));
                }
                for (at, column) in columns.iter_mut().enumerate() {
                    column.cells.push(column.texts.intern(row.get(at)) as u32);
                }
                Ok(true)
            })?;
            if width < 2 {
                return Err(invalid("It needs a column of ids, and another of names."));
            }
            Ok(Self { columns })
        })
    }

    /// The labels of each layer, indexed by `layer as usize`.
    ///
    /// The file labels the one layer whose ids it matches best, or `shown` if both match alike.
    pub fn attach(&self, network: &Network, shown: Layer) -> Result<[Labels; 2]> {
        let mut best: Option<(f64, usize, Layer, Matches)> = None;
        for (at, column) in self.columns.iter().enumerate() {
            let name = Name::new(&column.title);
            let is_key = at == 0 || column.texts.len() * 2 > column.cells.len() || name.is_id();
            for layer in [shown, shown.other()].into_iter().filter(|_| is_key) {
                let matches = column.find(network.ids(layer));
                let found = matches.iter().flatten().count() as f64;
                let named = [name.item(), name.user()][layer as usize].is_some();
                let either = (matches.len() + column.texts.len()) as f64 - found;
                let share = found / matches.len() as f64;
                let score = found / either + share * if named { 0.6 } else { 0.1 };
                if found > 0.0 && best.as_ref().is_none_or(|best| score > best.0) {
                    best = Some((score, at, layer, matches));
                }
            }
        }
        let Some((_, key, layer, matches)) = best else {
            let examples = listed(network.ids(shown).iter().take(3).map(|id| quoted(id)));
            let layer = shown.name();
            return Err(invalid(format!(
                "No column of the labels file holds ids of the ratings. The {layer} have ids \
                 such as {examples}."
            )));
        };
        let others = || self.columns.iter().enumerate().filter(|other| other.0 != key);
        let merit = |column: &LabelColumn| {
            let own = column.texts.len() * 2 > column.cells.len();
            let named = Name::new(&column.title).label().filter(|_| own || self.columns.len() == 2);
            named.or((own && column.worded).then_some(0))
        };
        let names = others().filter_map(|(at, column)| Some((!merit(column)?, at))).min();
        let names = names.map(|found| found.1);
        let name =
            |row: &Option<u32>| names.map_or("", |at| self.columns[at].cell(*row)).to_string();
        let attributes = others().filter(|other| Some(other.0) != names);
        let mut labels: [Labels; 2] = Default::default();
        labels[layer as usize] = Labels {
            names: matches.iter().map(name).collect(),
            attributes: attributes.filter_map(|(_, column)| column.attribute(&matches)).collect(),
        };
        Ok(labels)
    }
}

impl LabelColumn {
    fn cell(&self, row: Option<u32>) -> &str {
        row.map_or("", |row| self.texts.get(self.cells[row as usize] as usize))
    }

    /// Matches ids exactly or, failing that, as equal numbers if only one on each side is equal.
    fn find(&self, ids: &[String]) -> Matches {
        let mut row_of = vec![0; self.texts.len()];
        self.cells
            .iter()
            .enumerate()
            .rev()
            .for_each(|(row, &text)| row_of[text as usize] = row as u32);
        let mut found: Vec<Option<usize>> = ids.iter().map(|id| self.texts.find(id)).collect();
        if found.contains(&None) {
            let theirs = lone_numbers(&mut self.texts.iter());
            for (number, node) in lone_numbers(&mut ids.iter().map(String::as_str)) {
                let equal = theirs.binary_search_by(|other| other.0.total_cmp(&number)).ok();
                found[node] = found[node].or(equal.map(|at| theirs[at].1));
            }
        }
        found.into_iter().map(|text| text.map(|text| row_of[text])).collect()
    }

    /// The column as groups of nodes or as a measurement, unless it holds a text for each.
    fn attribute(&self, matches: &Matches) -> Option<Attribute> {
        let missing = Missing::default();
        let parts = |row: &Option<u32>| {
            self.cell(*row).split('|').map(str::trim).filter(|part| !missing.has(part))
        };
        let mut seen = Interner::default();
        let count = matches.iter().flat_map(parts).map(|part| seen.insert(part)).count();
        let number = |text: &str| parse_number(text).filter(|number| number.is_finite());
        let fractional = |text| number(text).is_some_and(|number| number.fract() != 0.0);
        let measured = seen.iter().all(|text| number(text).is_some())
            && (seen.len() > MOST_CODES || seen.iter().any(fractional))
            && matches.iter().all(|row| parts(row).count() < 2);
        let grouping = seen.len() <= MOST && seen.len() < count;
        if seen.len() < 2 || !(measured || grouping) || !self.named && !self.worded {
            return None;
        }
        let alphabetical = order_by(seen.len(), &|a, b| seen.get(a).cmp(seen.get(b)));
        let values: Vec<String> = alphabetical.map(|at| seen.get(at).into()).collect();
        let numbers = values.iter().filter(|_| measured).filter_map(|text| number(text)).collect();
        let of_node = matches.iter().map(|row| {
            let mut own: Vec<u32> = parts(row)
                .map(|part| values.partition_point(|value| &value[..] < part) as u32)
                .collect();
            own.dedup();
            own
        });
        Some(Attribute { name: self.title.clone(), of_node: of_node.collect(), values, numbers })
    }
}

/// The numbers that only one of the texts spells, ascending, each with that text's position.
fn lone_numbers(texts: &mut dyn Iterator<Item = &str>) -> Vec<(f64, usize)> {
    // Past 15 digits, different ids can round to one number.
    let exact = |text| parse_number(text).filter(|number| number.abs() < 1e15);
    let numbers = texts.zip(0..).filter_map(|(text, at)| Some((exact(text)?, at)));
    let numbers = sorted(numbers, |number| number.0);
    numbers.chunk_by(|a, b| a.0 == b.0).filter(|run| run.len() == 1).map(|run| run[0]).collect()
}

impl Labels {
    /// Names the nodes with these `ids` from pairs of an id and its name.
    pub(super) fn from_titles(titles: Vec<(String, String)>, ids: &[String]) -> Self {
        let mut known = Interner::default();
        titles.iter().for_each(|title| _ = known.intern(&title.0));
        let name = |id: &String| known.find(id).map(|at| titles[at].1.clone());
        Self {
            names: ids.iter().map(name).collect::<Option<_>>().unwrap_or_default(),
            attributes: Vec::new(),
        }
    }
}
