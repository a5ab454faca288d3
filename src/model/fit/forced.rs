//! Cells that the counts force into or out of a set of states.
//!
//! Their multipliers are infinitely far apart at the optimum. Setting them far apart at the start
//! saves the solvers the walk. This only speeds the fit: what it misses, Newton's method finds.

use super::presolve::MARGIN;
use super::{Problem, Tables};
use crate::network::States;
use crate::sort::order;

/// How many margins to add to each item class, and to each user class.
type Shifts = [Vec<f64>; 2];

pub(super) fn push_apart(problem: &Problem, logs: &mut Tables) {
    let from = |lowest| (lowest..problem.states).collect::<States>();
    let alone =
        (0..problem.states).filter(|&state| state > 0 || problem.states > 2).map(States::only);
    for set in alone.chain((2..problem.states - 1).map(from)) {
        let degrees = problem.counts.each_ref().map(|counts| {
            counts
                .chunks_exact(problem.width)
                .map(|counts| set.iter().map(|state| counts[state]).sum())
                .collect::<Vec<f64>>()
        });
        let shifts = by_degrees(&degrees, [0, 1].map(|side| &problem.classes[side].sizes[..]));
        for (logs, shifts) in logs.iter_mut().zip(shifts) {
            for (logs, shift) in logs.chunks_exact_mut(problem.width).zip(shifts) {
                set.iter().for_each(|state| logs[state] += MARGIN * shift);
            }
        }
    }
}

/// Gale and Ryser: the `k` busiest items hold at most `Σ min(degree, k)` cells, summed over the
/// users. Where they hold just that, they are full on users of degree `k` or more, and the other
/// items are empty on users of degree `k` or less.
fn by_degrees([items, users]: &[Vec<f64>; 2], sizes: [&[f64]; 2]) -> Shifts {
    let sorted =
        |degrees: &[f64]| order(degrees.iter().map(|degree| -degree)).collect::<Vec<usize>>();
    let (item_order, user_order) = (sorted(items), sorted(users));
    let [item_count, user_count] = sizes.map(|sizes| sizes.iter().sum::<f64>());
    let mut shifts = [vec![0.0; items.len()], vec![0.0; users.len()]];
    let (mut k, mut held) = (0.0, 0.0);
    // The users from `light` on have a degree below `k`.
    let (mut light, mut light_cells, mut heavy_users) = (users.len(), 0.0, user_count);
    for (rank, &[last, next]) in
        item_order.array_windows().take_while(|&&[last, _]| items[last] > 0.0).enumerate()
    {
        k += sizes[0][last];
        held += sizes[0][last] * items[last];
        while let Some(&user) = user_order[..light].last().filter(|&&user| users[user] < k) {
            light_cells += sizes[1][user] * users[user];
            heavy_users -= sizes[1][user];
            light -= 1;
        }
        if held < light_cells + k * heavy_users {
            continue;
        }
        // A zero multiplier already covers a node that is full or empty.
        let fills = items[last] < user_count
            && users.iter().any(|&degree| degree >= k && degree < item_count);
        let empties = items[next] > 0.0 && users.iter().any(|&degree| degree > 0.0 && degree <= k);
        if fills || empties {
            item_order[..=rank].iter().for_each(|&item| shifts[0][item] += 2.0);
            shifts[1].iter_mut().zip(users).for_each(|(shift, &degree)| {
                *shift -= f64::from(u8::from(degree < k) + u8::from(degree <= k))
            });
        }
    }
    shifts
}
