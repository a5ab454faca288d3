//! Each rating less what the model expects of it.

use super::background::Background;
use crate::model::Model;
use crate::network::{Layer, Network, Rows, States};

/// One rated cell or, for categories, one step of it.
#[derive(Clone, Copy)]
pub(super) struct ResidualCell {
    pub column: u32,
    pub score: f32,
    pub residual: f32,
    pub variance: f32,
}

/// A layer's nodes as rows.
pub(crate) struct Residuals {
    pub(super) rows: Rows<ResidualCell>,
    /// The nodes of the other layer, and the columns that each one has.
    pub(super) others: usize,
    pub(super) width: usize,
    /// The number of steps, if scores are ranks.
    pub(super) ranks: Option<usize>,
    /// For audience, the expectations of all cells, rated or not. The entries then leave them out.
    pub(super) background: Option<Background>,
}

impl Residuals {
    /// Whether each cell is positive, less its chance.
    pub fn of_audience(network: &Network, model: &Model, layer: Layer, positive: States) -> Self {
        let cells = network.cells(layer);
        let entries = |node: usize| {
            cells[node].iter().map(|cell| {
                let score = f32::from(u8::from(positive.has(cell.state())));
                ResidualCell { column: cell.node() as u32, score, residual: score, variance: 0.0 }
            })
        };
        Self {
            rows: (0..cells.len()).map(entries).collect(),
            others: network.nodes(layer.other()),
            width: 1,
            ranks: None,
            background: Some(Background::new(network, model, layer, positive)),
        }
    }

    /// Each rated cell's score less its mean. `network` is in steps, and `model` masked.
    pub fn of_opinion(network: &Network, model: &Model, layer: Layer) -> Self {
        let (cells, scale) = (network.cells(layer), network.scale());
        let width = if scale.is_ordered() { 1 } else { scale.len() };
        let (mut rows, mut row, mut p) = (Rows::default(), Vec::new(), vec![0.0; model.states()]);
        for node in 0..cells.len() {
            for cell in &cells[node] {
                let classes = [model.class(layer, node), model.class(layer.other(), cell.node())];
                model.multipliers().cell(layer, classes[0], classes[1], &mut p);
                let mut push = |column: usize, score: f64, mean: f64, square: f64| {
                    let (residual, variance) =
                        ((score - mean) as f32, (square - mean * mean) as f32);
                    row.push(ResidualCell {
                        column: column as u32,
                        score: score as f32,
                        residual,
                        variance,
                    });
                };
                if scale.is_ordered() {
                    let [mean, square] =
                        p.iter().zip(0..).fold([0.0; 2], |[mean, square], (p, rank)| {
                            [mean + p * f64::from(rank), square + p * f64::from(rank * rank)]
                        });
                    push(cell.node(), cell.state() as f64, mean, square);
                } else {
                    for (step, &p) in p[1..].iter().enumerate() {
                        push(
                            cell.node() * width + step,
                            f64::from(u8::from(cell.state() == step + 1)),
                            p,
                            p,
                        );
                    }
                }
            }
            rows.push(row.drain(..));
        }
        let ranks = scale.is_ordered().then_some(scale.len());
        Self { rows, others: network.nodes(layer.other()), width, ranks, background: None }
    }

    pub(super) fn columns(&self) -> usize {
        self.others * self.width
    }
}
