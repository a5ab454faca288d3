//! Finds where a table's data starts, and what its columns are called.

mod header;

use super::column::describe;
use super::interner::Interner;
use super::levels::{Missing, fold};
use super::plan::Listing;
use super::sample::NESTED;
use super::table::{Row, Table, starts_comment};
use super::wording::{invalid, listed, quoted};
use super::{ImportSettings, Layout};
use crate::{Error, Result};
use header::{HeaderTest, has_row_names, named_header, size_line, usual_width};

/// What stands above the data.
#[derive(Default)]
pub struct Heading {
    /// The line that names the columns, or 0.
    pub line: u64,
    /// The last line above the data.
    pub end: u64,
    /// Each column's name, blank where it has none.
    pub names: Vec<String>,
    /// Each column's wording, from a survey's second header row. Empty without one.
    pub captions: Vec<String>,
    /// Each column's question, where one spans several columns. Empty without such.
    pub groups: Vec<String>,
    /// Each column's codes and labels, in a data set.
    pub labels: Vec<Vec<(f64, String)>>,
    /// What is known of the rows, if they are lists.
    pub listing: Option<Listing>,
    /// Whether a row with more cells than there are columns is an error.
    pub strict: bool,
    /// Whether spaces part the cells, so that a blank one cannot be seen.
    pub spaced: bool,
    /// Whether the file is a network whose first two columns are the users and the items.
    pub collection: bool,
    /// The number of entries that the file declares.
    pub declared: Option<u64>,
}

/// Whether a row is a comment or a rule. A mark that starts a word may be part of an id.
pub fn is_comment(row: Row, width: usize) -> bool {
    let first = row.get(0);
    let apart =
        || first.trim_start_matches(['#', '%', '/']).chars().next().is_none_or(|c| c == ' ');
    let ruled = |cell: &str| {
        cell.len() > 2
            && cell.bytes().all(|byte| b"-:+=".contains(&byte))
            && !cell.starts_with("++")
    };
    // A lone `#` heads a column of numbers or ids.
    let heads = first == "#" && row.len() == width && width > 4;
    starts_comment(first) && !heads && (apart() || row.reach() < 2 || row.len() != width)
        || row.filled().all(ruled) && row.reach() > 0
}

impl Heading {
    /// Reads the heading from the first rows.
    pub fn find(
        table: &Table,
        rows: &[Row],
        settings: &ImportSettings,
        missing: &Missing,
    ) -> Result<Self> {
        if let Some(variables @ [_, ..]) = table.sheet().map(|sheet| &sheet.variables[..]) {
            let names = variables.iter().map(|variable| variable.name.clone()).collect();
            let captions = variables.iter().map(|variable| variable.wording.clone()).collect();
            let labels = variables.iter().map(|variable| variable.labels.clone()).collect();
            return Ok(Self { names, captions, labels, ..Self::default() });
        }
        if let Some(names) = table.keys() {
            if rows.len() == 1 {
                return Err(invalid(NESTED));
            }
            return Ok(Self { names, ..Self::default() });
        }
        if rows[0].get(0).to_ascii_lowercase().starts_with("%%matrixmarket") {
            return matrix_market(rows);
        }
        let rows = &rows[usize::from(fold(rows[0].get(0)).starts_with("sep="))..];
        let wanted = settings.header;
        if let Some(heading) = Self::of_lists(table, rows, settings) {
            return Ok(heading);
        }
        let width = usual_width(rows);
        let body: Vec<Row> = rows.iter().copied().filter(|&row| !is_comment(row, width)).collect();
        let Some(last) = body.last() else { return Err(invalid("The file has no rows of data.")) };
        let columns = describe(&body[..body.len().min(100)], width, missing);
        let test = HeaderTest { columns, missing };
        let start = body.iter().position(|row| test.spans(row, &body)).unwrap_or(0);
        let header = match wanted.map(u64::from) {
            Some(0) => None,
            Some(line) => Some(*rows.iter().find(|row| row.line == line).ok_or_else(|| {
                Error::setting(format!("Line {line} is blank, or too far down to be the header."))
                    .offering("Look for the header", [("header", ().into())])
            })?),
            None => named_header(rows, width).or_else(|| test.header(&body[start..])),
        };
        let (strict, spaced) = (table.is_delimited(), table.is_spaced());
        let Some(header) = header else {
            if let Some(entries) = size_line(&body[start..]).filter(|_| wanted.is_none()) {
                let (end, names) = (body[start].line, vec![String::new(); width]);
                return Ok(Self {
                    end,
                    names,
                    strict,
                    spaced,
                    collection: true,
                    declared: Some(entries),
                    ..Self::default()
                });
            }
            // Sheets, wide tables and network collections may leave out a row's last cells.
            let ragged = !strict || width > 5 && !spaced || rows[0].get(0).starts_with('%');
            let widest = body[start..].iter().map(Row::reach).max().unwrap_or(0);
            let names = vec![String::new(); if ragged { widest.max(width) } else { width }];
            let end = body.get(start).unwrap_or(last).line - 1;
            let opening = rows[0].iter().collect::<Vec<_>>().join(" ");
            let collection = opening.starts_with("% bip ") || opening.starts_with("% asym ");
            return Ok(Self { end, names, strict, spaced, collection, ..Self::default() });
        };
        let below = &body[body.partition_point(|row| row.line <= header.line)..];
        let more =
            below.iter().take(2).take_while(|row| test.continues_header(&header, row)).count();
        let mut names: Vec<String> = header.iter().map(str::to_string).collect();
        if spaced && names.len() > width && is_comment(header, width) {
            names.remove(0);
        }
        let widest = below.iter().map(Row::reach).max().unwrap_or(0);
        if strict && widest == names.len() + 1 && has_row_names(header, below) {
            names.insert(0, String::new());
        } else if !strict {
            names.resize(names.len().max(widest), String::new());
        }
        let end = below[..more].last().unwrap_or(&header).line;
        let mut heading = Self { line: header.line, end, names, strict, spaced, ..Self::default() };
        for &row in &below[..more] {
            if row.reach() == 1 {
                // pandas names the index on a row of its own.
                heading.names[0] = row.get(0).into();
            } else if row.line == below[0].line {
                heading.add_second_row(row);
            }
        }
        Ok(heading)
    }

    /// The heading of rows that are lists, unless the settings speak of another layout.
    fn of_lists(table: &Table, rows: &[Row], settings: &ImportSettings) -> Option<Self> {
        let insisted = settings.layout == Some(Layout::Lists);
        let open = settings.layout.is_none()
            && settings.columns.is_none()
            && settings.rating.is_none()
            && settings.item.is_empty();
        let from = rows.partition_point(|row| row.line < settings.header.map_or(0, u64::from));
        let mut listing = (insisted || open)
            .then(|| Listing::find(&rows[from..], table.is_spaced(), insisted))??;
        listing.header = settings.header.map_or(listing.header, u64::from);
        let header = rows.iter().find(|row| row.line == listing.header);
        let names =
            (0..listing.width).map(|at| header.map_or("", |row| row.get(at)).into()).collect();
        Some(Self {
            line: listing.header,
            end: listing.header.max(listing.first - 1),
            names,
            listing: Some(listing),
            ..Self::default()
        })
    }

    /// Takes a second header row as wordings (Qualtrics) or as parts of questions (SurveyMonkey).
    fn add_second_row(&mut self, row: Row) {
        let (mut seen, mut group) = (Interner::default(), String::new());
        let mut is_new = |at: usize, name: &String| {
            if name.is_empty() { row.get(at).is_empty() } else { seen.insert(name) }
        };
        if self.names.iter().enumerate().skip(1).all(|(at, name)| is_new(at, name)) {
            self.captions = (0..self.names.len()).map(|at| row.get(at).into()).collect();
        } else {
            let (mut parts, mut counts) = (Interner::default(), vec![0; row.len()]);
            row.iter().for_each(|part| counts[parts.intern(part)] += 1);
            for (name, part) in self.names.iter_mut().zip(row.iter()) {
                if !name.is_empty() {
                    group.clone_from(name);
                }
                self.groups.push(group.clone());
                if !part.is_empty() && !part.ends_with("Response") {
                    let shared = counts[parts.intern(part)] > 1;
                    *name = if shared { format!("{group}: {part}") } else { part.into() };
                }
            }
        }
    }

    /// Names for these columns as items: their wordings, less the question that a grid repeats.
    /// Empty if that would add nothing to their own names.
    pub fn item_names(&self, columns: &[usize]) -> Vec<String> {
        let wording = |&at: &usize| {
            self.captions.get(at).filter(|caption| !caption.is_empty()).unwrap_or(&self.names[at])
        };
        let whole: Vec<&str> = columns.iter().map(|at| &wording(at)[..]).collect();
        let mut short = Vec::new();
        for grid in whole.chunk_by(|a, b| {
            a.split_once(" - ").map(|parts| parts.0) == b.split_once(" - ").map(|parts| parts.0)
        }) {
            let ends = grid[0].rmatch_indices(" - ").map(|found| found.0 + 3);
            let shared = ends
                .filter(|_| grid.len() > 1)
                .find(|&end| grid.iter().all(|text| text.starts_with(&grid[0][..end])));
            short.extend(grid.iter().map(|text| {
                let row = text
                    .strip_suffix(']')
                    .and_then(|rest| rest.rsplit_once(" ["))
                    .filter(|parts| parts.1.contains(char::is_alphabetic));
                row.map_or(&text[shared.unwrap_or(0)..], |parts| parts.1)
            }));
        }
        let is_distinct = |names: &Vec<&str>| {
            let mut seen = Interner::default();
            names.iter().all(|name| seen.insert(name))
        };
        let names = [short, whole].into_iter().find(is_distinct).unwrap_or_default();
        let adds = names.iter().zip(columns).any(|(name, &at)| *name != self.names[at]);
        names.into_iter().filter(|_| adds).map(String::from).collect()
    }

    /// A column's name, or else "column 3".
    pub fn title(&self, column: usize) -> String {
        match &self.names[column][..] {
            "" => format!("column {}", column + 1),
            name => name.into(),
        }
    }

    /// A column's short wording if its name is a code such as `Q4`, and else its title.
    pub fn plain_title(&self, column: usize) -> String {
        let coded = self.names[column].contains(|letter: char| letter.is_ascii_digit());
        let wording =
            self.captions.get(column).filter(|text| coded && (1..=40).contains(&text.len()));
        let own = |text: &&String| self.captions.iter().filter(|other| other == text).count() == 1;
        wording.filter(own).cloned().unwrap_or_else(|| self.title(column))
    }

    /// A column as a message names it.
    pub fn mention(&self, column: usize) -> String {
        if self.names[column].is_empty() { self.title(column) } else { quoted(&self.names[column]) }
    }

    pub fn mentions(&self, columns: &[usize]) -> String {
        listed(columns.iter().map(|&column| self.mention(column)))
    }

    /// For each column, a text that [`Self::column`] takes for it.
    pub fn references(&self) -> Vec<String> {
        let mut seen = Interner::default();
        let reference = |(at, name): (usize, &String)| {
            let plain = !name.is_empty() && !name.starts_with('#') && !name.contains('=');
            let first = seen.insert(name) && !name.eq_ignore_ascii_case("none");
            if plain && first { name.clone() } else { format!("#{}", at + 1) }
        };
        self.names.iter().enumerate().map(reference).collect()
    }

    /// The column with this name or, failing that, this number from 1.
    pub fn column(&self, reference: &str) -> Result<usize> {
        let (text, names) = (reference.trim(), &self.names);
        let number = |text: &str| text.parse::<usize>().ok()?.checked_sub(1);
        let found = (text.strip_prefix('#').and_then(number))
            .or_else(|| names.iter().position(|name| name == text))
            .or_else(|| names.iter().position(|name| fold(name) == fold(text)))
            .or_else(|| number(text));
        found.filter(|&at| at < names.len()).ok_or_else(|| {
            let all = self.mentions(&(0..names.len()).collect::<Vec<_>>());
            Error::setting(format!("There is no column {}. The columns are {all}.", quoted(text)))
        })
    }
}

fn matrix_market(rows: &[Row]) -> Result<Heading> {
    let banner = rows[0].iter().collect::<Vec<_>>().join(" ").to_lowercase();
    if !banner.contains("coordinate") || !banner.contains("general") || banner.contains("complex") {
        let message = "Only a general Matrix Market file in coordinate form can hold ratings. \
                       Save it in that form, with users as rows and items as columns.";
        return Err(invalid(message).at_line(rows[0].line));
    }
    let size = rows.iter().find(|row| !row.get(0).starts_with('%')).unwrap_or(&rows[0]);
    let declared = size.get(2).parse().map_err(|_| {
        invalid("This line should give the numbers of rows, columns and entries.")
            .at_line(size.line)
    })?;
    let names = vec![String::new(); if banner.contains("pattern") { 2 } else { 3 }];
    Ok(Heading {
        end: size.line,
        names,
        strict: true,
        collection: true,
        declared: Some(declared),
        ..Heading::default()
    })
}
