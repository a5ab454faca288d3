//! The levels that a rating can take.

use super::States;
use serde::{Deserialize, Serialize};

/// The most levels on one scale.
pub const MAX_LEVELS: usize = 63;

/// What is known of the levels beyond their names.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum ScaleKind {
    /// Each level's value.
    Numbers(Vec<f64>),
    /// A worded scale, least favourable first, with each level's sign: -1, 0 or 1.
    Worded(Vec<i8>),
    /// Levels in an order, with no known sign.
    Ranked,
    /// Levels in no order.
    Categories,
}

/// The levels of a network, lowest first where they have an order.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Scale {
    /// Each level's name.
    pub names: Vec<String>,
    /// Their order and meaning.
    pub kind: ScaleKind,
    /// The levels that are no step of the scale, such as "Don't know" and "absent".
    pub non_answers: States,
}

impl Scale {
    /// A scale of ascending numbers.
    pub fn numbers(values: &[f64]) -> Self {
        Self {
            names: values.iter().map(f64::to_string).collect(),
            kind: ScaleKind::Numbers(values.to_vec()),
            non_answers: States::default(),
        }
    }

    /// The number of levels.
    pub fn len(&self) -> usize {
        self.names.len()
    }

    /// Whether there is no level.
    pub fn is_empty(&self) -> bool {
        self.names.is_empty()
    }

    /// Whether the levels have an order.
    pub fn is_ordered(&self) -> bool {
        self.kind != ScaleKind::Categories || self.len() == 1
    }

    /// The position of the level that `text` names, in any letter case. `3` and `3.0` are one level.
    pub fn find(&self, text: &str) -> Option<usize> {
        let text = text.trim();
        let named =
            || self.names.iter().position(|name| name.to_lowercase() == text.to_lowercase());
        named().or_else(|| match (&self.kind, text.parse::<f64>()) {
            (ScaleKind::Numbers(values), Ok(number)) => {
                values.iter().position(|&value| value == number)
            }
            _ => None,
        })
    }
}
