//! Gathers the columns that say one thing of each user or item: names and attributes.

use crate::import::heading::Heading;
use crate::import::labels::LabelColumn;
use crate::import::plan::Plan;
use crate::import::table::Row;
use crate::network::Layer;

/// A column with a cell for each id that has been met.
pub struct Fact {
    pub at: usize,
    pub layer: Layer,
    /// Which of a row's two ids it goes with.
    side: usize,
    pub column: LabelColumn,
    /// Whether it holds names. Of those the first stands, while an attribute must not change.
    pub names: bool,
}

/// The columns that no row has contradicted yet.
pub struct Facts(pub Vec<Fact>);

impl Facts {
    pub fn new(plan: &Plan, heading: &Heading) -> Self {
        let titles = plan.titles.map(|at| (at, Layer::Items));
        let fact = |(at, layer)| Fact {
            at,
            layer,
            side: usize::from((layer == Layer::Items) != plan.is_transposed()),
            column: LabelColumn::new(heading.plain_title(at)),
            names: Some(at) == plan.titles,
        };
        let attributes =
            plan.attributes.iter().copied().filter(|found| Some(found.0) != plan.titles);
        Self(titles.into_iter().chain(attributes).map(fact).collect())
    }

    /// Whether a row of known ids says, to the letter, what is known of them.
    #[inline(always)]
    pub fn agree(&self, row: &Row, ids: [usize; 2]) -> bool {
        self.0.iter().all(|fact| {
            fact.names
                || row.raw(fact.at).and_then(|raw| fact.column.texts.find_start(raw))
                    == Some(fact.column.cells[ids[fact.side]] as usize)
        })
    }

    pub fn add(&mut self, row: Row, ids: [u32; 2]) {
        self.0.retain_mut(|Fact { at, side, column, names, .. }| {
            let (id, text) = (ids[*side] as usize, row.get(*at));
            if id == column.cells.len() {
                column.push(text);
            } else if column.cell(Some(id as u32)).is_empty() {
                column.cells[id] = column.texts.intern(text) as u32;
            }
            *names || text.is_empty() || text == column.cell(Some(id as u32))
        });
    }
}
