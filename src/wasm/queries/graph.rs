//! Questions about nodes and links.

use super::named;
use crate::analysis::Evidence;
use crate::projection::{Distribution, Link};
use crate::wasm::session::Session;
use crate::wasm::{from_js, to_js};
use crate::{Error, Result};
use serde::Serialize;
use tsify::Tsify;
use wasm_bindgen::prelude::*;

#[derive(Serialize, Tsify)]
struct NodeDetails {
    /// The node's ratings, by level.
    counts: Vec<usize>,
    /// The links and then the opposed links, each kind strongest first.
    neighbours: Vec<Neighbour>,
}

#[derive(Serialize, Tsify)]
struct Neighbour {
    node: u32,
    link: usize,
}

#[derive(Serialize, Tsify)]
struct LinkDetails {
    observed: f32,
    expected: f64,
    ratio: f64,
    log10_p: f64,
    log10_q: f64,
    /// With the ratings at hand: a count's distribution by chance; for a link by correlation, the plain
    /// one; and how those who rated both did, the source's level by the target's.
    distribution: Option<Distribution>,
    correlation: Option<f64>,
    table: Option<Vec<Vec<u32>>>,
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
        let neighbours = analysis.all_links().iter().enumerate().filter_map(neighbour).collect();
        Ok(to_js(&NodeDetails { counts: study.level_counts(node as usize), neighbours }))
    }

    #[wasm_bindgen(unchecked_return_type = "LinkDetails")]
    pub fn link(&self, link: usize) -> Result<JsValue> {
        let link = self
            .analysis()?
            .all_links()
            .get(link)
            .ok_or_else(|| Error::setting(format!("There is no link {link}.")))?;
        let Evidence { distribution, correlation, table } = self.analysis()?.evidence(link);
        Ok(to_js(&LinkDetails {
            observed: link.observed,
            expected: link.expected,
            ratio: link.ratio(),
            log10_p: link.log10_p(),
            log10_q: link.log10_q(),
            distribution,
            correlation,
            table,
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

    #[wasm_bindgen(js_name = chanceLinks, unchecked_return_type = "number[]")]
    pub async fn chance_links(&self, count: usize) -> Result<JsValue> {
        Ok(to_js(&self.study()?.chance_links(count, &self.runner).await?))
    }
}
