//! Which levels count for and against, and what makes two nodes match.

use super::codes::{codes_question, fills_even_scale, no_answer_codes};
use super::{Scale, ScaleKind};
use crate::{Error, Result};
use serde::{Deserialize, Serialize};

/// A set of cell states. State 0 is no rating, and state `s` is level `s - 1`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct States(u64);

impl States {
    /// The states of all `levels` levels.
    pub fn rated(levels: usize) -> Self {
        (1..=levels).collect()
    }

    /// The set of one state.
    pub fn only(state: usize) -> Self {
        Self(1 << state)
    }

    /// Whether the set holds `state`.
    pub fn has(self, state: usize) -> bool {
        self.0 >> state & 1 == 1
    }

    /// Whether the set holds nothing.
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// The states, ascending.
    pub fn iter(self) -> impl Iterator<Item = usize> + Clone {
        bits(self.0)
    }

    /// The names of the levels in the set.
    pub fn names(self, scale: &Scale) -> Vec<String> {
        self.iter().map(|state| scale.names[state - 1].clone()).collect()
    }

    /// The states in both sets.
    pub fn and(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }

    fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}

/// The positions of the bits that are set, ascending.
#[inline(always)]
pub(crate) fn bits(mut set: u64) -> impl Iterator<Item = usize> + Clone {
    std::iter::from_fn(move || {
        let lowest = set.lowest_one().map(|bit| bit as usize);
        set &= set.wrapping_sub(1);
        lowest
    })
}

impl FromIterator<usize> for States {
    fn from_iter<I: IntoIterator<Item = usize>>(states: I) -> Self {
        Self(states.into_iter().fold(0, |bits, state| bits | 1 << state))
    }
}

/// When two nodes match on a node of the other layer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "snake_case")]
pub enum LinkRule {
    /// Both ratings are positive.
    Liked,
    /// Both are positive, or both negative.
    Agree,
    /// One is positive and the other negative.
    Disagree,
    /// Both are the same level.
    Same,
    /// The two are rated higher and lower together, beyond each one's and each rater's habits.
    Correlated,
}

/// The positive and negative levels, and the link rule.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Signs {
    /// The positive levels.
    pub positive: States,
    /// The negative levels.
    pub negative: States,
    /// The link rule.
    pub rule: LinkRule,
}

impl Signs {
    /// Completes the user's choices with the scale's defaults.
    ///
    /// Numbers that look like codes have no default, and give a question.
    ///
    /// # Errors
    ///
    /// With that question, or if a level is unknown, has both signs, or the rule lacks a sign that
    /// it needs.
    pub fn resolve(
        scale: &Scale,
        positive: Option<&[String]>,
        negative: Option<&[String]>,
        rule: Option<LinkRule>,
    ) -> Result<Self> {
        let [positive, negative] =
            [positive, negative].map(|names| names.map(|names| named(scale, names)));
        let (positive, negative) = (positive.transpose()?, negative.transpose()?);
        let all = States::rated(scale.len());
        let none = States::default();
        let usual = match defaults(scale) {
            Some(usual) => usual,
            None if positive.is_some() || rule == Some(LinkRule::Same) => {
                Self { positive: none, negative: none, rule: LinkRule::Liked }
            }
            None => return Err(codes_question(scale)),
        };
        let plus = positive.unwrap_or(usual.positive.without(negative.unwrap_or(none)));
        let minus = negative.unwrap_or(match usual.rule {
            LinkRule::Liked if !plus.is_empty() => all.without(plus),
            _ => usual.negative.without(plus),
        });
        if let Some(state) = plus.iter().find(|&state| minus.has(state)) {
            let name = &scale.names[state - 1];
            return Err(Error::setting(format!(
                "The level \"{name}\" cannot be both positive and negative."
            )));
        }
        let rule = rule.unwrap_or(match usual.rule {
            LinkRule::Same if plus.is_empty() => LinkRule::Same,
            LinkRule::Same | LinkRule::Agree if minus.is_empty() => LinkRule::Liked,
            LinkRule::Same => LinkRule::Agree,
            usual => usual,
        });
        let signs = Self { positive: plus, negative: minus, rule };
        match rule {
            LinkRule::Liked => signs.need_positive("Linking by what is liked")?,
            LinkRule::Agree | LinkRule::Disagree => {
                signs.need_both("Linking by agreement or disagreement")?
            }
            LinkRule::Same | LinkRule::Correlated => {}
        }
        Ok(signs)
    }

    /// Refuses `purpose` unless some level is positive.
    pub(crate) fn need_positive(&self, purpose: &str) -> Result<()> {
        need(self.positive, purpose, "positive")
    }

    /// Refuses `purpose` unless some level is positive and another negative.
    pub(crate) fn need_both(&self, purpose: &str) -> Result<()> {
        self.need_positive(purpose)?;
        need(self.negative, purpose, "negative")
    }
}

fn need(levels: States, purpose: &str, sign: &str) -> Result<()> {
    if levels.is_empty() {
        let message = format!("{purpose} needs a {sign} level, and none is marked {sign}.");
        return Err(Error::setting(message).with_hint(format!("Name one with `{sign}`.")));
    }
    Ok(())
}

fn named(scale: &Scale, names: &[String]) -> Result<States> {
    let unknown = |name| {
        Error::setting(format!(
            "\"{name}\" is not a level. The levels are: {}.",
            scale.names.join(", ")
        ))
    };
    names
        .iter()
        .map(|name| scale.find(name).map(|level| level + 1).ok_or_else(|| unknown(name)))
        .collect()
}

/// Whether the levels are numbers that make no scale.
pub(crate) fn looks_coded(scale: &Scale) -> bool {
    defaults(scale).is_none()
}

fn defaults(scale: &Scale) -> Option<Signs> {
    let split = |sign: &dyn Fn(usize) -> f64, rule| {
        let states =
            |side: f64| (1..=scale.len()).filter(|state| sign(state - 1) * side > 0.0).collect();
        Some(Signs { positive: states(1.0), negative: states(-1.0), rule })
    };
    match &scale.kind {
        _ if scale.len() == 1 => split(&|_| 1.0, LinkRule::Liked),
        ScaleKind::Worded(signs) => split(&|level| signs[level].into(), LinkRule::Agree),
        ScaleKind::Ranked | ScaleKind::Categories => split(&|_| 0.0, LinkRule::Same),
        ScaleKind::Numbers(values) => {
            let low = values.iter().copied().fold(f64::INFINITY, f64::min);
            let high = values.iter().copied().fold(f64::NEG_INFINITY, f64::max);
            let from = |least: f64| {
                split(&|level| if values[level] >= least { 1.0 } else { -1.0 }, LinkRule::Liked)
            };
            if !no_answer_codes(values).is_empty() {
                None
            } else if low < 0.0 && high > 0.0 {
                split(&|level| values[level], LinkRule::Agree)
            } else if low >= 1.0
                && (3.0..=5.0).contains(&high)
                && values.iter().all(|value| value.fract() == 0.0)
            {
                from(3.0)
            } else if fills_even_scale(values) {
                from((low + high) / 2.0 - (high - low) * 1e-9)
            } else {
                None
            }
        }
    }
}
