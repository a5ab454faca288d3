//! A link rule, spelt out as pairs of sets of states.

use crate::model::Model;
use crate::network::{LinkRule, Signs, States};
use crate::simd::Lanes;
use crate::{Error, Result};
use serde::{Deserialize, Serialize};

/// Two nodes match when, for some `c`, one's state is in `sets[c]` and the other's in
/// `sets[partner(c)]`. So a match has chance `q = Σ_c p(sets[c]) p'(sets[partner(c)])`.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Matching {
    /// The sets, as the model's states.
    pub sets: Vec<States>,
    /// The same sets, as the network's states. They differ under `bicm`.
    pub levels: Vec<States>,
    /// Whether each of two sets is paired with the other.
    pub crossed: bool,
}

impl Matching {
    pub fn new(model: &Model, signs: Signs) -> Result<Self> {
        let levels = match signs.rule {
            LinkRule::Liked => vec![signs.positive],
            _ if model.kind().is_binary() => {
                let message = "The bicm model knows only whether a rating is positive, so it can link only by what is liked.";
                return Err(
                    Error::setting(message).with_hint("Use `link` liked, or another `model`.")
                );
            }
            LinkRule::Correlated => {
                return Err(Error::setting("Linking by correlation needs the calibrated method."));
            }
            LinkRule::Agree | LinkRule::Disagree => vec![signs.positive, signs.negative],
            LinkRule::Same => (1..model.states()).map(States::only).collect(),
        };
        let sets = levels.iter().map(|&set| model.positive(set)).collect();
        Ok(Self { sets, levels, crossed: signs.rule == LinkRule::Disagree })
    }

    /// A match wherever both states are in `set`.
    pub fn of(set: States) -> Self {
        Self { sets: vec![set], levels: vec![set], crossed: false }
    }

    pub fn partner(&self, set: usize) -> usize {
        set ^ usize::from(self.crossed)
    }

    /// Which set holds each state of the network.
    pub fn set_of_state(&self) -> [Option<usize>; 64] {
        std::array::from_fn(|state| self.levels.iter().position(|set| set.has(state)))
    }
}

/// One pair's trials: a match in each column.
#[derive(Clone, Copy)]
pub(crate) struct Pair<'a> {
    pub matching: &'a Matching,
    /// Each node's chance of each set, set by set and then column by column.
    pub rows: [&'a [Lanes]; 2],
    /// The number of trials that each column stands for.
    pub weights: &'a [Lanes],
}

impl Pair<'_> {
    /// Writes the chance of a match in each column from `start`.
    #[inline(always)]
    pub fn chances(&self, start: usize, out: &mut [Lanes]) {
        let ([first, second], columns) = (self.rows, self.weights.len());
        for set in 0..self.matching.sets.len() {
            let a = &first[set * columns + start..][..out.len()];
            let b = &second[self.matching.partner(set) * columns + start..][..out.len()];
            if set == 0 {
                for at in 0..out.len() {
                    out[at] = a[at] * b[at];
                }
            } else {
                for at in 0..out.len() {
                    out[at] += a[at] * b[at];
                }
            }
        }
    }
}
