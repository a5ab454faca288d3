//! Null models for rating networks, with exact validated projections and communities.

#![forbid(unsafe_code)]
#![warn(missing_docs)]

mod error;
pub mod import;
pub mod network;

pub use error::{Choice, Error, ErrorKind, Result};
