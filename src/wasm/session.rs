//! Running analyses, and keeping what the next one can reuse.

use super::files::Upload;
use super::pool::Workers;
use super::{to_js, views};
use crate::analysis::{Analysis, Axis, Files, HeatmapOrder, Input, Loader, Settings, Study};
use crate::import::{self, Limits};
use crate::network::Layer;
use crate::predict::Recommender;
use crate::runner::Budget;
use crate::runner::workers::{decode, encode};
use crate::{Error, Result, Runner};
use std::rc::Rc;
use wasm_bindgen::prelude::*;

/// The lead worker's state.
#[wasm_bindgen]
pub struct Session {
    pub(super) runner: Runner,
    loader: Loader,
    analysis: Option<Analysis>,
    derived: Derived,
}

/// What follows from the last analysis, once it has been needed.
#[derive(Default)]
struct Derived {
    recommender: Option<Recommender>,
    /// For each order, the heatmap's items and users.
    axes: [Option<Rc<[Axis; 2]>>; 2],
}

#[wasm_bindgen]
impl Session {
    #[wasm_bindgen(constructor)]
    pub fn new(workers: Workers) -> Session {
        Self {
            runner: Runner::on(Rc::new(workers), Budget::PAGE),
            loader: Loader::new(Limits::PAGE),
            analysis: None,
            derived: Derived::default(),
        }
    }

    /// `settings` is JSON. A failure leaves the last analysis in place.
    #[wasm_bindgen(unchecked_return_type = "Result")]
    pub async fn analyze(
        &mut self,
        file: Upload,
        labels: Option<Upload>,
        settings: String,
    ) -> Result<JsValue> {
        let settings = Settings::from_json(&settings)?.check()?;
        let (name, mut labels) = (file.name(), labels.map(|labels| (labels.open(), labels.name())));
        let labels = labels.as_mut().map(|(source, name)| Input { source, name });
        let ratings = Input { source: &mut file.open(), name: &name };
        let files = Files { ratings, labels, key: file.key() };
        let (earlier, runner) = (self.analysis.as_ref(), &self.runner);
        let known = earlier.map(Analysis::study);
        let study = self.loader.study(files, &mut |_| {}, settings, known, runner).await?;
        let analysis = Analysis::run(study, earlier, runner).await?;
        Ok(self.hold(analysis))
    }

    /// The last analysis as bytes. Only this same build reads them, so a saved page carries it along.
    ///
    /// With `sharing`, it is a copy without the ratings.
    pub fn snapshot(
        &self,
        #[wasm_bindgen(unchecked_param_type = "Sharing | null")] sharing: JsValue,
    ) -> Result<Vec<u8>> {
        let analysis = self.analysis()?;
        encode(&match super::from_js(sharing)? {
            Some(sharing) => analysis.without_ratings(&sharing)?,
            None => analysis.clone(),
        })
    }

    #[wasm_bindgen(js_name = openSnapshot, unchecked_return_type = "Result")]
    pub fn open_snapshot(&mut self, bytes: &[u8]) -> Result<JsValue> {
        Ok(self.hold(decode(bytes)?))
    }

    #[wasm_bindgen(unchecked_return_type = "Preview")]
    pub fn preview(&self, file: &Upload, settings: &str) -> Result<JsValue> {
        Ok(to_js(&import::preview(
            &mut file.open(),
            &file.name(),
            &Settings::from_json(settings)?.import,
            Limits::PAGE,
        )))
    }

    #[wasm_bindgen(js_name = firstIsLabels)]
    pub fn first_is_labels(&self, first: &Upload, second: &Upload) -> bool {
        import::first_is_labels(
            [(&mut first.open(), &first.name()), (&mut second.open(), &second.name())],
            Limits::PAGE,
        )
    }

    /// Whether a file looks like names for the ratings that were read last.
    #[wasm_bindgen(js_name = couldName)]
    pub fn could_name(&self, file: &Upload) -> bool {
        let ratings = self.loader.last();
        ratings.is_some_and(|ratings| {
            ratings.could_be_named_by(&mut file.open(), &file.name(), Limits::PAGE)
        })
    }

    #[wasm_bindgen(js_name = parseSettings, unchecked_return_type = "Settings")]
    pub fn parse_settings(&self, json: &str) -> Result<JsValue> {
        Ok(to_js(&Settings::from_json(json)?))
    }

    pub fn command(&self, settings: &str, file: &str, labels: Option<String>) -> Result<String> {
        Ok(crate::export::command(&Settings::from_json(settings)?, file, labels.as_deref()))
    }
}

impl Session {
    fn hold(&mut self, analysis: Analysis) -> JsValue {
        self.derived = Derived::default();
        to_js(&views::Outcome::new(self.analysis.insert(analysis)))
    }

    pub(super) fn analysis(&self) -> Result<&Analysis> {
        self.analysis.as_ref().ok_or_else(|| Error::setting("Nothing has been analysed yet."))
    }

    pub(super) fn study(&self) -> Result<&Study> {
        Ok(self.analysis()?.study())
    }

    pub(super) async fn recommender(&mut self) -> Result<Recommender> {
        let recommender = match self.derived.recommender.clone() {
            Some(known) => known,
            None => self.study()?.recommender(&self.runner).await?,
        };
        Ok(self.derived.recommender.insert(recommender).clone())
    }

    pub(super) fn axes(&mut self, order: HeatmapOrder) -> Result<Rc<[Axis; 2]>> {
        let (known, analysis) = (self.derived.axes[order as usize].take(), self.analysis()?);
        let axes = known.unwrap_or_else(|| {
            Rc::new(Layer::BOTH.map(|layer| analysis.heatmap_axis(layer, order)))
        });
        Ok(self.derived.axes[order as usize].insert(axes).clone())
    }
}
