//! Writes archives and workbooks.

use std::io::{Cursor, Write};
use zip::write::SimpleFileOptions;

pub fn zip(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    let stored = SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored);
    for (name, bytes) in files {
        archive.start_file(*name, stored).unwrap();
        archive.write_all(bytes).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

/// A workbook from each sheet's name and the XML of its rows.
pub fn workbook(sheets: &[(&str, &[u8])]) -> Vec<u8> {
    workbook_with_texts(sheets, b"<sst><si><t>user</t></si></sst>")
}

/// The same with this XML for its shared texts.
pub fn workbook_with_texts(sheets: &[(&str, &[u8])], texts: &[u8]) -> Vec<u8> {
    let kind = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
    let relation = |id: usize, what: &str, path: &str| {
        format!(r#"<Relationship Id="r{id}" Type="{kind}/{what}" Target="{path}"/>"#)
    };
    let relations = |all: String| format!("<Relationships>{all}</Relationships>").into_bytes();
    let (mut listed, mut related, mut files) = (String::new(), String::new(), Vec::new());
    for (id, (name, rows)) in (1..).zip(sheets) {
        let path = format!("worksheets/sheet{id}.xml");
        listed += &format!(r#"<sheet name="{name}" sheetId="{id}" r:id="r{id}"/>"#);
        related += &relation(id, "worksheet", &path);
        let sheet = [b"<worksheet><sheetData>", *rows, b"</sheetData></worksheet>"].concat();
        files.push((format!("xl/{path}"), sheet));
    }
    let book = format!(r#"<workbook xmlns:r="{kind}"><sheets>{listed}</sheets></workbook>"#);
    files.extend([
        ("xl/workbook.xml".into(), book.into_bytes()),
        ("xl/_rels/workbook.xml.rels".into(), relations(related)),
        ("xl/sharedStrings.xml".into(), texts.into()),
        ("_rels/.rels".into(), relations(relation(1, "officeDocument", "xl/workbook.xml"))),
    ]);
    zip(&files.iter().map(|(name, bytes)| (&name[..], &bytes[..])).collect::<Vec<_>>())
}

/// An OpenDocument spreadsheet from the XML of its rows.
pub fn ods(rows: &[u8]) -> Vec<u8> {
    let content = [&br#"<table:table table:name="Data">"#[..], rows, b"</table:table>"].concat();
    zip(&[
        ("mimetype", b"application/vnd.oasis.opendocument.spreadsheet"),
        ("META-INF/manifest.xml", b"<manifest:manifest/>"),
        ("content.xml", &content),
    ])
}
