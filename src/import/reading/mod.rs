//! The steps from an open table to a network. Each leaves what it learned for the preview.

mod pairs;
mod record;

use super::binary::UNCALCULATED;
use super::collect::Collector;
use super::column::{Column, describe};
use super::heading::{Heading, is_comment};
use super::levels::{Context, Missing, Values};
use super::names::{Name, may_be_total};
use super::plan::{Plan, Planner};
use super::sample::{ROWS, first_rows};
use super::table::{Row, SavedRow, Table};
use super::wording::{counted, invalid, uncalculated};
use super::{ImportSettings, Imported, Layout, Limits};
use crate::Result;
use crate::network::{Layer, Network};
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
    pub fn read_heading(&mut self, table: &mut Table) -> Result<()> {
        let mut saved = first_rows(table)?;
        let rows: Vec<Row> = saved.iter().map(SavedRow::row).collect();
        if self.missing.hides_minus_signs(rows.iter().flat_map(|row| row.iter())) {
            self.missing.keep_dashes();
        }
        self.heading = Heading::find(table, &rows, self.settings, &self.missing)?;
        let (end, width) = (self.heading.end, self.heading.names.len());
        saved.retain(|saved| saved.row().line > end && !is_comment(saved.row(), width));
        saved.truncate(ROWS);
        // Totals at the foot would widen every column's range.
        let sums_up = |saved: &&SavedRow| {
            saved
                .row()
                .iter()
                .take(3)
                .any(|cell| !cell.ends_with(char::is_numeric) && may_be_total(cell))
        };
        let totals = saved.iter().rev().take(saved.len() / 4).take_while(sums_up).count();
        let rows: Vec<Row> = saved[..saved.len() - totals].iter().map(SavedRow::row).collect();
        self.columns = describe(&rows, width, &self.missing);
        self.rows = saved;
        if self.rows.is_empty() {
            return Err(invalid("The file has only a header, and no rows of data."));
        }
        Ok(())
    }

    /// Also decides what the columns are for.
    pub fn understand(&mut self, table: &mut Table) -> Result<()> {
        self.read_heading(table)?;
        let planned =
            Planner::new(&self.heading, &self.columns, self.settings).plan(&mut self.plan);
        // Formulas with no results matter if they could have been the ratings.
        let Self { plan, columns, heading, settings, .. } = self;
        let open = match plan.layout {
            Layout::Wide => settings.columns.is_none(),
            _ => plan.ratings.is_empty() && settings.rating.is_none(),
        };
        let lost = |(column, name): (&Column, &String)| {
            2 * column.count(UNCALCULATED) > column.filled && !Name::new(name).is_fact()
        };
        if (open || planned.is_err()) && columns.iter().zip(&heading.names).any(lost) {
            Err(uncalculated())
        } else {
            planned
        }
    }

    /// Also reads every row.
    pub fn read(&mut self, table: &mut Table) -> Result<Imported> {
        self.understand(table)?;
        let mut collector = self.collect(table, &self.plan)?;
        if self.missing.hides_minus_signs(collector.texts.iter()) {
            drop(collector);
            self.missing.keep_dashes();
            return self.read(table);
        }
        if let Some(fuller) = self.fuller_plan(table, collector.nameless.rows)? {
            drop(collector);
            self.plan = fuller;
            collector = self.collect(table, &self.plan)?;
        }
        let (plan, settings) = (&self.plan, self.settings);
        let rating = plan.ratings.first().filter(|_| plan.has_values());
        let named = rating.filter(|_| plan.layout == Layout::Long);
        let labels = plan
            .ratings
            .iter()
            .filter_map(|&at| self.heading.labels.get(at))
            .max_by_key(|labels| labels.len());
        let context = Context {
            settings,
            name: named.map_or(Name::default(), |&at| Name::new(&self.heading.names[at])),
            labels: labels.filter(|_| rating.is_some()).map_or(&[], |labels| labels),
        };
        let sizes = |collector: &Collector| {
            [Layer::Users, Layer::Items].map(|layer| collector.ids(layer).len())
        };
        let finished = collector.finish();
        let mut values =
            Values::new(&collector.texts, &collector.spellings, &context, &self.missing);
        if finished.is_ok() {
            values.set_aside_other_ballots(&collector.entries, sizes(&collector)[1]);
        }
        let values = self.values.get_or_init(|| values);
        finished?;
        values.check_words(&context)?;
        values.check_counts(&context)?;

        let (mut entries, mut receipt) =
            (std::mem::take(&mut collector.entries), std::mem::take(&mut collector.receipt));
        let all = entries.len() as u64 + receipt.missing;
        let spellings = collector.spellings.iter().zip(0..);
        if spellings.clone().any(|(spelling, at)| !spelling.missing && values.is_missing(at)) {
            entries.retain(|entry| !values.is_missing(entry.spelling));
        }
        self.record_values(values, &mut receipt);
        let (levels, ratings) =
            self.ratings(table, entries, values, sizes(&collector), &context, &mut receipt)?;
        receipt.kept = ratings.len() as u64;
        receipt.missing = all - receipt.kept - receipt.repeated;

        let ids = Layer::BOTH.map(|layer| collector.ids(layer).texts());
        let network = Network::new(levels.scale, ids, &ratings)?;
        for (layer, noun) in Layer::BOTH.into_iter().zip(["item", "user"]) {
            let idle =
                collector.ids(layer).len() - collector.twins[layer as usize] - network.nodes(layer);
            if idle > 0 {
                receipt.step(format!("Left out {} with no rating.", counted(idle as u64, noun)));
            }
        }
        let labels = Layer::BOTH.map(|layer| self.own_labels(&collector, &network, layer));
        self.record_columns(table, &labels, &mut receipt);
        let key = |key: &Vec<usize>| {
            key.first().map_or(String::new(), |&at| self.heading.names[at].clone())
        };
        Ok(Imported {
            network,
            receipt,
            labels,
            doubt: levels.doubt,
            keys: [&plan.item, &plan.user].map(key),
        })
    }

    fn collector<'b>(&'b self, plan: &'b Plan) -> Result<Collector<'b>> {
        Collector::new(&self.heading, plan, &self.rows, self.settings, &self.missing, self.limits)
    }

    fn collect<'b>(&'b self, table: &mut Table, plan: &'b Plan) -> Result<Collector<'b>> {
        let mut collector = self.collector(plan)?;
        table.scan(&mut |row| collector.add(row).map(|()| true))?;
        Ok(collector)
    }

    /// The plan with a spare key in place of its own, if fewer rows than `nameless` then lack an id.
    fn fuller_plan(&self, table: &mut Table, mut nameless: u64) -> Result<Option<Plan>> {
        let mut best = None;
        for &(at, layer) in self.plan.spare_keys.iter().filter(|_| !self.settings.unchecked) {
            if nameless == 0 {
                break;
            }
            let mut plan: Plan = best.as_ref().unwrap_or(&self.plan).clone();
            *if layer == Layer::Items { &mut plan.item } else { &mut plan.user } = vec![at];
            plan.titles.take_if(|titles| *titles == at);
            plan.attributes.retain(|found| found.0 != at);
            let left = self.collect(table, &plan)?.nameless.rows;
            if left < nameless {
                (best, nameless) = (Some(plan), left);
            }
        }
        Ok(best)
    }
}
