//! What ids, values and repeated pairs mean.

use super::*;
use biscm::ErrorKind;
use biscm::network::ScaleKind;

/// A file in which each value is one user's rating of one item.
fn valued(values: &[&str]) -> String {
    let rows: String =
        values.iter().zip(0..).map(|(value, n)| format!("u{n};x;{value}\n")).collect();
    format!("user;item;rating\n{rows}")
}

#[test]
fn ids_are_text() {
    let file = "user,item,rating\n1,007,5\n1,7,4\n1,NA,3\nNA,1,2\n#a,#x,1\nTotal,7,1\n";
    assert_holds(&open("user,item\na,=1+1\na,'=1+1\n"), &["a/=1+1/1", "a/'=1+1/1"]);
    assert_holds(&open(file), &["1/007/5", "1/7/4", "1/NA/3", "NA/1/2", "#a/#x/1", "Total/7/1"]);
}

#[test]
fn ids_that_look_the_same_are_one() {
    let file = "user,item,rating\na\u{200b},La\u{a0}Haine,1\nb,La Haine,2\na,Z\u{a0}!,3\n";
    let imported = open(file);
    assert_holds(&imported, &["a/La Haine/1", "b/La Haine/2", "a/Z\u{a0}!/3"]);
    assert!(!imported.receipt.to_string().contains("no rating"), "{}", imported.receipt);
    let transposed = "film,a,b\nLa Haine,1,\nLa\u{a0}Haine,,2\nZ,3,4\n";
    let imported = with(transposed, json!({ "layout": "wide", "item": ["film"] }));
    assert_holds(&imported, &["a/La Haine/1", "b/La Haine/2", "a/Z/3", "b/Z/4"]);
}

#[test]
fn ids_written_once_above_their_rows_get_a_question() {
    let mut above = "";
    let rows = rows();
    let lines = rows.lines().map(|line| {
        let (user, rest) = line.split_once(',').unwrap();
        let shown = if std::mem::replace(&mut above, user) == user { "" } else { user };
        format!("{shown},{rest}\n")
    });
    let file = format!("user,item,rating\n{}", lines.collect::<String>());
    let question = refusal(&file);
    assert_eq!((question.kind, question.line), (ErrorKind::Question, Some(3)));
    assert_eq!(triples(&answer(&file, &question, "Yes").network), club());
    assert_eq!(answer(&file, &question, "No").network.rating_count(), PEOPLE);

    let few = "user,item,rating\na,x,1\n,y,2\nb,x,3\nc,y,4\n,x,5\n";
    let filled = answer(few, &refusal(few), "Yes");
    assert_holds(&filled, &["a/x/1", "a/y/2", "b/x/3", "c/y/4", "c/x/5"]);
    let kept = with(few, json!({ "blank_ids": "above", "where": ["user=c"] }));
    assert_holds(&kept, &["c/y/4", "c/x/5"]);
}

#[test]
fn spellings_of_one_value() {
    let imported = open(valued(&[
        "4",
        "4.0",
        "4,0",
        "+4",
        "4 stars",
        "4/5",
        "★★★★",
        "４．０",
        "'4'",
        "'4",
        "=\"4\"",
        "NA",
        "n/a",
        "?",
        "",
    ]));
    assert_eq!(imported.network.scale().names, ["4"]);
    assert_eq!((imported.receipt.kept, imported.receipt.missing), (11, 4));
}

#[test]
fn steps_that_carry_words() {
    for steps in [
        ["1 Stern", "2 Sterne", "3 Sterne", "4 Sterne"],
        ["Poor (1)", "Fair (2)", "Good (3)", "Top (4)"],
        ["Not at all 1", "2", "3", "Very much 4"],
    ] {
        let imported = open(valued(&[steps[2], steps[0], steps[3], steps[1]]));
        assert_eq!(imported.network.scale().kind, ScaleKind::Numbers(vec![1.0, 2.0, 3.0, 4.0]));
    }
    for names in [
        ["Party 1", "Party 2", "Party 3"],
        ["1 Left", "2 Right", "3 Green"],
        ["1 day", "2 days", "2 weeks"],
    ] {
        assert_eq!(open(valued(&names)).network.scale().kind, ScaleKind::Categories);
    }
    for stray in ["about 3", "01. Mai", "02-May"] {
        assert_eq!(refusal(valued(&["1", "2", "3", "2", stray])).line, Some(6), "{stray}");
    }
}

#[test]
fn a_dash_is_no_rating_unless_it_is_a_sign() {
    for dash in ["-", "--", "–", "—"] {
        let body = wide(|stars| stars.to_string(), |p, cells| format!("p{p},{cells}"));
        let body = body.replace(",,", &format!(",{dash},")).replace(",\n", &format!(",{dash}\n"));
        assert_eq!(triples(&open(format!("id,{}\n{body}", FILMS.join(","))).network), club());
    }
    let late_plus = [vec!["-"; 1500], vec!["+"; 500]].concat();
    for values in [&["-", "+", "-"][..], &late_plus] {
        let imported = open(valued(values));
        assert_eq!(imported.network.scale().names, ["-", "+"]);
        assert_eq!(imported.network.rating_count(), values.len());
    }
    let ordered = with(valued(&["-", "x", "-"]), json!({ "order": ["-", "x"] }));
    assert_eq!(ordered.network.rating_count(), 3);
}

#[test]
fn worded_scales() {
    let imported = open(valued(&[
        "agree",
        "Agree",
        "Agree",
        "AGREE.",
        "Strongly agree",
        "Disagree",
        "Neutral",
    ]));
    assert_eq!(imported.network.scale().names, ["Disagree", "Neutral", "Agree", "Strongly agree"]);
    assert_eq!(imported.network.scale().kind, ScaleKind::Worded(vec![-1, 0, 1, 1]));
    assert_eq!(
        open(valued(&["often", "never", "always"])).network.scale().names,
        ["never", "often", "always"]
    );
    assert_eq!(open(valued(&["red", "blue"])).network.scale().kind, ScaleKind::Categories);
}

#[test]
fn scales_whose_words_are_known_only_together() {
    for scale in [
        &["Not at all worried", "Not so worried", "Somewhat worried", "Very worried"][..],
        &["Very unsafe", "Unsafe", "Neutral", "Safe", "Very safe"],
        &["None", "Mild", "Moderate", "Severe", "Does not apply"],
    ] {
        let imported = open(valued(&scale.iter().rev().copied().collect::<Vec<_>>()));
        assert_eq!(imported.network.scale().names, scale);
        assert!(imported.network.scale().is_ordered() && imported.doubt.is_none());
    }
}

#[test]
fn answers_that_are_no_answer() {
    let worded = open(valued(&["Agree", "Don't know", "Disagree", "Don’t know"]));
    let scale = worded.network.scale();
    assert_eq!((scale.len(), scale.non_answers.names(scale)), (3, vec!["Don't know".into()]));
    assert_holds(&open(valued(&["1", "Don't know", "2"])), &["u0/x/1", "u2/x/2"]);
    let merged = json!({ "merge": [["Don't know", "Neutral"]], "missing": ["Neutral"] });
    assert_holds(&with(valued(&["Agree", "Don't know", "Neutral"]), merged), &["u0/x/Agree"]);
}

#[test]
fn conditions_on_numbers_and_dates() {
    let file = "user,item,rating,age,date\na,x,1,9,2026-01-31 23:30\nb,x,2,10,2026-02-01\nc,x,3,NA,2026-02-01 10:00\nd,x,4,100,2026-02-02\n";
    for (conditions, users) in [
        (&["age>=10"][..], "bd"),
        (&["age>9", "age<100"], "b"),
        (&["age!=10", "user!=a"], "cd"),
        (&["date=2026-02-01"], "bc"),
        (&["date<=2026-02-01"], "abc"),
        (&["date>2026-02-01 09:00"], "cd"),
        (&["user=a", "user=d", "rating<4"], "a"),
    ] {
        let kept = with(file, json!({ "where": conditions }));
        assert_eq!(kept.network.ids(Layer::Users).concat(), users, "{conditions:?}");
    }
    let error = attempt(file, json!({ "where": ["age>9", "user=z"] })).unwrap_err();
    assert_eq!(error.choices[0].patch["import"], json!({ "where": ["age>9"] }));
    let unclear = "user,item,date\na,x,01/02/2026\nb,x,02/01/2026\n";
    assert!(
        attempt(unclear, json!({ "where": ["date>=2026-02-01"] }))
            .unwrap_err()
            .to_string()
            .contains("`dates`")
    );
}

#[test]
fn the_complete_one_of_two_ids() {
    let line = |n: usize| {
        format!(
            "{},Land {},{},{}\n",
            n / 20,
            n % 20,
            if n > 1500 && n % 20 == 7 { String::new() } else { format!("L{}", n % 20) },
            ["yes", "no"][n % 7 % 2]
        )
    };
    let votes = open(format!(
        "rcid,country,country_code,vote\n{}",
        (0..2000).map(line).collect::<String>()
    ));
    assert_eq!(votes.network.rating_count(), 2000);
}

#[test]
fn every_step_is_on_record() {
    let file = format!(
        "user,item,rating,wave\np0,Fjord,1,1\nlate,Fjord,1,2\n{}",
        rows().replace('\n', ",1\n")
    );
    let settings =
        json!({ "where": ["wave<2"], "missing": ["3"], "merge": [["1", "2"]], "bins": 2 });
    let steps = with(file, settings).receipt.steps.join(" ");
    for step in [
        "from \"wave\"",
        "\"wave\" is below \"2\"",
        "no rating: \"3\"",
        "\"1\" as \"2\"",
        "2 bins",
        "1 rating",
    ] {
        assert!(steps.contains(step), "{step} in {steps}");
    }
    assert_eq!(open(clean()).receipt.steps.len(), 1);
}

#[test]
fn a_word_among_numbers_names_its_line() {
    for word in ["fuor", "1-", "#DIV/0!"] {
        let file = valued(&["1", "2", word, "3"]);
        let error = refusal(&file);
        assert!(error.line == Some(4) && error.message.contains(word), "{error}");
        assert_eq!(answer(&file, &error, "no rating").receipt.kept, 3);
    }
}

#[test]
fn merging_and_ordering() {
    let settings =
        json!({ "merge": [["meh", "so-so"]], "order": ["ugh", "so-so", "wow"], "missing": ["eh"] });
    let imported = with(valued(&["wow", "Meh", "ugh", "so-so", "EH"]), settings);
    assert_eq!(imported.network.scale().names, ["ugh", "so-so", "wow"]);
    assert_holds(&imported, &["u0/x/wow", "u1/x/so-so", "u2/x/ugh", "u3/x/so-so"]);
}

#[test]
fn continuous_ratings_need_bins() {
    let values: Vec<String> = (0..200).map(|n| (f64::from(n * n) / 4000.0).to_string()).collect();
    let file = valued(&values.iter().map(String::as_str).chain(["99"; 9]).collect::<Vec<_>>());
    assert!(refusal(&file).to_string().contains("`bins`"));
    assert!(attempt(&file, json!({ "bins": 4 })).unwrap_err().message.starts_with("99 "));
    let network = with(&file, json!({ "bins": 4, "missing": ["99"] })).network;
    let levels: Vec<u8> = network.ratings().map(|rating| rating.level).collect();
    assert_eq!(levels, [[0; 50], [1; 50], [2; 50], [3; 50]].concat());
}

#[test]
fn a_few_repeats_keep_the_last() {
    let file = format!("user,item,rating\np0,Fjord,1\n{}p0,Fjord,\n", rows());
    let imported = open(&file);
    assert_eq!((triples(&imported.network), imported.receipt.repeated), (club(), 1));
    assert!(triples(&with(&file, json!({ "repeats": "first" })).network).contains("p0/Fjord/1"));
}

#[test]
fn many_repeats_get_a_question() {
    let year = |year: usize| {
        long(|user, item, stars| format!("{user},{item},{},{year}", (stars + year - 1) % 5 + 1))
    };
    let file = format!("user,item,rating,season\n{}{}", year(2024), year(2025));
    let question = refusal(&file);
    assert_eq!(question.kind, ErrorKind::Question);
    assert_eq!(triples(&answer(&file, &question, "The last").network), club());
    assert_eq!(answer(&file, &question, "season").network.nodes(Layer::Items), 2 * FILMS.len());
    let filtered = with(&file, json!({ "where": ["Season=2025.0"] }));
    assert_eq!((triples(&filtered.network), filtered.receipt.filtered), (club(), 180));
    assert!(
        attempt(&file, json!({ "where": ["season=1999"] }))
            .unwrap_err()
            .message
            .contains("\"2024\"")
    );
}

#[test]
fn the_latest_repeat_stands() {
    let last = json!({ "repeats": "last" });
    let dated = |a: &str, b: &str| format!("user,item,rating,date\na,x,5,{a}\na,x,1,{b}\n");
    for (later, earlier) in [
        ("1000000000", "999999999"),
        ("2026-10-01", "2026-9-30"),
        ("1/2/2026 1:00 PM", "1/2/2026 11:00 AM"),
        ("1 Feb 2026", "2 Jan 2026"),
        ("01/02/2026", "13/01/2026"),
        ("2026-01-05 10:00 PST", "2026-01-05 12:00 EST"),
        ("2026-01-05 3:00:00 p.m.", "2026-01-05 10:00:00 a.m."),
        ("01.2026", "12.2025"),
        ("1767625200", "1767607200000"),
        ("2026-01-05T16:00:00Z", "1767625200"),
        ("2026-01-05", "NA"),
    ] {
        assert_holds(&with(dated(later, earlier), last.clone()), &["a/x/5"]);
    }
    for (a, b) in [("2026-01-05 10:00 XYZ", "2026-01-05 12:00"), ("2026-01-05", "3")] {
        assert!(attempt(dated(a, b), last.clone()).unwrap_err().message.contains("not understood"));
    }
    let unclear = dated("01/02/2026", "02/01/2026");
    assert!(attempt(&unclear, last.clone()).unwrap_err().to_string().contains("`dates`"));
    assert_holds(&with(&unclear, json!({ "repeats": "last", "dates": "mdy" })), &["a/x/1"]);
    assert_holds(&with(unclear + "b,x,2,25/12/2025\n", last), &["a/x/5", "b/x/2"]);
}

#[test]
fn parts_of_a_key_never_run_together() {
    let file = "user,a,b,rating\nu,x | y,z,1\nu,x,y | z,2\n";
    assert_eq!(with(file, json!({ "item": ["a", "b"] })).network.nodes(Layer::Items), 2);
}

#[test]
fn tables_with_no_rating() {
    assert_holds(&open("ann,tea\nbob,tea\nbob,pie\n"), &["ann/tea/1", "bob/tea/1", "bob/pie/1"]);
    assert_holds(&open("1 1 881250949\n1 2 891717742\n"), &["1/1/1", "1/2/1"]);
    assert_holds(&open("user,item,released\na,x,1999\na,y,2004\n"), &["a/x/1", "a/y/1"]);
}

#[test]
fn the_receipt_names_what_was_left_out() {
    let receipt =
        open(format!("Club\n\n{}# pause\n,Fjord,3\nnew,Fjord\nTotal,,540\n", clean())).receipt;
    assert_eq!(
        [receipt.rows, receipt.heading, receipt.blank, receipt.kept, receipt.missing],
        [187, 4, 1, 180, 2]
    );
    for part in ["line 184", "line 185", "line 186", "line 187", "1 user with no rating"] {
        assert!(receipt.to_string().contains(part), "{receipt}");
    }
}

#[test]
fn ids_that_differ_only_in_letter_case_stay_apart_with_a_note() {
    assert_eq!(open(clean()).receipt.notes, [""; 0]);
    let imported = open(format!("{}p0,FJORD,3\np1,max,2\n", clean()));
    assert_eq!(imported.network.nodes(Layer::Items), FILMS.len() + 2);
    assert!(imported.receipt.notes[0].starts_with("Kept 2 ids, such as"));
}
