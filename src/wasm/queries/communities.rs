//! Questions about what the communities mean.

use crate::analysis::{Audience, Named};
use crate::community::{Enriched, enrichment};
use crate::network::Layer;
use crate::profile;
use crate::wasm::session::Session;
use crate::wasm::to_js;
use crate::{Error, Result};
use serde::Serialize;
use tsify::Tsify;
use wasm_bindgen::prelude::*;

#[derive(Serialize, Tsify)]
struct Profile<'a> {
    /// For a community of users, the items that most define it, strongest first.
    favoured: Vec<Trait<'a>>,
    rejected: Vec<Trait<'a>>,
    /// The nodes of the other layer that go with it, and the attributes that stand out among them.
    audience: usize,
    attributes: Vec<Enriched>,
}

#[derive(Serialize, Tsify)]
struct Trait<'a> {
    node: usize,
    id: String,
    label: String,
    /// For categories, the one that stands out.
    level: Option<&'a String>,
    /// The members that are positive on it or gave that category, or their mean step from 1.
    observed: f32,
    expected: f32,
    z: f32,
    /// The members' answers by level, and everyone else's.
    own: &'a [u32],
    rest: &'a [u32],
}

/// Both are empty unless there are two communities of users.
#[derive(Serialize, Tsify)]
struct Contrasts<'a> {
    consensus: Vec<Contrast<'a>>,
    dividing: Vec<Contrast<'a>>,
}

#[derive(Serialize, Tsify)]
struct Contrast<'a> {
    node: usize,
    id: String,
    label: String,
    /// For each of the largest communities, its answers by level.
    counts: &'a [Vec<u32>],
}

#[wasm_bindgen]
impl Session {
    /// `community` counts from 1.
    #[wasm_bindgen(unchecked_return_type = "Profile")]
    pub fn profile(&self, community: usize) -> Result<JsValue> {
        let (profiles, study, at) =
            (self.analysis()?.profiles(), self.study()?, community.wrapping_sub(1));
        let profile = profiles.communities.get(at);
        let profile =
            profile.ok_or_else(|| Error::setting(format!("There is no community {community}.")))?;
        let [favoured, rejected] = [&profile.favoured, &profile.rejected].map(|traits| {
            let items = traits.iter().filter(|_| study.settings().layer == Layer::Users);
            let described =
                items.map(|profile::Trait { node, step, observed, expected, z, own, rest }| {
                    let Named { node, id, label } = study.others().named(*node as usize);
                    let level = step.map(|step| &study.steps().scale().names[usize::from(step)]);
                    Trait {
                        node,
                        id,
                        label,
                        level,
                        observed: *observed,
                        expected: *expected,
                        z: *z,
                        own,
                        rest,
                    }
                });
            described.collect()
        });
        let Audience { size, attributes } = self.analysis()?.audiences().swap_remove(at);
        Ok(to_js(&Profile { favoured, rejected, audience: size, attributes }))
    }

    #[wasm_bindgen(unchecked_return_type = "Contrasts")]
    pub fn contrasts(&self) -> Result<JsValue> {
        let (contrasts, items) = (&self.analysis()?.profiles().contrasts, self.study()?.others());
        let [consensus, dividing] = [&contrasts.consensus, &contrasts.dividing].map(|list| {
            let rows = list.iter().map(|profile::Contrast { node, counts }| {
                let Named { node, id, label } = items.named(*node as usize);
                Contrast { node, id, label, counts }
            });
            rows.collect()
        });
        Ok(to_js(&Contrasts { consensus, dividing }))
    }

    #[wasm_bindgen(unchecked_return_type = "number[]")]
    pub async fn stability(&self, resamples: u32) -> Result<JsValue> {
        Ok(to_js(&self.analysis()?.resample(resamples, &self.runner).await?.communities))
    }

    #[wasm_bindgen(unchecked_return_type = "Enriched[][]")]
    pub fn enrichment(&self) -> Result<JsValue> {
        Ok(to_js(&enrichment(
            self.analysis()?.partition().members(),
            self.study()?.nodes().attributes(),
        )))
    }
}
