//! A known network, dressed at random as the export of a survey tool.
//!
//! Every file must be read rightly, or asked about with a right answer among the choices.

use super::*;
use biscm::ErrorKind;
use rand_pcg::Pcg64;
use rand_pcg::rand_core::{Rng, SeedableRng};

struct Dice(Pcg64);

impl Dice {
    fn unit(&mut self) -> f64 {
        (self.0.next_u64() >> 11) as f64 / (1u64 << 53) as f64
    }

    fn below(&mut self, count: usize) -> usize {
        (self.unit() * count as f64) as usize
    }

    fn pick<T: Copy>(&mut self, all: &[T]) -> T {
        all[self.below(all.len())]
    }
}

/// Scales, lowest first. The importer knows no Finnish.
const SCALES: [&[&str]; 10] = [
    &["1", "2", "3", "4", "5"],
    &["1", "2", "3", "4", "5"],
    &["1", "2", "3", "4", "5", "6", "7"],
    &["1", "2", "3", "4"],
    &["0", "1", "2", "3", "4", "5", "6", "7", "8", "9", "10"],
    &["-2", "-1", "0", "1", "2"],
    &["Strongly disagree", "Disagree", "Neutral", "Agree", "Strongly agree"],
    &["Never", "Rarely", "Sometimes", "Often", "Always"],
    &["No", "Yes"],
    &["Surkea", "Heikko", "Mainio", "Loistava"],
];
const TOPICS: [&str; 16] = [
    "Pay",
    "Hours",
    "Canteen",
    "Parking",
    "Training",
    "Tools",
    "Safety",
    "Holidays",
    "Pension",
    "Desks",
    "Meetings",
    "Travel",
    "Colleagues",
    "Managers",
    "Goals",
    "Feedback",
];

#[derive(Clone, Copy, Debug, PartialEq)]
enum Tool {
    Qualtrics,
    SurveyMonkey,
    Forms,
    LimeSurvey,
    Redcap,
    Numbered,
    Plain,
}

struct Column {
    /// Its cell in each row of the header.
    heads: Vec<String>,
    cells: Vec<String>,
}

struct Survey {
    dice: Dice,
    tool: Tool,
    people: usize,
    questions: usize,
}

impl Survey {
    fn column(
        &mut self,
        heads: &[&str],
        mut cell: impl FnMut(&mut Dice, usize) -> String,
    ) -> Column {
        let cells = (0..self.people).map(|person| cell(&mut self.dice, person)).collect();
        Column { heads: heads.iter().map(|head| head.to_string()).collect(), cells }
    }

    /// The columns that the tool adds before the questions.
    fn opening(&mut self) -> Vec<Column> {
        let names: &[&str] = match self.tool {
            Tool::Qualtrics => &[
                "StartDate",
                "Status",
                "Progress",
                "Duration (in seconds)",
                "Finished",
                "ResponseId",
            ],
            Tool::SurveyMonkey => &["Respondent ID", "Collector ID", "Start Date"],
            Tool::Forms => &["Timestamp"],
            Tool::LimeSurvey => &["id", "submitdate", "lastpage", "seed"],
            Tool::Redcap => &["record_id"],
            Tool::Numbered | Tool::Plain => self.dice.pick(&[&[][..], &["id"], &[""]]),
        };
        let second = |name| if self.tool == Tool::Qualtrics { name } else { "" };
        let heads: Vec<[&str; 2]> = names.iter().map(|&name| [name, second(name)]).collect();
        let column = |heads: &[&str; 2]| {
            self.column(heads, |dice, person| match heads[0] {
                "StartDate" | "Start Date" | "Timestamp" | "submitdate" => {
                    format!("2026-03-{:02} 10:{:02}:00", 1 + person / 60, person % 60)
                }
                "Status" => "0".into(),
                "Progress" => dice.pick(&["100", "100", "100", "80"]).into(),
                "Finished" | "lastpage" => dice.pick(&["1", "1", "1", "0"]).into(),
                "Duration (in seconds)" | "seed" => (60 + dice.below(900)).to_string(),
                "Collector ID" => "4000".into(),
                "ResponseId" => format!("R_{person:x}k"),
                _ => (person + 1).to_string(),
            })
        };
        heads.iter().map(column).collect()
    }

    /// The header of a single question, or of one row of a grid.
    fn heads(&mut self, wording: &str, row: Option<usize>) -> [String; 2] {
        self.questions +=
            usize::from(row.is_none_or(|row| row == 0) || self.tool == Tool::Numbered);
        let (number, code) = (self.questions, wording.to_lowercase().replace(' ', ""));
        match (self.tool, row) {
            (Tool::Qualtrics, None) => [format!("Q{number}"), wording.into()],
            (Tool::Qualtrics, Some(row)) => {
                [format!("Q{number}_{}", row + 1), format!("Rate these - {wording}")]
            }
            (Tool::SurveyMonkey, None) => [wording.into(), "Response".into()],
            (Tool::SurveyMonkey, Some(row)) => {
                [if row == 0 { "Rate these" } else { "" }.into(), wording.into()]
            }
            (Tool::Forms, Some(_)) => [format!("Rate these [{wording}]"), String::new()],
            (Tool::LimeSurvey, Some(row)) => {
                [format!("G{number}[SQ{:03}]", row + 1), String::new()]
            }
            (Tool::LimeSurvey | Tool::Redcap, _) => [code, String::new()],
            (Tool::Numbered, _) => [format!("V{number}"), String::new()],
            (Tool::Forms | Tool::Plain, _) => [wording.into(), String::new()],
        }
    }

    /// Questions that are no items. None is on the items' own scale, where nothing could tell.
    fn strays(&mut self, worded: bool) -> Vec<Column> {
        let count = self.dice.pick(&[0, 1, 1, 2, 3]);
        let stray = |_| {
            let kind = self.dice.below(9);
            let wording = [
                "Geslag",
                "Ouderdom",
                "Woonplek",
                "Opmerkings",
                "Toestemming",
                "Gemiddeld",
                "Breedte",
                "Jare hier",
                "Som",
            ][kind];
            let [first, second] =
                self.heads(&format!("{wording}{}", "?".repeat(self.questions % 3)), None);
            self.column(&[&first, &second], |dice, person| match kind {
                0 if worded => dice.pick(&["Vrou", "Man"]).into(),
                0 => dice.pick(&["1", "2"]).into(),
                1 => (18 + dice.below(60)).to_string(),
                2 => dice.pick(&["Noord", "Suid", "Oos", "Wes"]).into(),
                3 if dice.below(3) == 0 => format!("Opmerking nommer {person}"),
                3 => String::new(),
                4 => "Ek stem saam".into(),
                5 => format!("{:.2}", 1.0 + 3.0 * dice.unit()),
                6 => format!("{:.4}", 50.0 + dice.unit()),
                7 if person == 5 => "drie".into(),
                7 => dice.below(30).to_string(),
                _ => (15 + dice.below(25)).to_string(),
            })
        };
        (0..count).map(stray).collect()
    }
}

/// A file, its scale, and the counts of each level for each item that has been rated.
fn dress(seed: u64) -> (String, &'static [&'static str], Vec<Vec<usize>>) {
    use Tool::*;
    let mut dice = Dice(Pcg64::seed_from_u64(seed));
    let tool = dice.pick(&[Qualtrics, SurveyMonkey, Forms, LimeSurvey, Redcap, Numbered, Plain]);
    let (scale, items, people) = (dice.pick(&SCALES), 8 + dice.below(9), 60 + dice.below(140));
    let worded = scale[0].parse::<f64>().is_err();
    let skips: &[&str] = match scale[0] {
        "1" if scale.len() < 6 => &["", "", "NA", "0", "9", "99", "-99", "Don't know"],
        _ if worded => &["", "", "N/A"],
        _ => &["", "", "NA", "-99"],
    };
    let skip = dice.pick(skips);
    let skipped = if skip == "0" { 0.01 } else { dice.pick(&[0.0, 0.02, 0.1]) };
    let tastes: Vec<f64> = (0..people).map(|_| dice.unit() - 0.5).collect();
    let mut survey = Survey { dice, tool, people, questions: 0 };

    let mut columns = survey.opening();
    columns.extend(survey.strays(worded));
    let mut truth = vec![vec![0; scale.len()]; items];
    for (item, counts) in truth.iter_mut().enumerate() {
        let ([first, second], appeal) =
            (survey.heads(TOPICS[item], Some(item)), 0.35 + 0.3 * survey.dice.unit());
        columns.push(survey.column(&[&first, &second], |dice, person| {
            if dice.unit() < skipped {
                return skip.into();
            }
            let liking =
                appeal + tastes[person] * [0.6, -0.6][item % 2] + 0.7 * (dice.unit() - 0.5);
            let level = ((liking * scale.len() as f64) as usize).min(scale.len() - 1);
            counts[level] += 1;
            scale[level].into()
        }));
    }
    columns.extend(survey.strays(worded));
    if tool == Redcap {
        columns
            .push(survey.column(&["work_complete"], |dice, _| dice.pick(&["2", "2", "0"]).into()));
    }

    let mark = survey.dice.pick(&[",", ",", ";", "\t"]);
    let line = |cell: &dyn Fn(&Column) -> String| {
        columns.iter().map(cell).collect::<Vec<_>>().join(mark) + "\n"
    };
    let mut file = line(&|column| column.heads[0].clone());
    if matches!(tool, Qualtrics | SurveyMonkey) {
        file += &line(&|column| column.heads[1].clone());
    }
    if tool == Qualtrics && survey.dice.below(2) == 0 {
        file += &line(&|column| format!(r#""{{""ImportId"":""{}""}}""#, column.heads[0]));
    }
    file.extend((0..people).map(|person| line(&|column| column.cells[person].clone())));
    (file, scale, truth)
}

/// Whether the network has just the planted items, each with its planted counts, on the planted scale.
fn is_right(network: &Network, scale: &[&str], truth: &[Vec<usize>]) -> bool {
    if network.scale().names != scale || !network.scale().is_ordered() {
        return false;
    }
    let mut found = vec![vec![0; scale.len()]; network.nodes(Layer::Items)];
    network
        .ratings()
        .for_each(|rating| found[rating.item as usize][usize::from(rating.level)] += 1);
    found.len() == truth.len() && truth.iter().all(|item| found.contains(item))
}

/// The fewest questions that lead to the right network, or why none do.
fn questions(
    file: &str,
    scale: &[&str],
    truth: &[Vec<usize>],
    settings: &Value,
    left: usize,
) -> Result<usize, String> {
    let question = match attempt(file, settings.clone()) {
        Ok(Imported { doubt: Some(question), .. }) => question,
        Ok(imported) if is_right(&imported.network, scale, truth) => return Ok(0),
        Ok(imported) => {
            return Err(format!(
                "misread as {:?}\n{}",
                imported.network.scale().names,
                imported.receipt
            ));
        }
        Err(error) => error,
    };
    let mut answers: Vec<Value> =
        question.choices.iter().map(|choice| choice.patch["import"].clone()).collect();
    if question.message.contains("Do they have an order?") {
        answers.push(json!({ "order": scale }));
    }
    let answered = answers
        .iter()
        .filter(|_| left > 0 && question.kind == ErrorKind::Question)
        .filter_map(|answer| {
            let mut settings = settings.clone();
            settings.as_object_mut()?.extend(answer.as_object()?.clone());
            questions(file, scale, truth, &settings, left - 1).ok()
        });
    answered.min().map(|more| more + 1).ok_or_else(|| format!("no right answer to: {question}"))
}

#[test]
fn every_survey_is_read_rightly_or_asked_about() {
    let surveys = std::env::var("PROPTEST_CASES").map_or(300, |cases| cases.parse().unwrap());
    let (mut faults, mut asked) = (Vec::new(), 0);
    for seed in 0..surveys {
        let (file, scale, truth) = dress(seed);
        match questions(&file, scale, &truth, &json!({}), 3) {
            Ok(count) => asked += u64::from(count > 0),
            Err(fault) => faults.push(format!(
                "seed {seed}: {fault}\n{}",
                file.lines().take(3).collect::<Vec<_>>().join("\n")
            )),
        }
    }
    println!("{asked} of {surveys} surveys were asked about");
    assert!(
        faults.is_empty(),
        "{} faults:\n{}",
        faults.len(),
        faults[..faults.len().min(12)].join("\n\n")
    );
    // A tenth are in Finnish, and a seventh have a code for no answer.
    assert!(3 * asked < surveys, "{asked} of {surveys} were asked about");
}
