//! Bad files and settings, and the limits.

use super::forms::gzip;
use super::*;
use biscm::ErrorKind;

#[test]
fn files_that_hold_no_ratings() {
    let cases: [(&[u8], &str); 16] = [
        (b"1:\n100021,3,2005-07-08\n", "Netflix"),
        (b"% sym unweighted\n1 2\n", "one-mode"),
        (b"@RELATION iris\n", "ARFF"),
        (b"user,isbn,rating\na,9.78E+12,4\na,400055433,5\n", "rounded"),
        (b"", "empty"),
        (b"\n,,\n", "empty"),
        (b"user,item,rating\n", "only a header"),
        (b"user,item,rating\na,x,\n", "no ratings"),
        (b"rating\n5\n4\n", "one column"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0", "binary"),
        (b"<!DOCTYPE html><p>Not found", "web page"),
        (b"*Vertices 54 40\n1 \"P1\"\n", "Pajek"),
        (b"{\"ratings\": [{\"user\": 1}]}", "JSON"),
        (b"{\"count\": 1, \"page\": 2, \"results\": [{\"user\": 1}]}", "JSON has no rows"),
        (b"movieId,title\n1,Up\n2,Jaws\n3,Heat\n4,Elf\n", "does not look like ratings"),
        (b"user,item,taste,smell\na,x,1,2\na,y,2,2\nb,x,3,1\nb,y,1,3\n", "Which column"),
    ];
    for (file, cause) in cases {
        let error = refusal(file);
        assert!(error.message.contains(cause), "{error}");
    }
    let named = read(&mut Cursor::new("x"), "wave1.RDS", &ImportSettings::default(), Limits::PAGE);
    assert!(named.unwrap_err().message.contains("R data"));
}

#[test]
fn bad_rows_name_their_line() {
    for row in ["b,Salt, Smoked,4", "b,x,3,5", "b", "b,5", "b,\"x,4"] {
        let error = refusal(format!("user,item,rating\na,\"two\nlines\",5\n{row}\nc,x,4\n"));
        assert_eq!(error.line, Some(4), "{row}: {error}");
    }
    assert_eq!(refusal("{\"user\":1,\"item\":1}\n{\"user\":2,item}\n").line, Some(2));
}

#[test]
fn an_archive_that_is_cut_short() {
    // The last four bytes of a whole gzip file give its size.
    let large = gzip(
        (0..400_000u64)
            .map(|n| format!("{},{},1\n", n * n % 99_991, n % 977))
            .collect::<String>()
            .as_bytes(),
    );
    let cut = [&large[..large.len() - 40], &(1u32 << 30 | 1).to_le_bytes()[..]].concat();
    let error = refusal(cut);
    assert!(error.message.contains("cut short"));
    assert!(std::error::Error::source(&error).unwrap().is::<std::io::Error>());
    for packed in [gzip(clean().as_bytes()), write::zip(&[("r.csv", clean().as_bytes())])] {
        assert!(refusal(&packed[..packed.len() - 30]).message.contains("cut short"));
    }
}

#[test]
fn a_workbook_that_declares_too_many_texts_gets_no_room_for_them() {
    let strings = br#"<sst uniqueCount="999999999999"></sst>"#;
    let file = write::workbook_with_texts(&[("Data", &forms::sheet(&clean()))], strings);
    assert_eq!(triples(&open(file).network), club());
}

#[test]
fn a_cell_outside_the_sheet() {
    let file = write::workbook(&[("Data", br#"<row><c r="uniqueCoA1"><v>1</v></c></row>"#)]);
    assert!(refusal(file).message.contains("column number overflow"));
}

#[test]
fn bad_settings() {
    for (settings, cause) in [
        (json!({ "user": ["who"] }), "no column \"who\""),
        (json!({ "user": ["1"], "item": ["1"] }), "two uses"),
        (json!({ "columns": "2-9" }), "1 to 3"),
        (json!({ "bins": 1 }), "bins"),
        (json!({ "where": ["user"] }), "COLUMN=VALUE"),
        (json!({ "sheet": "Data" }), "no sheets"),
        (json!({ "order": ["1", "2"] }), "leaves out \"3\""),
    ] {
        let error = attempt(clean(), settings).unwrap_err();
        assert!(error.kind == ErrorKind::Setting && error.message.contains(cause), "{error}");
    }
}

#[test]
fn limits() {
    let under = |file: &[u8], ratings, bytes| {
        let outcome = read(
            &mut Cursor::new(file),
            "r",
            &ImportSettings::default(),
            Limits { ratings, bytes },
        );
        outcome.err().map(|error| error.kind)
    };
    let (text, size) = (clean().into_bytes(), clean().len() as u64);
    assert_eq!(under(&text, 180, size), None);
    assert_eq!(under(&text, 179, size), Some(ErrorKind::Limit));
    // The last of a gzip file's members is all that its end tells of.
    let members = [gzip(&text), gzip(b"")].concat();
    for file in [text.clone(), gzip(&text), members, write::zip(&[("r.csv", &text)])] {
        assert_eq!(under(&file, 180, size - 1), Some(ErrorKind::Limit));
    }

    let levels = |count: usize| {
        format!(
            "user,item,rating\n{}",
            (0..count).map(|n| format!("u,i{n},kind {n}\n")).collect::<String>()
        )
    };
    assert_eq!(open(levels(63)).network.scale().len(), 63);
    assert_eq!(refusal(levels(64)).kind, ErrorKind::Question);
}

#[test]
fn a_small_archive_of_something_huge() {
    let error = refusal(gzip(&b"a,x,5\n".repeat(100_000)).repeat(1000));
    assert!(error.kind == ErrorKind::Limit && error.message.contains("250 times"), "{error}");
}
