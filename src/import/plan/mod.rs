//! Decides what each column is for.
//!
//! Each column is described alone, as a [`Form`]. The forms suggest readings: `lists`, a `wide`
//! table around one of the `blocks` of items, or a `long` one. Settings come first, and names only
//! rank what is left. The best reading is returned unless a check speaks against it, and is then
//! the first answer to a question.

mod blocks;
mod layout;
mod lists;
mod long;
mod outliers;
mod wide;

pub use lists::{Listing, choices};
pub use long::not_ratings;

use super::column::{Column, Kind};
use super::heading::Heading;
use super::interner::Interner;
use super::names::{Name, Strength, stem};
use super::vocabulary::Sense;
use super::wording::invalid;
use super::{ImportSettings, Layout, Role};
use crate::network::Layer;
use crate::{Error, Result};
use blocks::{Block, Frequencies};
use std::cmp::Reverse;

/// The most columns that are kept as attributes.
const ATTRIBUTES: usize = 40;

/// What a column holds, by its contents and its name.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Form {
    Empty,
    Id,
    Time,
    /// One value in nearly every row.
    Constant,
    /// One value or nothing.
    Tick,
    /// A few values, each of them often.
    Scale,
    /// Many numbers: counts or measurements.
    Amount,
    /// Several choices to a cell, parted by this mark.
    Choices(char),
    Text,
}

/// The use of each column.
#[derive(Clone, Debug, Default)]
pub struct Plan {
    pub layout: Layout,
    /// The columns of the user's id. A table of one user to a row may have none, and is numbered.
    pub user: Vec<usize>,
    pub item: Vec<usize>,
    /// The columns of ratings or of lists. A long table has one at most.
    pub ratings: Vec<usize>,
    pub time: Option<usize>,
    /// Whether a wide table's cells are tick boxes, so that any text is a link.
    pub ticks: bool,
    /// Whether lists run on past the columns of the first rows.
    pub open_ended: bool,
    /// What parts the items within a cell of a list.
    pub separator: Option<char>,
    /// A column of names for the items.
    pub titles: Option<usize>,
    /// Columns that may be constant for each node of a layer.
    pub attributes: Vec<(usize, Layer)>,
    /// Columns that could stand in for a key, one to one, if that one has blanks.
    pub spare_keys: Vec<(usize, Layer)>,
    /// Whether the contents alone told users from items.
    pub guessed: bool,
    /// Whether the contents alone found at least one of the two.
    pub guessed_key: bool,
    /// Why columns beside the items were left out.
    pub notes: Vec<String>,
}

/// What is known of a table's columns.
pub struct Planner<'a> {
    heading: &'a Heading,
    columns: &'a [Column],
    settings: &'a ImportSettings,
    names: Vec<Name>,
    forms: Vec<Form>,
    frequencies: Vec<Frequencies>,
    /// A number for each column, which like-named columns share.
    name_groups: Vec<usize>,
}

fn is_none(reference: &str) -> bool {
    reference.trim().eq_ignore_ascii_case("none")
}

impl<'a> Planner<'a> {
    pub fn new(heading: &'a Heading, columns: &'a [Column], settings: &'a ImportSettings) -> Self {
        let names = heading.names.iter().map(|name| Name::new(name)).collect();
        let mut stems = Interner::default();
        let family = |at: usize| match heading
            .groups
            .get(at)
            .cloned()
            .or_else(|| stem(&heading.names[at]))
        {
            Some(stem) => columns.len() + stems.intern(&stem),
            None => at,
        };
        let name_groups = (0..columns.len()).map(family).collect();
        let mut planner = Self {
            heading,
            columns,
            settings,
            names,
            name_groups,
            forms: Vec::new(),
            frequencies: Vec::new(),
        };
        planner.forms = (0..columns.len()).map(|at| planner.form(at)).collect();
        planner.frequencies = planner.find_frequencies();
        planner
    }

    fn form(&self, at: usize) -> Form {
        let (name, column) = (&self.names[at], &self.columns[at]);
        let leading = at == 0 && column.is_unique() && column.rows() > 2 && column.is_whole();
        let sibling = self.name_groups.get(1) == Some(&self.name_groups[0]);
        let numbered = leading && (column.kind == Kind::Text || column.counts_rows() && !sibling);
        let unnamed = self.heading.line > 0 && self.heading.names[at].is_empty();
        let user = name.user().is_some_and(|strength| at == 0 || strength.tier == 3);
        match column.kind {
            _ if self.is_time(at) => Form::Time,
            _ if numbered || unnamed || user || name.is_id() => Form::Id,
            Kind::Empty => Form::Empty,
            _ if column.is_constant() => Form::Constant,
            _ if column.distinct == 1 => Form::Tick,
            Kind::Numbers if column.has_steps() => Form::Scale,
            Kind::Numbers => Form::Amount,
            Kind::Words => Form::Scale,
            _ => match lists::separator(column) {
                Some(mark) => Form::Choices(mark),
                None if column.is_few() && (column.repeats() || column.filled < 10) => Form::Scale,
                None => Form::Text,
            },
        }
    }

    /// Fills in a plan. After an error it holds as much as was settled.
    pub fn plan(&self, plan: &mut Plan) -> Result<()> {
        let settings = self.settings;
        plan.user = self.given(&settings.user)?;
        plan.item = self.given(&settings.item)?;
        plan.time = self.given(settings.time.as_slice())?.pop();
        plan.ratings = self.given(settings.rating.as_slice())?;
        let numbered = settings.user.iter().any(|reference| is_none(reference));
        let both = !plan.user.is_empty() && !plan.item.is_empty();
        let blocks = self.blocks(plan);
        plan.layout = match settings.layout {
            Some(layout) => layout,
            None if settings.columns.is_some() => Layout::Wide,
            None if both || settings.rating.is_some() || self.heading.collection => Layout::Long,
            None if self.looks_listed(plan, blocks.first()) => Layout::Lists,
            None if numbered => Layout::Wide,
            None => self.long_or_wide(plan, blocks.first())?,
        };
        match plan.layout {
            Layout::Lists => self.plan_lists(plan, numbered),
            _ if self.columns.len() < 2 => Err(invalid(
                "The file has only one column. It needs columns for the user and the item, or one \
                 for each item, parted by commas, semicolons, tabs, pipes or spaces outside any \
                 quotation marks.",
            )),
            Layout::Long if numbered => Err(Error::setting(
                "A long table needs a user column, or each user has one rating.",
            )),
            Layout::Long => self.plan_long(plan),
            Layout::Wide if both || !plan.ratings.is_empty() => Err(Error::setting(
                "The rows of a wide table are users or items, and it has no single rating column.",
            )
            .with_hint("Give `user` or `item`, and `columns` in place of `rating`.")),
            Layout::Wide => self.plan_wide(plan, &blocks, numbered),
        }?;
        if settings.time.is_none() {
            let dated = |&at: &usize| self.columns[at].is_time();
            let named = || self.free(plan).filter(|&at| self.names[at].is_time());
            let unnamed = self.free(plan).filter(|&at| !self.names[at].is_id()).find(dated);
            let counted = named().find(|&at| !self.columns[at].numbers.is_empty());
            // Times that are not understood must not be passed over in silence.
            let unread =
                named().find(|&at| self.columns[at].kind == Kind::Text && !settings.unchecked);
            plan.time = named().find(dated).or(counted).or(unnamed).or(unread);
        }
        plan.attributes = self.attributes(plan, &blocks);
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

    /// The spare columns that may describe the users or the items. Other batteries of questions,
    /// and what could tell who someone is, are no attributes.
    fn attributes(&self, plan: &Plan, blocks: &[Block]) -> Vec<(usize, Layer)> {
        let mut asked = vec![false; self.columns.len()];
        for block in blocks.iter().filter(|block| block.columns.len() > 2) {
            let battery = self.columns[block.columns[0]].kind != Kind::Numbers;
            let like_named = self.like_named(&block.columns);
            block.columns.iter().for_each(|&at| asked[at] = battery || like_named(at));
        }
        let describes = |&at: &usize| {
            let (name, column) = (&self.names[at], &self.columns[at]);
            let grouping = match self.forms[at] {
                Form::Scale | Form::Amount | Form::Choices(_) => true,
                Form::Text => column.repeats(),
                // A long table's first rows may hold few of its users or items.
                Form::Constant | Form::Tick => plan.layout == Layout::Long,
                _ => false,
            };
            let named =
                !self.heading.names[at].is_empty() && name.label().is_none_or(|tier| tier < 3);
            grouping && named && !asked[at] && !name.is_bookkeeping() && !name.is_index()
        };
        let keys = [(&plan.item, Layer::Items), (&plan.user, Layer::Users)];
        let rows = if plan.is_transposed() { Layer::Items } else { Layer::Users };
        let found = self.free(plan).filter(describes).flat_map(|at| {
            let fits = move |&(key, layer): &(&Vec<usize>, Layer)| match (plan.layout, &key[..]) {
                (Layout::Long, &[key]) => self.columns[at].is_fixed_by(&self.columns[key]),
                (layout, _) => layout == Layout::Long || layer == rows,
            };
            keys.into_iter().filter(fits).map(move |key| (at, key.1))
        });
        found.take(ATTRIBUTES).collect()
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

    /// Tells whether a column is named like three or more of `columns`.
    fn like_named(&self, columns: &[usize]) -> impl Fn(usize) -> bool + use<'_> {
        let mut name_groups: Vec<usize> = columns.iter().map(|&at| self.name_groups[at]).collect();
        name_groups.sort_unstable();
        move |at| {
            let family = self.name_groups[at];
            name_groups.get(name_groups.partition_point(|&other| other < family) + 2)
                == Some(&family)
        }
    }

    /// Whether most of these columns are like-named.
    fn are_like_named(&self, columns: &[usize]) -> bool {
        let like_named = self.like_named(columns);
        3 * columns.iter().filter(|&&at| like_named(at)).count() >= 2 * columns.len()
    }

    /// Whether a column holds dates, by its name or its contents.
    fn is_time(&self, at: usize) -> bool {
        let column = &self.columns[at];
        // Ten-digit ids look like seconds, so in the usual places of ids they are ids.
        let id = at < 2
            && column.kind == Kind::Numbers
            && self.columns.get(2).is_none_or(Column::is_scale);
        // So do large amounts, which spread far wider.
        let amount = column.kind == Kind::Numbers
            && (self.names[at].hints(Sense::Count)
                || column
                    .numbers
                    .get(column.numbers.len() / 10)
                    .is_some_and(|low| low.0 < column.typical() / 2.0));
        self.names[at].is_time() && !column.is_scale() || column.is_time() && !id && !amount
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

    /// Whether the rows are items.
    pub fn is_transposed(&self) -> bool {
        self.layout != Layout::Long && !self.item.is_empty()
    }

    /// Whether the cells hold ratings, and not just links.
    pub fn has_values(&self) -> bool {
        !self.ratings.is_empty() && !self.ticks && self.layout != Layout::Lists
    }

    /// Where the users, the items and the ratings come from.
    pub fn sources(&self, heading: &Heading) -> Vec<(&'static str, String)> {
        let or = |columns: &[usize], otherwise: &str| match columns {
            [] => otherwise.into(),
            _ => heading.mentions(columns),
        };
        let (count, places) = (self.ratings.len(), wide::ranges(&self.ratings));
        let across = match self.layout {
            Layout::Lists if count == 1 => {
                format!("the lists in {}", heading.mention(self.ratings[0]))
            }
            Layout::Lists => format!("the lists in columns {places}"),
            _ if self.ticks => format!("{count} columns of tick boxes ({places})"),
            _ => format!("{count} columns ({places})"),
        };
        match self.layout {
            Layout::Long => vec![
                ("Users", heading.mentions(&self.user)),
                ("Items", heading.mentions(&self.item)),
                ("Ratings", or(&self.ratings, "none, so each row is one link")),
            ],
            _ if self.is_transposed() => vec![("Users", across), ("Items", or(&self.item, ""))],
            _ => vec![("Users", or(&self.user, "the rows, numbered")), ("Items", across)],
        }
    }

    /// The columns with no use in the network, as a message lists them.
    pub fn left_out(&self, heading: &Heading) -> Option<String> {
        let roles = self.roles(heading.names.len());
        let unused = |&at: &usize| roles[at] == Role::Ignored && Some(at) != self.titles;
        match &(0..roles.len()).filter(unused).collect::<Vec<_>>()[..] {
            [] => None,
            // These columns may be named after users.
            unused if self.is_transposed() => Some(format!("columns {}", wide::ranges(unused))),
            unused => Some(heading.mentions(unused)),
        }
    }
}
