//! Runs long work in blocks on every core, and reports its progress.
//!
//! A task's blocks depend on the data alone, and their outputs are combined in order, so no result
//! depends on the number of threads. Natively rayon runs the blocks. In WebAssembly, which has no
//! shared memory here, a pool of workers each gets a copy of the task.
//!
//! A *cost* is an estimate of work, in about nanoseconds of one core. It cuts tasks into blocks,
//! chooses among algorithms and refuses jobs that are too long. It is never read from a clock.

mod alone;

#[cfg(not(target_arch = "wasm32"))]
mod threads;
#[cfg(target_arch = "wasm32")]
pub(crate) mod workers;

#[cfg(not(target_arch = "wasm32"))]
use threads::Host;
#[cfg(target_arch = "wasm32")]
use workers::Host;

use crate::{Error, ErrorKind, Result};
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use std::ops::Range;
use std::sync::{Arc, Mutex, PoisonError};

/// A stage of the work.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "snake_case")]
pub enum Stage {
    /// Reading the file.
    Read,
    /// Fitting the null model.
    Fit,
    /// Counting overlaps, and ruling out the pairs that cannot be links.
    Screen,
    /// Computing exact p-values.
    Test,
    /// Finding communities.
    Communities,
    /// Describing them.
    Profile,
    /// Running the analysis again on resamples.
    Resample,
    /// Placing the nodes.
    Layout,
    /// Checking the models against the data.
    Check,
    /// Predicting ratings.
    Predict,
    /// Writing files.
    Write,
}

/// News of a run.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum RunEvent {
    /// A stage has begun or advanced.
    Progress {
        /// The stage.
        stage: Stage,
        /// How much of it is done, from 0 to 1.
        done: f64,
    },
    /// The validated links are known.
    Links {
        /// Their number.
        count: usize,
    },
}

/// Work that splits into independent blocks.
pub(crate) trait Task: Sync + Serialize + DeserializeOwned {
    /// What one block yields.
    type Output: Send + Serialize + DeserializeOwned;

    fn blocks(&self) -> usize;

    fn run(&self, block: usize) -> Self::Output;

    /// Whether running the task takes much longer than copying it to another worker.
    #[cfg_attr(not(target_arch = "wasm32"), expect(dead_code))]
    fn worth_copying(&self) -> bool {
        true
    }
}

/// The least work that is worth a block of its own.
const BLOCK_COST: f64 = 4e5;

/// Cuts a list of jobs, given the cost of each, into at most `most` runs of about equal work.
pub(crate) fn split(cost: impl Iterator<Item = f64> + Clone, most: usize) -> Vec<Range<usize>> {
    let total: f64 = cost.clone().sum();
    // A power of two shares out evenly among the usual numbers of cores.
    let blocks = (1usize << ((total / BLOCK_COST) as usize).max(1).ilog2()).min(most);
    let (mut runs, mut done) = (vec![Range::default()], 0.0);
    for (job, cost) in cost.enumerate() {
        if runs.len() < blocks && done >= total * runs.len() as f64 / blocks as f64 {
            runs.push(job..job);
        }
        runs.last_mut().expect("there is a first run").end = job + 1;
        done += cost;
    }
    runs
}

/// The largest job that a runner takes on.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Budget {
    /// The cost of one stage.
    pub cost: f64,
    /// Pairs given an exact test.
    pub pairs: u64,
}

#[cfg(target_arch = "wasm32")]
impl Budget {
    /// About ten minutes of one core for a stage, and about 1.5 GB for the pairs.
    pub const PAGE: Self = Self { cost: 6e11, pairs: 12_000_000 };
}

/// Runs the long stages of an analysis.
///
/// Those stages are `async` so that the page can hand their blocks to its workers. Natively they
/// run on rayon's current thread pool and never wait: finish them with [`block_on`](crate::block_on).
#[derive(Clone)]
pub struct Runner {
    host: Host,
    budget: Budget,
    stage: Stage,
    span: Range<f64>,
    /// The most that any part of this stage has reported.
    reached: Arc<Mutex<f64>>,
}

impl Runner {
    /// A runner on `host` that has begun no stage.
    pub(crate) fn on(host: Host, budget: Budget) -> Self {
        Self { host, budget, stage: Stage::Read, span: 0.0..1.0, reached: Arc::default() }
    }

    /// Begins a stage.
    pub fn begin(&self, stage: Stage) -> Self {
        let runner = Self { stage, span: 0.0..1.0, reached: Arc::default(), ..self.clone() };
        runner.report(0.0);
        runner
    }

    /// A runner for the given part of this one's work.
    pub(crate) fn part(&self, part: Range<f64>) -> Self {
        Self { span: self.at(part.start)..self.at(part.end), ..self.clone() }
    }

    /// A runner for one of `count` equal parts of this one's work.
    pub(crate) fn share(&self, index: usize, count: usize) -> Self {
        self.part(index as f64 / count as f64..(index + 1) as f64 / count as f64)
    }

    /// Says how much of this runner's work is done, from 0 to 1.
    ///
    /// Within a stage, the listener never hears of less than it has heard before.
    pub fn report(&self, done: f64) {
        // The lock is held while reporting, so that two threads cannot overtake each other.
        let mut reached = self.reached.lock().unwrap_or_else(PoisonError::into_inner);
        *reached = reached.max(self.at(done)).min(1.0);
        self.emit(RunEvent::Progress { stage: self.stage, done: *reached });
    }

    fn at(&self, done: f64) -> f64 {
        self.span.start + done * (self.span.end - self.span.start)
    }

    pub(crate) fn budget(&self) -> Budget {
        self.budget
    }

    /// Refuses `work` that would cost more than the budget allows.
    pub(crate) fn afford(&self, cost: f64, work: &str) -> Result<()> {
        if cost > self.budget.cost {
            let message = format!(
                "{work} is too long a job for a browser tab. Leave out those with few ratings, or use the command line."
            );
            return Err(Error::new(ErrorKind::Limit, message));
        }
        Ok(())
    }
}
