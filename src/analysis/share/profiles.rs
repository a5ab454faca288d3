//! What a copy for sharing says of each community.

use super::FEWEST_PEOPLE;
use crate::Result;
use crate::analysis::Analysis;
use crate::community::{Enriched, enrichment};
use crate::network::Layer;
use crate::profile::{Contrasts, Profiles};
use serde::{Deserialize, Serialize};

/// The nodes of the other layer that go with a community.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Audience {
    /// How many they are.
    pub size: usize,
    /// The attributes that stand out among them.
    pub attributes: Vec<Enriched>,
}

impl Analysis {
    /// Each community's audience.
    pub fn audiences(&self) -> Vec<Audience> {
        if let Some(aggregates) = &self.aggregates {
            return aggregates.audiences.clone();
        }
        let members = self.profiles.audiences();
        let lists = enrichment(&members, self.study.others().attributes()).into_iter().enumerate();
        lists.map(|(at, attributes)| Audience { size: members[at].len(), attributes }).collect()
    }
}

/// The profiles of communities of people, less all that tells how a small group answered.
pub(super) fn of_large_groups(analysis: &Analysis) -> Result<Profiles> {
    let (items, partition) = (analysis.study.network()?.cells(Layer::Items), analysis.partition());
    // Communities come by falling size.
    let sizes = (0..partition.members().len()).map(|at| partition.members()[at].len());
    let large = sizes.take_while(|&size| size >= FEWEST_PEOPLE).count();
    let outside = |community: u32| !(1..=large as u32).contains(&community);
    let mut profiles = Profiles::clone(&analysis.profiles);

    profiles.communities[large..].fill(Default::default());
    profiles
        .others
        .iter_mut()
        .filter(|item| outside(item.community))
        .for_each(|item| *item = Default::default());
    let Contrasts { consensus, dividing } = &mut profiles.contrasts;
    for list in [consensus, dividing] {
        list.retain_mut(|contrast| {
            contrast.counts.truncate(large);
            large > 1
        });
    }
    // "Everyone else", less the other large communities, would be the answers of the few outside them.
    if partition.of_node().iter().filter(|&&community| outside(community)).count() < FEWEST_PEOPLE {
        for profile in &mut profiles.communities {
            for item in profile.favoured.iter_mut().chain(&mut profile.rejected) {
                let few = items[item.node as usize]
                    .iter()
                    .filter(|cell| outside(partition.of_node()[cell.node()]));
                few.for_each(|cell| item.rest[cell.state() - 1] -= 1);
            }
        }
    }
    Ok(profiles)
}
