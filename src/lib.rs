//! Null models for rating networks, with validated projections and communities.
//!
//! Data flows one way: a file is [imported](import) as a [network], a null [model] is fitted to it,
//! the [projection] keeps the pairs that match more often than the model explains, and those links
//! fall into [communities](community). The [analysis] module runs these steps from one set of settings.
//!
//! ```
//! use biscm::analysis::Settings;
//!
//! let ratings = (0..40).flat_map(|user| {
//!     let items = if user < 20 { ["tea", "scone"] } else { ["beer", "crisps"] };
//!     items.map(|item| (format!("u{user}"), item, 5.0))
//! });
//! let summary = biscm::analyze_ratings(ratings, Settings::default())?.summary();
//! assert_eq!((summary.edges, summary.communities), (2, 2));
//! # Ok::<(), biscm::Error>(())
//! ```
//!
//! [`analyze`] does the same from a file. For a file of names, for progress, or to reuse one run in
//! the next, call [`Loader::study`](analysis::Loader::study) and then
//! [`Analysis::run`](analysis::Analysis::run), with a [`Runner`].
//!
//! Wherever both layers are given, the items come first, as the rows of the model's table do. Only
//! a single rating starts with its user, as in a file.

#![forbid(unsafe_code)]
#![warn(missing_docs, clippy::missing_errors_doc)]
// Some of what the runner and importer offer on this target serves the binding alone.
#![cfg_attr(all(target_arch = "wasm32", not(feature = "wasm")), allow(dead_code, unused_imports))]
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
#[cfg(feature = "wasm")]
mod wasm;
mod words;

pub use analysis::{analyze, analyze_ratings};
pub use error::{Choice, Error, ErrorKind, Result};
#[cfg(not(target_arch = "wasm32"))]
pub use pollster::block_on;
pub use runner::{RunEvent, Runner, Stage};
