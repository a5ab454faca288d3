//! Finds where a table's data starts, and what its columns are called.

use super::interner::Interner;
use super::levels::{Missing, Word, fold, parse_number, parse_rating};
use super::names::Name;
use super::sample::{Column, Kind, profile};
use super::table::{Row, Table, starts_comment};
use super::time::is_date;
use super::wording::{invalid, listed, quoted};
use crate::{Error, Result};

/// The most rows of titles and notes above a header, comments aside.
const PREAMBLE: usize = 30;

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
    /// Whether a row with more cells than there are columns is an error.
    pub strict: bool,
    /// The number of entries that a Matrix Market file declares.
    pub declared: Option<u64>,
}

/// Whether a row is a comment or a `sep=` line. A mark that starts a word may be part of an id.
pub fn is_comment(row: Row, width: usize) -> bool {
    let first = row.get(0);
    let apart =
        || first.trim_start_matches(['#', '%', '/']).chars().next().is_none_or(|c| c == ' ');
    starts_comment(first) && (apart() || row.reach() < 2 || row.len() != width)
}

impl Heading {
    /// Reads the heading from the first rows. `wanted` is the header's line, if the user gave it.
    pub fn find(
        table: &Table,
        rows: &[Row],
        wanted: Option<u32>,
        missing: &Missing,
    ) -> Result<Self> {
        if let Some(names) = table.keys() {
            return Ok(Self { names, ..Self::default() });
        }
        if rows[0].get(0).to_ascii_lowercase().starts_with("%%matrixmarket") {
            return matrix_market(rows);
        }
        let rows = &rows[usize::from(fold(rows[0].get(0)).starts_with("sep="))..];
        let width = usual_width(rows);
        let body: Vec<Row> = rows.iter().copied().filter(|&row| !is_comment(row, width)).collect();
        let Some(last) = body.last() else { return Err(invalid("The file has no rows of data.")) };
        let columns = profile(&body[..body.len().min(100)], width, missing);
        let judge = Judge { columns, missing };
        let start = body.iter().position(|row| judge.spans(row, &body)).unwrap_or(0);
        let header = match wanted.map(u64::from) {
            Some(0) => None,
            Some(line) => Some(*rows.iter().find(|row| row.line == line).ok_or_else(|| {
                Error::setting(format!("Line {line} is blank, or too far down to be the header."))
                    .offering("Look for the header", [("header", ().into())])
            })?),
            None => named_header(rows, width).or_else(|| judge.header(&body[start..])),
        };
        let strict = table.is_delimited();
        let Some(header) = header else {
            // Network collections and wide tables may leave out a row's last cells.
            let ragged = width > 5 || rows[0].get(0).starts_with('%');
            let widest = body[start..].iter().map(Row::reach).max().unwrap_or(0);
            let names = vec![String::new(); if ragged { widest.max(width) } else { width }];
            let end = body.get(start).unwrap_or(last).line - 1;
            return Ok(Self { end, names, strict, ..Self::default() });
        };
        let below = &body[body.partition_point(|row| row.line <= header.line)..];
        let more = below.iter().take(2).take_while(|row| judge.continues_header(row)).count();
        let mut names: Vec<String> = header.iter().map(str::to_string).collect();
        if table.is_spaced() && names.len() > width && is_comment(header, width) {
            names.remove(0);
        }
        let widest = below.iter().map(Row::reach).max().unwrap_or(0);
        if strict && widest == names.len() + 1 && has_row_names(below, widest) {
            names.insert(0, String::new());
        } else if !strict {
            names.resize(names.len().max(widest), String::new());
        }
        let end = below[..more].last().unwrap_or(&header).line;
        let mut heading = Self { line: header.line, end, names, strict, ..Self::default() };
        if more > 0 {
            heading.add_second_row(below[0]);
        }
        Ok(heading)
    }

    /// Takes a second header row as wordings (Qualtrics) or as parts of questions (SurveyMonkey).
    fn add_second_row(&mut self, row: Row) {
        let (mut seen, mut group) = (Interner::default(), String::new());
        let mut is_new = |at: usize, name: &String| {
            if name.is_empty() { row.get(at).is_empty() } else { seen.insert(name) }
        };
        if row.reach() == 1 {
            // pandas names the index on a row of its own.
            self.names[0] = row.get(0).into();
        } else if self.names.iter().enumerate().skip(1).all(|(at, name)| is_new(at, name)) {
            self.captions = (0..self.names.len()).map(|at| row.get(at).into()).collect();
        } else {
            let (mut parts, mut counts) = (Interner::default(), vec![0; row.len()]);
            row.iter().for_each(|part| counts[parts.intern(part)] += 1);
            for (name, part) in self.names.iter_mut().zip(row.iter()) {
                if !name.is_empty() {
                    group.clone_from(name);
                }
                if !part.is_empty() && !part.ends_with("Response") {
                    let shared = counts[parts.intern(part)] > 1;
                    *name = if shared { format!("{group}: {part}") } else { part.into() };
                }
            }
        }
    }

    /// A column's name, or else "column 3".
    pub fn title(&self, column: usize) -> String {
        match &self.names[column][..] {
            "" => format!("column {}", column + 1),
            name => name.into(),
        }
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
        declared: Some(declared),
        ..Heading::default()
    })
}

/// The commonest number of cells in a row.
fn usual_width(rows: &[Row]) -> usize {
    let plain = rows.iter().filter(|&&row| !is_comment(row, row.len()));
    let mut widths: Vec<usize> = plain.map(Row::len).collect();
    widths.sort_unstable();
    widths.chunk_by(|a, b| a == b).max_by_key(|run| run.len()).map_or(1, |run| run[0])
}

/// The first row, comment or not, that names two of user, item and rating.
fn named_header<'a>(rows: &[Row<'a>], width: usize) -> Option<Row<'a>> {
    let is_data = |row: &Row| {
        !is_comment(*row, width)
            && row.reach() >= width.min(3)
            && row.iter().any(|cell| parse_number(cell).is_some())
    };
    let names_roles = |row: &&Row| {
        let names: Vec<Name> = row.iter().take(40).map(Name::new).collect();
        let roles = [Name::user, Name::item, Name::rating];
        let named = roles.iter().filter(|role| names.iter().any(|name| role(name).is_some()));
        let fits = !is_comment(**row, width) || row.len().abs_diff(width) <= 1;
        fits && row.len() + 1 >= width && named.count() >= 2
    };
    let comments = rows.iter().take_while(|&&row| is_comment(row, width)).count();
    let above_data = rows.iter().skip(comments.saturating_sub(2)).take_while(|row| !is_data(row));
    let mut found = above_data.take(PREAMBLE).filter(names_roles);
    let first = found.next()?;
    // A comment that describes the columns yields to a header below it.
    let plain = || found.find(|row| !is_comment(**row, width));
    Some(*Some(first).filter(|row| !is_comment(**row, width)).or_else(plain).unwrap_or(first))
}

/// Whether the rows start with a name that the header leaves out, as R writes them.
fn has_row_names(rows: &[Row], width: usize) -> bool {
    let mut names = Interner::default();
    rows.iter().all(|row| row.len() >= width && names.insert(row.get(0)))
}

/// Tells headers from data by how a row differs from the rest.
struct Judge<'a> {
    columns: Vec<Column>,
    missing: &'a Missing,
}

impl Judge<'_> {
    /// Whether a row reaches across the table, as a title does not.
    fn spans(&self, row: &Row, body: &[Row]) -> bool {
        let middle = &body[body.len() / 2..];
        let least = middle.iter().take(20).map(|row| row.filled().count()).min().unwrap_or(0);
        let (odd, usual) = self.weigh(row);
        row.filled().count() >= least.clamp(2, 3) || row.reach() > 1 && usual > odd
    }

    /// The fullest of the leading rows that are unlike the data.
    fn header<'a>(&self, rows: &[Row<'a>]) -> Option<Row<'a>> {
        let unlike = |row: &&Row| row.reach() < 2 || self.is_header(row);
        let leading: Vec<&Row> = rows.iter().take(PREAMBLE).take_while(unlike).collect();
        // A blank line parts a title from the table, and a survey's first row names its groups.
        let gap = leading.windows(2).rposition(|pair| {
            pair[1].line > pair[0].line + 1 && pair[1].filled().count() >= pair[0].filled().count()
        });
        let leading = &leading[gap.map_or(0, |at| at + 1)..];
        let reach = leading.iter().map(|row| row.reach()).max()?;
        let full = |row: &&&Row| {
            row.reach() == reach || row.filled().count() > 2 && row.reach() > row.filled().count()
        };
        leading.iter().find(full).map(|row| **row)
    }

    fn is_header(&self, row: &Row) -> bool {
        let (odd, usual) = self.weigh(row);
        let (first, top) = (Name::new(row.get(0)), &self.columns[0]);
        let named = first.user().or(first.item()).is_some() || first.is_id() || first.is_time();
        let corner = match row.get(0) {
            "" => top.filled + 1 == top.rows() && row.filled().count() + 1 == row.reach(),
            cell => named && top.count(cell) == 1 && !cell.contains(|c: char| c.is_ascii_digit()),
        };
        let numbered = row.filled().enumerate().all(|(at, cell)| cell.parse() == Ok(at))
            && (row.reach() > 4 || self.columns.iter().any(|column| column.kind == Kind::Text));
        odd > usual || corner && (odd > 0 || row.reach() > 3) || numbered
    }

    fn continues_header(&self, row: &Row) -> bool {
        let (odd, usual) = self.weigh(row);
        let index = row.reach() == 1 && odd == 1 && Name::new(row.get(0)).user().is_some();
        let worded = row.filled().all(|cell| parse_number(cell).is_none());
        index || row.get(0).starts_with("{\"ImportId\"") || worded && odd >= 2 && odd > 2 * usual
    }

    /// How many of a row's cells are out of place in their columns, and how many at home.
    fn weigh(&self, row: &Row) -> (usize, usize) {
        let cells = row.iter().zip(&self.columns).filter(|(cell, _)| !self.missing.has(cell));
        let verdicts: Vec<bool> = cells.filter_map(|(cell, of)| self.belongs(cell, of)).collect();
        let usual = verdicts.iter().filter(|&&belongs| belongs).count();
        (verdicts.len() - usual, usual)
    }

    fn belongs(&self, cell: &str, column: &Column) -> Option<bool> {
        let has_digit = |text: &str| text.contains(|letter: char| letter.is_ascii_digit());
        let alone = column.count(cell) <= 1;
        let lone_values = || column.values().filter(|value| value.1 == 1).count();
        match column.kind {
            Kind::Numbers => match parse_rating(cell) {
                Some(number) if self.columns.len() > 4 && alone && column.is_scale() => {
                    let sparse = column.filled * 2 < column.rows();
                    Some(number.abs() <= 10.0 || !sparse && !column.is_closed())
                }
                number => Some(number.is_some()),
            },
            Kind::Dates => Some(is_date(cell)),
            Kind::Words(_) => Some(Word::find(&fold(cell)).is_some() || column.count(cell) > 3),
            _ if !alone => Some(true),
            _ if column.filled == 1 => (self.columns.len() > 4).then_some(false),
            _ if column.values().all(|(text, _)| text == cell || has_digit(text)) => {
                Some(has_digit(cell))
            }
            _ => (column.is_closed() && lone_values() <= 3).then_some(false),
        }
    }
}
