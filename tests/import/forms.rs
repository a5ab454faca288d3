//! One network, saved in many ways.

use super::*;
use std::io::Write;

#[track_caller]
fn assert_club(file: impl AsRef<[u8]>) {
    assert_eq!(triples(&open(file).network), club());
}

pub fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut packer = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::best());
    packer.write_all(bytes).unwrap();
    packer.finish().unwrap()
}

/// The XML of a sheet with the cells of a plain CSV.
pub fn sheet(csv: &str) -> Vec<u8> {
    let cell = |text: &str| match text.parse::<f64>() {
        Ok(number) => format!("<c><v>{number}</v></c>"),
        Err(_) => format!(r#"<c t="inlineStr"><is><t>{text}</t></is></c>"#),
    };
    let row = |line: &str| format!("<row>{}</row>", line.split(',').map(cell).collect::<String>());
    csv.lines().map(row).collect::<String>().into_bytes()
}

#[test]
fn separators() {
    for separator in [";", "\t", "|", "::", " , ", "    "] {
        assert_club(clean().replace(',', separator));
        assert_club(rows().replace(',', separator));
    }
    assert_club(format!("sep=^\n{}", clean().replace(',', "^")));
    assert_club(long(|user, item, stars| format!("{user};{item};{stars},0")));
    assert_club(long(|user, item, stars| format!("{user} \"{item}\" {stars}")));
    assert_club(clean().replace('\n', ",,\r\n"));
}

#[test]
fn tables_drawn_with_rules() {
    let body = long(|user, item, stars| format!("| {user} | {item} | {stars} |"));
    for rule in ["|---|---|---|", "| :-- | :---: | ---: |", "+---+---+---+", "============="] {
        assert_club(format!("| user | item | rating |\n{rule}\n{body}"));
        assert_club(format!("{rule}\n| user | item | rating |\n{rule}\n{body}{rule}\n"));
    }
    let unrated_first = open("a,b,c,d,e\n1,2,3,1,2\n---,2,1,3,1\n3,1,2,2,3\n2,---,1,1,2\n");
    assert_eq!(unrated_first.network.rating_count(), 18);
}

#[test]
fn spaces_with_decimal_commas() {
    assert_holds(&open("1 1 2,5\n1 2 3,5\n2 1 0,5\n"), &["1/1/2.5", "1/2/3.5", "2/1/0.5"]);
}

#[test]
fn encodings() {
    let utf16 = |order: fn(u16) -> [u8; 2]| {
        format!("\u{feff}{}", clean()).encode_utf16().flat_map(order).collect::<Vec<_>>()
    };
    assert_club(utf16(u16::to_le_bytes));
    assert_club(utf16(u16::to_be_bytes));
    assert_club(format!("\u{feff}{}", clean()));
    assert_club(encoding_rs::WINDOWS_1252.encode(&clean()).0);
}

#[test]
fn a_legacy_letter_far_down_the_file() {
    let ascii: String = (0..20_000).map(|n| format!("u{},i{},4\n", n / 50, n % 50)).collect();
    let imported = open(encoding_rs::WINDOWS_1252.encode(&format!("{ascii}Zoé,Café Noir,5\n")).0);
    assert!(triples(&imported.network).contains("Zoé/Café Noir/5"));
}

#[test]
fn titles_comments_and_footers() {
    let unnamed = format!("aa,bb,cc\n{}", rows());
    for above in [
        "Film club,,\n,,\n",
        "# a, b, c\n# d\n",
        "Study,Films\nSaved,2026-01-01\n\n",
        "Ratings, by the club, in March\n\n",
    ] {
        assert_club(format!("{above}{}", clean()));
        assert_club(format!("{above}{unnamed}"));
    }
    assert_club(format!("Film club\n{}", rows()));
    assert_club(format!("# {}", clean()));
    for below in ["Total,,540\n", "Total,All,540\n", "\n(180 rows)\n", ",Average,3.1\n", &clean()] {
        assert_club(format!("{}{below}", clean()));
    }
}

#[test]
fn index_columns() {
    let numbered: String =
        (1..).zip(rows().lines()).map(|(n, line)| format!("{n},{line}\n")).collect();
    for header in [",user,item,rating\n", "user,item,rating\n", ",aa,bb,cc\n", ",0,1,2\n", ""] {
        assert_club(format!("{header}{numbered}"));
    }
}

#[test]
fn columns_by_name_in_any_order() {
    let backwards = long(|user, item, stars| format!("{stars},{item},2026-03-01,{user}"));
    for header in [
        "STARS,Product,Date,Customer ID",
        "rating:float,item_id:token,t,user_id:token",
        "Note,Titre du film,Date,Identifiant utilisateur",
        "Оценка,Фильм,d,Пользователь",
        "Your rating (1-5),movieId,when,Name of reviewer",
    ] {
        assert_club(format!("{header}\n{backwards}"));
    }
}

#[test]
fn columns_by_contents() {
    assert_club(long(|user, item, stars| format!("{stars},{user},{item}")));
    assert_club(long(|user, item, stars| format!("{user},{stars},{item}")));
    assert_club(long(|user, item, stars| format!("88125094{stars},{user},{item},{stars}")));
}

#[test]
fn json() {
    let lines = long(|user, item, stars| {
        json!({ "asin": item, "text": "a \"}\"", "reviewerID": user, "overall": stars }).to_string()
    });
    assert_club(&lines);
    assert_club(format!("[{}]", lines.trim().replace('\n', ",")));
    assert_club(lines.replace("\"text\"", "\"helpful\": NaN, \"text\""));
    assert_club(long(|user, item, stars| {
        format!("{:#}", json!({ "user": { "id": user }, "item": item, "rating": stars }))
    }));
}

#[test]
fn archives_and_workbooks() {
    assert_club(gzip(clean().as_bytes()));
    assert_club(write::zip(&[
        ("a/README.txt", b"Read me"),
        ("__MACOSX/._r.csv", b"\0"),
        ("a/r.csv", clean().as_bytes()),
    ]));
    assert_club(write::workbook(&[
        ("Notes", &sheet("About\nThe club")),
        ("Data", &sheet(&clean())),
    ]));

    let two = write::workbook(&[
        ("2025", &sheet(&clean().replace("p1,", "q1,"))),
        ("2026", &sheet(&clean())),
    ]);
    assert_eq!(triples(&answer(&two, &refusal(&two), "2026").network), club());
}

#[test]
fn network_collections() {
    let wanted = ["1/1/5", "1/2/3", "2/1/4"];
    assert_holds(&open("% bip weighted\n% 3 2 2\n1 1\t5 \n1 2\t3 \n2 1\t4 \n"), &wanted);
    let market = "%%MatrixMarket matrix coordinate integer general\n% club\n2 2 3\n1 1 5\n1 2 3\n";
    assert_holds(&open(format!("{market}2 1 4\n")), &wanted);
    assert!(refusal(market).message.contains("declares 3 entries"));
}

#[test]
fn quotation_marks() {
    let file =
        "user,item,rating\na,\"Salt, \"\"Smoked\"\"\",5\n\"a\",\"two\nlines\",4\nb,\"Al\" Jr,3\n";
    assert_holds(&open(file), &["a/Salt, \"Smoked\"/5", "a/two\nlines/4", "b/\"Al\" Jr/3"]);
    let reviews = long(|user, item, stars| {
        format!("{user}\t{item}\t{stars}\t{}", ["\"Good", "a 12\""][stars % 2])
    });
    assert_club(format!("user\titem\trating\treview\n{reviews}"));
}

#[test]
fn wide_tables() {
    let (films, body) =
        (FILMS.join(","), wide(|stars| format!("{stars}.0"), |p, cells| format!("p{p},{cells}")));
    for header in [
        format!("user,{films}"),
        format!(",{films}"),
        films.clone(),
        format!(",r,r,r,r,r,r\nitem,{films}\nuser,,,,,,"),
    ] {
        assert_club(format!("{header}\n{body}"));
    }
    let summed = wide(
        |stars| stars.to_string(),
        |p, cells| format!("{p},p{p},{},{cells},{}", 20 + p, p % 7),
    );
    assert_club(format!(
        ",id,age,{films},Total\n{summed},Item mean,,3.1,2.9,3.3,2.8,3.2,3.4,\n,Max,,5,5,5,5,5,5,\n"
    ));

    let across = |film: usize| {
        (0..PEOPLE)
            .map(|p| stars(p, film).map_or(",NA".into(), |s| format!(",{s}")))
            .collect::<String>()
    };
    let people: String = (0..PEOPLE).map(|p| format!(",p{p}")).collect();
    let rows: String =
        FILMS.iter().enumerate().map(|(film, name)| format!("{name}{}\n", across(film))).collect();
    assert_club(format!("movie{people}\n{rows}"));
}

#[test]
fn small_wide_tables() {
    assert_holds(&open(",A,B\nu,1,2\nv,3,\n"), &["u/A/1", "u/B/2", "v/A/3"]);
    assert_holds(
        &open("name,Up,Jaws\nAnn,5,3\nBob,,2\n"),
        &["Ann/Up/5", "Ann/Jaws/3", "Bob/Jaws/2"],
    );
    assert_holds(&open("A,B,C\ny,n,?\n?,y,n\n"), &["1/A/y", "1/B/n", "2/B/y", "2/C/n"]);
    assert_eq!(open("Q1,Q2,Q3\n1,2,3\n2,3,4\n3,3,1\n5,1,2\n").receipt.kept, 12);
    assert_holds(
        &open("u,i,r\n1,1,5\n1,2,3\n2,1,4\n2,3,5\n"),
        &["1/1/5", "1/2/3", "2/1/4", "2/3/5"],
    );
}

#[test]
fn an_item_that_only_late_rows_rate() {
    let early: String =
        (0..1500).map(|n| format!("u{n},{},{},{},\n", n % 5 + 1, n % 4 + 1, n % 3 + 1)).collect();
    assert!(
        triples(&open(format!("user,A,B,C,D\n{early}late,,,,4\n")).network).contains("late/D/4")
    );
}
