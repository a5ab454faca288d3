//! Null models for rating networks, with validated projections and communities.
//!
//! Data flows one way: a file is [imported](import) as a [network], a null [model] is fitted to it,
//! the [projection] keeps the pairs that match more often than the model explains, and those links
//! fall into [communities](community). The [analysis] module runs these steps from one set of settings.
//!
//! ```
//! use biscm::analysis::{Analysis, Settings, Study};
//! use biscm::import::{self, Limits};
//! use biscm::{Runner, block_on};
//!
//! let mut csv = String::from("user,item,rating\n");
//! for user in 0..40 {
//!     let items = if user < 20 { ["tea", "scone"] } else { ["beer", "crisps"] };
//!     csv.extend(items.map(|item| format!("u{user},{item},5\n")));
//! }
//!
//! let (settings, runner) = (Settings::default(), Runner::default());
//! let mut file = std::io::Cursor::new(csv);
//! let imported = import::read(&mut file, "ratings.csv", &settings.import, Limits::NATIVE)?;
//! let study = block_on(Study::fit(&imported, settings, None, &runner))?;
//! let summary = block_on(Analysis::run(study, None, &runner))?.summary();
//! assert_eq!((summary.edges, summary.communities), (2, 2));
//! # Ok::<(), biscm::Error>(())
//! ```

#![forbid(unsafe_code)]
#![warn(missing_docs)]
// The tests take the standard library's functions as a second opinion.
#![cfg_attr(test, allow(clippy::disallowed_methods))]

pub mod analysis;
pub mod community;
pub mod diagnostics;
mod error;
pub mod export;
pub mod import;
pub mod model;
pub mod network;
pub mod predict;
pub mod profile;
pub mod projection;
mod random;
mod runner;
mod simd;
mod sort;
#[cfg(target_arch = "wasm32")]
mod wasm;
mod words;

pub use error::{Choice, Error, ErrorKind, Result};
#[cfg(not(target_arch = "wasm32"))]
pub use pollster::block_on;
pub use runner::{RunEvent, Runner, Stage};
