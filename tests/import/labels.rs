//! Names and attributes from a second file, or from the ratings' own.

use super::*;
use biscm::import::{LabelTable, first_is_labels};
use biscm::network::Labels;

const RATINGS: &str = "user,item,rating\n1.0,1,5\n1.0,2,3\n2.0,2,4\n2.0,3,1\n";
const MOVIES: &str =
    "movieId,title,genres\n3,Heat,Crime\n1,\"Up, again\",Comedy|Crime\n9,Elf,Comedy\n";

fn attach(ratings: &str, labels: &str) -> Result<[Labels; 2], Error> {
    LabelTable::read(&mut Cursor::new(labels), "labels", Limits::PAGE)?
        .attach(&open(ratings).network, Layer::Items)
}

#[test]
fn names_and_attributes() {
    let [items, users] = attach(RATINGS, MOVIES).unwrap();
    assert_eq!(items.names, ["Up, again", "", "Heat"]);
    assert_eq!(items.attributes[0].values, ["Comedy", "Crime"]);
    assert_eq!(items.attributes[0].of_node, [vec![0, 1], vec![], vec![1]].into_iter().collect());
    assert_eq!(users, Labels::default());
    assert_eq!(
        attach(RATINGS, "1|Up|0\n2|Jaws|1\n3|Heat|0\n").unwrap()[0].names,
        ["Up", "Jaws", "Heat"]
    );
}

#[test]
fn a_column_of_fractions_is_a_measurement_and_one_of_codes_is_groups() {
    let labels = "item,name,score,party\n1,Ann,0.5,100\n2,Bob,NA,200\n3,Cy,-0.25,100\n";
    let [items, _] = attach(RATINGS, labels).unwrap();
    let [score, party] = &items.attributes[..] else { panic!("{:?}", items.attributes) };
    assert_eq!(score.numbers, [-0.25, 0.5]);
    assert_eq!(score.of_node, [vec![1], vec![], vec![0]].into_iter().collect());
    assert_eq!(score.grouped().values, ["< 0.5", "≥ 0.5"]);
    assert_eq!(score.grouped().of_node, score.of_node);
    assert!(party.numbers.is_empty() && *party.grouped() == *party);
}

#[test]
fn ids_match_as_numbers_only_if_that_is_unique() {
    let [_, users] = attach(RATINGS, "chamber,member,bioname\nS,2,Bob\nS,1,Ann\n").unwrap();
    assert_eq!(users.names, ["Ann", "Bob"]);
    let [items, _] =
        attach("user,item\na,007\na,7\na,8\n", "item,name\n7,Seven\n08,Eight\n").unwrap();
    assert_eq!(items.names, ["Seven", "Eight", ""]);
}

#[test]
fn a_file_that_names_nothing_is_refused() {
    assert!(attach(RATINGS, "id,name\nx,Up\ny,Elf\n").unwrap_err().message.contains("No column"));
}

#[test]
fn two_files_in_either_order() {
    let is_first = |a: &str, b: &str| {
        first_is_labels([(&mut Cursor::new(a), "a"), (&mut Cursor::new(b), "b")], Limits::PAGE)
    };
    let larger = format!(
        "{MOVIES}{}",
        (10..90).map(|n| format!("{n},Film {n},Drama\n")).collect::<String>()
    );
    assert!(is_first(&larger, RATINGS) && !is_first(RATINGS, &larger));
}

#[test]
fn names_that_come_with_the_ratings() {
    let archive =
        write::zip(&[("ml/movies.csv", MOVIES.as_bytes()), ("ml/ratings.csv", RATINGS.as_bytes())]);
    assert_eq!(open(archive).labels[0].names, ["Up, again", "", "Heat"]);
    let titled = "userId,movieId,title,rating\na,2,Up,5\na,1,Elf,3\nb,2,Up,4\nb,1,Elf,4\n";
    assert_eq!(open(titled).labels[0].names, ["Elf", "Up"]);
}
