//! Blocks on a pool of workers that share no memory.

use super::{RunEvent, Runner, Task};
use crate::{Error, ErrorKind, Result};
use serde::{Serialize, de::DeserializeOwned};
use std::{pin::Pin, rc::Rc};

pub(super) type Host = Rc<dyn Pool>;

/// What the lead worker does next about a shared task.
pub(crate) enum Turn {
    /// Run this block.
    Run(usize),
    /// Take in a helper's encoded output of this block.
    Take(usize, Vec<u8>),
}

/// The workers, as the lead one sees them.
pub(crate) trait Pool {
    fn emit(&self, event: RunEvent);

    fn has_helpers(&self) -> bool;

    /// Starts on a task. The helpers take part if they are given its type's name and its encoding.
    fn start(&self, blocks: usize, copy: Option<(&str, Vec<u8>)>);

    /// One turn for each block. It fails if the work is no longer wanted.
    fn turn(&self) -> Pin<Box<dyn Future<Output = Result<Turn>> + '_>>;
}

/// A value as bytes that only this same build reads.
pub(crate) fn encode(value: &impl Serialize) -> Result<Vec<u8>> {
    postcard::to_vec(value).map_err(|error| damaged(&error))
}

/// The value that [`encode`] made these bytes from.
pub(crate) fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Result<T> {
    postcard::from_bytes(bytes).map_err(|error| damaged(&error))
}

fn damaged(cause: &dyn std::fmt::Display) -> Error {
    Error::new(ErrorKind::Failure, format!("Stored or shared data is damaged: {cause}."))
}

impl Runner {
    pub(crate) fn emit(&self, event: RunEvent) {
        self.host.emit(event);
    }

    /// The output of every block, in order.
    pub(crate) async fn map<T: Task>(&self, task: &T) -> Result<Vec<T::Output>> {
        let shared = self.host.has_helpers() && task.blocks() > 1 && task.worth_copying();
        let copy = shared.then(|| encode(task)).transpose()?;
        let mut outputs: Vec<Option<T::Output>> = (0..task.blocks()).map(|_| None).collect();
        let take = &mut |turn| {
            match turn {
                Turn::Run(block) => outputs[block] = Some(task.run(block)),
                Turn::Take(block, bytes) => outputs[block] = Some(decode(&bytes)?),
            }
            Ok(())
        };
        self.turns(task.blocks(), copy.map(|bytes| (std::any::type_name::<T>(), bytes)), take)
            .await?;
        Ok(outputs.into_iter().flatten().collect())
    }

    /// The same for work that reads far more than is worth copying. The lead worker runs it alone.
    pub(crate) async fn map_shared<T>(
        &self,
        blocks: usize,
        run: &(dyn Fn(usize) -> T + Sync),
    ) -> Result<Vec<T>> {
        let mut outputs = Vec::new();
        let take = &mut |_| {
            outputs.push(run(outputs.len()));
            Ok(())
        };
        self.turns(blocks, None, take).await?;
        Ok(outputs)
    }

    /// Starts the pool on some blocks, and gives `take` the turn of each.
    async fn turns(
        &self,
        blocks: usize,
        copy: Option<(&str, Vec<u8>)>,
        take: &mut dyn FnMut(Turn) -> Result<()>,
    ) -> Result<()> {
        self.host.start(blocks, copy);
        for done in 1..=blocks {
            take(self.host.turn().await?)?;
            self.report(done as f64 / blocks as f64);
        }
        Ok(())
    }
}
