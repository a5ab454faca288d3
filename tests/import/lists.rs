//! Baskets, adjacency lists, cells of choices and tick boxes.

use super::*;

const FOODS: [&str; 8] =
    ["apples", "brown bread", "cheese", "eggs", "honey", "jam", "oats", "rice"];

fn basket(person: usize) -> Vec<&'static str> {
    let bought = |food: &usize| (person * 37 + 11) >> food & 1 == 1 || *food == person % 8;
    (0..FOODS.len()).filter(bought).map(|food| FOODS[food]).collect()
}

fn lines(line: impl Fn(usize, Vec<&str>) -> String) -> String {
    (1..=PEOPLE).map(|person| line(person, basket(person)) + "\n").collect()
}

#[track_caller]
fn assert_baskets(imported: Imported, prefix: &str) {
    let wanted = (1..=PEOPLE)
        .flat_map(|p| basket(p).into_iter().map(move |food| format!("{prefix}{p}/{food}/1")));
    assert_eq!(triples(&imported.network), wanted.collect());
}

#[test]
fn rows_of_items() {
    let padded = lines(|_, foods| foods.join(",") + &",".repeat(8 - foods.len()));
    let header: Vec<String> = (1..=8).map(|place| format!("Item {place}")).collect();
    assert_baskets(open(lines(|_, foods| foods.join(","))), "");
    for above in ["", "sep=,\n", "Sales,,\n\n"] {
        assert_baskets(open(format!("{above}{padded}")), "");
    }
    assert_baskets(open(format!("{}\n{padded}", header.join(","))), "");
    let keyed = lines(|p, foods| format!("p{p};{}", foods.join(";")));
    assert_baskets(open(&keyed), "p");
    assert_baskets(with(keyed, json!({ "layout": "lists", "user": ["1"] })), "p");
    assert_holds(
        &with("tea\ntea,pie\n", json!({ "layout": "lists", "user": ["none"] })),
        &["1/tea/1", "2/tea/1", "2/pie/1"],
    );
}

#[test]
fn a_list_that_is_longer_than_the_first_ones() {
    let file = lines(|_, foods| foods.join(",")).repeat(30) + &FOODS.join(",") + ",tea,wine\n";
    assert_eq!(open(file).network.nodes(Layer::Items), FOODS.len() + 2);
}

#[test]
fn lists_of_numbers_get_a_question() {
    let number = |food: &&str| FOODS.iter().position(|known| known == food).unwrap().to_string();
    let file = lines(|_, foods| foods.iter().map(number).collect::<Vec<_>>().join(" "));
    let network = answer(&file, &refusal(&file), "no id").network;
    assert_eq!(network.rating_count(), (1..=PEOPLE).map(|p| basket(p).len()).sum::<usize>());
}

#[test]
fn choices_in_one_cell() {
    for mark in [";", ", ", "|"] {
        let body = lines(|p, foods| format!("p{p},{},\"{}\"", ["F", "M"][p % 2], foods.join(mark)));
        assert_baskets(open(format!("respondent,gender,What do you buy?\n{body}")), "p");
    }
    let dated =
        lines(|p, foods| format!("\"2026/03/01 1:{p:02}:00 PM GMT+1\",\"{}\"", foods.join(";")));
    assert_baskets(open(format!("\"Timestamp\",\"What do you buy?\"\n{dated}")), "");
    assert_baskets(
        open(format!(
            "id,foods\n{}",
            lines(|p, foods| format!("p{p},\"['{}']\"", foods.join("', '")))
        )),
        "p",
    );
}

#[test]
fn ranks_given_to_columns_are_no_lists() {
    let ranks = |p: usize| {
        (0..4).map(|at| ["1st", "2nd", "3rd", "4th"][(p + at) % 4]).collect::<Vec<_>>().join(",")
    };
    let ranked =
        open(format!("id,Up,Jaws,Heat,Elf\n{}", lines(|p, _| format!("p{p},{}", ranks(p)))));
    assert_eq!(ranked.network.ids(Layer::Items), ["Up", "Elf", "Heat", "Jaws"]);
}

#[test]
fn arrays_in_json() {
    assert_baskets(
        open(lines(|p, foods| json!({ "user": format!("p{p}"), "items": foods }).to_string())),
        "p",
    );
}

#[test]
fn tick_boxes() {
    let body = lines(|p, foods| {
        format!(
            "p{p},{},F",
            FOODS.map(|food| if foods.contains(&food) { food } else { "" }).join(",")
        )
    });
    let header =
        format!("RespondentID,What do you buy?,,,,,,,,Gender\n,{},Response", FOODS.join(","));
    assert_baskets(open(format!("{header}\n{body}")), "p");
}
