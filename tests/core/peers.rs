//! Values that other programs gave on the same inputs.

use crate::networks::*;
use biscm::community::{Algorithm, Clustering, Graph, Partition};
use biscm::model::ModelKind;
use biscm::{Runner, block_on};

/// Python's `bicm` 3.4.0, by Newton's method, to a residual of 1e-7.
#[test]
fn the_binary_fit_is_that_of_bicm() {
    let table =
        network(12, 30, 1, |i, a| usize::from((7 * i + 11 * a + i * a) % 23 < 3 + i + a / 4));
    let cells =
        [(0, 0, 0.227_814_934), (3, 17, 1.0), (7, 4, 0.368_342_963), (11, 29, 0.861_882_611)];
    for kind in [ModelKind::Bicm, ModelKind::Biscm, ModelKind::Weighted] {
        let model = fit(&table, kind);
        assert_close(model.log_likelihood(), -210.712_282_000_461, 1e-10);
        cells
            .into_iter()
            .for_each(|(item, user, p)| assert_close(model.cell(item, user)[1], p, 1e-7));
    }
}

/// igraph 1.0.0: the modularity of a given partition at two resolutions, and the best of 200 runs of Leiden.
#[test]
fn modularity_is_that_of_igraph() {
    let linked = |&[a, b]: &[u32; 2]| {
        (a * a + 3 * b * b + a * b) % 101 < if a % 4 == b % 4 { 45 } else { 6 }
    };
    let pairs = (0..60).flat_map(|b| (0..b).map(move |a| [a, b])).filter(linked);
    let weighted = pairs.clone().map(|[a, b]| ([a, b], (1 + (a + b) % 5) as f32));
    let planted: Vec<u32> = (0..60).map(|node| node % 4).collect();
    for (graph, [plain, finer, best]) in [
        (Graph::new(60, pairs), [0.511_682_167_013_5, 0.136_060_256_243_5, 0.511_682_167_013_5]),
        (
            Graph::weighted(60, weighted),
            [0.509_691_991_335_3, 0.133_499_261_152_7, 0.514_671_657_013_7],
        ),
    ] {
        assert_close(graph.modularity(&planted, 1.0), plain, 1e-12);
        assert_close(graph.modularity(&planted, 2.5), finer, 1e-12);
        let clustering = Clustering { algorithm: Algorithm::Leiden, resolution: 1.0, seed: 1 };
        let found = block_on(Partition::find(&graph, clustering, &Runner::default())).unwrap();
        assert_close(found.modularity().unwrap(), best, 1e-12);
    }
}
