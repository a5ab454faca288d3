//! What a reading gives besides the network: labels, and the sentences of the receipt.

use super::Reading;
use crate::import::collect::Collector;
use crate::import::labels::Matches;
use crate::import::levels::Values;
use crate::import::table::Table;
use crate::import::wording::{counted, listed, quoted};
use crate::import::{Layout, Receipt};
use crate::network::{Labels, Layer, Network};
use std::cell::OnceCell;

impl Reading<'_> {
    /// The names and attributes that the table itself gives a layer.
    pub(super) fn own_labels(
        &self,
        collector: &Collector,
        network: &Network,
        layer: Layer,
    ) -> Labels {
        let (plan, mut labels) = (&self.plan, Labels::default());
        let matches = || -> Matches {
            network
                .ids(layer)
                .iter()
                .map(|id| collector.ids(layer).find(id).map(|at| at as u32))
                .collect()
        };
        let known = OnceCell::new();
        for fact in collector.facts.0.iter().filter(|fact| fact.layer == layer) {
            let matches = known.get_or_init(matches);
            match fact.names {
                true => {
                    labels.names = matches.iter().map(|&row| fact.column.cell(row).into()).collect()
                }
                false => labels.attributes.extend(fact.column.attribute(matches)),
            }
        }
        if plan.layout == Layout::Wide && !plan.is_transposed() && layer == Layer::Items {
            let mut names = self.heading.item_names(&plan.ratings);
            if plan.ticks && names.is_empty() {
                let text = |&at: &usize| self.columns[at].first_word();
                names = plan.ratings.iter().map(|at| text(at).into()).collect();
            }
            labels.names =
                matches().iter().filter_map(|&at| names.get(at? as usize).cloned()).collect();
        }
        labels
    }

    pub(super) fn record_values(&self, values: &Values, receipt: &mut Receipt) {
        let missing = listed(
            values
                .missing()
                .map(|(text, count)| format!("{} ({})", quoted(text), counted(count, "cell"))),
        );
        if !missing.is_empty() {
            receipt.steps.push(format!("These values were taken as no rating: {missing}."));
        }
        let merged: Vec<String> = values
            .merged()
            .map(|[from, to]| format!("{} as {}", quoted(from), quoted(to)))
            .collect();
        if !merged.is_empty() {
            receipt
                .steps
                .push(format!("Some values were counted as others: {}.", merged.join(", ")));
        }
        let unasked = values.missing().filter(|value| !self.missing.has(value.0));
        receipt.notes.extend(
            unasked.take(8).map(|value| format!("{} is taken as no rating.", quoted(value.0))),
        );
    }

    pub(super) fn record_columns(
        &self,
        table: &Table,
        labels: &[Labels; 2],
        receipt: &mut Receipt,
    ) {
        let (plan, heading) = (&self.plan, &self.heading);
        let mut parts = plan.sources(heading);
        let sentences = |parts: &[(&str, String)]| -> Vec<String> {
            parts.iter().map(|(role, columns)| format!("{role}: {columns}.")).collect()
        };
        receipt.format = table.format();
        receipt.headline =
            format!("Read as {}. {}", plan.layout.noun(), sentences(&parts).join(" "));
        let notes = || {
            plan.notes
                .iter()
                .chain(table.sheet().into_iter().flat_map(|sheet| &sheet.notes))
                .cloned()
        };
        let sources: Vec<String> = parts
            .iter()
            .map(|(role, columns)| format!("{}, {columns}", role.to_lowercase()))
            .collect();
        let read = format!("The data were read as {}: {}.", plan.layout.noun(), sources.join("; "));
        let unused =
            plan.left_out(heading).map(|columns| format!("No ratings were taken from {columns}."));
        receipt.steps.splice(..0, [read].into_iter().chain(unused).chain(notes()));
        receipt.notes.extend(notes());

        parts.extend(plan.time.map(|at| ("Time", heading.mention(at))));
        parts.extend(plan.titles.map(|at| ("Names of items", heading.mention(at))));
        parts.extend(plan.left_out(heading).map(|columns| ("Left out", columns)));
        for (labels, role) in labels.iter().zip(["Attributes of items", "Attributes of users"]) {
            let names = listed(labels.attributes.iter().map(|attribute| quoted(&attribute.name)));
            parts.extend((!names.is_empty()).then_some((role, names)));
        }
        receipt.columns = sentences(&parts);
        if plan.guessed {
            receipt.notes.push(
                "Nothing says which column holds the users. Swap them with the items if need be."
                    .into(),
            );
        }
    }
}
