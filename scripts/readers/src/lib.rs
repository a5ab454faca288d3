//! `biscm_readers.wasm`. An instance converts one file (see `js/readers.ts`), and is then dropped.

#[allow(dead_code)]
#[path = "../../../src/import/binary/book.rs"]
mod book;
#[path = "../../../src/import/binary/convert/mod.rs"]
mod convert;

use std::cell::RefCell;

thread_local! {
    /// The file, and then its book.
    static BYTES: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) };
}

/// Makes room for the file, and gives its address.
#[unsafe(no_mangle)]
pub extern "C" fn reserve(length: usize) -> *mut u8 {
    BYTES.set(vec![0; length]);
    BYTES.with_borrow_mut(|bytes| bytes.as_mut_ptr())
}

/// Turns the file into a book of at most `limit` bytes of text, and gives its address.
#[unsafe(no_mangle)]
pub extern "C" fn convert(limit: f64) -> *const u8 {
    BYTES.set(convert::convert(&BYTES.take(), limit as u64));
    BYTES.with_borrow(|bytes| bytes.as_ptr())
}

/// The length of the book.
#[unsafe(no_mangle)]
pub extern "C" fn length() -> usize {
    BYTES.with_borrow(Vec::len)
}
