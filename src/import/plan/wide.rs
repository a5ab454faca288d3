//! Finds the id column and the rating columns of a wide table.

use super::blocks::{Block, Fit, MANY, remove};
use super::outliers::Items;
use super::{Form, Plan, Planner};
use crate::import::column::Kind;
use crate::import::names::Name;
use crate::import::wording::{invalid, listed, question, quoted};
use crate::{Error, Result};
use std::cmp::Reverse;

impl Planner<'_> {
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

    /// The columns that the settings give, less those of the rows' ids.
    pub(super) fn given_columns(&self, plan: &Plan, text: &str) -> Result<Vec<usize>> {
        let mut columns = parse_ranges(text, self.columns.len())?;
        columns.retain(|at| !plan.user.contains(at) && !plan.item.contains(at));
        Ok(columns)
    }

    pub(super) fn plan_wide(
        &self,
        plan: &mut Plan,
        blocks: &[Block],
        numbered: bool,
    ) -> Result<()> {
        let given = self.settings.columns.as_deref();
        let items_of = |plan: &Plan, block: &Block| self.items(plan, block, blocks);
        let items = match (given, blocks.first()) {
            (Some(text), _) => {
                Items { columns: self.given_columns(plan, text)?, ..Items::default() }
            }
            (None, block) => block.map_or(Items::default(), |block| items_of(plan, block)),
        };
        if plan.user.is_empty()
            && plan.item.is_empty()
            && !numbered
            && let Some(at) = self.row_id(plan, &items.columns)
        {
            let name = &self.names[at];
            let of_items = at < 2
                && name.user().is_none()
                && (name.item().is_some() || self.are_raters(&items.columns));
            if of_items { &mut plan.item } else { &mut plan.user }.push(at);
        }
        let keys = plan.clone();
        (plan.ratings, plan.ticks) = (items.columns.clone(), self.are_ticks(&items.columns));
        if plan.ratings.is_empty() {
            return Err(invalid("This is not a table of ratings: no columns share one scale.")
                .with_hint("If some do, name them with `columns`, as in `columns` 2-17."));
        }
        let left_out = |(at, reason): &(usize, String)| {
            format!("{} was left out, since it {reason}.", self.column_title(plan, *at))
        };
        plan.notes = items.dropped.iter().take(8).map(left_out).collect();
        let Some(best) = blocks.first().filter(|_| given.is_none()) else { return Ok(()) };

        // A smaller block is a rival if it is of a size with the best, or is named like it and half on its scale.
        let like_named = self.like_named(&best.columns);
        let is_akin = |&at: &usize| {
            like_named(at)
                && best
                    .scale
                    .as_ref()
                    .is_some_and(|scale| scale.fit(&self.frequencies[at]) == Fit::Partly)
        };
        let is_rival = |block: &&Block| {
            let akin = !self.settings.unchecked && block.columns.iter().all(is_akin);
            let scattered =
                self.are_like_named(&best.columns) && !self.are_like_named(&block.columns);
            block.columns.len() > 2
                && (akin
                    || 2 * block.columns.len() >= best.columns.len()
                        && !(scattered && self.is_miscellany(block)))
        };
        let rivals: Vec<Items> = blocks[1..]
            .iter()
            .filter(is_rival)
            .take(7)
            .map(|block| items_of(&keys, block))
            .collect();
        if !rivals.is_empty() {
            Err(self.ask_which_block(&items, &rivals))
        } else if self.settings.unchecked {
            Ok(())
        } else if let Some(because) = self.against_block(plan) {
            let places = ranges(&plan.ratings);
            Err(question(format!(
                "This may not be a table of ratings: {because}. Are {} the items?",
                self.heading.mentions(&plan.ratings)
            ))
            .with_hint(format!(
                "If so, use `columns` {places}. If not, name the columns with `user` and `item`."
            ))
            .offering("Yes, they are", [("columns", places.into())]))
        } else if !items.doubtful.is_empty() {
            Err(self.ask_about_outliers(plan, &items))
        } else {
            Ok(())
        }
    }

    /// Whether most of the columns are named as numbered users are, as in "Judge 1".
    fn are_raters(&self, columns: &[usize]) -> bool {
        let is_rater = |&&at: &&usize| {
            let name = Name::new(self.heading.names[at].trim_end_matches(char::is_numeric));
            name.user().is_some_and(|named| named.tier == 3 && named.exact)
        };
        !self.settings.unchecked && 2 * columns.iter().filter(is_rater).count() > columns.len()
    }

    /// What speaks against the rating columns as a whole.
    fn against_block(&self, plan: &Plan) -> Option<&'static str> {
        let columns =
            || plan.ratings.iter().map(|&at| &self.columns[at]).filter(|column| column.filled > 0);
        let rows = self.columns[0].rows();
        let described = |&at: &usize| {
            matches!(self.forms[at], Form::Scale | Form::Amount) && !self.names[at].is_bookkeeping()
        };
        let numbers = columns().all(|column| column.kind == Kind::Numbers);
        let few = columns().count() < MANY
            && columns().count() < self.free(plan).filter(described).count();
        let adjacent =
            plan.ratings.array_windows().all(|&[a, b]| a + 1 == b) && plan.ratings.len() > 2;
        if rows >= 20
            && (0..rows).all(|row| columns().filter(|column| column.marks(row)).count() <= 1)
        {
            Some(
                "no row marks more than one of its columns, as if they were the answers to one question",
            )
        } else if few && numbers && !adjacent && !self.are_like_named(&plan.ratings) {
            Some("only a few scattered columns share their values")
        } else {
            None
        }
    }

    /// Whether a block's columns end at different values, as unrelated facts do.
    fn is_miscellany(&self, block: &Block) -> bool {
        let top = |at: usize| self.frequencies[at].top().map(|top| top.0);
        let high = block.scale.as_ref().and_then(|scale| scale.range).map(|range| range.1);
        block.scale.is_some()
            && 4 * block.columns.iter().filter(|&&at| top(at) == high).count()
                <= 3 * block.columns.len()
    }

    /// A column as a message names it, unless it may be named after a user.
    fn column_title(&self, plan: &Plan, at: usize) -> String {
        if plan.is_transposed() { format!("Column {}", at + 1) } else { self.heading.mention(at) }
    }

    fn ask_which_block(&self, best: &Items, rivals: &[Items]) -> Error {
        let all = || {
            [best]
                .into_iter()
                .chain(rivals)
                .map(|items| &items.columns)
                .filter(|columns| !columns.is_empty())
        };
        let choices = all().map(|columns| ranges(columns)).collect::<Vec<_>>().join(" or ");
        let error = question(
            "The table has groups of columns on different scales. Which holds the ratings?",
        )
        .with_hint(format!("Choose with `columns`: {choices}."));
        all().fold(error, |error, columns| {
            let values =
                listed(self.columns[columns[0]].values().take(3).map(|value| quoted(value.0)));
            let (places, first) = (ranges(columns), self.heading.mention(columns[0]));
            error.offering(
                format!("Columns {places}, from {first}, with answers such as {values}"),
                [("columns", places.into())],
            )
        })
    }

    fn ask_about_outliers(&self, plan: &Plan, items: &Items) -> Error {
        let doubtful: Vec<usize> = items.doubtful.iter().map(|doubt| doubt.0).collect();
        let without = |gone: &[usize]| {
            let mut columns = items.columns.clone();
            remove(&mut columns, gone);
            ranges(&columns)
        };
        let signs = listed(
            items
                .doubtful
                .iter()
                .map(|(at, sign)| format!("{} {sign}", self.column_title(plan, *at))),
        );
        let (asked, them) =
            if doubtful.len() == 1 { ("Is it an item", "it") } else { ("Are they items", "them") };
        let mut error = question(format!("Beside the items, {signs}. {asked} too?"))
            .with_hint(format!(
                "If not, use `columns` {}. If so, use `columns` {}.",
                without(&doubtful),
                without(&[])
            ))
            .offering(format!("No, leave {them} out"), [("columns", without(&doubtful).into())])
            .offering(format!("Yes, keep {them}"), [("columns", without(&[]).into())]);
        for &at in doubtful.iter().filter(|_| (2..=4).contains(&doubtful.len())) {
            error = error.offering(
                format!("Leave out only {}", self.column_title(plan, at)),
                [("columns", without(&[at]).into())],
            );
        }
        error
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
