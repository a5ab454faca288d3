//! Rows of varying length in one allocation.

use serde::{Deserialize, Serialize};

/// Compressed sparse rows: row `i` is `values[starts[i]..starts[i + 1]]`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Rows<T> {
    starts: Vec<u32>,
    values: Vec<T>,
}

impl<T> Default for Rows<T> {
    fn default() -> Self {
        Self { starts: vec![0], values: Vec::new() }
    }
}

impl<T: Copy + Default> Rows<T> {
    /// Sorts `(row, value)` pairs into `rows` rows in linear time. Each row keeps their order.
    pub fn group(rows: usize, pairs: impl Iterator<Item = (u32, T)> + Clone) -> Self {
        let mut starts = vec![0u32; rows + 1];
        pairs.clone().for_each(|(row, _)| starts[row as usize + 1] += 1);
        (0..rows).for_each(|row| starts[row + 1] += starts[row]);
        let mut next = starts.clone();
        let mut values = vec![T::default(); starts[rows] as usize];
        pairs.for_each(|(row, value)| {
            values[next[row as usize] as usize] = value;
            next[row as usize] += 1;
        });
        Self { starts, values }
    }

    /// Keeps, in place, only the given `rows`, which ascend, and the values that `keep` accepts.
    pub(crate) fn retain(&mut self, rows: &[usize], mut keep: impl FnMut(usize, &mut T) -> bool) {
        let (mut starts, mut end) = (vec![0], 0);
        for &row in rows {
            for at in self.span(row) {
                let mut value = self.values[at];
                let kept = keep(row, &mut value);
                self.values[end] = value;
                end += usize::from(kept);
            }
            starts.push(end as u32);
        }
        self.values.truncate(end);
        self.starts = starts;
    }

    /// Every `(row, value)`, row by row.
    pub fn entries(&self) -> impl Iterator<Item = (u32, T)> + Clone + '_ {
        let mut row = 0;
        self.values.iter().zip(0..).map(
            #[inline(always)]
            move |(&value, at)| {
                while self.starts[row + 1] <= at {
                    row += 1;
                }
                (row as u32, value)
            },
        )
    }
}

impl<T> Rows<T> {
    /// Appends a row.
    pub fn push(&mut self, row: impl IntoIterator<Item = T>) {
        self.values.extend(row);
        self.starts.push(self.values.len() as u32);
    }

    /// The number of rows.
    pub fn len(&self) -> usize {
        self.starts.len() - 1
    }

    /// Whether there is no row.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The values of all rows, end to end.
    pub fn values(&self) -> &[T] {
        &self.values
    }

    /// Where a row lies in [`values`](Self::values).
    #[inline(always)]
    pub fn span(&self, row: usize) -> std::ops::Range<usize> {
        self.starts[row] as usize..self.starts[row + 1] as usize
    }
}

impl<T> std::ops::Index<usize> for Rows<T> {
    type Output = [T];

    #[inline(always)]
    fn index(&self, row: usize) -> &[T] {
        &self.values[self.span(row)]
    }
}

impl<T> std::ops::IndexMut<usize> for Rows<T> {
    fn index_mut(&mut self, row: usize) -> &mut [T] {
        let span = self.span(row);
        &mut self.values[span]
    }
}

impl<T, R: IntoIterator<Item = T>> FromIterator<R> for Rows<T> {
    fn from_iter<I: IntoIterator<Item = R>>(rows: I) -> Self {
        let mut all = Self::default();
        rows.into_iter().for_each(|row| all.push(row));
        all
    }
}
