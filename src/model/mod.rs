//! The null models: one type, several fitters.
//!
//! Item `i` and user `a` meet in a cell whose state `s` is 0 for no rating, or a level. In every
//! model the cells are independent, with `p(i,a,s) = x(i,s) y(a,s) / Σ_t x(i,t) y(a,t)`. The models
//! differ in which totals the multipliers `x` and `y` are made to keep.
//!
//! Nodes with the same totals form a *class*, and share their multipliers. Sums run over a matrix
//! whose *rows* are one layer's classes, and whose *columns* are the other's.

mod basis;
mod classes;
mod cubature;
pub(crate) mod fit;
mod kind;
mod matrix;
mod multipliers;
mod sample;
pub(crate) mod sketch;
mod systematic;

pub(crate) use basis::{chebyshev_rows, extend_basis};
pub(crate) use classes::Classes;
pub(crate) use cubature::{Cubature, CubatureRule};
pub(crate) use kind::Kept;
pub use kind::ModelKind;
pub(crate) use matrix::{CellMatrix, accumulate};
pub(crate) use multipliers::{Multipliers, PackedColumns, gather};
pub(crate) use sample::Sampler;
pub(crate) use systematic::systematic_sample;

use crate::network::{Cell, Layer, Rows, States};
use serde::{Deserialize, Serialize};
use std::sync::Arc;

/// A null model that has converged on a network.
///
/// ```
/// use biscm::model::{Model, ModelKind};
/// use biscm::network::{Network, Rating, Scale, States};
///
/// let ids = |names: [&str; 2]| names.map(String::from).to_vec();
/// let ratings = [0, 1].map(|node| Rating { user: node, item: node, level: 0 });
/// let network = Network::new(Scale::numbers(&[1.0]), [ids(["x", "y"]), ids(["a", "b"])], &ratings)?;
/// let runner = biscm::Runner::default();
/// let model = biscm::block_on(Model::fit(&network, ModelKind::Biscm, States::only(1), &runner))?;
/// assert!((model.cell(0, 1)[1] - 0.5).abs() < 1e-9);
/// # Ok::<(), biscm::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Model {
    kind: ModelKind,
    states: usize,
    classes: [Classes; 2],
    multipliers: Arc<Multipliers>,
    /// The random cells, by item and by user, unless all are.
    mask: Option<[Arc<Rows<Cell>>; 2]>,
    log_likelihood: f64,
    max_residual: f64,
}

impl Model {
    /// Which model this is.
    pub fn kind(&self) -> ModelKind {
        self.kind
    }

    /// The number of states: no rating and each level or, under `bicm`, positive or not.
    pub fn states(&self) -> usize {
        self.states
    }

    /// The logarithm of the observed network's probability.
    pub fn log_likelihood(&self) -> f64 {
        self.log_likelihood
    }

    /// The largest `|expected - observed| / max(1, observed)` over the totals that the model keeps.
    pub fn max_residual(&self) -> f64 {
        self.max_residual
    }

    /// The probability of each state of one cell.
    pub fn cell(&self, item: usize, user: usize) -> Vec<f64> {
        let mut p = vec![0.0; self.states];
        self.write_cell(item, user, &mut p);
        p
    }

    pub(crate) fn write_cell(&self, item: usize, user: usize, out: &mut [f64]) {
        if self.mask.as_ref().is_some_and(|mask| mask[0].state(item, user) == 0) {
            out.fill(0.0);
            out[0] = 1.0;
        } else {
            self.multipliers.cell(
                Layer::Items,
                self.class(Layer::Items, item),
                self.class(Layer::Users, user),
                out,
            );
        }
    }

    /// The logarithm of a node's multiplier of a state. Each node's largest is 0.
    pub fn log_multiplier(&self, layer: Layer, node: usize, state: usize) -> f64 {
        self.multipliers.log(layer, self.class(layer, node), state)
    }

    /// The model's states that stand for the network's positive levels.
    pub(crate) fn positive(&self, levels: States) -> States {
        if self.kind.is_binary() { States::only(1) } else { levels }
    }

    pub(crate) fn classes(&self, layer: Layer) -> &Classes {
        &self.classes[layer as usize]
    }

    #[inline(always)]
    pub(crate) fn class(&self, layer: Layer, node: usize) -> usize {
        self.classes(layer).of_node[node] as usize
    }

    pub(crate) fn multipliers(&self) -> &Multipliers {
        &self.multipliers
    }

    /// The cells, with the classes of `layer` as rows.
    pub(crate) fn matrix(&self, layer: Layer) -> CellMatrix {
        CellMatrix::new(layer, self.multipliers.clone(), &self.classes, &self.mask)
    }
}
