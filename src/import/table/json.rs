//! Reads JSON objects as rows: one to a line, or all in one array.

use super::row::Cells;
use super::text::{Record, line_ends};
use crate::Result;
use crate::import::interner::Interner;
use crate::import::wording::{invalid, too_large};
use serde::de::{Deserialize, Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;
use std::borrow::Cow;

/// The most distinct keys. Every row has room for them all.
const KEYS: usize = 20_000;
const FILLER: [char; 5] = [' ', '\t', ',', '[', ']'];

fn is_comment(text: &str) -> bool {
    text.starts_with("//") || text.starts_with('`') || text == "/"
}

/// Whether the text starts with an object or an array.
pub fn is_json(sample: &str) -> bool {
    let mut rest = sample.trim_start();
    while is_comment(rest) {
        rest = rest.trim_start_matches(|letter| letter != '\n').trim_start();
    }
    let inside = rest.trim_start_matches(['[', '{']).trim_start();
    let listed = rest.lines().next().is_some_and(|line| line.contains(',') && line.ends_with(']'));
    match rest.chars().next() {
        Some('{') => inside.starts_with(['"', '\'', '}']),
        Some('[') => {
            inside.starts_with(['"', '\'', '{', '['])
                || listed && inside.starts_with(char::is_numeric)
        }
        _ => false,
    }
}

/// Splits off one object, or the rest of a line that has none. New keys join `keys`.
pub fn split(
    keys: &mut Interner,
    text: &str,
    at: usize,
    last: bool,
    cells: &mut Cells,
) -> Result<Option<Record>> {
    let mut rest = text[at..].trim_start_matches(FILLER);
    if is_comment(rest) {
        rest = rest.trim_start_matches(|letter| !matches!(letter, '\r' | '\n'));
    } else if !rest.is_empty() && !rest.starts_with(['\r', '\n']) {
        let mut filled = fill(rest, "", keys, cells);
        if filled.as_ref().is_err_and(|error| !error.is_eof()) {
            // Python writes NaN, which is no JSON. `"" ` is as long.
            let Some(end) = rest.find('}').or(last.then_some(0)) else { return Ok(None) };
            let line = &rest[..rest[end..].find('\n').map_or(rest.len(), |more| end + more)];
            filled =
                fill(&line.replace(": NaN", ": \"\" ").replace(":NaN", ":\"\" "), "", keys, cells);
        }
        match filled {
            _ if keys.len() > KEYS => {
                return Err(too_large(format!(
                    "The records are past the limit of {KEYS} different keys. Save one rating \
                     to a record."
                )));
            }
            Err(error) if error.is_eof() && !last => return Ok(None),
            Err(_) => return Err(invalid("The record that starts here is not a JSON object.")),
            Ok(length) => rest = rest[length..].trim_start_matches(FILLER),
        }
    }
    if matches!(rest, "" | "\r") && !last {
        return Ok(None);
    }
    let rest = rest.strip_prefix('\r').unwrap_or(rest);
    let end = text.len() - rest.strip_prefix('\n').unwrap_or(rest).len();
    Ok(Some(Record { end, lines: line_ends(&text.as_bytes()[at..end]) }))
}

/// Sets the cells from the object at the start of `text`, and gives its length.
fn fill(
    text: &str,
    parent: &str,
    keys: &mut Interner,
    cells: &mut Cells,
) -> serde_json::Result<usize> {
    let last =
        serde_json::Deserializer::from_str(text).deserialize_map(Fill { parent, keys, cells })?;
    let end = last.map_or(0, |value| value.as_ptr().addr() + value.len() - text.as_ptr().addr());
    Ok(end + text[end..].find('}').map_or(0, |brace| brace + 1))
}

struct Fill<'a> {
    /// The key of the object, if it lies in another.
    parent: &'a str,
    keys: &'a mut Interner,
    cells: &'a mut Cells,
}

/// A JSON string, borrowed unless it holds an escape.
#[derive(serde::Deserialize)]
struct Text<'a>(#[serde(borrow)] Cow<'a, str>);

impl<'de> Visitor<'de> for Fill<'_> {
    /// The text of the last value.
    type Value = Option<&'de str>;

    fn expecting(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(
        self,
        mut map: A,
    ) -> std::result::Result<Self::Value, A::Error> {
        let mut last = None;
        while let Some((Text(key), value)) = map.next_entry::<Text, &RawValue>()? {
            let raw = *last.insert(value.get());
            // Numbers keep their spelling, since a long id does not survive as a float.
            let text = match raw.as_bytes() {
                [b'{', ..] if self.parent.is_empty() && !key.is_empty() => {
                    fill(raw, &key, self.keys, self.cells).map_err(serde::de::Error::custom)?;
                    continue;
                }
                // An array of plain values stays as it is written, and may be a list of items.
                [b'{' | b'[', rest @ ..] if raw.starts_with('{') || rest.contains(&b'{') => {
                    continue;
                }
                b"null" => Cow::Borrowed(""),
                [b'"', inner @ .., b'"'] if !inner.contains(&b'\\') => raw[1..raw.len() - 1].into(),
                [b'"', ..] => Text::deserialize(value).map_or(raw.into(), |text| text.0),
                _ => Cow::Borrowed(raw),
            };
            let key =
                if self.parent.is_empty() { key } else { format!("{}.{key}", self.parent).into() };
            self.cells.set(self.keys.intern(&key), &text);
        }
        Ok(last)
    }
}
