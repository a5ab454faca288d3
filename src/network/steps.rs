//! The steps of a scale: its levels as a test of opinion scores them.

use super::signs::looks_coded;
use super::{Cell, Layer, Network, Scale, ScaleKind, Signs};
use serde::{Deserialize, Serialize};

/// Each level's step. A step's score is its rank or, for categories, a unit vector.
///
/// Codes and categories that have signs make two steps, against and for. A level that is no step,
/// such as "Don't know" or a code with no sign, counts as no rating.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Steps {
    /// The step of each state, from 1, or 0.
    of_state: Vec<u8>,
    scale: Scale,
}

impl Steps {
    /// The steps of a scale with these signs.
    pub fn new(scale: &Scale, signs: Signs) -> Self {
        let unranked = !scale.is_ordered() || looks_coded(scale);
        let by_sign = unranked && signs.need_both("").is_ok();
        let groups: Vec<Vec<usize>> = if by_sign {
            [signs.negative, signs.positive].map(|side| side.iter().collect()).into()
        } else {
            (1..=scale.len())
                .filter(|&state| !scale.non_answers.has(state))
                .map(|s| vec![s])
                .collect()
        };
        let (mut of_state, mut names) = (vec![0; scale.len() + 1], Vec::new());
        for (group, step) in groups.iter().zip(1..) {
            group.iter().for_each(|&state| of_state[state] = step);
            let levels: Vec<&str> = group.iter().map(|state| &*scale.names[state - 1]).collect();
            names.push(levels.join(" or "));
        }
        let kind = if unranked && !by_sign { ScaleKind::Categories } else { ScaleKind::Ranked };
        Self { of_state, scale: Scale { names, kind, ..Scale::numbers(&[]) } }
    }

    /// The steps as a scale of their own.
    pub fn scale(&self) -> &Scale {
        &self.scale
    }

    /// A state's step, from 0, unless it has none.
    pub fn of(&self, state: usize) -> Option<usize> {
        usize::from(self.of_state[state]).checked_sub(1)
    }

    /// The network with steps for its levels. Its nodes keep their numbers, even if they lose every rating.
    pub fn recode(&self, network: &Network) -> Network {
        let scale = self.scale.clone();
        if self.of_state.iter().zip(0..).all(|(&step, state)| step == state) {
            return Network { scale, ..network.clone() };
        }
        let cells = network.cells(Layer::Items);
        let step = |cell: &Cell| Some(Cell::new(cell.node() as u32, self.of(cell.state())? + 1));
        let rows = (0..cells.len()).map(|item| cells[item].iter().filter_map(step));
        Network { scale, ..network.with_cells(Layer::Items, rows.collect()) }
    }
}
