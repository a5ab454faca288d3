//! Knows files by their names: formats that are not read, and the parts of a published archive.

use crate::Result;
use crate::import::wording::invalid;

/// A format, its extensions, its first bytes, and how to get a readable file from it.
const OTHER_FORMATS: [(&str, &str, &[u8], &str); 10] = [
    ("an SPSS file", "sav zsav por", b"$FL", "In SPSS, choose File, Export, CSV Data."),
    ("a Stata file", "dta", b"<stata_dta>", "In Stata, save it as CSV with `export delimited`."),
    (
        "a Parquet file",
        "parquet pq",
        b"PAR1\x15",
        "Save it as CSV, as pandas does with `read_parquet(...).to_csv(...)`.",
    ),
    ("a SAS file", "sas7bdat xpt", b"HEADER RECORD*", "In SAS, save it as CSV with PROC EXPORT."),
    ("an R data file", "rds rda rdata", b"RDX", "In R, save it as CSV with `write.csv`."),
    ("an Arrow file", "arrow feather", b"ARROW1", "Save it as CSV."),
    (
        "an old or password-protected workbook",
        "",
        b"\xd0\xcf\x11\xe0",
        "Save it as CSV, or as xlsx with no password.",
    ),
    ("a spreadsheet other than xlsx", "ods xlsb numbers", b"", "Save it as CSV or xlsx."),
    ("a document", "pdf docx pptx", b"%PDF-", "Save the table as CSV."),
    (
        "an archive other than zip or gzip",
        "tar tgz bz2 xz zst 7z rar",
        b"",
        "Unpack it, and open the table inside.",
    ),
];

/// A path's last part in lower case, without `.gz`.
fn base_name(path: &str) -> String {
    let name = path.rsplit(['/', '\\']).next().unwrap_or(path).to_lowercase();
    name.trim_end_matches(".gz").into()
}

fn has_extension(path: &str, extensions: &str) -> bool {
    let name = base_name(path);
    name.rsplit_once('.').is_some_and(|(_, end)| extensions.split_whitespace().any(|e| e == end))
}

/// Refuses a known format that is not read, with advice.
pub fn refuse_other_formats(name: &str, start: &[u8]) -> Result<()> {
    for (format, extensions, magic, advice) in OTHER_FORMATS {
        let marked = !magic.is_empty() && start.starts_with(magic);
        if marked || has_extension(name, extensions) {
            return Err(invalid(format!("This is {format}, which biscm does not read. {advice}")));
        }
    }
    let page = |tag: &&[u8]| {
        start.trim_ascii_start().get(..tag.len()).is_some_and(|s| s.eq_ignore_ascii_case(tag))
    };
    if [&b"<!doctype"[..], b"<html", b"<?xml"].iter().any(page) {
        return Err(invalid("This is a web page or XML, not a table. Save the data as CSV."));
    }
    Ok(())
}

/// Whether an archive's entry is a file of the user's, not a folder or a system's own file.
pub fn is_content(path: &str) -> bool {
    !(path.ends_with('/') || path.contains("__MACOSX") || base_name(path).starts_with('.'))
}

/// The files of an archive that are likeliest to hold its ratings.
pub fn rating_files(paths: &[String]) -> Vec<String> {
    let rank = |path: &String| {
        let name = base_name(path);
        let has = |words: &[&str]| words.iter().any(|word| name.contains(word));
        let table =
            has_extension(path, "csv tsv tab txt dat data json jsonl ndjson mtx edges xlsx");
        if has(&["readme", "license", "licence", "codebook", "citation"]) {
            0
        } else if !table && !name.starts_with("out.") {
            1
        } else if is_label_file(path) {
            2
        } else if ["u.data", "ratings.csv", "ratings.dat", "votes.csv"].contains(&name.as_str()) {
            5
        } else {
            3 + u8::from(has(&["rating", "vote", "review", "response"]) || name.starts_with("out."))
        }
    };
    let best = paths.iter().map(rank).max();
    paths.iter().filter(|path| Some(rank(path)) == best).cloned().collect()
}

/// Whether a file's name says that it names items or users.
pub fn is_label_file(path: &str) -> bool {
    let name = base_name(path);
    let stem = name.split('.').next().unwrap_or_default();
    let words = "movies films items titles labels names books products members";
    name == "u.item" || words.split(' ').any(|word| stem.ends_with(word))
}
