//! A copy of an analysis to share, which holds totals and averages in place of anyone's ratings.
//!
//! It has no network and no model, since a row of the model can give a person's answers back. What the page
//! shows from those is worked out here first, over groups of at least [`FEWEST_PEOPLE`].

mod heatmaps;
mod profiles;

pub use heatmaps::GroupHeatmaps;
pub use profiles::Audience;

use super::{Analysis, HeatmapOrder, Stability};
use crate::Result;
use crate::network::{Layer, Renumbering};
use crate::predict::Quantity;
use crate::profile::Profiles;
use crate::random::Random;
use serde::{Deserialize, Serialize};
use std::sync::Arc;

/// The smallest group of people whose answers are given as a total or an average.
pub const FEWEST_PEOPLE: usize = 10;

/// What a copy for sharing is to hold.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
pub struct Sharing {
    /// Where people are the layer, a secret seed that numbers them at random in place of their ids,
    /// names and attributes.
    pub renumber: Option<u32>,
    /// The order of the heatmaps.
    pub order: HeatmapOrder,
    /// The heatmaps. The first is held in the most detail.
    pub quantities: Vec<Quantity>,
}

/// What a copy holds in place of the data on single people.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Aggregates {
    pub advice: Vec<String>,
    audiences: Vec<Audience>,
    heatmaps: GroupHeatmaps,
}

impl Analysis {
    /// A copy to share. With items as the layer it holds nothing on any single person. With people as
    /// the layer it holds their links, communities and numbers of ratings, but none of the ratings.
    ///
    /// # Errors
    ///
    /// Refuses a heatmap that the model cannot give.
    pub fn without_ratings(&self, sharing: &Sharing) -> Result<Self> {
        let mut copy = self.clone();
        if self.aggregates.is_none() {
            let of_people = self.study.settings().layer == Layer::Users;
            if of_people {
                // This comes first, since the heatmaps' order follows the profiles.
                copy.profiles = Arc::new(profiles::of_large_groups(self)?);
            }
            let mut audiences = copy.audiences();
            if !of_people {
                for Audience { attributes, .. } in &mut audiences {
                    attributes.retain(|attribute| attribute.count >= FEWEST_PEOPLE);
                }
            }
            copy.aggregates = Some(Arc::new(Aggregates {
                advice: self.advice().into_iter().map(|advice| advice.message).collect(),
                heatmaps: GroupHeatmaps::new(&copy, sharing.order, &sharing.quantities)?,
                audiences,
            }));
            if !of_people {
                let profiles = Arc::make_mut(&mut copy.profiles);
                profiles.others.clear();
                profiles.communities.fill(Default::default());
            }
            copy.study = self.study.without_ratings();
        }
        Ok(match sharing.renumber.filter(|_| self.study.settings().layer == Layer::Users) {
            // The order of the nodes follows their ids, so it must go with them.
            Some(seed) => copy.renumbered(&Random::new(seed, 0).permutation(self.graph().nodes())),
            None => copy,
        })
    }

    /// The heatmaps of a copy [without ratings](Self::without_ratings).
    pub fn group_heatmaps(&self) -> Option<&GroupHeatmaps> {
        self.aggregates.as_ref().map(|aggregates| &aggregates.heatmaps)
    }

    /// The same people with no ids, and with node `old[k]` as node `k`.
    fn renumbered(self, old: &[u32]) -> Self {
        let order = Renumbering::new(old);
        let profiles = Profiles {
            nearest: order.apply(&self.profiles.nearest),
            fit: order.apply(&self.profiles.fit),
            ..Profiles::clone(&self.profiles)
        };
        let stability = self.stability.as_deref().map(|stability| {
            Arc::new(Stability { nodes: order.apply(&stability.nodes), ..stability.clone() })
        });
        Self {
            study: self.study.renumbered(&order),
            structure: self.structure.renumbered(&order),
            profiles: Arc::new(profiles),
            layout: Arc::new(self.layout.renumbered(&order)),
            stability,
            aggregates: self.aggregates,
        }
    }
}
