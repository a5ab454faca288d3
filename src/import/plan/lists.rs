//! Finds lists: a user's items along a row, as in baskets, or within one cell.

use super::blocks::Block;
use super::{Form, Plan, Planner, wide};
use crate::import::column::Column;
use crate::import::heading::is_comment;
use crate::import::interner::Interner;
use crate::import::levels::{Missing, Word, fold, parse_number};
use crate::import::names::{Name, stem};
use crate::import::table::Row;
use crate::import::wording::{invalid, question};
use crate::{Error, Result};

/// The most columns, such as an id and a date, that may stand before a row's list.
const LEADING: usize = 4;

/// Rows that run on for as long as they have items.
#[derive(Clone, Copy)]
pub struct Listing {
    /// The line that names the columns, or 0.
    pub header: u64,
    /// The line of the first row that is no title.
    pub first: u64,
    pub width: usize,
    /// The first column of items.
    start: usize,
    /// Whether the rows could hardly be anything else.
    certain: bool,
}

impl Listing {
    /// Rows are lists if they have no gaps, name nothing twice, and hold the same texts in any column.
    /// If the user has `insisted`, it is enough that their lengths differ.
    pub fn find(rows: &[Row], spaced: bool, insisted: bool) -> Option<Self> {
        let rows: Vec<Row> =
            rows.iter().copied().filter(|&row| !is_comment(row, row.len())).collect();
        let width = rows.iter().map(Row::reach).max()?;
        let missing = Missing::default();
        // Each text's first column, whether it has been seen in another, and its last row.
        let (mut texts, mut seen) = (Interner::default(), Vec::new());
        let (mut flawed, mut lengths) = (0, Vec::new());
        for row in &rows {
            let cells = || row.iter().enumerate().filter(|cell| !missing.has(cell.1));
            let mut twice = false;
            for (at, text) in cells() {
                let id = texts.intern(text);
                seen.resize(texts.len(), (at, false, 0));
                twice |= at > 1 && seen[id].2 == row.line;
                seen[id] =
                    (seen[id].0, seen[id].1 || seen[id].0 != at, if at > 0 { row.line } else { 0 });
            }
            lengths.push(cells().count());
            flawed +=
                usize::from(twice || cells().last().is_some_and(|last| last.0 >= cells().count()));
            if !insisted && 10 * flawed > rows.len() {
                return None;
            }
        }
        let is_shared = |text: &str| texts.find(text).is_some_and(|id| seen[id].1);
        let holds_items = |at: usize| {
            let cells = || rows.iter().map(|row| row.get(at)).filter(|text| !missing.has(text));
            at > 1 && cells().count() < 10
                || 5 * cells().filter(|text| is_shared(text)).count() >= cells().count()
        };
        let mut firsts = Interner::default();
        let keyed = rows.iter().all(|row| firsts.insert(row.get(0)));
        // In sorted lists, the commonest first item is never anywhere else.
        let leads = !keyed && firsts.iter().filter(|text| is_shared(text)).count() > 1;
        let start = if leads {
            Some(0)
        } else {
            (usize::from(keyed)..width.min(LEADING)).find(|&at| holds_items(at))
        };

        // A title is one text that comes up nowhere else, and is a phrase or stands apart.
        let is_title = |pair: &&[Row]| {
            let text = pair[0].get(0);
            let apart = pair[1].line > pair[0].line + 1 || text.split(' ').count() > 2;
            let headed = pair[1].iter().take(3).any(|name| Name::new(name).user().is_some());
            pair[0].reach() == 1
                && (apart || headed)
                && rows.iter().flat_map(|row| row.iter()).filter(|&cell| cell == text).count() == 1
        };
        let titles = rows.windows(2).take(5).take_while(is_title).count();
        let top = rows[titles];
        let names: Vec<Name> = top.iter().take(2).map(Name::new).collect();
        let stems: Vec<_> = top.filled().skip(start.unwrap_or(1)).take(2).map(stem).collect();
        let numbered = matches!(&stems[..], [Some(a), Some(b)] if a == b) && top.reach() == width;
        let named = names.iter().any(|name| name.user().or(name.item()).is_some() || name.is_id());
        let unlike = top.filled().all(|text| !is_shared(text));
        let header = if unlike && (named || numbered || top.reach() == width && rows.len() > 20) {
            top.line
        } else {
            0
        };

        lengths.drain(..titles + usize::from(header > 0));
        lengths.sort_unstable();
        let runs = || lengths.chunk_by(|a, b| a == b).map(<[_]>::len);
        let commonest = runs().max()?;
        let items = || texts.iter().zip(&seen).filter(|text| text.1.1).map(|text| text.0);
        let share = |test: &dyn Fn(&str) -> bool| {
            items().take(200).filter(|text| test(text)).count() as f64
                / items().take(200).count() as f64
        };
        let numeric = share(&|text| parse_number(text).is_some()) > 0.5;
        let listed = start.is_some_and(|start| {
            let uneven = if numeric {
                runs().count() > 3 && 2 * commonest < lengths.len()
            } else {
                5 * commonest < 4 * lengths.len()
            };
            // Rows that each hold every text are ranks given to the columns.
            let ranked =
                !numeric && (3..items().count()).contains(&(width - start)) && rows.len() >= 10;
            let others = (start + 1..width).filter(|&at| !holds_items(at)).count();
            let answers = items().take(20).filter(|text| Word::find(&fold(text)).is_some());
            let rated = top.iter().take(8).any(|name| {
                Name::new(name)
                    .rating()
                    .is_some_and(|name| name.exact && (name.tier > 1 || header > 0))
            });
            let measured = numeric && share(&|text| text.contains('.')) > 0.0;
            (uneven || ranked)
                && width > 2
                && 5 * others < width - start
                && answers.count() < 3
                && !(measured || rated || named && rows.len() < 10)
                && !(spaced && rows.len() < 10)
        });
        let ragged = rows.iter().any(|row| row.len() != top.len());
        let start = start.unwrap_or(usize::from(keyed && width > 1));
        let certain = !numeric && !spaced && (start == 0 || keyed || header > 0);
        (listed || insisted && ragged).then_some(Self {
            header,
            first: top.line,
            width,
            start,
            certain,
        })
    }
}

/// The items in a cell. A mark within brackets parts nothing, and `['a', 'b']` is a list too.
pub fn choices(cell: &str, mark: Option<char>) -> impl Iterator<Item = &str> {
    let inside = cell
        .strip_prefix(['[', '{'])
        .and_then(|rest| rest.strip_suffix([']', '}']))
        .filter(|_| mark.is_some());
    let mut depth = 0;
    let parts = inside.unwrap_or(cell).split(move |letter| {
        depth = (depth + i32::from(letter == '(') - i32::from(letter == ')')).max(0);
        Some(letter) == mark && depth == 0
    });
    parts.map(
        move |part| {
            if inside.is_some() { part.trim().trim_matches(['\'', '"']) } else { part.trim() }
        },
    )
}

/// The mark that parts a column's cells into choices, if the same few make up many different cells.
pub(super) fn separator(column: &Column) -> Option<char> {
    [';', '|', ',', '\n', ' '].into_iter().find(|&mark| {
        let (mut parts, mut lengths) = (Interner::default(), 0u64);
        let [mut several, mut mentions, mut twice] = [0; 3];
        for (text, count) in column.values().filter(|value| value.0.contains(mark)) {
            let named = choices(text, Some(mark)).filter(|part| !part.is_empty());
            let mut own: Vec<usize> = named.map(|part| parts.intern(part)).collect();
            own.sort_unstable();
            several += count * usize::from(own.len() > 1);
            twice += count * usize::from(own.array_windows().any(|[a, b]| a == b));
            mentions += own.len();
            lengths |= 1 << own.len().min(63);
        }
        // Names and sentences have spaces too, so those must part a small stock of words, none of
        // them twice.
        let reuse = if mark == ' ' {
            parts.len() <= 40 && mentions >= 5 * parts.len() && 10 * twice <= several
        } else {
            mentions >= 3 * parts.len()
        };
        let varied =
            lengths.count_ones() > 1 || several < column.filled || mark == ';' || mark == '|';
        4 * several >= column.filled && reuse && varied && parts.len() > 2
    })
}

impl Planner<'_> {
    fn choice_columns(&self, plan: &Plan) -> Vec<usize> {
        self.free(plan).filter(|&at| matches!(self.forms[at], Form::Choices(_))).collect()
    }

    /// Whether the rows are lists, or hold a cell of choices and nothing that makes a better network.
    pub(super) fn looks_listed(&self, plan: &Plan, block: Option<&Block>) -> bool {
        let choices = self.choice_columns(plan);
        let mut long = plan.clone();
        self.name_keys(&mut long);
        let is_other = |key: &Vec<usize>| {
            key.iter().any(|at| !choices.contains(at) && self.columns[*at].repeats())
        };
        let paired = is_other(&long.item)
            || self
                .named(&long, Name::rating)
                .is_some_and(|found| found.1.exact && !long.item.is_empty());
        let repeated = self.columns[0].repeats()
            && self.columns.len() > 2
            && self.forms[0] != Form::Time
            && long.user.is_empty()
            && self.heading.line == 0;
        self.heading.listing.is_some()
            || !choices.is_empty()
                && !paired
                && !repeated
                && block.is_none_or(|block| block.columns.len() < 3)
    }

    pub(super) fn plan_lists(&self, plan: &mut Plan, numbered: bool) -> Result<()> {
        let (settings, listing) = (self.settings, self.heading.listing);
        let choices = self.choice_columns(plan);
        let keyed =
            self.forms[0] == Form::Id && !numbered && plan.user.is_empty() && plan.item.is_empty();
        plan.ratings = match (&settings.columns, listing) {
            (Some(text), _) => self.given_columns(plan, text)?,
            (None, _) if !plan.ratings.is_empty() => plan.ratings.clone(),
            (None, Some(listing)) => self
                .free(plan)
                .filter(|&at| at >= listing.start || numbered && listing.header == 0)
                .collect(),
            (None, None) if !choices.is_empty() => vec![choices[0]],
            (None, None) => self.free(plan).skip(usize::from(keyed)).collect(),
        };
        let Some(&last) = plan.ratings.last() else {
            return Err(invalid("No columns are left to hold the lists."));
        };
        plan.open_ended = last + 1 == self.columns.len() && listing.is_some();
        if plan.ratings.len() == 1 {
            let held =
                |mark: &char| self.columns[last].values().any(|value| value.0.contains(*mark));
            plan.separator = if let Form::Choices(mark) = self.forms[last] {
                Some(mark)
            } else {
                [';', '|', ','].into_iter().find(held)
            };
        }
        if plan.user.is_empty() && plan.item.is_empty() && !numbered {
            let named = self
                .named(plan, Name::user)
                .map(|found| found.0)
                .filter(|&at| self.forms[at] == Form::Id);
            plan.user.extend(named.or_else(|| self.row_id(plan, &plan.ratings)));
        }
        if settings.columns.is_none()
            && settings.rating.is_none()
            && listing.is_none()
            && choices.len() > 1
        {
            let error = question("Several columns hold lists of choices. Which holds the items?")
                .with_hint(format!(
                    "Use `layout` lists, with `columns` and one of {}.",
                    wide::ranges(&choices)
                ));
            return Err(choices.iter().take(12).fold(error, |error, &at| {
                error.offering(
                    self.heading.title(at),
                    [("layout", "lists".into()), ("columns", (at + 1).to_string().into())],
                )
            }));
        }
        let of_items =
            |&at: &usize| self.names[at].user().is_none() && self.names[at].item().is_some();
        let certain = listing.is_none_or(|listing| listing.certain);
        if settings.layout.is_some() || certain && !plan.user.iter().any(of_items) {
            Ok(())
        } else if listing.is_some() {
            Err(ask_if_lists(!plan.user.is_empty()))
        } else {
            Err(question(
                "Each row describes an item, and has no rating. Should the items be linked by the \
                 choices in their cells?",
            )
            .with_hint("If so, use `layout` lists.")
            .offering("Yes", [("layout", "lists".into())]))
        }
    }
}

/// `keyed` says that the rows seem to start with an id.
fn ask_if_lists(keyed: bool) -> Error {
    let error = question("The rows look like lists. Is each a list of one user's items?").with_hint(
        "If so, use `layout` lists, with `user` 1 if a row starts with an id, and else `user` none.",
    );
    let mut answers =
        [("Yes, and it has no id", "none"), ("Yes, after the id in its first cell", "#1")];
    answers.rotate_left(keyed.into());
    answers.into_iter().fold(error, |error, (label, user)| {
        error.offering(label, [("layout", "lists".into()), ("user", vec![user].into())])
    })
}
