//! A sparse network split by sign, and its motifs.

use super::Motifs;
use crate::network::{Cell, Layer, Rows, States};
use std::ops::{AddAssign, Mul};

/// A cell's weight: 1 for a rating, or a probability.
pub(super) trait Weight:
    Copy + Default + AddAssign + Mul<Output = Self> + Into<f64>
{
}

impl Weight for u32 {}
impl Weight for f64 {}

/// For each layer and sign, each node's neighbours, with weights.
pub(super) struct Signed<W>([[Rows<(u32, W)>; 2]; 2]);

impl<W: Weight> Signed<W> {
    /// From each item's positive and negative users.
    pub fn new(by_item: [Rows<(u32, W)>; 2], users: usize) -> Self {
        let by_user = by_item.each_ref().map(|rows| {
            Rows::group(users, rows.entries().map(|(item, (user, weight))| (user, (item, weight))))
        });
        Self([by_item, by_user])
    }

    /// The number of cells that a node has of one sign.
    pub fn degree(&self, layer: Layer, sign: usize, node: usize) -> usize {
        self.0[layer as usize][sign][node].len()
    }

    /// The cost of the walks that pass through this layer's nodes.
    fn cost_through(&self, layer: Layer) -> f64 {
        let nodes = 0..self.0[layer as usize][0].len();
        nodes
            .map(|node| {
                2.0 * self.degree(layer, 0, node) as f64 * self.degree(layer, 1, node) as f64
            })
            .sum()
    }

    /// The cost of [`walks`](Self::walks).
    pub fn cost(&self) -> f64 {
        self.cost_through(Layer::Items).min(self.cost_through(Layer::Users))
    }

    /// For each node of `layer`, the weight of the closed walks of four cells with alternating
    /// signs. One enumeration serves either layer, so it starts from the cheaper.
    pub fn walks(&self, layer: Layer) -> Vec<f64> {
        let start = if self.cost_through(layer.other()) <= self.cost_through(layer) {
            layer
        } else {
            layer.other()
        };
        let mut walks = self.0.each_ref().map(|signs| vec![0.0; signs[0].len()]);
        let mut opposed = vec![W::default(); walks[start as usize].len()];
        (0..opposed.len()).for_each(|node| self.walk(start, node, &mut opposed, &mut walks));
        std::mem::take(&mut walks[layer as usize])
    }

    fn walk(&self, start: Layer, node: usize, opposed: &mut [W], walks: &mut [Vec<f64>; 2]) {
        let ([liked, disliked], [fans, critics]) =
            (&self.0[start as usize], &self.0[start.other() as usize]);
        if disliked[node].is_empty() {
            return;
        }
        let mut cost = 0;
        for &(via, weight) in &liked[node] {
            cost += critics[via as usize].len();
            critics[via as usize]
                .iter()
                .for_each(|&(other, theirs)| opposed[other as usize] += weight * theirs);
        }
        for &(via, weight) in &disliked[node] {
            let mut sum = W::default();
            fans[via as usize]
                .iter()
                .for_each(|&(other, theirs)| sum += theirs * opposed[other as usize]);
            walks[start as usize][node] += (weight * sum).into();
            walks[start.other() as usize][via as usize] += (weight * sum).into();
        }
        if cost > opposed.len() / 16 {
            opposed.fill(W::default());
        } else {
            liked[node]
                .iter()
                .flat_map(|&(via, _)| &critics[via as usize])
                .for_each(|&(other, _)| opposed[other as usize] = W::default());
        }
    }
}

impl Signed<u32> {
    pub fn of_cells(by_item: &Rows<Cell>, users: usize, signs: [States; 2]) -> Self {
        let of_sign = |sign: States| {
            let row = |item: usize| {
                by_item[item]
                    .iter()
                    .filter(move |cell| sign.has(cell.state()))
                    .map(|cell| (cell.node() as u32, 1))
            };
            (0..by_item.len()).map(row).collect()
        };
        Self::new(signs.map(of_sign), users)
    }

    pub fn motifs(&self, layer: Layer) -> Vec<Motifs> {
        let annd = |node: usize, own: usize, theirs: usize| {
            let neighbours = &self.0[layer as usize][own][node];
            let degrees = neighbours
                .iter()
                .map(|&(other, _)| self.degree(layer.other(), theirs, other as usize));
            degrees.sum::<usize>() as f64 / neighbours.len() as f64
        };
        let motifs = |(node, walks)| {
            [annd(node, 0, 0), annd(node, 0, 1), annd(node, 1, 0), annd(node, 1, 1), walks]
        };
        self.walks(layer).into_iter().enumerate().map(motifs).collect()
    }
}
