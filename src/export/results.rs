//! The CSV files of an analysis: its links, nodes and communities.

use super::sheet::Sheet;
use super::{CommunityNames, LINK_COLUMNS, link_numbers, single, text_columns};
use crate::Result;
use crate::analysis::{Analysis, Roster};
use crate::profile::Placement;
use std::io::Write;

/// A header, with `stability` last if the analysis has it.
fn header<'a>(analysis: &Analysis, names: impl IntoIterator<Item = &'a str>) -> Vec<&'a str> {
    names.into_iter().chain(analysis.stability().map(|_| "stability")).collect()
}

impl Sheet<'_> {
    fn node(&mut self, roster: &Roster, node: usize) -> &mut Self {
        self.text(&roster.ids()[node]).text(roster.label(node))
    }

    /// Blank for none.
    fn community(&mut self, community: u32) -> &mut Self {
        if community == 0 { self.text("") } else { self.count(community as usize) }
    }

    fn singles(&mut self, values: impl IntoIterator<Item = f32>) -> &mut Self {
        values.into_iter().fold(self, |sheet, value| sheet.text(&single(value)))
    }
}

/// The links with this sign.
pub(super) fn links(analysis: &Analysis, sign: i8, out: &mut dyn Write) -> Result<()> {
    let nodes = analysis.study().nodes();
    let names = [&["source", "target"][..], &LINK_COLUMNS, &["source_label", "target_label"]];
    let mut sheet = Sheet::new(out, header(analysis, names.concat()))?;
    for (at, link) in analysis.all_links().iter().enumerate().filter(|(_, link)| link.sign == sign)
    {
        let [source, target] = [link.source as usize, link.target as usize];
        sheet.text(&nodes.ids()[source]).text(&nodes.ids()[target]);
        link_numbers(link).iter().fold(&mut sheet, |sheet, number| sheet.text(number));
        sheet.text(nodes.label(source)).text(nodes.label(target));
        sheet.singles(analysis.stability().map(|stability| stability.links[at])).end_row()?;
    }
    sheet.finish()
}

pub(super) fn nodes(analysis: &Analysis, names: CommunityNames, out: &mut dyn Write) -> Result<()> {
    let (nodes, profiles) = (analysis.study().nodes(), analysis.profiles());
    let first = ["id", "label", "community", "degree", "ratings"];
    let last = header(analysis, ["pole", "nearest", "fit", "nearest_z"]);
    let texts = text_columns(analysis, names, &[&first, &last[..]].concat());
    let middle = texts.iter().map(|column| column.name.as_str());
    let mut sheet = Sheet::new(out, first.into_iter().chain(middle).chain(last))?;
    for (node, &community) in analysis.partition().of_node().iter().enumerate() {
        sheet.node(nodes, node).community(community);
        sheet.count(analysis.graph().degree(node)).count(nodes.ratings()[node] as usize);
        texts.iter().fold(&mut sheet, |sheet, column| sheet.text(&column.of_node[node]));
        let Placement { community: nearest, z, pole } = profiles.nearest[node];
        let known = |value: f32| if nearest > 0 { value } else { f32::NAN };
        sheet
            .singles([known(pole.into())])
            .community(nearest)
            .singles([profiles.fit[node], known(z)]);
        sheet.singles(analysis.stability().map(|stability| stability.nodes[node])).end_row()?;
    }
    sheet.finish()
}

pub(super) fn others(analysis: &Analysis, out: &mut dyn Write) -> Result<()> {
    let others = analysis.study().others();
    let mut sheet = Sheet::new(out, ["id", "label", "community", "z"])?;
    for (node, &Placement { community, z, .. }) in analysis.profiles().others.iter().enumerate() {
        sheet.node(others, node).community(community);
        sheet.singles([if community > 0 { z } else { f32::NAN }]).end_row()?;
    }
    sheet.finish()
}

pub(super) fn communities(
    analysis: &Analysis,
    names: CommunityNames,
    out: &mut dyn Write,
) -> Result<()> {
    let mut sheet = Sheet::new(out, header(analysis, ["community", "title", "size"]))?;
    for (at, title) in analysis.titles().iter().enumerate() {
        let name = names.0.get(at).filter(|name| !name.is_empty()).unwrap_or(title);
        sheet.count(at + 1).text(name).count(analysis.partition().members()[at].len());
        sheet.singles(analysis.stability().map(|stability| stability.communities[at])).end_row()?;
    }
    sheet.finish()
}

pub(super) fn profiles(analysis: &Analysis, out: &mut dyn Write) -> Result<()> {
    let (others, steps) = (analysis.study().others(), &analysis.study().steps().scale().names);
    let mut sheet =
        Sheet::new(out, ["community", "id", "label", "observed", "expected", "z", "level"])?;
    for (at, profile) in analysis.profiles().communities.iter().enumerate() {
        for one in profile.favoured.iter().chain(profile.rejected.iter().rev()) {
            sheet.count(at + 1).node(others, one.node as usize).singles([
                one.observed,
                one.expected,
                one.z,
            ]);
            sheet.text(one.step.map_or("", |step| &steps[usize::from(step)])).end_row()?;
        }
    }
    sheet.finish()
}
