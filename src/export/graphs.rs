//! The graph as GraphML 1.0 and as GEXF 1.2. Both hold every node of the layer, and the same attributes.

use super::{CommunityNames, LINK_COLUMNS, TextColumn, link_numbers, text_columns};
use crate::Result;
use crate::analysis::Analysis;
use std::fmt;
use std::io::Write;

/// Positions are scaled to suit graph editors, which draw a node about ten units wide.
const SCALE: f32 = 1000.0;
const LINK_TYPES: [&str; 7] = ["double", "double", "double", "double", "double", "double", "long"];
const NODE_COLUMNS: [&str; 3] = ["community", "degree", "ratings"];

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
            ids: study.nodes().ids().iter().map(|id| Xml(id).to_string()).collect(),
            texts: text_columns(
                analysis,
                names,
                &[&NODE_COLUMNS[..], &["id", "label", "x", "y", "viz"]].concat(),
            ),
        }
    }

    /// Each attribute's position, name and type.
    fn columns(&self) -> impl Iterator<Item = (usize, (Xml<'_>, &'static str))> {
        let texts = self.texts.iter().map(|column| (Xml(&column.name), "string"));
        NODE_COLUMNS.map(|name| (Xml(name), "long")).into_iter().chain(texts).enumerate()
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
        counts.into_iter().chain(texts).enumerate().filter(|(_, value)| !value.is_empty())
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
    for (key, (name, kind)) in LINK_COLUMNS.iter().zip(LINK_TYPES).enumerate() {
        writeln!(out, r#"<key id="e{key}" for="edge" attr.name="{name}" attr.type="{kind}"/>"#)?;
    }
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
    for link in analysis.links() {
        let [source, target] = [link.source, link.target].map(|node| &nodes.ids[node as usize]);
        write!(out, r#"<edge source="{source}" target="{target}">"#)?;
        link_numbers(link)
            .iter()
            .enumerate()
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
    for (key, (name, kind)) in LINK_COLUMNS.iter().zip(LINK_TYPES).enumerate() {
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
    for (id, link) in analysis.links().iter().enumerate() {
        let [source, target] = [link.source, link.target].map(|node| &nodes.ids[node as usize]);
        write!(out, r#"<edge id="{id}" source="{source}" target="{target}"><attvalues>"#)?;
        link_numbers(link).iter().enumerate().try_for_each(|(key, value)| {
            write!(out, r#"<attvalue for="e{key}" value="{value}"/>"#)
        })?;
        writeln!(out, "</attvalues></edge>")?;
    }
    Ok(writeln!(out, "</edges></graph>\n</gexf>")?)
}
