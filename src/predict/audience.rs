//! `S(i,j) = Σ_b r(i,b) w(b) r(j,b)`: the audience that two items share beyond chance.

use super::residuals::{BATCH, Batch, RANK, Residuals, Side, gathered};
use crate::network::Layer;
use crate::simd::dot32;
use serde::{Deserialize, Serialize};

/// With up to this many items, and more positive ratings than pairs of them, `S` is held whole.
const FEW_ITEMS: usize = 256;

#[derive(Serialize, Deserialize)]
pub(super) enum Audiences {
    /// `S`, row by row.
    Whole(Vec<Vec<f32>>),
    /// For each item, a vector `A` such that `S(i,j)` is the weight of their shared fans, less
    /// `A(i)·factor(j) + A(j)·factor(i)`.
    Implied(Vec<[f32; RANK]>),
}

impl Audiences {
    pub fn new(residuals: &Residuals) -> Self {
        let liked = &residuals.0[0].liked;
        if liked.len() > FEW_ITEMS || liked.len().pow(2) > liked.values().len() {
            return Self::Implied(implied(&residuals.0));
        }
        let items: Vec<usize> = (0..liked.len()).collect();
        let rows = |batch: &[usize]| {
            let shared = residuals.carry(Layer::Users, residuals.of(Layer::Items, batch));
            (0..batch.len())
                .map(move |lane| shared.iter().map(|all| all.as_array()[lane]).collect())
        };
        Self::Whole(items.chunks(BATCH).flat_map(rows).collect())
    }

    /// `Σ_j S(i,j) w(j) r(j,a)` for a batch of nodes of `layer`, from their residuals.
    pub fn echo(&self, residuals: &Residuals, layer: Layer, own: &[Batch]) -> Vec<Batch> {
        let (Self::Whole(table), Layer::Users) = (self, layer) else {
            return residuals.carry(layer, residuals.carry(layer.other(), own.to_vec()));
        };
        let term = |i: usize, j: usize| own[j] * (table[i][j] * residuals.0[0].weight(j));
        (0..own.len())
            .map(|i| (0..own.len()).fold(Batch::ZERO, |sum, j| sum + term(i, j)))
            .collect()
    }

    /// The steps of an [`echo`](Self::echo) of users.
    pub fn steps(&self, residuals: &Residuals) -> f64 {
        match self {
            Self::Whole(table) => (3 * table.len().pow(2) + 10_000) as f64,
            Self::Implied(_) => 2.0 * residuals.steps(),
        }
    }

    /// `S` of a batch of items with each of `others`. `marks` is scratch space, left empty or zero.
    #[inline(never)]
    pub fn shared(
        &self,
        [items, users]: &[Side; 2],
        batch: &[usize],
        others: &[u32],
        marks: &mut Vec<Batch>,
    ) -> Vec<Batch> {
        let lanes = |value: &dyn Fn(usize) -> f32| {
            Batch::from(std::array::from_fn(|lane| batch.get(lane).map_or(0.0, |&i| value(i))))
        };
        let others = others.iter().map(|&j| j as usize);
        let vectors = match self {
            Self::Whole(table) => {
                return others.map(|j| lanes(&|i| table[i][j])).collect();
            }
            Self::Implied(vectors) => vectors,
        };
        marks.resize(users.liked.len(), Batch::ZERO);
        let mark = |marks: &mut [Batch], scale: f32| {
            for (lane, &item) in batch.iter().enumerate() {
                items.liked[item].iter().for_each(|&fan| {
                    marks[fan as usize].as_mut_array()[lane] = scale * users.weight(fan as usize)
                });
            }
        };
        let chance = |j: usize| {
            lanes(&|i| dot32(&vectors[i], items.factor(j)) + dot32(&vectors[j], items.factor(i)))
        };
        mark(marks, 1.0);
        let shared = others.map(|j| gathered(&items.liked[j], marks) - chance(j)).collect();
        mark(marks, 0.0);
        shared
    }
}

/// `A(i) = Σ_b w(b) factor(b) (m+(i,b) - p+(i,b) / 2)`.
fn implied([items, users]: &[Side; 2]) -> Vec<[f32; RANK]> {
    let add = |sum: &mut [f32; RANK], scale: f32, user: usize| {
        (0..RANK).for_each(|k| sum[k] += scale * users.weight(user) * users.factor(user)[k]);
    };
    let mut moments = [[0.0; RANK]; RANK];
    for user in 0..users.liked.len() {
        moments.iter_mut().zip(users.factor(user)).for_each(|(row, &scale)| add(row, scale, user));
    }
    let audience = |item: usize| {
        let mut sum = moments.map(|row| -0.5 * dot32(&row, items.factor(item)));
        items.liked[item].iter().for_each(|&fan| add(&mut sum, 1.0, fan as usize));
        sum
    };
    (0..items.liked.len()).map(audience).collect()
}
