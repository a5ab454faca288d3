//! Spreads points evenly over the unit disc, keeping their arrangement.

use super::{Point, sum};

/// The turn between a sunflower's seeds.
pub(super) const GOLDEN_TURN: f64 = 0.381_966_011_25;

/// Evenly spaced places in the unit disc, like a sunflower's seeds.
pub(super) struct Sunflower(Vec<(Point, usize)>);

impl Sunflower {
    pub fn new(count: usize) -> Self {
        let place = |k: usize| {
            // A few nodes look best on a ring.
            let (radius, turn) = if count <= 6 {
                (0.7, 1.0 / count as f64)
            } else {
                (((k as f64 + 0.5) / count as f64).sqrt(), GOLDEN_TURN)
            };
            let (sin, cos) = libm::sincos(std::f64::consts::TAU * turn * k as f64);
            [radius * cos, radius * sin]
        };
        Self(in_tree_order((0..count).map(place)))
    }

    /// Moves each point to a place of its own: the one with the same rank in a k-d tree.
    pub fn snap(&self, points: &mut [Point]) {
        for ((_, index), (place, _)) in
            in_tree_order(points.iter().copied()).into_iter().zip(&self.0)
        {
            points[index] = *place;
        }
    }
}

fn in_tree_order(points: impl Iterator<Item = Point>) -> Vec<(Point, usize)> {
    fn halve(points: &mut [(Point, usize)], axis: usize) {
        if points.len() > 1 {
            let middle = points.len() / 2;
            points.select_nth_unstable_by(middle, |a, b| {
                a.0[axis].total_cmp(&b.0[axis]).then(a.1.cmp(&b.1))
            });
            let (low, high) = points.split_at_mut(middle);
            halve(low, 1 - axis);
            halve(high, 1 - axis);
        }
    }
    let mut points: Vec<_> = points.zip(0..).collect();
    halve(&mut points, 0);
    points
}

/// Gives the points the mean and covariance of the unit disc, without turning them.
pub(super) fn whiten(points: &mut [Point]) {
    let count = points.len() as f64;
    let mean = sum(points.iter().copied()).map(|sum| sum / count);
    points.iter_mut().for_each(|point| *point = [point[0] - mean[0], point[1] - mean[1]]);
    let moment =
        |a: usize, b: usize| points.iter().map(|point| point[a] * point[b]).sum::<f64>() / count;
    let (xx, xy, yy) = (moment(0, 0), moment(0, 1), moment(1, 1));
    let ridge = 1e-6 * (xx + yy) + 1e-30;
    let (xx, yy) = (xx + ridge, yy + ridge);
    // The inverse square root of a 2 by 2 matrix, in closed form.
    let root = (xx * yy - xy * xy).sqrt();
    let scale = 0.5 / (root * (xx + yy + 2.0 * root).sqrt());
    for point in points {
        let [x, y] = *point;
        *point = [scale * ((yy + root) * x - xy * y), scale * ((xx + root) * y - xy * x)];
    }
}
