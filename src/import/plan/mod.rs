//! Decides what each column is for: from the settings, then the names, then the contents.

mod blocks;
mod layout;
mod long;
mod wide;

use super::heading::Heading;
use super::names::{Name, Strength};
use super::sample::{Column, Kind};
use super::wording::invalid;
use super::{ImportSettings, Layout, Role};
use crate::{Error, Result};
use std::cmp::Reverse;

/// The use of each column.
#[derive(Clone, Debug, Default)]
pub struct Plan {
    pub layout: Layout,
    /// The columns of the user's id. A wide table with neither key numbers its rows.
    pub user: Vec<usize>,
    pub item: Vec<usize>,
    /// A long table has one rating column at most.
    pub ratings: Vec<usize>,
    pub time: Option<usize>,
    /// A column of names for the items.
    pub titles: Option<usize>,
    /// Whether the contents alone told users from items.
    pub guessed: bool,
}

/// What is known of a table's columns.
pub struct Evidence<'a> {
    pub heading: &'a Heading,
    pub columns: &'a [Column],
    pub settings: &'a ImportSettings,
    names: Vec<Name>,
}

fn is_none(reference: &str) -> bool {
    reference.trim().eq_ignore_ascii_case("none")
}

impl<'a> Evidence<'a> {
    pub fn new(heading: &'a Heading, columns: &'a [Column], settings: &'a ImportSettings) -> Self {
        let names = heading.names.iter().map(|name| Name::new(name)).collect();
        Self { heading, columns, settings, names }
    }

    /// Fills in a plan. After an error it holds as much as was settled.
    pub fn plan(&self, plan: &mut Plan) -> Result<()> {
        let settings = self.settings;
        plan.user = self.given(&settings.user)?;
        plan.item = self.given(&settings.item)?;
        plan.time = self.given(settings.time.as_slice())?.pop();
        plan.ratings = self.given(settings.rating.as_slice())?;
        if self.columns.len() < 2 {
            return Err(invalid(
                "The file has only one column. It needs columns for the user and the item, or one \
                 for each item, parted by commas, semicolons, tabs, pipes or spaces outside any \
                 quotation marks.",
            ));
        }
        let numbered = settings.user.iter().any(|reference| is_none(reference));
        let both = !plan.user.is_empty() && !plan.item.is_empty();
        let blocks = self.blocks(plan);
        plan.layout = match settings.layout {
            Some(layout) => layout,
            None if settings.columns.is_some() => Layout::Wide,
            None if both || settings.rating.is_some() => Layout::Long,
            None if numbered => Layout::Wide,
            None => self.layout(plan, blocks.first())?,
        };
        match plan.layout {
            Layout::Long if numbered => Err(Error::setting(
                "A long table needs a user column, or each user has one rating.",
            )),
            Layout::Long => self.plan_long(plan),
            Layout::Wide if both || !plan.ratings.is_empty() => Err(Error::setting(
                "The rows of a wide table are users or items, and it has no single rating column.",
            )
            .with_hint("Give --user or --item, and --columns in place of --rating.")),
            Layout::Wide => self.plan_wide(plan, &blocks, numbered),
        }?;
        if settings.time.is_none() {
            let dated = |&at: &usize| self.columns[at].is_time();
            let named = || self.free(plan).filter(|&at| self.names[at].is_time());
            let unnamed = self.free(plan).filter(|&at| !self.names[at].is_id()).find(dated);
            let counted = named().find(|&at| !self.columns[at].numbers.is_empty());
            plan.time = named().find(dated).or(counted).or(unnamed);
        }
        let mut used = [&plan.user[..], &plan.item, &plan.ratings].concat();
        used.sort_unstable();
        match used.windows(2).find(|pair| pair[0] == pair[1]) {
            Some(pair) => Err(Error::setting(format!(
                "The column {} is given two uses. It can be only one of user, item and rating.",
                self.heading.mention(pair[0])
            ))),
            None => Ok(()),
        }
    }

    fn given(&self, references: &[String]) -> Result<Vec<usize>> {
        // A name with a comma in it arrives from the command line as a list.
        if references.len() > 1
            && let Ok(column) = self.heading.column(&references.join(","))
        {
            return Ok(vec![column]);
        }
        let named = references.iter().filter(|reference| !is_none(reference));
        named.map(|reference| self.heading.column(reference)).collect()
    }

    /// The columns that have no use yet.
    fn free(&self, plan: &Plan) -> impl Iterator<Item = usize> + Clone + use<> {
        let roles = plan.roles(self.columns.len());
        (0..roles.len()).filter(move |&at| roles[at] == Role::Ignored)
    }

    /// The first of the free columns whose names point most strongly to a use.
    fn named(&self, plan: &Plan, role: fn(&Name) -> Option<Strength>) -> Option<(usize, Strength)> {
        let named = self.free(plan).filter_map(|at| Some((at, role(&self.names[at])?)));
        let filled = |at: usize| self.columns[at].filled > 0;
        let usable =
            named.filter(|&(at, strength)| filled(at) || strength.tier == 3 && strength.exact);
        usable.min_by_key(|&(at, strength)| Reverse((filled(at), strength)))
    }

    /// Whether a column holds dates, by its name or its contents.
    fn is_time(&self, at: usize) -> bool {
        let column = &self.columns[at];
        // Ten-digit ids look like seconds, so in the usual places of ids they are ids.
        let id = at < 2
            && column.kind == Kind::Numbers
            && self.columns.get(2).is_none_or(Column::is_scale);
        self.names[at].is_time() && !column.is_scale() || column.is_time() && !id
    }
}

impl Plan {
    pub fn roles(&self, width: usize) -> Vec<Role> {
        let mut roles = vec![Role::Ignored; width];
        let uses = [
            (self.time.as_slice(), Role::Time),
            (&self.ratings, Role::Rating),
            (&self.item, Role::Item),
            (&self.user, Role::User),
        ];
        uses.iter().for_each(|(columns, role)| columns.iter().for_each(|&at| roles[at] = *role));
        roles
    }

    /// Whether the rows of a wide table are items.
    pub fn is_transposed(&self) -> bool {
        self.layout == Layout::Wide && !self.item.is_empty()
    }

    /// The plan in sentences, for the receipt. They name no user.
    pub fn describe(&self, heading: &Heading) -> Vec<String> {
        let or = |columns: &[usize], otherwise: &str| match columns {
            [] => otherwise.into(),
            _ => heading.mentions(columns),
        };
        let across = format!("{} columns ({})", self.ratings.len(), wide::ranges(&self.ratings));
        let mut parts = match self.layout {
            Layout::Long => vec![
                ("Users", heading.mentions(&self.user)),
                ("Items", heading.mentions(&self.item)),
                ("Ratings", or(&self.ratings, "none, so each row is one link")),
            ],
            _ if self.is_transposed() => vec![("Users", across), ("Items", or(&self.item, ""))],
            _ => vec![("Users", or(&self.user, "the rows, numbered")), ("Items", across)],
        };
        parts.extend(self.time.map(|at| ("Time", heading.mention(at))));
        parts.extend(self.titles.map(|at| ("Names of items", heading.mention(at))));
        let roles = self.roles(heading.names.len());
        let unused = |&at: &usize| roles[at] == Role::Ignored && Some(at) != self.titles;
        let unused: Vec<usize> = (0..roles.len()).filter(unused).collect();
        match &unused[..] {
            [] => {}
            _ if self.is_transposed() => parts.push(("Columns left out", wide::ranges(&unused))),
            _ => parts.push(("Left out", heading.mentions(&unused))),
        }
        parts.iter().map(|(role, columns)| format!("{role}: {columns}.")).collect()
    }
}
