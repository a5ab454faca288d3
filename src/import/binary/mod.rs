//! Workbooks, SPSS files and Stata files, which are turned into a plain [`Book`] before they are read.
//!
//! Their libraries are large. So for the page, `scripts/readers` builds `book` and `convert` as a
//! WebAssembly module of their own, and the worker hands the importer the book in place of the file.

#[cfg_attr(target_arch = "wasm32", allow(dead_code))]
mod book;
#[cfg(not(target_arch = "wasm32"))]
mod convert;

pub use book::{BOOK, Book, CELL, ROW, Sheet, UNCALCULATED, format_of};
#[cfg(not(target_arch = "wasm32"))]
pub use convert::convert;
