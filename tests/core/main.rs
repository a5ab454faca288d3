//! The statistics, held against closed forms, brute force and planted truth.

// The standard library's functions serve here as a second opinion.
#![allow(clippy::disallowed_methods)]

mod against_shuffles;
mod calibrated;
mod communities;
mod diagnostics;
mod exports;
mod fit;
mod meaning;
mod networks;
mod peers;
mod pipeline;
mod plain;
mod predictions;
mod projection;
mod sampling;
mod sharing;
