//! Stata's .dta files, through the dta crate.

use super::super::book::Variable;
use super::{Fault, Writer, date, number};
use dta::stata::dta::dta_reader::DtaReader;
use dta::stata::dta::long_string_table::LongStringTable;
use dta::stata::dta::value::Value;
use dta::stata::dta::value_label_table::ValueLabelTable;
use dta::stata::temporal::TemporalKind;
use std::io::Cursor;

/// Stata counts time from 1960, which is this many seconds before 1970.
const EPOCH: f64 = 315_619_200.0;

pub fn read(file: &[u8], out: &mut Writer) -> Result<(), Fault> {
    let records = || {
        let mut head =
            DtaReader::new().from_reader(Cursor::new(file)).read_header()?.read_schema()?;
        head.skip_to_end()?;
        head.into_record_reader()
    };
    // Long texts and labels stand after the records.
    let (mut texts, mut labels) = (LongStringTable::for_reading(), ValueLabelTable::new());
    let mut skipped = records()?;
    skipped.skip_to_end()?;
    let mut rest = skipped.into_long_string_reader()?;
    rest.read_remaining_into(&mut texts)?;
    rest.into_value_label_reader()?.read_remaining_into(&mut labels)?;

    let mut records = records()?;
    let (schema, encoding) = (records.schema().clone(), records.encoding());
    if schema.variables().is_empty() {
        return Err("it has no variables".into());
    }
    let clocks: Vec<_> =
        schema.variables().iter().map(|v| TemporalKind::from_format(v.format())).collect();
    for row in 0.. {
        let Some(record) = records.read_record()? else { break };
        for ((value, clock), column) in record.values().iter().zip(&clocks).zip(0..) {
            let present = match value {
                Value::Byte(value) => value.present().map(f64::from),
                Value::Int(value) => value.present().map(f64::from),
                Value::Long(value) => value.present().map(f64::from),
                // Through text, so that a float's 0.1 stays 0.1.
                Value::Float(value) => value.present().and_then(|v| v.to_string().parse().ok()),
                Value::Double(value) => value.present(),
                Value::String(_) | Value::LongStringRef(_) => None,
            };
            let cell = match (value, present, clock) {
                (Value::String(text), ..) => text.to_string(),
                (Value::LongStringRef(key), ..) => texts
                    .get(key)
                    .and_then(|text| Some(text.data_str(encoding)?.into()))
                    .unwrap_or_default(),
                (_, None, _) => continue,
                (_, Some(days), Some(TemporalKind::Date)) => date((days * 86_400.0 - EPOCH) as i64),
                (_, Some(milliseconds), Some(TemporalKind::DateTime)) => {
                    date((milliseconds / 1e3 - EPOCH) as i64)
                }
                (_, Some(value), _) => number(value),
            };
            out.put((row, column), &cell)?;
        }
    }
    let variables = schema.variables().iter().map(|variable| {
        let set = labels.get(variable.value_label_name()).map_or(&[][..], |set| set.entries());
        // The codes from here up stand for the missing values . and .a to .z.
        let present = set.iter().filter(|entry| entry.value() < 2_147_483_621);
        let mut labels: Vec<_> =
            present.map(|entry| (f64::from(entry.value()), entry.label().into())).collect();
        labels.sort_by(|a, b| a.0.total_cmp(&b.0));
        Variable { name: variable.name().into(), wording: variable.label().into(), labels }
    });
    out.close_data_set("Stata", variables.collect(), Vec::new())
}
