//! Blocks on rayon's threads.

use super::{Budget, RunEvent, Runner, Task};
use crate::Result;
use rayon::prelude::*;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

pub(super) type Host = Arc<dyn Fn(RunEvent) + Send + Sync>;

impl Default for Runner {
    fn default() -> Self {
        Self::new(|_| {})
    }
}

impl Runner {
    /// A runner that tells `listener` how the work goes.
    pub fn new(listener: impl Fn(RunEvent) + Send + Sync + 'static) -> Self {
        let budget = Budget { cost: f64::INFINITY, pairs: 200_000_000 };
        Self::on(Arc::new(listener), budget)
    }

    pub(crate) fn emit(&self, event: RunEvent) {
        (self.host)(event);
    }

    /// The output of every block, in order.
    pub(crate) async fn map<T: Task>(&self, task: &T) -> Result<Vec<T::Output>> {
        self.map_shared(task.blocks(), &|block| task.run(block)).await
    }

    /// The same for work that reads far more than is worth copying. It runs on every thread that
    /// shares this one's memory.
    pub(crate) async fn map_shared<T: Send>(
        &self,
        blocks: usize,
        run: &(dyn Fn(usize) -> T + Sync),
    ) -> Result<Vec<T>> {
        let done = AtomicUsize::new(0);
        let run = |block| {
            let output = run(block);
            self.report((done.fetch_add(1, Ordering::Relaxed) + 1) as f64 / blocks as f64);
            output
        };
        Ok((0..blocks).into_par_iter().with_max_len(1).map(run).collect())
    }
}
