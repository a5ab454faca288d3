//! Leaves one rating for each pair of user and item.

use super::Reading;
use crate::import::collect::Entry;
use crate::import::levels::{Context, Levels, Values};
use crate::import::names::Name;
use crate::import::repeats::{Groups, Times};
use crate::import::table::Table;
use crate::import::wording::{counted, question};
use crate::import::{Counts, Layout, Receipt, Repeats, counts};
use crate::network::{Rating, Scale};
use crate::words::grouped;
use crate::{Error, Result};

impl Reading<'_> {
    /// One rating for each pair that has any, and the levels that they are on.
    pub(super) fn ratings(
        &self,
        table: &mut Table,
        mut entries: Vec<Entry>,
        values: &Values,
        [users, items]: [usize; 2],
        context: &Context,
        receipt: &mut Receipt,
    ) -> Result<(Levels, Vec<Rating>)> {
        let value = |entry: &Entry| values.of_spelling[entry.spelling as usize];
        let levels = if let Some(rule) = self.settings.counts.filter(|&rule| rule != Counts::No) {
            let count = |entry: &Entry| values.number(entry.spelling).unwrap_or(0.0);
            receipt.repeated = counts::link(&mut entries, &count, [users, items], rule);
            let test = if rule == Counts::Rca {
                "its revealed comparative advantage was 1 or more"
            } else {
                "that was above zero"
            };
            receipt.step(format!(
                "Each pair's counts were added up, and the pair was linked if {test}."
            ));
            Levels { scale: Scale::numbers(&[1.0]), of_value: vec![0; values.len()], doubt: None }
        } else {
            let groups = Groups::find(&entries, users, items);
            let mut yielding = self.settle_repeats(table, &groups, values, &entries, receipt)?;
            receipt.repeated = yielding.len() as u64;
            if !yielding.is_empty() {
                yielding.sort_unstable();
                let (mut gone, mut at) = (yielding.iter().peekable(), 0..);
                entries.retain(|_| {
                    at.next().is_some_and(|at| gone.next_if(|next| next.0 == at).is_none())
                });
            }
            let mut counts = vec![0; values.len()];
            entries.iter().for_each(|entry| counts[value(entry) as usize] += 1);
            let full = entries.len() as u64 == users as u64 * items as u64;
            values.levels(&counts, full, context, receipt)?
        };
        let rating = |entry: Entry| Rating {
            user: entry.user,
            item: entry.item,
            level: levels.of_value[value(&entry) as usize],
        };
        let ratings = entries.into_iter().map(rating).collect();
        Ok((levels, ratings))
    }

    /// The entries that yield to another of the same pair. Reads the times only if they matter.
    fn settle_repeats(
        &self,
        table: &mut Table,
        groups: &Groups,
        values: &Values,
        entries: &[Entry],
        receipt: &mut Receipt,
    ) -> Result<Vec<(u32, u32)>> {
        let value = &|at: u32| values.of_spelling[entries[at as usize].spelling as usize];
        let keep = self.settings.repeats.unwrap_or(Repeats::Last);
        let yielding = groups.yielding(keep, &|_| 0.0);
        let conflicts = yielding.iter().filter(|pair| value(pair.0) != value(pair.1)).count();
        let repeats = counted(yielding.len() as u64, "rating");
        if conflicts == 0 {
            receipt.steps.extend(
                (!yielding.is_empty())
                    .then(|| format!("Left out {repeats} that only repeated another.")),
            );
            return Ok(yielding);
        }
        let [last, first] =
            if self.plan.time.is_some() { ["latest", "earliest"] } else { ["last", "first"] };
        if self.settings.repeats.is_none() && conflicts * 10 > entries.len() {
            return Err(self.repeats_question(conflicts, entries.len(), [last, first]));
        }
        let which = if keep == Repeats::Last { last } else { first };
        receipt.step(format!("Where a pair was rated more than once, the {which} rating stands, which left out {repeats}."));
        let Some(column) = self.plan.time else { return Ok(yielding) };
        let contested = groups.contested(value);
        let mut times = Times::new(&contested, self.settings.dates);
        let mut again = self.collector(&self.plan)?;
        let mut end = 0;
        table.scan(&mut |row| {
            again.add(row)?;
            end +=
                again.entries.drain(..).filter(|entry| !values.is_missing(entry.spelling)).count();
            times.add(row.get(column), row.line, end).map(|()| true)
        })?;
        if times.undated > 0 {
            receipt.step(format!(
                "Of those pairs' ratings, {} had no time, and counted as the earliest.",
                grouped(times.undated as u64)
            ));
        }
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
            "Use `repeats` last or `repeats` first, add a column to the key as in `item` \
            item,year, or keep some rows with `where`.",
        )
        .offering(format!("The {last}"), [("repeats", "last".into())])
        .offering(format!("The {first}"), [("repeats", "first".into())]);
        if self.values.get().is_some_and(Values::is_numeric)
            && !self.plan.ratings.iter().any(|&at| {
                Name::new(&self.heading.names[at]).rating().is_some_and(|name| name.tier > 1)
            })
        {
            error = error.offering(
                "They are counts: link a pair if they add up to more than zero",
                [("counts", "presence".into())],
            );
        }
        if self.plan.layout == Layout::Wide
            && self.settings.layout.is_none()
            && self.settings.columns.is_none()
        {
            error = error.offering("Neither: each row is one rating", [("layout", "long".into())]);
            error
                .hint
                .iter_mut()
                .for_each(|hint| *hint += " If each row is one rating, use `layout` long.");
        }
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
