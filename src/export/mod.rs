//! Results as files: CSV, GraphML, GEXF, JSON and a methods paragraph.
//!
//! Users' text stays text in each: it is never read as markup, or as a spreadsheet's formula.

mod command;
mod graphs;
mod methods;
mod results;
mod sheet;
mod tables;

pub use command::{command, flag, with_flags};
pub use tables::{models, motifs, recommendations, sample, sample_name, shuffle};

use crate::Result;
use crate::analysis::{Analysis, Study};
use crate::projection::Link;
use serde::{Deserialize, Serialize};
use std::io::Write;

/// A file that describes an analysis.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "snake_case")]
pub enum Export {
    /// The links.
    Edges,
    /// The opposed links.
    Opposed,
    /// The layer's nodes, with their communities.
    Nodes,
    /// The other layer's nodes, with the community that each goes with.
    Others,
    /// The communities, with their titles.
    Communities,
    /// The nodes of the other layer that most define each community.
    Profiles,
    /// Every node's multiplier of each state.
    Multipliers,
    /// Every cell's probability of each state.
    Probabilities,
    /// The graph as GraphML.
    Graphml,
    /// The graph as GEXF.
    Gexf,
    /// A methods paragraph with citations.
    Methods,
    /// The summary, with the settings.
    Summary,
    /// The settings alone.
    Settings,
}

impl Export {
    /// The file's name.
    pub fn file_name(self) -> &'static str {
        match self {
            Self::Edges => "edges.csv",
            Self::Opposed => "opposed.csv",
            Self::Nodes => "nodes.csv",
            Self::Others => "others.csv",
            Self::Communities => "communities.csv",
            Self::Profiles => "profiles.csv",
            Self::Multipliers => "multipliers.csv",
            Self::Probabilities => "probabilities.csv",
            Self::Graphml => "graph.graphml",
            Self::Gexf => "graph.gexf",
            Self::Methods => "methods.txt",
            Self::Summary => "summary.json",
            Self::Settings => "settings.json",
        }
    }

    /// The files that an analysis is usually saved as.
    pub fn usual(analysis: &Analysis) -> Vec<Self> {
        let opposed = analysis.projection().test().opposed.then_some(Self::Opposed);
        let usual = [
            Self::Summary,
            Self::Edges,
            Self::Nodes,
            Self::Others,
            Self::Communities,
            Self::Profiles,
        ];
        usual.into_iter().chain(opposed).collect()
    }

    /// Says early whether this study's file can be written.
    ///
    /// # Errors
    ///
    /// If the file would be too large.
    pub fn check(self, study: &Study) -> Result<()> {
        if self == Self::Probabilities { tables::afford_probabilities(study) } else { Ok(()) }
    }

    /// Writes the file. `community_names` are the user's, from community 1, and may be blank or absent.
    ///
    /// # Errors
    ///
    /// If the file needs ratings that this copy lacks or would be too large, or if `out` cannot be
    /// written.
    pub fn write(
        self,
        analysis: &Analysis,
        community_names: &[String],
        out: &mut dyn Write,
    ) -> Result<()> {
        self.check(analysis.study())?;
        let names = CommunityNames(community_names);
        match self {
            Self::Edges => results::links(analysis, 1, out),
            Self::Opposed => results::links(analysis, -1, out),
            Self::Nodes => results::nodes(analysis, names, out),
            Self::Others => results::others(analysis, out),
            Self::Communities => results::communities(analysis, names, out),
            Self::Profiles => results::profiles(analysis, out),
            Self::Multipliers => tables::multipliers(analysis.study(), out),
            Self::Probabilities => tables::probabilities(analysis.study(), out),
            Self::Graphml => graphs::graphml(analysis, names, out),
            Self::Gexf => graphs::gexf(analysis, names, out),
            Self::Methods => Ok(out.write_all(methods::paragraph(analysis).as_bytes())?),
            Self::Summary => json(&analysis.summary(), out),
            Self::Settings => json(analysis.study().settings(), out),
        }
    }
}

/// Writes a value as indented JSON.
///
/// # Errors
///
/// If `out` cannot be written.
pub fn json(value: &impl Serialize, out: &mut dyn Write) -> Result<()> {
    serde_json::to_writer_pretty(&mut *out, value).map_err(std::io::Error::from)?;
    Ok(writeln!(out)?)
}

#[derive(Clone, Copy)]
struct CommunityNames<'a>(&'a [String]);

/// A column of text about each node.
struct TextColumn {
    name: String,
    of_node: Vec<String>,
}

/// The communities' names, if any has one, and the attributes. No name repeats one in `taken`.
fn text_columns(analysis: &Analysis, names: CommunityNames, taken: &[&str]) -> Vec<TextColumn> {
    let mut columns = Vec::new();
    if names.0.iter().any(|name| !name.is_empty()) {
        let name = |&community: &u32| {
            names.0.get((community as usize).wrapping_sub(1)).cloned().unwrap_or_default()
        };
        columns.push(TextColumn {
            name: "community_name".into(),
            of_node: analysis.partition().of_node().iter().map(name).collect(),
        });
    }
    for attribute in analysis.study().nodes().attributes() {
        let mut name = attribute.name.clone();
        while taken.contains(&name.as_str()) || columns.iter().any(|column| column.name == name) {
            name.push('_');
        }
        let values = |node| {
            attribute.of_node[node]
                .iter()
                .map(|&value| attribute.values[value as usize].as_str())
                .collect::<Vec<_>>()
                .join("|")
        };
        columns
            .push(TextColumn { name, of_node: (0..attribute.of_node.len()).map(values).collect() });
    }
    columns
}

/// The names of a link's numbers, and those numbers as text.
const LINK_COLUMNS: [&str; 7] =
    ["observed", "expected", "p_value", "q_value", "log10_p", "z", "shared"];

fn link_numbers(link: &Link) -> [String; 7] {
    [
        single(link.observed),
        number(link.expected),
        exponential(link.log_p),
        exponential(link.log_q),
        number(link.log10_p()),
        single(link.z),
        link.shared.to_string(),
    ]
}

/// A number in single precision, with no point if it is whole, and blank if it is undefined.
fn single(value: f32) -> String {
    if value.is_nan() {
        String::new()
    } else {
        zmij::Buffer::new().format(value).trim_end_matches(".0").into()
    }
}

fn number(value: f64) -> String {
    zmij::Buffer::new().format(value).into()
}

/// `exp(log)` as text, even where it lies below the smallest float.
fn exponential(log: f64) -> String {
    match log * std::f64::consts::LOG10_E {
        power if power < -300.0 && power.is_finite() => {
            format!("{:.10}e{}", libm::exp10(power - power.floor()), power.floor())
        }
        _ => number(libm::exp(log)),
    }
}
