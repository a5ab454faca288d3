//! The steps from an open table to a network. Each leaves what it learned for the preview.

use super::collect::{Collector, Entry};
use super::heading::{Heading, is_comment};
use super::levels::{Missing, Values};
use super::plan::{Evidence, Plan};
use super::repeats::{Groups, Times};
use super::sample::{Column, ROWS, first_rows, profile};
use super::table::{Row, SavedRow, Table};
use super::wording::{counted, invalid, question};
use super::{ImportSettings, Imported, Layout, Limits, Receipt, Repeats};
use crate::network::{Labels, Layer, Network, Rating, Scale};
use crate::words::grouped;
use crate::{Error, Result};
use std::cell::OnceCell;

/// One attempt at reading a table.
pub struct Reading<'a> {
    settings: &'a ImportSettings,
    limits: Limits,
    missing: Missing,
    pub heading: Heading,
    /// The first rows of data.
    pub rows: Vec<SavedRow>,
    pub columns: Vec<Column>,
    pub plan: Plan,
    pub values: OnceCell<Values>,
}

impl<'a> Reading<'a> {
    pub fn new(settings: &'a ImportSettings, limits: Limits) -> Self {
        let (heading, rows, columns, plan) = Default::default();
        let missing = Missing::new(settings);
        Self { settings, limits, missing, heading, rows, columns, plan, values: OnceCell::new() }
    }

    /// Finds the heading, and what the columns hold.
    pub fn survey(&mut self, table: &mut Table) -> Result<()> {
        let mut saved = first_rows(table)?;
        let rows: Vec<Row> = saved.iter().map(SavedRow::row).collect();
        if self.missing.hides_minus_signs(rows.iter().flat_map(|row| row.iter())) {
            self.missing.keep_dashes();
        }
        self.heading = Heading::find(table, &rows, self.settings.header, &self.missing)?;
        let (end, width) = (self.heading.end, self.heading.names.len());
        saved.retain(|saved| saved.row().line > end && !is_comment(saved.row(), width));
        saved.truncate(ROWS);
        self.columns =
            profile(&saved.iter().map(SavedRow::row).collect::<Vec<_>>(), width, &self.missing);
        self.rows = saved;
        if self.rows.is_empty() {
            return Err(invalid("The file has only a header, and no rows of data."));
        }
        Ok(())
    }

    /// Also decides what the columns are for.
    #[inline(never)]
    pub fn understand(&mut self, table: &mut Table) -> Result<()> {
        self.survey(table)?;
        Evidence::new(&self.heading, &self.columns, self.settings).plan(&mut self.plan)
    }

    /// Also reads every row.
    pub fn read(&mut self, table: &mut Table) -> Result<Imported> {
        self.understand(table)?;
        let mut collector = self.collector()?;
        table.scan(&mut |row| collector.add(row).map(|()| true))?;
        if self.missing.hides_minus_signs(collector.texts.iter()) {
            drop(collector);
            self.missing.keep_dashes();
            return self.read(table);
        }
        let ids = collector.finish();
        let Collector { texts, spellings, mut entries, mut receipt, titles, twins, .. } = collector;
        let values = self.values.get_or_init(|| Values::new(&texts, &spellings, self.settings));
        let [users, items] = ids?;
        values.check(self.settings)?;

        let groups = Groups::find(&entries, users.len(), items.len());
        let value = |at: u32| values.of_spelling[entries[at as usize].spelling as usize];
        let mut yielding =
            self.settle_repeats(table, &groups, &value, entries.len(), &mut receipt.notes)?;
        receipt.repeated = yielding.len() as u64;
        if !yielding.is_empty() {
            yielding.sort_unstable();
            let (mut gone, mut at) = (yielding.iter().peekable(), 0..);
            entries.retain(|_| {
                at.next().is_some_and(|at| gone.next_if(|next| next.0 == at).is_none())
            });
        }
        receipt.kept = entries.len() as u64;

        let (scale, ratings) = self.on_scale(entries, values, &mut receipt)?;
        let (met, titles) = ([items.len(), users.len()], self.item_titles(titles, &items));
        let network = Network::new(scale, users, items, &ratings)?;

        for (layer, noun) in Layer::BOTH.into_iter().zip(["item", "user"]) {
            let idle = (met[layer as usize] - twins[layer as usize] - network.nodes(layer)) as u64;
            receipt.notes.extend(
                (idle > 0).then(|| format!("Left out {} with no rating.", counted(idle, noun))),
            );
        }
        if self.plan.guessed && self.heading.line > 0 {
            receipt.notes.push(
                "The names of the columns do not say which are the users. Swap \
                them with the items if need be."
                    .into(),
            );
        }
        receipt.notes.extend(table.sheet().into_iter().flat_map(|sheet| sheet.notes.clone()));
        receipt.format = table.format();
        receipt.columns = self.plan.describe(&self.heading);
        let labels = [Labels::from_titles(titles, network.ids(Layer::Items)), Labels::default()];
        Ok(Imported { network, receipt, labels })
    }

    fn collector(&self) -> Result<Collector<'_>> {
        Collector::new(&self.heading, &self.plan, self.settings, &self.missing, self.limits)
    }

    /// The scale that the entries' values make, and the entries as ratings on it.
    #[inline(never)]
    fn on_scale(
        &self,
        entries: Vec<Entry>,
        values: &Values,
        receipt: &mut Receipt,
    ) -> Result<(Scale, Vec<Rating>)> {
        let value = |entry: &Entry| values.of_spelling[entry.spelling as usize] as usize;
        let mut counts = vec![0; values.len()];
        entries.iter().for_each(|entry| counts[value(entry)] += 1);
        let (scale, level_of) = values.scale(&counts, self.settings, receipt)?;
        let rating = |entry: Entry| Rating {
            user: entry.user,
            item: entry.item,
            level: level_of[value(&entry)],
        };
        Ok((scale, entries.into_iter().map(rating).collect()))
    }

    /// Items' ids with the names that the table itself gives them.
    fn item_titles(&self, titles: Vec<String>, items: &[String]) -> Vec<(String, String)> {
        let (plan, captions) = (&self.plan, &self.heading.captions);
        let titles = match plan.layout {
            Layout::Wide if !plan.is_transposed() && !captions.is_empty() => {
                // Qualtrics words each row of a grid as "the question - the row".
                let row = |at: usize| {
                    captions[at].rsplit_once(" - ").map_or(&captions[at][..], |parts| parts.1)
                };
                plan.ratings.iter().map(|&at| row(at).to_string()).collect()
            }
            _ => titles,
        };
        titles.into_iter().zip(items).map(|(title, id)| (id.clone(), title)).collect()
    }

    /// The entries that yield to another of the same pair. Reads the times only if they matter.
    #[inline(never)]
    fn settle_repeats(
        &self,
        table: &mut Table,
        groups: &Groups,
        value: &dyn Fn(u32) -> u32,
        entries: usize,
        notes: &mut Vec<String>,
    ) -> Result<Vec<(u32, u32)>> {
        let keep = self.settings.repeats.unwrap_or(Repeats::Last);
        let yielding = groups.yielding(keep, &|_| 0.0);
        let conflicts = yielding.iter().filter(|pair| value(pair.0) != value(pair.1)).count();
        if conflicts == 0 {
            return Ok(yielding);
        }
        let [last, first] =
            if self.plan.time.is_some() { ["latest", "earliest"] } else { ["last", "first"] };
        if self.settings.repeats.is_none() && conflicts * 10 > entries {
            return Err(self.repeats_question(conflicts, entries, [last, first]));
        }
        let which = if keep == Repeats::Last { last } else { first };
        notes.push(format!("Where a pair has ratings that differ, the {which} stands."));
        let Some(column) = self.plan.time else { return Ok(yielding) };
        let contested = groups.contested(value);
        let mut times = Times::new(&contested, self.settings.dates);
        let mut again = self.collector()?;
        let mut end = 0;
        table.scan(&mut |row| {
            again.add(row)?;
            end += again.entries.drain(..).len();
            times.add(row.get(column), row.line, end).map(|()| true)
        })?;
        times.yielding(groups, keep, value)
    }

    fn repeats_question(
        &self,
        conflicts: usize,
        entries: usize,
        [last, first]: [&str; 2],
    ) -> Error {
        let [conflicts, entries] = [conflicts, entries].map(|count| grouped(count as u64));
        let mut error = question(format!(
            "{conflicts} of the {entries} ratings repeat a pair of user and item with another \
             value. Which should stand?"
        ))
        .with_hint(
            "Use --repeats last or --repeats first, add a column to the key as in --item \
            item,year, or keep some rows with --where.",
        )
        .offering(format!("The {last}"), [("repeats", "last".into())])
        .offering(format!("The {first}"), [("repeats", "first".into())]);
        let (plan, references) = (&self.plan, self.heading.references());
        let (side, key) =
            if plan.item.is_empty() { ("user", &plan.user) } else { ("item", &plan.item) };
        let spare = |at: &usize| {
            let used =
                plan.user.contains(at) || plan.item.contains(at) || plan.ratings.contains(at);
            self.columns[*at].is_closed() && self.columns[*at].filled > 0 && !used
        };
        for at in (0..self.columns.len()).filter(spare).take(3) {
            let key: Vec<&str> = key.iter().chain([&at]).map(|&at| &references[at][..]).collect();
            let label = format!("All: each {} makes a separate {side}", self.heading.mention(at));
            error = error.offering(label, [(side, key.into())]);
        }
        error
    }
}
