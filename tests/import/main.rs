//! The importer, through its public functions.

mod binary;
mod counts;
mod exercise;
mod forms;
mod generated;
mod labels;
mod lists;
mod meaning;
mod properties;
mod questions;
mod refusals;
mod surveys;
mod write;

use biscm::Error;
use biscm::import::{ImportSettings, Imported, Limits, read};
use biscm::network::{Layer, Network};
use serde_json::{Value, json};
use std::collections::BTreeSet;
use std::io::Cursor;

/// Ratings as "user/item/level".
type Triples = BTreeSet<String>;

fn triples(network: &Network) -> Triples {
    let [items, users] = Layer::BOTH.map(|layer| network.ids(layer));
    let levels = &network.scale().names;
    let triple = |r: biscm::network::Rating| {
        format!(
            "{}/{}/{}",
            users[r.user as usize], items[r.item as usize], levels[r.level as usize]
        )
    };
    network.ratings().map(triple).collect()
}

fn attempt(file: impl AsRef<[u8]>, settings: Value) -> Result<Imported, Error> {
    let settings: ImportSettings = serde_json::from_value(settings).unwrap();
    read(&mut Cursor::new(file.as_ref()), "ratings", &settings, Limits::PAGE)
}

#[track_caller]
fn with(file: impl AsRef<[u8]>, settings: Value) -> Imported {
    let imported = attempt(file, settings).unwrap();
    exercise::check_receipt(&imported);
    imported
}

#[track_caller]
fn open(file: impl AsRef<[u8]>) -> Imported {
    with(file, json!({}))
}

#[track_caller]
fn refusal(file: impl AsRef<[u8]>) -> Error {
    attempt(file, json!({})).map(|imported| imported.receipt).unwrap_err()
}

#[track_caller]
fn assert_holds(imported: &Imported, wanted: &[&str]) {
    assert_eq!(triples(&imported.network), wanted.iter().map(|text| text.to_string()).collect());
}

/// Reads a file under the settings of one of a question's answers.
#[track_caller]
fn answer(file: impl AsRef<[u8]>, question: &Error, label: &str) -> Imported {
    let choice = question.choices.iter().find(|choice| choice.label.contains(label)).unwrap();
    with(file, choice.patch["import"].clone())
}

const FILMS: [&str; 6] = ["Amélie", "Café Noir", "Déjà Vu", "Fjord", "Max", "Größe"];
const PEOPLE: usize = 40;

/// A film club's rating from 1 to 5. A quarter are missing.
fn stars(person: usize, film: usize) -> Option<usize> {
    (!(person + film).is_multiple_of(4))
        .then_some((person * person / 3 + film * (person + 1)) % 5 + 1)
}

/// The club's ratings as lines, from the user, the item and the rating.
fn long(line: impl Fn(&str, &str, usize) -> String) -> String {
    let cells = (0..PEOPLE).flat_map(|person| (0..FILMS.len()).map(move |film| (person, film)));
    cells.filter_map(|(p, f)| Some(line(&format!("p{p}"), FILMS[f], stars(p, f)?) + "\n")).collect()
}

/// The club's ratings with a line to a user, from the user's number and their joined cells.
fn wide(cell: impl Fn(usize) -> String, line: impl Fn(usize, String) -> String) -> String {
    let cells =
        |p| (0..FILMS.len()).map(|f| stars(p, f).map_or(String::new(), &cell)).collect::<Vec<_>>();
    (0..PEOPLE).map(|person| line(person, cells(person).join(",")) + "\n").collect()
}

fn club() -> Triples {
    long(|user, item, stars| format!("{user}/{item}/{stars}")).lines().map(String::from).collect()
}

fn rows() -> String {
    long(|user, item, stars| format!("{user},{item},{stars}"))
}

fn clean() -> String {
    format!("user,item,rating\n{}", rows())
}
