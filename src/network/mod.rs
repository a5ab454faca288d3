//! The immutable sparse rating network, with its levels and their signs.

mod codes;
mod labels;
mod renumbering;
mod scale;
mod shuffle;
mod signs;
mod sparse;
mod steps;

pub(crate) use codes::{fills_even_scale, no_answer_codes};
pub use labels::{Attribute, Labels};
pub(crate) use renumbering::Renumbering;
pub use scale::{MAX_LEVELS, Scale, ScaleKind};
pub use signs::{LinkRule, Signs, States};
pub(crate) use signs::{bits, looks_coded};
pub use sparse::Rows;
pub use steps::Steps;

use crate::{Error, ErrorKind, Result};
use serde::{Deserialize, Serialize};
use std::sync::Arc;

/// The most users, and the most items, in one network.
pub const MAX_NODES: usize = 1 << 26;

/// One of the network's two kinds of node.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "snake_case")]
pub enum Layer {
    /// What is rated.
    #[default]
    Items,
    /// Who rates.
    Users,
}

impl Layer {
    /// Both layers, in the order in which `layer as usize` indexes a pair.
    pub const BOTH: [Self; 2] = [Self::Items, Self::Users];

    /// The opposite layer.
    pub fn other(self) -> Self {
        Self::BOTH[1 - self as usize]
    }

    /// `"items"` or `"users"`.
    pub fn name(self) -> &'static str {
        ["items", "users"][self as usize]
    }
}

/// One user's rating of one item.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Rating {
    /// The user's position among the user ids.
    pub user: u32,
    /// The item's position among the item ids.
    pub item: u32,
    /// The level's position on the scale, from 0.
    pub level: u8,
}

/// A rating seen from one of its ends: the node at the other end, and the cell's state.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Cell(u32);

impl Cell {
    pub(crate) fn new(node: u32, state: usize) -> Self {
        Self(node << 6 | state as u32)
    }

    /// The node of the other layer.
    pub fn node(self) -> usize {
        (self.0 >> 6) as usize
    }

    /// The level's position on the scale, from 1. State 0 stands for no rating.
    pub fn state(self) -> usize {
        (self.0 & 63) as usize
    }
}

impl Rows<Cell> {
    /// The same cells seen from the other layer, which has `nodes` nodes. Rows come out sorted.
    pub(crate) fn transposed(&self, nodes: usize) -> Self {
        let flip = |(row, cell): (u32, Cell)| (cell.node() as u32, Cell::new(row, cell.state()));
        Self::group(nodes, self.entries().map(flip))
    }

    /// Visits the nodes that two sorted rows share, by their cells' positions among all values.
    #[inline(always)]
    pub(crate) fn for_each_shared(&self, [a, b]: [usize; 2], mut visit: impl FnMut(usize, usize)) {
        let (cells, mut a, mut b) = (self.values(), self.span(a), self.span(b));
        while a.start < a.end && b.start < b.end {
            let (left, right) = (cells[a.start].node(), cells[b.start].node());
            if left == right {
                visit(a.start, b.start);
            }
            a.start += usize::from(left <= right);
            b.start += usize::from(right <= left);
        }
    }

    /// The row that holds the value at this position.
    pub(crate) fn row_of(&self, position: usize) -> usize {
        let (mut low, mut high) = (0, self.len());
        while high - low > 1 {
            let middle = (low + high) / 2;
            (low, high) =
                if self.span(middle).start <= position { (middle, high) } else { (low, middle) };
        }
        low
    }

    /// The state of one cell in sorted rows.
    pub(crate) fn state(&self, row: usize, node: usize) -> usize {
        self[row]
            .binary_search_by_key(&node, |cell| cell.node())
            .map_or(0, |at| self[row][at].state())
    }
}

/// Who rated what, and how.
///
/// Nodes are numbered in the order of their ids, so nothing depends on the order of the ratings.
/// A clone shares its data.
///
/// ```
/// use biscm::network::{Layer, Network, Rating, Scale};
///
/// let ids = |names: &[&str]| names.iter().map(|name| name.to_string()).collect();
/// let ratings = [Rating { user: 0, item: 1, level: 4 }, Rating { user: 1, item: 1, level: 2 }];
/// let scale = Scale::numbers(&[1.0, 2.0, 3.0, 4.0, 5.0]);
/// let network = Network::new(scale, [ids(&["unrated", "tea"]), ids(&["u1", "u2"])], &ratings)?;
/// assert_eq!(network.ids(Layer::Items), ["tea"]);
/// # Ok::<(), biscm::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Network {
    scale: Scale,
    ids: [Arc<Vec<String>>; 2],
    cells: [Arc<Rows<Cell>>; 2],
}

impl Network {
    /// Builds a network from the ids of the items and of the users, less those with no rating.
    ///
    /// # Errors
    ///
    /// If there is no rating, an id or a pair comes twice, a rating is out of range, or the network
    /// is past [`MAX_LEVELS`] or [`MAX_NODES`].
    pub fn new(scale: Scale, [items, users]: [Vec<String>; 2], ratings: &[Rating]) -> Result<Self> {
        let invalid = |message| Err(Error::new(ErrorKind::Input, message));
        if ratings.is_empty() {
            return invalid("There are no ratings.");
        }
        if scale.len() > MAX_LEVELS || users.len().max(items.len()) > MAX_NODES {
            let message =
                format!("The limits are {MAX_LEVELS} levels and {MAX_NODES} users or items.");
            return Err(Error::new(ErrorKind::Limit, message));
        }
        let known = |r: &Rating| {
            (r.user as usize) < users.len()
                && (r.item as usize) < items.len()
                && (r.level as usize) < scale.len()
        };
        if !ratings.iter().all(known) {
            return invalid("A rating refers to an unknown user, item or level.");
        }
        let (users, user_at) = renumber(users, ratings.iter().map(|r| r.user));
        let (items, item_at) = renumber(items, ratings.iter().map(|r| r.item));
        if [&users, &items].iter().any(|ids| ids.array_windows().any(|[a, b]| a == b)) {
            return invalid("Two users, or two items, have the same id.");
        }
        let cell = |r: &Rating| {
            (user_at[r.user as usize], Cell::new(item_at[r.item as usize], r.level as usize + 1))
        };
        let by_item = Rows::group(users.len(), ratings.iter().map(cell)).transposed(items.len());
        if (0..items.len()).any(|i| by_item[i].array_windows().any(|[a, b]| a.node() == b.node())) {
            return invalid("A user rates an item more than once.");
        }
        let by_user = by_item.transposed(users.len());
        Ok(Self {
            scale,
            ids: [items, users].map(Arc::new),
            cells: [by_item, by_user].map(Arc::new),
        })
    }

    /// The levels.
    pub fn scale(&self) -> &Scale {
        &self.scale
    }

    /// The number of nodes in a layer.
    pub fn nodes(&self, layer: Layer) -> usize {
        self.cells(layer).len()
    }

    /// The ids of a layer's nodes: shorter first, then alphabetical, so that 9 precedes 10.
    pub fn ids(&self, layer: Layer) -> &[String] {
        &self.ids[layer as usize]
    }

    /// Each node's ratings, sorted by the node at the other end.
    pub fn cells(&self, layer: Layer) -> &Rows<Cell> {
        &self.cells[layer as usize]
    }

    pub(crate) fn shared_ids(&self, layer: Layer) -> Arc<Vec<String>> {
        self.ids[layer as usize].clone()
    }

    pub(crate) fn shared_cells(&self, layer: Layer) -> Arc<Rows<Cell>> {
        self.cells[layer as usize].clone()
    }

    /// The number of ratings.
    pub fn rating_count(&self) -> usize {
        self.cells[0].values().len()
    }

    /// Every rating, user by user.
    pub fn ratings(&self) -> impl Iterator<Item = Rating> + '_ {
        let rating = |(user, cell): (u32, Cell)| Rating {
            user,
            item: cell.node() as u32,
            level: cell.state() as u8 - 1,
        };
        self.cells(Layer::Users).entries().map(rating)
    }

    /// The same nodes with other ratings, given as sorted rows of `layer`. A node may have none.
    pub(crate) fn with_cells(&self, layer: Layer, rows: Rows<Cell>) -> Self {
        let mut cells = [rows.transposed(self.nodes(layer.other())), rows];
        cells.rotate_left(1 - layer as usize);
        Self { cells: cells.map(Arc::new), ..self.clone() }
    }

    /// The same nodes with only the ratings at the given levels, all made the lowest of those.
    pub(crate) fn only(&self, levels: States) -> Self {
        let (cells, lowest) = (self.cells(Layer::Items), levels.iter().next().unwrap_or(0));
        let kept =
            |cell: &Cell| levels.has(cell.state()).then(|| Cell::new(cell.node() as u32, lowest));
        let rows = (0..cells.len()).map(|item| cells[item].iter().filter_map(kept));
        self.with_cells(Layer::Items, rows.collect())
    }

    /// Whether every rating has the same state in both, so that one's model fits the other.
    pub(crate) fn has_states_of(&self, other: &Self) -> bool {
        self.scale.len() == other.scale.len() && self.cells[0] == other.cells[0]
    }

    /// The ratings without the ids, which workers have no use for.
    pub(crate) fn anonymous(&self) -> Self {
        Self { ids: Default::default(), ..self.clone() }
    }

    /// The same ratings, with their levels in no order.
    pub(crate) fn unordered(self) -> Self {
        Self { scale: Scale { kind: ScaleKind::Categories, ..self.scale }, ..self }
    }

    /// The network without the nodes of `layer` that have fewer than `least` ratings.
    ///
    /// # Errors
    ///
    /// If no node has so many.
    pub fn trimmed(&self, layer: Layer, least: usize) -> Result<Self> {
        let enough = |r: &Rating| {
            self.cells(layer)[[r.item, r.user][layer as usize] as usize].len() >= least
        };
        let ratings: Vec<Rating> = self.ratings().filter(enough).collect();
        if ratings.is_empty() {
            let message = format!("None of the {} has {least} ratings or more.", layer.name());
            return Err(Error::setting(message).with_hint("Lower `min_ratings`."));
        }
        Self::new(self.scale.clone(), self.ids.each_ref().map(|ids| ids.to_vec()), &ratings)
    }
}

/// Sorts the ids that are in use, and gives each old position's new one.
fn renumber(mut ids: Vec<String>, used: impl Iterator<Item = u32>) -> (Vec<String>, Vec<u32>) {
    let mut position = vec![0; ids.len()];
    used.for_each(|id| position[id as usize] = 1);
    let key = |id: usize| (ids[id].len(), &ids[id]);
    let order = crate::sort::order_by(ids.len(), &|a, b| key(a).cmp(&key(b)));
    let order: Vec<usize> = order.filter(|&id| position[id] == 1).collect();
    order.iter().zip(0..).for_each(|(&id, new)| position[id] = new);
    (order.iter().map(|&id| std::mem::take(&mut ids[id])).collect(), position)
}
