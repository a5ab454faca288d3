//! One disc for each community, its area in proportion to its size.

use super::{Graph, Point, sum};
use crate::network::Rows;
use std::f64::consts::TAU;

/// The largest discs are placed one by one. The rest go in rings around them.
const PLACED_WITH_CARE: usize = 150;
/// The directions tried around each disc already placed.
const DIRECTIONS: usize = 24;
/// How much wider than tall the picture tends to be.
const ASPECT: f64 = 1.15;

#[derive(Clone, Copy)]
pub(super) struct Disc {
    pub centre: Point,
    pub radius: f64,
}

impl Disc {
    /// The radius with the clear space around it.
    fn reach(&self) -> f64 {
        1.16 * self.radius + 0.7
    }

    fn distance(&self, point: Point) -> f64 {
        let [x, y] = [point[0] - self.centre[0], point[1] - self.centre[1]];
        (x * x + y * y).sqrt()
    }

    /// The unit vector towards another disc.
    pub fn towards(&self, other: &Self) -> Point {
        [0, 1].map(|axis| (other.centre[axis] - self.centre[axis]) / self.distance(other.centre))
    }

    /// The place of one of `count` nodes in the clear space around the disc, the first nearest.
    pub fn halo(&self, rank: usize, count: usize) -> Point {
        let (inner, outer) = (self.radius + 0.3, self.reach() - 0.1);
        let radius = inner + (outer - inner) * (rank as f64 + 0.5) / count as f64;
        let (sin, cos) = libm::sincos(TAU * super::sunflower::GOLDEN_TURN * rank as f64);
        [self.centre[0] + radius * cos, self.centre[1] + radius * sin]
    }

    /// The middle and half the side of the smallest square around the discs.
    pub fn frame(discs: &[Self]) -> (Point, f64) {
        let edge = |axis: usize, side: f64| {
            discs.iter().map(|disc| side * disc.centre[axis] + disc.reach()).fold(0.0, f64::max)
        };
        let [x, y] = [0, 1].map(|axis| (edge(axis, 1.0), edge(axis, -1.0)));
        ([(x.0 - x.1) / 2.0, (y.0 - y.1) / 2.0], (x.0 + x.1).max(y.0 + y.1) / 2.0)
    }
}

pub(super) fn pack(graph: &Graph, members: &Rows<u32>, community: &[u32]) -> Vec<Disc> {
    let mut discs: Vec<Disc> = (0..members.len())
        .map(|at| Disc { centre: [0.0; 2], radius: (members[at].len() as f64).sqrt() })
        .collect();
    let careful = discs.len().min(PLACED_WITH_CARE);
    for next in 1..careful {
        let mut links = vec![0.0; next];
        for &(other, weight) in
            members[next].iter().flat_map(|&node| graph.neighbours(node as usize))
        {
            links
                .get_mut(community[other as usize] as usize - 1)
                .into_iter()
                .for_each(|links| *links += f64::from(weight));
        }
        discs[next].centre = best_place(&discs[..next], discs[next].reach(), &links);
        balance(&mut discs[..=next]);
    }
    let (placed, rest) = discs.split_at_mut(careful);
    encircle(
        placed.iter().map(|disc| disc.distance([0.0; 2]) + disc.reach()).fold(0.0, f64::max),
        rest,
    );
    discs
}

/// Moves the discs so that their centre of area is the origin.
fn balance(discs: &mut [Disc]) {
    let area: f64 = discs.iter().map(|disc| disc.radius * disc.radius).sum();
    let middle = sum(discs
        .iter()
        .map(|disc| disc.centre.map(|value| value * disc.radius * disc.radius / area)));
    discs
        .iter_mut()
        .for_each(|disc| disc.centre = [0, 1].map(|axis| disc.centre[axis] - middle[axis]));
}

/// The free place, touching some disc, that is nearest to the linked discs and to the middle.
fn best_place(placed: &[Disc], reach: f64, links: &[f64]) -> Point {
    let turns: [_; DIRECTIONS] =
        std::array::from_fn(|k| libm::sincos(TAU * k as f64 / DIRECTIONS as f64));
    let total = links.iter().sum::<f64>().max(1.0);
    let mut best = ([0.0; 2], f64::INFINITY);
    for (disc, (sin, cos)) in placed.iter().flat_map(|disc| turns.map(|turn| (disc, turn))) {
        let gap = disc.reach() + reach + 1e-6;
        let [x, y] = [disc.centre[0] + gap * cos, disc.centre[1] + gap * sin];
        let off_centre = (x * x / (ASPECT * ASPECT) + y * y).sqrt();
        if off_centre >= best.1
            || placed.iter().any(|other| other.distance([x, y]) < other.reach() + reach)
        {
            continue;
        }
        let cost = off_centre
            + placed
                .iter()
                .zip(links)
                .map(|(other, links)| links / total * other.distance([x, y]))
                .sum::<f64>();
        if cost < best.1 {
            best = ([x, y], cost);
        }
    }
    best.0
}

/// Places discs of falling size in rings, from the radius `inner` outwards.
fn encircle(mut inner: f64, mut discs: &mut [Disc]) {
    while let Some(reach) = discs.iter().map(Disc::reach).reduce(f64::max) {
        let radius = inner + reach;
        let room = (TAU / 2.0 / libm::asin(reach / radius)) as usize;
        let ring = discs
            .split_off_mut(..room.min(discs.len()))
            .expect("the ring is no longer than the list");
        let step = TAU / ring.len() as f64;
        for (k, disc) in ring.iter_mut().enumerate() {
            let (sin, cos) = libm::sincos(step * k as f64);
            disc.centre = [radius * cos, radius * sin];
        }
        inner = radius + reach;
    }
}
