//! Reads dates and times, only to tell which of two is later.

use super::DateOrder;
use super::levels::parse_number;

const MONTHS: [&str; 12] =
    ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];

/// A number that grows with time: the text itself if it is one, or else seconds.
pub(super) fn moment(text: &str, order: DateOrder) -> Option<f64> {
    parse_number(text).or_else(|| parse_date(text, order))
}

/// Whether the text is a date, with or without a time of day.
pub(super) fn is_date(text: &str) -> bool {
    [DateOrder::Dmy, DateOrder::Mdy].into_iter().any(|order| parse_date(text, order).is_some())
}

fn parse_date(text: &str, order: DateOrder) -> Option<f64> {
    if !(6..=64).contains(&text.len()) {
        return None;
    }
    let text = text.to_ascii_lowercase();
    let (date, seconds) = split_clock(&text)?;
    let (mut numbers, mut named) = (Vec::new(), None);
    for part in date.split(|c: char| !c.is_ascii_alphanumeric()).filter(|part| !part.is_empty()) {
        let digits = part.trim_end_matches(|c: char| c.is_ascii_alphabetic());
        match digits.parse::<i64>() {
            Ok(number) if digits.len() <= 4 => numbers.push(number),
            Err(_) if digits.is_empty() => {
                named = named.or(MONTHS.iter().position(|month| part.starts_with(month)));
            }
            _ => return None,
        }
    }
    let (year, month, day) = match (&numbers[..], named.map(|month| month as i64 + 1)) {
        (&[year @ (32..), day] | &[day, year], Some(month)) => (year, month, day),
        (&[year @ (1000..), month, day], None) => (year, month, day),
        (&[day, month, year], None) if order == DateOrder::Dmy => (year, month, day),
        (&[month, day, year], None) => (year, month, day),
        _ => return None,
    };
    let year = if year < 100 { 1970 + (year + 30) % 100 } else { year };
    let valid = (1..=12).contains(&month) && (1..=31).contains(&day) && year >= 1800;
    // Years start in March here, which puts the leap day last.
    let (year, month) = if month < 3 { (year - 1, month + 9) } else { (year, month - 3) };
    let days = year * 365 + year / 4 - year / 100 + year / 400 + (153 * month + 2) / 5 + day;
    valid.then_some((days * 86_400) as f64 + seconds)
}

/// Takes the time of day out of the text, and gives it as seconds after midnight UTC.
fn split_clock(text: &str) -> Option<(String, f64)> {
    let Some(colon) = text.find(':') else { return Some((text.into(), 0.0)) };
    let before = text[..colon].trim_end_matches(|c: char| c.is_ascii_digit());
    let after = text[colon..].trim_start_matches(|c: char| c.is_ascii_digit() || ":.".contains(c));
    let mut parts = text[before.len()..text.len() - after.len()].split(':').map(parse_number);
    let (mut hour, minute) = (parts.next()??, parts.next()??);
    let second = parts.next().unwrap_or(Some(0.0))?;
    let mut after = after.trim_start();
    for (half, offset) in [("am", 0.0), ("pm", 12.0)] {
        if let Some(rest) = after.strip_prefix(half) {
            (hour, after) = (hour % 12.0 + offset, rest.trim_start());
        }
    }
    let zone = after.trim_start_matches("gmt").trim_start_matches("utc");
    let mut ahead = 0.0;
    if let Some(rest) = zone.strip_prefix(['+', '-']) {
        let (offset, rest) = rest.split_once(' ').unwrap_or((rest, ""));
        let digits = parse_number(&offset.replace(':', ""))?;
        let minutes = if offset.len() <= 2 {
            digits * 60.0
        } else {
            digits - (digits / 100.0).floor() * 40.0
        };
        (ahead, after) = (if zone.starts_with('-') { -minutes } else { minutes }, rest);
    }
    Some((format!("{before} {after}"), hour * 3600.0 + (minute - ahead) * 60.0 + second))
}
