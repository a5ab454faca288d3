//! Keeps the rows that meet the conditions `COLUMN=VALUE`.

use super::heading::Heading;
use super::interner::Interner;
use super::levels::canonical;
use super::table::Row;
use super::wording::{listed, quoted};
use crate::{Error, Result};

/// The values that one column may hold.
struct Condition {
    column: usize,
    wanted: Vec<String>,
    seen: Interner,
    /// Whether each text that was seen is wanted.
    passes: Vec<bool>,
}

pub struct Filter(Vec<Condition>);

impl Filter {
    pub fn new(conditions: &[String], heading: &Heading) -> Result<Self> {
        let mut all: Vec<Condition> = Vec::new();
        for condition in conditions {
            let (column, value) = condition.split_once('=').ok_or_else(|| {
                Error::setting(format!(
                    "Write the condition {} as COLUMN=VALUE.",
                    quoted(condition)
                ))
            })?;
            let (column, value) = (heading.column(column)?, canonical(value));
            match all.iter_mut().find(|known| known.column == column) {
                Some(known) => known.wanted.push(value),
                None => {
                    let (seen, passes) = Default::default();
                    all.push(Condition { column, wanted: vec![value], seen, passes });
                }
            }
        }
        Ok(Self(all))
    }

    #[inline]
    pub fn keeps(&mut self, row: &Row) -> bool {
        self.0.iter_mut().all(|Condition { column, wanted, seen, passes }| {
            let text = row.get(*column);
            let at = seen.intern(text);
            if at == passes.len() {
                passes.push(wanted.contains(&canonical(text)));
            }
            passes[at]
        })
    }

    /// The error for when no row was kept.
    pub fn kept_nothing(&self, heading: &Heading) -> Error {
        let unmet = self.0.iter().find(|condition| !condition.passes.contains(&true));
        let detail = unmet.map_or(String::new(), |Condition { column, seen, .. }| {
            format!(
                " The column {} holds {}.",
                heading.mention(*column),
                listed(seen.iter().map(quoted))
            )
        });
        Error::setting(format!("No rows meet the conditions.{detail}"))
            .offering("Keep all rows", [("where", Vec::<String>::new().into())])
    }
}
