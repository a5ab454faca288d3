//! Names and attributes of nodes.

use super::Rows;
use crate::sort::sorted;
use serde::{Deserialize, Serialize};
use std::borrow::Cow;

/// What a labels file says of one layer's nodes.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Labels {
    /// Each node's name, blank where the file gives none. Empty without a labels file.
    pub names: Vec<String>,
    /// The file's other columns.
    pub attributes: Vec<Attribute>,
}

/// A property of nodes: groups such as genre or party, or a measurement such as age.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Attribute {
    /// The column's name.
    pub name: String,
    /// The distinct values.
    pub values: Vec<String>,
    /// Each of `values` as a number if this is a measurement, and otherwise empty.
    pub numbers: Vec<f64>,
    /// Each node's values, as positions in `values`. A node may have none, or several.
    pub of_node: Rows<u32>,
}

impl Attribute {
    /// The attribute as groups. A measurement is cut in two at its median.
    pub fn grouped(&self) -> Cow<'_, Self> {
        if self.numbers.is_empty() {
            return Cow::Borrowed(self);
        }
        let number = |&value: &u32| self.numbers[value as usize];
        let held = sorted(self.of_node.values().iter().copied(), number);
        // The cut lies above the least value, so that the lower group is never empty.
        let upper = &held[held.len() / 2..];
        let Some(cut) = upper.iter().find(|value| number(value) > number(&held[0])) else {
            return Cow::Owned(Self { numbers: Vec::new(), ..self.clone() });
        };
        let group = |value: &u32| u32::from(number(value) >= number(cut));
        let text = &self.values[*cut as usize];
        Cow::Owned(Self {
            name: self.name.clone(),
            values: vec![format!("< {text}"), format!("≥ {text}")],
            numbers: Vec::new(),
            of_node: (0..self.of_node.len())
                .map(|node| self.of_node[node].iter().map(group))
                .collect(),
        })
    }
}
