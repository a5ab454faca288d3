//! Sorting with one copy of the code. Each type that is sorted adds kilobytes to the wasm.

use std::cmp::Ordering;

#[inline(never)]
fn sort_positions(positions: &mut [usize], compare: &dyn Fn(usize, usize) -> Ordering) {
    positions.sort_unstable_by(|&a, &b| compare(a, b).then(a.cmp(&b)));
}

/// Sorts by a key, and keeps the order of equals.
pub fn sort_by_key<T: Clone, K: PartialOrd>(all: &mut [T], key: impl Fn(&T) -> K) {
    let (keys, old): (Vec<K>, _) = (all.iter().map(key).collect(), all.to_vec());
    let mut positions: Vec<usize> = (0..all.len()).collect();
    sort_positions(&mut positions, &|a, b| {
        keys[a].partial_cmp(&keys[b]).unwrap_or(Ordering::Equal)
    });
    all.iter_mut().zip(positions).for_each(|(slot, at)| slot.clone_from(&old[at]));
}
