//! The Leiden method, and Louvain as the same without refinement.
//!
//! Nodes move to the neighbouring community that gains most modularity. Leiden then refines each
//! community into well-connected parts. The parts become the nodes of a smaller graph, and so on.

use super::{Algorithm, Graph};
use crate::network::Rows;
use crate::random::Random;
use std::collections::VecDeque;
use std::sync::Arc;

/// Leiden starts again from its own result until that stops changing, or this many times.
const MOST_ROUNDS: usize = 4;

/// Each node's community, as a number below the number of nodes.
pub(super) fn communities(
    graph: &Graph,
    algorithm: Algorithm,
    resolution: f64,
    random: &mut Random,
) -> Vec<u32> {
    let base = Aggregate::new(graph, resolution);
    let mut community = singletons(graph.nodes());
    if algorithm == Algorithm::Louvain {
        return base.improve(community, algorithm, random);
    }
    for _ in 0..MOST_ROUNDS {
        let before = community.clone();
        community = base.improve(community, algorithm, random);
        if community == before {
            break;
        }
    }
    connected_parts(graph, &community)
}

/// A graph whose nodes stand for groups of the original's.
struct Aggregate {
    /// Neighbours, with the weight of the links to each.
    arcs: Arc<Rows<(u32, f32)>>,
    /// Each node's strength in the original graph.
    strengths: Vec<f64>,
    /// The weight that chance gives two groups, over the product of their strengths.
    null_weight: f64,
}

impl Aggregate {
    fn new(graph: &Graph, resolution: f64) -> Self {
        let strengths: Vec<f64> = (0..graph.nodes()).map(|node| graph.strength(node)).collect();
        let null_weight = resolution / strengths.iter().sum::<f64>().max(f64::MIN_POSITIVE);
        Self { arcs: graph.0.clone(), strengths, null_weight }
    }

    fn improve(
        &self,
        mut community: Vec<u32>,
        algorithm: Algorithm,
        random: &mut Random,
    ) -> Vec<u32> {
        self.move_nodes(&mut community, random);
        let (nodes, count) = (community.len(), renumber(&mut community));
        if count == nodes {
            return community;
        }
        let refined = (algorithm == Algorithm::Leiden).then(|| self.refine(&community, random));
        let mut parts = refined
            .filter(|parts| *parts != singletons(nodes))
            .unwrap_or_else(|| community.clone());
        let mut start = vec![0; renumber(&mut parts)];
        parts.iter().zip(&community).for_each(|(&part, &own)| start[part as usize] = own);
        let coarse = self.aggregated(&parts, start.len()).improve(start, algorithm, random);
        let mut community: Vec<u32> = parts.iter().map(|&part| coarse[part as usize]).collect();
        renumber(&mut community);
        community
    }

    /// Moves nodes until none gains. A node is revisited only when a neighbour has moved.
    fn move_nodes(&self, community: &mut [u32], random: &mut Random) {
        let mut totals = self.totals(community);
        let mut empty: Vec<u32> =
            (0..totals.len() as u32).filter(|&group| totals[group as usize] == 0.0).collect();
        let mut queue = VecDeque::from(random.permutation(community.len()));
        let (mut queued, mut neighbours) =
            (vec![true; community.len()], NeighbourWeights::new(community.len()));
        while let Some(node) = queue.pop_front().map(|node| node as usize) {
            queued[node] = false;
            let (own, strength) = (community[node], self.strengths[node]);
            if strength == 0.0 {
                continue;
            }
            totals[own as usize] -= strength;
            self.arcs[node]
                .iter()
                .for_each(|&(other, weight)| neighbours.add(community[other as usize], weight));
            let gain = |group: u32, weight: f64| {
                weight - self.null_weight * strength * totals[group as usize]
            };
            let mut best =
                (own, gain(own, neighbours.weight[own as usize]) + 1e-9 + 1e-13 * strength);
            neighbours.drain(|group, weight| best = better(best, (group, gain(group, weight))));
            let target = if best.1 < 0.0 { empty.pop().unwrap_or(own) } else { best.0 };
            totals[target as usize] += strength;
            if target == own {
                continue;
            }
            community[node] = target;
            empty.extend((totals[own as usize] == 0.0).then_some(own));
            for &(other, _) in &self.arcs[node] {
                if community[other as usize] != target
                    && !std::mem::replace(&mut queued[other as usize], true)
                {
                    queue.push_back(other);
                }
            }
        }
    }

    /// Grows parts inside each community, joining only what is well connected to the rest of it.
    fn refine(&self, community: &[u32], random: &mut Random) -> Vec<u32> {
        let (nodes, whole) = (community.len(), self.totals(community));
        let (mut parts, mut totals, mut neighbours) =
            (singletons(nodes), self.strengths.clone(), NeighbourWeights::new(nodes));
        let mut outward = vec![0.0; nodes];
        for (node, sum) in outward.iter_mut().enumerate() {
            // A product in place of a branch, which could not be predicted.
            for &(other, weight) in &self.arcs[node] {
                *sum += f64::from(
                    weight * f32::from(u8::from(community[other as usize] == community[node])),
                );
            }
        }
        for node in random.permutation(nodes).into_iter().map(|node| node as usize) {
            let (strength, whole) = (self.strengths[node], whole[community[node] as usize]);
            let well_connected = |part: usize| {
                outward[part] >= self.null_weight * totals[part] * (whole - totals[part])
            };
            if totals[node] != strength || !well_connected(node) {
                continue;
            }
            for &(other, weight) in &self.arcs[node] {
                if community[other as usize] == community[node] {
                    neighbours.add(parts[other as usize], weight);
                }
            }
            let mut best = ((node, 0.0), 0.0);
            neighbours.drain(|part, weight| {
                let (part, gain) =
                    (part as usize, weight - self.null_weight * strength * totals[part as usize]);
                if gain > best.1 && well_connected(part) {
                    best = ((part, weight), gain);
                }
            });
            let (part, weight) = best.0;
            if part != node {
                parts[node] = part as u32;
                totals[part] += strength;
                outward[part] += outward[node] - 2.0 * weight;
            }
        }
        parts
    }

    fn aggregated(&self, parts: &[u32], count: usize) -> Self {
        let members = Rows::group(count, parts.iter().copied().zip(0u32..));
        let (mut arcs, mut row, mut neighbours) =
            (Rows::default(), Vec::new(), NeighbourWeights::new(count));
        for part in 0..count {
            for &node in &members[part] {
                self.arcs[node as usize]
                    .iter()
                    .for_each(|&(other, weight)| neighbours.add(parts[other as usize], weight));
            }
            neighbours.drain(|other, weight| {
                row.extend((other as usize != part).then_some((other, weight as f32)))
            });
            arcs.push(row.drain(..));
        }
        Self {
            arcs: Arc::new(arcs),
            strengths: self.totals(parts)[..count].to_vec(),
            null_weight: self.null_weight,
        }
    }

    /// Each group's strength.
    fn totals(&self, groups: &[u32]) -> Vec<f64> {
        let mut totals = vec![0.0; groups.len()];
        groups
            .iter()
            .zip(&self.strengths)
            .for_each(|(&group, strength)| totals[group as usize] += strength);
        totals
    }
}

/// The weight to each group, cleared at the cost of the groups touched.
struct NeighbourWeights {
    weight: Vec<f64>,
    touched: Vec<u32>,
}

impl NeighbourWeights {
    fn new(groups: usize) -> Self {
        Self { weight: vec![0.0; groups], touched: Vec::new() }
    }

    #[inline(always)]
    fn add(&mut self, group: u32, weight: f32) {
        let sum = &mut self.weight[group as usize];
        if *sum == 0.0 {
            self.touched.push(group);
        }
        *sum += f64::from(weight);
    }

    fn drain(&mut self, mut visit: impl FnMut(u32, f64)) {
        self.touched
            .drain(..)
            .for_each(|group| visit(group, std::mem::take(&mut self.weight[group as usize])));
    }
}

fn better<T>(best: (T, f64), other: (T, f64)) -> (T, f64) {
    if other.1 > best.1 { other } else { best }
}

fn singletons(nodes: usize) -> Vec<u32> {
    (0..nodes as u32).collect()
}

/// Numbers the groups from 0 in order of appearance, and counts them.
fn renumber(groups: &mut [u32]) -> usize {
    let (mut numbers, mut count) = (vec![None; groups.len()], 0);
    for group in groups {
        *group = *numbers[*group as usize].get_or_insert_with(|| {
            count += 1;
            count - 1
        });
    }
    count as usize
}

/// Splits any community that has fallen apart, which can only raise modularity.
fn connected_parts(graph: &Graph, community: &[u32]) -> Vec<u32> {
    let (mut parts, mut stack) = (singletons(graph.nodes()), Vec::new());
    for root in 0..graph.nodes() as u32 {
        stack.extend((parts[root as usize] == root).then_some(root));
        while let Some(node) = stack.pop() {
            for &(other, _) in graph.neighbours(node as usize) {
                if community[other as usize] == community[root as usize]
                    && parts[other as usize] > root
                {
                    parts[other as usize] = root;
                    stack.push(other);
                }
            }
        }
    }
    parts
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Whether a search from `start` leaves a community in pieces, before any repair.
    fn falls_apart(graph: &Graph, start: Vec<u32>, algorithm: Algorithm, seed: u32) -> bool {
        let mut found =
            Aggregate::new(graph, 1.0).improve(start, algorithm, &mut Random::new(seed, 0));
        renumber(&mut connected_parts(graph, &found)) > renumber(&mut found)
    }

    #[test]
    fn refinement_parts_what_a_departed_bridge_has_left_together() {
        // Ten triangles, of which the first two share a community. No single node gains by leaving it.
        let sides = (0..30).map(|node| [node, node / 3 * 3 + (node + 1) % 3]);
        let (graph, start) =
            (Graph::new(30, sides), || (0..30).map(|node| (node / 3).max(1)).collect());
        assert!(falls_apart(&graph, start(), Algorithm::Louvain, 1));
        assert!(!falls_apart(&graph, start(), Algorithm::Leiden, 1));
    }

    #[test]
    fn sparse_graphs_need_no_repair() {
        for seed in 0..50 {
            let mut random = Random::new(seed, 1);
            let earlier = (2..600)
                .flat_map(|node| [node; 2])
                .map(|node| [random.below(node) as u32, node as u32]);
            let pairs: std::collections::BTreeSet<_> = earlier.collect();
            assert!(!falls_apart(
                &Graph::new(600, pairs.iter().copied()),
                singletons(600),
                Algorithm::Leiden,
                seed
            ));
        }
    }
}
