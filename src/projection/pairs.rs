//! Pairs' trials from the model's rows, which are kept from one pair to the next.

use super::matching::{Matching, Pair};
use crate::model::{CellMatrix, PackedColumns};
use crate::simd::Lanes;

/// The trials of one pair of classes after another.
pub(super) struct Pairs<'a> {
    matrix: &'a CellMatrix,
    matching: &'a Matching,
    packed: PackedColumns,
    /// Rows already computed, with their classes: one for the first of a pair, then a tile of seconds.
    rows: Vec<(usize, Vec<Lanes>)>,
}

impl<'a> Pairs<'a> {
    pub fn new(
        matrix: &'a CellMatrix,
        matching: &'a Matching,
        packed: PackedColumns,
        tile: usize,
    ) -> Self {
        Self { matrix, matching, packed, rows: vec![(usize::MAX, Vec::new()); 1 + tile] }
    }

    pub fn of(&mut self, [first, second]: [usize; 2]) -> Pair<'_> {
        let CellMatrix { layer, multipliers, mask, .. } = self.matrix;
        if let Some(mask) = mask {
            let mut shared = Vec::new();
            mask.for_each_shared([first, second], |at, _| shared.push(mask.values()[at].node()));
            self.packed.choose(multipliers, layer.other(), shared.into_iter());
        }
        let slot = 1 + second % (self.rows.len() - 1);
        for (slot, class) in [(0, first), (slot, second)] {
            let (held, row) = &mut self.rows[slot];
            if std::mem::replace(held, class) != class || mask.is_some() {
                multipliers.fill(
                    multipliers.of(*layer, class),
                    &mut self.packed,
                    &self.matching.sets,
                    row,
                );
            }
        }
        Pair {
            matching: self.matching,
            rows: [&self.rows[0].1, &self.rows[slot].1],
            weights: &self.packed.weights,
        }
    }
}
