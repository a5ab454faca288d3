//! How communities of users answered the items that define them, unite them and divide them.

use super::Profiles;
use crate::community::Partition;
use crate::network::{Layer, Network, Signs, States, Steps};
use crate::sort::highest;
use serde::{Deserialize, Serialize};

/// The largest communities that are compared, and the items listed.
const COMPARED: usize = 6;
const LISTED: usize = 10;

/// An item, with each of the largest communities' answers by level.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Contrast {
    /// The item.
    pub node: u32,
    /// By community, and then by level.
    pub counts: Vec<Vec<u32>>,
}

/// What the largest communities have in common, and what they do not.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Contrasts {
    /// The items on which every one of them takes the same side, by the share that does in the least sure.
    pub consensus: Vec<Contrast>,
    /// The items with the largest sum of squares between them.
    pub dividing: Vec<Contrast>,
}

impl Profiles {
    /// Adds the answers of a partition of the users. Without `steps`, an answer is being positive or not.
    pub(crate) fn add_answers(
        &mut self,
        network: &Network,
        partition: &Partition,
        signs: Signs,
        steps: Option<&Steps>,
    ) {
        let ([items, users], levels) =
            (Layer::BOTH.map(|layer| network.cells(layer)), network.scale().len());
        let mut totals = vec![0; items.len() * levels];
        items
            .entries()
            .for_each(|(item, cell)| totals[item as usize * levels + cell.state() - 1] += 1);
        let (members, mut own, mut compared) =
            (partition.members(), vec![0; totals.len()], Vec::new());
        for (position, profile) in self.communities.iter_mut().enumerate() {
            let answers = || members[position].iter().flat_map(|&user| &users[user as usize]);
            answers().for_each(|cell| own[cell.node() * levels + cell.state() - 1] += 1);
            for item in profile.favoured.iter_mut().chain(&mut profile.rejected) {
                let span = item.node as usize * levels..(item.node as usize + 1) * levels;
                item.own = own[span.clone()].to_vec();
                item.rest = span.map(|at| totals[at] - own[at]).collect();
            }
            compared.extend((position < COMPARED).then(|| own.clone()));
            answers().for_each(|cell| own[cell.node() * levels + cell.state() - 1] = 0);
        }
        if compared.len() < 2 {
            return;
        }
        // Each community's size and answers.
        let answers = |item: usize| {
            let answers = compared.iter().map(move |counts| &counts[item * levels..][..levels]);
            answers.enumerate().map(|(position, counts)| (members[position].len() as f64, counts))
        };
        let among = |counts: &[u32], set: States| {
            f64::from(set.iter().map(|state| counts[state - 1]).sum::<u32>())
        };
        let answered: States = (1..=levels)
            .filter(|&state| steps.is_none_or(|steps| steps.of(state).is_some()))
            .collect();
        let base = |size: f64, counts: &[u32]| {
            if steps.is_some() { among(counts, answered) } else { size }
        };
        let sides: Vec<States> = match steps {
            None => vec![signs.positive],
            Some(_) if signs.positive.is_empty() => answered.iter().map(States::only).collect(),
            Some(_) => vec![signs.positive, signs.negative],
        };
        let agreement = |item: usize| {
            // Laplace's rule keeps a handful of answers from looking unanimous.
            let share =
                |side, (size, counts)| (among(counts, side) + 1.0) / (base(size, counts) + 2.0);
            let least =
                |&side: &States| answers(item).map(|own| share(side, own)).fold(1.0, f64::min);
            sides.iter().map(least).fold(0.0, f64::max)
        };
        // An answer as one or more numbers, each given as its value at every level.
        let by_level = |value: &dyn Fn(usize) -> f64| (1..=levels).map(value).collect::<Vec<f64>>();
        let scores: Vec<Vec<f64>> = match steps {
            Some(steps) if steps.scale().is_ordered() => {
                vec![by_level(&|state| steps.of(state).unwrap_or(0) as f64)]
            }
            _ => sides
                .iter()
                .map(|side| by_level(&|state| f64::from(u8::from(side.has(state)))))
                .collect(),
        };
        let division = |item: usize| {
            let between = |score: &Vec<f64>| {
                let [mut count, mut sum, mut squares] = [0.0; 3];
                for (size, counts) in answers(item) {
                    let own: f64 =
                        counts.iter().zip(score).map(|(&n, score)| f64::from(n) * score).sum();
                    let size = base(size, counts);
                    (count, sum, squares) =
                        (count + size, sum + own, squares + own * own / size.max(1.0));
                }
                squares - sum * sum / count.max(1.0)
            };
            scores.iter().map(between).sum::<f64>()
        };
        let list = |score: &dyn Fn(usize) -> f64, least: f64| {
            let scored =
                (0..items.len()).map(|item| (item, score(item))).filter(|item| item.1 > least);
            let contrast = |(item, _)| Contrast {
                node: item as u32,
                counts: answers(item).map(|own| own.1.to_vec()).collect(),
            };
            highest(scored, LISTED, |item| item.1).into_iter().map(contrast).collect()
        };
        self.contrasts =
            Contrasts { consensus: list(&agreement, 0.5), dividing: list(&division, 1e-9) };
    }
}
