//! Places each community in a disc of its own, with linked nodes and linked discs near each other.

mod discs;
mod spread;

use super::{Graph, Partition};
use crate::random::Random;
use discs::Disc;
use serde::{Deserialize, Serialize};

type Point = [f64; 2];

/// Rounds of moving each node towards its neighbours. The last few each end on the discs' seats.
const ROUNDS: usize = 40;
const SEATED_ROUNDS: usize = 6;
/// The pull of a link to another community, against 1 for a link inside.
const OUTWARD_PULL: f64 = 0.6;

/// A position for each linked node, within the square from -1 to 1.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Layout(Vec<Option<[f32; 2]>>);

impl Layout {
    /// Lays out a graph, in a few dozen passes over its links. `loose` nodes have no link, but get a disc too.
    pub fn new(graph: &Graph, partition: &Partition, loose: &[u32], seed: u32) -> Self {
        let (mut members, mut community) =
            (partition.members().clone(), partition.of_node().to_vec());
        if !loose.is_empty() {
            members.push(loose.iter().copied());
            loose.iter().for_each(|&node| community[node as usize] = members.len() as u32);
        }
        let (discs, mut random) = (discs::pack(graph, &members, &community), Random::new(seed, 0));
        let mut points: Vec<Point> =
            (0..graph.nodes()).map(|_| [random.unit() - 0.5, random.unit() - 0.5]).collect();
        for (index, disc) in discs.iter().enumerate() {
            let nodes = &members[index];
            let inside =
                |node: u32, other: &&u32| community[**other as usize] == community[node as usize];
            let inner: Vec<Vec<u32>> = nodes
                .iter()
                .map(|&node| {
                    graph
                        .neighbours(node as usize)
                        .iter()
                        .filter(|other| inside(node, other))
                        .copied()
                        .collect()
                })
                .collect();
            let pull = |&node: &u32| {
                let outside =
                    graph.neighbours(node as usize).iter().filter(|other| !inside(node, other));
                sum(outside
                    .map(|&other| disc.towards(&discs[community[other as usize] as usize - 1])))
                .map(|pull| pull * OUTWARD_PULL)
            };
            settle(nodes, &inner, &nodes.iter().map(pull).collect::<Vec<_>>(), &mut points);
            for &node in nodes {
                points[node as usize] = [0, 1]
                    .map(|axis| disc.centre[axis] + disc.radius * points[node as usize][axis]);
            }
        }
        let (middle, half) = Disc::frame(&discs);
        let place = |(point, &community): (&Point, &u32)| {
            (community > 0).then(|| [0, 1].map(|axis| ((point[axis] - middle[axis]) / half) as f32))
        };
        Self(points.iter().zip(&community).map(place).collect())
    }

    /// A node's position, unless it had no link.
    pub fn position(&self, node: usize) -> Option<[f32; 2]> {
        self.0[node]
    }
}

/// Places one community's nodes in the unit disc.
#[inline(never)]
fn settle(nodes: &[u32], neighbours: &[Vec<u32>], pulls: &[Point], points: &mut [Point]) {
    let seats = spread::Seats::new(nodes.len());
    for round in 0..ROUNDS {
        let drawn = |((&node, neighbours), pull): ((&u32, &Vec<u32>), &Point)| {
            let (total, own) = (
                sum(neighbours.iter().map(|&other| points[other as usize])),
                points[node as usize],
            );
            let weight = neighbours.len() as f64 + libm::hypot(pull[0], pull[1]) + 1e-9;
            [0, 1].map(|axis| 0.7 * (total[axis] + pull[axis]) / weight + 0.3 * own[axis])
        };
        let mut moved: Vec<Point> = nodes.iter().zip(neighbours).zip(pulls).map(drawn).collect();
        spread::whiten(&mut moved);
        // Seating now and then stops a few loosely tied nodes from taking over an axis.
        if round % 8 == 7 || round + SEATED_ROUNDS >= ROUNDS {
            seats.take(&mut moved);
        }
        nodes.iter().zip(moved).for_each(|(&node, point)| points[node as usize] = point);
    }
}

fn sum(points: impl Iterator<Item = Point>) -> Point {
    points.fold([0.0; 2], |sum, point| [sum[0] + point[0], sum[1] + point[1]])
}
