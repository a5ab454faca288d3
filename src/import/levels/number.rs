//! Reads numbers as people write them.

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

/// Whether the text could be thousands as well as a decimal, like `1,250`.
pub fn may_be_thousands(text: &str) -> bool {
    text.split_once([',', '.']).is_some_and(|(whole, part)| {
        (1..=3).contains(&whole.len()) && !whole.starts_with('0') && part.len() == 3
    })
}
