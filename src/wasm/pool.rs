//! Both ends of sharing a task: the lead's view of the pool, and a helper's copy of the task.

use super::{thrown, to_js};
use crate::runner::Task;
use crate::runner::workers::{Pool, Turn, decode, encode};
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
pub struct TaskCopy(Box<dyn Fn(usize) -> Result<Vec<u8>>>);

#[wasm_bindgen]
impl TaskCopy {
    #[wasm_bindgen(constructor)]
    pub fn new(name: &str, bytes: &[u8]) -> Result<TaskCopy> {
        let kinds = [
            copy_of::<model::fit::totals::Totals>,
            copy_of::<model::fit::margins::Margins>,
            copy_of::<model::sketch::Sketch>,
            copy_of::<projection::screen::Screen>,
            copy_of::<projection::exact::Exact>,
            copy_of::<projection::calibrated::audience::factors::Factorise>,
            copy_of::<projection::calibrated::audience::AudienceTest>,
            copy_of::<projection::calibrated::opinion::OpinionTest>,
            copy_of::<analysis::chance::Shuffles>,
            copy_of::<analysis::stability::Resamples>,
            copy_of::<community::search::Search>,
            copy_of::<diagnostics::expected::MotifSums>,
            copy_of::<diagnostics::deviations::Draws>,
            copy_of::<predict::recommend::Recommend>,
        ];
        let copy = kinds.iter().find_map(|copy_of| copy_of(name, bytes));
        copy.ok_or_else(|| Error::new(ErrorKind::Failure, format!("Workers know no task {name}.")))?
    }

    /// One block's encoded output.
    pub fn run(&self, block: usize) -> Result<Vec<u8>> {
        (self.0)(block)
    }
}

fn copy_of<T: Task + 'static>(name: &str, bytes: &[u8]) -> Option<Result<TaskCopy>> {
    let copy = |task: T| TaskCopy(Box::new(move |block| encode(&task.run(block))));
    (name == std::any::type_name::<T>()).then(|| decode(bytes).map(copy))
}
