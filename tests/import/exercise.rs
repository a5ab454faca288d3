//! What must hold for any bytes at all. The property tests and the fuzzer both call this.

use super::write;
use biscm::import::{ImportSettings, Imported, LabelTable, Layout, Limits, Role, preview, read};
use biscm::network::Layer;
use std::io::Cursor;

const SETTINGS: [&str; 8] = [
    "{}",
    r#"{"layout": "wide"}"#,
    r#"{"layout": "long", "repeats": "first", "blank_ids": "above"}"#,
    r#"{"user": ["none"], "columns": "2-", "missing": ["0"]}"#,
    r#"{"user": ["1"], "item": ["2", "4"], "rating": "3", "header": 0}"#,
    r#"{"bins": 3, "where": ["1=1"], "time": "4", "repeats": "last"}"#,
    r#"{"header": 2, "categories": true, "merge": [["1", "a"]]}"#,
    r#"{"item": ["1"], "order": ["2", "1", "no", "yes"]}"#,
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
    }
}

/// Reads bytes in every way. `mode` picks the settings, and whether they are a sheet's XML.
pub fn exercise(mode: u8, bytes: &[u8]) {
    let file = if mode < 224 { bytes.to_vec() } else { write::workbook(&[("Data", bytes)]) };
    let settings: ImportSettings = serde_json::from_str(SETTINGS[usize::from(mode % 8)]).unwrap();
    let limits = Limits { ratings: 100_000, bytes: 1 << 22 };
    let shown = preview(&mut Cursor::new(&file), "file", &settings, limits).unwrap();
    match read(&mut Cursor::new(&file), "file", &settings, limits) {
        Ok(imported) => {
            check_receipt(&imported);
            assert!(shown.columns.iter().any(|column| column.role != Role::Ignored));
            if let Ok(labels) = LabelTable::read(&mut Cursor::new(&file), "file", limits) {
                let _ = labels.attach(&imported.network, Layer::Items);
            }
        }
        Err(error) => assert_eq!(shown.problem, Some(error)),
    }
}
