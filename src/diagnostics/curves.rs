//! A motif against degree: the observed points, and each model's curve.

use super::{MOTIFS, Motifs, Signed};
use crate::model::ModelKind;
use crate::network::Layer;
use crate::sort::sorted;
use serde::Serialize;

/// About the most points in one plot.
const POINTS: usize = 2000;
/// A point of a curve spans at least this ratio of degrees, and this many nodes.
const BIN_RATIO: f64 = 1.25;
const BIN_NODES: usize = 6;

/// What a model expects of a motif, averaged over nodes of similar degree.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
pub struct Curve {
    /// The model.
    pub model: ModelKind,
    /// The mean observed degree, ascending.
    pub degree: Vec<f64>,
    /// The mean expected value.
    pub expected: Vec<f64>,
    /// The root mean square of the nodes' standard deviations.
    pub sd: Vec<f64>,
}

/// One motif against degree.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
pub struct Statistic {
    /// One of [`MOTIFS`].
    #[cfg_attr(
        feature = "wasm",
        tsify(type = "'annd_pp' | 'annd_pn' | 'annd_np' | 'annd_nn' | 'checkerboards'")
    )]
    pub name: &'static str,
    /// Each plotted node's ratings of the motif's first sign or, for checkerboards, of both signs.
    pub degree: Vec<f64>,
    /// Its observed value.
    pub observed: Vec<f64>,
    /// The models' expectations.
    pub curves: Vec<Curve>,
    #[serde(skip)]
    motif: usize,
    /// Each node of non-zero degree, after that degree, ascending.
    #[serde(skip)]
    nodes: Vec<(usize, usize)>,
}

impl Statistic {
    pub(super) fn new(
        motif: usize,
        signed: &Signed<u32>,
        layer: Layer,
        observed: &[Motifs],
    ) -> Self {
        let signs = [0..1, 1..2, 0..2][motif / 2].clone();
        let degree = |node| signs.clone().map(|sign| signed.degree(layer, sign, node)).sum();
        let nodes = (0..observed.len())
            .map(|node| (degree(node), node))
            .filter(|point: &(usize, usize)| point.0 > 0);
        let nodes = sorted(nodes, |point| point.0 as f64);
        let (degree, observed) =
            thinned(&nodes).map(|&(degree, node)| (degree as f64, observed[node][motif])).unzip();
        Self { name: MOTIFS[motif], degree, observed, curves: Vec::new(), motif, nodes }
    }

    pub(super) fn add_curve(&mut self, model: ModelKind, expected: &[Motifs], sd: &[Motifs]) {
        let mut curve = Curve { model, degree: Vec::new(), expected: Vec::new(), sd: Vec::new() };
        let (mut rest, least) = (&self.nodes[..], BIN_NODES.min(self.nodes.len() / 20).max(1));
        while let Some(&(low, _)) = rest.first() {
            let high = rest[least.min(rest.len()) - 1].0.max((low as f64 * BIN_RATIO) as usize);
            let bin;
            (bin, rest) = rest.split_at(rest.partition_point(|point| point.0 <= high));
            let mean = |value: &dyn Fn(usize, usize) -> f64| {
                let values = bin
                    .iter()
                    .map(|&(degree, node)| value(degree, node))
                    .filter(|value| !value.is_nan());
                values.clone().sum::<f64>() / values.count().max(1) as f64
            };
            curve.degree.push(mean(&|degree, _| degree as f64));
            curve.expected.push(mean(&|_, node| expected[node][self.motif]));
            curve.sd.push(mean(&|_, node| sd[node][self.motif] * sd[node][self.motif]).sqrt());
        }
        self.curves.push(curve);
    }
}

/// Evenly spaced entries, the last among them, few enough to plot.
pub(super) fn thinned<T>(entries: &[T]) -> impl Iterator<Item = &T> {
    entries.iter().rev().step_by(entries.len().div_ceil(POINTS).max(1)).rev()
}
