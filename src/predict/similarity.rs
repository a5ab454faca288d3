//! `S(i,j) = Σ_b r(i,b) w(b) r(j,b)`: the audience that two items share beyond chance.

use super::residuals::{Batch, RANK, ResidualMatrix, Side, combined, gathered, lanes};
use crate::simd::dot32;
use serde::{Deserialize, Serialize};

/// For each item, a vector `A` such that `S(i,j)` is the weight of their shared fans, less
/// `A(i)·factor(j) + A(j)·factor(i)`.
#[derive(Serialize, Deserialize)]
pub(super) struct Similarity(Vec<[f32; RANK]>);

impl Similarity {
    pub fn new(residuals: &ResidualMatrix) -> Self {
        Self(implied(&residuals.0))
    }

    /// `S` of a batch of items with each of `others`. `marks` is scratch space, left empty or zero.
    pub fn shared(
        &self,
        [items, users]: &[Side; 2],
        batch: &[usize],
        others: &[u32],
        marks: &mut Vec<Batch>,
    ) -> Vec<Batch> {
        marks.resize(users.liked.len(), Batch::ZERO);
        let mark = |marks: &mut [Batch], scale: f32| {
            for (lane, &item) in batch.iter().enumerate() {
                items.liked[item].iter().for_each(|&fan| {
                    marks[fan as usize].as_mut_array()[lane] = scale * users.weight(fan as usize)
                });
            }
        };
        let (vectors, factors) =
            (lanes(batch, &|i| &self.0[i]), lanes(batch, &|i| items.factor(i)));
        mark(marks, 1.0);
        let shared = others.iter().map(|&j| j as usize).map(|j| {
            let chance = combined(&vectors, items.factor(j)) + combined(&factors, &self.0[j]);
            gathered(&items.liked[j], marks) - chance
        });
        let shared = shared.collect();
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
