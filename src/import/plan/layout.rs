//! Tells a wide table from a long one.

use super::blocks::{Block, MANY};
use super::{Plan, Planner};
use crate::Result;
use crate::import::Layout;
use crate::import::names::{Name, Strength};
use crate::import::wording::question;

impl Planner<'_> {
    /// The layout that the columns point to. `block` is their largest group on one scale.
    pub(super) fn long_or_wide(&self, plan: &Plan, block: Option<&Block>) -> Result<Layout> {
        let Some(block) = block
            .map(|block| &block.columns)
            .filter(|block| block.len() > 1 && self.looks_wide(plan, block))
        else {
            return Ok(Layout::Long);
        };
        let Some(pair) = self.crossed_pair(plan, block) else { return Ok(Layout::Wide) };
        let references = self.heading.references();
        let [user, item] = pair.map(|at| &references[at][..]);
        let [users, items] = pair.map(|at| self.heading.mention(at));
        Err(question(format!(
            "Each row has its own pair of {users} and {items}, and {} ratings. What are the items?",
            block.len()
        ))
        .with_hint("Choose with `layout` long, or with `layout` wide.")
        .offering(
            format!("The values of {items}, rated by {users}"),
            [("layout", "long".into()), ("user", vec![user].into()), ("item", vec![item].into())],
        )
        .offering(
            "The columns of ratings, and each row is one user",
            [("layout", "wide".into()), ("user", vec![user, item].into())],
        ))
    }

    /// Two columns before the ratings that may be a user and an item, as in reviews that score
    /// several aspects. They may as well be a household and a person in it.
    fn crossed_pair(&self, plan: &Plan, block: &[usize]) -> Option<[usize; 2]> {
        let person = self.row_id(plan, block).filter(|&at| self.columns[at].is_unique());
        let person = person.is_some_and(|at| self.names[at].user().is_some());
        if person || !plan.user.is_empty() || !plan.item.is_empty() {
            return None;
        }
        let sure = |named: Option<Strength>| named.is_some_and(|named| named.tier > 1);
        let is_user = |at: usize| sure(self.names[at].user());
        let is_item = |at: usize| sure(self.names[at].item());
        let is_shared = |&at: &usize| {
            self.columns[at].repeats() && !self.names[at].is_fact() && !self.is_time(at)
        };
        let shared: Vec<usize> = (0..block[0]).filter(is_shared).take(12).collect();
        let mut pairs = shared.iter().flat_map(|&a| shared.iter().map(move |&b| [a, b]));
        let [a, b] = pairs.find(|&[a, b]| {
            let (first, second) = (&self.columns[a], &self.columns[b]);
            let named = [a, b].into_iter().any(|at| is_user(at) || is_item(at));
            a < b && first.is_key_with(second) && (named || first.avoids_repeats_with(second))
        })?;
        Some(if is_item(a) || is_user(b) { [b, a] } else { [a, b] })
    }

    fn looks_wide(&self, plan: &Plan, block: &[usize]) -> bool {
        let mut long = plan.clone();
        self.name_keys(&mut long);
        let rating = self.named(&long, Name::rating).is_some_and(|found| found.1.exact);
        if let (&[user, ..], &[item, ..]) = (&long.user[..], &long.item[..]) {
            // "Film" or "Title" may be one of a survey's questions, which each user answers once.
            let signs = [block.contains(&item), block.len() >= MANY, !rating];
            let asked =
                signs.iter().filter(|&&sign| sign).count() >= 2 && !self.names[item].is_id();
            let [user, item] = [user, item].map(|at| &self.columns[at]);
            // A long table names its users and its items again and again.
            let battery =
                block.len() >= 2 * MANY || block.len() >= MANY && self.are_like_named(block);
            let once_each =
                battery && (user.is_unique() || item.is_unique() || item.distinct < 2 && !rating);
            return (once_each || asked && (user.is_unique() || user.distinct < 2))
                && plan.item.is_empty();
        }
        if block.len() >= MANY {
            return true;
        } else if rating
            && long.user.iter().any(|&at| self.columns[at].repeats())
            && !self.are_like_named(block)
        {
            return false;
        }
        let (first, second) = (&self.columns[0], &self.columns[1]);
        let sorted_pairs = first.is_grouped() && first.repeats() && first.is_key_with(second);
        if sorted_pairs
            || rating && block.len() < 3
            || self.heading.line == 0 && self.columns.len() <= 3
        {
            return false;
        }
        let is_shared = |&at: &usize| {
            !self.columns[at].is_unique() && !self.names[at].is_fact() && !self.is_time(at)
        };
        let shared: Vec<usize> = (0..self.columns.len()).filter(is_shared).take(12).collect();
        // Row numbers may stand before a long table too, so they are a weaker sign than other ids.
        let id = self.row_id(plan, block);
        let has_id = id.is_some_and(|at| !self.is_index(at) || self.names[at].is_id());
        let is_key = |a: usize, b: usize| {
            let rated = block.contains(&a) && block.contains(&b);
            a < b && !rated && self.columns[a].is_key_with(&self.columns[b])
        };
        let keyed = shared.iter().any(|&a| shared.iter().any(|&b| is_key(a, b)));
        let one_row_each = !long.user.first().is_some_and(|&at| self.columns[at].repeats());
        match block.len() {
            2 => !keyed && (has_id || one_row_each && self.columns.len() <= 3),
            _ => !keyed || has_id,
        }
    }
}
