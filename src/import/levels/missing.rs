//! The values that mean no rating.

use super::canonical;
use crate::import::ImportSettings;

/// Spellings of "no rating" in lower case. The last are those of Stata, Excel, SPSS, pandas and
/// SQL.
const MISSING: [&str; 11] =
    ["", "na", "n/a", "nan", "null", "?", ".", "#n/a", "#null!", "<na>", "\\n"];
const DASHES: [&str; 5] = ["-", "--", "---", "–", "—"];

#[derive(Default)]
pub struct Missing {
    given: Vec<String>,
    dashes: bool,
}

impl Missing {
    /// The usual spellings, those in the settings, and dashes unless the settings give one a use.
    pub fn new(settings: &ImportSettings) -> Self {
        let merged = settings.merge.iter().flat_map(|(from, to)| [from, to]);
        Self {
            given: settings.missing.iter().map(|text| canonical(text)).collect(),
            dashes: !merged.chain(&settings.order).any(|text| DASHES.contains(&text.trim())),
        }
    }

    /// Whether dashes count as no rating, though a plus sign among `texts` makes them minus signs.
    pub fn hides_minus_signs<'a>(&self, mut texts: impl Iterator<Item = &'a str>) -> bool {
        self.dashes && texts.any(|text| matches!(text, "+" | "++" | "+++"))
    }

    pub fn keep_dashes(&mut self) {
        self.dashes = false;
    }

    pub fn has(&self, text: &str) -> bool {
        MISSING.iter().any(|usual| usual.eq_ignore_ascii_case(text))
            || self.dashes && DASHES.contains(&text)
            || !self.given.is_empty() && self.given.contains(&canonical(text))
    }
}
