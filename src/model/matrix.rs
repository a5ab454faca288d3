//! A model's cells, read one row at a time, so that no dense matrix is ever held.

use super::Classes;
use super::multipliers::{Multipliers, PackedColumns};
use crate::network::{Cell, Layer, Rows, States};
use crate::runner::split;
use crate::simd::{Lanes, unpack};
use serde::{Deserialize, Serialize};
use std::{ops::Range, sync::Arc};

/// The classes of one layer as rows, against those of the other as columns.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct CellMatrix {
    pub layer: Layer,
    pub multipliers: Arc<Multipliers>,
    pub row_sizes: Vec<f64>,
    pub column_sizes: Vec<f64>,
    /// Each row's random cells, unless all are. Every class is then one node.
    pub mask: Option<Arc<Rows<Cell>>>,
}

impl CellMatrix {
    pub fn new(
        layer: Layer,
        multipliers: Arc<Multipliers>,
        classes: &[Classes; 2],
        mask: &Option<[Arc<Rows<Cell>>; 2]>,
    ) -> Self {
        let [row_sizes, column_sizes] =
            [layer, layer.other()].map(|layer| classes[layer as usize].sizes.clone());
        Self {
            layer,
            multipliers,
            row_sizes,
            column_sizes,
            mask: mask.as_ref().map(|mask| mask[layer as usize].clone()),
        }
    }

    pub fn rows(&self) -> usize {
        self.row_sizes.len()
    }

    /// The number of random cells in a row.
    pub fn row_len(&self, row: usize) -> usize {
        self.mask.as_ref().map_or(self.column_sizes.len(), |mask| mask[row].len())
    }

    /// Cuts the rows into at most `most` blocks, for work of `cost` on each state of each cell.
    pub fn split(&self, cost: f64, most: usize) -> Vec<Range<usize>> {
        split(
            (0..self.rows()).map(|row| (self.row_len(row) * self.multipliers.width) as f64 * cost),
            most,
        )
    }

    /// Whether a pass over the cells takes much longer than copying the matrix.
    pub fn worth_copying(&self) -> bool {
        self.mask.is_none() && self.rows().min(self.column_sizes.len()) > 300
    }

    pub fn reader(&self) -> MatrixReader<'_> {
        self.reader_of(match self.mask {
            None => PackedColumns::new(
                self.multipliers.values(self.layer.other()),
                &self.column_sizes,
                0.0,
            ),
            Some(_) => PackedColumns::default(),
        })
    }

    /// A reader of other columns than the matrix's own.
    pub fn reader_of(&self, packed: PackedColumns) -> MatrixReader<'_> {
        MatrixReader { matrix: self, packed, row: 0 }
    }
}

/// A position in a [`CellMatrix`].
pub(crate) struct MatrixReader<'a> {
    matrix: &'a CellMatrix,
    pub packed: PackedColumns,
    row: usize,
}

impl<'a> MatrixReader<'a> {
    /// Moves to a row, and gives its multipliers.
    pub fn seek(&mut self, row: usize) -> &'a [f64] {
        let CellMatrix { layer, multipliers, mask, .. } = self.matrix;
        self.row = row;
        if mask.is_some() {
            let columns = self.columns();
            self.packed.choose(multipliers, layer.other(), columns);
        }
        multipliers.of(*layer, row)
    }

    /// Moves to a row, and writes its probabilities as [`Multipliers::fill`] does.
    pub fn fill(&mut self, row: usize, sets: &[States], out: &mut Vec<Lanes>) {
        let x = self.seek(row);
        self.matrix.multipliers.fill(x, &mut self.packed, sets, out);
    }

    /// The classes of the current row's columns.
    pub fn columns(&self) -> impl ExactSizeIterator<Item = usize> + use<'a> {
        let cells = self.matrix.mask.as_ref().map(|mask| &mask[self.row]);
        (0..self.matrix.row_len(self.row)).map(move |at| cells.map_or(at, |cells| cells[at].node()))
    }

    /// Adds values laid out like the packed columns, `width` to a column, to a class-by-`width` table.
    pub fn scatter(&self, values: &[Lanes], width: usize, table: &mut [f64]) {
        let values = unpack(values);
        for (at, class) in self.columns().enumerate() {
            let source = values[at / 2 * 2 * width + at % 2..].iter().step_by(2);
            table[class * width..][..width]
                .iter_mut()
                .zip(source)
                .for_each(|(sum, value)| *sum += value);
        }
    }

    /// Visits `rows`, letting `visit` add to `width` sums for each of a row's columns, laid out
    /// like the packed columns. Gives the class-by-`width` table of those sums.
    pub fn sum_columns(
        mut self,
        rows: Range<usize>,
        width: usize,
        mut visit: impl FnMut(&mut Self, usize, &mut [Lanes]),
    ) -> Vec<f64> {
        let (mut table, mut sums) = (vec![0.0; self.matrix.column_sizes.len() * width], Vec::new());
        for row in rows.clone() {
            sums.resize(self.matrix.row_len(row).div_ceil(2) * width, Lanes::ZERO);
            visit(&mut self, row, &mut sums);
            if self.matrix.mask.is_some() || row + 1 == rows.end {
                self.scatter(&sums, width, &mut table);
                sums.clear();
            }
        }
        table
    }
}

/// Adds `part` to `sums`, which may still be empty.
pub(crate) fn accumulate(sums: &mut Vec<f64>, part: &[f64]) {
    sums.resize(part.len(), 0.0);
    sums.iter_mut().zip(part).for_each(|(sum, value)| *sum += value);
}
