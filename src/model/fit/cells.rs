//! The random cells between classes, as Newton's method and the presolve read them.

use super::{Problem, Tables};
use crate::model::Classes;
use crate::network::{Layer, Network, Rows};
use crate::runner::split;
use std::ops::Range;

/// The numbers of pairs of states for which the inner loops are compiled.
const PAIRS: [usize; 7] = [1, 2, 3, 4, 6, 12, 32];

/// Calls `function::<PAIRS>` for a width of twice one of [`PAIRS`].
macro_rules! with_pairs {
    ($width:expr, $function:ident $arguments:tt) => {
        with_pairs!($width, $function $arguments, 1 2 3 4 6 12 32)
    };
    ($width:expr, $function:ident $arguments:tt, $($known:literal)*) => {
        match $width / 2 {
            $($known => $function::<$known> $arguments,)*
            _ => unreachable!("states are padded to a known width"),
        }
    };
}
pub(super) use with_pairs;

/// The cells between two classes, seen from one of them. Sets of states have one bit for each.
#[derive(Clone, Copy, Default)]
#[repr(C, packed(4))]
pub(super) struct Entry {
    /// The class of the other layer.
    pub column: u32,
    /// The states that these cells have in the data.
    pub observed: u64,
    /// The states that they may have in a table with the same counts, as far as is known.
    pub possible: u64,
}

/// The cells of a problem, and the counts that they must give.
///
/// Under a mask, state 0 never occurs, and the others move down by one.
pub(super) struct Cells {
    /// The length of a class's row in every table: its states, padded.
    pub width: usize,
    /// For each layer, each class's entries, sorted by column. Unless `listed`, one row serves all.
    pub entries: [Rows<Entry>; 2],
    pub listed: bool,
    /// The number of nodes in each class.
    pub sizes: Tables,
    /// Each class's count of each state, over all its nodes.
    pub counts: Tables,
}

/// The most pairs of classes that are listed when there is no mask.
const MOST_LISTED: usize = 2_000_000;

impl Cells {
    /// Also gives, for each layer, the class here of each of the problem's.
    pub fn new(problem: &Problem, network: &Network) -> (Self, [Classes; 2]) {
        let (first, larger) = (problem.first_state(), problem.larger_layer());
        let pairs = PAIRS.into_iter().find(|pairs| 2 * pairs >= problem.states - first);
        let width = 2 * pairs.expect("a scale has at most 63 levels");
        let groups = Layer::BOTH.map(|layer| match problem.mask {
            Some(_) if layer == larger => twins(problem, network, layer),
            _ => Classes::apart(problem.classes[layer as usize].len()),
        });
        let [mut sizes, mut counts] =
            [1, width].map(|width| groups.each_ref().map(|groups| vec![0.0; groups.len() * width]));
        for side in 0..2 {
            for (class, &group) in groups[side].of_node.iter().enumerate() {
                let size = problem.classes[side].sizes[class];
                sizes[side][group as usize] += size;
                let means = &problem.counts[side][class * problem.width..][first..problem.states];
                let sums = counts[side][group as usize * width..].iter_mut().zip(means);
                sums.for_each(|(sum, mean)| *sum += (size * mean).round());
            }
        }
        let listed = problem.mask.is_some()
            || !problem.kind.is_ranked()
                && sizes[0].len().saturating_mul(sizes[1].len()) <= MOST_LISTED;
        let mut cells = Self { width, entries: Default::default(), listed, sizes, counts };
        if listed {
            let members = match problem.mask {
                Some(_) => groups[larger as usize].members(),
                None => problem.classes[larger as usize].members(),
            };
            let rows = cells.list(problem, network, &members);
            let turn = |(row, entry): (u32, Entry)| (entry.column, Entry { column: row, ..entry });
            let other = larger.other() as usize;
            cells.entries[other] = Rows::group(cells.sizes[other].len(), rows.entries().map(turn));
            cells.entries[larger as usize] = rows;
        } else {
            for side in 0..2 {
                let entry = |column| Entry { column, observed: u64::MAX, possible: u64::MAX };
                cells.entries[side].push((0..cells.sizes[1 - side].len() as u32).map(entry));
            }
        }
        (cells, groups)
    }

    /// The entries of the larger layer, whose classes have these members.
    fn list(&self, problem: &Problem, network: &Network, members: &Rows<u32>) -> Rows<Entry> {
        let layer = problem.larger_layer();
        let (side, other, ratings) = (layer as usize, layer.other() as usize, network.cells(layer));
        let states: Vec<u64> =
            (0..self.sizes[other].len()).map(|c| self.states(other, c)).collect();
        // For each column, the states that this row's ratings have there, and how many they are.
        let (mut found, mut rows) = (vec![(0u64, 0.0); states.len()], Rows::default());
        for row in 0..members.len() {
            for cell in members[row].iter().flat_map(|&node| &ratings[node as usize]) {
                let found = &mut found[problem.classes[other].of_node[cell.node()] as usize];
                found.0 |= 1 << (problem.state_of[cell.state()] - problem.first_state());
                found.1 += 1.0;
            }
            let own = self.states(side, row);
            let mut entry = |column: usize| {
                let (rated, count) = std::mem::take(&mut found[column]);
                let unrated = count < self.sizes[side][row] * self.sizes[other][column];
                Entry {
                    column: column as u32,
                    observed: rated | u64::from(unrated),
                    possible: own & states[column],
                }
            };
            match problem.mask {
                Some(_) => {
                    rows.push(ratings[members[row][0] as usize].iter().map(|c| entry(c.node())))
                }
                None => rows.push((0..states.len()).map(entry)),
            }
        }
        rows
    }

    #[inline(always)]
    pub fn row(&self, side: usize, class: usize) -> &[Entry] {
        &self.entries[side][if self.listed { class } else { 0 }]
    }

    /// The states of which a class has a count.
    pub fn states(&self, side: usize, class: usize) -> u64 {
        let counts = &self.counts[side][class * self.width..][..self.width];
        counts.iter().rev().fold(0, |set, &count| set << 1 | u64::from(count > 0.0))
    }

    /// The cost of one pass over a class's entries.
    fn row_cost(&self, side: usize, class: usize) -> f64 {
        1.5 * ((self.row(side, class).len() + 8) * self.width) as f64
    }

    /// The cost of one pass over all.
    pub fn cost(&self) -> f64 {
        (0..self.sizes[0].len()).map(|class| self.row_cost(0, class)).sum()
    }

    /// A layer's classes in runs of about equal work, each worth a table of the other layer's.
    pub fn runs(&self, side: usize) -> Vec<Range<usize>> {
        let most = (self.cost() as usize / (12 * self.counts[1 - side].len() + 1)).clamp(1, 32);
        let cost = (0..self.sizes[side].len()).map(|class| self.row_cost(side, class));
        split(cost, 1 << most.ilog2())
    }
}

/// Nodes with the same mask and counts share their multipliers, as those of a short survey do.
fn twins(problem: &Problem, network: &Network, layer: Layer) -> Classes {
    let (ratings, counts) = (network.cells(layer), &problem.counts[layer as usize]);
    let (nodes, others) = (ratings.len(), network.nodes(layer.other()));
    // They are common enough to repay the search only among many nodes with few, shared partners.
    if others > 64 || nodes < 4000 {
        return Classes::apart(nodes);
    }
    let key = |node: usize| {
        let mask = ratings[node].iter().fold(0u64, |mask, cell| mask | 1 << cell.node());
        let counts = counts[node * problem.width..][..problem.states].iter();
        counts.map(|&count| count as u32).chain([mask as u32, (mask >> 32) as u32])
    };
    let keys: Rows<u32> = (0..nodes).map(key).collect();
    Classes::by_key((0..nodes).map(|node| &keys[node]))
}
