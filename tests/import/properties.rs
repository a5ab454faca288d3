//! Random networks in random dialects, and random bytes.

use super::exercise::exercise;
use super::*;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

#[derive(Clone, Debug)]
struct Dialect {
    separator: &'static str,
    line_end: &'static str,
    preamble: &'static str,
    /// Where the user, item and rating columns stand.
    order: Vec<usize>,
    fraction: &'static str,
    wide: bool,
    quote_all: bool,
    index: bool,
    trailing: bool,
    encoding: u8,
    gzip: bool,
}

prop_compose! {
    fn dialects()(
        separator in select(&[",", ";", "\t", "|", "::"][..]),
        line_end in select(&["\n", "\r\n", "\r", "\n\n"][..]),
        preamble in select(&["", "Film club", "# saved today"][..]),
        order in Just(vec![0, 1, 2]).prop_shuffle(),
        fraction in select(&["", ".0", ",0"][..]),
        [wide, quote_all, index, trailing, gzip] in any::<[bool; 5]>(),
        encoding in 0..3u8,
    ) -> Dialect {
        Dialect { separator, line_end, preamble, order, fraction, wide, quote_all, index, trailing, encoding, gzip }
    }
}

impl Dialect {
    fn write(&self, users: &[String], items: &[String], cells: &[Vec<Option<u8>>]) -> Vec<u8> {
        let value = |stars: &Option<u8>| {
            stars.map_or(String::new(), |stars| format!("{stars}{}", self.fraction))
        };
        let arranged = |cells: [&str; 3]| self.order.iter().map(|&at| cells[at].into()).collect();
        let mut table: Vec<Vec<String>> = vec![match self.wide {
            true => [&["User".into()], items].concat(),
            false => arranged(["User", "ITEM", "rating"]),
        }];
        for (user, row) in users.iter().zip(cells) {
            if self.wide {
                table.push([user.clone()].into_iter().chain(row.iter().map(value)).collect());
            } else {
                table.extend(
                    items
                        .iter()
                        .zip(row)
                        .map(|(item, stars)| arranged([user, item, &value(stars)])),
                );
            }
        }
        let quote = |cell: &String| match self.quote_all
            || cell.contains(['"', '\n'])
            || cell.contains(&self.separator[..1])
        {
            true => format!("\"{}\"", cell.replace('"', "\"\"")),
            false => cell.clone(),
        };
        let mut text = format!("{}{}", self.preamble, self.line_end);
        for (number, row) in table.iter().enumerate() {
            let index =
                self.index.then(|| if number > 0 { number.to_string() } else { String::new() });
            let cells = index
                .into_iter()
                .chain(row.iter().map(quote))
                .chain(self.trailing.then(String::new));
            text += &(cells.collect::<Vec<_>>().join(self.separator) + self.line_end);
        }
        let bytes = match self.encoding {
            0 => text.into_bytes(),
            1 => format!("\u{feff}{text}").into_bytes(),
            _ => format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        };
        if self.gzip { forms::gzip(&bytes) } else { bytes }
    }
}

fn ids(count: usize) -> impl Strategy<Value = Vec<String>> {
    let id = "[0-9]{1,4}|[bé字]([kq0-9ß ,;|:\"'\n]{0,12}\t?[z😀])?";
    prop::collection::btree_set(id, count).prop_map(Vec::from_iter).prop_shuffle()
}

fn networks() -> impl Strategy<Value = (Vec<String>, Vec<String>, Vec<Vec<Option<u8>>>)> {
    (6..30usize, 3..9usize).prop_flat_map(|(users, items)| {
        let row = prop::collection::vec(prop::option::weighted(0.8, 1..=5u8), items);
        (ids(users), ids(items), prop::collection::vec(row, users))
    })
}

/// Pieces that mean something to some part of the importer.
const PIECES: &[&str] = &[
    ",", ",", ",", "\n", "\n", "\r", "\t", ";", "  ", "::", "\"", "\\", "1", "2", "0", "3.5", "-",
    "é", "#", "%", "user", "item", "rating", "date", "Total", "yes", "no", "NA", "1/2/2026",
    "{\"a\":", "}", "[", "sep=",
];

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 400,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_network_survives_any_dialect((users, items, cells) in networks(), dialect in dialects()) {
        prop_assume!((0..items.len()).all(|item| cells.iter().any(|row| row[item].is_some())));
        let mut wanted = Triples::new();
        for (user, row) in users.iter().zip(&cells) {
            let rated = items.iter().zip(row).filter_map(|(item, stars)| Some((item, (*stars)?)));
            wanted.extend(rated.map(|(item, stars)| format!("{user}/{item}/{stars}")));
        }
        let read = attempt(dialect.write(&users, &items, &cells), json!({}));
        prop_assert_eq!(read.map(|imported| triples(&imported.network)), Ok(wanted));
    }

    #[test]
    fn any_bytes(mode in 0..216u8, bytes: Vec<u8>) {
        exercise(mode, &bytes);
    }

    #[test]
    fn any_edits_to_a_binary_file(mode in 216..=u8::MAX, edits in prop::collection::vec(any::<u8>(), 0..12)) {
        exercise(mode, &edits);
    }

    #[test]
    fn any_text_that_resembles_a_table(mode in 0..12u8, pieces in prop::collection::vec(select(PIECES), 0..60)) {
        exercise(mode, pieces.concat().as_bytes());
    }
}
