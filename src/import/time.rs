//! Reads dates and times, only to compare them.

use super::DateOrder;
use super::levels::parse_number;
use super::wording::question;
use crate::Error;

const MONTHS: [&str; 12] =
    ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];

const DAYS: [&str; 7] = ["mon", "tue", "wed", "thu", "fri", "sat", "sun"];
/// Time zones, with their hours ahead of UTC.
#[rustfmt::skip]
const ZONES: [(&str, i8); 14] = [
    ("z", 0), ("utc", 0), ("gmt", 0), ("bst", 1), ("cet", 1), ("cest", 2), ("est", -5),
    ("edt", -4), ("cst", -6), ("cdt", -5), ("mst", -7), ("mdt", -6), ("pst", -8), ("pdt", -7),
];
pub(super) const DAY: f64 = 86_400.0;
/// The start of 1970, in seconds from the start of the year 0.
const EPOCH: f64 = 719_469.0 * DAY;

/// A number that grows with time, if all of the text is understood. Dates, and counts of seconds or
/// smaller units since 1970, give seconds from the year 0. Other numbers stand for themselves.
pub(super) fn moment(text: &str, order: DateOrder) -> Option<f64> {
    let Some(number) = parse_number(text) else { return parse_date(text, order) };
    let digits = text.bytes().all(|byte| byte.is_ascii_digit());
    let cut = |a: usize, b: usize| format!("{}-{}-{}", &text[..a], &text[a..b], &text[b..8]);
    let spelled = match text.split_once('.') {
        Some((month, year)) if month.len() <= 2 && year.len() == 4 => parse_date(text, order),
        _ if digits && text.len() == 8 => {
            parse_date(&cut(4, 6), order).or_else(|| parse_date(&cut(2, 4), order))
        }
        _ if digits && text.len() == 14 => parse_date(
            &format!("{} {}:{}:{}", cut(4, 6), &text[8..10], &text[10..12], &text[12..]),
            order,
        ),
        _ => None,
    };
    let seconds = [1.0, 1e3, 1e6, 1e9]
        .iter()
        .map(|unit| number / unit)
        .find(|seconds| (1e8..1e11).contains(seconds));
    spelled.or(seconds.map(|seconds| EPOCH + seconds)).or(Some(number))
}

/// Asks how to read dates, since `matter` depends on that.
pub(super) fn ask_dates(matter: &str) -> Error {
    question(format!("{matter} depends on the dates. Is 01/02/2026 in February or January?"))
        .with_hint("Use `dates` dmy or `dates` mdy.")
        .offering("February: the day comes first", [("dates", "dmy".into())])
        .offering("January: the month comes first", [("dates", "mdy".into())])
}

/// Whether a moment is on the calendar, and not a plain number.
pub(super) fn is_calendar(moment: f64) -> bool {
    moment > EPOCH / 2.0
}

/// Whether the text is a date, with or without a time of day.
pub(super) fn is_date(text: &str) -> bool {
    [DateOrder::Dmy, DateOrder::Mdy].into_iter().any(|order| parse_date(text, order).is_some())
}

fn parse_date(text: &str, order: DateOrder) -> Option<f64> {
    if !(6..=64).contains(&text.len()) {
        return None;
    }
    let text = text.to_ascii_lowercase().replace(".m.", "m");
    let (date, seconds) = split_clock(&text)?;
    let (mut numbers, mut named) = (Vec::new(), None);
    for part in date
        .split(|c: char| !c.is_alphanumeric() || "年月日".contains(c))
        .filter(|part| !part.is_empty())
    {
        let digits = part.trim_end_matches(|c: char| c.is_ascii_alphabetic());
        let month = MONTHS.iter().position(|month| part.starts_with(month));
        let idle =
            ["t", "at", "of"].contains(&part) || DAYS.iter().any(|day| part.starts_with(day));
        let plain = ["", "t", "st", "nd", "rd", "th"].contains(&&part[digits.len()..]);
        match digits.parse::<i64>() {
            Ok(number) if digits.len() <= 4 && plain => numbers.push(number),
            Err(_) if month.is_some() || idle => named = named.or(month),
            _ => return None,
        }
    }
    let (year, month, day) = match (&numbers[..], named.map(|month| month as i64 + 1)) {
        (&[year @ (32..), day] | &[day, year], Some(month)) => (year, month, day),
        (&[year @ (1000..)], Some(month))
        | (&[year @ (1900..2100), month] | &[month, year @ (1900..2100)], None) => (year, month, 1),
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

/// The text less its time of day, and so the local day.
pub(super) fn day_of(text: &str) -> String {
    split_clock(&text.to_ascii_lowercase().replace(".m.", "m"))
        .map_or(text.into(), |parts| parts.0.trim().into())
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
    let past_zone = after.trim_start_matches(|c: char| c.is_ascii_alphabetic());
    let mut ahead = 0.0;
    if let Some(zone) = ZONES.iter().find(|zone| zone.0 == &after[..after.len() - past_zone.len()])
    {
        (ahead, after) = (60.0 * f64::from(zone.1), past_zone);
    }
    if let Some(rest) = after.strip_prefix(['+', '-']) {
        let (offset, rest) = rest.split_once(' ').unwrap_or((rest, ""));
        let digits = parse_number(&offset.replace(':', ""))?;
        let minutes = if offset.len() <= 2 {
            digits * 60.0
        } else {
            digits - (digits / 100.0).floor() * 40.0
        };
        // JavaScript ends a date with the zone's name, in brackets.
        let rest = rest.split('(').next().unwrap_or(rest);
        (ahead, after) = (if after.starts_with('-') { -minutes } else { minutes }, rest);
    }
    Some((format!("{before} {after}"), hour * 3600.0 + (minute - ahead) * 60.0 + second))
}
