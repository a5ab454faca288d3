//! Goes through every row once, and numbers the users, items and values that it meets.

mod ids;
mod sift;

use super::filter::Filter;
use super::heading::Heading;
use super::interner::Interner;
use super::levels::{Missing, Spelling};
use super::plan::Plan;
use super::table::{Row, SavedRow};
use super::wording::{counted, invalid, too_large};
use super::{BlankIds, ImportSettings, Layout, Limits, Receipt};
use crate::Result;
use crate::words::grouped;
use ids::{Blanks, key};
use sift::Tally;

/// The value of every row of a table that has no rating column.
const LINK: &str = "1";

/// A rating as the file has it.
#[derive(Clone, Copy)]
pub struct Entry {
    pub user: u32,
    pub item: u32,
    pub spelling: u32,
}

/// The ratings of the rows that it has been shown.
pub struct Collector<'a> {
    heading: &'a Heading,
    plan: &'a Plan,
    limits: Limits,
    filter: Filter,
    missing: &'a Missing,
    /// The columns of a row's ids: user and item or, in a wide table, only the first.
    keys: [&'a [usize]; 2],
    /// The cells that a row needs for its ids and its rating.
    needed: usize,
    /// The columns of user, item and rating, if rows need no joining or filtering.
    plain: Option<(usize, usize, Option<usize>)>,
    joined: [String; 2],
    blanks: Blanks,
    ids: [Interner; 2],
    /// How many ids of each layer gave their ratings to a twin.
    pub twins: [usize; 2],
    pub titles: Vec<String>,
    pub texts: Interner,
    pub spellings: Vec<Spelling>,
    pub entries: Vec<Entry>,
    pub receipt: Receipt,
    nameless: Tally,
    short: Tally,
    totals: Tally,
    comments: Tally,
    /// Rows of a single cell, which are notes if no data follows them.
    footer: Tally,
}

impl<'a> Collector<'a> {
    pub fn new(
        heading: &'a Heading,
        plan: &'a Plan,
        settings: &ImportSettings,
        missing: &'a Missing,
        limits: Limits,
    ) -> Result<Self> {
        let keys =
            if plan.is_transposed() { [&plan.item, &plan.user] } else { [&plan.user, &plan.item] };
        let used = plan.user.iter().chain(&plan.item).chain(&plan.ratings);
        Ok(Self {
            heading,
            plan,
            limits,
            filter: Filter::new(&settings.conditions, heading)?,
            missing,
            keys: keys.map(Vec::as_slice),
            needed: used.max().map_or(0, |last| last + 1),
            plain: match (&plan.user[..], &plan.item[..], &settings.conditions[..]) {
                (&[user], &[item], []) if settings.blank_ids != Some(BlankIds::Above) => {
                    Some((user, item, plan.ratings.first().copied()))
                }
                _ => None,
            },
            joined: Default::default(),
            blanks: Blanks::new(settings.blank_ids, plan),
            ids: Default::default(),
            twins: [0; 2],
            titles: Vec::new(),
            texts: Interner::default(),
            spellings: Vec::new(),
            entries: Vec::new(),
            receipt: Receipt { layout: plan.layout, ..Receipt::default() },
            nameless: Tally::default(),
            short: Tally::default(),
            totals: Tally::default(),
            comments: Tally::default(),
            footer: Tally::default(),
        })
    }

    #[inline]
    pub fn add(&mut self, row: Row) -> Result<()> {
        self.receipt.rows += 1;
        if let Some([user, item, spelling]) = self.recall(&row) {
            self.receipt.data += 1;
            self.rate(user as u32, item as u32, spelling);
            return Ok(());
        }
        self.add_slowly(row)
    }

    /// The fast path: an ordinary row of a long table whose ids and value have all been met.
    #[inline(always)]
    fn recall(&self, row: &Row) -> Option<[usize; 3]> {
        let (user, item, rating) = self.plain?;
        let room = (self.entries.len() as u64) < self.limits.ratings;
        if row.len() != self.heading.names.len() || self.footer.rows > 0 || !room {
            return None;
        }
        Some([
            self.ids[0].find_start(row.raw(user)?)?,
            self.ids[1].find_start(row.raw(item)?)?,
            match rating {
                Some(at) => self.texts.find_start(row.raw(at)?)?,
                None => 0,
            },
        ])
    }

    #[inline(never)]
    fn add_slowly(&mut self, row: Row) -> Result<()> {
        if !self.is_data(row)? {
            return Ok(());
        }
        let filled = self.blanks.fill(row);
        let row = filled.as_ref().map_or(row, SavedRow::row);
        if !self.filter.keeps(&row) {
            self.receipt.filtered += 1;
            return Ok(());
        }
        self.receipt.data += 1;
        if row.len() < self.needed && self.heading.strict {
            self.short.add(row.line);
        }
        match self.plan.layout {
            Layout::Long => self.add_long(row),
            Layout::Wide => self.add_wide(row),
        }
        if self.entries.len() as u64 > self.limits.ratings {
            return Err(too_large(format!(
                "The file is past the limit of {} ratings. Keep fewer rows.",
                grouped(self.limits.ratings)
            )));
        }
        Ok(())
    }

    fn add_long(&mut self, row: Row) {
        let [first, second] = &mut self.joined;
        let (user, item) = (key(row, self.keys[0], first), key(row, self.keys[1], second));
        let value = self.plan.ratings.first().map_or(LINK, |&at| row.get(at));

        if user.is_empty() || item.is_empty() {
            self.nameless.add(row.line);
            self.receipt.missing += 1;
            return;
        }
        let (user, item) = (self.ids[0].intern(user) as u32, self.ids[1].intern(item) as u32);
        if let Some(at) = self.plan.titles.filter(|_| item as usize == self.titles.len()) {
            self.titles.push(row.get(at).into());
        }

        let spelling = self.spell(value, row.line);
        self.rate(user, item, spelling);
    }

    fn add_wide(&mut self, row: Row) {
        let id = match self.keys[0] {
            [] => &(self.receipt.data + self.receipt.filtered).to_string(),
            columns => key(row, columns, &mut self.joined[0]),
        };
        if id.is_empty() {
            self.nameless.add(row.line);
            self.receipt.missing += self.plan.ratings.len() as u64;
            return;
        }
        let (id, transposed) = (self.ids[0].intern(id) as u32, self.plan.is_transposed());
        let mut blank = self.plan.ratings.len() as u64;
        let present = self.plan.ratings.partition_point(|&at| at < row.len());
        for (other, &at) in (0..).zip(&self.plan.ratings[..present]) {
            let Some(raw) = row.raw(at).filter(|raw| raw.1 > 0) else { continue };
            let spelling =
                self.texts.find_start(raw).unwrap_or_else(|| self.spell(row.get(at), row.line));
            let (user, item) = if transposed { (other, id) } else { (id, other) };
            self.rate(user, item, spelling);
            blank -= 1;
        }
        self.receipt.missing += blank;
    }

    #[inline(never)]
    fn spell(&mut self, value: &str, line: u64) -> usize {
        let spelling = self.texts.intern(value);
        if spelling == self.spellings.len() {
            self.spellings.push(Spelling { count: 0, line, missing: self.missing.has(value) });
        }
        spelling
    }

    #[inline]
    fn rate(&mut self, user: u32, item: u32, spelling: usize) {
        let known = &mut self.spellings[spelling];
        known.count += 1;
        if known.missing {
            self.receipt.missing += 1;
        } else {
            self.entries.push(Entry { user, item, spelling: spelling as u32 });
        }
    }

    /// Checks the whole, adds the notes to the receipt, and gives the ids of users and items.
    #[inline(never)]
    pub fn finish(&mut self) -> Result<[Vec<String>; 2]> {
        let Receipt { data, filtered, .. } = self.receipt;
        if let Some(declared) = self.heading.declared.filter(|&count| count != data + filtered) {
            let message =
                format!("The file declares {declared} entries, but holds {}.", data + filtered);
            return Err(invalid(message).at_line(self.heading.end));
        } else if data == 0 && filtered > 0 {
            return Err(self.filter.kept_nothing(self.heading));
        } else if let Some(error) = self.doubt_blanks() {
            return Err(error.at_line(self.nameless.line));
        } else if self.entries.is_empty() {
            return Err(invalid("There are no ratings: every one is blank or marked as missing."));
        }
        let notes = [
            self.nameless.note("Left out for a blank id"),
            self.blanks.filled.note("Given the id from the row above"),
            self.short.note("Too short, so the last ratings are taken as missing"),
            self.totals.note("Left out as totals"),
            self.comments.note("Left out as comments or further headers"),
            self.footer.note("Left out as notes below the table"),
        ];
        self.receipt.notes.extend(notes.into_iter().flatten());
        self.join_twins();
        let [rows, others] = std::mem::take(&mut self.ids).map(|ids| ids.texts());
        Ok(match self.plan.layout {
            Layout::Long => [rows, others],
            _ if self.plan.is_transposed() => [self.column_ids(), rows],
            _ => [rows, self.column_ids()],
        })
    }

    /// The ids of a wide table's columns. Columns that share a name stay apart.
    fn column_ids(&mut self) -> Vec<String> {
        let (mut ids, mut renamed) = (Interner::default(), 0);
        for &at in &self.plan.ratings {
            let mut id = self.heading.title(at);
            while !ids.insert(&id) {
                id = format!("{id} (column {})", at + 1);
                renamed += 1;
            }
        }
        if renamed > 0 {
            let columns = counted(renamed, "column");
            self.receipt.notes.push(format!("Kept {columns} apart from another of the same name."));
        }
        ids.texts()
    }
}
