//! Numbers as they stand in a sentence.

/// A count with commas between the thousands.
pub(crate) fn grouped(count: u64) -> String {
    if count < 1000 {
        count.to_string()
    } else {
        format!("{},{:03}", grouped(count / 1000), count % 1000)
    }
}
