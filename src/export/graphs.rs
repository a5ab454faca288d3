//! The graph as GraphML 1.0 and as GEXF 1.2.
//!
//! Both hold every node of the layer, the links and the opposed links, and the same attributes.

use super::{CommunityNames, LINK_COLUMNS, TextColumn, link_numbers, text_columns};
use crate::Result;
use crate::analysis::Analysis;
use crate::projection::Link;
use std::fmt;
use std::io::Write;

/// Positions are scaled to suit graph editors, which draw a node about ten units wide.
const SCALE: f32 = 1000.0;
const NODE_COLUMNS: [&str; 3] = ["community", "degree", "ratings"];
/// The attribute that holds a node's id as the user wrote it.
const ORIGINAL_ID: &str = "original_id";

/// An id as an XML name token, which GraphML requires. Distinct ids stay distinct.
///
/// ASCII letters, digits and `.-_:` stay. Any other character, and an underscore before an `x`,
/// becomes `_xHHHH_`, with its code in hexadecimal.
fn token(id: &str) -> String {
    let mut token = String::new();
    for (at, letter) in id.char_indices() {
        let plain = letter.is_ascii_alphanumeric() || ".-_:".contains(letter);
        if plain && !id[at..].starts_with("_x") {
            token.push(letter);
        } else {
            token += &format!("_x{:04X}_", letter as u32);
        }
    }
    token
}

/// Each link attribute's position, name and type.
fn link_columns() -> impl Iterator<Item = (usize, &'static str, &'static str)> {
    let kind = |name| if matches!(name, "shared" | "sign") { "long" } else { "double" };
    let names = LINK_COLUMNS.into_iter().chain(["sign"]).enumerate();
    names.map(move |(key, name)| (key, name, kind(name)))
}

/// The position and value of each attribute that a link has.
fn link_values(link: &Link) -> impl Iterator<Item = (usize, String)> {
    let values = link_numbers(link).into_iter().chain([link.sign.to_string()]);
    // igraph refuses a number that underflows. `log10_p` keeps the value of such a p.
    let readable = |value: String| match value.parse::<f64>() {
        Ok(number) if number.abs() < f64::MIN_POSITIVE => "0".into(),
        _ => value,
    };
    values.map(readable).enumerate().filter(|(_, value)| !value.is_empty())
}

/// Text that is safe in an XML element or attribute.
struct Xml<'a>(&'a str);

impl fmt::Display for Xml<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.chars().try_for_each(|letter| match letter {
            '<' | '>' | '&' | '"' | '\t' | '\n' | '\r' => write!(f, "&#{};", letter as u32),
            // XML 1.0 cannot hold these at all, so each becomes its visible symbol.
            '\0'..' ' => write!(f, "&#{};", 0x2400 + letter as u32),
            '\u{fffe}' | '\u{ffff}' => f.write_str("\u{fffd}"),
            _ => fmt::Write::write_char(f, letter),
        })
    }
}

/// What both formats say of the nodes.
struct Nodes<'a> {
    analysis: &'a Analysis,
    ids: Vec<String>,
    texts: Vec<TextColumn>,
}

impl<'a> Nodes<'a> {
    fn new(analysis: &'a Analysis, names: CommunityNames) -> Self {
        let study = analysis.study();
        Self {
            analysis,
            ids: study.nodes().ids().iter().map(|id| token(id)).collect(),
            texts: text_columns(
                analysis,
                names,
                &[&NODE_COLUMNS[..], &["id", ORIGINAL_ID, "label", "x", "y", "viz"]].concat(),
            ),
        }
    }

    /// Each attribute's position, name and type.
    fn columns(&self) -> impl Iterator<Item = (usize, (Xml<'_>, &'static str))> {
        let texts = self.texts.iter().map(|column| (Xml(&column.name), "string"));
        let counts = NODE_COLUMNS.map(|name| (Xml(name), "long")).into_iter();
        counts.chain(texts).chain([(Xml(ORIGINAL_ID), "string")]).enumerate()
    }

    /// The position and escaped value of each attribute that a node has.
    fn values(&self, node: usize) -> impl Iterator<Item = (usize, String)> {
        let community =
            Some(self.analysis.partition().of_node()[node]).filter(|&community| community > 0);
        let counts = [
            community,
            Some(self.analysis.graph().degree(node) as u32),
            Some(self.analysis.study().nodes().ratings()[node]),
        ];
        let counts = counts.map(|count| count.map(|count| count.to_string()).unwrap_or_default());
        let texts = self.texts.iter().map(move |column| Xml(&column.of_node[node]).to_string());
        let id = Xml(&self.analysis.study().nodes().ids()[node]).to_string();
        counts
            .into_iter()
            .chain(texts)
            .chain([id])
            .enumerate()
            .filter(|(_, value)| !value.is_empty())
    }

    fn label(&self, node: usize) -> Xml<'_> {
        Xml(self.analysis.study().nodes().label(node))
    }

    fn position(&self, node: usize) -> Option<[f32; 2]> {
        self.analysis.position(node).map(|point| point.map(|value| value * SCALE))
    }
}

pub(super) fn graphml(
    analysis: &Analysis,
    names: CommunityNames,
    out: &mut dyn Write,
) -> Result<()> {
    let nodes = Nodes::new(analysis, names);
    writeln!(out, r#"<?xml version="1.0" encoding="UTF-8"?>"#)?;
    writeln!(out, r#"<graphml xmlns="http://graphml.graphdrawing.org/xmlns">"#)?;
    for (name, kind) in [("label", "string"), ("x", "double"), ("y", "double")] {
        writeln!(out, r#"<key id="{name}" for="node" attr.name="{name}" attr.type="{kind}"/>"#)?;
    }
    for (key, (name, kind)) in nodes.columns() {
        writeln!(out, r#"<key id="n{key}" for="node" attr.name="{name}" attr.type="{kind}"/>"#)?;
    }
    for (key, name, kind) in link_columns() {
        writeln!(out, r#"<key id="e{key}" for="edge" attr.name="{name}" attr.type="{kind}"/>"#)?;
    }
    writeln!(out, r#"<key id="weight" for="edge" attr.name="weight" attr.type="double"/>"#)?;
    writeln!(out, r#"<graph edgedefault="undirected">"#)?;
    for (node, id) in nodes.ids.iter().enumerate() {
        write!(out, r#"<node id="{id}"><data key="label">{}</data>"#, nodes.label(node))?;
        if let Some([x, y]) = nodes.position(node) {
            write!(out, r#"<data key="x">{x}</data><data key="y">{y}</data>"#)?;
        }
        nodes
            .values(node)
            .try_for_each(|(key, value)| write!(out, r#"<data key="n{key}">{value}</data>"#))?;
        writeln!(out, "</node>")?;
    }
    for link in analysis.all_links() {
        let [source, target] = [link.source, link.target].map(|node| &nodes.ids[node as usize]);
        let weight = analysis.projection().test().weight(link);
        write!(
            out,
            r#"<edge source="{source}" target="{target}"><data key="weight">{weight}</data>"#
        )?;
        link_values(link)
            .try_for_each(|(key, value)| write!(out, r#"<data key="e{key}">{value}</data>"#))?;
        writeln!(out, "</edge>")?;
    }
    Ok(writeln!(out, "</graph>\n</graphml>")?)
}

pub(super) fn gexf(analysis: &Analysis, names: CommunityNames, out: &mut dyn Write) -> Result<()> {
    let nodes = Nodes::new(analysis, names);
    writeln!(out, r#"<?xml version="1.0" encoding="UTF-8"?>"#)?;
    writeln!(
        out,
        r#"<gexf xmlns="http://www.gexf.net/1.2draft" xmlns:viz="http://www.gexf.net/1.2draft/viz" version="1.2">"#
    )?;
    writeln!(
        out,
        r#"<graph defaultedgetype="undirected" mode="static"><attributes class="node">"#
    )?;
    for (key, (name, kind)) in nodes.columns() {
        writeln!(out, r#"<attribute id="n{key}" title="{name}" type="{kind}"/>"#)?;
    }
    writeln!(out, r#"</attributes><attributes class="edge">"#)?;
    for (key, name, kind) in link_columns() {
        writeln!(out, r#"<attribute id="e{key}" title="{name}" type="{kind}"/>"#)?;
    }
    writeln!(out, "</attributes><nodes>")?;
    for (node, id) in nodes.ids.iter().enumerate() {
        write!(out, r#"<node id="{id}" label="{}"><attvalues>"#, nodes.label(node))?;
        nodes.values(node).try_for_each(|(key, value)| {
            write!(out, r#"<attvalue for="n{key}" value="{value}"/>"#)
        })?;
        write!(out, "</attvalues>")?;
        if let Some([x, y]) = nodes.position(node) {
            write!(out, r#"<viz:position x="{x}" y="{y}" z="0"/>"#)?;
        }
        writeln!(out, "</node>")?;
    }
    writeln!(out, "</nodes><edges>")?;
    for (id, link) in analysis.all_links().iter().enumerate() {
        let [source, target] = [link.source, link.target].map(|node| &nodes.ids[node as usize]);
        let weight = analysis.projection().test().weight(link);
        write!(out, r#"<edge id="{id}" source="{source}" target="{target}" weight="{weight}">"#)?;
        write!(out, "<attvalues>")?;
        link_values(link).try_for_each(|(key, value)| {
            write!(out, r#"<attvalue for="e{key}" value="{value}"/>"#)
        })?;
        writeln!(out, "</attvalues></edge>")?;
    }
    Ok(writeln!(out, "</edges></graph>\n</gexf>")?)
}
