//! The one description of each null model. Other code asks it, and matches on no kind.

use crate::network::{Layer, Scale, States};
use serde::{Deserialize, Serialize};

/// A null model, named by what it keeps on average.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "kebab-case")]
pub enum ModelKind {
    /// Each node's count of each level: the bipartite score configuration model.
    #[default]
    Biscm,
    /// Exactly who rated what, and each node's count of each level.
    Taste,
    /// Each node's sum of level ranks.
    Weighted,
    /// Each item's count of each level.
    PartialItems,
    /// Each user's count of each level.
    PartialUsers,
    /// The total of each level.
    Random,
    /// Each node's count of positive ratings: the binary configuration model.
    Bicm,
}

/// The cells that are random.
#[derive(Clone, Copy, PartialEq)]
enum Support {
    AllCells,
    /// The rated cells are the model's *mask*. The others are unrated for certain.
    RatedCells,
}

/// What a cell can be.
#[derive(Clone, Copy, PartialEq)]
enum StateSpace {
    /// Unrated, or one of the levels.
    Levels,
    PositiveOrNot,
}

/// What a model keeps of each node of one layer.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Kept {
    /// Its count of each state.
    Counts,
    /// The sum of its levels' ranks.
    RankSum,
    /// Nothing but the totals of the whole layer.
    Nothing,
}

struct Description {
    title: &'static str,
    keeps: &'static str,
    full_name: &'static str,
    support: Support,
    states: StateSpace,
    /// For items, and for users.
    kept: [Kept; 2],
}

impl ModelKind {
    /// Every model.
    pub const ALL: [Self; 7] = [
        Self::Biscm,
        Self::Taste,
        Self::Weighted,
        Self::PartialItems,
        Self::PartialUsers,
        Self::Random,
        Self::Bicm,
    ];

    fn description(self) -> &'static Description {
        match self {
            Self::Biscm => &Description {
                title: "BiSCM",
                keeps: "each user's and each item's count of each rating",
                full_name: "the bipartite score configuration model (Becatti et al., 2019)",
                support: Support::AllCells,
                states: StateSpace::Levels,
                kept: [Kept::Counts; 2],
            },
            Self::Taste => &Description {
                title: "Taste",
                keeps: "exactly who rated what, and each user's and each item's count of each rating",
                full_name: "the bipartite score configuration model (Becatti et al., 2019) restricted to the rated cells",
                support: Support::RatedCells,
                states: StateSpace::Levels,
                kept: [Kept::Counts; 2],
            },
            Self::Weighted => &Description {
                title: "Weighted",
                keeps: "each user's and each item's sum of rating ranks",
                full_name: "a weighted bipartite configuration model",
                support: Support::AllCells,
                states: StateSpace::Levels,
                kept: [Kept::RankSum; 2],
            },
            Self::PartialItems => &Description {
                title: "Partial-items",
                keeps: "each item's count of each rating",
                full_name: "a partial configuration model",
                support: Support::AllCells,
                states: StateSpace::Levels,
                kept: [Kept::Counts, Kept::Nothing],
            },
            Self::PartialUsers => &Description {
                title: "Partial-users",
                keeps: "each user's count of each rating",
                full_name: "a partial configuration model",
                support: Support::AllCells,
                states: StateSpace::Levels,
                kept: [Kept::Nothing, Kept::Counts],
            },
            Self::Random => &Description {
                title: "Random",
                keeps: "the overall count of each rating",
                full_name: "a random graph with levels",
                support: Support::AllCells,
                states: StateSpace::Levels,
                kept: [Kept::Nothing; 2],
            },
            Self::Bicm => &Description {
                title: "BiCM",
                keeps: "each user's and each item's count of positive ratings",
                full_name: "the binary bipartite configuration model",
                support: Support::AllCells,
                states: StateSpace::PositiveOrNot,
                kept: [Kept::Counts; 2],
            },
        }
    }

    /// The model's short name in a sentence.
    pub fn title(self) -> &'static str {
        self.description().title
    }

    /// What the model keeps on average, in plain words.
    pub fn keeps(self) -> &'static str {
        self.description().keeps
    }

    /// The model's name in a methods paragraph, with its citation.
    pub fn full_name(self) -> &'static str {
        self.description().full_name
    }

    /// Whether only the rated cells are random, so that the model takes who rated what as given.
    pub fn is_masked(self) -> bool {
        self.description().support == Support::RatedCells
    }

    /// Whether the model knows only if a cell holds a positive rating, and not its level.
    pub fn is_binary(self) -> bool {
        self.description().states == StateSpace::PositiveOrNot
    }

    /// Whether the model adds up ranks, and so needs levels that have an order.
    pub fn is_ranked(self) -> bool {
        self.description().kept.contains(&Kept::RankSum)
    }

    /// Whether the model keeps the counts of every node of both layers, as the calibrated test needs.
    pub fn keeps_counts(self) -> bool {
        self.description().kept == [Kept::Counts; 2]
    }

    /// Whether the likelihood is that of every cell's level, so that AIC can rank the model.
    pub fn is_comparable(self) -> bool {
        !self.is_masked() && !self.is_binary()
    }

    pub(crate) fn kept(self, layer: Layer) -> Kept {
        self.description().kept[layer as usize]
    }

    /// The number of states of a cell, state 0 included.
    pub(crate) fn states(self, scale: &Scale) -> usize {
        if self.is_binary() { 2 } else { scale.len() + 1 }
    }

    /// The network's levels that one of the model's states from 1 stands for.
    pub(crate) fn levels_of(self, state: usize, positive: States) -> States {
        if self.is_binary() { positive } else { States::only(state) }
    }

    /// The name of state 0.
    pub(crate) fn absence(self) -> &'static str {
        if self.is_binary() { "not_positive" } else { "unrated" }
    }

    /// The names of the model's states from 1.
    pub fn levels(self, scale: &Scale) -> Vec<String> {
        if self.is_binary() { vec!["positive".into()] } else { scale.names.clone() }
    }

    /// The totals that the model keeps, less those that follow from the others.
    ///
    /// `nodes` counts the items and the users, `levels` the levels in use, and `full` says that
    /// every cell is rated.
    pub(crate) fn parameters(self, nodes: [usize; 2], levels: usize, full: bool) -> usize {
        // A node's counts add up to its number of random cells, so one of them follows.
        let per_node = if self.is_ranked() || self.is_binary() {
            1
        } else {
            levels - usize::from(full || self.is_masked())
        };
        let [items, users] = Layer::BOTH
            .map(|layer| if self.kept(layer) == Kept::Nothing { 1 } else { nodes[layer as usize] });
        // Both layers add up to the same totals.
        per_node * (items + users - 1)
    }
}

impl std::fmt::Display for ModelKind {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.serialize(f)
    }
}
