//! Lets one rating stand for each pair that was rated more than once.

use super::collect::Entry;
use super::levels::Missing;
use super::time::{ask_dates, is_calendar, moment};
use super::wording::{invalid, quoted};
use super::{DateOrder, Repeats};
use crate::Result;
use crate::network::Rows;

/// The entries of each pair that has several, in the order of the file.
pub struct Groups(Rows<u32>);

impl Groups {
    pub fn find(entries: &[Entry], users: usize, items: usize) -> Self {
        // The last user seen with each item, from 1, and their first entry for it.
        let mut seen = vec![(0, 0); items];
        let mut later: Vec<(u32, u32)> = Vec::new();
        let mut visit = |(user, (item, at)): (u32, (u32, u32))| match &mut seen[item as usize] {
            (last, first) if *last == user + 1 => later.push((*first, at)),
            slot => *slot = (user + 1, at),
        };
        let numbered = entries.iter().zip(0..).map(|(entry, at)| (entry.user, (entry.item, at)));
        if entries.is_sorted_by_key(|entry| entry.user) {
            numbered.for_each(&mut visit);
        } else {
            Rows::group(users, numbered).entries().for_each(&mut visit);
        }
        later.sort_unstable();
        let runs = later.chunk_by(|a, b| a.0 == b.0);
        Self(runs.map(|run| [run[0].0].into_iter().chain(run.iter().map(|pair| pair.1))).collect())
    }

    pub fn iter(&self) -> impl Iterator<Item = &[u32]> {
        (0..self.0.len()).map(|group| &self.0[group])
    }

    /// The entries of the pairs whose ratings differ, ascending.
    pub fn contested(&self, value: &dyn Fn(u32) -> u32) -> Vec<u32> {
        let differ = |group: &&[u32]| group.iter().any(|&at| value(at) != value(group[0]));
        let mut entries: Vec<u32> = self.iter().filter(differ).flatten().copied().collect();
        entries.sort_unstable();
        entries
    }

    /// Each entry that yields, with the one that stands for it. Equal times go by the file's order.
    pub fn yielding(&self, keep: Repeats, time: &dyn Fn(u32) -> f64) -> Vec<(u32, u32)> {
        let mut yielding = Vec::new();
        for group in self.iter() {
            let (all, earlier) =
                (group.iter().copied(), |a: &u32, b: &u32| time(*a).total_cmp(&time(*b)));
            let stands =
                if keep == Repeats::Last { all.max_by(earlier) } else { all.min_by(earlier) };
            let stands = stands.unwrap_or_default();
            yielding.extend(group.iter().filter(|&&at| at != stands).map(|&at| (at, stands)));
        }
        yielding
    }
}

/// The times of some entries, under each way of reading dates that the file allows.
pub struct Times<'a> {
    entries: &'a [u32],
    readings: Vec<(DateOrder, Vec<f64>)>,
    /// Whether the times so far are on the calendar, unlike the numbers of waves.
    calendar: Option<bool>,
    /// The entries whose time is blank. They count as the earliest.
    pub undated: usize,
}

impl<'a> Times<'a> {
    pub fn new(entries: &'a [u32], order: Option<DateOrder>) -> Self {
        let orders = order.map_or(vec![DateOrder::Dmy, DateOrder::Mdy], |order| vec![order]);
        let readings = orders.into_iter().map(|order| (order, Vec::new())).collect();
        Self { entries, readings, calendar: None, undated: 0 }
    }

    /// Takes the time of a row whose entries end before `end`.
    pub fn add(&mut self, text: &str, line: u64, end: usize) -> Result<()> {
        let done = self.readings[0].1.len();
        let count = self.entries[done..].iter().take_while(|&&at| (at as usize) < end).count();
        // Any row with a date such as 13/02/2026 tells how to read them all.
        let telling = self.readings.len() > 1 && text.bytes().take(3).any(|b| b"/.-".contains(&b));
        if count == 0 && !telling {
            return Ok(());
        }
        let blank = Missing::default().has(text);
        self.undated += if blank { count } else { 0 };
        let read = |order| if blank { Some(f64::MIN) } else { moment(text, order) };
        let like_the_rest = |time| {
            blank
                || count == 0
                || *self.calendar.get_or_insert(is_calendar(time)) == is_calendar(time)
        };
        if self.readings.iter().find_map(|reading| read(reading.0)).is_some_and(like_the_rest) {
            self.readings.retain_mut(|(order, times)| {
                read(*order).map(|time| times.resize(done + count, time)).is_some()
            });
        } else if count > 0 {
            let message = format!(
                "{} is not understood as a time, so it cannot tell which of a pair's ratings is the later.",
                quoted(text)
            );
            return Err(invalid(message)
                .at_line(line)
                .with_hint("Correct it, or use `time` none.")
                .offering("Go by the order of the rows", [("time", "none".into())]));
        }
        Ok(())
    }

    /// As [`Groups::yielding`], if all readings leave the same values standing.
    pub fn yielding(
        &self,
        groups: &Groups,
        keep: Repeats,
        value: &dyn Fn(u32) -> u32,
    ) -> Result<Vec<(u32, u32)>> {
        let mut outcomes = self.readings.iter().map(|(_, times)| {
            groups.yielding(keep, &|at| {
                self.entries.binary_search(&at).map_or(0.0, |found| times[found])
            })
        });
        let first = outcomes.next().unwrap_or_default();
        if outcomes.all(|other| other.iter().zip(&first).all(|(a, b)| value(a.1) == value(b.1))) {
            return Ok(first);
        }
        Err(ask_dates("Which of a pair's ratings is the later"))
    }
}
