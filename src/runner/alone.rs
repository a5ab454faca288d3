//! Whole stages of an analysis inside one block of a task.

use super::Runner;

impl Runner {
    /// Runs `work` to its end before returning, with no progress and no other worker.
    pub(crate) fn alone<T>(work: impl AsyncFnOnce(&Self) -> T) -> T {
        let runner = Self::default();
        let mut context = std::task::Context::from_waker(std::task::Waker::noop());
        match std::pin::pin!(work(&runner)).poll(&mut context) {
            std::task::Poll::Ready(output) => output,
            std::task::Poll::Pending => unreachable!("only a pool of workers is ever waited for"),
        }
    }
}

#[cfg(target_arch = "wasm32")]
mod solo {
    use crate::runner::workers::{Pool, Turn};
    use crate::{Result, RunEvent};
    use std::{cell::Cell, pin::Pin};

    /// A pool with no helper. It holds the next block.
    #[derive(Default)]
    pub struct Solo(Cell<usize>);

    impl Default for crate::Runner {
        fn default() -> Self {
            Self::on(std::rc::Rc::new(Solo::default()), crate::runner::Budget::PAGE)
        }
    }

    impl Pool for Solo {
        fn emit(&self, _: RunEvent) {}

        fn has_helpers(&self) -> bool {
            false
        }

        fn start(&self, _: usize, _: Option<(&str, Vec<u8>)>) {
            self.0.set(0);
        }

        fn turn(&self) -> Pin<Box<dyn Future<Output = Result<Turn>> + '_>> {
            Box::pin(std::future::ready(Ok(Turn::Run(self.0.replace(self.0.get() + 1)))))
        }
    }
}
