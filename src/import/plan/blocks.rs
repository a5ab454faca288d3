//! Sorts a table's columns into groups that share a scale.

use super::{Evidence, Plan};
use crate::import::interner::Interner;
use crate::import::levels::fold;
use crate::import::sample::{Column, Kind};
use crate::sort::sorted;

/// So many columns on one scale are a wide table, whatever stands beside them.
pub const MANY: usize = 5;

impl Evidence<'_> {
    /// The groups of columns that share a scale, largest first.
    pub(super) fn blocks(&self, plan: &Plan) -> Vec<Vec<usize>> {
        let candidates: Vec<usize> = self.free(plan).filter(|&at| self.may_rate(at)).collect();
        let of_kind =
            |kind| candidates.iter().copied().filter(move |&at| self.columns[at].kind == kind);
        let mut kinds: Vec<Kind> = Vec::new();
        for kind in candidates.iter().map(|&at| self.columns[at].kind) {
            kinds.extend((!kinds.contains(&kind)).then_some(kind));
        }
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
        sorted(blocks, |block| -(block.len() as f64))
    }

    /// Whether nothing in a column's name or place says that it is not an item.
    fn may_rate(&self, at: usize) -> bool {
        let (name, column) = (&self.names[at], &self.columns[at]);
        let leading = at == 0 && column.is_unique() && column.rows() > 2 && column.is_whole();
        let numbered = column.counts_rows() && !name.is_sibling(&self.names[1]);
        let id = leading && (numbered || column.kind == Kind::Text);
        let unnamed = self.heading.line > 0 && self.heading.names[at].is_empty();
        let user = name.user().is_some_and(|strength| at == 0 || strength.tier == 3);
        !(id || unnamed || user || name.is_id() || name.is_fact() || self.is_time(at))
    }

    /// Parts the columns of the usual range of numbers from those of a larger one.
    fn number_blocks(&self, mut numeric: Vec<usize>) -> [Vec<usize>; 2] {
        let top = |column: &Column| {
            // A total at the foot of a column is no part of its range.
            let far = 3.0 * column.typical().max(5.0);
            let usual = column.numbers.iter().filter(|n| n.1 > 1 || n.0.abs() <= far);
            usual.map(|number| number.0.abs()).fold(0.0, f64::max)
        };
        let middle_top = |columns: &mut dyn Iterator<Item = &Column>| {
            let tops = sorted(columns.map(top), |&top| top);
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
                top(column) >= ceiling * 1.3 + 0.2 && high >= 4 && high * 5 > column.filled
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
        let texts = texts.filter(|&at| self.columns[at].distinct <= 32);
        let texts = sorted(texts, |&at| -(self.columns[at].distinct as f64));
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

    /// A block, with the columns that were passed over but belong to it.
    pub(super) fn completed(&self, plan: &Plan, block: &[usize]) -> Vec<usize> {
        let [first, .., last] = *block else { return block.to_vec() };
        let mut values = Interner::default();
        let members = || block.iter().map(|&at| &self.columns[at]);
        members().flat_map(Column::values).for_each(|(text, _)| _ = values.intern(text));
        let sparse = members().any(|column| column.filled * 10 < column.rows());
        let belongs = |&at: &usize| {
            let column = &self.columns[at];
            // A rare or a late item may have no rating in the first rows.
            let unseen = column.kind == Kind::Empty && self.may_rate(at) && (sparse || at > first);
            // "Max" or "Education" among items, and on their scale, is an item.
            let among =
                first < at && at < last && (column.distinct > 2 || column.kind != Kind::Numbers);
            let shared = column.values().filter(|value| values.find(value.0).is_some());
            let alike = 10 * shared.map(|value| value.1).sum::<usize>() > 9 * column.filled;
            block.binary_search(&at).is_ok() || unseen || among && alike
        };
        self.free(plan).filter(belongs).collect()
    }
}
