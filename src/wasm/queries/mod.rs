//! Questions about the last analysis. Each checks its arguments, asks the core and shapes the answer.

mod cells;
mod communities;
mod graph;

use crate::analysis::{Named, Study};
use crate::network::Layer;
use crate::{Error, Result};

/// A node of a layer, unless there is no such position.
fn named(study: &Study, layer: Layer, node: usize) -> Result<Named> {
    let roster = study.roster(layer);
    if node >= roster.ids().len() {
        return Err(Error::setting(format!(
            "The {} are numbered below {}, so none is {node}.",
            layer.name(),
            roster.ids().len()
        )));
    }
    Ok(roster.named(node))
}
