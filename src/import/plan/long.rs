//! Finds the user, item and rating columns of a long table.

use super::{Plan, Planner};
use crate::import::column::Kind;
use crate::import::names::Name;
use crate::import::vocabulary::Sense;
use crate::import::wording::{invalid, question};
use crate::network::Layer;
use crate::{Error, Result};
use std::cmp::Reverse;

/// The most columns that are tried in pairs, or offered as answers.
const TRIED: usize = 12;

/// Refuses a table whose users and items were guessed.
pub fn not_ratings(because: &str) -> Error {
    invalid(format!("This does not look like ratings: {because}."))
        .with_hint("If it is, name the columns with `user` and `item`, or with `columns`.")
}

impl Planner<'_> {
    pub(super) fn plan_long(&self, plan: &mut Plan) -> Result<()> {
        self.name_keys(plan);
        let mut open = self.settings.rating.is_none();
        if open && let Some((best, strength)) = self.named(plan, Name::rating) {
            let equal = |&at: &usize| {
                self.names[at].rating() == Some(strength)
                    && (at == best || self.columns[at].filled > 0)
            };
            // "Note" or "response" may as well head remarks, or ids.
            let fits = |&at: &usize| {
                let column = &self.columns[at];
                strength.tier > 1
                    || column.kind == Kind::Numbers
                    || column.is_scale()
                    || column.repeats()
            };
            let named = self.free(plan).filter(equal).filter(fits);
            let named: Vec<usize> = named.map(|at| self.in_words(plan, at)).collect();
            open = named.is_empty();
            self.choose_rating(plan, &named)?;
        }
        let guessing = plan.user.is_empty() || plan.item.is_empty();
        plan.guessed_key = guessing && !self.heading.collection;
        if guessing {
            self.guess_keys(plan, open)?;
        }
        if open {
            let candidates = self.possible_ratings(plan);
            // If the keys are in doubt too, that is asked first.
            if candidates.len() > 1 && !self.settings.unchecked {
                self.check_long(plan, true)?;
            }
            self.choose_rating(plan, &candidates)?;
        }
        let [user, item] = [plan.user[0], plan.item[0]].map(|at| &self.columns[at]);
        if guessing
            && plan.ratings.is_empty()
            && user.rows() > 3
            && user.is_unique()
            && item.is_unique()
        {
            return Err(not_ratings("it has no rating column, and no id comes up twice"));
        }
        plan.titles = self.free(plan).find(|&at| {
            let (name, column) = (&self.names[at], &self.columns[at]);
            let title = name.label().is_some() && name.item().is_some() && plan.item.len() == 1;
            title
                && column.kind != Kind::Numbers
                && column.is_fixed_by(item)
                && 2 * column.distinct >= item.distinct
        });
        for (given, key, role, layer) in [
            (&self.settings.user, user, Name::user as fn(&_) -> _, Layer::Users),
            (&self.settings.item, item, Name::item, Layer::Items),
        ] {
            let twin = |&at: &usize| {
                role(&self.names[at]).is_some()
                    && key.is_fixed_by(&self.columns[at])
                    && self.columns[at].is_fixed_by(key)
            };
            plan.spare_keys.extend(
                self.free(plan)
                    .filter(|_| given.is_empty())
                    .filter(twin)
                    .take(2)
                    .map(|at| (at, layer)),
            );
        }
        if self.settings.unchecked { Ok(()) } else { self.check_long(plan, open) }
    }

    /// Asks before it runs a reading that rests on guesses alone.
    fn check_long(&self, plan: &Plan, rating_guessed: bool) -> Result<()> {
        let references = self.heading.references();
        let keys = [plan.user[0], plan.item[0]];
        if let Some(&rating) = plan.ratings.first().filter(|_| rating_guessed) {
            let column = &self.columns[rating];
            let fixes = |&&key: &&usize| {
                column.follows(&self.columns[key]) && self.columns[key].distinct >= 8
            };
            if let Some(&key) = keys.iter().find(fixes).filter(|_| column.distinct > 1) {
                let [own, key] = [rating, key].map(|at| self.heading.mention(at));
                return Err(question(format!(
                    "{own} hardly changes for one value of {key}. Does it hold ratings?"
                ))
                .with_hint(format!(
                    "If not, use `rating` none. If so, use `rating` {}.",
                    rating + 1
                ))
                .offering("No: each row is one link", [("rating", "none".into())])
                .offering("Yes", [("rating", references[rating][..].into())]));
            }
        }
        // Among many named columns, two that happen to tell the rows apart prove little.
        let rating_named = !rating_guessed && !plan.ratings.is_empty();
        let plain = keys.iter().all(|&at| self.names[at].is_id()) || rating_named && keys == [0, 1];
        if plan.guessed && self.heading.line > 0 && self.free(plan).count() > 1 && !plain {
            let [user, item] = keys.map(|at| self.heading.mention(at));
            let answer = |[user, item]: [usize; 2]| {
                [
                    ("user", vec![&references[user][..]].into()),
                    ("item", vec![&references[item][..]].into()),
                ]
            };
            return Err(question(format!(
                "This may not be a table of ratings: no column is named like a user or an item. Are {user} and {item} the users and the items?"
            ))
            .with_hint("If it is one, name the columns with `user` and `item`, or with `columns`.")
            .offering(format!("Yes, {user} holds the users"), answer(keys))
            .offering(format!("Yes, {item} holds the users"), answer([keys[1], keys[0]])));
        }
        Ok(())
    }

    /// Gives the user and the item their columns, where the names tell.
    pub(super) fn name_keys(&self, plan: &mut Plan) {
        if plan.user.is_empty() {
            plan.user.extend(self.named(plan, Name::user).map(|found| found.0));
        }
        if plan.item.is_empty() {
            // A vague name, such as "title", is overruled if its column leaves a user's rows alike.
            let idle = |at: usize| {
                self.columns[at].distinct == 1
                    && plan.user.iter().any(|&user| self.columns[user].repeats())
            };
            let named =
                self.named(plan, Name::item).filter(|&(at, name)| name.tier > 1 || !idle(at));
            plan.item.extend(named.map(|found| found.0));
        }
    }

    /// For a column of votes in codes, the one that spells them out. Otherwise the column itself.
    fn in_words(&self, plan: &Plan, at: usize) -> usize {
        let codes = &self.columns[at];
        let coded = codes.kind == Kind::Numbers && self.names[at].hints(Sense::Vote);
        let spells = |&other: &usize| {
            self.columns[other].kind == Kind::Words && self.columns[other].recodes(codes)
        };
        self.free(plan).filter(|_| coded && !self.settings.unchecked).find(spells).unwrap_or(at)
    }

    fn choose_rating(&self, plan: &mut Plan, candidates: &[usize]) -> Result<()> {
        if candidates.len() < 2 {
            plan.ratings = candidates.to_vec();
            return Ok(());
        }
        let references = self.heading.references();
        let all = self.heading.mentions(candidates);
        let mut error = question(format!("Which column holds the ratings: {all}?"))
            .with_hint("Choose with `rating`. It may be none.");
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
            let counts = name.hints(Sense::Count) && column.kind == Kind::Numbers;
            let other = name.is_fact() && !counts
                || name.is(Sense::Topical)
                || name.is_id()
                || name.user().or(name.item()).is_some();
            let follows = || keys.iter().any(|key| column.follows(key));
            match column.kind {
                _ if self.is_time(at) || other || self.is_index(at) => 0,
                Kind::Empty | Kind::Dates => 0,
                // Stray notes beside the table, and years.
                _ if column.filled * 5 < column.rows() => 0,
                Kind::Numbers if (1900.0..2100.0).contains(&column.typical()) => 0,
                _ if headless && at == 2 && column.is_scale() => 4,
                _ if self.columns.len() > 3 && follows() => 0,
                _ if column.is_scale() || counts => 3,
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
    pub(super) fn is_index(&self, at: usize) -> bool {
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
        // A network collection declares its first two columns to be the users and the items.
        free.truncate(if self.heading.collection { 2 } else { TRIED });
        let pairs = free.iter().flat_map(|&a| free.iter().map(move |&b| [a, b]));
        let pairs = pairs.filter(|[a, b]| if lacking == 2 { a < b } else { a == b });
        let pairs = pairs.map(|[a, b]| [known[0].unwrap_or(a), known[1].unwrap_or(b)]);
        let best = pairs.min_by_key(|&pair| Reverse(self.merit(pair, &free, rating_open)));
        let Some([user, item]) = best else {
            return Err(invalid("The table needs a column for the user and another for the item.")
                .with_hint("Name them with `user` and `item`, or use `layout` wide."));
        };
        plan.guessed = lacking == 2 && !self.heading.collection;
        plan.user.extend(known[0].is_none().then_some(user));
        plan.item.extend(known[1].is_none().then_some(item));
        Ok(())
    }

    /// The signs that a pair of columns are the user and the item, weightiest first.
    fn merit(&self, pair: [usize; 2], free: &[usize], rating_open: bool) -> ([bool; 7], usize) {
        let keys = pair.map(|at| &self.columns[at]);
        let others = || free.iter().filter(|at| !pair.contains(at)).map(|&at| &self.columns[at]);
        let scales = || others().filter(|column| column.is_scale());
        let key = keys[0].is_key_with(keys[1]);
        let third = others().next().filter(|_| pair[1] == 1);
        // Text, or more values than a scale has, makes ids of the first two, and amounts of the third.
        let are_ids = keys.iter().all(|key| key.distinct > 11 || key.kind == Kind::Text);
        let amounts = are_ids && third.is_some_and(|third| third.kind == Kind::Numbers);
        let usual_order =
            amounts || third.is_some_and(|third| third.is_scale() && !third.is_grouped());
        let signs = [
            // Many repeats alone do not rule out the usual order: they get their own question.
            key || amounts
                || usual_order && others().all(|other| other.distinct <= keys[1].distinct),
            usual_order,
            keys.iter().all(|key| key.is_whole() && key.kind != Kind::Words),
            !rating_open || scales().next().is_some(),
            keys.iter().all(|key| key.distinct > 1 && !key.is_unique()),
            !rating_open || scales().any(|scale| scale.distinct > 1),
            key,
        ];
        (signs, if key { 0 } else { keys[0].pairs(keys[1]) })
    }
}
