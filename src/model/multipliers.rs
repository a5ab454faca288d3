//! Cell probabilities from multipliers: `p(s) = x(s) y(s) / Z`, with `Z = Σ x(t) y(t)`.
//!
//! The class under study is a *row*, and the other layer's classes are its *columns*.

use crate::network::{Layer, States};
use crate::simd::{self, Clamp, Lanes, pack, total};
use serde::{Deserialize, Serialize};

/// The numbers of states for which the inner loops are compiled. Others are padded to the next.
const WIDTHS: [usize; 10] = [2, 3, 4, 6, 8, 11, 16, 22, 33, 64];

/// Calls `function::<WIDTH>` for one of [`WIDTHS`].
macro_rules! with_width {
    ($width:expr, $function:ident $arguments:tt) => {
        with_width!($width, $function $arguments, 2 3 4 6 8 11 16 22 33 64)
    };
    ($width:expr, $function:ident $arguments:tt, $($known:literal)*) => {
        match $width {
            $($known => $function::<$known> $arguments,)*
            _ => unreachable!("states are padded to a known width"),
        }
    };
}
pub(crate) use with_width;

/// The widest ratio within a class, as a logarithm, for which no product can underflow.
const PLAIN_RANGE: f64 = 340.0;

/// `states`, padded to a width for which the inner loops are compiled.
pub(crate) fn width_for(states: usize) -> usize {
    WIDTHS.into_iter().find(|&width| width >= states).expect("a scale has at most 63 levels")
}

/// Each class's multiplier of each state, scaled so that its largest is 1.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Multipliers {
    pub width: usize,
    /// Whether `values` holds logarithms. Long chains of forced cells need more range than a float has.
    pub logarithmic: bool,
    values: [Vec<f64>; 2],
}

impl Multipliers {
    /// From logarithms, `width` to a class.
    pub fn new(width: usize, mut logs: [Vec<f64>; 2]) -> Self {
        logs.iter_mut().for_each(|logs| normalise(logs, width));
        let logarithmic = logs.iter().flatten().any(|&log| log.is_finite() && log < -PLAIN_RANGE);
        if !logarithmic {
            logs.iter_mut().for_each(|logs| simd::map(logs, simd::exp));
        }
        Self { width, logarithmic, values: logs }
    }

    pub fn values(&self, layer: Layer) -> &[f64] {
        &self.values[layer as usize]
    }

    pub fn of(&self, layer: Layer, class: usize) -> &[f64] {
        &self.values(layer)[class * self.width..][..self.width]
    }

    /// The logarithm of one multiplier.
    pub fn log(&self, layer: Layer, class: usize, state: usize) -> f64 {
        let value = self.of(layer, class)[state];
        if self.logarithmic { value } else { libm::log(value) }
    }

    /// The probability of each state for a class of `layer` and one of the other layer.
    pub fn cell(&self, layer: Layer, row: usize, column: usize, out: &mut [f64]) {
        let terms = self.of(layer, row).iter().zip(self.of(layer.other(), column));
        if self.logarithmic {
            out.iter_mut().zip(terms).for_each(|(out, (x, y))| *out = x + y);
            let top = out.iter().copied().fold(f64::NEG_INFINITY, f64::max);
            simd::map(out, |log| simd::exp(log - top));
        } else {
            out.iter_mut().zip(terms).for_each(|(out, (x, y))| *out = x * y);
        }
        let sum: f64 = out.iter().sum();
        out.iter_mut().for_each(|out| *out /= sum);
    }

    /// Writes the chance of each set of states in each column: set by set, then column by column.
    pub fn fill(
        &self,
        x: &[f64],
        packed: &mut PackedColumns,
        sets: &[States],
        out: &mut Vec<Lanes>,
    ) {
        let pairs = packed.weights.len();
        out.resize(sets.len() * pairs, Lanes::ZERO);
        if self.logarithmic {
            return self.fill_from_logs(x, packed, sets, out);
        }
        let (first, rest) = out.split_at_mut(pairs);
        with_width!(self.width, fill_first(x, packed, sets[0], first));
        for (set, out) in sets[1..].iter().zip(rest.chunks_exact_mut(pairs.max(1))) {
            out.fill(Lanes::ZERO);
            set.iter().for_each(|state| add_state(x, packed, state, out));
        }
    }

    fn fill_from_logs(
        &self,
        x: &[f64],
        packed: &mut PackedColumns,
        sets: &[States],
        out: &mut [Lanes],
    ) {
        let (pairs, mut terms) = (packed.weights.len(), vec![Lanes::ZERO; self.width]);
        let mut shift = Lanes::ZERO;
        for (pair, y) in packed.values.chunks_exact(self.width).enumerate() {
            // Taking out the largest term keeps `Z` between 1 and the number of states.
            let logs = y.iter().zip(x).map(|(&y, &x)| y + x);
            let top = logs.clone().fold(Lanes::splat(f64::NEG_INFINITY), Lanes::at_least);
            terms.iter_mut().zip(logs).for_each(|(term, log)| *term = simd::exp(log - top));
            let inverse = Lanes::ONE / terms.iter().fold(Lanes::ZERO, |sum, &term| sum + term);
            shift += packed.weights[pair] * top;
            packed.inverses[pair] = inverse;
            for (index, set) in sets.iter().enumerate() {
                out[index * pairs + pair] =
                    set.iter().fold(Lanes::ZERO, |sum, state| sum + terms[state]) * inverse;
            }
        }
        packed.shift = total(shift);
    }
}

/// Shifts each class's logarithms so that its largest is 0.
pub(crate) fn normalise(logs: &mut [f64], width: usize) {
    for class in logs.chunks_exact_mut(width) {
        let top =
            class.iter().fold(f64::NEG_INFINITY, |top, &log| if log > top { log } else { top });
        class.iter_mut().for_each(|log| *log -= top);
    }
}

/// Columns laid out for SIMD: for each pair of them, a vector per state.
#[derive(Default)]
pub(crate) struct PackedColumns {
    pub values: Vec<Lanes>,
    /// How many nodes each column stands for. An odd number is padded with a column of weight 0.
    pub weights: Vec<Lanes>,
    /// `1 / Z` in the last row filled, up to a factor that `shift` accounts for.
    pub inverses: Vec<Lanes>,
    shift: f64,
}

impl PackedColumns {
    /// The columns of a class-by-state table. `shift` is added to each row's `Σ weight ln Z`.
    pub fn new(table: &[f64], weights: &[f64], shift: f64) -> Self {
        let (mut values, pairs) = (Vec::new(), weights.len().div_ceil(2));
        gather(table, table.len() / weights.len(), 0..weights.len(), &mut values);
        Self {
            values,
            weights: pack(weights.iter().copied()),
            inverses: vec![Lanes::ZERO; pairs],
            shift,
        }
    }

    /// Takes the given classes as the columns, each with weight 1.
    pub fn choose(
        &mut self,
        multipliers: &Multipliers,
        layer: Layer,
        classes: impl ExactSizeIterator<Item = usize>,
    ) {
        let count = classes.len();
        gather(multipliers.values(layer), multipliers.width, classes, &mut self.values);
        self.weights.clear();
        self.weights.resize(count / 2, Lanes::ONE);
        self.weights.extend((count % 2 == 1).then_some(Lanes::from_array([1.0, 0.0])));
        self.inverses.resize(self.weights.len(), Lanes::ZERO);
    }

    /// `Σ weight ln Z` over the last row filled.
    pub fn log_normaliser(&self) -> f64 {
        self.shift - log_sum(&self.inverses, &self.weights)
    }
}

/// `Σ weight ln(value)`. Neighbours of equal weight share a logarithm where their product allows.
pub(crate) fn log_sum(values: &[Lanes], weights: &[Lanes]) -> f64 {
    let mut sum = Lanes::ZERO;
    for (values, weights) in values.chunks(16).zip(weights.chunks(16)) {
        let (mut product, mut plain) = (Lanes::ONE, Lanes::ONE.simd_gt(Lanes::ZERO));
        for (&value, weight) in values.iter().zip(weights) {
            product *= value;
            plain &= weight.simd_eq(weights[0]) & value.simd_gt(Lanes::splat(1e-18));
        }
        if (plain & product.simd_lt(Lanes::splat(1e300))).all() {
            sum += weights[0] * simd::ln(product);
        } else {
            values
                .iter()
                .zip(weights)
                .for_each(|(&value, &weight)| sum += weight * simd::ln(value));
        }
    }
    total(sum)
}

/// Lays out the given classes of a class-by-state table as [`PackedColumns`] does. An odd one out is doubled.
pub(crate) fn gather(
    table: &[f64],
    width: usize,
    mut classes: impl Iterator<Item = usize>,
    out: &mut Vec<Lanes>,
) {
    out.clear();
    while let Some(first) = classes.next() {
        let [a, b] =
            [first, classes.next().unwrap_or(first)].map(|class| &table[class * width..][..width]);
        out.extend(a.iter().zip(b).map(|(&a, &b)| Lanes::from_array([a, b])));
    }
}

/// `Σ x(s) y(s)`.
#[inline(always)]
pub(crate) fn normaliser<const W: usize>(x: &[Lanes; W], y: &[Lanes; W]) -> Lanes {
    (1..W).fold(x[0] * y[0], |sum, state| sum + x[state] * y[state])
}

fn fill_first<const W: usize>(
    x: &[f64],
    packed: &mut PackedColumns,
    set: States,
    out: &mut [Lanes],
) {
    let part = |inside| {
        std::array::from_fn(|s| Lanes::splat(if inside || set.has(s) { x[s] } else { 0.0 }))
    };
    let (all, chosen): ([Lanes; W], [Lanes; W]) = (part(true), part(false));
    for ((y, inverse), out) in
        packed.values.as_chunks::<W>().0.iter().zip(&mut packed.inverses).zip(out)
    {
        *inverse = Lanes::ONE / normaliser(&all, y);
        *out = normaliser(&chosen, y) * *inverse;
    }
}

fn add_state(x: &[f64], packed: &PackedColumns, state: usize, out: &mut [Lanes]) {
    let (width, x) = (x.len(), Lanes::splat(x[state]));
    for ((y, &inverse), out) in packed.values.chunks_exact(width).zip(&packed.inverses).zip(out) {
        *out += x * y[state] * inverse;
    }
}
