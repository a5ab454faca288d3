//! Both ends of sharing a task: the lead's view of the pool, and a helper's copy of the task.

use super::{thrown, to_js};
use crate::runner::Task;
use crate::runner::workers::{Pool, Turn};
use crate::{
    Error, ErrorKind, Result, RunEvent, analysis, community, diagnostics, model, predict,
    projection,
};
use js_sys::{Array, Uint8Array};
use std::pin::Pin;
use wasm_bindgen::prelude::*;

#[wasm_bindgen(typescript_custom_section)]
const POOL: &str = "
export interface Workers {
    readonly size: number;
    emit(event: RunEvent): void;
    start(blocks: number, name?: string, task?: Uint8Array): void;
    turn(): Promise<[block: number, output?: Uint8Array]>;
}";

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(typescript_type = "Workers")]
    pub type Workers;
    #[wasm_bindgen(method, getter)]
    fn size(this: &Workers) -> u32;
    #[wasm_bindgen(method, js_name = emit)]
    fn post(this: &Workers, event: JsValue);
    #[wasm_bindgen(method, js_name = start)]
    fn begin(this: &Workers, blocks: usize, name: Option<&str>, task: Option<Vec<u8>>);
    #[wasm_bindgen(method, catch, js_name = turn)]
    async fn next(this: &Workers) -> std::result::Result<JsValue, JsValue>;
}

impl Pool for Workers {
    fn emit(&self, event: RunEvent) {
        self.post(to_js(&event));
    }

    fn has_helpers(&self) -> bool {
        self.size() > 1
    }

    fn start(&self, blocks: usize, copy: Option<(&str, Vec<u8>)>) {
        let (name, task) = copy.unzip();
        self.begin(blocks, name, task);
    }

    fn turn(&self) -> Pin<Box<dyn Future<Output = Result<Turn>> + '_>> {
        Box::pin(async {
            let turn: Array = self.next().await.map_err(thrown)?.unchecked_into();
            let block = turn.get(0).unchecked_into_f64() as usize;
            Ok(turn
                .get(1)
                .dyn_into::<Uint8Array>()
                .map_or(Turn::Run(block), |output| Turn::Take(block, output.to_vec())))
        })
    }
}

/// A helper's copy of a task.
#[wasm_bindgen]
pub struct TaskCopy(Box<dyn Fn(usize) -> postcard::Result<Vec<u8>>>);

#[wasm_bindgen]
impl TaskCopy {
    #[wasm_bindgen(constructor)]
    pub fn new(name: &str, bytes: &[u8]) -> Result<TaskCopy> {
        let kinds = [
            decode::<model::fit::totals::Totals>,
            decode::<model::fit::margins::Margins>,
            decode::<model::sketch::Sketch>,
            decode::<projection::screen::Screen>,
            decode::<projection::exact::Exact>,
            decode::<projection::calibrated::audience::factors::Factorise>,
            decode::<projection::calibrated::audience::AudienceTest>,
            decode::<projection::calibrated::opinion::OpinionTest>,
            decode::<analysis::chance::Shuffles>,
            decode::<analysis::stability::Resamples>,
            decode::<community::search::Search>,
            decode::<diagnostics::expected::MotifSums>,
            decode::<diagnostics::deviations::Draws>,
            decode::<predict::recommend::Recommend>,
        ];
        let copy = kinds.iter().find_map(|decode| decode(name, bytes));
        Ok(copy.ok_or_else(|| {
            Error::new(ErrorKind::Failure, format!("Workers know no task {name}."))
        })??)
    }

    /// One block's encoded output.
    pub fn run(&self, block: usize) -> Result<Vec<u8>> {
        Ok((self.0)(block)?)
    }
}

fn decode<T: Task + 'static>(name: &str, bytes: &[u8]) -> Option<postcard::Result<TaskCopy>> {
    let copy = |task: T| TaskCopy(Box::new(move |block| postcard::to_allocvec(&task.run(block))));
    (name == std::any::type_name::<T>()).then(|| postcard::from_bytes(bytes).map(copy))
}
