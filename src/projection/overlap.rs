//! Observed overlaps, one node at a time, at a cost that follows the matches.

use super::Matching;
use crate::network::{Cell, Rows};
use serde::{Deserialize, Serialize};

/// For each node, the earlier nodes that it matches. Nodes are numbered by place in a given order.
#[derive(Serialize, Deserialize)]
pub(super) struct Overlaps {
    /// For each node of the other layer and each set, the places of those whose state is in the set.
    holders: Rows<u32>,
    /// For each place, the stretches of `holders` that hold its earlier matches.
    stretches: Rows<(u32, u32)>,
}

impl Overlaps {
    pub fn new(cells: &Rows<Cell>, others: usize, order: &[u32], matching: &Matching) -> Self {
        let (sets, set_of) = (matching.sets.len(), &matching.set_of_state());
        let held = |node: u32| {
            cells[node as usize]
                .iter()
                .filter_map(move |cell| Some((cell.node() * sets, set_of[cell.state()]?)))
        };
        let entries = order.iter().zip(0..).flat_map(|(&node, place)| {
            held(node).map(move |(first, set)| ((first + set) as u32, place))
        });
        let holders = Rows::group(others * sets, entries);
        let (mut earlier, mut stretches) = (vec![0; holders.len()], Rows::default());
        for &node in order {
            let lists = held(node).map(|(first, set)| first + matching.partner(set));
            stretches.push(
                lists
                    .filter(|&list| earlier[list] > 0)
                    .map(|list| (holders.span(list).start as u32, earlier[list])),
            );
            held(node).for_each(|(first, set)| earlier[first + set] += 1);
        }
        Self { holders, stretches }
    }

    /// The number of matches between this place and earlier ones.
    pub fn matches(&self, place: usize) -> u64 {
        self.stretches[place].iter().map(|&(_, length)| u64::from(length)).sum()
    }

    /// For each list that this place matches, where it starts among all, and its earlier places.
    pub fn earlier(&self, place: usize) -> impl Iterator<Item = (usize, &[u32])> {
        self.stretches[place].iter().map(|&(start, length)| {
            (start as usize, &self.holders.values()[start as usize..][..length as usize])
        })
    }

    /// Lists `(earlier place, overlap)` for each overlap above zero. `counts` has a zero for each
    /// place, and is left so.
    pub fn list(&self, place: usize, counts: &mut [u32], out: &mut Vec<(u32, u32)>) {
        for (_, list) in self.earlier(place) {
            list.iter().for_each(|&other| counts[other as usize] += 1);
        }
        out.resize(self.matches(place).min(place as u64) as usize + 1, (0, 0));
        let mut found = 0;
        if self.matches(place) > place as u64 / 2 {
            for other in 0..place as u32 {
                found += take(other, counts, &mut out[found]);
            }
        } else {
            for (_, list) in self.earlier(place) {
                for &other in list {
                    found += take(other, counts, &mut out[found]);
                }
            }
        }
        out.truncate(found);
    }
}

/// Moves a place's count into `slot`, and gives 1 if it was above zero. Writing always, and
/// advancing by the test, avoids a branch that cannot be predicted.
#[inline(always)]
fn take(other: u32, counts: &mut [u32], slot: &mut (u32, u32)) -> usize {
    let count = std::mem::take(&mut counts[other as usize]);
    *slot = (other, count);
    usize::from(count > 0)
}
