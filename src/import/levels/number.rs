//! Reads numbers as people write them.

use crate::import::Decimal;

/// A finite number, with a decimal point or comma. `-0` is 0.
pub fn parse_number(text: &str) -> Option<f64> {
    let plain = |text: &str| text.parse::<f64>().ok();
    let respelled = || {
        let ascii = |letter| match letter {
            ',' | '．' => '.',
            '−' => '-',
            '０'..='９' => char::from((u32::from(letter) - u32::from('０')) as u8 + b'0'),
            _ => letter,
        };
        let likely = text.ends_with(char::is_numeric) && (text.contains(',') || !text.is_ascii());
        likely.then(|| plain(&text.chars().map(ascii).collect::<String>()))?
    };
    plain(text).or_else(respelled).filter(|number| number.is_finite()).map(|number| number + 0.0)
}

/// A number, or one with its unit or label: `4 stars`, `4/5`, `80%`, `5 - Excellent`, `★★★`.
pub fn parse_rating(text: &str) -> Option<f64> {
    // SQL writes a number that is kept as text as `'4'`, and spreadsheets as `'4`.
    let text = text.trim_matches('\'');
    parse_number(text).or_else(|| stars(text)).or_else(|| {
        let in_number = |letter: char| letter.is_ascii_digit() || ".,".contains(letter);
        let rest = text.strip_prefix(['-', '+']).unwrap_or(text).trim_start_matches(in_number);
        let number = parse_number(&text[..text.len() - rest.len()])?;
        let dotted = text[..text.len() - rest.len()].ends_with('.') && rest.starts_with(' ');
        let rest = super::fold(rest);
        let unit = rest.trim_end_matches('s');
        let out_of = unit.strip_prefix('/').or_else(|| unit.strip_prefix("out of"));
        let top = out_of.map(|top| top.trim_end_matches("star").trim());
        // A spreadsheet turns 1.5 into the date "01. Mai".
        let padded = text.starts_with('0') && number >= 1.0;
        let label = !padded
            && (dotted || rest.starts_with(['-', '–', '=', ':', '(', ')']))
            && rest.contains(char::is_alphabetic)
            && !rest.contains(char::is_numeric);
        // The brace ends a weight in an edge list of networkx.
        let known = ["star", "point", "%", "★", "}"].contains(&unit)
            || matches!(top, Some("5" | "10" | "100"))
            || rest.len() > 1 && super::Word::find(&rest).is_some();
        (label || known).then_some(number)
    })
}

/// The whole number that starts or ends a text, and the rest: `2 Sterne`, `Fair (2)`, `Never 1`.
pub fn step_in(text: &str) -> Option<(f64, &str)> {
    let step = |number: &str| number.trim_matches(['(', ')']).parse::<u8>().ok().map(f64::from);
    let ((first, after), (before, last)) = text.split_once(' ').zip(text.rsplit_once(' '))?;
    step(first).zip(Some(after)).or(step(last).zip(Some(before)))
}

fn stars(text: &str) -> Option<f64> {
    let worth = |letter| match letter {
        '★' | '⭐' => Some(1.0),
        '½' => Some(0.5),
        '☆' | '\u{fe0f}' => Some(0.0),
        _ => None,
    };
    text.chars().map(worth).sum::<Option<f64>>().filter(|_| !text.is_empty())
}

/// Digits and marks, less any currency sign.
fn figures(text: &str) -> Option<&str> {
    let text = text.trim_matches(['$', '€', '£', '¥', ' ', '\u{a0}']);
    let inner = |c: char| c.is_ascii_digit() || is_mark(c);
    let digits = text.strip_prefix('-').unwrap_or(text);
    (digits.starts_with(|c: char| c.is_ascii_digit()) && digits.chars().all(inner)).then_some(text)
}

fn is_mark(letter: char) -> bool {
    matches!(letter, '.' | ',' | ' ' | '\'' | '’' | '\u{a0}' | '\u{202f}')
}

/// A number whose other marks part thousands, as in `$1,234.50`, `1.234,5` or `1 234`.
pub fn parse_grouped(text: &str, decimal: Decimal) -> Option<f64> {
    let text = figures(text)?;
    let mark = if decimal == Decimal::Point { '.' } else { ',' };
    let (whole, fraction) = text.split_once(mark).unwrap_or((text, ""));
    let mut groups = whole.trim_start_matches('-').split(is_mark);
    let first = groups.next()?;
    let may_lead = first.len() <= 3 && !first.starts_with('0');
    groups.all(|group| may_lead && group.len() == 3).then_some(())?;
    parse_number(&format!("{}.{fraction}", whole.replace(is_mark, "")))
}

/// A rating, or else a number with thousands separators of either kind.
pub fn parse_amount(text: &str) -> Option<f64> {
    let grouped = |decimal| parse_grouped(text, decimal);
    parse_rating(text).or_else(|| grouped(Decimal::Point)).or_else(|| grouped(Decimal::Comma))
}

/// The decimal mark of a column's distinct texts, if any of them may part thousands.
///
/// # Errors
/// With the position of a text such as `1,250`, if the others do not settle how to read it.
pub fn decimal_mark(texts: &[&str]) -> Result<Option<Decimal>, usize> {
    let (mut only, mut either, mut hundreds, mut grouped) = ([0; 2], Vec::new(), false, false);
    for (at, text) in texts.iter().enumerate() {
        if text.bytes().all(|byte| byte.is_ascii_digit()) {
            hundreds |= text.len() == 3;
            continue;
        }
        match [Decimal::Point, Decimal::Comma].map(|decimal| parse_grouped(text, decimal)) {
            [Some(a), Some(b)] if a != b => either.push(at),
            [Some(_), None] => only[0] += 1,
            [None, Some(_)] => only[1] += 1,
            _ => {}
        }
        grouped = grouped || parse_rating(text).is_none() && parse_amount(text).is_some();
    }
    let thousands =
        |at: usize| if texts[at].contains(',') { Decimal::Point } else { Decimal::Comma };
    Ok(match (only, &either[..]) {
        (_, []) if !grouped => None,
        ([(1..), 0], _) | ([0, 0], []) => Some(Decimal::Point),
        ([0, (1..)], _) => Some(Decimal::Comma),
        // Three decimals every time, yet none on the whole numbers, is how thousands look.
        ([0, 0], &[first, _, _, _, _, ..])
            if hundreds || texts[first].contains(',') && either.len() > 32 =>
        {
            Some(thousands(first))
        }
        ([0, 0], &[first, ..]) if hundreds => return Err(first),
        _ => None,
    })
}
