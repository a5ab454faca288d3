//! What survey tools export.

use super::*;

const LIKERT: [&str; 5] = [
    "Strongly disagree",
    "Somewhat disagree",
    "Neither agree nor disagree",
    "Somewhat agree",
    "Strongly agree",
];

fn worded(stars: usize) -> String {
    LIKERT[stars - 1].into()
}

#[track_caller]
fn assert_answers(imported: &Imported) {
    assert_eq!(imported.network.scale().names, LIKERT);
    assert_eq!(imported.network.rating_count(), club().len());
    assert_eq!(imported.network.nodes(Layer::Users), PEOPLE);
}

#[test]
fn qualtrics() {
    let names = "StartDate,Status,Progress,Duration (in seconds),Finished,ResponseId,Q1_1,Q1_2,Q1_3,Q1_4,Q1_5,Q1_6,Q2";
    let wordings = FILMS.map(|film| format!("How good is it? - {film}")).join(",");
    let ids = [r#""{""ImportId"":""x""}""#; 13].join(",");
    let heading = format!(
        "{names}\nStart Date,Type,Progress,Duration,Finished,Response ID,{wordings},Your age\n{ids}\n"
    );
    let line = |p: usize, cells| {
        format!("2026-01-01 10:{p:02}:00,0,100,{},1,R_{p}x,{cells},{}", 90 + p, 18 + p)
    };
    let imported = open(heading.clone() + &wide(worded, line));
    assert_answers(&imported);
    assert_eq!(imported.labels[Layer::Items as usize].names, FILMS);
    assert_eq!(imported.receipt.heading, 3);
    let spaced = open(heading.replacen('\n', "\n\n", 1) + &wide(worded, line));
    assert_eq!(spaced.network, imported.network);
    let numeric = open(heading + &wide(|stars| stars.to_string(), line));
    assert_eq!(numeric.network.cells(Layer::Users), imported.network.cells(Layer::Users));
}

#[test]
fn survey_monkey() {
    let heading = format!(
        "Respondent ID,Collector ID,Rate these,,,,,,Gender\n,,{},Response\n",
        FILMS.join(",")
    );
    let imported = open(
        heading
            + &wide(worded, |p, cells| format!("{},40,{cells},{}", 11_800 + p, ["F", "M"][p % 2])),
    );
    assert_answers(&imported);
    assert!(imported.network.ids(Layer::Items).contains(&"Fjord".into()));
}

#[test]
fn google_forms_where_people_share_a_name() {
    let heading = format!("Timestamp,Name,{},Will you come again?\n", FILMS.join(","));
    let line = |p: usize, cells| {
        format!(
            "3/1/2026 10:{p:02}:00,{},{cells},{}",
            ["Ann", "Bob", "Cy"][p % 3],
            ["Yes", "No"][p % 2]
        )
    };
    assert_answers(&open(heading + &wide(worded, line)));
}

#[test]
fn microsoft_forms_where_everyone_is_anonymous() {
    let heading = "ID,Start time,Email,Name,Plot,Cast,Film,Sound,Seats,Snacks\n";
    let line = |p: usize, cells| format!("{},1/2/26 10:{p:02}:00,anonymous,,{cells}", p + 1);
    assert_answers(&open(heading.to_string() + &wide(worded, line)));
}

#[test]
fn two_scales_get_a_question() {
    let body = wide(worded, |p, cells| format!("p{p},{cells},{},{},{}", p % 5, p % 4, p % 3));
    let file = format!("id,{},X,Y,Z\n{body}", FILMS.join(","));
    let question = refusal(&file);
    assert_answers(&answer(&file, &question, "Columns 2-7"));
    assert_eq!(answer(&file, &question, "Columns 8-10").network.ids(Layer::Items), ["X", "Y", "Z"]);
}

#[test]
fn a_question_on_a_longer_scale_is_left_out() {
    let body = wide(|stars| stars.to_string(), |p, cells| format!("p{p},{cells},{}", p % 11));
    let imported = open(format!("id,{},Recommend us?\n{body}", FILMS.join(",")));
    assert_eq!(triples(&imported.network), club());
    assert!(imported.receipt.to_string().contains("Left out: \"Recommend us?\""));
}

#[test]
fn a_column_with_words_among_its_numbers_is_left_out() {
    let years =
        |p: usize| ["three", "two"].get(p).map_or((p % 5 + 1).to_string(), |word| word.to_string());
    let body = wide(|stars| stars.to_string(), |p, cells| format!("p{p},{cells},{}", years(p)));
    let imported = open(format!("id,{},Years here\n{body}", FILMS.join(",")));
    assert_eq!(triples(&imported.network), club());
    assert!(imported.receipt.to_string().contains("\"Years here\" was left out"));
}

#[test]
fn totals_do_not_widen_the_scale() {
    let body = wide(|stars| stars.to_string(), |p, cells| format!("p{p},{cells},{}", 20 + p));
    let file =
        format!("id,{},How old are you?\n{body}Total,90,91,92,93,94,95,1580\n", FILMS.join(","));
    assert_eq!(triples(&open(file).network), club());
}

#[test]
fn zeros_for_blanks_get_a_question() {
    let row = |p: usize| {
        (0..9)
            .map(|f| {
                if (p + f).is_multiple_of(4) { [1, 2, 3, 4, 4, 4, 5][p % 7] } else { 0 }.to_string()
            })
            .collect::<Vec<_>>()
    };
    let file: String = (0..70).map(|p| format!("p{p},{}\n", row(p).join(","))).collect();
    let question = refusal(&file);
    assert_eq!(answer(&file, &question, "no rating").network.scale().len(), 5);
    assert_eq!(answer(&file, &question, "is a rating").network.rating_count(), 630);

    let cell = |at: usize| [0, 0, 0, 0, 1, 2, 3, 3, 4, 4, 5][at % 11].to_string();
    let row = |p: usize| (0..9).map(|f| cell(p + f * f)).collect::<Vec<_>>().join(",");
    let file: String = (0..66).map(|p| format!("p{p},{}\n", row(p))).collect();
    assert!(refusal(file).message.contains("Does it mean no rating?"));
}

#[test]
fn reviews_that_score_several_aspects_get_a_question() {
    let aspects = |stars: usize| (0..5).map(move |at| ((stars + at - 1) % 5 + 1).to_string());
    let body = long(|user, item, stars| {
        format!("{user},{item},{}", aspects(stars).collect::<Vec<_>>().join(","))
    });
    for ids in ["guest,lodge", "taster,cheese", "guest,hotel"] {
        let file = format!("{ids},overall,look,smell,feel,price\n{body}");
        let question = refusal(&file);
        assert_eq!(triples(&answer(&file, &question, "The values of").network), club());
        assert_eq!(triples(&with(&file, json!({ "layout": "long" })).network), club());
        let wide = answer(&file, &question, "The columns").network;
        assert_eq!(Layer::BOTH.map(|layer| wide.nodes(layer)), [5, club().len()]);
    }
}

#[test]
fn facts_that_happen_to_tell_people_apart_get_no_question() {
    let body = wide(worded, |p, cells| format!("job {},town {},{cells}", p / 2, p % 20));
    assert_answers(&open(format!("occupation,town,{}\n{body}", FILMS.join(","))));
}

/// Ninety people's answers from 1 to 5 to `q1` to `q8`, and further cells that follow from them.
fn eight_questions(names: &str, more: impl Fn(usize, &[usize]) -> String) -> String {
    let row = |p: usize| {
        let answers: Vec<usize> =
            (1..=8).map(|q| (p * p * q + p / q + q * q) % 11 % 5 + 1).collect();
        let cells: Vec<String> = answers.iter().map(usize::to_string).collect();
        format!("p{p},{},{}\n", cells.join(","), more(p, &answers))
    };
    format!("id,q1,q2,q3,q4,q5,q6,q7,q8,{names}\n{}", (0..90).map(row).collect::<String>())
}

#[test]
fn reverse_scored_copies_are_left_out() {
    let file =
        eight_questions("q2_r,q5_r", |_, answers| format!("{},{}", 6 - answers[1], 6 - answers[4]));
    let imported = open(file);
    assert_eq!(imported.network.nodes(Layer::Items), 8);
    assert!(
        imported.receipt.notes.iter().any(|note| note.contains("q5_r") && note.contains("recodes"))
    );
}

#[test]
fn ranks_are_not_mixed_with_ratings_on_as_many_steps() {
    let ranks = |p: usize, _: &[usize]| {
        [0, 1, 2, 3, 4].map(|k| ((k * (p % 4 + 1) + p / 4) % 5 + 1).to_string()).join(",")
    };
    let file = eight_questions("q9,q10,q11,q12,q13", ranks);
    let question = refusal(&file);
    assert_eq!(answer(&file, &question, "2-9").network.nodes(Layer::Items), 8);
    assert_eq!(answer(&file, &question, "10-14").network.nodes(Layer::Items), 5);
}

#[test]
fn a_question_about_the_person_needs_only_one_sign_against_it() {
    let imported =
        open(eight_questions("q9. What is your gender?", |p, _| (p % 2 + 1).to_string()));
    assert_eq!(imported.network.nodes(Layer::Items), 8);
}

/// Twelve dishes as rows, and a column for each of 120 tasters. Four neighbours never give a 5.
fn tasting(taster: &str) -> String {
    let score = |dish: usize, at: usize| match (dish + at) % 12 {
        0 if !(50..54).contains(&at) => 5,
        turn => [4, 1, 4, 2, 4, 3][turn % 6],
    };
    let header: String = (0..120).map(|at| format!(",{taster} {}", at + 1)).collect();
    let row = |dish| {
        let scores: String = (0..120).map(|at| format!(",{}", score(dish, at))).collect();
        format!("dish {dish}{scores}\n")
    };
    format!("food{header}\n{}", (0..12).map(row).collect::<String>())
}

#[test]
fn short_columns_that_happen_to_lack_the_top_level_stay() {
    assert_eq!(open(tasting("Q")).network.rating_count(), 12 * 120);
}

#[test]
fn columns_named_as_raters_are_the_users() {
    let nodes = |name| Layer::BOTH.map(|layer| open(tasting(name)).network.nodes(layer));
    assert_eq!([nodes("Judge"), nodes("Q")], [[12, 120], [120, 12]]);
}

#[test]
fn a_log_of_trials_that_looks_wide_can_be_read_as_long() {
    let trials = long(|user, item, stars| {
        let place = FILMS.iter().position(|film| *film == item).unwrap();
        format!("{item}.jpg,{place},{place},{stars},{user}")
    });
    let file =
        format!("image,trials.thisTrialN,trials.thisN,slider.response,participant\n{trials}");
    let read = answer(&file, &refusal(&file), "each row is one rating");
    let triples = triples(&read.network).into_iter().map(|triple| triple.replace(".jpg", ""));
    assert_eq!(triples.collect::<Triples>(), club());
}
