//! The files hold the result's numbers, and users' text stays text.

use crate::networks::*;
use biscm::analysis::Analysis;
use biscm::export::Export;
use biscm::network::Network;

fn text(analysis: &Analysis, kind: Export) -> String {
    let mut bytes = Vec::new();
    kind.write(analysis, &["=first".into()], &mut bytes).unwrap();
    String::from_utf8(bytes).unwrap()
}

fn rows(analysis: &Analysis, kind: Export) -> Vec<csv::StringRecord> {
    csv::Reader::from_reader(text(analysis, kind).as_bytes())
        .records()
        .map(Result::unwrap)
        .collect()
}

/// Two pairs of items, each with its own 3,000 users.
fn blocks(items: [&str; 4]) -> Analysis {
    let plain = network(4, 6000, 1, |item, user| usize::from(item / 2 == user / 3000));
    let ratings: Vec<_> = plain.ratings().collect();
    let network = Network::new(
        plain.scale().clone(),
        [items.map(String::from).to_vec(), ids(6000)],
        &ratings,
    )
    .unwrap();
    analyse(&imported(network), paper())
}

#[test]
fn formulas_and_markup_stay_text_and_numbers_stay_numbers() {
    let analysis = blocks(["-5", "=1+1", "-inf,\"x\"", "<b>&\u{7}</b>"]);
    let nodes = rows(&analysis, Export::Nodes);
    assert_eq!(
        nodes.iter().map(|row| &row[0]).collect::<Vec<_>>(),
        ["-5", "'=1+1", "'-inf,\"x\"", "<b>&\u{7}</b>"]
    );
    assert_eq!((&nodes[0][5], &nodes[3][5]), ("'=first", ""));
    for kind in [Export::Graphml, Export::Gexf] {
        let xml = text(&analysis, kind);
        assert!(
            xml.contains("&#60;b&#62;&#38;&#9223;")
                && !xml.contains("<b>")
                && !xml.contains('\u{7}')
        );
    }
}

#[test]
fn a_p_value_below_the_smallest_float_is_still_written() {
    let edge = &rows(&blocks(["a", "b", "c", "d"]), Export::Edges)[0];
    let (digits, power) = edge[4].split_once('e').unwrap();
    assert_close(
        digits.parse::<f64>().unwrap().log10() + power.parse::<f64>().unwrap(),
        edge[6].parse().unwrap(),
        1e-10,
    );
    assert_eq!(power, "-377");
}

#[test]
fn the_probabilities_follow_from_the_multipliers() {
    let analysis = analyse(&imported(planted(8, 30, 2, 1)), paper());
    let numbers = |row: &csv::StringRecord| {
        row.iter().skip(2).map(|cell| cell.parse().unwrap()).collect::<Vec<f64>>()
    };
    let (multipliers, cells) =
        (rows(&analysis, Export::Multipliers), rows(&analysis, Export::Probabilities));
    let of = |layer: &str, id: &str| {
        numbers(multipliers.iter().find(|row| &row[0] == layer && &row[1] == id).unwrap())
    };
    assert_eq!(cells.len(), 8 * analysis.summary().users);
    for cell in &cells {
        let products: Vec<f64> =
            of("users", &cell[0]).iter().zip(of("items", &cell[1])).map(|(x, y)| x * y).collect();
        numbers(cell).iter().zip(&products).for_each(|(&p, product)| {
            assert_close(p, product / products.iter().sum::<f64>(), 1e-12)
        });
    }
}

#[test]
fn the_methods_paragraph_has_this_runs_numbers_and_only_the_works_it_cites() {
    let methods = text(&blocks(["a", "b", "c", "d"]), Export::Methods);
    for part in [
        "12,000 ratings by 6,000 users of 4 items",
        "6 pairs",
        "left 2 links",
        "at resolution 1 was 0.500",
        "Traag, V. A.",
        "Becatti, C.",
    ] {
        assert!(methods.contains(part), "{part}");
    }
    assert!(!methods.contains("Holm") && !methods.contains("Blondel"));
}
