//! Communities against planted truth and exhaustive search, and their picture.

use crate::networks::*;
use biscm::analysis::Settings;
use biscm::community::{Algorithm, Clustering, Graph, Layout, Partition, enrichment};
use biscm::network::Attribute;
use biscm::{Runner, block_on};
use proptest::prelude::*;

fn find(graph: &Graph, algorithm: Algorithm, resolution: f64) -> Partition {
    block_on(Partition::find(
        graph,
        Clustering { algorithm, resolution, seed: 1 },
        &Runner::default(),
    ))
    .unwrap()
}

fn graph(nodes: u32, mut linked: impl FnMut(u32, u32) -> bool) -> Graph {
    let pairs: Vec<[u32; 2]> = (0..nodes)
        .flat_map(|b| (0..b).map(move |a| [a, b]))
        .filter(|&[a, b]| linked(a, b))
        .collect();
    Graph::new(nodes as usize, pairs.into_iter())
}

/// Cliques of five, each tied to the next by one link.
fn chain(cliques: u32) -> Graph {
    graph(5 * cliques, |a, b| a / 5 == b / 5 || b == a + 1)
}

#[test]
fn planted_groups_of_items_are_recovered() {
    let ratings = imported(planted(60, 900, 4, 1));
    for communities in [Algorithm::Leiden, Algorithm::Louvain] {
        let analysis = analyse(&ratings, Settings { communities, ..Settings::default() });
        let wanted: Vec<u32> = (0..60).map(|item| item % 4 + 1).collect();
        assert_eq!(analysis.partition().of_node(), wanted);
    }
}

#[test]
fn the_resolution_sets_the_size() {
    let counts = [0.001, 1.0, 3.0, 100.0]
        .map(|resolution| find(&chain(40), Algorithm::Leiden, resolution).members().len());
    assert!(
        counts[0] == 1 && (15..40).contains(&counts[1]) && counts[2] == 40 && counts[3] > 100,
        "{counts:?}"
    );
}

#[test]
fn small_graphs_get_the_best_of_all_partitions() {
    for seed in 0..20 {
        let mut dice = Dice::new(seed);
        let graph = graph(7, |a, b| b == a + 1 || dice.unit() < 0.2);
        let partition = |code: u32| (0..7).map(|node| code >> (2 * node) & 3).collect::<Vec<u32>>();
        let best =
            (0..1 << 14).map(|code| graph.modularity(&partition(code), 1.0)).fold(0.0, f64::max);
        assert_close(find(&graph, Algorithm::Leiden, 1.0).modularity().unwrap(), best, 1e-12);
    }
    assert_close(
        find(&chain(2), Algorithm::Louvain, 1.0).modularity().unwrap(),
        20.0 / 21.0 - 0.5,
        1e-12,
    );
}

proptest! {
    #![proptest_config(config(60))]

    #[test]
    fn communities_are_connected_ordered_and_drawn_apart(nodes in 1..500u32, degree in 0.0..4.0, seed: u64) {
        let mut dice = Dice::new(seed);
        let graph = graph(nodes, |_, _| dice.unit() < degree / f64::from(nodes));
        let partition = find(&graph, Algorithm::Leiden, 1.0);
        let (community, members, layout) = (partition.of_node(), partition.members(), Layout::new(&graph, &partition, &[], &[], 1));
        for (node, &own) in community.iter().enumerate() {
            assert_eq!((own > 0, layout.position(node).is_some()), (graph.degree(node) > 0, own > 0));
            assert!(layout.position(node).into_iter().flatten().all(|value| value.abs() <= 1.0));
        }
        for index in 0..members.len() {
            assert!(members[index].len() <= members[index.saturating_sub(1)].len());
            let mut reached = vec![members[index][0]];
            for next in 0..members[index].len() {
                let fresh = graph.neighbours(reached[next] as usize).iter().map(|arc| arc.0).filter(|other| members[index].contains(other) && !reached.contains(other));
                reached.extend(fresh.collect::<Vec<_>>());
            }
        }
        let distance = |a: u32, b: u32| {
            let [a, b] = [a, b].map(|node| layout.position(node as usize).unwrap());
            (a[0] - b[0]).hypot(a[1] - b[1])
        };
        for &node in members.values() {
            let others = members.values().iter().filter(|&&other| other != node);
            let nearest = *others.min_by(|&&a, &&b| distance(node, a).total_cmp(&distance(node, b))).unwrap();
            assert!(distance(node, nearest) > 1e-3 && community[nearest as usize] == community[node as usize]);
        }
    }
}

#[test]
fn hundreds_of_small_components_surround_the_main_one() {
    let graph = graph(1100, |a, b| b < 100 || a / 2 == b / 2);
    let layout = Layout::new(&graph, &find(&graph, Algorithm::Leiden, 1.0), &[], &[], 1);
    let furthest = (0..100)
        .flat_map(|node| layout.position(node).unwrap())
        .fold(0.0, |most, value| value.abs().max(most));
    assert!((0.1..0.3).contains(&furthest), "{furthest}");
}

#[test]
fn an_attribute_confined_to_one_community_has_the_hypergeometric_chance() {
    let partition = find(&chain(4), Algorithm::Leiden, 1.0);
    let of_node = (0..20).map(|node| [u32::from(node >= 5)]).collect();
    let found = enrichment(
        partition.members(),
        &[Attribute {
            name: "genre".into(),
            values: vec!["noir".into(), "other".into()],
            numbers: Vec::new(),
            of_node,
        }],
    );
    assert_eq!(found.iter().map(Vec::len).collect::<Vec<_>>(), [1, 0, 0, 0]);
    assert_eq!(
        (found[0][0].value.as_str(), found[0][0].count, found[0][0].expected),
        ("noir", 5, 1.25)
    );
    // One of the 15,504 ways to choose 5 of 20, among 8 tests.
    assert_close(found[0][0].q_value * 15_504.0, 8.0, 1e-9);
}
