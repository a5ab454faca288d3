//! What defines each community, who else belongs to it, and how well each member fits.
//!
//! With `r` the residuals of the question in use and `v` their variances, community `c` has the
//! *profile* `P(c,a) = Σ pole(i) r(i,a)` over its members `i`, for each node `a` of the other layer,
//! and `z(c,a) = P(c,a) / √Σ v(i,a)`. These describe a split found in the same data, so they are a
//! ranking and not a test.

mod answers;
mod background;
mod community;
mod residuals;

pub use answers::{Contrast, Contrasts};
pub(crate) use residuals::Residuals;

use crate::community::{Grouping, Partition};
use crate::network::Rows;
use crate::runner::split;
use crate::{Result, Runner};
use community::Profiler;
use serde::{Deserialize, Serialize};

/// The members of this many of the largest communities are compared with each of them, for the picture.
pub(crate) const LEADING: usize = 12;

/// A node of the other layer that sets a community apart.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Trait {
    /// The node.
    pub node: u32,
    /// For categories, the step that stands out, from 0.
    pub step: Option<u8>,
    /// The members that are positive on it, or gave that category. On a scale, their mean step from 1,
    /// reversed for those at pole -1.
    pub observed: f32,
    /// What the model expects of that.
    pub expected: f32,
    /// `z(c,a)`.
    pub z: f32,
    /// For a community of users, the members' answers by level. Otherwise empty.
    pub own: Vec<u32>,
    /// Everyone else's, likewise.
    pub rest: Vec<u32>,
}

/// The nodes of the other layer that most define a community, strongest first.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Profile {
    /// Those with the highest `z`.
    pub favoured: Vec<Trait>,
    /// Those with the lowest.
    pub rejected: Vec<Trait>,
}

/// The community that a node is nearest to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Placement {
    /// From 1, or 0 with no evidence.
    pub community: u32,
    /// The evidence, in standard deviations.
    pub z: f32,
    /// 1 or -1, or 0 with no evidence.
    pub pole: i8,
}

impl Placement {
    fn improve(&mut self, other: Self) {
        if other.community > 0 && (self.community == 0 || other.z > self.z) {
            *self = other;
        }
    }
}

/// The meaning of a partition.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Profiles {
    /// Each community's profile.
    pub communities: Vec<Profile>,
    /// For communities of users, the items on which they most agree and differ.
    pub contrasts: Contrasts,
    /// For each node of the other layer that rated a member, the community of its highest `z(c,a)`.
    pub others: Vec<Placement>,
    /// Each member's own community, with `z` NaN. For another node, the one with the highest
    /// `Σ r(i,a) P(c,a) / √Σ v(i,a) P(c,a)²`, which is inferred. For topics that is taken in
    /// absolute value where the plain scores are opposed too.
    pub nearest: Vec<Placement>,
    /// The correlation of each member's residuals, times its pole, with the profile of the rest of its
    /// community. NaN for other nodes.
    pub fit: Vec<f32>,
}

impl Profiles {
    /// Also gives the correlations of the leading communities' profiles with their members' residuals.
    ///
    /// The cost is a pass over the ratings for each leading community, and about one more for the rest.
    pub(crate) async fn new(
        residuals: &Residuals,
        partition: &Partition,
        poles: &[i8],
        group: Grouping,
        runner: &Runner,
    ) -> Result<(Self, Vec<Vec<f32>>)> {
        let (members, community) = (partition.members(), partition.of_node());
        let unlinked = (0..community.len() as u32).filter(|&node| community[node as usize] == 0);
        let raters = unlinked
            .flat_map(|node| residuals.rows[node as usize].iter().map(move |e| (e.column, node)));
        let unlinked = Rows::group(residuals.columns(), raters);
        let leading = (0..members.len().min(LEADING)).map(|c| members[c].len()).sum();
        let work = |c: usize| (members[c].len() + if c < LEADING { leading } else { 0 }) as f64;
        let per_node = 4.0 * residuals.rows.values().len() as f64 / community.len() as f64;
        let blocks = split((0..members.len()).map(|c| per_node * work(c)), 8);
        let run = |block: usize| {
            let mut profiler = Profiler::new(residuals, partition, poles, group, &unlinked);
            blocks[block].clone().for_each(|community| profiler.profile(community));
            profiler.found
        };
        let mut all = Found::new(residuals);
        for part in runner.map_shared(blocks.len(), &run).await? {
            all.others.iter_mut().zip(part.others).for_each(|(best, other)| best.improve(other));
            all.nearest.iter_mut().zip(part.nearest).for_each(|(best, other)| best.improve(other));
            all.fit.extend(part.fit);
            all.profiles.extend(part.profiles);
            all.leanings.extend(part.leanings);
        }
        let Found { profiles, others, mut nearest, leanings, .. } = all;
        let mut fit = vec![f32::NAN; community.len()];
        for (node, value) in members.values().iter().map(|&node| node as usize).zip(all.fit) {
            fit[node] = value;
            nearest[node] =
                Placement { community: community[node], z: f32::NAN, pole: poles[node] };
        }
        let contrasts = Contrasts::default();
        Ok((Self { communities: profiles, contrasts, others, nearest, fit }, leanings))
    }

    /// The nodes of the other layer that go with each community.
    pub fn audiences(&self) -> Rows<u32> {
        let placed = self.others.iter().zip(0..).filter(|(placement, _)| placement.community > 0);
        Rows::group(
            self.communities.len(),
            placed.map(|(placement, node)| (placement.community - 1, node)),
        )
    }
}

/// What a run of communities gives. The lists follow their order, and that of their members.
struct Found {
    others: Vec<Placement>,
    nearest: Vec<Placement>,
    profiles: Vec<Profile>,
    fit: Vec<f32>,
    leanings: Vec<Vec<f32>>,
}

impl Found {
    fn new(residuals: &Residuals) -> Self {
        Self {
            others: vec![Placement::default(); residuals.others],
            nearest: vec![Placement::default(); residuals.rows.len()],
            profiles: Vec::new(),
            fit: Vec::new(),
            leanings: Vec::new(),
        }
    }
}
