//! The statistics, held against closed forms, brute force and planted truth.

mod communities;
mod diagnostics;
mod exports;
mod fit;
mod networks;
mod pipeline;
mod plain;
mod predictions;
mod projection;
mod sampling;
