//! Names and attributes from a second file, or from the ratings' own.

use super::*;
use biscm::import::first_is_labels;
use biscm::network::Labels;

const RATINGS: &str = "user,item,rating\n1.0,1,5\n1.0,2,3\n2.0,2,4\n2.0,3,1\n";
const MOVIES: &str =
    "movieId,title,genres\n3,Heat,Crime\n1,\"Up, again\",Comedy|Crime\n9,Elf,Comedy\n";

fn named(ratings: &str, labels: impl AsRef<[u8]>, settings: Value) -> Result<Imported, Error> {
    let (mut imported, settings) = (open(ratings), serde_json::from_value(settings).unwrap());
    imported.add_labels(&mut Cursor::new(labels.as_ref()), "second", &settings, Limits::PAGE)?;
    Ok(imported)
}

fn attach(ratings: &str, labels: &str) -> Result<[Labels; 2], Error> {
    Ok(named(ratings, labels, json!({}))?.labels)
}

/// Ratings by the users 1 to 30 of the items 1 to 10.
fn numbered() -> String {
    let rows = (0..300).map(|n| format!("{},{},{}\n", n / 10 + 1, n % 10 + 1, n % 7 % 5 + 1));
    format!("user,item,rating\n{}", rows.collect::<String>())
}

fn listing(header: &str, count: usize) -> String {
    format!("{header}\n{}", (1..=count).map(|n| format!("{n},Name {n}\n")).collect::<String>())
}

#[test]
fn the_layer_is_settled_by_evidence_or_asked() {
    let layer = |names: String| {
        named(&numbered(), names, json!({})).map(|found| found.receipt.names.unwrap().layer)
    };
    assert_eq!(layer(listing("id,title", 40)), Ok(Layer::Items));
    assert_eq!(layer(listing("user,name", 10)), Ok(Layer::Users));
    assert_eq!(layer(listing("id,name", 10)), Ok(Layer::Items));
    assert_eq!(layer(listing("id,name", 30)), Ok(Layer::Users));

    let few = listing("id,name", 3);
    let question = layer(few.clone()).unwrap_err();
    assert!(question.message.contains("3 of the 10 items"), "{question}");
    let answered = named(&numbered(), few, question.choices[0].patch["import"].clone()).unwrap();
    assert!(answered.receipt.to_string().contains("\"id\" matches 3 of the 10 items"));
}

#[test]
fn a_column_called_id_beats_row_numbers() {
    let rows: String = (1..=10).map(|n| format!("{n},{0},\"Film, No. {0}\"\n", 11 - n)).collect();
    let names = format!("\"\",id,title\n{rows}");
    assert_eq!(attach(&numbered(), &names).unwrap()[0].names[0], "Film, No. 1");
    let chosen = named(&numbered(), names, json!({ "labels_id": "#1" })).unwrap();
    assert_eq!(chosen.labels[0].names[0], "Film, No. 10");
}

#[test]
fn a_workbook_of_names_with_two_sheets() {
    let sheet = forms::sheet(&listing("item,title", 20));
    let book =
        write::workbook(&[("Old", &forms::sheet(&listing("item,title", 15))), ("New", &sheet)]);
    let question = named(&numbered(), &book, json!({})).unwrap_err();
    assert!(question.message.contains("Which sheet holds the names?"));
    let answered = named(&numbered(), &book, question.choices[1].patch["import"].clone()).unwrap();
    assert_eq!(answered.labels[0].names[9], "Name 10");
}

#[test]
fn columns_beside_the_ratings_are_attributes() {
    let attributes = |imported: &Imported, layer: Layer| -> Vec<String> {
        imported.labels[layer as usize].attributes.iter().map(|found| found.name.clone()).collect()
    };
    let party = |p: usize| ["Left", "Right"][p % 2];
    let body = wide(
        |stars| stars.to_string(),
        |p, cells| format!("p{p},{},{},{},{cells}", party(p), 20 + p, 90 + p),
    );
    let survey = open(format!("id,party,age,Duration,{}\n{body}", FILMS.join(",")));
    assert_eq!(attributes(&survey, Layer::Users), ["party", "age"]);
    let found = &survey.labels[Layer::Users as usize].attributes[0];
    for (node, id) in survey.network.ids(Layer::Users).iter().enumerate() {
        assert_eq!(found.values[found.of_node[node][0] as usize], party(id[1..].parse().unwrap()));
    }

    // The device changes for one user, far down.
    let line = |n: usize| {
        format!(
            "u{},i{},{},{},{},{}\n",
            n / 6,
            n % 6,
            n % 5 + 1,
            party(n / 6),
            n % 6 / 3,
            party(n / 6 + usize::from(n == 2999))
        )
    };
    let log = open(format!(
        "user,item,rating,side,shelf,device\n{}",
        (0..3000).map(line).collect::<String>()
    ));
    assert_eq!(Layer::BOTH.map(|layer| attributes(&log, layer)), [["shelf"], ["side"]]);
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
