//! Files made from the last analysis. Each is given as its name and its parts.

use super::files::download;
use super::from_js;
use super::session::Session;
use crate::Result;
use crate::diagnostics::MotifTable;
use crate::export::{self, Export};
use crate::network::Layer;
use js_sys::Array;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
impl Session {
    #[wasm_bindgen(unchecked_return_type = "[string, Blob[]]")]
    pub async fn export(
        &self,
        #[wasm_bindgen(unchecked_param_type = "Export")] kind: JsValue,
        community_names: Vec<String>,
    ) -> Result<Array> {
        let (kind, analysis): (Export, _) = (from_js(kind)?, self.analysis()?);
        download(kind.file_name(), async |out| kind.write(analysis, &community_names, out)).await
    }

    #[wasm_bindgen(unchecked_return_type = "[string, Blob[]]")]
    pub async fn shuffle(&self, index: usize) -> Result<Array> {
        download(&export::sample_name(index), async |out| {
            export::shuffle(self.study()?, index, out)
        })
        .await
    }

    #[wasm_bindgen(unchecked_return_type = "[string, Blob[]]")]
    pub async fn sample(&self, index: usize) -> Result<Array> {
        download(&export::sample_name(index), async |out| export::sample(self.study()?, index, out))
            .await
    }

    #[wasm_bindgen(unchecked_return_type = "[string, Blob[]]")]
    pub async fn motifs(
        &self,
        #[wasm_bindgen(unchecked_param_type = "Layer")] layer: JsValue,
    ) -> Result<Array> {
        let (study, layer) = (self.study()?, from_js(layer)?);
        let table =
            MotifTable::new(study.network()?, study.model()?, study.probe(layer), &self.runner)
                .await?;
        download("motifs.csv", async |out| export::motifs(study.roster(layer).ids(), &table, out))
            .await
    }

    #[wasm_bindgen(unchecked_return_type = "[string, Blob[]]")]
    pub async fn recommendations(&mut self, top: usize) -> Result<Array> {
        let (recommender, study) = (self.recommender().await?, self.study()?);
        let users = 0..study.roster(Layer::Users).ids().len();
        download("recommendations.csv", async |out| {
            export::recommendations(study, &recommender, users, top, out, &self.runner).await
        })
        .await
    }
}
