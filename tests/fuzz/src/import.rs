//! Fuzzes the importer: `cargo fuzz run --fuzz-dir tests/fuzz -O --sanitizer none import -- -max_total_time=600`.

#![no_main]

#[path = "../../import/exercise.rs"]
mod exercise;
#[path = "../../import/write.rs"]
mod write;

// libFuzzer's hook ends the run at any panic, even a reader's, which the importer catches and reports.
libfuzzer_sys::fuzz_target!(init: drop(std::panic::take_hook()), |input: &[u8]| {
    if let Some((&mode, bytes)) = input.split_first() {
        exercise::exercise(mode, bytes);
    }
});
