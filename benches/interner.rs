//! The importer's interner against a standard hash map: `cargo bench --bench interner`.

#[allow(dead_code, unused_imports)]
#[path = "../src/import/interner.rs"]
mod interner;

use std::collections::HashMap;
use std::hint::black_box;
use std::time::Instant;

/// The least of five times, in milliseconds, to number the words of a text.
fn time<T: Default>(
    text: &str,
    spans: &[(usize, usize)],
    number: impl Fn(&mut T, &str, usize) -> usize,
) -> f64 {
    let once = |_| {
        let (start, mut table) = (Instant::now(), T::default());
        black_box(
            spans
                .iter()
                .map(|&(at, length)| number(&mut table, &text[at..], length))
                .sum::<usize>(),
        );
        start.elapsed().as_secs_f64() * 1e3
    };
    (0..5).map(once).fold(f64::INFINITY, f64::min)
}

fn main() {
    for (name, prefix, distinct) in [("short ids", "", 6_000), ("long ids", "A2SUAM1J3", 300_000)] {
        let (mut text, mut spans) = (String::new(), Vec::new());
        for row in 0..3_000_000u64 {
            let id = format!("{prefix}{}", (row * row / 7 + row) % distinct);
            spans.push((text.len(), id.len()));
            text += &(id + ",");
        }
        let own = time(&text, &spans, |table: &mut interner::Interner, rest, length| {
            table
                .find_start((rest.as_bytes(), length))
                .unwrap_or_else(|| table.intern(&rest[..length]))
        });
        let map = time(
            &text,
            &spans,
            |table: &mut HashMap<Box<str>, usize, foldhash::fast::RandomState>, rest, length| {
                let next = table.len();
                table
                    .get(&rest[..length])
                    .copied()
                    .unwrap_or_else(|| *table.entry(rest[..length].into()).or_insert(next))
            },
        );
        println!("3 million {name}: interner {own:.0} ms, HashMap with foldhash {map:.0} ms");
    }
}
