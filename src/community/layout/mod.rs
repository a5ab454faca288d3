//! Places each community in a disc of its own, with linked nodes and linked discs near each other.

mod discs;
mod sunflower;

use super::{Graph, Partition};
use crate::network::{Renumbering, Rows};
use crate::random::Random;
use discs::Disc;
use serde::{Deserialize, Serialize};

type Point = [f64; 2];

/// Rounds of moving each node towards its neighbours. The last few each end on a sunflower's places.
const ROUNDS: usize = 40;
const SNAPPED_ROUNDS: usize = 6;
/// The pull of a link to another community, against 1 for a link inside.
const OUTWARD_PULL: f64 = 0.6;
/// How far a typical lean moves a node, in radii of its disc.
const LEAN_PULL: f64 = 3.0;

/// A position for each node that is drawn, within the square from -1 to 1.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Layout(Vec<Option<[f32; 2]>>);

impl Layout {
    /// Lays out a graph, in a few dozen passes over its links.
    ///
    /// `leanings` say how near each node is to each of the first communities: members lie on the side
    /// that faces the one they lean to. `outsiders` are other nodes, nearest first, each after the
    /// community that it goes with. They surround its disc, and those of community 0 get their own.
    pub fn new(
        graph: &Graph,
        partition: &Partition,
        leanings: &[Vec<f32>],
        outsiders: &[(u32, u32)],
        seed: u32,
    ) -> Self {
        let (mut members, mut community) =
            (partition.members().clone(), partition.of_node().to_vec());
        let outsiders = Rows::group(members.len() + 1, outsiders.iter().copied());
        if !outsiders[0].is_empty() {
            members.push(outsiders[0].iter().copied());
            outsiders[0].iter().for_each(|&node| community[node as usize] = members.len() as u32);
        }
        let (discs, mut random) = (discs::pack(graph, &members, &community), Random::new(seed, 0));
        let mut points: Vec<Point> =
            (0..graph.nodes()).map(|_| [random.unit() - 0.5, random.unit() - 0.5]).collect();
        for (index, disc) in discs.iter().enumerate() {
            let nodes = &members[index];
            let inside = |arc: &&(u32, f32)| community[arc.0 as usize] as usize == index + 1;
            let arcs = |node: u32| graph.neighbours(node as usize).iter();
            let inner: Rows<(u32, f32)> =
                nodes.iter().map(|&node| arcs(node).filter(inside).copied()).collect();
            let pull = |&node: &u32| {
                sum(arcs(node).filter(|arc| !inside(arc)).map(|&(other, weight)| {
                    let direction = disc.towards(&discs[community[other as usize] as usize - 1]);
                    direction.map(|part| part * f64::from(weight) * OUTWARD_PULL)
                }))
            };
            relax(nodes, &inner, &nodes.iter().map(pull).collect::<Vec<_>>(), &mut points);
            face(nodes, &leans(nodes, index, &discs, leanings), &mut points);
            for &node in nodes {
                points[node as usize] = [0, 1]
                    .map(|axis| disc.centre[axis] + disc.radius * points[node as usize][axis]);
            }
        }
        for (index, disc) in discs.iter().enumerate().take(outsiders.len() - 1) {
            let nodes = &outsiders[index + 1];
            for (rank, &node) in nodes.iter().enumerate() {
                points[node as usize] = disc.halo(rank, nodes.len());
                community[node as usize] = index as u32 + 1;
            }
        }
        let (middle, half) = Disc::frame(&discs);
        let place = |(point, &community): (&Point, &u32)| {
            (community > 0).then(|| [0, 1].map(|axis| ((point[axis] - middle[axis]) / half) as f32))
        };
        Self(points.iter().zip(&community).map(place).collect())
    }

    /// A node's position, unless it is not drawn.
    pub fn position(&self, node: usize) -> Option<[f32; 2]> {
        self.0[node]
    }

    /// The same with the nodes in another order.
    pub(crate) fn renumbered(&self, order: &Renumbering) -> Self {
        Self(order.apply(&self.0))
    }
}

/// Places one community's nodes in the unit disc.
fn relax(nodes: &[u32], arcs: &Rows<(u32, f32)>, pulls: &[Point], points: &mut [Point]) {
    let sunflower = sunflower::Sunflower::new(nodes.len());
    for round in 0..ROUNDS {
        let drawn = |at: usize| {
            let ([mut x, mut y], own) = (pulls[at], points[nodes[at] as usize]);
            let mut total = (x * x + y * y).sqrt() + 1e-9;
            for &(other, weight) in &arcs[at] {
                let (weight, point) = (f64::from(weight), points[other as usize]);
                (x, y, total) = (x + weight * point[0], y + weight * point[1], total + weight);
            }
            [0.7 * x / total + 0.3 * own[0], 0.7 * y / total + 0.3 * own[1]]
        };
        let mut moved: Vec<Point> = (0..nodes.len()).map(drawn).collect();
        sunflower::whiten(&mut moved);
        // Snapping now and then stops a few loosely tied nodes from taking over an axis.
        if round % 8 == 7 || round + SNAPPED_ROUNDS >= ROUNDS {
            sunflower.snap(&mut moved);
        }
        nodes.iter().zip(moved).for_each(|(&node, point)| points[node as usize] = point);
    }
}

/// For each member of the disc at `own`, the sum of the directions to the other discs, each by how
/// much more than its fellows it leans there.
fn leans(nodes: &[u32], own: usize, discs: &[Disc], leanings: &[Vec<f32>]) -> Vec<Point> {
    let mut leans = vec![[0.0; 2]; nodes.len()];
    for (other, leaning) in leanings.iter().enumerate().filter(|&(other, _)| other != own) {
        let values = || nodes.iter().map(|&node| f64::from(leaning[node as usize]));
        let (mean, direction) =
            (values().sum::<f64>() / nodes.len() as f64, discs[own].towards(&discs[other]));
        for (lean, value) in leans.iter_mut().zip(values()) {
            *lean = [0, 1].map(|axis| lean[axis] + (value - mean) * direction[axis]);
        }
    }
    leans
}

/// Places a community's nodes again, mainly by their leans, and by their links where those say nothing.
fn face(nodes: &[u32], leans: &[Point], points: &mut [Point]) {
    let moment = |a: usize, b: usize| leans.iter().map(|lean| lean[a] * lean[b]).sum::<f64>();
    let (total, [xx, xy, yy]) =
        (moment(0, 0) + moment(1, 1), [moment(0, 0), moment(0, 1), moment(1, 1)]);
    if total < 1e-12 {
        return;
    }
    // Turned so that the leans vary most along the first axis, which snapping then keeps in order.
    let (sin, cos) = libm::sincos(libm::atan2(2.0 * xy, xx - yy) / 2.0);
    let scale = LEAN_PULL * (nodes.len() as f64 / total).sqrt();
    let moved = |(&node, lean): (&u32, &Point)| {
        let [x, y] = [0, 1].map(|axis| points[node as usize][axis] + scale * lean[axis]);
        [cos * x + sin * y, cos * y - sin * x]
    };
    let mut moved: Vec<Point> = nodes.iter().zip(leans).map(moved).collect();
    sunflower::Sunflower::new(nodes.len()).snap(&mut moved);
    for (&node, [x, y]) in nodes.iter().zip(moved) {
        points[node as usize] = [cos * x - sin * y, sin * x + cos * y];
    }
}

fn sum(points: impl Iterator<Item = Point>) -> Point {
    points.fold([0.0; 2], |sum, point| [sum[0] + point[0], sum[1] + point[1]])
}
