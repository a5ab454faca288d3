//! The covariance `D` of a column's counts, factorised.

/// Added to the diagonal of `D`, whose null directions play no part.
const RIDGE: f64 = 1e-7;

/// The lower triangle `L` of `D = L L'`, row by row, with its diagonal inverted.
pub(super) struct Cholesky {
    size: usize,
    lower: Vec<f64>,
}

impl Cholesky {
    pub fn new(size: usize) -> Self {
        Self { size, lower: vec![0.0; size * size] }
    }

    /// Factorises the covariance of the counts of the first steps, given each cell's chances.
    pub fn factorise<'a>(&mut self, cells: impl Iterator<Item = &'a [f64]>) {
        let (size, lower) = (self.size, &mut self.lower);
        lower.fill(0.0);
        for p in cells {
            for (s, row) in lower.chunks_exact_mut(size).enumerate() {
                row[..=s].iter_mut().zip(p).for_each(|(entry, other)| *entry -= p[s] * other);
                row[s] += p[s];
            }
        }
        for s in 0..size {
            for t in 0..=s {
                let known: f64 = (0..t).map(|k| lower[s * size + k] * lower[t * size + k]).sum();
                let left = lower[s * size + t] - known;
                lower[s * size + t] = if t < s {
                    left * lower[t * size + t]
                } else {
                    1.0 / (left.max(0.0) + RIDGE).sqrt()
                };
            }
        }
    }

    /// Replaces `v` by `L⁻¹ v`.
    pub fn forward(&self, v: &mut [f64]) {
        for (s, row) in self.lower.chunks_exact(self.size).enumerate() {
            let known: f64 = row[..s].iter().zip(&*v).map(|(entry, v)| entry * v).sum();
            v[s] = (v[s] - known) * row[s];
        }
    }

    /// The diagonal of `D⁻¹`.
    pub fn inverse_diagonal(&self) -> Vec<f64> {
        let unit = |step| (0..self.size).map(|other| f64::from(u8::from(other == step))).collect();
        (0..self.size).map(|step| self.solve(unit(step))[step]).collect()
    }

    /// `D⁻¹ v`.
    pub fn solve(&self, mut v: Vec<f64>) -> Vec<f64> {
        self.forward(&mut v);
        for (s, row) in self.lower.chunks_exact(self.size).enumerate().rev() {
            v[s] *= row[s];
            (0..s).for_each(|t| v[t] -= row[t] * v[s]);
        }
        v
    }
}
