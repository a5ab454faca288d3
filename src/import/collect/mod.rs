//! Goes through every row once, and numbers the users, items and values that it meets.

mod facts;
mod ids;
mod other_rows;

use super::filter::Filter;
use super::heading::Heading;
use super::interner::Interner;
use super::levels::{Missing, Spelling};
use super::plan::{Plan, choices};
use super::table::{Row, SavedRow};
use super::wording::{counted, invalid, too_large};
use super::{BlankIds, ImportSettings, Layout, Limits, Receipt};
use crate::Result;
use crate::network::Layer;
use crate::words::grouped;
use facts::Facts;
use ids::{Blanks, key};
use other_rows::Tally;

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
    settings: &'a ImportSettings,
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
    /// The ids of `keys`. The second are a list's items, or a wide table's columns.
    ids: [Interner; 2],
    /// How many ids of each layer gave their ratings to a twin.
    pub twins: [usize; 2],
    pub facts: Facts,
    pub texts: Interner,
    pub spellings: Vec<Spelling>,
    pub entries: Vec<Entry>,
    pub receipt: Receipt,
    pub nameless: Tally,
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
        rows: &[SavedRow],
        settings: &'a ImportSettings,
        missing: &'a Missing,
        limits: Limits,
    ) -> Result<Self> {
        let keys =
            if plan.is_transposed() { [&plan.item, &plan.user] } else { [&plan.user, &plan.item] };
        let used = plan.user.iter().chain(&plan.item).chain(&plan.ratings);
        Ok(Self {
            heading,
            plan,
            settings,
            limits,
            filter: Filter::new(settings, heading, rows)?,
            missing,
            keys: keys.map(Vec::as_slice),
            needed: used.max().map_or(0, |last| last + 1),
            plain: match (&plan.user[..], &plan.item[..], &settings.conditions[..]) {
                (&[user], &[item], [])
                    if plan.layout == Layout::Long
                        && settings.blank_ids != Some(BlankIds::Above) =>
                {
                    Some((user, item, plan.ratings.first().copied()))
                }
                _ => None,
            },
            joined: Default::default(),
            blanks: Blanks::new(settings.blank_ids, plan),
            ids: Default::default(),
            twins: [0; 2],
            facts: Facts::new(plan, heading),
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
        let ids =
            [self.ids[0].find_start(row.raw(user)?)?, self.ids[1].find_start(row.raw(item)?)?];
        let spelling = match rating {
            Some(at) => self.texts.find_start(row.raw(at)?)?,
            None => 0,
        };
        self.facts.agree(row, ids).then_some([ids[0], ids[1], spelling])
    }

    fn add_slowly(&mut self, row: Row) -> Result<()> {
        if !self.is_data(row)? {
            return Ok(());
        }
        let filled = self.blanks.fill(row);
        let row = filled.as_ref().map_or(row, SavedRow::row);
        if !self.filter.keeps(&row)? {
            self.receipt.filtered += 1;
            return Ok(());
        }
        self.receipt.data += 1;
        if row.len() < self.needed && self.heading.strict && self.plan.layout != Layout::Lists {
            self.short.add(row.line);
        }
        match self.plan.layout {
            Layout::Long => self.add_long(row),
            Layout::Wide => self.add_wide(row),
            Layout::Lists => self.add_list(row),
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
        self.facts.add(row, [user, item]);
        let spelling = self.spell(value, row.line);
        self.rate(user, item, spelling);
    }

    /// The number of the id that a row stands for. If it has none, its `entries` are missing.
    fn row_id(&mut self, row: Row, entries: usize) -> Option<u32> {
        let id = match self.keys[0] {
            [] => &(self.receipt.data + self.receipt.filtered).to_string(),
            columns => key(row, columns, &mut self.joined[0]),
        };
        if id.is_empty() {
            self.nameless.add(row.line);
            self.receipt.missing += entries as u64;
            return None;
        }
        let id = self.ids[0].intern(id) as u32;
        self.facts.add(row, [id, 0]);
        Some(id)
    }

    fn add_list(&mut self, row: Row) {
        let Some(id) = self.row_id(row, 1) else { return };
        let (plan, missing) = (self.plan, self.missing);
        let beyond = (self.heading.names.len()..row.len()).filter(|_| plan.open_ended);
        let cells = plan.ratings.iter().copied().take_while(|&at| at < row.len()).chain(beyond);
        let link = self.spell(LINK, row.line);
        for text in cells.flat_map(|at| choices(row.get(at), plan.separator)) {
            let known = self.ids[1].find(text);
            let Some(other) =
                known.or_else(|| (!missing.has(text)).then(|| self.ids[1].intern(text)))
            else {
                continue;
            };
            let (user, item) =
                if plan.is_transposed() { (other as u32, id) } else { (id, other as u32) };
            self.rate(user, item, link);
        }
    }

    fn add_wide(&mut self, row: Row) {
        let Some(id) = self.row_id(row, self.plan.ratings.len()) else { return };
        let transposed = self.plan.is_transposed();
        let mut blank = self.plan.ratings.len() as u64;
        let present = self.plan.ratings.partition_point(|&at| at < row.len());
        for (other, &at) in (0..).zip(&self.plan.ratings[..present]) {
            let Some(raw) = row.raw(at).filter(|raw| raw.1 > 0) else { continue };
            let spelling = match self.plan.ticks {
                true => self.spell(if self.missing.has(row.get(at)) { "" } else { LINK }, row.line),
                false => {
                    self.texts.find_start(raw).unwrap_or_else(|| self.spell(row.get(at), row.line))
                }
            };
            let (user, item) = if transposed { (other, id) } else { (id, other) };
            self.rate(user, item, spelling);
            blank -= 1;
        }
        self.receipt.missing += blank;
    }

    fn spell(&mut self, value: &str, line: u64) -> usize {
        let spelling = self.texts.intern(value);
        if spelling == self.spellings.len() {
            let missing = self.missing.has(value) && (self.plan.has_values() || value != LINK);
            self.spellings.push(Spelling { count: 0, line, missing });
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

    /// Checks the whole, and adds the notes to the receipt.
    pub fn finish(&mut self) -> Result<()> {
        let Receipt { data, filtered, .. } = self.receipt;
        if let Some(declared) = self.heading.declared.filter(|&count| count != data + filtered) {
            let message =
                format!("The file declares {declared} entries, but holds {}.", data + filtered);
            return Err(invalid(message).at_line(self.heading.end));
        } else if data == 0 && filtered > 0 {
            return Err(self.filter.kept_nothing(self.heading, &self.settings.conditions));
        } else if let Some(error) = self.doubt_blanks() {
            return Err(error.at_line(self.nameless.line));
        } else if self.entries.is_empty() {
            return Err(invalid("There are no ratings: every one is blank or marked as missing."));
        }
        self.check_ids()?;
        if !self.settings.conditions.is_empty() {
            let (conditions, rows) = (self.filter.describe(self.heading), counted(filtered, "row"));
            self.receipt
                .steps
                .push(format!("Only rows where {conditions} were kept, which left out {rows}."));
        }
        let steps = [
            self.nameless.note("Left out for a blank id"),
            self.blanks.filled.note("Given the id from the row above"),
            self.short.note("Too short, so the last ratings are taken as missing"),
            self.totals.note("Left out as totals"),
        ];
        steps.into_iter().flatten().for_each(|step| self.receipt.step(step));
        self.receipt.notes.extend(self.comments.note("Left out as comments or further headers"));
        self.receipt.notes.extend(self.footer.note("Left out as notes below the table"));
        self.join_twins();
        self.note_letter_case();
        if self.plan.layout == Layout::Wide {
            self.ids[1] = self.column_ids();
        }
        Ok(())
    }

    /// The ids that were met, in the order in which the entries number them.
    pub fn ids(&self, layer: Layer) -> &Interner {
        &self.ids[usize::from((layer == Layer::Items) != self.plan.is_transposed())]
    }

    /// The ids of a wide table's columns. Columns that share a name stay apart.
    fn column_ids(&mut self) -> Interner {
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
        ids
    }
}
