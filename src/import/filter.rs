//! Keeps the rows that meet conditions such as `year=2026` and `date>=2026-01-01`.

use super::heading::Heading;
use super::interner::Interner;
use super::levels::{Missing, canonical, parse_amount, parse_number};
use super::table::{Row, SavedRow};
use super::time::{DAY, ask_dates, day_of, is_calendar, is_date, moment};
use super::wording::{invalid, listed, quoted};
use super::{DateOrder, ImportSettings};
use crate::{Error, Result};
use std::cmp::Ordering::{self, Equal, Greater, Less};

/// Each comparison, with its words and the outcomes that meet it. Longer signs come first.
const RELATIONS: [(&str, &str, &[Ordering]); 6] = [
    ("!=", "is not", &[Less, Greater]),
    ("<=", "is at most", &[Less, Equal]),
    (">=", "is at least", &[Equal, Greater]),
    ("=", "is", &[Equal]),
    ("<", "is below", &[Less]),
    (">", "is above", &[Greater]),
];
/// The most verdicts that a condition remembers.
const REMEMBERED: usize = 1 << 20;

struct Condition {
    /// The condition as it was given. Those that ask for equality on one column are joined.
    given: Vec<String>,
    column: usize,
    relation: usize,
    values: Vec<String>,
    /// The ways of reading the column's dates that its first rows allow.
    orders: Vec<DateOrder>,
    seen: Interner,
    verdicts: Vec<bool>,
    met: bool,
}

pub struct Filter(Vec<Condition>);

impl Filter {
    pub fn new(settings: &ImportSettings, heading: &Heading, rows: &[SavedRow]) -> Result<Self> {
        let mut all: Vec<Condition> = Vec::new();
        for given in &settings.conditions {
            let (column, relation, value) = parse(given, heading).map_err(|error| {
                offer_without(error, &settings.conditions, std::slice::from_ref(given))
            })?;
            let joins = |known: &&mut Condition| {
                known.column == column && known.relation == relation && RELATIONS[relation].0 == "="
            };
            if let Some(known) = all.iter_mut().find(joins) {
                known.given.push(given.clone());
                known.values.push(value.into());
                continue;
            }
            let mut orders =
                settings.dates.map_or(vec![DateOrder::Dmy, DateOrder::Mdy], |order| vec![order]);
            for text in rows
                .iter()
                .map(|row| row.row().get(column))
                .chain([value])
                .filter(|text| is_date(text))
            {
                if orders.len() > 1 {
                    orders.retain(|&order| moment(text, order).is_some());
                }
            }
            let (given, values, seen, verdicts) =
                (vec![given.clone()], vec![value.into()], Interner::default(), Vec::new());
            all.push(Condition {
                given,
                column,
                relation,
                values,
                orders,
                seen,
                verdicts,
                met: false,
            });
        }
        Ok(Self(all))
    }

    pub fn keeps(&mut self, row: &Row) -> Result<bool> {
        let mut keeps = true;
        for condition in &mut self.0 {
            let text = row.get(condition.column);
            keeps &= match condition.seen.find(text) {
                Some(at) => condition.verdicts[at],
                None => condition.decide(text).map_err(|error| error.at_line(row.line))?,
            };
        }
        Ok(keeps)
    }

    /// The conditions in words.
    pub fn describe(&self, heading: &Heading) -> String {
        let describe = |condition: &Condition| {
            let values =
                condition.values.iter().map(|value| quoted(value)).collect::<Vec<_>>().join(" or ");
            format!(
                "{} {} {values}",
                heading.mention(condition.column),
                RELATIONS[condition.relation].1
            )
        };
        self.0.iter().map(describe).collect::<Vec<_>>().join(" and ")
    }

    /// The error for when no row was kept.
    pub fn kept_nothing(&self, heading: &Heading, given: &[String]) -> Error {
        let Some(blamed) = self.0.iter().find(|condition| !condition.met).or(self.0.last()) else {
            return invalid("There are no rows.");
        };
        let (column, held) =
            (heading.mention(blamed.column), listed(blamed.seen.iter().map(quoted)));
        let error = Error::setting(format!(
            "No rows meet the conditions. The column {column} holds {held}."
        ));
        offer_without(error, given, &blamed.given)
    }
}

impl Condition {
    fn decide(&mut self, text: &str) -> Result<bool> {
        let (sign, _, outcomes) = RELATIONS[self.relation];
        let equality = matches!(sign, "=" | "!=");
        let meets = |value: &String, order| match compare(text, value, order) {
            _ if equality && canonical(text) == canonical(value) => Ok(sign == "="),
            Some(outcome) => Ok(outcomes.contains(&outcome)),
            None if equality || Missing::default().has(text) => Ok(sign == "!="),
            None => {
                Err(invalid(format!("{} cannot be compared with {}.", quoted(text), quoted(value))))
            }
        };
        let mut verdicts = Vec::new();
        for &order in self.orders.iter().filter(|&&order| {
            self.orders.len() < 2 || !is_date(text) || moment(text, order).is_some()
        }) {
            verdicts.push(
                self.values
                    .iter()
                    .try_fold(false, |met, value| Result::Ok(met || meets(value, order)?))?,
            );
        }
        let verdict = match verdicts[..] {
            [verdict] => verdict,
            [a, b] if a == b => a,
            _ => return Err(ask_dates(&format!("Whether {} meets the condition", quoted(text)))),
        };
        if self.seen.len() < REMEMBERED {
            self.seen.intern(text);
            self.verdicts.push(verdict);
        }
        self.met |= verdict;
        Ok(verdict)
    }
}

/// Compares numbers or dates. Against a date with no time of day, only the day counts.
fn compare(text: &str, value: &str, order: DateOrder) -> Option<Ordering> {
    if parse_number(value).is_some() || !is_date(value) {
        // Past 15 digits, different ids can round to one number.
        let exact = |text| parse_amount(text).filter(|number| number.abs() < 1e15);
        return exact(text)?.partial_cmp(&exact(value)?);
    }
    let by_day = !value.contains(':');
    let read = |text: &str| {
        let time = if by_day {
            (moment(&day_of(text), order)? / DAY).floor() * DAY
        } else {
            moment(text, order)?
        };
        Some(time).filter(|&time| is_calendar(time))
    };
    read(text)?.partial_cmp(&read(value)?)
}

/// A condition's column, relation and value. A column's name may hold a sign too.
fn parse<'a>(given: &'a str, heading: &Heading) -> Result<(usize, usize, &'a str)> {
    let mut unknown = None;
    for (at, _) in given.match_indices(['=', '!', '<', '>']) {
        let Some(relation) = RELATIONS.iter().position(|known| given[at..].starts_with(known.0))
        else {
            continue;
        };
        let (sign, value) =
            (RELATIONS[relation].0, given[at + RELATIONS[relation].0.len()..].trim());
        match heading.column(&given[..at]) {
            Ok(_)
                if sign.contains(['<', '>'])
                    && parse_amount(value).is_none()
                    && !is_date(value) =>
            {
                unknown = Some(Error::setting(format!(
                    "A range needs a number or a date, and {} is neither.",
                    quoted(value)
                )));
            }
            Ok(column) => return Ok((column, relation, value)),
            Err(error) => unknown = unknown.or(Some(error)),
        }
    }
    let forms = "COLUMN=VALUE, or with !=, <, <=, > or >=";
    Err(unknown.unwrap_or_else(|| {
        Error::setting(format!("Write the condition {} as {forms}.", quoted(given)))
    }))
}

fn offer_without(error: Error, all: &[String], blamed: &[String]) -> Error {
    let rest: Vec<&str> =
        all.iter().filter(|given| !blamed.contains(given)).map(String::as_str).collect();
    let label = if rest.is_empty() {
        "Keep all rows".into()
    } else {
        format!("Drop the condition {}", blamed.join(", "))
    };
    error.offering(label, [("where", rest.into())])
}
