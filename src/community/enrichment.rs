//! The attributes that a community holds more of than chance gives.

use crate::network::{Attribute, Rows};
use crate::projection::{Correction, Family};
use crate::sort::sorted;
use libm::{exp, lgamma, log};
use serde::{Deserialize, Serialize};

/// The false discovery rate, over every community and value.
const ALPHA: f64 = 0.05;

/// A value that is unusually common in a community.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
pub struct Enriched {
    /// The attribute's name.
    pub attribute: String,
    /// Its value.
    pub value: String,
    /// The members that have it.
    pub count: usize,
    /// How many would in a random group of the same size.
    pub expected: f64,
    /// The hypergeometric p-value, adjusted by Benjamini-Hochberg.
    pub q_value: f64,
}

/// Each community's unusually common values, strongest first. Chance is a draw from all the
/// members whose attribute is known.
pub fn enrichment(members: &Rows<u32>, attributes: &[Attribute]) -> Vec<Vec<Enriched>> {
    let (mut found, mut tests) = (Vec::new(), 0);
    for attribute in attributes {
        let Attribute { name, values, of_node, .. } = &*attribute.grouped();
        let known = |nodes: &[u32]| {
            nodes.iter().filter(|&&node| !of_node[node as usize].is_empty()).count()
        };
        let held = |nodes: &[u32]| {
            nodes.iter().flat_map(|&node| &of_node[node as usize]).copied().collect::<Vec<u32>>()
        };
        let (population, mut totals) = (known(members.values()), vec![0; values.len()]);
        held(members.values()).iter().for_each(|&value| totals[value as usize] += 1);
        tests += members.len() as u64 * totals.iter().filter(|&&total| total > 0).count() as u64;
        for community in 0..members.len() {
            let (size, mut held) = (known(&members[community]), held(&members[community]));
            held.sort_unstable();
            for same in held.chunk_by(u32::eq) {
                let (value, count) = (same[0] as usize, same.len());
                let expected = size as f64 * totals[value] as f64 / population as f64;
                if count as f64 > expected {
                    let entry = Enriched {
                        attribute: name.clone(),
                        value: values[value].clone(),
                        count,
                        expected,
                        q_value: 1.0,
                    };
                    found.push((
                        log_tail(population, totals[value], size, count),
                        community,
                        entry,
                    ));
                }
            }
        }
    }
    let found = sorted(found, |entry| entry.0);
    let adjusted = Family::new(Correction::Bh, tests).adjust(found.iter().map(|entry| entry.0));
    let mut lists = vec![Vec::new(); members.len()];
    for ((_, community, entry), log_q) in
        found.into_iter().zip(adjusted).filter(|(_, log_q)| *log_q <= log(ALPHA))
    {
        lists[community].push(Enriched { q_value: exp(log_q), ..entry });
    }
    lists
}

/// The logarithm of the chance that `drawn` nodes hold `count` or more of the `marked` ones.
fn log_tail(population: usize, marked: usize, drawn: usize, count: usize) -> f64 {
    let choose = |n: usize, k: usize| {
        lgamma(n as f64 + 1.0) - lgamma(k as f64 + 1.0) - lgamma((n - k) as f64 + 1.0)
    };
    let (mut term, mut sum) = (1.0, 1.0);
    for k in count..marked.min(drawn) {
        term *= (marked - k) as f64 * (drawn - k) as f64
            / ((k + 1) as f64 * (population + k + 1 - marked - drawn) as f64);
        sum += term;
    }
    choose(marked, count) + choose(population - marked, drawn - count) - choose(population, drawn)
        + log(sum)
}
