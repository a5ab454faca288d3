//! Recommendations for many users, in time that is linear in their number.
//!
//! Alone, a user costs two passes over all ratings. Here `S` is instead written out for a panel of
//! items at a time. As `p+` has low rank, a user's scores in the panel are then a sum of one row of
//! it for each item that they liked, and of [`RANK`] more rows.

use super::recommend::{Pick, REASONS, Recommender, TRUST};
use super::residuals::{BATCH, Batch, RANK, lanes};
use crate::runner::split;
use crate::simd::dot32;
use crate::{Result, Runner};
use std::ops::Range;
use std::sync::{Mutex, PoisonError};

/// The batches of items in a panel.
const BATCHES: usize = 32;
const PANEL: usize = BATCHES * BATCH;
const NONE: u32 = u32::MAX;

/// A [`Pick`] in 20 bytes.
#[derive(Clone, Copy)]
struct PackedPick {
    item: u32,
    score: f32,
    because: [u32; REASONS],
}

/// For each item `j`, `TRUST w(j) S(i,j)` over the panel's items `i`. [`RANK`] rows follow, whose
/// sum, weighted by a user's factor, is the rest of that user's scores.
struct Panel {
    items: Range<usize>,
    rows: Vec<[Batch; BATCHES]>,
}

impl Recommender {
    /// The cost of [`by_panels`](Self::by_panels) for so many users.
    pub(super) fn panel_cost(&self, users: usize) -> f64 {
        let [items, all] = self.residuals.0.each_ref().map(|side| side.liked.len() as f64);
        let liked = self.residuals.0[0].liked.values().len() as f64;
        let width = (items / PANEL as f64).ceil() * PANEL as f64;
        items / BATCH as f64 * (liked + all + 30.0 * items)
            + users as f64 * width * 0.1 * (liked / all + 2.0 * RANK as f64)
    }

    /// The `top` unrated items of each of these users in turn.
    pub(super) async fn by_panels(
        &self,
        users: Range<usize>,
        top: usize,
        runner: &Runner,
    ) -> Result<impl Iterator<Item = Pick> + use<>> {
        let (items, first) = (self.residuals.0[0].liked.len(), users.start);
        let cost = |user| 25.0 * (self.residuals.0[1].liked[user].len() + RANK) as f64;
        let blocks = split(users.map(cost), 64);
        let empty = PackedPick { item: NONE, score: f32::NEG_INFINITY, because: [NONE; REASONS] };
        let best: Vec<_> =
            blocks.iter().map(|run| Mutex::new(vec![empty; run.len() * top])).collect();
        for (index, start) in (0..items).step_by(PANEL).enumerate() {
            let runner = runner.share(index, items.div_ceil(PANEL));
            let panel = self.panel(start..items.min(start + PANEL), &runner.part(0.0..0.3)).await?;
            let rank = |block: usize| {
                let mut best = best[block].lock().unwrap_or_else(PoisonError::into_inner);
                let users = blocks[block].clone().zip(best.chunks_exact_mut(top));
                users.for_each(|(user, best)| self.rank(&panel, first + user, best));
            };
            runner.part(0.3..1.0).map_shared(blocks.len(), &rank).await?;
        }
        let all = best.into_iter().flat_map(|best| best.into_inner().unwrap_or_default());
        Ok(all.enumerate().filter(|(_, found)| found.item != NONE).map(move |(at, found)| Pick {
            user: first + at / top,
            item: found.item as usize,
            score: found.score.into(),
            because: found.because.iter().filter(|&&j| j != NONE).map(|&j| j as usize).collect(),
        }))
    }

    async fn panel(&self, items: Range<usize>, runner: &Runner) -> Result<Panel> {
        let (side, own): (_, Vec<usize>) = (&self.residuals.0[0], items.clone().collect());
        let all: Vec<u32> = (0..side.liked.len() as u32).collect();
        let batches: Vec<&[usize]> = own.chunks(BATCH).collect();
        let column = |at: usize| {
            let mut column =
                self.similarity.shared(&self.residuals.0, batches[at], &all, &mut Vec::new());
            let mut rest = lanes(batches[at], &|item| side.factor(item));
            for (j, shared) in column.iter_mut().enumerate() {
                *shared *= TRUST * side.weight(j);
                rest.iter_mut().zip(side.factor(j)).for_each(|(rest, &f)| *rest -= *shared * f);
            }
            column.extend(rest);
            column
        };
        let mut rows = vec![[Batch::ZERO; BATCHES]; all.len() + RANK];
        for (at, column) in runner.map_shared(batches.len(), &column).await?.iter().enumerate() {
            rows.iter_mut().zip(column).for_each(|(row, &value)| row[at] = value);
        }
        Ok(Panel { items, rows })
    }

    /// Merges the panel's items into one user's `best`, which stay in order of falling score.
    fn rank(&self, panel: &Panel, user: usize, best: &mut [PackedPick]) {
        let ([items, users], start) = (&self.residuals.0, panel.items.start);
        let (liked, factor) = (&users.liked[user], users.factor(user));
        let mut sums = [Batch::ZERO; BATCHES];
        let used = panel.items.len().div_ceil(BATCH);
        for (part, sums) in
            sums.as_chunks_mut::<4>().0.iter_mut().enumerate().take(used.div_ceil(4))
        {
            let row = |j: usize| &panel.rows[j].as_chunks::<4>().0[part];
            let mut own = [Batch::ZERO; 4];
            liked.iter().for_each(|&j| (0..4).for_each(|k| own[k] += row(j as usize)[k]));
            let rest = (items.liked.len()..).zip(factor);
            rest.for_each(|(j, &factor)| (0..4).for_each(|k| own[k] += row(j)[k] * factor));
            *sums = own;
        }
        let scores: &mut [f32] = &mut bytemuck::cast_slice_mut(&mut sums)[..panel.items.len()];
        let rated = &self.cells[1][user];
        let rated = rated[rated.partition_point(|cell| cell.node() < start)..].iter();
        let inside = rated.take_while(|cell| cell.node() < panel.items.end);
        inside.for_each(|cell| scores[cell.node() - start] = f32::NEG_INFINITY);
        let last = best.len() - 1;
        for (&score, item) in scores.iter().zip(start as u32..) {
            if score > best[last].score {
                let place = best.partition_point(|other| other.score >= score);
                best.copy_within(place..last, place + 1);
                best[place] = PackedPick { item, score, because: [NONE; REASONS] };
            }
        }
        let mut fresh =
            best.iter_mut().filter(|own| panel.items.contains(&(own.item as usize))).peekable();
        if fresh.peek().is_none() {
            return;
        }
        let residual = |&j: &u32| 1.0 - dot32(items.factor(j as usize), factor);
        let residuals: Vec<f32> = liked.iter().map(residual).collect();
        for PackedPick { item, because, .. } in fresh {
            let (column, mut most) = (*item as usize - start, [0.0; REASONS]);
            for (&j, residual) in liked.iter().zip(&residuals) {
                let row = &panel.rows[j as usize];
                let mut entry = (row[column / BATCH].as_array()[column % BATCH] * residual, j);
                let place = most.iter().position(|&other| entry.0 > other).unwrap_or(REASONS);
                for place in place..REASONS {
                    let held = (most[place], because[place]);
                    (most[place], because[place]) = std::mem::replace(&mut entry, held);
                }
            }
        }
    }
}
