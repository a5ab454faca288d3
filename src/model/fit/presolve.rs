//! Takes out of the problem the states that the counts rule out for a cell.
//!
//! Where they rule any out, the optimum lies at infinity, and a solver would have to walk there.
//! Two rules find most of them, and each can open the way for the other.
//!
//! - **Within a node.** Draw an arc from state `s` to `t` when one of the node's cells has `s` and
//!   could have `t`. If no arc leaves a set of states, the cells that have one of them cannot give
//!   it up. They use up the node's counts of the set, so none of its other cells can have it.
//! - **Within a state.** Draw an arc from item to user where a cell could lose the state, and back
//!   where it could gain it. To keep the counts, cells must lose and gain it in turn round a cycle.
//!   So no cell between two strongly connected components can do either.
//!
//! This only speeds the fit. Newton's method finds whatever it misses, and the result is checked
//! against all cells.

use super::Tables;
use super::cells::{Cells, Entry};
use super::components::components;
use crate::network::{Rows, bits};
use std::collections::VecDeque;

/// The log-odds against a state that is ruled out. `e^-40` is lost when added to 1.
pub(super) const MARGIN: f64 = 40.0;

/// A layer, and one of its classes.
type Class = (usize, usize);

/// A direction in which the likelihood rises for ever. Along it, the multipliers of `states` move
/// by `sign` for the items among some classes, and the opposite way for the users.
struct Cut {
    states: u64,
    sign: f64,
    /// Where its classes start in `Presolve::moved`, and its entries in `Presolve::removed`.
    starts: [usize; 2],
}

/// One reduction of a problem.
#[derive(Default)]
pub(super) struct Presolve {
    cuts: Vec<Cut>,
    moved: Vec<Class>,
    /// Each entry's `possible` holds the states that its cut removed.
    removed: Vec<(Class, Entry)>,
    /// For each layer, the classes that still have an uncertain cell.
    kept: [Vec<usize>; 2],
    /// The logarithms of the multipliers before the reduction.
    logs: Tables,
}

impl Presolve {
    /// The most reductions of one problem. Each costs a few passes over the cells that are left.
    const ROUNDS: usize = 16;

    /// Leaves in `cells` and `logs` only what is uncertain, and gives the reductions in order.
    pub fn reduce(cells: &mut Cells, logs: &mut Tables) -> Vec<Self> {
        let mut rounds = Vec::new();
        while cells.listed && rounds.len() < Self::ROUNDS {
            let (mut round, before) = (Self::default(), cells.entries[0].values().len());
            if !rounds.is_empty() {
                (0..cells.width).for_each(|state| round.cut_state(cells, state));
                if round.cuts.is_empty() {
                    break;
                }
            }
            round.cut_nodes(cells);
            round.drop_certain(cells);
            let reduced = round.select(logs, cells.width);
            round.logs = std::mem::replace(logs, reduced);
            rounds.push(round);
            // The second rule costs more, and seldom finds anything where the first found little.
            if rounds.len() == 1 && cells.entries[0].values().len() > before - before / 32 {
                break;
            }
        }
        rounds
    }

    /// Applies the rule within a node until it finds nothing more.
    fn cut_nodes(&mut self, cells: &mut Cells) {
        let mut waiting = cells.sizes.each_ref().map(|sizes| vec![true; sizes.len()]);
        let mut queue: VecDeque<Class> =
            (0..2).flat_map(|side| (0..waiting[side].len()).map(move |at| (side, at))).collect();
        let mut reach = [0; 64];
        while let Some((side, class)) = queue.pop_front() {
            waiting[side][class] = false;
            let (states, start) = (cells.states(side, class), self.removed.len());
            reachable(cells.row(side, class), states, &mut reach);
            for state in bits(states) {
                // The states that one reaches are a set that no arc leaves.
                let closed = reach[state];
                let first = bits(closed).find(|&other| reach[other] == closed);
                if closed != states && first == Some(state) {
                    let ruled_out =
                        |_, entry: &Entry| closed * u64::from(entry.observed & closed == 0);
                    self.cut(cells, &[(side, class)], closed, [-1.0, 1.0][side], &ruled_out);
                }
            }
            for (_, entry) in &self.removed[start..] {
                if !std::mem::replace(&mut waiting[1 - side][entry.column as usize], true) {
                    queue.push_back((1 - side, entry.column as usize));
                }
            }
        }
    }

    /// Applies the rule within a state.
    fn cut_state(&mut self, cells: &mut Cells, state: usize) {
        let (only, items) = (1u64 << state, cells.sizes[0].len());
        let class = |node: usize| if node < items { (0, node) } else { (1, node - items) };
        let head = |side: usize, entry: &Entry| entry.column as usize + [items, 0][side];
        let leaves = |side: usize, entry: &Entry| match side {
            0 => entry.observed & only != 0 && entry.possible != only,
            _ => entry.observed != only && entry.possible & only != 0,
        };
        let mut arcs = Rows::default();
        for (side, class) in (0..items + cells.sizes[1].len()).map(class) {
            let entries = cells.row(side, class).iter().filter(|entry| leaves(side, entry));
            arcs.push(entries.map(|entry| head(side, entry) as u32));
        }
        let (components, of_node) = components(&arcs);
        // Cuts are restored from the last, and each must follow those that its arcs lead to.
        for (index, nodes) in (0..components.len()).rev().map(|at| (at as u32, &components[at])) {
            let outside = |&node: &u32| of_node[node as usize] != index;
            if nodes.iter().any(|&node| arcs[node as usize].iter().any(outside)) {
                let members: Vec<Class> = nodes.iter().map(|&node| class(node as usize)).collect();
                let ruled_out = |side: usize, entry: &Entry| {
                    let crosses = leaves(side, entry) && of_node[head(side, entry)] != index;
                    [!only, only][side] * u64::from(crosses)
                };
                self.cut(cells, &members, only, 1.0, &ruled_out);
            }
        }
    }

    /// Records a cut, and removes the states that it rules out from each entry of its classes.
    fn cut(
        &mut self,
        cells: &mut Cells,
        classes: &[Class],
        states: u64,
        sign: f64,
        ruled_out: &dyn Fn(usize, &Entry) -> u64,
    ) {
        let starts = [self.moved.len(), self.removed.len()];
        for &(side, class) in classes {
            for entry in &mut cells.entries[side][class] {
                let possible = entry.possible & ruled_out(side, entry);
                if possible != 0 {
                    self.removed.push(((side, class), Entry { possible, ..*entry }));
                    entry.possible &= !possible;
                }
            }
        }
        for &((side, class), entry) in &self.removed[starts[1]..] {
            let mirror = &mut cells.entries[1 - side][entry.column as usize];
            let at = mirror.partition_point(|entry| (entry.column as usize) < class);
            mirror[at].possible &= !entry.possible;
        }
        if self.removed.len() > starts[1] {
            self.moved.extend(classes);
            self.cuts.push(Cut { states, sign, starts });
        }
    }

    fn drop_certain(&mut self, cells: &mut Cells) {
        let uncertain = |entry: &Entry| entry.possible & (entry.possible - 1) != 0;
        let mut places = cells.sizes.each_ref().map(|sizes| vec![0; sizes.len()]);
        for (side, places) in places.iter_mut().enumerate() {
            self.kept[side] =
                (0..places.len()).filter(|&at| cells.row(side, at).iter().any(uncertain)).collect();
            self.kept[side].iter().zip(0..).for_each(|(&class, at)| places[class] = at);
        }
        let Cells { entries, counts, sizes, width, .. } = cells;
        for side in 0..2 {
            entries[side].retain(&self.kept[side], |class, entry| {
                let column = entry.column as usize;
                if !uncertain(entry) {
                    counts[side][class * *width + entry.possible.ilog2() as usize] -=
                        sizes[side][class] * sizes[1 - side][column];
                }
                entry.column = places[1 - side][column];
                uncertain(entry)
            });
        }
        (*counts, *sizes) = (self.select(counts, *width), self.select(sizes, 1));
    }

    /// The kept classes' rows of class-by-`width` tables.
    fn select(&self, tables: &Tables, width: usize) -> Tables {
        [0, 1].map(|side| {
            let mut rows = Vec::with_capacity(self.kept[side].len() * width);
            for class in &self.kept[side] {
                rows.extend_from_slice(&tables[side][class * width..][..width]);
            }
            rows
        })
    }

    /// The solution of the problem before the reduction, from that of the one after it.
    ///
    /// It moves along each cut until what that ruled out is negligible. This changes nothing among
    /// the states that were still possible after the cut. It can raise those that earlier cuts
    /// removed, so the cuts are taken from the last to the first.
    pub fn restore(mut self, solution: &Tables, width: usize) -> Tables {
        let mut logs = self.logs;
        for side in 0..2 {
            for (class, solved) in self.kept[side].iter().zip(solution[side].chunks_exact(width)) {
                let pairs = logs[side][class * width..].iter_mut().zip(solved);
                pairs.filter(|pair| pair.1.is_finite()).for_each(|(log, solved)| *log = *solved);
            }
        }
        for Cut { states, sign, starts } in self.cuts.into_iter().rev() {
            // The least move that does, which may be backwards. Slack left here would compound
            // through the earlier cuts, until rounding the logarithms spoilt the fit.
            let mut length = f64::NEG_INFINITY;
            for ((side, class), entry) in self.removed.drain(starts[1]..) {
                let own = &logs[side][class * width..];
                let other = &logs[1 - side][entry.column as usize * width..];
                let highest = |states| {
                    bits(states).map(|s| own[s] + other[s]).fold(f64::NEG_INFINITY, f64::max)
                };
                length = length.max(highest(entry.possible) - highest(entry.observed) + MARGIN);
            }
            for (side, class) in self.moved.drain(starts[0]..) {
                let step = [sign, -sign][side] * length;
                bits(states).for_each(|state| logs[side][class * width + state] += step);
            }
        }
        logs
    }
}

/// For each of a class's `states`, those that it reaches along arcs, by Warshall's algorithm.
fn reachable(row: &[Entry], states: u64, reach: &mut [u64; 64]) {
    bits(states).for_each(|state| reach[state] = 0);
    for entry in row {
        bits(entry.observed).for_each(|state| reach[state] |= entry.possible);
    }
    if bits(states).any(|state| reach[state] != states) {
        for via in bits(states) {
            bits(states).for_each(|state| reach[state] |= reach[via] * (reach[state] >> via & 1));
        }
    }
}
