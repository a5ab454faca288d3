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

use super::{Field, Strip};
use crate::simd::{Lanes, dot, pack};
use serde::{Deserialize, Serialize};

/// The degrees that are worth having.
const DEGREES: std::ops::RangeInclusive<usize> = 3..=10;
/// Columns whose weights go to the lattice at once.
const BATCH: usize = 128;

/// A cubature rule for the columns from `start` on. Columns run from the most active to the least.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Rule {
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

impl Rule {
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

/// The rules of a field, from the one that covers the fewest columns to the one that covers most.
#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Cubature {
    pub degree: usize,
    rules: Vec<Rule>,
}

impl Cubature {
    /// The highest useful degree whose lattice has at most `most_points`, if there is one.
    pub fn degree_within(field: &Field, most_points: usize) -> Option<usize> {
        let levels = levels(field);
        let points = |degree: usize| {
            (1..=degree).fold(1, |count: usize, k| count.saturating_mul(levels + k) / k)
        };
        let degree = DEGREES.take_while(|&degree| points(degree) <= most_points).last();
        degree.filter(|_| field.mask.is_none() && !field.multipliers.logarithmic)
    }

    /// The cost is the columns times the lattice's points.
    pub fn new(field: &Field, degree: usize) -> Self {
        let (columns, levels) = (field.column_sizes.len(), levels(field));
        let column = |class| field.multipliers.of(field.layer.other(), class);
        let (lattice, mut rules) = (Lattice::new(levels, degree), Vec::<Rule>::new());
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
                (vec![0.0; lattice.steps.len()], &field.column_sizes[start..end]);
            let mut log_scale = (start..end)
                .zip(sizes)
                .map(|(class, size)| size * libm::log(column(class)[0]))
                .sum();
            lattice.add_weights(&odds[start * levels..end * levels], sizes, &corners, &mut weights);
            if let Some(lighter) = rules.last() {
                lattice.add_weights(
                    &lattice.points(&lighter.corners),
                    &lighter.weights,
                    &corners,
                    &mut weights,
                );
                log_scale += lighter.log_scale;
            }
            // The points add `|weight| λ^(K+1)`. The columns have positive weights and `λ ≤ 1`, so
            // theirs is at most their `Σ weight λ^K`, which the rule gives exactly from its points.
            let term = |(step, weight): (&Step, &f64)| {
                let size = 1.0 - step.left as f64 / degree as f64;
                (weight.abs() * size + weight) * libm::pow(size, degree as f64)
            };
            rules.push(Rule {
                start,
                error_constant: lattice.steps.iter().zip(&weights).map(term).sum(),
                corners,
                weights,
                log_scale,
            });
            (start, end) = (if start > lattice.steps.len() / 4 { start * 5 / 8 } else { 0 }, start);
        }
        Self { degree, rules }
    }

    /// A cheap rule that is `exact_enough`, counted from 1, or 0 for the columns themselves. It is
    /// found by bisection, as a rule that covers more columns is nearly always less exact.
    pub fn choose(&self, exact_enough: impl Fn(&Rule) -> bool) -> usize {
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
    pub fn row_len(&self, field: &Field, row: usize, choice: usize) -> usize {
        self.rules
            .get(choice.wrapping_sub(1))
            .map_or(field.row_len(row), |rule| rule.start + rule.weights.len())
    }

    /// The columns of a choice.
    pub fn strip(&self, field: &Field, choice: usize) -> Strip {
        let Some(rule) = self.rules.get(choice.wrapping_sub(1)) else {
            return field.reader().strip;
        };
        let (width, levels) = (field.multipliers.width, rule.corners.len());
        let mut table =
            field.multipliers.values(field.layer.other())[..rule.start * width].to_vec();
        for point in Lattice::new(levels, self.degree).points(&rule.corners).chunks_exact(levels) {
            table.extend([1.0].iter().chain(point).chain(std::iter::repeat(&0.0)).take(width));
        }
        Strip::new(
            &table,
            &[&field.column_sizes[..rule.start], &rule.weights].concat(),
            rule.log_scale,
        )
    }
}

/// The highest level that any column can have.
fn levels(field: &Field) -> usize {
    let width = field.multipliers.width;
    let columns = field.multipliers.values(field.layer.other()).chunks_exact(width);
    (1..width).rfind(|&state| columns.clone().any(|column| column[state] > 0.0)).unwrap_or(0)
}

fn ratio(value: f64, most: f64) -> f64 {
    if most > 0.0 { value / most } else { 0.0 }
}

/// A point of the lattice, reached from the last one of lower `depth` by `count` steps along an axis.
struct Step {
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
    steps: Vec<Step>,
}

impl Lattice {
    fn new(axes: usize, degree: usize) -> Self {
        let (mut steps, mut waiting) =
            (Vec::new(), vec![Step { depth: 0, axis: 0, count: 0, left: degree }]);
        while let Some(step) = waiting.pop() {
            for axis in step.axis + 1..=axes {
                waiting.extend((1..=step.left).map(|count| Step {
                    depth: step.depth + 1,
                    axis,
                    count,
                    left: step.left - count,
                }));
            }
            steps.push(step);
        }
        Self { axes, degree, steps }
    }

    /// The points' coordinates, end to end.
    fn points(&self, corners: &[f64]) -> Vec<f64> {
        let (mut path, mut points) = (Vec::<&Step>::new(), vec![0.0; self.steps.len() * self.axes]);
        for (step, point) in self.steps.iter().zip(points.chunks_exact_mut(self.axes)) {
            path.truncate(step.depth);
            path.push(step);
            path[1..].iter().for_each(|step| {
                point[step.axis - 1] =
                    corners[step.axis - 1] * step.count as f64 / self.degree as f64
            });
        }
        points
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
            for (step, weight) in self.steps.iter().zip(&mut *weights) {
                if let [.., parent, own] = &mut products[..=step.depth] {
                    let factors = parent.iter().zip(&binomials[step.axis][step.count]);
                    own.iter_mut()
                        .zip(factors)
                        .for_each(|(own, (&parent, &factor))| *own = parent * factor);
                }
                *weight += dot(&products[step.depth], &binomials[0][step.left]);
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
        let field = Field::new(
            Layer::Items,
            multipliers.into(),
            &[Classes::apart(1), Classes::apart(columns)],
            &None,
        );
        let (cubature, x) = (Cubature::new(&field, 4), field.multipliers.of(Layer::Items, 0));
        let sums = |choice: usize| {
            let (mut reader, mut p) = (field.reader_of(cubature.strip(&field, choice)), Vec::new());
            reader.fill(0, &[States::only(2)], &mut p);
            [dot(&p, &reader.strip.weights), reader.strip.log_normaliser()]
        };
        let bounds: Vec<f64> = cubature
            .rules
            .iter()
            .map(|rule| rule.error_constant * rule.reach(x).powi(cubature.degree as i32 + 1))
            .collect();
        assert_eq!(Cubature::degree_within(&field, 40), Some(4));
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
