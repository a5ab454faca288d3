//! Tries to refute that each column of a block is an item.
//!
//! A column can stand apart in four ways: by values off the block's scale, by stopping short of its
//! top, by another kind of name, and by its place. Two signs leave it out. One raises a question.

use super::blocks::{Block, Fit, MANY, SharedScale};
use super::{Form, Plan, Planner};
use crate::import::column::Kind;
use crate::import::vocabulary::Sense;
use crate::import::wording::quoted;

/// The most columns that are compared in pairs. No questionnaire has more.
const QUESTIONS: usize = 1000;

/// A block after the checks.
#[derive(Default)]
pub struct Items {
    /// Ascending, the doubtful ones included.
    pub columns: Vec<usize>,
    /// Columns with one sign against them, and that sign.
    pub doubtful: Vec<(usize, String)>,
    /// Columns that were left out, with the reason.
    pub dropped: Vec<(usize, String)>,
}

enum Verdict {
    Item,
    Doubtful(String),
    Dropped(String),
}

/// What the columns of a block have in common.
struct Body<'a> {
    scale: &'a SharedScale,
    columns: &'a [usize],
    /// Whether most of them are like-named.
    named: bool,
    /// The first and last of the like-named ones, or else of the longest run.
    span: (usize, usize),
    /// The columns that stand alone or in pairs, away from a run that holds most.
    isolated: Vec<usize>,
    /// Whether few enough hold a word among their numbers for those to be the exception.
    clean: bool,
}

impl Planner<'_> {
    /// Checks a block's columns, and adds those that were passed over but belong to it.
    pub(super) fn items(&self, plan: &Plan, block: &Block, blocks: &[Block]) -> Items {
        let mut items = Items { columns: block.columns.clone(), ..Items::default() };
        if let Some(scale) = block.scale.as_ref().filter(|_| block.columns.len() > 2) {
            // A column with some values off the scale is weighed too, unless it has a block of its own.
            let strays = blocks
                .iter()
                .filter(|other| other.columns.len() <= 2)
                .flat_map(|other| &other.columns);
            items
                .columns
                .extend(strays.filter(|&&at| scale.fit(&self.frequencies[at]) == Fit::Partly));
            items.columns.sort_unstable();
            let body = self.body(&items.columns, scale);
            let like_named = self.like_named(&items.columns);
            for &at in &items.columns {
                match self.verdict(at, &body, like_named(at)) {
                    Verdict::Item => {}
                    Verdict::Doubtful(sign) => items.doubtful.push((at, sign)),
                    Verdict::Dropped(reason) => items.dropped.push((at, reason)),
                }
            }
            items
                .columns
                .retain(|at| items.dropped.binary_search_by_key(at, |gone| gone.0).is_err());
        }
        items.columns = self.completed(plan, block, &items);
        items
    }

    fn body<'b>(&self, columns: &'b [usize], scale: &'b SharedScale) -> Body<'b> {
        let passable = |at: usize| matches!(self.forms[at], Form::Empty | Form::Constant);
        let runs = || columns.chunk_by(|&a, &b| (a + 1..b).all(passable));
        let longest = runs().max_by_key(|run| run.len()).unwrap_or(columns);
        let has_main_run = longest.len() >= MANY && 4 * longest.len() >= 3 * columns.len();
        let isolated =
            runs().filter(|run| has_main_run && run.len() <= 2).flatten().copied().collect();
        let (named, like_named) = (self.are_like_named(columns), self.like_named(columns));
        let main: Vec<usize> = if named {
            columns.iter().copied().filter(|&at| like_named(at)).collect()
        } else {
            longest.into()
        };
        let worded = columns
            .iter()
            .filter(|&&at| self.frequencies[at].0.iter().any(|value| value.number.is_none()));
        let clean = scale.range.is_some() && worded.count() <= (columns.len() / 10).max(1);
        Body { scale, columns, named, span: (main[0], main[main.len() - 1]), isolated, clean }
    }

    fn verdict(&self, at: usize, body: &Body, like_named: bool) -> Verdict {
        let (column, frequencies, scale) = (&self.columns[at], &self.frequencies[at], body.scale);
        if let Some(original) = self.original(at, body.columns) {
            return Verdict::Dropped(format!("only recodes column {}", original + 1));
        }
        let edge = at <= body.span.0 || at >= body.span.1;
        // Sharing a scale of several words is no accident, as sharing 1 to 5 or yes and no may be.
        let chance = scale.range.is_some()
            || scale.levels() <= 2
            || 2 * frequencies.0.len() <= scale.levels();
        let telling = body.columns.len() > MANY && column.filled >= 10;
        let other_name = body.named && !like_named && chance && telling;
        let isolated = body.isolated.contains(&at) && chance && !(body.named && like_named);
        let off_scale = scale.fit(frequencies) != Fit::Inside;
        let (top, at_top) = frequencies.top().unwrap_or_default();
        let (low, high) = scale.range.filter(|_| scale.is_unbroken()).unwrap_or((top, top));
        // Had the column's scale gone on, its next step would have been used.
        let short = top < high && at_top >= 8 && 8 * at_top >= frequencies.cells();
        let two_codes = frequencies.0.len() == 2
            && top <= 2.0
            && high - low >= 4.0
            && frequencies.0.iter().all(|value| value.count >= 10 && value.number >= Some(0.0));
        let far_short =
            telling && (two_codes || short && at_top >= 10 && 2.0 * (top - low) <= high - low);

        let signs = [
            (off_scale, "holds values that the others lack"),
            (far_short || short && other_name, "has fewer levels than the others"),
            (other_name, "has another kind of name"),
            (isolated, "stands away from the others"),
        ];
        let signs: Vec<&str> = signs.iter().filter(|sign| sign.0).map(|sign| sign.1).collect();
        // One word in a column that is otherwise like the rest is a slip, which gets its own question.
        let words: usize = frequencies
            .0
            .iter()
            .filter(|value| value.number.is_none())
            .map(|value| value.count)
            .sum();
        if body.clean
            && words + usize::from(!signs.is_empty() || body.named && !like_named) > 1
            && words > 0
        {
            return Verdict::Dropped(format!(
                "holds text among its numbers, such as {}",
                quoted(column.first_word())
            ));
        }
        let dense = 2 * column.filled >= column.rows();
        let has_sibling = || {
            body.columns
                .iter()
                .any(|&other| other != at && self.name_groups[other] == self.name_groups[at])
        };
        // Titles may be numbers, so a word among numbers is no other kind of name.
        let numbered = !self.heading.names[body.span.0].contains(char::is_alphabetic);
        match signs[..] {
            [] => Verdict::Item,
            // Among many items, some will be rated unusually.
            [_] if (off_scale || far_short) && !(dense && (edge || body.columns.len() <= 40)) => {
                Verdict::Item
            }
            [_] if other_name && (!edge || has_sibling() || numbered) => Verdict::Item,
            [sign] if !self.names[at].mentions(Sense::Personal) => Verdict::Doubtful(sign.into()),
            _ => Verdict::Dropped(signs.join(", and ")),
        }
    }

    /// The column among `columns` from which this one was worked out and named, as `q2_r` is from `q2`.
    fn original(&self, at: usize, columns: &[usize]) -> Option<usize> {
        let names = &self.heading.names;
        let candidates =
            columns.iter().filter(|_| columns.len() <= QUESTIONS && !self.settings.unchecked);
        candidates.copied().find(|&other| {
            self.name_groups[other] != self.name_groups[at]
                && self.columns[at].recodes(&self.columns[other])
                && (1..names[at].len()).contains(&names[other].len())
                && names[at].contains(&names[other])
        })
    }

    /// The items, with the columns that were passed over for their name or for holding one value or none.
    fn completed(&self, plan: &Plan, block: &Block, items: &Items) -> Vec<usize> {
        let columns = &items.columns;
        let [first, .., last] = columns[..] else { return columns.clone() };
        let sparse =
            columns.iter().any(|&at| self.columns[at].filled * 10 < self.columns[at].rows());
        let (named, like_named) = (self.are_like_named(columns), self.like_named(columns));
        let numeric = self.columns[first].kind == Kind::Numbers;
        let belongs = |&at: &usize| {
            let (column, fact) = (&self.columns[at], self.names[at].is_fact());
            let (inside, kin) = (first < at && at < last, named && like_named(at));
            let fits = match &block.scale {
                Some(scale) => scale.fit(&self.frequencies[at]) == Fit::Inside,
                None => numeric == (column.kind == Kind::Numbers),
            };
            match self.forms[at] {
                _ if columns.binary_search(&at).is_ok() => true,
                // A rare or a late item may have no rating in the first rows.
                Form::Empty => !fact && (kin || inside || !named && (sparse || at > first)),
                Form::Constant => {
                    let beside = at + 1 == first || at == last + 1;
                    fits && !fact && (kin || !named && (inside || beside && columns.len() >= 10))
                }
                // "Max" or "Education" among items, and on their scale, is an item.
                Form::Scale if fact => {
                    fits && (kin || inside && !named && (column.distinct > 2 || !numeric))
                }
                Form::Amount => block.scale.is_none() && numeric && fact && inside && !named,
                // Its answers so far are all "Don't know".
                Form::Scale | Form::Tick => {
                    self.frequencies[at].0.is_empty() && !fact && (kin || inside)
                }
                _ => false,
            }
        };
        self.free(plan).filter(belongs).collect()
    }
}
