//! SPSS's .sav and .zsav files, through ambers.

use super::super::book::Variable;
use super::{Fault, Writer, date, number};
use ambers::{MissingSpec, Value};
use arrow_array::Array;
use arrow_array::cast::AsArray;
use arrow_array::types::{
    Date32Type, DurationMicrosecondType, Float64Type, TimestampMicrosecondType,
};
use std::io::Cursor;

/// The rows that are unpacked at a time.
const BATCH: usize = 1024;

pub fn read(file: &[u8], out: &mut Writer) -> Result<(), Fault> {
    let mut scanner = ambers::scan_sav_from_reader(Cursor::new(file), BATCH)?;
    let declared = scanner.metadata().clone();
    let missing = |name| declared.variable_missing_values.get(name).map_or(&[][..], Vec::as_slice);
    let missing: Vec<&[MissingSpec]> = declared.variable_names.iter().map(missing).collect();
    let (mut rows, mut blanked) = (0, 0);
    while let Some(batch) = scanner.next_batch()? {
        out.need(u64::from(rows) * missing.len() as u64)?;
        for row in 0..batch.num_rows() {
            for ((cells, missing), column) in batch.columns().iter().zip(&missing).zip(0..) {
                match cell(cells, row) {
                    Some(value) if is_missing(&value, missing) => blanked += 1,
                    Some(Value::Numeric(value)) => out.put((rows, column), &number(value))?,
                    Some(Value::String(text)) => out.put((rows, column), &text)?,
                    None => {}
                }
            }
            rows += 1;
        }
    }
    if let Some(cases) = declared.number_rows.filter(|&cases| cases > i64::from(rows)) {
        return Err(format!("it declares {cases} cases, but holds {rows}").into());
    }
    let variables = declared.variable_names.iter().zip(missing).map(|(name, missing)| {
        let labelled = declared.value_labels(name).into_iter().flatten();
        let mut labels: Vec<_> = labelled
            .filter_map(|(value, label)| match value {
                Value::Numeric(code) if code.is_finite() && !is_missing(value, missing) => {
                    Some((*code, label.clone()))
                }
                _ => None,
            })
            .collect();
        labels.sort_by(|a, b| a.0.total_cmp(&b.0));
        Variable { name: name.clone(), wording: declared.label(name).unwrap_or("").into(), labels }
    });
    let note = format!("Cells with a code that the file declares as missing are blank: {blanked}.");
    out.close_data_set("SPSS", variables.collect(), Vec::from_iter((blanked > 0).then_some(note)))
}

fn cell(cells: &dyn Array, row: usize) -> Option<Value> {
    Some(if cells.is_null(row) {
        return None;
    } else if let Some(numbers) = cells.as_primitive_opt::<Float64Type>() {
        Value::Numeric(numbers.value(row))
    } else if let Some(days) = cells.as_primitive_opt::<Date32Type>() {
        Value::String(date(i64::from(days.value(row)) * 86_400))
    } else if let Some(times) = cells.as_primitive_opt::<TimestampMicrosecondType>() {
        Value::String(date(times.value(row) / 1_000_000))
    } else if let Some(spans) = cells.as_primitive_opt::<DurationMicrosecondType>() {
        Value::Numeric(spans.value(row) as f64 / 1e6)
    } else {
        Value::String(cells.as_string_view_opt()?.value(row).into())
    })
}

fn is_missing(value: &Value, declared: &[MissingSpec]) -> bool {
    declared.iter().any(|missing| match (missing, value) {
        (MissingSpec::Value(code), Value::Numeric(value)) => code == value,
        (MissingSpec::Range { lo, hi }, Value::Numeric(value)) => (lo..=hi).contains(&value),
        (MissingSpec::StringValue(code), Value::String(text)) => code == text,
        _ => false,
    })
}
