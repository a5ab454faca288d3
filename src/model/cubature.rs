//! Cubature rules that sum over very many light columns from a few points, with a proven error.
//!
//! Write a class as its odds `y(s) = multiplier of s / multiplier of no rating`. Each sum that the
//! fit or the test takes over columns is `Σ weight f(y)`, with `f` a power series that converges
//! fast where ratings are unlikely. Interpolating `f` on a lattice in a simplex that holds the light
//! columns turns that into a sum over the lattice's points, with weights that do not depend on `f`.
//!
//! The sum is exact for polynomials up to the lattice's degree `K`. So if the rest of the series is
//! at most `c λ^(K+1)` on the simplex scaled by `λ`, the error is at most `c` times a rule's `error_constant`.
//! This is the idea of the fast multipole method.

use super::{CellMatrix, PackedColumns};
use crate::simd::{Lanes, dot, pack};
use serde::{Deserialize, Serialize};

/// The degrees that are worth having.
const DEGREES: std::ops::RangeInclusive<usize> = 3..=10;
/// Columns whose weights go to the lattice at once.
const BATCH: usize = 128;

/// A cubature rule for the columns from `start` on. Columns run from the most active to the least.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct CubatureRule {
    start: usize,
    /// How far the simplex reaches along each level's axis.
    corners: Vec<f64>,
    /// The weight of each point of the lattice. Some are negative.
    weights: Vec<f64>,
    /// `Σ weight ln(multiplier of no rating)` over the columns that the rule covers.
    log_scale: f64,
    /// At least `Σ |weight| λ^(K+1)`, over those columns and the rule's points.
    pub error_constant: f64,
}

impl CubatureRule {
    /// The largest odds of each level that a row with these multipliers has in the simplex.
    pub fn odds(&self, x: &[f64]) -> impl Iterator<Item = f64> {
        let scale = 1.0 / x[0];
        let odds = move |(corner, level)| {
            if scale.is_finite() { corner * level * scale } else { f64::INFINITY }
        };
        self.corners.iter().zip(&x[1..]).map(odds)
    }

    /// The largest odds of a rating that such a row has in the simplex.
    pub fn reach(&self, x: &[f64]) -> f64 {
        self.odds(x).fold(0.0, |most, odds| if odds > most { odds } else { most })
    }
}

/// The rules of a matrix, from the one that covers the fewest columns to the one that covers most.
#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Cubature {
    pub degree: usize,
    rules: Vec<CubatureRule>,
}

impl Cubature {
    /// The highest useful degree whose lattice has at most `most_points`, if there is one.
    pub fn degree_within(matrix: &CellMatrix, most_points: usize) -> Option<usize> {
        let levels = levels(matrix);
        let points = |degree: usize| {
            (1..=degree).fold(1, |count: usize, k| count.saturating_mul(levels + k) / k)
        };
        let degree = DEGREES.take_while(|&degree| points(degree) <= most_points).last();
        degree.filter(|_| matrix.mask.is_none() && !matrix.multipliers.logarithmic)
    }

    /// The cost is the columns times the lattice's points.
    pub fn new(matrix: &CellMatrix, degree: usize) -> Self {
        let (columns, levels) = (matrix.column_sizes.len(), levels(matrix));
        let column = |class| matrix.multipliers.of(matrix.layer.other(), class);
        let (lattice, mut rules) = (Lattice::new(levels, degree), Vec::<CubatureRule>::new());
        let mut odds = Vec::with_capacity(columns * levels);
        for y in (0..columns).map(column) {
            odds.extend(y[1..=levels].iter().map(|level| level / y[0]));
        }
        let (mut start, mut end, mut highest) = (columns / 2, columns, vec![0.0; levels]);
        while odds[start * levels..end * levels].iter().all(|odds| *odds < 1e100) && end > 0 {
            let fresh = odds[start * levels..end * levels].chunks_exact(levels);
            fresh.clone().for_each(|y| {
                highest.iter_mut().zip(y).for_each(|(most, &y)| *most = y.max(*most))
            });
            let scales: Vec<f64> =
                highest.iter().map(|&most| ratio(1.0, most).min(f64::MAX)).collect();
            let size = |y: &[f64]| y.iter().zip(&scales).map(|(y, scale)| y * scale).sum::<f64>();
            let sizes = odds[start * levels..].chunks_exact(levels).map(size);
            let widest = sizes.fold(0.0, |most, size| if size > most { size } else { most });
            let corners: Vec<f64> = highest.iter().map(|most| most * widest).collect();
            let (mut weights, sizes) =
                (vec![0.0; lattice.points.len()], &matrix.column_sizes[start..end]);
            let mut log_scale = (start..end)
                .zip(sizes)
                .map(|(class, size)| size * libm::log(column(class)[0]))
                .sum();
            lattice.add_weights(&odds[start * levels..end * levels], sizes, &corners, &mut weights);
            if let Some(lighter) = rules.last() {
                lattice.add_weights(
                    &lattice.coordinates(&lighter.corners),
                    &lighter.weights,
                    &corners,
                    &mut weights,
                );
                log_scale += lighter.log_scale;
            }
            // The points add `|weight| λ^(K+1)`. The columns have positive weights and `λ ≤ 1`, so
            // theirs is at most their `Σ weight λ^K`, which the rule gives exactly from its points.
            let term = |(point, weight): (&LatticePoint, &f64)| {
                let size = 1.0 - point.left as f64 / degree as f64;
                (weight.abs() * size + weight) * libm::pow(size, degree as f64)
            };
            rules.push(CubatureRule {
                start,
                error_constant: lattice.points.iter().zip(&weights).map(term).sum(),
                corners,
                weights,
                log_scale,
            });
            (start, end) =
                (if start > lattice.points.len() / 4 { start * 5 / 8 } else { 0 }, start);
        }
        Self { degree, rules }
    }

    /// A cheap rule that is `exact_enough`, counted from 1, or 0 for the columns themselves. It is
    /// found by bisection, as a rule that covers more columns is nearly always less exact.
    pub fn choose(&self, exact_enough: impl Fn(&CubatureRule) -> bool) -> usize {
        let (mut good, mut bad) = (0, self.choices());
        while bad - good > 1 {
            let middle = good.midpoint(bad);
            *if exact_enough(&self.rules[middle - 1]) { &mut good } else { &mut bad } = middle;
        }
        good
    }

    /// The number of choices.
    pub fn choices(&self) -> usize {
        self.rules.len() + 1
    }

    /// The number of columns in a row under a choice.
    pub fn row_len(&self, matrix: &CellMatrix, row: usize, choice: usize) -> usize {
        self.rules
            .get(choice.wrapping_sub(1))
            .map_or(matrix.row_len(row), |rule| rule.start + rule.weights.len())
    }

    /// The columns of a choice.
    pub fn packed(&self, matrix: &CellMatrix, choice: usize) -> PackedColumns {
        let Some(rule) = self.rules.get(choice.wrapping_sub(1)) else {
            return matrix.reader().packed;
        };
        let (width, levels) = (matrix.multipliers.width, rule.corners.len());
        let mut table =
            matrix.multipliers.values(matrix.layer.other())[..rule.start * width].to_vec();
        for point in
            Lattice::new(levels, self.degree).coordinates(&rule.corners).chunks_exact(levels)
        {
            table.extend([1.0].iter().chain(point).chain(std::iter::repeat(&0.0)).take(width));
        }
        PackedColumns::new(
            &table,
            &[&matrix.column_sizes[..rule.start], &rule.weights].concat(),
            rule.log_scale,
        )
    }
}

/// The highest level that any column can have.
fn levels(matrix: &CellMatrix) -> usize {
    let width = matrix.multipliers.width;
    let columns = matrix.multipliers.values(matrix.layer.other()).chunks_exact(width);
    (1..width).rfind(|&state| columns.clone().any(|column| column[state] > 0.0)).unwrap_or(0)
}

fn ratio(value: f64, most: f64) -> f64 {
    if most > 0.0 { value / most } else { 0.0 }
}

/// A point of the lattice, reached from the last one of lower `depth` by `count` steps along an axis.
struct LatticePoint {
    depth: usize,
    axis: usize,
    count: usize,
    /// The degree, less all steps so far.
    left: usize,
}

/// The points of a simplex whose barycentric coordinates are multiples of `1 / degree`.
struct Lattice {
    axes: usize,
    degree: usize,
    points: Vec<LatticePoint>,
}

impl Lattice {
    fn new(axes: usize, degree: usize) -> Self {
        let (mut points, mut waiting) =
            (Vec::new(), vec![LatticePoint { depth: 0, axis: 0, count: 0, left: degree }]);
        while let Some(point) = waiting.pop() {
            for axis in point.axis + 1..=axes {
                waiting.extend((1..=point.left).map(|count| LatticePoint {
                    depth: point.depth + 1,
                    axis,
                    count,
                    left: point.left - count,
                }));
            }
            points.push(point);
        }
        Self { axes, degree, points }
    }

    /// The points' coordinates, end to end.
    fn coordinates(&self, corners: &[f64]) -> Vec<f64> {
        let (mut path, mut coordinates) =
            (Vec::<&LatticePoint>::new(), vec![0.0; self.points.len() * self.axes]);
        for (point, place) in self.points.iter().zip(coordinates.chunks_exact_mut(self.axes)) {
            path.truncate(point.depth);
            path.push(point);
            path[1..].iter().for_each(|point| {
                place[point.axis - 1] =
                    corners[point.axis - 1] * point.count as f64 / self.degree as f64
            });
        }
        coordinates
    }

    /// Adds `Σ size ℓ(y)` to each point's weight, where `ℓ` is the point's Lagrange polynomial:
    /// the product, over the barycentric coordinates `b`, of `degree · b` choose the point's steps.
    fn add_weights(&self, odds: &[f64], sizes: &[f64], corners: &[f64], weights: &mut [f64]) {
        for (odds, sizes) in odds.chunks(BATCH * self.axes).zip(sizes.chunks(BATCH)) {
            let along = |axis: usize| {
                pack(
                    odds.chunks_exact(self.axes)
                        .map(|y| self.degree as f64 * ratio(y[axis], corners[axis])),
                )
            };
            let mut places: Vec<Vec<Lanes>> = (0..self.axes).map(along).collect();
            let rest = (0..places[0].len()).map(|at| {
                places.iter().fold(Lanes::splat(self.degree as f64), |rest, place| rest - place[at])
            });
            places.insert(0, rest.collect());
            let binomials = |place: &Vec<Lanes>| {
                let mut table = vec![vec![Lanes::ONE; place.len()]];
                for k in 0..self.degree {
                    table.push(
                        table[k]
                            .iter()
                            .zip(place)
                            .map(|(&last, &place)| last * (place - k as f64) / (k + 1) as f64)
                            .collect(),
                    );
                }
                table
            };
            let binomials: Vec<Vec<Vec<Lanes>>> = places.iter().map(binomials).collect();
            let mut products = vec![pack(sizes.iter().copied()); self.degree + 1];
            for (point, weight) in self.points.iter().zip(&mut *weights) {
                if let [.., parent, own] = &mut products[..=point.depth] {
                    let factors = parent.iter().zip(&binomials[point.axis][point.count]);
                    own.iter_mut()
                        .zip(factors)
                        .for_each(|(own, (&parent, &factor))| *own = parent * factor);
                }
                *weight += dot(&products[point.depth], &binomials[0][point.left]);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::{Classes, Multipliers};
    use crate::network::{Layer, States};
    use crate::random::Random;

    #[test]
    fn every_rule_sums_a_row_within_its_bound() {
        let (columns, mut random) = (4000, Random::new(1, 0));
        let mut column =
            |rank: usize| [0.0; 4].map(|_| random.unit().ln() - (1.0 + rank as f64).ln());
        let users = (0..columns)
            .flat_map(|rank| std::iter::once(0.0).chain(column(rank)).take(4))
            .collect();
        let multipliers = Multipliers::new(4, [vec![0.0, 1.0, 2.0, 0.5], users]);
        let matrix = CellMatrix::new(
            Layer::Items,
            multipliers.into(),
            &[Classes::apart(1), Classes::apart(columns)],
            &None,
        );
        let (cubature, x) = (Cubature::new(&matrix, 4), matrix.multipliers.of(Layer::Items, 0));
        let sums = |choice: usize| {
            let (mut reader, mut p) =
                (matrix.reader_of(cubature.packed(&matrix, choice)), Vec::new());
            reader.fill(0, &[States::only(2)], &mut p);
            [dot(&p, &reader.packed.weights), reader.packed.log_normaliser()]
        };
        let bounds: Vec<f64> = cubature
            .rules
            .iter()
            .map(|rule| rule.error_constant * rule.reach(x).powi(cubature.degree as i32 + 1))
            .collect();
        assert_eq!(Cubature::degree_within(&matrix, 40), Some(4));
        assert!(bounds[0] < 1e-6 && bounds.len() > 8);
        for (bound, choice) in bounds.iter().zip(1..) {
            assert!(
                sums(choice)
                    .iter()
                    .zip(sums(0))
                    .all(|(found, exact)| (found - exact).abs() <= bound + 1e-9)
            );
        }
    }
}
