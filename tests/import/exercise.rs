//! What must hold for any bytes at all. The property tests and the fuzzer both call this.

use super::write;
use biscm::import::{ImportSettings, Imported, Layout, Limits, Role, preview, read};
use std::io::Cursor;

const SETTINGS: [&str; 12] = [
    "{}",
    r#"{"layout": "wide"}"#,
    r#"{"layout": "long", "repeats": "first", "blank_ids": "above"}"#,
    r#"{"user": ["none"], "columns": "2-", "missing": ["0"]}"#,
    r#"{"user": ["1"], "item": ["2", "4"], "rating": "3", "header": 0}"#,
    r#"{"bins": 3, "where": ["1=1"], "time": "4", "repeats": "last"}"#,
    r#"{"header": 2, "categories": true, "merge": [["1", "a"]]}"#,
    r#"{"item": ["1"], "order": ["2", "1", "no", "yes"]}"#,
    r#"{"layout": "lists"}"#,
    r#"{"layout": "lists", "user": ["1"], "columns": "2", "counts": "presence"}"#,
    r#"{"counts": "rca", "decimal": "comma", "unchecked": true}"#,
    r#"{"where": ["2>=1", "3<2026-01-01", "1!=a"], "labels_id": "2", "labels_layer": "users"}"#,
];

/// Every row and every rating is accounted for.
#[track_caller]
pub fn check_receipt(Imported { receipt, network, .. }: &Imported) {
    assert_eq!(receipt.rows, receipt.heading + receipt.blank + receipt.filtered + receipt.data);
    assert_eq!(receipt.kept, network.rating_count() as u64);
    let entries = receipt.kept + receipt.missing + receipt.repeated;
    match receipt.layout {
        Layout::Long => assert_eq!(entries, receipt.data),
        Layout::Wide => assert!(entries.is_multiple_of(receipt.data)),
        Layout::Lists => {}
    }
}

/// Files of every binary form, which other programs wrote.
pub const BINARY: [&[u8]; 6] = [
    include_bytes!("files/club.xlsx"),
    include_bytes!("files/club.xls"),
    include_bytes!("files/club.ods"),
    include_bytes!("files/club.dta"),
    include_bytes!("files/club.sav"),
    include_bytes!("files/club.zsav"),
];

/// A file with some bytes changed. Each three of `edits` are a place and its new byte.
fn edited(file: &[u8], edits: &[u8]) -> Vec<u8> {
    let mut copy = file.to_vec();
    for &[low, high, byte] in edits.as_chunks().0 {
        copy[usize::from(u16::from_le_bytes([low, high])) % file.len()] = byte;
    }
    copy
}

/// Reads bytes in every way. `mode` picks the settings, and whether the bytes are a file, the XML
/// of a sheet, or edits to a binary file.
pub fn exercise(mode: u8, bytes: &[u8]) {
    let file = match mode {
        ..180 => bytes.to_vec(),
        180..204 => write::workbook(&[("Data", bytes)]),
        204..216 => write::ods(bytes),
        216.. => edited(BINARY[usize::from(mode) % BINARY.len()], bytes),
    };
    let settings: ImportSettings =
        serde_json::from_str(SETTINGS[usize::from(mode) % SETTINGS.len()]).unwrap();
    let limits = Limits { ratings: 100_000, bytes: 1 << 22 };
    let shown = preview(&mut Cursor::new(&file), "file", &settings, limits);
    match read(&mut Cursor::new(&file), "file", &settings, limits) {
        Ok(mut imported) => {
            check_receipt(&imported);
            assert!(shown.columns.iter().any(|column| column.role != Role::Ignored));
            let _ = imported.add_labels(&mut Cursor::new(&file), "file", &settings, limits);
        }
        Err(error) => assert_eq!(shown.problem, Some(error)),
    }
}
