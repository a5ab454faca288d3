//! The statistics, held against closed forms, brute force and planted truth.

mod against_shuffles;
mod calibrated;
mod communities;
mod diagnostics;
mod exports;
mod fit;
mod meaning;
mod networks;
mod pipeline;
mod plain;
mod predictions;
mod projection;
mod sampling;
