//! A column that says something of each node.

use crate::import::interner::Interner;
use crate::import::levels::{Missing, parse_number};
use crate::network::Attribute;
use crate::sort::{order_by, sorted};

/// The most groups in an attribute.
const MOST: usize = 100;
/// A column with more distinct whole numbers than this is a measurement.
const MOST_CODES: usize = 12;

/// Each node's row.
pub type Matches = Vec<Option<u32>>;

pub struct LabelColumn {
    pub title: String,
    pub texts: Interner,
    /// Each row's text.
    pub cells: Vec<u32>,
}

impl LabelColumn {
    pub fn new(title: String) -> Self {
        Self { title, texts: Interner::default(), cells: Vec::new() }
    }

    pub fn push(&mut self, text: &str) {
        self.cells.push(self.texts.intern(text) as u32);
    }

    /// Whether most rows have a text of their own.
    pub fn is_distinct(&self) -> bool {
        self.texts.len() * 2 > self.cells.len()
    }

    pub fn cell(&self, row: Option<u32>) -> &str {
        row.map_or("", |row| self.texts.get(self.cells[row as usize] as usize))
    }

    /// Matches ids exactly or, failing that, as equal numbers if only one on each side is equal.
    pub fn find(&self, ids: &[String]) -> Matches {
        let mut row_of = vec![0; self.texts.len()];
        self.cells
            .iter()
            .enumerate()
            .rev()
            .for_each(|(row, &text)| row_of[text as usize] = row as u32);
        // An export guards an id such as `=1` from spreadsheets with an apostrophe.
        let guarded = |id: &str| {
            id.starts_with(['=', '+', '-', '@']).then(|| self.texts.find(&format!("'{id}")))?
        };
        let mut found: Vec<Option<usize>> =
            ids.iter().map(|id| self.texts.find(id).or_else(|| guarded(id))).collect();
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
    pub fn attribute(&self, matches: &Matches) -> Option<Attribute> {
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
        if seen.len() < 2 || !(measured || grouping) {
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
