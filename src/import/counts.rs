//! Turns counts into links.

use super::Counts;
use super::collect::Entry;
use super::repeats::Groups;

/// Keeps one entry for each pair that `rule` links. Gives the number of entries that were added to
/// another of their pair.
///
/// With `x` a pair's total, the revealed comparative advantage (Balassa, 1965) is
/// `x * all / (user's total * item's total)`. A total below zero, as from returns, counts as zero.
pub fn link(
    entries: &mut Vec<Entry>,
    count: &dyn Fn(&Entry) -> f64,
    [users, items]: [usize; 2],
    rule: Counts,
) -> u64 {
    let mut totals: Vec<f64> = entries.iter().map(count).collect();
    let mut added = 0;
    for group in Groups::find(entries, users, items).iter() {
        for &later in &group[1..] {
            totals[group[0] as usize] += std::mem::take(&mut totals[later as usize]);
            added += 1;
        }
    }
    let (mut of_user, mut of_item) = (vec![0.0; users], vec![0.0; items]);
    for (entry, total) in entries.iter().zip(&totals) {
        of_user[entry.user as usize] += total.max(0.0);
        of_item[entry.item as usize] += total.max(0.0);
    }
    let all: f64 = of_user.iter().sum();
    let mut totals = totals.into_iter();
    entries.retain(|entry| {
        let total = totals.next().unwrap_or(0.0);
        // Rounding must not lose an advantage of exactly 1.
        let expected = of_user[entry.user as usize] * of_item[entry.item as usize] * (1.0 - 1e-12);
        total > 0.0 && (rule == Counts::Presence || total * all >= expected)
    });
    added
}
