//! Plays, visits and exports.

use super::*;

/// A count with a long tail. A quarter are zero.
fn count(user: usize, item: usize) -> u64 {
    stars(user, item)
        .map_or(0, |_| 40_000 / (1 + (user * 31 + item * 17 + user * item) as u64 % 97))
}

fn cells() -> impl Iterator<Item = (usize, usize)> {
    (0..PEOPLE).flat_map(|user| (0..FILMS.len()).map(move |item| (user, item)))
}

fn links(linked: impl Fn(usize, usize) -> bool) -> Triples {
    cells()
        .filter(|&(user, item)| linked(user, item))
        .map(|(user, item)| format!("p{user}/{}/1", FILMS[item]))
        .collect()
}

fn has_advantage(user: usize, item: usize) -> bool {
    let total = |wanted: &dyn Fn(usize, usize) -> bool| -> u64 {
        cells().filter(|&(u, i)| wanted(u, i)).map(|(u, i)| count(u, i)).sum()
    };
    count(user, item) * total(&|_, _| true) >= total(&|u, _| u == user) * total(&|_, i| i == item)
}

#[test]
fn counts_are_asked_about_and_linked_either_way() {
    let grouped = |count: u64, mark: &str| match count {
        ..1000 => count.to_string(),
        _ => format!("{}{mark}{:03}", count / 1000, count % 1000),
    };
    let mut files = Vec::new();
    for mark in ["", ",", ".", " ", "'"] {
        let row = |user| {
            (0..FILMS.len())
                .map(|item| format!(";{}", grouped(count(user, item), mark)))
                .collect::<String>()
        };
        files.push(format!(
            ";{}\n{}",
            FILMS.join(";"),
            (0..PEOPLE).map(|p| format!("p{p}{}\n", row(p))).collect::<String>()
        ));
    }
    // Each count in two parts.
    let part = |(user, item), part: u64| {
        format!("p{user}\t{}\t{}\n", FILMS[item], (count(user, item) + part) / 2)
    };
    files.push((0..2).flat_map(|half| cells().map(move |cell| part(cell, half))).collect());
    for file in files {
        let question = refusal(&file);
        assert!(question.to_string().contains("`counts`"), "{question}");
        assert_eq!(
            triples(&answer(&file, &question, "above zero").network),
            links(|u, i| count(u, i) > 0)
        );
        assert_eq!(triples(&answer(&file, &question, "advantage").network), links(has_advantage));
    }
}

#[test]
fn small_counts_are_known_by_their_name() {
    let file = format!("customer,product,quantity\n{}", rows());
    assert_eq!(triples(&answer(&file, &refusal(&file), "they are ratings").network), club());
}

#[test]
fn a_mark_that_could_be_either_is_asked_about() {
    let file = "user;item;rating\na;x;1,250\na;y;500\n";
    assert_holds(&answer(file, &refusal(file), "thousands"), &["a/x/1250", "a/y/500"]);
    assert_holds(&answer(file, &refusal(file), "decimals"), &["a/x/1.25", "a/y/500"]);
}
