//! Finds the id column and the rating columns of a wide table.

use super::{Evidence, Plan};
use crate::import::wording::{invalid, listed, question, quoted};
use crate::{Error, Result};
use std::cmp::Reverse;

impl Evidence<'_> {
    /// The column outside the ratings that best tells the rows apart.
    pub(super) fn row_id(&self, plan: &Plan, ratings: &[usize]) -> Option<usize> {
        let merit = |at: usize| {
            let (name, column) = (&self.names[at], &self.columns[at]);
            let named = name.user().or(name.item().filter(|_| at < 2));
            let full = column.filled * 10 >= column.rows() * 8;
            let own = column.distinct == column.filled && column.filled + 1 >= column.rows();
            let leads = ratings.first().is_none_or(|&first| at < first) && column.is_whole();
            let plain = own && !name.is_fact() && !self.is_time(at) && (leads || name.is_id());
            // Rows that share a user's id are that user's repeats. Rows that share a name are not.
            let keyed = named.is_some_and(|named| named.tier > 1 && named.exact);
            let certain = full && (keyed || name.is_id() && name.is_index());
            (plain || certain).then_some((named, name.is_id(), !self.heading.names[at].is_empty()))
        };
        let free = self.free(plan).filter(|at| ratings.binary_search(at).is_err());
        free.filter_map(|at| Some((Reverse(merit(at)?), at))).min().map(|found| found.1)
    }

    pub(super) fn plan_wide(
        &self,
        plan: &mut Plan,
        blocks: &[Vec<usize>],
        numbered: bool,
    ) -> Result<()> {
        let given = self.settings.columns.as_deref();
        let ratings = match (given, blocks.first()) {
            (Some(text), _) => {
                let keys = [&plan.user[..], &plan.item].concat();
                let mut columns = parse_ranges(text, self.columns.len())?;
                columns.retain(|at| !keys.contains(at));
                columns
            }
            (None, block) => block.map_or(Vec::new(), |block| self.completed(plan, block)),
        };
        if plan.user.is_empty()
            && plan.item.is_empty()
            && !numbered
            && let Some(at) = self.row_id(plan, &ratings)
        {
            let name = &self.names[at];
            let items = name.user().is_none() && name.item().is_some();
            if items { &mut plan.item } else { &mut plan.user }.push(at);
        }
        plan.ratings = ratings;
        if plan.ratings.is_empty() {
            return Err(invalid("No columns hold ratings on one scale.")
                .with_hint("Name them with --columns, as in --columns 2-17."));
        }
        let rivals =
            blocks.iter().filter(|block| block.len() > 2 && 2 * block.len() >= blocks[0].len());
        let rivals: Vec<&Vec<usize>> = rivals.take(8).collect();
        if given.is_some() || rivals.len() < 2 {
            return Ok(());
        }
        let others = Plan { ratings: Vec::new(), ..plan.clone() };
        let choice = |block: &[usize]| ranges(&self.completed(&others, block));
        let describe = |block: &[usize]| {
            let values = self.columns[block[0]].values().take(3).map(|value| quoted(value.0));
            format!("Columns {}, with answers such as {}", choice(block), listed(values))
        };
        let all = rivals.iter().map(|block| choice(block)).collect::<Vec<_>>().join(" or ");
        let error = question(
            "The table has groups of columns on different scales. Which holds the ratings?",
        )
        .with_hint(format!("Choose with --columns: {all}."));
        let offer = |error: Error, block: &&Vec<usize>| {
            error.offering(describe(block), [("columns", choice(block).into())])
        };
        Err(rivals.iter().fold(error, offer))
    }
}

/// Writes ascending columns as `2,4-6`.
pub fn ranges(columns: &[usize]) -> String {
    let write = |run: &[usize]| match run {
        [first, .., last] => format!("{}-{}", first + 1, last + 1),
        _ => (run[0] + 1).to_string(),
    };
    columns.chunk_by(|a, b| a + 1 == *b).map(write).collect::<Vec<_>>().join(",")
}

fn parse_ranges(text: &str, width: usize) -> Result<Vec<usize>> {
    let mut chosen = vec![false; width];
    for range in text.split(',') {
        let (first, last) = range.split_once('-').unwrap_or((range, range));
        let bound = |text: &str, open| match text.trim() {
            "" if range.contains('-') => Some(open),
            number => number.parse::<usize>().ok(),
        };
        let span = bound(first, 1).zip(bound(last, width)).filter(|(first, last)| first <= last);
        let span = span.and_then(|(first, last)| chosen.get_mut(first.checked_sub(1)?..last));
        span.map(|span| span.fill(true)).ok_or_else(|| {
            Error::setting(format!(
                "{} is not a range of columns. Write it as 2-17 or 7-, within 1 to {width}.",
                quoted(range)
            ))
        })?;
    }
    Ok((0..width).filter(|&at| chosen[at]).collect())
}
