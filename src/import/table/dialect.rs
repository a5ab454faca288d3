//! Finds the separator of delimited text.

use super::delimited::Separator;
use super::row::{Cells, Row};
use crate::import::levels::parse_number;

const ROWS: usize = 120;

/// Whether a row's first cell starts as a comment, a code fence or a rule does.
#[inline]
pub fn starts_comment(cell: &str) -> bool {
    matches!(
        cell.as_bytes(),
        [b'#' | b'%', ..] | [b'/', b'/', ..] | [b'`', b'`', ..] | [b'-' | b'+', b'-', b'-', ..]
    )
}

/// The separator that a `sep=` line names.
pub fn declared_separator(sample: &str) -> Option<Separator> {
    let line = sample.split(['\r', '\n']).next()?.trim_matches('"').to_ascii_lowercase();
    match line.strip_prefix("sep=")?.as_bytes() {
        [b' ', ..] => Some(Separator::Spaces),
        [byte, ..] if byte.is_ascii() && *byte != b'"' => Some(Separator::Byte(*byte)),
        _ => None,
    }
}

/// The separator under which the first rows look most like a table.
pub fn find_separator(sample: &str) -> Separator {
    // The rarer a mark is within text, the more its presence says.
    let candidates = [
        (Separator::Byte(b','), ",", 0.0),
        (Separator::Byte(b'\t'), "\t", 0.6),
        (Separator::DoubleColon, "::", 0.2),
        (Separator::Byte(b';'), ";", 0.02),
        (Separator::Byte(b'|'), "|", 0.01),
        (Separator::Spaces, " ", -0.05),
        (Separator::Gaps, "  ", -0.06),
    ];
    // Network collections open with `%` comments, and mix tabs with spaces.
    let collection = sample.starts_with("% ") || sample.starts_with("%%");
    let mut best = (Separator::Byte(b','), 0.0);
    for (separator, _, bonus) in candidates.into_iter().filter(|c| sample.contains(c.1)) {
        let score = fit(sample, separator, bonus);
        if score > best.1 {
            best = (separator, score);
        }
    }
    match best.0 {
        Separator::Byte(b'\t') if collection && is_numeric(sample) => Separator::Spaces,
        separator => separator,
    }
}

fn is_numeric(sample: &str) -> bool {
    let mut data = sample.lines().filter(|line| !starts_comment(line)).take(ROWS);
    data.all(|line| line.split_whitespace().all(|word| parse_number(word).is_some()))
}

/// Rewards rows that are split, equally wide, and free of other separators.
fn fit(sample: &str, separator: Separator, bonus: f64) -> f64 {
    let (mut at, mut cells) = (0, Cells::default());
    let (mut widths, mut clean, mut broken) = (Vec::new(), 0.0, false);
    while at < sample.len() && widths.len() < ROWS {
        cells.clear();
        let Ok(Some(record)) = separator.split(sample, at, true, &mut cells) else {
            broken = widths.len() < 3;
            break;
        };
        let row = Row { line: 0, text: sample, cells: &cells };
        let cut_short = record.end == sample.len() && sample.len() > 4096 && !widths.is_empty();
        // Hashtags can be ids, so only a mark that stands apart makes a comment here.
        let comment = starts_comment(row.get(0))
            && !sample[at..].chars().nth(1).is_some_and(char::is_alphanumeric);
        if row.reach() > 0 && !comment && !cut_short {
            let whole = |cell: &&str| {
                let numbers =
                    cell.contains(' ') && cell.split(' ').all(|word| parse_number(word).is_some());
                !(numbers || cell.contains([',', ';', '\t', '|']) || cell.contains("::"))
                    || parse_number(cell).is_some()
            };
            // Marks inside quotes are text. Quotes that are left inside a cell speak for another separator.
            let text = &sample[at..record.end];
            let quoted = |cell: &str| {
                text.contains('"') && text.contains(&format!("\"{}\"", cell.replace('"', "\"\"")))
            };
            let stray = |cell: &str| cell.matches('"').count() == 1;
            let whole = row
                .iter()
                .take(32)
                .filter(|cell| quoted(cell) || whole(cell) && !stray(cell))
                .count();
            clean += whole as f64 / row.len().min(32) as f64;
            widths.push(row.len());
        }
        at = record.end;
    }
    let rows = widths.len() as f64;
    widths.retain(|&width| width > 1);
    widths.sort_unstable();
    let Some(usual) = widths.chunk_by(|a, b| a == b).max_by_key(|run| run.len()) else {
        return 0.0;
    };
    let split = widths.len() as f64;
    let wider = 0.05 * usual[0].min(4) as f64;
    let score = ((1.0 + bonus) * split + usual.len() as f64 + clean * split / rows) / rows + wider;
    if broken { score * 0.8 } else { score }
}
