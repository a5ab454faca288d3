//! Knows files by their names: formats that are not read, and the parts of a published archive.

use crate::Result;
use crate::import::wording::invalid;

/// A format, its extensions, how it starts (in any letter case), and how to get a table from it.
const OTHER_FORMATS: [(&str, &str, &str, &str); 19] = [
    ("a portable SPSS file", "por", "", "In SPSS, save it as .sav."),
    ("a Parquet file", "parquet pq", "PAR1\x15", "Save it as CSV, as pandas does with `to_csv`."),
    ("a SAS file", "sas7bdat xpt", "HEADER RECORD*", "In SAS, save it as CSV with PROC EXPORT."),
    ("an R data file", "rds rda rdata", "RDX2\n|RDX3\n", "In R, save it as CSV with `write.csv`."),
    ("an Arrow file", "arrow feather", "ARROW1", "Save it as CSV."),
    ("a file of NumPy, MATLAB or HDF5", "npy npz mat h5 hdf5 pkl", "MATLAB 5", "Save it as CSV."),
    (
        "a database",
        "sqlite sql mdb accdb",
        "SQLite format|CREATE TABLE|-- MySQL",
        "Export the ratings as CSV.",
    ),
    ("an xlsb or Numbers workbook", "xlsb numbers", "", "Save it as CSV or xlsx."),
    ("a document", "pdf doc docx pptx rtf odt", "%PDF-|{\\rtf", "Save the table as CSV."),
    (
        "an archive other than zip or gzip",
        "tar tgz bz2 xz zst 7z rar",
        "",
        "Unpack it, and open the table inside.",
    ),
    ("a Pajek network", "paj", "*Vertices|*Network", EDGES),
    ("a GML network", "gml", "graph [|graph\n[|Creator \"", EDGES),
    ("a GraphML or GEXF network", "graphml gexf", "<graphml|<gexf", EDGES),
    ("a Graphviz network", "gv", "digraph |graph {|strict graph", EDGES),
    ("a UCINET network", "", "dl n=|dl nr=|dl n =|dl nr =|dl\n|dl\r", EDGES),
    ("a one-mode KONECT network", "", "% sym ", "Ratings join two kinds of node: users and items."),
    ("a Weka ARFF file", "arff", "@relation", "Save it as CSV."),
    ("a PrefLib election", "soc soi toc toi", "# FILE NAME:", "Save one row for each voter."),
    ("a web page or XML", "", "<!doctype|<html|<?xml|<table", "Save the data as CSV."),
];
const EDGES: &str = "Save its edges as CSV, with one user and one item to a row.";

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
    let start = start.strip_prefix(b"\xef\xbb\xbf").unwrap_or(start).trim_ascii_start();
    let opens = |mark: &str| {
        start.get(..mark.len()).is_some_and(|own| own.eq_ignore_ascii_case(mark.as_bytes()))
    };
    for (format, extensions, marks, advice) in OTHER_FORMATS {
        if marks.split_terminator('|').any(opens) || has_extension(name, extensions) {
            return Err(invalid(format!("This is {format}, which biscm does not read. {advice}")));
        }
    }
    match start.iter().position(|byte| !byte.is_ascii_digit()).map(|at| start.split_at(at)) {
        Some(([_, ..], [b':', b'\r' | b'\n', ..])) => Err(invalid(
            "This is in the Netflix Prize's format, with each item's id above its ratings, which \
             biscm does not read. Put the item's id on every row.",
        )),
        _ => Ok(()),
    }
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
        let table = has_extension(
            path,
            "csv tsv tab txt dat data json jsonl ndjson mtx edges xlsx xls ods sav dta",
        );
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
