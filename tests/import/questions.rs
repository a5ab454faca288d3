//! Readings that a check refutes, and the answers on offer.

use super::*;
use biscm::network::ScaleKind;

/// Votes of 40 members on 12 roll calls.
fn votes(cast: impl Fn(usize, usize) -> &'static str) -> String {
    let rows = (0..480).map(|n| format!("m{},{},{}\n", n % 40, n / 40, cast(n * 7 % 23, n / 40)));
    format!("member,rollcall,vote\n{}", rows.collect::<String>())
}

#[test]
fn voteview_is_one_answer() {
    let all = ["2", "3", "4", "5", "7", "8", "9"];
    let file = votes(|draw, _| all.get(draw).unwrap_or(&["1", "6"][draw % 2]));
    let imported = answer(&file, &open(&file).doubt.unwrap(), "Voteview");
    assert_eq!(imported.network.scale().names, ["Nay", "Yea"]);
    assert_eq!(
        imported.receipt.missing as usize,
        file.lines().filter(|line| line.ends_with(['7', '8', '9'])).count()
    );
    assert_eq!(imported.doubt, None);
}

#[test]
fn an_absence_is_never_offered_as_a_no() {
    let file = votes(|draw, _| ["1", "1", "3", "3", "2", "8", "9"][draw % 7]);
    let question = open(&file).doubt.unwrap();
    let imported = answer(&file, &question, "1 is for, 3 is against");
    assert_eq!(imported.network.scale().names, ["Against", "For"]);
    assert_eq!(
        imported.network.rating_count(),
        file.lines().filter(|line| line.ends_with(['1', '3'])).count()
    );
    for choice in question.choices.iter().filter(|choice| choice.label.contains("against")) {
        assert!(
            choice.patch["import"]["missing"]
                .as_array()
                .unwrap()
                .ends_with(&[json!("8"), json!("9")])
        );
    }
}

#[test]
fn a_ballot_of_names_among_votes_takes_no_side() {
    let file = votes(
        |draw, roll| if roll == 0 { ["Ames", "Boyd"][draw % 2] } else { ["Yea", "Nay"][draw % 2] },
    );
    let scale = open(file).network.scale().clone();
    assert_eq!(scale.non_answers.names(&scale), ["Ames", "Boyd"]);
    assert_eq!(scale.kind, ScaleKind::Worded(vec![-1, 0, 0, 1]));
}

#[test]
fn unknown_words_are_ordered_by_the_user() {
    let file = votes(|draw, _| ["huono", "keskiverto", "hyvä"][draw % 3]);
    assert!(open(&file).doubt.unwrap().to_string().contains("`order`"));
    for settings in [
        json!({ "order": ["huono", "keskiverto", "hyvä"] }),
        json!({ "categories": true }),
        json!({ "unchecked": true }),
    ] {
        assert_eq!(with(&file, settings).doubt, None);
    }
}

#[test]
fn a_typo_is_offered_as_what_was_meant() {
    let file = votes(
        |draw, roll| if (draw, roll) == (0, 0) { "Agre" } else { ["Agree", "Disagree"][draw % 2] },
    );
    assert_eq!(answer(&file, &refusal(&file), "The same as \"Agree\"").network.scale().len(), 2);
}

#[test]
fn a_rare_zero_in_a_table_with_no_blank() {
    let cell = |n: usize| if n.is_multiple_of(101) { "0" } else { ["1", "2"][n * n % 7 % 2] };
    let rows: String = (0..100)
        .map(|p| (0..8).map(|i| cell(p * 8 + i)).collect::<Vec<_>>().join(",") + "\n")
        .collect();
    let file = format!("Q1,Q2,Q3,Q4,Q5,Q6,Q7,Q8\n{rows}");
    assert_eq!(answer(&file, &refusal(&file), "no rating").network.scale().names, ["1", "2"]);
    assert_eq!(with(&file, json!({ "unchecked": true })).network.scale().len(), 3);
}

#[test]
fn a_rating_that_follows_the_user_is_none() {
    let file = long(|user, item, _| {
        format!("{user},{item},{}", user.len() + user.ends_with(['1', '4']) as usize)
    });
    assert_eq!(answer(&file, &refusal(&file), "No").network.scale().len(), 1);
}

#[test]
fn a_line_of_sizes_is_no_rating() {
    let rows: String = (0..60).map(|n| format!("{} {} {}\n", n / 6, n % 6, n % 7 % 2)).collect();
    assert_eq!(open(format!("10 6 60\n{rows}")).network.rating_count(), 60);
}

#[test]
fn tables_of_other_things() {
    let people = |n: usize| {
        format!(
            "Person {n},{},{},{},{}\n",
            150 + n % 47,
            40_000 + n * 97 % 9000,
            1950 + n % 53,
            ["oft", "nie"][n % 2]
        )
    };
    let passenger = |n: usize| {
        format!(
            "{n},{},{},{}.25,{},{}\n",
            n % 2,
            ["A", "B"][n % 3 / 2],
            n % 71,
            ["S", "C"][n % 5 / 4],
            n % 7 / 5
        )
    };
    let ballot = |n: usize| format!("Member {n},{}\n", ["1,0,0", "0,1,0", "0,0,1"][n % 3]);
    let reviews =
        |n: usize| format!("{},{},2005-07-{:02}\n", 100_000 + n * 7, n % 5 + 1, n % 28 + 1);
    for file in [
        format!("Name,Größe,PLZ,Geboren,Sport\n{}", (0..200).map(people).collect::<String>()),
        (0..200).map(reviews).collect(),
        format!(
            "id,Survived,Deck,Fare,Port,Children\n{}",
            (0..200).map(passenger).collect::<String>()
        ),
        format!("Name,yes,no,abstain\n{}", (0..200).map(ballot).collect::<String>()),
    ] {
        let error = refusal(file);
        assert!(error.message.contains("not") && error.message.contains("ratings"), "{error}");
    }
}

#[test]
fn zeros_below_a_scale_of_stars_get_a_question_in_a_long_table_too() {
    // They outnumber the stars, or only the lowest stars.
    for zeros in [30, 3] {
        let stars = [vec![0; zeros], vec![1, 2, 3, 3], vec![4; 8], vec![5; 15]].concat();
        let row = |n: usize| format!("u{},i{},{}\n", n / 9, n * 7 % 50, stars[n % stars.len()]);
        let file = format!("user,item,rating\n{}", (0..900).map(row).collect::<String>());
        let question = refusal(&file);
        assert_eq!(answer(&file, &question, "no rating").network.scale().len(), 5);
        assert_eq!(answer(&file, &question, "is a rating").network.scale().len(), 6);
        assert_eq!(with(&file, json!({ "unchecked": true })).network.scale().len(), 6);
    }
}

#[test]
fn an_empty_column_is_no_rival_for_the_ratings() {
    let rows = long(|user, item, stars| format!("{user},{item},Undirected,,{stars}"));
    assert_eq!(triples(&open(format!("Source,Target,Type,Label,Weight\n{rows}")).network), club());
}

#[test]
fn votes_in_codes_yield_to_the_same_votes_in_words() {
    let vote = |stars: usize| format!("{},{}", stars % 3 + 1, ["Yea", "Nay", "Absent"][stars % 3]);
    let rows = long(|user, item, stars| format!("{user},{item},{}", vote(stars)));
    let imported = open(format!("member,bill,vote,vote_desc\n{rows}"));
    assert_eq!(imported.network.scale().names, ["Nay", "Absent", "Yea"]);
    assert_eq!(imported.doubt, None);
}

#[test]
fn remarks_in_a_few_words_are_no_lists() {
    let remark =
        |stars: usize| ["so good so", "not so good", "good good", "so so bad", "bad"][stars - 1];
    let rows = long(|user, item, stars| {
        format!(
            "{user},/{item},{},{} {}",
            ["no", "yes"][stars % 2],
            remark(stars),
            remark(user.len() + item.len() % 3)
        )
    });
    let network = open(format!("critic,link,verdict,remark\n{rows}")).network;
    assert_eq!(Layer::BOTH.map(|layer| network.nodes(layer)), [FILMS.len(), PEOPLE]);
    assert_eq!(network.scale().names, ["no", "yes"]);
}
