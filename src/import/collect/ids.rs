//! Ids that are not one plain cell: joined from several, left blank, or with an unseen character.

use super::Collector;
use super::other_rows::Tally;
use crate::import::binary::UNCALCULATED;
use crate::import::interner::Interner;
use crate::import::levels::parse_number;
use crate::import::plan::{Plan, not_ratings};
use crate::import::table::{Row, SavedRow};
use crate::import::wording::{counted, invalid, question, quoted, uncalculated};
use crate::import::{BlankIds, Layout};
use crate::{Error, Result};

/// An id, from one column or several. It is blank if they all are.
#[inline]
pub fn key<'a>(row: Row<'a>, columns: &[usize], joined: &'a mut String) -> &'a str {
    if let &[column] = columns {
        return row.get(column);
    }
    joined.clear();
    for (place, part) in columns.iter().map(|&at| row.get(at)).enumerate() {
        joined.push_str(if place > 0 { " | " } else { "" });
        part.chars().for_each(|c| joined.extend(std::iter::repeat_n(c, 1 + usize::from(c == '|'))));
    }
    if joined.len() == 3 * (columns.len() - 1) { "" } else { joined }
}

/// Fills blank ids from the rows above, if the settings say so.
pub struct Blanks {
    meaning: Option<BlankIds>,
    /// Each column to fill, with the last text that it held.
    above: Vec<(usize, String)>,
    pub filled: Tally,
}

impl Blanks {
    pub fn new(meaning: Option<BlankIds>, plan: &Plan) -> Self {
        let wanted = meaning == Some(BlankIds::Above) && plan.layout == Layout::Long;
        let columns = plan.user.iter().chain(&plan.item).filter(|_| wanted);
        let above = columns.map(|&at| (at, String::new())).collect();
        Self { meaning, above, filled: Tally::default() }
    }

    /// The row with its ids filled in, if it needs that.
    pub fn fill(&mut self, row: Row) -> Option<SavedRow> {
        let mut lacking = false;
        for (at, above) in &mut self.above {
            match row.get(*at) {
                "" => lacking |= !above.is_empty(),
                text => text.clone_into(above),
            }
        }
        lacking.then(|| {
            self.filled.add(row.line);
            let mut filled = row.save();
            self.above.iter().for_each(|(at, text)| filled.set(*at, text));
            filled
        })
    }
}

/// The other id that this one looks the same as, but for a no-break or zero-width space.
fn twin(ids: &Interner, id: &str) -> Option<usize> {
    let seen = |letter| match letter {
        '\u{a0}' | '\u{2007}' | '\u{202f}' => Some(' '),
        '\u{200b}' | '\u{2060}' | '\u{feff}' => None,
        _ => Some(letter),
    };
    let odd = !id.is_ascii() && id.chars().any(|letter| seen(letter) != Some(letter));
    odd.then(|| ids.find(id.chars().filter_map(seen).collect::<String>().trim()))?
}

/// Whether an id is a long number that a spreadsheet has cut to a few digits, as in `9.78E+12`.
fn is_rounded(id: &str) -> bool {
    let Some((digits, power)) = id.split_once("E+").or_else(|| id.split_once("e+")) else {
        return false;
    };
    let cut = |power: usize| (11..40).contains(&power) && digits.len() < power.min(8);
    digits.starts_with(char::is_numeric)
        && parse_number(digits).is_some()
        && power.parse().is_ok_and(cut)
}

impl Collector<'_> {
    /// Refuses ids that cannot be what they were, and guessed ids that could link nothing.
    pub(super) fn check_ids(&self) -> Result<()> {
        if self.ids.iter().any(|ids| ids.find(UNCALCULATED).is_some()) {
            return Err(uncalculated());
        } else if self.settings.unchecked {
            return Ok(());
        }
        if let Some(id) =
            self.ids.iter().find_map(|ids| ids.iter().find(|id| id.contains('+') && is_rounded(id)))
        {
            return Err(invalid(format!(
                "The id {} is a long number that a spreadsheet has rounded, so different ids may have become \
                 one. Export the file again, with that column as text.",
                quoted(id)
            ))
            .with_hint("To read it as it is, use `unchecked`.")
            .offering("Read it as it is", [("unchecked", true.into())]));
        }
        let rows = self.receipt.data as usize;
        for (ids, noun) in
            self.ids.iter().zip(["user", "item"]).filter(|_| self.plan.guessed_key && rows >= 10)
        {
            if ids.len() == 1 {
                return Err(not_ratings(&format!("it has just one {noun}")));
            } else if 100 * ids.len() > 99 * rows {
                return Err(not_ratings(&format!("hardly any {noun} comes up twice")));
            }
        }
        Ok(())
    }

    /// Gives the ratings of each id that has a twin to that twin.
    pub(super) fn join_twins(&mut self) {
        for (side, ids) in self.ids.iter().enumerate() {
            let twins = ids.iter().zip(0..).filter_map(|(id, at)| Some((at, twin(ids, id)?)));
            let twins: Vec<(u32, usize)> = twins.collect();
            if twins.is_empty() {
                continue;
            }
            let are_users = (side == 0) != self.plan.is_transposed();
            for entry in &mut self.entries {
                let id = if are_users { &mut entry.user } else { &mut entry.item };
                if let Ok(at) = twins.binary_search_by_key(id, |twin| twin.0) {
                    *id = twins[at].1 as u32;
                }
            }
            self.twins[usize::from(are_users)] = twins.len();
            let ids = counted(twins.len() as u64, "id");
            self.receipt.step(format!("Joined {ids} with another that looks the same."));
        }
    }

    /// Tells of ids that differ only in letter case. They stay apart, since generated ids do so too.
    pub(super) fn note_letter_case(&mut self) {
        for ids in &self.ids {
            let mut lowered = Interner::default();
            let mut alike = ids.iter().filter(|id| id.contains(char::is_uppercase)).filter(|id| {
                let lower = id.to_lowercase();
                !lowered.insert(&lower) || lower != *id && ids.find(&lower).is_some()
            });
            if let Some(first) = alike.next() {
                let count = counted(1 + alike.count() as u64, "id");
                self.receipt.notes.push(format!("Kept {count}, such as {}, apart from another that differs only in letter case.", quoted(first)));
            }
        }
    }

    /// Objects if rows with a blank id are too many to leave out, or seem to share the id above.
    pub(super) fn doubt_blanks(&self) -> Option<Error> {
        let (blank, all) = (self.nameless.rows, self.receipt.data);
        let most = 2 * blank > all;
        if self.plan.layout != Layout::Long || blank == all {
            let message = "Most rows lack an id, as this one does. Fill it in on every row, or \
                choose other columns.";
            let skipped = self.blanks.meaning == Some(BlankIds::Skip) && blank < all;
            return (most && !skipped).then(|| invalid(message));
        }
        let written_once = self.ids.iter().any(|ids| ids.len() as u64 == all - blank);
        let doubtful = self.blanks.meaning.is_none() && (most || written_once && blank > 1);
        doubtful.then(|| {
            question("This row and others lack an id. Do they share the id above them?")
                .with_hint("Choose with `blank_ids` above or `blank_ids` skip.")
                .offering("Yes, as under a merged cell", [("blank_ids", "above".into())])
                .offering("No, leave them out", [("blank_ids", "skip".into())])
        })
    }
}
