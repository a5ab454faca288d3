//! Settings as the command line takes them, so that the page can hand over a job.

use crate::analysis::Settings;
use crate::import::join_list;
use serde::Deserialize;
use serde_json::{Map, Value, json};

/// Every setting by its name, those of the import among the others.
fn by_name(settings: &Settings) -> Map<String, Value> {
    let fields = |value| if let Value::Object(fields) = value { fields } else { Map::new() };
    let mut rest = fields(json!(settings));
    let mut all = fields(rest.shift_remove("import").unwrap_or_default());
    all.extend(rest);
    all
}

/// The flag for a setting.
pub fn flag(setting: &str) -> String {
    format!("--{}", setting.replace('_', "-"))
}

/// An error's [hint](crate::Error::hint), with flags in place of the settings that it names.
pub fn with_flags(hint: &str) -> String {
    let reword = |text: String, name: &String| text.replace(&format!("`{name}`"), &flag(name));
    by_name(&Settings::default()).keys().fold(hint.into(), reword)
}

/// The shell command that runs these settings on the named files.
pub fn command(settings: &Settings, file: &str, labels: Option<&str>) -> String {
    let path = |name: &str| if name.starts_with('-') { format!("./{name}") } else { name.into() };
    let mut words = vec!["biscm".into(), "analyze".into(), path(file)];
    words.extend(labels.into_iter().flat_map(|name| ["--labels".into(), path(name)]));
    let usual = by_name(&Settings::default());
    for (name, value) in by_name(settings).iter().filter(|(name, value)| usual[*name] != **value) {
        // These two are given once for each of their entries.
        let entries = value.as_array().filter(|_| name == "where" || name == "merge");
        for entry in entries.map_or(std::slice::from_ref(value), Vec::as_slice) {
            words.push(flag(name));
            words.extend(match entry {
                Value::Bool(_) => None,
                Value::String(word) => Some(word.clone()),
                Value::Array(_) => {
                    let separator = if name == "merge" { '=' } else { ',' };
                    Some(join_list(&Vec::deserialize(entry).unwrap_or_default(), separator))
                }
                number => Some(number.to_string()),
            });
        }
    }
    words.extend(["--out", "results"].map(String::from));
    words.iter().map(|word| quoted(word)).collect::<Vec<_>>().join(" ")
}

/// A word as a POSIX shell needs it.
fn quoted(word: &str) -> String {
    let plain = !word.is_empty()
        && word.chars().all(|c| c.is_ascii_alphanumeric() || "-_.,/:+".contains(c));
    if plain { word.into() } else { format!("'{}'", word.replace('\'', r"'\''")) }
}
