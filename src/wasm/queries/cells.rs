//! Questions about the model's cells: heatmaps, predictions and the model check.

use super::named;
use crate::analysis::{HeatmapOrder, Named};
use crate::diagnostics::ModelCheck;
use crate::network::{Layer, Rating};
use crate::predict::{Chances, Pick, Quantity, likeliest, surprises};
use crate::wasm::session::Session;
use crate::wasm::views::{Raw, column};
use crate::wasm::{from_js, to_js};
use crate::{Error, Result};
use js_sys::Uint32Array;
use serde::{Deserialize, Serialize};
use tsify::Tsify;
use wasm_bindgen::prelude::*;

#[derive(Serialize, Tsify)]
struct HeatmapAxes {
    items: HeatmapAxis,
    users: HeatmapAxis,
}

#[derive(Serialize, Tsify)]
struct HeatmapAxis {
    /// The node at each place.
    nodes: Raw<Uint32Array>,
    /// The place at which each community ends, if the axis goes by community.
    breaks: Vec<usize>,
}

/// A part of a heatmap, cut into blocks to average over. Rows are items.
#[derive(Deserialize, Tsify)]
struct TileRequest {
    quantity: Quantity,
    order: HeatmapOrder,
    /// The place at which each block starts, and the one after the last block.
    items: Vec<usize>,
    users: Vec<usize>,
}

#[derive(Serialize, Tsify)]
struct CellDetails<'a> {
    item: Named,
    user: Named,
    /// The chance of no rating, and of each of the model's levels.
    unrated: f64,
    levels: Vec<f64>,
    /// The chance of rating and liking, and of liking if rated.
    liked: Option<f64>,
    liked_if_rated: Option<f64>,
    observed: Option<&'a String>,
}

#[derive(Serialize, Tsify)]
struct Prediction {
    user: Named,
    item: Named,
    score: f64,
    /// The chance of rating and liking, and of liking if rated.
    liked: Option<f64>,
    liked_if_rated: Option<f64>,
    /// The chance of each of the model's levels, if rated.
    levels: Vec<f64>,
    /// The items that the user liked and that added most to the score.
    because: Vec<Named>,
}

#[derive(Serialize, Tsify)]
struct Surprise<'a> {
    user: Named,
    item: Named,
    level: &'a str,
    /// The chance of that level, if rated.
    chance: f64,
    likeliest: &'a str,
}

#[wasm_bindgen]
impl Session {
    #[wasm_bindgen(js_name = heatmapAxes, unchecked_return_type = "HeatmapAxes")]
    pub fn heatmap_axes(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "HeatmapOrder")] order: JsValue,
    ) -> Result<JsValue> {
        let [items, users] = self.axes(from_js(order)?)?.each_ref().map(|axis| HeatmapAxis {
            nodes: column(axis.nodes.iter().copied()),
            breaks: axis.breaks.clone(),
        });
        Ok(to_js(&HeatmapAxes { items, users }))
    }

    #[wasm_bindgen(js_name = heatmapRange, unchecked_return_type = "ColourRange")]
    pub fn heatmap_range(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "Quantity")] quantity: JsValue,
    ) -> Result<JsValue> {
        if let Some(heatmaps) = self.analysis()?.group_heatmaps() {
            return Ok(to_js(&heatmaps.range(from_js(quantity)?)?));
        }
        let [items, users] = &*self.axes(HeatmapOrder::Activity)?;
        Ok(to_js(&self.analysis()?.heatmap(from_js(quantity)?)?.range(&items.nodes, &users.nodes)))
    }

    #[wasm_bindgen(js_name = heatmapTile)]
    pub fn heatmap_tile(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "TileRequest")] request: JsValue,
    ) -> Result<Vec<f32>> {
        let TileRequest { quantity, order, items, users } = from_js(request)?;
        let axes = self.axes(order)?;
        match (axes[0].groups(&items), axes[1].groups(&users)) {
            (Some(rows), Some(columns)) if rows.len().saturating_mul(columns.len()) <= 1 << 26 => {
                match self.analysis()?.group_heatmaps() {
                    Some(heatmaps) => heatmaps.averages(quantity, &items, &users),
                    None => Ok(self.analysis()?.heatmap(quantity)?.averages(&rows, &columns)),
                }
            }
            _ => Err(Error::setting("The blocks lie outside the heatmap, or are too many.")),
        }
    }

    #[wasm_bindgen(unchecked_return_type = "CellDetails")]
    pub fn cell(&self, item: usize, user: usize) -> Result<JsValue> {
        let study = self.study()?;
        let (item, user) = (named(study, Layer::Items, item)?, named(study, Layer::Users, user)?);
        let Chances { unrated, levels, liked, liked_if_rated } =
            Chances::new(study.model()?, study.signs().positive, item.node, user.node);
        let state = study
            .network()
            .map_or(0, |network| network.cells(Layer::Items).state(item.node, user.node));
        let observed = study.scale().names.get(state.wrapping_sub(1));
        Ok(to_js(&CellDetails { item, user, unrated, levels, liked, liked_if_rated, observed }))
    }

    #[wasm_bindgen(unchecked_return_type = "ModelCheck")]
    pub async fn check(
        &self,
        #[wasm_bindgen(unchecked_param_type = "Layer")] layer: JsValue,
    ) -> Result<JsValue> {
        let study = self.study()?;
        Ok(to_js(
            &ModelCheck::new(
                study.network()?,
                study.model()?,
                study.probe(from_js(layer)?),
                &self.runner,
            )
            .await?,
        ))
    }

    /// A fairly active node among those with several cells left to predict, if any has.
    pub fn example(
        &self,
        #[wasm_bindgen(unchecked_param_type = "Layer")] layer: JsValue,
    ) -> Result<u32> {
        let (study, layer): (_, Layer) = (self.study()?, from_js(layer)?);
        let (roster, cells) = (study.roster(layer), study.roster(layer.other()).ids().len() as u32);
        let unrated = |node: &u32| cells - roster.ratings()[*node as usize];
        let mut nodes = roster.by_activity();
        let enough = nodes.last().map_or(0, unrated).div_ceil(3).min(10);
        nodes.retain(|node| unrated(node) >= enough);
        Ok(nodes[nodes.len() / 4])
    }

    /// A user's best unrated items, or an item's best users.
    #[wasm_bindgen(unchecked_return_type = "Prediction[]")]
    pub async fn predict(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "Layer")] layer: JsValue,
        node: usize,
        top: usize,
    ) -> Result<JsValue> {
        let (layer, recommender, study) =
            (from_js(layer)?, self.recommender().await?, self.study()?);
        let (model, items) = (study.model()?, study.roster(Layer::Items));
        let prediction = |Pick { user, item, score, because }| {
            let chances = Chances::new(model, study.signs().positive, item, user);
            Prediction {
                user: study.roster(Layer::Users).named(user),
                item: items.named(item),
                score,
                liked: chances.liked,
                liked_if_rated: chances.liked_if_rated,
                levels: chances.levels_if_rated(),
                because: because.into_iter().map(|other| items.named(other)).collect(),
            }
        };
        Ok(to_js(
            &recommender
                .best(layer, named(study, layer, node)?.node, top)
                .into_iter()
                .map(prediction)
                .collect::<Vec<_>>(),
        ))
    }

    #[wasm_bindgen(unchecked_return_type = "Surprise[]")]
    pub fn surprises(&self, top: usize) -> Result<JsValue> {
        let study = self.study()?;
        let (model, levels) = (study.model()?, &study.scale().names);
        let surprise = |(Rating { user, item, level }, chance): (Rating, f64)| Surprise {
            user: study.roster(Layer::Users).named(user as usize),
            item: study.roster(Layer::Items).named(item as usize),
            level: &levels[level as usize],
            chance,
            likeliest: &levels[likeliest(&model.cell(item as usize, user as usize)[1..])],
        };
        Ok(to_js(
            &surprises(study.network()?, model, top)?.into_iter().map(surprise).collect::<Vec<_>>(),
        ))
    }
}
