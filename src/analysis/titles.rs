//! A title for each community, from what defines it.

use super::{Analysis, Question};
use crate::community::{Enriched, enrichment};
use crate::network::Layer;
use crate::profile::Trait;

/// An attribute's value is a title if this share of the members have it, and this share of those that
/// have it are members.
const COVERAGE: f64 = 0.7;

impl Analysis {
    /// Each community's title: the attribute that all but coincides with it or, failing that, its best
    /// connected items, or the items that its users most favour and reject.
    pub fn titles(&self) -> Vec<String> {
        let (study, members) = (self.study(), self.partition().members());
        let attributes = enrichment(members, study.nodes().attributes());
        let item = |item: &Trait| {
            let label = study.roster(Layer::Items).label(item.node as usize);
            let bare = label.bytes().all(|byte| byte.is_ascii_digit());
            let label = if bare { format!("item {label}") } else { label.into() };
            item.step.map_or(label.clone(), |step| {
                format!("{} on {label}", study.steps().scale().names[usize::from(step)])
            })
        };
        let title = |community: usize| {
            let (size, profile) =
                (members[community].len() as f64, &self.profiles().communities[community]);
            let coincides = |Enriched { count, expected, .. }: &&Enriched| {
                let holders = expected * members.values().len() as f64 / size;
                *count as f64 >= COVERAGE * size.max(holders)
            };
            if let Some(Enriched { attribute, value, .. }) =
                attributes[community].iter().find(coincides)
            {
                let speaks = value.chars().filter(|letter| letter.is_alphabetic()).count() > 3;
                return if speaks { value.clone() } else { format!("{attribute} {value}") };
            }
            match (study.settings().layer, profile.favoured.first(), profile.rejected.first()) {
                (Layer::Users, Some(first), _) if first.step.is_some() => item(first),
                (Layer::Users, Some(first), _)
                    if study.design().question() == Question::Audience =>
                {
                    format!("Fans of {}", item(first))
                }
                (Layer::Users, Some(first), Some(last)) if -last.z > first.z => {
                    format!("Against: {}", item(last))
                }
                (Layer::Users, Some(first), _) => format!("For: {}", item(first)),
                (Layer::Users, None, _) => format!("Community {}", community + 1),
                (Layer::Items, ..) => {
                    let leaders = members[community]
                        .iter()
                        .take(2)
                        .map(|&node| study.nodes().label(node as usize));
                    format!("Around {}", leaders.collect::<Vec<_>>().join(" and "))
                }
            }
        };
        (0..members.len()).map(title).collect()
    }
}
