//! Questions about nodes, links and communities.

use super::named;
use crate::community::enrichment;
use crate::projection::{Distribution, Link};
use crate::wasm::session::Session;
use crate::wasm::views::Links;
use crate::wasm::{from_js, to_js};
use crate::{Error, Result};
use serde::Serialize;
use tsify::Tsify;
use wasm_bindgen::prelude::*;

#[derive(Serialize, Tsify)]
struct NodeDetails {
    /// The node's ratings, by level.
    counts: Vec<usize>,
    /// Strongest first.
    neighbours: Vec<Neighbour>,
}

#[derive(Serialize, Tsify)]
struct Neighbour {
    node: u32,
    link: usize,
}

#[derive(Serialize, Tsify)]
struct LinkDetails {
    observed: u32,
    expected: f64,
    ratio: f64,
    log10_p: f64,
    log10_q: f64,
    /// The overlap under the model, if the model is at hand.
    distribution: Option<Distribution>,
}

#[wasm_bindgen]
impl Session {
    #[wasm_bindgen(unchecked_return_type = "Named[]")]
    pub fn search(
        &self,
        #[wasm_bindgen(unchecked_param_type = "Layer")] layer: JsValue,
        text: &str,
        most: usize,
    ) -> Result<JsValue> {
        Ok(to_js(&self.study()?.roster(from_js(layer)?).search(text, most)))
    }

    #[wasm_bindgen(unchecked_return_type = "Named[]")]
    pub fn names(
        &self,
        #[wasm_bindgen(unchecked_param_type = "Layer")] layer: JsValue,
        #[wasm_bindgen(unchecked_param_type = "number[]")] nodes: &[u32],
    ) -> Result<JsValue> {
        let (study, layer) = (self.study()?, from_js(layer)?);
        Ok(to_js(
            &nodes
                .iter()
                .map(|&node| named(study, layer, node as usize))
                .collect::<Result<Vec<_>>>()?,
        ))
    }

    #[wasm_bindgen(unchecked_return_type = "NodeDetails")]
    pub fn node(&self, node: u32) -> Result<JsValue> {
        let (analysis, study) = (self.analysis()?, self.study()?);
        named(study, study.settings().layer, node as usize)?;
        let neighbour = |(link, &Link { source, target, .. }): (usize, &Link)| {
            (source == node || target == node)
                .then_some(Neighbour { node: source + target - node, link })
        };
        let neighbours = analysis.links().iter().enumerate().filter_map(neighbour).collect();
        Ok(to_js(&NodeDetails { counts: study.level_counts(node as usize), neighbours }))
    }

    #[wasm_bindgen(unchecked_return_type = "LinkDetails")]
    pub fn link(&self, link: usize) -> Result<JsValue> {
        let link = self
            .analysis()?
            .links()
            .get(link)
            .ok_or_else(|| Error::setting(format!("There is no link {link}.")))?;
        let (study, nodes) = (self.study()?, [link.source, link.target].map(|node| node as usize));
        Ok(to_js(&LinkDetails {
            observed: link.observed,
            expected: link.expected,
            ratio: link.ratio(),
            log10_p: link.log10_p(),
            log10_q: link.log10_q(),
            distribution: study
                .model()
                .ok()
                .map(|model| Distribution::of_overlap(model, study.test(), nodes))
                .transpose()?,
        }))
    }

    #[wasm_bindgen(js_name = linkOrder)]
    pub fn link_order(
        &self,
        #[wasm_bindgen(unchecked_param_type = "LinkQuery")] query: JsValue,
    ) -> Result<Vec<u32>> {
        Ok(self.analysis()?.link_order(&from_js(query)?))
    }

    #[wasm_bindgen(js_name = nodeOrder)]
    pub fn node_order(
        &self,
        #[wasm_bindgen(unchecked_param_type = "NodeQuery")] query: JsValue,
    ) -> Result<Vec<u32>> {
        Ok(self.analysis()?.node_order(&from_js(query)?))
    }

    #[wasm_bindgen(unchecked_return_type = "Links")]
    pub async fn disagreements(&self) -> Result<JsValue> {
        Ok(to_js(&Links::new(self.analysis()?.disagreements(&self.runner).await?.links())))
    }

    #[wasm_bindgen(unchecked_return_type = "number[]")]
    pub fn stability(&self) -> Result<JsValue> {
        Ok(to_js(&self.analysis()?.partition().stability()))
    }

    #[wasm_bindgen(unchecked_return_type = "Enriched[][]")]
    pub fn enrichment(&self) -> Result<JsValue> {
        Ok(to_js(&enrichment(self.analysis()?.partition(), self.study()?.nodes().attributes())))
    }
}
