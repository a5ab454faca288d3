//! Reads JSON objects as rows: one to a line, or all in one array.

use super::row::Cells;
use super::text::{Record, line_ends};
use crate::Result;
use crate::import::interner::Interner;
use crate::import::wording::invalid;
use serde::de::{Deserialize, Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;
use std::borrow::Cow;

/// Whether the text starts with an object, or an array of them.
pub fn is_json(sample: &str) -> bool {
    let mut rest = sample.trim_start();
    while let Some(comment) = rest.strip_prefix("//") {
        rest = comment.trim_start_matches(|letter| letter != '\n').trim_start();
    }
    let rest = rest.strip_prefix('[').unwrap_or(rest).trim_start();
    rest.strip_prefix('{').is_some_and(|rest| rest.trim_start().starts_with(['"', '\'', '}']))
}

/// Splits off one object, or the rest of a line that has none. New keys join `keys`.
pub fn split(
    keys: &mut Interner,
    text: &str,
    at: usize,
    last: bool,
    cells: &mut Cells,
) -> Result<Option<Record>> {
    let filler = [' ', '\t', ',', '[', ']'];
    let mut rest = text[at..].trim_start_matches(filler);
    if rest.starts_with("//") || rest == "/" {
        rest = rest.trim_start_matches(|letter| !matches!(letter, '\r' | '\n'));
    } else if !rest.is_empty() && !rest.starts_with(['\r', '\n']) {
        let mut objects = serde_json::Deserializer::from_str(rest).into_iter::<&RawValue>();
        let filled = objects.next().transpose().and_then(|object| {
            let object = object.map_or("", RawValue::get);
            serde_json::Deserializer::from_str(object).deserialize_map(Fill { keys, cells })
        });
        match filled {
            Err(error) if error.is_eof() && !last => return Ok(None),
            Err(_) => return Err(invalid("The record that starts here is not a JSON object.")),
            Ok(()) => rest = rest[objects.byte_offset()..].trim_start_matches(filler),
        }
    }
    if matches!(rest, "" | "\r") && !last {
        return Ok(None);
    }
    let rest = rest.strip_prefix('\r').unwrap_or(rest);
    let end = text.len() - rest.strip_prefix('\n').unwrap_or(rest).len();
    Ok(Some(Record { end, lines: line_ends(&text.as_bytes()[at..end]) }))
}

struct Fill<'a> {
    keys: &'a mut Interner,
    cells: &'a mut Cells,
}

/// A JSON string, borrowed unless it holds an escape.
#[derive(serde::Deserialize)]
struct Text<'a>(#[serde(borrow)] Cow<'a, str>);

impl<'de> Visitor<'de> for Fill<'_> {
    type Value = ();

    fn expecting(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> std::result::Result<(), A::Error> {
        while let Some((Text(key), value)) = map.next_entry::<Text, &RawValue>()? {
            // Numbers keep their spelling, since a long id does not survive as a float.
            let text = match value.get().as_bytes() {
                [b'{' | b'[', ..] => continue,
                b"null" => Cow::Borrowed(""),
                [b'"', ..] => Text::deserialize(value).map_or(value.get().into(), |text| text.0),
                _ => Cow::Borrowed(value.get()),
            };
            self.cells.set(self.keys.intern(&key), &text);
        }
        Ok(())
    }
}
