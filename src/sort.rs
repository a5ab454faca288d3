//! Sorting, in few compiled copies.
//!
//! Each use of the standard sort with a new closure adds several kilobytes to the page's download.

use std::cmp::Ordering;

/// The positions of the keys, from the smallest key to the largest. Equal keys keep their order.
pub(crate) fn order(keys: impl Iterator<Item = f64>) -> std::vec::IntoIter<usize> {
    order_of(keys.collect()).into_iter()
}

fn order_of(keys: Vec<f64>) -> Vec<usize> {
    // Flipping the sign bit, or every bit of a negative number, orders floats as their bits are ordered.
    let bits = |key: f64| key.to_bits() ^ if key.is_sign_negative() { u64::MAX } else { 1 << 63 };
    let mut keyed: Vec<(u64, u32)> = keys.into_iter().map(bits).zip(0..).collect();
    keyed.sort_unstable();
    keyed.iter().map(|&(_, position)| position as usize).collect()
}

/// The values, from the smallest key to the largest. Equal keys keep their order.
pub(crate) fn sorted<T>(
    values: impl IntoIterator<Item = T>,
    mut key: impl FnMut(&T) -> f64,
) -> Vec<T> {
    sorted_by(values.into_iter().map(Some).collect(), &mut key)
}

fn sorted_by<T>(mut values: Vec<Option<T>>, key: &mut dyn FnMut(&T) -> f64) -> Vec<T> {
    let order = order(values.iter().flatten().map(key));
    order.filter_map(|position| values[position].take()).collect()
}

/// The `top` values by falling score, earlier ones first among equals, holding few others at a time.
pub(crate) fn highest<T>(
    values: impl Iterator<Item = T>,
    top: usize,
    score: impl Fn(&T) -> f64,
) -> Vec<T> {
    let (mut kept, mut floor) = (Vec::new(), f64::NEG_INFINITY);
    let cut = |kept: Vec<T>| {
        let mut kept = sorted(kept, |value| -score(value));
        kept.truncate(top);
        kept
    };
    for value in values {
        if score(&value) > floor {
            kept.push(value);
        }
        if kept.len() / 2 > top {
            kept = cut(kept);
            floor = kept.last().map_or(f64::INFINITY, &score);
        }
    }
    cut(kept)
}

/// The positions below `count`, in the order that `compare` gives. Equal ones keep their order.
pub(crate) fn order_by(
    count: usize,
    compare: &dyn Fn(usize, usize) -> Ordering,
) -> std::vec::IntoIter<usize> {
    let mut positions: Vec<usize> = (0..count).collect();
    positions.sort_unstable_by(|&a, &b| compare(a, b).then(a.cmp(&b)));
    positions.into_iter()
}
