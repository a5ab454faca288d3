//! Finds the user, item and rating columns of a long table.

use super::{Evidence, Plan};
use crate::Result;
use crate::import::names::Name;
use crate::import::sample::Kind;
use crate::import::wording::{invalid, question};

/// The most columns that are tried in pairs, or offered as answers.
const TRIED: usize = 12;

impl Evidence<'_> {
    pub(super) fn plan_long(&self, plan: &mut Plan) -> Result<()> {
        self.name_keys(plan);
        let mut open = self.settings.rating.is_none();
        if open && let Some((_, strength)) = self.named(plan, Name::rating) {
            let equal = |&at: &usize| self.names[at].rating() == Some(strength);
            // "Note" or "response" may as well head remarks, or ids.
            let fits = |&at: &usize| {
                let column = &self.columns[at];
                strength > 4
                    || column.kind == Kind::Numbers
                    || column.is_scale()
                    || column.repeats()
            };
            let named: Vec<usize> = self.free(plan).filter(equal).filter(fits).collect();
            open = named.is_empty();
            self.choose_rating(plan, &named)?;
        }
        if plan.user.is_empty() || plan.item.is_empty() {
            self.guess_keys(plan, open)?;
        }
        if open {
            self.choose_rating(plan, &self.possible_ratings(plan))?;
        }
        let item = &self.columns[plan.item[0]];
        plan.titles = self.free(plan).find(|&at| {
            let (name, column) = (&self.names[at], &self.columns[at]);
            let title = name.label().is_some() && name.item().is_some() && plan.item.len() == 1;
            title && column.kind == Kind::Text && column.follows(item)
        });
        Ok(())
    }

    /// Gives the user and the item their columns, where the names tell.
    pub(super) fn name_keys(&self, plan: &mut Plan) {
        if plan.user.is_empty() {
            plan.user.extend(self.named(plan, Name::user).map(|found| found.0));
        }
        if plan.item.is_empty() {
            plan.item.extend(self.named(plan, Name::item).map(|found| found.0));
        }
    }

    fn choose_rating(&self, plan: &mut Plan, candidates: &[usize]) -> Result<()> {
        if candidates.len() < 2 {
            plan.ratings = candidates.to_vec();
            return Ok(());
        }
        let references = self.heading.references();
        let all = self.heading.mentions(candidates);
        let mut error = question(format!("Which column holds the ratings: {all}?"))
            .with_hint("Choose with --rating. It may be none.");
        for &at in candidates.iter().take(TRIED) {
            error = error.offering(self.heading.title(at), [("rating", references[at][..].into())]);
        }
        Err(error.offering("None: each row is one link", [("rating", "none".into())]))
    }

    /// The free columns that look most like ratings.
    fn possible_ratings(&self, plan: &Plan) -> Vec<usize> {
        let keys = [plan.user[0], plan.item[0]].map(|at| &self.columns[at]);
        let headless = self.heading.names.iter().all(String::is_empty);
        let rank = |at: usize| {
            let (name, column) = (&self.names[at], &self.columns[at]);
            let other = name.is_fact() || name.is_id() || name.user().or(name.item()).is_some();
            let follows = || keys.iter().any(|key| column.follows(key));
            match column.kind {
                _ if self.is_time(at) || other || self.is_index(at) => 0,
                Kind::Empty | Kind::Dates => 0,
                _ if headless && at == 2 && column.is_scale() => 4,
                _ if self.columns.len() > 3 && follows() => 0,
                _ if column.is_scale() => 3,
                Kind::Numbers => 2,
                _ => u8::from(
                    column.is_closed() && !follows() || headless && at == 2 && column.repeats(),
                ),
            }
        };
        let ranks: Vec<(usize, u8)> = self.free(plan).map(|at| (at, rank(at))).collect();
        let best = ranks.iter().map(|found| found.1).max().unwrap_or(0).max(1);
        ranks.iter().filter(|found| found.1 == best).map(|found| found.0).collect()
    }

    /// Whether a column only numbers the rows.
    fn is_index(&self, at: usize) -> bool {
        let blank = self.heading.line > 0 && self.heading.names[at].is_empty();
        let column = &self.columns[at];
        at == 0
            && self.names[at].is_index()
            && column.is_unique()
            && (blank || column.counts_rows())
    }

    /// Chooses the two columns that look most like a user and an item.
    fn guess_keys(&self, plan: &mut Plan, rating_open: bool) -> Result<()> {
        let known = [plan.user.first().copied(), plan.item.first().copied()];
        let lacking = known.iter().filter(|key| key.is_none()).count();
        let mut free: Vec<usize> =
            self.free(plan).filter(|&at| self.columns[at].filled > 0).collect();
        // Dates and row numbers are ids only if nothing else can be.
        for (is_other, spare) in [(Self::is_time as fn(&_, _) -> _, 0), (Self::is_index, 1)] {
            let rest: Vec<usize> = free.iter().copied().filter(|&at| !is_other(self, at)).collect();
            if rest.len() >= lacking + spare * usize::from(rating_open && self.heading.line == 0) {
                free = rest;
            }
        }
        free.truncate(TRIED);
        let pairs = free.iter().flat_map(|&a| free.iter().map(move |&b| [a, b]));
        let pairs = pairs.filter(|[a, b]| if lacking == 2 { a < b } else { a == b });
        let pairs = pairs.map(|[a, b]| [known[0].unwrap_or(a), known[1].unwrap_or(b)]);
        let merit = |pair: &[usize; 2]| {
            let [user, item] = pair.map(|at| &self.columns[at]);
            let others =
                || free.iter().filter(|at| !pair.contains(at)).map(|&at| &self.columns[at]);
            let rated =
                !rating_open || others().any(|column| column.is_scale() && column.distinct > 1);
            let whole = [user, item]
                .iter()
                .all(|key| key.is_whole() && !matches!(key.kind, Kind::Words(_)));
            let usual = pair[1] == 1
                && others().next().is_some_and(|third| third.is_scale() && !third.is_grouped());
            // A sorted file may hold one user in all its first rows, so a constant can be a key.
            let varied = user.distinct > 1 && item.distinct > 1;
            let shared = !user.is_unique() && !item.is_unique();
            let constant = !rating_open || others().any(|column| column.is_scale());
            let key = user.is_key_with(item);
            // Many repeats alone do not rule out the usual order: they get their own question.
            let likely = key || usual && others().all(|other| other.distinct <= item.distinct);
            (likely, whole, constant, usual, varied && shared, rated, key)
        };
        let merits: Vec<_> = pairs.map(|pair| (merit(&pair), pair)).collect();
        let Some((_, [user, item])) = merits.into_iter().rev().max_by_key(|found| found.0) else {
            return Err(invalid("The table needs a column for the user and another for the item.")
                .with_hint("Name them with --user and --item, or use --layout wide."));
        };
        plan.guessed = lacking == 2 && self.heading.declared.is_none();
        plan.user.extend(known[0].is_none().then_some(user));
        plan.item.extend(known[1].is_none().then_some(item));
        Ok(())
    }
}
