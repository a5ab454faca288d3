//! Settings, reuse between runs, advice and the copy for sharing.

use crate::networks::*;
use biscm::analysis::{Analysis, LinkColumn, LinkQuery, Settings, Study};
use biscm::import::{self, Imported, Limits};
use biscm::model::ModelKind;
use biscm::network::{Layer, LinkRule, Network, Rating, Scale};
use biscm::projection::Link;
use biscm::{RunEvent, Runner, Stage, block_on};
use std::sync::{Arc, Mutex};

/// The analysis, and the long stages that it went through.
fn rerun(ratings: &Imported, earlier: &Analysis, settings: Settings) -> (Analysis, Vec<Stage>) {
    let stages = Arc::new(Mutex::new(Vec::new()));
    let seen = stages.clone();
    let runner = Runner::new(move |event| {
        if let RunEvent::Progress {
            stage: stage @ (Stage::Fit | Stage::Test | Stage::Communities),
            ..
        } = event
        {
            seen.lock().unwrap().push(stage);
        }
    });
    let study = block_on(Study::fit(ratings, settings, Some(earlier.study()), &runner)).unwrap();
    let analysis = block_on(Analysis::run(study, Some(earlier), &runner)).unwrap();
    let mut stages = stages.lock().unwrap().clone();
    stages.dedup();
    (analysis, stages)
}

#[test]
fn a_change_redoes_only_what_depends_on_it_and_gives_what_a_fresh_run_gives() {
    let (ratings, usual) = (imported(planted(50, 300, 4, 2)), Settings::default);
    let first = analyse(&ratings, usual());
    let all = [Stage::Fit, Stage::Test, Stage::Communities];
    for (settings, skipped) in [
        (usual(), 3),
        (Settings { seed: 2, ..usual() }, 2),
        (Settings { alpha: 1e-4, ..usual() }, 2),
        (Settings { alpha: 0.3, ..usual() }, 1),
        (Settings { layer: Layer::Users, ..usual() }, 1),
        (Settings { positive: Some(vec!["5.0".into()]), ..usual() }, 1),
        (Settings { model: Some(ModelKind::Bicm), ..usual() }, 0),
        (Settings { min_ratings: 60, ..usual() }, 0),
    ] {
        let ((again, stages), fresh) =
            (rerun(&ratings, &first, settings.clone()), analyse(&ratings, settings));
        assert_eq!(stages, all[skipped..]);
        assert_eq!(
            (again.summary(), again.links(), again.partition()),
            (fresh.summary(), fresh.links(), fresh.partition())
        );
        assert!(
            (0..fresh.graph().nodes()).all(|node| again.position(node) == fresh.position(node))
        );
    }
}

#[test]
fn nothing_depends_on_the_number_of_threads() {
    let ratings = imported(planted(700, 900, 5, 3));
    let [one, three] = [1, 3].map(|threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        serde_json::to_string(&pool.install(|| analyse(&ratings, Settings::default()))).unwrap()
    });
    assert!(one == three);
}

#[test]
fn saved_settings_come_back_whole_and_bad_ones_are_named() {
    let settings = Settings {
        alpha: 0.01,
        model: Some(ModelKind::PartialItems),
        negative: Some(vec!["1".into(), "a, b".into()]),
        ..Settings::default()
    };
    let summary = serde_json::json!({ "settings": settings, "edges": 3 });
    assert_eq!(Settings::from_json(&summary.to_string()), Ok(settings.clone()));
    assert_eq!(
        biscm::export::command(&settings, "it's.csv", None),
        r"biscm analyze 'it'\''s.csv' --negative '1,a\, b' --model partial-items --alpha 0.01 --out results"
    );
    let import =
        r#"{"where":["a=1","b<2"],"merge":[["x","y"]],"blank_ids":"above","unchecked":true}"#;
    let read = Settings::from_json(&format!(r#"{{"format":2,"import":{import}}}"#)).unwrap();
    assert_eq!(
        biscm::export::command(&read, "-.csv", Some("n.csv")),
        "biscm analyze ./-.csv --labels n.csv --where 'a=1' --where 'b<2' --blank-ids above \
         --merge 'x=y' --unchecked --out results"
    );
    assert_eq!(biscm::export::with_flags("Use `blank_ids` in `x`."), "Use --blank-ids in `x`.");
    for (json, cause) in [
        (r#"{"format":3,"novelty":1}"#, "newer"),
        (r#"{"alpha":0.1}"#, "format"),
        (r#"{"format":1,"alpha":0.5}"#, "alpha"),
        (r#"{"format":1,"alpah":0.1}"#, "alpah"),
        (r#"{"format":1,"model":"best"}"#, "\"model\""),
        (r#"{"format":1,"resolution":0}"#, "resolution"),
        (r#"{"format":1,"#, "damaged"),
    ] {
        assert!(Settings::from_json(json).unwrap_err().message.contains(cause), "{json}");
    }
}

#[test]
fn codes_beside_a_scale_get_a_question() {
    let asked = |values: &[f64]| {
        let cells = network(9, 30, values.len(), |item, user| (item + user) % (values.len() + 1));
        let row = |r: Rating| format!("u{},i{},{}\n", r.user, r.item, values[usize::from(r.level)]);
        let csv = format!("user,item,rating\n{}", cells.ratings().map(row).collect::<String>());
        let mut settings = Settings::default();
        settings.import.missing = vec!["x".into()];
        let source = &mut std::io::Cursor::new(csv);
        let file = import::read(source, "ratings.csv", &settings.import, Limits::NATIVE).unwrap();
        let error = block_on(Study::fit(&file, settings, None, &Runner::new(|_| {}))).err()?;
        let sides =
            &error.choices.iter().find(|choice| choice.patch["positive"].is_array()).unwrap().patch;
        let [positive, negative] = ["positive", "negative"]
            .map(|side| serde_json::from_value(sides[side].clone()).unwrap());
        analyse(&file, Settings { positive, negative, ..Settings::default() });
        Some(error.choices[0].patch["import"]["missing"].to_string())
    };
    let stars = [1.0, 2.0, 3.0, 4.0, 5.0];
    for (below, above, missing) in [
        (&[-1.0][..], &[][..], r#"["x","-1"]"#),
        (&[-99.0, -9.0], &[], r#"["x","-99","-9"]"#),
        (&[], &[8.0, 9.0], r#"["x","8","9"]"#),
        (&[], &[6.0, 7.0, 9.0], r#"["x","9"]"#),
        (&[], &[99.0], r#"["x","99"]"#),
    ] {
        assert_eq!(asked(&[below, &stars, above].concat()).as_deref(), Some(missing));
    }
    assert_eq!(asked(&[-1.0, 0.0, 1.0, 2.0]), None);
    assert_eq!(asked(&[&stars[..], &[6.0, 7.0, 8.0, 9.0]].concat()), None);
    assert_eq!(asked(&[&stars[..], &[7.0, 8.0, 9.0, 10.0]].concat()), None);
}

#[test]
fn codes_taken_as_categories_have_no_order() {
    let ratings: Vec<_> = network(9, 30, 4, |item, user| item * user % 5).ratings().collect();
    let codes = imported(
        Network::new(Scale::numbers(&[1.0, 6.0, 7.0, 9.0]), [ids(9), ids(30)], &ratings).unwrap(),
    );
    assert!(
        !analyse(&codes, Settings { link: Some(LinkRule::Same), ..Settings::default() })
            .summary()
            .ordered
    );
}

#[test]
fn disagreement_links_are_drawn_over_the_communities_of_agreement() {
    let mut dice = Dice::new(1);
    let ratings = imported(network(21, 400, 5, |item, user| {
        let side = if item == 20 {
            0
        } else if item % 2 == user % 2 {
            5
        } else {
            1
        };
        if side == 0 || dice.unit() < 0.3 { dice.below(6) } else { side }
    }));
    let [agree, disagree] = [LinkRule::Agree, LinkRule::Disagree]
        .map(|link| analyse(&ratings, Settings { link: Some(link), ..Settings::default() }));
    assert_eq!(
        (disagree.partition(), disagree.partition().members().len()),
        (agree.partition(), 2)
    );
    assert_eq!(disagree.links().len(), 100);
    assert!(disagree.links().iter().all(|link| link.source % 2 != link.target % 2));
    let both =
        analyse(&ratings, Settings { link: Some(LinkRule::Agree), opposed: true, ..paper() });
    let opposed: Vec<_> =
        both.projection().opposed().iter().map(|&link| Link { sign: 1, ..link }).collect();
    assert_eq!((both.links(), &opposed[..]), (agree.links(), disagree.links()));
}

#[test]
fn a_long_tail_gets_advice_whose_cut_finds_more_links() {
    let mut dice = Dice::new(1);
    let ratings = imported(network(900, 200, 1, |item, user| {
        let chance = if item >= 40 {
            0.008
        } else if item % 4 == user % 4 {
            0.75
        } else {
            0.15
        };
        usize::from(dice.unit() < chance)
    }));
    let before = analyse(&ratings, Settings::default()).summary();
    assert_eq!(
        before.advice.last().unwrap().choices[0].patch,
        serde_json::json!({ "min_ratings": 20 })
    );
    let after = analyse(&ratings, Settings { min_ratings: 20, ..Settings::default() });
    assert_eq!((after.summary().items, after.summary().advice.len()), (40, 0));
    assert!(after.links().len() > before.edges);
    assert!(after.study().receipt().notes[0].contains(&format!("{} items", before.items - 40)));
}

#[test]
fn links_are_sorted_and_filtered_and_nodes_found() {
    let analysis = analyse(&imported(planted(50, 300, 4, 2)), Settings::default());
    let query = LinkQuery {
        by: LinkColumn::Ratio,
        descending: true,
        opposed: false,
        max_q: Some(1e-3),
        min_ratio: Some(2.0),
        text: "1".into(),
    };
    let listed: Vec<_> =
        analysis.link_order(&query).iter().map(|&link| analysis.links()[link as usize]).collect();
    let wanted = analysis.links().iter().filter(|link| {
        link.log10_q() <= -3.0
            && link.ratio() >= 2.0
            && format!("{} {}", link.source, link.target).contains('1')
    });
    assert!(listed.len() > 5 && listed.len() == wanted.count());
    assert!(listed.windows(2).all(|pair| pair[0].ratio() >= pair[1].ratio()));
    let found = analysis.study().nodes().search(" 4 ", 12);
    assert!(found[0].id == "4" && found[10].id.starts_with('4') && !found[11].id.starts_with('4'));
}

#[test]
fn one_call_analyses_a_file_or_triples_and_errors_keep_their_causes() {
    let network = planted(30, 200, 3, 1);
    let triples = || {
        network.ratings().map(|r| (r.user.to_string(), r.item.to_string(), f64::from(r.level + 1)))
    };
    let path = format!("{}/one-call.csv", env!("CARGO_TARGET_TMPDIR"));
    let rows = triples().map(|(user, item, rating)| format!("{user},{item},{rating}\n"));
    std::fs::write(&path, format!("user,item,rating\n{}", rows.collect::<String>())).unwrap();
    let wanted = analyse(&imported(network.clone()), Settings::default());
    assert!(wanted.links().len() > 20);
    assert_eq!(biscm::analyze(&path, Settings::default()).unwrap().links(), wanted.links());
    assert_eq!(
        biscm::analyze_ratings(triples(), Settings::default()).unwrap().links(),
        wanted.links()
    );
    assert!(biscm::analyze_ratings([("a", "b", f64::NAN)], Settings::default()).is_err());
    let missing = biscm::analyze(format!("{path}.absent"), Settings::default()).unwrap_err();
    let cause = std::error::Error::source(&missing).unwrap().downcast_ref::<std::io::Error>();
    assert_eq!(cause.unwrap().kind(), std::io::ErrorKind::NotFound);
    let ratings: Vec<_> = network.ratings().collect();
    assert!(
        Network::new(network.scale().clone(), [ids(30), vec!["same".into(); 200]], &ratings)
            .is_err()
    );
}
