//! Tells a wide table from a long one, and finds its rating columns.

use super::{Evidence, Plan};
use crate::import::interner::Interner;
use crate::import::levels::fold;
use crate::import::names::Name;
use crate::import::sample::{Column, Kind};
use crate::import::wording::{invalid, listed, question, quoted};
use crate::{Error, Result};

/// So many columns on one scale are a wide table, whatever stands beside them.
const MANY: usize = 5;

impl Evidence<'_> {
    /// The groups of columns that share a scale, largest first.
    pub(super) fn blocks(&self, plan: &Plan) -> Vec<Vec<usize>> {
        let candidates: Vec<usize> = self.free(plan).filter(|&at| self.may_rate(at)).collect();
        let of_kind =
            |kind| candidates.iter().copied().filter(move |&at| self.columns[at].kind == kind);
        let mut kinds: Vec<Kind> = candidates.iter().map(|&at| self.columns[at].kind).collect();
        kinds.sort_unstable();
        kinds.dedup();
        let mut blocks: Vec<Vec<usize>> = Vec::new();
        for kind in kinds {
            match kind {
                Kind::Numbers => blocks.extend(self.number_blocks(of_kind(kind).collect())),
                Kind::Words(Some(_)) => blocks.push(of_kind(kind).collect()),
                _ => {}
            }
        }
        self.join_by_values(&mut blocks, of_kind(Kind::Text).chain(of_kind(Kind::Words(None))));
        blocks.retain(|block| !block.is_empty());
        blocks.iter_mut().for_each(|block| block.sort_unstable());
        blocks.sort_by_key(|block| !block.len());
        blocks
    }

    /// Whether nothing in a column's name or place says that it is not an item.
    fn may_rate(&self, at: usize) -> bool {
        let (name, column) = (&self.names[at], &self.columns[at]);
        let leading = at == 0 && column.is_unique() && column.rows() > 2 && column.is_whole();
        let id = leading && (column.counts_rows() || column.kind == Kind::Text);
        let unnamed = self.heading.line > 0 && self.heading.names[at].is_empty();
        let user = name.user().is_some_and(|strength| at == 0 || strength > 11);
        !(id || unnamed || user || name.is_id() || name.is_fact() || self.is_time(at))
    }

    /// Parts the columns of the usual range of numbers from those of a larger one.
    fn number_blocks(&self, mut numeric: Vec<usize>) -> [Vec<usize>; 2] {
        let top = |column: &Column| column.numbers.iter().map(|n| n.0.abs()).fold(0.0, f64::max);
        let middle_top = |columns: &mut dyn Iterator<Item = &Column>| {
            let mut tops: Vec<f64> = columns.map(top).collect();
            tops.sort_by(f64::total_cmp);
            tops.get(tops.len().saturating_sub(1) / 2).copied()
        };
        if numeric.len() < MANY {
            numeric.retain(|&at| self.columns[at].is_scale() || !self.columns[at].is_whole());
        }
        let all = || numeric.iter().map(|&at| &self.columns[at]);
        let reach = (1.5 * middle_top(&mut all()).unwrap_or(0.0)).max(10.0);
        let ceiling = middle_top(&mut all().filter(|column| column.filled >= 20));
        let fits = |&at: &usize| {
            let column = &self.columns[at];
            let above = |ceiling: f64| {
                // Nines are a code for no answer, which gets its own question.
                let high = column.numbers.iter().filter(|n| n.0 > ceiling && n.0 % 10.0 != 9.0);
                let high: usize = high.map(|number| number.1).sum();
                top(column) >= ceiling * 1.3 + 0.1 && high >= 4 && high * 5 > column.filled
            };
            let coded = column.typical() % 100.0 == 99.0;
            (column.typical() <= reach || coded) && !ceiling.is_some_and(above)
        };
        let (usual, mut larger): (Vec<usize>, Vec<usize>) = numeric.iter().partition(|at| fits(at));
        larger.retain(|&at| self.columns[at].is_scale());
        [usual, larger]
    }

    /// Puts each column of text with the block that has most of its values, or in a new one.
    fn join_by_values(&self, blocks: &mut Vec<Vec<usize>>, texts: impl Iterator<Item = usize>) {
        let (mut values, mut block_of) = (Interner::default(), Vec::new());
        let worded = blocks
            .iter()
            .enumerate()
            .flat_map(|(to, all)| all.iter().map(move |&at| (at, Some(to))));
        let worded: Vec<_> =
            worded.filter(|&(at, _)| self.columns[at].kind != Kind::Numbers).collect();
        let mut texts: Vec<usize> = texts.filter(|&at| self.columns[at].distinct <= 32).collect();
        texts.sort_by_key(|&at| !self.columns[at].distinct);
        for (at, block) in worded.into_iter().chain(texts.into_iter().map(|at| (at, None))) {
            let column = &self.columns[at];
            let known =
                column.values().filter_map(|(text, n)| Some((values.find(&fold(text))?, n)));
            let known: Vec<(usize, usize)> = known.collect();
            let shared = 2 * known.iter().map(|value| value.1).sum::<usize>() >= column.filled;
            let commonest = known.iter().max_by_key(|value| value.1).filter(|_| shared);
            let home = block.or(commonest.map(|value| block_of[value.0])).unwrap_or(blocks.len());
            blocks.resize(blocks.len().max(home + 1), Vec::new());
            blocks[home].extend(block.is_none().then_some(at));
            column.values().for_each(|(text, _)| _ = values.intern(&fold(text)));
            block_of.resize(values.len(), home);
        }
    }

    pub(super) fn looks_wide(&self, plan: &Plan, block: Option<&Vec<usize>>) -> bool {
        let Some(block) = block.filter(|block| block.len() > 1) else { return false };
        let mut long = plan.clone();
        self.name_keys(&mut long);
        let rating = self.named(&long, Name::rating).is_some_and(|found| found.1 % 4 == 0);
        if let (&[user, ..], &[item, ..]) = (&long.user[..], &long.item[..]) {
            // "Film" or "Title" may be one of a survey's questions, which each user answers once.
            let asked = block.contains(&item) && !rating || block.len() >= MANY && !rating;
            return asked && self.columns[user].is_unique() && !self.names[item].is_id();
        }
        if block.len() >= MANY {
            return true;
        }
        if rating && block.len() < 3 || self.heading.line == 0 && self.columns.len() <= 3 {
            return false;
        }
        let is_shared = |&at: &usize| {
            !self.columns[at].is_unique() && !self.names[at].is_fact() && !self.is_time(at)
        };
        let shared: Vec<usize> = (0..self.columns.len()).filter(is_shared).take(12).collect();
        let has_id = self.row_id(plan, block).is_some_and(|at| {
            !self.names[at].is_index() || self.heading.names[at].eq_ignore_ascii_case("id")
        });
        let is_key = |a: usize, b: usize| {
            let rated = block.contains(&a) && block.contains(&b);
            a < b && !rated && self.columns[a].is_key_with(&self.columns[b])
        };
        let keyed = shared.iter().any(|&a| shared.iter().any(|&b| is_key(a, b)));
        let repeated_user = long.user.first().is_some_and(|&at| self.columns[at].repeats());
        has_id && block.len() > 2
            || !keyed && (has_id || block.len() > 2 || !repeated_user && self.columns.len() <= 3)
    }

    /// The column outside the ratings that best tells the rows apart.
    fn row_id(&self, plan: &Plan, ratings: &[usize]) -> Option<usize> {
        let merit = |at: usize| {
            let (name, column) = (&self.names[at], &self.columns[at]);
            let named = name.user().or(name.item().filter(|_| at < 2)).unwrap_or(0);
            let full = column.filled * 10 >= column.rows() * 8;
            let own = column.distinct == column.filled && column.filled + 1 >= column.rows();
            let leads = ratings.first().is_none_or(|&first| at < first) && column.is_whole();
            let plain = own && !name.is_fact() && !self.is_time(at) && (leads || name.is_id());
            // Rows that share a user's id are that user's repeats. Rows that share a name are not.
            let certain = full && (named > 7 && named % 4 > 0 || name.is_id() && name.is_index());
            (plain || certain).then_some((named, name.is_id(), !self.heading.names[at].is_empty()))
        };
        let free = self.free(plan).filter(|at| ratings.binary_search(at).is_err());
        let merits: Vec<_> = free.filter_map(|at| Some((merit(at)?, at))).collect();
        merits.into_iter().rev().max_by_key(|found| found.0).map(|found| found.1)
    }

    pub(super) fn plan_wide(
        &self,
        plan: &mut Plan,
        blocks: &mut [Vec<usize>],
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
            (None, block) => {
                // A rare item may have no rating in the first rows.
                let unseen =
                    |&at: &usize| self.columns[at].kind == Kind::Empty && self.may_rate(at);
                let mut columns = block.cloned().unwrap_or_default();
                let (first, last) = (columns.first().copied(), columns.last().copied());
                let sparse = columns
                    .iter()
                    .any(|&at| self.columns[at].filled * 10 < self.columns[at].rows());
                let near = |&at: &usize| sparse || first < Some(at) && Some(at) < last;
                let unseen: Vec<usize> = self.free(plan).filter(unseen).filter(near).collect();
                columns.extend(unseen);
                columns.sort_unstable();
                columns
            }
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
        let describe = |block: &[usize]| {
            let values = self.columns[block[0]].values().take(3).map(|value| quoted(value.0));
            format!("Columns {}, with answers such as {}", ranges(block), listed(values))
        };
        let all = rivals.iter().map(|block| ranges(block)).collect::<Vec<_>>().join(" or ");
        let error = question(
            "The table has groups of columns on different scales. Which holds the ratings?",
        )
        .with_hint(format!("Choose with --columns: {all}."));
        let offer = |error: Error, block: &&Vec<usize>| {
            error.offering(describe(block), [("columns", ranges(block).into())])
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
