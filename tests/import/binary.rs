//! Workbooks, and the data sets of SPSS and Stata.

use super::exercise::BINARY;
use super::*;

const STEPS: [&str; 5] = ["Surkea", "Heikko", "Kelvollinen", "Mainio", "Loistava"];

#[test]
fn workbooks_of_every_kind() {
    for file in &BINARY[..3] {
        assert_eq!(triples(&open(file).network), club());
        assert_eq!(
            with(file, json!({ "where": ["date=2026-02-01"] })).network.nodes(Layer::Users),
            PEOPLE / 2
        );
    }
    assert!(open(BINARY[0]).receipt.to_string().contains("hidden rows"));
    assert!(String::from_utf8_lossy(BINARY[2]).contains("opendocument.spreadsheet"));
}

/// The labels give the order of words that are not in the vocabulary, and tell a region from the items.
#[track_caller]
fn assert_survey(imported: &Imported) {
    let (scale, names) = (imported.network.scale(), &imported.labels[Layer::Items as usize].names);
    assert!(scale.names[..5] == STEPS && scale.is_ordered() && imported.doubt.is_none());
    let ids = imported.network.ids(Layer::Users);
    let steps = imported
        .network
        .ratings()
        .filter(|rating| !scale.non_answers.has(usize::from(rating.level) + 1));
    let found = steps
        .map(|r| format!("{}/{}/{}", ids[r.user as usize], names[r.item as usize], r.level + 1));
    assert_eq!(found.collect::<Triples>(), club());
    assert_eq!(imported.labels[Layer::Users as usize].attributes[0].values[0], "Häme");
}

#[test]
fn stata() {
    assert_survey(&open(BINARY[3]));
    assert_eq!(
        with(BINARY[3], json!({ "where": ["date<2026-02-01"] })).network.nodes(Layer::Users),
        PEOPLE / 2
    );
}

#[test]
#[cfg(feature = "spss")]
fn spss() {
    for file in &BINARY[4..] {
        let imported = open(file);
        assert_survey(&imported);
        assert_eq!(imported.network.scale().len(), 5);
        assert_eq!(
            with(file, json!({ "where": ["date=2026-02-01"] })).network.nodes(Layer::Users),
            PEOPLE / 2
        );
    }
}

#[test]
fn files_that_are_cut_short() {
    for file in BINARY {
        assert!(refusal(&file[..file.len() / 2]).message.contains("cut short"));
    }
}

#[test]
fn cells_that_are_not_plain_values() {
    let sheet = String::from_utf8(forms::sheet(&clean())).unwrap();
    let with_rating = |cell: &str| {
        write::workbook(&[("Data", sheet.replace("<c><v>3</v></c>", cell).as_bytes())])
    };
    for cell in [
        "<c><v>3.0000000000000004</v></c>",
        "<c><f>1+2</f><v>3</v></c>",
        r#"<c><v>3</v></c><c t="e"><v>#SPILL!</v></c>"#,
    ] {
        assert_eq!(triples(&open(with_rating(cell)).network), club(), "{cell}");
    }
    assert!(refusal(with_rating("<c><f>1+2</f></c>")).message.contains("formulas"));
    let spilled = refusal(with_rating(r#"<c t="e"><v>#SPILL!</v></c>"#));
    assert!(spilled.message.contains("#SPILL!") && spilled.line.is_some(), "{spilled}");
}

#[test]
fn an_ods_file_whose_table_never_ends() {
    assert!(refusal(write::ods(b"<a")).message.contains("cut short"));
}
