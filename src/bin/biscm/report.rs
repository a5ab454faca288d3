//! Results in words, for a terminal.

use biscm::analysis::{Advice, Analysis, Stability};
use biscm::diagnostics::{MOTIFS, ModelCheck};
use biscm::export::flag;
use biscm::{Choice, Result};
use std::io::Write;

/// The most communities listed.
const LISTED: usize = 10;

pub fn analysis(analysis: &Analysis, out: &mut dyn Write) -> Result<()> {
    let (summary, members) = (analysis.summary(), analysis.partition().members());
    let list =
        |levels: &[String]| if levels.is_empty() { "none".into() } else { levels.join(", ") };
    writeln!(
        out,
        "{} ratings by {} users of {} items.",
        summary.ratings, summary.users, summary.items
    )?;
    writeln!(
        out,
        "Levels: {}. Positive: {}. Negative: {}.",
        list(&summary.levels),
        list(&summary.positive),
        list(&summary.negative)
    )?;
    writeln!(
        out,
        "Method: {}. Model: {}, log-likelihood {:.1}, residual {:.0e}.",
        word(&serde_json::json!(summary.method)),
        summary.model,
        summary.log_likelihood,
        summary.max_residual
    )?;
    writeln!(
        out,
        "{} links{} among {} pairs of {}.\n{}",
        summary.edges,
        summary.opposed.map_or(String::new(), |count| format!(", and {count} opposed,")),
        summary.tests,
        summary.settings.layer.name(),
        summary.meaning
    )?;
    if let Some(modularity) = summary.modularity {
        writeln!(out, "{} communities, modularity {modularity:.3}:", summary.communities)?;
    }
    for (community, title) in analysis.titles().iter().enumerate().take(LISTED) {
        let stable = |stability: &Stability| {
            format!(" ({:.0}% stable)", 100.0 * stability.communities[community])
        };
        let title = title.replace(char::is_control, " ")
            + &analysis.stability().map(stable).unwrap_or_default();
        writeln!(
            out,
            "{:>4}  {:>6} {}  {title}",
            community + 1,
            members[community].len(),
            summary.settings.layer.name()
        )?;
    }
    Ok(())
}

/// The advice, with the flags that would follow it.
pub fn advice(Advice { message, choices }: &Advice) -> String {
    let flags = |choice: &Choice| {
        let given =
            choice.patch.as_object().into_iter().flatten().filter(|(_, value)| !value.is_null());
        let flags = given.map(|(key, value)| format!("{} {}", flag(key), word(value)));
        flags.collect::<Vec<_>>().join(" ")
    };
    let flags: Vec<String> = choices.iter().map(flags).collect();
    if flags.is_empty() {
        message.clone()
    } else {
        format!("{message} Try {}.", flags.join(", or "))
    }
}

fn word(value: &serde_json::Value) -> String {
    value.to_string().trim_matches('"').into()
}

pub fn check(check: &ModelCheck, out: &mut dyn Write) -> Result<()> {
    let cell = |value: Option<f64>, digits: usize, width: usize| {
        format!("{:>width$}", value.map_or("-".into(), |value| format!("{value:.digits$}")))
    };
    let heads = MOTIFS.map(|name| format!("  {name}")).concat();
    writeln!(out, "{:13}{:>16}{:>13}{:>13}{heads}", "model", "log-likelihood", "AIC", "BIC")?;
    for score in &check.models {
        let errors: String = score
            .errors
            .iter()
            .zip(MOTIFS)
            .map(|(&error, name)| cell(error, 3, name.len() + 2))
            .collect();
        writeln!(
            out,
            "{:13}{:>16.0}{}{}{errors}",
            score.model.to_string(),
            score.log_likelihood,
            cell(score.aic, 0, 13),
            cell(score.bic, 0, 13)
        )?;
    }
    Ok(writeln!(out, "\nThe last five columns are median relative errors. {}", check.verdict)?)
}
