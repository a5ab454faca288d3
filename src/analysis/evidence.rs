//! What stands behind one link.

use super::Analysis;
use crate::network::LinkRule;
use crate::projection::{Distribution, Link, Test};
use serde::Serialize;

/// The evidence for a link. A copy without the ratings has none.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
pub struct Evidence {
    /// For a count of matches, its distribution by chance.
    pub distribution: Option<Distribution>,
    /// For a link by correlation, the plain correlation of the steps among those who rated both.
    pub correlation: Option<f64>,
    /// How those who rated both did: the source's level by the target's. A correlation leaves out
    /// the levels that are no step.
    pub table: Option<Vec<Vec<u32>>>,
}

impl Analysis {
    /// The evidence for one of [`all_links`](Self::all_links).
    pub fn evidence(&self, link: &Link) -> Evidence {
        let (study, test) = (self.study(), self.projection().test());
        let (Ok(network), Ok((tested, model))) = (study.network(), study.tested()) else {
            return Evidence::default();
        };
        let (rows, ends) =
            (network.cells(test.layer), [link.source as usize, link.target as usize]);
        let mut table = vec![vec![0; study.scale().len()]; study.scale().len()];
        let correlated = test.signs.rule == LinkRule::Correlated;
        rows.for_each_shared(ends, |a, b| {
            let states = [a, b].map(|cell| rows.values()[cell].state());
            if !correlated || states.iter().all(|&state| study.steps().of(state).is_some()) {
                table[states[0] - 1][states[1] - 1] += 1;
            }
        });
        let correlation = correlated.then(|| test.plain_correlation(tested, link).0);
        let counted: Test = if link.sign < 0 { test.opposite() } else { test };
        Evidence {
            distribution: Distribution::of_overlap(tested, model, counted, ends).ok(),
            correlation: correlation.filter(|value| value.is_finite()),
            table: Some(table),
        }
    }
}
