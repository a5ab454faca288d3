//! The whole null distribution of one pair's overlap, for a plot.

use super::pairs::Pairs;
use super::{Matching, Method, Test, calibrated};
use crate::Result;
use crate::model::Model;
use crate::network::Network;
use crate::simd::unpack;
use serde::Serialize;

/// Probabilities below this are dropped from the ends.
const NEGLIGIBLE: f64 = 1e-13;

/// A distribution on consecutive whole numbers.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
pub struct Distribution {
    /// The number that the first probability belongs to.
    pub first: usize,
    /// The probabilities, without the negligible ones at either end.
    pub probabilities: Vec<f64>,
}

impl Distribution {
    /// The overlap of two nodes by chance. In the paper's method it is exact, by convolution.
    ///
    /// # Errors
    ///
    /// Refuses a link rule that counts no matches, or that the model cannot test.
    pub fn of_overlap(
        network: &Network,
        model: &Model,
        test: Test,
        nodes: [usize; 2],
    ) -> Result<Self> {
        let (matrix, matching) = (model.matrix(test.layer), Matching::new(model, test.signs)?);
        if test.method == Method::Calibrated {
            return Ok(calibrated::audience::distribution(network, model, test, nodes));
        }
        let mut pairs = Pairs::new(&matrix, &matching, matrix.reader().packed, 1);
        let pair = pairs.of(nodes.map(|node| model.class(test.layer, node)));
        let mut chances = pair.weights.to_vec();
        pair.chances(0, &mut chances);
        let mut sum = Self { first: 0, probabilities: vec![1.0] };
        for (&q, &weight) in unpack(&chances).iter().zip(unpack(pair.weights)) {
            let (mut trials, mut power) =
                (Self { first: 0, probabilities: vec![(1.0 - q).max(0.0), q] }, weight as u32);
            while power > 0 {
                if power & 1 == 1 {
                    sum = sum.plus(&trials);
                }
                power >>= 1;
                trials = trials.plus(&trials);
            }
        }
        Ok(sum)
    }

    fn plus(&self, other: &Self) -> Self {
        let mut all = vec![0.0; self.probabilities.len() + other.probabilities.len() - 1];
        for (shift, p) in other.probabilities.iter().enumerate() {
            all[shift..].iter_mut().zip(&self.probabilities).for_each(|(sum, own)| *sum += p * own);
        }
        let start = all.iter().position(|&p| p > NEGLIGIBLE).unwrap_or(0);
        all.truncate(all.iter().rposition(|&p| p > NEGLIGIBLE).map_or(1, |last| last + 1));
        all.drain(..start);
        Self { first: self.first + other.first + start, probabilities: all }
    }
}
